//! What each feature of one stat block means. One feature may name the others, and the creature's spells.

use std::sync::Arc;

use super::action::Action;
use super::spells::{self, FindSpell, Listing};
use super::text::Result;
use super::title::Part;
use super::{multiattack, reader, remarks};
use crate::content::{Attacks, Clause, FeatureKind, Pool, Spell, SpellList};
use crate::pattern;

#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Several routines are a choice.
    Multiattack(Vec<Vec<Attacks>>),
    Pool(Pool),
    /// The clauses are the caster's figures, and the pools are its slots. `rest` is the words around the lists.
    Spellcasting {
        clauses: Vec<Clause>,
        lists: Vec<SpellList>,
        pools: Vec<Pool>,
        rest: String,
    },
    /// `lacks_a_figure` is set if one was left out, since it comes at a moment that these clauses cannot name.
    Figures {
        clauses: Vec<Clause>,
        lacks_a_figure: bool,
    },
}

/// All that the features of one stat block can refer to.
pub struct Repertoire<'a> {
    actions: Vec<Action>,
    spells: Vec<Arc<Spell>>,
    /// The figures that it casts its listed spells with.
    caster: Vec<Clause>,
    find_spell: FindSpell<'a>,
}

impl<'a> Repertoire<'a> {
    pub fn new<'p>(parts: impl Iterator<Item = &'p Part> + Clone, find_spell: FindSpell<'a>) -> Self {
        let lists = parts.clone().flat_map(|part| spells::lists(part, find_spell).lists);
        let spells: Vec<_> =
            lists.flat_map(|list| list.spells).filter_map(|own| find_spell(&own.name)).collect();
        let main = parts.clone().find(|part| part.name.ends_with("Spellcasting"));
        let caster = main.map(|part| spells::caster(&part.text)).unwrap_or_default();
        let actions = parts
            .filter(|part| part.kind == FeatureKind::Action && !part.is_multiattack())
            .map(|part| Action::new(&part.name, &part.text))
            .chain(spells.iter().map(|spell| Action::new(&spell.feature.name, "")));
        Self { actions: actions.collect(), spells, caster, find_spell }
    }

    /// The DC in the figures of a spell, unless it is the one that the creature usually casts with.
    fn own_spell_dc(&self, text: &str) -> Option<Clause> {
        let dc: i8 = pattern!(r"Saving Throw: DC (\d+)").captures(text)?[1].parse().ok()?;
        Some(Clause::SpellDc(i32::from(dc).into())).filter(|own| !self.caster.contains(own))
    }

    pub fn read(&self, part: &Part) -> Result<Meaning> {
        let Listing { lists, pools, rest } = spells::lists(part, self.find_spell);
        if !lists.is_empty() {
            let mut clauses = spells::caster(&part.text);
            clauses.extend(part.usage.iter().filter(|own| !matches!(own, Clause::Uses(_))).cloned());
            return Ok(Meaning::Spellcasting { clauses, lists, pools, rest });
        }
        if let Some(pool) =
            remarks::pool(&part.text).filter(|pool| pool.name.eq_ignore_ascii_case(&part.name))
        {
            return Ok(Meaning::Pool(pool));
        }
        let text = spells::with_spells_named(&part.text, &self.spells);
        if part.is_multiattack() {
            if !part.usage.is_empty() {
                return Err("a multiattack cannot have a limit".to_owned());
            }
            return multiattack::read(&text, &self.actions).map(Meaning::Multiattack);
        }
        let casts = spells::casts(&part.name, &text, self.find_spell);
        // After this opening, an export gives the figures of the spell, which need not be read again.
        let (mut clauses, lacks_a_figure) = if casts.is_some() && text.starts_with("It casts ") {
            (Vec::from_iter(self.own_spell_dc(&text)), false)
        } else {
            reader::figures(part.kind, &part.name, &text, &self.actions)?
        };
        // A feature that has figures of its own would play them twice.
        if !clauses.iter().any(Clause::is_played) {
            clauses.splice(0..0, casts);
        }
        clauses.extend(spells::caster(&text));
        clauses.extend_from_slice(&part.usage);
        Ok(Meaning::Figures { clauses, lacks_a_figure })
    }
}
