//! What the players may know of a fight. Only this leaves the DM's machine, so whatever is not here cannot leak.

use serde::Serialize;

use super::{Table, readable, sheets};
use crate::combat::{Fighter, Life, RollsFor};
use crate::dice::Roller;
use crate::ide::File;
use crate::model::Source;
use crate::rules::Condition;
use crate::syntax::Keyword;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Screen {
    /// `None` while there is no fight to show.
    round: Option<i32>,
    over: bool,
    rows: Vec<Shown>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Shown {
    name: String,
    turn: bool,
    character: bool,
    health: Option<Health>,
    /// A character's own figures, which their player knows.
    detail: Option<String>,
    conditions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Health {
    Unhurt,
    Hurt,
    Bloodied,
    Down,
}

impl Screen {
    /// `None` if the fight has an error: a misspelt `hidden` must not give anyone away.
    pub fn of(file: &File, encounter: usize) -> Option<Self> {
        let (encounter, fight) = match readable(file, encounter) {
            Ok(found) => found,
            Err(refused) => return (refused.reason == "no-fight").then(Self::default),
        };
        let (sheets, mut roller) = (sheets(file, encounter, fight), Roller::seeded(0));
        let table = Table::read(file, fight, &sheets, RollsFor::NoOne, &mut roller);
        let fighters = &table.battle.fighters;
        let is_seen = |&id: &usize| {
            let row = &fight.rows[id];
            let keyword = |index: usize| file.document.line(encounter.hazards[index].at.line)?.keyword();
            let is_a_trap =
                matches!(row.source, Some(Source::Hazard(index)) if keyword(index) == Some(Keyword::Trap));
            !row.hidden
                && !is_a_trap
                && !row
                    .effects
                    .iter()
                    .any(|effect| strsim::osa_distance(&effect.to_lowercase(), "hidden") <= 1)
        };
        // On a hidden one's turn the mark stays where it was, since a gap would tell.
        let marked = fight.turn().and_then(|turn| {
            let last_round = (turn + 1..fighters.len()).rev().filter(|_| fight.round > 1);
            (0..=turn)
                .rev()
                .chain(last_round)
                .filter(is_seen)
                .find(|&id| id == turn || !fighters[id].is_out())
        });
        let rows = (0..fighters.len()).filter(is_seen).map(|id| Shown::of(&fighters[id], marked == Some(id)));
        Some(Self {
            round: Some(fight.round),
            over: encounter.played.is_some() && fight.turn().is_none(),
            rows: rows.collect(),
        })
    }
}

impl Shown {
    fn of(fighter: &Fighter, turn: bool) -> Self {
        let (character, max) = (fighter.sheet.is_character, fighter.status.max_hp);
        let health = match fighter.base_max_hp {
            _ if fighter.hp == 0 || fighter.life == Life::Dead => Some(Health::Down),
            None => None,
            Some(_) if fighter.hp >= max => Some(Health::Unhurt),
            Some(_) => Some(if fighter.is_bloodied() { Health::Bloodied } else { Health::Hurt }),
        };
        let detail = match fighter.life {
            Life::Dead => Some("dead".to_owned()),
            Life::Stable => Some("stable".to_owned()),
            Life::Dying { successes, failures } if fighter.hp == 0 => {
                Some(format!("saves: {successes} made, {failures} failed"))
            }
            _ => fighter.base_max_hp.map(|_| format!("{}/{max}", fighter.hp)),
        };
        let borne = fighter
            .effects
            .iter()
            .map(|active| active.effect.conditions())
            .fold(Default::default(), std::ops::BitOr::bitor);
        let named = |condition: Condition| match condition {
            Condition::Exhaustion if character => format!("exhaustion {}", fighter.status.exhaustion),
            _ => condition.to_string(),
        };
        let concentrating =
            (character && fighter.concentration.is_some()).then(|| "concentrating".to_owned());
        let conditions =
            enumset::EnumSet::<Condition>::iter(&borne).map(named).chain(concentrating).collect();
        Self {
            name: fighter.name.to_owned(),
            turn,
            character,
            health,
            detail: detail.filter(|_| character),
            conditions,
        }
    }
}
