//! The trait, action or spell that is named under the cursor.

use crate::bestiary::library_trait;
use crate::cards::{self, Card};
use crate::content::{Feature, FeatureKind};
use crate::describe::{self, Owner, Subject};
use crate::model::{Character, Fight, FightRow, File, RowNames};
use crate::syntax::{Line, RowItem, Stat, Statement, what_is_used};
use crate::text::{Cols, Position, Word, is_same_name, key, readings};

pub(super) fn card(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    match &line.statement {
        Statement::Stats(_) => in_stat_block(file, line, at).or_else(|| in_character_block(file, line, at)),
        Statement::Row(_) => on_row(file, line, at),
        Statement::Spell(_) | Statement::SpellItems(_) => {
            let Statement::Spell(Some(name)) = &header(file, at)?.statement else { return None };
            Some((line.layout.code, spell(file, &name.text)?))
        }
        Statement::ClassItems(_) => {
            let feature = line
                .bare_stats()
                .find_map(|stat| if let Stat::Feature(own) = stat { Some(own) } else { None })?;
            let rule = if feature.kind == FeatureKind::Trait && feature.trigger().is_none() {
                library_trait(&feature.name)
            } else {
                None
            };
            Some((
                line.layout.code,
                cards::feature(&Feature { rule, ..Feature::clone(feature) }, &Owner::called("the character")),
            ))
        }
        _ => None,
    }
}

fn header(file: &File, at: Position) -> Option<&Line> {
    let block = file.document.blocks().iter().find(|block| block.lines.contains(&at.line))?;
    file.document.line(block.lines.start)
}

fn spell(file: &File, name: &str) -> Option<Card> {
    file.analysis.definitions.spell(name).map(|block| cards::spell(&block))
}

fn in_stat_block(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let Statement::Creature { name: Some(name), .. } = &header(file, at)?.statement else { return None };
    let block = file.analysis.definitions.find(&name.text)?.block;
    let (subject, stat) =
        (Subject::of_block(&block), line.stats().iter().find(|stat| stat.at.touches(at.column))?);
    let owner = Owner::of(&subject);
    let find = |name: &str, kind: Option<FeatureKind>| {
        let keys = readings(name);
        block
            .features
            .iter()
            .find(|own| keys.contains(&key(&own.name)) && kind.is_none_or(|kind| kind == own.kind))
    };
    let is_another = |name: &&Word| stat.value.name().is_none_or(|own| !is_same_name(own, &name.text));
    if let Some(name) = stat.name_at(at.column).filter(is_another)
        && let Some(card) =
            find(&name.text, None).map(|own| cards::feature(own, &owner)).or_else(|| spell(file, &name.text))
    {
        return Some((name.at, card));
    }
    let card = match &stat.value {
        Stat::Feature(written) => cards::feature(find(&written.name, Some(written.kind))?, &owner),
        Stat::Multiattack(_) => cards::passage(describe::passages(&subject, FeatureKind::Action).first()?),
        _ => return None,
    };
    Some((stat.at, card))
}

/// Whoever a `character` block of this name is about.
pub(super) fn owner_of_block<'a>(file: &'a File, name: &Word, line: usize) -> Option<&'a Character> {
    let parties = file.analysis.parties.iter().map(|own| &**own).chain(file.analysis.party_for(line));
    let mut everyone = parties.flat_map(|party| party.members.iter());
    everyone.find(|one| one.own.as_ref().is_some_and(|own| is_same_name(&own.name, &name.text)))
}

/// A feature or a spell, with its character's own figures in it.
fn in_character_block(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let Statement::Character(Some(name)) = &header(file, at)?.statement else { return None };
    let stat = line.stats().iter().find(|stat| stat.at.touches(at.column))?;
    let (cols, wanted) = match stat.name_at(at.column) {
        Some(named) => (named.at, named.text.as_str()),
        None => (stat.at, stat.value.name()?),
    };
    let own = owner_of_block(file, name, at.line).and_then(|character| {
        let resolved = character.at_the_table(&character.figures, character.block.as_ref());
        Some(cards::feature(resolved.creature.feature(wanted)?, &Owner::called(&name.text)))
    });
    Some((cols, own.or_else(|| spell(file, wanted))?))
}

fn on_row(file: &File, line: &Line, at: Position) -> Option<(Cols, Card)> {
    let (place, item) = line.row()?.items.iter().enumerate().find(|(_, item)| item.at.touches(at.column))?;
    let fight = file.analysis.encounter_at(at.line).and_then(|encounter| encounter.fight.as_ref());
    let row = fight.and_then(|fight| fight.row_on(at.line));
    let card = match &item.value {
        RowItem::Effect(written) => {
            let effect = row.map_or(&**written, |row| row.effect_at(place, written));
            let source = fight.zip(effect.source.as_ref()).and_then(|(fight, name)| row_named(fight, name));
            let origin =
                if effect.condition.is_none() { named(file, source.or(row), &effect.name) } else { None };
            cards::effect(effect, &line.row()?.name.text, file.analysis.settings.edition).followed_by(origin)
        }
        RowItem::Used(used) => named(file, row, what_is_used(&used.text))?,
        RowItem::Concentrating(Some(on)) => named(file, row, &on.text)?,
        RowItem::Casting(effect) => {
            named(file, row, &effect.name).or_else(|| named(file, row, effect.name.split(" on ").next()?))?
        }
        _ => return None,
    };
    Some((item.at, card))
}

fn row_named<'a>(fight: &'a Fight, name: &str) -> Option<&'a FightRow> {
    fight.rows.get(RowNames::of(fight).one(name).ok()?)
}

/// Someone's own feature of that name, with their figures in it, or else the spell.
fn named(file: &File, row: Option<&FightRow>, name: &str) -> Option<Card> {
    let own =
        row.and_then(|row| Some(cards::feature(row.creature.feature(name)?, &Owner::called(&row.name))));
    own.or_else(|| spell(file, name))
}
