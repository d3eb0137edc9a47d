//! `enc explain`, `enc completions` and `enc man`: documentation that is made from the code.

use std::path::Path;

use clap::CommandFactory;
use strum::VariantArray;

use crate::cli::{Arguments, Failure, Outcome, terminal};
use crate::diagnostic::{Code, Severity};
use crate::text::nearest;

const INTRODUCTION: &str = "\
# Diagnostics

What each of `enc`'s messages means. `enc explain CODE` prints one entry, and `enc explain` makes this page.
";

const SECTIONS: [(Severity, &str, &str); 4] = [
    (
        Severity::Error,
        "Errors",
        "The line is left out, its encounter is marked incomplete, and `enc check` fails.",
    ),
    (
        Severity::Warning,
        "Warnings",
        "The file may not mean what you think. `enc check --strict` fails on these too.",
    ),
    (Severity::Info, "Notes", "Nothing is wrong."),
    (
        Severity::Hint,
        "Cautions",
        "Advice from the rule books, which never changes the tier. The setting `enc.cautions.CODE` switches one off in an editor, and `--no-cautions` all of them in the terminal.",
    ),
];

pub fn code(text: &str) -> Result<Code, String> {
    text.parse().map_err(|_| {
        let names: Vec<String> = Code::VARIANTS.iter().map(Code::to_string).collect();
        nearest(text, names.iter().map(String::as_str))
            .map_or("`enc explain` alone lists the codes".to_owned(), |likely| {
                format!("did you mean `{likely}`?")
            })
    })
}

pub fn explain(code: Option<Code>) -> Outcome<()> {
    let entry = |code: &Code| {
        format!("### {code}\n\n{}\n", code.explanation().trim_end().replace("\n```enc", "\n\n```enc"))
    };
    let section = |(severity, title, about): (Severity, &str, &str)| {
        let entries = Code::VARIANTS.iter().filter(|code| code.severity() == severity).map(entry);
        format!(
            "\n## {title}\n\n{}\n\n{}",
            textwrap::fill(about, 110),
            entries.collect::<Vec<_>>().join("\n")
        )
    };
    terminal::print(
        &code.as_ref().map_or_else(|| INTRODUCTION.to_owned() + &SECTIONS.map(section).concat(), entry),
    )
}

pub fn completions(shell: clap_complete::Shell) -> Outcome<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "enc", &mut script);
    terminal::print_bytes(&script)
}

pub fn man(folder: Option<&Path>) -> Outcome<()> {
    let mut page = Vec::new();
    let written = match folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder)),
        None => clap_mangen::Man::new(Arguments::command()).render(&mut page),
    };
    written.map_err(|error| {
        Failure::unusable(format!("The man pages cannot be written: {}.", crate::disk::cause(&error)))
    })?;
    terminal::print_bytes(&page)
}
