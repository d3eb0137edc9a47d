//! The ledger as plain figures. This is its JSON, and what the other forms are printed from.

use std::collections::HashMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::files::{self, Input};
use crate::cli::json;
use crate::model::{self, Standing};
use crate::syntax::Gain;
use crate::text::{FileId, Location};

#[derive(Serialize, JsonSchema)]
pub struct Statement {
    pub advancement: Option<String>,
    pub characters: Vec<Character>,
    pub history: Vec<Event>,
    pub complete: bool,
    pub left_out: Vec<LeftOut>,
    /// Events whose XP goes, in part or whole, to characters that the ledger does not follow.
    pub outside: Vec<LeftOut>,
    pub diagnostics: Vec<json::Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
pub struct Character {
    pub name: String,
    pub xp: Option<u64>,
    pub level: Option<u8>,
    pub next_level_xp: Option<u64>,
    pub class: Option<String>,
    pub title: Option<String>,
    pub features: Vec<String>,
    pub ac: Option<i32>,
    pub hp: Option<i32>,
    pub left: Option<String>,
    /// From 0 to 1: how far through this level.
    #[serde(skip)]
    pub progress: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Event {
    pub date: String,
    pub kind: &'static str,
    pub title: String,
    pub file: String,
    pub line: usize,
    pub changes: Vec<Change>,
}

#[derive(Serialize, JsonSchema)]
pub struct Change {
    pub name: String,
    pub gained: Option<i128>,
    pub xp: Option<u64>,
    pub level: u8,
    pub level_before: u8,
}

#[derive(Serialize, JsonSchema)]
pub struct LeftOut {
    pub file: String,
    pub line: usize,
    pub why: String,
}

impl Statement {
    pub fn of(input: &Input) -> Self {
        let (analysis, ledger) = (&input.file.analysis, input.file.analysis.ledger.as_deref());
        let name = |file: &FileId| {
            if file == input.file.id() {
                input.name.clone()
            } else {
                files::name(&files::relative(file.path()))
            }
        };
        let place = |at: &Location| (name(&at.file), at.span.line + 1);
        let characters = match ledger {
            Some(ledger) => ledger
                .accounts
                .iter()
                .flat_map(|account| Character::each(&account.character, Some((ledger, account.today()))))
                .collect(),
            None => analysis
                .party_for(usize::MAX)
                .iter()
                .flat_map(|party| party.members.iter())
                .flat_map(|one| Character::each(one, None))
                .collect(),
        };
        let omissions = ledger.iter().flat_map(|ledger| &ledger.omissions);
        let left = |at: &Location, why: &str| LeftOut {
            file: name(&at.file),
            line: at.span.line + 1,
            why: why.to_owned(),
        };
        let left_out: Vec<_> = omissions.map(|one| left(&one.at, &one.why)).collect();
        Self {
            advancement: ledger.map(|ledger| ledger.advancement.to_string()),
            characters,
            history: ledger.map(|ledger| history(ledger, place)).unwrap_or_default(),
            complete: left_out.is_empty()
                && !analysis.settings.doubtful
                && analysis.party_for(usize::MAX).is_none_or(model::Party::is_complete),
            left_out,
            outside: ledger
                .iter()
                .flat_map(|ledger| ledger.events.iter().filter(|event| ledger.misses(event)))
                .map(|event| left(&event.at, "not everyone there is in the ledger"))
                .collect(),
            diagnostics: json::Diagnostic::all(input).collect(),
        }
    }
}

impl Character {
    fn each(character: &model::Character, earned: Option<(&model::Ledger, Standing)>) -> Vec<Self> {
        let character = character.at_level(earned.map(|(_, standing)| standing.level).or(character.level));
        let by_xp = earned.filter(|(ledger, _)| ledger.advancement.counts_xp());
        let next = by_xp.and_then(|(ledger, standing)| ledger.next_level(standing)).map(|(_, xp)| xp);
        let progress = by_xp.map(|(ledger, standing)| {
            let floor = ledger.advancement.xp_for(standing.level).unwrap_or_default();
            next.map_or(1.0, |next| standing.xp.less(floor).0 as f64 / next.less(floor).0 as f64)
        });
        let one = |name| Self {
            name,
            xp: by_xp.map(|(_, standing)| standing.xp.0),
            level: character.level.map(|level| level.get()),
            next_level_xp: next.map(|xp| xp.0),
            class: character
                .level
                .map(|level| character.classes.summary(level))
                .filter(|class| !class.is_empty()),
            title: character.title().map(str::to_owned),
            features: character.features().into_iter().map(str::to_owned).collect(),
            ac: character.figures.ac,
            hp: character.figures.max_hp(),
            left: character.left.map(|date| date.to_string()),
            progress,
        };
        character.names().map(one).collect()
    }
}

/// The events that reached someone.
fn history(ledger: &model::Ledger, place: impl Fn(&Location) -> (String, usize)) -> Vec<Event> {
    let (mut changes, by_xp) = (HashMap::<_, Vec<Change>>::new(), ledger.advancement.counts_xp());
    for (account, (event, before, after)) in
        ledger.accounts.iter().flat_map(|account| account.history().map(move |step| (account, step)))
    {
        changes.entry(Arc::as_ptr(event)).or_default().push(Change {
            name: account.character.names().collect(),
            gained: by_xp.then(|| after.since(before)),
            xp: by_xp.then_some(after.xp.0),
            level: after.level.get(),
            level_before: before.level.get(),
        });
    }
    let event = |event: &Arc<model::Event>| {
        let (changes, (file, line)) = (changes.remove(&Arc::as_ptr(event))?, place(&event.at));
        let kind = match event.gain {
            _ if event.is_encounter => "encounter",
            Gain::Xp(_) => "award",
            Gain::Level(_) => "milestone",
        };
        Some(Event {
            date: event.date.to_string(),
            kind,
            title: event.name().to_owned(),
            file,
            line,
            changes,
        })
    };
    ledger.events.iter().filter_map(event).collect()
}
