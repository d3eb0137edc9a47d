//! The table of typical figures, derived from the built-in monsters.

use std::fmt::Write;
use std::sync::Arc;

use super::offence::Offence;
use super::typical::TABLE;
use super::{Estimate, Strength};
use crate::bestiary::{Bestiary, StatBlock};
use crate::rules::{Cr, Edition};

/// Fits a straight line through the monsters near a CR. High CRs have few monsters, so more of them count as near.
fn fitted(cr: Cr, points: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let width = 0.7 + 0.1 * cr.place();
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        let weight = |place: f64| (-((place - cr.place()) / width).powi(2) / 2.0).exp();
        let sum: f64 = points.clone().map(|(x, y)| weight(x) * of(x, y)).sum();
        sum / points.clone().map(|(x, _)| weight(x)).sum::<f64>()
    };
    let (mid_x, mid_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - mid_x) * (y - mid_y)) / mean(&|x, _| (x - mid_x).powi(2));
    mid_y + slope * (cr.place() - mid_x)
}

#[test]
fn the_typical_figures_are_those_of_the_built_in_monsters() {
    let editions = [Edition::Of2014, Edition::Of2024].map(|edition| {
        let attackers = Bestiary::of(edition).all().filter(|block| Offence::of(block).attack.is_some());
        let point = |block: Arc<StatBlock>| {
            Some((block.figures.cr?.place(), Estimate::of(&block, edition)?.strength))
        };
        attackers.filter_map(point).collect::<Vec<_>>()
    });
    let mut table: String =
        TABLE.lines().take_while(|line| line.starts_with('#')).flat_map(|own| [own, "\n"]).collect();
    for cr in Cr::all() {
        write!(table, "{:>4}", cr.to_string()).unwrap();
        for monsters in &editions {
            let fit =
                |figure: fn(&Strength) -> f64| fitted(cr, monsters.iter().map(|(x, own)| (*x, figure(own))));
            let (hp, damage) = (fit(|own| own.hp.ln()).exp(), fit(|own| own.damage.ln()).exp());
            write!(
                table,
                " {hp:>9.1} {:>5.1} {:>6.1} {damage:>6.1}",
                fit(|own| own.ac),
                fit(|own| own.attack)
            )
            .unwrap();
        }
        table.push('\n');
    }
    assert!(table == TABLE.replace("\r\n", "\n"), "typical.txt should be:\n{table}");
}
