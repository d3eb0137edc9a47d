//! One creature's stat block, built in or homebrew.

use super::{Collection, Figures, Printing};
use crate::rules::Edition;
use crate::syntax::{Clause, Document, Flavor, Measure, Stat};
use crate::text::{Location, key};

#[derive(Clone, Debug, PartialEq)]
pub struct StatBlock {
    pub name: String,
    pub origin: Origin,
    pub figures: Figures,
    /// All else that it says, in the order written.
    pub details: Vec<Stat>,
    /// Something was left out of it, or of the one that it is like.
    pub has_errors: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(Edition),
    Published(Printing),
    /// The name in its `creature` or `class` line.
    Written(Location),
}

impl Origin {
    /// The built-in data that it is part of.
    pub fn collection(&self) -> Option<Collection> {
        match self {
            Self::BuiltIn(edition) => Some(Collection::Srd(*edition)),
            Self::Published(_) => Some(Collection::Published),
            Self::Written(_) => None,
        }
    }
}

impl StatBlock {
    /// `like` is the stat block that this one starts from. Its own stats replace those of the same kind there.
    pub fn new(name: String, origin: Origin, like: Option<&Self>, stats: &[&Stat]) -> Self {
        let properties = stats
            .iter()
            .filter_map(|stat| if let Stat::Property(property) = stat { Some(property) } else { None });
        let mut figures = like.map(|base| base.figures.clone()).unwrap_or_default().with(properties);
        let inherited = like.into_iter().flat_map(|base| &base.details);
        let mut details: Vec<Stat> =
            inherited.filter(|old| !stats.iter().any(|new| replaces(new, old))).cloned().collect();
        for &stat in stats {
            match stat {
                Stat::Property(_) => {}
                Stat::LairXp(xp) => figures.lair_xp = Some(*xp),
                _ => details.push(stat.clone()),
            }
        }
        Self { name, origin, figures, details, has_errors: like.is_some_and(|base| base.has_errors) }
    }

    /// From lines that the program wrote itself. Each replaces what the lines before it say of the same thing.
    pub fn of_lines<'a>(name: &str, edition: Edition, lines: impl Iterator<Item = &'a str>) -> Self {
        let text: String = lines.flat_map(|line| ["\n  ", line]).collect();
        let document = Document::new(&format!("creature X{text}"), Flavor::Enc);
        let blank = Self::new(name.to_owned(), Origin::BuiltIn(edition), None, &[]);
        document.statements(0..document.line_count()).fold(blank, |mut block, (_, line)| {
            for stat in line.stats().iter().map(|stat| &stat.value) {
                if let Stat::Property(property) = stat {
                    block.figures = block.figures.with([property].into_iter());
                } else {
                    block.details.retain(|old| !replaces(stat, old));
                    block.details.push(stat.clone());
                }
            }
            Self { has_errors: block.has_errors || !line.faults.is_empty(), ..block }
        })
    }

    /// Only a published monster has one.
    pub fn printing(&self) -> Option<Printing> {
        if let Origin::Published(printing) = self.origin { Some(printing) } else { None }
    }

    pub fn creature_type(&self) -> Option<&str> {
        self.details
            .iter()
            .find_map(|stat| if let Stat::Type(name) = stat { Some(name.as_str()) } else { None })
    }

    pub fn size(&self) -> Option<&str> {
        self.details
            .iter()
            .find_map(|stat| if let Stat::Size(name) = stat { Some(name.as_str()) } else { None })
    }

    pub fn is_swarm(&self) -> bool {
        self.details.contains(&Stat::Swarm)
    }

    pub fn has_lair_uses(&self) -> bool {
        self.details.iter().any(|stat| match stat {
            Stat::LegendaryUses { in_lair, .. } => in_lair.is_some(),
            Stat::Feature(feature) => {
                feature.clauses.iter().any(|clause| matches!(clause, Clause::Measure(Measure::Lair, _)))
            }
            _ => false,
        })
    }
}

fn replaces(new: &Stat, old: &Stat) -> bool {
    match (new, old) {
        (Stat::Speed(new, _), Stat::Speed(old, _)) => new == old,
        (Stat::Save(new, _), Stat::Save(old, _)) => new == old,
        (Stat::Pool { name: new, .. }, Stat::Pool { name: old, .. }) => key(new) == key(old),
        (Stat::Feature(new), Stat::Feature(old)) => {
            new.kind == old.kind && key(&new.name.text) == key(&old.name.text)
        }
        (Stat::Defence(new), Stat::Defence(old)) => new == old,
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}
