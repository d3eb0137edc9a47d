//! Stacks a character's parts into one creature, each with its figures filled in and its spells ready to cast.

use std::sync::Arc;

use super::Resolver;
use crate::bestiary::{ClassBlock, Origin};
use crate::content::{
    Attacks, Clause, Creature, Feature, KnownSpell, Pool, Spell, SpellLimit, SpellList, Values, slot_pool,
};
use crate::rules::{Ability, Level, SlotTable, Slots};
use crate::text::is_same_name;

/// In a multiattack or after `use`, it stands for each of a character's weapons.
const ANY_WEAPON: &str = "weapon";

/// What one class or option gives.
pub(super) struct Part {
    pub creature: Creature,
    /// In its lines, `level` is this.
    pub level: Level,
    pub spellcasting: Option<Ability>,
    pub slots: Option<SlotTable>,
    pub is_typical: bool,
    /// It is the DM's own, and not built in.
    pub is_written: bool,
}

impl Part {
    pub fn of(block: &ClassBlock, level: Level, is_typical: bool) -> Self {
        let slots = block.slots.filter(|_| !is_typical);
        Self {
            creature: block.granted(level, is_typical),
            level,
            spellcasting: block.spellcasting,
            slots,
            is_typical,
            is_written: matches!(block.origin, Origin::Written(_)),
        }
    }
}

impl Resolver<'_> {
    /// It also says whether any of the spells are guesses.
    pub(super) fn stack(&self, parts: Vec<Part>, scores: [Option<i32>; 6]) -> (Creature, bool) {
        let best = parts.iter().filter_map(|part| part.spellcasting).max_by_key(|&own| scores[own as usize]);
        let mut all = Creature { pools: self.slots(&parts), ..Creature::default() };
        let own = Part {
            creature: self.own.clone(),
            level: self.recipe.level,
            spellcasting: best,
            slots: None,
            is_typical: false,
            is_written: true,
        };
        let mut has_typical_spells = false;
        for mut part in parts {
            part.spellcasting = part.spellcasting.or(best);
            if part.is_typical {
                self.drop_replaced_spells(&mut part.creature);
                has_typical_spells |= !part.creature.spell_lists.is_empty();
            }
            // Extra attacks from two classes do not add up.
            let attacks =
                |own: &Creature| own.multiattacks.iter().flatten().map(|own| own.count.most()).sum::<u32>();
            if attacks(&part.creature) < attacks(&all) {
                part.creature.multiattacks.clear();
            }
            self.add(part, scores, &mut all);
        }
        if let Some((_, block)) = &self.recipe.like {
            all.overlay(block);
        }
        self.add(own, scores, &mut all);
        name_weapons(&mut all);
        all.improve();
        all.character_values = Some(self.caster_on_a_row(best, scores));
        (all, has_typical_spells)
    }

    fn slots(&self, parts: &[Part]) -> Vec<Pool> {
        let tables: Vec<_> = parts.iter().filter_map(|part| Some((part.slots?, part.level))).collect();
        let pool = |(level, slots): (u8, Slots)| {
            let name = slot_pool(level).filter(|_| slots.count > 0)?;
            Some(Pool { rest_restores: slots.of_pact, ..Pool::new(name, slots.count) })
        };
        (1..).zip(Slots::of(&tables, self.definitions.edition)).filter_map(pool).collect()
    }

    /// Written spells replace the typical ones, though the typical cantrips stay unless a cantrip is written.
    fn drop_replaced_spells(&self, typical: &mut Creature) {
        let is_a_cantrip =
            |own: &KnownSpell| self.definitions.spell(&own.name).is_some_and(|spell| spell.level == 0);
        let written = || {
            self.own
                .spell_lists
                .iter()
                .filter(|list| list.limit == SpellLimit::Slots)
                .flat_map(|list| &list.spells)
        };
        if written().next().is_some() {
            let keeps_cantrips = !written().any(is_a_cantrip);
            typical
                .spell_lists
                .iter_mut()
                .for_each(|list| list.spells.retain(|own| keeps_cantrips && is_a_cantrip(own)));
            typical.spell_lists.retain(|list| !list.spells.is_empty());
        }
    }

    fn add(&self, part: Part, scores: [Option<i32>; 6], all: &mut Creature) {
        let Part { mut creature, level, spellcasting, .. } = part;
        let values = self.values(scores, level, spellcasting);
        let as_spells: Vec<Arc<Spell>> =
            creature.features.iter().filter_map(|own| own.as_a_spell()).map(Arc::new).collect();
        creature.features.retain(|own| own.as_a_spell().is_none());
        creature.fill_in(&values);
        let mut lists = std::mem::take(&mut all.spell_lists);
        lists.extend_from_slice(&creature.spell_lists);
        let names = as_spells
            .iter()
            .map(|own| KnownSpell { name: own.feature.name.clone(), ..KnownSpell::default() });
        creature.spell_lists.push(SpellList { limit: SpellLimit::Slots, spells: names.collect() });
        // Spells are paid for from all their slots, and cantrips grow with their whole level.
        let own_pools = creature.pools.len();
        creature.pools.extend_from_slice(&all.pools);
        creature.character_values = Some(Values { level: self.recipe.level.get().into(), ..values });
        creature.figures.scores = scores;
        creature.add_spells(|name| {
            let own = as_spells.iter().find(|own| own.feature.name == name).cloned();
            own.or_else(|| Some(Arc::clone(&self.definitions.spell(name)?.content)))
        });
        let (spells, features): (Vec<_>, _) = creature.features.into_iter().partition(|own| own.is_derived());
        creature.features = features;
        creature.pools.truncate(own_pools);
        all.overlay(&creature);
        all.spell_lists = lists;
        for spell in spells {
            all.features
                .retain(|own| !(own.is_derived() && own.clauses == spell.clauses && own.name == spell.name));
            all.features.push(spell);
        }
    }

    /// Someone whose classes cast nothing uses their best mental score.
    pub(super) fn values(
        &self,
        scores: [Option<i32>; 6],
        level: Level,
        spellcasting: Option<Ability>,
    ) -> Values {
        let modifiers = scores.map(|score| score.map_or(0, Ability::modifier));
        let mental = modifiers[Ability::Intelligence as usize..].iter().max().copied().unwrap_or_default();
        let proficiency = self.recipe.level.proficiency_bonus();
        let modifier = spellcasting.map_or(mental, |ability| modifiers[ability as usize]);
        Values { modifiers, proficiency, level: level.get().into(), ..Values::default() }
            .casting_with(modifier)
    }

    /// A spell on a row takes its DC from this, so it is not known unless the DM has written what it follows from.
    fn caster_on_a_row(&self, ability: Option<Ability>, scores: [Option<i32>; 6]) -> Values {
        let is_written = ability.is_some_and(|own| self.recipe.figures.score(own).is_some());
        if is_written || self.own.spellcasting().is_some() {
            let mut caster = Creature {
                character_values: Some(self.values(scores, self.recipe.level, ability)),
                ..self.own.clone()
            };
            caster.figures.scores = scores;
            return caster.caster_for(&Feature::default());
        }
        let borrowed = self.recipe.like.as_ref().filter(|(_, block)| block.spellcasting().is_some());
        borrowed.map(|(_, block)| block.caster()).unwrap_or_default()
    }
}

fn name_weapons(creature: &mut Creature) {
    let weapons: Vec<String> =
        creature.features.iter().filter(|own| own.is_a_weapon()).map(|own| own.name.clone()).collect();
    let is_any = |name: &String| is_same_name(name, ANY_WEAPON);
    let expand = |choices: &mut Vec<String>| {
        if let Some(place) = choices.iter().position(is_any) {
            choices.splice(place..=place, weapons.iter().cloned());
        }
    };
    creature.multiattacks.iter_mut().flatten().for_each(|Attacks { choices, .. }| expand(choices));
    creature.multiattacks.retain(|parts| parts.iter().all(|part| !part.choices.is_empty()));
    for feature in creature.features.iter_mut().filter(|own| own.steps().flatten().any(is_any)) {
        for clause in &mut Arc::make_mut(feature).clauses {
            if let Clause::Use(choices) = clause {
                expand(choices);
            }
        }
    }
}
