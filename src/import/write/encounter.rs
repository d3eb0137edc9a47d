//! An encounter, with its own party.

use std::collections::{BTreeMap, HashMap};

use super::block::Block;
use super::{Output, figures, names, stats};
use crate::bestiary::look_up;
use crate::dice::Plain;
use crate::import::prose::pattern;
use crate::import::record::{Side, SourceCharacter, SourceEncounter, SourceEntry};
use crate::rules::Edition;
use crate::text::readings;

/// How a name is spelled depends on the stat blocks, some of which may be yet to come.
pub struct Draft {
    /// Its header, comments and party.
    head: String,
    groups: BTreeMap<(u8, Side), Vec<(String, Member)>>,
}

/// An entry without its count.
#[derive(PartialEq)]
struct Member {
    name: String,
    /// Its nickname and properties.
    rest: String,
    has_xp: bool,
}

impl Output {
    pub(super) fn encounter(&mut self, place: &str, encounter: &SourceEncounter) {
        let (mut block, title) = (Block::default(), names::of_encounter(&encounter.title));
        let owner = if title.is_empty() { "Encounter" } else { &title };
        encounter.doubts.iter().for_each(|doubt| block.doubt(doubt));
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
        let mut groups = BTreeMap::<(u8, Side), Vec<(String, Member)>>::new();
        let mut remarks = String::new();
        for entry in &encounter.entries {
            let (place, mut block) =
                (if entry.place.is_empty() { place } else { &entry.place }, Block::default());
            let read = self.entry(place, entry, &mut block);
            remarks += &self.keep(place, owner, block);
            let Some((count, member)) = read else { continue };
            let lines = groups.entry((entry.wave.max(1), entry.side)).or_default();
            // Some tools list each creature by itself.
            let same = lines.last_mut().filter(|(_, last)| entry.count.is_empty() && *last == member);
            match same.and_then(|(sum, _)| Some((sum.parse::<u32>().ok()?, sum))) {
                Some((so_far, sum)) => *sum = (so_far + 1).to_string(),
                None => lines.push((count, member)),
            }
        }
        let header = format!("encounter {title}");
        let head = format!("\n{}\n{}{remarks}", header.trim_end(), self.keep(place, owner, block));
        self.encounters.push(Draft { head, groups });
        self.summary.encounters += 1;
    }

    pub(super) fn encounters_text(&mut self) -> String {
        let (mut text, mut spellings) = (String::new(), HashMap::new());
        for Draft { head, groups } in std::mem::take(&mut self.encounters) {
            let mut block = Block::default();
            roster(&mut block, groups, |Member { name, rest, has_xp }| {
                let (written, missing) = spellings.entry(name).or_insert_with_key(|name| self.spelling(name));
                if !has_xp {
                    self.missing.extend(missing.clone());
                }
                format!("{written}{rest}")
            });
            text = text + &head + &block.text();
        }
        text
    }

    /// A name as its stat block spells it, and the name again if it has none.
    fn spelling(&self, name: &str) -> (String, Option<String>) {
        let known = |name: &str| match self.own(name) {
            Some(index) => Some(self.creatures[index].name.clone()),
            None => look_up(&readings(name), Edition::default()).map(|found| found.spelling),
        };
        if let Some(spelling) = known(name) {
            return (names::written(&spelling), None);
        }
        // `Goblin 2` could be a count.
        let name = match name.rsplit_once(' ') {
            Some((kind, number)) if number.parse::<u32>().is_ok() && known(kind).is_some() => {
                format!("{kind} #{}", number.trim_start_matches('+'))
            }
            _ => name.to_owned(),
        };
        (names::written(&name), Some(name))
    }

    /// Gives the count, and the rest of the line.
    fn entry(&mut self, place: &str, entry: &SourceEntry, block: &mut Block) -> Option<(String, Member)> {
        let given = names::tidy(&entry.name);
        let (Some(count), false) = (count(entry.count.trim()), given.is_empty()) else {
            let line = names::tidy(&format!("{} {given}", entry.count));
            block.comment(&format!("Left out: {line}"));
            self.fail(place, format!("“{line}” is not a count and a name, so the encounter lacks it."));
            return None;
        };
        let name = entry.monster.as_ref().and_then(|monster| self.monster(place, monster)).unwrap_or(given);
        let mut text = String::new();
        let nickname = names::tidy(&entry.nickname);
        if !nickname.is_empty() && nickname != name {
            text += &format!(" \"{nickname}\"");
        }
        let label = |figure: &str| format!("{figure} of {name}");
        let mut properties =
            Vec::from_iter(block.number(&label("XP"), &entry.xp, stats::XP).map(|xp| format!("xp {xp}")));
        let has_xp = !properties.is_empty();
        properties.extend(block.number(&label("AC"), &entry.ac, 0..=99).map(|ac| format!("ac {ac}")));
        if let Some(hp) = figures::hit_points(block, &entry.hp, "", 0) {
            let most = if hp.dice.is_some() { 0 } else { hp.max.into() };
            let current = block.number(&label("Hit points"), &entry.current_hp, 0..=most);
            properties.push(current.map_or(format!("hp {hp}"), |current| format!("hp {current}/{hp}")));
        }
        properties.extend(
            block.number(&label("Initiative"), &entry.init, -99..=99).map(|init| format!("init {init:+}")),
        );
        properties.extend(entry.is_hidden.then(|| "hidden".to_owned()));
        Some((count, Member { name, rest: with_properties(text, &properties), has_xp }))
    }
}

fn count(text: &str) -> Option<String> {
    if let Some(range) = pattern!(r"^(\d{1,4}) ?(?:to|-|–) ?(\d{1,4})$").captures(text) {
        return (range[1].parse::<u16>().ok()? < range[2].parse().ok()?)
            .then(|| format!("{}-{}", &range[1], &range[2]));
    }
    let dice: Plain =
        if text.is_empty() || text.starts_with('d') { format!("1{text}").parse() } else { text.parse() }
            .ok()?;
    ((0..=10_000).contains(&dice.average()) && (dice.count == 0 || dice.sides > 0)).then(|| dice.to_string())
}

/// Writes the counts and entries of each wave and side.
fn roster(
    block: &mut Block,
    groups: BTreeMap<(u8, Side), Vec<(String, Member)>>,
    mut written: impl FnMut(Member) -> String,
) {
    let mut last_wave = 1;
    for ((wave, side), lines) in groups {
        if wave != std::mem::replace(&mut last_wave, wave) {
            block.line(format!("wave {wave}"));
        }
        match side {
            Side::Enemy => {}
            Side::Ally => block.line("allies".to_owned()),
            Side::Neutral => block.line("neutral".to_owned()),
        }
        let indentation = if wave > 1 || side != Side::Enemy { "  " } else { "" };
        for (count, member) in lines {
            let text = written(member);
            block.line(if count == "1" {
                format!("{indentation}{text}")
            } else {
                format!("{indentation}{count} {text}")
            });
        }
    }
}

pub fn character(block: &mut Block, character: &SourceCharacter, taken: &mut HashMap<String, usize>) {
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
