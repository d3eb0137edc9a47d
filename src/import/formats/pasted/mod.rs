//! A stat block as it is copied from a book or a page: plain text or Markdown, in either edition's layout.

mod challenge;
mod extent;
mod line;
mod scores;

pub use extent::{find, is_armor_class};

use super::value::{self, ability};
use crate::content::{DefenceKind, FeatureKind};
use crate::import::prose::pattern;
use crate::import::record::SourceMonster;
use line::{Line, cleaned};

/// Whether it is one of the lines at the top of a stat block, or a heading in it.
pub fn is_label(line: &str) -> bool {
    matches!(Line::of(line, &cleaned(line), true), Line::Labelled(..) | Line::Scores | Line::Section(_))
}

/// Reads the lines of one block, the first of which is its name if it has one.
pub fn monster(lines: &[&str]) -> SourceMonster {
    let mut monster = titled(lines.first().map(|name| cleaned(name)).unwrap_or_default());
    let (mut labelled, mut table) = (Vec::<(String, String)>::new(), String::new());
    // `None` while still among the figures at the top. A section without a kind has no place in a stat block.
    let mut section: Option<(Option<FeatureKind>, String)> = None;
    let (mut after_gap, mut is_fresh, mut may_start) = (false, true, true);
    let (mut in_spell_list, mut follows_label, mut lacks_its_stop) = (false, false, false);
    for raw in lines.iter().skip(1) {
        let text = cleaned(raw);
        let has_cr = || labelled.iter().any(|(label, _)| label == "cr" || label.starts_with("challenge"));
        let is_open = labelled.last().is_some_and(|(_, value)| is_unfinished(value));
        let line = Line::of(raw, &text, section.is_none());
        let is_mythic = section.as_ref().is_some_and(|(_, name)| name.to_lowercase().starts_with("mythic"));
        follows_label |= matches!(line, Line::Labelled(..)) && !table.is_empty();
        match line {
            Line::Blank => {
                after_gap = true;
                continue;
            }
            Line::Labelled(label, value) => labelled.push((label, value)),
            // The end of a wrapped line, such as `Cha +8`, can look like part of the table.
            Line::Scores if !after_gap && (is_open || (follows_label && scores::is_whole(&table))) => {
                labelled.last_mut().into_iter().for_each(|(_, value)| go_on(value, &text))
            }
            Line::Scores => table += &format!(" {text}"),
            Line::Section(kind) => {
                heading_note(&mut monster, kind, &text);
                (section, is_fresh) = (Some((kind, text.clone())), true)
            }
            Line::Feature(name, words) if is_mythic => {
                value::mythic(&mut monster, |own| own.feature(FeatureKind::Legendary, name, words))
            }
            _ if is_mythic && let Some(last) = monster.mythic.last_mut() => go_on(&mut last.text, &text),
            _ if matches!(section, Some((None, _))) => {
                monster.note(section.as_ref().map_or("", |(_, name)| name), &text)
            }
            Line::Feature(name, words)
                if after_gap
                    || is_fresh
                    || may_start
                    || raw.contains("**")
                    || line::is_attack(&words)
                    || (lacks_its_stop
                        && pattern!(r"^(The|If|When|While|As|At|Once)\b").is_match(&words))
                    || (in_spell_list && !words.is_empty()) =>
            {
                in_spell_list = false;
                let kind = section
                    .get_or_insert((Some(FeatureKind::Trait), String::new()))
                    .0
                    .unwrap_or(FeatureKind::Trait);
                monster.feature(kind, name, words);
                is_fresh = false;
            }
            _ if section.is_none()
                && labelled.is_empty()
                && line::is_a_sentence(&text)
                && !line::is_sort(&text) =>
            {
                monster.notes.push(text.clone())
            }
            _ if section.is_none() && labelled.is_empty() => monster.sort += &format!(" {text}"),
            _ if section.is_none() && !after_gap && (is_open || !has_cr()) => {
                labelled.last_mut().into_iter().for_each(|(_, value)| go_on(value, &text))
            }
            _ if is_fresh && matches!(section, Some((Some(FeatureKind::Legendary), _))) => {
                monster.legendary += &format!(" {text}")
            }
            _ if is_fresh => monster.doubts.push(text.clone()),
            _ => match monster.passages.last_mut() {
                Some(last) if after_gap || line::is_spell_list(&text) => last.text += &format!("\n{text}"),
                Some(last) => go_on(&mut last.text, &text),
                None => monster.doubts.push(text.clone()),
            },
        }
        // A line that was wrapped in mid-sentence may start with what looks like a name.
        may_start = text.trim_end_matches([')', '"', '”']).ends_with(['.', '!', '?', ':'])
            || line::is_spell_list(&text);
        // A spell list has no full stop, however many lines it takes.
        in_spell_list |= line::is_spell_list(&text);
        (after_gap, lacks_its_stop) = (false, line::could_end_a_feature(&text));
    }
    labelled.into_iter().for_each(|(label, value)| figure(&mut monster, &label, value));
    scores::read(&table, &mut monster);
    monster
}

/// A title may have the CR in it, or be the line with the size and type.
fn titled(title: String) -> SourceMonster {
    let blank = SourceMonster::default();
    match pattern!(r"^(.+?)[ ,:]*[(\[–—-] ?(?:CR|Challenge) ([\d/]+)[)\]]?$").captures(&title) {
        Some(found) => SourceMonster { name: found[1].to_owned(), cr: found[2].to_owned(), ..blank },
        None if line::is_sort(&title) => SourceMonster { sort: title, is_named_by_its_file: true, ..blank },
        None => SourceMonster { name: title, ..blank },
    }
}

/// Adds the next line of a wrapped paragraph, and mends a word that was broken between them.
fn go_on(text: &mut String, line: &str) {
    let last_word = text.rsplit(' ').next().unwrap_or_default();
    if last_word.len() < 2 || !last_word.ends_with(['-', '\u{ad}']) || !line.starts_with(char::is_lowercase) {
        text.push(' ');
    } else if !last_word.contains(|letter: char| letter.is_ascii_digit()) {
        // The hyphens of `30-foot-radius` are its own.
        text.pop();
    }
    *text += line;
}

fn is_unfinished(value: &str) -> bool {
    value.ends_with(',') || value.ends_with("erception") || value.rfind('(') > value.rfind(')')
}

/// Keeps what a heading has in brackets, as in `Legendary Actions (2/Round)`.
fn heading_note(monster: &mut SourceMonster, kind: Option<FeatureKind>, heading: &str) {
    let Some((name, note)) = heading.split_once(" (") else { return };
    match pattern!(r"^(\d+)(?:\)|(?:/| per )(?i:round|turn))").captures(note) {
        Some(uses) if kind == Some(FeatureKind::Legendary) => {
            monster.legendary += &format!(" Uses: {}.", &uses[1])
        }
        _ => monster.note(name, note.trim_end_matches([')', ':'])),
    }
}

fn figure(monster: &mut SourceMonster, label: &str, value: String) {
    match label {
        "ac" | "armor class" | "armour class" => match value.split_once("Initiative") {
            Some((ac, init)) => {
                (monster.ac, monster.init) = (ac.to_owned(), init.trim_matches([':', ' ']).to_owned())
            }
            None => monster.ac = value,
        },
        "initiative" => monster.init = value,
        "hp" | "hit points" => monster.hp = value,
        "speed" => monster.speed = value,
        "skills" => monster.skills = value,
        "senses" => monster.senses = value,
        "languages" => monster.languages = value,
        "cr" | "challenge" | "challenge rating" => challenge::read(monster, &value),
        "saving throws" | "saves" => {
            for save in value.split(',') {
                match save.trim().split_once(' ').and_then(|(name, bonus)| Some((ability(name)?, bonus))) {
                    Some((index, bonus)) => monster.saves[index] = bonus.to_owned(),
                    None => monster.doubts.push(format!("Save: {save}")),
                }
            }
        }
        _ if label.contains("resistance") => monster.defences.push((DefenceKind::Resist, value)),
        _ if label.contains("immunit") => monster.defences.push((DefenceKind::Immune, value)),
        _ if label.contains("vulnerabilit") => monster.defences.push((DefenceKind::Vulnerable, value)),
        _ => monster.note(&crate::text::capitalised(label), &value),
    }
}
