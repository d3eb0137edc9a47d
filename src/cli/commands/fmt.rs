//! `enc fmt`

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::files::{self, Input};
use crate::cli::{Failure, Outcome, Status, terminal};
use crate::ide::{self};
use crate::model::Refusal;
use crate::text::counted;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc fmt\n  enc fmt ford.enc --diff\n  enc fmt --check")]
pub struct Fmt {
    /// Files or folders. With -, the text goes from standard input to standard output
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
    /// Like --check, and show what would change
    #[arg(long, conflicts_with = "json")]
    diff: bool,
    /// Print JSON: the files that changed, or would
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Formatted {
    changed: Vec<String>,
}

impl Fmt {
    pub fn run(self) -> Outcome {
        let (mut formatted, mut files) = (Formatted::default(), 0);
        let status = files::for_each(&self.paths, |input| {
            files += 1;
            Ok(self.format(input, &mut formatted.changed).unwrap_or_else(Failure::report))
        })?;
        if self.json {
            terminal::print_json(&formatted)?;
        } else if self.paths != [PathBuf::from("-")] && (files > 0 || status == Status::Fine) {
            let verb = if self.only_looks() { "would change" } else { "changed" };
            terminal::remark(&format!("{} of {} {verb}.\n", formatted.changed.len(), counted(files, "file")));
        }
        Ok(status)
    }

    fn only_looks(&self) -> bool {
        self.check || self.diff
    }

    fn format(&self, mut input: Input, changed: &mut Vec<String>) -> Outcome {
        let is_foreign = input.is_foreign();
        if is_foreign {
            files::remark_on_foreign(std::slice::from_ref(&input.name));
        }
        let errors: Vec<_> =
            input.file.analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
        match errors.as_slice() {
            [] => {}
            // An error with no text behind it: the file was too large to read.
            [limit] if input.file.document.text().is_empty() => {
                return Err(Failure::bad_input(format!("{}: {}", input.name, limit.sentences())));
            }
            _ if is_foreign => {}
            [first, ..] => terminal::remark(&format!(
                "{}:{}: lines with errors were left as they are. `enc check` explains them.\n",
                terminal::inert(&input.name),
                first.span.line + 1
            )),
        }
        let edits = ide::format(&input.file)
            .map_err(|Refusal(why)| Failure::bad_input(format!("{}: {why}", input.name)))?;
        let (before, differs) = (input.file.document.text(), !edits.is_empty());
        input.file.apply(edits);
        changed.extend(differs.then(|| input.name.clone()));
        if self.diff && differs {
            let after = input.file.document.text();
            let diff = similar::TextDiff::configure()
                .timeout(std::time::Duration::from_secs(2))
                .diff_lines(&before, &after);
            terminal::print_diff(&diff.unified_diff().header(&input.name, &input.name).to_string())?;
        } else if self.check && differs && !self.json {
            terminal::print(&format!("{}\n", terminal::inert(&input.name)))?;
        } else if !(self.only_looks() || (self.json && input.is_standard_input())) {
            input.save()?;
        }
        Ok(if self.only_looks() && differs { Status::BadInput } else { Status::Fine })
    }
}
