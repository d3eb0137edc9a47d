//! What a combatant is and can do, laid out for play. None of it changes during a fight.

mod action;
mod clauses;
mod resource;

use std::ops::Index;
use std::sync::Arc;

pub use action::{Action, Outcome};
use enumset::EnumSet;
pub use resource::{Cost, Resource, ResourceId, Restorer};
use strum::VariantArray;

use crate::content::{
    ActionId, Clause, Creature, Defence, Defences, FeatureKind, Figures, Guesses, HIT_DICE, Modifier,
    Quality, Requirement, Response, Sense, Stage, slot_level,
};
use crate::rules::{Ability, Consequence, SIZES};
use crate::text::is_same_name;
use crate::text::key;

const REACTION: &str = "reaction";

#[derive(Debug, Default)]
pub struct Sheet<'a> {
    /// Characters roll their own dice, and make death saves.
    pub is_character: bool,
    /// The sides of each, from the largest down.
    pub hit_dice: &'a [i32],
    pub ac: Option<i32>,
    pub scores: [Option<i32>; 6],
    /// A save is `None` with no score to go by.
    pub saves: [Option<i32>; 6],
    pub guesses: Guesses,
    /// The least roll that makes its attacks critical hits, if that is not 20.
    pub critical_on: Option<i32>,
    pub defences: Defences,
    /// The defences that have an `if`.
    pub conditional_defences: Vec<&'a Defence>,
    /// How many feet away it can sense someone who is invisible.
    pub senses_the_unseen: i32,
    /// What its traits give it at all times.
    pub consequences: EnumSet<Consequence>,
    /// A place in [`SIZES`]. Of a choice of sizes, it is the first.
    pub size: Option<usize>,
    pub creature_type: Option<&'a str>,
    /// Traits are among them, since some have uses to spend or dice to roll.
    pub actions: Vec<Action<'a>>,
    pub resources: Vec<Resource<'a>>,
    /// Those that may come back as anyone's turn starts, and as its own does.
    pub(super) restored_on_any_turn: Vec<ResourceId>,
    pub(super) restored_on_own_turn: Vec<ResourceId>,
    pub legendary_uses: i32,
    /// The stages at which it has a trigger, so that any other costs one bit test.
    pub stages: EnumSet<Stage>,
    pub triggers: Vec<ActionId>,
}

impl<'a> Sheet<'a> {
    /// `figures` are the creature's, with whatever its entry or its row changes.
    pub fn of_creature(figures: &Figures, creature: &'a Creature, in_lair: bool) -> Self {
        let scores = figures.scores;
        let save = |index: usize| {
            creature.written_save(Ability::VARIANTS[index]).or(scores[index].map(Ability::modifier))
        };
        let size = creature.size.as_deref().and_then(|size| size.split(' ').next());
        let unseen =
            creature.senses.iter().filter(|(sense, _)| matches!(sense, Sense::Blindsight | Sense::Truesight));
        let critical_on =
            |clause: &Clause| if let Clause::CriticalOn(roll) = clause { Some(*roll) } else { None };
        let mut sheet = Self {
            ac: figures.ac,
            scores,
            saves: std::array::from_fn(save),
            guesses: creature.guesses,
            critical_on: creature.features.iter().filter_map(|own| own.last(critical_on)).min(),
            defences: Defences::of(&creature.defences),
            conditional_defences: creature.defences.iter().filter(|own| own.circumstance.is_some()).collect(),
            senses_the_unseen: unseen.map(|&(_, feet)| feet).max().unwrap_or(0),
            consequences: lasting_consequences(creature),
            size: SIZES.iter().position(|&own| Some(own) == size),
            creature_type: creature.creature_type.as_deref(),
            ..Self::default()
        };
        let reacts_often = sheet.consequences.contains(Consequence::ReactionEachTurn);
        let restored_by = if reacts_often { Restorer::AnyTurn } else { Restorer::OwnTurn };
        sheet.resources.push(Resource { name: REACTION.into(), size: 1, restored_by });
        for pool in &creature.pools {
            let name = pool.name.as_str().into();
            sheet.resources.push(Resource {
                name,
                size: pool.size.fixed,
                restored_by: Restorer::Rest(pool.rest_restores),
            });
        }
        for listed in creature.actions() {
            let mut action = clauses::read(listed, in_lair, &mut sheet.resources);
            // A trait is always there, so requiring one asks for nothing.
            let is_a_trait = |name: &str| {
                creature
                    .features
                    .iter()
                    .any(|own| own.kind == FeatureKind::Trait && key(&own.name) == key(name))
            };
            action.requires.retain(|needed| !matches!(needed, Requirement::Named(name) if is_a_trait(name)));
            action.id = ActionId(sheet.actions.len());
            action.follows_slot = slot_followed(&action, creature);
            // A spell that can be cast in two ways has its later rules once.
            let is_a_repeat = action.spell_level.is_none()
                && sheet.triggers.iter().map(|&id| &sheet[id]).any(|other| {
                    (rule_of(other), other.follows_slot) == (rule_of(&action), action.follows_slot)
                        && other.feature == action.feature
                });
            if let Some(trigger) = action.trigger.filter(|_| !is_a_repeat) {
                sheet.stages |= trigger.stages;
                sheet.triggers.push(action.id);
            }
            sheet.actions.push(action);
        }
        for (index, resource) in sheet.resources.iter().enumerate() {
            match resource.restored_by {
                Restorer::AnyTurn => sheet.restored_on_any_turn.push(ResourceId(index)),
                Restorer::OwnTurn | Restorer::Recharge(_) => {
                    sheet.restored_on_own_turn.push(ResourceId(index))
                }
                Restorer::Trigger | Restorer::Rest(_) | Restorer::HitDice => {}
            }
        }
        sheet.legendary_uses = creature.legendary_uses(in_lair);
        sheet
    }

    pub fn of_character(figures: &Figures, creature: &'a Creature) -> Self {
        let (mut sheet, hit_dice) = (Self::of_creature(figures, creature, false), &creature.build.hit_dice);
        let size = hit_dice.len() as i32;
        sheet.resources.push(Resource { name: HIT_DICE.into(), size, restored_by: Restorer::HitDice });
        Self {
            is_character: true,
            hit_dice,
            size: sheet.size.or(SIZES.iter().position(|&size| size == "medium")),
            creature_type: sheet.creature_type.or(Some("humanoid")),
            ..sheet
        }
    }

    pub fn each_action(&self) -> impl Iterator<Item = (ActionId, &Action<'a>)> + Clone {
        self.actions.iter().enumerate().map(|(index, action)| (ActionId(index), action))
    }

    /// What all of its damage has, whatever the circumstances.
    pub fn qualities(&self) -> EnumSet<Quality> {
        let is_always_magical = |action: &Action| {
            action.responses.contains(Response::Magical) && action.circumstances().next().is_none()
        };
        if self.triggers.iter().any(|&id| is_always_magical(&self[id])) {
            Quality::Magical.into()
        } else {
            EnumSet::empty()
        }
    }

    pub fn resource(&self, name: &str) -> Option<ResourceId> {
        clauses::resource_named(&self.resources, name).or_else(|| {
            // An action that shares another's uses is spent when that one is.
            let action = self.actions.iter().find(|action| is_same_name(action.name, name))?;
            match action.costs[..] {
                [(Cost::Pool(pool), 1)] if slot_level(&self[pool].name).is_none() => Some(pool),
                _ => None,
            }
        })
    }
}

fn lasting_consequences(creature: &Creature) -> EnumSet<Consequence> {
    let lasting = creature.features.iter().flat_map(|feature| feature.lasting_modifiers());
    lasting.filter_map(|own| if let Modifier::Consequence(one) = own { Some(*one) } else { None }).collect()
}

/// The name of the spell that an action belongs to, or else its own.
fn rule_of<'a>(action: &Action<'a>) -> &'a str {
    action.whole.and_then(|own| own.casting.as_ref()).map_or(action.name, |own| &own.spell.feature.name)
}

fn slot_followed(action: &Action, creature: &Creature) -> Option<Option<u8>> {
    let casting =
        action.whole?.casting.as_ref().filter(|own| action.spell_level.is_none() && own.spell.grows())?;
    let mut others = creature.features.iter().filter_map(|feature| feature.casting.as_ref());
    let has_others =
        others.any(|other| other.level != casting.level && Arc::ptr_eq(&other.spell, &casting.spell));
    has_others.then_some((casting.level > casting.spell.level).then_some(casting.level))
}

impl<'a> Index<ActionId> for Sheet<'a> {
    type Output = Action<'a>;

    fn index(&self, id: ActionId) -> &Action<'a> {
        &self.actions[id.0]
    }
}

impl<'a> Index<ResourceId> for Sheet<'a> {
    type Output = Resource<'a>;

    fn index(&self, id: ResourceId) -> &Resource<'a> {
        &self.resources[id.0]
    }
}
