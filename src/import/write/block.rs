//! The lines below one header, and what could not be put in them.

use super::{names, numbers};
use crate::content::Creature;
use crate::diagnostic::Code;
use crate::import::prose::pattern;
use crate::model::{Analysis, Scope};
use crate::syntax::{Document, Flavor, creature_lines};

const COMMENT_WIDTH: usize = 110;

#[derive(Default)]
pub struct Block {
    lines: Vec<String>,
    pub comments: u64,
    /// A few words for each comment that may hold a figure.
    pub unread: Vec<String>,
}

impl Block {
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| ["  ", line, "\n"]).collect()
    }

    pub fn line(&mut self, text: String) {
        self.lines.extend(Some(text).filter(|text| !text.is_empty()));
    }

    /// Writes a creature in place of all but the comments, which go between its figures and its features.
    pub fn set_creature(&mut self, creature: &Creature) {
        let mut lines = creature_lines(creature);
        let is_a_feature = |line: &String| {
            pattern!(r"^(trait|action|bonus|reaction|legendary|multiattack|pool|spells) ").is_match(line)
        };
        let place = lines.iter().position(is_a_feature).unwrap_or(lines.len());
        lines.splice(place..place, self.lines.drain(..).filter(|line| line.starts_with('#')));
        self.lines = lines;
        self.check("creature Imported");
    }

    /// Puts an item before its CR, or else at the top.
    pub fn lead_with(&mut self, item: &str) {
        match self.lines.iter_mut().find(|line| pattern!(r"^(cr|xp|lair xp|type|size) ").is_match(line)) {
            Some(line) => *line = format!("{item}, {line}"),
            None => self.lines.insert(0, item.to_owned()),
        }
    }

    /// Adds a line below the ability scores, or else at the top.
    pub fn among_figures(&mut self, text: String) {
        let scores =
            self.lines.iter().position(|line| pattern!(r"^(str|dex|con|int|wis|cha) ").is_match(line));
        self.lines.insert(scores.map_or(0, |at| at + 1), text);
    }

    pub fn comment(&mut self, text: &str) {
        self.comments += 1;
        self.lines.extend(commented(text));
    }

    pub fn put_comments_last(&mut self) {
        self.lines.sort_by_key(|line| line.starts_with('#'));
    }

    /// Keeps what may hold a figure, where the DM can search for it.
    pub fn not_read(&mut self, label: &str, text: &str) {
        self.unread.push(label.to_owned());
        self.comment(&format!("Not read: {text}"));
    }

    pub fn doubt(&mut self, text: &str) {
        self.not_read(
            &names::tidy(&text.split(':').next().unwrap_or(text).chars().take(60).collect::<String>()),
            text,
        );
    }

    /// The number that `text` starts with. Any words after it are kept too.
    pub fn number(&mut self, label: &str, text: &str, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        let text = text.trim();
        let found = numbers::leading_number(text).filter(|(number, _)| range.contains(number));
        match found {
            _ if matches!(text, "" | "-" | "—" | "–") => {}
            Some((_, "")) => {}
            Some(_) => self.comment(&format!("{label}: {text}")),
            None => self.doubt(&format!("{label}: {text}")),
        }
        found.map(|(number, _)| number)
    }

    /// Reads the block as `enc check` would, and turns each line that has an error into a comment.
    pub fn check(&mut self, header: &str) {
        // One line less can break another that names it.
        for _ in 0..4 {
            let document = Document::new(&format!("{header}\n{}", self.text()), Flavor::Enc);
            let analysis = Analysis::default().update(&document, &Scope::default());
            let errors = analysis
                .diagnostics
                .iter()
                .filter(|one| one.is_error() && !matches!(one.code, Code::UnknownCreature | Code::MissingCr));
            let wrong: std::collections::BTreeSet<usize> =
                errors.filter_map(|one| one.span.line.checked_sub(header.lines().count())).collect();
            if wrong.is_empty() {
                return;
            }
            let mut is_wrong = false;
            for (index, line) in std::mem::take(&mut self.lines).into_iter().enumerate() {
                // The words below a feature go with it, or they would pass to the one above.
                is_wrong = wrong.contains(&index) || (is_wrong && line.starts_with(' '));
                if is_wrong { self.doubt(line.trim()) } else { self.lines.push(line) }
            }
        }
    }
}

pub fn commented(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::from("#");
        for word in paragraph
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
        {
            // A picture may be stored as one endless word.
            let word =
                word.char_indices().nth(500).map_or(word.to_owned(), |(end, _)| format!("{}…", &word[..end]));
            if line.len() > 1 && line.len() + word.len() >= COMMENT_WIDTH {
                lines.push(std::mem::replace(&mut line, String::from("#")));
            }
            line = line + " " + &word;
        }
        lines.extend(Some(line).filter(|line| line.len() > 1));
    }
    lines
}
