//! The modifiers that are in force. The file also lists those of later levels and of items in the pack.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::import::formats::value::{items, text, whole};
use crate::import::prose::pattern;

pub struct Modifier<'a> {
    pub data: &'a Value,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Species,
    /// One of `classes`.
    Class(&'a Value),
    /// One of `inventory`.
    Item(&'a Value),
    Other,
}

impl Modifier<'_> {
    /// Such as `bonus`, `set` or `proficiency`.
    pub fn kind(&self) -> &str {
        self.data["type"].as_str().unwrap_or_default()
    }

    /// Such as `armor-class`.
    pub fn subject(&self) -> &str {
        self.data["subType"].as_str().unwrap_or_default()
    }

    /// The words that say when it holds. It is empty for one that always does.
    pub fn restriction(&self) -> String {
        let words = text(&self.data["restriction"]);
        // Many only repeat a rule that is followed anyway.
        let usual = match self.subject() {
            subject if subject.ends_with("-score") => {
                pattern!(r"(?i)maximum|already|saving throw proficiency")
            }
            subject if subject.ends_with("armored-armor-class") => {
                pattern!(
                    r"(?i)^((while|when|if|you|are|aren.t|not|no|wearing|wielding|using|and|or|any?|a|armor|shield)\W*)+$"
                )
            }
            "saving-throws" => pattern!(r"(?i)\bconscious\b|incapacitated"),
            _ => return words,
        };
        if usual.is_match(&words) { String::new() } else { words }
    }

    /// Whether it bears on anything that is written.
    pub fn matters(&self) -> bool {
        match self.kind() {
            "bonus" | "set" | "proficiency" => {
                pattern!(r"armor-class$|-score$|saving-throws$|^initiative$|per-level$")
                    .is_match(self.subject())
                    && !self.subject().starts_with("death")
            }
            "resistance" | "immunity" | "vulnerability" => true,
            _ => false,
        }
    }

    pub fn is(&self, kind: &str, subject: &str) -> bool {
        self.kind() == kind && self.subject() == subject && self.restriction().is_empty()
    }

    pub fn fixed(&self) -> Option<i32> {
        whole(&self.data["value"]).or(whole(&self.data["fixedValue"]))
    }

    pub fn described(&self) -> String {
        let amount =
            self.fixed().map_or(text(&self.data["dice"]["diceString"]), |fixed| format!("{fixed:+}"));
        format!("{} {} {amount}", self.kind(), self.subject().replace('-', " ")).trim_end().to_owned()
    }
}

pub fn in_force(data: &Value, level: i32) -> Vec<Modifier<'_>> {
    let group = |name: &str| items(&data["modifiers"][name]).iter();
    let mut all = Vec::new();

    let traits = items(&data["race"]["racialTraits"]).iter().map(|one| &one["definition"]);
    let later: HashSet<_> =
        traits.filter(|one| whole(&one["requiredLevel"]) > Some(level)).map(|one| text(&one["id"])).collect();
    // A background of 2024 gives the increases in place of the species, whose own stay in the file.
    let has_own_scores = items(&data["background"]["definition"]["grantedFeats"])
        .iter()
        .any(|granted| granted["name"] == "Ability Scores");
    for data in group("race").filter(|one| !later.contains(&text(&one["componentId"]))) {
        let modifier = Modifier { data, origin: Origin::Species };
        if !(has_own_scores && modifier.subject().ends_with("-score")) {
            all.push(modifier);
        }
    }

    let origins = class_components(data);
    for data in group("class") {
        match origins.get(&text(&data["componentId"])) {
            Some(Origin::Class(class))
                if data["availableToMulticlass"] == false && class["isStartingClass"] == false => {}
            Some(&origin) => all.push(Modifier { data, origin }),
            None => {}
        }
    }

    all.extend(group("background").chain(group("feat")).map(|data| Modifier { data, origin: Origin::Other }));
    for item in items(&data["inventory"]).iter().filter(|item| is_equipped(item) && !lacks_attunement(item)) {
        if !is_used_up(item) {
            let granted = items(&item["definition"]["grantedModifiers"]).iter();
            all.extend(granted.map(|data| Modifier { data, origin: Origin::Item(item) }));
        }
    }
    all
}

/// Those of a class that belong to no feature in the file, of any level.
pub fn strays(data: &Value) -> Vec<Modifier<'_>> {
    let features = items(&data["classes"]).iter().flat_map(|class| items(&class["classFeatures"]));
    let mut known: HashSet<String> = features.map(|feature| text(&feature["definition"]["id"])).collect();
    known.extend(items(&data["options"]["class"]).iter().map(|option| text(&option["definition"]["id"])));
    known.extend(class_components(data).into_keys());
    let strays =
        items(&data["modifiers"]["class"]).iter().filter(|one| !known.contains(&text(&one["componentId"])));
    strays.map(|data| Modifier { data, origin: Origin::Other }).collect()
}

/// The origin of each class feature that the character has, and of each option chosen for one, by its number.
pub fn class_components(data: &Value) -> HashMap<String, Origin<'_>> {
    let mut origins = HashMap::new();
    for class in items(&data["classes"]) {
        let level = whole(&class["level"]);
        for feature in items(&class["classFeatures"]).iter().map(|feature| &feature["definition"]) {
            if whole(&feature["requiredLevel"]) <= level {
                origins.insert(text(&feature["id"]), Origin::Class(class));
            }
        }
    }
    for optional in items(&data["optionalClassFeatures"]) {
        let replaced = origins.remove(&text(&optional["affectedClassFeatureId"]));
        origins.entry(text(&optional["classFeatureId"])).or_insert(replaced.unwrap_or(Origin::Other));
    }
    for feat in items(&data["feats"]) {
        origins.entry(text(&feat["definition"]["id"])).or_insert(Origin::Other);
    }
    for option in items(&data["options"]["class"]) {
        if let Some(&origin) = origins.get(&text(&option["componentId"])) {
            origins.insert(text(&option["definition"]["id"]), origin);
        }
    }
    origins
}

/// What cannot be equipped works from the pack.
pub fn is_equipped(item: &Value) -> bool {
    item["equipped"] == true || item["definition"]["canEquip"] == false
}

pub fn lacks_attunement(item: &Value) -> bool {
    item["definition"]["canAttune"] == true && item["isAttuned"] != true
}

/// A potion's modifiers are for whoever drinks it.
pub fn is_used_up(item: &Value) -> bool {
    let definition = &item["definition"];
    definition["filterType"] == "Potion"
        || definition["filterType"] == "Scroll"
        || (definition["isConsumable"] == true && item["equipped"] != true)
}
