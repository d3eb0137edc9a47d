//! Open5e's monsters. Versions 1 and 2 never use one key for two things, so one reader takes both.

use serde_json::Value;

use super::value::{ABILITY_NAMES, defences, features, first, items, rest, speeds, text, whole};
use crate::content::FeatureKind;
use crate::import::record::SourceMonster;
use crate::text::joined;

/// With those that only repeat others, or link to the site.
const KNOWN: &str = "name slug key cr challenge_rating challenge_rating_text challenge_rating_decimal experience_points
    size type armor_class hit_points hit_dice speed speed_all initiative_bonus ability_scores modifiers saving_throws
    saving_throws_all skill_bonuses_all strength dexterity constitution intelligence wisdom charisma strength_save
    dexterity_save constitution_save intelligence_save wisdom_save charisma_save resistances_and_immunities
    damage_resistances damage_immunities condition_immunities damage_vulnerabilities traits special_abilities actions
    bonus_actions reactions legendary_actions legendary_desc document document__slug document__url
    document__license_url spell_list languages environments url skills skill_bonuses senses perception
    passive_perception blindsight_range darkvision_range tremorsense_range truesight_range";

pub fn monster(value: &Value) -> SourceMonster {
    let mut monster = SourceMonster {
        name: text(&value["name"]),
        cr: first([&value["challenge_rating"], &value["challenge_rating_text"], &value["cr"]]),
        xp: text(&value["experience_points"]),
        sort: format!("{} {}", names(&value["size"]), names(&value["type"])),
        ac: text(&value["armor_class"]),
        hp: text(&value["hit_points"]),
        hit_dice: text(&value["hit_dice"]),
        speed: speeds(&value["speed"]),
        scores: ABILITY_NAMES.map(|name| first([&value[name], &value["ability_scores"][name]])),
        saves: ABILITY_NAMES.map(|name| {
            first([
                &value[format!("{name}_save")],
                &value["saving_throws"][name],
                &value["saving_throws_all"][name],
            ])
        }),
        init: text(&value["initiative_bonus"]),
        defences: defences(value, |value, key| {
            let lists = &value["resistances_and_immunities"];
            // Only the printed form says `from nonmagical attacks`.
            let printed = first([&value[key], &lists[format!("{key}_display")]]);
            if printed.is_empty() { names(&lists[key]) } else { printed }
        }),
        legendary: text(&value["legendary_desc"]),
        skills: first([&value["skills"], &value["skill_bonuses"]]),
        senses: senses(value),
        languages: text(value["languages"].get("as_string").unwrap_or(&value["languages"])),
        notes: rest(value, KNOWN),
        ..SourceMonster::default()
    };
    monster.note("Environments", &names(&value["environments"]));
    monster.note("Source", &names(&value["document"]));
    features(&mut monster, FeatureKind::Trait, &value["special_abilities"]);
    features(&mut monster, FeatureKind::Trait, &value["traits"]);
    let mut actions: Vec<_> = items(&value["actions"]).iter().filter(|action| action.is_object()).collect();
    actions.sort_by_key(|action| whole(&action["order_in_statblock"]));
    actions.into_iter().for_each(|one| action(&mut monster, one));
    features(&mut monster, FeatureKind::Bonus, &value["bonus_actions"]);
    features(&mut monster, FeatureKind::Reaction, &value["reactions"]);
    features(&mut monster, FeatureKind::Legendary, &value["legendary_actions"]);
    monster
}

fn senses(value: &Value) -> String {
    let keys = [
        "blindsight_range",
        "darkvision_range",
        "tremorsense_range",
        "truesight_range",
        "passive_perception",
    ];
    let sense = |key: &str| {
        Some(format!("{} {}", key.trim_end_matches("_range"), whole(&value[key]).filter(|&own| own > 0)?))
    };
    if value["senses"].is_string() {
        text(&value["senses"])
    } else {
        joined(keys.into_iter().filter_map(sense), ", ")
    }
}

fn names(value: &Value) -> String {
    joined(items(value).iter().map(|item| text(item.get("name").unwrap_or(item))), ", ")
}

/// Reads the sentence and not `attacks`, which is often wrong.
fn action(monster: &mut SourceMonster, action: &Value) {
    let (mut name, words) = (text(&action["name"]), text(&action["desc"]));
    let kind = match text(&action["action_type"]).as_str() {
        "" | "ACTION" => FeatureKind::Action,
        "BONUS_ACTION" => FeatureKind::Bonus,
        "REACTION" => FeatureKind::Reaction,
        "LEGENDARY_ACTION" => FeatureKind::Legendary,
        _ => return monster.note(&name, &words),
    };
    let (limit, figure) = (text(&action["usage_limits"]["type"]), text(&action["usage_limits"]["param"]));
    let cost =
        whole(&action["legendary_action_cost"]).filter(|&cost| cost > 1 && kind == FeatureKind::Legendary);
    if !name.contains('(') {
        name += &match limit.as_str() {
            "" => String::new(),
            "RECHARGE_ON_ROLL" | "RECHARGE" => format!(" (Recharge {figure})"),
            "PER_DAY" => format!(" ({figure}/Day)"),
            "RECHARGE_AFTER_REST" => " (Recharges after a Short or Long Rest)".to_owned(),
            other => format!(" ({other} {figure})"),
        };
        name.extend(cost.map(|cost| format!(" (Costs {cost} Actions)")));
    }
    monster.feature(kind, name, words);
}
