//! Settles who is at an encounter: the party as it stood, less the absent, plus the guests.

use std::sync::Arc;

use super::{CreatureEntry, Encounter};
use crate::model::analysis::Surroundings;
use crate::model::party::{self, unknown_character};
use crate::model::report::Report;
use crate::model::{Character, Party};
use crate::text::{Word, key};

/// `absent` are names with their lines, and `guests` the allies who have a level.
pub(super) fn settle(
    encounter: &mut Encounter,
    absent: &[(usize, &Word)],
    mut guests: Vec<Character>,
    around: &Surroundings,
    report: &mut Report,
) {
    let (party, date) = (encounter.party.clone(), encounter.played.map(|played| played.date));
    let mut companions = party.as_ref().map(|party| party.companions.clone()).unwrap_or_default();
    let party_is_known = party.as_deref().is_none_or(Party::is_complete);
    encounter.party_complete &= party_is_known;
    encounter.characters = party.as_ref().map(|party| party.on(date, around.ledger)).unwrap_or_default();
    if !absent.is_empty() || !guests.is_empty() {
        let members = party.as_ref().map(|party| Arc::clone(&party.members)).unwrap_or_default();
        let mut present = encounter.characters.to_vec();
        for &(line, name) in absent {
            let is_member = || members.iter().any(|member| member.without(&name.text).is_some());
            if leave_out(&name.text, &mut present, &mut companions) {
                encounter.absent.push(name.text.clone());
            } else if party_is_known
                && !is_member()
                && !encounter.absent.iter().any(|earlier| key(earlier) == key(&name.text))
            {
                report.add(unknown_character(line, name, &members));
                encounter.party_complete = false;
            }
        }
        guests.iter_mut().for_each(|guest| guest.is_guest = true);
        Character::number(&mut guests);
        encounter.characters = present.into_iter().chain(guests).collect();
    }
    encounter.budget = match party.filter(|party| Arc::ptr_eq(&party.today, &encounter.characters)) {
        Some(whole) => whole.budget,
        None => party::budget(&encounter.characters, around.settings.edition),
    };
    encounter.complete &= encounter.party_complete;
    encounter.listed = encounter.creatures.len();
    encounter.creatures.append(&mut companions);
    encounter.creatures.shrink_to_fit();
}

fn leave_out(name: &str, present: &mut Vec<Character>, companions: &mut Vec<CreatureEntry>) -> bool {
    let companions_before = companions.len();
    companions.retain(|companion| key(companion.label()) != key(name) && key(&companion.name) != key(name));
    let mut found = companions.len() < companions_before;
    let without = |character: Character| {
        character.without(name).inspect(|_| found = true).unwrap_or_else(|| vec![character])
    };
    *present = std::mem::take(present).into_iter().flat_map(without).collect();
    found
}
