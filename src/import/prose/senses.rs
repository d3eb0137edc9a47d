//! The lines of a stat block for senses, skills and languages. Each reader adds what it can, and fails with the items that are left.

use super::text::{Result, number, plain};
use crate::content::{Creature, SKILLS, Sense};
use crate::pattern;
use crate::rules::Ability;
use crate::text::{capitalised, list};

/// It needs the creature's Wisdom and skills, since passive Perception is kept only if it does not follow from them.
pub fn add_senses(creature: &mut Creature, text: &str) -> Result<()> {
    let sense = pattern!(
        r"^(blindsight|darkvision|tremorsense|truesight|passive[ _]?perception):? (\d{1,4})(?: ?(?:feet|ft|'))?\.?(?: (.+))?$"
    );
    let usual = creature.passive_perception(creature.figures.score(Ability::Wisdom));
    let (text, mut left) = (plain(&pattern!(r"(\d),(\d\d\d)").replace_all(text, "$1$2")), Vec::new());
    for item in items(&text) {
        let Some(found) = sense.captures(item) else {
            left.push(item);
            continue;
        };
        let (sense, figure) = (found[1].parse().unwrap_or(Sense::PassivePerception), number(&found[2])?);
        if sense != Sense::PassivePerception || usual != Some(figure) {
            creature.senses.push((sense, figure));
        }
        creature.words.details.extend(found.get(3).map(|note| detail(sense, note.as_str())));
    }
    if left.is_empty() { Ok(()) } else { Err(left.join(", ")) }
}

pub fn add_skills(creature: &mut Creature, text: &str) -> Result<()> {
    let skill = |item: &str| {
        let found = pattern!(r"^([a-z ]+?):? ?([+-]? ?\d{1,2})$").captures(item)?;
        let name = SKILLS.into_iter().find(|name| name.replace(' ', "") == found[1].replace(' ', ""))?;
        Some((name, found[2].replace(' ', "").parse().ok()?))
    };
    let text = plain(text);
    creature.skills.extend(items(&text).filter_map(skill));
    let left: Vec<&str> = items(&text).filter(|item| skill(item).is_none()).collect();
    if left.is_empty() { Ok(()) } else { Err(left.join(", ")) }
}

/// Whatever is not plainly the name of a language is kept as a phrase.
pub fn add_languages(creature: &mut Creature, text: &str) {
    let mut text = text.replace('’', "'").replace(['"', '“', '”', '„', '#'], "");
    text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let telepathy = pattern!(r"(?i)telepathy (\d{1,4}) ?(?:ft|feet)\b\.?(?: (\([^()]*\)))?");
    if let Some(found) = telepathy.captures(&text) {
        creature.senses.extend(found[1].parse().map(|feet| (Sense::Telepathy, feet)));
        creature.words.details.extend(found.get(2).map(|note| detail(Sense::Telepathy, note.as_str())));
        text = text.replace(&found[0], "");
    }
    let unspoken =
        pattern!(r"(?i)understands ([^;]+?),? but (?:can't|cannot|doesn't) speak(?: it| them)?(?:$|[,;])");
    let understood = unspoken.captures(&text).map(|found| {
        let names = items(&found[1]).map(|name| name.trim_start_matches("and "));
        format!("{} (understood, not spoken)", capitalised(&list(names, "and")))
    });
    let spoken = unspoken.replace(&text, "");
    creature.languages.extend(items(&spoken).map(capitalised).chain(understood));
}

fn detail(sense: Sense, note: &str) -> String {
    let note = note.replace(" (", "; ").replace(['(', ')'], "");
    format!("{}: {note}.", capitalised(&sense.to_string()))
}

/// A comma within brackets does not end an item.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let all = pattern!(r"(?:\([^()]*\)|[^,;])+").find_iter(text).map(|item| item.as_str().trim());
    all.filter(|item| !matches!(*item, "" | "-" | "--" | "—" | "–" | "none" | "None"))
}
