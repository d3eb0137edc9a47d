//! The commands' names, and the one argument that each takes.

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::Uri;

use crate::ide::Anchor;
use crate::tracker::{Rulings, Verb};

pub const ROLL: &str = "enc.roll";
pub const ROLL_HIT_POINTS: &str = "enc.rollHitPoints";
pub const ROLL_COUNT: &str = "enc.rollCount";
pub const ROLL_TABLE: &str = "enc.rollTable";
pub const PLAYED: &str = "enc.played";
/// Runs any other action, by its title.
pub const ACTION: &str = "enc.action";

/// Takes any of `enc play`'s words.
pub const PLAY: &str = "enc.play";
pub const VERBS: [(&str, Verb); 5] = [
    ("enc.next", Verb::Next),
    ("enc.apply", Verb::Apply),
    ("enc.sort", Verb::Sort),
    ("enc.join", Verb::Join(None)),
    ("enc.end", Verb::End),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    [ROLL, ROLL_HIT_POINTS, ROLL_COUNT, ROLL_TABLE, PLAYED, ACTION, PLAY]
        .into_iter()
        .chain(VERBS.map(|(name, _)| name))
}

/// What `enc play` takes after the file, in one string or in several.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Words {
    One(String),
    Several(Vec<String>),
}

impl From<Words> for Vec<String> {
    fn from(words: Words) -> Self {
        match words {
            Words::One(text) => vec![text],
            Words::Several(words) => words,
        }
    }
}

/// The one argument of every command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arguments {
    pub uri: Uri,
    /// It counts from 0, as everywhere in the protocol.
    #[serde(default)]
    pub line: usize,
    #[serde(default)]
    pub only: Option<String>,
    #[serde(default)]
    pub words: Option<Words>,
    #[serde(flatten)]
    pub rulings: Rulings,
    /// The DM is asked for what the words leave open.
    #[serde(default)]
    pub ask: bool,
    #[serde(default)]
    pub seed: Option<u64>,
    #[serde(default)]
    pub title: Option<String>,
    /// It tells apart the line's actions that have the same title.
    #[serde(default)]
    pub nth: usize,
    /// Only a listed action has one. It finds the line again, wherever that has moved.
    #[serde(default)]
    pub anchor: Option<Anchor>,
}
