//! What must hold for any fight.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantNames;

use super::*;
use crate::combat::{Combatant, Event};
use crate::model::Scope;
use crate::rules::Condition;
use crate::syntax::{Document, Flavor};

const FIGHT: &str = "party
  Aria: level 5, ac 12, hp 30, con 14
  Cade: level 5
creature Hag
  cr 3, ac 15, hp 52, resist fire, legendary uses 2, pool spite 3
  trait Legendary Resistance: uses 2
  multiattack 2 Claw
  action Claw: attack +5, 2d6+3 slashing, grappled escape 13
  action Breath: save con 13, cone 15, 2d6 poison, half, poisoned for 1 round, recharge 5
  action Hold: save wis 14, effect Held (paralyzed) save ends wis 14, concentration, cost 1 spite
  action Ritual: cast 2 rounds, effect Cursed (attack -1d4, hp -3), cost 5 hp
  bonus Frenzy: self effect Frenzied (ac -2) for 2 rounds, uses 2
  legendary Lash: use Claw
encounter
  2 Hag
  initiative round 1
  > 18 Aria: hp 30/30   # the wizard
    12 Hag 1: hp 52/52
     9 Cade
     7 Hag 2: hp 40/52
";

const NAMES: &[&str] = &["Aria", "Hag 1", "Hag 2", "Cade"];
const MODIFIERS: &[&str] = &[
    "ac +2",
    "ac -5",
    "hp +5",
    "attack +1d4",
    "save dex +2",
    "con -4",
    "resist cold",
    "stunned",
    "concentration",
];

fn open(edition: &str) -> File {
    File::new(Document::new(&format!("edition {edition}\n{FIGHT}"), Flavor::Enc), Scope::default())
}

fn request(file: &File, words: &str) -> Result<Request, Refused> {
    let rulings = Rulings { players: true, ..Rulings::default() };
    Request::read(file, 0, &[words.to_owned()], rulings)
}

fn run(file: &mut File, words: &str, seed: u64) -> Result<(), Refused> {
    let outcome = play(file, 0, &request(file, words)?, &mut Roller::seeded(seed), Date::MIN)?;
    file.apply(outcome.edits);
    Ok(())
}

/// All that the engine knows of each combatant, after a request or as it is read.
fn state(file: &File, request: Option<&Request>, seed: u64) -> Result<Vec<String>, Refused> {
    let (encounter, fight) = readable(file, 0)?;
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(seed));
    let mut tracker = Tracker::read(
        file,
        fight,
        &sheets,
        Dm::new(&request.map(|request| request.rulings.clone()).unwrap_or_default()),
        &mut roller,
    );
    if let Some(request) = request {
        tracker.apply_pending();
        moves::make(&mut tracker, encounter, request)?;
    }
    let describe = |(id, one): (usize, &Combatant)| {
        let effects = one
            .effects
            .iter()
            .map(|own| (&own.effect.name, own.source.unwrap_or(id), own.expiry, own.level, own.sustained_by));
        let figures = (
            one.hp,
            one.temp,
            one.life,
            &one.spent,
            one.legendary_left,
            one.at,
            one.status.ac,
            one.status.max_hp,
            one.status.consequences,
        );
        format!("{figures:?} {:?} {:?} {:?}", one.concentration, one.casting, effects.collect::<Vec<_>>())
    };
    let turn = format!("{} {:?}", tracker.battle.round, tracker.battle.actor());
    Ok(tracker.battle.combatants().iter().enumerate().map(describe).chain([turn]).collect())
}

fn effect() -> impl Strategy<Value = (String, String)> {
    let named =
        (select(&["Ward", "Bane", "Mark of Woe"][..]), prop::collection::vec(select(MODIFIERS), 1..4))
            .prop_map(|(name, modifiers)| (name.to_owned(), format!("{name} ({})", modifiers.join(", "))));
    let condition = select(Condition::VARIANTS).prop_map(|name| (name.to_owned(), name.to_owned()));
    (prop_oneof![named, condition], select(&["", " by Aria", " by Hag 2"][..]))
        .prop_map(|((name, text), by)| (name, text + by))
}

fn any_words() -> impl Strategy<Value = String> {
    let (name, hag) = (|| select(NAMES), || select(&NAMES[1..3]));
    let items = [
        "temp 6",
        "at 5",
        "concentrating",
        "used Breath",
        "used spite 2",
        "stable",
        "dead",
        "exhaustion 2",
        "casting Tea for 1 round",
    ];
    let endings =
        ["", " for 1 round", " through round 2", " until Cade's turn in round 3", " save ends wis 11"];
    prop_oneof![
        4 => Just("next".to_owned()),
        2 => (name(), 0..40).prop_map(|(name, amount)| format!("damage {name} {amount} fire")),
        1 => (name(), 0..20).prop_map(|(name, amount)| format!("heal {name} {amount}")),
        2 => (name(), effect(), select(endings.to_vec())).prop_map(|(name, (_, text), end)| format!("add {name} {text}{end}")),
        2 => (select(&["add", "remove"][..]), name(), select(items.to_vec())).prop_map(|(verb, name, item)| format!("{verb} {name} {item}")),
        4 => (hag(), select(&["Multiattack", "Breath", "Hold", "Ritual", "Frenzy", "Lash"][..]), name())
            .prop_map(|(hag, action, target)| format!("use {hag} {action} {target}")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_written_state_reads_back_the_same(edition in select(&["2014", "2024"][..]), all in prop::collection::vec(any_words(), 1..16), seed: u64) {
        let mut file = open(edition);
        for (words, seed) in all.iter().zip(seed / 2..) {
            let Ok(meant) = state(&file, Some(&request(&file, words).unwrap()), seed) else { continue };
            prop_assert_eq!(run(&mut file, words, seed), Ok(()));
            prop_assert_eq!(state(&file, None, 0).unwrap(), meant, "after {}:\n{}", words, file.document.text());
            prop_assert!(file.document.text().contains("   # the wizard"));
        }
    }

    #[test]
    fn effects_that_end_leave_the_base_values(effects in prop::collection::vec((select(NAMES), effect()), 1..6), by_time: bool) {
        let (mut file, ending) = (open("2024"), if by_time { " for 1 round" } else { "" });
        let before = state(&file, None, 0).unwrap();
        for (bearer, (_, text)) in &effects {
            let added = run(&mut file, &format!("add {bearer} {text}{ending}"), 0);
            prop_assert_eq!(added, Ok(()));
        }
        let removed = if by_time { &[] } else { &effects[..] };
        let removals = removed.iter().map(|(bearer, (name, _))| format!("remove {bearer} {name}"));
        let turns = std::iter::repeat_n("next".to_owned(), if by_time { 8 } else { 0 });
        // Whoever was unconscious is left lying, and a caster may concentrate on with nothing to show for it.
        let leftovers = NAMES.iter().flat_map(|name| ["prone", "concentrating"].map(|item| format!("remove {name} {item}")));
        removals.chain(turns).chain(leftovers).for_each(|words| drop(run(&mut file, &words, 0)));
        prop_assert_eq!(&state(&file, None, 0).unwrap()[..4], &before[..4], "{}", file.document.text());
    }
}

#[test]
fn the_manual_names_every_event() {
    let manual = include_str!("../../docs/fights.md").split("## Events").nth(1).unwrap();
    let documented: String = manual.lines().filter_map(|line| line.split('|').nth(1)).collect();
    for name in Event::VARIANTS {
        assert!(documented.contains(&format!("`{name}`")), "{name}");
    }
}
