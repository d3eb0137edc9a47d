//! Whole lines in canonical form.

use std::fmt::{self, Display};

use super::entry::Entry;
use super::header::Title;
use super::keyword::Keyword;
use super::layout::Layout;
use super::line::{Line, Statement};
use super::print::{block_name, written_name};
use crate::text::joined;

/// The statement, without indentation or comment. `None` if it has a fault, or would not read back as it is.
pub fn canonical_line(line: &Line) -> Option<String> {
    let text = write(line)?;
    let are_named = |line: &Line| line.entries().iter().map(|entry| entry.name.is_some()).collect::<Vec<_>>();
    let again = Line::read(&text, Layout::of(&text, 0), line.context);
    (again.keyword() == line.keyword() && are_named(&again) == are_named(line) && write(&again)? == text)
        .then_some(text)
}

/// What stands before a row's name: two columns for the `>`, and the score aligned right.
pub fn row_start(score: Option<i32>, has_turn: bool) -> String {
    format!(
        "{} {:>2} ",
        if has_turn { '>' } else { ' ' },
        score.map_or("?".to_owned(), |score| score.to_string())
    )
}

fn write(line: &Line) -> Option<String> {
    if !line.faults.is_empty() || line.entries().iter().any(|entry| !entry.faults.is_empty()) {
        return None;
    }
    let title =
        |title: &Option<Title>| title.as_ref().map(|title| title.word.text.clone()).unwrap_or_default();
    let keyword = line.keyword().map(|keyword| keyword.to_string()).unwrap_or_default();
    let stats = || joined(line.stats().iter().map(|stat| &stat.value), ", ");
    Some(match &line.statement {
        Statement::Edition(edition, _) => format!("{keyword} {}", (*edition)?),
        Statement::Tiers(reading, _) => format!("{keyword} {}", (*reading)?),
        Statement::Target(tier, _) => format!("{keyword} {}", (*tier)?.keyword()),
        Statement::Party { members, .. } if members.len() > 1 && members.iter().all(Entry::is_bare_level) => {
            format!("{keyword}: {}", joined(members.iter().filter_map(Entry::level), ", "))
        }
        Statement::Party { title: name, members } => {
            followed(keyword, " ", title(name) + &joined(members, ", "))
        }
        Statement::Advancement(advancement, _) => format!("{keyword} {}", advancement.as_ref()?),
        Statement::Played(played) => (*played)?.to_string(),
        Statement::Award(award) => award.as_ref()?.to_string(),
        Statement::Class(name) | Statement::Spell(name) => {
            followed(keyword, " ", name.as_ref()?.text.clone())
        }
        Statement::Character(name) => followed(keyword, " ", block_name(&name.as_ref()?.text)),
        Statement::ClassItems(items) => Some(joined(items, ", ")).filter(|items| !items.is_empty())?,
        Statement::SpellItems(items) => Some(joined(items, ", ")).filter(|items| !items.is_empty())?,
        Statement::Encounter(name) | Statement::Day(name) => followed(keyword, " ", title(name)),
        Statement::Rest(name) => followed(keyword, ": ", title(name)),
        Statement::CarryOver(name) => followed(keyword, " from ", title(name)),
        Statement::Table(name, dice) => followed(followed(keyword, " ", title(name)), ": ", joined(dice, "")),
        Statement::Surprised(_) if line.keyword().and_then(Keyword::side).is_some() => {
            format!("{keyword}: {}", Keyword::Surprised)
        }
        Statement::Creature { name, .. } => {
            followed(followed(keyword, " ", block_name(&name.as_ref()?.text)), ": ", stats())
        }
        Statement::Wave { number, title: name, .. } => {
            followed(followed(keyword, " ", joined(number, "")), ": ", title(name))
        }
        Statement::Initiative { round } => followed(keyword, " round ", joined(round, "")),
        Statement::Absent(names) | Statement::Surprised(names) => {
            followed(keyword, " ", joined(names.iter().map(|name| written_name(&name.text)), ", "))
        }
        Statement::Hazard(entry, clauses) if entry.faults.is_empty() => {
            let parts = entry
                .written_name()
                .into_iter()
                .chain(entry.properties.iter().map(|property| property.value.to_string()))
                .chain(clauses.iter().map(ToString::to_string));
            followed(keyword + ":", " ", joined(parts, ", "))
        }
        Statement::Note(text) => followed(keyword + ":", " ", text.clone()),
        Statement::Entries(entries) if line.keyword().and_then(Keyword::side).is_none() => {
            joined(entries, ", ")
        }
        Statement::Stats(_) => Some(stats()).filter(|stats| !stats.is_empty())?,
        Statement::Row(row) => {
            let items = joined(row.items.iter().map(|item| &item.value), ", ");
            followed(row_start(row.score, row.turn.is_some()) + &written_name(&row.name.text), ": ", items)
        }
        Statement::Odds(title) => followed(keyword, " ", title.clone().unwrap_or_default()),
        Statement::Step(step) => step.to_string(),
        Statement::GroupChange(change) => change.to_string(),
        _ => return None,
    })
}

fn followed(start: String, joint: &str, rest: String) -> String {
    if rest.is_empty() { start } else { start + joint + &rest }
}

impl Entry {
    /// With the link or the quotes that it was written in.
    fn written_name(&self) -> Option<String> {
        let name = self.name.as_ref()?;
        Some(
            self.link.clone().unwrap_or_else(|| {
                if self.quoted { format!("\"{}\"", name.text) } else { name.text.clone() }
            }),
        )
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count.as_ref().map(|count| match (&count.spelled, &self.name) {
            (Some(word), _) => word.clone(),
            (None, Some(_)) => count.amount.to_string(),
            (None, None) => format!("{}x", count.amount),
        });
        let nickname = self.nickname.as_ref().map(|nickname| format!("\"{}\"", nickname.text));
        let is_named = self.name.is_some() || nickname.is_some();
        let head = joined([count, self.written_name(), nickname].iter().flatten(), " ");
        let joint = if is_named {
            ": "
        } else if head.is_empty() {
            ""
        } else {
            " "
        };
        out.write_str(&followed(
            head,
            joint,
            joined(self.properties.iter().map(|property| &property.value), ", "),
        ))
    }
}
