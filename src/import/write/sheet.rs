//! A character sheet as a line of the party and a `character` block.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::block::Block;
use super::{Output, figures, gear, names};
use crate::import::prose::{ABILITIES, pattern};
use crate::import::sheet::{Casting, Figure, SheetFigures, SheetLists, SourceSheet};
use crate::rules::{CLASSES, Edition};
use crate::syntax::{block_name, option_name, spell_name};
use crate::text::{joined, key};

impl Output {
    pub(super) fn sheet(&mut self, place: &str, sheet: &SourceSheet) {
        let mut given = names::tidy(&sheet.name);
        if given.is_empty() {
            given = "Unnamed".to_owned();
        }
        let name = names::unused(&given, &mut self.characters);
        self.remark_on_name(place, &given, &name);
        let (mut block, lists) = (Block::default(), &sheet.lists);
        if sheet.edition == Some(Edition::Of2014) {
            block.comment("The source uses the 2014 rules, which `edition 2014` selects.");
        }
        self.party += &format!("  {}: {}\n", names::written(&name), levels(&mut block, sheet));
        origins(&mut block, lists);
        numbers(&mut block, &sheet.figures);
        defences(&mut block, lists);
        list(&mut block, "feats", feats(lists));
        let items = gear::in_use(&mut block, &lists.items);
        list(&mut block, "items", items);
        spells(&mut block, lists);
        lists.doubts.iter().for_each(|doubt| block.doubt(doubt));
        lists.notes.iter().for_each(|note| block.comment(note));
        block.put_comments_last();
        block.check("party\n  Imported: level 1\ncharacter Imported");
        let text = self.keep(place, &name, block);
        self.sheets += &format!("\ncharacter {}\n{text}", block_name(&name));
        self.summary.characters += 1;
    }
}

/// A class that is not built in would get a warning on the party's line, so then only the level is written.
fn levels(block: &mut Block, sheet: &SourceSheet) -> String {
    let level: u32 = sheet.classes.iter().map(|(_, levels)| u32::from(levels.get())).sum();
    let each = joined(sheet.classes.iter().map(|(class, levels)| format!("{} {levels}", key(class))), " / ");
    let known: HashSet<String> = sheet
        .classes
        .iter()
        .map(|(class, _)| key(class))
        .filter(|class| CLASSES.contains(&class.as_str()))
        .collect();
    match &sheet.classes[..] {
        classes if known.len() < classes.len() => {
            block.doubt(&format!("Class: {each}"));
            format!("level {level}")
        }
        [(class, _)] => format!("level {level}, {}", key(class)),
        _ => each,
    }
}

fn origins(block: &mut Block, lists: &SheetLists) {
    let subclasses = lists.subclasses.iter().map(|name| ("subclass", name));
    let all = subclasses.chain([("species", &lists.species)]).map(|(word, name)| (word, names::tidy(name)));
    let all = all.filter(|(_, name)| !name.is_empty());
    block.line(joined(all.map(|(word, name)| format!("{word} {}", option_name(&name))), ", "));
}

fn numbers(block: &mut Block, figures: &SheetFigures) {
    let main = [
        checked(block, "AC", &figures.ac, 0..=99).map(|ac| format!("ac {ac}")),
        checked(block, "Hit points", &figures.hp, 1..=9999).map(|hp| format!("hp {hp}")),
        checked(block, "Initiative", &figures.init, -99..=99).map(|init| format!("init {init:+}")),
    ];
    block.line(joined(main.iter().flatten(), ", "));
    let mut scores = Vec::new();
    for (ability, score) in ABILITIES.iter().zip(&figures.scores) {
        let score = checked(block, &format!("Score of {ability}"), score, 1..=30);
        scores.extend(score.map(|score| format!("{ability} {score}")));
    }
    block.line(scores.join(", "));
    let mut saves = Vec::new();
    for (ability, save) in ABILITIES.iter().zip(&figures.saves) {
        let save = checked(block, &format!("Save of {ability}"), save, -99..=99);
        saves.extend(save.map(|save| format!("save {ability} {save:+}")));
    }
    block.line(saves.join(", "));
}

fn checked(block: &mut Block, label: &str, figure: &Figure, range: RangeInclusive<i32>) -> Option<i32> {
    match figure {
        Ok(figure) if range.contains(figure) => return Some(*figure),
        Ok(figure) => block.doubt(&format!("{label}: {figure}")),
        Err(why) => block.doubt(&format!("{label}: {why}")),
    }
    None
}

fn defences(block: &mut Block, lists: &SheetLists) {
    let mut all = Vec::new();
    for (kind, text) in &lists.defences {
        all.extend(figures::defences(block, *kind, text).iter().map(|defence| format!("{kind} {defence}")));
    }
    block.line(all.join(", "));
}

/// Without the increases, which are in the scores already.
fn feats(lists: &SheetLists) -> Vec<String> {
    let feats = lists
        .feats
        .iter()
        .filter(|feat| !pattern!(r"Ability Score (Improvement|Increase)s?$").is_match(feat));
    feats.map(|feat| pattern!(r"^Fighting Style ?[:-] ").replace(feat, "").into_owned()).collect()
}

fn spells(block: &mut Block, lists: &SheetLists) {
    let mut groups = BTreeMap::<Casting, Vec<String>>::new();
    for (casting, name) in &lists.spells {
        groups.entry(*casting).or_default().push(name.clone());
    }
    for (casting, spells) in groups {
        match casting {
            Casting::Prepared => list(block, "spells", spells),
            Casting::AtWill => list(block, "spells at will:", spells),
            Casting::Daily(uses) => list(block, &format!("spells {uses}/day:"), spells),
            Casting::Unprepared => block.comment(&format!("Not prepared: {}", distinct(spells).join(", "))),
            Casting::Granted => {
                block.doubt(&format!("Spells of items and features: {}", distinct(spells).join(", ")))
            }
        }
    }
}

fn list(block: &mut Block, start: &str, names: Vec<String>) {
    let (names, written): (_, fn(&str) -> String) =
        (distinct(names), if start.starts_with("spells") { spell_name } else { option_name });
    if !names.is_empty() {
        block.line(format!("{start} {}", joined(names.iter().map(|name| written(name)), ", ")));
    }
}

fn distinct(names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    names
        .iter()
        .map(|name| names::tidy(name))
        .filter(|name| !name.is_empty() && seen.insert(key(name)))
        .collect()
}
