//! Saying why nothing was done.

use super::{Encounter, File};
use crate::diagnostic::Code;

/// A sentence for the DM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl File {
    /// With only one encounter in the file, the cursor can be anywhere.
    pub fn encounter_for(&self, line: usize) -> Result<&Encounter, Refusal> {
        match (self.analysis.encounter_at(line), self.analysis.encounters.as_slice()) {
            (Some(encounter), _) | (None, [encounter]) => Ok(encounter),
            (None, []) => Err(Refusal("There is no encounter in this file.".to_owned())),
            (None, _) => Err(Refusal("Put the cursor in an encounter first.".to_owned())),
        }
    }

    /// Working around an error would quietly leave someone out. `verb` completes "Nothing was …".
    pub fn unreadable(&self, encounter: &Encounter, verb: &str) -> Refusal {
        Refusal(format!(
            "Nothing was {verb}, because this encounter has an error.{}",
            self.first_error(encounter)
        ))
    }

    /// The error that most likely keeps an encounter from being read, as a sentence with a space before it.
    pub fn first_error(&self, encounter: &Encounter) -> String {
        let errors = || self.analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let cause = errors()
            .find(|error| encounter.lines.contains(&error.span.line))
            .or_else(|| errors().find(|error| error.code == Code::BrokenCampaign))
            .or_else(|| errors().find(|error| self.analysis.encounter_at(error.span.line).is_none()));
        cause.map(|error| format!(" Line {}: {}.", error.span.line + 1, error.message)).unwrap_or_default()
    }
}
