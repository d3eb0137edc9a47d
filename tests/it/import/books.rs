//! Stat blocks as other publishers, chats and notes put them.

use serde_json::json;

use super::imported;
use crate::support::{Folder, assert_says, enc};

const TOP: &str = "Medium humanoid, neutral\nArmor Class 15\nHit Points 52\nChallenge 2 (450 XP)\n";
const WEAPONS: &str = "Hook. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.
Barbed Tail Lash. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) piercing damage.
Howl. Each creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be frightened for 1 minute.";

/// A monster with the usual weapons, and one more action.
fn source(name: &str, words: &str) -> String {
    let others = WEAPONS.lines().filter_map(|line| line.split_once(". "));
    let actions: Vec<_> =
        others.chain([(name, words)]).map(|(name, desc)| json!({"name": name, "desc": desc})).collect();
    json!({"name": "Mudling", "armor_class": 12, "challenge_rating": "1", "actions": actions}).to_string()
}

/// Gives the line that starts with `start`, and whether the summary lists anything.
fn read(start: &str, name: &str, words: &str) -> (String, bool) {
    let source = source(name, words);
    let text = imported(&source);
    let line = text.lines().find_map(|line| line.trim().strip_prefix(start)).unwrap_or_default();
    (line.to_owned(), enc(&["import", "-", "--json"], &source).json()["summary"]["unread"] != json!([]))
}

#[test]
fn an_action_is_read_by_its_kind_and_flagged_where_only_a_part_is_certain() {
    for (words, figures, is_flagged) in [
        (
            "Melee Weapon Attack: +5 to hit, 10 ft., one target, 6 (1d6+3) cold + 5 (2d4) fire.",
            "attack +5, reach 10, 1d6+3 cold, 2d4 fire",
            false,
        ),
        (
            "Ranged Weapon Attack: +4 to hit 20/60' one target 4 (1d4+2) piercing damage.",
            "attack +4, range 20/60, 1d4+2 piercing",
            false,
        ),
        (
            "Melee Weapon Attack +5 to hit, reach 5 ft., one target, Hit 6 (1d6 + 3) acid damage.",
            "attack +5, reach 5, 1d6+3 acid",
            false,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 3) acid damage.",
            "attack +5, reach 5, 1d6+3 acid",
            true,
        ),
        ("Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 60 (1d6 + 3) acid damage.", "", true),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) acid damage plus 7 (2d6) fire damage during a full moon.",
            "attack +5, reach 5, 1d6+3 acid",
            true,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) acid damage. The target makes a DC 12 Strength saving throw  falling prone on a failure.",
            "attack +5, reach 5, 1d6+3 acid, save str 12, prone",
            false,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1 acid damage, and the target must save or hum.",
            "attack +5, reach 5, 1 acid",
            false,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3).",
            "attack +5, reach 5, 1d6+3 damage",
            true,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) acid, cold, or fire damage, depending on its mood.",
            "attack +5, reach 5, 1d6+3 acid or cold or fire",
            true,
        ),
        (
            "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) teeth fall out.",
            "",
            true,
        ),
        ("The mudling uses Mud.", "", true),
        ("One ally within 30 feet of the mudling regains 9 (2d8) hit points.", "", true),
        (
            "Melee Power Attack: +7 to hit, reach 5 ft., one creature. Hit: 14 (3d6 + 4) psychic damage.",
            "attack +7, reach 5, 3d6+4 psychic",
            false,
        ),
        (
            "The target must succeed on a DC 14 Constitution saving throw or be poisoned for one minute. It repeats the saving throw at the end of its turns. On a failure, it takes 7 (2d6) poison damage.",
            "save con 14, poisoned for 1 minute save ends con 14",
            true,
        ),
        (
            "All creatures within 30 feet must succeed on a DC 12 Wisdom saving throw or be stunned until end of their next turn.",
            "save wis 12, emanation 30, stunned until end of next turn",
            false,
        ),
        (
            "The target must succeed on a DC 12 Strength saving throw or be restrained (save ends at end of turn).",
            "save str 12, restrained save ends str 12",
            false,
        ),
        (
            "The target must succeed on a DC 14 Constitution saving throw or gain one level of exhaustion.",
            "save con 14, exhaustion",
            false,
        ),
        (
            "Each creature in a 15- foot cone takes 10 (3d6) acid damage unless it succeeds on a DC 12 Dexterity saving throw.",
            "save dex 12, cone 15, 3d6 acid",
            true,
        ),
        (
            "A bolt strikes one creature within 60 feet, dealing 18 (4d8) acid damage. A successful DC 14 Dexterity saving throw halves the damage.",
            "save dex 14, range 60, 4d8 acid, half",
            true,
        ),
        (
            "Mud fills a 20-foot-radius sphere. Each creature in it makes a DC 13 Dex save taking 7 (2d6) acid on a failed save or half damage if made.",
            "save dex 13, sphere 20, 2d6 acid, half",
            false,
        ),
        (
            "Mud bursts in a 15' cone. All in it take 7 (2d6) acid damage, or half damage with a successful DC 13 Dexterity saving throw.",
            "save dex 13, cone 15, 2d6 acid, half",
            true,
        ),
        (
            "All near it take 7 (2d6) acid damage per pot that it has drunk, or half damage with a successful DC 13 Dexterity saving throw.",
            "",
            true,
        ),
        (
            "The target must succeed on a DC 12 Wisdom saving throw or be frightened for 1d4 rounds.",
            "save wis 12, frightened for 2 rounds",
            true,
        ),
    ] {
        assert_eq!(read("action Mud: ", "Mud", words), (figures.to_owned(), is_flagged), "{words}");
    }
    let spit = "Ranged Spell Attack: +4 to hit, range 60 ft., one target. Hit: 5 (1d10) acid damage.";
    assert_eq!(
        read("action Mud: ", "Mud (1st-Level; 2/Day)", spit),
        ("attack +4, range 60, 1d10 acid, uses 2".to_owned(), true)
    );
}

#[test]
fn a_multiattack_is_read_by_its_kind_and_a_rider_does_not_cost_it() {
    for (words, routine, is_flagged) in [
        (
            "Old Muddy attacks with her hook and twice with her tail lashes.",
            "1 Hook, 2 Barbed Tail Lash",
            false,
        ),
        ("Howl then two Hooks.", "1 Howl, 2 Hook", false),
        (
            "The mudling makes three attacks, only one of which can be a hook attack.",
            "2 Barbed Tail Lash, 1 Hook or Barbed Tail Lash",
            false,
        ),
        ("The mudling makes two hook attacks against different targets.", "2 Hook", true),
        ("The mudling makes two attacks with its hook and lash.", "", true),
    ] {
        assert_eq!(read("multiattack ", "Multiattack", words), (routine.to_owned(), is_flagged), "{words}");
    }
}

#[test]
fn an_unknown_word_costs_only_itself_unless_it_may_limit_the_list() {
    let with = |list: &str| {
        imported(&json!({"name": "Mudling", "armor_class": 9, "challenge_rating": "1", "condition_immunities": list}).to_string())
    };
    assert_says(&with("charmed, boredom, prone"), &["immune charmed prone", "Not read: Immune: boredom\n"]);
    assert!(!with("charmed, prone while in mud").contains("immune charmed"));
}

#[test]
fn a_pasted_block_is_found_and_named_however_its_top_is_laid_out() {
    for (source, wanted) in [
        ("## Mudling\nHP: 9\nAC: 12\nChallenge: 1/8\n", "creature Mudling\n  cr 1/8"),
        (
            "## Mudling (CR 3)\n*It has always lived in this ditch.*\n**Small Fey, Neutral**\nAC 12\nHP 9\n",
            "creature Mudling\n  cr 3, type fey",
        ),
        (
            "Mudling\n**Armor Class.** 12\n**Hit Points.** 9\nSenses Darkvision 60ft., Passive Perception 9\n**Challenge.** 1\n",
            "cr 1",
        ),
        ("*Small Fey (Goblin), Neutral*\nAC 12\nHP 9\nCR 1\n", "creature Note\n  cr 1, type fey"),
        (
            "Here it is:\n```json\n{\"name\": \"Mudling\", \"ac\": [12], \"cr\": \"1\"}\n```\n",
            "creature Mudling",
        ),
        ("```statblock\nname: Mudling\nimage: ![[mud.png]]\ncr: 1\nhp: 9\n```\n", "creature Mudling"),
        ("name,cr,initiativeBonus\nMudling,1,4\n", "init +4"),
    ] {
        assert_says(&Folder::with(&[("Note.md", source)]).enc(&["import", "Note.md"]).ok(), &[wanted]);
    }
    let text = imported(&format!(
        "Mudling\n{TOP}Slick. The mudling is hard to hold\nSquelch. The mudling cannot sneak.\n"
    ));
    assert_says(&text, &["trait Slick\n", "trait Squelch\n"]);
}

#[test]
fn mythic_actions_are_a_second_phase() {
    let text = imported(&format!(
        "Mudling\n{TOP}Rise (Mythic Trait). If the mudling would drop, its hit point total instead resets to 70.\n\
         Actions\n{WEAPONS}\nMythic Actions\nWhile it has risen, it can use these.\nRend. The mudling makes one hook attack.\n"
    ));
    let (first, second) = text.split_once("creature Mythic Mudling").unwrap();
    assert!(!first.contains("Rend"));
    assert_says(
        second,
        &["hp 70", "legendary Rend: use Hook", "encounter\n  Mudling\n  phase 2\n    Mythic Mudling\n"],
    );
}

#[test]
fn foundry_goes_by_the_files_order_and_fills_in_saves_and_two_hands() {
    let actor = |words: &str, more: &str| {
        let base = r#"{"number": 1, "denomination": 8, "types": ["slashing"]}"#;
        let extra = r#"{"parts": [{"number": 1, "denomination": 4, "types": ["fire"]}]}"#;
        let activities = format!(
            r#"{{"z": {{"type": "attack"}}, "a": {{"type": "attack", "damage": {extra}}},
                "s": {{"type": "save", "save": {{"ability": ["str"], "dc": {{"formula": "11"}}}}}}}}"#
        );
        imported(&format!(
            r#"{{"name": "Raider", "type": "npc", "system": {{"abilities": {{"str": {{"value": 14}}}}, "details": {{"cr": 1}},
                "resources": {{"legact": {{"max": 3}}, "lair": {{"value": true}}}}}},
                "items": [{{"name": "Axe", "type": "weapon", "system": {{"damage": {{"base": {base}}}, "activities": {activities},
                "description": {{"value": "[[/attack extended]]. [[/damage extended]]{words}"}} {more}}}}}]}}"#
        ))
    };
    assert_says(&actor(".", ""), &["Axe: attack +4, reach 5, 1d8+2 slashing\n", "legendary uses 3, lair 4"]);
    assert_says(&actor(".", r#", "range": {"reach": 5, "value": 60}"#), &["reach 5, range 60"]);
    assert_says(
        &actor(", or [[/damage attackMode=twoHanded]] damage if used with two hands.", ""),
        &["or 1d10+2 slashing if two-handed"],
    );
    assert_says(
        &actor(". The target must succeed on a [[/save]] saving throw or be knocked prone.", ""),
        &["save str 11, prone"],
    );
}

#[test]
fn a_foundry_caster_keeps_the_spells_of_its_edition() {
    let actor = |rules: &str| {
        let words = "Its spellcasting ability is Wisdom (spell save DC 12).<br>At will: inflict wounds";
        let items =
            [json!({"name": "Spellcasting", "type": "feat", "system": {"description": {"value": words}}})];
        let system = json!({"details": {"cr": 1}, "source": {"rules": rules}});
        imported(&json!({"name": "Hermit", "type": "npc", "system": system, "items": items}).to_string())
    };
    assert!(actor("2014").starts_with("edition 2014\n") && actor("2024").starts_with("creature "));
}

#[test]
fn a_trait_gets_the_built_in_rule_only_if_its_words_agree() {
    for (line, name) in [
        ("Pack Tactics. Advantage on attacks if an ally is within 5 ft. of the target.", "Pack Tactics"),
        ("Pack Tactics. It howls when an ally is within 5 feet.", "Pack Tactics (variant)"),
        ("Blood Frenzy. While bloodied, it has one more reaction.", "Blood Frenzy (variant)"),
        ("Sunlight Sensitivity. It turns to stone in the sun.", "Sunlight Sensitivity (variant)"),
        (
            "Sunlight Sensitivity. In sunlight, it has Disadvantage on checks and attacks.",
            "Sunlight Sensitivity",
        ),
        (
            "Magic Resistance. It has advantage on saves against spells of 3rd level or lower.",
            "Magic Resistance (variant)",
        ),
        ("Undead Fortitude. At 0 it makes a save of 10 + the damage taken.", "Undead Fortitude (variant)"),
        (
            "Legendary Resistance. When it fails a save, it can lose 20 hit points to succeed.",
            "Legendary Resistance (variant)",
        ),
        (
            "Regeneration. It regains 10 hit points at the start of its turn if it is in water.",
            "Regeneration (variant): heal 10",
        ),
        (
            "Regeneration. It regains 10 hit points at the start of its turn if it has at least 1 hit point.",
            "Regeneration: heal 10",
        ),
        ("Keen smell. It can follow any trail.", "Keen smell"),
    ] {
        let text = imported(&format!("Mudling\n{TOP}Soft. The mudling is soft.\n{line}\n"));
        assert!(text.contains(&format!("  trait {name}\n")), "{text}");
    }
}

#[test]
fn a_bite_keeps_every_state_that_its_target_may_be_in() {
    let words = "Melee Weapon Attack: +5 to hit, reach 5 ft., one willing creature, or a creature that is grappled by the \
        mudling, incapacitated, or restrained. Hit: 6 (1d6 + 3) piercing damage.";
    assert_says(
        &read("action Bite: ", "Bite", words).0,
        &["only if target-held or target-incapacitated or target-restrained or willing"],
    );
}

#[test]
fn an_unusual_line_gives_its_figures_or_is_listed() {
    let caster = "Spellcasting. Its spellcasting ability is Charisma (spell save DC 13).\n";
    let hit = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage";
    for (lines, piece, is_listed) in [
        (
            format!("{caster}Cantrips (at will): fire bolt\n1st-3rd level (2 3rd-level slots): shatter, fireball"),
            "spells at will: Fire Bolt spells Shatter, Fireball pool third-level slots 2",
            false,
        ),
        (format!("{caster}At will: light, fire bolt\n3/long rest: fly"), "Light, Fire Bolt spells 3/day: Fly", false),
        (format!("{caster}At will: light, fire bolt\n1/week each: fly"), "at will: Light, Fire Bolt", true),
        (format!("{caster}1/day each: fireball (8d8)"), "Fireball (8d8)", true),
        (
            "Innate Spellcasting (1/Day). It can innately cast fireball (spell save DC 13) as a 5th-level spell.".to_owned(),
            "spells 1/day: Fireball at level 5",
            false,
        ),
        ("STR DEX CON INT WIS CHA\n+3 +2 +2 -1 +1 +0".to_owned(), "Not read: Modifiers", true),
        ("Challenge 3 (Elite; 1,400 XP)".to_owned(), "xp 1400", false),
        ("Challenge 3 (700 XP) or 4 (1,100 XP) in lair".to_owned(), "lair xp 1100", false),
        ("Skills Stealth +4 (+6 in forests), Perception +3".to_owned(), "skill perception +3", true),
        ("Senses darkvision 60 ft., tremorsense 1,000 ft.".to_owned(), "tremorsense 1000", false),
        (format!("Actions\nBite (Wolf Form Only). {hit}."), "detail: Wolf form only.", false),
        (
            format!("Actions\nSting. {hit}, and the target is poisoned for 1 minute (DC 15 Constitution save ends)."),
            "poisoned for 1 minute save ends con 15",
            false,
        ),
        (
            "Actions\nBlast. Dexterity Saving Throw: DC 13, each creature in a 60-foot-long, 10-foot-wide Line. Failure: 14 (4d6) Fire damage.".to_owned(),
            "detail: The line is 10 feet wide.",
            false,
        ),
        (format!("Actions\nBite. {}.", hit.replace("5 ft.", "1.5 m")), "reach 1.5 m", true),
        (
            "Legendary Actions\nIt can take 3 legendary actions (4 in its lair).\n- **Quake:** Shakes.\n- **Move:** Moves.".to_owned(),
            "legendary uses 3, lair 4 legendary Quake text: Shakes. legendary Move",
            false,
        ),
        ("Legendary Actions\nIt can take one legendary action per player character.".to_owned(), "Not read", true),
    ] {
        let source = format!("Mudling\n{TOP}{lines}\n");
        assert_says(&imported(&source), &[piece]);
        let unread = enc(&["import", "-", "--json"], &source).json()["summary"]["unread"].take();
        assert_eq!(unread != json!([]), is_listed, "{lines}");
    }
}

#[test]
fn a_multiattack_keeps_its_plain_part_and_invents_no_other() {
    for words in [
        "The mudling makes two Hook attacks, or three if it is raging.",
        "The mudling makes two Hook attacks and can use Howl before or after them.",
        "The mudling makes two Hook attacks and casts a cantrip.",
        "In mud form, the mudling makes two Hook attacks. In dry form, it crumbles.",
    ] {
        assert_eq!(read("multiattack ", "Multiattack", words), ("2 Hook".to_owned(), true), "{words}");
        assert_eq!(imported(&source("Multiattack", words)).matches("multiattack").count(), 1, "{words}");
    }
}

#[test]
fn entries_that_only_lead_up_to_others_are_no_actions() {
    let breath = "It exhales in a 15-foot cone. Each creature in it must succeed on a DC 12 Constitution saving throw or take 7 (2d6) cold damage.";
    let source = json!({
        "name": "Mudling", "armor_class": 12, "challenge_rating": "1",
        "actions": [
            {"name": "Breath Weapons (Recharge 5-6)", "desc": "It uses one of the following breath weapons:"},
            {"name": "Frost Breath", "desc": breath}, {"name": "Mud Breath", "desc": breath},
        ],
        "legendary_actions": [{"name": "The mudling can take 2 legendary actions", "desc": "One at a time."}],
    });
    let text = imported(&source.to_string());
    assert_says(&text, &["legendary uses 2", "2d6 cold, recharge 5", "2d6 cold, cost 1 Frost Breath"]);
    assert!(!text.contains("action Breath Weapons") && !text.contains("legendary The"), "{text}");
}
