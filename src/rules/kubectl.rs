//! Commands for help, with names quoted so that they are safe to paste.

use crate::graph::{Cluster, ServiceTree};

#[derive(Clone, Copy)]
pub struct Kubectl<'a> {
    namespace: &'a str,
    /// Cloud Run has no cluster to ask.
    has_cluster: bool,
    dump: Option<&'a Cluster<'a>>,
}

impl<'a> Kubectl<'a> {
    pub fn of(dump: &'a Cluster<'a>, service: &ServiceTree<'a>) -> Self {
        Self {
            namespace: service.namespace,
            has_cluster: !service.is_cloud_run(),
            dump: Some(dump),
        }
    }

    pub fn in_namespace(namespace: &'a str) -> Self {
        Self { namespace, has_cluster: true, dump: None }
    }

    pub fn within(self, namespace: &'a str) -> Self {
        Self { namespace, ..self }
    }

    /// For what has no namespace.
    pub fn cluster(self) -> Self {
        Self { namespace: "", ..self }
    }

    pub fn warnings(self) -> Option<String> {
        self.command("get events --field-selector type=Warning", &[])
    }

    /// `kubectl` and `words`, with each `{}` replaced by one of `names`.
    ///
    /// There is no command if a name is one that no cluster accepts and that quoting cannot tame:
    /// empty, made up for a piece, like a flag, or with characters that a report would have to
    /// escape.
    pub fn command(self, words: &str, names: &[&str]) -> Option<String> {
        self.line("kubectl", words, names)
    }

    /// The same for Knative's own client.
    pub fn kn(self, words: &str, names: &[&str]) -> Option<String> {
        self.line("kn", words, names)
    }

    fn line(self, program: &str, words: &str, names: &[&str]) -> Option<String> {
        let is_made_up = |name: &str| self.dump.is_some_and(|it| it.made_up_names.contains(name));
        let quote = |name: &str| {
            let is_tame = !name.is_empty()
                && !name.starts_with('-')
                && !name.rsplit(['=', '/']).next().is_some_and(is_made_up)
                && name.bytes().all(|byte| byte.is_ascii_graphic())
                && !name.contains("::")
                && !name.contains("##[");
            shlex::try_quote(name).ok().filter(|_| is_tame).map(String::from)
        };
        let namespace = match self.namespace {
            "" => String::new(),
            namespace => format!(" -n {}", quote(namespace)?),
        };
        // kn takes the namespace only after its subcommand.
        let (first, last) = if program == "kn" { ("", &*namespace) } else { (&*namespace, "") };
        let mut command = format!("{program}{first} ");
        let mut names = names.iter();
        for (index, part) in words.split("{}").enumerate() {
            if index > 0 {
                command += &quote(names.next()?)?;
            }
            command += part;
        }
        self.has_cluster.then_some(command + last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_word_for_the_shell() {
        let command =
            Kubectl::in_namespace("a;b").command("logs {} -c {}", &["$(id)", "it's"]).unwrap();
        assert_eq!(
            shlex::split(&command).unwrap(),
            ["kubectl", "-n", "a;b", "logs", "$(id)", "-c", "it's"]
        );
    }

    #[test]
    fn a_name_that_quoting_cannot_tame_gives_no_command() {
        for name in ["--all", "", "a\nb", "a\u{1b}[2J"] {
            assert_eq!(Kubectl::in_namespace("shop").command("delete pod {}", &[name]), None);
        }
    }
}
