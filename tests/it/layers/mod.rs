//! Imports point one way, as `docs/architecture.md` says.

mod rules;
mod source;

use std::collections::BTreeSet;

use source::Source;

fn real() -> Source {
    let mut source = Source::default();
    for entry in ignore::WalkBuilder::new("src").standard_filters(false).build() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|ending| ending == "rs") {
            source.add(
                path.strip_prefix("src").unwrap().to_str().unwrap(),
                &std::fs::read_to_string(&path).unwrap(),
            );
        }
    }
    assert_eq!(rules::missing_layers(&source), [""; 0]);
    source
}

fn breaches(rule: fn(&Source) -> BTreeSet<String>, files: &[(&str, &str)]) -> Vec<String> {
    let mut source = Source::default();
    files.iter().for_each(|(file, text)| source.add(file, text));
    rule(&source).into_iter().collect()
}

#[test]
fn a_module_uses_only_the_layers_before_it() {
    assert_eq!(rules::uses_of_later_layers(&real()), BTreeSet::new());
}

#[test]
fn only_the_shells_touch_the_outside() {
    assert_eq!(rules::uses_of_the_outside(&real()), BTreeSet::new());
}

#[test]
fn sibling_modules_form_no_circle() {
    assert_eq!(rules::circles(&real()), BTreeSet::new());
}

#[test]
fn a_later_layer_is_caught_however_it_is_named() {
    let of = |text| breaches(rules::uses_of_later_layers, &[("model/file.rs", text)]);
    for text in [
        "use crate::ide::hover;",
        "use crate::{text::key, ide::{self as editor}};",
        "use super::super::ide::*;",
        "use crate as root; fn f() { root::ide::hover(); }",
        "fn f() { crate::ide::hover(); }",
        "fn f(_: Vec<crate::ide::Hint>) {}",
        "fn f() { format!(\"{}\", [crate::ide::hover()]); }",
    ] {
        assert_eq!(of(text), ["model::file uses ide"], "{text}");
    }
    assert_eq!(of("mod tests { use super::super::super::ide; }"), ["model::file::tests uses ide"]);
    assert_eq!(of("/// See [`crate::ide`].\nuse crate::text; const A: &str = \"crate::ide\";"), [""; 0]);
    assert_eq!(breaches(rules::uses_of_later_layers, &[("extra.rs", "")]), ["extra is not among the layers"]);
}

#[test]
fn files_the_clock_and_entropy_are_caught_outside_the_shells() {
    for (text, outside) in [
        ("use std::{fmt, fs::File};", "std::fs"),
        ("fn f() { std::fs::read(path); }", "std::fs"),
        ("fn f() { path.exists(); }", "exists"),
        ("fn f() { paths.any(Path::is_dir); }", "is_dir"),
        ("fn f() { assert!(path.join(name).is_file()); }", "is_file"),
        ("fn f() { Instant::now(); }", "now"),
        ("fn f() { rand::random::<u64>(); }", "rand::random"),
        ("use tower_lsp_server::ls_types::*;", "tower_lsp_server"),
    ] {
        assert_eq!(
            breaches(rules::uses_of_the_outside, &[("ide/a.rs", text)]),
            [format!("ide::a uses {outside}")]
        );
        assert_eq!(breaches(rules::uses_of_the_outside, &[("disk/a.rs", text)]), [""; 0]);
    }
}

#[test]
fn a_circle_is_caught_through_a_third_module_a_child_or_a_re_export() {
    let of = |c| {
        let files = [
            ("ide/mod.rs", "pub use a::Thing; fn shared() {}"),
            ("ide/a/mod.rs", ""),
            ("ide/a/inner.rs", "use crate::ide::b;"),
            ("ide/b.rs", "fn f() { super::c::f(); }"),
            ("ide/c.rs", c),
        ];
        breaches(rules::circles, &files)
    };
    assert_eq!(of("use super::shared;"), [""; 0]);
    assert_eq!(of("use super::b::f;"), ["ide::b, ide::c need each other"]);
    for text in ["use super::a::inner;", "use super::Thing;", "use crate::ide; fn f(_: ide::Thing) {}"] {
        assert_eq!(of(text), ["ide::a, ide::b, ide::c need each other"], "{text}");
    }
    let nested = [("lsp/features/a.rs", "use super::b;"), ("lsp/features/b.rs", "use super::a;")];
    assert_eq!(breaches(rules::circles, &nested), ["lsp::features::a, lsp::features::b need each other"]);
}
