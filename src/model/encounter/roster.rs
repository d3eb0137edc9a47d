//! Reads an encounter's lines into an [`Encounter`].

use std::ops::Range;
use std::sync::Arc;

use super::naming::Naming;
use super::{
    CreatureEntry, Encounter, Hazard, Played, Rating, Wave, attendance, cautions, fight, indentation, rating,
    remark, titles,
};
use crate::content::Figures;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::model::{Character, Definitions, Party};
use crate::rules::Budget;
use crate::syntax::vocabulary::OF_HAZARD;
use crate::syntax::{Entry, Keyword, Line, Property, Section, Side, Statement, unknown_property};
use crate::text::{Cols, Edit, Word};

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
    indentation::check_roster(&encounter, around, report);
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
            Statement::Entries(_) => self.entries(number, line, report),
            Statement::Unreadable => self.encounter.complete = false,
            // These belong to the file, or to the fight.
            _ => return,
        }
        report.add_faults(number, &line.faults);
    }

    fn entries(&mut self, number: usize, line: &Line, report: &mut Report) {
        let (definitions, text) = (self.around.definitions, self.around.document.line_text(number));
        if let Some(question) = remark::check_label(number, line, &text, definitions) {
            report.add(question);
            self.encounter.complete = false;
        }
        for entry in line.entries() {
            if let Some(at) = total(entry, line.label(&text), definitions) {
                report.add(
                    Diagnostic::new(Code::NotACreature, at.on(number), "This looks like a sum or a reward, so it is not counted")
                        .help("The XP is added up for you. To keep the line, start it with `#`, `note:` or `treasure:`.")
                        .fix("Make it a note", [Edit::insert(at.on(number).start(), "note: ")]),
                );
            } else if self.side == Side::Ally && Character::is_meant_by(entry, definitions) {
                match Character::read(number, entry, definitions, report) {
                    Some(guest) => self.guests.push(guest),
                    None => self.encounter.party_complete = false,
                }
            } else {
                match self.creature(number, line, &text, entry, report) {
                    Some(creature) => self.encounter.creatures.push(creature),
                    None => self.encounter.complete = false,
                }
            }
        }
    }

    fn creature(
        &self,
        number: usize,
        line: &Line,
        text: &str,
        entry: &Entry,
        report: &mut Report,
    ) -> Option<CreatureEntry> {
        let definitions = self.around.definitions;
        let naming = Naming::of(entry, text, definitions);
        if let Some(error) = remark::check(number, line, text, entry, &naming, definitions) {
            report.add_faults(number, &entry.faults);
            report.add(error);
            return None;
        }
        let side = if naming.is_remarked("ally") { Side::Ally } else { self.side };
        let creature = CreatureEntry::read(number, entry, naming, definitions, report)?;
        Some(CreatureEntry { side, wave: self.encounter.waves.len() - 1, ..creature })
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

/// The place of `Total: 450 xp`, `**Reward:** 50 gp`, or `450 XP` alone.
fn total(entry: &Entry, label: Option<Word>, definitions: &Definitions) -> Option<Cols> {
    const WORDS: [&str; 8] =
        ["total", "subtotal", "xp", "adjusted", "bonus", "reward", "rewards", "experience"];
    let is_a_sum =
        |name: &Word| name.text.split(' ').all(|word| WORDS.iter().any(|own| own.eq_ignore_ascii_case(word)));
    let Some(name) = &entry.name else {
        return (entry.count.is_none() && entry.has("xp") && !entry.has("cr") && !entry.has("like"))
            .then_some(entry.at);
    };
    let at = label
        .filter(is_a_sum)
        .map(|label| label.at.through(entry.at))
        .or(is_a_sum(name).then_some(entry.at))?;
    (!definitions.knows(&name.text)).then_some(at)
}
