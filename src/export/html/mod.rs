//! The prep sheet: a page for each encounter, in one file with no script and no outside asset.

mod boxes;

use askama::Template;

use super::losses::{Detail, Losses};
use super::printed::{self, CREDIT};
use super::{Selection, Written, lineup};
use crate::cards::indicator::{self, range};
use crate::describe::{Printed, Subject};
use crate::model::{CreatureEntry, Encounter, Source};
use crate::syntax::Side;
use crate::text::{capitalised, inert, joined, list};
use boxes::Boxes;

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    title: &'a str,
    pages: Vec<Page>,
}

#[derive(Default)]
struct Page {
    title: String,
    rating: String,
    facts: Vec<String>,
    party: Vec<[String; 4]>,
    rows: Vec<Row>,
    notes: Vec<(String, String)>,
    blocks: Vec<Printed>,
    credit: &'static str,
}

/// One creature on the table.
struct Row {
    name: String,
    marks: String,
    initiative: String,
    ac: String,
    hp: String,
    boxes: Boxes,
}

pub fn write(selection: &Selection, losses: &mut Losses) -> Written {
    let held: Vec<_> = <Detail as strum::VariantArray>::VARIANTS
        .iter()
        .copied()
        .filter(|one| *one != Detail::Fight)
        .collect();
    losses.details_except(&held, selection);
    losses.characters_without_an_encounter(selection);
    let mut pages = selection.encounters.iter().map(page).collect::<Written<Vec<_>>>()?;
    let blocks: Vec<_> = selection.unused().map(Printed::of).collect();
    if !blocks.is_empty() {
        pages.push(Page { title: "Stat blocks".to_owned(), blocks, ..Page::default() });
    }
    let sheet = Sheet { title: selection.title, pages }.render();
    sheet
        .map(|text| inert(&text.replace("\r\n", "\n")) + "\n")
        .map_err(|error| format!("The prep sheet cannot be made: {error}."))
}

fn page(encounter: &Encounter) -> Written<Page> {
    let lineup = lineup(encounter)?;
    let rows = lineup.combatants.iter().filter_map(|one| match one.source {
        Source::Creature(index) => Some(row(&one.name, &encounter.creatures[index], encounter)),
        _ => None,
    });
    let subjects = printed::stat_blocks(encounter);
    Ok(Page {
        title: encounter.name().to_owned(),
        rating: indicator::of_encounter(encounter, usize::MAX).unwrap_or_else(|| "No rating".to_owned()),
        facts: facts(encounter),
        party: printed::party(encounter),
        rows: rows.collect(),
        notes: notes(encounter),
        blocks: subjects.iter().map(Printed::of).collect(),
        credit: if subjects.iter().any(Subject::is_built_in) { CREDIT } else { "" },
    })
}

fn facts(encounter: &Encounter) -> Vec<String> {
    let (award, characters) = (encounter.award(), encounter.budget.characters);
    let each = award.least_xp.split(characters).zip(award.each);
    let each = each.map(|(least, most)| format!(", {} each", range(least, most))).unwrap_or_default();
    let facts = [
        (characters > 0).then(|| format!("Budget: {}", indicator::of_budget(&encounter.budget, usize::MAX))),
        Some(format!("Award: {} XP{each}", range(award.least_xp, award.xp))),
        encounter.target.map(|(tier, _)| format!("Target: {tier}")),
        encounter.played.map(|played| format!("Played: {}", played.date)),
        (!encounter.absent.is_empty()).then(|| format!("Absent: {}", list(&encounter.absent, "and"))),
    ];
    facts.into_iter().flatten().collect()
}

fn notes(encounter: &Encounter) -> Vec<(String, String)> {
    let hazards = encounter.hazards.iter().map(|hazard| {
        let xp = hazard.figures.xp.map(|xp| format!("{xp} XP"));
        let initiative = hazard.figures.initiative(None);
        let clauses = hazard.action().into_iter().flat_map(|own| &own.clauses).map(ToString::to_string);
        let acts = hazard.acts.then(|| match initiative.fixed {
            Some(score) => format!("initiative {score}"),
            None => format!("initiative {:+}", initiative.modifier),
        });
        (
            "Trap or event".to_owned(),
            joined([hazard.name.clone()].into_iter().chain(xp).chain(acts).chain(clauses), ", "),
        )
    });
    let notes = encounter.notes.iter().map(|(kind, text)| (capitalised(&kind.to_string()), text.clone()));
    notes.chain(hazards).collect()
}

fn row(name: &str, creature: &CreatureEntry, encounter: &Encounter) -> Row {
    let (figures, initiative) = (&creature.figures, creature.figures.initiative(None));
    let round = encounter.waves.get(creature.wave).and_then(|wave| wave.round);
    let is_later = creature.side == Side::Enemy && creature.wave > encounter.first_wave();
    let flags = [
        (creature.hidden, "hidden"),
        (creature.lair, "in lair"),
        (creature.minor, "minor"),
        (creature.group, "group"),
    ];
    let marks = [
        creature.nickname.as_ref().map(|_| creature.name.clone()),
        (creature.side != Side::Enemy).then(|| creature.side.to_string()),
        is_later.then(|| encounter.wave_name(creature.wave)),
        if is_later { round.map(|round| format!("round {round}")) } else { None },
        (!creature.count.is_certain()).then(|| format!("of {}", creature.count)),
    ];
    let flags = flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)).map(str::to_owned);
    let hp = figures.hp.as_ref();
    Row {
        name: name.to_owned(),
        marks: joined(marks.into_iter().flatten().chain(flags), ", "),
        initiative: initiative
            .fixed
            .map_or(format!("{:+}", initiative.modifier), |score| format!("at {score}")),
        ac: joined(figures.ac, ""),
        hp: hp.map(|hp| joined(hp.current.into_iter().chain([hp.max]), "/")).unwrap_or_default(),
        boxes: Boxes::holding(hp.map_or(0, |hp| hp.current.unwrap_or(hp.max))),
    }
}
