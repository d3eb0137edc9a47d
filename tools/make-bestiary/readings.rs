//! The files of readings: what features and spells do, written out in `.enc`.

use std::fs;
use std::path::Path;

use enc::content::{Creature, Spell};
use enc::import::prose::pattern;
use enc::rules::Edition;
use enc::tooling::{Document, Flavor, Line, SpellItem, lower};

use crate::checksum::checksum;
use crate::model::Result;
use crate::source::read_file;

/// One block of a file.
pub struct Reading<T> {
    /// Its file and line.
    pub place: String,
    /// The creatures or the spell that it is for.
    pub names: Vec<String>,
    pub content: T,
    /// The figures and the names that it may have although its source does not.
    pub excused: Vec<String>,
}

/// All of one edition's.
#[derive(Default)]
pub struct Readings {
    pub creatures: Vec<Reading<Creature>>,
    pub spells: Vec<Reading<Spell>>,
    pub checksum: String,
}

impl Readings {
    pub fn load(folder: &Path, edition: Edition) -> Result<Self> {
        let folder = folder.join(edition.to_string());
        let unreadable = |error| format!("cannot read {}: {error}", folder.display());
        let mut files = Vec::new();
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            if path.extension().is_some_and(|own| own == "enc") {
                files.push((path.display().to_string(), read_file(&path)?));
            }
        }
        files.sort();
        Self::of(&files)
    }

    /// Takes each file's name and text.
    pub fn of(files: &[(String, String)]) -> Result<Self> {
        let all: String = files.iter().map(|(_, text)| text.as_str()).collect();
        let mut readings = Self { checksum: checksum(&all), ..Self::default() };
        let mut errors = Vec::new();
        for (file, text) in files {
            let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
            for block in lines.chunk_by(|_, (_, next)| next.is_empty() || next.starts_with([' ', '#'])) {
                errors.extend(readings.add(file, block).err());
            }
        }
        if errors.is_empty() { Ok(readings) } else { Err(errors.join("\n")) }
    }

    fn add(&mut self, file: &str, block: &[(usize, &str)]) -> Result<()> {
        if block.iter().all(|(_, line)| line.trim().is_empty() || line.trim().starts_with('#')) {
            return Ok(());
        }
        let (first, header) = block[0];
        let place = format!("{file}:{first}");
        let Some((keyword @ ("creature" | "spell"), names)) = header.split_once(' ') else {
            return Err(format!("{place}: expected `creature` or `spell`"));
        };
        let body: String = block[1..].iter().flat_map(|(_, line)| [line, "\n"]).collect();
        // The grammar has no header with several names.
        let document = Document::new(&format!("{keyword} X\n{body}"), Flavor::Enc);
        let mut lines: Vec<&Line> = Vec::new();
        for (number, line) in document.statements(1..document.line_count()) {
            if let Some(fault) = line.faults.first() {
                return Err(format!("{file}:{}: {}", first + number, fault.message));
            }
            lines.push(line);
        }
        let names: Vec<String> =
            names.split('|').map(|name| name.trim().trim_matches('"').to_owned()).collect();
        let excuses = pattern!(r"(?m)^ *# Not in the source: ([^:\n]+): \S").captures_iter(&body);
        let excused =
            excuses.flat_map(|found| found[1].split(", ").map(str::to_owned).collect::<Vec<_>>()).collect();
        if keyword == "creature" {
            let stats: Vec<_> = lines.iter().flat_map(|line| line.bare_stats()).collect();
            let content = lower::creature(None, stats.into_iter());
            self.creatures.push(Reading { place, names, content, excused });
            return Ok(());
        }
        let items = || lines.iter().flat_map(|line| line.spell_items());
        let castings = items().filter(|item| matches!(item, SpellItem::Casting(..))).count();
        if castings != 1 || items().any(|item| !matches!(item, SpellItem::Casting(..) | SpellItem::Stat(_))) {
            return Err(format!(
                "{place}: a spell has one `action`, `bonus` or `reaction`, and no first line"
            ));
        }
        let content = lower::spell(&names[0], items());
        self.spells.push(Reading { place, names, content, excused });
        Ok(())
    }
}
