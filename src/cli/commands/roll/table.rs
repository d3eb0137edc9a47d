//! `enc roll FILE --table TITLE`

use schemars::JsonSchema;
use serde::Serialize;

use super::Roll;
use crate::cards;
use crate::cli::commands::play::{EventWithText, sentences};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, json, terminal};
use crate::diagnostic::quoted;
use crate::dice::Roller;
use crate::model::{Refusal, Table};
use crate::text::{key, list};
use crate::tracker::{Told, roll};

#[derive(Serialize, JsonSchema)]
pub struct RolledTable<'a> {
    file: &'a str,
    #[schemars(with = "Vec<EventWithText>")]
    events: &'a [Told],
    /// There is none for a row of plain words.
    encounter: Option<json::Encounter>,
}

impl Roll {
    pub(super) fn table(&self, mut input: Input, title: &str, roller: &mut Roller) -> Outcome<()> {
        let line = choose(&input, title)?.lines.start;
        let outcome = roll::Roll::Table
            .at(&input.file, line, roller)
            .map_err(|Refusal(message)| Failure::bad_input(message))?;
        let before: Vec<String> =
            input.file.analysis.encounters.iter().map(|one| one.name().to_owned()).collect();
        let is_changed = !outcome.edits.is_empty();
        input.file.apply(outcome.edits);
        if input.is_standard_input() && !self.json && !self.dry_run {
            terminal::remark(&sentences(&outcome.record));
            return input.save();
        } else if is_changed && !self.dry_run && !input.is_standard_input() {
            input.save()?;
        }
        let new =
            input.file.analysis.encounters.iter().find(|one| !before.iter().any(|name| name == one.name()));
        if self.json {
            let encounter = new.map(|new| json::Encounter::new(&input, new));
            return terminal::print_json(&RolledTable {
                file: &input.name,
                events: &outcome.record.events,
                encounter,
            });
        }
        let card = new.map(|new| {
            format!(
                "\n{}",
                terminal::card(&cards::encounter(new), &format!("{}:{}", input.name, new.line() + 1))
            )
        });
        terminal::print(&(sentences(&outcome.record) + &card.unwrap_or_default()))
    }
}

fn choose<'a>(input: &'a Input, title: &str) -> Outcome<&'a Table> {
    let (all, wanted) = (&input.file.analysis.tables, key(title));
    let partly: Vec<&Table> = all.iter().filter(|table| key(table.name()).contains(&wanted)).collect();
    match (partly.iter().find(|table| key(table.name()) == wanted), &partly[..]) {
        (Some(table), _) | (_, [table]) => Ok(table),
        _ if all.is_empty() => Err(Failure::bad_input(format!("There is no table in {}.", input.name))),
        _ => {
            let titles = list(all.iter().take(20).map(|table| quoted(table.name())), "or");
            Err(Failure::unusable(format!(
                "{} is not the title of one table in {}. Pick {titles}.",
                quoted(title),
                input.name
            )))
        }
    }
}
