//! Parts of a stat block that name other parts, or share a name with one.

use std::collections::HashSet;

use crate::bestiary::StatBlock;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::syntax::{BuiltInPool, Clause, Feature, Stat};
use crate::text::{Word, key, nearest, readings};

/// `written` has the line of each. `block` also has what comes from a `like`.
pub(super) fn check<'a>(
    written: impl Iterator<Item = (usize, &'a Stat)>,
    block: &StatBlock,
    report: &mut Report,
) {
    let names = || block.details.iter().filter_map(name);
    let known: HashSet<String> = names().map(key).collect();
    let mut seen = HashSet::new();
    for (line, stat) in written {
        let doubt = |word: &Word, message| Diagnostic::new(Code::DoubtfulAction, word.at.on(line), message);
        for used in
            stat.actions_used().filter(|used| !readings(&used.text).iter().any(|key| known.contains(key)))
        {
            let unknown = doubt(
                used,
                format!("{} has no action called {}, so this does nothing", block.name, quoted(&used.text)),
            );
            let likely = report.wants_suggestions().then(|| nearest(&used.text, names())).flatten();
            report.add(unknown.suggest(likely));
        }
        let Stat::Feature(Feature { kind, name, clauses }) = stat else { continue };
        if !seen.insert((*kind as u8, key(&name.text))) {
            let twice =
                doubt(name, format!("{} has another {kind} called {}", block.name, quoted(&name.text)));
            report.add(twice.help("A fight finds only the first. Rename one of the two."));
        }
        for clause in clauses {
            if let Clause::Cost { pool, .. } = clause
                && !known.contains(&key(pool))
                && BuiltInPool::named(pool).is_none()
            {
                let unpaid = doubt(name, format!("{} has no {} to pay for this", block.name, quoted(pool)));
                report.add(unpaid.help(format!("Add a line like `pool {pool} 3`.")));
            }
        }
    }
}

fn name(stat: &Stat) -> Option<&str> {
    match stat {
        Stat::Feature(feature) => Some(&feature.name.text),
        Stat::Pool { name, .. } => Some(name),
        Stat::Multiattack(_) => Some("Multiattack"),
        _ => None,
    }
}
