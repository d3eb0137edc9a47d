//! What stands in an effect's brackets.

use enumset::EnumSetType;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Defence, Terms, Values};
use crate::dice::Dice;
use crate::rules::{Ability, Condition, Consequence, DamageType};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    Bonus {
        to: Modified,
        ability: Option<Ability>,
        amount: Dice,
        terms: Terms,
    },
    Condition(Condition),
    Defence(Defence),
    /// One of the things that conditions do, by itself.
    Consequence(Consequence),
    /// Saves with one ability have advantage, or else disadvantage.
    Saves {
        ability: Ability,
        are_helped: bool,
    },
    Recurring(Recurring),
    Concentration,
    /// Whatever ends curses ends it.
    Curse,
    EndsOn(Occasion),
    /// It ends with this condition, from the same source.
    While(Condition),
    /// A failed save to end it turns it into this.
    Then(Condition),
    /// What it turns into ends on this occasion.
    ThenEndsOn(Occasion),
    /// The saves go on against what it turns into.
    ThenSaveEnds,
    /// It came on its bearer's turn, and the save to end it waits for the next one.
    NoSaveThisTurn,
    /// Damage also brings a save to end it. With `only`, the end of a turn does not.
    SaveOnDamage {
        only: bool,
    },
    /// The level of the slot that its spell was cast from.
    Level(u8),
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Modified {
    Ac,
    Hp,
    Attack,
    Damage,
    Save,
    Speed,
    Init,
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

/// `2d6 fire each turn`, `heal 1 each turn`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurring {
    pub kind: RecurringKind,
    pub dice: Dice,
    pub terms: Terms,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecurringKind {
    Damage(Option<DamageType>),
    Heal,
    Temp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Timing {
    #[default]
    #[strum(to_string = "each turn", serialize = "per turn", serialize = "a turn", serialize = "each round")]
    TurnStart,
    #[strum(serialize = "at turn end")]
    TurnEnd,
    #[strum(serialize = "each source turn")]
    SourceTurnStart,
    #[strum(serialize = "at source turn end")]
    SourceTurnEnd,
    /// A save to end the effect has failed.
    #[strum(serialize = "on failed save")]
    FailedSave,
}

/// Something that befalls an effect's bearer, and ends the effect.
#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Occasion {
    #[strum(serialize = "ends on damage")]
    Damage,
    /// The effect's source damages it, or one of that source's allies does.
    #[strum(serialize = "ends on harm by source")]
    HarmBySource,
    #[strum(serialize = "ends on healing")]
    Healing,
    /// It makes an attack roll.
    #[strum(serialize = "ends on attack")]
    Attack,
    #[strum(serialize = "ends on dealing damage")]
    DealingDamage,
    /// It casts a spell.
    #[strum(serialize = "ends on spell")]
    Spell,
    /// It rolls any save.
    #[strum(serialize = "ends on save")]
    Save,
    #[strum(serialize = "ends when attacked")]
    Attacked,
    #[strum(serialize = "ends when source attacks it")]
    AttackedBySource,
    /// The effect's source drops.
    #[strum(serialize = "ends with source")]
    SourceDrops,
}

/// The consequences that an effect can name.
static CONSEQUENCES: &[(&str, Consequence)] = &[
    ("advantage on attacks", Consequence::AttacksHelped),
    ("disadvantage on attacks", Consequence::AttacksHindered),
    ("disadvantage on str attacks", Consequence::StrengthAttacksHindered),
    ("attacked with advantage", Consequence::EasyToHit),
    ("attacked with disadvantage", Consequence::HardToHit),
    ("attacked by source with advantage", Consequence::EasyForSourceToHit),
    ("survives once", Consequence::SurvivesOnce),
    ("advantage on saves", Consequence::SavesHelped),
    ("disadvantage on saves", Consequence::SavesHindered),
    ("disadvantage on checks", Consequence::ChecksHindered),
    ("advantage on initiative", Consequence::InitiativeHelped),
    ("disadvantage on initiative", Consequence::InitiativeHindered),
    ("no actions", Consequence::NoActions),
    ("no bonus actions", Consequence::NoBonusActions),
    ("no reactions", Consequence::NoReactions),
    ("no spells", Consequence::NoSpells),
    ("no healing", Consequence::NoHealing),
    ("no temp", Consequence::NoTemporaryHitPoints),
    ("no speed", Consequence::NoSpeed),
    ("half speed", Consequence::HalfSpeed),
    ("half damage", Consequence::HalfDamage),
    ("one action", Consequence::OneAction),
    ("one attack", Consequence::OneAttack),
    ("a reaction each turn", Consequence::ReactionEachTurn),
    ("disadvantage on concentration", Consequence::ConcentrationHindered),
    ("sees invisible", Consequence::SeesInvisible),
    ("seen by source", Consequence::SeenBySource),
    ("ends if source is incapacitated", Consequence::EndsWithSource),
    ("inside source", Consequence::InsideSource),
    ("away", Consequence::Away),
    ("no turns", Consequence::NoTurns),
    ("turn has started", Consequence::TurnHasStarted),
    ("new form", Consequence::NewForm),
    ("new body", Consequence::NewBody),
    ("resist all", Consequence::ResistsAll),
];

const CURSE: &str = "curse";
const CONCENTRATION: &str = "concentration";
const SAVES_ON_DAMAGE: [&str; 2] = ["save on damage", "save only on damage"];

impl From<Ability> for Modified {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
}

impl Modifier {
    /// Reads one that has no dice in it.
    pub fn worded(text: &str) -> Option<Self> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let saves = |prefix: &str, are_helped| {
            let ability = text.strip_prefix(prefix)?.strip_suffix(" saves")?.parse().ok()?;
            Some(Self::Saves { ability, are_helped })
        };
        let level = || text.strip_prefix("level ")?.parse().ok().filter(|level| (1..=9).contains(level));
        (CONSEQUENCES.iter().find(|(words, _)| *words == text).map(|&(_, own)| Self::Consequence(own)))
            .or_else(|| (text == CONCENTRATION).then_some(Self::Concentration))
            .or_else(|| (text == CURSE).then_some(Self::Curse))
            .or_else(|| text.parse().ok().map(Self::Condition))
            .or_else(|| text.parse().ok().map(Self::EndsOn))
            .or_else(|| text.strip_prefix("while ")?.parse().ok().map(Self::While))
            .or_else(|| text.strip_prefix("then ")?.parse().ok().map(Self::Then))
            .or_else(|| text.strip_prefix("then ")?.parse().ok().map(Self::ThenEndsOn))
            .or_else(|| (text == "no save this turn").then_some(Self::NoSaveThisTurn))
            .or_else(|| (text == "then save ends").then_some(Self::ThenSaveEnds))
            .or_else(|| saves("advantage on ", true).or_else(|| saves("disadvantage on ", false)))
            .or_else(|| level().map(Self::Level))
            .or_else(|| {
                let place = SAVES_ON_DAMAGE.iter().position(|words| *words == text)?;
                Some(Self::SaveOnDamage { only: place == 1 })
            })
            .or_else(|| Defence::worded(&text).map(Self::Defence))
    }

    /// The spellings of those that have neither a number nor a choice in them.
    pub fn fixed_spellings() -> impl Iterator<Item = &'static str> {
        (CONSEQUENCES.iter().map(|&(words, _)| words))
            .chain(Occasion::VARIANTS.iter().copied())
            .chain(SAVES_ON_DAMAGE)
            .chain([CONCENTRATION, CURSE])
    }

    pub fn spelling_of(consequence: Consequence) -> &'static str {
        CONSEQUENCES.iter().find(|&&(_, own)| own == consequence).map_or("", |(words, _)| words)
    }

    /// What it adds to one figure, if that is fixed.
    pub fn bonus(&self, figure: Modified) -> i64 {
        match self {
            Self::Bonus { to, amount, .. } if *to == figure && amount.is_fixed() => amount.min(),
            _ => 0,
        }
    }

    /// The figures in it that only its user can fill in.
    pub fn terms(&self) -> Terms {
        match self {
            Self::Bonus { terms, .. } | Self::Recurring(Recurring { terms, .. }) => *terms,
            _ => Terms::default(),
        }
    }

    pub(super) fn fill_in(&mut self, values: &Values) -> Option<()> {
        match self {
            Self::Bonus { amount: dice, terms, .. } | Self::Recurring(Recurring { dice, terms, .. }) => {
                terms.add_to(dice, values)
            }
            _ => Some(()),
        }
    }

    /// Whether it does something to its bearer, rather than say how the effect ends.
    pub fn is_felt(&self) -> bool {
        *self != Self::Consequence(Consequence::EndsWithSource)
            && matches!(
                self,
                Self::Bonus { .. }
                    | Self::Condition(_)
                    | Self::Defence(_)
                    | Self::Consequence(_)
                    | Self::Saves { .. }
                    | Self::Recurring(_)
            )
    }
}
