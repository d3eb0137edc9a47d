//! A condition or a named effect: what it does, how long it lasts, and what ends it.

use super::{Nouns, a_save, hit_points, roll};
use crate::content::{
    Duration, Effect, Modified, Modifier, Occasion, Recurring, RecurringKind, SavingThrow, Timing, Whose,
};
use crate::rules::{Ability, Condition, Consequence};
use crate::text::{capitalised, list};

#[derive(Clone, Copy)]
pub(super) struct Borne<'a> {
    pub effect: &'a Effect,
    /// The bearer is the target.
    pub nouns: Nouns<'a>,
    /// Its name is its feature's, and so goes without saying.
    pub is_namesake: bool,
    /// It ends with a grapple that the same feature gives.
    pub is_part_of_a_grapple: bool,
    /// The save that was failed to get it.
    pub save: Option<SavingThrow>,
}

impl Borne<'_> {
    /// Says what it does, and for how long.
    pub fn words(&self) -> String {
        let (effect, bearer) = (self.effect, self.nouns.target);
        let is_named = effect.condition.is_none()
            && effect.defence.is_none()
            && (!self.is_namesake || !effect.is_felt());
        let mut words = match (effect.modifiers.as_slice(), self.deeds()) {
            (_, deeds) if is_named && deeds.is_empty() => format!("{bearer} bears {}", effect.name),
            (_, deeds) if is_named => format!("{bearer} bears {}: it {}", effect.name, list(deeds, "and")),
            ([Modifier::Bonus { to: Modified::Speed, amount, .. }], deeds)
                if deeds.len() == 1 && amount.is_fixed() && amount.max() < 0 =>
            {
                format!("{bearer}'s Speed decreases by {} feet", -amount.max())
            }
            ([Modifier::Bonus { to: Modified::Ac, amount, .. }], deeds)
                if deeds.len() == 1
                    && bearer == self.nouns.owner
                    && amount.is_fixed()
                    && amount.max() > 0 =>
            {
                format!("{bearer} adds {} to its AC", amount.max())
            }
            (_, deeds) => format!("{bearer} {}", list(deeds, "and")),
        };
        match (effect.lasts_while(), effect.escape_dc) {
            _ if self.is_part_of_a_grapple => words += " until the grapple ends",
            (Some(condition), _) => words += &format!(" while it is {}", name(condition)),
            (None, Some(dc)) if dc.is_casters => words += " (escape against the spell save DC)",
            (None, Some(dc)) => words += &format!(" (escape DC {dc})"),
            (None, None) => {}
        }
        // Of two stages, it is the second that lasts.
        if let Some(duration) = &effect.duration
            && effect.next_stage.is_none()
        {
            let is_long = words.contains(" turn");
            words += &format!("{} {}", if is_long { "," } else { "" }, self.duration(duration));
        }
        words
    }

    /// Each starts with its verb.
    fn deeds(&self) -> Vec<String> {
        let effect = self.effect;
        let conditions = effect.conditions() - Condition::Exhaustion;
        let mut deeds = Vec::from_iter(
            (!conditions.is_empty()).then(|| format!("is {}", list(conditions.iter().map(name), "and"))),
        );
        if effect.conditions().contains(Condition::Exhaustion) {
            let levels = effect.level.unwrap_or(1);
            deeds.push(format!("gains {levels} Exhaustion level{}", if levels == 1 { "" } else { "s" }));
        }
        deeds.extend(effect.defence.clone().map(|own| modifier(&Modifier::Defence(own), self.nouns.owner)));
        let is_a_deed = |own: &&Modifier| own.is_felt() && !matches!(own, Modifier::Condition(_));
        deeds.extend(effect.modifiers.iter().filter(is_a_deed).map(|own| modifier(own, self.nouns.owner)));
        deeds
    }

    fn duration(&self, duration: &Duration) -> String {
        let Duration::NextTurn { through, turn_of } = duration else {
            return if *duration == Duration::ThisTurn {
                "until this turn ends".to_owned()
            } else {
                duration.to_string()
            };
        };
        let whose = match turn_of {
            Whose::Source if self.nouns.target != self.nouns.owner => format!("{}'s", self.nouns.owner),
            Whose::Named(name) => format!("{name}'s"),
            _ => "its".to_owned(),
        };
        format!("until the {} of {whose} next turn", if *through { "end" } else { "start" })
    }

    /// Gives a sentence for each of the other ways in which it ends.
    pub fn endings(&self) -> Vec<String> {
        let (mut occasions, mut when) = (Vec::new(), "as each of its turns ends");
        for modifier in &self.effect.modifiers {
            match *modifier {
                Modifier::EndsOn(own) => occasions.push(occasion(own, self.nouns.owner)),
                Modifier::Consequence(Consequence::EndsWithSource) => {
                    occasions.push(format!("{} is Incapacitated", self.nouns.owner))
                }
                Modifier::SaveOnDamage { only: true } => when = "each time that it takes damage",
                Modifier::SaveOnDamage { only: false } => {
                    when = "as each of its turns ends and when it takes damage"
                }
                _ => {}
            }
        }
        let mut endings = Vec::new();
        if let Some(save) = self.effect.save_ends {
            let attempt = match self.save {
                Some(first) if first == save => "repeats the save".to_owned(),
                _ if save.dc.is_casters => format!("makes {}", a_save(save.ability)),
                _ => format!("makes {} (DC {})", a_save(save.ability), save.dc),
            };
            match self.effect.next_stage.as_deref() {
                Some(effect) => {
                    let next = Self { effect, is_namesake: true, ..*self };
                    let lasting = effect.duration.as_ref().map(|own| self.duration(own)).unwrap_or_default();
                    let worse = list(effect.conditions().iter().map(name), "and");
                    endings.push(format!(
                        "it {attempt} as its next turn ends: a success ends this, and a failure leaves it {} instead",
                        super::spaced_out([worse, lasting])
                    ));
                    let is_its_own =
                        |own: &Modifier| matches!(own, Modifier::ThenEndsOn(_) | Modifier::ThenSaveEnds);
                    if self.effect.modifiers.iter().any(is_its_own) {
                        endings
                            .extend(next.endings().into_iter().map(|ending| format!("after that, {ending}")));
                    }
                }
                None => endings.push(format!("it {attempt} {when}, and a success ends this")),
            }
        }
        if !occasions.is_empty() {
            endings.push(format!("this ends once {}", list(occasions, "or")));
        }
        if self.effect.modifiers.contains(&Modifier::Curse) {
            endings.push("this is a curse".to_owned());
        }
        if self.effect.needs_concentration() {
            endings.push(format!("this takes {}'s Concentration", self.nouns.owner));
        }
        endings
    }
}

fn name(condition: Condition) -> String {
    capitalised(condition.into())
}

fn occasion(occasion: Occasion, source: &str) -> String {
    match occasion {
        Occasion::Damage => "it takes damage".to_owned(),
        Occasion::HarmBySource => format!("{source} or one of its allies damages it"),
        Occasion::Healing => "it is healed".to_owned(),
        Occasion::Attack => "it has made an attack roll".to_owned(),
        Occasion::DealingDamage => "it deals damage".to_owned(),
        Occasion::Spell => "it casts a spell".to_owned(),
        Occasion::Save => "it has made a saving throw".to_owned(),
        Occasion::Attacked => "it has been attacked".to_owned(),
        Occasion::AttackedBySource => format!("{source} has attacked it again"),
        Occasion::SourceDrops => format!("{source} drops"),
    }
}

pub fn figure_name(figure: Modified) -> &'static str {
    match figure {
        Modified::Ac => "AC",
        Modified::Hp => "Hit Point maximum",
        Modified::Attack => "attack bonus",
        Modified::Damage => "weapon damage",
        Modified::Save => "saving throws",
        Modified::Speed => "Speed",
        Modified::Init => "Initiative",
        ability => ability.to_string().parse().map_or("", Ability::name),
    }
}

/// Says what a modifier does to its bearer, from the verb on. `source` is whoever gave the effect.
pub fn modifier(modifier: &Modifier, source: &str) -> String {
    match modifier {
        Modifier::Condition(condition) => format!("is {}", name(*condition)),
        Modifier::Defence(defence) => {
            let kind = capitalised(defence.kind.noun());
            let all = defence
                .damage
                .iter()
                .map(ToString::to_string)
                .chain(defence.conditions.iter().map(|own| format!("being {own}")));
            let qualifiers: String = defence.qualifiers.iter().map(|own| format!("{own} ")).collect();
            format!("has {kind} to {qualifiers}{}", list(all, "and"))
        }
        Modifier::Bonus { to, ability, amount, terms } => {
            let figure = match (to, ability) {
                (Modified::Save, Some(ability)) => format!("{} saving throws", ability.name()),
                (Modified::Attack | Modified::Damage, _) => format!("{to} rolls"),
                (Modified::Hp, _) => format!("its {}", figure_name(*to)),
                _ => figure_name(*to).to_owned(),
            };
            if !terms.is_empty() {
                format!("adds {} to {figure}", roll(amount, *terms))
            } else if amount.max() < 0 {
                format!("takes a {amount} penalty to {figure}")
            } else {
                format!("gains a {} bonus to {figure}", amount.with_its_sign())
            }
        }
        Modifier::Consequence(Consequence::EasyToHit) => "is attacked with advantage".to_owned(),
        Modifier::Consequence(Consequence::EasyForSourceToHit) => {
            format!("is attacked with advantage by {source}")
        }
        Modifier::Consequence(Consequence::HardToHit) => "is attacked with disadvantage".to_owned(),
        Modifier::Consequence(consequence) => consequence.sentence().trim_end_matches('.').to_lowercase(),
        Modifier::Saves { ability, are_helped } => {
            format!(
                "makes {} saves with {}",
                ability.name(),
                if *are_helped { "advantage" } else { "disadvantage" }
            )
        }
        Modifier::Recurring(own) => recurring(own, source),
        Modifier::Concentration => format!("depends on {source}'s Concentration"),
        Modifier::Curse => "is cursed".to_owned(),
        Modifier::EndsOn(own) => format!("loses this once {}", occasion(*own, source)),
        Modifier::While(condition) => format!("has this only while it is {}", name(*condition)),
        Modifier::Then(condition) => {
            format!("is {} instead if it fails a save to end this", name(*condition))
        }
        Modifier::ThenEndsOn(own) => format!("loses what follows once {}", occasion(*own, source)),
        Modifier::NoSaveThisTurn => "saves against this only as its next turn ends".to_owned(),
        Modifier::ThenSaveEnds => "goes on saving against what follows".to_owned(),
        Modifier::SaveOnDamage { only: true } => "saves to end this only when it takes damage".to_owned(),
        Modifier::SaveOnDamage { only: false } => "also saves to end this when it takes damage".to_owned(),
        Modifier::Level(level) => format!("has this from a level {level} slot"),
    }
}

fn recurring(Recurring { kind, dice, terms, timing }: &Recurring, source: &str) -> String {
    let amount = roll(dice, *terms);
    let what = match kind {
        RecurringKind::Damage(Some(own)) => format!("takes {amount} {} damage", capitalised(own.into())),
        RecurringKind::Damage(None) => format!("loses {}", hit_points(dice, *terms)),
        RecurringKind::Heal => format!("regains {}", hit_points(dice, *terms)),
        RecurringKind::Temp => format!("gains {amount} Temporary Hit Points"),
    };
    match timing {
        Timing::TurnStart => format!("{what} as each of its turns starts"),
        Timing::TurnEnd => format!("{what} as each of its turns ends"),
        Timing::SourceTurnStart => format!("{what} as each of {source}'s turns starts"),
        Timing::SourceTurnEnd => format!("{what} as each of {source}'s turns ends"),
        Timing::FailedSave => format!("{what} whenever it fails a save to end this"),
    }
}
