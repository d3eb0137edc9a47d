//! An encounter's `initiative` block, as the text stands.

use std::collections::HashMap;
use std::sync::Arc;

use super::people::{self, Person};
use super::{Encounter, Form, Lineup, LineupMember, MOST_ROWS, Source, row_checks, row_effects, stray_row};
use crate::bestiary::StatBlock;
use crate::content::{self, Effect, Figures, Initiative, Status};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::analysis::Surroundings;
use crate::model::definitions::unknown_name;
use crate::model::report::Report;
use crate::rules::Consequence;
use crate::syntax::vocabulary::OVERRIDDEN_ON_ROW;
use crate::syntax::{
    Document, Flag, Line, Property, Row, RowItem, Section, Side, Statement, unknown_property,
};
use crate::text::{Word, key, looks_plural, thousands};

#[derive(Clone, Debug)]
pub struct Fight {
    pub line: usize,
    pub round: i32,
    pub rows: Vec<FightRow>,
    /// The lines like `damage 28 fire: Wolf 1-2`.
    pub group_changes: Vec<usize>,
    /// The names on its lines that point at its rows, in order of line.
    pub people: Vec<Person>,
    /// A turn was taken, or it is marked as played.
    pub has_begun: bool,
    /// None of its lines has an error, so it is safe to rewrite.
    pub readable: bool,
}

#[derive(Clone, Debug)]
pub struct FightRow {
    pub line: usize,
    pub name: String,
    /// `None` for a newcomer, who is on no roster.
    pub source: Option<Source>,
    pub block: Option<Arc<StatBlock>>,
    pub figures: Figures,
    /// What it can do: its stat block, or what is known of a character.
    pub creature: Arc<content::Creature>,
    pub is_enemy: bool,
    pub hidden: bool,
    pub initiative: Initiative,
    pub score: Option<i32>,
    pub has_turn: bool,
    pub hp: Option<i32>,
    /// The maximum before any effect.
    pub max_hp: Option<i32>,
    pub temp: i32,
    /// What its effects come to, with its AC and its maximum under them.
    pub status: Status,
    pub effects: Vec<String>,
    /// What those with no brackets stand for, each with its place among the row's items.
    pub implied: Vec<(usize, Effect)>,
    pub concentrating: bool,
    /// It is marked as dying, stable or dead.
    pub has_fallen: bool,
    pub is_dead: bool,
    /// Its row shows something that a fight has cost it.
    pub is_worn: bool,
    /// With one, its figures and its actions are those of the form, and its hit points are its own.
    pub form: Option<Form>,
}

impl Fight {
    pub fn row_on(&self, line: usize) -> Option<&FightRow> {
        self.rows.iter().find(|row| row.line == line)
    }

    /// The index of the row whose turn it is.
    pub fn turn(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.has_turn)
    }
}

impl FightRow {
    /// Its current and maximum hit points under its effects, if they are written down.
    pub fn health(&self) -> Option<(i32, i32)> {
        self.max_hp.and(self.hp).map(|hp| (hp.min(self.status.max_hp), self.status.max_hp))
    }

    /// Someone who acts in one move and has no row, such as a trap that is sprung.
    pub fn without_a_line(name: &str) -> Self {
        Self {
            line: usize::MAX,
            name: name.to_owned(),
            source: None,
            block: None,
            figures: Figures::default(),
            creature: Arc::default(),
            is_enemy: false,
            hidden: false,
            initiative: Figures::default().initiative(None),
            score: None,
            has_turn: false,
            hp: None,
            max_hp: None,
            temp: 0,
            status: Status::default(),
            effects: Vec::new(),
            implied: Vec::new(),
            concentrating: false,
            has_fallen: false,
            is_dead: false,
            is_worn: false,
            form: None,
        }
    }

    /// Whether it is still in the fight.
    pub fn is_standing(&self) -> bool {
        self.hp != Some(0) && !self.has_fallen && !self.status.consequences.contains(Consequence::NoTurns)
    }

    pub fn written<'a>(&self, document: &'a Document) -> Option<&'a Row> {
        document.line(self.line)?.row()
    }
}

pub(super) fn read(encounter: &mut Encounter, around: &Surroundings, report: &mut Report) {
    let in_fight = |line: &Line| {
        matches!(line.statement, Statement::Initiative { .. })
            || (line.keyword.is_none() && line.context.section == Section::Rows)
    };
    let lines: Vec<_> =
        around.document.statements(encounter.lines.clone()).filter(|(_, line)| in_fight(line)).collect();
    let Some(&(header, Line { statement: Statement::Initiative { round }, layout, .. })) = lines.first()
    else {
        return;
    };
    let is_marked = |(_, line): (usize, &Line)| {
        matches!(line.statement, Statement::Played(_)) || line.row().is_some_and(|row| row.turn.is_some())
    };
    let has_begun = *round > Some(1) || around.document.statements(encounter.lines.clone()).any(is_marked);
    let mut fight = Fight {
        has_begun: has_begun && lines.len() > 1,
        line: header,
        round: round.unwrap_or(1),
        rows: Vec::new(),
        group_changes: Vec::new(),
        people: Vec::new(),
        readable: false,
    };
    let mut strangers = false;
    let readable = report.is_clean(|report| {
        let mut written = Vec::new();
        for &(number, line) in &lines {
            report.add_faults(number, &line.faults);
            match &line.statement {
                Statement::Row(row) => written.push((number, &**row)),
                Statement::GroupChange(_) => fight.group_changes.push(number),
                Statement::Initiative { .. } if number != header => report.add(
                    Diagnostic::new(
                        Code::Misplaced,
                        line.layout.code.on(number),
                        format!("This encounter already has an initiative order, on line {}", header + 1),
                    )
                    .help("Remove this line, or start another `encounter` above it."),
                ),
                _ => {}
            }
        }
        let lineup = if written.len() <= MOST_ROWS { Lineup::fullest(encounter) } else { None };
        match lineup {
            Some(lineup) => {
                (fight.rows, strangers) = seat_rows(&written, &lineup, encounter, around, report);
                row_effects::imply(&mut fight, around);
                for row in &mut fight.rows {
                    change_form(row, encounter, around);
                }
                row_effects::add_up(&mut fight, around, report);
                let complete = encounter.complete && !strangers;
                fight.people = people::read(&fight, &lineup, complete, around.document, report);
                row_checks::check(&fight, &lineup, around.document, report);
                row_checks::check_turns(&written, &fight, encounter, around.document, report);
            }
            None => report.add(Diagnostic::new(
                Code::Limit,
                layout.code.on(header),
                format!("This fight is past the limit of {} rows", thousands(MOST_ROWS as u64)),
            )),
        }
    });
    // A row that names no one may well be monsters that were meant for the roster.
    encounter.complete &= !strangers;
    encounter.fight = Some(Fight { readable, ..fight });
}

/// The rows that name someone, and whether any did not.
fn seat_rows(
    written: &[(usize, &Row)],
    lineup: &Lineup,
    encounter: &Encounter,
    around: &Surroundings,
    report: &mut Report,
) -> (Vec<FightRow>, bool) {
    let names: Vec<&str> = written.iter().map(|(_, row)| row.name.text.as_str()).collect();
    let (mut rows, mut strangers, mut first_lines) = (Vec::new(), false, HashMap::new());
    for (&(line, row), seat) in written.iter().zip(lineup.seat(&names)) {
        let combatant = seat.map(|seat| &lineup.combatants[seat]);
        let first_line = *first_lines.entry(key(&row.name.text)).or_insert(line);
        let is_newcomer =
            row.properties().any(|property| matches!(property, Property::Like(_) | Property::Cr(_)));
        if row.name.text.is_empty() {
            report.add(
                Diagnostic::new(Code::MissingName, row.name.at.on(line), "This row needs a name")
                    .help("A row is a score and a name, like `12 Ogre`."),
            );
        } else if combatant.is_some() || (is_newcomer && first_line == line) {
            if combatant.is_none() && row.hp_item().is_none() && looks_plural(&key(&row.name.text)) {
                report.add(
                    Diagnostic::new(
                        Code::DoubtfulName,
                        row.name.at.on(line),
                        format!(
                            "{} is read as one newcomer with an initiative score, and is not rated",
                            quoted(&row.name.text)
                        ),
                    )
                    .help("More monsters go above `initiative`, in the roster."),
                );
            }
            rows.push(fight_row(line, row, combatant, encounter, around, report));
        } else if encounter.complete {
            // Otherwise its entry may be the one that was left out, and that has its own error.
            report.add(stray_row::explain(line, row, first_line, lineup, encounter, around));
            strangers = true;
        }
    }
    (rows, strangers)
}

fn fight_row(
    line: usize,
    row: &Row,
    combatant: Option<&LineupMember>,
    encounter: &Encounter,
    around: &Surroundings,
    report: &mut Report,
) -> FightRow {
    let mut inherited = combatant.map(|combatant| combatant.figures.clone()).unwrap_or_default();
    let mut block = combatant.and_then(|combatant| combatant.block.cloned());
    for item in &row.items {
        match &item.value {
            RowItem::Property(Property::Like(like)) => {
                let found = unknown_name::find_like(line, like, around.definitions, report);
                if !found.as_ref().is_some_and(|found| is_a_form(found, row, combatant)) {
                    inherited = found.as_ref().map_or(inherited, |block| block.figures.clone());
                    block = found;
                }
            }
            RowItem::Property(other)
                if !OVERRIDDEN_ON_ROW.contains(&other.name().trim_end_matches(" fixed")) =>
            {
                report.add(
                    unknown_property(
                        &Word { text: other.to_string(), at: item.at },
                        "a row",
                        OVERRIDDEN_ON_ROW,
                    )
                    .on_line(line),
                );
            }
            _ => {}
        }
    }
    let figures = inherited.with(row.properties());
    let written_hp =
        row.find(|item| if let RowItem::Hp { current, max } = item { Some((*current, *max)) } else { None });
    let max_hp =
        written_hp.and_then(|(_, max)| max).or(figures.max_hp()).or(written_hp.map(|(current, _)| current));
    let max_hp = if let Some((current, None)) = written_hp { max_hp.max(Some(current)) } else { max_hp };
    let hp = written_hp
        .map(|(current, _)| current)
        .or(figures.hp.as_ref().and_then(|points| points.current))
        .or(max_hp);
    let creature = match combatant.map(|combatant| combatant.source) {
        Some(Source::Character(index)) => {
            Arc::clone(&encounter.characters[index].at_the_table(&figures, block.as_ref()).creature)
        }
        Some(Source::Hazard(index)) => Arc::clone(&encounter.hazards[index].creature),
        _ => block.as_ref().map(|block| Arc::clone(&block.content)).unwrap_or_default(),
    };
    let is_enemy = match combatant.map(|combatant| combatant.source) {
        Some(Source::Creature(index)) => encounter.creatures[index].side == Side::Enemy,
        Some(_) => false,
        // A newcomer fights for the party, unless it is one more of an enemy's kind.
        None => encounter.creatures.iter().any(|own| {
            own.side == Side::Enemy
                && own.block.as_ref().zip(block.as_ref()).is_some_and(|(own, new)| Arc::ptr_eq(own, new))
        }),
    };
    FightRow {
        line,
        source: combatant.map(|combatant| combatant.source),
        initiative: match combatant {
            Some(combatant) if row.properties().next().is_none() => combatant.initiative,
            _ => figures.initiative(None),
        },
        block,
        hidden: combatant.is_some_and(|combatant| combatant.hidden)
            || row.properties().any(|property| *property == Property::Flag(Flag::Hidden)),
        score: row.score,
        has_turn: row.turn.is_some(),
        hp,
        max_hp,
        temp: row
            .find(|item| if let RowItem::Temp(points) = item { Some(*points) } else { None })
            .unwrap_or_default(),
        status: Status::base(figures.ac, max_hp.unwrap_or(1)),
        is_enemy,
        creature,
        effects: row.effects().map(|effect| effect.name.clone()).collect(),
        concentrating: row.items.iter().any(|item| matches!(item.value, RowItem::Concentrating(_))),
        has_fallen: row
            .items
            .iter()
            .any(|item| matches!(item.value, RowItem::DeathSaves { .. } | RowItem::Stable | RowItem::Dead)),
        is_dead: row.is_dead(),
        is_worn: hp < max_hp
            || row.items.iter().any(|item| !matches!(item.value, RowItem::Hp { .. } | RowItem::Property(_))),
        figures,
        ..FightRow::without_a_line(&row.name.text)
    }
}

/// A row whose own maximum is the stat block's has taken its hit points from there, and only borrows its figures.
fn is_a_form(like: &Arc<StatBlock>, row: &Row, combatant: Option<&LineupMember>) -> bool {
    let written = row.find(|item| if let RowItem::Hp { max, .. } = item { *max } else { None });
    combatant.is_some_and(|own| {
        let is_borrowed =
            written.is_some() && written == like.figures.max_hp() && written != own.figures.max_hp();
        !is_borrowed
            && !own.block.is_some_and(|block| Arc::ptr_eq(block, like))
            && !matches!(own.source, Source::Hazard(_))
    })
}

/// A `like` that [`fight_row`] has left alone is a change of form.
fn change_form(row: &mut FightRow, encounter: &Encounter, around: &Surroundings) -> Option<()> {
    let written = row.written(around.document)?;
    let like = written
        .properties()
        .find_map(|own| if let Property::Like(name) = own { Some(name) } else { None })?;
    let block = around.definitions.find(&like.text)?.block;
    if !row.block.as_ref().is_some_and(|own| Arc::ptr_eq(own, &block)) {
        let character = if let Some(Source::Character(index)) = row.source {
            Some(&encounter.characters[index])
        } else {
            None
        };
        row.take_form(block, written, character, around.settings.edition);
    }
    Some(())
}
