//! A character from D&D Beyond, which stores choices and modifiers, and none of the totals.

mod armor;
mod character;
mod figures;
mod lists;
mod modifiers;
mod scores;
mod spells;

use serde_json::Value;

use super::value::{has, items, text, whole};
use crate::import::record::{Read, Record};
use crate::import::sheet::{self, SheetFigures, SheetLists, SourceSheet};
use crate::rules::Edition;
use character::Character;

/// Nothing if it is in another format.
pub fn record(value: &Value) -> Option<Read<Record>> {
    let is_a_character =
        |value: &&Value| has(value, "classes") && has(value, "stats") && has(value, "modifiers");
    if let Some(data) = [value, &value["data"], &value["character"]].into_iter().find(is_a_character) {
        return Some(sheet(data).map(|sheet| Record::Sheet(Box::new(sheet))));
    }
    let is_a_refusal = value["success"] == false && has(value, "data") && has(value, "message");
    is_a_refusal.then(|| {
        Err("This is a refusal from D&D Beyond, not a character. Make the character public, and save it again."
            .to_owned())
    })
}

fn sheet(data: &Value) -> Read<SourceSheet> {
    let name = text(&data["name"]);
    let mut stored: Vec<_> = items(&data["classes"]).iter().collect();
    stored.sort_by_key(|class| class["isStartingClass"] != true);
    let mut classes = Vec::new();
    for class in &stored {
        let class_name = text(&class["definition"]["name"]);
        let levels = sheet::class_levels(&name, &class_name, whole(&class["level"]))?;
        classes.push((class_name, levels));
    }
    let character = Character::new(data, sheet::level(&name, &classes)?);
    let edition = stored.first().and_then(|class| edition(class));
    let mut lists = SheetLists::default();
    let figures = SheetFigures {
        ac: armor::class(&character, &mut lists.notes),
        hp: figures::hit_points(&character),
        init: figures::initiative(&character),
        saves: std::array::from_fn(|ability| figures::save(&character, ability)),
        scores: character.scores.clone(),
    };
    lists::add(&mut lists, &character);
    spells::add(&mut lists, &character, edition);
    Ok(SourceSheet { name, classes, edition, figures, lists })
}

/// By the numbers of the Basic Rules and the Player's Handbook.
fn edition(class: &Value) -> Option<Edition> {
    let books: Vec<_> =
        items(&class["definition"]["sources"]).iter().map(|book| whole(&book["sourceId"])).collect();
    if books.iter().any(|book| matches!(book, Some(145 | 148))) {
        return Some(Edition::Of2024);
    }
    books.iter().any(|book| matches!(book, Some(1 | 2))).then_some(Edition::Of2014)
}
