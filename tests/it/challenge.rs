//! What CR a stat block plays like, and scaling one to another.

use serde_json::{Value, json};

use crate::support::{Client, assert_says, each, enc, encounter, problems, show};

fn number(cr: &Value) -> f64 {
    let text = cr.as_str().unwrap();
    text.strip_prefix("1/").map_or_else(|| text.parse().unwrap(), |part| 1.0 / part.parse::<f64>().unwrap())
}

fn estimate(block: &str) -> Value {
    show(&format!("creature Hag\n  {}\n", block.replace('\n', "\n  ")))["stat_blocks"][0]["estimated_cr"]
        .take()
}

fn built_in(edition: &str) -> Vec<(String, Value)> {
    let found = enc(&["monsters", "--json", "--edition", edition], "").json();
    let pair = |one: &Value| (one["name"].as_str().unwrap().to_owned(), one["cr"].clone());
    found["monsters"].as_array().unwrap().iter().map(pair).collect()
}

const CLAWS: &str = "multiattack 2 Claw\naction Claw: attack +7, 4d8+4 slashing";

#[test]
fn the_estimate_follows_the_figures_and_never_the_written_cr() {
    let with = |figures: &str| number(&estimate(&format!("{figures}\n{CLAWS}")));
    assert_eq!(
        [with("cr 7, ac 16, hp 125"), with("cr 1, ac 16, hp 125"), with("xp 5, ac 16, hp 125")],
        [7.0; 3]
    );
    assert!(with("cr 7, ac 16, hp 5") < 4.0 && with("cr 7, ac 16, hp 900") > 14.0);
    assert!(with("cr 7, ac 24, hp 125") > 7.0);
    let caster = |cr| estimate(&format!("cr {cr}, ac 12, hp 80, int 18\nspells at will: Fireball"));
    assert_eq!(caster(1), caster(30));
    for lacking in
        ["cr 7, ac 16, hp 125", &format!("cr 7, ac 16\n{CLAWS}"), &format!("cr 7, hp 9, ac x\n{CLAWS}")]
    {
        assert_eq!(estimate(lacking), Value::Null, "{lacking}");
    }
}

#[test]
fn damage_a_round_counts_areas_limits_and_legendary_actions() {
    for (features, damage) in [
        ("action Bite: attack +5, 10 piercing", 10),
        ("action Bite: attack +5, 10 piercing\nmultiattack 3 Bite", 30),
        // It breathes once on two people, and bites twice.
        ("action Bite: attack +5, 10 piercing\naction Breath: save dex 13, cone 15, 20 fire, recharge 5", 20),
        ("action Bite: attack +5, 10 piercing\nbonus Kick: attack +5, 9 bludgeoning, uses 1", 13),
        ("action Bite: attack +5, 10 piercing\nlegendary Snap: use Bite", 40),
        ("action Bite: attack +5, 10 piercing\nlegendary Snap: use Bite, cost 2 legendary", 20),
        ("action Bite: attack +5, 10 piercing, 9 piercing if charging", 13),
        ("action Bite: attack +5, 10 piercing\ntrait Heat: when turn ends, emanation 5, 3 fire", 16),
    ] {
        let text = format!("creature $0Hag\n  cr 3, ac 12, hp 50\n  {}\n", features.replace('\n', "\n  "));
        assert_says(&Client::editing(&text).hover(), &[&format!("| Damage a round | {damage} |")]);
    }
}

#[test]
fn the_hint_gives_both_halves_and_the_hover_says_what_to_change() {
    let block =
        |hp: &str| format!("creature $0Hag\n  cr 7, ac 16, hp {hp}\n  {}\n", CLAWS.replace('\n', "\n  "));
    let mut client = Client::editing(&block("900"));
    assert_eq!(client.hints(), ["0: plays like CR 16 · defence 25 · offence 6"]);
    let hover = client.hover();
    assert_says(&hover, &["Typical CR 7", "| Hit points | 900 |", "Or write CR 16."]);
    let advised = hover.split("give it about ").nth(1).unwrap().split(' ').next().unwrap();
    assert_says(&Client::editing(&block(advised)).hover(), &["Plays like CR 7", "CR 7 fits it."]);
}

#[test]
fn the_manual_gives_the_agreement_with_the_built_in_monsters() {
    let manual = std::fs::read_to_string("docs/homebrew.md").unwrap();
    for edition in ["2014", "2024"] {
        let copy = |(name, _): &(String, Value)| format!("creature \"My {name}\": like \"{name}\"\n");
        let shown =
            show(&format!("edition {edition}\n{}", built_in(edition).iter().map(copy).collect::<String>()));
        let estimated =
            shown["stat_blocks"].as_array().unwrap().iter().filter(|one| !one["estimated_cr"].is_null());
        let misses: Vec<f64> =
            estimated.map(|one| (number(&one["cr"]) - number(&one["estimated_cr"])).abs()).collect();
        let [one, two] =
            [1.0, 2.0].map(|most| 100 * misses.iter().filter(|&&own| own <= most).count() / misses.len());
        assert_says(&manual, &[&format!("| Built in, {edition} | {} | {one}% | {two}% |", misses.len())]);
    }
}

#[test]
fn every_built_in_monster_scales_to_within_one_cr_without_a_fault() {
    for edition in ["2014", "2024"] {
        let targets = ["1/4", "1", "3", "6", "11", "17", "24", "30", "0"];
        let mut text = format!("edition {edition}\n");
        for (place, (name, _)) in built_in(edition).iter().enumerate() {
            for target in targets.iter().cycle().skip(place).step_by(4).take(3) {
                text += &format!("creature \"{name} at {target}\": like \"{name}\", scale cr {target}\n");
            }
        }
        let shown = show(&text);
        assert_eq!(problems(&shown), [""; 0]);
        let is_off = |one: &&Value| {
            !one["estimated_cr"].is_null() && (number(&one["cr"]) - number(&one["estimated_cr"])).abs() > 1.0
        };
        let off: Vec<_> = shown["stat_blocks"].as_array().unwrap().iter().filter(is_off).collect();
        assert!(off.is_empty(), "{off:?}");
    }
}

#[test]
fn a_scaled_entry_is_rated_and_fights_with_its_new_figures() {
    let text = "party\n  Aria: level 5, ac 1, hp 200\nencounter\n  Owlbear: scale cr 6\n  Owlbear \"Cub\": scaled to CR 1/2, ac 9\n";
    let creatures = encounter(text)["creatures"].take();
    assert_eq!(each(&creatures, "xp"), json!([2300, 100]));
    assert_eq!((each(&creatures, "hp"), each(&creatures, "ac")), (json!([93, 17]), json!([14, 9])));
    let rolled = enc(&["roll", "-", "--seed", "1", "--players"], text).ok();
    let used =
        enc(&["play", "-", "use", "Owlbear", "Rend", "Aria", "--force", "--seed", "1", "--dry-run"], &rolled);
    assert_says(&(used.out + &used.err), &["+8)"]);
}

#[test]
fn writing_it_out_keeps_every_figure() {
    for (text, title) in [
        ("party 4x level 5\n\nencounter\n  2 $0owlbears: scale cr 6, hidden # hungry\n", "Greater Owlbear"),
        ("party 4x level 5\n\nencounter\n  $0Bones: like Lich, scale cr 5\n", "Bones"),
        (
            "creature $0Bones # old\n  like Adult Red Dragon, scale cr 4 # young\n  ac 12\nencounter\n  Bones\n",
            "Bones",
        ),
    ] {
        let mut client = Client::editing(text);
        let before = encounter(client.text())["creatures"].take();
        let after = client.run_action(&format!("Write out the stat block of {title}")).to_owned();
        assert!(!after.contains("scale") && after.contains(&format!("creature {title}")), "{after}");
        assert_eq!(after.matches('#').count(), text.matches('#').count());
        let shown = show(&after);
        assert_eq!(problems(&shown), [""; 0], "{after}");
        for key in ["count", "cr", "xp", "ac", "hp", "initiative"] {
            assert_eq!(each(&shown["encounters"][0]["creatures"], key), each(&before, key));
        }
        assert_eq!(shown["stat_blocks"][0]["estimated_cr"], shown["stat_blocks"][0]["cr"]);
    }
}

#[test]
fn a_cr_alone_is_told_that_only_the_xp_changed() {
    for text in ["encounter\n  Scar: like Owlbear, $0cr 12\n", "creature Scar: like Owlbear, $0cr 12\n"] {
        assert_says(
            Client::editing(text).run_action("Change to `scale cr 12`"),
            &["like Owlbear, scale cr 12"],
        );
    }
    for text in ["Owlbear: cr 3\n", "Owlbear: cr 12, hp 200\n", "Mire Hag: cr 2\n", "Dragon Scale cr 6\n"] {
        assert_eq!(
            each(&show(&format!("party 4x level 20\nencounter\n{text}"))["diagnostics"], "code"),
            json!([])
        );
    }
}

#[test]
fn what_cannot_be_scaled_is_an_error() {
    for (text, problem) in [
        ("encounter\n  Hag: cr 2, scale cr 6\n", "nothing-to-scale@2"),
        ("creature Hag: cr 2, hp 9, scale cr 6\n", "nothing-to-scale@1"),
        ("creature Hag: cr 2\nencounter\n  Hag: scale cr 6\n", "nothing-to-scale@3"),
        ("encounter\n  Hag: scale cr 6\n", "unknown-creature@2"),
        ("encounter\n  Ogre: scale cr 31\n", "invalid-cr@2"),
        ("party\n  Aria: level 3, scale cr 6\n", "unknown-property@2"),
        ("encounter\n  Ogre\n  initiative\n    5 Ogre: scale cr 6\n", "unknown-property@4"),
    ] {
        assert_eq!(problems(&show(text)), [problem], "{text}");
    }
}

#[test]
fn scaling_keeps_dcs_thresholds_and_the_caster_level_in_proportion() {
    let scaled = |entry: &str| {
        enc(&["export", "-", "--to", "markdown"], &format!("edition 2014\nencounter\n  {entry}\n")).ok()
    };
    let tarrasque = scaled("Tarrasque: scale cr 5");
    let dcs = tarrasque.split("DC ").skip(1).map(|rest| rest.split([' ', ')', ',', '.']).next().unwrap());
    assert!(dcs.map(|dc| dc.parse::<i32>().unwrap()).all(|dc| (11..=15).contains(&dc)), "{tarrasque}");
    assert!(!tarrasque.contains("60 damage") && !tarrasque.contains("60 or more"), "{tarrasque}");
    assert_says(&scaled("Lich: scale cr 5"), &["level 8"]);
}
