//! Where a feature that is not an attack takes hold.

use super::text::{Result, number, spelled};
use crate::content::{Clause, Shape};
use crate::pattern;

/// Reads the area and range from the sentences that lead up to a feature's first figure.
pub fn read(lead: &str) -> Result<Vec<Clause>> {
    // The 2014 wording names no spheres or emanations, so the later patterns infer them.
    let shapes = [
        (Shape::Cone, pattern!(r"(\d+)-foot cone")),
        (Shape::Line, pattern!(r"(\d+)-foot(?:-long, \d+-foot-wide)? line")),
        (Shape::Line, pattern!(r"line (?:of \w+ )?that is (\d+) feet long")),
        (Shape::Cube, pattern!(r"creatures? in an? (\d+)-foot cube")),
        (Shape::Sphere, pattern!(r"(\d+)-foot[- ]radius sphere")),
        (Shape::Cylinder, pattern!(r"(\d+)-foot-radius(?:, \d+-foot-(?:high|tall))? cylinder")),
        (Shape::Emanation, pattern!(r"(\d+)-foot(?: emanation|[- ]radius)")),
        (Shape::Sphere, pattern!(r"each creature within (\d+) feet of (?:that point|the flash)")),
        (
            Shape::Emanation,
            pattern!(r"(?:\b(?:each|every|all) [^.,]*?|starts its turn |^creatures )within (\d+) feet"),
        ),
    ];
    let mut clauses = Vec::new();
    let mut rest = lead.to_owned();
    if let Some((shape, found)) =
        shapes.iter().find_map(|(shape, pattern)| Some((*shape, pattern.captures(lead)?)))
    {
        clauses.push(Clause::Area(shape, number(&found[1])?));
        rest = lead.replacen(&found[0], "", 1);
    }
    if let Some(found) = pattern!(r"within (\d+) feet").captures(&rest) {
        clauses.push(Clause::Range { normal: number(&found[1])?, long: None });
    }
    if let Some(found) = pattern!(r"within its reach of (\d+) feet").captures(&rest) {
        clauses.push(Clause::Reach(number(&found[1])?));
    }
    if let Some(found) =
        pattern!(r"(?:^|, |\b(?:affects|targets|chooses|at) )(?:up to )?(\d+|two|three|four|five|six|seven|eight) (?:creatures|targets)")
            .captures(&rest)
    {
        let count = spelled(&found[1]).map_or_else(|| number(&found[1]), Ok)?;
        clauses.push(Clause::Targets(count));
    }
    Ok(clauses)
}
