//! What one file adds to the ledger. None of it depends on anyone's level.

use std::sync::Arc;

use jiff::civil::Date;

use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::{Surroundings, encounter_at};
use crate::model::party::{Kind, past_the_table, unknown_character};
use crate::model::report::Report;
use crate::model::{Character, Encounter, Party};
use crate::syntax::{Award, Gain, Side, Statement};
use crate::text::{FileId, Location, Span, capitalised, thousands};

/// A share is what one character gets from one award or played encounter.
pub(super) const MOST_SHARES: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// The characters whose accounts it opens.
    pub(super) openings: Vec<Character>,
    pub events: Vec<Arc<Event>>,
    pub(super) omissions: Vec<Omission>,
    /// How many characters its `played` and `award` lines have been for, all added up.
    shares: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub date: Date,
    /// This is the event's `played` or `award` line.
    pub at: Location,
    /// Empty for an encounter that has none.
    pub title: String,
    pub is_encounter: bool,
    /// Each character gains this much.
    pub gain: Gain,
    /// The keys of their accounts, one on each line. A string for each would take several times the room.
    to: String,
    /// How many party members it is for, whether or not they have accounts.
    pub(super) heads: usize,
}

/// Something that should be in the ledger and is not, or not wholly.
#[derive(Clone, Debug, PartialEq)]
pub struct Omission {
    pub at: Location,
    pub why: String,
}

impl Event {
    /// The keys of the accounts that it is for.
    pub(super) fn accounts(&self) -> impl Iterator<Item = &str> {
        self.to.split_terminator('\n')
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { "Untitled encounter" } else { &self.title }
    }
}

impl Omission {
    pub(super) fn past_limit(at: Location) -> Self {
        let most = thousands(MOST_SHARES as u64);
        Self {
            at,
            why: format!("the ledger is past its limit of {most} shares of XP, and leaves out the rest"),
        }
    }

    pub fn sentence(&self, seen_from: &FileId) -> String {
        format!("On {}, {}", self.at.seen_from(seen_from), self.why)
    }
}

impl Records {
    pub(in crate::model) fn read<'a>(
        parties: &[Arc<Party>],
        encounters: &[Encounter],
        party_for: impl Fn(usize) -> Option<&'a Party>,
        around: &Surroundings,
        report: &mut Report,
    ) -> Self {
        let mut records = Self::default();
        let own_parties = encounters
            .iter()
            .filter_map(|encounter| encounter.party.as_ref())
            .filter(|party| party.kind == Kind::OfEncounter);
        parties.iter().chain(own_parties).for_each(|party| records.open(party));
        for (number, line) in around.document.far_reaching() {
            let at = || around.file.at(line.layout.code.on(number));
            if records.shares > MOST_SHARES {
                let omission = Omission::past_limit(at());
                report.add(
                    Diagnostic::new(Code::Limit, omission.at.span, capitalised(&omission.why))
                        .help("Begin a new campaign, with each character's XP as their `start`."),
                );
                records.omissions.push(omission);
                break;
            }
            match &line.statement {
                Statement::Award(Some(award)) => {
                    records.award(award, at(), party_for(number), around, report)
                }
                Statement::Award(None) => {
                    report.add_faults(number, &line.faults);
                    records.omit(at(), "an award has an error");
                }
                Statement::Played(_) => {
                    match encounter_at(encounters, number)
                        .filter(|encounter| encounter.played.is_some_and(|played| played.line == number))
                    {
                        Some(encounter) => records.played(encounter, at(), around, report),
                        None => records.omit(at(), "a `played` line has an error"),
                    }
                }
                _ if line.near_ledger_line().is_some_and(|name| !around.definitions.knows(&name.text)) => {
                    records.omit(at(), "a `played` or `award` line cannot be read")
                }
                _ => {}
            }
        }
        records
    }

    pub(in crate::model) fn of_party(party: &Party) -> Self {
        let mut records = Self::default();
        records.open(party);
        records
    }

    pub(super) fn of_unreadable(file: &FileId, cause: &str) -> Self {
        Self {
            omissions: vec![Omission { at: file.at(Span::default()), why: format!("the file {cause}") }],
            ..Self::default()
        }
    }

    fn open(&mut self, party: &Party) {
        self.openings.extend(party.members.iter().filter(|member| member.opens_account).cloned());
        if party.kind == Kind::Main
            && let Some(error) = &party.first_error
        {
            self.omit(party.file.at(error.span), "a character has an error");
        }
    }

    fn omit(&mut self, at: Location, why: &str) {
        self.omissions.push(Omission { at, why: why.to_owned() });
    }

    fn played(&mut self, encounter: &Encounter, at: Location, around: &Surroundings, report: &mut Report) {
        let (Some(played), Some(advancement)) = (encounter.played, &around.settings.advancement) else {
            return;
        };
        let to = accounts(encounter.characters.iter());
        self.shares += encounter.characters.len();
        let award = encounter.award();
        if advancement.counts_xp() {
            if played.xp.is_none() && encounter.side(Side::Enemy).any(|enemy| !enemy.count.is_certain()) {
                report.add(
                    Diagnostic::new(Code::UnsettledXp, at.span, "This encounter's XP is left out of the ledger, because a count in it was never rolled")
                        .help("Write how many there were, or the XP that was earned, as in `played 2026-03-14: 850 xp`."),
                );
                return self.omit(at, "a played encounter has a count that was never rolled");
            }
            if !encounter.party_complete || (played.xp.is_none() && !encounter.complete) {
                self.omit(at.clone(), "a played encounter has an error, so its XP may be wrong");
            } else if award.each.is_none() {
                self.omit(at.clone(), "a played encounter has no characters to earn its XP");
            }
        }
        let gain = Gain::Xp(award.each.map_or(0, |each| each.0.try_into().unwrap_or(i64::MAX)));
        self.events.push(Arc::new(Event {
            date: played.date,
            at,
            title: encounter.title.clone().unwrap_or_default(),
            is_encounter: true,
            gain,
            to,
            heads: encounter.characters.iter().filter(|one| !one.is_guest).count(),
        }));
    }

    fn award(
        &mut self,
        award: &Award,
        at: Location,
        party: Option<&Party>,
        around: &Surroundings,
        report: &mut Report,
    ) {
        let members = party.map(|party| &*party.members).unwrap_or_default();
        let mut unknown = award
            .to
            .iter()
            .filter(|name| !members.iter().any(|member| member.without(&name.text).is_some()))
            .peekable();
        if unknown.peek().is_some() {
            if party.is_none_or(Party::is_complete) {
                unknown.for_each(|name| report.add(unknown_character(at.span.line, name, members)));
            }
            return self.omit(at, "an award names someone who is not in the party");
        }
        let Some(advancement) = &around.settings.advancement else {
            return report.add(
                Diagnostic::new(Code::NoAdvancement, at.span, "This award changes nothing, because levels are as written")
                    .help("To have levels follow from what was played, add `advancement xp` or `advancement milestone`."),
            );
        };
        if !advancement.counts_xp() && matches!(award.gain, Gain::Xp(_)) {
            report.add(
                Diagnostic::new(
                    Code::NoAdvancement,
                    at.span,
                    "This award changes nothing, because only milestones count",
                )
                .help("A milestone is written like `award 2026-03-14: level 5`."),
            );
        }
        let is_meant = |member: &&Character| match award.to.as_slice() {
            [] => member.is_there(Some(award.date)),
            names => names.iter().any(|name| member.without(&name.text).is_some()),
        };
        let meant: Vec<&Character> = members.iter().filter(is_meant).collect();
        self.shares += meant.len();
        let shares: i64 = meant.iter().map(|member| i64::from(member.count())).sum();
        let gain = match award.gain {
            _ if shares == 0 => return self.omit(at, "an award has no characters to go to"),
            Gain::Xp(xp) if award.shared => Gain::Xp(xp / shares),
            Gain::Level(level) if advancement.xp_for(level).is_none() => {
                report.add(past_the_table(level, at.span));
                return self.omit(at, "an award has an error");
            }
            gain => gain,
        };
        let title = award
            .reason
            .as_deref()
            .map(capitalised)
            .unwrap_or_else(|| if let Gain::Level(_) = gain { "Milestone" } else { "Award" }.to_owned());
        let to = accounts(meant.iter().copied());
        self.events.push(Arc::new(Event {
            date: award.date,
            at,
            title,
            is_encounter: false,
            gain,
            to,
            heads: meant.len(),
        }));
    }
}

fn accounts<'a>(characters: impl Iterator<Item = &'a Character>) -> String {
    characters.filter_map(Character::account).map(|key| key + "\n").collect()
}
