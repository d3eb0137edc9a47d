//! Reads an encounter's lines into an [`Encounter`].

use std::ops::Range;
use std::sync::Arc;

use super::creature::Naming;
use super::{Creature, Encounter, Hazard, Played, Rating, Wave, attendance, cautions, fight, rating, titles};
use crate::bestiary::Figures;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::model::{Character, Party};
use crate::rules::Budget;
use crate::syntax::vocabulary::OF_HAZARD;
use crate::syntax::{Entry, Keyword, Line, Property, Section, Side, Statement, unknown_property};
use crate::text::{Edit, Word};

struct Reader<'a> {
    around: &'a Surroundings<'a>,
    encounter: Encounter,
    side: Side,
    /// Allies who have a level.
    guests: Vec<Character>,
    absent: Vec<(usize, &'a Word)>,
}

/// `heading` is the title for one that has none.
pub(in crate::model) fn read(
    lines: Range<usize>,
    heading: Option<&str>,
    party: Option<Arc<Party>>,
    around: &Surroundings,
    report: &mut Report,
) -> Encounter {
    let encounter = Encounter {
        title: heading.map(str::to_owned),
        played: None,
        party_complete: true,
        party: own_party(lines.clone(), around, report).or(party),
        characters: Arc::default(),
        absent: Vec::new(),
        budget: Budget::empty(around.settings.edition),
        creatures: Vec::new(),
        listed: 0,
        waves: vec![Wave::default()],
        hazards: Vec::new(),
        notes: Vec::new(),
        target: None,
        rating: None,
        fight: None,
        complete: !around.settings.doubtful,
        lines,
    };
    let mut reader = Reader { around, encounter, side: Side::Enemy, guests: Vec::new(), absent: Vec::new() };
    for (number, line) in around.document.statements(reader.encounter.lines.clone()) {
        reader.line(number, line, report);
    }
    let mut encounter = reader.encounter;
    attendance::settle(&mut encounter, &reader.absent, reader.guests, around, report);
    fight::read(&mut encounter, around, report);
    encounter.rating = Rating::of(&encounter, around.settings.reading);
    rating::check_target(&encounter, report);
    rating::check_waves(&encounter, around.document, report);
    cautions::check(&encounter, around.document, report);
    titles::check_encounter(&encounter, around, report);
    encounter
}

fn own_party(lines: Range<usize>, around: &Surroundings, report: &mut Report) -> Option<Arc<Party>> {
    let own = around.document.statements(lines).filter(|(_, line)| line.is_of_party());
    own.clone().next().map(|_| Arc::new(Party::read(own, Kind::OfEncounter, around, report)))
}

impl<'a> Reader<'a> {
    fn line(&mut self, number: usize, line: &'a Line, report: &mut Report) {
        let keyword = line.keyword();
        if line.is_of_party() || (keyword.is_none() && line.context.section == Section::Rows) {
            return;
        }
        self.side = keyword.and_then(Keyword::side).unwrap_or(self.side);
        match &line.statement {
            Statement::Encounter(Some(title)) => self.encounter.title = Some(title.word.text.clone()),
            Statement::Played(Some(_)) if self.encounter.played.is_some() => report.add(
                Diagnostic::new(
                    Code::Misplaced,
                    line.layout.code.on(number),
                    "This encounter is already marked as played",
                )
                .help("For a second time, copy the whole encounter."),
            ),
            Statement::Played(Some(played)) => {
                self.encounter.played = Some(Played { line: number, date: played.date, xp: played.xp })
            }
            // With no date to go by, the party's levels may not be those that it had.
            Statement::Played(None) => self.encounter.complete &= self.around.settings.advancement.is_none(),
            Statement::Wave { number: written, round, .. } => {
                self.encounter.waves.push(Wave { line: Some(number), number: *written, round: *round })
            }
            Statement::Target(tier, at) => self.encounter.target = tier.map(|tier| (tier, at.on(number))),
            Statement::Absent(names) => self.absent.extend(names.iter().map(|name| (number, name))),
            Statement::Note(text) => {
                self.encounter.notes.extend(keyword.map(|keyword| (keyword, text.clone())))
            }
            Statement::Hazard(entry) => self.hazard(number, entry, keyword, report),
            Statement::Entries(entries) => entries.iter().for_each(|entry| self.entry(number, entry, report)),
            Statement::Unreadable => self.encounter.complete = false,
            // These belong to the file, or to the fight.
            _ => return,
        }
        report.add_faults(number, &line.faults);
    }

    fn entry(&mut self, line: usize, entry: &Entry, report: &mut Report) {
        let shelf = self.around.shelf;
        if is_a_total(entry) && entry.name.as_ref().is_none_or(|name| !shelf.knows(&name.text)) {
            return report.add(
                Diagnostic::new(Code::NotACreature, entry.at.on(line), "This looks like a sum or a reward, so it is not counted")
                    .help("The XP is added up for you. To keep the line, start it with `#`, `note:` or `treasure:`.")
                    .fix("Make it a note", [Edit::insert(entry.at.on(line).start(), "note: ")]),
            );
        }
        let counted = if self.side == Side::Ally && Character::is_meant_by(entry, shelf) {
            let guest = Character::read(line, entry, shelf, report);
            self.encounter.party_complete &= guest.is_some();
            guest.map(|guest| self.guests.push(guest))
        } else {
            let (side, wave) = (self.side, self.encounter.waves.len() - 1);
            let creature = Creature::read(line, entry, Naming::of(entry, shelf), shelf, report);
            creature.map(|creature| self.encounter.creatures.push(Creature { side, wave, ..creature }))
        };
        self.encounter.complete &= counted.is_some();
    }

    fn hazard(&mut self, line: usize, entry: &Entry, keyword: Option<Keyword>, report: &mut Report) {
        let clean = report.is_clean(|report| {
            report.add_faults(line, &entry.faults);
            for property in &entry.properties {
                let text = match &property.value {
                    Property::FixedInit(_) => continue,
                    known if OF_HAZARD.contains(&known.name()) => continue,
                    other => Word { text: other.to_string(), at: property.at },
                };
                report.add(unknown_property(&text, "a trap or an event", OF_HAZARD).on_line(line));
            }
            if let Some(count) = &entry.count {
                report.add(
                    Diagnostic::new(Code::InvalidCount, count.at.on(line), "A trap or an event has no count")
                        .help("Give each a line of its own. If this is its XP, write `xp` before it."),
                );
            }
        });
        self.encounter.complete &= clean;
        let unnamed = if keyword == Some(Keyword::Trap) { "Trap" } else { "Event" };
        self.encounter.hazards.extend(clean.then(|| Hazard {
            at: entry.at.on(line),
            name: entry.name.as_ref().map_or(unnamed, |name| &name.text).to_owned(),
            figures: Figures::default().with(entry.properties.iter().map(|property| &property.value)),
            acts: entry.has("init") || entry.has("init fixed"),
            hidden: entry.has("hidden"),
        }));
    }
}

/// `Total: 450 xp`, `Reward: 50 gp`, or `450 XP` alone.
fn is_a_total(entry: &Entry) -> bool {
    match &entry.name {
        Some(name) => {
            const WORDS: [&str; 8] =
                ["total", "subtotal", "xp", "adjusted", "bonus", "reward", "rewards", "experience"];
            name.text.split(' ').all(|word| WORDS.iter().any(|own| own.eq_ignore_ascii_case(word)))
        }
        None => entry.count.is_none() && entry.has("xp") && !entry.has("cr") && !entry.has("like"),
    }
}
