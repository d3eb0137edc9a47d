//! What a command comes to, against the text as it is now.

use tower_lsp_server::ls_types::notification;

use super::arguments::{Arguments, PLAY, PLAYED, ROLL, ROLL_COUNT, ROLL_HIT_POINTS, ROLL_TABLE, VERBS};
use crate::dice::Roller;
use crate::disk;
use crate::ide::homebrew::{self, Copied, Moved};
use crate::ide::{self, Work};
use crate::lsp::edit;
use crate::lsp::editor::Editor;
use crate::lsp::open::Open;
use crate::model::{File, Refusal};
use crate::text::Edit;
use crate::tracker::roll::{Roll, Who};
use crate::tracker::{self, Answers, Outcome, Progress, Question, Record, Refused, Request, Rulings};

/// Tells users' scripts what happened.
pub enum Events {}

impl notification::Notification for Events {
    type Params = serde_json::Value;
    const METHOD: &'static str = "enc/events";
}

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
    Hold(Box<Hold>),
}

/// What the DM must answer before a command goes on.
pub enum Hold {
    /// It would undo what the DM may want to keep. With `force`, it goes ahead.
    Warning {
        message: String,
        answer: &'static str,
    },
    Question(Question),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused)
    }
}

pub fn command(
    open: &Open,
    command: &str,
    arguments: Arguments,
    answers: &Answers,
    editor: Editor,
) -> Result<Done, Failure> {
    let outdated = || {
        let message = "The text has changed since that action was offered, so nothing was done. Please ask for it again.";
        Refusal(message.to_owned())
    };
    let line = match &arguments.anchor {
        Some(anchor) => anchor.find(&open.file.document).ok_or_else(outdated)?,
        None => arguments.line,
    };
    let (file, rulings) = (&open.file, arguments.rulings);
    let work = match command {
        ROLL => roll(file, line, arguments.only, &rulings)?,
        ROLL_HIT_POINTS => Work::Roll(Roll::HitPoints),
        ROLL_COUNT => Work::Roll(Roll::Count),
        ROLL_TABLE => Work::Roll(Roll::Table),
        PLAYED => Work::MarkPlayed,
        PLAY => typed(file, line, &arguments.words.map(Vec::from).unwrap_or_default(), rulings)?,
        _ if let Some((_, verb)) = VERBS.into_iter().find(|&(name, _)| name == command) => {
            Work::Play(Box::new(Request { verb, rulings }))
        }
        _ => {
            let mut same = ide::actions(file, line..=line)
                .into_iter()
                .filter(|action| Some(&action.title) == arguments.title.as_ref());
            same.nth(arguments.nth).ok_or_else(outdated)?.work
        }
    };
    let work = match work {
        Work::Play(request) if arguments.ask || (editor.asks && arguments.anchor.is_some()) => {
            Work::Ask(request)
        }
        other => other,
    };
    done(open, line, work, arguments.seed, answers)
}

/// An editor has two more verbs than the terminal: `roll`, and `init` by itself.
fn typed(file: &File, line: usize, words: &[String], rulings: Rulings) -> Result<Work, Failure> {
    let text = words.join(" ").trim().to_owned();
    let (verb, rest) = text.split_once(' ').unwrap_or((&text, ""));
    match (verb.to_lowercase().as_str(), rest.trim()) {
        ("init", "") => Ok(Work::EnterScores),
        ("roll", rest) => roll(file, line, (!rest.is_empty()).then(|| rest.to_owned()), &rulings),
        _ => Ok(Work::Play(Box::new(Request::read(file, tracker::at_line(file, line)?, words, rulings)?))),
    }
}

fn roll(file: &File, line: usize, only: Option<String>, rulings: &Rulings) -> Result<Work, Failure> {
    let running =
        file.encounter_for(line).ok().filter(|own| own.is_running()).and_then(|own| own.fight.as_ref());
    if let Some(fight) = running.filter(|_| only.is_none() && !rulings.force) {
        let message = format!(
            "This fight is in round {}. Roll initiative again for every monster that is standing?",
            fight.round
        );
        return Err(Failure::Hold(Box::new(Hold::Warning { message, answer: "Roll again" })));
    }
    let dice =
        only.as_ref().and_then(|text| text.parse::<crate::dice::Dice>().ok()).filter(|own| !own.is_fixed());
    Ok(Work::Roll(dice.map_or(Roll::Initiative(Who { only, players: rulings.players }), Roll::Dice)))
}

pub fn done(
    open: &Open,
    line: usize,
    work: Work,
    seed: Option<u64>,
    answers: &Answers,
) -> Result<Done, Failure> {
    let (file, seed, mut notice) = (&open.file, seed.unwrap_or_else(rand::random), None);
    let mut roller = Roller::seeded(seed);
    let today = || jiff::ZonedDateTime::now().date();
    let encounter = || tracker::at_line(file, line);
    let answered = |progress| match progress {
        Progress::Done(outcome) => Ok(outcome),
        Progress::Ask(question) => Err(Failure::Hold(Box::new(Hold::Question(question)))),
    };
    let silent = |edits| Outcome { edits, ..Outcome::default() };
    let Outcome { edits, record } = match work {
        Work::Roll(roll) => roll.at(file, line, &mut roller)?,
        Work::MarkPlayed => {
            let mut record = Record::default();
            Outcome { edits: vec![tracker::played::mark(file, line, &[], today(), &mut record)?], record }
        }
        Work::Play(request) => tracker::play(file, encounter()?, &request, &mut roller, today())?,
        Work::Ask(request) => {
            answered(tracker::play_asking(file, encounter()?, *request, answers, seed, today())?)?
        }
        Work::EnterScores => answered(tracker::enter_scores(file, encounter()?, answers, seed)?)?,
        Work::Build { tier, .. } => silent(crate::builder::retarget(file, line, tier, &mut roller)?),
        Work::MoveToBestiary => silent(write(homebrew::move_to_bestiary(file, line)?, &mut notice)?),
        Work::CopyFromLibrary { name, .. } => match homebrew::copy_from_library(file, &name)? {
            Copied::ToFile(moved) => silent(write(moved, &mut notice)?),
            Copied::Here(edits) => silent(edits),
        },
        Work::TurnIntoCreature { .. } => silent(ide::pasted::convert(file, line)?),
        Work::Edit(edits) | Work::Fix { edits, .. } => silent(edits),
    };
    Ok(Done { edits, record, notice })
}

/// The server writes the file itself, since editors differ in whether they can make one, and save it.
fn write(moved: Moved, notice: &mut Option<String>) -> Result<Vec<Edit>, Refusal> {
    edit::check_characters(&moved.text)?;
    disk::create(&moved.path, &moved.text)
        .map_err(|error| Refusal(format!("{} cannot be written: {}.", moved.shown, disk::cause(&error))))?;
    *notice = Some(format!("It is now in {}, for every file of the campaign.", moved.shown));
    Ok(moved.edits)
}
