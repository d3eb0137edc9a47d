//! The spells that a creature knows. Each becomes a feature of its own, with its caster's figures.

use std::sync::Arc;

use super::number::LEAST_DC;
use super::{Clause, Creature, Feature, Improvement, Spell, Stage, Values};
use crate::rules::Ability;
use crate::text::{is_same_name, key};

/// The names of the pools that spells are paid from, by level.
const SLOTS: [&str; 9] = [
    "first-level slots",
    "second-level slots",
    "third-level slots",
    "fourth-level slots",
    "fifth-level slots",
    "sixth-level slots",
    "seventh-level slots",
    "eighth-level slots",
    "ninth-level slots",
];

/// `spells 2/day: Fireball at level 4, Invisibility`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpellList {
    pub limit: SpellLimit,
    pub spells: Vec<KnownSpell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpellLimit {
    /// A creature with no slots casts these at will.
    Slots,
    AtWill,
    /// Each can be cast so many times.
    PerDay(i32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnownSpell {
    pub name: String,
    /// It is set if the spell is cast above its own level.
    pub level: Option<u8>,
    /// What stands in brackets after the name, such as `self only`.
    pub note: Option<String>,
}

/// The spell that a feature casts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Casting {
    pub spell: Arc<Spell>,
    pub level: u8,
    pub caster: Values,
    pub origin: CastingOrigin,
    pub is_self_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CastingOrigin {
    /// The feature is written out, and casts only this.
    Itself,
    List,
    /// It is one of the choices of the feature that has this name.
    Choice(String),
    /// No one casts it yet: it is only being looked up.
    Book,
}

/// The name of the pool for slots of a level from 1 to 9.
pub fn slot_pool(level: u8) -> Option<&'static str> {
    SLOTS.get(usize::from(level).checked_sub(1)?).copied()
}

/// The level of the slots in a pool of this name.
pub fn slot_level(pool: &str) -> Option<u8> {
    (1..=9).zip(SLOTS).find(|(_, own)| key(own) == key(pool)).map(|(level, _)| level)
}

fn turn_on_its_caster(clauses: &mut Vec<Clause>) {
    clauses.retain(|own| {
        !matches!(own, Clause::Willing | Clause::Reach(_) | Clause::Range { .. } | Clause::Targets(_))
    });
    for clause in clauses {
        match clause {
            Clause::Effect { on_self, .. } => *on_self = true,
            Clause::Rider(rider) => rider.on_self = true,
            _ => {}
        }
    }
}

impl KnownSpell {
    fn is_self_only(&self) -> bool {
        self.note.as_ref().is_some_and(|note| note.to_lowercase().starts_with("self only"))
    }
}

impl Feature {
    /// Whether it only stands for a spell, and so has no line of its own.
    pub fn is_derived(&self) -> bool {
        self.casting.as_ref().is_some_and(|casting| casting.origin != CastingOrigin::Itself)
    }

    pub fn known_spells(&self) -> &[KnownSpell] {
        let casts =
            self.clauses.iter().find_map(|own| if let Clause::Casts(all) = own { Some(all) } else { None });
        casts.map_or(&[], Vec::as_slice)
    }

    fn cast(&mut self, casting: Casting) {
        let mut rule = casting.spell.cast(&casting.caster, casting.level).unwrap_or_default();
        // A feature takes as long as its own kind of action, whatever the spell would.
        if casting.origin != CastingOrigin::List {
            rule.clauses.retain(|clause| !matches!(clause, Clause::Cast(_)));
        }
        if casting.is_self_only {
            turn_on_its_caster(&mut rule.clauses);
        }
        (self.rule, self.casting) = (Some(Arc::new(rule)), Some(casting));
    }

    /// The level of the slot that it costs.
    pub fn slot(&self) -> Option<u8> {
        self.clauses
            .iter()
            .find_map(|own| if let Clause::Cost { pool, .. } = own { slot_level(pool) } else { None })
    }

    fn cast_at(&self, level: u8, improvements: &[Improvement]) -> Option<Arc<Self>> {
        let casting = self.casting.clone().filter(|own| (1..=level).contains(&own.spell.level))?;
        let mut feature = self.clone();
        feature.cast(Casting { level, ..casting });
        for clause in &mut feature.clauses {
            if let Clause::Cost { pool, .. } = clause
                && slot_level(pool).is_some()
            {
                slot_pool(level)?.clone_into(pool);
            }
        }
        let mut feature = Arc::new(feature);
        improvements.iter().for_each(|improvement| improvement.apply(&mut feature));
        Some(feature)
    }

    /// A feature that costs a slot and grows with it is cast as a spell is, so that any slot can pay for it.
    pub fn as_a_spell(&self) -> Option<Spell> {
        let level = self.slot().filter(|_| self.has(|own| matches!(own, Clause::Grows(_))))?;
        let mut feature = self.clone();
        feature.clauses.retain(|own| !matches!(own, Clause::Cost { pool, .. } if slot_level(pool).is_some()));
        Some(Spell { level, feature, is_a_feature: true, ..Spell::default() })
    }

    /// What one of its choices must pay.
    fn price(&self) -> Vec<Clause> {
        let is_limited =
            self.has(|own| matches!(own, Clause::Uses(_) | Clause::Recharge(_) | Clause::RechargeOnRest));
        let is_a_price =
            |own: &&Clause| matches!(own, Clause::Cost { .. } | Clause::Requires(_) | Clause::OnceARound);
        let mut price: Vec<Clause> = self.clauses.iter().filter(is_a_price).cloned().collect();
        if is_limited {
            price.push(Clause::Cost { amount: 1, pool: self.name.clone() });
        }
        price
    }
}

impl Creature {
    /// Gives it a feature for each of its spells. One that `find` does not know is only a name.
    pub fn add_spells(&mut self, find: impl Fn(&str) -> Option<Arc<Spell>>) {
        self.features.retain(|feature| !feature.is_derived());
        let casting = |known: &KnownSpell, caster, origin| {
            let spell = find(&known.name).unwrap_or_else(|| Arc::new(Spell::named(&known.name)));
            Casting {
                level: known.level.unwrap_or(0).max(spell.level),
                spell,
                caster,
                origin,
                is_self_only: known.is_self_only(),
            }
        };
        let mut derived = Vec::new();
        let caster = self.caster_for(&Feature::default());
        for (limit, known) in
            self.spell_lists.iter().flat_map(|list| list.spells.iter().map(|own| (list.limit, own)))
        {
            let mut casting = casting(known, caster, CastingOrigin::List);
            let price = self.price_of(limit, &mut casting);
            derived.push((casting.spell.feature.kind, Vec::from_iter(price), casting));
        }
        for place in 0..self.features.len() {
            let feature = Arc::clone(&self.features[place]);
            match feature.known_spells() {
                [] => {}
                [only] => {
                    let casting = casting(only, self.caster_for(&feature), CastingOrigin::Itself);
                    Arc::make_mut(&mut self.features[place]).cast(casting);
                }
                choices => derived.extend(choices.iter().map(|known| {
                    let origin = CastingOrigin::Choice(feature.name.clone());
                    (feature.kind, feature.price(), casting(known, self.caster_for(&feature), origin))
                })),
            }
        }
        for (kind, price, casting) in derived {
            let mut feature = Feature::new(kind, &casting.spell.feature.name, price);
            // A feature that is written out under a spell's name stands for that spell.
            if !self
                .features
                .iter()
                .any(|own| !own.is_derived() && own.kind == kind && is_same_name(&own.name, &feature.name))
            {
                feature.cast(casting);
                self.features.push(Arc::new(feature));
            }
        }
    }

    /// Works its spells out again, after a change to the figures that they follow from.
    pub fn renew_spells(&mut self) {
        let spells: Vec<Arc<Spell>> =
            self.features.iter().filter_map(|own| Some(Arc::clone(&own.casting.as_ref()?.spell))).collect();
        self.add_spells(|name| spells.iter().find(|own| key(&own.feature.name) == key(name)).cloned());
    }

    /// A spell with no slots of its own level is cast from the lowest that are higher. With none of those, a
    /// creature casts it at will, and a character not at all.
    fn price_of(&self, limit: SpellLimit, casting: &mut Casting) -> Option<Clause> {
        match limit {
            SpellLimit::PerDay(uses) => Some(Clause::Uses(uses.into())),
            SpellLimit::Slots if casting.level > 0 => {
                let levels = self.pools.iter().filter_map(|pool| slot_level(&pool.name));
                let lowest = levels.filter(|&level| level >= casting.level).min();
                casting.level = lowest.or(self.character_values.map(|_| casting.level))?;
                Some(Clause::Cost { amount: 1, pool: slot_pool(casting.level)?.to_owned() })
            }
            _ => None,
        }
    }

    /// The same creature with one spell cast from a slot of another level. It fails if the spell cannot be.
    pub fn with_slot(&self, spell: &str, level: u8) -> Option<Self> {
        let (mut creature, mut is_found, improvements) = (self.clone(), false, self.improvements());
        for feature in &mut creature.features {
            if feature.casting.as_ref().is_some_and(|own| is_same_name(&own.spell.feature.name, spell))
                && let Some(recast) = feature.cast_at(level, &improvements)
            {
                (*feature, is_found) = (recast, true);
            }
        }
        is_found.then_some(creature)
    }

    /// Adds a feature for each higher slot that one of its spells could take. The lowest comes first, except that the
    /// highest does where a hit is the trigger.
    pub fn add_higher_slots(&mut self) {
        let improvements = self.improvements();
        let mut levels: Vec<u8> = self.pools.iter().filter_map(|pool| slot_level(&pool.name)).collect();
        levels.sort_unstable();
        for feature in std::mem::take(&mut self.features) {
            let (first, own) = (self.features.len(), feature.slot());
            let higher = levels.iter().filter(|&&level| own.is_some_and(|own| level > own));
            // One more level is enough to fall back on, for a spell that gains nothing from it.
            let grows = feature.casting.as_ref().is_some_and(|own| own.spell.grows());
            let higher = higher.take(if grows { levels.len() } else { 1 });
            self.features.push(Arc::clone(&feature));
            self.features.extend(higher.filter_map(|&level| feature.cast_at(level, &improvements)));
            if feature.stages().contains(Stage::Hitting) {
                self.features[first..].reverse();
            }
        }
    }

    /// The feature that its `spells` lines belong to.
    pub fn spellcasting(&self) -> Option<&Feature> {
        let is_it = |own: &&Feature| {
            own.casting.is_none()
                && own.known_spells().is_empty()
                && own.has(Clause::is_about_casting)
                && !own.has(Clause::is_played)
        };
        self.features.iter().map(Arc::as_ref).find(is_it)
    }

    /// The spells that one of its features lets it choose from.
    pub fn spells_of<'a>(&'a self, feature: &'a Feature) -> impl Iterator<Item = &'a Feature> {
        let has_the_lists = self.spellcasting().is_some_and(|own| std::ptr::eq(own, feature));
        self.features.iter().map(Arc::as_ref).filter(move |own| {
            match own.casting.as_ref().map(|own| &own.origin) {
                Some(CastingOrigin::List) => has_the_lists,
                Some(CastingOrigin::Choice(name)) => *name == feature.name,
                _ => false,
            }
        })
    }

    /// The figures that it casts with. Those that are not written follow from its scores.
    pub fn caster(&self) -> Values {
        self.character_values.unwrap_or_else(|| self.caster_for(&Feature::default()))
    }

    pub fn caster_for(&self, feature: &Feature) -> Values {
        let clauses = self.spellcasting().into_iter().chain([feature]).flat_map(|own| &own.clauses);
        let modifier = |ability| self.figures.score(ability).map(Ability::modifier);
        let of_creature = Values {
            modifiers: self.figures.scores.map(|score| score.map_or(0, Ability::modifier)),
            proficiency: self.figures.cr.map_or(2, |cr| cr.proficiency_bonus()),
            level: 1,
            ..Values::default()
        };
        let of_character = |own| Values { spell_dc: None, spell_attack: None, ..own };
        let mut values = self.character_values.map_or(of_creature, of_character);
        for clause in clauses {
            match *clause {
                Clause::SpellDc(dc) if dc.is_fixed() => values.spell_dc = Some(dc.fixed),
                Clause::SpellAttack(bonus) => values.spell_attack = Some(bonus),
                Clause::Spellcasting(ability) => values.spell_modifier = modifier(ability),
                Clause::CasterLevel(level) => values.level = level,
                _ => {}
            }
        }
        let best = [Ability::Intelligence, Ability::Wisdom, Ability::Charisma]
            .into_iter()
            .filter_map(modifier)
            .max();
        let by_dc = values.spell_dc.map(|dc| dc - LEAST_DC - values.proficiency);
        let spell_modifier = values.spell_modifier.or(by_dc).or(best).unwrap_or(0);
        let dc = values.spell_dc.unwrap_or(LEAST_DC + values.proficiency + spell_modifier);
        Values {
            spell_modifier: Some(spell_modifier),
            spell_dc: Some(dc),
            spell_attack: values.spell_attack.or(Some(dc - LEAST_DC)),
            ..values
        }
    }
}
