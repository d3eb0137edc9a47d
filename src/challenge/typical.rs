//! The figures that are typical of each CR. A test derives the table from the built-in monsters.

use std::sync::LazyLock;

use crate::rules::{Cr, Edition};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strength {
    /// Resistances and healing are counted in.
    pub hp: f64,
    pub ac: f64,
    pub attack: f64,
    /// In one round, if all of it lands.
    pub damage: f64,
}

pub(super) const TABLE: &str = include_str!("typical.txt");

impl Strength {
    pub fn typical(cr: Cr, edition: Edition) -> Self {
        Self::at(cr.place(), edition)
    }

    /// What is typical at a place on the ladder of CRs, which may lie between two steps.
    pub(super) fn at(place: f64, edition: Edition) -> Self {
        let rows = rows(edition);
        let row = |place: f64| rows.get(place as usize).or(rows.last()).copied().unwrap_or_default();
        let (below, above) = (row(place.floor()), row(place.ceil()));
        let between =
            |figure: fn(Self) -> f64| figure(below) + (figure(above) - figure(below)) * place.fract();
        Self {
            hp: between(|own| own.hp),
            ac: between(|own| own.ac),
            attack: between(|own| own.attack),
            damage: between(|own| own.damage),
        }
    }

    /// The place at which a creature is typical. `ratio` says how many times stronger it is than some figures.
    pub(super) fn place(edition: Edition, ratio: impl Fn(Self) -> f64) -> f64 {
        let excess: Vec<f64> = rows(edition).iter().map(|&row| ratio(row).ln()).collect();
        match excess.iter().position(|&own| own <= 0.0) {
            Some(0) => 0.0,
            Some(above) => above as f64 + excess[above] / (excess[above - 1] - excess[above]),
            None => (excess.len() - 1) as f64,
        }
    }
}

fn rows(edition: Edition) -> &'static [Strength] {
    static ROWS: LazyLock<[Vec<Strength>; 2]> = LazyLock::new(|| {
        let lines = || TABLE.lines().filter(|line| !line.starts_with('#'));
        [1, 5].map(|first| {
            let row = |line: &str| {
                let mut figures = line.split_whitespace().skip(first).flat_map(str::parse);
                let mut next = || figures.next().unwrap_or_default();
                Strength { hp: next(), ac: next(), attack: next(), damage: next() }
            };
            lines().map(row).collect()
        })
    });
    &ROWS[usize::from(edition == Edition::Of2024)]
}
