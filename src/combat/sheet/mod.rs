//! What a combatant is and can do. None of it changes during a fight.

mod action;
mod defences;
mod knacks;

pub use action::{Action, Cost, Payload, Requirement};
pub use defences::Defences;
use enumset::EnumSet;
pub use knacks::Knack;
use strum::VariantArray;

use crate::bestiary::{Figures, StatBlock};
use crate::model::Character;
use crate::rules::Ability;
use crate::syntax::{FeatureKind, Stat};
use crate::text::key;

#[derive(Debug, Default)]
pub struct Sheet<'a> {
    /// Characters roll their own dice, and make death saves.
    pub is_character: bool,
    pub ac: Option<i32>,
    pub scores: [Option<i32>; 6],
    /// `None` with no score to go by.
    pub saves: [Option<i32>; 6],
    pub defences: Defences,
    pub knacks: EnumSet<Knack>,
    /// Traits too, since some have uses to spend or dice to roll.
    pub actions: Vec<Action<'a>>,
    pub resources: Vec<Resource<'a>>,
    pub legendary_uses: i32,
    /// An index into the resources.
    pub legendary_resistance: Option<usize>,
}

/// Something that runs out: a pool, or an action's own uses.
#[derive(Debug)]
pub struct Resource<'a> {
    pub name: &'a str,
    pub size: i32,
    /// It comes back on this roll of a d6, or more.
    pub recharge: Option<i32>,
}

impl<'a> Sheet<'a> {
    pub fn of_creature(figures: &Figures, block: Option<&'a StatBlock>, in_lair: bool) -> Self {
        Self::new(figures, &block.iter().flat_map(|block| &block.details).collect::<Vec<_>>(), in_lair)
    }

    /// With the actions of their classes, as far as their level has brought them, and then those of `block`.
    pub fn of_character(character: &'a Character, figures: &Figures, block: Option<&'a StatBlock>) -> Self {
        let classes = character.level.map(|level| character.classes.at(level)).unwrap_or_default();
        let paths = classes.iter().filter_map(|&(class, level)| Some((class.path.as_deref()?, level)));
        let of_classes = paths.clone().flat_map(|(path, level)| path.actions_at(level));
        let stats: Vec<_> = of_classes.chain(block.iter().flat_map(|block| &block.details)).collect();
        let mut sheet = Self { is_character: true, ..Self::new(figures, &stats, false) };
        // Only the first class brings saves, and a borrowed stat block has its own.
        for (path, level) in
            paths.take(1).filter(|_| block.is_none()).map(|(path, _)| path).zip(character.level)
        {
            for &ability in &path.saves {
                let save = &mut sheet.saves[ability as usize];
                *save = save.map(|bonus| bonus + level.proficiency_bonus());
            }
        }
        sheet
    }

    pub fn new(figures: &Figures, stats: &[&'a Stat], in_lair: bool) -> Self {
        let scores: [_; 6] = std::array::from_fn(|index| figures.score(Ability::VARIANTS[index]));
        let saves = scores.map(|score| score.map(Ability::modifier));
        let mut sheet = Self { ac: figures.ac, scores, saves, ..Self::default() };
        for stat in stats {
            match stat {
                Stat::Save(ability, bonus) => sheet.saves[*ability as usize] = Some(*bonus),
                Stat::Defence(defence) => sheet.defences.add(defence),
                Stat::LegendaryUses { uses, in_lair: more } => {
                    sheet.legendary_uses = more.filter(|_| in_lair).unwrap_or(*uses)
                }
                Stat::Pool { name, size } => {
                    sheet.resources.push(Resource { name, size: *size, recharge: None })
                }
                Stat::Feature(feature) if feature.kind == FeatureKind::Trait => {
                    sheet.knacks.extend(Knack::named(&feature.name.text))
                }
                _ => {}
            }
        }
        sheet.add_actions(stats, in_lair);
        sheet.legendary_resistance = sheet.trait_with(Knack::LegendaryResistance).and_then(|own| own.uses);
        sheet
    }

    #[inline]
    pub fn regeneration(&self) -> Option<&Action<'a>> {
        self.knacks.contains(Knack::Regeneration).then(|| self.trait_with(Knack::Regeneration))?
    }

    pub fn has_magic_weapons(&self) -> bool {
        self.knacks.contains(Knack::MagicWeapons)
    }

    pub fn trait_with(&self, knack: Knack) -> Option<&Action<'a>> {
        self.actions.iter().find(|action| action.knack == Some(knack))
    }

    pub fn resource(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.resources.iter().position(|resource| key(resource.name) == wanted)
    }
}
