//! The odds agree with listing every way that the dice can fall.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::exact::Fraction;
use super::*;
use crate::cancel::Cancel;
use crate::dice::{Dice, Node, Pool};

type Listed = BTreeMap<i64, Fraction>;

fn gather(ways: impl Iterator<Item = (i64, Fraction)>) -> Listed {
    let mut listed = Listed::new();
    ways.for_each(|(value, chance)| *listed.entry(value).or_default() += chance);
    listed
}

/// Every first and second throw of a die.
fn throws(sides: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (1..=sides).flat_map(move |first| (1..=sides).map(move |second| (first, second)))
}

fn list_pool(pool: &Pool) -> Listed {
    let face = |(first, second)| {
        if pool.reroll_once.as_ref().is_some_and(|faces| faces.contains(&first)) { second } else { first }
    };
    let die =
        gather(throws(pool.sides).map(|both| {
            (face(both).max(pool.lowest_face).into(), Fraction::new(1, pool.sides.pow(2).into()))
        }));
    let mut rolls = vec![(Vec::new(), Fraction::from(1))];
    for _ in 0..pool.count {
        rolls = rolls
            .iter()
            .flat_map(|(faces, chance)| {
                die.iter().map(move |(face, own)| ([faces, &[*face][..]].concat(), chance * own))
            })
            .collect();
    }
    gather(rolls.into_iter().map(|(mut faces, chance)| {
        faces.sort();
        (faces[pool.kept.start as usize..pool.kept.end as usize].iter().sum(), chance)
    }))
}

fn pairs(left: &Listed, right: &Listed, apply: impl Fn(i64, i64) -> i64 + Copy) -> Listed {
    gather(left.iter().flat_map(|(one, chance)| {
        right.iter().map(move |(other, also)| (apply(*one, *other), chance * also))
    }))
}

fn list(node: &Node) -> Listed {
    match node {
        Node::Number(number) => [(*number, 1.into())].into(),
        Node::Pool(pool) => list_pool(pool),
        Node::Chain(first, rest) => rest.iter().fold(list(first), |left, (operator, node)| {
            pairs(&left, &list(node), |one, other| operator.apply(one, other).unwrap())
        }),
    }
}

fn assert_agrees(plan: &Plan, listed: &Listed) {
    let found = plan.work_out(&Cancel::default()).unwrap();
    assert_eq!(
        found.chances.iter().map(|(value, _)| value).collect::<Vec<_>>(),
        listed.keys().collect::<Vec<_>>()
    );
    for (&(_, chance), exact) in found.chances.iter().zip(listed.values()) {
        assert!(
            (chance * *exact.denom() as f64 / *exact.numer() as f64 - 1.0).abs() < 1e-12,
            "{chance} is not {exact}"
        );
    }
    assert_eq!(
        [found.least, found.most],
        [listed.keys().next(), listed.keys().last()].map(|end| *end.unwrap())
    );
    let mean: Fraction = listed.iter().map(|(value, chance)| chance * i128::from(*value)).sum();
    assert!(
        found
            .exact_mean(i128::MAX)
            .map_or(found.exact.cases.is_none_or(|cases| cases > 1 << 40), |exact| exact == mean)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn dice_agree_with_every_roll_listed(text in r"-?[0-4]?d[1-5](k[hl][0-3]|d[hl][12]){0,2}(ro(<=|>|)[1-3])?(min[236])?([-+*/]([1-9]|1000000|d4|3d3kh2|\(d6-3\)|\(0-d2\))){0,3}") {
        match text.parse::<Dice>() {
            Ok(dice) => assert_agrees(&Plan::of(&dice), &list(dice.root())),
            Err(error) => prop_assert!(["keeps", "can "].iter().any(|start| error.to_string().starts_with(start))),
        }
    }

    #[test]
    fn chains_agree_with_every_die_followed(pool in 0..3_i64, steps in prop::collection::vec((0..3, 2..5_u32, 0..7_u32, 0..7_u32), 0..4)) {
        let (mut plan, mut listed) = (Plan::Between(pool, 2), gather((pool..=2).map(|count| (count, Fraction::new(1, 3 - i128::from(pool))))));
        for (kind, sides, needed, rerolled_under) in steps {
            let is_kept = |(first, second)| (if first < rerolled_under { second } else { first } >= needed) == (kind == 1);
            let (step, one) = match kind {
                0 => (Plan::Between(1, 2), gather((1..=2).map(|count| (count, Fraction::new(1, 2))))),
                _ => (
                    Test::die(sides, needed, rerolled_under).plan(Plan::fixed((kind == 1).into()), Plan::fixed((kind != 1).into())),
                    gather(throws(sides).map(|both| (is_kept(both).into(), Fraction::new(1, sides.pow(2).into())))),
                ),
            };
            let sum_of = |count: i64| (0..count).fold(list(&Node::Number(0)), |sum, _| pairs(&sum, &one, |one, other| one + other));
            listed = gather(listed.iter().flat_map(|(count, chance)| sum_of(*count).into_iter().map(move |(sum, own)| (sum, chance * own))));
            plan = plan.then(Link::Each, step);
        }
        assert_agrees(&plan, &listed);
    }
}
