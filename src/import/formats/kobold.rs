//! Kobold+ Fight Club's JSON, whose keys are the columns of its spreadsheet.

use serde_json::Value;

use super::spreadsheet;
use super::value::{pairs, text};
use crate::import::record::{Monster, Read};

pub fn monster(value: &Value) -> Read<Monster> {
    spreadsheet::monster(
        pairs(value).map(|(key, value)| (key.as_str(), spreadsheet::column(key), text(value))),
        ',',
    )
}
