//! `enc roll`

pub mod dice;
pub mod table;

use schemars::JsonSchema;
use serde::Serialize;

use super::play::{EventWithText, sentences};
use crate::cards::{Table, cells};
use crate::cli::diagnostics::{self, Format};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, Status, choose, json, terminal};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, Refusal};
use crate::syntax::row_start;
use crate::text::thousands;
use crate::tracker::Told;
use crate::tracker::roll::{self, Thrown, Who};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc roll ford.enc\n  enc roll marsh.enc --encounter \"The ford\" --players\n  enc roll ford.enc --only Snik\n  enc roll crypt.enc --table \"Wandering dead\"\n  enc roll 4d6kh3"
)]
pub struct Roll {
    /// A file to roll initiative in, or dice like 2d6+3. With -, the text goes from standard input to standard output
    #[arg(value_name = "FILE|DICE", required = true)]
    what: Vec<String>,
    /// Which encounter, if the file has several: its title, part of it, or its number
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// Roll on this table instead, by its title or part of it, and write what comes up as an encounter
    #[arg(long, value_name = "TITLE", conflicts_with_all = ["encounter", "only", "players", "hp"])]
    table: Option<String>,
    /// Roll only for this row, or this kind of creature
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Roll for the characters who have no score yet too
    #[arg(long)]
    players: bool,
    /// Roll each creature's hit points too, in place of the average
    #[arg(long, conflicts_with = "only")]
    hp: bool,
    /// Print the order, and leave the file as it is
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
pub struct RolledInitiative<'a> {
    file: &'a str,
    title: Option<&'a str>,
    fight: json::Fight,
    rolls: Vec<RolledRow<'a>>,
    /// What was carried from earlier fights, and any warning.
    #[schemars(with = "Vec<EventWithText>")]
    events: &'a [Told],
}

#[derive(Serialize, JsonSchema)]
struct RolledRow<'a> {
    name: &'a str,
    d20: u32,
    modifier: i32,
}

impl Roll {
    pub fn run(self) -> Outcome {
        let mut roller = Roller::seeded(self.seed.unwrap_or_else(rand::random));
        let what = self.what.join(" ");
        match choose::file_or_dice(&what) {
            Some(path) if let Some(title) = &self.table => {
                self.table(Input::read(path)?, title, &mut roller)?
            }
            Some(path) => self.initiative(Input::read(path)?, &mut roller)?,
            None => dice::roll(&what, self.json, &mut roller)?,
        }
        Ok(Status::Fine)
    }

    fn initiative(&self, mut input: Input, roller: &mut Roller) -> Outcome<()> {
        let index = choose::encounter(&input, self.encounter.as_deref())?;
        let (file, who) = (&input.file, Who { only: self.only.clone(), players: self.players });
        let encounter = &file.analysis.encounters[index];
        let rolled = roll::initiative(file, encounter, &who, roller).map_err(|Refusal(message)| {
            if !encounter.is_readable() {
                terminal::remark(&diagnostics::render(&input, Format::Full));
            }
            Failure::bad_input(message)
        })?;
        input.file.apply(rolled.edits);
        let fight_line = input
            .file
            .analysis
            .encounters
            .get(index)
            .and_then(|encounter| encounter.fight.as_ref())
            .map(|fight| fight.line);
        if self.hp
            && let Some(line) = fight_line
            && let Ok(outcome) = roll::Roll::HitPoints.at(&input.file, line, roller)
        {
            input.file.apply(outcome.edits);
        }
        let encounter = input.file.analysis.encounters.get(index).filter(|encounter| encounter.is_readable());
        let Some((encounter, fight)) =
            encounter.and_then(|encounter| Some((encounter, encounter.fight.as_ref()?)))
        else {
            return Err(Failure::bad_input(
                "Nothing was rolled, because the rows would not read back. Look for an unusual name, and give it a plain nickname.",
            ));
        };
        let text_is_the_result = input.is_standard_input() && !self.json && !self.dry_run;
        if text_is_the_result {
            terminal::remark(&sentences(&rolled.record));
            return input.save();
        }
        if !self.dry_run && !input.is_standard_input() {
            input.save()?;
        }
        if self.json {
            let rolls = rolled
                .thrown
                .iter()
                .map(|thrown| RolledRow {
                    name: &thrown.name,
                    d20: thrown.roll.natural.unsigned_abs(),
                    modifier: thrown.roll.modifier,
                })
                .collect();
            return terminal::print_json(&RolledInitiative {
                file: &input.name,
                title: encounter.title.as_deref(),
                fight: json::Fight::new(fight),
                rolls,
                events: &rolled.record.events,
            });
        }
        let told = sentences(&rolled.record);
        let gap = if told.is_empty() { "" } else { "\n" };
        terminal::print(&format!("{told}{gap}{}", order(encounter, fight, &rolled.thrown)))
    }
}

fn order(encounter: &Encounter, fight: &Fight, thrown: &[Thrown]) -> String {
    let mut rows = vec![cells!["Init", "Name", "HP", "AC", "Roll"]];
    for row in &fight.rows {
        let score = row_start(row.score, row.has_turn).trim_end().to_owned();
        let hp = row.health().map(|(hp, max)| format!("{}/{}", thousands(hp), thousands(max)));
        let roll = thrown
            .iter()
            .find(|thrown| thrown.name == row.name)
            .map(|thrown| format!("{}{:+}", thrown.roll.natural, thrown.roll.modifier));
        rows.push(cells![
            score,
            row.name,
            hp.unwrap_or_default(),
            row.status.ac.map(|ac| ac.to_string()).unwrap_or_default(),
            roll.unwrap_or_default()
        ]);
    }
    let title = terminal::styled(encounter.title.as_deref().unwrap_or("Initiative"), terminal::BOLD);
    format!("{title}, round {}\n{}", fight.round, terminal::table(Table { rows, text_columns: 2 }))
}
