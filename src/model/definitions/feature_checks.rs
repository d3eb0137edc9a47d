//! Checks that a feature's names lead somewhere, and that a fight could play what it says.

use std::collections::HashSet;

use super::Definitions;
use crate::bestiary::StatBlock;
use crate::content::{BuiltInPool, Circumstance, Clause, Feature, Response, Stage};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::syntax::{Line, SpellItem, Stat, WrittenStat};
use crate::text::{key, list, nearest, readings};

/// Each of `written` comes with its line. `block` also has what comes from a `like`.
pub(super) fn check(
    written: &[(usize, &WrittenStat)],
    block: &StatBlock,
    definitions: &Definitions,
    report: &mut Report,
) {
    let actions = block.actions();
    let names = || actions.iter().map(|action| action.name);
    let known: HashSet<String> = names().map(key).collect();
    let unlinked: HashSet<&str> = actions
        .iter()
        .flat_map(|action| &action.steps)
        .flat_map(|step| step.unlinked.iter().copied())
        .collect();
    let mut seen = HashSet::new();
    for &(line, stat) in written {
        let doubt = |name: &str, message| {
            Diagnostic::new(Code::DoubtfulAction, stat.place_of(name).on(line), message)
        };
        for used in stat.value.steps().into_iter().filter(|used| unlinked.contains(used.as_str())) {
            if readings(used).iter().any(|key| known.contains(key)) {
                let message = format!(
                    "{} leads back here, or through too many other actions, so this does nothing",
                    quoted(used)
                );
                report.add(
                    doubt(used, message)
                        .help("An action can use a multiattack, but no action that goes deeper than that."),
                );
                continue;
            }
            let unknown = doubt(
                used,
                format!("{} has no action called {}, so this does nothing", block.name, quoted(used)),
            );
            let likely = report.wants_suggestions().then(|| nearest(used, names())).flatten();
            report.add(unknown.suggest(likely));
        }
        check_spells(line, stat, definitions, report);
        let (Stat::Feature(feature) | Stat::Also(feature)) = &stat.value else { continue };
        let (kind, name) = (feature.kind, feature.name.as_str());
        if !name.is_empty() && !seen.insert((kind, key(name))) {
            let twice = doubt(name, format!("{} has another {kind} called {}", block.name, quoted(name)));
            report.add(twice.help("A fight finds only the first. Rename one of the two."));
        }
        for clause in &feature.clauses {
            if let Clause::Cost { pool, .. } = clause
                && !known.contains(&key(pool))
                && !block.pools.iter().any(|own| key(&own.name) == key(pool))
                && BuiltInPool::named(pool).is_none()
            {
                let unpaid = doubt(name, format!("{} has no {} to pay for this", block.name, quoted(pool)));
                report.add(unpaid.help(format!("Add a line like `pool {pool} 3`.")));
            }
        }
        for (word, likely) in misspelt_circumstances(feature) {
            report.add(doubt(word, left_to_the_dm(word)).suggest(Some(likely)));
        }
        let with_its_rule = block
            .features
            .iter()
            .find(|own| own.kind == kind && own.clauses == feature.clauses && own.name == name);
        if let Some(message) = idle_trigger(with_its_rule.unwrap_or(feature)) {
            report.add(doubt(name, message));
        }
    }
}

/// Most spells are outside the SRD, so only a name that is nearly a known one is doubted.
pub(super) fn check_spells(line: usize, stat: &WrittenStat, definitions: &Definitions, report: &mut Report) {
    for spell in stat.value.spells().iter().filter(|spell| definitions.spell(&spell.name).is_none()) {
        let is_near =
            |likely: &&str| strsim::osa_distance(&key(&spell.name), &key(likely)) <= 1 + likely.len() / 12;
        if report.wants_suggestions()
            && let Some(likely) = nearest(&spell.name, definitions.spell_names()).filter(is_near)
        {
            let message = format!("No spell is called {}, so it is only a name", quoted(&spell.name));
            let at = stat.place_of(&spell.name).on(line);
            report.add(Diagnostic::new(Code::DoubtfulAction, at, message).suggest(Some(likely)));
        }
    }
}

/// Checks what needs no names: those in a class, a spell or a character's block are only known once someone uses it.
pub(super) fn check_without_names(number: usize, line: &Line, report: &mut Report) {
    let of_stat = |stat: &Stat| match stat {
        Stat::Feature(feature) | Stat::Also(feature) => Some(Feature::clone(feature)),
        _ => None,
    };
    let of_spell = line.spell_items().iter().filter_map(|item| match item {
        SpellItem::Casting(kind, clauses) => Some(Feature::new(*kind, "", clauses.clone())),
        SpellItem::Stat(stat) => of_stat(stat),
        _ => None,
    });
    let doubt = |message| Diagnostic::new(Code::DoubtfulAction, line.layout.code.on(number), message);
    for feature in line.bare_stats().filter_map(of_stat).chain(of_spell) {
        for (word, likely) in misspelt_circumstances(&feature) {
            report.add(doubt(left_to_the_dm(word)).help(format!("Did you mean {}?", quoted(&likely))));
        }
        if feature.trigger().is_some()
            && let Some(message) = idle_trigger(&feature)
        {
            report.add(doubt(message));
        }
    }
}

fn left_to_the_dm(word: &str) -> String {
    format!("{} is not something that a fight can tell, so it is left to you", quoted(word))
}

/// A DM's own words are allowed, so only one that is a letter or two from a known word is doubted.
fn misspelt_circumstances(feature: &Feature) -> Vec<(&str, String)> {
    let mut found = Vec::new();
    for circumstance in feature.circumstances() {
        let Circumstance::Other(word) = circumstance else { continue };
        let most = if word.len() > 10 { 2 } else { 1 };
        let distances = Circumstance::all()
            .map(|known| known.to_string())
            .map(|known| (strsim::osa_distance(word, &known), known));
        if let Some((_, likely)) =
            distances.filter(|(distance, known)| *distance <= most && known.len() > 4).min()
        {
            found.push((word.as_str(), likely));
        }
    }
    found
}

/// Says why a trigger or a response could never do anything.
fn idle_trigger(feature: &Feature) -> Option<String> {
    let own = feature.stages();
    for clause in &feature.clauses {
        match clause {
            Clause::Response(Response::Magical) => {}
            Clause::Response(response) if own.is_disjoint(response.stages()) => {
                let stages =
                    list(response.stages().iter().map(|stage| quoted(&format!("when {stage}"))), "or");
                return Some(format!("{} does nothing without {stages}", quoted(&response.to_string())));
            }
            Clause::Reduce(..) if !own.contains(Stage::TakingDamage) => {
                return Some(format!("`reduce` does nothing without `when {}`", Stage::TakingDamage));
            }
            Clause::Add(..) if !own.contains(Stage::SaveFails) => {
                return Some(format!("`add` does nothing without `when {}`", Stage::SaveFails));
            }
            Clause::Threshold(_) if !own.contains(Stage::Damaged) => {
                return Some(format!("`after` does nothing without `when {}`", Stage::Damaged));
            }
            Clause::Damage(_)
            | Clause::Heal(..)
            | Clause::Effect { .. }
            | Clause::Rider(_)
            | Clause::Use(_) => {
                if let Some(stage) = own.iter().find(|stage| !stage.takes_figures()) {
                    return Some(format!(
                        "{} cannot happen {}",
                        quoted(&clause.to_string()),
                        quoted(&format!("when {stage}"))
                    ));
                }
            }
            _ => {}
        }
    }
    None
}

/// Only a class or a spell has a user to fill such a figure in.
pub(super) fn figure_without_a_user(stat: &Stat) -> Option<String> {
    match stat {
        Stat::Feature(feature) | Stat::Also(feature) => {
            feature.clauses.iter().find(|clause| clause.needs_a_user()).map(Clause::to_string)
        }
        Stat::Pool(pool) if !pool.size.is_fixed() => Some(stat.to_string()),
        _ => None,
    }
}
