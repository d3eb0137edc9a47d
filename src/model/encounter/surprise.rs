//! Settles who is surprised. What that does is the edition's `surprised` effect, which rolling puts on their rows.

use super::Encounter;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::syntax::{Keyword, Side};
use crate::text::{Word, key, readings};

/// `names` are those on the `surprised` lines, each with its line. A later wave is never surprised with its side.
pub(super) fn settle(encounter: &mut Encounter, names: &[(usize, &Word)], report: &mut Report) {
    let marked = encounter.characters.iter().filter(|one| one.is_surprised);
    encounter.surprised = marked.flat_map(|one| one.names()).collect();
    let first_wave = encounter.first_wave();
    for &(line, name) in names {
        let keyword = Keyword::starting(name.text.trim_start_matches("the "));
        let is_party = keyword == Some(Keyword::Party);
        let side = if is_party { Some(Side::Ally) } else { keyword.and_then(Keyword::side) };
        let (readings, mut is_known) = (readings(&name.text), side.is_some());
        for character in encounter.characters.iter() {
            let is_meant = is_party || (side == Some(Side::Ally) && character.is_guest);
            let is_whole_entry = character.without(&name.text).is_some_and(|rest| rest.is_empty());
            for own in character.names().filter(|own| is_meant || is_whole_entry || key(own) == readings[0]) {
                encounter.surprised.push(own);
                is_known = true;
            }
        }
        for creature in &mut encounter.creatures {
            let is_there = creature.side != Side::Enemy || creature.wave == first_wave;
            let is_named =
                readings.contains(&key(creature.label())) || readings.contains(&key(&creature.name));
            creature.surprised |= is_named || (is_there && Some(creature.side) == side);
            is_known |= is_named;
        }
        if !is_known && encounter.complete {
            let message = format!("No one in this encounter is called {}", quoted(&name.text));
            report.add(Diagnostic::new(Code::UnknownCombatant, name.at.on(line), message).help(
                "Write `surprised party`, `surprised monsters`, or the names of characters and entries.",
            ));
            encounter.complete = false;
        }
    }
}
