//! Makes the built-in bestiaries and classes from transcriptions of the two System Reference Documents.
//!
//! A reader in [`source`] gives corrected stat blocks whose features are still sentences, [`convert`] turns
//! those into figures with the help of [`prose`], and [`write`] prints them. [`classes`] reads the class
//! tables, and [`published`] the list of other monsters. Anything that a step does not understand stops the run: a missing file is better than a wrong
//! number.

mod classes;
mod convert;
mod errata;
mod model;
mod published;
mod readings;
mod source;
mod write;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use enc::import::prose::{self, defences};

use crate::model::{Edition, Result};

/// Write the built-in bestiaries and classes from their sources.
#[derive(Parser)]
struct Args {
    /// The folder that holds 2014/ and 2024/
    srd: PathBuf,
    /// The folder that holds Kobold+ Fight Club's list, as monsters.json
    published: PathBuf,
    /// Write nothing, and exit with 1 if the files are out of date
    #[arg(long)]
    check: bool,
    /// The folder of the data files
    #[arg(long, default_value = "src/bestiary/data")]
    out: PathBuf,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}

/// Returns whether all the files are up to date afterwards.
fn run(args: &Args) -> Result<bool> {
    // All are made before any is written, so a failure leaves the old ones alone.
    let srd_5_1 = bestiary(Edition::Srd51, &args.srd)?;
    let srd_names = srd_5_1.lines().filter_map(|line| line.strip_prefix("creature ")).collect();
    let files = [
        ("published.enc", published::bestiary(&args.published, &srd_names)?),
        ("srd-5.1.enc", srd_5_1),
        ("srd-5.2.1.enc", bestiary(Edition::Srd521, &args.srd)?),
        ("classes-5.1.enc", class_list(Edition::Srd51, &args.srd)?),
        ("classes-5.2.1.enc", class_list(Edition::Srd521, &args.srd)?),
    ];
    let mut current = true;
    for (name, text) in files {
        let path = args.out.join(name);
        if !args.check {
            fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        } else if source::read_file(&path)? != text {
            eprintln!("{} is out of date", path.display());
            current = false;
        }
    }
    Ok(current)
}

fn bestiary(edition: Edition, srd: &Path) -> Result<String> {
    let blocks = source::read(edition, srd)?;
    Ok(write::bestiary(edition, &convert::creatures(edition, blocks)?))
}

fn class_list(edition: Edition, srd: &Path) -> Result<String> {
    Ok(write::classes(edition, &classes::read(edition, srd)?))
}
