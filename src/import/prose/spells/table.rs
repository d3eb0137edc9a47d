//! The figures of the SRDs' damaging spells, and of the commonest that disable or heal.
//!
//! `up(n)` adds n dice for each higher level, or each step of a cantrip. A spell that lingers has only its first
//! damage, and a wall is a line.

use super::spell::Lasts::{Minute, MinuteOrSave, Round, UntilEscape, UntilSave};
use super::spell::Part::{
    self, Area, Attack, Concentration, Condition, Damage, Half, Heal, If, Range, Save, SpellDc, Targets,
    Touch,
};
use super::spell::{Spell, dice};
use crate::import::prose::area::Shape::{Cone, Cube, Cylinder, Emanation, Line, Sphere};
use crate::import::prose::{Edition, Kind, Tag};

pub fn find(edition: Edition, name: &str) -> Option<&'static Spell> {
    let own = match edition {
        Edition::Srd51 => SRD_5_1,
        Edition::Srd521 => SRD_5_2_1,
    };
    own.iter().chain(BOTH).find(|spell| spell.name.eq_ignore_ascii_case(name))
}

const fn action(name: &'static str, level: u16, parts: &'static [Part]) -> Spell {
    Spell { name, level, kind: Kind::Action, parts }
}

const fn bonus(name: &'static str, level: u16, parts: &'static [Part]) -> Spell {
    Spell { name, level, kind: Kind::Bonus, parts }
}

#[rustfmt::skip]
const BOTH: &[Spell] = &[
    action("Acid Arrow", 2, &[Attack, Range(90), Damage(dice(4, 4).up(1), "acid")]),
    action("Blight", 4, &[Save("con"), Range(30), Damage(dice(8, 8).up(1), "necrotic"), Half]),
    action("Burning Hands", 1, &[Save("dex"), Area(Cone, 15), Damage(dice(3, 6).up(1), "fire"), Half]),
    action("Chain Lightning", 6, &[Save("dex"), Range(150), Targets(4), Damage(dice(10, 8), "lightning"), Half]),
    action("Cloudkill", 5, &[Save("con"), Range(120), Area(Sphere, 20), Damage(dice(5, 8).up(1), "poison"), Half, Concentration]),
    action("Cone of Cold", 5, &[Save("con"), Area(Cone, 60), Damage(dice(8, 8).up(1), "cold"), Half]),
    action("Disintegrate", 6, &[Save("dex"), Range(60), Damage(dice(10, 6).plus(40).up(3), "force")]),
    action("Eldritch Blast", 0, &[Attack, Range(120), Targets(1), Damage(dice(1, 10), "force")]),
    action("Entangle", 1, &[Save("str"), Range(90), Area(Cube, 20), Condition("restrained", UntilEscape("minute")), Concentration]),
    action("Fear", 3, &[Save("wis"), Area(Cone, 30), Condition("frightened", Minute), Concentration]),
    action("Finger of Death", 7, &[Save("con"), Range(60), Damage(dice(7, 8).plus(30), "necrotic"), Half]),
    action("Fire Bolt", 0, &[Attack, Range(120), Damage(dice(1, 10).up(1), "fire")]),
    action("Fireball", 3, &[Save("dex"), Range(150), Area(Sphere, 20), Damage(dice(8, 6).up(1), "fire"), Half]),
    action("Guardian of Faith", 4, &[Save("dex"), Range(30), Area(Sphere, 10), Damage(dice(0, 0).plus(20), "radiant"), Half]),
    action("Guiding Bolt", 1, &[Attack, Range(120), Damage(dice(4, 6).up(1), "radiant")]),
    action("Harm", 6, &[Save("con"), Range(60), Damage(dice(14, 6), "necrotic"), Half]),
    action("Hold Monster", 5, &[Save("wis"), Range(90), Targets(1), Condition("paralyzed", MinuteOrSave("wis")), Concentration]),
    action("Hold Person", 2, &[Save("wis"), Range(60), Targets(1), Condition("paralyzed", MinuteOrSave("wis")), Concentration]),
    action("Insect Plague", 5, &[Save("con"), Range(300), Area(Sphere, 20), Damage(dice(4, 10).up(1), "piercing"), Half, Concentration]),
    action("Lightning Bolt", 3, &[Save("dex"), Area(Line, 100), Damage(dice(8, 6).up(1), "lightning"), Half]),
    action("Magic Missile", 1, &[Range(120), Targets(3), Damage(dice(1, 4).plus(1), "force")]),
    action("Moonbeam", 2, &[Save("con"), Range(120), Area(Cylinder, 5), Damage(dice(2, 10).up(1), "radiant"), Half, Concentration]),
    action("Power Word Stun", 8, &[Range(60), Condition("stunned", UntilSave("con")), If(Tag::TargetLowHp)]),
    action("Ray of Frost", 0, &[Attack, Range(60), Damage(dice(1, 8).up(1), "cold")]),
    action("Sacred Flame", 0, &[Save("dex"), Range(60), Damage(dice(1, 8).up(1), "radiant")]),
    action("Scorching Ray", 2, &[Attack, Range(120), Targets(3), Damage(dice(2, 6), "fire")]),
    action("Shatter", 2, &[Save("con"), Range(60), Area(Sphere, 10), Damage(dice(3, 8).up(1), "thunder"), Half]),
    action("Shocking Grasp", 0, &[Attack, Touch, Damage(dice(1, 8).up(1), "lightning")]),
    action("Spirit Guardians", 3, &[Save("wis"), Area(Emanation, 15), Damage(dice(3, 8).up(1), "radiant"), Half, Concentration]),
    action("Thunderwave", 1, &[Save("con"), Area(Cube, 15), Damage(dice(2, 8).up(1), "thunder"), Half]),
    action("Wall of Fire", 4, &[Save("dex"), Range(120), Area(Line, 60), Damage(dice(5, 8).up(1), "fire"), Half, Concentration]),
    action("Wall of Ice", 6, &[Save("dex"), Range(120), Area(Line, 100), Damage(dice(10, 6).up(2), "cold"), Half, Concentration]),
    action("Web", 2, &[Save("dex"), Range(60), Area(Cube, 20), Condition("restrained", UntilEscape("hour")), Concentration]),
];

#[rustfmt::skip]
const SRD_5_1: &[Spell] = &[
    action("Blade Barrier", 6, &[Save("dex"), Range(90), Area(Line, 100), Damage(dice(6, 10), "slashing"), Half, Concentration]),
    action("Blindness/Deafness", 2, &[SpellDc, Save("con"), Range(30), Targets(1), Condition("blinded", MinuteOrSave("con"))]),
    action("Chill Touch", 0, &[Attack, Range(120), Damage(dice(1, 8).up(1), "necrotic")]),
    action("Cure Wounds", 1, &[Touch, Heal(dice(1, 8).plus_modifier().up(1))]),
    action("Flame Strike", 5, &[Save("dex"), Range(60), Area(Cylinder, 10), Damage(dice(4, 6).up(1), "fire"), Damage(dice(4, 6), "radiant"), Half]),
    bonus("Healing Word", 1, &[Range(60), Heal(dice(1, 4).plus_modifier().up(1))]),
    action("Ice Storm", 4, &[Save("dex"), Range(300), Area(Cylinder, 20), Damage(dice(2, 8).up(1), "bludgeoning"), Damage(dice(4, 6), "cold"), Half]),
    action("Inflict Wounds", 1, &[Attack, Touch, Damage(dice(3, 10).up(1), "necrotic")]),
    action("Poison Spray", 0, &[Save("con"), Range(10), Damage(dice(1, 12).up(1), "poison")]),
    action("Produce Flame", 0, &[Attack, Range(30), Damage(dice(1, 8).up(1), "fire")]),
    bonus("Spiritual Weapon", 2, &[Attack, Range(60), Damage(dice(1, 8).plus_modifier(), "force")]),
    action("Vicious Mockery", 0, &[Save("wis"), Range(60), Damage(dice(1, 4).up(1), "psychic")]),
];

#[rustfmt::skip]
const SRD_5_2_1: &[Spell] = &[
    action("Blade Barrier", 6, &[Save("dex"), Range(90), Area(Line, 100), Damage(dice(6, 10), "force"), Half, Concentration]),
    action("Blindness/Deafness", 2, &[SpellDc, Save("con"), Range(120), Targets(1), Condition("blinded", MinuteOrSave("con"))]),
    action("Chill Touch", 0, &[Attack, Touch, Damage(dice(1, 10).up(1), "necrotic")]),
    action("Cure Wounds", 1, &[Touch, Heal(dice(2, 8).plus_modifier().up(2))]),
    action("Flame Strike", 5, &[Save("dex"), Range(60), Area(Cylinder, 10), Damage(dice(5, 6).up(1), "fire"), Damage(dice(5, 6).up(1), "radiant"), Half]),
    bonus("Healing Word", 1, &[Range(60), Heal(dice(2, 4).plus_modifier().up(2))]),
    action("Ice Knife", 1, &[Attack, Range(60), Damage(dice(1, 10), "piercing"), Save("dex"), Damage(dice(2, 6).up(1), "cold")]),
    action("Ice Storm", 4, &[Save("dex"), Range(300), Area(Cylinder, 20), Damage(dice(2, 10).up(1), "bludgeoning"), Damage(dice(4, 6), "cold"), Half]),
    action("Inflict Wounds", 1, &[Save("con"), Touch, Damage(dice(2, 10).up(1), "necrotic"), Half]),
    action("Mind Spike", 2, &[Save("wis"), Range(120), Damage(dice(3, 8).up(1), "psychic"), Half, Concentration]),
    action("Phantasmal Killer", 4, &[Save("wis"), Range(120), Damage(dice(4, 10).up(1), "psychic"), Half, Concentration]),
    action("Poison Spray", 0, &[Attack, Range(30), Damage(dice(1, 12).up(1), "poison")]),
    action("Produce Flame", 0, &[Attack, Range(60), Damage(dice(1, 8).up(1), "fire")]),
    action("Ray of Sickness", 1, &[Attack, Range(60), Damage(dice(2, 8).up(1), "poison"), Condition("poisoned", Round)]),
    action("Sleep", 1, &[Save("wis"), Range(60), Area(Sphere, 5), Condition("incapacitated", Round), Condition("unconscious", Minute), If(Tag::SecondFailure), Concentration]),
    bonus("Spiritual Weapon", 2, &[Attack, Range(60), Damage(dice(1, 8).plus_modifier().up(1), "force"), Concentration]),
    action("Vicious Mockery", 0, &[Save("wis"), Range(60), Damage(dice(1, 6).up(1), "psychic")]),
    action("Vitriolic Sphere", 4, &[Save("dex"), Range(150), Area(Sphere, 20), Damage(dice(10, 4).up(2), "acid"), Half]),
];
