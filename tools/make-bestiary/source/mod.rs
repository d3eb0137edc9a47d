//! One reader for each transcription. Both apply the errata before they read a stat block.

mod fields;
mod json;
mod markdown;
mod spells;

use std::fs;
use std::path::Path;

use enc::rules::Edition;

use crate::errata;
use crate::model::{Result, SourceBlock, SourceSpell};
pub use fields::{creature_type, find, size};

/// Reads an edition's stat blocks, sorted by name.
pub fn stat_blocks(edition: Edition, srd: &Path) -> Result<Vec<SourceBlock>> {
    let mut errata = errata::Pending::new(edition);
    let (mut blocks, expected) = match edition {
        Edition::Of2014 => {
            (json::read(&read_file(&srd.join("2014/5e-SRD-Monsters.json"))?, &mut errata)?, 322)
        }
        Edition::Of2024 => {
            let monsters = read_file(&srd.join("2024/markdown/monsters-A-Z.md"))?;
            let animals = read_file(&srd.join("2024/markdown/animals.md"))?;
            let mut blocks = markdown::read(&monsters, "###", &mut errata)?;
            blocks.extend(markdown::read(&animals, "##", &mut errata)?);
            (blocks, 330)
        }
    };
    errata.finish()?;
    blocks.sort_by_key(|block| block.name.to_lowercase());
    blocks.dedup_by(|a, b| a.name == b.name);
    if blocks.len() != expected {
        return Err(format!("expected {expected} stat blocks in {edition}, found {}", blocks.len()));
    }
    Ok(blocks)
}

/// Reads an edition's spells, in the order of the source.
pub fn spells(edition: Edition, srd: &Path) -> Result<Vec<SourceSpell>> {
    let (spells, expected) = match edition {
        Edition::Of2014 => (spells::from_json(&read_file(&srd.join("2014/5e-SRD-Spells.json"))?)?, 319),
        Edition::Of2024 => (spells::from_markdown(&read_file(&srd.join("2024/markdown/spells.md"))?)?, 339),
    };
    if spells.len() != expected {
        return Err(format!("expected {expected} spells in {edition}, found {}", spells.len()));
    }
    Ok(spells)
}

/// Reads a file with LF line ends, whatever the checkout made of them.
pub fn read_file(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}
