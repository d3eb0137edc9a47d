//! An actor's item as the sentence that its sheet shows. A `[[…]]` that cannot be filled in stays as it is.

use regex::Captures;
use serde_json::Value;

use super::formula::Actor;
use crate::import::formats::value::{first, items, pairs, text, whole};
use crate::import::prose::{Kind, pattern};
use crate::import::record::Monster;
use crate::text::joined;

#[derive(Clone, Copy)]
struct Item<'a> {
    actor: Actor<'a>,
    is_weapon: bool,
    system: &'a Value,
}

pub fn add(monster: &mut Monster, actor: Actor, value: &Value) {
    let (mut name, system) = (text(&value["name"]), &value["system"]);
    let item = Item { actor, is_weapon: value["type"] == "weapon", system };
    if !item.is_weapon && value["type"] != "feat" {
        return monster.note(if value["type"] == "spell" { "Spell" } else { "Gear" }, &name);
    }
    let main = item.activity("attack").or_else(|| pairs(&system["activities"]).next().map(|(_, one)| one));
    let activation = &main.unwrap_or(system)["activation"];
    let kind = match text(&activation["type"]).as_str() {
        _ if item.has_property("trait") => Kind::Trait,
        "action" => Kind::Action,
        "bonus" => Kind::Bonus,
        "reaction" => Kind::Reaction,
        "legendary" => Kind::Legendary,
        _ if item.is_weapon || name == "Multiattack" => Kind::Action,
        _ => Kind::Trait,
    };
    if !name.contains('(') {
        let resistances = whole(&actor.0["system"]["resources"]["legres"]["max"])
            .filter(|_| name == "Legendary Resistance");
        let usage = usage(system).or_else(|| usage(main?)).or(resistances.map(|uses| format!("{uses}/Day")));
        let cost = whole(activation.get("value").unwrap_or(&activation["cost"]))
            .filter(|&cost| cost > 1 && kind == Kind::Legendary);
        name.extend(
            usage
                .into_iter()
                .chain(cost.map(|cost| format!("Costs {cost} Actions")))
                .map(|note| format!(" ({note})")),
        );
    }
    monster.feature(kind, name, item.sentences());
}

fn usage(holder: &Value) -> Option<String> {
    let (uses, recovery) = (&holder["uses"], &holder["uses"]["recovery"][0]);
    Some(match first([&recovery["period"], &uses["per"]]).as_str() {
        "recharge" => format!("Recharge {}", text(&recovery["formula"])),
        "sr" => "Recharges after a Short or Long Rest".to_owned(),
        "day" | "lr" | "dawn" => format!("{}/Day", text(&uses["max"])),
        _ => format!("Recharge {}", whole(&holder["recharge"]["value"])?),
    })
}

pub fn without_html(html: &str) -> String {
    let text = pattern!(r"</(?:p|li|div|h\d)>|<br ?/?>").replace_all(html, "\n");
    let text = pattern!(r"<[^>]*>").replace_all(&text, "");
    let entities = [
        ("&nbsp;", " "),
        ("&rsquo;", "'"),
        ("&#39;", "'"),
        ("&quot;", "\""),
        ("&mdash;", "—"),
        ("&amp;", "&"),
    ];
    entities.iter().fold(text.trim().to_owned(), |text, (entity, letter)| text.replace(entity, letter))
}

impl<'a> Item<'a> {
    fn activity(self, kind: &str) -> Option<&'a Value> {
        pairs(&self.system["activities"]).map(|(_, one)| one).find(|one| one["type"] == kind)
    }

    fn has_property(self, name: &str) -> bool {
        items(&self.system["properties"]).iter().any(|property| property == name)
    }

    fn sentences(self) -> String {
        let mut words = without_html(&text(&self.system["description"]["value"]));
        // Older descriptions garble the heading, and ordinary weapons have none, so it comes from the data.
        if self.activity("attack").is_some() && !words.contains("[[/attack") {
            words = match words.split_once("Hit:") {
                Some((_, hit)) => format!("[[/attack extended]]. Hit: {hit}"),
                None => format!("[[/attack extended]]. [[/damage extended]]. {words}"),
            };
        }
        let links = pattern!(r"(?i)&reference\[([^\] ]+)[^\]]*\](?:\{([^}]*)\})?|@\w+\[[^\]]*\]\{([^}]*)\}");
        let words = links.replace_all(&words, |found: &Captures| {
            found.iter().flatten().last().map_or("", |last| last.as_str()).to_owned()
        });
        let filled =
            |found: &Captures| self.filled(&found[1], found[2].trim()).unwrap_or_else(|| found[0].to_owned());
        pattern!(r"\[\[(/?\w+)([^\]]*)\]\](?:\{[^}]*\})?")
            .replace_all(&words, filled)
            // Its templates end the sentence before a limit on the target.
            .replace(". that is ", " that is ")
    }

    fn filled(self, command: &str, body: &str) -> Option<String> {
        let named =
            body.split(' ').find_map(|word| self.system["activities"].get(word.strip_prefix("activity=")?));
        let has_own_figure =
            pattern!(r"(^|[ =])[+-]?\d").is_match(&pattern!(r"activity=\S+").replace(body, ""));
        match command {
            "lookup" => self.looked_up(body.split(' ').next()?, named.unwrap_or(&Value::Null)),
            "/r" | "/roll" => Some(body.to_owned()),
            "/item" => {
                let is_meant =
                    |item: &&Value| item["_id"] == body.trim_start_matches('.') || item["name"] == body;
                items(&self.actor.0["items"]).iter().find(is_meant).map(|item| text(&item["name"]))
            }
            "/damage" if has_own_figure => {
                let found = pattern!(r"(?i)^(<dice>|\d+) (?:type=)?(<type>)(?: average(?:=true)?)?$")
                    .captures(body)?;
                Some(format!("{} {}", &found[1], &found[2]))
            }
            _ if has_own_figure => None,
            "/attack" => self.heading(named.or(self.activity("attack"))?),
            "/damage" => {
                let damage = self.damage(named.or_else(|| {
                    ["attack", "save", "damage"].iter().find_map(|kind| self.activity(kind))
                })?)?;
                Some(if body.contains("extended") { format!("Hit: {damage} damage") } else { damage })
            }
            "/healing" | "/heal" => {
                let roll = self.roll(&named.or(self.activity("heal"))?["healing"], None, 0)?;
                Some(format!("{roll} Hit Points"))
            }
            _ => None,
        }
    }

    fn looked_up(self, path: &str, activity: &Value) -> Option<String> {
        let found = match path {
            "@name" => "monster".to_owned(),
            "@target.template.units" if activity["target"]["template"]["units"] == "ft" => "foot".to_owned(),
            "@target.template.type" if activity["target"]["template"]["type"] == "radius" => {
                "Emanation".to_owned()
            }
            "@target.affects.labels.statblock" => {
                match text(&activity["target"]["affects"]["count"]).as_str() {
                    "" => "each creature".to_owned(),
                    "1" => "one creature".to_owned(),
                    count => format!("{count} creatures"),
                }
            }
            "@save.dc.value" => {
                let dc = &activity["save"]["dc"];
                match text(&dc["calculation"]).as_str() {
                    "" | "flat" => self.actor.number(&dc["formula"]).filter(|&dc| dc > 0)?,
                    ability => 8 + self.actor.proficiency() + self.actor.modifier(ability),
                }
                .to_string()
            }
            _ => match self.actor.number(&path.into()) {
                Some(number) => number.to_string(),
                None => text(activity.pointer(&path.replace(['@', '.'], "/"))?),
            },
        };
        Some(found).filter(|found| !found.is_empty())
    }

    fn is_ranged(self, activity: &Value) -> bool {
        match activity["attack"]["type"]["value"].as_str() {
            Some("ranged") => true,
            Some("melee") => false,
            _ => text(&self.system["type"]["value"]).ends_with('R'),
        }
    }

    fn modifier(self, activity: &Value) -> i32 {
        let of = |ability: &str| self.actor.modifier(ability);
        match text(&activity["attack"]["ability"]).as_str() {
            "" if activity["attack"]["type"]["classification"] == "spell" => of("spellcasting"),
            "" if self.has_property("fin") || self.system["type"]["value"] == "natural" => {
                of("str").max(of("dex"))
            }
            "" if self.is_ranged(activity) => of("dex"),
            "" => of("str"),
            ability => of(ability),
        }
    }

    fn magic(self) -> i32 {
        whole(&self.system["magicalBonus"]).unwrap_or(0)
    }

    fn heading(self, activity: &Value) -> Option<String> {
        let mut bonus = self.actor.number(&activity["attack"]["bonus"])?;
        if activity["attack"]["flat"] != true {
            let proficiency =
                if whole(&self.system["proficient"]) == Some(0) { 0 } else { self.actor.proficiency() };
            bonus += self.modifier(activity) + proficiency + self.magic();
        }
        let range = if self.is_weapon && activity["range"]["override"] != true {
            &self.system["range"]
        } else {
            &activity["range"]
        };
        let (normal, long) = (whole(&range["value"]), whole(&range["long"]).filter(|&long| long > 0));
        let unit = range["units"].as_str().filter(|unit| *unit == "m").unwrap_or("ft");
        let far = normal.map(|normal| {
            format!("range {normal}{} {unit}", long.map(|long| format!("/{long}")).unwrap_or_default())
        });
        let reach = |feet: Option<i32>| {
            format!(
                "reach {} {unit}",
                whole(&range["reach"]).or(feet).unwrap_or(if self.has_property("rch") { 10 } else { 5 })
            )
        };
        Some(match far {
            far if self.is_ranged(activity) => {
                format!("Ranged Attack Roll: {bonus:+}, {}", far.unwrap_or_default())
            }
            Some(far) if self.has_property("thr") => {
                format!("Melee or Ranged Attack Roll: {bonus:+}, {} or {far}", reach(None))
            }
            _ => format!("Melee Attack Roll: {bonus:+}, {}", reach(normal)),
        })
    }

    /// Without the last word `damage`.
    fn damage(self, activity: &Value) -> Option<String> {
        let modifier = (activity["type"] == "attack").then(|| self.modifier(activity));
        let has_base = self.is_weapon && modifier.is_some() && activity["damage"]["includeBase"] != false;
        let base = has_base.then(|| {
            let base = &self.system["damage"]["base"];
            // A weapon adds its modifier to dice, unless the formula already does.
            let own = text(if base["custom"]["enabled"] == true {
                &base["custom"]["formula"]
            } else {
                &base["bonus"]
            });
            let is_rolled = if base["custom"]["enabled"] == true {
                pattern!(r"\dd\d").is_match(&own)
            } else {
                whole(&base["denomination"]).is_some()
            };
            (base, self.magic() + modifier.filter(|_| is_rolled && !own.contains("@mod")).unwrap_or(0))
        });
        let parts = base.into_iter().chain(items(&activity["damage"]["parts"]).iter().map(|part| (part, 0)));
        let parts: Option<Vec<_>> = parts
            .map(|(part, extra)| {
                Some(format!(
                    "{} {}",
                    self.roll(part, modifier, extra)?,
                    joined(items(&part["types"]).iter().map(text), " or ")
                ))
            })
            .collect();
        parts.filter(|parts| !parts.is_empty()).map(|parts| parts.join(" damage plus "))
    }

    fn roll(self, part: &Value, modifier: Option<i32>, extra: i32) -> Option<String> {
        let formula = match (whole(&part["number"]), whole(&part["denomination"])) {
            _ if part["custom"]["enabled"] == true => text(&part["custom"]["formula"]),
            (Some(count), Some(sides)) => format!("{count}d{sides}+{}", text(&part["bonus"])),
            _ => Some(text(&part["bonus"])).filter(|bonus| !bonus.is_empty())?,
        };
        let dice = self.actor.dice(&format!("{formula}{extra:+}"), modifier)?;
        Some(if dice.count == 0 { dice.to_string() } else { format!("{} ({dice})", dice.average()) })
    }
}
