//! The breakdown of an encounter: where each XP comes from, and why it has its tier.

use super::indicator::{self, range, xp_range};
use super::{Card, Section, cells, party};
use crate::content::Amount;
use crate::describe::{self, Owner};
use crate::model::{CreatureEntry, Encounter, RatedPart, Rating};
use crate::rules::{Difficulty, LazyBenchmark, PartySize, Reading, Tier, Xp};
use crate::syntax::Side;
use crate::text::{capitalised, counted, joined, list, percent, thousands};

/// Its rating and its roster.
pub fn summary(encounter: &Encounter) -> Card {
    let mut card = Card::titled(encounter.name());
    match (&encounter.rating, indicator::of_encounter(encounter, usize::MAX)) {
        (Some(rating), Some(line)) => card.sections.push(Section::Indicator(rating.hardest.tier(), line)),
        _ if encounter.budget.characters == 0 => card.text("No rating: there is no character with a level."),
        _ if !encounter.complete => card.text("No rating: no enemy could be read."),
        _ => card.text("No rating: there are no enemies."),
    }
    if !encounter.complete {
        card.text("Incomplete: an error keeps a line out of these figures.");
    }
    enemies(&mut card, encounter);
    creatures(&mut card, "Allies", encounter.side(Side::Ally));
    card
}

pub fn encounter(encounter: &Encounter) -> Card {
    let mut card = summary(encounter);
    if let Some(rating) = &encounter.rating {
        card.list(
            party::budget(&encounter.budget, &encounter.characters, rating.hardest.reading())
                .into_iter()
                .chain(reasons(encounter, rating)),
        );
    }
    card.list(asides(encounter));
    card
}

/// One table, or one for each part that is rated on its own.
fn enemies(card: &mut Card, encounter: &Encounter) {
    let parts = encounter.rating.as_ref().map(|rating| rating.parts.as_slice()).unwrap_or_default();
    if parts.len() < 2 {
        return creatures(card, "Enemies", encounter.side(Side::Enemy));
    }
    for part in parts {
        creatures(card, &part_name(encounter, part), encounter.enemies_of(part));
        card.sections
            .push(Section::Indicator(part.hardest.tier(), indicator::of_part(part, true, usize::MAX)));
    }
}

fn part_name(encounter: &Encounter, part: &RatedPart) -> String {
    let waves = range(encounter.wave_number(part.waves.start), encounter.wave_number(part.waves.end - 1));
    format!("Wave{} {waves}", if part.waves.len() > 1 { "s" } else { "" })
}

fn creatures<'a>(card: &mut Card, heading: &str, creatures: impl Iterator<Item = &'a CreatureEntry> + Clone) {
    let mut rows = vec![cells![heading, "CR", "Each", "XP"]];
    for creature in creatures.clone() {
        let cr = creature.figures.cr.map(|cr| cr.to_string()).unwrap_or_default();
        rows.push(cells![entry_name(creature), cr, creature.xp, xp_range(creature.xp, &creature.count)]);
    }
    let (least, most) = CreatureEntry::total_xp(creatures);
    if rows.len() > 1 {
        rows.push(cells!["Total", "", "", range(least, most)]);
        card.table(1, rows);
    }
}

fn entry_name(creature: &CreatureEntry) -> String {
    let mut name = match &creature.count {
        Amount::Fixed(1) => creature.name.clone(),
        count => format!("{count} {}", creature.name),
    };
    if let Some(nickname) = &creature.nickname {
        name += &format!(" \"{}\"", nickname.text);
    }
    for (_, mark) in
        [(creature.lair, " (in lair)"), (creature.minor, " (minor)"), (creature.hidden, " (hidden)")]
            .iter()
            .filter(|(applies, _)| *applies)
    {
        name += mark;
    }
    name
}

/// The steps from the enemies' XP to the tier, for the hardest case.
fn reasons(encounter: &Encounter, rating: &Rating) -> Vec<String> {
    let hardest = &rating.hardest;
    let mut reasons = Vec::new();
    if rating.parts.len() > 1 {
        let total = |xp: fn(&RatedPart) -> Xp| rating.parts.iter().map(xp).sum::<Xp>();
        let together = range(total(|part| part.easiest.rated_xp()), total(|part| part.hardest.rated_xp()));
        reasons.push(format!(
            "Waves are rated one by one, and the hardest is shown. Their total is {together} XP."
        ));
    } else if encounter.waves.iter().any(|wave| wave.round.is_some())
        && rating.parts.iter().any(|part| part.waves.len() > 1)
    {
        reasons.push("A wave that arrives during the fight is rated together with it.".to_owned());
    }
    if encounter.waves.iter().any(|wave| wave.is_phase) {
        reasons.push("Phases are rated together: their XP adds up, and their numbers do not.".to_owned());
    }
    if let Some(easiest) = rating.easiest {
        let case = |case: &Difficulty| format!("{} ({} XP)", case.tier(), case.rated_xp());
        reasons.push(format!(
            "Uncertain counts: from {} to {}. What follows is the hardest case.",
            case(&easiest),
            case(hardest)
        ));
    }
    if let Some(odds) =
        rating.easiest.filter(|easiest| easiest.tier() != hardest.tier()).and_then(|_| encounter.tier_odds())
    {
        let each = odds.into_iter().map(|(tier, chance)| format!("{tier} {}", percent(chance)));
        reasons.push(format!("The chance of each: {}.", joined(each, " · ")));
    }
    if hardest.forces.ally_xp > Xp(0) {
        reasons.push(format!(
            "Allies take {} XP off the enemies' {}, which leaves {}.",
            hardest.forces.ally_xp,
            hardest.forces.enemy_xp,
            hardest.net_xp()
        ));
    }
    reasons.extend(multiplier(encounter, hardest));
    match (hardest.next_tier(), hardest.over_budget(), hardest.budget.figure(Tier::High)) {
        _ if encounter.is_over() => {}
        (Some((tier, xp)), ..) if hardest.multiplier().is_some() => {
            reasons.push(format!("{xp} XP more, after the multiplier, would make it {tier}."))
        }
        (Some((tier, xp)), ..) => reasons.push(format!("{xp} XP more would make it {tier}.")),
        (None, Some(excess), _) => reasons.push(format!("Over budget: {excess} XP above High.")),
        (None, None, Some(high)) => {
            reasons.push(format!("{} XP of the High budget is left.", high.less(hardest.rated_xp())))
        }
        (None, None, None) => {}
    }
    reasons.extend(award(encounter));
    reasons.extend(hardest.other_reading().map(|other| match other.reading() {
        Reading::Threshold => {
            format!("Some calculators read the budgets as thresholds, and say {}.", other.tier())
        }
        Reading::Budget => {
            format!("The book, which reads the figures as budgets, calls this {}.", other.tier())
        }
    }));
    reasons.extend(second_opinion(encounter, rating).filter(|_| !encounter.is_over()));
    reasons
}

/// Only if every enemy has a CR, and the benchmark disagrees with the tier about whether the fight is deadly.
fn second_opinion(encounter: &Encounter, rating: &Rating) -> Option<String> {
    let enemies = encounter
        .enemies_of(rating.hardest_part()?)
        .map(|enemy| Some((enemy.figures.cr?, enemy.count.most())));
    let enemies: Vec<_> = enemies.collect::<Option<_>>()?;
    let lazy = LazyBenchmark::new(&encounter.budget, enemies.into_iter());
    let is_deadly = lazy.is_exceeded() || lazy.too_strong.is_some();
    let disagrees = match rating.hardest.tier() {
        Tier::Deadly => !is_deadly,
        Tier::High => false,
        _ => lazy.is_clearly_exceeded() || lazy.too_strong.is_some(),
    };
    if !disagrees {
        return None;
    }
    let total = match (
        lazy.total_eighths / 8,
        ["", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"][(lazy.total_eighths % 8) as usize],
    ) {
        (0, fraction) if !fraction.is_empty() => fraction.to_owned(),
        (whole, fraction) => thousands(whole) + fraction,
    };
    let verdict = match lazy.too_strong {
        _ if lazy.is_exceeded() => "may be deadly".to_owned(),
        Some(cr) => format!("but one CR {cr} alone may be deadly"),
        None => "not deadly".to_owned(),
    };
    Some(format!(
        "Lazy benchmark: total CR {total} against a limit of {}, {verdict}.",
        thousands(lazy.benchmark)
    ))
}

fn multiplier(encounter: &Encounter, difficulty: &Difficulty) -> Option<String> {
    let multiplier = difficulty.multiplier()?;
    let enemies = if multiplier.enemies == 1 {
        "1 enemy".to_owned()
    } else {
        format!("{} enemies", thousands(multiplier.enemies))
    };
    let minor = if encounter.side(Side::Enemy).any(|enemy| enemy.minor) { " (minor ones aside)" } else { "" };
    let party = match multiplier.party {
        PartySize::Small => ", one step up for fewer than 3 characters",
        PartySize::Usual => "",
        PartySize::Large => ", one step down for 6 or more characters",
    };
    Some(format!(
        "Multiplier {multiplier} for {enemies}{minor}{party}: {} {multiplier} = {} XP.",
        difficulty.net_xp(),
        difficulty.rated_xp()
    ))
}

fn award(encounter: &Encounter) -> Option<String> {
    let (award, characters) = (encounter.award(), encounter.budget.characters);
    let share = if characters > 1 { award.least_xp.split(characters).zip(award.each) } else { None };
    let share = share.map(|(least, most)| {
        format!(", which is {} for each of {}", range(least, most), counted(characters, "character"))
    });
    (award.xp > Xp(0))
        .then(|| format!("Award: {} XP{}.", range(award.least_xp, award.xp), share.unwrap_or_default()))
}

/// What does not bear on the tier.
fn asides(encounter: &Encounter) -> Vec<String> {
    let mut asides = Vec::new();
    asides.extend(
        encounter.played.map(|played| {
            format!("Played on {}, and rated against the party as it stood then.", played.date)
        }),
    );
    if encounter.rating.is_none() {
        asides.extend(award(encounter));
    }
    for (hazard, xp) in encounter.hazards.iter().filter_map(|hazard| Some((hazard, hazard.figures.xp?))) {
        asides.push(format!("Awarded but not rated: {}, {xp} XP.", hazard.name));
    }
    for (hazard, action) in encounter.hazards.iter().filter_map(|hazard| Some((hazard, hazard.action()?))) {
        asides.push(format!("{}: {}", hazard.name, describe::rule(action, &Owner::called(&hazard.name))));
    }
    let surprised = encounter.creatures.iter().filter(|one| one.surprised).map(entry_name);
    let surprised = list(encounter.surprised.iter().cloned().chain(surprised), "and");
    asides.extend((!surprised.is_empty()).then(|| format!("Surprised: {surprised}.")));
    if encounter.side(Side::Neutral).next().is_some() {
        asides.push(format!(
            "Neutral, and not counted: {}.",
            list(encounter.side(Side::Neutral).map(entry_name), "and")
        ));
    }
    if !encounter.absent.is_empty() {
        asides.push(format!("Absent: {}.", list(&encounter.absent, "and")));
    }
    asides.extend(encounter.target.map(|(tier, _)| format!("Target: {tier}.")));
    asides.extend(
        encounter
            .notes
            .iter()
            .map(|(keyword, text)| format!("{}: {text}", capitalised(&keyword.to_string()))),
    );
    asides
}
