//! Commands for help, with names quoted so that they are safe to paste.

use crate::graph::{Cluster, ServiceTree};

/// How the user reaches the cluster, if it is not by a plain `kubectl`.
#[derive(Debug, Clone, Default)]
pub struct Reach {
    pub program: Option<String>,
    /// kubectl's flags, each as one word, such as `--context=prod`.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Kubectl<'a> {
    namespace: &'a str,
    /// False for Cloud Run, which has no cluster to ask.
    has_cluster: bool,
    dump: Option<&'a Cluster<'a>>,
    reach: Option<&'a Reach>,
}

impl<'a> Kubectl<'a> {
    pub fn of(dump: &'a Cluster<'a>, service: &ServiceTree<'a>, reach: &'a Reach) -> Self {
        Self {
            namespace: service.namespace,
            has_cluster: !service.is_cloud_run(),
            dump: Some(dump),
            reach: Some(reach),
        }
    }

    pub fn in_namespace(namespace: &'a str) -> Self {
        Self { namespace, has_cluster: true, dump: None, reach: None }
    }

    pub fn within(self, namespace: &'a str) -> Self {
        Self { namespace, ..self }
    }

    /// The same kubectl without a namespace, for cluster-scoped kinds.
    pub fn cluster(self) -> Self {
        Self { namespace: "", ..self }
    }

    pub fn warnings(self) -> Option<String> {
        self.command("get events --field-selector type=Warning", &[])
    }

    /// `kubectl` and `words`, with each `{}` replaced by one of `names`.
    ///
    /// There is no command if a name is one that no cluster accepts and that quoting cannot make
    /// safe: empty, made up for a fragment, like a flag, or with characters that a report would
    /// have to escape.
    pub fn command(self, words: &str, names: &[&str]) -> Option<String> {
        self.line(Program::Kubectl, words, names)
    }

    /// Like `command`, for Knative's own client.
    pub fn kn(self, words: &str, names: &[&str]) -> Option<String> {
        self.line(Program::Kn, words, names)
    }

    pub fn kdiag(self, words: &str, names: &[&str]) -> Option<String> {
        self.line(Program::Kdiag, words, names)
    }

    fn line(self, program: Program, words: &str, names: &[&str]) -> Option<String> {
        let is_made_up =
            |name: &str| self.dump.is_some_and(|cluster| cluster.made_up_names.contains(name));
        let quote = |name: &str| {
            let is_tame = !name.is_empty()
                && !name.starts_with('-')
                && !name.rsplit(['=', '/']).next().is_some_and(is_made_up)
                && name.bytes().all(|byte| byte.is_ascii_graphic())
                && !name.contains("::")
                && !name.contains("##[");
            if !is_tame {
                return None;
            }
            shlex::try_quote(name).ok().map(String::from)
        };
        let mut place = String::new();
        for flag in self.reach.iter().flat_map(|it| &it.flags) {
            let (name, value) = flag.split_once('=')?;
            place += &format!(" {name} {}", shlex::try_quote(value).ok()?);
        }
        if !self.namespace.is_empty() {
            place += &format!(" -n {}", quote(self.namespace)?);
        }
        let kubectl = self.reach.and_then(|it| shlex::try_quote(it.program.as_ref()?).ok());
        // kn and kdiag take these flags only after their subcommands.
        let (mut command, last) = match (program, kubectl) {
            (Program::Kubectl, own) => {
                (format!("{}{place} ", own.as_deref().unwrap_or("kubectl")), String::new())
            }
            (Program::Kn, _) => ("kn ".into(), place),
            (Program::Kdiag, None) => ("kdiag ".into(), place),
            (Program::Kdiag, Some(own)) => ("kdiag ".into(), format!("{place} --kubectl {own}")),
        };
        let mut names = names.iter();
        for (index, part) in words.split("{}").enumerate() {
            if index > 0 {
                command += &quote(names.next()?)?;
            }
            command += part;
        }
        self.has_cluster.then_some(command + &last)
    }
}

#[derive(Clone, Copy)]
enum Program {
    Kubectl,
    Kn,
    Kdiag,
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
