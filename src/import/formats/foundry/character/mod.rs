//! A player's character. Foundry stores none of its figures as the sheet shows them.

mod changes;
mod classes;
mod effects;
mod figures;
mod inventory;
mod spells;

use serde_json::Value;

use super::defences;
use super::formula::Actor;
use crate::import::formats::value::{items, text, whole};
use crate::import::record::Read;
use crate::import::sheet::{SheetLists, SourceSheet};

pub fn sheet(stored: &Value) -> Read<SourceSheet> {
    let name = text(&stored["name"]);
    if stored["flags"]["dnd5e"]["isPolymorphed"] == true {
        return Err(format!("{name} is transformed. Restore their own form, and export them again."));
    }
    let (classes, edition) = (classes::levels(&name, stored)?, classes::edition(stored));
    let (mut prepared, mut lists) = (stored.clone(), SheetLists::default());
    classes::add_roll_data(&mut prepared, crate::import::sheet::level(&name, &classes)?);
    effects::apply(&mut prepared, &mut lists.notes);

    let (actor, system) = (Actor(&prepared), &prepared["system"]);
    lists.defences = defences::all(&system["traits"]);
    for item in items(&prepared["items"]) {
        let name = text(&item["name"]);
        match text(&item["type"]).as_str() {
            "subclass" => lists.subclasses.push(name),
            "race" => lists.species = species(&name),
            "feat" if is_a_feat(item) => lists.feats.push(name),
            _ => inventory::add(&mut lists, actor, item),
        }
    }
    // Before version 2.4, a species was only a name.
    if lists.species.is_empty() {
        lists.species = text(&system["details"]["race"]);
    }
    spells::add(&mut lists, actor, &classes);
    let passing = [
        ("A passing change to the hit point maximum", &system["attributes"]["hp"]["tempmax"]),
        ("Exhaustion", &system["attributes"]["exhaustion"]),
    ];
    for (label, figure) in passing {
        if let Some(figure) = whole(figure).filter(|&figure| figure != 0) {
            lists.notes.push(format!("{label}, which the figures leave out: {figure}"));
        }
    }
    Ok(SourceSheet { name, classes, edition, figures: figures::all(actor, edition), lists })
}

/// `Rock Gnome` for `Gnome, Rock`.
fn species(name: &str) -> String {
    match name.split_once(", ") {
        Some((kind, lineage)) => format!("{lineage} {kind}"),
        None => name.to_owned(),
    }
}

/// The features of classes and species are items of the same type.
fn is_a_feat(item: &Value) -> bool {
    let kind = &item["system"]["type"];
    kind["value"] == "feat"
        || kind["subtype"] == "fightingStyle"
        || text(&item["name"]).starts_with("Fighting Style: ")
}
