//! The one place where a character gets their figures, saves and features. The tracker and the simulator both ask here.

use std::sync::Arc;

use strum::VariantArray;

use super::Character;
use crate::bestiary::{ClassBlock, StatBlock};
use crate::content::{Class, Creature, Figures, HitPoints, Values};
use crate::rules::{Ability, Edition, Level};

/// Characters with no class are taken for these, in turn.
pub const USUAL_PARTY: [&str; 4] = ["fighter", "cleric", "rogue", "wizard"];

const USUAL_HIT_DIE: i32 = 8;

/// Where a character's actions come from.
pub enum Basis {
    /// The name of the stat block that they are `like`.
    StatBlock(String),
    OwnClasses,
    /// The name of the class whose typical member stands in for them.
    Typical(String),
}

impl Character {
    /// All that is known of them, with nothing guessed. `figures` and `block` are their own, or what a row makes of those.
    pub fn known(&self, figures: &Figures, block: Option<&StatBlock>) -> Creature {
        let mut creature = Creature { figures: figures.clone(), ..Creature::default() };
        self.complete(&mut creature, self.first_class().as_deref(), None, block);
        creature
    }

    /// The same, with whatever is not written taken from a typical member of their largest class.
    /// With no class, that is `usual_class`. Someone with neither a level nor a stat block cannot be guessed at.
    pub fn typical(
        &self,
        figures: &Figures,
        block: Option<&StatBlock>,
        usual_class: &str,
        edition: Edition,
    ) -> Option<(Creature, Basis)> {
        let level = self.level.or(block.map(|_| Level::FIRST))?;
        let classes = self.classes.at(level);
        let largest = classes.iter().rev().max_by_key(|(_, level)| *level).map(|(class, _)| *class);
        let own = largest.and_then(|class| class.block.clone());
        let has_guesses = |class: &Arc<ClassBlock>| class.grants.iter().any(|grant| grant.is_typical);
        let model = (own.clone().filter(has_guesses))
            .or_else(|| ClassBlock::built_in(largest.map_or(usual_class, |class| &class.name), edition))
            .or_else(|| ClassBlock::built_in(USUAL_PARTY[0], edition))?;
        let mut guess = model.granted(level, true);
        guess.figures = figures.or(&guess.figures);
        let hit_die = own.as_ref().unwrap_or(&model).hit_die.unwrap_or(USUAL_HIT_DIE);
        let usual_hp = usual_hit_points(hit_die, level, &guess.figures);
        guess.figures.hp.get_or_insert(usual_hp);
        let (mut creature, basis) = match block {
            Some(block) => {
                let figures = figures.or(&guess.figures.defences());
                (Creature { figures, ..Creature::default() }, Basis::StatBlock(block.name.clone()))
            }
            None if self.known(&guess.figures, None).has_an_action() => {
                (Creature { figures: guess.figures, ..Creature::default() }, Basis::OwnClasses)
            }
            None => (guess, Basis::Typical(model.name.to_lowercase())),
        };
        let first = self.first_class().unwrap_or_else(|| Arc::clone(&model.content));
        if classes.is_empty() && block.is_none() {
            creature.overlay(&model.granted(level, false));
        }
        self.complete(&mut creature, Some(&first), Some(&model), block);
        Some((creature, basis))
    }

    fn first_class(&self) -> Option<Arc<Class>> {
        let (class, _) = *self.classes.at(self.level?).first()?;
        Some(Arc::clone(&class.block.as_ref()?.content))
    }

    /// Adds the rules of their classes, their saves and their stat block. `model` is the class of any guesses in `creature`.
    fn complete(
        &self,
        creature: &mut Creature,
        first: Option<&Class>,
        model: Option<&Class>,
        block: Option<&StatBlock>,
    ) {
        if let Some(level) = self.level {
            creature.fill_in(&values(&creature.figures, level, level, model));
            for (class, class_level) in self.classes.at(level) {
                let Some(class) = &class.block else { continue };
                let mut granted = class.granted(class_level, false);
                let own = values(&creature.figures, level, class_level, Some(class));
                granted.fill_in(&own);
                if class.spellcasting.is_some_and(|ability| creature.figures.score(ability).is_some()) {
                    creature.character_values.get_or_insert(own);
                }
                creature.overlay(&granted);
            }
            // Only the first class brings saves, and a borrowed stat block has its own.
            if block.is_none() {
                for &ability in first.iter().flat_map(|class| &class.saves) {
                    let bonus = |score| (ability, Ability::modifier(score) + level.proficiency_bonus());
                    creature.saves.splice(..0, creature.figures.score(ability).map(bonus));
                }
            }
        }
        if let Some(block) = block {
            creature.overlay(block);
        }
        // With no score and no stat block to go by, their DC is not known.
        let borrowed = block.filter(|block| block.spellcasting().is_some()).map(|block| block.caster());
        creature.character_values.get_or_insert(borrowed.unwrap_or_default());
    }
}

/// The first level gives the whole die, and each later one its fixed value.
fn usual_hit_points(die: i32, level: Level, figures: &Figures) -> HitPoints {
    let (level, constitution) =
        (i32::from(level.get()), figures.score(Ability::Constitution).map_or(0, Ability::modifier));
    HitPoints {
        max: (die + (level - 1) * (die / 2 + 1) + level * constitution).max(1),
        current: None,
        dice: None,
    }
}

/// In a class's lines, `level` is the level in that class.
fn values(figures: &Figures, level: Level, class_level: Level, class: Option<&Class>) -> Values {
    let modifier = |ability| figures.score(ability).map_or(0, Ability::modifier);
    let spell_modifier = class.and_then(|class| class.spellcasting).map(modifier);
    let spell_attack = spell_modifier.map(|modifier| modifier + level.proficiency_bonus());
    Values {
        modifiers: std::array::from_fn(|index| modifier(Ability::VARIANTS[index])),
        spell_modifier,
        spell_attack,
        spell_dc: spell_attack.map(|bonus| 8 + bonus),
        proficiency: level.proficiency_bonus(),
        level: class_level.get().into(),
    }
}
