//! Makes each spell from its first line in the source and its reading.

use std::sync::Arc;

use enc::content::Spell;

use crate::cross_check::Faults;
use crate::model::SourceSpell;
use crate::readings::Reading;

pub fn spells(
    sources: Vec<SourceSpell>,
    readings: &[Reading<Spell>],
    faults: &mut Faults,
) -> Vec<Arc<Spell>> {
    for reading in readings {
        if !sources.iter().any(|source| reading.names == [source.spell.feature.name.as_str()]) {
            faults.add(format!("{}: no spell is named {}", reading.place, reading.names.join(" | ")));
        }
    }
    let spell = |SourceSpell { mut spell, description }| {
        let name = spell.feature.name.clone();
        match readings.iter().filter(|reading| reading.names == [name.as_str()]).collect::<Vec<_>>()[..] {
            [] => faults.add(format!("{name} has no reading")),
            [reading] if reading.content.feature.kind != spell.feature.kind => faults
                .add(format!("{}: the source casts {name} with `{}`", reading.place, spell.feature.kind)),
            [reading] => {
                faults.check_figures(reading, &name, &reading.content.feature, &description);
                spell.feature = reading.content.feature.clone();
            }
            [.., last] => faults.add(format!("{}: {name} has a reading already", last.place)),
        }
        Arc::new(spell)
    };
    sources.into_iter().map(spell).collect()
}
