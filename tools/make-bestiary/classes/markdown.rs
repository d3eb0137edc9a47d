//! Reads the classes of SRD 5.2.1 from the tables of its Markdown transcription.

use super::table::Table;
use crate::model::Result;
use crate::source::find;
use enc::import::prose::{number, pattern};

pub fn read(text: &str) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for part in text.split("\n## ").skip(1) {
        let (name, body) = part.split_once('\n').ok_or("a class ends at its heading")?;
        tables.push(table(name, body).map_err(|error| format!("{name}: {error}"))?);
    }
    Ok(tables)
}

fn table(name: &str, body: &str) -> Result<Table> {
    let traits = captioned(&format!("Core {name} Traits"), body)?;
    let hit_die = find(pattern!(r"Hit Point Die</td>\s*<td>D(\d+) "), traits)?;
    let saves = find(pattern!(r"Saving Throw Proficiencies</td>\s*<td>(\w+) and (\w+)</td>"), traits)?;
    let features = captioned(&format!("{name} Features"), body)?;
    // The level, the proficiency bonus and the features are the first three columns.
    let rows = pattern!(r"<tr>\s*<td>(\d+)</td>\s*<td>\+\d</td>\s*<td>(?:—|([^<]+))</td>")
        .captures_iter(features)
        .map(|row| Ok((number(&row[1])?, row.get(2).map_or("", |cell| cell.as_str()).to_owned())))
        .collect::<Result<_>>()?;
    Ok(Table {
        name: name.to_owned(),
        hit_die: number(&hit_die[1])?,
        saves: vec![saves[1].to_owned(), saves[2].to_owned()],
        rows,
    })
}

/// Gives the HTML of the table under a bold caption.
fn captioned<'a>(caption: &str, body: &'a str) -> Result<&'a str> {
    body.split_once(&format!("**{caption}**"))
        .and_then(|(_, rest)| rest.split_once("</table>"))
        .map(|(table, _)| table)
        .ok_or_else(|| format!("no table is captioned `{caption}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TINKER: &str = "# Classes\n## Tinker\n**Core Tinker Traits**\n<table>\n\
        <tr><td>Hit Point Die</td>\n<td>D10 per Tinker level</td></tr>\n\
        <tr><td>Saving Throw Proficiencies</td>\n<td>Wisdom and Strength</td></tr></table>\n\
        **Tinker Features**\n<table><tr><th>Level</th></tr>\n\
        <tr>\n<td>1</td>\n<td>+2</td>\n<td>Gadget, Lore</td>\n<td>3</td></tr>\n\
        <tr><td>2</td><td>+2</td><td>—</td><td>4</td></tr></table>\n\
        ### Tinker Subclass: Smith\n<table><tr><td>3</td><td>+2</td><td>Anvil</td></tr></table>";

    #[test]
    fn reads_only_the_two_tables_of_the_class_itself() {
        let tinker = read(TINKER).unwrap().remove(0);
        assert_eq!((tinker.name.as_str(), tinker.hit_die), ("Tinker", 10));
        assert_eq!(tinker.saves, ["Wisdom", "Strength"]);
        assert_eq!(tinker.rows, [(1, "Gadget, Lore".to_owned()), (2, String::new())]);
    }

    #[test]
    fn a_missing_table_is_an_error() {
        assert!(read(&TINKER.replace("**Tinker Features**", "")).is_err());
    }
}
