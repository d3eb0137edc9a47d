//! The book's cautions: ways in which a fight can go worse than its XP says. None changes the tier.

use std::collections::HashSet;

use super::{CreatureEntry, Encounter};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::report::Report;
use crate::rules::{Budget, Cr, Edition, Xp};
use crate::syntax::Document;
use crate::text::{counted, thousands};

pub const MOST_STAT_BLOCKS: usize = 3;

pub fn most_enemies(party: &Budget) -> u64 {
    2 * party.characters
}

pub fn is_trifling(cr: Cr) -> bool {
    cr.xp() == Xp(0)
}

pub fn most_trifling(party: &Budget) -> u64 {
    party.characters
}

pub fn outmatches(cr: Cr, party: &Budget) -> bool {
    u64::from(cr.eighths()) * party.characters > party.levels * 8
}

/// `total` is the rated XP of several waves together.
pub fn are_long_waves(total: Xp, party: &Budget) -> bool {
    party.edition == Edition::Of2014 && total * 3 > party.daily
}

pub(super) fn check(encounter: &Encounter, document: &Document, report: &mut Report) {
    let party = encounter.budget;
    let mut caution = |code, creature: &CreatureEntry, message: String, help: &str| {
        let at = document.entry(creature.at).map_or(creature.at, |entry| entry.mark().on(creature.at.line));
        report.add(Diagnostic::new(code, at, message).help(help));
    };
    for part in encounter.rating.iter().flat_map(|rating| &rating.parts) {
        let enemies = encounter.enemies_of(part);
        if let Some((largest, count)) =
            crowd(enemies.clone()).filter(|&(_, count)| count > most_enemies(&party))
        {
            let message = format!(
                "{} enemies are more than two for each of {}",
                thousands(count),
                counted(party.characters, "character")
            );
            caution(
                Code::ManyCreatures,
                largest,
                message,
                "A run of luck for so many can be fatal. Let some of them fall to a single blow.",
            );
        }
        let trifling = enemies.clone().filter(|enemy| enemy.figures.cr.is_some_and(is_trifling));
        if let Some((largest, count)) = crowd(trifling).filter(|&(_, count)| count > most_trifling(&party)) {
            let message = format!("{} creatures of CR 0 add many turns and hardly any XP", thousands(count));
            caution(Code::ManyCr0, largest, message, "A swarm is quicker to run.");
        }
        let mut stat_blocks = HashSet::new();
        let mut kinds = enemies.clone().filter(|enemy| {
            stat_blocks.insert(enemy.block.as_ref().map_or(&enemy.name, |block| &block.name))
        });
        if let Some(one_too_many) = kinds.nth(MOST_STAT_BLOCKS) {
            let message = format!(
                "{} different stat blocks are a lot to run at once",
                MOST_STAT_BLOCKS + 1 + kinds.count()
            );
            caution(Code::ManyStatBlocks, one_too_many, message, "Two or three are easier.");
        }
        for enemy in enemies {
            if let Some(cr) = enemy.figures.cr.filter(|&cr| outmatches(cr, &party)) {
                caution(
                    Code::Outmatched,
                    enemy,
                    format!("CR {cr} is above the party's level"),
                    "One of its actions may drop a character.",
                );
            }
        }
    }
}

/// The largest entry, and the number in all of them.
fn crowd<'a>(creatures: impl Iterator<Item = &'a CreatureEntry> + Clone) -> Option<(&'a CreatureEntry, u64)> {
    let total = creatures.clone().map(|creature| u64::from(creature.count.most())).sum();
    Some((creatures.max_by_key(|creature| creature.count.most())?, total))
}
