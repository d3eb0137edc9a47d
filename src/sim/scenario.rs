//! A cast made ready to fight. Whatever is the same in every fight is worked out here, once.

use std::ops::Range;

use super::Tally;
use super::bout::Bout;
use super::cast::{Cast, Role};
use super::repertoire::Repertoire;
use crate::cancel::Cancel;
use crate::combat::{Fighter, Id, Sheet};
use crate::dice::Roller;

/// Fights are played in batches, each with dice of its own. So a seed gives one result on any number of cores.
const BATCH: u64 = 250;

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
    pub cast: &'a Cast,
    pub(super) fighters: Vec<Fighter<'a>>,
    /// By kind.
    pub(super) repertoires: Vec<Repertoire>,
    pub(super) round: i32,
    pub(super) turn: Option<Id>,
    /// Of the first members, who have rows. The rest are rolled.
    pub(super) scores: Vec<Option<i32>>,
}

impl<'a> Scenario<'a> {
    /// Everyone is unhurt. `sheets` are the cast's.
    pub fn new(cast: &'a Cast, sheets: &'a [Sheet<'a>]) -> Self {
        let fighter = |(id, member): (Id, &'a super::cast::Member)| {
            let max = cast.max_hp(id);
            let hp =
                cast.kinds[member.kind].figures.hp.as_ref().and_then(|points| points.current).unwrap_or(max);
            Fighter { hp, ..Fighter::new(&member.name, &sheets[member.kind], Some(max)) }
        };
        let is_enemy = |kind: usize| cast.kinds[kind].role == Role::Enemy;
        let dummy = Sheet { ac: Some(15), ..Sheet::default() };
        let threats: Vec<f32> = sheets
            .iter()
            .map(|sheet| {
                Repertoire::appraise(sheet, &dummy, 0.0, cast.edition).into_iter().fold(0.0, f32::max)
            })
            .collect();
        let repertoire = |(kind, sheet): (usize, &Sheet)| {
            let against = |foe: usize| match is_enemy(foe) == is_enemy(kind) {
                true => Vec::new(),
                false => Repertoire::appraise(sheet, &sheets[foe], threats[foe], cast.edition),
            };
            Repertoire { worth: (0..sheets.len()).map(against).collect(), ..Repertoire::of(sheet) }
        };
        Self {
            cast,
            fighters: cast.members.iter().enumerate().map(fighter).collect(),
            repertoires: sheets.iter().enumerate().map(repertoire).collect(),
            round: 1,
            turn: None,
            scores: Vec::new(),
        }
    }

    pub fn max_hp(&self, id: Id) -> i32 {
        self.fighters[id].status.max_hp
    }

    pub fn starts_with_a_character_down(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.sheet.is_character && fighter.hp == 0)
    }

    pub fn sheet(&self, id: Id) -> &'a Sheet<'a> {
        self.fighters[id].sheet
    }

    /// Starts from the rows of a fight. Whoever has the turn has yet to act.
    pub fn resume(&mut self, rows: Vec<Fighter<'a>>, scores: Vec<Option<i32>>, round: i32, turn: Option<Id>) {
        // The simulator has no map, so no one is ever out of reach.
        self.fighters.splice(..rows.len(), rows.into_iter().map(|row| Fighter { at: None, ..row }));
        // A trap's turn passes to the next who takes part.
        let later = turn.into_iter().flat_map(|turn| {
            (turn..scores.len()).map(|id| (id, round)).chain((0..turn).map(|id| (id, round + 1)))
        });
        let next = { later }.find(|&(id, _)| self.cast.members[id].role != Role::Bystander);
        (self.scores, self.round, self.turn) =
            (scores, next.map_or(round, |(_, round)| round), next.map(|(id, _)| id));
    }

    /// Every action, trait and entry that plays no part, or only some.
    pub fn not_simulated(&self) -> Vec<String> {
        let kinds = self.cast.kinds.iter().zip(&self.repertoires).filter(|(kind, _)| !kind.is_stand_in);
        let mut all = self.cast.left_out.clone();
        for named in
            kinds.flat_map(|(kind, own)| own.left_out.iter().map(|what| format!("{}: {what}", kind.label)))
        {
            if !all.contains(&named) {
                all.push(named);
            }
        }
        all
    }

    /// The batches that make up so many fights.
    pub fn batches(fights: u64) -> Range<u64> {
        0..fights.div_ceil(BATCH)
    }

    /// One batch of `fights` in all. `None` if it was cancelled.
    pub fn play(&self, tactic: Tactic, seed: u64, batch: u64, fights: u64, cancel: &Cancel) -> Option<Tally> {
        let mut roller = Roller::of_stream(seed, 1 + 2 * batch + tactic as u64);
        let (mut bout, mut tally) = (Bout::new(self, tactic, &mut roller), Tally::default());
        for _ in batch * BATCH..fights.min((batch + 1) * BATCH) {
            cancel.check()?;
            bout.play(&mut tally);
        }
        Some(tally)
    }
}
