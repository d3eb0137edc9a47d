//! The attack roll.

use enumset::EnumSet;

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use super::event::{Attack, D20, Ending, Event};
use super::sheet::Action;
use crate::content::{Modified, Occasion, Response, Stage};
use crate::rules::{Ability, AttackResult, Consequence, RollMode};

const CLOSE_FEET: i32 = 5;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Rolls an attack, and notes in `moment` how it went. There is no result if there is no AC to decide it.
    pub(super) fn attack(
        &mut self,
        action: &Action<'a>,
        bonus: i32,
        moment: &mut Moment,
    ) -> Option<AttackResult> {
        let (actor, target) = (moment.owner, moment.other);
        let distance = target.and_then(|target| self.distance(actor, target));
        // With no positions, a weapon that can be used in melee is taken to be.
        let is_melee = action.range.is_none()
            || action.reach.is_some_and(|reach| distance.is_none_or(|feet| feet <= reach));
        let is_close = distance.map_or(is_melee, |feet| feet <= CLOSE_FEET);
        (moment.is_melee, moment.is_close) = (Some(is_melee), Some(is_close));
        let is_awkward = distance.zip(action.range).is_some_and(|(feet, (normal, _))| {
            !is_melee
                && (feet > normal
                    || (is_close && target.is_some_and(|target| self.combatants[target].can_act())))
        });
        let responses = self.answers_to_an_attack(moment);
        moment.mode =
            self.attack_mode(moment, responses, is_close, is_awkward || self.is_too_weak(actor, action));
        let modifier = bonus - self.combatants[actor].status.d20_penalty
            + self.roll_modifiers(actor, Modified::Attack, None, 1);
        let roll = D20::roll(moment.mode, modifier, self.roller);
        let mut ac = target.and_then(|target| self.combatants[target].status.ac);
        let is_helpless = is_close
            && target.is_some_and(|target| self.combatants[target].has(Consequence::CriticalUpClose));
        let critical_on = self.combatants[actor].sheet.critical_on.filter(|_| action.spell_level.is_none());
        let critical_on = critical_on.unwrap_or(AttackResult::CRITICAL_FACE);
        let mut result = match AttackResult::of(roll.natural, ac.map(|ac| roll.total - ac), critical_on) {
            _ if responses.contains(Response::Miss) => Some(AttackResult::Miss),
            Some(AttackResult::Hit) if is_helpless || responses.contains(Response::Critical) => {
                Some(AttackResult::Critical)
            }
            result => result,
        };
        let mut parry = None;
        if let Some((target, needed)) = target.zip(ac)
            && result != Some(AttackResult::Miss)
            && roll.natural < critical_on
            && self.listens(target, Stage::AboutToBeHit)
            && let Some(answer) = self.parry(roll.total - needed, &moment.seen_by(target))
        {
            (result, ac, parry) = (Some(AttackResult::Miss), Some(needed + answer.guard), Some(answer));
        }
        let critical = result == Some(AttackResult::Critical);
        (moment.is_hit, moment.is_critical) = (critical || result == Some(AttackResult::Hit), critical);
        self.tell(|all| {
            let (actor, target) = (all[actor].name, target.map(|target| all[target].name));
            let attack = Attack { actor, action: action.name, target, roll, ac, critical };
            match result {
                Some(AttackResult::Miss) => Event::Miss(attack),
                Some(_) if target.is_some() => Event::Hit(attack),
                _ => Event::Attack(attack),
            }
        });
        self.end_on(actor, Occasion::Attack);
        if let Some(target) = target {
            self.end_on(target, Occasion::Attacked);
            if self[target].status.ends_on.contains(Occasion::AttackedBySource) {
                self.end_effects(target, Ending::Broken, |own| {
                    own.source.is_none_or(|source| source == actor)
                        && own.effect.ends_on(Occasion::AttackedBySource)
                });
            }
            if let Some(parry) = parry {
                self.follow_parry(parry, target, actor);
            }
        }
        result
    }

    /// A stat block does not say which ability an attack uses. A melee weapon is taken to use the better one.
    #[inline]
    fn is_too_weak(&self, actor: Id, action: &Action<'a>) -> bool {
        let attacker = &self.combatants[actor];
        let score = |ability: Ability| attacker.sheet.scores[ability as usize].unwrap_or(10);
        attacker.has(Consequence::StrengthAttacksHindered)
            && !action.magical
            && (action.reach.is_some() || action.range.is_none())
            && score(Ability::Strength) >= score(Ability::Dexterity)
    }

    #[inline]
    fn answers_to_an_attack(&mut self, moment: &Moment) -> EnumSet<Response> {
        let either = Response::Advantage | Response::Disadvantage;
        let mut responses = self.responses(Stage::Attacking, either | Response::Critical, moment);
        if let Some(target) = moment.other {
            self.remind_of_spells(Stage::Attacked, &moment.seen_by(target));
        }
        if let Some(target) = moment.other
            && self.listens(target, Stage::Attacked)
        {
            responses |= self.responses(Stage::Attacked, either | Response::Miss, &moment.seen_by(target));
        }
        responses
    }

    #[inline]
    fn attack_mode(
        &self,
        moment: &Moment,
        responses: EnumSet<Response>,
        is_close: bool,
        is_awkward: bool,
    ) -> RollMode {
        let (helped, hindered) = self.by_conditions(moment.owner, moment.other, is_close);
        let (given_advantage, given_disadvantage) = self.decider.advantage_and_disadvantage();
        RollMode::of(
            helped || given_advantage || responses.contains(Response::Advantage),
            hindered || is_awkward || given_disadvantage || responses.contains(Response::Disadvantage),
        )
    }

    /// Whether the two sides' conditions give advantage, and whether they give disadvantage.
    #[inline]
    fn by_conditions(&self, actor: Id, target: Option<Id>, is_close: bool) -> (bool, bool) {
        let attacker = &self.combatants[actor];
        // With no positions, the distance is known only for an attack from close by.
        let feet = target.and_then(|target| self.distance(actor, target)).or(is_close.then_some(CLOSE_FEET));
        let own = target.map_or(attacker.status.consequences, |id| {
            attacker.as_seen_by(&self[id], id, feet, self.edition)
        });
        let (helped, hindered) =
            (own.contains(Consequence::AttacksHelped), own.contains(Consequence::AttacksHindered));
        let Some(target) = target else { return (helped, hindered) };
        let defender = self.combatants[target].as_seen_by(attacker, actor, feet, self.edition);
        let is_held_by_another = attacker.has(Consequence::AttacksOnOthersHindered)
            && !attacker.has_from(Consequence::AttacksOnOthersHindered, target, self.edition);
        let lies_low = defender.contains(Consequence::LiesLow);
        (
            helped
                || defender.contains(Consequence::EasyToHit)
                || self[target].has_from(Consequence::EasyForSourceToHit, actor, self.edition)
                || (is_close && lies_low),
            hindered
                || is_held_by_another
                || defender.contains(Consequence::HardToHit)
                || (!is_close && lies_low),
        )
    }
}
