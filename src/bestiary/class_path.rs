//! A class, built in or homebrew: what each of its levels brings.

use std::sync::{Arc, LazyLock};

use super::Origin;
use super::page::Page;
use crate::rules::{Ability, Edition, Level};
use crate::syntax::{Benefit, ClassItem, Line, Stat, Statement};
use crate::text::key;

#[derive(Clone, Debug, PartialEq)]
pub struct ClassPath {
    pub name: String,
    pub origin: Origin,
    pub hit_die: Option<i32>,
    pub saves: Vec<Ability>,
    /// In order of level.
    pub benefits: Vec<(Level, Benefit)>,
    pub actions: Vec<Stat>,
    pub has_errors: bool,
}

impl ClassPath {
    pub fn new<'a>(name: String, origin: Origin, lines: impl Iterator<Item = &'a Line> + Clone) -> Self {
        let mut path = Self {
            name,
            origin,
            hit_die: None,
            saves: Vec::new(),
            benefits: Vec::new(),
            actions: Vec::new(),
            has_errors: lines.clone().flat_map(|line| &line.faults).any(|fault| fault.is_error()),
        };
        for item in lines.flat_map(|line| {
            if let Statement::ClassItems(items) = &line.statement { items.as_slice() } else { &[] }
        }) {
            match item {
                ClassItem::HitDie(sides) => path.hit_die = Some(*sides),
                ClassItem::Saves(abilities) => path.saves.extend(abilities),
                ClassItem::Level(level, benefits) => {
                    path.benefits.extend(benefits.iter().map(|benefit| (*level, benefit.clone())))
                }
                ClassItem::Stat(stat) => path.actions.push(stat.clone()),
            }
        }
        path.benefits.sort_by_key(|&(level, _)| level);
        path
    }

    /// One of the SRD's twelve, by its name in lower case.
    pub fn built_in(key: &str, edition: Edition) -> Option<Arc<Self>> {
        static OF_2014: LazyLock<Vec<Page<ClassPath>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.1.enc"), "class"));
        static OF_2024: LazyLock<Vec<Page<ClassPath>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.2.1.enc"), "class"));
        let pages = if edition == Edition::Of2014 { &OF_2014 } else { &OF_2024 };
        let page = pages.iter().find(|page| page.name.eq_ignore_ascii_case(key))?;
        Some(page.read(|lines| Self::new(page.name.to_owned(), Origin::BuiltIn(edition), lines.into_iter())))
    }

    pub fn at(&self, wanted: Level) -> impl Iterator<Item = &Benefit> {
        self.benefits.iter().filter(move |(level, _)| *level == wanted).map(|(_, benefit)| benefit)
    }

    /// An action that a later level names as a feature waits for that level.
    pub fn actions_at(&self, level: Level) -> impl Iterator<Item = &Stat> {
        self.actions.iter().filter(move |stat| {
            let name = match stat {
                Stat::Feature(feature) => &feature.name.text,
                Stat::Pool { name, .. } => name,
                _ => "Multiattack",
            };
            let brings =
                |benefit: &Benefit| matches!(benefit, Benefit::Feature(own) if key(own) == key(name));
            self.benefits.iter().find(|(_, benefit)| brings(benefit)).is_none_or(|(first, _)| *first <= level)
        })
    }

    pub fn up_to(&self, highest: Level) -> impl Iterator<Item = &Benefit> {
        self.benefits.iter().take_while(move |(level, _)| *level <= highest).map(|(_, benefit)| benefit)
    }
}
