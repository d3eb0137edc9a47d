//! Reads SRD 5.2.1 from its Markdown transcription.

use enc::content::{Creature, DefenceKind, FeatureKind, Figures, Init, LegendaryUses};
use enc::import::prose::{Passage, defences, number, optional_number, pattern};
use enc::rules::{Ability, Xp};
use regex::Captures;
use strum::VariantArray;

use super::fields::{self, find};
use crate::errata;
use crate::model::{Result, SourceBlock};

/// Reads every stat block under a heading of the given level, such as `###`.
pub fn read(text: &str, level: &str, errata: &mut errata::Pending) -> Result<Vec<SourceBlock>> {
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

fn block(name: &str, body: &str) -> Result<SourceBlock> {
    let mut sections = pattern!(r"\n#+ ").split(body);
    let mut creature = figures(&sections.next().unwrap_or_default().replace(['*', '_'], ""))?;
    let mut passages = Vec::new();
    for section in sections {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        let kind = match lines.next().unwrap_or_default() {
            "Traits" => FeatureKind::Trait,
            "Actions" => FeatureKind::Action,
            "Bonus Actions" => FeatureKind::Bonus,
            "Reactions" => FeatureKind::Reaction,
            "Legendary Actions" => FeatureKind::Legendary,
            other => return Err(format!("unknown section `{other}`")),
        };
        if kind == FeatureKind::Legendary {
            let uses = pattern!(r"^_Legendary Action Uses: (\d)(?: \((\d) in Lair\))?\.");
            let uses = find(uses, lines.next().unwrap_or_default())?;
            creature.legendary_uses =
                Some(LegendaryUses { uses: number(&uses[1])?, in_lair: optional_number(uses.get(2))? });
        }
        passages.extend(section_passages(kind, lines)?);
    }
    Ok(SourceBlock { name: name.to_owned(), creature, passages })
}

fn section_passages<'a>(kind: FeatureKind, lines: impl Iterator<Item = &'a str>) -> Result<Vec<Passage>> {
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

fn figures(head: &str) -> Result<Creature> {
    let known = pattern!(
        r"^(AC|Initiative|HP|Speed|STR|Skills|Gear|Resistances|Immunities|Vulnerabilities|Senses|Languages|CR) "
    );
    let mut lines = head.lines().filter(|line| !line.is_empty());
    let kind = find(pattern!(r"^(\w+(?: or \w+)?) ([^,]+), "), lines.next().unwrap_or_default())?;
    if let Some(line) = lines.find(|line| !known.is_match(line)) {
        return Err(format!("unknown line `{line}`"));
    }
    let (creature_type, is_swarm) = fields::creature_type(&kind[2])?;
    let cr = find(pattern!(r"(?m)^CR ([\d/]+) \(XP ([\d,]+)(?:, or ([\d,]+) in lair)?; PB \+\d\)$"), head)?;
    let hp = find(pattern!(r"(?m)^HP (\d+) \((.+)\)$"), head)?;
    let field = |label: &str| head.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default();
    let mut creature = Creature {
        figures: Figures {
            cr: Some(fields::cr(&cr[1])?),
            xp: Some(Xp(number(&cr[2])?)),
            lair_xp: optional_number(cr.get(3))?.map(Xp),
            ac: Some(number(&find(pattern!(r"(?m)^AC (\d+)(?:$| Initiative)"), head)?[1])?),
            hp: Some(fields::hit_points(&hp[2], number(&hp[1])?)?),
            init: Some(Init::Modifier(number(&find(pattern!(r"Initiative ([+-]\d+) "), head)?[1])?)),
            ..Figures::default()
        },
        creature_type: Some(creature_type),
        is_swarm,
        size: Some(fields::size(&kind[1])?),
        ..Creature::default()
    };
    for (label, kind) in [
        ("Resistances ", DefenceKind::Resist),
        ("Immunities ", DefenceKind::Immune),
        ("Vulnerabilities ", DefenceKind::Vulnerable),
    ] {
        creature.defences.extend(defences::read(kind, field(label).split([',', ';']))?);
    }
    set_speeds(&mut creature, field("Speed "))?;
    set_abilities(&mut creature, &find(pattern!(r"(?m)^STR .+"), head)?[0])?;
    fields::set_senses(&mut creature, ["Skills ", "Senses ", "Languages "].map(field))?;
    Ok(creature)
}

/// Speeds of another form are left out, and of a choice between two the first is kept.
fn set_speeds(creature: &mut Creature, text: &str) -> Result<()> {
    for item in text.to_lowercase().split(", ").filter(|item| !item.ends_with(" form only)")) {
        let speed = find(
            pattern!(r"^(?:([a-z]+) (?:or \w+ )?)?(\d+) ft\.( \(hover\))?(?: \(gm's choice\))?$"),
            item,
        )?;
        fields::set_speed(creature, speed.get(1).map_or("walk", |mode| mode.as_str()), number(&speed[2])?)?;
        creature.hovers |= speed.get(3).is_some();
    }
    Ok(())
}

/// The printed modifiers are not kept, but they expose a shifted cell.
fn set_abilities(creature: &mut Creature, table: &str) -> Result<()> {
    let cells: Vec<_> = table.split(' ').collect();
    let broken = || format!("broken ability table `{table}`");
    let (rows, []) = cells.as_chunks::<4>() else { return Err(broken()) };
    if rows.len() != Ability::VARIANTS.len() {
        return Err(broken());
    }
    for ([label, score, printed, save], &ability) in rows.iter().zip(Ability::VARIANTS) {
        let score = number(score)?;
        let is_sound = Ability::modifier(score) == number::<i32>(printed)? && save.starts_with(['+', '-']);
        if !is_sound || label.parse() != Ok(ability) {
            return Err(broken());
        }
        fields::set_ability(creature, ability, score, Some(number(save)?));
    }
    Ok(())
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
        let SourceBlock { creature, passages, .. } = block("Bog Wisp", &body).unwrap();
        let lines = enc::tooling::creature_lines(&creature);
        assert_eq!(lines[0], "cr 4, xp 1100, lair xp 1800, type fey, size medium or small");
        assert_eq!(
            (&*lines[1], &*lines[3]),
            ("ac 12, hp 2d8-2, speed 20, fly 40, hover", "save dex +4, init -1")
        );
        assert_eq!((passages[0].kind, passages[0].text.trim()), (FeatureKind::Bonus, "It moves away."));
    }

    #[test]
    fn a_damaged_ability_table_is_an_error() {
        assert!(set_abilities(&mut Creature::default(), &SCORES.replace("STR 9", "STR")).is_err());
        assert!(set_abilities(&mut Creature::default(), &SCORES.replace("DEX 14", "DEX 16")).is_err());
        assert!(set_abilities(&mut Creature::default(), &SCORES.replace("-4 -4", "-4 4")).is_err());
    }
}
