//! A monster that changes another. `like` cannot take anything away, so one that must is written out in full.

use strum::VariantArray;

use super::block::Block;
use super::names;
use crate::bestiary::{Figures, InitiativeBasis, Origin, StatBlock};
use crate::import::prose::Kind;
use crate::import::record::{Base, Part};
use crate::rules::{Ability, Edition};
use crate::syntax::{DefenceKind, Document, FeatureKind, Flavor, Stat};
use crate::text::{joined, key, list};

/// A stat block with all that it inherits.
#[derive(Clone)]
pub struct Whole {
    block: StatBlock,
    /// Its name, with its edition if it is built in.
    title: String,
    /// How many times its proficiency bonus is added to Dexterity. `None` if its initiative is a fixed modifier.
    init_proficiency: Option<i32>,
}

impl Whole {
    /// Only a source that names the 2024 monster means the proficiency in its printed initiative.
    pub fn built_in(block: &StatBlock, edition: Option<Edition>) -> Self {
        let beyond = block.figures.initiative(None).modifier - from_dexterity(&block.figures, 0).unwrap_or(0);
        let times = if edition == Some(Edition::Of2024) { beyond / proficiency(&block.figures) } else { 0 };
        let title = match block.origin {
            Origin::BuiltIn(edition) => format!("the {edition} {}", block.name),
            Origin::Published(_) | Origin::Written(_) => block.name.clone(),
        };
        Self { block: block.clone(), title, init_proficiency: Some(times) }
    }

    /// `text` is the lines below its header.
    pub fn own(name: &str, text: &str, init_proficiency: Option<i32>) -> Self {
        let block = on_top_of(None, name, &stats(text));
        let is_fixed = block.figures.initiative(None).basis == InitiativeBasis::Written;
        Self {
            block,
            title: name.to_owned(),
            init_proficiency: init_proficiency.or((!is_fixed).then_some(0)),
        }
    }
}

/// Completes the `block` of a monster. `like` is how its base is named there, if it can be.
pub fn inherit(block: &mut Block, own: Whole, base: &Base, mut from: Whole, like: Option<String>) -> Whole {
    let (name, stats) = (&own.block.name, stats(&block.text()));
    let with_like = on_top_of(Some(&from.block), name, &stats);
    from.block.details = from.block.details.iter().filter_map(|stat| kept(stat, base)).collect();
    let mut whole = on_top_of(Some(&from.block), name, &stats);

    let has_own_init = own.block.figures.initiative(None).basis == InitiativeBasis::Written;
    let init_proficiency = if has_own_init { own.init_proficiency } else { from.init_proficiency };
    let is_changed = own.block.figures.score(Ability::Dexterity).is_some() || init_proficiency > Some(0);
    // Written even where it seems the same, since in the other edition the base may print one.
    let init = init_proficiency
        .and_then(|times| from_dexterity(&whole.figures, times))
        .filter(|_| !has_own_init && is_changed);
    if let Some(line) = init.map(|init| format!("init {init:+}")) {
        whole = on_top_of(Some(&whole), name, &self::stats(&format!("  {line}")));
        block.among_figures(line);
    }

    match like.filter(|_| with_like.details == whole.details) {
        Some(like) => block.lead_with(&format!("like {like}")),
        None => {
            let gone = with_like.details.iter().filter(|stat| !whole.details.contains(stat));
            let gone = list(gone.map(label), "and");
            let without = if gone.is_empty() { gone } else { format!(", without {gone}") };
            block.comment(&format!("The rest is copied from {}{without}.", from.title));
            copy_figures(block, &own.block.figures, &whole.figures, init.is_none() && !has_own_init);
            copy_details(block, &own.block, &whole);
        }
    }
    Whole { block: whole, title: own.title, init_proficiency }
}

fn stats(text: &str) -> Vec<Stat> {
    let document = Document::new(&format!("creature X\n{text}"), Flavor::Enc);
    let lines = document.statements(0..document.line_count());
    lines.flat_map(|(_, line)| line.stats()).map(|stat| stat.value.clone()).collect()
}

fn on_top_of(base: Option<&StatBlock>, name: &str, stats: &[Stat]) -> StatBlock {
    let origin = Origin::BuiltIn(Edition::default());
    StatBlock::new(name.to_owned(), origin, base, &stats.iter().collect::<Vec<_>>())
}

fn proficiency(figures: &Figures) -> i32 {
    figures.cr.map_or(2, |cr| cr.proficiency_bonus())
}

fn from_dexterity(figures: &Figures, times: i32) -> Option<i32> {
    Some(Ability::modifier(figures.score(Ability::Dexterity)?) + times * proficiency(figures))
}

/// What is left of one of the base's stats.
fn kept(stat: &Stat, base: &Base) -> Option<Stat> {
    let is_gone = |kind, name: &str| {
        base.replaced.contains(&Part::Features(kind))
            || base
                .removed
                .iter()
                .any(|(own, removed)| *own == kind && key(&names::of_feature(removed)) == key(name))
    };
    let replaces = |part| base.replaced.contains(&part);
    let is_gone = match stat {
        Stat::Feature(feature) => is_gone(kind(feature.kind), &feature.name.text),
        Stat::Multiattack(_) => is_gone(Kind::Action, "Multiattack"),
        Stat::Speed(..) | Stat::Hover => replaces(Part::Speeds),
        Stat::Save(..) => replaces(Part::Saves),
        Stat::Defence(defence) => {
            let mut left = defence.clone();
            left.conditions.retain(|_| !replaces(Part::ConditionImmunities));
            left.damage.retain(|_| {
                !replaces(match defence.kind {
                    DefenceKind::Resist => Part::Resistances,
                    DefenceKind::Immune => Part::Immunities,
                    DefenceKind::Vulnerable => Part::Vulnerabilities,
                })
            });
            return (left == *defence || !left.damage.is_empty() || !left.conditions.is_empty())
                .then_some(Stat::Defence(left));
        }
        _ => false,
    };
    (!is_gone).then(|| stat.clone())
}

fn kind(kind: FeatureKind) -> Kind {
    match kind {
        FeatureKind::Trait => Kind::Trait,
        FeatureKind::Action => Kind::Action,
        FeatureKind::Bonus => Kind::Bonus,
        FeatureKind::Reaction => Kind::Reaction,
        FeatureKind::Legendary => Kind::Legendary,
    }
}

fn label(stat: &Stat) -> String {
    match stat {
        Stat::Feature(feature) => feature.name.text.clone(),
        Stat::Multiattack(_) => "Multiattack".to_owned(),
        _ => format!("“{stat}”"),
    }
}

/// Those of the `whole` that are not its `own`.
fn copy_figures(block: &mut Block, own: &Figures, whole: &Figures, needs_init: bool) {
    let is_usual = whole.xp == whole.cr.map(|cr| cr.xp());
    let init =
        Some(whole.initiative(None)).filter(|init| needs_init && init.basis == InitiativeBasis::Written);
    let figures = [
        whole.cr.filter(|_| own.cr.is_none()).map(|cr| format!("cr {cr}")),
        whole.xp.filter(|_| own.xp != whole.xp && !is_usual).map(|xp| format!("xp {}", xp.0)),
        whole.lair_xp.filter(|_| own.lair_xp.is_none()).map(|xp| format!("lair xp {}", xp.0)),
        whole.ac.filter(|_| own.ac.is_none()).map(|ac| format!("ac {ac}")),
        whole.hp.as_ref().filter(|_| own.hp.is_none()).map(|hp| format!("hp {hp}")),
        init.map(|init| format!("init {:+}", init.modifier)),
    ];
    block.line(joined(figures.into_iter().flatten(), ", "));
    let lacking = Ability::VARIANTS.iter().filter(|&&ability| own.score(ability).is_none());
    block.line(joined(
        lacking.filter_map(|&ability| Some(format!("{ability} {}", whole.score(ability)?))),
        ", ",
    ));
}

fn copy_details(block: &mut Block, own: &StatBlock, whole: &StatBlock) {
    let inherited = whole.details.iter().filter(|stat| !own.details.contains(stat));
    let (long, short): (Vec<_>, Vec<_>) = inherited.partition(|stat| {
        matches!(
            stat,
            Stat::Feature(_) | Stat::Multiattack(_) | Stat::LegendaryUses { .. } | Stat::Pool { .. }
        )
    });
    block.line(joined(short, ", "));
    let is_there = |name: &str| {
        whole
            .details
            .iter()
            .any(|stat| matches!(stat, Stat::Feature(feature) if key(&feature.name.text) == key(name)))
    };
    for stat in long {
        match stat.actions_used().find(|name| !is_there(&name.text)) {
            Some(gone) => block
                .not_read(&label(stat), &format!("“{stat}” needs {}, which it no longer has.", gone.text)),
            None => block.line(stat.to_string()),
        }
    }
}
