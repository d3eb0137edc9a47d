//! One row as a stat block.

use super::{dates, numbers};
use crate::import::formats::value::ability;
use crate::import::prose::pattern;
use crate::import::record::{Read, SourceMonster};
use crate::rules::Cr;
use crate::text::capitalised;

/// Each cell comes after its heading and its column.
pub fn monster<'a>(
    cells: impl Iterator<Item = (&'a str, &'static str, String)>,
    delimiter: char,
) -> Read<SourceMonster> {
    let (mut monster, mut size, mut max_hp) = (SourceMonster::default(), String::new(), String::new());
    let (mut is_kobold, mut is_swarm, mut has_xp_in_cr) = (false, false, false);
    for (heading, column, cell) in cells {
        is_kobold |= column == "sources";
        is_swarm |= column == "tags" && cell.to_lowercase().contains("swarm");
        has_xp_in_cr |= column == "cr" && format!("{heading}{cell}").to_lowercase().contains("xp");
        let slot = match column {
            "name" => Some(&mut monster.name),
            "cr" => Some(&mut monster.cr),
            "xp" | "xp each" => Some(&mut monster.xp),
            "ac" => Some(&mut monster.ac),
            "hp" => Some(&mut monster.hp),
            "max hp" => Some(&mut max_hp),
            "hit dice" => Some(&mut monster.hit_dice),
            "init" => Some(&mut monster.init),
            "speed" => Some(&mut monster.speed),
            "type" => Some(&mut monster.sort),
            "size" => Some(&mut size),
            _ if ability(column).is_some()
                && cell.starts_with(['+', '-', '−', '–'])
                && cell.contains(char::is_numeric) =>
            {
                monster.doubts.push(format!("{heading}: {cell}, which is a modifier and not a score"));
                continue;
            }
            other => ability(other).map(|index| &mut monster.scores[index]),
        };
        match slot.filter(|slot| slot.is_empty()) {
            Some(slot) => *slot = cell,
            None => monster.note(&capitalised(heading), &cell),
        }
    }
    // Beside another column of hit points, it is the most that the dice can give, or those of a fight.
    if monster.hp.is_empty() {
        monster.hp = max_hp
    } else {
        monster.note("Max HP", &max_hp)
    }
    monster.sort = format!("{size} {}{}", if is_swarm { "swarm of " } else { "" }, monster.sort);
    if has_xp_in_cr {
        part_xp_from_cr(&mut monster);
    }
    challenge(&mut monster)?;
    if is_kobold && monster.cr == "0" && monster.xp.is_empty() {
        monster.xp = "10".to_owned();
    }
    plain_numbers(&mut monster, delimiter);
    Ok(monster)
}

/// `5 (1,800 XP)`
fn part_xp_from_cr(monster: &mut SourceMonster) {
    let printed = monster.cr.clone();
    if let Some(found) =
        pattern!(r"(?i)^([^(]*?)\s*\((?:xp )?(\d[\d.,'’\s]*?)(?:\s*xp)?\)$").captures(&printed)
    {
        monster.cr = found[1].to_owned();
        if monster.xp.is_empty() {
            monster.xp = found[2].to_owned()
        } else {
            monster.note("Challenge", &printed)
        }
    }
}

/// Undoes what a cell's format does to a fraction.
fn challenge(monster: &mut SourceMonster) -> Read<()> {
    if let Some(fraction) = pattern!(r"^0 +(1/[248])$").captures(&monster.cr) {
        monster.cr = fraction[1].to_owned();
    } else if pattern!(r"^0?[.,]1[23]$").is_match(&monster.cr) {
        monster.cr = "1/8".to_owned();
    } else if pattern!(r"^0?[.,][123]$").is_match(&monster.cr) {
        return Err(format!(
            "The CR of {} is {}, which may be a fraction that the spreadsheet rounded. Show three decimals, and save it again.",
            monster.name, monster.cr
        ));
    } else if let Some((1, bottom @ (2 | 4 | 8))) = dates::numbers(&monster.cr) {
        let date = monster.cr.trim_end_matches('.');
        monster.notes.push(format!("The spreadsheet had turned CR 1/{bottom} into the date {date}."));
        monster.cr = format!("1/{bottom}");
    }
    dates::complaint("CR", &monster.name, &monster.cr).map_or(Ok(()), Err)
}

fn plain_numbers(monster: &mut SourceMonster, delimiter: char) {
    let usual_xp = monster.cr.parse::<Cr>().map_or(0, |cr| cr.xp().0);
    let figures = [
        ("XP", &mut monster.xp, Some(usual_xp)),
        ("AC", &mut monster.ac, None),
        ("Hit points", &mut monster.hp, None),
        ("Initiative", &mut monster.init, None),
    ];
    for (label, cell, usual) in
        figures.into_iter().chain(monster.scores.iter_mut().map(|score| ("Score", score, None)))
    {
        *cell = numbers::plain(cell, delimiter, usual).unwrap_or_else(|| {
            monster.doubts.push(format!("{label}: {cell}, which may have thousands or decimals"));
            String::new()
        });
    }
}
