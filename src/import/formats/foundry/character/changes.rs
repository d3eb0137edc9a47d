//! Makes an effect's changes to an actor or an item.
//!
//! A change that is not understood puts words in the place of its figure, so that nothing is worked out from it.

use serde_json::{Map, Value};

use crate::import::formats::value::{first, items, text, whole};
use crate::import::prose::pattern;

/// Of a path's parts. Foundry's own have six at most.
const DEEPEST: usize = 8;
/// Of a formula, or of a set's members.
const LONGEST: usize = 1_000;

pub struct Change {
    pub key: String,
    mode: Mode,
    value: String,
    priority: i32,
    effect: String,
}

/// In the order of Foundry's numbers for them.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Unknown,
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

impl Change {
    pub fn all(effect: &Value) -> Vec<Self> {
        let name: String = first([&effect["name"], &effect["label"]]).chars().take(100).collect();
        let has_conditions =
            |holder: &Value| !matches!(text(&holder["conditions"]).as_str(), "" | "{}" | "[]");
        let is_conditional = has_conditions(&effect["system"]);
        let read = |change: &Value| {
            let mode = match first([&change["type"], &change["mode"]]).as_str() {
                _ if is_conditional || has_conditions(change) => Mode::Unknown,
                "1" | "multiply" => Mode::Multiply,
                "2" | "add" => Mode::Add,
                "3" | "downgrade" => Mode::Downgrade,
                "4" | "upgrade" => Mode::Upgrade,
                "5" | "override" => Mode::Override,
                _ => Mode::Unknown,
            };
            Self {
                key: pattern!(r"^data\.").replace(&text(&change["key"]), "system.").into_owned(),
                mode,
                value: change["value"].as_str().map_or_else(|| text(&change["value"]), str::to_owned),
                priority: whole(&change["priority"]).unwrap_or(mode as i32 * 10),
                effect: name.clone(),
            }
        };
        items(effect["system"].get("changes").unwrap_or(&effect["changes"])).iter().map(read).collect()
    }

    /// Nothing if it is not understood.
    fn made_to(&self, old: &Value) -> Option<Value> {
        if self.key.starts_with("flags.") {
            return Some((!matches!(self.value.trim(), "" | "0" | "false")).into());
        }
        if old.is_array()
            || pattern!(r"^system\.(properties|traits\.\w+\.(value|bypasses))$").is_match(&self.key)
        {
            return self.made_to_set(old);
        }
        let is_words = pattern!(r"^name$|\.(calc|ability)$").is_match(&self.key);
        let (old, own) = (text(old), self.value.trim());
        let new = match self.mode {
            Mode::Unknown => return None,
            Mode::Override => own.replacen("{}", &old, 1),
            Mode::Add if is_words => old + &self.value,
            _ if is_words => return None,
            // With no override, the maximum is worked out after the effects.
            _ if old.is_empty() && self.key == "system.attributes.hp.max" => return None,
            Mode::Multiply if old.is_empty() => old,
            _ if old.is_empty() => own.to_owned(),
            _ => self.combined(&old, own),
        };
        (new.len() <= LONGEST).then(|| new.into())
    }

    fn combined(&self, old: &str, own: &str) -> String {
        let numbers = whole(&old.into()).zip(whole(&own.into()));
        match (self.mode, numbers) {
            (Mode::Multiply, Some((old, own))) => (old * own).to_string(),
            (Mode::Multiply, None) => format!("({old}) * ({own})"),
            (Mode::Downgrade, Some((old, own))) => old.min(own).to_string(),
            (Mode::Downgrade, None) => format!("min({old}, {own})"),
            (Mode::Upgrade, Some((old, own))) => old.max(own).to_string(),
            (Mode::Upgrade, None) => format!("max({old}, {own})"),
            (_, Some((old, own))) => (old + own).to_string(),
            (_, None) => format!("{old} + {}", own.trim_start_matches(['+', ' '])),
        }
    }

    fn made_to_set(&self, old: &Value) -> Option<Value> {
        let mut members: Vec<String> = items(old).iter().map(text).collect();
        let own = self.value.trim();
        match (self.mode, own.strip_prefix('-')) {
            (Mode::Override, _) => members = vec![own.to_owned()],
            (Mode::Add, Some(removed)) => members.retain(|member| member != removed.trim()),
            (Mode::Add, None) if members.iter().any(|member| member == own) => {}
            (Mode::Add, None) => members.push(own.to_owned()),
            _ => return None,
        }
        (members.iter().map(|member| member.len() + 1).sum::<usize>() <= LONGEST).then(|| members.into())
    }
}

pub fn apply(target: &mut Value, mut changes: Vec<Change>) {
    changes.sort_by_key(|change| change.priority);
    let mut spoiled = Vec::new();
    for change in &changes {
        let words = || format!("the effect {} ({} {})", change.effect, change.key, change.value);
        let old = change.key.split('.').fold(&*target, |value, part| &value[part]);
        if let Some(stored) = stored_part_of(&change.key) {
            spoiled.push((stored, words()));
        } else if old.is_object() || !pattern!(r"^(name$|system\.|flags\.dnd5e\.)").is_match(&change.key) {
            continue;
        } else if let Some(new) = change.made_to(old) {
            set(target, &change.key, new);
        } else if let Some(defence) = pattern!(r"^(system\.traits\.\w+)\.value$").captures(&change.key) {
            // The other defences of that kind still hold.
            spoiled.push((format!("{}.custom", &defence[1]), words()));
        } else if change.key != "name" {
            spoiled.push((change.key.clone(), words()));
        }
    }
    for (key, words) in spoiled {
        set(target, &key, words.into());
    }
}

/// For a total, which only modules and conditional rules can change, gives a field that it is worked out from.
fn stored_part_of(key: &str) -> Option<String> {
    let parts: Vec<_> = key.split('.').collect();
    Some(match parts[..] {
        ["system", "attributes", "ac", "value" | "base" | "armor" | "shield" | "dex" | "formulas"] => {
            "system.attributes.ac.override".to_owned()
        }
        ["system", "attributes", "init", "total" | "value" | "mod" | "prof"] | ["check"] => {
            "system.attributes.init.bonus".to_owned()
        }
        ["system", "abilities", ability, "mod"] => format!("system.abilities.{ability}.value"),
        ["system", "abilities", ability, "save" | "saveBonus"]
        | ["system", "abilities", ability, "save", "value"] => {
            format!("system.abilities.{ability}.bonuses.save")
        }
        ["save"] => "system.bonuses.abilities.save".to_owned(),
        ["d20"] => "system.rolls.ability.bonus".to_owned(),
        _ => return None,
    })
}

/// Makes the objects on the way to it. It does nothing if something else is in the way.
pub fn set(target: &mut Value, path: &str, new: Value) {
    if path.split('.').count() > DEEPEST {
        return;
    }
    let mut place = target;
    for part in path.split('.') {
        if place.is_null() {
            *place = Map::new().into();
        }
        let Some(object) = place.as_object_mut() else { return };
        place = object.entry(part).or_insert(Value::Null);
    }
    *place = new;
}
