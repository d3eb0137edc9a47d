//! `enc schema`: the JSON Schema of every `--json`, made from the types that print it.

use clap::builder::PossibleValuesParser;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::{build, check, export, fmt, import, init, ledger, monsters, odds, play, roll, show, sim, spells};
use crate::cli::{Outcome, Status, terminal};

type Describe = fn(&mut SchemaGenerator) -> schemars::Schema;

const OUTPUTS: &[(&str, Describe)] = &[
    ("build", build::Printed::json_schema),
    ("check", check::Checked::json_schema),
    ("export", export::Exported::json_schema),
    ("fmt", fmt::Formatted::json_schema),
    ("import", import::Imported::json_schema),
    ("init", init::Started::json_schema),
    ("ledger", ledger::statement::Statement::json_schema),
    ("monsters", monsters::Found::json_schema),
    ("odds", odds::AllOdds::json_schema),
    ("play", play::Played::json_schema),
    ("roll", roll::RolledInitiative::json_schema),
    ("roll-dice", roll::dice::RolledDice::json_schema),
    ("roll-table", roll::table::RolledTable::json_schema),
    ("show", show::Shown::json_schema),
    ("sim", sim::AllSimulated::json_schema),
    ("spells", spells::FoundSpells::json_schema),
];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  enc schema show > show.schema.json")]
pub struct Schema {
    /// Only this command's. Otherwise any command's output fits, and each has its own entry in $defs
    #[arg(value_parser = PossibleValuesParser::new(OUTPUTS.iter().map(|&(name, _)| name)))]
    command: Option<String>,
}

impl Schema {
    pub fn run(self) -> Outcome {
        // The types' comments are written for the code's readers.
        let without_comments =
            RecursiveTransform(|schema: &mut schemars::Schema| _ = schema.remove("description"));
        let mut generator =
            SchemaSettings::draft2020_12().for_serialize().with_transform(without_comments).into_generator();
        let wanted = OUTPUTS.iter().filter(|(name, _)| self.command.as_ref().is_none_or(|only| only == name));
        let mut choices = Vec::new();
        for (name, describe) in wanted {
            let schema = describe(&mut generator);
            generator.definitions_mut().insert((*name).to_owned(), schema.into());
            choices.push(json!({"$ref": format!("#/$defs/{name}")}));
        }
        let schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": format!("enc {} --json", self.command.as_deref().unwrap_or("COMMAND")),
            "anyOf": choices,
            "$defs": Value::Object(generator.take_definitions(true)),
        });
        terminal::print_json(&schema).map(|()| Status::Fine)
    }
}
