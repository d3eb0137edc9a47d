//! Saying why nothing was done.

use super::File;
use crate::diagnostic::Code;
use crate::model::Encounter;

/// A sentence for the DM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

/// With only one encounter in the file, the cursor can be anywhere.
pub(super) fn encounter_for(file: &File, line: usize) -> Result<&Encounter, Refusal> {
    match (file.analysis.encounter_at(line), file.analysis.encounters.as_slice()) {
        (Some(encounter), _) | (None, [encounter]) => Ok(encounter),
        (None, []) => Err(Refusal("There is no encounter in this file.".to_owned())),
        (None, _) => Err(Refusal("Put the cursor in an encounter first.".to_owned())),
    }
}

/// Working around an error would quietly leave someone out. `verb` completes "Nothing was …".
pub(super) fn unreadable(file: &File, encounter: &Encounter, verb: &str) -> Refusal {
    let errors = || file.analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let own = errors().find(|error| encounter.lines.contains(&error.span.line));
    let cause = own
        .or_else(|| errors().find(|error| error.code == Code::BrokenCampaign))
        .or_else(|| errors().find(|error| file.analysis.encounter_at(error.span.line).is_none()));
    let cause =
        cause.map(|error| format!(" Line {}: {}.", error.span.line + 1, error.message)).unwrap_or_default();
    Refusal(format!("Nothing was {verb}, because this encounter has an error.{cause}"))
}
