//! What a DM can ask of a fight.

use serde::{Deserialize, Serialize};

use crate::combat::Id;
use crate::content::{ActionId, Change, Feature};
use crate::dice::Dice;
use crate::syntax::RowItem;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub verb: Verb,
    pub rulings: Rulings,
}

/// An [`Id`] is a row's place in the fight as it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Next,
    Apply,
    Sort,
    End,
    /// A player's own roll for initiative.
    Score {
        row: Id,
        score: i32,
    },
    /// The next wave, or a creature by name.
    Join(Option<String>),
    /// Writes what the party brings from its earlier fights over its rows.
    Carry,
    /// Several parts are one blow.
    Change {
        rows: Vec<Id>,
        parts: Vec<Part>,
    },
    /// A trap that has no row, or a save that the DM describes.
    Befall {
        feature: Box<Feature>,
        /// Whose doing it is, if anyone's.
        source: Option<Id>,
        is_a_hazard: bool,
        targets: Vec<Id>,
    },
    Add {
        rows: Vec<Id>,
        items: Vec<RowItem>,
    },
    Remove {
        rows: Vec<Id>,
        name: String,
    },
    Use {
        actor: Id,
        action: ActionId,
        targets: Vec<Id>,
    },
    /// With the player's own die, if they rolled one.
    DeathSave {
        row: Id,
        natural: Option<i32>,
    },
}

/// Damage of one type, or healing. Its dice give its amount.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub dice: Dice,
    pub change: Change,
}

/// What the DM knows or decides, and the rows do not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rulings {
    /// Do it even if the rules say no.
    pub force: bool,
    /// Also roll what the players would roll themselves.
    pub players: bool,
    pub advantage: bool,
    pub disadvantage: bool,
    /// The words after an `if` in the action that hold.
    #[serde(rename = "if")]
    pub circumstances: Vec<String>,
    /// The features that are spent on it if their trigger comes, such as a smite.
    pub with: Vec<String>,
    /// Those who take their reaction, if it would change something.
    pub react: Vec<String>,
    /// The level of the slot that a spell is cast from.
    pub slot: Option<u8>,
    /// Those who made their save at the table.
    pub saved: Vec<String>,
    pub failed: Vec<String>,
}

impl From<Verb> for Request {
    fn from(verb: Verb) -> Self {
        Self { verb, rulings: Rulings::default() }
    }
}
