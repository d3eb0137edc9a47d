//! Cuts a caster's many ways to spend a slot down to those that could be the best, and puts the likeliest first.

use super::{FURTHEST_HORIZON, Plan, lesser, scattered};
use crate::combat::Sheet;
use crate::content::ActionId;
use crate::sim::repertoire::{Purpose, Repertoire};

impl Plan {
    /// `foes` has the kind of each foe.
    pub(super) fn shortlist(&mut self, mut all: Repertoire, sheet: &Sheet, foes: &[usize]) {
        for id in 0..self.moves.len() {
            self.moves[id].most = self.most(ActionId(id), foes, sheet.is_character);
        }
        for list in [
            &mut all.stances,
            &mut all.preparations,
            &mut all.actions,
            &mut all.bonus_actions,
            &mut all.legendary,
        ] {
            list.sort_by(|one, other| self.moves[other.0].most.total_cmp(&self.moves[one.0].most));
            let mut kept: Vec<ActionId> = Vec::new();
            for &id in list.iter() {
                let is_of_use = self.moves[id.0].most > 0.0 || self.moves[id.0].price == 0.0;
                if is_of_use && !kept.iter().any(|&better| self.outdoes(better, id, sheet, foes)) {
                    kept.push(id);
                }
            }
            *list = kept;
        }
        self.is_plain = [&all.stances, &all.preparations, &all.actions]
            .into_iter()
            .flatten()
            .all(|id| self.moves[id.0].is_plain || self.moves[id.0].purpose == Purpose::Cure);
        self.repertoire = all;
    }

    fn most(&self, id: ActionId, foes: &[usize], finds_them_scattered: bool) -> f32 {
        let own = &self.moves[id.0];
        let on_one = foes
            .iter()
            .map(|&foe| self.worth[foe][id.0].against(i32::MAX, FURTHEST_HORIZON))
            .fold(0.0, f32::max);
        let harm = match own.purpose {
            Purpose::Cure => return f32::MAX,
            Purpose::Harm => on_one * self.caught(id, foes.len(), finds_them_scattered) as f32,
            Purpose::Boon => 0.0,
        };
        (harm + own.gain * lesser(own.rounds, FURTHEST_HORIZON)) * own.share - own.price
    }

    fn caught(&self, id: ActionId, foes: usize, are_scattered: bool) -> usize {
        let own = &self.moves[id.0];
        own.catches.min(if own.is_an_area && are_scattered { scattered(foes) } else { foes })
    }

    /// Whether `better` can be taken whenever `other` can, and does at least as much to every foe.
    fn outdoes(&self, better: ActionId, other: ActionId, sheet: &Sheet, foes: &[usize]) -> bool {
        let (one, two) = (&sheet[better], &sheet[other]);
        let is_always_open = one.uses.is_none()
            && one.turn_limits.is_empty()
            && one.requires.is_empty()
            && one.on_self.is_empty()
            && !self.moves[better.0].is_choosy
            && (one.costs.is_empty() || one.costs == two.costs)
            && (!one.concentration || two.concentration);
        let (first, second) = (&self.moves[better.0], &self.moves[other.0]);
        let does_as_much = |&foe: &usize| {
            let (more, less) = (self.worth[foe][better.0], self.worth[foe][other.0]);
            more.damage >= less.damage && more.each_round * more.rounds >= less.each_round * less.rounds
        };
        sheet.is_character
            && (first.purpose, second.purpose) == (Purpose::Harm, Purpose::Harm)
            && is_always_open
            && first.spell <= second.spell
            && second.gain <= 0.0
            && self.caught(better, foes.len(), true) >= self.caught(other, foes.len(), true)
            && foes.iter().all(does_as_much)
    }
}
