//! The participants, made ready to fight. Whatever is the same in every fight is worked out here, once.

use super::participants::{LeftOut, Member, Participants, Role, note};
use super::repertoire::Repertoire;
use crate::combat::{Combatant, Id, Sheet};

/// Whom the monsters attack. The party always attacks whoever has the fewest hit points.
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
    /// By kind.
    pub(super) repertoires: Vec<Repertoire>,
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
                Some(participants.max_hp(id)),
                hp,
            )
        };
        let is_enemy = |kind: usize| participants.kinds[kind].role == Role::Enemy;
        let dummy = Sheet { ac: Some(15), ..Sheet::default() };
        let threats: Vec<f32> = sheets
            .iter()
            .map(|sheet| {
                Repertoire::appraise(sheet, &dummy, 0.0, participants.edition).into_iter().fold(0.0, f32::max)
            })
            .collect();
        let repertoire = |(kind, sheet): (usize, &Sheet)| {
            let against = |foe: usize| match is_enemy(foe) == is_enemy(kind) {
                true => Vec::new(),
                false => Repertoire::appraise(sheet, &sheets[foe], threats[foe], participants.edition),
            };
            Repertoire { worth: (0..sheets.len()).map(against).collect(), ..Repertoire::of(sheet) }
        };
        Self {
            participants,
            combatants: participants.members.iter().enumerate().map(combatant).collect(),
            repertoires: sheets.iter().enumerate().map(repertoire).collect(),
            round: 1,
            turn: None,
            scores: Vec::new(),
        }
    }

    pub fn max_hp(&self, id: Id) -> i32 {
        self.combatants[id].status.max_hp
    }

    pub fn starts_with_a_character_down(&self) -> bool {
        self.combatants.iter().any(|combatant| combatant.sheet.is_character && combatant.hp == 0)
    }

    pub fn sheet(&self, id: Id) -> &'a Sheet<'a> {
        self.combatants[id].sheet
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

    /// Every action, trait and entry that plays no part, or only some.
    pub fn not_simulated(&self) -> Vec<LeftOut> {
        let kinds =
            self.participants.kinds.iter().zip(&self.repertoires).filter(|(kind, _)| !kind.is_stand_in);
        let mut all = self.participants.left_out.clone();
        for (kind, own) in kinds {
            for what in &own.left_out {
                note(&mut all, LeftOut { owner: Some(kind.label.clone()), what: what.clone() });
            }
        }
        all
    }
}
