//! Reads SRD 5.2.1 from its Markdown transcription.

use regex::Captures;

use super::find;
use crate::model::{Ability, Block, LegendaryUses, Result, Speeds, Stats, modifier};
use crate::prose::{ABILITIES, Dice, Kind, Passage, number, optional_number, pattern};
use crate::{defences, errata};

/// Reads every stat block under a heading of the given level, such as `###`.
pub fn read(text: &str, level: &str, errata: &mut errata::Pending) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for part in without_html(text).split(&format!("\n{level} ")).skip(1) {
        let (name, body) = part.split_once('\n').ok_or("a stat block ends at its heading")?;
        // The heading of the next group of monsters is no part of this one.
        let body = body.split("\n## ").next().unwrap_or(body);
        let body = errata.apply(name, body.to_owned())?;
        blocks.push(block(name, &body).map_err(|error| format!("{name}: {error}"))?);
    }
    Ok(blocks)
}

/// Puts each ability table on one line, and drops the other tags.
fn without_html(text: &str) -> String {
    let tag = pattern!(r"<[^>]+>|&emsp;");
    let text = pattern!(r"(?s)<table>.*?<tbody>(.*?)</table>").replace_all(text, |table: &Captures| {
        tag.replace_all(&table[1], " ").split_whitespace().collect::<Vec<_>>().join(" ")
    });
    let text = tag.replace_all(&text, "").replace('−', "-");
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn block(name: &str, body: &str) -> Result<Block> {
    let mut sections = pattern!(r"\n#+ ").split(body);
    let mut stats = stats(name, &sections.next().unwrap_or_default().replace(['*', '_'], ""))?;
    let mut passages = Vec::new();
    for section in sections {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        let kind = match lines.next().unwrap_or_default() {
            "Traits" => Kind::Trait,
            "Actions" => Kind::Action,
            "Bonus Actions" => Kind::Bonus,
            "Reactions" => Kind::Reaction,
            "Legendary Actions" => Kind::Legendary,
            other => return Err(format!("unknown section `{other}`")),
        };
        if kind == Kind::Legendary {
            let uses = pattern!(r"^_Legendary Action Uses: (\d)(?: \((\d) in Lair\))?\.");
            let uses = find(uses, lines.next().unwrap_or_default())?;
            stats.legendary =
                Some(LegendaryUses { uses: number(&uses[1])?, in_lair: optional_number(uses.get(2))? });
        }
        passages.extend(section_passages(kind, lines)?);
    }
    Ok(Block { stats, passages })
}

fn section_passages<'a>(kind: Kind, lines: impl Iterator<Item = &'a str>) -> Result<Vec<Passage>> {
    let mut passages: Vec<Passage> = Vec::new();
    for line in lines {
        match (pattern!(r"^\*\*_(.+?)\._\*\*(.*)").captures(line), passages.last_mut()) {
            (Some(head), Some(last)) if is_option_of(&head[1], last) => {
                last.text += &format!("\n{}.{}", &head[1], &head[2]);
            }
            (Some(head), _) => {
                passages.push(Passage { kind, name: head[1].to_owned(), text: head[2].to_owned() })
            }
            // Some breaks fall in the middle of a sentence, so none of them is kept.
            (None, Some(last)) => last.text += &format!(" {line}"),
            (None, None) => return Err(format!("text outside any feature: `{line}`")),
        }
    }
    Ok(passages)
}

/// `First Roar` is set like an action of its own, but belongs to the `Roar` that announces it.
fn is_option_of(name: &str, passage: &Passage) -> bool {
    let announces = passage.text.lines().next().is_some_and(|lead| lead.ends_with(':'));
    announces && passage.name.split(" (").next().is_some_and(|parent| name.ends_with(parent))
}

fn stats(name: &str, head: &str) -> Result<Stats> {
    let known = pattern!(
        r"^(AC|Initiative|HP|Speed|STR|Skills|Gear|Resistances|Immunities|Vulnerabilities|Senses|Languages|CR) "
    );
    let mut lines = head.lines().filter(|line| !line.is_empty());
    let kind = find(pattern!(r"^(\w+(?: or \w+)?) ([^,]+), "), lines.next().unwrap_or_default())?;
    if let Some(line) = lines.find(|line| !known.is_match(line)) {
        return Err(format!("unknown line `{line}`"));
    }
    let (creature_type, swarm) = super::creature_type(&kind[2])?;
    let cr = find(pattern!(r"(?m)^CR ([\d/]+) \(XP ([\d,]+)(?:, or ([\d,]+) in lair)?; PB \+\d\)$"), head)?;
    let hp = find(pattern!(r"(?m)^HP (\d+) \((.+)\)$"), head)?;
    let mut defences = Vec::new();
    for (label, keyword) in
        [("Resistances ", "resist"), ("Immunities ", "immune"), ("Vulnerabilities ", "vulnerable")]
    {
        for list in head.lines().filter_map(|line| line.strip_prefix(label)) {
            defences.extend(defences::read(keyword, list.split([',', ';']))?);
        }
    }
    Ok(Stats {
        name: name.to_owned(),
        cr: cr[1].to_owned(),
        xp: number(&cr[2])?,
        lair_xp: optional_number(cr.get(3))?,
        creature_type,
        swarm,
        size: super::size(&kind[1])?,
        ac: number(&find(pattern!(r"(?m)^AC (\d+)(?:$| Initiative)"), head)?[1])?,
        hp: Dice::with_average(&hp[2], number(&hp[1])?)?,
        speeds: speeds(&find(pattern!(r"(?m)^Speed (.+)"), head)?[1])?,
        abilities: abilities(&find(pattern!(r"(?m)^STR .+"), head)?[0])?,
        initiative: Some(number(&find(pattern!(r"Initiative ([+-]\d+) "), head)?[1])?),
        defences,
        legendary: None,
    })
}

/// Speeds of another form are left out, and of a choice between two the first is kept.
fn speeds(text: &str) -> Result<Speeds> {
    let mut speeds = Speeds::default();
    for item in text.to_lowercase().split(", ").filter(|item| !item.ends_with(" form only)")) {
        let speed = find(
            pattern!(r"^(?:([a-z]+) (?:or \w+ )?)?(\d+) ft\.( \(hover\))?(?: \(gm's choice\))?$"),
            item,
        )?;
        speeds.set(speed.get(1).map_or("walk", |mode| mode.as_str()), number(&speed[2])?)?;
        speeds.hover |= speed.get(3).is_some();
    }
    Ok(speeds)
}

/// The printed modifiers are not kept, but they expose a shifted cell.
fn abilities(table: &str) -> Result<Vec<Ability>> {
    let cells: Vec<_> = table.split(' ').collect();
    let broken = || format!("broken ability table `{table}`");
    let (rows, []) = cells.as_chunks::<4>() else { return Err(broken()) };
    if !rows.iter().map(|[label, ..]| label.to_lowercase()).eq(ABILITIES) {
        return Err(broken());
    }
    rows.iter()
        .map(|[_, score, printed, save]| {
            let ability = Ability { score: number(score)?, save: number(save)? };
            let sound = modifier(ability.score) == number::<i32>(printed)? && save.starts_with(['+', '-']);
            if sound { Ok(ability) } else { Err(broken()) }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: &str = "STR 9 -1 -1 DEX 14 +2 +4 CON 10 +0 +0 INT 3 -4 -4 WIS 12 +1 +1 CHA 5 -3 -3";

    #[test]
    fn reads_a_stat_block() {
        let body = format!(
            "_Medium or Small Fey (Hag), Neutral_\n**AC** 12 **Initiative** -1 (9)\n**HP** 7 (2d8 - 2)\n\
             **Speed** 20 ft., Fly 40 ft. (hover)\n{SCORES}\n**CR** 4 (XP 1,100, or 1,800 in lair; PB +2)\n\
             #### Bonus Actions\n**_Flit._** It moves\naway."
        );
        let Block { stats, passages } = block("Bog Wisp", &body).unwrap();
        assert_eq!((stats.xp, stats.lair_xp, stats.initiative), (1100, Some(1800), Some(-1)));
        assert_eq!((stats.size.as_str(), stats.creature_type.as_str()), ("medium or small", "fey"));
        assert_eq!((stats.speeds.walk, stats.speeds.fly, stats.speeds.hover), (20, Some(40), true));
        assert_eq!((passages[0].kind, passages[0].text.trim()), (Kind::Bonus, "It moves away."));
    }

    #[test]
    fn a_damaged_ability_table_is_an_error() {
        assert!(abilities(&SCORES.replace("STR 9", "STR")).is_err());
        assert!(abilities(&SCORES.replace("DEX 14", "DEX 16")).is_err());
        assert!(abilities(&SCORES.replace("-4 -4", "-4 4")).is_err());
    }
}
