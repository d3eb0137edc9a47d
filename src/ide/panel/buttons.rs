//! What can be clicked in the panel.

use serde::Serialize;

use crate::combat::{Action, Id};
use crate::content::FeatureKind;
use crate::describe::{self, Owner};
use crate::ide::actions::{Work, of_the_fight};
use crate::model::{Encounter, File, Source};
use crate::tracker::{Tracker, Verb};

#[derive(Debug, Default, Serialize)]
pub struct Button {
    title: String,
    /// What it does, in a sentence or two.
    detail: String,
    words: String,
    /// The DM has yet to type the rest of the words.
    unfinished: bool,
    /// Why the rules say no. The words overrule that.
    objection: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Group {
    heading: String,
    buttons: Vec<Button>,
}

impl Button {
    pub fn new(title: &str, words: impl Into<String>) -> Self {
        Self { title: title.to_owned(), words: words.into(), ..Self::default() }
    }

    fn saying(self, detail: String) -> Self {
        Self { detail, ..self }
    }
}

pub fn scores() -> Button {
    Button::new("Enter the players' initiative", "init")
}

/// The same as stand in the text above the rows.
pub fn moves(file: &File, encounter: &Encounter) -> Vec<Button> {
    let mut buttons = Vec::from_iter(encounter.waits_for_scores().then(scores));
    for offer in of_the_fight(file, encounter, encounter.line()) {
        let Work::Play(request) = offer.work else { continue };
        let words = match request.verb {
            Verb::Next => "next",
            Verb::Apply => "apply",
            Verb::Sort => "sort",
            Verb::Carry => "carry",
            Verb::End => "end",
            // A wave is among what is due.
            _ => continue,
        };
        buttons.push(Button::new(&offer.title, words));
    }
    buttons
}

pub fn actions(tracker: &Tracker, encounter: &Encounter) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut add = |heading: String, button| match groups.iter_mut().find(|group| group.heading == heading) {
        Some(group) => group.buttons.push(button),
        None => groups.push(Group { heading, buttons: vec![button] }),
    };
    let is_a_creature = |&id: &Id| !matches!(tracker.fight.rows[id].source, Some(Source::Hazard(_)));
    if let Some(actor) = tracker.fight.turn().filter(is_a_creature) {
        let mut all: Vec<&Action> = usable(tracker, actor).collect();
        all.sort_by_key(|own| {
            (own.spell_level, own.kind == FeatureKind::Trait, own.kind, own.steps.is_empty())
        });
        for action in all {
            let heading = match (action.kind, action.spell_level) {
                (FeatureKind::Reaction | FeatureKind::Legendary, _) => continue,
                (FeatureKind::Trait, _) if action.is_a_response() || action.adds_to_a_hit() => continue,
                (_, Some(0)) => "Cantrips".to_owned(),
                (_, Some(level)) => format!("Level {level}"),
                (FeatureKind::Action, None) => "Actions".to_owned(),
                (FeatureKind::Bonus, None) => "Bonus actions".to_owned(),
                (FeatureKind::Trait, None) => "Traits".to_owned(),
            };
            add(heading, usage(tracker, actor, action));
        }
    }
    for (hazard, action) in encounter.hazards.iter().filter_map(|own| Some((own, own.action()?))) {
        let button = Button::new(&hazard.name, format!("use {}", hazard.name));
        add("Hazards".to_owned(), button.saying(describe::rule(action, &Owner::called(&hazard.name))));
    }
    groups
}

/// One for each name that can be typed.
pub fn usable<'a>(tracker: &Tracker<'a>, actor: Id) -> impl Iterator<Item = &'a Action<'a>> {
    let sheet = tracker.battle[actor].sheet;
    let is_first = |own: &Action| {
        let mut alike = sheet.actions.iter().filter(|other| other.name == own.name && other.kind == own.kind);
        alike.next().is_some_and(|first| first.id == own.id)
    };
    sheet.actions.iter().filter(move |own| own.does_anything() && !own.repeats_a_name() && is_first(own))
}

pub fn usage<'a>(tracker: &Tracker<'a>, actor: Id, action: &'a Action<'a>) -> Button {
    let (one, battle) = (&tracker.battle[actor], &tracker.battle);
    // The name of a spell that lasts stands for what it lets its caster do now.
    let is_open = |own: &Action<'a>| {
        own.name == action.name
            && own.repeats_a_name()
            && !own.requires.is_empty()
            && battle.can_afford(actor, own).is_ok()
    };
    let attempt = crate::combat::Attempt { actor, action: action.id, targets: &[] };
    let objection = battle.can_afford(actor, action).err().filter(|_| !one.sheet.actions.iter().any(is_open));
    let force = if objection.is_some() { " --force" } else { "" };
    let detail = match action.feature {
        Some(feature) => describe::passage(feature, &Owner::called(one.name)).plain(),
        None => crate::text::joined(action.steps.iter().map(|step| step.written.join(" or ")), ", "),
    };
    let words = format!("use {} {}{force}", one.name, action.typed_name(one.sheet));
    Button {
        objection: objection.map(|objection| battle.explain(&attempt, objection)),
        ..Button::new(action.name, words).saying(detail)
    }
}

pub fn changes(name: &str) -> Vec<Button> {
    let change = |title: &str, verb: &str, detail: &str| Button {
        unfinished: true,
        ..Button::new(title, format!("{verb} {name} ")).saying(format!("{detail} {name}"))
    };
    vec![
        change("−", "damage", "Damage"),
        change("+", "heal", "Heal"),
        change("…", "add", "Add a condition to"),
    ]
}

pub fn marks(tracker: &Tracker, id: Id) -> Vec<Button> {
    let one = &tracker.battle[id];
    let mark =
        |what: &str, detail: String| Button::new(what, format!("remove {}: {what}", one.name)).saying(detail);
    let effects = one.effects.iter().map(|active| &active.effect.name);
    let effects = effects.map(|name| mark(name, format!("End {name} on {}", one.name)));
    let concentration =
        one.concentration.map(|_| mark("concentrating", format!("End {}'s concentration", one.name)));
    let hidden = tracker.fight.rows[id].hidden.then(|| mark("hidden", format!("Reveal {}", one.name)));
    effects.chain(concentration).chain(hidden).collect()
}
