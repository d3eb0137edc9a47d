//! What one turn of a monster's can do to each character.

use crate::cancel::Cancel;
use crate::cards::{Card, cells};
use crate::combat::{Action, Outcome, Sheet};
use crate::content::{ActionId, FeatureKind, Quality};
use crate::model::{Character, CreatureEntry, Encounter};
use crate::odds::{Attack, Distribution, Link, Plan, Test};
use crate::rules::{AttackResult, RollMode};
use crate::text::{decimal, percent};

/// For each plan, since a hover must be quick.
const MOST_WORK: f64 = 2e6;
const MOST_CHARACTERS: usize = 12;
const MOST_ACTIONS: usize = 24;

/// A table for its most damaging action, and another if one that runs out would do more.
pub(in crate::ide) fn threat(creature: &CreatureEntry, encounter: &Encounter) -> Option<Card> {
    let sheet = Sheet::of_creature(&creature.figures, creature.block.as_deref()?, creature.lair);
    let known = encounter.characters.iter().filter(|one| one.figures.ac.is_some()).take(MOST_CHARACTERS);
    let known: Vec<_> = known.map(|one| (one, one.at_the_table(&one.figures, one.block.as_ref()))).collect();
    let targets: Vec<(&Character, Sheet)> =
        known.iter().map(|(one, own)| (*one, Sheet::of_character(&one.figures, &own.creature))).collect();
    let usual = Turn { sheet: &sheet, target: targets.first().map(|(_, sheet)| sheet) };
    let best = |is_limited: bool| {
        let actions = sheet
            .actions
            .iter()
            .filter(|action| action.kind == FeatureKind::Action && action.requires.is_empty())
            .filter(|action| action.is_harmful() && action.only_if.is_none_or(|own| own.is_usually_so()))
            .take(MOST_ACTIONS);
        let fitting =
            actions.filter(|action| (action.uses.is_some() || !action.costs.is_empty()) == is_limited);
        most_damaging(fitting, |action| usual.plan(action))
    };
    let at_will = best(false);
    let limited = best(true).filter(|(_, mean)| at_will.is_none_or(|(_, usual)| *mean > usual));
    let mut card = Card::default();
    for (action, mean) in at_will.into_iter().chain(limited) {
        if targets.is_empty() {
            card.text(format!("{}: {} damage on average, if it all lands.", action.name, decimal(mean)));
            continue;
        }
        let rows = targets
            .iter()
            .filter_map(|(character, own)| Turn { sheet: &sheet, target: Some(own) }.row(action, character));
        card.table(
            1,
            [cells![format!("One turn of {}", action.name), "AC", "Lands", "Damage", "Drops"]]
                .into_iter()
                .chain(rows)
                .collect(),
        );
    }
    at_will.or(limited)?;
    card.text(match targets.is_empty() {
        true => "Give the characters an AC and hit points to see its odds against them.".to_owned(),
        false => "Lands: the chance to hit, or that the save fails (at +0 if unknown). Damage: the mean. Drops: from full hit points. \
                  Conditions, traits and extra damage with an \"if\" are left out."
            .to_owned(),
    });
    Some(card)
}

fn work_out(plan: &Plan) -> Option<Distribution> {
    (plan.extent().work <= MOST_WORK).then(|| plan.work_out(&Cancel::default()))?
}

/// The first of the best, with its mean.
fn most_damaging<'s, 'a>(
    actions: impl Iterator<Item = &'s Action<'a>>,
    plan: impl Fn(&Action) -> Plan,
) -> Option<(&'s Action<'a>, f64)> {
    let means = actions.filter_map(|action| Some((action, work_out(&plan(action))?.mean())));
    means.filter(|&(_, mean)| mean > 0.0).reduce(|best, next| if next.1 > best.1 { next } else { best })
}

struct Turn<'s, 'a> {
    sheet: &'s Sheet<'a>,
    /// Without a target, every attack hits and every save fails.
    target: Option<&'s Sheet<'a>>,
}

impl<'s, 'a> Turn<'s, 'a> {
    fn row(&self, action: &Action, character: &Character) -> Option<Vec<String>> {
        let result = work_out(&self.plan(action))?;
        let first = action.steps.iter().find_map(|step| self.choice(&step.choices)).unwrap_or(action);
        let lands = self
            .attack(first)
            .map(Attack::chance_to_hit)
            .or(self.save(first).map(Test::chance_to_fail))
            .unwrap_or(1.0);
        let drops = character.figures.max_hp().map(|hp| percent(result.at_least(hp.into())));
        Some(cells![
            character.label(),
            character.figures.ac?,
            percent(lands),
            decimal(result.mean()),
            drops.unwrap_or("no hp".to_owned())
        ])
    }

    fn choice(&self, choices: &[ActionId]) -> Option<&'s Action<'a>> {
        let actions = choices.iter().take(MOST_ACTIONS).map(|&choice| &self.sheet[choice]);
        most_damaging(
            actions.filter(|action| action.uses.is_none() && action.requires.is_empty()),
            |action| self.plan(action),
        )
        .map(|(best, _)| best)
    }

    fn attack(&self, action: &Action) -> Option<Attack> {
        Some(Attack {
            bonus: action.attack?,
            ac: self.target?.ac?,
            mode: RollMode::Straight,
            critical_from: AttackResult::CRITICAL_FACE,
        })
    }

    fn save(&self, action: &Action) -> Option<Test> {
        let throw = action.save?;
        Some(Test::saving_throw(
            self.target?.saves[throw.ability as usize].unwrap_or_default(),
            throw.dc.fixed,
            RollMode::Straight,
        ))
    }

    fn plan(&self, action: &Action) -> Plan {
        let steps = action.steps.iter().filter_map(|step| {
            Some(step.count.plan().then(Link::Each, self.plan(self.choice(&step.choices)?)))
        });
        let landed = |critical| {
            let failed = self.damage(&action.on_failure, false, false);
            let saved =
                if action.half { self.damage(&action.on_failure, false, true) } else { Plan::fixed(0) };
            Plan::sum([
                self.damage(&action.outright, critical, false),
                self.save(action).map_or(failed.clone(), |save| save.plan(saved, failed)),
            ])
        };
        let once = self.attack(action).map_or_else(|| landed(false), |attack| attack.plan(landed));
        Plan::sum(steps.chain(std::iter::repeat_n(once, action.rays)))
    }

    fn damage(&self, outcome: &Outcome, critical: bool, half: bool) -> Plan {
        let certain = outcome
            .damage
            .iter()
            .filter(|damage| damage.circumstance.as_ref().is_none_or(|own| own.is_usually_so()));
        let parts = Plan::by_kind(
            certain
                .clone()
                .map(|damage| (damage.types.first().copied(), Plan::damage(&damage.dice, critical))),
        );
        Plan::sum(parts.map(|(damage_type, plan)| {
            let is_magical =
                certain.clone().any(|own| own.magical && own.types.first().copied() == damage_type);
            let qualities = if is_magical { Quality::Magical.into() } else { self.sheet.qualities() };
            let protection = self.target.map(|target| target.defences.against(damage_type, qualities));
            protection.unwrap_or_default().of_plan(if half { plan.halved() } else { plan })
        }))
    }
}
