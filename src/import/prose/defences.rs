//! Resistances, immunities and vulnerabilities, in either edition's wording.

use enumset::EnumSet;

use super::markup::without_markup;
use super::text::Result;
use crate::content::Qualifier::{Magical, Nonadamantine, Nonmagical, Nonsilvered};
use crate::content::{Circumstance, Defence, DefenceKind, Qualifier};
use crate::rules::DamageType;

/// The choice that the Draconic Origin trait offers.
pub(super) const DRACONIC_TYPES: [DamageType; 5] =
    [DamageType::Acid, DamageType::Cold, DamageType::Fire, DamageType::Lightning, DamageType::Poison];

/// Endings that narrow a defence, with their qualifiers and circumstance.
const LIMITS: &[(&str, &[Qualifier], Option<Circumstance>)] = &[
    (" from nonmagical weapons", &[Nonmagical], None),
    (" from nonmagical weapons that aren't silvered", &[Nonmagical, Nonsilvered], None),
    (" from nonmagical weapons that aren't adamantine", &[Nonmagical, Nonadamantine], None),
    (" from nonmagical attacks (from stoneskin)", &[Nonmagical], Some(Circumstance::Stoneskin)),
    (" from magic weapons wielded by good creatures", &[Magical], Some(Circumstance::GoodWielder)),
    (
        " damage from weapons wielded by creatures under the effect of a bless spell",
        &[],
        Some(Circumstance::BlessedWielder),
    ),
    (" (with mind blank)", &[], Some(Circumstance::MindBlank)),
    (" (except from its vampire master)", &[], Some(Circumstance::NotMaster)),
];

/// Reads the items of one list, gathering those that always hold into its first defence.
pub fn read<'a>(kind: DefenceKind, items: impl IntoIterator<Item = &'a str>) -> Result<Vec<Defence>> {
    let mut plain = Defence::new(kind);
    let mut defences = Vec::new();
    for text in items {
        let defence = item(kind, &without_markup(text).trim().to_lowercase())?;
        if !defence.qualifiers.is_empty() || defence.circumstance.is_some() {
            defences.push(defence);
        } else if defence.damage.iter().any(|own| plain.damage.contains(own))
            || defence.conditions.iter().any(|own| plain.conditions.contains(own))
        {
            return Err(format!("`{text}` is listed twice"));
        } else {
            plain.damage.extend(defence.damage);
            plain.conditions.extend(defence.conditions);
        }
    }
    if plain != Defence::new(kind) {
        defences.insert(0, plain);
    }
    Ok(defences)
}

fn item(kind: DefenceKind, text: &str) -> Result<Defence> {
    let only =
        |damage, circumstance| Ok(Defence { damage, circumstance: Some(circumstance), ..Defence::new(kind) });
    if text == "damage from spells" {
        return only(EnumSet::all().iter().collect(), Circumstance::Spell);
    }
    if text.starts_with("damage type chosen for the draconic origin") {
        return only(DRACONIC_TYPES.to_vec(), Circumstance::Chosen);
    }
    let (mut list, mut defence) = (text, Defence::new(kind));
    if let Some((ending, qualifiers, circumstance)) =
        LIMITS.iter().find(|(ending, ..)| text.ends_with(ending))
    {
        list = &text[..text.len() - ending.len()];
        (defence.qualifiers, defence.circumstance) = (qualifiers.to_vec(), circumstance.clone());
    }
    let is_known = list.split([' ', ',']).all(|word| word.is_empty() || defence.add(word));
    if is_known { Ok(defence) } else { Err(format!("unknown defence `{text}`")) }
}
