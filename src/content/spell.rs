//! A spell, before anyone casts it.

use std::sync::Arc;

use enumset::EnumSet;

use super::{Clause, Duration, Effect, Feature, Implied, Length, Modifier, Shape, Values};
use crate::text::is_same_name;

/// The levels of its caster at which a cantrip grows.
const CANTRIP_LEVELS: [i32; 3] = [5, 11, 17];

const TOUCH_FEET: i32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spell {
    /// A cantrip's is 0.
    pub level: u8,
    pub school: Option<String>,
    pub is_ritual: bool,
    /// It is set for a spell that takes longer than its feature's kind of action.
    pub casting_time: Option<Length>,
    pub range: Option<SpellRange>,
    pub duration: Option<SpellDuration>,
    pub needs_concentration: bool,
    /// It is a class's feature that takes a slot, as the 2014 Divine Smite does.
    pub is_a_feature: bool,
    /// It has the spell's name, the kind of action that casts it, what it does, and its words.
    pub feature: Feature,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SpellRange {
    Feet(i32),
    Touch,
    /// Anything else, such as `self` or `1 mile`.
    Words(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SpellDuration {
    For(Length),
    /// Anything else, such as `instantaneous` or `until dispelled`.
    Words(String),
}

impl Spell {
    /// A spell of which only the name is known.
    pub fn named(name: &str) -> Self {
        Self { feature: Feature { name: name.to_owned(), ..Feature::default() }, ..Self::default() }
    }

    /// The spell as a feature of one caster's, from a slot of some level. It fails if it needs a figure that they lack.
    pub fn cast(&self, caster: &Values, slot: u8) -> Option<Feature> {
        let steps = if self.level == 0 {
            CANTRIP_LEVELS.iter().map(|&level| u16::from(caster.level >= level)).sum()
        } else {
            slot.saturating_sub(self.level).into()
        };
        // A feature that is paid for with a slot grows by the slot's level, and not by its owner's.
        let level = if self.is_a_feature { slot.into() } else { caster.level };
        let mut feature = self.as_feature().filled_in(&Values { level, ..*caster }, steps)?;
        // What the spell does later, and whoever dispels it, must know its slot. Only the row can tell them.
        if slot > self.level {
            for effect in feature.clauses.iter_mut().filter_map(Clause::effect_mut) {
                if !effect.outlasts_any_spell() {
                    effect.modifiers.push(Modifier::Level(slot));
                }
            }
        }
        for part in &mut feature.also {
            make_magical(&mut part.clauses);
        }
        make_magical(&mut feature.clauses);
        Some(feature)
    }

    /// Its feature, with the range, the duration and the concentration that the spell's own line gives.
    pub fn as_feature(&self) -> Feature {
        let mut feature = self.feature.clone();
        let has_a_distance = feature.has(|clause| {
            matches!(clause, Clause::Range { .. } | Clause::Reach(_) | Clause::Area(Shape::Emanation, _))
        });
        match self.range {
            Some(SpellRange::Feet(normal)) if !has_a_distance => {
                feature.clauses.push(Clause::Range { normal, long: None })
            }
            Some(SpellRange::Touch) if !has_a_distance => feature.clauses.push(Clause::Reach(TOUCH_FEET)),
            _ => {}
        }
        for effect in feature.clauses.iter_mut().filter_map(Clause::effect_mut) {
            if effect.duration.is_none() && !effect.outlasts_any_spell() {
                effect.duration = self.length().map(Duration::For);
            }
        }
        feature.clauses.extend(self.casting_time.map(Clause::Cast));
        if self.needs_concentration {
            feature.clauses.push(Clause::Concentration);
        }
        feature
    }

    /// Whether a higher slot does more.
    pub fn grows(&self) -> bool {
        let mut parts = std::iter::once(&self.feature).chain(&self.feature.also);
        parts.any(|part| part.has(|own| matches!(own, Clause::Grows(_))))
    }

    pub fn length(&self) -> Option<Length> {
        if let Some(SpellDuration::For(length)) = self.duration { Some(length) } else { None }
    }

    /// What the spell's name means on a row, where `written` has no brackets. Whatever the row does say wins.
    pub fn on_a_row(self: &Arc<Self>, written: &Effect, caster: &Values) -> Effect {
        let feature = self.cast(caster, self.level).unwrap_or_else(|| self.as_feature());
        let failing = feature.clauses.iter().take_while(|clause| **clause != Clause::OnSuccess);
        let mut given: Vec<&Effect> = failing.filter_map(Clause::effect).collect();
        given.retain(|effect| effect.circumstance.as_ref().is_none_or(|own| own.is_usually_so()));
        if given.iter().any(|effect| is_same_name(&effect.name, &feature.name)) {
            given.retain(|effect| is_same_name(&effect.name, &feature.name));
        }
        let mut effect = Effect { spell: Some(Arc::clone(self)), ..written.implying(&given) };
        if effect.duration.is_none() {
            effect.duration = self.length().map(Duration::For);
            effect.implied |= Implied::Duration;
        }
        // With no source, there is no telling whose concentration it would be.
        if self.needs_concentration && written.source.is_some() && !effect.needs_concentration() {
            effect.modifiers.push(Modifier::Concentration);
        }
        effect
    }
}

impl Effect {
    /// This effect, which has no brackets, with all that some others do.
    pub fn implying(&self, others: &[&Self]) -> Self {
        let mut effect = Self { implied: EnumSet::only(Implied::Modifiers), ..self.clone() };
        for other in others {
            effect.modifiers.extend(other.condition.map(Modifier::Condition));
            effect.modifiers.extend(other.defence.clone().map(Modifier::Defence));
            effect.modifiers.extend(other.modifiers.iter().filter(|own| own.terms().is_empty()).cloned());
            if effect.duration.is_none() && other.duration.is_some() {
                effect.duration.clone_from(&other.duration);
                effect.implied |= Implied::Duration;
            }
            if effect.save_ends.is_none() && other.save_ends.is_some() {
                effect.save_ends = other.save_ends;
                effect.implied |= Implied::Save;
            }
        }
        effect.with_its_next_stage()
    }
}

fn make_magical(clauses: &mut [Clause]) {
    for clause in clauses {
        if let Clause::Damage(damage) = clause {
            damage.magical = true;
        }
    }
}
