//! `enc play`

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cards::{Table, cells};
use crate::cli::diagnostics::{self, Format};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, Status, choose, json, terminal};
use crate::dice::Roller;
use crate::model::Fight;
use crate::syntax::{Document, RowItem, row_start};
use crate::text::{joined, thousands};
use crate::tracker::{self, Reason, Record, Refused, Reminder, Request, Rulings, Told, VERBS};

const EXAMPLES: &str = "Examples:
  enc play ford.enc next
  enc play ford.enc damage Goblin 1-2 7 fire
  enc play ford.enc add Brom \"Haste (ac +2, concentration) by Aria for 1 minute\"
  enc play ford.enc use Snik Scimitar Aria --advantage";

#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Play {
    /// The file with the fight. With -, the text goes from standard input to standard output
    file: PathBuf,
    /// What to do. Without it, the fight is shown as it stands
    #[arg(value_name = "VERB", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Which encounter, if no one fight is under way: its title, part of it, or its number
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// Do it even if the rules say no
    #[arg(long)]
    force: bool,
    /// Attack with advantage
    #[arg(long)]
    advantage: bool,
    /// Attack with disadvantage
    #[arg(long)]
    disadvantage: bool,
    /// What follows an `if` in the action, such as charging, is so
    #[arg(long = "if", value_name = "WORD")]
    circumstances: Vec<String>,
    /// Spend this feature if its trigger comes, such as a smite on a hit
    #[arg(long, value_name = "FEATURE")]
    with: Vec<String>,
    /// This one takes its reaction, such as a parry, if that would change something
    #[arg(long, value_name = "NAME")]
    react: Vec<String>,
    /// Cast the spell from a slot of this level
    #[arg(long, value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(1..=9))]
    slot: Option<u8>,
    /// This target rolled its own save, and made it. Of `damage`, it takes half
    #[arg(long, value_name = "NAME")]
    saved: Vec<String>,
    /// This target rolled its own save, and failed
    #[arg(long, value_name = "NAME")]
    failed: Vec<String>,
    /// Roll the characters' death saves, concentration and repeated saves too
    #[arg(long)]
    players: bool,
    /// Say what would happen, and leave the file as it is
    #[arg(long)]
    dry_run: bool,
    /// Get the same rolls every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Played<'a> {
    #[schemars(with = "Vec<EventWithText>")]
    events: &'a [Told],
    reminders: &'a [Reminder],
    file: &'a str,
    fight: Option<json::Fight>,
}

/// The shape of a [`Told`], which holds its event as JSON already.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) struct EventWithText {
    #[serde(flatten)]
    event: crate::combat::Event<'static>,
    text: String,
}

/// Gives a line for each.
pub(super) fn sentences(record: &Record) -> String {
    record.sentences().map(|sentence| format!("{}\n", terminal::inert(sentence))).collect()
}

fn after_help() -> String {
    let verbs = VERBS.map(|(verb, usage)| format!("  {verb} {usage}").trim_end().to_owned());
    format!("Verbs:\n{}\n\n{EXAMPLES}", verbs.join("\n"))
}

impl Play {
    pub fn run(self) -> Outcome {
        let mut input = Input::read(&self.file)?;
        let index = choose::fight(&input, self.encounter.as_deref())?;
        let record = match self.play(&input, index) {
            Ok(tracker::Outcome { edits, record }) => {
                let is_changed = !edits.is_empty();
                input.file.apply(edits);
                if input.is_standard_input() && !self.json && !self.dry_run && !self.words.is_empty() {
                    terminal::remark(&sentences(&record));
                    return input.save().map(|()| Status::Fine);
                } else if is_changed && !self.dry_run && !input.is_standard_input() {
                    input.save()?;
                }
                record
            }
            Err(refused) => return self.refuse(&input, index, refused),
        };
        let fight = input.file.analysis.encounters.get(index).and_then(|encounter| encounter.fight.as_ref());
        if self.json {
            terminal::print_json(&Played {
                events: &record.events,
                reminders: &record.reminders,
                file: &input.name,
                fight: fight.map(json::Fight::new),
            })?;
        } else {
            let sentences = sentences(&record);
            let gap = if sentences.is_empty() { "" } else { "\n" };
            terminal::print(&format!(
                "{sentences}{gap}{}",
                fight.map(|fight| order(&input.file.document, fight)).unwrap_or_default()
            ))?;
        }
        Ok(Status::Fine)
    }

    fn play(&self, input: &Input, index: usize) -> Result<tracker::Outcome, Refused> {
        if self.words.is_empty() {
            return tracker::readable(&input.file, index).map(|_| tracker::Outcome::default());
        }
        let rulings = Rulings {
            force: self.force,
            players: self.players,
            advantage: self.advantage,
            disadvantage: self.disadvantage,
            circumstances: self.circumstances.clone(),
            with: self.with.clone(),
            react: self.react.clone(),
            slot: self.slot,
            saved: self.saved.clone(),
            failed: self.failed.clone(),
        };
        let request = Request::read(&input.file, index, &self.words, rulings)?;
        let mut roller = Roller::seeded(self.seed.unwrap_or_else(rand::random));
        tracker::play(&input.file, index, &request, &mut roller, jiff::ZonedDateTime::now().date())
    }

    fn refuse(&self, input: &Input, index: usize, refused: Refused) -> Outcome {
        let encounter = &input.file.analysis.encounters[index];
        if self.json {
            let fight = encounter.fight.as_ref().map(json::Fight::new);
            terminal::print_json(&Played {
                events: &[refused.told()],
                reminders: &[],
                file: &input.name,
                fight,
            })?;
        } else if refused.reason == Reason::Unreadable {
            terminal::remark(&diagnostics::render(input, Format::Full));
        }
        let message = refused.with_advice();
        Err(if refused.is_misuse() { Failure::unusable(message) } else { Failure::bad_input(message) })
    }
}

fn order(document: &Document, fight: &Fight) -> String {
    let mut rows = vec![cells!["Init", "Name", "HP", "AC", ""]];
    for row in &fight.rows {
        let score = row_start(row.score, row.has_turn).trim_end().to_owned();
        let hp = row.health().map(|(hp, max)| format!("{}/{}", thousands(hp), thousands(max)));
        let items = row.written(document).into_iter().flat_map(|row| &row.items).map(|item| &item.value);
        let state = joined(items.filter(|item| !matches!(item, RowItem::Hp { .. })), ", ");
        rows.push(cells![
            score,
            row.name,
            hp.unwrap_or_default(),
            row.status.ac.map(|ac| ac.to_string()).unwrap_or_default(),
            state
        ]);
    }
    let title = terminal::styled(&format!("Round {}", fight.round), terminal::BOLD);
    format!("{title}\n{}", terminal::table(Table { rows, text_columns: 5 }))
}
