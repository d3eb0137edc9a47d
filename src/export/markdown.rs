//! Notes to read: each encounter's breakdown and party, then the stat blocks.

use super::Selection;
use super::losses::{Detail, Losses};
use super::printed::{self, CREDIT};
use crate::cards::{self, Card, Table, cells, markdown_text};
use crate::describe::{Printed, Subject};
use crate::model::Encounter;
use crate::text::{inert, joined};

pub fn write(selection: &Selection, losses: &mut Losses) -> String {
    use Detail::*;
    let held = [
        Note,
        Hazard,
        Wave,
        Target,
        Played,
        Absent,
        Ally,
        Neutral,
        Hidden,
        Lair,
        Minor,
        FixedInitiative,
        UncertainCount,
    ];
    losses.details_except(&held, selection);
    losses.characters_without_an_encounter(selection);
    let mut monsters: Vec<Subject> = Vec::new();
    let mut parts = Vec::new();
    for encounter in selection.encounters {
        parts.push(format!("# {}", markdown_text(encounter.name())));
        parts.push(breakdown(encounter).markdown());
        for monster in printed::stat_blocks(encounter) {
            if !monsters.contains(&monster) {
                monsters.push(monster);
            }
        }
    }
    monsters.extend(selection.unused());
    parts.extend((!monsters.is_empty()).then(|| "# Stat blocks".to_owned()));
    parts.extend(monsters.iter().flat_map(|monster| stat_block(&Printed::of(monster))));
    parts.extend(monsters.iter().any(Subject::is_built_in).then(|| format!("# Credit\n\n{CREDIT}")));
    inert(&parts.join("\n\n")) + "\n"
}

fn breakdown(encounter: &Encounter) -> Card {
    let mut card = cards::encounter(encounter);
    card.sections.retain(|section| !matches!(section, cards::Section::Title(_)));
    let mut rows = vec![cells!["Party", "Level", "AC", "HP"]];
    rows.extend(printed::party(encounter).into_iter().map(Vec::from));
    if rows.len() > 1 {
        card.sections.push(cards::Section::Table(Table { rows, text_columns: 2 }.without_empty_columns()));
    }
    // The breakdown lists only the hazards that give XP or do something.
    let hazards =
        encounter.hazards.iter().filter(|hazard| hazard.figures.xp.is_none() && hazard.action().is_none());
    card.list(hazards.map(|hazard| format!("Trap or event: {}.", hazard.name)));
    card
}

fn stat_block(block: &Printed) -> Vec<String> {
    let figures = |lines: &[(&str, String)]| {
        joined(lines.iter().map(|(label, value)| format!("- **{label}** {}", markdown_text(value))), "\n")
    };
    let mut parts = vec![format!("## {}", markdown_text(&block.name))];
    parts.extend((!block.sort.is_empty()).then(|| format!("*{}*", markdown_text(&block.sort))));
    parts.push(figures(&block.above));
    if !block.scores.is_empty() {
        let (names, scores) = block.scores.iter().cloned().unzip();
        let mut table = Card::default();
        table.table(block.scores.len(), vec![names, scores]);
        parts.push(table.markdown());
    }
    parts.extend([figures(&block.below), markdown_text(&block.words)]);
    for section in &block.sections {
        parts.extend([format!("### {}", section.heading), section.lead.clone()]);
        for passage in &section.passages {
            let text = joined(passage.marked().lines().map(markdown_text), "  \n");
            parts.push(format!("***{}.*** {text}", markdown_text(&passage.title)).trim_end().to_owned());
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}
