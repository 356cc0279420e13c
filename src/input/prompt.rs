//! The commands in a pasted terminal session, which say what the lines below them are.

use crate::model::Log;
use crate::pattern::pattern;

/// A longer line is not searched for a prompt or a command.
const LONGEST: usize = 2000;

pub struct TypedCommand(Vec<String>);

impl TypedCommand {
    /// A line that has a prompt, or that starts with a program which people run here.
    pub fn of(line: &str) -> Option<Self> {
        let line = Some(line.trim_end()).filter(|it| it.len() <= LONGEST)?;
        let plain_prompt = pattern!(r"^(?:[^$]{0,50}@[^$]{0,50})?\$ ").split::<0>(line);
        let known = pattern!(r"^(|.{0,99}?(?:[$#%>]|❯) )(?:kubectl|oc|k|kn|func|curl) ");
        let after_prompt = || line.get(known.groups::<1>(line)?[0].len()..);
        let text = plain_prompt.map(|(_, rest)| rest).or_else(after_prompt)?;
        let plain = || text.split_whitespace().map(String::from).collect();
        Some(Self(shlex::split(text).unwrap_or_else(plain)))
    }

    /// The arguments, if it runs `program`.
    pub fn words_of(&self, program: &str) -> Option<&[String]> {
        self.0.split_first().filter(|(first, _)| *first == program).map(|(_, rest)| rest)
    }

    /// The pod and the container whose log the command prints, if it is `kubectl logs` and no
    /// filter follows.
    pub fn log(&self) -> Option<Log> {
        let words = ["kubectl", "oc", "k"].iter().find_map(|program| self.words_of(program))?;
        let (mut found, mut operands) = (Log::default(), Vec::new());
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (flag, joined) = word.split_once('=').unzip();
            let mut value = || joined.or_else(|| words.next()).unwrap_or_default();
            match flag.unwrap_or(word) {
                "-n" | "--namespace" => found.namespace = value().into(),
                "-c" | "--container" => found.container = value().into(),
                "-p" | "--previous" => found.previous = true,
                "-l" | "--selector" | "--tail" | "--since" | "--context" => _ = value(),
                "|" => return None,
                _ if word.starts_with('-') => {}
                _ => operands.push(word.trim_start_matches("pod/")),
            }
        }
        let ["logs", pod, ref container @ ..] = operands[..] else { return None };
        found.container = container.first().map_or(found.container, |name| (*name).into());
        (!pod.contains(['/', '$'])).then(|| Log { pod: pod.into(), ..found })
    }
}
