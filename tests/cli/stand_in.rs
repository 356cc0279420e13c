//! A cluster that is made of a fixture. `kubectl.sh` stands in for kubectl, and `api.sh` answers
//! each request to its proxy.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::os::unix::net::{UnixListener, UnixStream};

use super::*;

pub const KUBECTL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/kubectl.sh");

const API: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/api.sh");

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
        let folder = stand_in.0.path().to_owned();
        let listener = UnixListener::bind(folder.join("socket")).unwrap();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let folder = folder.clone();
                std::thread::spawn(move || serve(&stream, &folder));
            }
        });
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

    /// Runs `script` in the place of each command or request that fits `pattern`.
    pub fn with(self, pattern: &str, script: &str) -> Self {
        self.write("hook", &format!("case \"$*\" in *{pattern}*) {script} ;; esac"));
        self
    }

    pub fn refusing(self, pattern: &str, status: u32) -> Self {
        self.with(pattern, &format!("refuse {status}"))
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

/// Answers the requests of one connection. The status `hang` never answers, and `cut` breaks off.
fn serve(mut stream: &UnixStream, folder: &Path) -> Option<()> {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    loop {
        let head: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let accept = head.iter().find_map(|line| line.strip_prefix("accept: "));
        let mut script = Command::new("sh");
        script
            .arg(API)
            .args(head.first()?.split(' ').take(2))
            .args(accept.filter(|it| it.contains("Table")));
        let done = script.env("STAND_IN", folder).current_dir(folder).output().ok()?;
        let said = String::from_utf8_lossy(&done.stderr);
        let (status, header) = said.split_once('\n').unwrap_or(("200", ""));
        let (status, lacking) = match status {
            "hang" => continue,
            "cut" => ("200", 1),
            status => (status, 0),
        };
        let header = if header.is_empty() { "X: none" } else { header };
        let length = done.stdout.len() + lacking;
        write!(stream, "HTTP/1.1 {status} X\r\n{header}\r\nContent-Length: {length}\r\n\r\n")
            .ok()?;
        stream.write_all(&done.stdout).ok().filter(|()| lacking == 0)?;
    }
}
