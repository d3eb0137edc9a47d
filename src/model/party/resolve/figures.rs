//! A character's scores, AC, hit points, initiative and saves. A written figure is final, and has every bonus in it.

use strum::VariantArray;

use super::Resolver;
use super::parts::Part;
use crate::content::{Armor, Creature, Figures, Guesses, Init, Modified, Modifier, clamped};
use crate::rules::Ability;

const USUAL_HIT_DIE: i32 = 8;

/// Someone's lesser class is seldom given a better score than this.
const MOST_FOR_A_SECOND_CLASS: i32 = 14;

impl Resolver<'_> {
    /// An item such as a giant's belt raises a score to its own, even one that is written.
    pub(super) fn scores(&self, parts: &[Part]) -> [Option<i32>; 6] {
        std::array::from_fn(|place| {
            let highest = |is_typical: bool| {
                let fitting = parts.iter().filter(|part| part.is_typical == is_typical);
                fitting.filter_map(|part| part.creature.figures.scores[place]).max()
            };
            let of_second_class = highest(true).map(|score| score.min(MOST_FOR_A_SECOND_CLASS));
            let typical = self.usual.figures.scores[place].max(of_second_class);
            self.recipe.figures.scores[place].or(typical).max(highest(false))
        })
    }

    /// Returns the hit points that are usual for them.
    pub(super) fn add_figures(&self, creature: &mut Creature, scores: [Option<i32>; 6]) -> i32 {
        let (written, level) = (&self.recipe.figures, self.recipe.level);
        let values = self.values(scores, level, None);
        let lasting: Vec<Modifier> =
            creature.features.iter().flat_map(|own| own.lasting_modifiers()).cloned().collect();
        let bonus = |figure, only: Option<Ability>| {
            let fits = |own: &&Modifier| !matches!(own, Modifier::Bonus { ability: Some(one), .. } if Some(*one) != only);
            clamped(lasting.iter().filter(fits).map(|own| own.bonus(figure)).sum())
        };
        creature.build.hit_dice = self.hit_dice();
        // The first level gives the whole die, and each later one its fixed value.
        let dice = creature.build.hit_dice.iter().enumerate();
        let hit_points = (dice.map(|(place, &die)| if place == 0 { die } else { die / 2 + 1 }).sum::<i32>()
            + values.level * values.modifiers[Ability::Constitution as usize]
            + bonus(Modified::Hp, None))
        .max(1);
        creature.build.hit_dice.sort_by_key(|&sides| -sides);
        creature.figures = Figures { scores, ..written.clone() };
        if self.guesses_at_everything() {
            creature.build.armor.push(Armor::none());
            let ac = self.usual.figures.ac.max(creature.build.ac(&values));
            creature.figures.ac = written.ac.or(ac.map(|ac| ac + bonus(Modified::Ac, None)));
            creature.figures.hp.get_or_insert(hit_points.into());
            let dexterity = values.modifiers[Ability::Dexterity as usize];
            creature.figures.init.get_or_insert(Init::Modifier(dexterity + bonus(Modified::Init, None)));
        }
        creature.build.line = self.own.build.line.or(self.usual.build.line);
        let is_guessed = |place: usize| written.scores[place].is_none() && scores[place].is_some();
        let highest = (0..scores.len()).rev().max_by_key(|&place| self.usual.figures.scores[place]);
        creature.guesses = Guesses {
            saves: std::array::from_fn(|place| {
                is_guessed(place) && creature.written_save(Ability::VARIANTS[place]).is_none()
            }),
            attacks_and_dcs: highest.is_some_and(is_guessed) && self.own.spellcasting().is_none(),
        };
        // Only the first class brings saves, and a borrowed stat block has its own.
        let first = self.classes.first().filter(|_| self.recipe.like.is_none());
        for &ability in Ability::VARIANTS {
            if let (Some(score), None) = (scores[ability as usize], creature.written_save(ability)) {
                let is_proficient = first.is_some_and(|(class, _)| class.saves.contains(&ability));
                let proficiency = if is_proficient { values.proficiency } else { 0 };
                creature.saves.push((
                    ability,
                    Ability::modifier(score) + proficiency + bonus(Modified::Save, Some(ability)),
                ));
            }
        }
        hit_points
    }

    /// The sides of each, in the order of their levels.
    fn hit_dice(&self) -> Vec<i32> {
        let of_class = self.classes.iter().flat_map(|(class, level)| {
            std::iter::repeat_n(class.hit_die.unwrap_or(USUAL_HIT_DIE), level.get().into())
        });
        of_class.chain(std::iter::repeat(USUAL_HIT_DIE)).take(self.recipe.level.get().into()).collect()
    }
}
