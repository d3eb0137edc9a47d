//! Finds the dice under the cursor, wherever they stand: also in a note or a comment.

use crate::dice::Dice;
use crate::syntax::Line;
use crate::text::Cols;

/// How far to look on each side, in bytes.
const REACH: usize = 40;

/// The longest stretch around a column that reads as dice.
pub(in crate::ide) fn dice_at(text: &str, line: &Line, column: usize) -> Option<(Cols, Dice)> {
    // In `1d4 + 2 orcs` the grammar knows better where the dice end.
    let mut counts = line.entries().iter().filter_map(|entry| entry.count.as_ref().map(|count| count.at));
    let within = counts
        .find(|at| at.touches(column))
        .unwrap_or(Cols::new(column.saturating_sub(REACH), text.len().min(column + REACH)));
    let byte =
        |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).map_or(b' ', u8::to_ascii_lowercase);
    let is_start = |&at: &usize| {
        let before = byte(at.checked_sub(1));
        b"0123456789d(".contains(&byte(Some(at)))
            && (!before.is_ascii_alphanumeric()
                || (before == b'x' && !byte(at.checked_sub(2)).is_ascii_alphanumeric()))
    };
    let is_end = |&at: &usize| {
        b"0123456789%)hl".contains(&byte(at.checked_sub(1))) && !byte(Some(at)).is_ascii_alphanumeric()
    };
    let ends: Vec<usize> = (column..=within.end).filter(is_end).collect();
    let stretches = (within.start..=column)
        .filter(is_start)
        .flat_map(|start| ends.iter().map(move |&end| Cols::new(start, end)));
    let read = stretches.filter_map(|at| {
        Some((at, text.get(at.start..at.end).filter(|text| text.contains(['d', 'D']))?.parse::<Dice>().ok()?))
    });
    read.max_by_key(|(at, _)| at.end - at.start)
}
