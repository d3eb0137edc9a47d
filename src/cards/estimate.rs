//! What CR a stat block plays like, beside what is typical of the CR that it claims.

use super::{Card, cells};
use crate::challenge::{Estimate, Strength};
use crate::content::Creature;
use crate::rules::{Cr, Edition};
use crate::text::{list, thousands};

pub fn plays_like(estimate: Estimate) -> String {
    format!(
        "plays like CR {} · defence {} · offence {}",
        estimate.cr(),
        estimate.defence(),
        estimate.offence()
    )
}

pub fn estimate(creature: &Creature, edition: Edition) -> Option<Card> {
    let estimate = Estimate::of(creature, edition)?;
    let cr = creature.figures.cr.unwrap_or(estimate.cr());
    let (own, typical) = (estimate.strength, Strength::typical(cr, edition));
    let mut card = Card::titled(format!("Plays like CR {}", estimate.cr()));
    card.text(format!(
        "It lasts like CR {} and hits like CR {}, among the built-in {edition} monsters.",
        estimate.defence(),
        estimate.offence()
    ));
    let signed = |bonus: f64| format!("{:+}", bonus.round() as i64);
    card.table(
        1,
        vec![
            cells!["", "This one", format!("Typical CR {cr}")],
            cells!["Hit points", whole(own.hp), whole(typical.hp)],
            cells!["AC", whole(own.ac), whole(typical.ac)],
            cells!["Attack", signed(own.attack), signed(typical.attack)],
            cells!["Damage a round", whole(own.damage), whole(typical.damage)],
        ],
    );
    let written_hp = f64::from(creature.figures.max_hp()?);
    if whole(own.hp) != whole(written_hp) {
        card.text(format!(
            "Its {} hit points count for more, with its resistances and healing.",
            whole(written_hp)
        ));
    }
    card.text(advice(estimate, cr, written_hp));
    card.text("Only figures are counted. Conditions, flight and rules in words can make it harder.");
    Some(card)
}

fn advice(estimate: Estimate, cr: Cr, hp: f64) -> String {
    let is_off = |own: Cr| (own.place() - cr.place()).abs() > 1.0;
    if !is_off(estimate.cr()) {
        return format!("CR {cr} fits it.");
    }
    let (more_hp, more_damage) = estimate.shortfall(cr);
    let changes = [
        (estimate.defence() != cr).then(|| format!("about {} hit points", whole(hp * more_hp))),
        (estimate.offence() != cr)
            .then(|| format!("about {} damage a round", whole(estimate.strength.damage * more_damage))),
    ];
    format!("For CR {cr}, give it {}. Or write CR {}.", list(changes.iter().flatten(), "and"), estimate.cr())
}

fn whole(figure: f64) -> String {
    thousands(figure.round().max(1.0) as u64)
}
