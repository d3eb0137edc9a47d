//! Reads an encounter's lines into an [`Encounter`].

use std::ops::Range;
use std::sync::Arc;

use super::creature::Naming;
use super::encounter::{Hazard, Wave};
use super::report::Report;
use super::{Character, Creature, Encounter, Party, Rating, Settings, Shelf, fight, party, rating, titles};
use crate::bestiary::Figures;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::Budget;
use crate::syntax::vocabulary::OF_HAZARD;
use crate::syntax::{Document, Entry, Keyword, Line, Property, Section, Side, Statement, unknown_property};
use crate::text::{Word, key, list, nearest};

/// What every encounter in a file is read against.
pub(super) struct Surroundings<'a> {
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub shelf: &'a Shelf,
}

struct Reader<'a> {
    around: &'a Surroundings<'a>,
    encounter: Encounter,
    side: Side,
    /// Allies who have a level.
    guests: Vec<Character>,
    absent: Vec<(usize, &'a Word)>,
}

pub(super) fn read(
    lines: Range<usize>,
    party: Option<Arc<Party>>,
    around: &Surroundings,
    report: &mut Report,
) -> Encounter {
    let encounter = Encounter {
        title: None,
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
    let mut encounter = reader.gather_party(report);
    fight::read(&mut encounter, around, report);
    encounter.rating = Rating::of(&encounter, around.settings.reading);
    rating::check_target(&encounter, report);
    super::cautions::check(&encounter, around.document, report);
    titles::check_encounter(&encounter, around, report);
    encounter
}

fn own_party(lines: Range<usize>, around: &Surroundings, report: &mut Report) -> Option<Arc<Party>> {
    let own = around.document.statements(lines).filter(|(_, line)| line.is_of_party());
    let (header, _) = own.clone().next()?;
    Some(Arc::new(Party::read(header, own, around.shelf, report)))
}

impl<'a> Reader<'a> {
    fn line(&mut self, number: usize, line: &'a Line, report: &mut Report) {
        let keyword = line.keyword();
        if line.is_of_party() || (keyword.is_none() && line.context.section == Section::Rows) {
            return;
        }
        self.side = keyword.and_then(Keyword::side).unwrap_or(self.side);
        match &line.statement {
            Statement::Encounter(title) => {
                self.encounter.title = title.as_ref().map(|title| title.word.text.clone())
            }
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
                    .fix("Make it a note", [crate::text::Edit::insert(entry.at.on(line).start(), "note: ")]),
            );
        }
        let counted = if self.side == Side::Ally && Character::is_meant_by(entry) {
            Character::read(line, entry, shelf, report).map(|guest| self.guests.push(guest))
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
        }));
    }

    /// Settles who is there: the party, less the absent, plus the guests.
    fn gather_party(mut self, report: &mut Report) -> Encounter {
        let encounter = &mut self.encounter;
        let party = encounter.party.clone();
        let mut companions = party.as_ref().map(|party| party.companions.clone()).unwrap_or_default();
        if let Some(party) = &party {
            (encounter.characters, encounter.budget) = (Arc::clone(&party.characters), party.budget);
            encounter.complete &= party.complete;
        }
        if !self.absent.is_empty() || !self.guests.is_empty() {
            let mut present = encounter.characters.to_vec();
            for (line, name) in self.absent {
                let repeated = encounter.absent.iter().any(|earlier| key(earlier) == key(&name.text));
                if leave_out(&name.text, &mut present, &mut companions) {
                    encounter.absent.push(name.text.clone());
                } else if !repeated && party.as_ref().is_none_or(|party| party.complete) {
                    report.add(unknown_character(line, name, &encounter.characters));
                    encounter.complete = false;
                }
            }
            self.guests
                .iter_mut()
                .for_each(|guest| guest.name = guest.name.take().or(Some("Ally".to_owned())));
            Character::number(&mut self.guests);
            present.append(&mut self.guests);
            encounter.budget = party::budget(&present, self.around.settings.edition);
            encounter.characters = present.into();
        }
        encounter.listed = encounter.creatures.len();
        encounter.creatures.append(&mut companions);
        self.encounter
    }
}

/// `Total: 450 xp`, `Reward: 50 gp`, or `450 XP` alone.
fn is_a_total(entry: &Entry) -> bool {
    match &entry.name {
        Some(name) => {
            name.text.len() <= 7 && ["total", "xp", "reward", "rewards"].contains(&key(&name.text).as_str())
        }
        None => entry.count.is_none() && entry.has("xp") && !entry.has("cr") && !entry.has("like"),
    }
}

fn leave_out(name: &str, present: &mut Vec<Character>, companions: &mut Vec<Creature>) -> bool {
    let companions_before = companions.len();
    companions.retain(|companion| key(companion.label()) != key(name) && key(&companion.name) != key(name));
    let mut found = companions.len() < companions_before;
    *present = std::mem::take(present)
        .into_iter()
        .flat_map(|character| {
            character.without(name).inspect(|_| found = true).unwrap_or_else(|| vec![character])
        })
        .collect();
    found
}

fn unknown_character(line: usize, name: &Word, characters: &[Character]) -> Diagnostic {
    let names: Vec<String> = characters.iter().flat_map(Character::names).take(12).collect();
    let first_name =
        names.iter().find(|full| full.split(' ').next().is_some_and(|first| key(first) == key(&name.text)));
    let likely =
        first_name.map(String::as_str).or_else(|| nearest(&name.text, names.iter().map(String::as_str)));
    let unknown = Diagnostic::new(
        Code::UnknownCharacter,
        name.at.on(line),
        format!("No one in the party is called {}", quoted(&name.text)),
    )
    .suggest(likely);
    if names.is_empty() { unknown } else { unknown.help(format!("The party has {}.", list(&names, "and"))) }
}
