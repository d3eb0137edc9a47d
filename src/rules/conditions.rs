//! What each condition does in each edition. The engine and the hover both read this one table.

use enumset::{EnumSet, EnumSetType, enum_set};

use super::{Condition, Edition};

/// One thing that a condition does to its bearer.
#[derive(Debug, Hash, EnumSetType)]
pub enum Consequence {
    CannotAct,
    CannotSee,
    CannotHear,
    CannotSpeak,
    AttacksHelped,
    AttacksHindered,
    AttacksOnOthersHindered,
    SparesSource,
    KeepsAway,
    EasyToHit,
    HardToHit,
    LiesLow,
    CriticalUpClose,
    FailsBodySaves,
    DexteritySavesHindered,
    SavesHindered,
    ChecksHindered,
    InitiativeHelped,
    InitiativeHindered,
    NoSpeed,
    HalfSpeed,
    Crawls,
    HalfHitPoints,
    ResistsAll,
    ImmuneToPoison,
    CannotBePoisoned,
    EndsWithSource,

    // No condition brings the rest, but an effect can.
    SavesHelped,
    NoActions,
    NoBonusActions,
    NoReactions,
    NoSpells,
    NoHealing,
    NoTemporaryHitPoints,
    HalfDamage,
    OneAction,
    OneAttack,
    ReactionEachTurn,
    StrengthAttacksHindered,
    ConcentrationHindered,
    SeesInvisible,
    /// Being invisible does it no good against the effect's source.
    SeenBySource,
    /// It is on another plane, or otherwise out of the fight's reach.
    Away,
    InsideSource,
    EasyForSourceToHit,
    /// Damage that would drop it leaves it 1 hit point, and ends the effect.
    SurvivesOnce,
    NoTurns,
    /// Others have gone first since its turn started, so what happens at that start is done.
    TurnHasStarted,
    /// The effect keeps it in the form of another creature, as Polymorph does.
    NewForm,
    /// The same, but with its own mind and features, as in Wild Shape.
    NewBody,
}

use Consequence::*;

pub const DEADLY_EXHAUSTION: i32 = 6;

impl Condition {
    /// The conditions that come with it, including those that come with them.
    pub fn implies(self) -> EnumSet<Self> {
        match self {
            Self::Paralyzed | Self::Petrified | Self::Stunned => Self::Incapacitated.into(),
            Self::Unconscious => Self::Incapacitated | Self::Prone,
            _ => EnumSet::empty(),
        }
    }

    /// Leaves out the consequences of the conditions that this one implies. Exhaustion's go by its [level](Exhaustion).
    pub fn consequences(self, edition: Edition) -> EnumSet<Consequence> {
        const HELPLESS: EnumSet<Consequence> = enum_set!(FailsBodySaves | EasyToHit);
        const NONE: EnumSet<Consequence> = EnumSet::empty();
        let (in_both, in_2014, in_2024) = match self {
            Self::Blinded => (CannotSee | AttacksHindered | EasyToHit, NONE, NONE),
            Self::Charmed => (SparesSource.into(), NONE, NONE),
            Self::Deafened => (CannotHear.into(), NONE, NONE),
            Self::Exhaustion => (NONE, NONE, NONE),
            Self::Frightened => (AttacksHindered | ChecksHindered | KeepsAway, NONE, NONE),
            Self::Grappled => (NoSpeed | EndsWithSource, NONE, AttacksOnOthersHindered.into()),
            Self::Incapacitated => (CannotAct.into(), NONE, CannotSpeak | InitiativeHindered),
            Self::Invisible => (AttacksHelped | HardToHit, NONE, InitiativeHelped.into()),
            Self::Paralyzed | Self::Unconscious => {
                (HELPLESS | NoSpeed | CannotSpeak | CriticalUpClose, NONE, NONE)
            }
            Self::Petrified => (
                HELPLESS | NoSpeed | CannotSpeak | ResistsAll | CannotBePoisoned,
                ImmuneToPoison.into(),
                NONE,
            ),
            Self::Poisoned => (AttacksHindered | ChecksHindered, NONE, NONE),
            Self::Prone => (AttacksHindered | LiesLow | Crawls, NONE, NONE),
            Self::Restrained => (NoSpeed | AttacksHindered | EasyToHit | DexteritySavesHindered, NONE, NONE),
            Self::Stunned => (HELPLESS, NoSpeed.into(), NONE),
        };
        in_both | if edition == Edition::Of2014 { in_2014 } else { in_2024 }
    }
}

/// What a level of exhaustion does, with all the levels below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exhaustion {
    pub consequences: EnumSet<Consequence>,
    /// Taken off every d20 roll.
    pub penalty: i32,
    pub lost_speed: i32,
}

impl Exhaustion {
    pub fn at(level: i32, edition: Edition) -> Self {
        const STEPS_2014: [EnumSet<Consequence>; 5] = [
            enum_set!(ChecksHindered),
            enum_set!(HalfSpeed),
            enum_set!(AttacksHindered | SavesHindered),
            enum_set!(HalfHitPoints),
            enum_set!(NoSpeed),
        ];
        match edition {
            Edition::Of2014 => {
                let steps = STEPS_2014.into_iter().zip(0..level).flat_map(|(step, _)| step);
                Self { consequences: steps.collect(), ..Self::default() }
            }
            Edition::Of2024 => Self { penalty: 2 * level, lost_speed: 5 * level, ..Self::default() },
        }
    }
}

impl Consequence {
    pub fn sentence(self) -> &'static str {
        match self {
            CannotAct => "Takes no actions, bonus actions or reactions, and loses concentration.",
            CannotSee => "Fails any check that takes sight.",
            CannotHear => "Fails any check that takes hearing.",
            CannotSpeak => "Cannot speak.",
            AttacksHelped => "Attacks with advantage.",
            AttacksHindered => "Attacks with disadvantage.",
            AttacksOnOthersHindered => "Attacks anyone but its source with disadvantage.",
            SparesSource => "Will not harm its source, who has the advantage in dealing with it socially.",
            KeepsAway => "Will not move toward its source. Its rolls suffer only while that is in sight.",
            EasyToHit => "Attacks on it have advantage.",
            HardToHit => "Attacks on it have disadvantage.",
            LiesLow => "Attacks on it have advantage from within 5 feet, and disadvantage from further off.",
            CriticalUpClose => "Any hit on it from within 5 feet is critical.",
            FailsBodySaves => "Fails Strength and Dexterity saves without a roll.",
            DexteritySavesHindered => "Makes Dexterity saves with disadvantage.",
            SavesHindered => "Makes all saves with disadvantage.",
            ChecksHindered => "Makes ability checks with disadvantage.",
            InitiativeHelped => "Has advantage on initiative.",
            InitiativeHindered => "Has disadvantage on initiative.",
            NoSpeed => "Cannot move.",
            HalfSpeed => "Moves at half speed.",
            Crawls => "Must crawl, or spend half its speed to stand.",
            HalfHitPoints => "Has half its hit point maximum.",
            ResistsAll => "Resists all damage.",
            ImmuneToPoison => "Takes no poison damage, and catches no disease.",
            CannotBePoisoned => "Cannot be poisoned.",
            EndsWithSource => "Ends if its source is incapacitated or out of reach.",
            SavesHelped => "Makes all saves with advantage.",
            NoActions => "Takes no action.",
            NoBonusActions => "Takes no bonus action.",
            NoReactions => "Takes no reactions.",
            NoSpells => "Casts no spells.",
            NoHealing => "Regains no hit points.",
            NoTemporaryHitPoints => "Gains no temporary hit points.",
            HalfDamage => "Deals half damage with weapon attacks.",
            OneAction => "Takes an action or a bonus action, but not both.",
            OneAttack => "Makes only one attack a turn.",
            ReactionEachTurn => "Can take a reaction on every turn.",
            ConcentrationHindered => "Has disadvantage on saves to keep concentration.",
            SeesInvisible => "Sees those who are invisible.",
            SeenBySource => "Gains nothing from being invisible against whoever caused this.",
            InsideSource => "Has total cover from everything outside.",
            StrengthAttacksHindered => "Has disadvantage on attacks that use strength.",
            EasyForSourceToHit => "Gives advantage to the attacks of whoever caused this.",
            SurvivesOnce => "Keeps 1 hit point the first time that damage would drop it, which ends this.",
            Away => "Is beyond the fight's reach.",
            NoTurns => "Takes no more turns.",
            TurnHasStarted => "Goes on with its turn once those above it have had theirs.",
            NewForm => "Has the whole stat block of the creature that its row is like.",
            NewBody => "Has the body of the creature that its row is like, and its own mind.",
        }
    }
}

pub fn concentration_dc(damage: i32, edition: Edition) -> i32 {
    (damage / 2).clamp(10, if edition == Edition::Of2024 { 30 } else { i32::MAX })
}
