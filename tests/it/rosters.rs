//! Rosters as they stand in real notes: no line is lost, and none is invented.

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, each, enc, encounter, problems, show};

fn with_line(line: &str) -> String {
    format!("edition 2014\nparty 4x level 5\nencounter\n  {line}\n")
}

fn roster(encounter: &Value) -> String {
    let entry = |one: &Value| {
        format!("{} {}", one["count"], one["nickname"].as_str().or(one["name"].as_str()).unwrap())
    };
    encounter["creatures"].as_array().unwrap().iter().map(entry).collect::<Vec<_>>().join(", ")
}

#[test]
fn what_has_one_meaning_is_read_and_tidying_loses_none_of_it() {
    for (line, meant, kept) in [
        ("three bandits and two thugs.", "3 Bandit, 2 Thug", "Thug"),
        ("Ogre: hp 40.", "1 Ogre", "hp 40"),
        ("Ogre (MM p. 237)", "1 Ogre", "MM p. 237"),
        ("2 Ogres, MM 237", "2 Ogre", "MM 237"),
        ("Ogre (CR 2, Monster Manual, page 237)", "1 Ogre", "page 237"),
        ("Goblin (MM 166) x3", "3 Goblin", "MM 166"),
        ("2 [Dire Wolves][dw]", "2 Dire Wolf", "[dw]"),
        ("2 [Goblins](goblin.md) (one is asleep)", "2 Goblin", "one is asleep"),
        ("[[Green Hag]] (coven)", "1 Green Hag (coven)", "coven"),
        ("- **Cellar:** 2 Ghouls + 1 Ghast", "2 Ghoul, 1 Ghast", "Cellar"),
        ("**Bandits:** 4 Bandit", "4 Bandit", "Bandits:"),
        ("**Ogre:** 3", "3 Ogre", "3"),
        ("- **3 Kobolds** keeping guard", "3 Kobold", "keeping guard"),
        ("3 **kobolds** hiding in the shadows, and two **wolves**", "3 Kobold, 2 Wolf", "shadows"),
        ("- 2: [[Goblin, Lookout]]", "2 Lookout", "Lookout"),
        ("- 3: Goblin, 9, 15, 2", "3 Goblin", "hp 9, ac 15, init +2"),
        ("- [[Hobgoblin, Bob], 12, 13, 2, 25]", "1 Bob", "25"),
    ] {
        let text = with_line(line);
        assert_eq!(problems(&show(&text)), [""; 0], "{line}");
        assert_eq!(roster(&encounter(&text)), meant);
        let tidied = enc(&["fmt", "-"], &text).ok();
        assert!(tidied.contains(kept), "{tidied}");
        assert_eq!(encounter(&tidied)["creatures"], encounter(&text)["creatures"]);
    }
    assert_eq!(encounter(&with_line("Guard, ally"))["creatures"][0]["side"], "ally");
}

#[test]
fn words_that_may_change_the_fight_are_asked_about() {
    for line in [
        "2 goblins riding wolves",
        "**2 goblins** riding their wolves",
        "2 [[Goblin]] (mounted on bog striders)",
        "Bandit Captain with 3 bandits",
        "Ogre or Troll",
        "2 Bog Imps or 1 Hag (CR 2)",
        "**Goblin Boss:** 2 Goblins",
        "[[Guard]] (friendly)",
        "**Wolf** (a pair)",
        "**Beholder** in its lair",
    ] {
        let shown = show(&format!("{}  Rat\n", with_line(line)));
        assert_eq!(problems(&shown), ["ambiguous-roster@4"], "{line}");
        assert_eq!(shown["encounters"][0]["difficulty"]["complete"], false);
    }
    let mut client = Client::editing("$02 goblins riding wolves");
    assert!(!client.actions().to_string().contains("comment"));
    assert_eq!(client.action("Count 2 Wolf too")["isPreferred"], false);
    assert_eq!(client.run_action("Count 2 Wolf too"), "2 goblins + 2 Wolf # riding wolves");
}

#[test]
fn other_trailing_words_can_be_made_a_comment() {
    for (line, fixed) in [
        ("3 Kobolds keeping guard", "3 Kobolds # keeping guard"),
        ("Ogre (asleep) + 2 wolves", "Ogre + 2 wolves # (asleep)"),
        ("Ogre: asleep, hp 30", "Ogre, hp 30 # asleep"),
        ("Ogre - asleep, snoring # loudly", "Ogre # asleep, snoring # loudly"),
    ] {
        let mut client = Client::editing(&with_line(&format!("$0{line}")));
        assert_says(client.diagnostics()[0]["message"].as_str().unwrap(), &["was recognised"]);
        assert_eq!(client.run_action("Make the rest a comment"), with_line(fixed));
        assert_eq!(problems(&show(client.text())), [""; 0]);
    }
    let mut client = Client::editing(&with_line("$0Cellar: 2 Ghouls"));
    assert_eq!(client.run_action("Change to `**Cellar:**`"), with_line("**Cellar:** 2 Ghouls"));
}

#[test]
fn an_unknown_name_above_the_first_monster_is_part_of_the_roster() {
    for fence in ["Ink Horror\n2 Wight", "Ink Horror\n\nedition 2014\n2 Wight", "Ink Horror"] {
        let folder =
            Folder::with(&[("n.md", &format!("```enc\n{fence}\n```\n```enc\nparty 5x level 5\n```\n"))]);
        let shown = folder.enc(&["show", "--json"]).json();
        assert_eq!(problems(&shown), ["unknown-creature@2"], "{fence}");
        assert_ne!(shown["encounters"][0]["difficulty"]["complete"], true);
    }
    assert_eq!(encounter("Ink Horror\n2 Wight\nparty 5x level 5\n")["difficulty"]["complete"], false);
}

#[test]
fn gear_is_kept_and_is_never_a_character() {
    for line in [
        "Tor: fighter, start level 5, hp 49, +1 longsword",
        "Tor: +1 longsword, fighter, start level 5, hp 49",
        "Tor: fighter, start level 5 +1 longsword, 2 daggers, hp 49",
        "Tor: fighter, a lantern, longsword +1, start level 5, hp 49",
    ] {
        let text = format!("advancement xp\nparty\n  {line}\nencounter\n  Troll\n");
        assert_eq!(problems(&show(&text)), [""; 0], "{line}");
        assert_eq!(encounter(&text)["party"], json!([{"name": "Tor", "level": 5}]));
        let tidied = enc(&["fmt", "-"], &text).ok();
        assert_eq!(encounter(&tidied)["party"], json!([{"name": "Tor", "level": 5}]), "{tidied}");
        assert_says(&Client::editing(&tidied).move_to("T$0or").hover(), &["Gear:", "longsword", "HP 49"]);
    }
    assert_eq!(problems(&show("advancement xp\nparty\n  Tor\n  +1 longsword\n")), ["misplaced@4"]);
    let party = |line| {
        encounter(&format!("advancement xp\nparty\n  {line}\nencounter\n"))["party"].as_array().unwrap().len()
    };
    assert_eq!([party("Tor, 2 wizards"), party("Tor: level 1, 2 hirelings, level 1")], [3, 3]);
}

#[test]
fn a_party_indented_below_the_monsters_is_pointed_out() {
    let text = "party 4x level 3\nencounter A\n  Owlbear\n\n  party\n    4x level 5\nencounter B\n  Troll\n";
    assert_eq!(problems(&show(text)), ["doubtful-indent@5"]);
    let levels = |title| {
        let shown = show(Client::editing(text).move_to("$0party\n    4x").run_action(title));
        assert_eq!(problems(&shown), [""; 0]);
        each(&shown["encounters"], "party/0/level")
    };
    assert_eq!(levels("Make it the party for the encounters below"), json!([3, 5]));
    assert_eq!(levels("Keep it for this encounter alone"), json!([5, 3]));
}

#[test]
fn a_monster_outdented_after_a_side_is_pointed_out_and_tidying_does_not_hide_it() {
    let text = "encounter\n  allies\n    Guard\n  Ogre\n  Wolf\n";
    assert_eq!(problems(&show(&enc(&["fmt", "-"], text).ok())), ["doubtful-indent@4"]);
    let fixed = Client::editing(text).move_to("$0Ogre").run_action("Make it an enemy").to_owned();
    assert_eq!(fixed, "encounter\n  allies\n    Guard\n  monsters\n    Ogre\n    Wolf\n");
    let waves = "encounter\n  Rat\n  wave 2\n    Guard\n  Ogre\n";
    assert_eq!(
        Client::editing(waves).move_to("$0Ogre").run_action("Move it above that wave"),
        "encounter\n  Rat\n  Ogre\n  wave 2\n    Guard\n"
    );
    assert_eq!(problems(&show("encounter\n  allies\n  Guard\n  Scout\n")), [""; 0]);
    assert_eq!(problems(&show("encounter\n  Ogre\n  creature Bog Imp: cr 1\n")), ["doubtful-indent@3"]);
}

#[test]
fn a_count_of_one_makes_a_plural_singular() {
    let text = "party 4x level 3\nencounter\n  2 owlbears\n";
    for title in ["Make this Moderate", "Remove one Owlbear"] {
        assert_eq!(
            Client::editing(text).move_to("$02 owlbears").run_action(title),
            text.replace("2 owlbears", "1 Owlbear")
        );
    }
    assert_says(&enc(&["roll", "-"], "encounter\n  1d1 wolves\n").ok(), &["1 Wolf initiative"]);
}

#[test]
fn other_rollers_dice_are_read_or_respelled() {
    for (theirs, ours) in [
        ("2d20k1", "2d20kh1"),
        ("d20+5 adv", "2d20kh1+5"),
        ("1d20 disadvantage", "2d20kl1"),
        ("2d6mi2", "2d6min2"),
        ("4d6d1", "4d6dl1"),
        ("8d6 fire", "8d6"),
        ("2d6[slashing] + 1d6 fire damage", "3d6"),
    ] {
        let mean = |dice: &str| enc(&["odds", dice, "--json"], "").json()["odds"][0]["mean_exact"].take();
        assert_eq!(mean(theirs), mean(ours), "{theirs}");
    }
    assert_eq!(
        enc(&["odds", "-", "--json"], "odds\n  roll d20 adv\n").json()["odds"][0]["mean_exact"],
        "553/40"
    );
    for (theirs, advice) in [
        ("2d6r1", "`2d6ro1`"),
        ("1w6", "`1d6`"),
        ("2d6 x 10", "`2d6*10`"),
        ("3d6!", "Exploding"),
        ("4dF", "`2d6+3`"),
    ] {
        let refused = enc(&["roll", theirs], "");
        assert_eq!(refused.status, 1, "{theirs}");
        assert_says(&refused.err, &[advice]);
    }
}

#[test]
fn a_number_picks_the_same_encounter_in_every_command() {
    let text = "party 4x level 3\nencounter Room 2\n  Ogre\nencounter Hall\n  Wolf\n";
    for command in [&["show"][..], &["roll"], &["sim", "--fights", "10"], &["export", "--to", "csv"]] {
        let printed = enc(&[command, &["-", "--encounter", "2", "--json"]].concat(), text).ok();
        assert!(printed.contains("Hall") && !printed.contains("Room 2"), "{command:?}");
    }
}

#[test]
fn in_a_campaign_a_built_encounter_is_for_its_party() {
    let folder = Folder::with(&[("campaign.enc", "edition 2014\nadvancement xp\nparty 5x start level 4\n")]);
    let built = folder.enc(&["build", "--target", "hard"]).ok();
    assert!(built.starts_with("encounter"), "{built}");
    folder.write("a.enc", built);
    assert_eq!(
        folder.enc(&["show", "a.enc", "--json"]).json()["encounters"][0]["difficulty"]["tier"],
        "hard"
    );
    assert_eq!(Folder::with(&[]).enc(&["build", "--target", "hard"]).status, 2);
}

#[test]
fn the_first_fix_for_a_plain_level_is_a_start() {
    let first = |line: &str| {
        Client::editing(&format!("advancement xp\nparty\n  $0{line}\n")).actions()[0]["title"].take()
    };
    assert_eq!(first("Aria: level 3"), "Change to `start level 3`");
    assert_eq!(first("Aria: wizard 3"), "Add `start level 3`");
}
