//! Imports flow the way that `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

/// The folders of one row may not import each other.
const LAYERS: &[&[&str]] = &[
    &["model"],
    &["messages"],
    &["secrets"],
    &["input"],
    &["graph"],
    &["knative"],
    &["rules"],
    &["report"],
    &["timeline", "redact", "check", "wait", "capture"],
    &["render"],
    &["cli"],
];

/// Each file under `root` with its code, but for tests and comments.
fn sources(root: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let paths = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let is_test = |path: &Path| path.iter().any(|part| part == "tests" || part == "tests.rs");
    let files = paths.filter(|path| path.is_file() && !is_test(path)).map(|path| {
        let source = std::fs::read_to_string(&path).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        (path, code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"))
    });
    files.collect()
}

/// For each file or folder in `folder`, the others that it imports from. The folder's `mod.rs`
/// ties them together, and is none of them.
fn imports_within(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let defined = Regex::new(r"(?m)^(?:pub\S* (?:fn|struct|enum|type|trait|const|static) |    )(\w+)(?:<[^>]*>)?(?: \{|[(:;]| =)").unwrap();
    let own = folder.iter().skip(1).map(|it| it.to_str().unwrap()).collect::<Vec<_>>().join("::");
    let (mut homes, mut used) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for (path, code) in sources(folder) {
        let inner = path.strip_prefix(folder).unwrap();
        let child = inner.iter().next().unwrap().to_str().unwrap().replace(".rs", "");
        if child == "mod" {
            continue;
        }
        let ups =
            "super::".repeat(inner.with_extension("").iter().filter(|it| *it != "mod").count());
        let import = Regex::new(&format!(r"(?:crate::{own}::|[^:]{ups})(\{{[^;]*|\w+)")).unwrap();
        let lists = import.captures_iter(&code).map(|found| found[1].to_owned());
        let heads = lists.flat_map(|list| {
            let head = |item: &str| {
                item.trim_matches(['{', '}', ' ', '\n']).split("::").next().unwrap().to_owned()
            };
            list.split(',').map(head).collect::<Vec<_>>()
        });
        used.entry(child.clone()).or_default().extend(heads);
        // An indented name is a type that a macro declares.
        let has_macros = code.contains("\nrecord! {") || code.contains("\nopen_enum! {");
        for found in defined.captures_iter(&code) {
            if found[0].starts_with("pub") || has_macros && found[0].ends_with('{') {
                homes.entry(found[1].to_owned()).or_insert(child.clone());
            }
        }
    }
    homes.extend(used.keys().map(|child| (child.clone(), child.clone())));
    let resolved = used.iter().map(|(child, names)| {
        let others = names.iter().filter_map(|name| homes.get(name)).filter(|it| *it != child);
        (child.clone(), others.cloned().collect())
    });
    resolved.collect()
}

#[test]
fn no_folder_has_a_circle() {
    let paths =
        walkdir::WalkDir::new("src").min_depth(1).into_iter().map(|it| it.unwrap().into_path());
    let mut circles = Vec::new();
    for folder in paths.filter(|path| path.is_dir()) {
        let mut left = imports_within(&folder);
        while let Some(end) = left.keys().find(|child| {
            left[*child].iter().all(|it| !left.contains_key(it))
                || left.values().all(|it| !it.contains(*child))
        }) {
            left.remove(&end.clone());
        }
        circles.extend((!left.is_empty()).then(|| format!("{}: {left:?}", folder.display())));
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
    assert!(imports_within(Path::new("src/rules"))["observe"].contains("cause"));
}

#[test]
fn no_layer_imports_a_later_one() {
    let imports = Regex::new(r"use crate::[^;]*;|crate::\w+::").unwrap();
    for (at, layer) in
        LAYERS.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |it| (at, it)))
    {
        for (path, code) in sources(format!("src/{layer}")) {
            for import in imports.find_iter(&code).map(|it| it.as_str()) {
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
