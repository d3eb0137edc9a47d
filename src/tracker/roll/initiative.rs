//! Rolls initiative: who rolls, what they get, and the order that comes of it.

use std::collections::{HashMap, HashSet};

use super::count;
use crate::combat::D20;
use crate::combat::initiative::{self, Adjustment, Standing, ranked};
use crate::diagnostic::{Code, quoted};
use crate::dice::Roller;
use crate::model::{
    Encounter, Fight, FightRow, File, Lineup, LineupMember, MOST_ROWS, Presence, Refusal, Source,
};
use crate::syntax::Keyword;
use crate::text::{Edit, key, nearest, readings, thousands};
use crate::tracker::carry::{self, Rewrite};
use crate::tracker::dm::Dm;
use crate::tracker::order::{self, Placed};
use crate::tracker::record::Record;
use crate::tracker::refused::did_you_mean;
use crate::tracker::rows::{Tracker, sheets};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Who {
    /// One row's name, or a kind of creature. Otherwise everyone but the players.
    pub only: Option<String>,
    /// Also roll for the characters who have no score yet.
    pub players: bool,
}

pub struct Rolled {
    pub edits: Vec<Edit>,
    pub thrown: Vec<Thrown>,
    /// It tells what was carried from earlier fights.
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub name: String,
    pub roll: D20,
}

/// Someone who has a row, or will have.
struct Contender<'a> {
    name: &'a str,
    row: Option<&'a FightRow>,
    /// `None` for a newcomer, who is on no roster.
    combatant: Option<&'a LineupMember<'a>>,
    standing: Standing,
    presence: Presence,
}

pub fn initiative(
    file: &File,
    encounter: &Encounter,
    who: &Who,
    roller: &mut Roller,
) -> Result<Rolled, Refusal> {
    let mut record = Record::default();
    let is_surprise = !encounter.surprised.is_empty() || encounter.creatures.iter().any(|one| one.surprised);
    if encounter.is_fought() || !(is_surprise || carry::arrival(file, encounter)?.is_some()) {
        let rolled = roll(file, encounter, who, &Rollers::Usual, roller)?;
        let codes = [Code::StartsFresh, Code::NotCarried, Code::DeadCharacter];
        repeat_warnings(&codes, file, encounter, &rolled.edits, &mut record);
        return Ok(Rolled { record, ..rolled });
    }
    // What someone arrives with can change their roll, so the rows are written first.
    let mut draft = file.edited(roll(file, encounter, &Who::default(), &Rollers::NoOne, roller)?.edits);
    let line = encounter.line();
    draft.apply(surprises(&draft, draft.encounter_for(line)?));
    let carried = carry::rows(&draft, draft.encounter_for(line)?, Rewrite::JustRolled, &mut record)?;
    draft.apply(carried.unwrap_or_default());
    let Rolled { edits, thrown, .. } =
        roll(&draft, draft.encounter_for(line)?, who, &Rollers::Usual, roller)?;
    draft.document.apply_own(edits);
    let edits = file.document.edits_toward(&draft.document);
    repeat_warnings(&[Code::StartsFresh], file, encounter, &edits, &mut record);
    Ok(Rolled { edits, thrown, record })
}

/// In the terminal, no underline would show that the party starts fresh, or that one of them is dead.
fn repeat_warnings(codes: &[Code], file: &File, encounter: &Encounter, edits: &[Edit], record: &mut Record) {
    if encounter.fight.is_none() && (file.analysis.encounters.len() > 1 || file.scope.campaign.is_some()) {
        let after = file.edited(edits.to_vec());
        let here = after.analysis.diagnostics.iter().filter(|own| encounter.lines.contains(&own.span.line));
        here.filter(|own| codes.contains(&own.code)).for_each(|own| record.warn(&own.sentences()));
    }
}

/// The edits that put `surprised` on the rows of those whom the roster says are.
fn surprises(file: &File, encounter: &Encounter) -> Vec<Edit> {
    let Some(lineup) = Lineup::fullest(encounter) else { return Vec::new() };
    let word = Keyword::Surprised.to_string();
    let all = contenders(encounter, &lineup)
        .into_iter()
        .filter(|one| one.combatant.is_some_and(|own| own.surprised));
    let rows = all.filter_map(|one| one.row).filter(|row| !row.effects.iter().any(|name| key(name) == word));
    rows.filter_map(|row| Some(row.written(&file.document)?.append(row.line, &word))).collect()
}

/// Rolls for the next wave, or for the wave of the creature named. With no wave, it rolls for whoever lacks a row.
/// `None` if no one is waiting.
pub fn arrivals(
    file: &File,
    encounter: &Encounter,
    name: Option<&str>,
    roller: &mut Roller,
) -> Result<Option<Rolled>, Refusal> {
    let Some(lineup) =
        Lineup::of(encounter, |_, creature| creature.count.least().max(creature.count.most().min(1)))
    else {
        return Ok(None);
    };
    let all = contenders(encounter, &lineup);
    let waiting = || all.iter().filter(|one| one.row.is_none());
    let is_new_entry =
        |one: &&Contender| all.iter().all(|other| other.row.is_none() || other.source() != one.source());
    let mut meant: Vec<&Contender> = match (name.map(|name| kinds(name, file)), encounter.waiting_wave()) {
        (Some(kinds), _) => {
            let is_meant = |one: &&Contender| {
                kinds.contains(&key(one.name)) || (one.is_one_of(&kinds) && one.presence != Presence::Gone)
            };
            let first = waiting().find(is_meant);
            waiting()
                .filter(|one| is_meant(one) && first.is_some_and(|first| first.wave() == one.wave()))
                .collect()
        }
        (None, Some(wave)) => waiting().filter(|one| one.wave() == Some(wave)).collect(),
        (None, None) => waiting().filter(|one| one.presence != Presence::Gone).collect(),
    };
    // The last of a kind may be a deleted row or a raised count, so it comes only if no new entry could be meant.
    if meant.iter().any(is_new_entry) {
        meant.retain(is_new_entry);
    }
    let wave = meant
        .first()
        .and_then(|first| first.wave())
        .filter(|wave| encounter.waves_without_rows().0.contains(wave));
    let whole = waiting().filter(|one| {
        (wave.is_some() && one.wave() == wave)
            || meant.iter().filter(|own| is_new_entry(own)).any(|own| own.source() == one.source())
    });
    let arriving = Rollers::Arriving {
        entries: whole.filter_map(Contender::source).collect(),
        names: meant.iter().map(|one| one.name.to_owned()).collect(),
    };
    (!meant.is_empty()).then(|| roll(file, encounter, &Who::default(), &arriving, roller)).transpose()
}

enum Rollers {
    /// Everyone gets a row, and no die is rolled for it.
    NoOne,
    Usual,
    /// Only these get a row and roll: all of some entries, and some by name.
    Arriving {
        entries: HashSet<Source>,
        names: HashSet<String>,
    },
}

fn roll(
    file: &File,
    encounter: &Encounter,
    who: &Who,
    rollers: &Rollers,
    roller: &mut Roller,
) -> Result<Rolled, Refusal> {
    if !encounter.is_readable() {
        return Err(file.unreadable(encounter, "rolled"));
    }
    let (counts, count_edits): (Vec<u32>, Vec<_>) =
        (0..encounter.creatures.len()).map(|index| count::settle(file, encounter, index, roller)).unzip();
    let too_many =
        || Refusal(format!("This fight is past the limit of {} rows.", thousands(MOST_ROWS as u64)));
    let lineup = Lineup::of(encounter, |index, _| counts[index]).ok_or_else(too_many)?;
    let mut contenders = contenders(encounter, &lineup);
    let chosen = match &who.only {
        Some(name) => named(name, &contenders, file, encounter)?,
        None => HashSet::new(),
    };
    let joined: HashSet<usize> = contenders
        .iter()
        .filter(|one| one.row.is_some() || chosen.contains(one.name))
        .filter_map(Contender::wave)
        .collect();
    contenders.retain(|one| match rollers {
        _ if one.row.is_some() => true,
        Rollers::Arriving { entries, names } => {
            names.contains(one.name) || one.source().is_some_and(|own| entries.contains(&own))
        }
        _ if one.presence == Presence::Gone => {
            who.only.as_ref().is_some_and(|name| key(name) == key(one.name))
        }
        _ if one.presence == Presence::LikelyGone => chosen.contains(one.name),
        _ => one.wave().is_none_or(|wave| joined.contains(&wave)),
    });
    match contenders.len() {
        0 => return Err(Refusal("There is no one in this encounter to roll for.".to_owned())),
        rows if rows > MOST_ROWS => return Err(too_many()),
        _ => {}
    }
    let adjustments = adjustments(file, encounter, roller);
    let adjustment =
        |one: &Contender| one.row.and_then(|row| adjustments.get(&row.line).copied()).unwrap_or_default();
    let in_groups: Vec<_> =
        contenders.iter().filter_map(|one| Some((one.group(encounter)?, adjustment(one)))).collect();
    let (mut thrown, mut group_rolls) = (Vec::new(), HashMap::new());
    for one in contenders.iter_mut().filter(|_| !matches!(rollers, Rollers::NoOne)) {
        let by_default = match one.row {
            _ if one.is_character() => {
                who.players && one.standing.score.is_none() && !one.row.is_some_and(|row| row.is_dead)
            }
            Some(row) => {
                who.only.is_none()
                    && matches!(rollers, Rollers::Usual)
                    && (row.is_standing() || row.score.is_none())
            }
            None => who.only.is_none(),
        };
        let rolls = by_default || chosen.contains(one.name);
        let Standing { score, initiative, .. } = one.standing;
        if let Some(fixed) = initiative.fixed
            && (rolls || score.is_none())
        {
            one.standing = Standing { score: Some(fixed), initiative, is_new: score != Some(fixed) };
        } else if rolls {
            let adjustment = adjustment(one);
            let roll = match one.group(encounter) {
                Some(group) => {
                    let roll = initiative::roll(
                        initiative,
                        adjustment.in_a_group(in_groups.iter().filter(|own| own.0 == group).map(|own| own.1)),
                        group_rolls.get(&group).copied(),
                        roller,
                    );
                    group_rolls.insert(group, roll.natural);
                    roll
                }
                None => initiative::roll(initiative, adjustment, None, roller),
            };
            one.standing = Standing { score: Some(roll.total), initiative, is_new: true };
            thrown.push(Thrown { name: one.name.to_owned(), roll });
        }
    }
    let placed = ranked(contenders.into_iter().map(|one| (one.placed(), one.standing)));
    let edits =
        count_edits.into_iter().flatten().chain(order::write(&file.document, encounter, &placed)).collect();
    Ok(Rolled { edits, thrown, record: Record::default() })
}

/// What each row's effects do to its roll, by its line.
fn adjustments(file: &File, encounter: &Encounter, roller: &mut Roller) -> HashMap<usize, Adjustment> {
    let has_effects = |fight: &&Fight| fight.rows.iter().any(|row| !row.effects.is_empty());
    let Some(fight) = encounter.fight.as_ref().filter(has_effects) else { return HashMap::new() };
    let sheets = sheets(&file.document, encounter, fight);
    let mut battle = Tracker::read(file, fight, &sheets, Dm::default(), roller).battle;
    let affected = fight.rows.iter().enumerate().filter(|(_, row)| !row.effects.is_empty());
    affected.map(|(id, row)| (row.line, battle.initiative_adjustment(id))).collect()
}

/// Those with rows in their order, then those without.
fn contenders<'a>(encounter: &'a Encounter, lineup: &'a Lineup<'a>) -> Vec<Contender<'a>> {
    let rows = encounter.fight.as_ref().map(|fight| fight.rows.as_slice()).unwrap_or_default();
    let seats = lineup.seat(&rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>());
    let with_rows = rows.iter().zip(&seats).map(|(row, seat)| Contender {
        name: &row.name,
        row: Some(row),
        combatant: seat.map(|seat| &lineup.combatants[seat]),
        standing: Standing { score: row.score, initiative: row.initiative, is_new: false },
        presence: Presence::Here,
    });
    let all = lineup.combatants.iter().zip(lineup.presence(&seats, encounter));
    let without =
        all.filter(|(_, presence)| *presence != Presence::Here).map(|(combatant, presence)| Contender {
            presence,
            name: &combatant.name,
            row: None,
            combatant: Some(combatant),
            standing: Standing { score: None, initiative: combatant.initiative, is_new: false },
        });
    with_rows.chain(without).collect()
}

/// The row so named, or else all of that kind. Either way, with the rest of their groups.
fn named<'a>(
    name: &str,
    contenders: &[Contender<'a>],
    file: &File,
    encounter: &Encounter,
) -> Result<HashSet<&'a str>, Refusal> {
    let wanted = key(name);
    let mut found: Vec<&Contender> = contenders.iter().filter(|one| key(one.name) == wanted).collect();
    if found.is_empty() {
        let kinds = kinds(name, file);
        found = contenders.iter().filter(|one| one.is_one_of(&kinds)).collect();
        // Those of a later wave go on waiting, unless they are the only ones that could be meant.
        if found.iter().any(|one| one.is_here()) {
            found.retain(|one| one.is_here());
        }
    }
    if found.is_empty() {
        let kinds = contenders.iter().filter_map(|one| one.combatant).map(|combatant| combatant.kind);
        let likely = nearest(name, contenders.iter().map(|one| one.name).chain(kinds));
        return Err(Refusal(format!(
            "No one in this encounter is called {}.{}",
            quoted(name),
            did_you_mean(likely)
        )));
    }
    let groups: HashSet<usize> = found.iter().filter_map(|one| one.group(encounter)).collect();
    let group_mates =
        contenders.iter().filter(|one| one.group(encounter).is_some_and(|group| groups.contains(&group)));
    Ok(found.into_iter().chain(group_mates).map(|one| one.name).collect())
}

/// The keys of the kinds of creature that a name can mean.
fn kinds(name: &str, file: &File) -> Vec<String> {
    let proper = file.analysis.definitions.find(name).map(|found| key(&found.block.name));
    readings(name).into_iter().chain(proper).collect()
}

impl<'a> Contender<'a> {
    fn is_character(&self) -> bool {
        self.combatant.is_some_and(LineupMember::is_character)
    }

    fn is_one_of(&self, kinds: &[String]) -> bool {
        self.combatant.is_some_and(|combatant| kinds.contains(&key(combatant.kind)))
    }

    fn source(&self) -> Option<Source> {
        Some(self.combatant?.source)
    }

    fn wave(&self) -> Option<usize> {
        self.combatant?.wave
    }

    fn is_here(&self) -> bool {
        self.row.is_some() || self.wave().is_none()
    }

    /// The entry that it shares a roll with.
    fn group(&self, encounter: &Encounter) -> Option<usize> {
        match self.combatant?.source {
            Source::Creature(index) if encounter.creatures[index].group => Some(index),
            _ => None,
        }
    }

    fn placed(&self) -> Placed<'a> {
        match self.row {
            Some(row) => Placed::Old { row, score: self.standing.score },
            None => Placed::New {
                name: self.name,
                score: self.standing.score,
                hp: self.combatant.and_then(|combatant| combatant.figures.hp.as_ref()),
            },
        }
    }
}
