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

/// In quotes, unless it is read rightly both as a stat block's name and as an entry.
pub fn written(name: &str) -> String {
    let document = Document::new(&format!("creature {name}\nencounter\n  {name}\n"), Flavor::Enc);
    let is_header = document.line(0).is_some_and(|line| {
        matches!(&line.statement, Statement::Creature { name: Some(read), stats } if read.text == name && stats.is_empty())
    });
    let is_entry = document.line(2).is_some_and(|line| {
        line.keyword.is_none() && matches!(line.entries(), [entry] if entry.count.is_none() && entry.name.as_ref().is_some_and(|read| read.text == name))
    });
    if is_header && is_entry { name.to_owned() } else { format!("\"{name}\"") }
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
