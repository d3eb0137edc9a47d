//! Homebrew wording and copied text give the right figures, and keep the words for any that were not read.

use super::imported;
use crate::support::{assert_says, enc};

const TOP: &str = "Armor Class 15\nHit Points 52\n";
const HAG: &str = "Hag\nMedium fey, evil\nArmor Class 15\nHit Points 52\nChallenge 3 (700 XP)\n";
const SWING: &str = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit:";
const CUT: &str = "7 (1d8 + 3) slashing damage";
const CONE: &str = "Each creature in a 30-foot cone must make a DC 15 Dexterity saving throw";

/// The lines below the hit points, without comments or words.
fn figures(text: &str) -> Vec<&str> {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.starts_with("text:"));
    lines.skip_while(|line| !line.starts_with("ac ")).skip(1).collect()
}

fn spelled(text: &str) -> String {
    text.replace('~', &format!("{SWING} {CUT}")).replace("CONE", CONE).replace("HIT", SWING)
}

/// Each text is one action. In it, `~` is the start of an attack, and in the figures, `~` is that attack's.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let actions: String =
        cases.iter().enumerate().map(|(at, (text, _))| format!("Zap {at}. {}\n\n", spelled(text))).collect();
    let text = imported(&format!("{HAG}Actions\n{actions}"));
    let found = figures(&text);
    assert_eq!(found.len(), cases.len(), "{text}");
    let wrong = cases.iter().enumerate().filter_map(|(at, (source, expected))| {
        let line = match expected.replace('~', "attack +5, reach 5, 1d8+3 slashing") {
            figures if figures.is_empty() => format!("action Zap {at}"),
            figures => format!("action Zap {at}: {figures}"),
        };
        let is_right = found[at] == line;
        (!is_right).then(|| format!("{source} => {}", found[at]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

/// Only the attack that a text starts with gives figures. The rest is kept as words, and is reported.
#[track_caller]
fn check_unread(texts: &[&str]) {
    check(
        &texts.iter().map(|text| (*text, if text.starts_with('~') { "~" } else { "" })).collect::<Vec<_>>(),
    );
    let actions: String =
        (0..).zip(texts).map(|(at, text)| format!("Zap {at}. {}\n\n", spelled(text))).collect();
    let result = enc(&["import", "-", "--json"], &format!("{HAG}Actions\n{actions}")).json();
    assert_eq!(result["summary"]["unread"].as_array().unwrap().len(), texts.len());
    for text in texts {
        assert_says(result["text"].as_str().unwrap(), &[&spelled(text.trim_start_matches(['~', '.', ' ']))]);
    }
}

#[test]
fn damage_that_is_not_the_targets_on_a_hit_or_a_failure() {
    check_unread(&[
        "CONE. On a failure, a creature takes 21 (6d6) fire damage. On a success, it takes 10 (3d6) fire damage.",
        "CONE, taking 21 (6d6) fire damage on a failed save, or 10 (3d6) fire damage on a successful one.",
        "CONE. A creature that succeeds takes 10 (3d6) fire damage.",
        "~. Miss: 3 slashing damage.",
        "~. On a miss, the target takes 3 slashing damage.",
        "~, and the hag takes 3 (1d6) psychic damage.",
        "~. The hag then falls back and takes 3 (1d6) psychic damage.",
        "~. The hag loses 3 (1d6) hit points.",
        "~, and the hag falls prone.",
        "~, and Strahd takes 3 (1d6) psychic damage.",
        "~. Strahd takes 3 (1d6) psychic damage.",
        "~. Each other creature within 5 feet of the target takes 3 (1d6) fire damage.",
        "~. ~.",
    ]);
    check(&[(
        "CONE. On a failure, a creature takes 21 (6d6) fire damage. Either way, it is knocked prone.",
        "save dex 15, cone 30, 6d6 fire",
    )]);
}

#[test]
fn figures_that_hang_on_unknown_words() {
    check_unread(&[
        "~ plus 7 (2d6) radiant damage to fiends.",
        "~ plus 7 (2d6) fire damage when bloodied.",
        "~ plus 7 (2d6) fire damage if the target is prone and wet.",
        "~. On a critical hit, the target takes 7 (2d6) fire damage.",
        "~. At night, the target also takes 7 (2d6) cold damage.",
        "~. While the hag is raging, the target is knocked prone.",
        "~, and the target is stunned if it is wet.",
        "~. If the target is wet, it must make a DC 12 Wisdom saving throw. On a failure, it is stunned.",
        "~, and the blow leaves the target stunned.",
        "~, and the target is blinded or deafened.",
        "~, and the target takes fire damage equal to its level.",
        "~ plus 4 points of fire damage.",
        "~. Undead take 7 (2d6) radiant damage.",
        "~. A prone target takes 7 (2d6) fire damage.",
        "~. A creature wearing metal takes 7 (2d6) lightning damage.",
        "One creature takes 21 (6d6) fire damage. A successful DC 15 Dexterity saving throw negates this.",
        "HIT 7 (1dB + 3) slashing damage.",
        "The hag spends 2 ki points. CONE, taking 21 (6d6) fire damage on a failed save.",
        "CONE, taking 21 (6d6) fire damage on a failed save. Metal halves it.",
    ]);
}

#[test]
fn known_circumstances() {
    check(&[
        (
            "~. If the target is prone, it takes an extra 7 (2d6) slashing damage.",
            "~, 2d6 slashing if target-prone",
        ),
        ("~ plus 3 (1d6) cold damage if the target is frightened.", "~, 1d6 cold if target-frightened"),
        ("~. The target can't be frightened or charmed until the end of its next turn.", "~"),
        (
            "Wisdom Saving Throw: DC 16, one creature within 30 feet that is Charmed or Grappled by the hag. Failure: 10 (3d6) Psychic damage.",
            "save wis 16, range 30, 3d6 psychic, only if target-held or target-charmed",
        ),
    ]);
}

#[test]
fn only_the_words_that_the_figures_do_not_say_are_kept() {
    let text = imported(&format!(
        "{HAG}Skills Stealth +4, Sleight of Hand +2\nSenses darkvision 60 ft.\nLanguages Common, telepathy 30 ft.
Magic Resistance. The hag has advantage on saving throws against spells and magical effects.
Brave. The hag fears only mice.
Actions
Claw. {SWING} {CUT}. If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone.
Hook. {SWING} {CUT}. The target is pulled 5 feet, to room #b.
Sting. {SWING} {CUT}. The target takes 3 (1d6) acid damage at the start of each of its turns.
"
    ));
    let expected =
        "  senses darkvision 60, telepathy 30, skill stealth +4, skill sleight of hand +2, languages Common
  # Medium fey, evil
  trait Magic Resistance
  trait Brave (variant)
    text: The hag fears only mice.
  action Claw: attack +5, reach 5, 1d8+3 slashing, save str 12, prone
  action Hook: attack +5, reach 5, 1d8+3 slashing
    text: The target is pulled 5 feet, to room b.
  action Sting: attack +5, reach 5, 1d8+3 slashing
    text: The target takes 3 (1d6) acid damage at the start of each of its turns.
";
    assert_eq!(text.split_once("hp 52\n").unwrap().1, expected);
}

#[test]
fn half_damage() {
    let texts = [
        "CONE, taking 21 (6d6) fire damage on a failed save, or half as much on a success.",
        "CONE, taking 21 (6d6) fire damage on a failed save. A successful save halves the damage.",
        "Each creature in a 30-foot cone takes 21 (6d6) fire damage, or half damage with a successful DC 15 Dexterity saving throw.",
        "Each creature in a 30-foot cone must make a DC 15 Dex save, taking 6d6 fire damage on a fail or half on a success.",
        "Each creature in a 30-foot cone must make a Dexterity saving throw (DC 15), taking 21 (6d6) fire damage on a failed save, or half as much damage on a successful one.",
    ];
    check(&texts.map(|text| (text, "save dex 15, cone 30, 6d6 fire, half")));
}

#[test]
fn common_wordings() {
    check(&[
        ("Melee Weapon Attack: +5 to hit, reach 5ft., one target. Hit: 7(1d8 + 3) slashing damage.", "~"),
        ("HIT 7 (ld8 + 3) slashing damage.", "~"),
        ("HIT 7 (1d8 + 3) slash-\ning damage plus 3 (1d6) Poi-\nson damage.", "~, 1d6 poison"),
        ("HIT 7 (1d8 + 3) slashing plus 3 (1d6) fire damage.", "~, 1d6 fire"),
        ("HIT 14 (1d8 + 2d6 + 3) magical slashing damage.", "attack +5, reach 5, 1d8+2d6+3 magical slashing"),
        ("HIT 5 damage.", "attack +5, reach 5, 5 damage"),
        (
            "Ranged Weapon Attack: +5 to hit, range 600/2,400 ft., one target. Hit: 1 cold damage.",
            "attack +5, range 600/2400, 1 cold",
        ),
        ("Each creature in a 30-\nfoot cone takes 1 cold damage.", "cone 30, 1 cold"),
        (
            "Melee Weapon Attack: `dice:1d20+5|noform|text(+5)` to hit, reach 5 ft., one target. Hit: `dice:1d8+3|avg|text(7)` (`1d8 + 3`) [[slashing]] damage, and the target is [grappled](rules.md#Grappled) (escape DC 12).",
            "~, grappled escape 12",
        ),
        (
            "Melee Weapon Attack: `dice: d20+5` (+5) to hit, reach 5 ft., one target. Hit: `dice: 1d8+3` slashing damage.",
            "~",
        ),
    ]);
    let text = imported(&format!(
        "{HAG}Actions\nA (Recharges 5–6). {SWING} {CUT}.\nB (1/Short Rest). {SWING} {CUT}.\n"
    ));
    assert_says(&text, &["slashing, recharge 5", "slashing, recharge rest"]);
    let block = "```statblock\nname: Hag\ncr: 1\ndamage_immunities: '[[fire]]'\ncondition_immunities: '[charmed](a.md#B)'\n```";
    assert_says(&imported(block), &["immune fire, immune charmed"]);
}

#[test]
fn multiattacks() {
    let cases = [
        ("makes two claw attacks or one bite attack", "multiattack 2 Claw; multiattack 1 Bite"),
        ("makes two claw attacks or a bite attack", "multiattack 2 Claw; multiattack 1 Bite"),
        ("makes a bite attack and two claw attacks", "multiattack 1 Bite, 2 Claw"),
        ("makes two claw attacks and a bite attack", "multiattack 2 Claw, 1 Bite"),
        ("makes two attacks with a claw or a bite", "multiattack 2 Claw or Bite"),
        ("attacks twice", "multiattack 2 Claw or Bite"),
        ("attacks twice with its claws and once with its bite", "multiattack 2 Claw, 1 Bite"),
        ("makes one bite attack and two claw attacks or one bite attack", "trait Multiattack"),
        ("makes two attacks: bite and claw", "trait Multiattack"),
    ];
    let block = |at: usize| {
        format!(
            "{at}{HAG}Actions\nMultiattack. The hag {}.\nClaw. {SWING} {CUT}.\nBite. {SWING} {CUT}.\n\n",
            cases[at].0
        )
    };
    let text = imported(&(0..cases.len()).map(block).collect::<String>());
    let routines = |block| {
        figures(block).into_iter().filter(|line| line.contains("ultiattack")).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(text.split("\n\n").map(routines).collect::<Vec<_>>(), cases.map(|(_, expected)| expected));
}

#[test]
fn a_name_need_not_be_in_title_case() {
    for gap in ["\n", "\n\n"] {
        let attacks =
            ["Bite", "Tail slap", "+1 Longsword"].map(|name| format!("{name}. {SWING} {CUT}.{gap}")).concat();
        let breath = format!("Foul breath. {CONE}, taking 3 (1d6) acid damage on a failed save.{gap}");
        let text = imported(&format!("{HAG}Actions\n{attacks}{breath}Low kick. {SWING} {CUT}.\n"));
        let attack = |name| format!("action {name}: attack +5, reach 5, 1d8+3 slashing");
        let breath = "action Foul breath: save dex 15, cone 30, 1d6 acid".to_owned();
        assert_eq!(
            figures(&text),
            [attack("Bite"), attack("Tail slap"), attack("+1 Longsword"), breath, attack("Low kick")]
        );
    }
}

#[test]
fn spaces_in_a_challenge_rating() {
    for (printed, cr) in
        [("1 / 4", "1/4"), ("1 /2 (100 XP)", "1/2"), ("1 0 (5,900 XP)", "10"), ("3 700 XP", "3")]
    {
        assert_says(&imported(&format!("Hag\n{TOP}Challenge {printed}\n")), &[&format!("cr {cr} ac 15")]);
    }
    assert_says(
        &enc(&["import", "-"], &format!("Hag\n{TOP}Challenge 1 0\n")).err,
        &["The CR of Hag is “1 0”"],
    );
}

#[test]
fn the_name_is_above_whatever_a_page_adds() {
    for head in [
        "Hag\nMedium fey, neutral\ngood",
        "Hag\nMedium fey, neutral good (50%) or neutral evil\n(50%)",
        "Hag\nLegacy This doesn't reflect the latest rules and lore. Learn More\nMedium fey, evil",
        "## Hag\n\n![img](x.png)\n\n*Medium fey, evil*",
    ] {
        assert!(imported(&format!("{head}\n{TOP}Challenge 3\n")).starts_with("creature Hag\n"), "{head}");
    }
}

#[test]
fn wrapped_lines_and_page_breaks() {
    let text = imported(&format!(
        "Hag\n{TOP}STR DEX CON INT WIS CHA\n16 (+3) 8 (&minus;1) 14 (+2) 8 (-1) 14 (+2) 14\n(+2)\nSaving Throws Dex +1,\nCha +8
Senses passive Perception\n23\nChallenge 3 (700\nXP)\nInnate Spellcasting. The hag casts these:\nAt will: light, mage\nhand
Magic Resistance. The hag shrugs.\nActions\nBite. {SWING}\n\\column\n{CUT}.\n\\page\nLegendary Actions (2/Round)\nSnap. The hag makes one bite attack.\n"
    ));
    let expected = [
        "str 16, dex 8, con 14, int 8, wis 14, cha 14",
        "save dex +1, save cha +8",
        "passive perception 23",
        "trait Innate Spellcasting",
        "trait Magic Resistance (variant)",
        "legendary uses 2",
        "spells at will: Light, Mage Hand",
        "action Bite: attack +5, reach 5, 1d8+3 slashing",
        "legendary Snap: use Bite",
    ];
    assert_eq!(figures(&text), expected);
}
