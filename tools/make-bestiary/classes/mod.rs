//! Reads the classes: a hit die, saving throws and the names of the features at each level.

mod errata;
mod json;
mod markdown;
mod table;

use std::path::Path;

use enc::rules::Edition;

use crate::model::{ClassTable, Result};
use crate::source::read_file;

const CLASSES: usize = 12;

/// Reads an edition's classes, corrected and sorted by name.
pub fn read(edition: Edition, srd: &Path) -> Result<Vec<ClassTable>> {
    let tables = match edition {
        Edition::Of2014 => json::read(
            &read_file(&srd.join("2014/5e-SRD-Classes.json"))?,
            &read_file(&srd.join("2014/5e-SRD-Levels.json"))?,
        )?,
        Edition::Of2024 => markdown::read(&read_file(&srd.join("2024/markdown/classes.md"))?)?,
    };
    let mut errata = errata::pending(edition);
    let mut classes = Vec::new();
    for table in tables {
        classes.push(table.class(&mut errata).map_err(|error| format!("{}: {error}", table.name))?);
    }
    errata.finish()?;
    classes.sort_by(|a, b| a.name.cmp(&b.name));
    classes.dedup_by(|a, b| a.name == b.name);
    if classes.len() != CLASSES {
        return Err(format!("expected {CLASSES} classes in {edition:?}, found {}", classes.len()));
    }
    Ok(classes)
}
