//! Settles a party member's level for today, from what is written and what the ledger says.

use super::{Character, Kind, level_up};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Standing;
use crate::model::analysis::Surroundings;
use crate::model::definitions::unknown_name;
use crate::model::report::Report;
use crate::rules::{Advancement, Level};
use crate::syntax::{Entry, Gain, MOST_ALIKE, Property};
use crate::text::{Edit, Span};

/// Decides whether the ledger keeps an account for an entry. `None` if it is left out, which the report then explains.
pub(super) fn enrol(
    mut character: Character,
    kind: Kind,
    around: &Surroundings,
    report: &mut Report,
) -> Option<Character> {
    let Some(advancement) = &around.settings.advancement else { return Some(character) };
    // Elsewhere, a plain level is just someone made up for that file or that fight.
    let opens_account = kind == Kind::Main || character.written_level.is_none() || character.start.is_some();
    let problem = match character.start {
        Some(Gain::Level(level)) if advancement.xp_for(level).is_none() => {
            past_the_table(level, character.at)
        }
        _ if opens_account && character.count() > MOST_ALIKE => Diagnostic::new(
            Code::Limit,
            character.at,
            format!("The ledger is limited to {MOST_ALIKE} characters in one entry"),
        ),
        _ => {
            character.opens_account = opens_account;
            return Some(character);
        }
    };
    report.add(problem);
    None
}

pub fn past_the_table(level: Level, at: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidLevel, at, format!("The `advancement` table does not reach level {level}"))
        .help("Add the XP for more levels to it.")
}

/// A plain level always means today, and wins.
pub(super) fn today(character: &Character, around: &Surroundings, report: &mut Report) -> Character {
    let entry = around.document.entry(character.at);
    let account = around.ledger.and_then(|ledger| ledger.account(character));
    if character.start.is_some() && account.is_some_and(|account| account.character.start != character.start)
    {
        let message =
            format!("{} is already in the ledger, so this start is ignored", quoted(character.label()));
        report.add(
            Diagnostic::new(Code::SameName, character.at, message)
                .help("A character starts once. Later gains are awards."),
        );
    }
    let earned = account.map(|account| account.today().level);
    let opening = || {
        Standing::opening(character.start, around.settings.advancement.as_ref().unwrap_or(&Advancement::Xp))
            .level
    };
    let level = character
        .written_level
        .or(earned)
        .or_else(|| (character.opens_account || character.start.is_some()).then(opening));
    match (entry, level, earned) {
        (Some(entry), None, _) => report.add(missing_level(character, entry)),
        (Some(entry), Some(written), Some(earned)) if written != earned => {
            report.add(mismatch(character, entry, written, earned))
        }
        _ => {}
    }
    let today = character.at_level(level);
    if let Some(entry) = entry {
        level_up::check(&today, entry, earned.map(|_| opening()), around, report);
    }
    today
}

fn missing_level(character: &Character, entry: &Entry) -> Diagnostic {
    let message = format!("{} has no level, and is left out of the budget", quoted(character.label()));
    let missing = Diagnostic::new(Code::MissingLevel, entry.mark().on(character.at.line), message)
        .help("Add one, as in `Aria: level 3`. If this is a monster, put an `encounter` line above it.");
    unknown_name::with_keyword(missing, &entry.name.clone().unwrap_or_default())
}

fn mismatch(character: &Character, entry: &Entry, written: Level, earned: Level) -> Diagnostic {
    let (line, level) = (character.at.line, entry.property("level"));
    let message =
        format!("{} is level {written} here, but level {earned} by the ledger", quoted(character.label()));
    let mismatch =
        Diagnostic::new(Code::LevelMismatch, level.map_or(entry.mark(), |level| level.at).on(line), message);
    let start = Property::Start(Gain::Level(written)).to_string();
    let classes_have_levels = entry.classes().any(|class| class.level.is_some());
    let rewritable = if classes_have_levels { None } else { level };
    match (rewritable, character.start) {
        // In a list like `party: 3, 3, 4`, only a number can stand.
        (Some(level), _) if entry.is_bare_level() => mismatch
            .help(format!("Update it, or list the characters one by one, each with a `{start}`."))
            .rewrite(level.at, earned.to_string()),
        (Some(level), Some(_)) => mismatch
            .help("Update it, or leave it out and let the ledger say.")
            .rewrite(level.at, Property::Level(earned).to_string()),
        (Some(level), None) => mismatch
            .help(format!("If that is where they began, write `{start}`. Otherwise update it."))
            .rewrite(level.at, start)
            .rewrite(level.at, Property::Level(earned).to_string()),
        (None, started) => {
            let mut mismatch = mismatch
                .help("Update the classes' numbers, or leave one out and let that class take the rest.");
            if started.is_none() {
                mismatch = mismatch.fix(format!("Add `{start}`"), [entry.append(line, &start)]);
            }
            match entry.step_class(i64::from(earned.get()) - i64::from(written.get())) {
                Some((at, to)) if level.is_none() => mismatch.fix(
                    format!("Update it to level {earned}"),
                    [Edit::replace(at.on(line), to.to_string())],
                ),
                _ => mismatch,
            }
        }
    }
}
