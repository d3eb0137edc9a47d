//! Checks that a feature's names lead somewhere, and that a fight could play what it says.

use std::collections::HashSet;

use crate::bestiary::StatBlock;
use crate::content::{BuiltInPool, Circumstance, Clause, Feature};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::syntax::{Stat, WrittenStat};
use crate::text::{key, list, nearest, readings};

/// Each of `written` comes with its line. `block` also has what comes from a `like`.
pub(super) fn check(written: &[(usize, &WrittenStat)], block: &StatBlock, report: &mut Report) {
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
        let Stat::Feature(feature) = &stat.value else { continue };
        let (kind, name) = (feature.kind, feature.name.as_str());
        if !seen.insert((kind, key(name))) {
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
            let message =
                format!("{} is not something that a fight can tell, so it is left to you", quoted(word));
            report.add(doubt(word, message).suggest(Some(likely)));
        }
        let with_its_rule = block
            .features
            .iter()
            .find(|own| own.kind == kind && own.clauses == feature.clauses && own.name == name);
        if let Some(message) = with_its_rule.and_then(|own| idle_trigger(own)) {
            report.add(doubt(name, message));
        }
    }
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
    let stage = feature.stage();
    for clause in &feature.clauses {
        match clause {
            Clause::Response(response) if !stage.is_some_and(|stage| response.stages().contains(stage)) => {
                let stages =
                    list(response.stages().iter().map(|stage| quoted(&format!("when {stage}"))), "or");
                return Some(format!("{} does nothing without {stages}", quoted(&response.to_string())));
            }
            Clause::Damage(_) | Clause::Heal(..) | Clause::Effect { .. } | Clause::Use(_) => {
                if let Some(stage) = stage.filter(|stage| !stage.takes_figures()) {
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
        Stat::Feature(feature) => {
            feature.clauses.iter().find(|clause| clause.needs_a_user()).map(Clause::to_string)
        }
        Stat::Pool(pool) if !pool.size.is_fixed() => Some(stat.to_string()),
        _ => None,
    }
}
