//! Code actions, and the commands that they carry.
//!
//! VS Code applies an action's own edit even when the text has changed since it was listed. So an action carries
//! only a command, and the edit is made when that is run, against the text as it then is.

use std::collections::HashMap;

use tower_lsp_server::ls_types::*;

use super::arguments::{ACTION, Arguments, PLAYED, ROLL, ROLL_COUNT, ROLL_HIT_POINTS, ROLL_TABLE, VERBS};
use super::run;
use crate::ide::{self, Action, Anchor, Work};
use crate::lsp::editor::Editor;
use crate::lsp::open::Open;
use crate::lsp::{edit, protocol};
use crate::tracker::roll::{Roll, Who};
use crate::tracker::{Answers, Rulings};

pub fn list(open: &Open, params: &CodeActionParams, editor: Editor) -> CodeActionResponse {
    let lines = protocol::lines(params.range);
    let mut actions = ide::actions(&open.file, lines.start..=lines.end - 1);
    actions.retain(|action| editor.asks || action.work != Work::EnterScores);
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
    if matches!(action.work, Work::Build { .. } | Work::MoveToBestiary | Work::CopyFromLibrary { .. }) {
        return None;
    }
    let done = run::done(open, action.line, action.work.clone(), None, &Answers::default()).ok()?;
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
        Work::CopyFromLibrary { diagnostic, .. } => Some((diagnostic, true)),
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
        | Work::Roll(Roll::Dice(_))
        | Work::Ask(_)
        | Work::EnterScores
        | Work::TurnIntoCreature { .. }
        | Work::MoveToBestiary
        | Work::CopyFromLibrary { .. }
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
        ask: false,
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
