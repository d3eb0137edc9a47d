//! The CR that a stat block's figures come to. It never looks at the CR that is written.

use super::offence::Offence;
use super::typical::Strength;
use crate::content::{Circumstance, Clause, Creature, Defences, Feature, Response, Stage};
use crate::rules::{Cr, DamageType, Edition};

/// A point of AC is worth this many times the hit points. It turns some attacks aside, and no save.
const PER_AC: f64 = 1.05;
/// A point of attack bonus is worth this many times the damage. It lands more blows, and more conditions with them.
const PER_ATTACK: f64 = 1.12;

/// Hit points count for this many times as much with each of these defences.
const AGAINST_WEAPONS: f64 = 1.25;
const AGAINST_MAGIC: f64 = 1.1;
const WITH_SURE_SAVES: f64 = 1.1;
/// Healing each turn comes this many times before the fight is decided.
const TURNS_OF_HEALING: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub strength: Strength,
    edition: Edition,
    /// These two are places on the ladder of CRs, and may lie between its steps.
    defence: f64,
    offence: f64,
}

impl Estimate {
    /// There is none without hit points, or without a way to deal damage.
    pub fn of(creature: &Creature, edition: Edition) -> Option<Self> {
        let (hp, offence) = (lasting_hit_points(creature)?, offence_without_cr(creature));
        if offence.damage <= 0.0 {
            return None;
        }
        let ac = creature.figures.ac.map(f64::from);
        let defence = Strength::place(edition, |typical| {
            hp * PER_AC.powf(ac.map_or(0.0, |ac| ac - typical.ac)) / typical.hp
        });
        let place = Strength::place(edition, |typical| {
            offence.damage * PER_ATTACK.powf(offence.attack.map_or(0.0, |own| own - typical.attack))
                / typical.damage
        });
        // A figure that it lacks is taken to be typical.
        let strength = Strength {
            hp,
            ac: ac.unwrap_or(Strength::at(defence, edition).ac),
            attack: offence.attack.unwrap_or(Strength::at(place, edition).attack),
            damage: offence.damage,
        };
        Some(Self { strength, edition, defence, offence: place })
    }

    pub(super) fn place(self) -> f64 {
        (self.defence + self.offence) / 2.0
    }

    pub fn cr(self) -> Cr {
        Cr::at(self.place())
    }

    pub fn defence(self) -> Cr {
        Cr::at(self.defence)
    }

    pub fn offence(self) -> Cr {
        Cr::at(self.offence)
    }

    /// How many times its hit points, and its damage, would suit a CR with its AC and its attack bonus as they are.
    pub fn shortfall(self, cr: Cr) -> (f64, f64) {
        let (own, typical) = (self.strength, Strength::typical(cr, self.edition));
        (
            typical.hp / own.hp * PER_AC.powf(typical.ac - own.ac),
            typical.damage / own.damage * PER_ATTACK.powf(typical.attack - own.attack),
        )
    }
}

/// A spell save DC that is not written would follow from the CR.
fn offence_without_cr(creature: &Creature) -> Offence {
    if creature.features.iter().all(|feature| feature.casting.is_none()) {
        return Offence::of(creature);
    }
    let mut unrated = creature.clone();
    unrated.figures.cr = None;
    unrated.renew_spells();
    Offence::of(&unrated)
}

/// Its hit points, with what its resistances and its healing add to them.
fn lasting_hit_points(creature: &Creature) -> Option<f64> {
    let features = || creature.features.iter().filter(|own| own.casting.is_none());
    let answers = |stage: Stage, response: Response| {
        features()
            .any(|own| own.stages().contains(stage) && own.has(|one| *one == Clause::Response(response)))
    };
    let healing = |feature: &Feature| {
        feature.last(|clause| if let Clause::Heal(dice, _) = clause { dice.average() } else { None })
    };
    let healed: i64 = features()
        .filter(|own| own.stages().contains(Stage::TurnStarts))
        .filter_map(|own| healing(own))
        .fold(0, i64::saturating_add);
    let defences = Defences::of(&creature.defences);
    let resists_weapons = [DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing]
        .into_iter()
        .filter(|&kind| defences.against(Some(kind), Default::default()).of_mean(1.0) < 1.0)
        .count()
        > 1;
    let resists_magic = answers(Stage::Saving, Response::Advantage)
        && features().any(|own| own.circumstances().eq([&Circumstance::Magical]));
    let mut hp = f64::from(creature.figures.max_hp()?) + healed.max(0) as f64 * TURNS_OF_HEALING;
    for (applies, times) in [
        (resists_weapons, AGAINST_WEAPONS),
        (resists_magic, AGAINST_MAGIC),
        (answers(Stage::SaveFails, Response::Succeed), WITH_SURE_SAVES),
    ] {
        hp *= if applies { times } else { 1.0 };
    }
    Some(hp)
}
