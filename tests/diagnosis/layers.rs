//! Imports flow the way that `docs/architecture.md` says.

use regex::Regex;

/// The folders of one row may not import each other.
const LAYERS: &[&[&str]] = &[
    &["model"],
    &["secrets"],
    &["input"],
    &["graph"],
    &["knative"],
    &["rules"],
    &["report"],
    &["timeline", "redact", "check", "wait"],
    &["render"],
    &["cli"],
];

#[test]
fn no_layer_imports_a_later_one() {
    let imports = Regex::new(r"use crate::[^;]*;|crate::\w+::").unwrap();
    for (at, layer) in
        LAYERS.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |it| (at, it)))
    {
        for entry in walkdir::WalkDir::new(format!("src/{layer}")) {
            let path = entry.unwrap().into_path();
            if path.is_dir() || path.iter().any(|part| part == "tests" || part == "tests.rs") {
                continue;
            }
            let source = std::fs::read_to_string(&path).unwrap();
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for import in imports.find_iter(code).map(|it| it.as_str()) {
                for later in LAYERS[at..].concat().iter().filter(|it| *it != layer) {
                    let is_used = ["crate::", "{", "\n    ", ", "]
                        .iter()
                        .any(|lead| import.contains(&format!("{lead}{later}::")));
                    assert!(!is_used, "{} imports {later}", path.display());
                }
            }
        }
    }
}

/// rustfmt leaves a whole expression alone if one line in it cannot fit.
#[test]
fn no_line_is_too_long_for_rustfmt() {
    let mut long = Vec::new();
    for entry in walkdir::WalkDir::new("src") {
        let path = entry.unwrap().into_path();
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        let lines = (1..).zip(source.lines()).filter(|(_, line)| line.chars().count() > 100);
        long.extend(lines.map(|(number, _)| format!("{}:{number}", path.display())));
    }
    assert_eq!(long, [""; 0]);
}
