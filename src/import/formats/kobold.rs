//! Kobold+ Fight Club's JSON, whose keys are the columns of its spreadsheet.

use serde_json::Value;

use super::spreadsheet;
use super::value::{pairs, text};
use crate::import::record::{Read, SourceMonster};

pub fn monster(value: &Value) -> Read<SourceMonster> {
    spreadsheet::monster(
        pairs(value).map(|(key, value)| (key.as_str(), spreadsheet::column(key), text(value))),
        ',',
    )
}
