//! An encounter, with everything in it resolved.

mod attendance;
pub mod cautions;
pub(super) mod creature;
mod fight;
mod form;
mod guests;
mod hazard;
pub(super) mod hidden;
pub(super) mod indentation;
mod lineup;
pub(super) mod naming;
mod people;
mod rating;
mod remark;
pub(super) mod roster;
pub(super) mod row_checks;
mod row_effects;
mod row_names;
mod stray_row;
mod surprise;
mod tier_odds;
pub(super) mod titles;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

pub use creature::CreatureEntry;
pub use fight::{Fight, FightRow};
pub use form::Form;
pub use hazard::Hazard;
use jiff::civil::Date;
pub use lineup::{Lineup, LineupMember, MOST_ROWS, Presence, Source, split_number};
pub use people::Person;
pub use rating::{RatedPart, Rating};
pub use row_names::{Misnamed, RowNames};

use super::{Character, Party};
use crate::rules::{Budget, Tier, Xp};
use crate::syntax::{Keyword, Side};
use crate::text::{Span, Word};

#[derive(Clone, Debug)]
pub struct Encounter {
    /// From its header, or its first monster if it has none, up to the next block.
    pub lines: Range<usize>,
    pub title: Option<String>,
    pub party: Option<Arc<Party>>,
    /// Those present: the party without the absent, and any allies who have a level.
    pub characters: Arc<[Character]>,
    pub absent: Vec<String>,
    pub budget: Budget,
    /// The roster, then the party's companions.
    pub creatures: Vec<CreatureEntry>,
    /// How many of the creatures are the roster's.
    listed: usize,
    /// Never empty: what stands above the first `wave` line is a wave too.
    pub waves: Vec<Wave>,
    pub hazards: Vec<Hazard>,
    pub notes: Vec<(Keyword, String)>,
    pub target: Option<(Tier, Span)>,
    pub played: Option<Played>,
    pub carry_over: Option<CarryOver>,
    /// The names of the characters who are surprised. A creature's entry says so itself.
    pub surprised: Vec<String>,
    pub rating: Option<Rating>,
    pub fight: Option<Fight>,
    /// No error kept a line of the party or the roster out.
    pub complete: bool,
    /// No error leaves in doubt who was there.
    pub(super) party_complete: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub line: usize,
    pub date: Date,
    /// The total that was written down, which wins over the roster's.
    pub xp: Option<Xp>,
}

#[derive(Clone, Debug, Default)]
pub struct Wave {
    pub line: Option<usize>,
    pub number: Option<i32>,
    /// The round in which it arrives, if that is during the fight.
    pub round: Option<i32>,
    /// It arrives once the enemies above it are down, and is rated with them.
    pub is_phase: bool,
}

#[derive(Clone, Debug)]
pub struct CarryOver {
    pub line: usize,
    /// The title of the encounter that came before it, if it names one.
    pub from: Option<Word>,
}

/// With uncertain counts, the most that it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Award {
    pub xp: Xp,
    pub least_xp: Xp,
    /// `None` without a levelled character to take a share.
    pub each: Option<Xp>,
}

impl Encounter {
    pub fn line(&self) -> usize {
        self.lines.start
    }

    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Untitled encounter")
    }

    pub fn enemies_of(&self, part: &RatedPart) -> impl Iterator<Item = &CreatureEntry> + Clone + use<'_> {
        let before = |wave| self.roster().partition_point(|creature| creature.wave < wave);
        self.roster()[before(part.waves.start)..before(part.waves.end)]
            .iter()
            .filter(|creature| creature.side == Side::Enemy)
    }

    pub fn side(&self, side: Side) -> impl Iterator<Item = &CreatureEntry> + Clone {
        self.creatures.iter().filter(move |creature| creature.side == side)
    }

    /// The indices of the roster's creatures on one line.
    pub fn creatures_on(&self, line: usize) -> Range<usize> {
        let roster = &self.creatures[..self.listed];
        roster.partition_point(|creature| creature.at.line < line)
            ..roster.partition_point(|creature| creature.at.line <= line)
    }

    /// The rows that one of its creatures has in the fight.
    pub fn rows_of(&self, creature: usize) -> impl Iterator<Item = &FightRow> {
        self.fight
            .iter()
            .flat_map(|fight| &fight.rows)
            .filter(move |row| row.source == Some(Source::Creature(creature)))
    }

    /// Whether someone goes with the party from one fight to the next: a character, or one of its companions.
    pub fn is_of_party(&self, source: Source) -> bool {
        match source {
            Source::Character(_) => true,
            Source::Creature(index) => index >= self.listed,
            Source::Hazard(_) => false,
        }
    }

    pub fn roster(&self) -> &[CreatureEntry] {
        &self.creatures[..self.listed]
    }

    /// Whether it was read whole, and so is safe to write to.
    pub fn is_readable(&self) -> bool {
        self.complete && self.fight.as_ref().is_none_or(|fight| fight.readable)
    }

    /// The name of a stat block or a class with an error. Its XP may be known, but not how it fights.
    pub fn broken_definition(&self) -> Option<&str> {
        let rows = self.fight.iter().flat_map(|fight| &fight.rows).map(|row| &row.block);
        let all = self
            .creatures
            .iter()
            .map(|one| &one.block)
            .chain(self.characters.iter().flat_map(|one| [&one.block, &one.own]))
            .chain(rows);
        let classes = self.characters.iter().filter_map(|one| Some(one.classes.at(one.level?))).flatten();
        let class = || {
            classes
                .filter_map(|(class, _)| class.block.as_deref())
                .find(|block| block.has_errors)
                .map(|block| block.name.as_str())
        };
        all.flatten().find(|block| block.has_errors).map(|block| block.name.as_str()).or_else(class)
    }

    /// Whether its rows record a fight that has begun.
    pub fn is_fought(&self) -> bool {
        self.fight.as_ref().is_some_and(|fight| fight.has_begun)
    }

    /// There are none before initiative is rolled.
    pub fn rows(&self) -> &[FightRow] {
        self.fight.as_ref().map_or(&[], |fight| &fight.rows)
    }

    /// Whether someone has the turn.
    pub fn is_running(&self) -> bool {
        self.rows().iter().any(|row| row.has_turn)
    }

    /// Whether it is played, so that its rows are only a record.
    pub fn is_over(&self) -> bool {
        self.played.is_some() && !self.is_running()
    }

    /// Whether a player's initiative is still missing.
    pub fn waits_for_scores(&self) -> bool {
        let is_waiting =
            |row: &FightRow| row.score.is_none() && matches!(row.source, Some(Source::Character(_)));
        if self.fight.is_some() { self.rows().iter().any(is_waiting) } else { !self.characters.is_empty() }
    }

    /// Whether it is yet to be played, though it may have been rolled.
    pub fn is_ahead(&self) -> bool {
        self.played.is_none() && !self.is_fought()
    }

    pub fn award(&self) -> Award {
        self.award_without(&[])
    }

    /// Leaves out the enemies of some waves.
    pub fn award_without(&self, waves: &[usize]) -> Award {
        let hazards: Xp = self.hazards.iter().filter_map(|hazard| hazard.figures.xp).sum();
        let (least, most) =
            CreatureEntry::total_xp(self.side(Side::Enemy).filter(|enemy| !waves.contains(&enemy.wave)));
        let written = self.played.and_then(|played| played.xp);
        let xp = written.unwrap_or(hazards + most);
        Award { xp, least_xp: written.unwrap_or(hazards + least), each: xp.split(self.budget.characters) }
    }

    /// The wave that the fight starts with: the first that has an enemy.
    pub fn first_wave(&self) -> usize {
        self.side(Side::Enemy).map(|enemy| enemy.wave).min().unwrap_or_default()
    }

    /// The later waves that have no row in the fight, and the last wave that has one.
    pub fn waves_without_rows(&self) -> (Vec<usize>, usize) {
        let wave_of = |row: &FightRow| match row.source {
            Some(Source::Creature(index)) if self.creatures[index].side == Side::Enemy => {
                Some(self.creatures[index].wave)
            }
            _ => None,
        };
        let rows = self.rows().iter();
        let here: HashSet<usize> = rows.filter_map(wave_of).chain([self.first_wave()]).collect();
        let enemies = self.side(Side::Enemy).filter(|enemy| enemy.count.most() > 0);
        let mut missing: Vec<usize> =
            enemies.map(|enemy| enemy.wave).filter(|wave| !here.contains(wave)).collect();
        missing.dedup();
        (missing, here.into_iter().max().unwrap_or_default())
    }

    /// The wave that joins next. One above a wave that has joined is taken to be over, with its rows deleted.
    pub fn waiting_wave(&self) -> Option<usize> {
        let (missing, last) = self.waves_without_rows();
        missing.into_iter().find(|&wave| wave > last)
    }

    /// The waiting wave, if it is a phase and no enemy is standing.
    pub fn due_phase(&self) -> Option<usize> {
        let mut rows = self.rows().iter();
        let is_clear = self.played.is_none() && !rows.any(|row| row.is_enemy && row.is_standing());
        self.waiting_wave().filter(|&wave| is_clear && self.waves[wave].is_phase)
    }

    /// `wave 2`, or `phase 2`.
    pub fn wave_name(&self, wave: usize) -> String {
        let is_phase = self.waves.get(wave).is_some_and(|wave| wave.is_phase);
        format!("{} {}", if is_phase { Keyword::Phase } else { Keyword::Wave }, self.wave_number(wave))
    }

    /// The number that the DM gave a wave, or else its place.
    pub fn wave_number(&self, wave: usize) -> i64 {
        let written = self.waves.get(wave).and_then(|wave| wave.number).map(i64::from);
        written.unwrap_or_else(|| wave.saturating_sub(self.first_wave()) as i64 + 1)
    }
}
