//! The commands in a pasted terminal session, which say what the lines below them are.

const PROGRAMS: [&str; 6] = ["kubectl", "oc", "k", "kn", "func", "curl"];
/// No prompt and no command that matters is longer.
const LONGEST: usize = 2000;

pub struct Command(Vec<String>);

impl Command {
    /// A line that has a prompt, or that starts with a program which people run here.
    pub fn of(line: &str) -> Option<Self> {
        let line = Some(line.trim_end()).filter(|it| it.len() <= LONGEST)?;
        let is_known = |text: &str| text.split_once(' ').is_some_and(|it| PROGRAMS.contains(&it.0));
        let prompted = ["$ ", "# ", "% ", "> ", "❯ "].iter().find_map(|end| {
            let (prompt, rest) = line.split_once(end)?;
            let is_plain = *end == "$ " && (prompt.is_empty() || prompt.contains('@'));
            (prompt.len() < 100 && (is_plain || is_known(rest))).then_some(rest)
        });
        let text = prompted.or(is_known(line).then_some(line))?;
        let plain = || text.split_whitespace().map(String::from).collect();
        Some(Self(shlex::split(text).unwrap_or_else(plain)))
    }

    /// The arguments, if it runs `program`.
    pub fn words_of(&self, program: &str) -> Option<&[String]> {
        self.0.split_first().filter(|(first, _)| *first == program).map(|(_, rest)| rest)
    }

    /// Whose log it prints, if it is `kubectl logs` and no filter follows.
    pub fn log(&self) -> Option<LogCommand<'_>> {
        let words = ["kubectl", "oc", "k"].iter().find_map(|program| self.words_of(program))?;
        let (mut found, mut operands) = (LogCommand::default(), Vec::new());
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (flag, joined) = word.split_once('=').unzip();
            let mut value = || joined.or_else(|| words.next()).unwrap_or_default();
            match flag.unwrap_or(word) {
                "-n" | "--namespace" => found.namespace = value(),
                "-c" | "--container" => found.container = value(),
                "-p" | "--previous" => found.previous = true,
                "-l" | "--selector" | "--tail" | "--since" | "--context" => _ = value(),
                "|" => return None,
                _ if word.starts_with('-') => {}
                _ => operands.push(word.trim_start_matches("pod/")),
            }
        }
        let ["logs", pod, ref container @ ..] = operands[..] else { return None };
        found.container = container.first().copied().unwrap_or(found.container);
        (!pod.contains(['/', '$'])).then_some(LogCommand { pod, ..found })
    }
}

#[derive(Default)]
pub struct LogCommand<'a> {
    pub namespace: &'a str,
    pub pod: &'a str,
    pub container: &'a str,
    pub previous: bool,
}
