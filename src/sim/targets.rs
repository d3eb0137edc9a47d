//! Whom a move is aimed at. There is no map, only the party's front line and its back line.

use smallvec::SmallVec;

use super::appraisal::{FURTHEST_HORIZON, Worth, scattered};
use super::scenario::Tactic;
use super::turn::{Turn, bit};
use crate::combat::{Id, Life, Targets};
use crate::content::{ActionId, Occasion};
use crate::rules::Consequence;

/// An aura smaller than this reaches only the friends in its owner's own line.
const FROM_LINE_TO_LINE: i32 = 30;

/// The field, as one combatant sees it.
pub(super) struct Survey<'a> {
    /// Those who are worth attacking.
    pub foes: SmallVec<[Foe<'a>; 8]>,
    /// The places in `foes` of the one to attack, and of the one who has most harm left to do.
    pub main: usize,
    pub largest: usize,
    /// How many more rounds the fight is likely to last.
    pub horizon: f32,
    /// The friends who are dying or bloodied, the worst first.
    pub wounded: Wounds,
    pub is_keeping_something_up: bool,
}

pub(super) type Wounds = SmallVec<[Wound; 4]>;

pub(super) struct Wound {
    pub id: Id,
    pub missing: f32,
    /// For someone who is dying, this is the damage that they would deal in a round.
    pub lost_threat: Option<f32>,
}

pub(super) struct Foe<'a> {
    pub id: Id,
    pub hp: i32,
    /// By action.
    pub worth: &'a [Worth],
}

impl<'a> Turn<'_, 'a> {
    #[inline]
    pub fn foes(&self) -> &[Id] {
        &self.battle.decider.standing[usize::from(!self.is_enemy)]
    }

    fn friends(&self) -> &[Id] {
        &self.battle.decider.standing[usize::from(self.is_enemy)]
    }

    #[inline]
    fn is_spreading(&self) -> bool {
        self.is_enemy && self.battle.decider.tactic == Tactic::Spread
    }

    #[inline]
    fn threat(&self, id: Id) -> f32 {
        self.battle.decider.states[id].threat
    }

    /// The party does not wake a foe whom a spell has put out of the fight.
    #[inline]
    pub fn is_best_left_alone(&self, foe: Id) -> bool {
        let foe = &self.battle[foe];
        !foe.can_act()
            && !self.is_enemy
            && (foe.status.ends_on.contains(Occasion::Damage) || foe.has(Consequence::Away))
    }

    pub fn survey(&mut self) -> Option<Survey<'a>> {
        let target = self.pick_target(false)?;
        let mut survey = Survey {
            foes: SmallVec::new(),
            main: 0,
            largest: 0,
            horizon: 0.0,
            wounded: Wounds::new(),
            is_keeping_something_up: self.is_keeping_something_up(),
        };
        let (mut all_hp, mut most) = (0.0, 0.0);
        for &id in self.foes() {
            let hp = self.battle[id].hp;
            all_hp += hp as f32;
            if id == target {
                survey.main = survey.foes.len();
            } else if self.is_best_left_alone(id) {
                continue;
            }
            let harm_left = hp as f32 * self.threat(id);
            if harm_left > most && self.battle[id].can_act() {
                (survey.largest, most) = (survey.foes.len(), harm_left);
            }
            survey.foes.push(Foe { id, hp, worth: &self.plan.worth[self.battle.decider.states[id].kind] });
        }
        let threat: f32 = self.friends().iter().map(|&friend| self.threat(friend)).sum();
        survey.horizon = (all_hp / threat - 0.5).clamp(0.3, FURTHEST_HORIZON);
        if self.has_someone_to_cure() {
            survey.wounded = self.wounded();
        }
        Some(survey)
    }

    /// The party attacks whoever does most harm for the hit points that they have left.
    #[inline]
    pub fn pick_target(&mut self, is_melee: bool) -> Option<Id> {
        if !self.is_enemy {
            let (mut best, mut most) = (None, -1.0);
            for &foe in self.foes() {
                let urgency = self.threat(foe) / self.battle[foe].hp as f32;
                let urgency = if !self.is_best_left_alone(foe) {
                    urgency
                } else if self.battle[foe].has(Consequence::Away) {
                    0.0
                } else {
                    urgency / 1e6
                };
                if urgency > most {
                    (best, most) = (Some(foe), urgency);
                }
            }
            return best;
        }
        let is_held_back = is_melee && self.meets_the_front_line();
        let count = if is_held_back { self.battle.decider.front.len() } else { self.foes().len() };
        let place = self.is_spreading().then(|| self.battle.roller.die(count as u32) as usize - 1);
        let reached = if is_held_back { &self.battle.decider.front } else { self.foes() };
        match place {
            Some(place) => reached.get(place).copied(),
            None => reached.iter().copied().min_by_key(|&foe| self.battle[foe].hp),
        }
    }

    #[inline]
    fn meets_the_front_line(&self) -> bool {
        self.is_enemy && !self.plan.flies && !self.battle.decider.front.is_empty()
    }

    /// A melee attack on the back line goes to the front line instead, unless only that one target is open to it.
    #[inline]
    pub fn within_reach(&mut self, action: ActionId, target: Id) -> Id {
        let is_screened = self.plan.moves[action.0].is_melee
            && self.meets_the_front_line()
            && !self.battle.decider.states[target].plan.is_in_front;
        if !is_screened {
            return target;
        }
        self.pick_target(true).filter(|&other| self.is_open_to(action, other)).unwrap_or(target)
    }

    /// Whether an action could do anything to a target as things stand.
    #[inline(always)]
    pub fn is_open_to(&self, id: ActionId, target: Id) -> bool {
        !self.battle.are_apart(self.id, target)
            && (!self.plan.moves[id.0].is_choosy || self.would_take_hold(id, target))
    }

    fn would_take_hold(&self, id: ActionId, target: Id) -> bool {
        let (action, victim) = (self.action(id), &self.battle[target]);
        let is_wasted = || {
            action.only_hinders()
                && !action.conditions().is_empty()
                && (!victim.can_act() || action.conditions().is_subset(victim.status.conditions))
        };
        (victim.effects.is_empty() || !is_wasted()) && !self.battle.passes_over(action, self.id, target)
    }

    #[inline]
    pub fn open_target(&self, action: ActionId, first: Id) -> Option<Id> {
        if self.is_open_to(action, first) {
            return Some(first);
        }
        self.foes()
            .iter()
            .copied()
            .find(|&other| !self.is_best_left_alone(other) && self.is_open_to(action, other))
    }

    /// Focused monsters catch all that an area can hold. Anyone else finds their foes scattered.
    #[inline]
    pub fn number_caught(&self, action: ActionId, foes: usize) -> usize {
        let own = &self.plan.moves[action.0];
        let is_scattered = own.is_an_area && (self.is_spreading() || !self.is_enemy);
        own.catches.min(if is_scattered { scattered(foes) } else { foes })
    }

    pub fn foes_for(&mut self, id: ActionId, first: Id) -> Option<Targets> {
        let mut targets = Targets::new();
        self.add_targets(id, first, &mut targets).then_some(targets)
    }

    /// Returns whether there are any.
    #[inline(always)]
    pub fn add_targets(&mut self, id: ActionId, first: Id, targets: &mut Targets) -> bool {
        let action = self.action(id);
        targets.push(first);
        if (action.area.is_some() || action.targets.is_some()) && first != self.id {
            self.add_foes(id, targets);
        }
        if self.battle[self.id].has(Consequence::SparesSource) {
            targets.retain(|&mut target| self.battle.can_aim(self.id, action, target).is_ok());
            return !targets.is_empty();
        }
        true
    }

    fn add_foes(&mut self, id: ActionId, targets: &mut Targets) {
        let (action, first) = (self.action(id), targets[0]);
        // Whoever saves against a dragon's presence is done with it, so what only hinders an area is tried once.
        if action.area.is_some()
            && action.only_hinders()
            && action.trigger.is_none()
            && action.uses.is_none()
            && action.spell_level.is_none()
        {
            self.battle.decider.states[self.id].done |= bit(id);
        }
        targets.extend(
            self.foes().iter().copied().filter(|&other| other != first && !self.is_best_left_alone(other)),
        );
        let count = if action.rays > 1 {
            action.rays.min(targets.len())
        } else {
            self.number_caught(id, targets.len())
        };
        for place in 1..count {
            let other = place + self.battle.roller.die((targets.len() - place) as u32) as usize - 1;
            targets.swap(place, other);
        }
        targets.truncate(count);
        // The targets take the rays in turn, so the first is named for as many as it is likely to need.
        if action.rays > 1 && !self.is_spreading() {
            let each =
                self.plan.worth[self.battle.decider.states[first].kind][id.0].damage / action.rays as f32;
            let needed =
                ((self.battle[first].hp as f32 / each.max(1.0)).ceil() as usize).clamp(1, action.rays);
            targets.insert_many(0, std::iter::repeat_n(first, needed - 1));
        }
    }

    #[inline]
    pub fn has_someone_to_cure(&self) -> bool {
        match self.plan.cures_others {
            true => {
                self.side().iter().any(|&own| self.battle[own].is_bloodied() && !self.battle[own].is_out())
            }
            false => self.plan.can_cure && self.battle[self.id].is_bloodied(),
        }
    }

    /// Those on its own side, whether or not they are standing.
    #[inline]
    fn side(&self) -> &[Id] {
        &self.battle.decider.sides[usize::from(self.is_enemy)]
    }

    pub fn wounded(&self) -> Wounds {
        let is_in_need = |&other: &Id| {
            let own = &self.battle[other];
            own.is_bloodied()
                && !own.is_out()
                && !own.has(Consequence::NoHealing)
                && !self.battle.are_apart(self.id, other)
        };
        let mut wounded: Targets = self.side().iter().copied().filter(is_in_need).collect();
        if wounded.len() > 1 {
            wounded
                .sort_unstable_by_key(|&own| (self.battle[own].life == Life::Up, self.battle[own].hp, own));
        }
        let wound = |id: Id| Wound {
            id,
            missing: (self.battle[id].status.max_hp - self.battle[id].hp) as f32,
            lost_threat: (self.battle[id].life != Life::Up).then(|| self.threat(id)),
        };
        wounded.into_iter().map(wound).collect()
    }

    /// Those of the wounded whom a cure would be for.
    #[inline]
    pub fn reached_by<'w>(&self, cure: ActionId, wounded: &'w [Wound]) -> &'w [Wound] {
        if self.plan.moves[cure.0].cures_others {
            return &wounded[..wounded.len().min(self.plan.moves[cure.0].catches)];
        }
        wounded.iter().position(|own| own.id == self.id).map_or(&[], |place| &wounded[place..=place])
    }

    /// What a cure has to spare goes to those who are only hurt.
    pub fn in_need_of(&self, cure: ActionId) -> Targets {
        let wounded = self.wounded();
        let mut targets: Targets = self.reached_by(cure, &wounded).iter().map(|own| own.id).collect();
        let hurt = self.friends().iter().filter(|own| {
            !self.battle[**own].is_bloodied() && self.battle[**own].hp < self.battle[**own].status.max_hp
        });
        targets.extend(hurt.copied().take(self.plan.moves[cure.0].catches - targets.len()));
        targets
    }

    /// A boon goes to those who gain most from it, and among equals to its caster.
    pub fn friends_for(&self, boon: ActionId) -> Targets {
        let (action, own) = (self.action(boon), &self.plan.moves[boon.0]);
        let state = |id: Id| &self.battle.decider.states[id];
        let is_near = |friend: Id| {
            action.area.is_none_or(|(_, feet)| feet >= FROM_LINE_TO_LINE)
                || state(friend).plan.is_in_front == self.plan.is_in_front
        };
        let is_fit = |&friend: &Id| {
            action.is_aimed() && is_near(friend) && !self.battle.passes_over(action, self.id, friend)
        };
        let mut friends: Targets = self.friends().iter().copied().filter(is_fit).collect();
        let gain = |friend: Id| own.gains[state(friend).kind];
        friends.sort_unstable_by(|&one, &other| {
            gain(other).total_cmp(&gain(one)).then((one != self.id, one).cmp(&(other != self.id, other)))
        });
        friends.truncate(own.catches);
        friends
    }
}
