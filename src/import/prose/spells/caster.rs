//! The numbers that a creature brings to its spells.

use std::str::FromStr;

use regex::Regex;

use crate::import::prose::text::plain;
use crate::import::prose::{ABILITIES, pattern};

#[derive(Clone, Copy, Debug, Default)]
pub struct Caster {
    /// In the order of [`ABILITIES`].
    modifiers: [i32; 6],
    ability: Option<usize>,
    dc: Option<u8>,
    attack: Option<i8>,
    level: Option<u8>,
}

impl Caster {
    /// Takes the ability modifiers in the order of [`ABILITIES`].
    pub fn new(modifiers: [i32; 6]) -> Self {
        Self { modifiers, ..Self::default() }
    }

    /// Gives this caster with whatever a feature's text says about it.
    pub fn as_in(&self, text: &str) -> Self {
        let text = plain(text);
        let ability: Option<String> = first(pattern!(r"(?:ability is|using) (<ability>)"), &text);
        let ability = ability.and_then(|name| ABILITIES.iter().position(|short| name.starts_with(short)));
        let dc = first(pattern!(r"spell save dc (\d+)"), &text);
        Self {
            modifiers: self.modifiers,
            ability: ability.or(self.ability),
            dc: dc.or(self.dc),
            // A feature with a DC of its own does not share another's attack bonus.
            attack: first(pattern!(r"([+-]\d+) to hit with spell attacks"), &text)
                .or(self.attack.filter(|_| dc.is_none())),
            level: first(pattern!(r"(\d+)(?:st|nd|rd|th)-level spellcaster"), &text).or(self.level),
        }
    }

    pub(super) fn dc(&self) -> Option<u32> {
        self.dc.map(u32::from)
    }

    /// A DC is 8 more than the attack bonus, which is often not printed.
    pub(super) fn attack(&self) -> Option<i32> {
        self.attack.map(i32::from).or(self.dc.map(|dc| i32::from(dc) - 8))
    }

    pub(super) fn modifier(&self) -> Option<i32> {
        self.modifiers.get(self.ability?).copied()
    }

    /// How many times its cantrips have grown.
    pub(super) fn cantrip_steps(&self) -> u16 {
        [5, 11, 17].into_iter().map(|level| u16::from(self.level >= Some(level))).sum()
    }
}

fn first<T: FromStr>(pattern: &Regex, text: &str) -> Option<T> {
    pattern.captures(text)?.get(1)?.as_str().parse().ok()
}
