//! Makes a creature from its source. A feature has its reading if there is one, and otherwise what its sentences say.

use std::mem::discriminant;
use std::sync::Arc;

use enc::content::{Clause, Creature, Feature, Spell, SpellList};
use enc::import::prose::{self, Meaning, Part, Repertoire};
use enc::tooling::is_same_name;

use crate::cross_check::Faults;
use crate::links;
use crate::model::SourceBlock;
use crate::readings::Reading;

/// The long notes on listed spells, by how they start, and the same in few words.
const NOTES: &[(&str, &str)] = &[
    (
        "Beast or Humanoid form only",
        "beasts and humanoids only; gives no temporary hit points, and needs no concentration",
    ),
    ("lasts 24 hours; ends early", "lasts a day, or until it is cast again"),
    ("self only, and the hag leaves", "self only; leaves no tracks"),
    ("can appear as a Large", "as any Large or Medium biped"),
    ("can create wine", "may make wine"),
];

pub fn creatures(
    blocks: Vec<SourceBlock>,
    readings: &[Reading<Creature>],
    spells: &[Arc<Spell>],
    faults: &mut Faults,
) -> Vec<(String, Creature)> {
    for reading in readings {
        for name in reading.names.iter().filter(|name| blocks.iter().all(|block| block.name != **name)) {
            faults.add(format!("{}: no creature is named {name}", reading.place));
        }
    }
    let find_spell =
        |name: &str| spells.iter().find(|spell| is_same_name(&spell.feature.name, name)).cloned();
    let mut creatures = Vec::new();
    for SourceBlock { name, creature, passages } in blocks {
        let mut parts = Vec::new();
        for passage in &passages {
            match prose::split(passage) {
                Ok(options) => parts.extend(options),
                Err(error) => faults.add(format!("{name}, {}: {error}", passage.name)),
            }
        }
        let readings = readings.iter().filter(|reading| reading.names.contains(&name)).collect();
        let mut draft = Draft { name: &name, creature, parts: &parts, readings, faults };
        draft.add_parts(&Repertoire::new(parts.iter(), &find_spell));
        draft.add_the_rest();
        let creature = draft.creature;
        for fault in links::faults(&creature, find_spell) {
            faults.add(format!("{name}: {fault}"));
        }
        creatures.push((name, creature));
    }
    creatures
}

struct Draft<'a> {
    name: &'a str,
    creature: Creature,
    parts: &'a [Part],
    readings: Vec<&'a Reading<Creature>>,
    faults: &'a mut Faults,
}

impl Draft<'_> {
    fn add_parts(&mut self, repertoire: &Repertoire) {
        let has_routines = self.readings.iter().any(|reading| !reading.content.multiattacks.is_empty());
        for part in self.parts.iter().filter(|part| !(has_routines && part.is_multiattack())) {
            let mut features = self.readings.iter().flat_map(|reading| &reading.content.features);
            let reading = features.find(|own| fits(own, part)).map(|own| Feature::clone(own));
            let bare = |clauses| Feature::new(part.kind, &part.name, clauses);
            let feature = match (repertoire.read(part), reading) {
                (Ok(Meaning::Spellcasting { clauses, lists, pools, .. }), reading) => {
                    let feature = with_caster(reading.unwrap_or_else(|| bare(Vec::new())), clauses);
                    // A reading that casts the one spell itself has no need of a list of one.
                    if feature.known_spells().is_empty() {
                        self.creature.spell_lists.extend(lists.into_iter().map(with_short_notes));
                    }
                    self.creature.pools.extend(pools);
                    feature
                }
                (_, Some(reading)) => reading,
                (Ok(Meaning::Figures { clauses, lacks_a_figure: false }), None) => bare(clauses),
                (Ok(Meaning::Multiattack(routines)), None) => {
                    self.creature.multiattacks = routines;
                    continue;
                }
                (unread, None) => {
                    let why = unread.err().unwrap_or_else(|| "a figure comes at a later moment".to_owned());
                    self.faults.add(format!("{}, {} needs a reading: {why}", self.name, part.name));
                    continue;
                }
            };
            self.creature.features.push(Arc::new(feature));
        }
    }

    /// Adds what the readings have that replaces no feature, and checks all of their figures.
    fn add_the_rest(&mut self) {
        let mut seen: Vec<&Feature> = Vec::new();
        for reading in self.readings.clone() {
            let Creature { words, pools, multiattacks, multiattack_words, features, .. } =
                reading.content.clone();
            self.creature.words.details.extend_from_slice(&words.details);
            self.creature.words.text.extend_from_slice(&words.text);
            self.creature.pools.extend_from_slice(&pools);
            if !multiattacks.is_empty() {
                if !self.creature.multiattacks.is_empty() || !self.parts.iter().any(Part::is_multiattack) {
                    self.faults
                        .add(format!("{}: {} has no multiattack left to read", reading.place, self.name));
                }
                self.creature.multiattacks.clone_from(&multiattacks);
                self.creature.multiattack_words.clone_from(&multiattack_words);
            }
            if reading.content
                != (Creature {
                    words,
                    pools,
                    multiattacks,
                    multiattack_words,
                    features,
                    ..Creature::default()
                })
            {
                self.faults.add(format!(
                    "{}: a reading has only features, multiattacks, pools and words",
                    reading.place
                ));
            }
            for feature in &reading.content.features {
                if seen.iter().any(|other| (other.kind, &other.name) == (feature.kind, &feature.name)) {
                    self.faults.add(format!(
                        "{}: {}, {} has a reading already",
                        reading.place, self.name, feature.name
                    ));
                }
                seen.push(feature);
                self.add_or_check(reading, feature);
            }
        }
        self.creature.features.sort_by_key(|feature| feature.kind);
    }

    fn add_or_check(&mut self, reading: &Reading<Creature>, feature: &Arc<Feature>) {
        let owner = format!("{}, {}", self.name, feature.name);
        let mut sources: Vec<&Part> = self.parts.iter().filter(|part| fits(feature, part)).collect();
        if sources.is_empty() {
            // It can only be one of the options that a feature of its kind lists.
            let name = feature.name.to_lowercase();
            sources.extend(self.parts.iter().filter(|part| part.kind == feature.kind));
            if sources.iter().any(|part| part.text.to_lowercase().contains(&name)) {
                sources.retain(|part| part.text.to_lowercase().contains(&name));
            } else {
                self.faults.not_in_source(reading, self.name, &format!("{} {}", feature.kind, feature.name));
            }
            self.creature.features.push(Arc::clone(feature));
        }
        // Such a feature casts with the figures of Spellcasting.
        if sources.iter().any(|part| part.text.contains("Spellcasting")) {
            sources.extend(self.parts.iter().filter(|part| part.name == "Spellcasting"));
        }
        let source: String = sources.iter().flat_map(|part| [&part.text, " "]).collect();
        self.faults.check_figures(reading, &owner, feature, &source);
    }
}

fn fits(feature: &Feature, part: &Part) -> bool {
    feature.kind == part.kind && feature.name == part.name
}

/// Gives a feature each of the caster's figures that it does not state itself.
fn with_caster(mut feature: Feature, mut caster: Vec<Clause>) -> Feature {
    caster.retain(|figure| !feature.has(|own| discriminant(own) == discriminant(figure)));
    feature.clauses.splice(0..0, caster);
    feature
}

fn with_short_notes(mut list: SpellList) -> SpellList {
    for note in list.spells.iter_mut().filter_map(|spell| spell.note.as_mut()) {
        if let Some((_, short)) = NOTES.iter().find(|(start, _)| note.starts_with(start)) {
            (*short).clone_into(note);
        }
    }
    list
}
