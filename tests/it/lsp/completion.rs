//! Completion knows its place.

use serde_json::{Value, json};

use crate::support::Client;

fn complete(text: &str, context: Value) -> (Client, Vec<Value>) {
    let mut client = Client::editing(text);
    let items = client.ask_here("completion", json!({"context": context}));
    (client, items.get("items").unwrap_or(&items).as_array().cloned().unwrap_or_default())
}

/// Choosing `label` must leave `line` as the last line, and `absent` must not be on offer.
#[track_caller]
fn offers(text: &str, label: &str, line: &str, absent: &str) -> Value {
    let (mut client, items) = complete(text, Value::Null);
    assert!(items.iter().all(|item| item["label"] != absent), "{text} offers {absent}");
    let item = items
        .into_iter()
        .find(|item| item["label"] == label)
        .unwrap_or_else(|| panic!("{text} does not offer {label}"));
    client.apply(&client.uri.clone(), &json!([item["textEdit"]]));
    assert_eq!(client.text().lines().last().unwrap(), line);
    item
}

#[test]
fn keywords_and_their_arguments() {
    offers("enc$0", "encounter", "encounter", "target");
    offers("encounter\n  tre$0", "treasure:", "  treasure:", "cr");
    offers("edition $0", "2014", "edition 2014", "Ogre");
    offers("encounter\n  target m$0", "moderate", "  target moderate", "deadly");
    offers(
        "party\n  Aria: 3\n  Brom: 3\nencounter\n  absent Aria, $0",
        "Brom",
        "  absent Aria, Brom",
        "Ogre",
    );
}

#[test]
fn properties_and_values() {
    offers("encounter\n  Ogre: hp 9, mi$0", "minor", "  Ogre: hp 9, minor", "level");
    offers("encounter\n  2 [[Gob$0]]", "Goblin Boss", "  2 [[Goblin Boss]]", "cr");
    offers("encounter\n  Hag: cr 1/$0", "1/4", "  Hag: cr 1/4", "hp");
    offers("encounter\n  2 Hag cr $0", "3", "  2 Hag cr 3", "Ogre");
    offers("encounter\n  Rex: like dire w$0", "Dire Wolf", "  Rex: like Dire Wolf", "cr");
    offers("party\n  Aria: level 3, wi$0", "wizard", "  Aria: level 3, wizard", "minor");
    offers("creature Hag\n  resist cold f$0", "fire", "  resist cold fire", "cr");
    offers(
        "creature Hag\n  action Claw: attack +5, 2d6 sl$0",
        "slashing",
        "  action Claw: attack +5, 2d6 slashing",
        "prone",
    );
    offers(
        "encounter\n  Ogre\n  initiative\n    9 Ogre: hp 3/68, pr$0",
        "prone",
        "    9 Ogre: hp 3/68, prone",
        "Ogre",
    );
    offers("encounter\n  2 Ogre\n  initiative\n    9 $0", "Ogre 2", "    9 Ogre 2", "Wolf");
}

#[test]
fn monsters_show_their_cr_and_the_tier_that_they_would_give() {
    let detail = |typed: &str, label: &str, line: &str| {
        offers(
            &format!("creature Hag: cr 3\nparty 4x level 3\nencounter\n  Ogre\n{typed}"),
            label,
            line,
            "cr",
        )["detail"]
            .take()
    };
    assert_eq!(detail("  dire wo$0", "Dire Wolf", "  Dire Wolf"), "CR 1 → ▰▰▱ Moderate");
    assert_eq!(detail("  Wo$0", "Wolf", "  Wolf"), "CR 1/4 → ▰▱▱ Low");
    assert_eq!(detail("  - 3 $0", "Hag", "  - 3 Hag"), "CR 3 → ▰▰▰ High");
    assert_eq!(detail("  1 Wolf + 2 Ha$0", "Harpy", "  1 Wolf + 2 Harpy"), "CR 1 → ▰▰▱ Moderate");
    assert_eq!(detail("  allies\n  $0", "Hag", "  Hag"), "CR 3 → ▱▱▱ Trivial");
}

#[test]
fn nothing_is_offered_in_free_text_or_when_a_space_ends_a_name() {
    for text in [
        "encounter The $0",
        "encounter\n  Ogre # a $0",
        "encounter\n  note: a $0",
        "encounter\n  Ogre \"Gr$0",
        "party\n  Aria: level 3 $0",
    ] {
        assert_eq!(complete(text, Value::Null).1.len(), 0, "{text}");
    }
    let after_space = |text| complete(text, json!({"triggerKind": 2, "triggerCharacter": " "})).1.len();
    assert_eq!([after_space("encounter\n  Ogre $0"), after_space("encounter\n  $0")], [0, 0]);
    assert!(after_space("encounter\n  3 $0") > 1000);
}

#[test]
fn every_name_that_resolves_is_offered_and_an_exact_one_comes_first() {
    for (typed, first) in [
        ("4 Goblin", "Goblin"),
        ("2 Orc", "Orc"),
        ("Thug", "Thug"),
        ("3 wolves", "Wolf"),
        ("2 dire wolv", "Dire Wolf"),
        ("mind flayer", "Mind Flayer"),
        ("Rex: like Mage", "Mage"),
        ("allies", "allies"),
    ] {
        let (_, items) = complete(&format!("encounter\n  {typed}$0"), Value::Null);
        let best = items.iter().min_by_key(|item| item["sortText"].as_str().unwrap()).unwrap();
        assert_eq!(best["label"], first, "{typed}");
        let filter = best["filterText"].as_str().unwrap().to_lowercase();
        assert!(typed.to_lowercase().ends_with(&filter), "an editor would hide {best}");
    }
}

#[test]
fn a_choice_replaces_the_whole_of_the_name_or_word_that_the_cursor_is_in() {
    offers("encounter\n  Bug$0bear", "Bugbear Stalker", "  Bugbear Stalker", "cr");
    offers("encounter\n  2 Bug$0bear Stalker: hp 9", "Bugbear Warrior", "  2 Bugbear Warrior: hp 9", "cr");
    offers("encounter\n  Gob$0 + 2 Wolf", "Goblin", "  Goblin + 2 Wolf", "cr");
    offers("encounter\n  Ogre: hi$0dden, hp 9", "hidden", "  Ogre: hidden, hp 9", "Ogre");
}

#[test]
fn spells_in_a_list_and_on_a_row() {
    offers(
        "creature Hag: cr 1\n  spells at will: Light, Hold P$0",
        "Hold Person",
        "  spells at will: Light, Hold Person",
        "Ogre",
    );
    offers(
        "spell Bog Lights\n  level 1, duration 1 minute\nencounter\nOgre\ninitiative\n  12 Ogre: Bog$0",
        "Bog Lights",
        "  12 Ogre: Bog Lights",
        "Ogre",
    );
}

#[test]
fn a_characters_block_and_options() {
    offers("party\n  Aria: level 3\ncharacter A$0", "Aria", "character Aria", "Ogre");
    offers("character Aria\n  sub$0", "subclass", "  subclass", "legendary");
    offers("character Aria\n  items Shield, +1 Lo$0", "Longsword", "  items Shield, +1 Longsword", "Evoker");
    offers(
        "party\n  Aria: level 3, subclass Ev$0",
        "Evoker",
        "  Aria: level 3, subclass Evoker",
        "Longsword",
    );
}
