//! What many fights came to. It holds whole numbers only, so that the order of adding makes no difference.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    pub draws: u64,
    pub any_down: u64,
    pub any_dead: u64,
    pub rounds: u64,
    /// In the cast's order.
    pub characters: Vec<Harm>,
    /// The hit points that each action has cost its targets, for [`Scenario::worst_harm`](super::Scenario::worst_harm).
    pub by_action: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    pub down: u64,
    pub dead: u64,
    pub hp_lost: u64,
    pub damage_dealt: u64,
}

impl Tally {
    pub fn plus(mut self, other: Self) -> Self {
        self.characters.resize(self.characters.len().max(other.characters.len()), Harm::default());
        for (own, more) in self.characters.iter_mut().zip(other.characters) {
            *own = Harm {
                down: own.down + more.down,
                dead: own.dead + more.dead,
                hp_lost: own.hp_lost + more.hp_lost,
                damage_dealt: own.damage_dealt + more.damage_dealt,
            };
        }
        self.by_action.resize(self.by_action.len().max(other.by_action.len()), 0);
        self.by_action.iter_mut().zip(other.by_action).for_each(|(own, more)| *own += more);
        Self {
            fights: self.fights + other.fights,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            any_down: self.any_down + other.any_down,
            any_dead: self.any_dead + other.any_dead,
            rounds: self.rounds + other.rounds,
            ..self
        }
    }

    /// For each fight.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.fights.max(1) as f64
    }

    pub fn hp_lost(&self) -> u64 {
        self.characters.iter().map(|harm| harm.hp_lost).sum()
    }

    /// How far the true chance may be from that of a count, 19 times in 20. It is Agresti and Coull's, which is not 0
    /// for what never happened.
    pub fn margin(&self, count: u64) -> f64 {
        let (count, fights) = (count as f64 + 2.0, self.fights as f64 + 4.0);
        1.96 * (count / fights * (1.0 - count / fights) / fights).sqrt()
    }
}
