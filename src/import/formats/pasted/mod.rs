//! A stat block as it is copied from a book or a page: plain text or Markdown, in either edition's layout.

mod extent;
mod line;
mod scores;

pub use extent::{find, is_armor_class};

use super::value::ability;
use crate::import::prose::{Kind, pattern};
use crate::import::record::Monster;
use line::{Line, cleaned};

/// Reads the lines of one block, the first of which is its name.
pub fn monster(lines: &[&str]) -> Monster {
    let mut monster =
        Monster { name: lines.first().map(|name| cleaned(name)).unwrap_or_default(), ..Monster::default() };
    let (mut labelled, mut table) = (Vec::<(String, String)>::new(), String::new());
    // `None` while still among the figures at the top. A section without a kind has no place in a stat block.
    let mut section: Option<(Option<Kind>, String)> = None;
    let (mut after_gap, mut is_fresh, mut may_start) = (false, true, true);
    for raw in lines.iter().skip(1) {
        let text = cleaned(raw);
        let has_cr = || labelled.iter().any(|(label, _)| label == "cr" || label.starts_with("challenge"));
        match Line::of(raw, &text, section.is_none()) {
            Line::Blank => {
                after_gap = true;
                continue;
            }
            Line::Labelled(label, value) => labelled.push((label, value)),
            Line::Scores => table += &format!(" {text}"),
            Line::Section(kind) => (section, is_fresh) = (Some((kind, text.clone())), true),
            _ if matches!(section, Some((None, _))) => {
                monster.note(section.as_ref().map_or("", |(_, name)| name), &text)
            }
            Line::Feature(name, words) if after_gap || is_fresh || may_start || raw.contains("**") => {
                let kind = section.get_or_insert((Some(Kind::Trait), String::new())).0.unwrap_or(Kind::Trait);
                match monster.passages.last_mut().filter(|last| !is_fresh && offers(&last.text, &name)) {
                    Some(last) => last.text += &format!("\n{name}. {words}"),
                    None => monster.feature(kind, name, words),
                }
                is_fresh = false;
            }
            _ if section.is_none() && labelled.is_empty() => monster.sort += &format!(" {text}"),
            _ if section.is_none() && !after_gap && !has_cr() => {
                labelled.last_mut().into_iter().for_each(|(_, value)| *value += &format!(" {text}"))
            }
            _ if is_fresh && matches!(section, Some((Some(Kind::Legendary), _))) => {
                monster.legendary += &format!(" {text}")
            }
            _ => match monster.passages.last_mut().filter(|_| !is_fresh) {
                Some(last) => {
                    last.text +=
                        &format!("{}{text}", if after_gap || line::is_spell_list(&text) { '\n' } else { ' ' })
                }
                None => monster.doubts.push(text.clone()),
            },
        }
        // A line that was wrapped in mid-sentence may start with what looks like a name.
        may_start = text.ends_with(['.', '!', '?', ':']) || line::is_spell_list(&text);
        after_gap = false;
    }
    labelled.into_iter().for_each(|(label, value)| figure(&mut monster, &label, value));
    scores::read(&table, &mut monster);
    monster
}

/// `Frost Breath` belongs to the feature that `uses one of the following breath weapons`, and shares its recharge.
fn offers(text: &str, name: &str) -> bool {
    let last_word = name.rsplit(' ').next().unwrap_or(name).to_lowercase();
    let lead = text.lines().next().unwrap_or_default();
    let offer = lead.split_once("uses one of the following").map(|(_, what)| what);
    offer.or(lead.contains("as detailed below").then_some(lead)).is_some_and(|what| what.contains(&last_word))
}

fn figure(monster: &mut Monster, label: &str, value: String) {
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
        "cr" | "challenge" | "challenge rating" => challenge(monster, &value),
        "saving throws" | "saves" => {
            for save in value.split(',') {
                match save.trim().split_once(' ').and_then(|(name, bonus)| Some((ability(name)?, bonus))) {
                    Some((index, bonus)) => monster.saves[index] = bonus.to_owned(),
                    None => monster.doubts.push(format!("Save: {save}")),
                }
            }
        }
        _ if label.contains("resistance") => monster.defences.push(("resist", value)),
        _ if label.contains("immunit") => monster.defences.push(("immune", value)),
        _ if label.contains("vulnerabilit") => monster.defences.push(("vulnerable", value)),
        _ => monster.note(&crate::text::capitalised(label), &value),
    }
}

fn challenge(monster: &mut Monster, value: &str) {
    monster.cr = value.split([' ', '(']).next().unwrap_or_default().to_owned();
    let xp = pattern!(r"\((?:XP ([\d,]*\d)|([\d,]*\d) ?XP)").captures(value);
    monster.xp = xp
        .and_then(|found| found.get(1).or(found.get(2)))
        .map(|xp| xp.as_str().to_owned())
        .unwrap_or_default();
    let lair = pattern!(r"(?i)or ([\d,]+) (?:XP )?in lair").captures(value);
    monster.lair_xp = lair.map(|found| found[1].to_owned()).unwrap_or_default();
    if monster.lair_xp.is_empty() && value.contains(" or ") {
        monster.note("Challenge", value);
    }
}
