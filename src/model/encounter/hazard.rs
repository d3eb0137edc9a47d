//! Traps, events and lair actions. Their XP is awarded but not rated.

use std::sync::Arc;

use super::Encounter;
use crate::content::{Clause, Creature, Feature, FeatureKind, Figures};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::rules::Edition;
use crate::syntax::vocabulary::OF_HAZARD;
use crate::syntax::{Document, Entry, Keyword, Line, Property, unknown_property};
use crate::text::{Span, Word};

/// Under the 2014 rules, lair actions come on this count.
const LAIR_INITIATIVE: i32 = 20;

#[derive(Clone, Debug)]
pub struct Hazard {
    pub at: Span,
    pub name: String,
    pub is_trap: bool,
    pub figures: Figures,
    /// It has one action, of the hazard's own name, if its line says what it does.
    pub creature: Arc<Creature>,
    /// It has an `init`, and so a row in the fight.
    pub acts: bool,
    pub hidden: bool,
}

impl Hazard {
    pub fn action(&self) -> Option<&Feature> {
        self.creature.features.first().map(Arc::as_ref)
    }

    /// `None` if it has an error, which the report then explains.
    pub(super) fn read(
        number: usize,
        line: &Line,
        entry: &Entry,
        clauses: &[Clause],
        report: &mut Report,
    ) -> Option<Self> {
        let clean = report.is_clean(|report| {
            report.add_faults(number, &line.faults);
            report.add_faults(number, &entry.faults);
            for property in &entry.properties {
                let text = match &property.value {
                    Property::FixedInit(_) => continue,
                    known if OF_HAZARD.contains(&known.name()) => continue,
                    other => Word { text: other.to_string(), at: property.at },
                };
                report.add(unknown_property(&text, "a trap or an event", OF_HAZARD).on_line(number));
            }
            if let Some(count) = &entry.count {
                report.add(
                    Diagnostic::new(
                        Code::InvalidCount,
                        count.at.on(number),
                        "A trap or an event has no count",
                    )
                    .help("Give each a line of its own. If this is its XP, write `xp` before it."),
                );
            }
            for clause in clauses.iter().filter(|own| {
                own.needs_a_user()
                    || own.is_about_casting()
                    || matches!(own, Clause::When(_) | Clause::Use(_))
            }) {
                let message = format!(
                    "{} needs a creature, and this is a trap or an event",
                    quoted(&clause.to_string())
                );
                report.add(
                    Diagnostic::new(Code::InvalidValue, entry.at.on(number), message)
                        .help("It can hold figures like `save dex 13, 2d6 fire, half, prone`."),
                );
            }
        });
        let is_trap = line.keyword() == Some(Keyword::Trap);
        let name =
            entry.name.as_ref().map_or(if is_trap { "Trap" } else { "Event" }, |name| &name.text).to_owned();
        let action =
            (!clauses.is_empty()).then(|| Feature::new(FeatureKind::Action, &name, clauses.to_vec()));
        clean.then(|| Self {
            at: entry.at.on(number),
            name,
            is_trap,
            figures: Figures::default().with(entry.properties.iter().map(|property| &property.value)),
            creature: Arc::new(Creature {
                features: action.into_iter().map(Arc::new).collect(),
                ..Creature::default()
            }),
            acts: entry.has("init") || entry.has("init fixed"),
            hidden: entry.has("hidden"),
        })
    }
}

/// A `lair` that changes no figure is pointed out. In 2014 it is meant for lair actions, so it is offered their row.
pub(super) fn check_lairs(encounter: &Encounter, edition: Edition, document: &Document, report: &mut Report) {
    let has_lair_actions =
        encounter.hazards.iter().any(|own| own.figures.fixed_init == Some(LAIR_INITIATIVE));
    for creature in encounter.roster().iter().filter(|one| one.lair && one.figures.lair_xp.is_none()) {
        let Some(entry) = document.entry(creature.at).filter(|entry| !entry.has("xp")) else { continue };
        let (line, is_2014) = (creature.at.line, edition == Edition::Of2014);
        if creature.block.as_ref().is_some_and(|block| block.has_lair_uses()) || (is_2014 && has_lair_actions)
        {
            continue;
        }
        let message =
            format!("{} has no figures for a lair, so `lair` changes nothing", quoted(&creature.name));
        let mut doubt = Diagnostic::new(
            Code::NoLair,
            entry.property("lair").map_or(entry.at, |own| own.at).on(line),
            message,
        )
        .help("If the lair makes it more dangerous, give it a higher `cr` or `xp`.");
        if is_2014 {
            let row = format!(
                "{}event: Lair action, init fixed {LAIR_INITIATIVE}",
                document.indentation_below(line)
            );
            doubt = doubt
                .help("Its lair actions need an `event` line.")
                .fix(format!("Add a lair action on {LAIR_INITIATIVE}"), [document.insert_below(line, &row)]);
        }
        report.add(doubt);
    }
}
