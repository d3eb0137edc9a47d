//! Features that make a character's weapons or spells better, as in `improves ranged weapons (attack +2)`.

use std::sync::Arc;

use strum::{Display, EnumString, VariantNames};

use super::{Clause, Creature, Feature, Number, Term, Values};
use crate::dice::Plain;
use crate::text::is_same_name;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Improvement {
    /// A kind of weapon or of spell, or else some names with `or` between them.
    pub of: String,
    /// A gain that takes no figure has 0.
    pub gains: Vec<(Gain, Number)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Gain {
    Attack,
    Damage,
    Heal,
    Dc,
    Half,
    #[strum(serialize = "half on miss")]
    HalfOnMiss,
    Magical,
    Mastery,
    /// A damage die that shows 1 or 2 is rolled again, once.
    #[strum(serialize = "reroll low dice")]
    RerollLowDice,
    /// A damage die that shows 1 or 2 counts as 3.
    #[strum(serialize = "raise low dice")]
    RaiseLowDice,
}

impl Gain {
    pub fn takes_a_figure(self) -> bool {
        matches!(self, Self::Attack | Self::Damage | Self::Heal | Self::Dc)
    }

    fn rule_for_dice(self) -> Option<&'static str> {
        match self {
            Self::RerollLowDice => Some("ro<=2"),
            Self::RaiseLowDice => Some("min3"),
            _ => None,
        }
    }
}

impl Improvement {
    /// What a weapon's `+1` does.
    pub fn of_a_magic_weapon(bonus: i32) -> Self {
        let gains = [(Gain::Attack, bonus), (Gain::Damage, bonus), (Gain::Magical, 0)];
        Self { of: "weapons".to_owned(), gains: gains.map(|(gain, amount)| (gain, amount.into())).into() }
    }

    pub(super) fn fill_in(&mut self, values: &Values) -> Option<()> {
        self.gains.iter_mut().try_for_each(|(_, amount)| amount.fill_in(values, None))
    }

    fn is_for(&self, feature: &Feature) -> bool {
        let spell =
            feature.casting.as_ref().map(|casting| &casting.spell).filter(|spell| !spell.is_a_feature);
        let is_melee = feature.has(|own| matches!(own, Clause::Reach(_)))
            || !feature.has(|own| matches!(own, Clause::Range { .. }));
        match self.of.to_lowercase().as_str() {
            "weapons" => feature.is_a_weapon(),
            "melee weapons" => feature.is_a_weapon() && is_melee,
            "ranged weapons" => feature.is_a_weapon() && !is_melee,
            "spells" => spell.is_some(),
            "cantrips" => spell.is_some_and(|spell| spell.level == 0),
            words => match words.strip_suffix(" spells") {
                // Such a gain is for one roll of a spell, so it must not come with each ray.
                Some(kind) => spell.is_some_and(|spell| {
                    let deals_it = |own: &Clause| {
                        matches!(own, Clause::Damage(own) if own.types.first().is_some_and(|&one| kind.parse() == Ok(one)))
                    };
                    let has_rays = feature.has(|own| matches!(own, Clause::Targets(_)))
                        && !feature.has(|own| matches!(own, Clause::Save(..)));
                    !has_rays && (spell.school.as_deref() == Some(kind) || feature.has(deals_it))
                }),
                None => self.of.split(" or ").any(|name| is_same_name(name, &feature.name)),
            },
        }
    }

    pub fn apply(&self, feature: &mut Arc<Feature>) {
        if !self.is_for(feature) {
            return;
        }
        let feature = Arc::make_mut(feature);
        let slot = feature.casting.as_ref().map(|casting| i32::from(casting.level));
        let figures = match &mut feature.rule {
            Some(of_spell) if slot.is_some() => Arc::make_mut(of_spell),
            _ => feature,
        };
        for &(gain, amount) in &self.gains {
            let amount = amount.fixed + amount.terms.times(Term::Slot) * slot.unwrap_or(0);
            add(&mut figures.clauses, gain, amount);
            if matches!(gain, Gain::Attack | Gain::Dc) {
                figures.also.iter_mut().for_each(|part| add(&mut part.clauses, gain, amount));
            }
        }
    }
}

fn add(clauses: &mut Vec<Clause>, gain: Gain, amount: i32) {
    let mut has_damage = false;
    for clause in clauses.iter_mut() {
        match (gain, clause) {
            (Gain::Attack, Clause::Attack(bonus)) => bonus.fixed += amount,
            (Gain::Dc, Clause::Save(save, _)) => save.dc.fixed += amount,
            (Gain::Dc, Clause::Effect { effect, .. }) => {
                let dcs = effect.save_ends.iter_mut().map(|save| &mut save.dc).chain(&mut effect.escape_dc);
                dcs.for_each(|dc| dc.fixed += amount);
            }
            (Gain::Heal, Clause::Heal(dice, _)) => {
                *dice = dice.plus(Plain::flat(amount)).unwrap_or(dice.clone())
            }
            (_, Clause::Damage(damage)) => {
                if gain == Gain::Damage && (!has_damage || damage.instead) {
                    damage.dice = damage.dice.plus(Plain::flat(amount)).unwrap_or(damage.dice.clone());
                }
                if let Some(Plain { count: count @ 1.., sides, bonus }) = damage.dice.as_plain()
                    && let Some(rule) = gain.rule_for_dice()
                {
                    damage.dice =
                        format!("{count}d{sides}{rule}{bonus:+}").parse().unwrap_or(damage.dice.clone());
                }
                damage.magical |= gain == Gain::Magical;
                has_damage = true;
            }
            _ => {}
        }
    }
    let has = |is_it: fn(&Clause) -> bool| has_damage && clauses.iter().any(is_it);
    match gain {
        Gain::Half if has(|own| matches!(own, Clause::Save(..))) => clauses.push(Clause::Half),
        Gain::HalfOnMiss if has(|own| matches!(own, Clause::Attack(_))) => clauses.push(Clause::HalfOnMiss),
        Gain::Mastery => clauses.retain(|own| *own != Clause::WithMastery),
        _ => {}
    }
}

impl Creature {
    pub(super) fn improvements(&self) -> Vec<Improvement> {
        let clauses = self.features.iter().flat_map(|feature| &feature.clauses);
        clauses
            .filter_map(|own| if let Clause::Improves(one) = own { Some(one.clone()) } else { None })
            .collect()
    }

    /// Works every improvement into the figures. It is done once, when a character is whole.
    pub fn improve(&mut self) {
        let improvements = self.improvements();
        for feature in &mut self.features {
            improvements.iter().for_each(|improvement| improvement.apply(feature));
            if let Some(unmastered) = feature.clauses.iter().position(|own| *own == Clause::WithMastery) {
                Arc::make_mut(feature).clauses.truncate(unmastered);
            }
        }
    }
}
