//! Beside a count, a column headed XP is for each creature in some sheets, and for the whole row in others.

use super::headings::Headings;
use super::numbers;
use super::rows::Row;
use crate::import::prose::pattern;
use crate::import::record::{Read, SourceMonster};
use crate::rules::Cr;

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Each,
    Total,
    Unknown,
}

impl Usage {
    /// Goes by the rows in which the CR accounts for the figure.
    pub fn of(headings: &Headings, rows: &[Row], delimiter: char) -> Self {
        if !headings.has("count") || !headings.has("xp") || headings.are_exported() {
            return Self::Each;
        }
        let mut shown = rows.iter().filter_map(|row| {
            let usual = headings.cell(row, "cr").parse::<Cr>().ok()?.xp().0;
            let count = count(headings, row, delimiter).filter(|&count| count > 1)?;
            Self::shown(whole(headings.cell(row, "xp"), delimiter)?, usual, count)
        });
        let first = shown.next().unwrap_or(Self::Unknown);
        if shown.all(|other| other == first) { first } else { Self::Unknown }
    }

    fn shown(xp: u64, usual: u64, count: u64) -> Option<Self> {
        // At CR 0, it is either 0 or 10.
        let usual = usual.max(10);
        if xp == usual {
            Some(Self::Each)
        } else {
            (Some(xp) == usual.checked_mul(count)).then_some(Self::Total)
        }
    }

    /// Leaves the monster with the XP for one.
    pub fn settle(
        self,
        monster: &mut SourceMonster,
        headings: &Headings,
        row: &Row,
        delimiter: char,
    ) -> Read<()> {
        let (mut usage, count) = (self, count(headings, row, delimiter));
        if monster.xp.is_empty() && monster.cr.is_empty() && headings.has("xp total") {
            (monster.xp, usage) = (headings.cell(row, "xp total").to_owned(), Self::Total);
        } else if headings.cell(row, "xp").is_empty() || !headings.has("count") || headings.are_exported() {
            return Ok(());
        }
        let Some(xp) = whole(&monster.xp, delimiter).filter(|&xp| xp > 0 && count != Some(1)) else {
            return Ok(());
        };
        let usual = monster.cr.parse::<Cr>().ok().map(|cr| cr.xp().0);
        let each = match usual.and_then(|usual| Self::shown(xp, usual, count.unwrap_or(1))).unwrap_or(usage) {
            Self::Each => Some(xp),
            Self::Total => {
                count.filter(|&count| count > 0 && xp.is_multiple_of(count)).map(|count| xp / count)
            }
            Self::Unknown => None,
        };
        monster.xp = each.map(|each| each.to_string()).unwrap_or_default();
        match (each, usual) {
            (None, None) => {
                return Err(format!(
                    "The {xp} XP of {} may be for each or for all of them. Give the XP for one, in a column headed XP Each.",
                    monster.name
                ));
            }
            (None, Some(_)) => {
                monster.doubts.push(format!("XP: {xp}, which may be for each or for all of them"))
            }
            (Some(_), _) => {}
        }
        Ok(())
    }
}

/// `None` for a range or dice.
fn count(headings: &Headings, row: &Row, delimiter: char) -> Option<u64> {
    match headings.cell(row, "count") {
        "" => Some(1),
        cell => whole(cell, delimiter),
    }
}

fn whole(cell: &str, delimiter: char) -> Option<u64> {
    let number = pattern!(r"(?i)\s*(\(.*|xp)$").replace(cell, "");
    numbers::plain(&number, delimiter, Some(0))?.parse().ok()
}
