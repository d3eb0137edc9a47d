//! What the effects on a fight's rows come to. A bare name may be a spell's, and then stands for all that the spell does.

use std::sync::Arc;

use super::{Fight, FightRow, RowNames};
use crate::bestiary::library_effect;
use crate::content::{Creature, Defences, Duration, Effect, Modified, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Definitions;
use crate::model::analysis::Surroundings;
use crate::model::report::Report;
use crate::syntax::{Row, RowItem};
use crate::text::thousands;

impl Fight {
    /// What an effect with no brackets stands for, if its name is a spell's or that of a hazard like `burning`.
    pub fn implied_by(&self, effect: &Effect, names: &RowNames, definitions: &Definitions) -> Option<Effect> {
        if !effect.modifiers.is_empty() || effect.condition.is_some() || effect.defence.is_some() {
            return None;
        } else if let Some(hazard) = library_effect(&effect.name, definitions.edition) {
            let mut implied = effect.implying(&[hazard]);
            // The library's first round is whichever one is under way.
            if let (None, Some(Duration::Until { round, .. })) = (&effect.duration, &mut implied.duration) {
                *round = self.round;
            }
            return Some(implied);
        }
        let spell = definitions.spell(&effect.name)?;
        let source = effect.source.as_ref().and_then(|name| names.one(name).ok());
        let caster = source.map(|source| &self.rows[source].creature);
        // A creature that casts nothing has no DC to go by.
        let can_cast = |own: &&Arc<Creature>| {
            own.character_values.is_some()
                || own.features.iter().any(|feature| feature.has(|own| own.is_about_casting()))
        };
        Some(
            spell
                .content
                .on_a_row(effect, &caster.filter(can_cast).map(|own| own.caster()).unwrap_or_default()),
        )
    }
}

impl FightRow {
    /// The effect that the item at a place on its row stands for.
    pub fn effect_at<'a>(&'a self, place: usize, written: &'a Effect) -> &'a Effect {
        self.implied.iter().find(|(own, _)| *own == place).map_or(written, |(_, effect)| effect)
    }

    fn effects_in_full<'a>(&'a self, written: &'a Row) -> impl Iterator<Item = (&'a Effect, i32)> + Clone {
        written.items.iter().enumerate().filter_map(|(place, item)| match &item.value {
            RowItem::Effect(effect) => Some((self.effect_at(place, effect), effect.level.unwrap_or(1))),
            _ => None,
        })
    }
}

pub(super) fn imply(fight: &mut Fight, around: &Surroundings) {
    let names = RowNames::of(fight);
    let (mut implied, mut casters) = (Vec::new(), Vec::new());
    for (id, row) in fight.rows.iter().enumerate() {
        for (place, item) in row.written(around.document).iter().flat_map(|row| &row.items).enumerate() {
            if let RowItem::Effect(effect) = &item.value
                && let Some(effect) = fight.implied_by(effect, &names, around.definitions)
            {
                if effect.needs_concentration() {
                    casters.extend(effect.source.as_ref().and_then(|name| names.one(name).ok()));
                }
                implied.push((id, place, effect));
            }
        }
    }
    for (id, place, effect) in implied {
        fight.rows[id].implied.push((place, effect));
    }
    for id in casters {
        fight.rows[id].concentrating = true;
    }
}

pub(super) fn add_up(fight: &mut Fight, around: &Surroundings, report: &mut Report) {
    for row in &mut fight.rows {
        let Some(written) = row.written(around.document) else { continue };
        if written.effects().next().is_some() {
            let immune = Defences::of(&row.creature.defences).conditions;
            row.status = Status::base(row.figures.ac, row.max_hp.unwrap_or(1)).with(
                row.effects_in_full(written),
                immune,
                around.settings.edition,
            );
        }
        check_hit_points(row, written, report);
    }
}

fn check_hit_points(row: &FightRow, written: &Row, report: &mut Report) {
    let (Some(item), Some(hp), Some(max)) = (written.hp_item(), row.hp, row.max_hp) else { return };
    if hp > max + Effect::bonus(row.effects_in_full(written), Modified::Hp).max(0) {
        let message = format!("{} hit points are more than the maximum of {}", thousands(hp), thousands(max));
        report.add(
            Diagnostic::new(Code::InvalidValue, item.at.on(row.line), message)
                .help("Current hit points come first. Extra ones are written like `temp 5`.")
                .rewrite(item.at, format!("hp {max}/{max}")),
        );
    }
}
