//! An encounter, with its own party.

use std::collections::HashMap;

use super::block::Block;
use super::{Output, figures, names, stats};
use crate::import::prose::{Dice, pattern};
use crate::import::record::{Character, Encounter, Entry};

impl Output {
    pub(super) fn encounter(&mut self, place: &str, encounter: &Encounter) {
        let mut block = Block::default();
        let title = pattern!(r"#+(\D|$)")
            .replace_all(&names::tidy(&encounter.title.replace(['*', '`'], "")), "$1")
            .into_owned();
        let title = names::tidy(title.trim_start_matches([':', '=', '-', ' ']));
        encounter.notes.iter().for_each(|note| block.comment(note));
        if !encounter.party.is_empty() {
            let mut party = Block::default();
            let mut taken = HashMap::new();
            encounter.party.iter().for_each(|one| character(&mut party, one, &mut taken));
            block.line("party".to_owned());
            self.keep(place, &title, party).lines().for_each(|line| block.line(line.to_owned()));
            self.summary.characters +=
                encounter.party.iter().map(|one| one.count.parse::<u16>().map_or(1, u64::from)).sum::<u64>();
        }
        for are_allies in [false, true] {
            let mut lines: Vec<(Dice, String)> = Vec::new();
            for entry in encounter.entries.iter().filter(|entry| entry.is_ally == are_allies) {
                let Some((count, text)) = self.entry(place, entry, &mut block) else { continue };
                // Some tools list each creature by itself.
                let is_same = |last: &&mut (Dice, String)| {
                    entry.count.is_empty() && last.0.count == 0 && last.1 == text
                };
                match lines.last_mut().filter(is_same) {
                    Some((sum, _)) => sum.bonus += 1,
                    None => lines.push((count, text)),
                }
            }
            let indentation = if are_allies { "  " } else { "" };
            if are_allies && !lines.is_empty() {
                block.line("allies".to_owned());
            }
            for (count, text) in lines {
                block.line(if count == Dice::flat(1) {
                    format!("{indentation}{text}")
                } else {
                    format!("{indentation}{count} {text}")
                });
            }
        }
        let header = format!("encounter {title}");
        let body = self.keep(place, if title.is_empty() { "Encounter" } else { &title }, block);
        self.encounters += &format!("\n{}\n{body}", header.trim_end());
        self.summary.encounters += 1;
    }

    /// Gives the count, and the rest of the line.
    fn entry(&mut self, place: &str, entry: &Entry, block: &mut Block) -> Option<(Dice, String)> {
        let given = names::tidy(&entry.name);
        let count = match entry.count.trim() {
            "" => Some(Dice::flat(1)),
            die if die.starts_with('d') => format!("1{die}").parse().ok(),
            count => count.parse::<Dice>().ok(),
        };
        let is_possible =
            |count: &Dice| (0..=10_000).contains(&count.average()) && (count.count == 0 || count.sides > 0);
        let Some(count) = count.filter(|count| is_possible(count) && !given.is_empty()) else {
            let line = names::tidy(&format!("{} {given}", entry.count));
            block.comment(&format!("Left out: {line}"));
            self.fail(place, format!("“{line}” is not a count and a name, so the encounter lacks it."));
            return None;
        };
        let name = entry.monster.as_ref().and_then(|monster| self.monster(place, monster)).unwrap_or(given);
        let mut text = names::written(&name);
        let nickname = names::tidy(&entry.nickname);
        if !nickname.is_empty() && nickname != name {
            text += &format!(" \"{nickname}\"");
        }
        let label = |figure: &str| format!("{figure} of {name}");
        let mut properties =
            Vec::from_iter(block.number(&label("XP"), &entry.xp, stats::XP).map(|xp| format!("xp {xp}")));
        if properties.is_empty() {
            self.mentioned.insert(name.clone());
        }
        properties.extend(block.number(&label("AC"), &entry.ac, 0..=99).map(|ac| format!("ac {ac}")));
        if let Some(hp) = figures::hit_points(block, &entry.hp, "", 0) {
            let current = block.number(&label("Hit points"), &entry.current_hp, 0..=hp.parse().unwrap_or(0));
            properties.push(current.map_or(format!("hp {hp}"), |current| format!("hp {current}/{hp}")));
        }
        properties.extend(
            block.number(&label("Initiative"), &entry.init, -99..=99).map(|init| format!("init {init:+}")),
        );
        properties.extend(entry.is_hidden.then(|| "hidden".to_owned()));
        Some((count, with_properties(text, &properties)))
    }
}

pub fn character(block: &mut Block, character: &Character, taken: &mut HashMap<String, usize>) {
    character.notes.iter().for_each(|note| block.comment(note));
    let properties = [
        block.number("Level", &character.level, 1..=20).map(|level| format!("level {level}")),
        block.number("AC", &character.ac, 0..=99).map(|ac| format!("ac {ac}")),
        block.number("Hit points", &character.hp, 1..=1_000_000).map(|hp| format!("hp {hp}")),
        block.number("Initiative", &character.init, -99..=99).map(|init| format!("init {init:+}")),
    ];
    let properties: Vec<_> = properties.into_iter().flatten().collect();
    let (name, count) =
        (names::tidy(&character.name), block.number("Count", &character.count, 0..=10_000).unwrap_or(1));
    block.line(if name.is_empty() && !properties.is_empty() {
        format!("{count}x {}", properties.join(", "))
    } else {
        with_properties(
            names::written(&names::unused(if name.is_empty() { "Unnamed" } else { &name }, taken)),
            &properties,
        )
    });
}

fn with_properties(name: String, properties: &[String]) -> String {
    if properties.is_empty() { name } else { format!("{name}: {}", properties.join(", ")) }
}
