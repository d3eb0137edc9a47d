//! What each column holds, from the many ways to head it.

use super::rows::Row;
use crate::import::formats::value::ability;
use crate::import::prose::{ABILITIES, pattern};

pub struct Headings {
    printed: Vec<String>,
    columns: Vec<&'static str>,
}

impl Headings {
    /// A row of headings has one for the name, and one for a figure.
    pub fn of(row: &Row) -> Option<Self> {
        let mut columns: Vec<_> = row.cells.iter().map(|cell| column(cell)).collect();
        if columns.contains(&"xp each") {
            columns.iter_mut().filter(|column| **column == "xp").for_each(|column| *column = "xp total");
        }
        let is_figure = |column: &&str| matches!(*column, "cr" | "xp" | "xp each" | "ac" | "hp" | "count");
        (columns.contains(&"name") && columns.iter().any(is_figure))
            .then(|| Self { printed: row.cells.clone(), columns })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|own| *own == column)
    }

    pub fn has(&self, column: &str) -> bool {
        self.position(column).is_some()
    }

    /// Empty if there is no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        self.position(column).and_then(|at| row.cells.get(at)).map_or("", String::as_str)
    }

    /// Each cell, after its heading and its column.
    pub fn with<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, &'static str, String)> {
        let headings = self.printed.iter().zip(&self.columns);
        headings.zip(&row.cells).map(|((heading, &column), cell)| (heading.as_str(), column, cell.clone()))
    }

    /// In a table from `enc export`, XP is for each creature and no cell is merged.
    pub fn are_exported(&self) -> bool {
        ["xp", "encounter", "wave", "side", "count", "nickname"]
            .iter()
            .all(|own| self.printed.iter().any(|one| one == own))
    }

    /// Whether the row adds up those above it.
    pub fn is_sum(&self, row: &Row) -> bool {
        let name = Some(self.cell(row, "name")).filter(|name| !name.is_empty()).or(row.filled().next());
        self.cell(row, "cr").is_empty()
            && !self.are_exported()
            && name.is_some_and(|name| pattern!(r"(?i)^(grand |sub-?)?(totals?|sum)( xp)?:?$").is_match(name))
    }
}

/// Empty for a column that is only a comment.
pub fn column(heading: &str) -> &'static str {
    let lower = pattern!(r"([a-z]{2})([A-Z])").replace_all(heading, "$1 $2").to_lowercase();
    let is_filler = |word: &&str| matches!(*word, "avg" | "average" | "base" | "value" | "of" | "ft");
    let words: Vec<_> = lower
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty() && !is_filler(word))
        .collect();
    let words = words.join(" ");
    if let Some(at) = ability(words.trim_end_matches(" score")) {
        return ABILITIES[at];
    }
    if let Some(found) =
        pattern!(r"^(total )?(?:e?xp|experience|xps)(?: points?| reward| award)?(?: (.*))?$").captures(&words)
    {
        return match (found.get(1), found.get(2).map_or("", |rest| rest.as_str())) {
            (None, "" | "xp") => "xp",
            (None, "each" | "ea" | "per" | "per creature" | "per monster") => "xp each",
            (Some(_), "") | (None, "total" | "sum") => "xp total",
            _ => "",
        };
    }
    match words.as_str() {
        "name" | "monster" | "creature" | "monster name" | "creature name" | "enemy name" => "name",
        "cr"
        | "challenge"
        | "challenge rating"
        | "challenge rating cr"
        | "challenge xp"
        | "cr xp"
        | "challenge rating xp" => "cr",
        "ac" | "armor class" | "armour class" | "armor class ac" | "armour class ac" => "ac",
        "hp" | "hit points" | "hitpoints" | "hit points hp" | "health" | "hp each" => "hp",
        "max hp" | "hp max" | "maximum hp" | "max hit points" | "hit point maximum" => "max hp",
        "hit dice" | "hd" | "hp dice" | "hp formula" => "hit dice",
        "init"
        | "initiative"
        | "init bonus"
        | "init mod"
        | "init modifier"
        | "initiative bonus"
        | "initiative mod"
        | "initiative modifier" => "init",
        "speed" | "speeds" | "movement" => "speed",
        "type" | "creature type" | "monster type" => "type",
        "size" => "size",
        "tags" => "tags",
        "sources" => "sources",
        "encounter" | "encounter name" | "encounter title" | "fight" => "encounter",
        "count" | "qty" | "quantity" | "number" | "num" | "amount" | "how many" | "number appearing"
        | "no appearing" | "number monsters" | "number creatures" => "count",
        "monsters" | "creatures" if lower.contains('#') => "count",
        "side" => "side",
        "wave" => "wave",
        "nickname" => "nickname",
        _ => "",
    }
}
