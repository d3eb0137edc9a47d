//! Writes an order into the `initiative` block, changing as little as it can.

use std::collections::HashSet;

use crate::bestiary::StatBlock;
use crate::combat::initiative::{Standing, ranked};
use crate::content::HitPoints;
use crate::model::{Encounter, Fight, FightRow, Lineup};
use crate::syntax::{Document, Keyword, row_start, written_name};
use crate::text::{Cols, Edit, Position, key};

pub(super) enum Placed<'a> {
    Old { row: &'a FightRow, score: Option<i32> },
    New { name: &'a str, score: Option<i32>, hp: Option<&'a HitPoints> },
}

pub(super) fn write(document: &Document, encounter: &Encounter, order: &[Placed]) -> Option<Edit> {
    match &encounter.fight {
        Some(fight) => reorder(document, fight, order),
        None => new_block(document, encounter, order),
    }
}

/// Each row's index and score, in the order of their turns. `scored` gives one of them a score first.
pub(super) fn ranked_rows(fight: &Fight, scored: Option<(usize, i32)>) -> Vec<(usize, Option<i32>)> {
    ranked(fight.rows.iter().enumerate().map(|(index, row)| {
        let score = scored.filter(|&(own, _)| own == index).map(|(_, score)| score).or(row.score);
        ((index, score), Standing { score, initiative: row.initiative, is_new: score != row.score })
    }))
}

/// Sorts the rows, perhaps with a new score for one of them.
pub(super) fn sort(document: &Document, fight: &Fight, scored: Option<(usize, i32)>) -> Option<Edit> {
    let placed = |(index, score)| Placed::Old { row: &fight.rows[index], score };
    reorder(document, fight, &ranked_rows(fight, scored).into_iter().map(placed).collect::<Vec<_>>())
}

/// A score of two digits that was typed over a `?` pushes its row out of line. This takes a space back.
pub fn realign(document: &Document, fight: &Fight) -> Vec<Edit> {
    let name_column = document.indentation(fight.line).len() + row_start(None, false).len();
    let rows = fight.rows.iter().filter_map(|row| Some((row.line, row.written(document)?)));
    if !rows.clone().any(|(_, row)| row.name_at.start == name_column) {
        return Vec::new();
    }
    let edit = |(line, row): (usize, &crate::syntax::Row)| {
        let score = row.score_at.filter(|at| at.end == name_column && at.start + 2 == at.end)?;
        let space = Cols::new(score.start - 1, score.start);
        let is_pushed =
            row.name_at.start == name_column + 1 && document.line_text(line)[..score.start].ends_with("  ");
        is_pushed.then(|| Edit::replace(space.on(line), ""))
    };
    rows.filter_map(edit).collect()
}

/// Rows at the bottom for those who are on no roster.
pub(super) fn add_newcomers(document: &Document, fight: &Fight, names: &[String], like: &StatBlock) -> Edit {
    let (margin, hp) = (Margin::of(document, fight), like.figures.hp.as_ref());
    let row = |name: &String| {
        let start = row_text(document, &Placed::New { name, score: None, hp }, &margin);
        format!("{start}{} like {}", if hp.is_some() { ',' } else { ':' }, written_name(&like.name))
    };
    let last = fight.rows.last().map_or(fight.line, |row| row.line);
    document.insert_below(last, &names.iter().map(row).collect::<Vec<_>>().join("\n"))
}

/// The keys of the names on the rows, and of those on the roster who have yet to join.
pub(super) fn names_in_use(encounter: &Encounter, fight: &Fight) -> HashSet<String> {
    let roster = Lineup::fullest(encounter).map(|lineup| lineup.combatants).unwrap_or_default();
    fight
        .rows
        .iter()
        .map(|row| &row.name)
        .chain(roster.iter().map(|one| &one.name))
        .map(|name| key(name))
        .collect()
}

/// A row for the other half of someone who has split, just below their own.
pub(super) fn add_half(
    document: &Document,
    encounter: &Encounter,
    fight: &Fight,
    id: usize,
    hp: i32,
) -> Option<Edit> {
    let (row, margin) = (&fight.rows[id], Margin::of(document, fight));
    let taken = names_in_use(encounter, fight);
    let kind = row.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    let name = &(2..).map(|number| format!("{kind} {number}")).find(|name| !taken.contains(&key(name)))?;
    let hp = Some(&HitPoints::from(hp));
    let start = row_text(document, &Placed::New { name, score: row.score, hp }, &margin);
    Some(
        document
            .insert_below(row.line, &format!("{start}, like {}", written_name(&row.block.as_ref()?.name))),
    )
}

/// Moves the `>` to the row with this index, or takes it away.
pub(super) fn move_mark(document: &Document, fight: &Fight, to: Option<usize>) -> Vec<Edit> {
    let margin = Margin::of(document, fight);
    let edit = |index: usize| {
        let (line, row) = (fight.rows[index].line, fight.rows[index].written(document)?);
        let start = row.score_at.unwrap_or(row.name_at).start;
        let is_spaces = |end: usize| document.line_text(line)[..end].bytes().all(|byte| byte == b' ');
        let (cols, text) = match (&margin, row.turn) {
            (Margin::Aligned(_), Some(mark)) if is_spaces(mark.start) => (mark, " "),
            (_, Some(mark)) if document.line_text(line)[mark.end..].starts_with('\t') => (mark, ""),
            (_, Some(mark)) => (Cols::new(mark.start, start), ""),
            (Margin::Aligned(header), None) if start >= header.len() + 2 && is_spaces(start) => {
                (Cols::new(header.len(), header.len() + 1), ">")
            }
            (_, None) => (Cols::point(start), "> "),
        };
        Some(Edit::replace(cols.on(line), text))
    };
    if fight.turn() == to {
        return Vec::new();
    }
    [fight.turn(), to].into_iter().flatten().filter_map(edit).collect()
}

fn new_block(document: &Document, encounter: &Encounter, order: &[Placed]) -> Option<Edit> {
    let (last, _) = document
        .statements(encounter.lines.clone())
        .rfind(|(_, line)| !line.keyword().is_some_and(Keyword::belongs_to_file))?;
    let indentation = document.body_indentation(encounter.lines.clone());
    let margin = Margin::Aligned(indentation.clone());
    let rows: String =
        order.iter().map(|placed| format!("\n{}", row_text(document, placed, &margin))).collect();
    Some(document.insert_below(last, &format!("{indentation}initiative round 1{rows}")))
}

/// Rows trade places, each with the comments just above it. Any other line stays where it is.
fn reorder(document: &Document, fight: &Fight, order: &[Placed]) -> Option<Edit> {
    let margin = Margin::of(document, fight);
    let is_comment = |&line: &usize| {
        document.line(line).is_some_and(|line| line.layout.is_blank() && line.layout.comment.is_some())
    };
    let comments_above = |row: &FightRow| {
        (fight.line + 1..row.line).rev().take_while(is_comment).last().unwrap_or(row.line)..row.line
    };
    let copy = |lines: std::ops::Range<usize>| lines.map(|line| document.line_text(line).into_owned());
    let with_comments = |placed: &Placed| {
        let comments = if let Placed::Old { row, .. } = placed { comments_above(row) } else { 0..0 };
        copy(comments).chain([row_text(document, placed, &margin)])
    };
    let (mut lines, mut next, mut order) = (Vec::new(), fight.line + 1, order.iter());
    for (slot, placed) in fight.rows.iter().zip(&mut order) {
        lines.extend(copy(next..comments_above(slot).start).chain(with_comments(placed)));
        next = slot.line + 1;
    }
    lines.extend(order.flat_map(with_comments));

    let old: Vec<String> = copy(fight.line + 1..next).collect();
    let same_above = old.iter().zip(&lines).take_while(|(old, new)| old == new).count();
    let start: Position = document.end_of_line(fight.line + same_above);
    let text: String = lines[same_above..].iter().map(|line| format!("\n{line}")).collect();
    (old != lines).then(|| Edit { start, end: document.end_of_line(next - 1), text })
}

/// What stands before a row's score.
enum Margin {
    /// After this indentation come two columns for the `>`, and scores are aligned right.
    Aligned(String),
    /// The DM lays rows out another way, with tabs or none.
    Plain(String),
}

impl Margin {
    fn of(document: &Document, fight: &Fight) -> Self {
        let header = document.indentation(fight.line);
        match fight.rows.iter().find(|row| !row.has_turn).map(|row| document.indentation(row.line)) {
            Some(own) if own.len() <= header.len() || own.ends_with('\t') => Self::Plain(own),
            _ => Self::Aligned(header),
        }
    }

    fn before_name(&self, score: Option<i32>, has_turn: bool) -> String {
        let start = row_start(score, has_turn);
        match self {
            Self::Aligned(indentation) => format!("{indentation}{start}"),
            Self::Plain(indentation) => format!("{indentation}{}", start.trim_start()),
        }
    }
}

fn row_text(document: &Document, placed: &Placed, margin: &Margin) -> String {
    match placed {
        Placed::Old { row, score } if *score == row.score => document.line_text(row.line).into_owned(),
        Placed::Old { row, score } => {
            let name_start = document
                .line(row.line)
                .and_then(|line| line.row())
                .map_or(0, |written| written.name_at.start);
            margin.before_name(*score, row.has_turn) + &document.line_text(row.line)[name_start..]
        }
        Placed::New { name, score, hp } => {
            let hp = hp.map(|points| format!(": hp {}/{}", points.current.unwrap_or(points.max), points.max));
            format!("{}{}{}", margin.before_name(*score, false), written_name(name), hp.unwrap_or_default())
        }
    }
}
