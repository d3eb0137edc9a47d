//! What the fights came to, in words. Each figure is a range, since whom the monsters attack matters more than luck.

use crate::cards::{Card, cells};
use crate::sim::{LeftOut, MOST_ROUNDS, Role, Scenario, Tally};
use crate::text::{counted, decimal, joined, list, thousands};

/// More would bury the figures.
const MOST_ASSUMPTIONS: usize = 12;

pub struct Forecast {
    /// One for each tactic.
    pub tallies: [Tally; 2],
    /// These are their names and maximum hit points, in the order of the tallies.
    pub characters: Vec<(String, i32)>,
    pub assumed: Vec<String>,
    pub not_simulated: Vec<LeftOut>,
    /// The round that it played on from.
    pub from_round: Option<i32>,
    /// Then the chance that someone drops says nothing.
    starts_with_one_down: bool,
}

impl Forecast {
    pub(super) fn new(scenario: &Scenario, tallies: [Tally; 2], from_round: Option<i32>) -> Self {
        let participants = scenario.participants;
        let characters =
            participants.members.iter().enumerate().filter(|(_, member)| member.role == Role::Character);
        let characters = characters.map(|(id, member)| (member.name.clone(), scenario.max_hp(id))).collect();
        Self {
            tallies,
            characters,
            assumed: participants.assumed.clone(),
            not_simulated: scenario.not_simulated(),
            starts_with_one_down: scenario.starts_with_a_character_down(),
            from_round,
        }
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
                    / u64::from(self.characters[place].1.unsigned_abs().max(1)),
            )
        };
        (0..total.characters.len()).rev().max_by_key(risk).filter(|place| risk(place) > (0, 0))
    }

    /// Gives the longest wording first.
    pub(super) fn hints(&self) -> Vec<String> {
        if self.starts_with_one_down {
            let range = self.range(|tally| tally.wins);
            return vec![format!("the party wins {range}"), format!("wins {range}")];
        }
        let range = self.range(|tally| tally.any_down);
        vec![format!("someone drops {range}"), format!("drops {range}")]
    }

    /// `29–64%`
    fn range(&self, count: impl Fn(&Tally) -> u64) -> String {
        let mut ends: Vec<f64> = self
            .tallies
            .iter()
            .filter(|tally| tally.fights > 0)
            .map(|tally| tally.mean(count(tally)))
            .collect();
        ends.sort_by(f64::total_cmp);
        ends.dedup_by_key(|chance| whole_percent(*chance));
        match ends.as_slice() {
            [least, most] => format!("{:.0}–{:.0}%", (least * 100.0).round(), (most * 100.0).round()),
            ends => format!("{}%", joined(ends.iter().copied().map(whole_percent), "")),
        }
    }

    pub fn card(&self, title: &str) -> Card {
        let (mut card, total) = (Card::titled(title), self.total());
        let start = self
            .from_round
            .map(|round| format!(", from where it stands in round {round}"))
            .unwrap_or_default();
        card.text(format!(
            "Someone drops in {} of {}{start}.",
            self.range(|tally| tally.any_down),
            counted(total.fights, "simulated fight")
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
        let all_hp: i64 = self.characters.iter().map(|&(_, hp)| i64::from(hp)).sum();
        let rows = [
            Some(cells!["Monsters' attacks", "Spread", "Focused"]),
            Some(chance("The party wins", |tally| tally.wins)),
            (total.draws > 0)
                .then(|| chance(&format!("A draw after {MOST_ROUNDS} rounds"), |tally| tally.draws)),
            Some(chance("Someone drops", |tally| tally.any_down)),
            Some(chance("Someone dies", |tally| tally.any_dead)),
            Some(row("Rounds", &|tally| format!("{:.1}", tally.mean(tally.rounds)))),
            Some(row(&format!("Hit points lost, of {}", thousands(all_hp)), &|tally| {
                thousands(tally.mean(tally.hp_lost()).round() as i64)
            })),
        ];
        card.table(1, rows.into_iter().flatten().collect());
        let risk = self.most_at_risk().map(|place| {
            let drops = self.range(|tally| tally.characters[place].down);
            format!("Most at risk: {}, who drops in {drops}.", self.characters[place].0)
        });
        let margins =
            self.tallies.iter().filter(|tally| tally.fights > 0).flat_map(|tally| {
                [tally.wins, tally.any_down, tally.any_dead].map(|count| tally.margin(count))
            });
        let margin = format!(
            "Luck moves these chances by up to ±{} points. A real table may differ far more.",
            decimal((margins.fold(0.0, f64::max) * 1000.0).ceil() / 10.0)
        );
        card.list(risk.into_iter().chain([margin]));
        let more = self
            .assumed
            .len()
            .checked_sub(MOST_ASSUMPTIONS + 1)
            .map(|more| format!("And {} more, which --json lists.", more + 1));
        card.list(self.assumed.iter().take(MOST_ASSUMPTIONS).cloned().chain(more));
        card.list(self.left_out());
        card
    }

    /// A line for each creature.
    fn left_out(&self) -> Vec<String> {
        let lines = self.not_simulated.chunk_by(|one, next| one.owner == next.owner).map(|own| {
            let all = own.iter().map(|item| &item.what);
            match &own[0].owner {
                None => format!("Not simulated: {}.", joined(all, "; ")),
                Some(owner) => format!("Not simulated for {owner}: {}.", list(all, "and")),
            }
        });
        lines
            .chain([
                "Never simulated: the map, surprise, fleeing, opportunity attacks, subclasses, feats, magic items, and whatever a stat block marks as not automated."
                    .to_owned(),
            ])
            .collect()
    }
}

/// A sample never shows that something is certain.
fn whole_percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        ..1.0 => "<1".to_owned(),
        100.0.. => ">99".to_owned(),
        percent => percent.to_string(),
    }
}
