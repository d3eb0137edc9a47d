//! The participants, made ready to fight. Whatever is the same in every fight is worked out here, once.

use super::appraisal::{self, Plan};
use super::participants::{LeftOut, Member, Participants, Role, note};
use crate::combat::{Combatant, Id, Sheet};
use crate::content::ActionId;

/// Whom the monsters attack, of those whom they can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Tactic {
    /// Anyone who is standing, at random for each attack.
    Spread,
    /// Whoever is standing with the fewest hit points.
    Focused,
}

impl Tactic {
    pub const ALL: [Self; 2] = [Self::Spread, Self::Focused];
}

pub struct Scenario<'a> {
    pub participants: &'a Participants,
    pub(super) combatants: Vec<Combatant<'a>>,
    /// These three are by kind.
    pub(super) sheets: &'a [Sheet<'a>],
    pub(super) plans: Vec<Plan>,
    first_places: Vec<usize>,
    pub(super) round: i32,
    pub(super) turn: Option<Id>,
    /// Of the first members, who have rows. The rest are rolled.
    pub(super) scores: Vec<Option<i32>>,
}

impl<'a> Scenario<'a> {
    /// Everyone is unhurt. `sheets` are the participants'.
    pub fn new(participants: &'a Participants, sheets: &'a [Sheet<'a>]) -> Self {
        let combatant = |(id, member): (Id, &'a Member)| {
            let hp = participants.kinds[member.kind].figures.hp.as_ref().and_then(|points| points.current);
            Combatant::new(
                &member.name,
                &sheets[member.kind],
                member.role == Role::Enemy,
                (member.role != Role::Hazard).then(|| participants.max_hp(id)),
                hp,
            )
        };
        // Each kind has a place for the harm of its effects, and then one for each action.
        let first_places = sheets
            .iter()
            .scan(0, |next, sheet| Some(std::mem::replace(next, *next + 1 + sheet.actions.len())));
        Self {
            participants,
            combatants: participants.members.iter().enumerate().map(combatant).collect(),
            sheets,
            plans: appraisal::plans(participants, sheets),
            first_places: first_places.collect(),
            round: 1,
            turn: None,
            scores: Vec::new(),
        }
    }

    /// Where the harm that an action does is added up. With none, it is that of the effects which a kind gives.
    #[inline]
    pub(super) fn place_of(&self, kind: usize, action: Option<ActionId>) -> usize {
        self.first_places[kind] + action.map_or(0, |own| 1 + own.0)
    }

    pub(super) fn places_of_harm(&self) -> usize {
        self.sheets.iter().map(|sheet| 1 + sheet.actions.len()).sum()
    }

    /// The kind of enemy that has done most harm, and its action that has, each with its share of all the enemies' harm.
    pub fn worst_harm(&self, harm: &[u64]) -> Option<[(&'a str, f64); 2]> {
        let of_kind =
            |kind: usize| harm.iter().skip(self.first_places[kind]).take(1 + self.sheets[kind].actions.len());
        let enemies = || {
            (0..self.sheets.len())
                .filter(|&kind| matches!(self.participants.kinds[kind].role, Role::Enemy | Role::Hazard))
        };
        let all = enemies().flat_map(of_kind).sum::<u64>();
        let kind = enemies().rev().max_by_key(|&kind| of_kind(kind).sum::<u64>()).filter(|_| all > 0)?;
        let names =
            ["lasting effects"].into_iter().chain(self.sheets[kind].actions.iter().map(|own| own.name));
        let each: Vec<(&str, u64)> = names.zip(of_kind(kind).copied()).collect();
        let by_name = |name: &str| each.iter().filter(|own| own.0 == name).map(|own| own.1).sum::<u64>();
        let action = each.iter().rev().map(|own| own.0).max_by_key(|name| by_name(name))?;
        let share = |harm: u64| harm as f64 / all as f64;
        Some([
            (&self.participants.kinds[kind].label, share(of_kind(kind).sum())),
            (action, share(by_name(action))),
        ])
    }

    pub fn combatants(&self) -> &[Combatant<'a>] {
        &self.combatants
    }

    /// Starts from the rows of a fight. Whoever has the turn has yet to act.
    pub fn resume(
        &mut self,
        rows: Vec<Combatant<'a>>,
        scores: Vec<Option<i32>>,
        round: i32,
        turn: Option<Id>,
    ) {
        self.combatants.splice(..rows.len(), rows);
        // A trap's turn passes to the next who takes part.
        let later = turn.into_iter().flat_map(|turn| {
            (turn..scores.len()).map(|id| (id, round)).chain((0..turn).map(|id| (id, round + 1)))
        });
        let next = { later }.find(|&(id, _)| self.participants.members[id].role != Role::Bystander);
        (self.scores, self.round, self.turn) =
            (scores, next.map_or(round, |(_, round)| round), next.map(|(id, _)| id));
    }

    /// Every entry, and every action or trait that is not a mere guess, that plays no part or only some.
    pub fn not_simulated(&self) -> Vec<LeftOut> {
        let mut all = self.participants.left_out.clone();
        for (place, kind) in
            self.participants.kinds.iter().enumerate().filter(|(_, kind)| kind.role != Role::Hazard)
        {
            for (action, what) in &self.plans[place].repertoire.left_out {
                if kind.is_written(&self.sheets[place][*action]) {
                    note(&mut all, LeftOut { owner: Some(kind.label.clone()), what: what.clone() });
                }
            }
        }
        all
    }
}
