//! Spells in a fight: from a stat block's lists, on a row, and countered.

use super::Fight;
use crate::support::assert_says;

/// A Witch with some more lines, and a Seer who can counter her. It is the Witch's turn.
fn with(edition: u16, lines: &str, seer: &str) -> Fight {
    Fight::of(&format!(
        "edition {edition}\nspell Jolt\n  level 1, range 60\n  action: 4 lightning, grows 3\n\
         creature Witch\n  cr 3, ac 10, hp 40, con 10\n  action Spellcasting: spellcasting int, spell dc 99\n  {lines}\n\
         creature Seer\n  cr 3, ac 10, hp 90, int 10, wis 10, dex 10\n  action Spellcasting: spellcasting int, spell dc 99\n  \
         spells 1/day: Counterspell\n  action Staff: attack +40, reach 5, 1 bludgeoning\n\
         encounter\n  Witch\n  allies\n    Seer\n  initiative\n  > 20 Witch: hp 40/40\n    10 Seer: hp 90/90{seer}\n"
    ))
}

#[test]
fn a_spell_takes_a_slot_of_its_own_level_and_a_higher_one_is_offered() {
    let fight = with(2014, "pool first-level slots 1, pool second-level slots 1\n  spells Jolt", "");
    fight.play("use Witch Jolt Seer");
    assert_eq!(fight.row("Seer"), "hp 86/90");
    assert_says(&fight.refusal("use Witch Jolt Seer"), &["`--slot 2`"]);
    fight.play("use Witch Jolt Seer --slot 2");
    assert_eq!(fight.row("Seer"), "hp 79/90");
    assert!(!fight.refusal("use Witch Jolt Seer").contains("--slot"));
}

#[test]
fn the_dm_can_choose_the_slot() {
    let fight = with(2014, "pool first-level slots 1, pool third-level slots 1\n  spells Jolt", "");
    fight.play("use Witch Jolt Seer --slot 3");
    assert_eq!([fight.row("Witch"), fight.row("Seer")], ["hp 40/40, used third-level slots", "hp 80/90"]);
}

#[test]
fn a_listed_spell_has_its_casters_dc_and_its_stated_level() {
    let fight = with(2024, "spells 1/day: Fireball at level 5", "");
    let played = fight.play("use Witch Fireball Seer");
    assert_says(&played, &["DC 99", "10d6"]);
    assert_says(&fight.refusal("use Witch Fireball Seer"), &["Fireball"]);
}

#[test]
fn counterspell_stops_a_spell_in_each_edition_and_only_when_it_is_taken() {
    for edition in [2014, 2024] {
        let fight = with(edition, "spells at will: Jolt\n  action Claw: 1 slashing", "");
        assert_eq!(fight.reminders("use Witch Claw Seer"), "");
        assert_says(&fight.reminders("use Witch Jolt Seer"), &["Counterspell", "`--react Seer`"]);
        assert_eq!(fight.events("use Witch Jolt Seer --react Seer", "countered").len(), 1);
        assert_says(&fight.row("Seer"), &["hp 85/90", "used Counterspell"]);
    }
}

#[test]
fn in_2014_a_higher_spell_takes_a_check_to_counter() {
    let fight = with(2014, "spells at will: Jolt at level 5", "");
    assert_eq!(fight.events("use Witch Jolt Seer --react Seer", "check")[0]["dc"], 15);
}

#[test]
fn a_spells_name_on_a_row_brings_its_effect_until_concentration_ends() {
    let fight = with(2024, "", ", Hold Person by Witch");
    assert_says(&fight.refusal("use Seer Staff Witch"), &["paralyzed"]);
    fight.play("damage Witch 40");
    assert_eq!(fight.row("Seer"), "hp 90/90");
}

#[test]
fn brackets_on_a_row_replace_what_the_spell_says() {
    let fight = with(2024, "", ", Hold Person (ac -1) by Witch");
    assert_eq!(fight.events("use Seer Staff Witch", "hit").len(), 1);
}

#[test]
fn what_a_spell_does_later_ends_with_its_concentration_but_a_fall_does_not() {
    let spell = "spell Vines\n  level 1, duration 1 minute, concentration\n  action: self effect Vines\n  \
        also action Lash: requires Vines, restrained, prone\n";
    let fight = Fight::of(
        &with(2024, "spells at will: Vines", "").text().replace("spell Jolt", &format!("{spell}spell Jolt")),
    );
    assert_says(&fight.refusal("use Witch Lash Seer"), &["requires Vines"]);
    fight.play("use Witch Vines");
    fight.play("use Witch Lash Seer");
    assert_says(&fight.row("Seer"), &["restrained"]);
    fight.play("remove Witch concentrating");
    assert_eq!(fight.row("Seer"), "hp 90/90, prone");
}

#[test]
fn aid_grows_with_its_slot() {
    let fight = with(2014, "pool third-level slots 1\n  spells Aid", "");
    fight.play("use Witch Aid Seer");
    assert_eq!(fight.hp("Seer"), [100, 100]);
}

#[test]
fn dispel_magic_ends_a_low_spell_and_takes_a_check_for_a_high_one() {
    let fight = with(2024, "spells at will: Dispel Magic", ", Bless, Foresight, blinded, Luck");
    let all = fight.run("use Witch Dispel Magic Seer --seed 2 --json").json();
    let events = |name: &str| {
        all["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|own| own["event"] == name)
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!((events("check").len(), &events("check")[0]["dc"]), (1, &19.into()));
    assert_says(&events("skipped")[0].to_string(), &["Luck"]);
    assert_says(&fight.row("Seer"), &["blinded", "Luck"]);
    assert!(!fight.row("Seer").contains("Bless"));
    assert_eq!(fight.row("Seer").contains("Foresight"), events("check")[0]["success"] == false);
}

#[test]
fn dispel_magic_knows_a_condition_by_the_spell_that_gave_it_and_its_slot() {
    for (spell, checks) in [("Hold Person", 0), ("Hold Person at level 4", 1)] {
        let fight = with(2024, &format!("spells at will: {spell}, Dispel Magic"), "");
        fight.play("use Witch Hold Person Seer");
        assert_eq!(fight.events("use Witch Dispel Magic Seer", "check").len(), checks);
        assert_eq!(fight.row("Seer"), "hp 90/90");
    }
}

#[test]
fn a_restoration_lifts_only_what_the_dm_chooses() {
    let fight = with(2024, "spells at will: Greater Restoration", ", exhaustion 2, Rot (no healing, curse)");
    fight.play("use Witch Greater Restoration Seer --if choosing-exhaustion");
    assert_eq!(fight.row("Seer"), "hp 90/90, Rot (no healing, curse), exhaustion 1");
    fight.play("use Witch Greater Restoration Seer --if choosing-curse");
    assert_eq!(fight.row("Seer"), "hp 90/90, exhaustion 1");
}

#[test]
fn a_target_of_command_grovels_on_its_own_turn() {
    for (word, is_prone) in [(" --if choosing-grovel", true), ("", false)] {
        let fight = with(2024, "spells at will: Command", "");
        fight.play(&format!("use Witch Command Seer{word}"));
        assert!(!fight.row("Seer").contains("prone"));
        fight.play("next");
        assert_eq!(fight.row("Seer").contains("prone"), is_prone);
        assert_says(&fight.refusal("use Seer Staff Witch"), &["no actions"]);
    }
}

#[test]
fn a_spell_for_its_caster_alone_needs_no_target() {
    let fight = with(2024, "spells at will: Invisibility (self only)", "");
    fight.play("use Witch Invisibility");
    assert_says(&fight.row("Witch"), &["invisible"]);
    assert_says(
        &with(2024, "spells at will: Invisibility", "").refusal("use Witch Invisibility"),
        &["needs a target"],
    );
}

#[test]
fn a_spell_on_its_own_casters_row_ends_with_their_concentration() {
    let fight = Fight::with(["hp 30/30", "", ""]);
    fight.play("add Aria Haste by Aria");
    assert_says(&fight.row("Aria"), &["Haste by Aria"]);
    fight.play("remove Aria concentrating");
    assert_eq!(fight.row("Aria"), "hp 30/30");
}

#[test]
fn a_players_spell_on_a_row_says_what_is_left_to_the_dm_at_the_right_moment() {
    let fight = Fight::with(["hp 30/30", "hp 52/52", "hp 40/40"]);
    assert_says(&fight.reminders("add Brom Haste by Aria"), &["Haste on Brom", "one more action"]);
    fight.play("add Aria Spirit Guardians by Aria");
    assert_eq!(fight.reminders("next"), "");
    assert_says(&fight.reminders("next"), &["Spirit Guardians on Aria", "Wisdom Saving Throw"]);
}

#[test]
fn a_spell_on_the_row_of_someone_it_cannot_affect_is_pointed_out() {
    for (kind, warnings) in [("type giant", 1), ("type humanoid", 0)] {
        let fight = with(2024, kind, "");
        assert_eq!(fight.events("add Witch Hold Person by Seer", "warning").len(), warnings);
    }
}

#[test]
fn a_spell_that_is_all_choices_asks_for_one_and_one_that_lasts_names_what_it_allows() {
    let fight = with(2014, "spells 1/day: Fire Shield, Spiritual Weapon", "");
    assert_says(&fight.refusal("use Witch Fire Shield"), &["needs a choice", "`--if warm`"]);
    fight.play("use Witch Fire Shield --if warm");
    assert_says(
        &fight.reminders("use Witch Spiritual Weapon Seer"),
        &["`use Witch Spiritual Weapon Strike NAMES`"],
    );
}
