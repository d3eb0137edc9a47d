//! An actor of Foundry's dnd5e system, which stores what its figures are worked out from.

mod armor;
mod character;
mod defences;
mod formula;
mod gear;
mod item;
mod legacy;
mod npc;
mod rolls;
mod stale;

use serde_json::Value;

use super::value::text;
use crate::import::record::{Read, Record};

pub fn actor(value: &Value) -> Read<Record> {
    match text(&value["type"]).as_str() {
        "npc" => Ok(npc::monster(value).into()),
        "character" => Ok(Record::Sheet(Box::new(character::sheet(value)?))),
        other => Err(format!(
            "{} is a Foundry {other}, and only NPCs and characters are imported.",
            text(&value["name"])
        )),
    }
}
