//! Turns the sentences of stat blocks into figures.

use crate::model::{Ability, Block, Creature, Edition, Feature, Result, Stats, modifier};
use crate::prose::{self, Action, Caster, Clause, Kind, Passage, Routine, Step, Title};
use crate::readings::{self, Reading};

/// Converts every block, or reports all the features that could not be read.
pub fn creatures(edition: Edition, blocks: Vec<Block>) -> Result<Vec<Creature>> {
    let mut unused = readings::of(edition).to_vec();
    let mut errors = Vec::new();
    let creatures =
        blocks.into_iter().map(|block| creature(edition, block, &mut unused, &mut errors)).collect();
    errors.extend(
        unused.iter().map(|(creature, name, _)| format!("{creature}, {name}: a reading fits nothing")),
    );
    if errors.is_empty() { Ok(creatures) } else { Err(format!("in {edition:?}:\n{}", errors.join("\n"))) }
}

fn creature(
    edition: Edition,
    block: Block,
    readings: &mut Vec<Reading>,
    errors: &mut Vec<String>,
) -> Creature {
    let Block { stats, passages } = block;
    let mut parts = Vec::new();
    for passage in &passages {
        match prose::split(passage) {
            Ok(options) => parts.extend(options),
            Err(error) => errors.push(format!("{}, {}: {error}", stats.name, passage.name)),
        }
    }
    let caster = caster(&stats, &passages);
    let castings: Vec<_> =
        parts.iter().map(|(title, passage)| prose::spells(edition, title, passage, &caster)).collect();
    let spells: Vec<_> = castings.iter().flat_map(|casting| casting.spells.iter().cloned()).collect();
    let actions: Vec<_> = parts
        .iter()
        .filter(|(title, passage)| passage.kind == Kind::Action && title.name != "Multiattack")
        .map(|(title, passage)| Action::new(&title.name, &passage.text))
        .chain(spells.iter().map(|spell| Action::new(spell.name, "")))
        .collect();

    let mut creature = Creature { stats, pools: Vec::new(), multiattacks: Vec::new(), features: Vec::new() };
    for ((title, mut passage), casting) in parts.into_iter().zip(castings) {
        passage.text = prose::with_spells_named(&passage.text, &spells);
        // A reading is spent on its first fit, so a legendary action that shares the name is read as usual.
        let key = (creature.stats.name.as_str(), title.name.as_str());
        let index = readings.iter().position(|&(creature, name, _)| (creature, name) == key);
        let given = index.map(|index| readings.remove(index).2);
        if let Err(error) = add(&mut creature, title, &passage, given, casting.own, &actions) {
            errors.push(format!("{}, {}: {error}", creature.stats.name, passage.name));
        }
        creature.pools.extend(casting.pools);
        creature.features.extend(casting.spells.into_iter().map(|spell| Feature {
            kind: spell.kind,
            name: spell.name.to_owned(),
            given: None,
            clauses: spell.clauses,
        }));
    }
    // A trait's spells would otherwise come before the creature's own attacks.
    let is_spell = |feature: &Feature| spells.iter().any(|spell| spell.name == feature.name);
    creature.features.sort_by_key(|feature| (feature.kind, is_spell(feature)));
    errors.extend(check_names(&creature).err().map(|error| format!("{}: {error}", creature.stats.name)));
    creature
}

/// Other features cast "using the same spellcasting ability as Spellcasting".
fn caster(stats: &Stats, passages: &[Passage]) -> Caster {
    let modifier = |index| stats.abilities.get(index).map_or(0, |ability: &Ability| modifier(ability.score));
    let caster = Caster::new(std::array::from_fn(modifier));
    let main = passages.iter().find(|passage| passage.name == "Spellcasting");
    main.map_or(caster, |passage| caster.as_in(&passage.text))
}

fn add(
    creature: &mut Creature,
    title: Title,
    passage: &Passage,
    given: Option<&'static str>,
    spell: Vec<Clause>,
    actions: &[Action],
) -> Result<()> {
    if title.name == "Multiattack" {
        creature.multiattacks = match given {
            Some(lines) => lines.lines().map(routine).collect::<Result<_>>()?,
            None => prose::multiattack(&passage.text, actions)?,
        };
        return Ok(());
    }
    let mut clauses = match given {
        Some(_) => Vec::new(),
        None => prose::figures(passage.kind, &title.name, &passage.text, actions)?,
    };
    clauses.extend(spell);
    clauses.extend(title.usage);
    creature.features.push(Feature { kind: passage.kind, name: title.name, given, clauses });
    Ok(())
}

fn routine(line: &str) -> Result<Routine> {
    line.split(", ")
        .map(|item| {
            let (count, names) = item.split_once(' ').ok_or_else(|| format!("`{item}` has no count"))?;
            Ok(Step { count: count.parse()?, options: names.split(" or ").map(str::to_owned).collect() })
        })
        .collect()
}

/// Names must tell features apart, and those in a reading were typed rather than found.
fn check_names(creature: &Creature) -> Result<()> {
    let features = &creature.features;
    for (index, feature) in features.iter().enumerate() {
        if features[..index].iter().any(|other| (other.kind, &other.name) == (feature.kind, &feature.name)) {
            return Err(format!("two features are named `{}`", feature.name));
        }
    }
    let steps = creature.multiattacks.iter().flatten().flat_map(|step| &step.options).map(String::as_str);
    let given = features.iter().filter_map(|feature| feature.given).flat_map(|clauses| clauses.split(", "));
    let used = given.filter_map(|clause| clause.strip_prefix("use ")).flat_map(|names| names.split(" or "));
    match steps.chain(used).find(|name| features.iter().all(|feature| feature.name != *name)) {
        Some(name) => Err(format!("no feature is named `{name}`")),
        None => Ok(()),
    }
}
