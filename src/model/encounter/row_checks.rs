//! Checks what rows say about each other, and whether it can be acted on.

use strum::VariantNames;

use super::{Encounter, Fight, FightRow, Lineup, LineupMember, RowNames};
use crate::content::{Effect, Figures, HIT_DICE};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::rules::Condition;
use crate::syntax::{Document, Row, RowItem, what_is_used};
use crate::text::{Cols, Edit, Span, Word, key, nearest};

pub(super) fn check(fight: &Fight, lineup: &Lineup, document: &Document, report: &mut Report) {
    let names = RowNames::of(fight);
    for row in &fight.rows {
        let Some(written) = row.written(document) else { continue };
        for (effect, cols) in written.placed_effects() {
            let at = cols.on(row.line);
            let source =
                effect.source.as_ref().map_or(Some(row), |name| fight.rows.get(names.one(name).ok()?));
            let doubts = [
                misread(effect, at).or_else(|| perhaps_hidden(effect, at, row, written)),
                unsustained(effect, at, source, document),
            ];
            doubts.into_iter().flatten().for_each(|doubt| report.add(doubt));
        }
        for doubt in
            [unfoldable(row, written), misspelt_use(row, written), renumbered(row, written.name_at, lineup)]
                .into_iter()
                .flatten()
        {
            report.add(doubt);
        }
    }
}

/// Any words can be the name of an effect, so these are the ones that were likely meant as something else.
pub(in crate::model) fn misread(effect: &Effect, at: Span) -> Option<Diagnostic> {
    near_condition(effect, at).or_else(|| endless(effect, at)).or_else(|| run_together(effect, at))
}

fn perhaps_hidden(effect: &Effect, at: Span, row: &FightRow, written: &Row) -> Option<Diagnostic> {
    if row.hidden || !effect.suggests_hiding() {
        return None;
    }
    let message = format!("{} may mean that {} is hidden", quoted(&effect.name), row.name);
    let doubt = Diagnostic::new(Code::DoubtfulName, at, message)
        .help("The players' screen leaves it out until these words are gone.");
    Some(doubt.fix("Mark it as hidden", [written.append(row.line, "hidden")]))
}

/// Only a name that is one letter off counts. `Enraged` and `Branded` are further than that from any condition, and
/// are meant.
fn near_condition(effect: &Effect, at: Span) -> Option<Diagnostic> {
    if effect.condition.is_some() {
        return None;
    }
    let name = &effect.name;
    let likely = nearest(name, Condition::VARIANTS.iter().copied().chain(["concentrating", "hidden"]))
        .filter(|likely| strsim::osa_distance(&key(name), likely) == 1)
        .or((key(name) == "concentration").then_some("concentrating"))?;
    let message = format!("{} is not a condition, so it is read as an effect of that name", quoted(name));
    Some(Diagnostic::new(Code::DoubtfulName, at, message).suggest(Some(likely)))
}

/// `prone and poisoned`, `prone-3` and `took 7` would do nothing.
fn run_together(effect: &Effect, at: Span) -> Option<Diagnostic> {
    if effect.condition.is_some() || !effect.modifiers.is_empty() || effect.defence.is_some() {
        return None;
    }
    let name = effect.name.to_lowercase();
    let mut words = name.split([' ', '-', '−', '&']);
    let first = words.next()?;
    let has_a_number = words.any(|word| word.parse::<u32>().is_ok());
    let is_a_change = has_a_number
        && (name.contains(['-', '−'])
            || ["took", "takes", "damage", "dmg", "heal", "healed"].contains(&first));
    let message = format!("{} is read as the name of one effect, which does nothing", quoted(&effect.name));
    let is_an_order = ["regains", "regained", "recovers", "heals", "remove", "removed"].contains(&first);
    (is_a_change || is_an_order || first.parse::<Condition>().is_ok()).then(|| {
        Diagnostic::new(Code::DoubtfulName, at, message)
            .help("Items are written like `prone, poisoned for 3 rounds, -7`.")
    })
}

/// In `Bless for 2 turns`, all of that is the name.
fn endless(effect: &Effect, at: Span) -> Option<Diagnostic> {
    const UNITS: [&str; 9] = ["round", "rd", "turn", "second", "sec", "minute", "min", "hour", "day"];
    let name = effect.name.to_lowercase();
    let words: Vec<&str> = name.split(' ').collect();
    let is_a_length = |pair: &[&str]| {
        let unit =
            pair[1].trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches(['s', '.']);
        UNITS.contains(&unit)
            && (words.contains(&"for") || pair.concat().contains(|letter: char| letter.is_ascii_digit()))
    };
    let message = format!("{} is read as the name of an effect, which never ends", quoted(&effect.name));
    (words[1..].iter().any(|word| ["until", "till", "ends"].contains(word))
        || words.windows(2).any(is_a_length))
    .then(|| {
        Diagnostic::new(Code::DoubtfulName, at, message).help(
            "An end is written like `for 3 rounds`, `until next turn`, `until round 4` or `save ends wis 13`.",
        )
    })
}

/// Numbers go by the roster's order, so a count that is raised mid-fight hands a later entry's row to an earlier one.
fn renumbered(row: &FightRow, at: Cols, lineup: &Lineup) -> Option<Diagnostic> {
    let has_dice = |figures: &Figures| figures.hp.as_ref().is_some_and(|points| points.dice.is_some());
    let written = row.max_hp.filter(|&max| row.figures.max_hp() != Some(max))?;
    let kind = lineup.combatants.iter().find(|one| Some(one.source) == row.source)?.kind;
    let is_its_entry = |one: &&LineupMember| {
        one.kind == kind && !has_dice(one.figures) && one.figures.max_hp() == Some(written)
    };
    let now = &lineup.combatants.iter().find(is_its_entry)?.name;
    let message =
        format!("{} has the hit points of the entry that is now {now}, but not its other figures", row.name);
    Some(Diagnostic::new(Code::DoubtfulName, at.on(row.line), message)
        .help("Once the fight has begun, add creatures on a new line below the others, and leave the counts as they were."))
}

fn unsustained(
    effect: &Effect,
    at: Span,
    source: Option<&FightRow>,
    document: &Document,
) -> Option<Diagnostic> {
    let source = source.filter(|source| !source.concentrating && effect.needs_concentration())?;
    let (name, bearer) = (&effect.name, document.line(at.line)?.row()?);
    let place = bearer.items.iter().position(|item| item.at.touches(at.cols.start))?;
    let message = format!("{} needs concentration, but {} is not concentrating", quoted(name), source.name);
    let concentrating = RowItem::Concentrating(Some(Word::new(name))).to_string();
    Some(
        Diagnostic::new(Code::NotConcentrating, at, message)
            .help("It goes on until you remove it.")
            .fix(format!("End {name}"), [bearer.remove(at.line, place)])
            .fix(
                format!("Mark {} as concentrating", source.name),
                [source.written(document)?.append(source.line, &concentrating)],
            ),
    )
}

fn unfoldable(row: &FightRow, written: &Row) -> Option<Diagnostic> {
    let change =
        written.items.iter().find(|item| row.hp.is_none() && matches!(item.value, RowItem::Change(_)))?;
    let message = format!("{} has no hit points written down, so this stays here as a tally", row.name);
    Some(
        Diagnostic::new(Code::NoHitPoints, change.at.on(row.line), message)
            .help("Add them, like `hp 30`, and it is applied."),
    )
}

/// `used Bog Breth` would leave the breath unspent.
fn misspelt_use(row: &FightRow, written: &Row) -> Option<Diagnostic> {
    let parts = row.creature.features.iter().flat_map(|feature| feature.all_also().chain([&**feature]));
    let features = parts.map(|feature| feature.name.as_str());
    let own = features
        .chain(row.creature.pools.iter().map(|pool| pool.name.as_str()))
        .chain(["reaction", HIT_DICE]);
    written.items.iter().find_map(|item| {
        let RowItem::Used(used) = &item.value else { return None };
        let name = what_is_used(&used.text);
        if own.clone().any(|own| key(own) == key(name) || key(own) == key(&used.text)) {
            return None;
        }
        let likely = nearest(name, own.clone())?;
        let message = format!("{} has nothing called {}, so nothing counts as spent", row.name, quoted(name));
        let corrected = used.text.replacen(name, likely, 1);
        Some(Diagnostic::new(Code::DoubtfulName, used.at.on(row.line), message).suggest(Some(corrected)))
    })
}

pub(super) fn check_turns(
    written: &[(usize, &Row)],
    fight: &Fight,
    encounter: &Encounter,
    document: &Document,
    report: &mut Report,
) {
    let marks: Vec<_> = written.iter().filter_map(|&(line, row)| Some(row.turn?.on(line))).collect();
    if marks.is_empty() && fight.round > 1 && encounter.played.is_none() && !written.is_empty() {
        let message = format!("No row has the turn, so round {} would start again from the top", fight.round);
        report.add(
            Diagnostic::new(Code::NoTurn, document.start_of(fight.line), message)
                .help("Put a `>` before the row whose turn it is."),
        );
    }
    for &extra in marks.iter().skip(1) {
        report.add(
            Diagnostic::new(
                Code::Misplaced,
                extra,
                "Another row already has the `>` that marks whose turn it is",
            )
            .fix("Remove this mark", [Edit::replace(extra, " ")])
            .fix("Remove the first mark", [Edit::replace(marks[0], " ")]),
        );
    }
}
