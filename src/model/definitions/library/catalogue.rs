//! The blocks of the library's files, laid out so that one can be found without reading the others.
//!
//! A catalogue has a sorted line for each block, and after those the blocks' text.

use std::path::Path;

use crate::rules::Cr;
use crate::syntax::{BlockKind, Document, Property, Stat, Statement};
use crate::text::{Cols, FileId, Location, Span, inert, key};

/// It is being put together.
#[derive(Default)]
pub struct Catalogue {
    lines: Vec<String>,
    text: String,
}

/// One line of a catalogue.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub key: &'a str,
    /// Its other fields are read only when they are wanted.
    rest: &'a str,
}

/// These stand before a key, so that each kind of listing sorts apart from the creatures.
pub(super) const SPELL: &str = "\u{1}";
pub(super) const FAULT: &str = "\u{2}";

impl Catalogue {
    /// `path` leads from the library's folder to the file. An error ends a sentence about that file.
    pub fn add(&mut self, path: &Path, content: Result<Document, String>) {
        let path = field(&path.to_string_lossy());
        let document = match content {
            Ok(document) => document,
            Err(cause) => return self.lines.push(format!("{FAULT}\t{path} {}", field(&cause))),
        };
        for block in document.blocks() {
            let start = block.lines.start;
            let (mark, name) = match document.line(start).map(|line| &line.statement) {
                Some(Statement::Creature { name: Some(name), .. }) if block.kind == BlockKind::Creature => {
                    ("", name)
                }
                Some(Statement::Spell(Some(name))) => (SPELL, name),
                _ => continue,
            };
            let text = document.block_text(document.own_lines(block));
            let stats = document.statements(block.lines.clone()).flat_map(|(_, line)| line.bare_stats());
            let worth = stats.filter_map(|stat| match stat {
                Stat::Property(Property::Cr(cr)) => Some(cr.to_string()),
                _ => None,
            });
            let (key, cr) = (field(&key(&name.text)), worth.last().unwrap_or_default());
            let (offset, length, Cols { start: from, end: to }) = (self.text.len(), text.len(), name.at);
            let name = field(&name.text);
            self.lines.push(format!(
                "{mark}{key}\t{name}\t{cr}\t{path}\t{start}\t{from}\t{to}\t{offset}\t{length}"
            ));
            self.text += &text;
        }
    }

    /// Gives the listings, and the text that they point into. Of two with one name, the first stays first.
    pub fn finish(mut self) -> (String, String) {
        self.lines.sort_by(|one, other| Listing::of(one).key.cmp(Listing::of(other).key));
        (self.lines.join("\n"), self.text)
    }
}

fn field(text: &str) -> String {
    inert(&text.replace(['\t', '\n', '\r'], " "))
}

impl<'a> Listing<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let (key, rest) = line.split_once('\t').unwrap_or((line, ""));
        Self { key, rest }
    }

    fn field(self, place: usize) -> &'a str {
        self.rest.split('\t').nth(place).unwrap_or_default()
    }

    fn number(self, place: usize) -> usize {
        self.field(place).parse().unwrap_or_default()
    }

    pub fn name(self) -> &'a str {
        self.field(0)
    }

    /// It has one only if its own block says it.
    pub fn cr(self) -> Option<Cr> {
        self.field(1).parse().ok()
    }

    pub fn path(self) -> &'a str {
        self.field(2)
    }

    pub(super) fn location(self, folder: &Path) -> Location {
        let span = Span { line: self.number(3), cols: Cols::new(self.number(4), self.number(5)) };
        FileId::new(&folder.join(self.path())).at(span)
    }

    /// Where its text starts, and how long that is.
    pub(super) fn extent(self) -> (usize, usize) {
        (self.number(6), self.number(7))
    }
}
