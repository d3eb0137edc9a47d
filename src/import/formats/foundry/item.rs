//! An actor's item as the sentence that its sheet shows. A `[[…]]` that cannot be filled in stays as it is.

use regex::Captures;
use serde_json::Value;

use super::formula::Actor;
use super::legacy;
use super::rolls::{Item, formula};
use super::stale::{self, Damage};
use crate::content::FeatureKind;
use crate::import::formats::value::{self, first, items, text, whole};
use crate::import::prose::pattern;
use crate::import::record::SourceMonster;
use crate::text::joined;

pub fn add(monster: &mut SourceMonster, actor: Actor, value: &Value) {
    let upgraded = legacy::upgraded(actor, &value["system"]);
    let (mut name, system) = (text(&value["name"]), upgraded.as_ref().unwrap_or(&value["system"]));
    let item = Item { actor, is_weapon: value["type"] == "weapon", system };
    if !item.is_weapon && value["type"] != "feat" {
        return monster.note(if value["type"] == "spell" { "Spell" } else { "Gear" }, &name);
    }
    let main = item.activity("attack").or_else(|| item.all_activities().next());
    let activation = &main.unwrap_or(system)["activation"];
    let kind = match text(&activation["type"]).as_str() {
        _ if item.has_property("trait") => FeatureKind::Trait,
        "action" => FeatureKind::Action,
        "bonus" => FeatureKind::Bonus,
        "reaction" => FeatureKind::Reaction,
        "legendary" | "mythic" => FeatureKind::Legendary,
        _ if item.is_weapon || name == "Multiattack" => FeatureKind::Action,
        _ => FeatureKind::Trait,
    };
    let sentences = item.up_to_date(monster, &name);
    if !name.contains('(') {
        let resistances = if name == "Legendary Resistance" {
            whole(&actor.0["system"]["resources"]["legres"]["max"])
        } else {
            None
        };
        let resistances = resistances.filter(|&uses| uses > 0).map(|uses| match actor.has_lair_uses() {
            true => format!("{uses}/Day, or {}/Day in Lair", uses + 1),
            false => format!("{uses}/Day"),
        });
        let usage = resistances.or_else(|| usage(system)).or_else(|| usage(main?));
        let cost = whole(activation.get("value").unwrap_or(&activation["cost"]))
            .filter(|&cost| cost > 1 && kind == FeatureKind::Legendary);
        name.extend(
            usage
                .into_iter()
                .chain(cost.map(|cost| format!("Costs {cost} Actions")))
                .map(|note| format!(" ({note})")),
        );
    }
    if activation["type"] == "mythic" {
        return value::mythic(monster, |monster| monster.feature(kind, name, sentences));
    }
    monster.feature(kind, name, sentences);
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

impl Item<'_> {
    /// Its sentences with the figures that Foundry would roll. Whatever of those they cannot hold is noted.
    fn up_to_date(self, monster: &mut SourceMonster, name: &str) -> String {
        let (typed, description) = (self.sentences(), text(&self.system["description"]["value"]));
        let is_filled_in = pattern!(r"\[\[/damage( [a-z][^ \]]*)*\]\]").is_match(&description);
        let mut damage = |activity: &Value| {
            let rolled = self.damage(activity);
            if rolled.is_none() && !typed.contains("[[") {
                monster
                    .doubts
                    .push(format!("Damage of {name}: its formula may differ from its description."));
            }
            rolled.filter(|rolled| rolled.iter().all(|one| !one.kind.is_empty())).unwrap_or_default()
        };
        let (attack, mut words) = (self.activity("attack"), typed.clone());
        if let (Some(attack), Some((head, hit)), false) = (attack, typed.split_once("Hit:"), is_filled_in) {
            words = format!("{head}Hit:{}", stale::hit(hit, &damage(attack)));
        }
        let saves: Vec<_> = self.activities("save").collect();
        if let [save] = saves[..] {
            words = self.dc(save).map_or(words.clone(), |dc| stale::save(&words, dc));
            if attack.is_none() && !is_filled_in {
                words = stale::by_kind(&words, &damage(save));
            }
        }
        if words != typed {
            monster
                .note(&format!("{name} has the figures that Foundry rolls. Its description differs"), &typed);
        }
        for activity in saves.into_iter().chain(self.activities("damage")) {
            let rolled = self.damage(activity).unwrap_or_default();
            let dc =
                self.dc(activity).map(|dc| format!("DC {dc} {} save", text(&activity["save"]["ability"])));
            let dc = if words.contains("DC") { None } else { dc };
            let rolled = rolled.iter().filter(|one| !words.contains(&one.dice.average().to_string()));
            let rolled = rolled.filter(|one| !words.replace(' ', "").contains(&one.dice.to_string()));
            let unsaid = joined(dc.into_iter().chain(rolled.map(Damage::printed)), ", ");
            monster
                .doubts
                .extend((!unsaid.is_empty() && !words.contains("[[")).then(|| format!("{name}: {unsaid}")));
        }
        if !words.contains("two hands") {
            monster.note(&format!("{name} with two hands"), &formula(&self.system["damage"]["versatile"]));
        }
        words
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
            "/save" => {
                let activity = named.or(self.activity("save"));
                let own_dc =
                    pattern!(r"(?:^| |dc=)(\d+)\b").captures(body).and_then(|found| found[1].parse().ok());
                let own_ability = body.split([' ', '=']).find(|word| value::ability(word).is_some());
                let ability =
                    own_ability.map(str::to_owned).or_else(|| Some(text(&activity?["save"]["ability"])))?;
                let (dc, ability) = (own_dc.or_else(|| self.dc(activity?))?, ability.replace(", ", " or "));
                Some(format!("DC {dc} {ability}{}", if body.contains("long") { " saving throw" } else { "" }))
            }
            _ if has_own_figure => None,
            "/attack" => self.heading(named.or(self.activity("attack"))?),
            "/damage" => {
                let activity = named
                    .or_else(|| ["attack", "save", "damage"].iter().find_map(|kind| self.activity(kind)))?;
                let damage = if body.contains("twoHanded") {
                    self.two_handed_damage(activity)
                } else {
                    self.damage(activity)
                }?;
                let damage = joined(damage.iter().map(Damage::printed), " damage plus ");
                let damage = Some(damage).filter(|damage| !damage.is_empty())?;
                Some(if body.contains("extended") { format!("Hit: {damage} damage") } else { damage })
            }
            "/healing" | "/heal" => {
                let roll = self.roll(&named.or(self.activity("heal"))?["healing"], None, 0)?;
                Some(format!("{} Hit Points", stale::with_average(roll)))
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
            "@save.dc.value" => self.dc(activity)?.to_string(),
            _ => match self.actor.number(&path.into()) {
                Some(number) => number.to_string(),
                None => text(activity.pointer(&path.replace(['@', '.'], "/"))?),
            },
        };
        Some(found).filter(|found| !found.is_empty())
    }
}
