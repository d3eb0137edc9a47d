//! Reads the classes of SRD 5.1 from the 5e-database JSON.

use serde::Deserialize;

use super::table::Table;
use crate::model::Result;

pub fn read(classes: &str, levels: &str) -> Result<Vec<Table>> {
    let classes: Vec<ClassTable> =
        serde_json::from_str(classes).map_err(|error| format!("classes: {error}"))?;
    let mut levels: Vec<Level> = serde_json::from_str(levels).map_err(|error| format!("levels: {error}"))?;
    levels.retain(|level| level.subclass.is_none());
    levels.sort_by_key(|level| level.level);
    Ok(classes.into_iter().map(|class| table(class, &levels)).collect())
}

fn table(ClassTable { name, hit_die, saving_throws }: ClassTable, levels: &[Level]) -> Table {
    let rows = levels.iter().filter(|level| level.class.name == name).map(row).collect();
    Table { name, hit_die, saves: saving_throws.into_iter().map(|save| save.name).collect(), rows }
}

/// The JSON has `Spellcasting: Bard` where the table has `Spellcasting`.
fn row(level: &Level) -> (u32, String) {
    let suffix = format!(": {}", level.class.name);
    let names: Vec<_> = level.features.iter().map(|feature| feature.name.trim_end_matches(&suffix)).collect();
    (level.level, names.join(", "))
}

#[derive(Deserialize)]
struct ClassTable {
    name: String,
    hit_die: u32,
    saving_throws: Vec<Named>,
}

#[derive(Deserialize)]
struct Level {
    level: u32,
    class: Named,
    subclass: Option<Named>,
    features: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_the_levels_of_the_class_itself() {
        let classes = r#"[{"name": "Tinker", "hit_die": 8, "saving_throws": [{"name": "DEX"}]}]"#;
        let levels = r#"[
            {"level": 2, "class": {"name": "Tinker"}, "features": []},
            {"level": 1, "class": {"name": "Tinker"}, "features": [{"name": "Lore: Tinker"}, {"name": "Gadget"}]},
            {"level": 1, "class": {"name": "Tinker"}, "subclass": {"name": "Smith"}, "features": []},
            {"level": 1, "class": {"name": "Herald"}, "features": [{"name": "Fanfare"}]}
        ]"#;
        let tinker = read(classes, levels).unwrap().remove(0);
        assert_eq!((tinker.hit_die, tinker.saves), (8, vec!["DEX".to_owned()]));
        assert_eq!(tinker.rows, [(1, "Lore, Gadget".to_owned()), (2, String::new())]);
    }
}
