//! Which card belongs to the place under the cursor.

use super::{Findings, features_at, odds};
use crate::cards::{self, Card};
use crate::model::{CreatureEntry, Encounter, FightRow, File, Source};
use crate::syntax::{Line, Side, Statement};
use crate::text::{Cols, Position, Span};

pub fn hover(file: &File, at: Position, findings: Findings) -> Option<(Span, Card)> {
    // In a note, a line outside every fence has no margin.
    let line = file.document.line(at.line).filter(|line| line.layout.margin.is_some())?;
    let encounter = file.analysis.encounter_at(at.line);
    let dice = odds::dice_at(&file.document.line_text(at.line), line, at.column);
    let dice = dice.map(|(cols, dice)| (cols, odds::dice_card(&dice, findings)));
    let entry = || creature(file, at).or_else(|| character(file, at));
    let is_summed_up_here = |own: &&Encounter| {
        own.line() == at.line || own.roster().last().is_some_and(|last| last.at.line == at.line)
    };
    let job = encounter.filter(is_summed_up_here).and_then(|encounter| super::sim::job(file, encounter));
    let forecast = job.and_then(|job| findings(job.if_ready())).map(|found| found.card.clone());
    if let Some(encounter) = encounter.filter(|encounter| encounter.line() == at.line) {
        let card = cards::encounter(encounter)
            .followed_by(super::arrival::of(file, encounter).map(|(_, card)| card))
            .followed_by(forecast);
        // With no header, the first line is a monster too, and what is pointed at comes first.
        return Some(match dice.or_else(entry) {
            Some((cols, own)) => (cols.on(at.line), own.followed_by(Some(card))),
            None => (line.layout.code.on(at.line), card),
        });
    } else if let Some(table) = file.analysis.table_at(at.line).filter(|table| table.lines.start == at.line) {
        return Some((line.layout.code.on(at.line), cards::table(table)));
    } else if let Some(day) = file.analysis.day_on(at.line) {
        let forecast = super::sim::day_job(file, day).and_then(|job| findings(job.if_ready()));
        let card = cards::day(day, &file.analysis).followed_by(forecast.map(|found| found.card.clone()));
        return Some((line.layout.code.on(at.line), card));
    } else if dice.is_some() || line.layout.is_blank() {
        return dice.map(|(cols, card)| (cols.on(at.line), card));
    } else if let Some(card) =
        file.analysis.question_at(at.line).and_then(|question| odds::question_card(question, findings))
    {
        return Some((line.layout.code.on(at.line), card));
    }
    let (cols, card) = option(file, line, at)
        .or_else(|| class(file, line, at))
        .or_else(entry)
        .or_else(|| character_block(file, line, at))
        .or_else(|| {
            Some((
                line.layout.code,
                cards::encounter(file.analysis.roster_at(at.line).filter(|_| encounter.is_none())?),
            ))
        })
        .or_else(|| party(file, line, at))
        .or_else(|| stat_block(file, line, at))
        .or_else(|| features_at::card(file, line, at))
        .or_else(|| row(file, encounter?, line, at))
        .or_else(|| {
            let (keyword, cols) = line.keyword?;
            line.layout.code.touches(at.column).then(|| (cols, cards::keyword(keyword)))
        })?;
    Some((cols.on(at.line), card.followed_by(forecast)))
}

fn creature(file: &File, at: Position) -> Option<(Cols, Card)> {
    let creature = file.creatures_on(at.line).find(|creature| creature.at.touches(at))?;
    Some((creature.at.cols, with_threat(creature, file.analysis.roster_at(at.line))))
}

fn with_threat(creature: &CreatureEntry, encounter: Option<&Encounter>) -> Card {
    let encounter =
        encounter.filter(|encounter| creature.side == Side::Enemy && encounter.broken_definition().is_none());
    cards::creature(creature).followed_by(encounter.and_then(|encounter| odds::threat(creature, encounter)))
}

fn character(file: &File, at: Position) -> Option<(Cols, Card)> {
    // On a `party` line, the whole party's card says more.
    let is_header = file.analysis.party_at(at.line).is_some_and(|party| party.line == at.line);
    let character = file.characters_on(at.line).find(|character| character.at.touches(at) && !is_header)?;
    Some((character.at.cols, cards::character(character, &file.analysis)))
}

fn party(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let party = file.analysis.party_at(at.line).filter(|party| party.line == at.line)?;
    Some((line.layout.code, cards::party(party)))
}

/// The name in a `class` line, or a character's class.
fn class(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let name = line.class_names().find(|name| name.at.touches(at.column))?;
    Some((name.at, cards::class(&*file.analysis.definitions.class(&name.text)?.1?)))
}

/// A subclass, a species, a feat or an item.
fn option(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let (kind, name) = line.option_names().find(|(_, name)| name.at.touches(at.column))?;
    Some((name.at, cards::class(&*file.analysis.definitions.option(kind, &name.text)?)))
}

fn character_block(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let Statement::Character(Some(name)) = &line.statement else { return None };
    let character =
        features_at::owner_of_block(file, name, at.line).filter(|_| name.at.touches(at.column))?;
    Some((name.at, cards::character(character, &file.analysis)))
}

/// The name in a `creature` line, or after a `like` in its block.
fn stat_block(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let name = line.stat_block_names().find(|name| name.at.touches(at.column))?;
    let block = file.analysis.definitions.find(&name.text)?.block;
    // The DM who wrote the block has it before their eyes, so what it comes to goes first.
    let is_defined_here = file.stat_block_on(at.line).is_some_and(|own| own == block && !own.has_errors);
    let estimate = cards::estimate(&block, file.analysis.settings.edition).filter(|_| is_defined_here);
    Some((name.at, estimate.unwrap_or_default().followed_by(Some(cards::stat_block(&block)))))
}

fn row(file: &File, encounter: &Encounter, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let row = encounter.fight.as_ref()?.row_on(at.line)?;
    Some((line.layout.code, of_row(file, encounter, row)?)).filter(|(cols, _)| cols.touches(at.column))
}

pub(super) fn of_row(file: &File, encounter: &Encounter, row: &FightRow) -> Option<Card> {
    Some(match row.source {
        _ if row.form.is_some() => cards::stat_block(row.block.as_ref()?),
        Some(Source::Creature(index)) => with_threat(&encounter.creatures[index], Some(encounter)),
        Some(Source::Character(index)) => cards::character(&encounter.characters[index], &file.analysis),
        Some(Source::Hazard(_)) => return None,
        None => cards::stat_block(row.block.as_ref()?),
    })
}
