//! Levels follow from what was played, as a balance follows from a ledger.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::records::{Event, MOST_SHARES, Omission, Records};
use crate::model::Character;
use crate::rules::{Advancement, Level, Xp};
use crate::syntax::Gain;
use crate::text::key;

#[derive(Debug)]
pub struct Ledger {
    pub advancement: Advancement,
    /// They are in the order of the party.
    pub accounts: Vec<Account>,
    by_key: HashMap<String, usize>,
    /// They are in date order, and within a day in the order written.
    pub events: Vec<Arc<Event>>,
    /// The index of the first encounter with each date and title.
    first_played: HashMap<(Date, String), usize>,
    pub omissions: Vec<Omission>,
}

#[derive(Debug)]
pub struct Account {
    pub character: Character,
    pub opening: Standing,
    /// Each event that reached this character, and where it left them.
    pub steps: Vec<(Arc<Event>, Standing)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub xp: Xp,
    pub level: Level,
}

impl Ledger {
    /// A name is one account however many parties list it. The first of them gives its opening balance.
    pub fn new<'a>(advancement: Advancement, files: impl Iterator<Item = &'a Records>) -> Self {
        let mut ledger = Self {
            advancement,
            accounts: Vec::new(),
            by_key: HashMap::new(),
            events: Vec::new(),
            first_played: HashMap::new(),
            omissions: Vec::new(),
        };
        for records in files {
            records.openings.iter().for_each(|character| ledger.open(character));
            ledger.events.extend(records.events.iter().cloned());
            ledger.omissions.extend(records.omissions.iter().cloned());
        }
        ledger.events.sort_by_key(|event| event.date);
        ledger.keep_within_limit();
        for (index, event) in ledger
            .events
            .iter()
            .enumerate()
            .filter(|(_, event)| event.is_encounter && !event.title.is_empty())
        {
            ledger.first_played.entry((event.date, key(&event.title))).or_insert(index);
        }
        for event in ledger
            .events
            .iter()
            .filter(|event| ledger.advancement.counts_xp() || matches!(event.gain, Gain::Level(_)))
        {
            for &index in event.accounts().filter_map(|key| ledger.by_key.get(key)) {
                let account = &mut ledger.accounts[index];
                account
                    .steps
                    .push((Arc::clone(event), account.today().after(event.gain, &ledger.advancement)));
            }
        }
        ledger
    }

    pub fn account(&self, character: &Character) -> Option<&Account> {
        Some(&self.accounts[*self.by_key.get(&character.account()?)?])
    }

    /// Whether some of an event's XP goes to characters that the ledger does not follow.
    pub fn misses(&self, event: &Event) -> bool {
        let counts = self.advancement.counts_xp() || matches!(event.gain, Gain::Level(_));
        counts && event.accounts().filter(|key| self.by_key.contains_key(*key)).count() < event.heads
    }

    /// The first played encounter with this one's title and date.
    pub(super) fn first_like(&self, event: &Event) -> Option<&Event> {
        Some(&self.events[*self.first_played.get(&(event.date, key(&event.title)))?])
    }

    /// The next level and the XP that has it. `None` by milestone, or at the end of the table.
    pub fn next_level(&self, standing: Standing) -> Option<(Level, Xp)> {
        if !self.advancement.counts_xp() {
            return None;
        }
        let next = standing.level.next()?;
        Some((next, self.advancement.xp_for(next)?))
    }

    /// Each file is within the limit, but together they may not be.
    fn keep_within_limit(&mut self) {
        let mut shares = 0;
        let first_left_out = self.events.iter().position(|event| {
            let is_full = shares > MOST_SHARES;
            shares += event.heads;
            is_full
        });
        if let Some(index) = first_left_out {
            self.omissions.push(Omission::past_limit(self.events[index].at.clone()));
            self.events.truncate(index);
        }
    }

    fn open(&mut self, character: &Character) {
        let Some(key) = character.account().filter(|key| !self.by_key.contains_key(key)) else { return };
        self.by_key.insert(key, self.accounts.len());
        let opening = Standing::opening(character.start, &self.advancement);
        self.accounts.push(Account { character: character.clone(), opening, steps: Vec::new() });
    }
}

impl Account {
    pub fn today(&self) -> Standing {
        self.steps.last().map_or(self.opening, |&(_, standing)| standing)
    }

    /// As that day began, since a level gained counts from the next date.
    pub fn on(&self, date: Date) -> Standing {
        self.steps[..self.steps.partition_point(|(event, _)| event.date < date)]
            .last()
            .map_or(self.opening, |&(_, standing)| standing)
    }

    /// Gives each event with the standing before and after it.
    pub fn history(&self) -> impl Iterator<Item = (&Arc<Event>, Standing, Standing)> {
        let before = std::iter::once(self.opening).chain(self.steps.iter().map(|&(_, standing)| standing));
        self.steps.iter().zip(before).map(|((event, after), before)| (event, before, *after))
    }
}

impl Standing {
    pub(in crate::model) fn opening(start: Option<Gain>, advancement: &Advancement) -> Self {
        let nothing = Self { xp: Xp(0), level: Level::FIRST };
        start.map_or(nothing, |start| nothing.after(start, advancement))
    }

    /// Where XP counts, a milestone tops it up and never takes any away. XP stops at zero.
    pub fn after(self, gain: Gain, advancement: &Advancement) -> Self {
        let xp = match gain {
            Gain::Level(level) if !advancement.counts_xp() => return Self { level, ..self },
            Gain::Level(level) => self.xp.max(advancement.xp_for(level).unwrap_or_default()),
            Gain::Xp(xp) => Xp(self.xp.0.saturating_add_signed(xp)),
        };
        Self { xp, level: advancement.level_at(xp) }
    }

    /// The XP gained or lost since an earlier standing.
    pub fn since(self, earlier: Self) -> i128 {
        i128::from(self.xp.0) - i128::from(earlier.xp.0)
    }
}
