//! A note for Obsidian: `encounter` fences for Initiative Tracker, and `statblock` fences for Fantasy Statblocks.

use std::collections::HashMap;

use super::Selection;
use super::losses::{Detail, Losses};
use super::with_spells;
use crate::cards::markdown_text;
use crate::content::{Amount, DefenceKind, FeatureKind};
use crate::describe::Subject;
use crate::model::{CreatureEntry, Encounter};
use crate::syntax::Side;
use crate::text::{capitalised, inert, joined};

pub fn write(selection: &Selection, losses: &mut Losses) -> String {
    use Detail::*;
    losses.characters(selection, " without level or figures, which the plugin keeps in its settings");
    losses.details_except(&[Note, Hazard, Hidden, UncertainCount], selection);
    let homebrew: HashMap<_, _> = selection.homebrew.iter().map(|monster| (monster.name, *monster)).collect();
    // Fantasy Statblocks looks only into notes with this front matter, and only at their first stat block.
    let mut parts = Vec::from_iter((!homebrew.is_empty()).then(|| "---\nstatblock: inline\n---".to_owned()));
    losses.add(
        selection.homebrew.len().saturating_sub(1),
        "stat block",
        " after the first, shown but not added to the bestiary until saved from its menu",
    );
    for encounter in selection.encounters {
        for creature in &encounter.creatures {
            // A line names a stat block, and can change neither its CR nor its scores.
            let named = homebrew.get(creature.name.as_str()).copied();
            let named = named.or(creature.block.as_deref().map(Subject::of_block));
            let own = (creature.figures.cr, Subject::of_entry(creature).scores());
            let differs = named.is_none_or(|named| (named.figures.cr, named.scores()) != own);
            losses.add(
                differs,
                "line",
                " with a CR or scores of its own, though XP, AC and hit points are kept",
            );
            losses.add(
                !creature.count.is_certain(),
                "uncertain count",
                ", taken as 1 without the Dice Roller plugin",
            );
            losses.add(creature.count.most() == 0, "line", " with a count of 0");
        }
        parts.extend([format!("## {}", markdown_text(encounter.name())), fence(encounter)]);
        parts.extend(asides(encounter).map(|aside| markdown_text(&aside)));
    }
    for monster in &selection.homebrew {
        parts.extend([format!("## {}", markdown_text(monster.name)), stat_block(monster, losses)]);
    }
    inert(&parts.join("\n\n")) + "\n"
}

/// Always in quotes, so that it is text. The tracker cuts a fence at `---` even there, so no hyphen follows another.
fn yaml(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        let is_unsafe =
            letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            _ if is_unsafe || (letter == '-' && quoted.ends_with('-')) => {
                quoted += &format!("\\u{:04x}", u32::from(letter));
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

fn fence(encounter: &Encounter) -> String {
    let mut lines = vec![format!("name: {}", yaml(encounter.name()))];
    let named = encounter.characters.iter().filter(|one| one.name.is_some());
    let players = joined(named.flat_map(|one| one.names()).map(|name| yaml(&name)), ", ");
    lines.extend((!players.is_empty()).then(|| format!("players: [{players}]")));
    lines.push("creatures:".to_owned());
    lines.extend(encounter.creatures.iter().filter(|one| one.count.most() > 0).map(entry));
    format!("```encounter\n{}\n```", lines.join("\n"))
}

/// With all its figures, since the vault's bestiary may be of another edition, or lack it.
fn entry(creature: &CreatureEntry) -> String {
    let count = match &creature.count {
        Amount::Range(least, most) if least < most => match i64::from(*least) - 1 {
            0 => format!("1d{most}"),
            shift => format!("1d{}{shift:+}", most - least + 1),
        },
        Amount::Dice(dice) => dice.to_string(),
        count => count.most().to_string(),
    };
    let (name, figures, xp) = (&creature.name, &creature.figures, creature.xp.0);
    let modifier = figures.initiative(None).modifier;
    let flags = [(creature.side != Side::Enemy, "ally"), (creature.hidden, "hidden")];
    let flags = flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag));
    let fits_a_line =
        creature.nickname.is_none() && name.starts_with(char::is_alphabetic) && !name.contains(',');
    if let (Some(hp), Some(ac), true) = (figures.max_hp(), figures.ac, fits_a_line) {
        let flags: String = flags.map(|flag| format!(", {flag}")).collect();
        return format!("  - {count}: {}", yaml(&format!("{name}, {hp}, {ac}, {modifier}, {xp}{flags}")));
    }
    let mut keys = vec![format!("creature: {}", yaml(name))];
    keys.extend(creature.nickname.as_ref().map(|nickname| format!("name: {}", yaml(&nickname.text))));
    keys.extend(figures.max_hp().map(|hp| format!("hp: {hp}")));
    keys.extend(figures.ac.map(|ac| format!("ac: {ac}")));
    keys.extend([format!("mod: {modifier}"), format!("xp: {xp}")]);
    keys.extend(flags.map(|flag| format!("{flag}: true")));
    format!("  - {count}: {{{}}}", keys.join(", "))
}

/// What the fence has no key for, as the note's own text.
fn asides(encounter: &Encounter) -> impl Iterator<Item = String> {
    let hazards = encounter.hazards.iter().map(|hazard| {
        format!(
            "Trap or event: {}{}{}",
            hazard.name,
            joined(hazard.figures.xp.map(|xp| format!(", {xp} XP")), ""),
            joined(
                hazard.action().into_iter().flat_map(|own| &own.clauses).map(|clause| format!(", {clause}")),
                ""
            )
        )
    });
    let notes =
        encounter.notes.iter().map(|(kind, text)| format!("{}: {text}", capitalised(&kind.to_string())));
    hazards.chain(notes)
}

fn stat_block(monster: &Subject, losses: &mut Losses) -> String {
    losses.lair_xp(monster);
    let text = |text: String| (!text.is_empty()).then(|| yaml(&text));
    let defences = |kind| text(monster.damage_defences(kind).join("; "));
    let scores = Some(monster.scores()).filter(|scores| scores.iter().any(Option::is_some));
    losses.add(
        scores.iter().flatten().filter(|score| score.is_none()).count(),
        "unknown ability score",
        ", written as 10",
    );
    let saves =
        monster.saves().map(|(ability, bonus)| format!("{{{}: {bonus}}}", ability.name().to_lowercase()));
    let skills = monster.content().skills.iter().map(|(skill, bonus)| format!("{{{skill}: {bonus}}}"));
    let keys = [
        ("name", Some(yaml(monster.name))),
        ("size", text(monster.size())),
        ("type", text(monster.kind())),
        ("ac", monster.figures.ac.map(|ac| ac.to_string())),
        ("hp", monster.figures.max_hp().map(|hp| hp.to_string())),
        ("hit_dice", monster.hit_dice().and_then(text)),
        ("modifier", Some(monster.initiative().to_string())),
        ("speed", text(monster.speeds().join(", "))),
        (
            "stats",
            scores.map(|scores| format!("[{}]", joined(scores.iter().map(|one| one.unwrap_or(10)), ", "))),
        ),
        ("saves", Some(format!("[{}]", joined(saves, ", "))).filter(|saves| saves != "[]")),
        ("damage_vulnerabilities", defences(DefenceKind::Vulnerable)),
        ("damage_resistances", defences(DefenceKind::Resist)),
        ("damage_immunities", defences(DefenceKind::Immune)),
        ("condition_immunities", text(monster.condition_immunities().join("; "))),
        ("skillsaves", Some(format!("[{}]", joined(skills, ", "))).filter(|skills| skills != "[]")),
        ("senses", text(monster.senses().join(", "))),
        ("languages", text(monster.languages().join(", "))),
        ("cr", text(joined(monster.figures.cr, ""))),
        (
            "xp",
            monster
                .xp
                .filter(|xp| Some(*xp) != monster.figures.cr.map(|cr| cr.xp()))
                .map(|xp| xp.0.to_string()),
        ),
        ("legendary_description", monster.legendary_uses().and_then(text)),
    ];
    let mut lines: Vec<String> =
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect();
    for (kind, key) in [
        (FeatureKind::Trait, "traits"),
        (FeatureKind::Action, "actions"),
        (FeatureKind::Bonus, "bonus_actions"),
        (FeatureKind::Reaction, "reactions"),
        (FeatureKind::Legendary, "legendary_actions"),
    ] {
        let passages = with_spells(monster, kind);
        lines.extend((!passages.is_empty()).then(|| format!("{key}:")));
        lines.extend(
            passages
                .iter()
                .map(|one| format!("  - name: {}\n    desc: {}", yaml(&one.title), yaml(&one.plain()))),
        );
    }
    format!("```statblock\n{}\n```", lines.join("\n"))
}
