//! A stat block with its figures changed to suit another CR. A tough and feeble creature stays tough and feeble.

use std::sync::Arc;

use super::offence::Offence;
use super::{Estimate, Strength};
use crate::content::{
    Clause, Creature, Effect, Feature, HitPoints, Init, KnownSpell, Modifier, RiderKind, SavingThrow, Spell,
    slot_level,
};
use crate::dice::{Dice, Plain};
use crate::rules::{Ability, Cr, Edition};
use crate::text::key;

/// Dice come in whole numbers and spells do not change, so the first try is mended at most this often.
const MOST_TRIES: usize = 10;
/// A result this near to its place on the ladder of CRs is kept.
const NEAR_ENOUGH: f64 = 0.3;
/// Spells may take the damage to this many times what suits the new CR.
const MOST_EXCESS: f64 = 1.3;
/// No figure grows past this, so that the result can be written out and read again.
const LARGEST: f64 = 500.0;

/// What happens to each kind of figure.
#[derive(Clone, Copy)]
struct Change {
    hp: f64,
    damage: f64,
    ac: i32,
    /// Save DCs change by as much.
    attack: i32,
    /// A DC that was far below its owner's attack bonus would otherwise sink to nothing.
    lowest_dc: i32,
    proficiency: i32,
}

/// It fails for a creature with no hit points, or with neither a CR nor an attack to start from.
pub fn scaled(creature: &Creature, target: Cr, edition: Edition) -> Option<Creature> {
    creature.figures.hp.as_ref()?;
    let estimate = Estimate::of(creature, edition);
    let written = creature.figures.cr;
    let place = estimate.map(Estimate::place).or(written.map(Cr::place))?;
    let (from, to) = (Strength::at(place, edition), Strength::typical(target, edition));
    let mut change = Change {
        hp: to.hp / from.hp,
        damage: to.damage / from.damage,
        ac: (to.ac - from.ac).round() as i32,
        attack: (to.attack - from.attack).round() as i32,
        lowest_dc: 8 + target.proficiency_bonus(),
        proficiency: target.proficiency_bonus() - written.unwrap_or(Cr::at(place)).proficiency_bonus(),
    };
    let mut base = creature.clone();
    if target < written.unwrap_or(Cr::at(place)) {
        let highest = highest_spell_level(target);
        limit_spells(&mut base, highest, |spell| spell.level > highest);
        base.pools.retain(|pool| slot_level(&pool.name).is_none_or(|level| level <= highest));
        // A caster gains a level of spells with every second level of its own, and its cantrips go by that.
        for clause in base.features.iter_mut().flat_map(|own| &mut Arc::make_mut(own).clauses) {
            if let Clause::CasterLevel(level) = clause {
                *level = (*level).min(2 * i32::from(highest));
            }
        }
        // A spell's damage does not shrink, so one that would outdo all the rest goes too.
        let wanted = Offence::of(creature).damage * change.damage;
        for highest in (0..highest).rev() {
            if Offence::of(&change.of_creature(&base)).damage > wanted * MOST_EXCESS {
                let is_harmful = |spell: &Spell| spell.feature.has(|own| matches!(own, Clause::Damage(_)));
                limit_spells(&mut base, highest.max(1), |spell| spell.level > highest && is_harmful(spell));
            }
        }
    }
    let figures = &mut base.figures;
    (figures.cr, figures.xp, figures.lair_xp) = (Some(target), Some(target.xp()), None);

    let mut tries: Vec<(f64, Creature)> = Vec::new();
    let (mut too_weak, mut too_strong) = (None, None);
    let (first, mut factor) = (change, 1.0_f64);
    while tries.len() < MOST_TRIES && tries.last().is_none_or(|(miss, _)| *miss > NEAR_ENOUGH) {
        (change.hp, change.damage) = (first.hp * factor, first.damage * factor);
        let result = change.of_creature(&base);
        let reached = Estimate::of(&result, edition).map_or(target.place(), Estimate::place);
        tries.push(((reached - target.place()).abs(), result));
        *if reached < target.place() { &mut too_weak } else { &mut too_strong } = Some(factor);
        factor = match (too_weak, too_strong) {
            (Some(weak), Some(strong)) => f64::sqrt(weak * strong),
            (Some(weak), None) => weak * 1.5,
            _ => factor / 1.5,
        };
    }
    tries.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, creature)| creature)
}

/// The built-in casters have second-level spells at CR 2, fifth at CR 6 and ninth at CR 12.
fn highest_spell_level(cr: Cr) -> u8 {
    (1 + cr.eighths() / 12).min(9) as u8
}

/// Takes some spells away, with whatever is made only of those. The rest lose what a slot above `highest` adds.
fn limit_spells(creature: &mut Creature, highest: u8, goes: impl Fn(&Spell) -> bool) {
    let castings = creature.features.iter().filter_map(|own| own.casting.as_ref());
    let mut gone: Vec<String> =
        castings.filter(|own| goes(&own.spell)).map(|own| key(&own.spell.feature.name)).collect();
    let limit = |spells: &mut Vec<KnownSpell>| {
        spells.retain(|own| !gone.contains(&key(&own.name)));
        spells.iter_mut().for_each(|own| own.level = own.level.map(|level| level.min(highest)));
        !spells.is_empty()
    };
    creature.spell_lists.retain_mut(|list| limit(&mut list.spells));
    let mut emptied = Vec::new();
    creature.features.retain_mut(|feature| {
        let mut stays = true;
        for clause in &mut Arc::make_mut(feature).clauses {
            if let Clause::Casts(spells) = clause {
                stays &= limit(spells);
            }
        }
        emptied.extend((!stays).then(|| key(&feature.name)));
        stays
    });
    gone.extend(emptied);
    let limit = |names: &mut Vec<String>| {
        names.retain(|own| !gone.contains(&key(own)));
        !names.is_empty()
    };
    creature.features.retain_mut(|feature| {
        let mut clauses = Arc::make_mut(feature).clauses.iter_mut();
        clauses.all(|own| if let Clause::Use(names) = own { limit(names) } else { true })
    });
    creature.multiattacks.retain_mut(|parts| {
        parts.retain_mut(|part| limit(&mut part.choices));
        !parts.is_empty()
    });
}

impl Change {
    fn of_creature(self, base: &Creature) -> Creature {
        let mut creature = base.clone();
        let figures = &mut creature.figures;
        figures.ac = figures.ac.map(|ac| (ac + self.ac).clamp(5, 99));
        figures.hp = figures.hp.as_ref().map(|points| self.of_hit_points(points));
        if let Some(Init::Modifier(bonus)) = &mut figures.init
            && base.figures.score(Ability::Dexterity).is_some_and(|score| Ability::modifier(score) < *bonus)
        {
            *bonus = shifted(*bonus, self.proficiency);
        }
        let proficient = creature.saves.iter_mut().map(|own| &mut own.1);
        for bonus in proficient.chain(creature.skills.iter_mut().map(|own| &mut own.1)) {
            *bonus = shifted(*bonus, self.proficiency);
        }
        for feature in creature.features.iter_mut().filter(|own| !own.is_derived()) {
            self.change_feature(Arc::make_mut(feature));
        }
        creature.renew_spells();
        creature
    }

    /// Each hit die keeps its bonus.
    fn of_hit_points(self, points: &HitPoints) -> HitPoints {
        let wanted = (f64::from(points.max) * self.hp).clamp(1.0, LARGEST * 20.0);
        let dice = points.dice.as_ref().and_then(|dice| dice.as_plain()).filter(|own| own.count > 0);
        let dice = dice.and_then(|own| {
            let one = Plain { count: 1, bonus: own.bonus / i32::from(own.count), ..own };
            let count = (wanted / mean(one).max(1.0)).round();
            Dice::try_from(one.times(count as u16)).ok().filter(|_| count >= 1.0 && mean(one) >= 1.0)
        });
        match dice.and_then(|dice| Some((i32::try_from(dice.average()?).ok()?, dice))) {
            Some((max, dice)) => HitPoints { dice: Some(Arc::new(dice)), ..max.into() },
            None => (wanted.round() as i32).into(),
        }
    }

    fn change_feature(self, feature: &mut Feature) {
        for clause in &mut feature.clauses {
            match clause {
                Clause::Attack(bonus) => bonus.fixed = shifted(bonus.fixed, self.attack),
                Clause::SpellAttack(bonus) => *bonus = shifted(*bonus, self.attack),
                Clause::Save(SavingThrow { dc, .. }, _)
                | Clause::OwnSave(SavingThrow { dc, .. })
                | Clause::SpellDc(dc)
                    if dc.is_fixed() =>
                {
                    dc.fixed = self.of_dc(dc.fixed)
                }
                Clause::Dc(dc) => *dc = self.of_dc(*dc),
                Clause::Damage(damage) => multiply(&mut damage.dice, self.damage),
                Clause::Heal(dice, _) => multiply(dice, self.hp),
                Clause::Threshold(damage) => {
                    *damage = (f64::from(*damage) * self.hp).clamp(1.0, LARGEST) as i32
                }
                Clause::Rider(rider) => {
                    if let RiderKind::Heal(dice, _) | RiderKind::Temp(dice, _) = &mut rider.kind {
                        multiply(dice, self.hp)
                    }
                }
                Clause::Effect { effect, .. } => self.change_effect(effect),
                _ => {}
            }
        }
        feature.also.iter_mut().for_each(|part| self.change_feature(part));
    }

    fn change_effect(self, effect: &mut Effect) {
        let dcs = effect.save_ends.iter_mut().map(|save| &mut save.dc).chain(&mut effect.escape_dc);
        dcs.filter(|dc| dc.is_fixed()).for_each(|dc| dc.fixed = self.of_dc(dc.fixed));
        for modifier in &mut effect.modifiers {
            if let Modifier::Recurring(recurring) = modifier {
                multiply(&mut recurring.dice, self.damage);
            }
        }
        if let Some(next) = &mut effect.next_stage {
            self.change_effect(next);
        }
    }

    fn of_dc(self, dc: i32) -> i32 {
        shifted(dc, self.attack).max(self.lowest_dc.min(dc))
    }
}

fn shifted(figure: i32, by: i32) -> i32 {
    (figure + by).clamp(-99, 99)
}

fn mean(dice: Plain) -> f64 {
    f64::from(dice.count) * (f64::from(dice.sides) + 1.0) / 2.0 + f64::from(dice.bonus)
}

/// The number of dice changes, and the bonus makes up the rest. A die that is too large for the result shrinks.
fn multiply(dice: &mut Dice, times: f64) {
    let wanted = ((dice.min() as f64 + dice.max() as f64) / 2.0 * times).clamp(1.0, LARGEST);
    // A flat amount that has grown a lot becomes dice.
    let is_kept = |own: &Plain| own.count > 0 || times < 4.0;
    let own = dice.as_plain().filter(is_kept).unwrap_or(Plain { count: 1, sides: 6, bonus: 0 });
    let one_die = |sides| mean(Plain { count: 1, sides, bonus: 0 });
    let sides = [own.sides, 10, 8, 6, 4].into_iter().find(|&one| one <= own.sides && one_die(one) <= wanted);
    let result = match sides.filter(|_| own.count > 0) {
        Some(sides) => {
            let bonus = (f64::from(own.bonus) * times.min(1.0)).max(0.0);
            let count = ((wanted - bonus) / one_die(sides)).round().max(1.0);
            let rest = (wanted - count * one_die(sides)).round().max(0.0);
            Plain { count: count as u16, sides, bonus: if own.bonus == 0 { 0 } else { rest as i32 } }
        }
        None => Plain::flat(wanted.round() as i32),
    };
    if let Ok(result) = Dice::try_from(result)
        && dice.max() > 0
    {
        *dice = result;
    }
}
