//! Fails when the data or the readings have changed since the data was made. It needs none of the sources.

use std::path::Path;

use enc::content::{Creature, Feature};
use enc::rules::Edition;

use crate::checksum::checksum;
use crate::readings::Readings;
use crate::source::read_file;
use crate::write::{OF_THE_READINGS, OF_THE_REST};

const ADVICE: &str = "Change the readings and not the data, and then run make-bestiary.";

fn data(name: &str) -> String {
    read_file(&Path::new("src/bestiary/data").join(name)).unwrap()
}

fn editions() -> impl Iterator<Item = (Readings, [String; 2])> {
    [(Edition::Of2014, "5.1"), (Edition::Of2024, "5.2.1")].into_iter().map(|(edition, version)| {
        let readings = Readings::load(Path::new("tools/make-bestiary/readings"), edition).unwrap();
        (readings, [format!("srd-{version}.enc"), format!("spells-{version}.enc")])
    })
}

#[test]
fn neither_the_data_nor_the_readings_have_changed_since_the_last_run() {
    for (readings, files) in editions() {
        for name in files {
            let text = data(&name);
            assert!(
                text.contains(&format!("{OF_THE_READINGS}{}\n", readings.checksum)),
                "{name} is stale. {ADVICE}"
            );
            let (stated, rest) = text.split_once(OF_THE_REST).unwrap().1.split_once('\n').unwrap();
            assert_eq!(stated, checksum(rest), "{name} was edited. {ADVICE}");
        }
    }
}

/// A feature with a list of spells gains its caster's figures.
fn has(creature: &Creature, read: &Feature) -> bool {
    creature.features.iter().any(|own| {
        own.clauses.ends_with(&read.clauses)
            && Feature { clauses: read.clauses.clone(), ..Feature::clone(own) } == *read
    })
}

#[test]
fn every_reading_is_in_the_data() {
    for (readings, [creatures, spells]) in editions() {
        // A data file has the form of a file of readings, but for the first line of each spell.
        let first_line = enc::pattern!(r"(?m)^  (level \d|cantrip),.*\n");
        let texts = [data(&creatures), first_line.replace_all(&data(&spells), "").into_owned()];
        let made = Readings::of(&texts.map(|text| (String::new(), text))).unwrap();
        assert!(readings.creatures.len() > 100 && readings.spells.len() == made.spells.len());
        for reading in &readings.spells {
            assert!(made.spells.iter().any(|own| own.content == reading.content), "{}", reading.place);
        }
        for (reading, name) in
            readings.creatures.iter().flat_map(|own| own.names.iter().map(move |name| (own, name)))
        {
            let (read, place) = (&reading.content, &reading.place);
            let creature = &made.creatures.iter().find(|own| own.names[0] == *name).unwrap().content;
            assert!(read.features.iter().all(|feature| has(creature, feature)), "{place}: {name}");
            assert!(
                read.multiattacks.is_empty() || read.multiattacks == creature.multiattacks,
                "{place}: {name}"
            );
            assert!(read.pools.iter().all(|pool| creature.pools.contains(pool)), "{place}: {name}");
            assert!(
                read.words.iter().all(|line| creature.words.iter().any(|own| own == line)),
                "{place}: {name}"
            );
        }
    }
}
