//! One reader for each transcription. Both apply the errata before they read a stat block.

mod json;
mod markdown;

use std::fs;
use std::path::Path;

use regex::{Captures, Regex};

use crate::errata;
use crate::model::{Block, Edition, Result};
use crate::prose::pattern;

/// Reads an edition's stat blocks, sorted by name.
pub fn read(edition: Edition, srd: &Path) -> Result<Vec<Block>> {
    let mut errata = errata::Pending::new(edition);
    let (mut blocks, expected) = match edition {
        Edition::Srd51 => {
            (json::read(&read_file(&srd.join("2014/5e-SRD-Monsters.json"))?, &mut errata)?, 322)
        }
        Edition::Srd521 => {
            let monsters = read_file(&srd.join("2024/markdown/monsters-A-Z.md"))?;
            let animals = read_file(&srd.join("2024/markdown/animals.md"))?;
            let mut blocks = markdown::read(&monsters, "###", &mut errata)?;
            blocks.extend(markdown::read(&animals, "##", &mut errata)?);
            (blocks, 330)
        }
    };
    errata.finish()?;
    blocks.sort_by_key(|block| block.stats.name.to_lowercase());
    blocks.dedup_by(|a, b| a.stats.name == b.stats.name);
    if blocks.len() != expected {
        return Err(format!("expected {expected} stat blocks in {edition:?}, found {}", blocks.len()));
    }
    Ok(blocks)
}

/// Reads a file with LF line ends, whatever the checkout made of them.
pub fn read_file(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// Matches a pattern that the source must fit.
pub fn find<'a>(pattern: &Regex, text: &'a str) -> Result<Captures<'a>> {
    pattern.captures(text).ok_or_else(|| format!("expected /{pattern}/ in `{text}`"))
}

/// Gives the singular type of `Fiend (Demon)` or `swarm of Tiny beasts`, and whether it is a swarm.
pub fn creature_type(text: &str) -> Result<(String, bool)> {
    let lower = text.to_lowercase();
    let found = pattern!(
        r"^(swarm of tiny )?(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid",
        r"|monstrosity|ooze|plant|undead)s?(?: \(\w+\))?$"
    )
    .captures(&lower)
    .ok_or_else(|| format!("unknown creature type `{text}`"))?;
    Ok((found[2].to_owned(), found.get(1).is_some()))
}

pub fn size(text: &str) -> Result<String> {
    let lower = text.to_lowercase();
    let known = |size| matches!(size, "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan");
    if lower.split(" or ").all(known) { Ok(lower) } else { Err(format!("unknown size `{text}`")) }
}
