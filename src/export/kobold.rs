//! Custom monsters for Kobold+ Fight Club, which imports no encounters and has the built-in monsters already.

use serde_json::{Map, Value, json};

use super::losses::Losses;
use super::{Selection, Written};
use crate::text::{capitalised, cell_text, joined};

/// It refuses a monster that lacks any of these.
const COLUMNS: [&str; 15] = [
    "name",
    "cr",
    "size",
    "type",
    "tags",
    "section",
    "alignment",
    "environment",
    "ac",
    "hp",
    "init",
    "lair",
    "legendary",
    "unique",
    "sources",
];

pub fn json(selection: &Selection, losses: &mut Losses) -> Written {
    let object = |row: [Value; 15]| COLUMNS.map(str::to_owned).into_iter().zip(row).collect::<Map<_, _>>();
    let monsters: Vec<_> = rows(selection, losses)?.into_iter().map(object).collect();
    let source = json!({"name": source(selection), "type": "Custom", "shortname": "ENC", "link": ""});
    Ok(format!("{:#}\n", json!({"sources": [source], "monsters": monsters})))
}

/// Neither file ends in a line break, which would be read as one more row.
pub fn sources_csv(selection: &Selection) -> String {
    format!("name,type,shortname,link\n{},Custom,ENC,", source(selection))
}

pub fn monsters_csv(selection: &Selection, losses: &mut Losses) -> Written {
    let mut lines = vec![COLUMNS.join(",")];
    losses.add(1, "source", " that arrives switched off: switch it on in Kobold+ to see its monsters");
    for row in rows(selection, losses)? {
        let cells = row.map(|cell| match cell {
            // It reads a comma in quotes, but has no way to write a quote.
            Value::String(text) => {
                losses.add(text.contains('"'), "name", " with quotes, written without");
                let text = cell_text(text.replace('"', "").trim());
                if text.contains(',') { format!("\"{text}\"") } else { text }
            }
            number => number.to_string(),
        });
        lines.push(cells.join(","));
    }
    Ok(lines.join("\n"))
}

/// Leaves out the punctuation that Kobold+ puts between sources and page numbers.
fn source(selection: &Selection) -> String {
    let words =
        selection.title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    capitalised(&joined(words.chain(["homebrew"]), " "))
}

fn rows(selection: &Selection, losses: &mut Losses) -> Written<Vec<[Value; 15]>> {
    losses.add(selection.encounters.len(), "encounter", ", since it imports only monsters");
    losses.characters(selection, "");
    let mut rows = Vec::new();
    for monster in &selection.homebrew {
        let Some(cr) = monster.figures.cr else {
            losses.add(1, "creature", " without a CR");
            continue;
        };
        losses.stat_block(monster);
        losses.lair_xp(monster);
        losses.add(monster.has_own_xp(), "XP figure", " that the CR does not give");
        let number = |number: Option<i32>| number.map_or(json!(""), Value::from);
        // Any text at all is a yes.
        let flag = |applies: bool, word: &str| json!(if applies { word } else { "" });
        let has_lair =
            monster.figures.lair_xp.is_some() || monster.block.is_some_and(|block| block.has_lair_uses());
        rows.push([
            json!(monster.name),
            json!(cr.to_string()),
            json!(monster.size()),
            json!(capitalised(monster.creature_type())),
            flag(monster.is_swarm(), "Swarm"),
            json!(""),
            json!(""),
            json!(""),
            number(monster.figures.ac),
            number(monster.figures.max_hp()),
            json!(monster.initiative()),
            flag(has_lair, "lair"),
            flag(monster.legendary_uses().is_some(), "legendary"),
            json!(""),
            json!(source(selection)),
        ]);
    }
    if rows.is_empty() {
        return Err(
            "Kobold+ imports only monsters of your own that have a CR, and there are none here.".to_owned()
        );
    }
    Ok(rows)
}
