//! Reads an encounter's lines into an [`Encounter`].

use std::ops::Range;
use std::sync::Arc;

use super::naming::Naming;
use super::{
    CarryOver, CreatureEntry, Encounter, Hazard, Played, Rating, Wave, attendance, cautions, fight, guests,
    hazard, indentation, rating, remark, surprise, titles,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::model::{Character, Definitions, Party};
use crate::rules::Budget;
use crate::syntax::{Entry, Keyword, Line, Section, Side, Statement};
use crate::text::{Cols, Edit, Word};

struct Reader<'a> {
    around: &'a Surroundings<'a>,
    encounter: Encounter,
    side: Side,
    /// Allies who have a level.
    guests: Vec<Character>,
    /// Each of these names comes with its line.
    absent: Vec<(usize, &'a Word)>,
    surprised: Vec<(usize, &'a Word)>,
}

/// `heading` is the title for one that has none. `absences` are the `absent` lines above it that hold for it.
pub(in crate::model) fn read(
    lines: Range<usize>,
    heading: Option<&str>,
    party: Option<Arc<Party>>,
    absences: &[usize],
    around: &Surroundings,
    report: &mut Report,
) -> Encounter {
    let encounter = Encounter {
        title: heading.map(str::to_owned),
        played: None,
        carry_over: None,
        surprised: Vec::new(),
        party_complete: true,
        party: own_party(lines.clone(), around, report).or(party.clone()),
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
    let mut reader = Reader {
        around,
        encounter,
        side: Side::Enemy,
        guests: Vec::new(),
        absent: Vec::new(),
        surprised: Vec::new(),
    };
    let has_own_party = reader.encounter.party.as_ref().is_some_and(|own| own.kind == Kind::OfEncounter);
    let above = absences
        .iter()
        .filter(|_| !has_own_party)
        .flat_map(|&line| around.document.statements(line..line + 1));
    for (number, line) in above.chain(around.document.statements(reader.encounter.lines.clone())) {
        reader.line(number, line, report);
    }
    let mut encounter = reader.encounter;
    attendance::settle(&mut encounter, &reader.absent, reader.guests, around, report);
    surprise::settle(&mut encounter, &reader.surprised, report);
    fight::read(&mut encounter, around, report);
    encounter.rating = Rating::of(&encounter, around.settings.reading);
    // Advice on a fight that is over comes too late.
    if !encounter.is_over() {
        rating::check_target(&encounter, report);
        rating::check_waves(&encounter, around.document, report);
        cautions::check(&encounter, around.document, report);
    }
    hazard::check_lairs(&encounter, around.settings.edition, around.document, report);
    guests::check_own_party(&encounter, party.as_deref(), around.document, report);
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
            Statement::Wave { number: written, round, .. } => self.encounter.waves.push(Wave {
                line: Some(number),
                number: *written,
                round: *round,
                is_phase: keyword == Some(Keyword::Phase),
            }),
            Statement::Target(tier, at) => self.encounter.target = tier.map(|tier| (tier, at.on(number))),
            Statement::Absent(names) => self.absent.extend(names.iter().map(|name| (number, name))),
            Statement::Note(text) => {
                self.encounter.notes.extend(keyword.map(|keyword| (keyword, text.clone())))
            }
            Statement::Surprised(names) => self.surprised.extend(names.iter().map(|name| (number, name))),
            Statement::CarryOver(from) => {
                let from = from.as_ref().map(|title| title.word.clone());
                self.encounter.carry_over = Some(CarryOver { line: number, from })
            }
            Statement::Hazard(entry, clauses) => {
                let hazard = Hazard::read(number, line, entry, clauses, report);
                self.encounter.complete &= hazard.is_some();
                return self.encounter.hazards.extend(hazard);
            }
            Statement::Entries(_) | Statement::TableRow(_) => self.entries(number, line, report),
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
                let before = report.len();
                match self.creature(number, line, &text, entry, report) {
                    Some(creature) => self.encounter.creatures.push(creature),
                    None => {
                        self.encounter.complete = false;
                        if report.wants_suggestions()
                            && let Some((title, edits)) =
                                guests::fix(number, line, &self.encounter, self.around)
                        {
                            report.offer_since(before, title, edits);
                        }
                    }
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
        let waves = &self.encounter.waves;
        let above = self.encounter.creatures.last().map_or((0, 0), |above| (above.wave + 1, above.phase));
        let phase = above.1 + waves[above.0..].iter().filter(|wave| wave.is_phase).count();
        Some(CreatureEntry { side, wave: waves.len() - 1, phase, ..creature })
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
