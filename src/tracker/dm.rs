//! The tracker's decider: what the DM has said with flags, and the usual choices where they have said nothing.

use super::questions::Assumption;
use super::record::Record;
use super::reminders::Reminder;
use super::verb::Rulings;
use crate::combat::{
    Action, ActiveEffect, Attempt, Battle, Choice, Decider, Event, Id, Life, Log, Moment, Prompt, Sheet,
    Targets,
};
use crate::content::{Circumstance, Feature, FeatureKind, Spell, Step};
use crate::describe::{self, Owner};
use crate::text::is_same_name;

#[derive(Default)]
pub struct Dm {
    pub record: Record,
    rolls_for: RollsFor,
    rulings: Rulings,
    pub(super) circumstances: Vec<Circumstance>,
    /// The saves that were rolled at the table, and whether each was made.
    pub(super) saves: Vec<(Id, bool)>,
    /// Those who take their reaction if they can.
    pub(super) reacting: Vec<Id>,
    /// Those who were already down when the action was aimed at them.
    pub(super) already_down: Vec<Id>,
}

/// Whose concentration, death saves and repeated saves are rolled.
#[derive(Clone, Copy, Default)]
enum RollsFor {
    #[default]
    NoOne,
    Creatures,
    Everyone,
}

impl Dm {
    pub fn new(rulings: &Rulings) -> Self {
        Self {
            rolls_for: if rulings.players { RollsFor::Everyone } else { RollsFor::Creatures },
            rulings: rulings.clone(),
            circumstances: rulings.circumstances.iter().map(|word| Circumstance::named(word)).collect(),
            ..Self::default()
        }
    }
}

impl Log for Dm {
    fn hear(&mut self, event: Event<'_>) {
        self.record.hear(event);
    }
}

impl<'a> Decider<'a> for Dm {
    fn rolls_for(&self, sheet: &Sheet) -> bool {
        match self.rolls_for {
            RollsFor::NoOne => false,
            RollsFor::Creatures => !sheet.is_character,
            RollsFor::Everyone => true,
        }
    }

    /// The rows have no map, so only the DM can say.
    fn has_ally_adjacent(&self, _: Id) -> Option<bool> {
        None
    }

    fn uses(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> bool {
        let is_named = battle.decider.rulings.with.iter().any(|name| is_same_name(name, action.name));
        let reacts = action.kind == FeatureKind::Reaction && battle.decider.reacting.contains(&moment.owner);
        is_named || reacts || action.is_plainly_worth_using(moment).unwrap_or(!action.has_a_price())
    }

    /// The targets take the steps in turn, and the first of a step's choices that the rules allow is taken.
    fn choose_step(
        battle: &mut Battle<'a, Self>,
        attempt: &Attempt,
        step: &Step<'a>,
        place: &mut usize,
    ) -> Option<Choice> {
        let all = attempt.targets;
        let has_just_dropped =
            |id: Id| battle[id].life != Life::Up && !battle.decider.already_down.contains(&id);
        let is_worth_attacking = |place: &usize| {
            let id = all[place % all.len()];
            !battle[id].is_out() && !has_just_dropped(id)
        };
        *place = (*place..*place + all.len()).find(is_worth_attacking).unwrap_or(*place);
        let one = all.get(*place % all.len().max(1)).map(std::slice::from_ref).unwrap_or_default();
        let takes_all = |action: &Action| action.area.is_some() || !action.steps.is_empty();
        let mut choices = step.choices.iter().map(|&action| {
            let targets = if takes_all(&battle[attempt.actor].sheet[action]) { all } else { one };
            Attempt { action, targets, ..*attempt }
        });
        let first = choices.clone().next();
        let forced = if battle.decider.rulings.force { first } else { None };
        let cause = match (choices.find(|choice| battle.validate(choice).is_ok()).or(forced), one) {
            (Some(choice), &[target]) if has_just_dropped(target) && battle.action(&choice).is_harmful() => {
                format!("{} has dropped", battle.name(target))
            }
            (Some(choice), _) => {
                *place += usize::from(!takes_all(battle.action(&choice)));
                return Some(Choice { action: choice.action, targets: choice.targets.into() });
            }
            (None, _) => first
                .and_then(|choice| Some(battle.explain(&choice, battle.validate(&choice).err()?)))
                .unwrap_or_else(|| "there is no such action".to_owned()),
        };
        let (action, what) =
            (battle.action(attempt).name, &format!("{}, because {cause}", step.written.join(" or ")));
        battle.decider.hear(Event::Skipped { action, what });
        None
    }

    /// With no one named, the dice are rolled for the DM to apply.
    fn choose_targets(_: &mut Battle<'a, Self>, attempt: &Attempt) -> Option<Targets> {
        Some(attempt.targets.into())
    }

    /// A reaction that the DM asked for, to damage that they entered, is aimed at whoever has the turn.
    fn choose_caught(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> Option<Targets> {
        let is_aimed_back = action.kind == FeatureKind::Reaction && action.area.is_none();
        let attacker = battle.actor().filter(|&actor| is_aimed_back && actor != moment.owner)?;
        Some([attacker].into_iter().collect())
    }

    fn is_within(_: &mut Battle<'a, Self>, aura: &Action<'a>, _: &Moment) -> Option<bool> {
        (aura.kind == FeatureKind::Reaction).then_some(true)
    }

    fn remind(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment, prompt: Prompt<'a>) {
        let reminder = Reminder::of_feature(battle, action, moment, prompt);
        let is_a_reaction = action.kind == FeatureKind::Reaction;
        let is_part_of_the_move =
            action.is_a_response() || (moment.using.is_some() && (is_a_reaction || action.adds_to_a_hit()));
        if matches!(prompt, Prompt::Passed) && is_part_of_the_move {
            let (actor, feature) = (reminder.actor.clone(), reminder.feature.clone());
            let rule =
                action.feature.map(|own| describe::rule(own, &Owner::called(&actor))).unwrap_or_default();
            battle.decider.record.assumptions.push(Assumption::Passed {
                actor,
                feature,
                rule,
                is_a_reaction,
            });
        }
        battle.decider.record.remind(reminder);
    }

    fn remind_of_save(battle: &mut Battle<'a, Self>, bearer: Id, effect: ActiveEffect<'a>) {
        if let Some(reminder) = Reminder::of_save(battle, bearer, effect) {
            battle.decider.record.remind(reminder);
        }
    }

    fn remind_of_spell(battle: &mut Battle<'a, Self>, bearer: Id, spell: &Spell, part: Option<&Feature>) {
        let reminder = Reminder::of_spell(battle.name(bearer), spell, part);
        battle.decider.record.remind(reminder);
    }

    fn add_half(&mut self, id: Id, hp: i32) -> bool {
        self.record.halves.push((id, hp));
        true
    }

    fn declares(&self, circumstance: &Circumstance) -> bool {
        self.circumstances.contains(circumstance)
    }

    fn advantage_and_disadvantage(&self) -> (bool, bool) {
        (self.rulings.advantage, self.rulings.disadvantage)
    }

    fn rolled_save(&self, id: Id) -> Option<bool> {
        self.saves.iter().find(|&&(saver, _)| saver == id).map(|&(_, success)| success)
    }
}
