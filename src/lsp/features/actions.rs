//! Code actions, and the commands that run them.
//!
//! VS Code applies an action's own edit even when the text has changed since it was listed. So an action carries
//! only a command, and the edit is made when that is run, against the text as it then is.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::*;

use crate::dice::Roller;
use crate::disk;
use crate::ide::{self, Action, Anchor, Work};
use crate::lsp::editor::Editor;
use crate::lsp::open::Open;
use crate::lsp::{edit, protocol};
use crate::model::Refusal;
use crate::text::Edit;
use crate::tracker::roll::{Roll, Who};
use crate::tracker::{self, Outcome, Record, Refused, Request, Rulings, Verb};

const ROLL: &str = "enc.roll";
const ROLL_HIT_POINTS: &str = "enc.rollHitPoints";
const ROLL_COUNT: &str = "enc.rollCount";
const ROLL_TABLE: &str = "enc.rollTable";
const PLAYED: &str = "enc.played";
/// Runs any other action, by its title.
const ACTION: &str = "enc.action";

/// Takes any of `enc play`'s words.
const PLAY: &str = "enc.play";
const VERBS: [(&str, Verb); 5] = [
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

/// Tells users' scripts what happened.
pub enum Events {}

impl notification::Notification for Events {
    type Params = serde_json::Value;
    const METHOD: &'static str = "enc/events";
}

/// What a command comes to.
pub struct Done {
    pub edits: Vec<Edit>,
    pub record: Record,
    /// A sentence about a file that it has made.
    pub notice: Option<String>,
}

/// Why a command did nothing.
pub enum Failure {
    Refusal(Refusal),
    /// In a fight, a refusal is an event too.
    Refused(Refused),
    /// It would undo what the DM may want to keep. With `force`, it goes ahead.
    Question {
        message: String,
        answer: &'static str,
    },
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}

/// What `enc play` takes after the file, in one string or in several.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Words {
    One(String),
    Several(Vec<String>),
}

/// The one argument of every command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arguments {
    pub uri: Uri,
    /// It counts from 0, as everywhere in the protocol.
    #[serde(default)]
    line: usize,
    #[serde(default)]
    only: Option<String>,
    #[serde(default)]
    words: Option<Words>,
    #[serde(flatten)]
    pub rulings: Rulings,
    #[serde(default)]
    seed: Option<u64>,
    #[serde(default)]
    title: Option<String>,
    /// It tells apart the line's actions that have the same title.
    #[serde(default)]
    nth: usize,
    /// Only a listed action has one. It finds the line again, wherever that has moved.
    #[serde(default)]
    anchor: Option<Anchor>,
}

pub fn list(open: &Open, params: &CodeActionParams, editor: Editor) -> CodeActionResponse {
    let lines = protocol::lines(params.range);
    let actions = ide::actions(&open.file, lines.start..=lines.end - 1);
    let mut offered = Vec::new();
    for (action, command) in actions.iter().zip(commands(open, &actions)) {
        let mut literal = literal(open, action, editor);
        if params
            .context
            .only
            .as_ref()
            .is_some_and(|only| !only.iter().any(|kind| is_of_kind(&literal, kind)))
        {
            continue;
        }
        match (editor.applies_edits, editor.takes_action_literals) {
            (true, true) => offered.push(CodeAction { command: Some(command), ..literal }.into()),
            (true, false) => offered.push(command.into()),
            (false, true) => {
                literal.edit = immediate_edit(open, action, editor);
                if literal.edit.is_some() {
                    offered.push(literal.into());
                }
            }
            // Such an editor has no way to take an action's edit.
            (false, false) => {}
        }
    }
    offered
}

fn is_of_kind(action: &CodeAction, wanted: &CodeActionKind) -> bool {
    action.kind.as_ref().is_some_and(|kind| kind.as_str().starts_with(wanted.as_str()))
}

/// An editor that takes no edit later needs it with the action.
fn immediate_edit(open: &Open, action: &Action, editor: Editor) -> Option<WorkspaceEdit> {
    // These would search, or make a file, on every move of the cursor.
    if matches!(action.work, Work::Build { .. } | Work::MoveToBestiary) {
        return None;
    }
    let done = edits(open, action.line, action.work.clone(), None).ok()?;
    edit::workspace_edit([(open, done.edits)], editor).ok()
}

pub fn lenses(open: &Open) -> Vec<CodeLens> {
    let (document, actions) = (&open.file.document, ide::lenses(&open.file));
    let lens = |(action, command): (&Action, Command)| {
        let at = document.line(action.line).map(|line| line.layout.code).unwrap_or_default();
        CodeLens { range: protocol::range(document, at.on(action.line)), command: Some(command), data: None }
    };
    actions.iter().zip(commands(open, &actions)).map(lens).collect()
}

fn commands(open: &Open, actions: &[Action]) -> Vec<Command> {
    let anchors =
        Anchor::all(&open.file.document, &actions.iter().map(|action| action.line).collect::<Vec<_>>());
    let mut seen = HashMap::new();
    let mut nth = |action: &Action| {
        *seen.entry((action.line, action.title.clone())).and_modify(|nth| *nth += 1).or_insert(0)
    };
    actions.iter().zip(anchors).map(|(action, anchor)| command(open, action, nth(action), anchor)).collect()
}

fn literal(open: &Open, action: &Action, editor: Editor) -> CodeAction {
    let mut literal = CodeAction {
        title: action.title.clone(),
        kind: Some(CodeActionKind::REFACTOR_REWRITE),
        ..Default::default()
    };
    let fixed = match action.work {
        Work::Fix { diagnostic, preferred, .. } => Some((diagnostic, preferred)),
        Work::Build { diagnostic, .. } => diagnostic.map(|diagnostic| (diagnostic, false)),
        Work::TurnIntoCreature { diagnostic } => diagnostic.map(|diagnostic| (diagnostic, true)),
        _ => None,
    };
    if let Some((diagnostic, preferred)) = fixed {
        literal.kind = Some(CodeActionKind::QUICKFIX);
        literal.is_preferred = editor.takes_preferred_actions.then_some(preferred);
        literal.diagnostics = Some(vec![protocol::diagnostic(
            &open.file.document,
            &open.file.analysis.diagnostics[diagnostic],
        )]);
    }
    literal
}

fn command(open: &Open, action: &Action, nth: usize, anchor: Anchor) -> Command {
    let (name, who) = match &action.work {
        Work::Roll(Roll::Initiative(who)) => (ROLL, who.clone()),
        Work::Roll(Roll::HitPoints) => (ROLL_HIT_POINTS, Who::default()),
        Work::Roll(Roll::Count) => (ROLL_COUNT, Who::default()),
        Work::Roll(Roll::Table) => (ROLL_TABLE, Who::default()),
        Work::MarkPlayed => (PLAYED, Who::default()),
        Work::Play(request) => (
            VERBS.iter().find(|(_, verb)| *verb == request.verb).map_or(ACTION, |&(name, _)| name),
            Who::default(),
        ),
        Work::Build { .. }
        | Work::TurnIntoCreature { .. }
        | Work::MoveToBestiary
        | Work::Edit(_)
        | Work::Fix { .. } => (ACTION, Who::default()),
    };
    let title = Some(action.title.clone());
    let arguments = Arguments {
        uri: open.uri.clone(),
        line: action.line,
        only: who.only,
        words: None,
        rulings: Rulings { players: who.players, ..Rulings::default() },
        seed: None,
        title,
        nth,
        anchor: Some(anchor),
    };
    Command::new(
        action.title.clone(),
        name.to_owned(),
        serde_json::to_value(arguments).ok().map(|arguments| vec![arguments]),
    )
}

/// Gives the edits that a command comes to now, and anything to tell once they are made.
pub fn run(open: &Open, command: &str, arguments: Arguments) -> Result<Done, Failure> {
    let outdated = || {
        let message = "The text has changed since that action was offered, so nothing was done. Please ask for it again.";
        Failure::Refusal(Refusal(message.to_owned()))
    };
    let line = match &arguments.anchor {
        Some(anchor) => anchor.find(&open.file.document).ok_or_else(outdated)?,
        None => arguments.line,
    };
    let rulings = arguments.rulings;
    let under_way = open
        .file
        .encounter_for(line)
        .ok()
        .and_then(|own| own.fight.as_ref())
        .filter(|own| own.turn().is_some());
    let work = match command {
        ROLL if let Some(fight) = under_way.filter(|_| arguments.only.is_none() && !rulings.force) => {
            let message = format!(
                "This fight is in round {}. Roll initiative again for every monster that is standing?",
                fight.round
            );
            return Err(Failure::Question { message, answer: "Roll again" });
        }
        ROLL => Work::Roll(Roll::Initiative(Who { only: arguments.only, players: rulings.players })),
        ROLL_HIT_POINTS => Work::Roll(Roll::HitPoints),
        ROLL_COUNT => Work::Roll(Roll::Count),
        ROLL_TABLE => Work::Roll(Roll::Table),
        PLAYED => Work::MarkPlayed,
        PLAY => {
            let words = match arguments.words {
                Some(Words::One(text)) => vec![text],
                Some(Words::Several(words)) => words,
                None => Vec::new(),
            };
            let request = tracker::at_line(&open.file, line)
                .and_then(|encounter| Request::read(&open.file, encounter, &words, rulings));
            Work::Play(Box::new(request.map_err(Failure::Refused)?))
        }
        _ if let Some((_, verb)) = VERBS.into_iter().find(|&(name, _)| name == command) => {
            Work::Play(Box::new(Request { verb, rulings }))
        }
        _ => {
            let mut same = ide::actions(&open.file, line..=line)
                .into_iter()
                .filter(|action| Some(&action.title) == arguments.title.as_ref());
            same.nth(arguments.nth).ok_or_else(outdated)?.work
        }
    };
    edits(open, line, work, arguments.seed)
}

fn edits(open: &Open, line: usize, work: Work, seed: Option<u64>) -> Result<Done, Failure> {
    let (file, mut record, mut notice) = (&open.file, Record::default(), None);
    let mut roller = Roller::seeded(seed.unwrap_or_else(rand::random));
    let today = || jiff::ZonedDateTime::now().date();
    let edits = match work {
        Work::Roll(roll) => {
            let Outcome { edits, record } = roll.at(file, line, &mut roller)?;
            return Ok(Done { edits, record, notice });
        }
        Work::MarkPlayed => {
            vec![crate::tracker::played::mark(file, line, &[], today(), &mut record)?]
        }
        Work::Play(request) => {
            let played = tracker::at_line(file, line)
                .and_then(|encounter| tracker::play(file, encounter, &request, &mut roller, today()));
            let Outcome { edits, record } = played.map_err(Failure::Refused)?;
            return Ok(Done { edits, record, notice });
        }
        Work::Build { tier, .. } => crate::builder::retarget(file, line, tier, &mut roller)?,
        Work::MoveToBestiary => {
            let moved = ide::homebrew::move_to_bestiary(file, line)?;
            edit::check_characters(&moved.text)?;
            // The server writes the file itself, since editors differ in whether they can make one, and save it.
            disk::create(&moved.path, &moved.text).map_err(|error| {
                Failure::Refusal(Refusal(format!(
                    "{} cannot be written: {}.",
                    moved.shown,
                    disk::cause(&error)
                )))
            })?;
            notice = Some(format!("It is now in {}, for every file of the campaign.", moved.shown));
            moved.edits
        }
        Work::TurnIntoCreature { .. } => ide::pasted::convert(file, line)?,
        Work::Edit(edits) | Work::Fix { edits, .. } => edits,
    };
    Ok(Done { edits, record, notice })
}
