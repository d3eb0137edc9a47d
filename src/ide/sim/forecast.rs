//! What the fights came to, in words.

use std::collections::HashSet;

use crate::cards::{Card, cells};
use crate::sim::{LeftOut, MOST_ROUNDS, Member, Role, Scenario, Tally};
use crate::text::{counted, decimal, joined, list, thousands};

/// More would bury the figures.
const MOST_ASSUMPTIONS: usize = 12;

/// A wipe or a death is called likely from the first of these chances, and a risk from the second.
const LIKELY: f64 = 0.5;
const RISKY: f64 = 0.15;

const NEVER_SIMULATED: &str = "Never simulated: the map, fleeing, opportunity attacks, potions, and whatever a stat block or a character's hover marks as not automated.";

pub struct Forecast {
    /// One for each tactic.
    pub tallies: [Tally; 2],
    /// They stand in the order of the tallies.
    pub characters: Vec<Fighter>,
    of_party: Vec<String>,
    assumed: Vec<String>,
    pub not_simulated: Vec<LeftOut>,
    /// The enemy that does most harm, and its action that does, each with its share of all the enemies' harm.
    pub worst_harm: Option<[(String, f64); 2]>,
    /// The round that it played on from.
    pub from_round: Option<i32>,
    is_only_if_fresh: bool,
}

/// A character as the fights found them.
pub struct Fighter {
    pub name: String,
    pub ac: Option<i32>,
    pub max_hp: i32,
    hp: i32,
}

impl Forecast {
    pub(super) fn new(
        scenario: &Scenario,
        tallies: [Tally; 2],
        from_round: Option<i32>,
        is_only_if_fresh: bool,
    ) -> Self {
        let participants = scenario.participants;
        let fighter = |(id, member): (usize, &Member)| {
            let own = &scenario.combatants()[id];
            Fighter { name: member.name.clone(), ac: own.status.ac, max_hp: own.status.max_hp, hp: own.hp }
        };
        let members = participants.members.iter().enumerate();
        let characters: Vec<Fighter> =
            members.filter(|(_, member)| member.role == Role::Character).map(fighter).collect();
        let wounded = characters.iter().filter(|one| one.hp < one.max_hp && from_round.is_none());
        let wounds = wounded
            .map(|one| format!("{} starts wounded, with {} of {} hit points.", one.name, one.hp, one.max_hp));
        let harm = tallies[0].clone().plus(tallies[1].clone()).by_action;
        Self {
            tallies,
            of_party: participants.of_party.clone(),
            assumed: wounds.chain(participants.assumed.iter().cloned()).collect(),
            characters,
            not_simulated: scenario.not_simulated(),
            worst_harm: scenario
                .worst_harm(&harm)
                .map(|both| both.map(|(name, share)| (name.to_owned(), share))),
            from_round,
            is_only_if_fresh,
        }
    }

    pub fn assumptions(&self) -> impl Iterator<Item = &String> {
        self.of_party.iter().chain(&self.assumed)
    }

    pub fn total(&self) -> Tally {
        self.tallies[0].clone().plus(self.tallies[1].clone())
    }

    /// Whoever drops most often, or else loses the largest share of their hit points.
    pub fn most_at_risk(&self) -> Option<usize> {
        let total = self.total();
        let risk = |&place: &usize| {
            (
                total.characters[place].down,
                total.characters[place].hp_lost * 1000
                    / u64::from(self.characters[place].max_hp.unsigned_abs().max(1)),
            )
        };
        (0..total.characters.len()).rev().max_by_key(risk).filter(|place| risk(place) > (0, 0))
    }

    /// Gives the longest wording first.
    pub(super) fn hints(&self) -> Vec<String> {
        let total = self.total();
        let (wins, cost) = (whole_percent(total.mean(total.wins)), whole_percent(self.cost(&total)));
        let warning =
            warning(total.mean(total.fights - total.wins - total.draws), total.mean(total.any_dead));
        let wins = format!("wins {wins}%{}", if self.is_only_if_fresh { " if fresh" } else { "" });
        vec![
            format!("{wins} · costs {cost}% of hit points{warning}"),
            format!("{wins} · costs {cost}%{warning}"),
            format!("{wins}{warning}"),
            wins,
        ]
    }

    fn all_hp(&self) -> i64 {
        self.characters.iter().map(|one| i64::from(one.max_hp)).sum()
    }

    /// The share of the party's hit points that is gone when a fight ends.
    fn cost(&self, tally: &Tally) -> f64 {
        tally.mean(tally.hp_lost()) / self.all_hp().max(1) as f64
    }

    /// `said` holds what earlier cards have said of the party, which is not said again.
    pub fn card(&self, title: &str, said: &mut HashSet<String>) -> Card {
        let (mut card, total) = (Card::titled(title), self.total());
        let start = match self.from_round {
            Some(round) => format!(", from where it stands in round {round}"),
            None if self.is_only_if_fresh => " if it comes fresh".to_owned(),
            None => String::new(),
        };
        card.text(format!(
            "The party wins {}% of {}{start}, and loses {}% of its hit points.",
            whole_percent(total.mean(total.wins)),
            counted(total.fights, "simulated fight"),
            whole_percent(self.cost(&total))
        ));
        let row = |label: &str, cell: &dyn Fn(&Tally) -> String| {
            let [spread, focused] = self
                .tallies
                .each_ref()
                .map(|tally| if tally.fights > 0 { cell(tally) } else { String::new() });
            cells![label, spread, focused]
        };
        let chance = |label: &str, count: fn(&Tally) -> u64| {
            row(label, &|tally| format!("{}%", whole_percent(tally.mean(count(tally)))))
        };
        let rows = [
            Some(cells!["Monsters' attacks", "Spread", "Focused"]),
            Some(chance("The party wins", |tally| tally.wins)),
            (total.draws > 0)
                .then(|| chance(&format!("A draw after {MOST_ROUNDS} rounds"), |tally| tally.draws)),
            Some(chance("Someone drops", |tally| tally.any_down)),
            Some(chance("Someone dies", |tally| tally.any_dead)),
            Some(row("Rounds", &|tally| format!("{:.1}", tally.mean(tally.rounds)))),
            Some(row(&format!("Hit points lost, of {}", thousands(self.all_hp())), &|tally| {
                thousands(tally.mean(tally.hp_lost()).round() as i64)
            })),
        ];
        card.table(1, rows.into_iter().flatten().collect());
        let risk = self.most_at_risk().map(|place| {
            let drops = whole_percent(total.mean(total.characters[place].down));
            format!("Most at risk: {}, who drops in {drops}%.", self.characters[place].name)
        });
        let harm = self.worst_harm.as_ref().map(|[(enemy, its_share), (action, share)]| {
            let (its_share, share) = ((its_share * 100.0).round(), (share * 100.0).round());
            let part = if share == its_share { "all of it".to_owned() } else { format!("{share}%") };
            let how = if action == enemy { String::new() } else { format!(", {part} with its {action}") };
            format!("Most harm: {enemy} deals {its_share}% of the damage{how}.")
        });
        let margins =
            self.tallies.iter().filter(|tally| tally.fights > 0).flat_map(|tally| {
                [tally.wins, tally.any_down, tally.any_dead].map(|count| tally.margin(count))
            });
        let margin = format!(
            "Luck moves these chances by up to ±{} points. A real table may differ far more.",
            decimal((margins.fold(0.0, f64::max) * 1000.0).ceil() / 10.0)
        );
        card.list(risk.into_iter().chain(harm).chain([margin]));
        let mut is_news = |line: &String| said.insert(line.clone());
        let of_party = self.of_party.iter().filter(|line| is_news(line));
        let assumed: Vec<&String> = of_party.chain(&self.assumed).collect();
        let more = assumed
            .len()
            .checked_sub(MOST_ASSUMPTIONS + 1)
            .map(|more| format!("And {} more, which --json lists.", more + 1));
        card.list(assumed.into_iter().take(MOST_ASSUMPTIONS).cloned().chain(more));
        let left_out = self.left_out().filter(|(line, is_of_party)| !is_of_party || is_news(line));
        card.list(left_out.map(|(line, _)| line));
        card
    }

    /// A line for each creature, with whether it would be the same in the party's next encounter.
    fn left_out(&self) -> impl Iterator<Item = (String, bool)> {
        let mut owners: Vec<&Option<String>> = Vec::new();
        for item in &self.not_simulated {
            owners.extend((!owners.contains(&&item.owner)).then_some(&item.owner));
        }
        let lines = owners.into_iter().map(|owner| {
            let all = self.not_simulated.iter().filter(|item| item.owner == *owner).map(|item| &item.what);
            match owner {
                None => (format!("Not simulated: {}.", joined(all, "; ")), false),
                Some(owner) => {
                    let is_of_party = self.characters.iter().any(|one| one.name == *owner);
                    (format!("Not simulated for {owner}: {}.", list(all, "and")), is_of_party)
                }
            }
        });
        lines.chain([(NEVER_SIMULATED.to_owned(), true)])
    }
}

/// Gives the end of a hint, which is empty if neither chance is high.
pub(super) fn warning(wipe: f64, death: f64) -> &'static str {
    let warnings = [
        (wipe >= LIKELY, " · wipe likely"),
        (death >= LIKELY, " · death likely"),
        (wipe >= RISKY, " · wipe risk"),
        (death >= RISKY, " · death risk"),
    ];
    warnings.into_iter().find_map(|(applies, words)| applies.then_some(words)).unwrap_or_default()
}

/// A sample never shows that something is certain.
pub(super) fn whole_percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        ..1.0 => "<1".to_owned(),
        100.0.. => ">99".to_owned(),
        percent => percent.to_string(),
    }
}
