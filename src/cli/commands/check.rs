//! `enc check`

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::diagnostics::{self, Format};
use crate::cli::{Outcome, Status, files, json, terminal};
use crate::diagnostic::Severity;
use crate::model::File;
use crate::text::counted;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc check\n  enc check ford.enc --strict\n  enc check --format github")]
pub struct Check {
    /// Files or folders, or - for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,
    /// Leave out the rule books' advice
    #[arg(long)]
    no_cautions: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Checked {
    diagnostics: Vec<json::Diagnostic>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let (mut checked, mut files, mut errors, mut warnings) = (Checked::default(), 0, 0, 0);
        let status = files::for_each_as(&self.paths, File::for_diagnostics, |mut input| {
            if self.no_cautions {
                input.drop_cautions();
            }
            files += 1;
            for diagnostic in &input.file.analysis.diagnostics {
                errors += u64::from(diagnostic.is_error());
                warnings += u64::from(diagnostic.code.severity() == Severity::Warning);
            }
            match self.json {
                true => checked.diagnostics.extend(json::Diagnostic::all(&input)),
                false => terminal::print(&diagnostics::render(&input, self.format))?,
            }
            Ok(if self.strict && warnings > 0 { Status::BadInput } else { input.status() })
        })?;
        if self.json {
            terminal::print_json(&checked)?;
        } else if files > 0 || status == Status::Fine {
            terminal::remark(&format!(
                "Checked {}: {}, {}.\n",
                counted(files, "file"),
                counted(errors, "error"),
                counted(warnings, "warning")
            ));
        }
        Ok(status)
    }
}
