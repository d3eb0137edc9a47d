//! `Make this Moderate`: the edits that bring an encounter to a tier.

use super::circles::Circles;
use super::goal::Goal;
use super::{count_edit, fresh, recount};
use crate::diagnostic::{Code, Severity};
use crate::dice::Roller;
use crate::model::{Encounter, File, Refusal};
use crate::rules::Tier;
use crate::syntax::{Document, Keyword};
use crate::text::{Edit, joined};

/// Once initiative is rolled, rows depend on the counts.
pub fn can_be_rebuilt(encounter: &Encounter) -> bool {
    encounter.complete
        && encounter.fight.is_none()
        && encounter.played.is_none()
        && encounter.budget.characters > 0
}

pub fn retarget(file: &File, line: usize, tier: Tier, roller: &mut Roller) -> Result<Vec<Edit>, Refusal> {
    let encounter = file.encounter_for(line)?;
    let goal = Goal::new(tier, encounter, file.analysis.settings.reading);
    let not_as_meant = || {
        Refusal(format!("Nothing was changed, because the new text would not have read as {}.", goal.tier))
    };
    let mut steps: Vec<Vec<Edit>> = match &encounter.rating {
        Some(rating) => recount::counts(&goal, encounter, rating)?
            .into_iter()
            .map(|(creature, count)| count_edit::set(file, creature, count).ok_or_else(not_as_meant))
            .collect::<Result<_, _>>()?,
        None => {
            let circles = Circles { definitions: &file.analysis.definitions, given: &[], kind: None };
            let roster = fresh::roster(&goal, &circles, &[], roller)?;
            vec![vec![insert_roster(&file.document, encounter, &roster)]]
        }
    };
    // Left as it was, the target would at once warn about what the DM has just asked for.
    if let Some((_, at)) = encounter.target.filter(|(target, _)| target.bars() != goal.tier.bars()) {
        steps.push(vec![Edit::replace(at, goal.tier.keyword())]);
    }
    let edits = without_overlaps(&file.document, steps.concat());
    is_as_meant(file, &file.edited(edits.clone()), encounter, goal.tier)
        .then_some(edits)
        .ok_or_else(not_as_meant)
}

/// Removing a file's first line takes the line end after it, which removing the second would take too.
fn without_overlaps(document: &Document, mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.start);
    if edits.windows(2).all(|pair| pair[0].end <= pair[1].start) {
        return edits;
    }
    let mut edited = document.clone();
    edits.into_iter().rev().for_each(|edit| edited.apply_own(vec![edit]));
    document.edits_toward(&edited)
}

/// At the top of the encounter, where no `allies` or `wave` line can claim it.
fn insert_roster(document: &Document, encounter: &Encounter, roster: &fresh::Roster) -> Edit {
    let is_heading = |keyword| {
        matches!(keyword, Some(Keyword::Encounter | Keyword::Target | Keyword::Absent | Keyword::CarryOver))
    };
    let heading =
        document.statements(encounter.lines.clone()).take_while(|(_, line)| is_heading(line.keyword()));
    let has_header =
        document.line(encounter.line()).is_some_and(|line| line.keyword() == Some(Keyword::Encounter));
    let indentation = match has_header {
        true => document.body_indentation(encounter.lines.clone()),
        false => document.indentation(encounter.line()),
    };
    let lines = joined(roster.lines().map(|line| format!("{indentation}{line}")), "\n");
    match heading.last() {
        Some((last, _)) => document.insert_below(last, &lines),
        None => document.insert_above(encounter.line(), &lines),
    }
}

fn is_as_meant(before: &File, after: &File, encounter: &Encounter, tier: Tier) -> bool {
    // The expected ones come and go with the counts. Any other new warning means a misread line.
    let problems = |file: &File| {
        let codes = file.analysis.diagnostics.iter().map(|diagnostic| diagnostic.code);
        let expected = [Code::LongWaves, Code::OffTarget, Code::GroupXp];
        codes
            .filter(|code| {
                matches!(code.severity(), Severity::Error | Severity::Warning) && !expected.contains(code)
            })
            .count()
    };
    let (old, new) = (&before.analysis.encounters, &after.analysis.encounters);
    let rebuilt = old.iter().position(|one| one.line() == encounter.line()).and_then(|index| new.get(index));
    old.len() == new.len()
        && problems(after) <= problems(before)
        && rebuilt.is_some_and(|rebuilt| {
            rebuilt.complete
                && rebuilt.budget == encounter.budget
                && rebuilt.rating.as_ref().is_some_and(|rating| rating.hardest.tier() == tier)
        })
}
