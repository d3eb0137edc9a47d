//! A spell by itself, a spell as one creature casts it, and a creature's lists of them.

use std::sync::Arc;

use super::outcomes::growth;
use super::{Owner, Passage, feature, sentence, spaced_out};
use crate::content::{
    Casting, CastingOrigin, Clause, Creature, Feature, FeatureKind, KnownSpell, Spell, SpellDuration,
    SpellLimit, SpellRange, Values, slot_level,
};
use crate::text::{capitalised, counted, is_same_name, joined, list};

/// Gives `Level 3 evocation`, and then its casting time, its range and its duration.
pub fn spell_facts(spell: &Spell) -> [String; 4] {
    let school = spell.school.as_deref().unwrap_or_default();
    let level = match spell.level {
        0 => capitalised(&spaced_out([school, "cantrip"])),
        level => spaced_out([&format!("Level {level}"), school]),
    };
    let time = match (spell.casting_time, spell.feature.kind) {
        (Some(length), _) => length.to_string(),
        (None, FeatureKind::Bonus) => "bonus action".to_owned(),
        (None, kind) => kind.to_string(),
    };
    let range = spell.range.as_ref().map(|range| match range {
        SpellRange::Feet(feet) => format!("{feet} feet"),
        SpellRange::Touch => "touch".to_owned(),
        SpellRange::Words(words) => words.clone(),
    });
    let duration = spell.duration.as_ref().map(|duration| match duration {
        SpellDuration::For(length) => length.to_string(),
        SpellDuration::Words(words) => words.clone(),
    });
    let concentration = spell.needs_concentration.then(|| "Concentration".to_owned());
    let time = if spell.is_ritual { format!("{time} or ritual") } else { time };
    [level, time, range.unwrap_or_default(), joined(concentration.into_iter().chain(duration), ", ")]
}

/// A spell with no caster, and how it grows.
pub fn spell_passage(spell: &Arc<Spell>) -> Passage {
    let casting = Casting {
        spell: Arc::clone(spell),
        level: spell.level,
        caster: Values::default(),
        origin: CastingOrigin::Book,
        is_self_only: false,
    };
    let mut passage = feature::passage(
        &Feature { casting: Some(casting), ..spell.as_feature() },
        &Owner::called("the caster"),
    );
    let mut growths = Vec::new();
    for part in std::iter::once(&spell.feature).chain(&spell.feature.also) {
        for (place, clause) in part.clauses.iter().enumerate() {
            if let Clause::Grows(own) = clause {
                let can_grow = |own: &&Clause| {
                    matches!(own, Clause::Targets(_) | Clause::Reduce(..)) || is_an_outcome(own)
                };
                let words =
                    sentence(&growth(own, part.clauses[..place].iter().rfind(can_grow), spell.level == 0));
                growths.extend((!growths.contains(&words)).then_some(words));
            }
        }
    }
    passage.rule = spaced_out([passage.rule].into_iter().chain(growths));
    passage
}

fn is_an_outcome(clause: &Clause) -> bool {
    matches!(clause, Clause::Damage(_) | Clause::Heal(..) | Clause::Rider(_) | Clause::Effect { .. })
}

/// Whether its figures do anything to someone other than its owner.
pub(super) fn is_aimed(feature: &Feature) -> bool {
    feature.has(|clause| match clause {
        Clause::Effect { on_self, .. } => !on_self,
        Clause::Rider(rider) => !rider.on_self,
        other => is_an_outcome(other) || matches!(other, Clause::Attack(_) | Clause::Save(..)),
    })
}

/// Says which spell a feature casts, and gives those of the spell's facts that its figures will not.
pub(super) fn lead(feature: &Feature) -> String {
    let casts = match feature.known_spells() {
        [] => String::new(),
        [only] if is_same_name(&only.name, &feature.name) && only.level.is_none() && only.note.is_none() => {
            "It casts this spell.".to_owned()
        }
        spells => format!("It casts {}.", list(spells.iter().map(known), "or")),
    };
    let Some(casting) = feature.casting.as_ref().filter(|own| own.origin != CastingOrigin::Book) else {
        return casts;
    };
    let [_, time, range, duration] = spell_facts(&casting.spell);
    let is_timed = feature.all_clauses().filter_map(Clause::effect).any(|effect| effect.duration.is_some());
    let facts = [
        (casting.origin == CastingOrigin::List && time != "action").then_some(time),
        (!is_aimed(feature) && feature.trigger().is_none() && !range.is_empty() && range != "self")
            .then(|| format!("range {range}")),
        (casting.spell.needs_concentration || (!is_timed && duration != "instantaneous")).then_some(duration),
    ];
    let facts = joined(facts.into_iter().flatten().filter(|fact| !fact.is_empty()), "; ");
    spaced_out([casts, if facts.is_empty() { facts } else { sentence(&facts) }])
}

fn known(spell: &KnownSpell) -> String {
    let asides =
        joined(spell.level.map(|level| format!("level {level} version")).iter().chain(&spell.note), "; ");
    if asides.is_empty() { spell.name.clone() } else { format!("{} ({asides})", spell.name) }
}

/// A creature's lists, if they belong to this feature.
pub(super) fn lists_of(feature: &Feature, creature: &Creature) -> String {
    if creature.spellcasting().is_some_and(|own| std::ptr::eq(own, feature)) {
        lists(creature)
    } else {
        String::new()
    }
}

/// Each list starts a line.
pub(super) fn lists(creature: &Creature) -> String {
    let mut lines = Vec::new();
    let mut by_level: [Vec<String>; 10] = Default::default();
    for list in &creature.spell_lists {
        let names = joined(list.spells.iter().map(known), ", ");
        match list.limit {
            SpellLimit::AtWill => lines.push(format!("At will: {names}")),
            SpellLimit::PerDay(uses) => lines.push(format!("{uses}/day each: {names}")),
            SpellLimit::Slots => {
                for spell in &list.spells {
                    let casting = creature.feature(&spell.name).and_then(|own| own.casting.as_ref());
                    by_level[casting.map_or(0, |own| usize::from(own.level).min(9))].push(known(spell));
                }
            }
        }
    }
    for (level, names) in (0..).zip(by_level) {
        let pool = creature.pools.iter().find(|pool| slot_level(&pool.name) == Some(level));
        let ordinal = ["th", "st", "nd", "rd"].get(usize::from(level)).unwrap_or(&"th");
        let label = match pool {
            _ if names.is_empty() && (pool.is_none() || creature.spell_lists.is_empty()) => continue,
            Some(pool) => {
                format!("{level}{ordinal} level ({})", counted(pool.size.fixed.unsigned_abs().into(), "slot"))
            }
            None if level == 0 => "Cantrips (at will)".to_owned(),
            None => format!("{level}{ordinal} level (at will)"),
        };
        lines.push(if names.is_empty() { label } else { format!("{label}: {}", names.join(", ")) });
    }
    lines.iter().map(|line| format!("\n{line}")).collect()
}
