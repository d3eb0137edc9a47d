//! The built-in figures, held against published ones and against the manual. And the tracker, held against the simulator.

use jiff::civil::Date;

use super::participants::{Participants, Role};
use super::repertoire::Repertoire;
use super::scenario::{Scenario, Tactic};
use super::tactics::Turn;
use super::trial::Trial;
use crate::bestiary::{Bestiary, ClassBlock};
use crate::combat::{Attempt, Choice, Combatant, Sheet};
use crate::content::{FeatureKind, Status};
use crate::dice::Roller;
use crate::model::{File, Scope};
use crate::rules::Edition;
use crate::syntax::{Document, Flavor};
use crate::tracker::{self, Dm, Request, Rulings, Tracker, Verb};

const LEVELS: [i64; 4] = [1, 5, 11, 17];

/// A class's AC, hit points, attack bonus and damage a round at each of `LEVELS`, rounded. They are Tom Dunn's figures
/// for the 2014 classes: see `CREDITS.md`.
const BASELINES: [(&str, [[i32; 4]; 4]); 12] = [
    ("barbarian", [[15, 15, 5, 10], [15, 53, 7, 23], [15, 110, 9, 29], [17, 201, 11, 37]]),
    ("bard", [[14, 9, 5, 8], [15, 31, 7, 17], [15, 64, 9, 32], [17, 97, 11, 46]]),
    ("cleric", [[18, 9, 5, 8], [18, 31, 7, 17], [19, 64, 9, 34], [19, 97, 11, 47]]),
    ("druid", [[15, 10, 5, 8], [16, 36, 7, 17], [16, 75, 9, 32], [18, 114, 11, 46]]),
    ("fighter", [[16, 12, 5, 10], [16, 42, 7, 25], [18, 98, 9, 41], [18, 183, 11, 47]]),
    ("monk", [[16, 10, 5, 12], [17, 36, 7, 28], [18, 75, 9, 34], [20, 114, 11, 42]]),
    ("paladin", [[16, 12, 5, 10], [16, 42, 7, 27], [18, 87, 9, 45], [18, 132, 11, 56]]),
    ("ranger", [[14, 12, 5, 8], [16, 42, 7, 22], [17, 87, 9, 30], [17, 132, 11, 40]]),
    ("rogue", [[14, 10, 5, 10], [16, 36, 7, 18], [17, 75, 9, 30], [17, 114, 11, 40]]),
    ("sorcerer", [[14, 7, 5, 7], [15, 25, 7, 18], [17, 52, 9, 34], [18, 79, 11, 47]]),
    ("warlock", [[13, 9, 5, 9], [14, 31, 7, 24], [14, 64, 9, 44], [15, 97, 11, 58]]),
    ("wizard", [[14, 7, 5, 8], [15, 25, 7, 18], [17, 52, 9, 33], [17, 79, 11, 46]]),
];

fn open(text: &str) -> File {
    let file = File::new(Document::new(text, Flavor::Enc), Scope::default());
    assert!(!file.analysis.has_errors(), "{:?}", file.analysis.diagnostics);
    file
}

fn participants(file: &File) -> Participants {
    let encounter = &file.analysis.encounters[0];
    Participants::of(encounter, encounter.fight.as_ref(), file.analysis.settings.edition).unwrap()
}

/// One character, and a foe that every attack hits and that fails every save.
fn practice(class: &str, level: i64, edition: Edition) -> Participants {
    let dummy =
        "creature Dummy: cr 1, ac 0, hp 1000000, save dex -99, save con -99, save wis -99\n  action Wait";
    participants(&open(&format!(
        "edition {edition}\nparty\n  Ana: level {level}, {class}\n{dummy}\nencounter\n  Dummy\n  allies\n    Dummy"
    )))
}

#[test]
fn every_line_of_every_class_is_read_and_used() {
    for ((class, _), edition) in
        BASELINES.iter().flat_map(|class| [Edition::Of2014, Edition::Of2024].map(|edition| (class, edition)))
    {
        assert!(!ClassBlock::built_in(class, edition).unwrap().has_errors, "{class}");
        for level in 1..=20 {
            let own = Repertoire::of(&practice(class, level, edition).sheets()[0]);
            assert!(
                own.left_out.is_empty() && !own.actions.is_empty(),
                "{class} {level}: {:?}",
                own.left_out
            );
        }
    }
}

/// A baseline's damage is the mean of a round over a day, if everything hits.
#[test]
fn the_classes_are_near_their_baselines() {
    const ROUNDS_IN_A_DAY: i32 = 12;
    const DAYS: i32 = 20;
    let mut ratios = Vec::new();
    for (class, rows) in BASELINES {
        for (level, [ac, hp, attack, damage]) in LEVELS.into_iter().zip(rows) {
            let participants = practice(class, level, Edition::Of2014);
            let (sheets, mut roller) = (participants.sheets(), Roller::seeded(1));
            assert_eq!(sheets[0].ac, Some(ac), "{class} {level}");
            assert_eq!(
                sheets[0].actions.iter().filter_map(|action| action.attack).max(),
                Some(attack),
                "{class} {level}"
            );
            assert!((hp..=hp * 112 / 100).contains(&participants.max_hp(0)), "{class} {level}");
            let scenario = Scenario::new(&participants, &sheets);
            let (mut trial, mut dealt) = (Trial::new(&scenario, Tactic::Focused, &mut roller), 0);
            for _ in 0..DAYS {
                trial.set_up();
                while let Some(id) = trial.battle.next_turn()
                    && trial.battle.round <= ROUNDS_IN_A_DAY
                {
                    Turn::of(&mut trial.battle, id).take();
                }
                dealt += trial.battle[1].status.max_hp - trial.battle[1].hp;
            }
            ratios.push((100 * dealt / (DAYS * ROUNDS_IN_A_DAY * damage), class, level));
        }
    }
    // Their baselines count on spells that last, which our typical characters do not have.
    let falls_short = |class| ["bard", "cleric", "druid", "paladin", "ranger"].contains(&class);
    ratios
        .retain(|&(percent, class, _)| !(if falls_short(class) { 55 } else { 75 }..=135).contains(&percent));
    assert_eq!(ratios, []);
}

/// The simulator chooses each move. The tracker is told the same move and given the same dice, and keeps its state in the text.
#[test]
fn the_tracker_and_the_simulator_end_in_the_same_state() {
    const ROSTERS: [&str; 6] = [
        "edition 2014\n3 Wolf\nZombie\nTroll",
        "edition 2014\nAdult Blue Dragon",
        "edition 2014\nSpy\nHobgoblin\nDeva",
        "2 Ghoul\n2 Zombie\nTroll",
        "Young Red Dragon\n2 Giant Constrictor Snake",
        "Mage\nImp\n3 Dire Wolf",
    ];
    let party = "party\n  Ana: level 9, like Gladiator, hp 150\n  Bo: level 9, like Druid, hp 120\n  Cy: level 9, rogue, like Knight, hp 99";
    for (roster, seed) in ROSTERS.iter().flat_map(|roster| (0..3).map(move |seed| (roster, seed))) {
        let (edition, roster) =
            roster.strip_prefix("edition 2014\n").map_or(("2024", *roster), |rest| ("2014", rest));
        let mut file =
            open(&format!("edition {edition}\n{party}\nencounter\n  {}\n", roster.replace('\n', "\n  ")));
        let everyone = tracker::roll::Who { only: None, players: true };
        let rolled = tracker::roll::initiative(
            &file,
            &file.analysis.encounters[0],
            &everyone,
            &mut Roller::seeded(seed),
        );
        file.apply(rolled.unwrap().edits);
        play_on_both(file, seed);
    }
}

fn play_on_both(mut file: File, seed: u64) {
    let participants = participants(&file);
    let (sheets, mut roller) = (participants.sheets(), Roller::seeded(0));
    let mut scenario = Scenario::new(&participants, &sheets);
    let scores = file.analysis.encounters[0].fight.iter().flat_map(|fight| &fight.rows).map(|row| row.score);
    scenario.resume(Vec::new(), scores.collect(), 1, None);
    let mut trial = Trial::new(&scenario, Tactic::Focused, &mut roller);
    trial.set_up();
    let mut moves = 0;
    while !trial.is_decided() && moves < 30 {
        let dice = seed * 1000 + 2 * moves;
        *trial.battle.roller = Roller::seeded(dice);
        let actor = trial.battle.next_turn().unwrap();
        play_in_the_text(&mut file, Verb::Next, Vec::new(), dice, trial.battle.combatants());
        let mut turn = Turn::of(&mut trial.battle, actor);
        // The tracker takes a step's first choice, and the simulator its best.
        let sheet = &sheets[participants.members[actor].kind];
        let mut choices = turn.repertoire().actions.clone();
        choices.retain(|&action| {
            sheet[action]
                .steps
                .iter()
                .all(|step| step.choices.len() == 1 && sheet[step.choices[0]].area.is_none())
        });
        if let Some(Choice { action, mut targets }) = turn.choose(&choices) {
            let side = |id: usize| participants.members[id].role == Role::Enemy;
            let standing = trial.battle.decider.standing.clone();
            let mut foes = standing[usize::from(!side(actor))].clone();
            foes.sort_by_key(|&foe| trial.battle[foe].hp);
            *trial.battle.roller = Roller::seeded(dice + 1);
            trial.battle.act(&Attempt { actor, action, targets: &targets });
            if targets.is_empty() {
                // Each is named often enough to be attacked until it drops.
                targets = foes.into_iter().flat_map(|foe| [foe; 8]).collect();
            }
            let asks = sheet
                .actions
                .iter()
                .flat_map(|own| own.circumstances())
                .any(|own| ["ally-adjacent", "sneak-attack"].contains(&&*own.to_string()));
            let has_an_ally = asks && standing[usize::from(side(actor))].len() > 1;
            let circumstances = Vec::from_iter(has_an_ally.then(|| "ally-adjacent".to_owned()));
            let verb = Verb::Use { actor, action, targets: targets.to_vec() };
            play_in_the_text(&mut file, verb, circumstances, dice + 1, trial.battle.combatants());
        }
        moves += 1;
    }
    assert!(moves > 5, "{}", file.document.text());
}

#[track_caller]
fn play_in_the_text(
    file: &mut File,
    verb: Verb,
    circumstances: Vec<String>,
    dice: u64,
    simulated: &[Combatant],
) {
    // The simulator takes every reaction that helps.
    let react = simulated.iter().map(|one| one.name.to_owned()).collect();
    let request =
        Request { verb, rulings: Rulings { players: true, circumstances, react, ..Rulings::default() } };
    let outcome = tracker::play(file, 0, &request, &mut Roller::seeded(dice), Date::MIN).unwrap();
    file.apply(outcome.edits);
    let (encounter, fight) = tracker::readable(file, 0).unwrap();
    let (sheets, mut roller) = (tracker::sheets(&file.document, encounter, fight), Roller::seeded(0));
    let tracked = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller).battle;
    let state = |one: &Combatant| {
        let effects: Vec<_> = one.effects.iter().map(|active| (&active.effect.name, active.expiry)).collect();
        // The simulator adds nothing to a hit that drops its target anyway, and so may keep its use for this turn.
        let spent =
            one.sheet.resources.iter().zip(&one.spent).filter(|(own, _)| !own.name.ends_with("this turn"));
        // A row spells out an effect's concentration, which only sets this flag.
        let status = Status { is_modified: false, ..one.status };
        let spent: Vec<_> = spent.map(|(_, spent)| spent).collect();
        format!(
            "{:?}",
            (one.name, one.hp, one.life, status, effects, spent, one.legendary_left, one.concentration)
        )
    };
    let states = |all: &[Combatant]| all.iter().map(state).collect::<Vec<_>>();
    assert_eq!(
        states(tracked.combatants()),
        states(simulated),
        "{:?}",
        outcome.record.sentences().collect::<Vec<_>>()
    );
}

#[test]
fn the_manual_says_how_much_of_the_bestiary_is_simulated() {
    let rows = [Edition::Of2014, Edition::Of2024].map(|edition| {
        let mut counts = [[0; 2]; 3];
        for block in Bestiary::of(edition).all() {
            let sheet = Sheet::of_creature(&block.figures, &block, false);
            let left_out = Repertoire::of(&sheet).left_out;
            for action in &sheet.actions {
                let column = match action.kind {
                    FeatureKind::Action => 0,
                    FeatureKind::Trait => 2,
                    _ => 1,
                };
                counts[column][0] += usize::from(!left_out.iter().any(|name| name == action.name));
                counts[column][1] += 1;
            }
        }
        let cells = counts
            .map(|[used, all]| format!("{}% of {}", used * 100 / all, crate::text::thousands(all as u64)));
        format!("| {edition} | {} |\n", cells.join(" | "))
    });
    assert!(
        rows.iter().all(|row| include_str!("../../docs/simulator.md").contains(row.trim_end())),
        "{}",
        rows.concat()
    );
}
