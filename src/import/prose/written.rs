//! Writes figures in the `.enc` syntax.

use super::defences::Defence;
use super::{Clause, Ending, Kind, Modifier, Routine, Tag};

pub fn defence(defence: &Defence) -> String {
    let mut words = [&[defence.keyword], defence.qualifiers, &defence.against].concat();
    words.extend(defence.only_if.into_iter().flat_map(|tag| ["if", tag]));
    words.join(" ")
}

pub fn routine(steps: &Routine) -> String {
    list(steps.iter().map(|step| format!("{} {}", step.count, step.options.join(" or "))))
}

pub fn feature(kind: Kind, name: &str, clauses: &str) -> String {
    let keyword = match kind {
        Kind::Trait => "trait",
        Kind::Action => "action",
        Kind::Bonus => "bonus",
        Kind::Reaction => "reaction",
        Kind::Legendary => "legendary",
    };
    let colon = if clauses.is_empty() { "" } else { ": " };
    format!("{keyword} {name}{colon}{clauses}")
}

pub fn clause(clause: &Clause) -> String {
    match clause {
        Clause::Attack(bonus) => format!("attack {bonus:+}"),
        Clause::Reach(feet) => format!("reach {feet}"),
        Clause::Range { normal, long: None } => format!("range {normal}"),
        Clause::Range { normal, long: Some(long) } => format!("range {normal}/{long}"),
        Clause::Area(shape, feet) => format!("{} {feet}", shape.word()),
        Clause::Targets(count) => format!("targets {count}"),
        Clause::Save(save) => format!("save {} {}", save.ability, save.dc),
        Clause::Half => "half".to_owned(),
        Clause::Damage(damage) => {
            let or = if damage.replaces { "or " } else { "" };
            let types = if damage.types.is_empty() { "damage".to_owned() } else { damage.types.join(" or ") };
            let magical = if damage.magical { "magical " } else { "" };
            let more: String = damage.more_dice.iter().map(|dice| format!("{dice}+")).collect();
            format!("{or}{more}{} {magical}{types}{}", damage.dice, only_if(damage.only_if))
        }
        Clause::Heal(dice) => format!("heal {dice}"),
        Clause::Unless(types) => format!("unless {}", types.join(" ")),
        Clause::FromZero => "from 0".to_owned(),
        Clause::Condition(condition) => {
            format!("{}{}{}", condition.name, ending(&condition.ending), only_if(condition.only_if))
        }
        Clause::Effect(effect) => {
            let modifier = match effect.modifier {
                Modifier::Ac(change) => format!("ac {change:+}"),
                Modifier::Speed(change) => format!("speed {change:+}"),
                Modifier::Condition(name) => name.to_owned(),
            };
            let on_self = if effect.on_self { "self " } else { "" };
            format!(
                "{on_self}effect {} ({modifier}){}{}",
                effect.name,
                ending(&effect.ending),
                only_if(effect.only_if)
            )
        }
        Clause::Use(names) => format!("use {}", names.join(" or ")),
        Clause::SpellDc(dc) => format!("spell dc {dc}"),
        Clause::SpellAttack(bonus) => format!("spell attack {bonus:+}"),
        Clause::Dc(dc) => format!("dc {dc}"),
        Clause::Concentration => "concentration".to_owned(),
        Clause::Recharge(face) => format!("recharge {face}"),
        Clause::RechargeOnRest => "recharge rest".to_owned(),
        Clause::Uses { count, in_lair } => uses(*count, *in_lair),
        Clause::LegendaryCost(cost) => format!("cost {cost} legendary"),
        Clause::Slot(pool) => format!("cost 1 {pool}"),
        Clause::Cost(amount, pool) => format!("cost {amount} {pool}"),
        Clause::Requires(name) => format!("requires {name}"),
    }
}

pub fn uses(count: u32, in_lair: Option<u32>) -> String {
    in_lair.map_or_else(|| format!("uses {count}"), |lair| format!("uses {count}, lair {lair}"))
}

fn ending(Ending { duration, save, escape }: &Ending) -> String {
    let parts = [
        duration.map(|time| {
            format!(" for {} {}{}", time.count, time.unit, if time.count == 1 { "" } else { "s" })
        }),
        save.map(|save| format!(" save ends {} {}", save.ability, save.dc)),
        escape.map(|dc| format!(" escape {dc}")),
    ];
    parts.into_iter().flatten().collect()
}

fn only_if(tag: Option<Tag>) -> String {
    tag.map(|tag| format!(" if {tag}")).unwrap_or_default()
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}
