//! Corrects and checks a class as transcribed, whichever source it came from.

use crate::errata::Pending;
use crate::model::{ClassTable, Level, Result};
use enc::import::prose::{ABILITIES, pattern};

/// What a reader of classes gives.
pub struct Table {
    pub name: String,
    pub hit_die: u32,
    /// Abilities, in full or as their first three letters.
    pub saves: Vec<String>,
    /// Each level and its features, which are joined by commas as in print.
    pub rows: Vec<(u32, String)>,
}

impl Table {
    pub fn class(&self, errata: &mut Pending) -> Result<ClassTable> {
        if !matches!(self.hit_die, 6 | 8 | 10 | 12) {
            return Err(format!("unknown hit die `d{}`", self.hit_die));
        }
        if !self.rows.iter().map(|(level, _)| *level).eq(1..=20) {
            return Err("the levels do not run from 1 to 20".to_owned());
        }
        let mut levels = Vec::new();
        for (number, cell) in &self.rows {
            let cell = errata.apply(&format!("{} {number}", self.name), cell.replace('’', "'"))?;
            if !cell.is_empty() {
                levels.push(Level { number: *number, features: features(&cell)? });
            }
        }
        Ok(ClassTable { name: self.name.clone(), hit_die: self.hit_die, saves: saves(&self.saves)?, levels })
    }
}

fn saves(names: &[String]) -> Result<Vec<&'static str>> {
    let listed = |ability: &&str| names.iter().any(|name| name.to_lowercase().starts_with(ability));
    let saves: Vec<_> = ABILITIES.into_iter().filter(listed).collect();
    match (names.len(), saves.len()) {
        (2, 2) => Ok(saves),
        _ => Err(format!("expected two saving throws, found `{}`", names.join(", "))),
    }
}

/// A name is plain words and at most one closed bracket, so a comma inside a bracket is an error.
fn features(cell: &str) -> Result<Vec<String>> {
    let plain = pattern!(r"^[A-Z][A-Za-z' -]*[a-z](?: \([A-Za-z0-9/ ]+\))?$");
    cell.split(", ")
        .map(|name| match plain.is_match(name) {
            true => Ok(name.to_owned()),
            false => Err(format!("`{name}` is not a feature's name")),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write;
    use enc::rules::Edition;

    fn tinker(third_level: &str) -> Table {
        let mut rows: Vec<_> = (1..=20).map(|level| (level, String::new())).collect();
        rows[0].1 = "Tinker’s Eye, Gadget (1/rest)".into();
        rows[2].1 = third_level.into();
        Table { name: "Tinker".into(), hit_die: 8, saves: vec!["Charisma".into(), "dex".into()], rows }
    }

    fn refused(table: Table) -> bool {
        table.class(&mut Pending::of(&[])).is_err()
    }

    #[test]
    fn writes_the_corrected_levels_that_give_a_feature() {
        let class = tinker("Gild").class(&mut Pending::of(&[("Tinker 3", "Gild", "Guild")])).unwrap();
        assert!(write::classes(Edition::Of2014, &[class]).ends_with(
            "\n\nclass Tinker\n  hit die d8, saves dex cha\n  level 1: Tinker's Eye, Gadget (1/rest)\n  \
             level 3: Guild\n"
        ));
    }

    #[test]
    fn a_name_that_the_syntax_cannot_hold_is_an_error() {
        for name in ["Gadget (small, loud)", "Gadget; Guild", "Gadget #2", "Gadget: Spring"] {
            assert!(refused(tinker(name)), "{name}");
        }
    }

    #[test]
    fn a_damaged_table_is_an_error() {
        assert!(!refused(tinker("")));
        assert!(refused(Table { hit_die: 7, ..tinker("") }));
        assert!(refused(Table { saves: vec!["dex".into(), "Luck".into()], ..tinker("") }));
        assert!(refused(Table { rows: tinker("").rows[1..].to_vec(), ..tinker("") }));
    }
}
