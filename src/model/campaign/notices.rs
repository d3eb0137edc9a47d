//! What a file is told about trouble elsewhere in its campaign.

use super::base::{Base, first_error, has_error};
use super::records::Records;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Party;
use crate::model::analysis::Surroundings;
use crate::model::report::Report;

/// `party` is the campaign's, if this file uses it. The notices stand on the file's first statement.
pub fn add(
    base: Option<&Base>,
    party: Option<&Party>,
    records: &Records,
    around: &Surroundings,
    report: &mut Report,
) {
    let Some((first, _)) = around.document.statements(0..around.document.line_count()).next() else { return };
    let at = around.document.start_of(first);
    let party_error = party.and_then(|party| {
        party.first_error.as_ref().map(|error| has_error(&party.file.at(error.span), &error.message))
    });
    if let Some(breakage) = base.and_then(|base| base.breakage.clone()).or(party_error) {
        report.add(
            Diagnostic::new(Code::BrokenCampaign, at, breakage)
                .help("This file depends on it, so its ratings are incomplete until that is mended."),
        );
    } else if let Some(error) =
        base.and_then(|base| first_error(&base.file, base.diagnostics.get(&base.file)?))
    {
        report.add(Diagnostic::new(Code::CampaignMistake, at, error));
    }
    let Some(ledger) = around.ledger else { return };
    if let Some(omission) = ledger.omissions.iter().find(|omission| omission.at.file != *around.file) {
        report.add(
            Diagnostic::new(
                Code::CampaignMistake,
                at,
                format!(
                    "Levels may be wrong, because the ledger leaves something out. {}",
                    omission.sentence(around.file)
                ),
            )
            .help("`enc ledger` lists all that is left out."),
        );
    }
    for event in records.events.iter().filter(|event| ledger.misses(event)) {
        report.add(
            Diagnostic::new(
                Code::OutsideLedger,
                event.at.span,
                "Not everyone here is in the ledger, so their share goes nowhere",
            )
            .help("For the campaign's own party, remove the `party` from this file."),
        );
    }
    for event in records.events.iter().filter(|event| event.is_encounter) {
        if let Some(first) = ledger.first_like(event).filter(|first| first.at != event.at) {
            let message = format!(
                "{} was already played on {}, on {}",
                quoted(&event.title),
                event.date,
                first.at.seen_from(around.file)
            );
            report.add(
                Diagnostic::new(Code::PlayedTwice, event.at.span, message)
                    .help("Both count. If one is a copy, remove its `played` line."),
            );
        }
    }
}
