//! Layouts that probably mean something else than they say, because an editor kept or lost an indentation.

use super::Encounter;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::analysis::Surroundings;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::syntax::{Document, Keyword, Line, Section, Side};
use crate::text::{Cols, Edit};

/// An indented `party` below the monsters is most likely meant for the encounters that follow.
pub(in crate::model) fn check_own_party(
    encounter: &Encounter,
    next: Option<&Encounter>,
    document: &Document,
    report: &mut Report,
) {
    let has_own = |one: &Encounter| one.party.as_ref().is_some_and(|party| party.kind == Kind::OfEncounter);
    if !has_own(encounter) {
        return;
    }
    let Some(party) = &encounter.party else { return };
    let below = || document.statements(party.line..encounter.lines.end);
    let is_last = below().all(|(_, line)| line.is_of_party());
    let follows_monsters = encounter.roster().first().is_some_and(|first| first.at.line < party.line);
    let follows_gap =
        document.line(party.line.saturating_sub(1)).is_some_and(|above| above.layout.is_blank());
    if !is_last || !follows_monsters || !(follows_gap || next.is_some_and(|next| !has_own(next))) {
        return;
    }
    let lines = party.line..below().next_back().map_or(party.line, |(last, _)| last) + 1;
    let (own, header) = (document.indentation(party.line), document.indentation(encounter.line()));
    let outdented = document.statements(lines.clone()).map(|(number, _)| {
        let deeper = document.indentation(number).get(own.len()..).unwrap_or_default().to_owned();
        reindent(document, number, header.clone() + &deeper)
    });
    let above_the_monsters = document.insert_above(encounter.line() + 1, &document.lines_text(lines.clone()));
    let message = "This party is indented, so it is for the encounter above it alone";
    let doubt = Diagnostic::new(Code::DoubtfulIndent, document.start_of(party.line), message)
        .help("A party for the encounters below starts at the margin. An encounter's own goes above its monsters.")
        .fix("Make it the party for the encounters below", outdented);
    report.add(
        doubt.fix("Keep it for this encounter alone", [above_the_monsters, document.remove_lines(lines)]),
    );
}

pub(super) fn check_roster(encounter: &Encounter, around: &Surroundings, report: &mut Report) {
    let document = around.document;
    // The last `allies`, `neutral` or `wave` line, and whether anything has stood inside it.
    let mut part: Option<(usize, &Line, bool)> = None;
    for (number, line) in document.statements(encounter.lines.clone()) {
        match (line.keyword(), &mut part) {
            (Some(Keyword::Monsters), _) => part = None,
            (Some(keyword), _) if keyword.side().is_some() => {
                part = Some((number, line, !line.entries().is_empty()))
            }
            (None, _) if line.context.section != Section::Roster || line.entries().is_empty() => {}
            (None, Some((_, header, has_members))) if line.layout.depth > header.layout.depth => {
                *has_members = true
            }
            (None, Some((header, _, true))) => {
                outdented_monster(number, *header, encounter, document)
                    .into_iter()
                    .for_each(|doubt| report.add(doubt));
                part = None;
            }
            _ => {}
        }
        indented_header(number, line, encounter, around).into_iter().for_each(|doubt| report.add(doubt));
    }
}

/// `header` is the line of the `allies`, `neutral` or `wave` that it still belongs to.
fn outdented_monster(
    number: usize,
    header: usize,
    encounter: &Encounter,
    document: &Document,
) -> Option<Diagnostic> {
    let keyword = document.line(header)?.keyword()?;
    let run = document.statements(number..encounter.lines.end).take_while(|(_, line)| line.keyword.is_none());
    let lines = number..run.last()?.0 + 1;
    let level = document.indentation(header);
    let indented = || {
        document.statements(lines.clone()).map(|(number, _)| reindent(document, number, format!("{level}  ")))
    };
    let at = document.start_of(number);
    if keyword.side() == Some(Side::Enemy) {
        let above = document.insert_above(header, &document.lines_text(lines.clone()));
        return Some(
            Diagnostic::new(
                Code::DoubtfulIndent,
                at,
                format!(
                    "This is still part of the {keyword} on line {}, though it is not indented under it",
                    header + 1
                ),
            )
            .fix(format!("Move it above that {keyword}"), [above, document.remove_lines(lines.clone())])
            .fix(format!("Indent it under that {keyword}"), indented()),
        );
    }
    let role = if keyword == Keyword::Allies { "an ally" } else { "neutral" };
    let monsters = document.insert_below(number - 1, &format!("{level}{}", Keyword::Monsters));
    Some(
        Diagnostic::new(
            Code::DoubtfulIndent,
            at,
            format!("This still counts as {role}, though it is not indented under `{keyword}`"),
        )
        .help("Enemies go above that line, or below a `monsters` line.")
        .fix("Make it an enemy", [monsters].into_iter().chain(indented()))
        .fix(format!("Indent it under `{keyword}`"), indented()),
    )
}

/// Indented, `creature Bog Imp: cr 1` is one more monster in the encounter above.
fn indented_header(
    number: usize,
    line: &Line,
    encounter: &Encounter,
    around: &Surroundings,
) -> Option<Diagnostic> {
    let entry = line
        .entries()
        .first()
        .filter(|entry| line.keyword.is_none() && entry.count.is_none() && !entry.quoted)?;
    let name = entry.name.as_ref().filter(|name| name.text.starts_with(char::is_lowercase))?;
    let keyword = Keyword::starting(&name.text).filter(|keyword| keyword.starts_block())?;
    let takes_a_cr = matches!(keyword, Keyword::Creature | Keyword::Class | Keyword::Spell)
        || !(keyword.defines() || keyword == Keyword::Table);
    if around.definitions.knows(&name.text) || (entry.has_own_worth() && !takes_a_cr) {
        return None;
    }
    if keyword == Keyword::Spell && around.document.indentation(number).is_empty() {
        let message = format!("{} is read as a monster, because of what follows it", quoted(&name.text));
        let doubt = Diagnostic::new(Code::DoubtfulIndent, name.at.on(number), message);
        return Some(doubt.help("A spell's figures go on indented lines below its name."));
    }
    let (document, message) =
        (around.document, format!("{} is indented, so it is read as a monster", quoted(&name.text)));
    Some(
        Diagnostic::new(Code::DoubtfulIndent, name.at.on(number), message)
            .help(format!("As a keyword, `{keyword}` starts at the margin."))
            .fix(
                "Move it to the margin",
                [reindent(document, number, document.indentation(encounter.line()))],
            ),
    )
}

fn reindent(document: &Document, number: usize, indentation: String) -> Edit {
    Edit::replace(Cols::new(0, document.indentation(number).len()).on(number), indentation)
}
