//! One row of a table of messages, and the one matcher.

use std::cell::OnceCell;

/// What a message is known by, what it means, and what to tell the user.
///
/// A phrase is lower case, and stands for whole words. `^` holds it to the start of the message,
/// and `*` lets its last word go on. Names are taken out of a message before it is matched, unless
/// the phrase itself spells part of one: a dot, a slash, a quote, or a dash at its end.
///
/// In a headline or a help, `{name}` is a value that the rule supplies, and `{container.path}` and
/// `{pod.path}` are fields, named as the user must write them for their kind of service.
#[derive(Debug)]
pub struct Signature<M> {
    pub meaning: M,
    /// One of these must occur, and one of `and` if it has any, and none of `unless`.
    when: &'static [&'static str],
    and: &'static [&'static str],
    unless: &'static [&'static str],
    pub headline: &'static str,
    /// The root cause, if other services can have the same one.
    pub culprit: Option<&'static str>,
    advice: [Option<Advice>; 3],
    /// Real messages that this row must win. Each phrase occurs in one.
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests hold each example to its row"))]
    examples: &'static [&'static str],
}

#[derive(Debug, Clone, Copy)]
pub struct Advice {
    pub audience: Option<Audience>,
    pub text: &'static str,
    pub command: Option<HelpCommand>,
}

/// A headline and a help that several rows share.
#[derive(Debug, Clone, Copy)]
pub struct Explanation {
    pub says: &'static str,
    pub help: &'static str,
}

/// A situation that a help is limited to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A node pulls the image.
    Node,
    /// Knative's controller resolves the tag.
    Controller,
    Loopback,
    Ecr,
    S3,
    HuggingFace,
    Claim,
    /// The service is a component of an InferenceService.
    ModelServer,
    /// Knative runs the service, in a release that has `secure-pod-defaults`.
    SecureDefaults,
    /// The service's host is under `example.com`, which stands for a domain that nobody has set.
    Placeholder,
    /// The service can be reached only inside the cluster.
    Private,
}

/// The words of a kubectl command, by where it is run.
#[derive(Debug, Clone, Copy)]
pub enum HelpCommand {
    /// In the service's namespace.
    Here(&'static str),
    /// In Knative's namespace.
    System(&'static str),
    Cluster(&'static str),
}

pub const fn row<M>(meaning: M, when: &'static [&'static str]) -> Signature<M> {
    Signature {
        meaning,
        when,
        and: &[],
        unless: &[],
        headline: "",
        culprit: None,
        advice: [None; 3],
        examples: &[],
    }
}

impl<M: Copy> Signature<M> {
    pub const fn and(self, and: &'static [&'static str]) -> Self {
        Self { and, ..self }
    }

    pub const fn unless(self, unless: &'static [&'static str]) -> Self {
        Self { unless, ..self }
    }

    pub const fn says(self, headline: &'static str) -> Self {
        Self { headline, ..self }
    }

    pub const fn explained(self, explanation: Explanation) -> Self {
        self.says(explanation.says).help(explanation.help)
    }

    /// A headline that also names the root of the fault.
    pub const fn says_of_many(self, headline: &'static str) -> Self {
        self.says(headline).shared(headline)
    }

    pub const fn shared(self, culprit: &'static str) -> Self {
        Self { culprit: Some(culprit), ..self }
    }

    pub const fn help(self, text: &'static str) -> Self {
        self.with(Advice { audience: None, text, command: None })
    }

    pub const fn help_for(self, audience: Audience, text: &'static str) -> Self {
        self.with(Advice { audience: Some(audience), text, command: None })
    }

    /// Gives the last help a command.
    pub const fn run(mut self, command: HelpCommand) -> Self {
        if let Some(last) = &mut self.advice[self.helps() - 1] {
            last.command = Some(command);
        }
        self
    }

    pub const fn examples(self, examples: &'static [&'static str]) -> Self {
        Self { examples, ..self }
    }

    /// Adds a help. A row with more than three does not compile.
    const fn with(mut self, advice: Advice) -> Self {
        self.advice[self.helps()] = Some(advice);
        self
    }

    const fn helps(&self) -> usize {
        let [first, second, third] = &self.advice;
        first.is_some() as usize + second.is_some() as usize + third.is_some() as usize
    }

    pub fn advice(&self) -> impl Iterator<Item = &Advice> {
        self.advice.iter().flatten()
    }

    pub fn phrases(&self) -> impl Iterator<Item = &'static str> + use<M> {
        self.when.iter().copied()
    }

    /// The phrases by which `message` fits.
    fn fit(&self, message: &Message<'_>) -> Option<[&'static str; 2]> {
        let first = |phrases: &[&'static str]| phrases.iter().copied().find(|it| message.has(it));
        let when = first(self.when)?;
        if first(self.unless).is_some() {
            return None;
        }
        Some([when, if self.and.is_empty() { "" } else { first(self.and)? }])
    }
}

/// The first row that fits wins, unless a later one explains the same words and more.
pub struct Table<M: 'static>(pub &'static [Signature<M>]);

impl<M: Copy> Table<M> {
    pub fn find(&self, message: &str) -> Option<&'static Signature<M>> {
        self.place_of(message).map(|(_, row)| row)
    }

    /// The row that fits, with its index in the table.
    pub fn place_of(&self, message: &str) -> Option<(usize, &'static Signature<M>)> {
        self.best(&Message::new(message)).map(|(place, _)| (place, &self.0[place]))
    }

    /// The index of the row that wins, and the phrases by which it fits.
    fn best(&self, message: &Message<'_>) -> Option<(usize, [&'static str; 2])> {
        let mut rows = self.0.iter().enumerate();
        let first = rows.find_map(|(place, row)| Some((place, row.fit(message)?)))?;
        let (_, [frame, detail]) = first;
        if !detail.is_empty() {
            return Some(first);
        }
        let mut narrower = rows.filter(|(_, row)| !row.and.is_empty() && row.when.contains(&frame));
        narrower.find_map(|(place, row)| Some((place, row.fit(message)?))).or(Some(first))
    }

    pub fn meaning(&self, message: &str) -> Option<M> {
        self.find(message).map(|row| row.meaning)
    }

    /// Whether the row that wins has a meaning that `is_wanted`. This is quicker than `meaning`,
    /// since few messages fit such a row at all.
    pub fn means(&self, message: &str, is_wanted: impl Fn(M) -> bool) -> bool {
        let message = Message::new(message);
        self.0.iter().any(|row| is_wanted(row.meaning) && row.fit(&message).is_some())
            && self.best(&message).is_some_and(|(place, _)| is_wanted(self.0[place].meaning))
    }

    /// Every row that fits, for a message that is a list of clauses.
    pub fn find_all<'t>(
        &self,
        message: &'t str,
    ) -> impl Iterator<Item = &'static Signature<M>> + use<'t, M> {
        let (rows, message) = (self.0, Message::new(message));
        rows.iter().filter(move |row| row.fit(&message).is_some())
    }

    /// Finds the phrases in any text, also as parts of words.
    pub fn searcher(&self) -> Option<aho_corasick::AhoCorasick> {
        let phrases = self.0.iter().flat_map(Signature::phrases).map(bare);
        aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build(phrases).ok()
    }

    /// The shortest part of a message that fits the same row.
    pub fn gist(&self, message: &str) -> Option<String> {
        let message = Message::new(message);
        let (_, phrases) = self.best(&message)?;
        Some(phrases.map(bare).join(" ").trim().into())
    }
}

/// A phrase without `^` and `*`.
pub fn bare(phrase: &str) -> &str {
    phrase.trim_start_matches('^').trim_end_matches('*')
}

struct Message<'t> {
    text: &'t str,
    lower_case: String,
    without_names: OnceCell<String>,
}

impl<'t> Message<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, lower_case: text.trim().to_lowercase(), without_names: OnceCell::new() }
    }

    /// The message without images, URLs, hosts and the names of objects, since names are not
    /// evidence.
    fn without_names(&self) -> &str {
        self.without_names.get_or_init(|| {
            // Some runtimes word their errors as JSON.
            let spaced = self.text.replace("\",\"", " ");
            let words: Vec<_> = spaced.split_whitespace().filter_map(unless_name).collect();
            words.join(" ").to_lowercase()
        })
    }

    fn has(&self, phrase: &str) -> bool {
        let wanted = bare(phrase);
        // This quick test rules out nearly every phrase.
        if !wanted.split(' ').all(|word| self.lower_case.contains(word)) {
            return false;
        }
        let is_anchored = phrase.starts_with('^');
        let spells_name = wanted.contains(['.', '/', '"', '\'']) || wanted.ends_with('-');
        let text = if is_anchored || spells_name { &self.lower_case } else { self.without_names() };
        let joins = |edge: Option<char>, next: Option<char>| {
            [edge, next].iter().all(|it| it.is_some_and(char::is_alphanumeric))
        };
        let is_whole_at = |at: usize| {
            !joins(wanted.chars().next(), text[..at].chars().next_back())
                && (phrase.ends_with('*')
                    || !joins(wanted.chars().next_back(), text[at + wanted.len()..].chars().next()))
        };
        if is_anchored {
            text.starts_with(wanted) && is_whole_at(0)
        } else {
            text.match_indices(wanted).any(|(at, _)| is_whole_at(at))
        }
    }
}

/// The word, unless it is a name. Of an exception's full name, the last part stays.
fn unless_name(word: &str) -> Option<&str> {
    let bare = word.trim_matches([':', ',', '.', ';', '(', ')', '[', ']', '\\']);
    let is_quoted = bare.len() > 1 && bare.starts_with(['"', '\'']) && bare.ends_with(['"', '\'']);
    let is_generated = bare.contains('-') && bare.contains(|c: char| c.is_ascii_digit());
    let is_class = |last: &&str| last.starts_with(char::is_uppercase) && !bare.contains(['/', '@']);
    match bare.rsplit_once('.') {
        _ if is_quoted || is_generated => None,
        Some((_, last)) => Some(last).filter(is_class),
        None if bare.contains(['/', '@']) => None,
        None => Some(word),
    }
}

#[cfg(test)]
impl<M: Copy> Table<M> {
    /// What is wrong with the table. `values` are those that its rules supply.
    pub fn flaws(&self, values: &[&str]) -> Vec<String> {
        let mut flaws = Vec::new();
        for row in self.0 {
            let wins = |text: &str| self.find(text).is_some_and(|found| std::ptr::eq(found, row));
            let lost = row
                .examples
                .iter()
                .filter(|it| !wins(it) || !self.gist(it).is_some_and(|gist| wins(&gist)));
            flaws.extend(lost.map(|it| format!("another row wins: {it}")));
            let is_shown =
                |phrase: &&&str| row.examples.iter().any(|it| Message::new(it).has(phrase));
            let unshown = row.when.iter().chain(row.and).filter(|it| !is_shown(it));
            flaws.extend(unshown.map(|it| format!("no example has: {it}")));
            let commands = row.advice().filter_map(|it| it.command);
            let commands = commands.map(
                |(HelpCommand::Here(it) | HelpCommand::System(it) | HelpCommand::Cluster(it))| it,
            );
            let texts = row
                .advice()
                .map(|it| it.text)
                .chain(commands)
                .chain([row.headline])
                .chain(row.culprit);
            let names = texts
                .flat_map(|text| text.split('{').skip(1))
                .filter_map(|it| it.split('}').next());
            let unknown = names.filter(|it| {
                !values.contains(it) && !it.starts_with("container.") && !it.starts_with("pod.")
            });
            flaws.extend(unknown.map(|it| format!("no rule supplies: {it}")));
        }
        flaws
    }
}
