//! Names that read back as themselves, whatever is in them.

use std::collections::HashMap;

use crate::diagnostic::Code;
use crate::import::prose::pattern;
use crate::model::{Analysis, Scope};
use crate::syntax::{Document, Flavor, Line};
use crate::text::{joined, key};

const LONGEST: usize = 200;
const MOST_BRACKETS: usize = 8;

/// On one line, without the quotation marks that would end it, and without Markdown's stars.
pub fn tidy(name: &str) -> String {
    let words = name
        .split(|letter: char| letter.is_whitespace() || letter.is_control() || letter == '*')
        .filter(|word| !word.is_empty());
    let name: String = joined(words, " ").replace(['"', '“', '”', '„'], "'").chars().take(LONGEST).collect();
    // A line may not nest brackets deeply, even in quotes.
    let name = if name.matches('(').count() > MOST_BRACKETS { name.replace('(', "[") } else { name };
    name.trim_end().to_owned()
}

/// As an entry has it: in quotes, if it could be taken for a count, a keyword or several creatures.
pub fn written(name: &str) -> String {
    let text = format!(
        "encounter\n  {name}\n  2 {name}\n  {name}: xp 1\n  {name} \"N\"\nparty\n  {name}\n  {name}: level 1"
    );
    let document = Document::new(&text, Flavor::Enc);
    let is_named = |line: &Line, has_count: bool| match line.entries() {
        [entry] if line.keyword.is_none() && entry.count.is_some() == has_count => {
            entry.name.as_ref().is_some_and(|read| read.text == name)
        }
        _ => false,
    };
    let is_doubted = || {
        let analysis = Analysis::default()
            .update(&Document::new(&format!("encounter\n  {name}: xp 1"), Flavor::Enc), &Scope::default());
        analysis.diagnostics.iter().any(|one| one.code == Code::DoubtfulName)
    };
    let is_plain =
        [1, 2, 3, 4, 6, 7].iter().all(|&at| document.line(at).is_some_and(|line| is_named(line, at == 2)));
    // With a nickname after it, `[` could open a link.
    if is_plain && !name.starts_with('[') && !is_doubted() { name.to_owned() } else { format!("\"{name}\"") }
}

/// As it follows `encounter`.
pub fn of_encounter(title: &str) -> String {
    // As `enc export` calls one that has no title.
    if pattern!(r"^Untitled encounter( \(\d+\))?$").is_match(title) {
        return String::new();
    }
    let title =
        tidy(&pattern!(r"#+(\D|$)").replace_all(&tidy(&title.replace('`', "").replace("__", " ")), "$1"));
    title.trim_start_matches([':', '=', '-', '–', '—', ' ']).trim_end_matches([':', ' ']).to_owned()
}

/// A feature's name cannot be quoted, and must be usable in a list of choices.
pub fn of_feature(name: &str) -> String {
    let name = tidy(&name.replace([':', ',', ';', '#', '=', '*', '`', '_'], " "));
    let name = name.trim_end_matches(['.', ' ']).replace(" or ", "/");
    if name.is_empty() { "Unnamed".to_owned() } else { name }
}

/// `Wolf`, then `Wolf v2`.
pub fn unused(name: &str, taken: &mut HashMap<String, usize>) -> String {
    let mut candidate = name.to_owned();
    while taken.contains_key(&key(&candidate)) {
        let number = taken.entry(key(name)).or_insert(1);
        *number += 1;
        candidate = format!("{name} v{number}");
    }
    taken.insert(key(&candidate), 1);
    candidate
}
