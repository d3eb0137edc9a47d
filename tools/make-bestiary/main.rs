//! Makes the built-in bestiaries, spells and classes from transcriptions of the two System Reference Documents.
//!
//! [`source`] gives corrected stat blocks and spells whose rules are still sentences. [`creatures`] and [`spells`] turn
//! those into figures, with the [`readings`] where there are any, and [`write`] prints them. [`classes`] reads the
//! class tables, and [`published`] the list of other monsters. Anything that a step does not understand stops the run:
//! a missing file is better than a wrong number.

mod checksum;
mod classes;
mod creatures;
mod cross_check;
#[cfg(test)]
mod drift;
mod errata;
mod links;
mod model;
mod published;
mod readings;
mod source;
mod spells;
#[cfg(test)]
mod tests;
mod write;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use enc::rules::Edition;

use crate::cross_check::Faults;
use crate::model::Result;
use crate::readings::Readings;

/// Write the built-in bestiaries, spells and classes from their sources.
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
    /// The folder of the readings, which holds 2014/ and 2024/
    #[arg(long, default_value = "tools/make-bestiary/readings")]
    readings: PathBuf,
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
    let ([srd_5_1, spells_5_1], [srd_5_2_1, spells_5_2_1]) =
        match (creatures_and_spells(Edition::Of2014, args), creatures_and_spells(Edition::Of2024, args)) {
            (Err(first), Err(second)) => return Err(format!("{first}\n{second}")),
            (first, second) => (first?, second?),
        };
    let srd_names = srd_5_1.lines().filter_map(|line| line.strip_prefix("creature ")).collect();
    let files = [
        ("published.enc", published::bestiary(&args.published, &srd_names)?),
        ("srd-5.1.enc", srd_5_1),
        ("srd-5.2.1.enc", srd_5_2_1),
        ("spells-5.1.enc", spells_5_1),
        ("spells-5.2.1.enc", spells_5_2_1),
        ("classes-5.1.enc", class_list(Edition::Of2014, &args.srd)?),
        ("classes-5.2.1.enc", class_list(Edition::Of2024, &args.srd)?),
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

fn creatures_and_spells(edition: Edition, args: &Args) -> Result<[String; 2]> {
    let readings = Readings::load(&args.readings, edition)?;
    let mut faults = Faults::default();
    let spells = spells::spells(source::spells(edition, &args.srd)?, &readings.spells, &mut faults);
    let blocks = source::stat_blocks(edition, &args.srd)?;
    let creatures = creatures::creatures(blocks, &readings.creatures, &spells, &mut faults);
    faults.check_excuses(&readings.spells);
    faults.check_excuses(&readings.creatures);
    faults.into_result().map_err(|all| format!("in {edition}:\n{all}"))?;
    Ok([
        write::bestiary(edition, &creatures, &readings.checksum),
        write::spells(edition, &spells, &readings.checksum),
    ])
}

fn class_list(edition: Edition, srd: &Path) -> Result<String> {
    Ok(write::classes(edition, &classes::read(edition, srd)?))
}
