//! Half damage on a successful save.

use super::text::Result;
use crate::content::{Circumstance, Clause};
use crate::pattern;

/// Adds `Half` after the damage of a failed save, if the feature's plain text calls for it.
pub fn add(text: &str, clauses: &mut Vec<Clause>) -> Result<()> {
    let halves = pattern!(
        r"(^|[.:] )half damage|half as much damage|takes (only )?half (the (\w+ )?|that |this )?damage|takes half(\.|$)",
        r"|\bor (takes? )?half( as much| that| the)?( damage)? (on|with) a success",
        r"|\bsuccess(ful sav(e|ing throw))? halves (the|this) damage"
    );
    let save = clauses.iter().position(|clause| matches!(clause, Clause::Save(..)));
    let damage = clauses
        .iter()
        .rposition(|clause| matches!(clause, Clause::Damage(damage) if damage.circumstance != Some(Circumstance::Ongoing)));
    let other = pattern!(r"speed (is|are) halved|half (of )?its|half cover|halves the damage it takes");
    match (halves.is_match(text), save, damage) {
        (true, Some(save), Some(damage)) if save < damage => clauses.insert(damage + 1, Clause::Half),
        // Evasion and its like halve the damage of someone else's feature.
        (true, None, None) => {}
        (true, ..) => return Err("half damage, but none on a failed save".to_owned()),
        (false, _, Some(_))
            if pattern!(r"\bhal(f|ve[sd]?)\b[^-]|\bhal(f|ved)$").is_match(&other.replace_all(text, "")) =>
        {
            return Err("cannot tell what is halved".to_owned());
        }
        _ => {}
    }
    Ok(())
}
