//! The built-in figures, held against published ones and against the manual. And the tracker, held against the simulator.

use jiff::civil::Date;

use super::participants::{Participants, Role};
use super::repertoire::Repertoire;
use super::scenario::{Scenario, Tactic};
use super::trial::Trial;
use super::turn::Turn;
use crate::bestiary::{Bestiary, ClassBlock, DataFile};
use crate::combat::{Attempt, Choice, Combatant, Sheet};
use crate::content::{FeatureKind, OptionKind};
use crate::dice::Roller;
use crate::model::{File, Scope};
use crate::rules::{CLASSES, Edition};
use crate::syntax::{Document, Flavor};
use crate::tracker::{self, Dm, Request, Rulings, Tracker, Verb};

const EDITIONS: [Edition; 2] = [Edition::Of2014, Edition::Of2024];

/// The twelve that have rules.
fn classes() -> impl Iterator<Item = &'static str> {
    CLASSES.into_iter().filter(|class| ClassBlock::built_in(class, Edition::Of2024).is_some())
}

fn open(text: &str) -> File {
    let file = File::new(Document::new(text, Flavor::Enc), Scope::default());
    assert!(!file.analysis.has_errors(), "{:?}", file.analysis.diagnostics);
    file
}

fn participants(file: &File) -> Participants {
    let encounter = &file.analysis.encounters[0];
    Participants::of(encounter, encounter.fight.as_ref(), file.analysis.settings.edition).unwrap()
}

/// One typical character, against a foe with no defences.
fn practice(class: &str, level: i64, edition: Edition) -> Participants {
    let dummy = "creature Dummy: cr 1, ac 15, hp 1000000\n  action Slam: attack +5, 1d6 bludgeoning";
    participants(&open(&format!(
        "edition {edition}\nparty\n  Ana: level {level}, {class}\n{dummy}\nencounter\n  Dummy"
    )))
}

#[test]
fn every_built_in_class_and_option_reads_without_a_word() {
    let options = [OptionKind::Subclass, OptionKind::Species, OptionKind::Feat, OptionKind::Item];
    for text in options.map(DataFile::Options).into_iter().chain([DataFile::Classes]).map(DataFile::text) {
        let said = &open(text).analysis.diagnostics;
        assert!(said.is_empty(), "{said:#?}");
    }
}

#[test]
fn a_typical_character_has_only_known_options_and_spells() {
    for (class, edition) in classes().flat_map(|class| EDITIONS.map(|edition| (class, edition))) {
        for level in 1..=20 {
            let participants = practice(class, level, edition);
            let creature = &participants.kinds[0].creature;
            let spells = creature.features.iter().filter_map(|own| own.casting.as_ref());
            let unknown =
                spells.filter(|own| own.spell.feature.clauses.is_empty() && own.spell.school.is_none());
            assert_eq!(
                unknown.map(|own| &own.spell.feature.name).next(),
                None,
                "{class} {level} in {edition}"
            );
            assert_eq!(participants.left_out, [], "{class} {level} in {edition}");
            assert!(
                !Repertoire::of(&participants.sheets()[0]).actions.is_empty(),
                "{class} {level} in {edition}"
            );
        }
    }
}

/// The real figures, and where they come from, are in `docs/simulator.md`.
#[test]
fn the_classes_have_the_hit_points_and_ac_of_real_characters() {
    let real =
        [(1, 11.0, 14.0..15.5), (5, 43.0, 15.0..17.5), (11, 91.0, 17.0..19.5), (17, 155.0, 17.5..21.5)];
    for (edition, (level, hp, ac)) in
        EDITIONS.iter().flat_map(|&edition| real.clone().map(|own| (edition, own)))
    {
        let all: Vec<_> = classes().map(|class| practice(class, level, edition)).collect();
        let mean = |figure: fn(&Participants) -> i32| f64::from(all.iter().map(figure).sum::<i32>()) / 12.0;
        let (our_hp, our_ac) = (mean(|one| one.max_hp(0)), mean(|one| one.sheets()[0].ac.unwrap()));
        assert!(
            (our_hp / hp - 1.0).abs() <= 0.1 && ac.contains(&our_ac),
            "{level} in {edition}: {our_hp}, {our_ac}"
        );
    }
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
    let party = "party\n  Ana: level 9, like Gladiator, hp 150\n  Bo: level 9, like Druid, hp 120\n  Cy: level 9, like Knight, hp 99";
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
    trial.reset();
    trial.set_up();
    let mut moves = 0;
    while !trial.is_decided() && moves < 30 {
        let dice = seed * 1000 + 2 * moves;
        *trial.battle.roller = Roller::seeded(dice);
        let actor = trial.battle.next_turn().unwrap();
        play_in_the_text(&mut file, Verb::Next, Rulings::default(), dice, trial.battle.combatants());
        let mut turn = Turn::of(&mut trial.battle, actor);
        // The tracker takes a step's first choice, and the simulator its best.
        let sheet = &sheets[participants.members[actor].kind];
        let mut choices = turn.plan.repertoire.actions.clone();
        choices.retain(|&action| {
            sheet[action]
                .steps
                .iter()
                .all(|step| step.choices.len() == 1 && sheet[step.choices[0]].area.is_none())
        });
        // The simulator aims each step by its own reach, and the tracker is given one list of targets.
        let reach = |step: &crate::content::Step| sheet[step.choices[0]].is_melee();
        choices
            .retain(|&action| sheet[action].steps.windows(2).all(|pair| reach(&pair[0]) == reach(&pair[1])));
        if let Some(Choice { action, mut targets }) = turn.choose(&choices) {
            let side = |id: usize| participants.members[id].role == Role::Enemy;
            let standing = trial.battle.decider.standing.clone();
            let is_melee = sheet[action].steps.first().is_some_and(|step| sheet[step.choices[0]].is_melee());
            let (mut foes, front) = (Vec::new(), trial.battle.decider.front.clone());
            while let Some(foe) = Turn::of(&mut trial.battle, actor).pick_target(is_melee) {
                foes.push(foe);
                trial.battle.decider.standing[usize::from(!side(actor))].retain(|other| *other != foe);
                trial.battle.decider.front.retain(|other| *other != foe);
            }
            (trial.battle.decider.standing, trial.battle.decider.front) = (standing.clone(), front);
            *trial.battle.roller = Roller::seeded(dice + 1);
            trial.battle.act(&Attempt { actor, action, targets: &targets });
            if !sheet[action].steps.is_empty() {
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
            // The simulator's characters also have each spell at higher levels, so their actions are numbered otherwise.
            let mut tracked = file.analysis.encounters[0].rows()[actor].creature.actions().into_iter();
            let place =
                tracked.position(|own| own.name == sheet[action].name && own.kind == sheet[action].kind);
            let numbered = if sheet.is_character { crate::content::ActionId(place.unwrap()) } else { action };
            let verb = Verb::Use { actor, action: numbered, targets: targets.to_vec() };
            let slot = sheet[action].spell_level.filter(|&level| sheet.is_character && level > 0);
            let rulings = Rulings { circumstances, slot, ..Rulings::default() };
            play_in_the_text(&mut file, verb, rulings, dice + 1, trial.battle.combatants());
        }
        moves += 1;
    }
    assert!(moves > 5, "{}", file.document.text());
}

#[track_caller]
fn play_in_the_text(file: &mut File, verb: Verb, rulings: Rulings, dice: u64, simulated: &[Combatant]) {
    // The simulator takes every reaction that helps.
    let react = simulated.iter().map(|one| one.name.to_owned()).collect();
    let request = Request { verb, rulings: Rulings { players: true, react, ..rulings } };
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
        let spent: Vec<_> = spent.map(|(_, spent)| spent).collect();
        format!(
            "{:?}",
            (one.name, one.hp, one.life, one.status, effects, spent, one.legendary_left, one.concentration)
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
                counts[column][0] += usize::from(!left_out.iter().any(|(_, name)| name == action.name));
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
