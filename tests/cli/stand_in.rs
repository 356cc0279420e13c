//! A cluster for `kubectl.sh` to play, made of a fixture.

use std::collections::BTreeMap;

use super::*;

pub const KUBECTL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/kubectl.sh");

pub struct StandIn(pub tempfile::TempDir);

impl StandIn {
    /// The fixture's service becomes `shop/cart`.
    pub fn of(fixture: &str) -> Self {
        let own = items(fixture).remove(items(fixture).iter().position(is_ksvc).unwrap());
        let [namespace, name] =
            ["namespace", "name"].map(|key| own["metadata"][key].as_str().unwrap());
        let text = read(fixture).replace(namespace, "shop").replace(name, "cart");
        let stand_in = Self(tempfile::tempdir().unwrap());
        stand_in.write("dump", &text);
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for item in items(stand_in.0.path().join("dump")) {
            let [version, kind] = ["apiVersion", "kind"].map(|key| item[key].as_str().unwrap());
            let root = if version == "v1" { "api" } else { "apis" };
            let plural = kind.to_lowercase() + if kind.ends_with('s') { "es" } else { "s" };
            lists
                .entry(format!("/{root}/{version}/namespaces/shop/{plural}"))
                .or_default()
                .push(item);
        }
        for (path, items) in lists {
            stand_in
                .write(&path, &json!({"kind": "List", "metadata": {}, "items": items}).to_string());
        }
        stand_in
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.0.path().join(path.replace('/', "_")), text).unwrap();
    }

    /// Runs `script` in the place of each command that fits `pattern`.
    pub fn with(self, pattern: &str, script: &str) -> Self {
        self.write("hook", &format!("case \"$*\" in *{pattern}*) {script} ;; esac"));
        self
    }

    pub fn refusing(self, pattern: &str, error: &str) -> Self {
        self.with(pattern, &format!("echo '{error}' >&2; exit 1"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = command(args);
        command.env("KUBECTL", KUBECTL).env("STAND_IN", self.0.path()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.command(args).output().unwrap().into()
    }

    pub fn calls(&self) -> String {
        fs::read_to_string(self.0.path().join("calls")).unwrap_or_default()
    }
}

fn is_ksvc(item: &Value) -> bool {
    item["kind"] == "Service" && item["apiVersion"] == "serving.knative.dev/v1"
}
