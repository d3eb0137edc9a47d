//! Reads the first line of each spell, from either transcription.

use enc::content::{FeatureKind, Length, Spell, SpellDuration, SpellRange};
use enc::import::prose::{number, pattern};
use serde::Deserialize;

use super::fields::find;
use crate::model::{Result, SourceSpell};

#[derive(Deserialize)]
struct Entry {
    name: String,
    level: u8,
    school: School,
    ritual: bool,
    casting_time: String,
    range: String,
    duration: String,
    concentration: bool,
    desc: Vec<String>,
    #[serde(default)]
    higher_level: Vec<String>,
}

#[derive(Deserialize)]
struct School {
    name: String,
}

pub fn from_json(text: &str) -> Result<Vec<SourceSpell>> {
    let entries: Vec<Entry> = serde_json::from_str(text).map_err(|error| error.to_string())?;
    entries.into_iter().map(spell).collect()
}

pub fn from_markdown(text: &str) -> Result<Vec<SourceSpell>> {
    // A stat block within a spell has headings too, but no level below them.
    let heading = pattern!(r"(?m)^#### (.+)\n\n_(?:Level (\d) (\w+)|(\w+) Cantrip)");
    let mut spells = Vec::new();
    for (found, body) in heading.captures_iter(text).zip(heading.split(text).skip(1)) {
        let field = |pattern| find(pattern, body).map(|field| field[1].trim().to_owned());
        let casting_time = field(pattern!(r"\*\*Casting Time:\*\* ([^*\n]+)"))?;
        let duration = field(pattern!(r"\*\*Duration:\*\* ([^*\n]+)"))?;
        spells.push(spell(Entry {
            name: found[1].trim().replace('’', "'"),
            level: found.get(2).map_or(Ok(0), |level| number(level.as_str()))?,
            school: School { name: found.get(3).or(found.get(4)).map_or("", |own| own.as_str()).to_owned() },
            ritual: casting_time.ends_with(" or Ritual"),
            casting_time,
            range: field(pattern!(r"\*\*Range:\*\* ([^*\n]+)"))?,
            concentration: duration.starts_with("Concentration"),
            duration,
            desc: vec![body.to_owned()],
            higher_level: Vec::new(),
        })?);
    }
    Ok(spells)
}

fn spell(entry: Entry) -> Result<SourceSpell> {
    let [time, range, duration] =
        [entry.casting_time, entry.range, entry.duration].map(|own| own.to_lowercase());
    let duration = duration.trim_start_matches("concentration, ").trim_start_matches("up to ");
    let mut spell = Spell {
        level: entry.level,
        school: Some(entry.school.name.to_lowercase()),
        is_ritual: entry.ritual,
        casting_time: length(time.trim_end_matches(" or ritual")),
        range: Some(match range.strip_suffix(" feet") {
            Some(feet) => SpellRange::Feet(number(feet)?),
            None if range == "touch" => SpellRange::Touch,
            None => SpellRange::Words(range),
        }),
        duration: Some(
            length(duration).map_or_else(|| SpellDuration::Words(duration.to_owned()), SpellDuration::For),
        ),
        needs_concentration: entry.concentration,
        ..Spell::named(&entry.name)
    };
    if spell.casting_time.is_none() {
        let kind = find(pattern!(r"^(?:1 )?(action|bonus|reaction)\b"), &time)?;
        spell.feature.kind = kind[1].parse::<FeatureKind>().map_err(|error| error.to_string())?;
    }
    Ok(SourceSpell { spell, description: [entry.desc, entry.higher_level].concat().join(" ") })
}

fn length(text: &str) -> Option<Length> {
    let (count, unit) = text.split_once(' ')?;
    Some(Length { count: count.parse().ok()?, unit: unit.trim_end_matches('s').parse().ok()? })
}
