//! Everything that can happen in a fight. The names and keys here are what users' scripts see, and so are a promise.

use schemars::JsonSchema;
use serde::Serialize;

use crate::content::Change;
use crate::dice::Throw;
use crate::rules::RollMode;

pub trait Log {
    const LISTENS: bool = true;

    fn hear(&mut self, event: Event<'_>);
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, strum::VariantNames)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Event<'a> {
    Round {
        round: i32,
    },
    Turn {
        round: i32,
        actor: &'a str,
    },
    Validated {
        actor: &'a str,
        action: &'a str,
    },
    Refused {
        reason: &'a str,
        message: &'a str,
    },
    Overruled {
        reason: &'a str,
        message: &'a str,
    },
    Warning {
        message: &'a str,
    },
    Cost {
        actor: &'a str,
        amount: i32,
        pool: &'a str,
        left: i32,
    },
    Casting {
        actor: &'a str,
        action: &'a str,
        until_round: i32,
    },
    Interrupted {
        actor: &'a str,
        action: &'a str,
    },
    Cast {
        actor: &'a str,
        action: &'a str,
    },
    Roll {
        actor: &'a str,
        purpose: &'a str,
        dice: &'a str,
        rolls: &'a [Throw],
        total: i32,
    },
    Hit(Attack<'a>),
    Miss(Attack<'a>),
    /// There is no AC to hold it against.
    Attack(Attack<'a>),
    /// Damage that was rolled for the DM to hand out.
    Unapplied {
        action: &'a str,
        amount: i32,
        damage_type: Option<&'a str>,
    },
    Skipped {
        action: &'a str,
        what: &'a str,
    },
    Save(Save<'a>),
    /// A feature turned a failed save into a success.
    LegendaryResistance {
        target: &'a str,
        by: &'a str,
        left: i32,
    },
    Damage(Damage<'a>),
    Heal {
        target: &'a str,
        amount: i32,
        hp: Option<i32>,
        max_hp: Option<i32>,
    },
    Down {
        target: &'a str,
    },
    DeathSave {
        target: &'a str,
        roll: Option<D20>,
        success: Option<bool>,
        successes: i32,
        failures: i32,
    },
    Stable {
        target: &'a str,
    },
    Death {
        target: &'a str,
        cause: &'a str,
    },
    ConcentrationStarted {
        target: &'a str,
        on: Option<&'a str>,
    },
    ConcentrationCheck(Save<'a>),
    ConcentrationEnded {
        target: &'a str,
        on: Option<&'a str>,
    },
    EffectApplied {
        target: &'a str,
        effect: &'a str,
        source: Option<&'a str>,
        level: Option<i32>,
        round: Option<i32>,
    },
    EffectEnded {
        target: &'a str,
        effect: &'a str,
        cause: Ending,
    },
    Immune {
        target: &'a str,
        effect: &'a str,
    },
    Recharge {
        actor: &'a str,
        action: &'a str,
        roll: i32,
        success: bool,
    },
    /// A die decides whether a trigger fires.
    Chance {
        actor: &'a str,
        action: &'a str,
        sides: i32,
        roll: i32,
        success: bool,
    },
    /// An ability check that an action calls for.
    Check {
        actor: &'a str,
        action: &'a str,
        dc: i32,
        roll: D20,
        success: bool,
    },
    Countered {
        actor: &'a str,
        action: &'a str,
        by: &'a str,
    },
    Drained {
        target: &'a str,
        figure: &'a str,
        amount: i32,
        total: i32,
    },
    Split {
        actor: &'a str,
        hp: i32,
    },
    LegendaryRefilled {
        actor: &'a str,
        uses: i32,
    },
    /// Something else was put on a row, or taken off it.
    Noted {
        target: &'a str,
        item: &'a str,
        added: bool,
    },
    WaveDue {
        wave: i64,
    },
    /// The enemies above a phase are all down.
    PhaseDue {
        phase: i64,
    },
    /// What someone brings to this fight from an earlier one, in a row's words.
    Carried {
        target: &'a str,
        from: &'a str,
        items: &'a str,
    },
    /// The hit points of the form that someone has taken.
    Form {
        target: &'a str,
        hp: i32,
        max_hp: i32,
    },
    FormEnded {
        target: &'a str,
    },
    TableRolled {
        table: &'a str,
        roll: i64,
        result: &'a str,
    },
    Joined {
        actor: &'a str,
        score: Option<i32>,
        roll: Option<D20>,
    },
    FightEnded {
        rounds: i32,
    },
    Played {
        date: &'a str,
        xp: u64,
        each: Option<u64>,
    },
    LevelGained {
        target: &'a str,
        level: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct D20 {
    pub natural: i32,
    /// The other die, with advantage or disadvantage.
    pub dropped: Option<i32>,
    #[serde(rename = "edge")]
    pub mode: RollMode,
    pub modifier: i32,
    pub total: i32,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Attack<'a> {
    pub actor: &'a str,
    pub action: &'a str,
    pub target: Option<&'a str>,
    pub roll: D20,
    pub ac: Option<i32>,
    pub critical: bool,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Save<'a> {
    pub target: Option<&'a str>,
    pub against: &'a str,
    pub ability: &'a str,
    pub dc: i32,
    pub roll: Option<D20>,
    /// No score was written, so the roll had a typical bonus, or none.
    pub assumed: bool,
    /// `None` if it is for a player to roll.
    pub success: Option<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Damage<'a> {
    pub target: &'a str,
    /// Before any defence.
    pub dealt: i32,
    pub amount: i32,
    pub damage_type: Option<&'a str>,
    pub defence: Option<&'a str>,
    /// By temporary hit points.
    pub absorbed: i32,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    #[serde(skip)]
    pub change: &'a Change,
}

/// Why an effect ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Expired,
    Saved,
    Concentration,
    Released,
    Removed,
    /// Something such as damage or an attack has ended it.
    Broken,
    /// The effect that it was part of has ended.
    WithAnother,
}

impl D20 {
    pub fn straight(natural: i32, modifier: i32) -> Self {
        Self { natural, dropped: None, mode: RollMode::Straight, modifier, total: natural + modifier }
    }
}
