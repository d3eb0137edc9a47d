//! `enc/status`, our own request: the rating of the encounter at the cursor, for a status bar.

use serde::Serialize;

use crate::cards::{self, indicator};
use crate::model::File;

pub const METHOD: &str = "enc/status";

#[derive(Serialize)]
pub struct Status {
    title: Option<String>,
    tier: String,
    bars: u8,
    complete: bool,
    label: String,
    markdown: String,
}

/// Gives `None` outside an encounter, or without a rating.
pub fn at(file: &File, line: usize) -> Option<Status> {
    let encounter = file.analysis.encounter_at(line)?;
    let tier = encounter.rating.as_ref()?.hardest.tier();
    Some(Status {
        title: encounter.title.clone(),
        tier: tier.keyword(),
        bars: tier.bars(),
        complete: encounter.complete,
        label: indicator::of_encounter(encounter, indicator::LONGEST_HINT)?,
        markdown: cards::encounter(encounter).markdown(),
    })
}
