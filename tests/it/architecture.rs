//! The rule that keeps the judges independent: a module imports only from those before it.

use std::path::Path;

const LAYERS: [&str; 20] = [
    "prose",
    "error",
    "limits",
    "forecast",
    "erc",
    "tableau",
    "certificate",
    "solvers",
    "ranking",
    "harmonic",
    "system",
    "typology",
    "audit",
    "learn",
    "rivals",
    "papers",
    "verify",
    "formats",
    "report",
    "cli",
];

/// The code of a file or folder, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| {
        path.extension().is_some_and(|extension| extension == "rs") && !line.trim_start().starts_with("//")
    });
    lines.collect::<Vec<_>>().join("\n") + "\n"
}

/// The top-level modules that some code reaches, by `crate::` or by a run of `super::`.
fn imports(code: &str) -> Vec<&'static str> {
    let mut named = Vec::new();
    for rest in code.split("crate::").skip(1).chain(code.split("super::super::").skip(1)) {
        let path = if rest.starts_with('{') {
            rest.split(';').next()
        } else {
            rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()
        };
        named.extend(path.unwrap().split(|c: char| !c.is_alphanumeric() && c != '_'));
    }
    LAYERS.into_iter().filter(|layer| named.contains(layer)).collect()
}

#[test]
fn modules_import_only_from_those_before_them() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" && module != "main" {
            let layer = LAYERS
                .iter()
                .position(|&layer| layer == module)
                .unwrap_or_else(|| panic!("{module} has no layer"));
            // At the top of a module, `super` is the crate.
            let top = if path.is_dir() { code(&path.join("mod.rs")) } else { code(&path) };
            let code = code(&path) + &top.replace("super::", "crate::");
            let later: Vec<_> =
                imports(&code).into_iter().filter(|import| LAYERS[layer + 1..].contains(import)).collect();
            assert!(later.is_empty(), "{module} imports {later:?}");
        }
    }
}

#[test]
fn the_rule_sees_each_way_to_import() {
    assert_eq!(imports("use crate::ranking::rcd; crate::learn::learn()"), ["ranking", "learn"]);
    assert_eq!(imports("use crate::{Error,\n verify}; use super::super::audit;"), ["audit", "verify"]);
}
