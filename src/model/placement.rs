//! Where an encounter starts, and lines that mean nothing where they stand.

use super::Encounter;
use super::analysis::Surroundings;
use super::definitions::unknown_name;
use super::encounter::creature::count_or_label;
use super::encounter::hidden;
use super::encounter::naming::Naming;
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Block, BlockKind, Document, Entry, Flavor, Keyword, Line, Side, Statement};
use crate::text::{Edit, Word};

/// Gives the first line of the block's encounter, if it has one.
pub(super) fn check(block: &Block, around: &Surroundings, report: &mut Report) -> Option<usize> {
    let start = match block.kind {
        BlockKind::Encounter => Some(block.lines.start),
        BlockKind::Preamble => opening(block, around),
        _ => None,
    };
    let is_loose = matches!(block.kind, BlockKind::Preamble | BlockKind::Day);
    for (number, line) in around.document.statements(block.lines.start..start.unwrap_or(block.lines.end)) {
        let at = line.layout.code.on(number);
        match line.keyword {
            Some((keyword, _)) if keyword.needs_encounter() => report.add(
                Diagnostic::new(Code::Misplaced, at, format!("`{keyword}` belongs inside an encounter"))
                    .help("Move it below an `encounter` line."),
            ),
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
    start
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
    let is_monster = |entry: &Entry| {
        let naming = Naming::of(entry, &around.document.line_text(number), around.definitions);
        // `Goblins at the gate` may be a title, but `Ogre with 2 wolves` is none.
        let names_another = |words: &Word| hidden::companion_in(&words.text, around.definitions).is_some();
        entry.is_plainly_a_creature()
            || (naming.found.is_some() && (!naming.is_partial || naming.unread.iter().all(names_another)))
            || naming.name.is_some_and(|name| count_or_label(0, entry, &name, around.definitions).is_some())
    };
    line.entries().iter().any(is_monster)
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
