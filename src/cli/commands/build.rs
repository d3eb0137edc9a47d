//! `enc build`

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use crate::builder::{self, Built, Order};
use crate::cli::files::{self, Input};
use crate::cli::{Failure, Outcome, Status, json, terminal};
use crate::dice::Roller;
use crate::ide;
use crate::model::{Refusal, Scope};
use crate::rules::{CREATURE_TYPES, Edition, Tier};
use crate::text::{list, nearest, readings};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc build --party \"4x level 3\" --target moderate > ford.enc\n  enc build --party \"5, 5, 6\" --target deadly --edition 2014 --type undead\n  enc build --party \"4x level 5\" --target high --with Ogre --with \"2 Worg\""
)]
pub struct Build {
    /// The characters, as on a `party` line. Without it, those of the campaign that this folder is in
    #[arg(long)]
    party: Option<String>,
    /// How hard it is to be, in either edition's words
    #[arg(long, value_name = "TIER", value_parser = tier)]
    target: Tier,
    /// 2024 or 2014. Without it, 2024, or the campaign's if its party is used
    #[arg(long, value_parser = |text: &str| text.parse::<Edition>().or(Err("the editions are 2024 and 2014")))]
    edition: Option<Edition>,
    /// The creature type of the monsters that are added, like undead
    #[arg(long = "type", value_name = "TYPE", value_parser = creature_type)]
    kind: Option<String>,
    /// A creature that it must have. With a count, as in "2 Ogre", there are exactly that many
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// The same number gives the same encounter
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Printed {
    text: String,
    seed: u64,
    encounter: Option<json::Encounter>,
    remarks: Vec<String>,
}

impl Build {
    pub fn run(self) -> Outcome {
        // Short, since every JSON reader must get it back exactly.
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let scope = match self.party {
            Some(_) => Scope::default(),
            None => {
                let here = files::empty_file_here();
                if here.analysis.party_for(0).is_none() {
                    return Err(Failure::unusable(
                        "There is no campaign with a party here. Say who it is for, like --party \"4x level 3\".",
                    ));
                }
                here.scope
            }
        };
        let order = Order {
            scope,
            party: self.party.as_deref(),
            target: self.target,
            edition: self.edition,
            kind: self.kind.as_deref(),
            with: &self.with,
        };
        let refused = |Refusal(message)| Failure::bad_input(message);
        let Built { mut file, remarks } =
            builder::new_file(&order, &mut Roller::seeded(seed)).map_err(refused)?;
        file.apply(ide::format(&file).map_err(refused)?);
        let text = file.document.text();
        if self.json {
            let input = Input::unsaved(file);
            let encounter =
                input.file.analysis.encounters.first().map(|one| json::Encounter::new(&input, one));
            terminal::print_json(&Printed { text, seed, encounter, remarks })?;
        } else {
            terminal::print(&text)?;
            remarks
                .iter()
                .for_each(|remark| terminal::remark(&format!("note: {}\n", terminal::inert(remark))));
        }
        Ok(Status::Fine)
    }
}

fn tier(text: &str) -> Result<Tier, String> {
    let known: Vec<String> = Tier::VARIANTS.iter().map(|tier| tier.keyword()).collect();
    text.trim()
        .parse()
        .map_err(|_| unknown(text, "tiers", &known.iter().map(String::as_str).collect::<Vec<_>>()))
}

fn creature_type(text: &str) -> Result<String, String> {
    let known = [CREATURE_TYPES.as_slice(), &["swarm"]].concat();
    readings(text)
        .into_iter()
        .find(|kind| known.contains(&kind.as_str()))
        .ok_or_else(|| unknown(text, "types", &known))
}

fn unknown(text: &str, what: &str, known: &[&str]) -> String {
    match nearest(text, known.iter().copied()) {
        Some(likely) => format!("did you mean {likely}?"),
        None => format!("the {what} are {}", list(known, "and")),
    }
}
