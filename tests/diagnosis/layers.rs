//! Imports flow the way that `docs/architecture.md` says.

use regex::Regex;

const LAYERS: [&str; 8] =
    ["model", "input", "graph", "knative", "rules", "report", "render", "cli"];

#[test]
fn no_layer_imports_a_later_one() {
    let imports = Regex::new(r"use crate::[^;]*;|crate::\w+::").unwrap();
    for (at, layer) in LAYERS.iter().enumerate() {
        for entry in walkdir::WalkDir::new(format!("src/{layer}")) {
            let path = entry.unwrap().into_path();
            if path.is_dir() || path.iter().any(|part| part == "tests" || part == "tests.rs") {
                continue;
            }
            let source = std::fs::read_to_string(&path).unwrap();
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for import in imports.find_iter(code).map(|it| it.as_str()) {
                for later in &LAYERS[at + 1..] {
                    let is_used = ["crate::", "{", "\n    ", ", "]
                        .iter()
                        .any(|lead| import.contains(&format!("{lead}{later}::")));
                    assert!(!is_used, "{} imports {later}", path.display());
                }
            }
        }
    }
}
