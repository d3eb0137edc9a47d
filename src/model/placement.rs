//! Where an encounter starts, and lines that mean nothing where they stand.

use super::analysis::Surroundings;
use super::definitions::unknown_name;
use super::encounter::creature::count_or_label;
use super::encounter::hidden;
use super::encounter::naming::Naming;
use super::report::Report;
use super::{Definitions, Encounter};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Block, BlockKind, Document, Entry, Flavor, Keyword, Line, Side, Statement, mix};
use crate::text::{Edit, Word};

/// An encounter's place in the file.
pub(super) struct Placed<'a> {
    pub block: &'a Block,
    pub start: usize,
    /// The `absent` lines above it that hold for it.
    pub absences: Vec<usize>,
}

impl Placed<'_> {
    /// It covers all the text that the encounter is read from.
    pub fn digest(&self, document: &Document) -> u64 {
        let absences = self.absences.iter().filter_map(|&own| Some((own, document.line(own)?)));
        absences
            .fold(self.block.digest, |digest, (number, line)| mix(mix(digest, line.digest), number as u64))
    }
}

pub(super) fn encounters<'a>(around: &Surroundings<'a>, report: &mut Report) -> Vec<Placed<'a>> {
    let (mut placed, mut absences) = (Vec::new(), Vec::new());
    // Once a day has begun, this is how many of the absences are the whole file's.
    let mut of_file = None;
    for block in around.document.blocks() {
        if block.kind == BlockKind::Day {
            absences.truncate(*of_file.get_or_insert(absences.len()));
        }
        let start = match block.kind {
            BlockKind::Encounter => Some(block.lines.start),
            BlockKind::Preamble => opening(block, around),
            _ => None,
        };
        let takes_absences = of_file.is_some() || placed.is_empty();
        check(block, start, takes_absences.then_some(&mut absences), around, report);
        placed.extend(start.map(|start| Placed { block, start, absences: absences.clone() }));
    }
    placed
}

/// Checks a block's lines above `start`, which are in no encounter.
fn check(
    block: &Block,
    start: Option<usize>,
    mut absences: Option<&mut Vec<usize>>,
    around: &Surroundings,
    report: &mut Report,
) {
    let (document, is_loose) = (around.document, matches!(block.kind, BlockKind::Preamble | BlockKind::Day));
    for (number, line) in document.statements(block.lines.start..start.unwrap_or(block.lines.end)) {
        let at = line.layout.code.on(number);
        let misplaced = |keyword: Keyword| {
            Diagnostic::new(Code::Misplaced, at, format!("`{keyword}` belongs inside an encounter"))
                .help("Move it below an `encounter` line.")
        };
        match line.keyword() {
            Some(Keyword::Absent) if let Some(absences) = &mut absences => absences.push(number),
            Some(Keyword::Absent) => report.add(
                misplaced(Keyword::Absent).help("Above all of them, or under a `day`, it holds for several."),
            ),
            Some(Keyword::CarryOver)
                if block.kind == BlockKind::Day && line.statement == Statement::CarryOver(None) => {}
            Some(Keyword::CarryOver) => {
                report.add(misplaced(Keyword::CarryOver).help("Alone, it can stand under a `day` too."))
            }
            Some(keyword @ (Keyword::Trap | Keyword::Event)) => {
                let room = document
                    .insert_above(number, &format!("{}encounter", document.indentation(block.lines.start)));
                report.add(misplaced(keyword).fix("Start an encounter here", [room]))
            }
            Some(keyword) if keyword.needs_encounter() => report.add(misplaced(keyword)),
            None if is_loose && line.statement == Statement::Unreadable => {
                report.add_faults(number, &line.faults)
            }
            None if is_loose && has_monster(number, line, around) => report.add(
                Diagnostic::new(
                    Code::Misplaced,
                    at,
                    "These monsters are in no encounter, and are not counted",
                )
                .fix(
                    "Start an encounter here",
                    [around
                        .document
                        .insert_above(number, &format!("{}encounter", around.document.indentation(number)))],
                ),
            ),
            None if is_loose => report.add(stray_text(number, line, around)),
            _ => {}
        }
    }
}

/// Before any header, text is stray until a monster opens an encounter.
fn opening(block: &Block, around: &Surroundings) -> Option<usize> {
    let document = around.document;
    let opens = |&(number, line): &(usize, &Line)| {
        line.keyword().and_then(Keyword::side).is_some() || has_monster(number, line, around)
    };
    let may_be_a_monster =
        |line: &Line| line.keyword.is_none() && !line.entries().iter().any(|entry| entry.has("level"));
    let is_in_fence = document.flavor == Flavor::Markdown;
    let mut statements = document.statements(block.lines.clone());
    // A note's prose stands outside its fences, so a fence with no header holds nothing but a roster.
    let is_whole_fence = is_in_fence && document.line(block.lines.end).is_none();
    let (mut first, _) = statements
        .clone()
        .find(opens)
        .or_else(|| statements.find(|(_, line)| is_whole_fence && may_be_a_monster(line)))?;
    for (number, line) in document.statements(block.lines.start..first).rev() {
        // `target hard` above the monsters is part of their encounter, and so is a monster that we do not know.
        let belongs = match line.keyword() {
            Some(keyword) => !keyword.belongs_to_file(),
            None => may_be_a_monster(line) && (is_in_fence || (number + 1 == first && is_a_bare_name(line))),
        };
        if belongs {
            first = number;
        } else if !is_in_fence {
            break;
        }
    }
    Some(first)
}

/// `Ink Horror` is one. `A night in the marsh` and `Session 3: rain` are not.
fn is_a_bare_name(line: &Line) -> bool {
    let [entry] = line.entries() else { return false };
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase) || word == "of";
    entry.count.is_none()
        && entry.properties.is_empty()
        && entry.name.as_ref().is_some_and(|name| name.text.split(' ').all(is_capitalised))
}

fn has_monster(number: usize, line: &Line, around: &Surroundings) -> bool {
    line.entries()
        .iter()
        .any(|entry| is_monster(entry, &around.document.line_text(number), around.definitions))
}

/// `text` is that of its line.
pub(super) fn is_monster(entry: &Entry, text: &str, definitions: &Definitions) -> bool {
    let naming = Naming::of(entry, text, definitions);
    // `Goblins at the gate` may be a title, but `Ogre with 2 wolves` is none.
    let names_another = |words: &Word| hidden::companion_in(&words.text, definitions).is_some();
    entry.is_plainly_a_creature()
        || (naming.found.is_some() && (!naming.is_partial || naming.unread.iter().all(names_another)))
        || naming.name.is_some_and(|name| count_or_label(0, entry, &name, definitions).is_some())
}

fn stray_text(number: usize, line: &Line, around: &Surroundings) -> Diagnostic {
    let at = line.layout.code.on(number);
    let text = Word { text: around.document.slice(at), at: at.cols };
    let stray = Diagnostic::new(Code::StrayText, at, "This text is in no party or encounter, and is ignored");
    let stray = match line.entries().iter().any(|entry| entry.has("level")) {
        true => stray.help("Characters go under a `party` line."),
        false => unknown_name::with_keyword(stray, &text)
            .help("A monster goes under an `encounter` line, and a remark after a `#`."),
    };
    stray.fix("Make it a comment", [Edit::insert(at.start(), "# ")])
}

/// Says once why there is no rating, which a first-time user would otherwise have to guess.
pub(super) fn check_for_party(encounters: &[Encounter], document: &Document, report: &mut Report) {
    if let Some(encounter) = encounters.iter().find(|encounter| lacks_party(encounter)) {
        let at = document.start_of(encounter.line());
        report.add(
            Diagnostic::new(Code::NoParty, at, "There are no characters to rate this against")
                .help("Add a line like `party 4x level 3`."),
        );
    }
}

pub(super) fn lacks_party(encounter: &Encounter) -> bool {
    encounter.characters.is_empty()
        && encounter.party_complete
        && encounter.side(Side::Enemy).next().is_some()
}

pub(super) fn check_fences(document: &Document, report: &mut Report) {
    for &last in &document.cut_fences {
        let cut = Diagnostic::new(
            Code::UnclosedFence,
            document.start_of(last),
            "The fence ends here, and the lines after it are not read",
        );
        report.add(cut.help("Start the next line with the same `>` or indentation as this one."));
    }
}
