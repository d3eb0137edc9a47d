//! `enc odds`

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::cli::diagnostics::{self, Format};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, Status, choose, json, terminal};
use crate::diagnostic::quoted;
use crate::ide;
use crate::model::{Question, Scope};
use crate::odds::{Distribution, Plan};
use crate::syntax::{Document, Flavor};

const BARS: usize = 24;
const LARGEST_DENOMINATOR: i128 = 1_000_000_000_000_000;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc odds 4d6kh3 --need 15\n  enc odds \"attack +4 vs ac 12, 1d6+2, advantage\"\n  enc odds volley.enc\n  enc odds 8d6 --svg > fireball.svg"
)]
pub struct Odds {
    /// Dice like 2d6+3, one attack or save, a file with odds blocks, or - for standard input
    #[arg(value_name = "FILE|DICE", required = true)]
    what: Vec<String>,
    /// Give the chance of at least this total, in place of any `need` in the file
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    need: Option<i64>,
    /// Print a picture, for your notes
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Answer {
    title: Option<String>,
    line: Option<usize>,
    need: Option<i64>,
    result: Distribution,
}

impl Odds {
    pub fn run(self) -> Outcome {
        let what = self.what.join(" ");
        let input = match choose::file_or_dice(&what) {
            _ if what.contains(" vs") && !Path::new(&what).exists() => {
                let document = Document::new(&format!("odds {what}\n  {what}\n"), Flavor::Enc);
                Some(Input::unsaved(crate::model::File::new(document, Scope::default())))
            }
            other => other.map(Input::read).transpose()?,
        };
        let answers = input.as_ref().map_or_else(|| self.of_dice(&what), |input| self.of_file(input))?;
        let title = |answer: &'_ Answer| answer.title.clone().unwrap_or("Odds".to_owned());
        if self.json {
            let diagnostics = input.iter().flat_map(json::Diagnostic::all).collect();
            terminal::print_json(&AllOdds { odds: answers.iter().map(OneOdds::new).collect(), diagnostics })?;
        } else if self.svg {
            let titles: Vec<String> = answers.iter().map(title).collect();
            terminal::print(&ide::odds::svg(
                answers
                    .iter()
                    .zip(&titles)
                    .map(|(answer, title)| (title.as_str(), &answer.result, answer.need)),
            ))?;
        } else {
            let card = |answer: &Answer| {
                terminal::card(&ide::odds::card(&title(answer), &answer.result, answer.need, BARS), "")
            };
            terminal::print(&answers.iter().map(card).collect::<Vec<_>>().join("\n"))?;
        }
        if let Some(input) = input.as_ref().filter(|input| !self.json && input.file.analysis.has_errors()) {
            terminal::remark(&diagnostics::render(input, Format::Full));
        }
        Ok(input.map_or(Status::Fine, |input| input.status()))
    }

    fn of_dice(&self, text: &str) -> Outcome<Vec<Answer>> {
        let dice = choose::dice(text)?;
        let too_large = || {
            Failure::bad_input(format!(
                "{} {}. Use fewer dice, or smaller ones.",
                quoted(text),
                Question::TOO_LARGE
            ))
        };
        let result = Plan::of(&dice).work_out(&Cancel::default()).ok_or_else(too_large)?;
        Ok(vec![Answer { title: Some(dice.to_string()), line: None, need: self.need, result }])
    }

    fn of_file(&self, input: &Input) -> Outcome<Vec<Answer>> {
        let questions = &input.file.analysis.questions;
        if questions.is_empty() && !input.file.analysis.has_errors() {
            return Err(Failure::bad_input(format!("There is no `odds` block in {}.", input.name)));
        }
        let answer = |question: &Question| {
            let (result, need) = (
                question.plan.as_ref()?.work_out(&Cancel::default())?,
                self.need.or(question.need.map(|(_, need)| need)),
            );
            Some(Answer { title: question.title.clone(), line: Some(question.lines.start + 1), need, result })
        };
        Ok(questions.iter().filter_map(answer).collect())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct AllOdds<'a> {
    odds: Vec<OneOdds<'a>>,
    diagnostics: Vec<json::Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
struct OneOdds<'a> {
    title: Option<&'a str>,
    line: Option<usize>,
    mean: f64,
    mean_exact: Option<String>,
    standard_deviation: f64,
    min: i64,
    max: i64,
    percentiles: BTreeMap<u8, i64>,
    need: Option<Need>,
    distribution: &'a [(i64, f64)],
}

#[derive(Serialize, JsonSchema)]
struct Need {
    at_least: i64,
    chance: f64,
}

impl<'a> OneOdds<'a> {
    fn new(Answer { title, line, need, result }: &'a Answer) -> Self {
        Self {
            title: title.as_deref(),
            line: *line,
            mean: result.mean(),
            mean_exact: result.exact_mean(LARGEST_DENOMINATOR).map(|mean| mean.to_string()),
            standard_deviation: result.standard_deviation(),
            min: result.least,
            max: result.most,
            percentiles: [5, 10, 25, 50, 75, 90, 95]
                .map(|share| (share, result.percentile(f64::from(share) / 100.0)))
                .into(),
            need: need.map(|at_least| Need { at_least, chance: result.at_least(at_least) }),
            distribution: &result.chances,
        }
    }
}
