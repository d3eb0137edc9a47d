//! The rules for imports. Each check gives one sentence for each breach.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{Path, Source};

/// The crate's top-level modules. Each may use only those before it.
const LAYERS: &[&str] = &[
    "cancel",
    "text",
    "diagnostic",
    "dice",
    "rules",
    "odds",
    "content",
    "syntax",
    "bestiary",
    "challenge",
    "model",
    "describe",
    "combat",
    "tracker",
    "sim",
    "builder",
    "cards",
    "export",
    "import",
    "ide",
    "disk",
    "project",
    "view",
    "lsp",
    "cli",
    "fuzzing",
    "tooling",
];

/// Only this layer and those after it may touch files, sockets, the clock or entropy.
const FIRST_SHELL: &str = "disk";

/// Inside these, at any depth, no two sibling modules may need each other.
const WITHOUT_CIRCLES: &[&str] = &["cards", "combat", "export", "ide", "import", "lsp"];

const OUTSIDE_PATHS: &[&str] = &[
    "std::env",
    "std::fs",
    "std::io::stderr",
    "std::io::stdin",
    "std::io::stdout",
    "std::net",
    "std::os",
    "std::process",
    "rand::make_rng",
    "rand::random",
    "rand::random_range",
    "rand::rng",
    "rand::rngs::SysRng",
    "rand::rngs::ThreadRng",
    "atomic_write_file",
    "axum",
    "etcetera",
    "hyper",
    "ignore",
    "rustix",
    "same_file",
    "tokio",
    "tower_lsp_server",
];

/// These functions of paths and clocks are known by their name alone.
const OUTSIDE_CALLS: &[&str] = &[
    "canonicalize",
    "elapsed",
    "exists",
    "is_dir",
    "is_file",
    "is_symlink",
    "metadata",
    "now",
    "read_dir",
    "read_link",
    "symlink_metadata",
    "try_exists",
];

fn rank(path: &[String]) -> Option<usize> {
    let layer = path.first()?;
    LAYERS.iter().position(|known| known == layer)
}

pub fn missing_layers(source: &Source) -> Vec<&'static str> {
    LAYERS.iter().copied().filter(|layer| !source.has_child(&[], layer)).collect()
}

pub fn uses_of_later_layers(source: &Source) -> BTreeSet<String> {
    let mut breaches = BTreeSet::new();
    for (name, module) in source.modules.iter().filter(|(name, _)| !name.is_empty()) {
        let Some(own) = rank(name) else {
            breaches.insert(format!("{} is not among the layers", name[0]));
            continue;
        };
        for target in module.paths.iter().filter_map(|path| source.resolve(name, path)) {
            if rank(&target) > Some(own) {
                breaches.insert(format!("{} uses {}", name.join("::"), target[0]));
            }
        }
    }
    breaches
}

pub fn uses_of_the_outside(source: &Source) -> BTreeSet<String> {
    let first_shell = rank(&[FIRST_SHELL.to_owned()]);
    let mut breaches = BTreeSet::new();
    for (name, module) in
        source.modules.iter().filter(|(name, _)| !name.is_empty() && rank(name) < first_shell)
    {
        let is_named = |outside: &str| {
            let start: Path = outside.split("::").map(String::from).collect();
            module.paths.iter().any(|path| path.starts_with(&start))
        };
        let is_called = |call: &str| {
            module.methods.contains(call)
                || module.paths.iter().any(|path| path.last().is_some_and(|last| last == call))
        };
        let paths = OUTSIDE_PATHS.iter().filter(|outside| is_named(outside));
        let calls = OUTSIDE_CALLS.iter().filter(|call| is_called(call));
        breaches.extend(paths.chain(calls).map(|outside| format!("{} uses {outside}", name.join("::"))));
    }
    breaches
}

/// A module counts together with everything inside it.
pub fn circles(source: &Source) -> BTreeSet<String> {
    let needs = needs_among_siblings(source);
    let reached: BTreeMap<&Path, BTreeSet<&Path>> =
        needs.keys().map(|start| (start, reachable(&needs, start))).collect();
    let mut breaches = BTreeSet::new();
    for (start, others) in &reached {
        let leads_back = |other: &&&Path| reached.get(*other).is_some_and(|onward| onward.contains(start));
        let circle: Vec<String> = others.iter().filter(leads_back).map(|module| module.join("::")).collect();
        if !circle.is_empty() {
            breaches.insert(format!("{} need each other", circle.join(", ")));
        }
    }
    breaches
}

fn needs_among_siblings(source: &Source) -> BTreeMap<Path, BTreeSet<Path>> {
    let mut needs = BTreeMap::<Path, BTreeSet<Path>>::new();
    for (name, module) in &source.modules {
        for target in module.paths.iter().filter_map(|path| source.resolve(name, path)) {
            let shared = name.iter().zip(&target).take_while(|(one, other)| one == other).count();
            if let (Some(user), Some(used)) = (name.get(..=shared), target.get(..=shared))
                && shared > 0
                && WITHOUT_CIRCLES.contains(&name[0].as_str())
                && source.modules.contains_key(used)
            {
                needs.entry(user.to_vec()).or_default().insert(used.to_vec());
            }
        }
    }
    needs
}

fn reachable<'a>(needs: &'a BTreeMap<Path, BTreeSet<Path>>, start: &'a Path) -> BTreeSet<&'a Path> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(module) = waiting.pop() {
        waiting.extend(needs.get(module).into_iter().flatten().filter(|&next| reached.insert(next)));
    }
    reached
}
