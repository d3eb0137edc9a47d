//! Names that read back as themselves, whatever is in them.

use std::collections::HashMap;

use crate::syntax::{Document, Flavor, Statement};
use crate::text::{joined, key};

const LONGEST: usize = 200;

/// On one line, and without the quotation marks that would end it.
pub fn tidy(name: &str) -> String {
    let words = name
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty());
    let name: String = joined(words, " ").replace(['"', '“', '”', '„'], "'").chars().take(LONGEST).collect();
    name.trim_end().to_owned()
}

/// As it follows `creature`: in quotes, if it would be misread without.
pub fn in_header(name: &str) -> String {
    let document = Document::new(&format!("creature {name}"), Flavor::Enc);
    let is_plain = document.line(0).is_some_and(|line| match &line.statement {
        Statement::Creature { name: Some(read), stats } => read.text == name && stats.is_empty(),
        _ => false,
    });
    quoted_unless(is_plain, name)
}

/// The same for an entry, where a name can also be taken for a count or a keyword.
pub fn written(name: &str) -> String {
    let document = Document::new(&format!("encounter\n  {name}"), Flavor::Enc);
    let is_plain = document.line(1).is_some_and(|line| match line.entries() {
        [entry] if line.keyword.is_none() && entry.count.is_none() => {
            entry.name.as_ref().is_some_and(|read| read.text == name)
        }
        _ => false,
    });
    quoted_unless(is_plain, name)
}

fn quoted_unless(is_plain: bool, name: &str) -> String {
    if is_plain { name.to_owned() } else { format!("\"{name}\"") }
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
