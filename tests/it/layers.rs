//! Imports point one way, as `docs/architecture.md` says.

use std::path::Path;

const LAYERS: &[&str] = &[
    "cancel",
    "text",
    "diagnostic",
    "dice",
    "rules",
    "odds",
    "syntax",
    "bestiary",
    "model",
    "combat",
    "sim",
    "import",
    "ide",
    "export",
    "disk",
    "project",
    "view",
    "lsp",
    "cli",
];

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn a_module_uses_only_those_before_it_and_only_the_shells_touch_the_world() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = source(&Path::new("src").join(layer));
        assert!(!code.is_empty(), "there is no module {layer}");
        for later in &LAYERS[index + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{layer} uses {later}");
        }
        let is_a_shell = LAYERS[..=index].contains(&"disk");
        for outside in ["std::fs", "::now()", "rand::random", "ls_types"].iter().filter(|_| !is_a_shell) {
            assert!(!code.contains(outside), "{layer} uses {outside}");
        }
    }
}
