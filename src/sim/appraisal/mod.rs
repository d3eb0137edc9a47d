//! What each move is worth, in hit points of damage dealt. It is rough, since it only has to rank the moves.

mod damage;
mod effects;
mod shortlist;

use super::participants::{Participants, Role};
use super::repertoire::{Purpose, Repertoire, catches, follow_ups, healing, is_usual, kills, purpose};
use crate::combat::{Action, Cost, Sheet};
use crate::content::{ActionId, BattleLine, Effect, FeatureKind, Movement, Stage};
use crate::rules::Edition;
use damage::Matchup;

/// About so many attacks hit.
const USUAL_HITS: f32 = 0.65;

/// A spell that needs concentration is often lost before it has done all that it could.
const KEPT_UP: f32 = 0.85;

/// No move is weighed for more rounds than this.
pub(super) const FURTHEST_HORIZON: f32 = 4.0;

/// A kill counts as stopping its target for the whole fight.
const WHOLE_FIGHT: f32 = 10.0;

/// One kind of combatant, with all that its turns need to know.
pub(super) struct Plan {
    pub repertoire: Repertoire,
    /// By action.
    pub moves: Vec<Move>,
    /// By the foe's kind, and then by action.
    pub worth: Vec<Vec<Worth>>,
    pub strength: Strength,
    /// What stopping a hit point of damage to its side is worth.
    pub exchange: f32,
    pub is_in_front: bool,
    pub flies: bool,
    pub can_cure: bool,
    /// Some of its cures reach others.
    pub cures_others: bool,
    /// Unless someone needs a cure, its action is a plain attack, so it needs no survey of the field.
    pub is_plain: bool,
}

/// What is so of an action, whoever the foe is.
#[derive(Default)]
pub(super) struct Move {
    pub purpose: Purpose,
    pub catches: usize,
    /// Its catch is smaller when the foes are scattered.
    pub is_an_area: bool,
    pub is_melee: bool,
    pub takes_a_target: bool,
    /// Some targets are not open to it.
    pub is_choosy: bool,
    pub concentrates: bool,
    pub cures_others: bool,
    /// Nothing but the rules ever speaks against taking it.
    pub is_always_wanted: bool,
    /// Of two moves that do as much, the cheaper is taken.
    pub price: f32,
    /// What it is worth is shared out over so many legendary uses.
    pub share: f32,
    pub healing: f32,
    /// What its effect is worth each round, by the kind of friend who bears it.
    pub gains: Vec<f32>,
    /// The same, added up over those whom it would be given to.
    pub gain: f32,
    pub rounds: f32,
    /// It is of no use while its user still bears its effect.
    pub lasts: bool,
    pub spell: Option<u8>,
    /// It is only damage to one target, so its worth does not depend on how the fight stands.
    pub is_plain: bool,
    /// It is never worth more than this.
    pub most: f32,
}

/// What an action does to one foe.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    /// The mean.
    pub damage: f32,
    /// It can take no more than this share of the foe's hit points, on average.
    pub most: f32,
    pub each_round: f32,
    pub rounds: f32,
}

/// The damage that someone deals in a round.
#[derive(Clone, Copy, Default)]
pub(super) struct Strength {
    pub threat: f32,
    of_attacks: f32,
    attacks: f32,
}

impl Worth {
    /// `horizon` is how many more rounds the fight is likely to last.
    #[inline]
    pub fn against(self, hp: i32, horizon: f32) -> f32 {
        lesser(self.damage, self.most * hp as f32) + self.each_round * lesser(self.rounds, horizon)
    }
}

/// No figure here is ever NaN, and `f32::min` pays to look.
#[inline]
pub(super) fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// Gives a plan for each kind.
pub(super) fn plans(participants: &Participants, sheets: &[Sheet]) -> Vec<Plan> {
    let mut field = Field {
        participants,
        sheets,
        repertoires: sheets.iter().map(Repertoire::of).collect(),
        damage: Vec::new(),
        strengths: Vec::new(),
    };
    let kinds = 0..sheets.len();
    field.damage =
        kinds.clone().map(|kind| kinds.clone().map(|foe| field.damage_to(kind, foe)).collect()).collect();
    field.strengths = kinds.clone().map(|kind| field.strength(kind)).collect();
    let mut plans: Vec<Plan> = kinds.map(|kind| field.plan(kind)).collect();
    for (kind, plan) in plans.iter_mut().enumerate() {
        let foes: Vec<usize> = field.side(kind, true).collect();
        plan.shortlist(field.repertoires[kind].clone(), &sheets[kind], &foes);
    }
    plans
}

/// Everyone who is there, by kind.
struct Field<'s, 'a> {
    participants: &'s Participants,
    sheets: &'s [Sheet<'a>],
    repertoires: Vec<Repertoire>,
    /// By kind, by the foe's kind, and then by action.
    damage: Vec<Vec<Vec<f32>>>,
    strengths: Vec<Strength>,
}

impl Field<'_, '_> {
    fn edition(&self) -> Edition {
        self.participants.edition
    }

    fn are_foes(&self, one: usize, other: usize) -> bool {
        let is_enemy = |kind: usize| self.participants.kinds[kind].role == Role::Enemy;
        is_enemy(one) != is_enemy(other)
    }

    /// The kind of each of someone's foes, or else of each on their own side.
    fn side(&self, kind: usize, of_foes: bool) -> impl Iterator<Item = usize> {
        let members = self.participants.members.iter().filter(|one| one.role.takes_a_side());
        members.map(|one| one.kind).filter(move |&other| self.are_foes(kind, other) == of_foes)
    }

    fn threat_of_side(&self, kind: usize, of_foes: bool) -> f32 {
        self.side(kind, of_foes).map(|own| self.strengths[own].threat).sum::<f32>().max(1.0)
    }

    fn damage_to(&self, kind: usize, foe: usize) -> Vec<f32> {
        if !self.are_foes(kind, foe) {
            return Vec::new();
        }
        Matchup { sheet: &self.sheets[kind], foe: &self.sheets[foe] }.damage_of_each_action()
    }

    /// The mean over all the foes.
    fn usual_damage(&self, kind: usize, action: &Action) -> f32 {
        let foes = self.side(kind, true).count().max(1);
        let sum: f32 = self.side(kind, true).map(|foe| self.damage[kind][foe][action.id.0]).sum();
        sum / foes as f32 * catches(action).min(scattered(foes)) as f32
    }

    fn strength(&self, kind: usize) -> Strength {
        let (sheet, own) = (&self.sheets[kind], &self.repertoires[kind]);
        let best = |ids: &[ActionId], fits: &dyn Fn(&Action) -> bool| {
            let all =
                ids.iter().map(|&id| &sheet[id]).filter(|action| action.requires.is_empty() && fits(action));
            all.map(|action| (self.usual_damage(kind, action), attacks(sheet, action)))
                .fold((0.0, 0.0), |best, own| if own.0 > best.0 { own } else { best })
        };
        let (of_attacks, attacks) =
            best(&own.actions, &|action| !is_limited(action) && attacks(sheet, action) > 0.0);
        let at_will = best(&own.actions, &|action| !is_limited(action)).0;
        let at_most = best(&own.actions, &|_| true).0;
        let legendary =
            best(&own.legendary, &|action| legendary_cost(action) == 1.0).0 * sheet.legendary_uses as f32;
        let threat = (at_will + at_most) / 2.0 + best(&own.bonus_actions, &|_| true).0 + legendary;
        Strength { threat: threat.max(1.0), of_attacks, attacks: attacks.max(1.0) }
    }

    /// Unless it is written, whoever does most with a melee attack stands in front.
    fn is_in_front(&self, kind: usize) -> bool {
        let sheet = &self.sheets[kind];
        let attacks = self.repertoires[kind]
            .actions
            .iter()
            .map(|&id| &sheet[id])
            .filter(|own| own.attack.is_some() && !is_limited(own));
        let best = attacks
            .rev()
            .max_by(|one, other| self.usual_damage(kind, one).total_cmp(&self.usual_damage(kind, other)));
        match self.participants.kinds[kind].creature.build.line {
            Some(line) => line == BattleLine::Front,
            None => best.is_some_and(|own| own.reach.is_some() || own.range.is_none()),
        }
    }

    /// A side that deals twice the damage that it takes must deal two hit points to spare itself one.
    fn exchange(&self, kind: usize) -> f32 {
        (self.threat_of_side(kind, false) / self.threat_of_side(kind, true)).clamp(0.7, 1.5)
    }

    fn plan(&self, kind: usize) -> Plan {
        let sheet = &self.sheets[kind];
        let moves: Vec<Move> = sheet.actions.iter().map(|action| self.describe(kind, action)).collect();
        let against = |foe| match self.are_foes(kind, foe) {
            true => sheet.actions.iter().map(|action| self.worth(kind, action, foe)).collect(),
            false => Vec::new(),
        };
        Plan {
            repertoire: Repertoire::default(),
            worth: (0..self.sheets.len()).map(against).collect(),
            strength: self.strengths[kind],
            exchange: self.exchange(kind),
            is_in_front: self.is_in_front(kind),
            flies: self.participants.kinds[kind].creature.speed(Movement::Fly) > 0,
            can_cure: moves.iter().any(|own| own.purpose == Purpose::Cure),
            cures_others: moves.iter().any(|own| own.cures_others),
            is_plain: false,
            moves,
        }
    }

    fn describe(&self, kind: usize, action: &Action) -> Move {
        let sheet = &self.sheets[kind];
        let purpose = purpose(sheet, action).unwrap_or_default();
        let widest =
            follow_ups(sheet, action).chain([action]).max_by_key(|own| catches(own)).unwrap_or(action);
        let given = if action.is_for_the_willing { &action.outright.effects } else { &action.on_self };
        let gain_for = |bearer| {
            given
                .iter()
                .filter(|own| is_usual(own.circumstance.as_ref()))
                .map(|own| self.gain(own, bearer))
                .sum::<f32>()
        };
        let mut gains = vec![0.0; self.sheets.len()];
        let mut each: Vec<f32> = Vec::new();
        for friend in self.side(kind, false).filter(|&friend| action.is_for_the_willing || friend == kind) {
            gains[friend] = gain_for(friend) * if action.concentration { KEPT_UP } else { 1.0 };
            each.push(gains[friend]);
        }
        each.sort_by(|one, other| other.total_cmp(one));
        let slot = action.feature.and_then(|own| own.slot());
        let price = if sheet.is_character && is_limited(action) {
            slot.map_or(1.0, |level| 1.5 * f32::from(level))
        } else {
            0.0
        };
        let is_simple = catches(widest) == 1
            && action.on_self.is_empty()
            && !action.only_hinders()
            && !action.concentration;
        Move {
            is_plain: purpose == Purpose::Harm && is_simple && (price == 0.0 || !action.steps.is_empty()),
            most: f32::MAX,
            takes_a_target: action.steps.is_empty() && action.is_aimed(),
            is_choosy: action.only_hinders()
                || action.only_if.is_some()
                || action.immunity.is_some()
                || action.capacity.is_some(),
            concentrates: action.concentration,
            cures_others: purpose == Purpose::Cure && action.furthest() != Some(0),
            is_always_wanted: purpose == Purpose::Harm
                && is_simple
                && action.spell_level.is_none()
                && !is_limited(action),
            purpose,
            catches: catches(widest),
            is_an_area: widest.area.is_some(),
            is_melee: action.is_melee(),
            price: price + if purpose == Purpose::Boon { self.forgone_by(kind, action) } else { 0.0 },
            share: 1.0 / legendary_cost(action),
            healing: healing(action),
            gain: each.iter().take(if action.is_for_the_willing { catches(action) } else { 1 }).sum(),
            gains,
            rounds: given.first().map_or(0.0, |own| effects::rounds(own, 1.0)),
            lasts: !action.on_self.is_empty()
                && (purpose == Purpose::Boon || follow_ups(sheet, action).next().is_some()),
            spell: action.level_for_the_turn(self.edition()),
        }
    }

    /// The damage of the attack that a bonus action could have been instead.
    fn forgone_by(&self, kind: usize, action: &Action) -> f32 {
        let others = self.repertoires[kind].bonus_actions.iter().map(|&id| &self.sheets[kind][id]);
        let others = others.filter(|own| {
            action.kind == FeatureKind::Bonus && own.requires.is_empty() && own.spell_level.is_none()
        });
        others.map(|own| self.usual_damage(kind, own)).fold(0.0, f32::max)
    }

    fn worth(&self, kind: usize, action: &Action, foe: usize) -> Worth {
        let matchup = Matchup { sheet: &self.sheets[kind], foe: &self.sheets[foe] };
        if !matchup.may_affect(action) {
            return Worth::default();
        }
        let (hits, fails) = (matchup.chance_to_hit(action), matchup.chance_to_fail(action));
        let takes_hold = hits * fails * matchup.share_not_shrugged_off(action);
        let mut lasting = (0.0, 0.0);
        let mut consider = |each_round: f32, rounds: f32| {
            if each_round * lesser(rounds, 3.0) > lasting.0 * lesser(lasting.1, 3.0) {
                lasting = (each_round, rounds);
            }
        };
        let stopped = self.strengths[foe].threat * self.exchange(kind);
        for (outcome, chance) in [(&action.outright, hits), (&action.on_failure, takes_hold)] {
            for effect in outcome.effects.iter().filter(|own| is_usual(own.circumstance.as_ref())) {
                consider(
                    chance * self.loss(effect, foe) * self.exchange(kind),
                    effects::rounds(effect, fails),
                );
            }
            if kills(outcome) {
                consider(chance * stopped, WHOLE_FIGHT);
            }
        }
        for later in follow_ups(matchup.sheet, action) {
            let given = action.on_self.iter().chain(&action.outright.effects).next();
            consider(self.follow_up(kind, later, foe), given.map_or(0.0, |own| effects::rounds(own, 1.0)));
        }
        let spills_over = !action.steps.is_empty() || action.rays > 1;
        Worth {
            damage: self.damage[kind][foe][action.id.0],
            most: if spills_over {
                4.0
            } else if action.half || action.half_on_miss {
                1.0
            } else {
                hits * fails
            },
            each_round: lasting.0 * if action.concentration { KEPT_UP } else { 1.0 },
            rounds: lasting.1,
        }
    }

    /// What an action that an effect allows adds to each round.
    fn follow_up(&self, kind: usize, later: &Action, foe: usize) -> f32 {
        let (damage, own) = (self.damage[kind][foe][later.id.0], self.strengths[kind]);
        match later.kind {
            _ if later.waits_for(Stage::Hitting) && later.turn_limits.is_empty() => {
                damage * own.attacks * USUAL_HITS
            }
            _ if later.waits_for(Stage::Hitting) => damage * USUAL_HITS,
            _ if later.waits_for(Stage::Hit) => damage / 2.0,
            FeatureKind::Action => (damage - own.of_attacks / catches(later) as f32).max(damage / 20.0),
            _ if later.trigger.is_some() || later.kind == FeatureKind::Bonus => damage,
            _ if self.repertoires[kind].free.contains(&later.id) => damage,
            _ => 0.0,
        }
    }

    /// The damage that someone is likely to take each round.
    fn share_of_the_harm(&self, kind: usize) -> f32 {
        let weight = |own: usize| if self.is_in_front(own) { 2.0 } else { 1.0 };
        self.threat_of_side(kind, true) * weight(kind)
            / self.side(kind, false).map(weight).sum::<f32>().max(1.0)
    }

    fn gain(&self, effect: &Effect, bearer: usize) -> f32 {
        let shares = effects::shares(effect, &self.sheets[bearer], self.edition());
        let own = self.strengths[bearer];
        let of_attacks =
            if effects::is_for_one_attack(effect) { own.of_attacks / own.attacks } else { own.of_attacks };
        shares.of_attacks * of_attacks
            + shares.damage * own.attacks * USUAL_HITS
            + shares.of_harm_taken * self.share_of_the_harm(bearer) * self.exchange(bearer)
            - shares.of_turns * own.threat
    }

    /// What an effect costs its bearer's side each round.
    fn loss(&self, effect: &Effect, bearer: usize) -> f32 {
        (-self.gain(effect, bearer)).max(0.0)
    }
}

/// An area catches half of those who keep apart, or two.
#[inline]
pub(super) fn scattered(foes: usize) -> usize {
    foes.div_ceil(2).max(2).min(foes)
}

fn is_limited(action: &Action) -> bool {
    action.uses.is_some() || action.costs.iter().any(|(cost, _)| *cost != Cost::Legendary)
}

fn legendary_cost(action: &Action) -> f32 {
    action.costs.iter().find(|(cost, _)| *cost == Cost::Legendary).map_or(1, |&(_, amount)| amount.max(1))
        as f32
}

/// How many attack rolls it makes.
fn attacks(sheet: &Sheet, action: &Action) -> f32 {
    let of_step =
        |choices: &[ActionId]| choices.iter().map(|&own| attacks(sheet, &sheet[own])).fold(0.0, f32::max);
    let of_steps: f32 =
        action.steps.iter().map(|step| step.count.most() as f32 * of_step(&step.choices)).sum();
    of_steps + action.attack.map_or(0.0, |_| action.rays as f32)
}
