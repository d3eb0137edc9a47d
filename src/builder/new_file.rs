//! A whole file for a party and a target.
//!
//! What the DM typed is put into a file and read like any other, so it takes the same spellings and gets the same help.

use super::circles::Circles;
use super::goal::Goal;
use super::{count_edit, fresh};
use crate::diagnostic::{Code, Diagnostic, Severity, quoted};
use crate::dice::Roller;
use crate::model::{CreatureEntry, Encounter, File, Refusal, Scope};
use crate::rules::{Edition, Tier};
use crate::syntax::{Document, Flavor, Side};
use crate::text::{Edit, joined};

pub struct Order<'a> {
    pub scope: Scope,
    /// What follows the keyword on a `party` line. `None` for the campaign's party.
    pub party: Option<&'a str>,
    pub target: Tier,
    pub edition: Option<Edition>,
    /// The creature type of all that are added.
    pub kind: Option<&'a str>,
    /// Entries that it must have. One with no count may grow.
    pub with: &'a [String],
}

pub struct Built {
    pub file: File,
    /// What the DM should know about it, as sentences.
    pub remarks: Vec<String>,
}

/// The header and the target stand above the entries.
const LINES_ABOVE_ENTRIES: usize = 2;

pub fn new_file(order: &Order, roller: &mut Roller) -> Result<Built, Refusal> {
    let mut file = draft(order)?;
    let encounter = only_encounter(&file)?;
    let goal = Goal::new(order.target, encounter, file.analysis.settings.reading);
    let given: Vec<&CreatureEntry> = encounter.side(Side::Enemy).collect();
    let has_count =
        |one: &&&CreatureEntry| file.document.entry(one.at).is_some_and(|entry| entry.count.is_some());
    let locked: Vec<&str> = given.iter().filter(has_count).map(|one| one.name.as_str()).collect();
    let circles = Circles { definitions: &file.analysis.definitions, given: &given, kind: order.kind };
    let mut roster = fresh::roster(&goal, &circles, &locked, roller)?;

    let document = &file.document;
    let mut edits: Vec<Edit> = Vec::new();
    edits.extend(
        roster.title.map(|title| Edit::insert(document.end_of_line(encounter.line()), format!(" {title}"))),
    );
    // A nickname or a property is about that one creature, so more of its kind get a line of their own.
    let is_bare = |one: &CreatureEntry| {
        document.entry(one.at).is_some_and(|entry| entry.nickname.is_none() && entry.properties.is_empty())
    };
    roster.added.retain(|(monster, count)| {
        let same = given.iter().find(|one| one.name == monster.name() && is_bare(one));
        same.and_then(|one| count_edit::set(&file, one, 1 + count)).map(|edit| edits.extend(edit)).is_none()
    });
    let lines = joined(roster.lines().map(|line| format!("\n  {line}")), "");
    edits.push(Edit::insert(
        document.end_of_line(encounter.line() + LINES_ABOVE_ENTRIES + order.with.len() - 1),
        lines,
    ));
    file.apply(edits);
    if let Some((_, at)) = only_encounter(&file)?.target {
        file.apply(vec![Edit::replace(at, goal.tier.keyword())]);
    }
    let remarks = remarks(&file, order, &goal)?;
    Ok(Built { file, remarks })
}

/// The file with only what was asked for, which has been read without a doubt.
fn draft(order: &Order) -> Result<File, Refusal> {
    let typed: Vec<&str> = order.party.into_iter().chain(order.with.iter().map(String::as_str)).collect();
    if typed.iter().any(|text| text.contains(char::is_control)) {
        return Err(Refusal("A party or a creature must be plain text on one line.".to_owned()));
    }
    let entries = joined(order.with.iter().map(|entry| format!("  {}\n", entry.trim())), "");
    // A file with a party of its own stands alone, and so names its edition.
    let edition = order.edition.or(order.party.map(|_| Edition::default()));
    let edition = edition.map(|edition| format!("edition {edition}\n\n")).unwrap_or_default();
    let party = order.party.map(|party| format!("party {}\n\n", party.trim())).unwrap_or_default();
    let text = format!("{edition}{party}encounter\n  target {}\n{entries}", order.target.keyword());
    let file = File::new(Document::new(&text, Flavor::Enc), order.scope.clone());

    let is_problem = |one: &&Diagnostic| is_serious(one) && one.code != Code::OffTarget;
    let problem = file.analysis.diagnostics.iter().find(is_problem);
    let is_empty =
        file.analysis.party_for(0).is_none_or(|party| party.is_complete() && party.budget.characters == 0);
    match problem {
        _ if is_empty => {
            return Err(Refusal(format!(
                "{} has no character with a level. Write a party like `4x level 3` or `3, 3, 4`.",
                order.party.map_or("The campaign's party".to_owned(), quoted)
            )));
        }
        Some(problem) if file.document.line(problem.span.line).is_some_and(|line| line.is_of_party()) => {
            return Err(Refusal(format!("In the party: {}", Diagnostic::sentences(problem))));
        }
        Some(problem) => return Err(Refusal(Diagnostic::sentences(problem))),
        None => {}
    }
    let encounter = only_encounter(&file)?;
    for (line, entry) in (encounter.line() + LINES_ABOVE_ENTRIES..).zip(order.with) {
        let creatures = &encounter.creatures[encounter.creatures_on(line)];
        let is_plain = file.document.line(line).is_some_and(|line| line.keyword().is_none());
        if !is_plain || creatures.is_empty() || creatures.iter().any(|one| one.count.most() == 0) {
            return Err(Refusal(format!(
                "{} is not a creature. Name one like `Ogre` or `2 Wolf`.",
                quoted(entry)
            )));
        }
    }
    Ok(file)
}

fn only_encounter(file: &File) -> Result<&Encounter, Refusal> {
    match file.analysis.encounters.as_slice() {
        [only] => Ok(only),
        _ => Err(Refusal("That does not read as one party and its enemies.".to_owned())),
    }
}

/// Reads the result back, and refuses it unless it is what was ordered.
fn remarks(file: &File, order: &Order, goal: &Goal) -> Result<Vec<String>, Refusal> {
    let diagnostics = &file.analysis.diagnostics;
    let rating = only_encounter(file)?.rating.as_ref().filter(|rating| rating.hardest.tier() == goal.tier);
    let (Some(rating), false) = (rating, diagnostics.iter().any(is_serious)) else {
        let cause =
            diagnostics.iter().find(|one| is_serious(one)).map(Diagnostic::sentences).unwrap_or_default();
        return Err(Refusal(format!(
            "Nothing was built, because it would not have read as {}. {cause}",
            goal.tier
        )));
    };
    let renamed = (order.target != goal.tier).then(|| {
        format!(
            "The {} rules have no {}, so this is {}, which has as many bars.",
            goal.budget.edition, order.target, goal.tier
        )
    });
    let rated = rating.hardest.rated_xp();
    let far_past = (rated > goal.ceiling).then(|| {
        let figure = goal.budget.figure(goal.tier).unwrap_or_default();
        format!(
            "What you asked for comes to {rated} XP, which is past the party's {figure} for {}.",
            goal.tier
        )
    });
    Ok(renamed.into_iter().chain(far_past).chain(diagnostics.iter().map(Diagnostic::sentences)).collect())
}

fn is_serious(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code.severity(), Severity::Error | Severity::Warning)
}
