//! The line with the challenge rating and the XP.

use crate::import::prose::{number, pattern};
use crate::import::record::SourceMonster;
use crate::rules::Cr;

pub fn read(monster: &mut SourceMonster, value: &str) {
    let xp = pattern!(r"\([^()\d]*?(?:XP ([\d,]*\d)|([\d,]*\d) ?XP)").captures(value);
    monster.xp = xp
        .and_then(|found| found.get(1).or(found.get(2)))
        .map(|xp| xp.as_str().to_owned())
        .unwrap_or_default();
    monster.cr = rating(value, &monster.xp);
    let lair =
        pattern!(r"(?i)or (?:[\d/]+ \()?([\d,]+)(?: XP)?\)? (?:when |if )?in (?:its )?lair").captures(value);
    monster.lair_xp = lair.map(|found| found[1].to_owned()).unwrap_or_default();
    if monster.lair_xp.is_empty() && value.contains(" or ") {
        monster.note("Challenge", value);
    }
}

/// Copying can put spaces inside a number. One that cannot be mended is left whole, to be reported.
fn rating(value: &str, xp: &str) -> String {
    let value = pattern!(r" ?[/⁄] ?").replace_all(value, "/");
    let value = pattern!(r"^([\d/]+) [\d,]+ ?XP").replace(&value, "$1");
    let Some(digits) = pattern!(r"^[\d/]+( [\d/]+)+").find(&value).map(|digits| digits.as_str()) else {
        return value.split([' ', '(']).next().unwrap_or_default().to_owned();
    };
    let joined = digits.replace(' ', "");
    let agrees = joined.parse::<Cr>().is_ok_and(|cr| number(xp) == Ok(cr.xp().0));
    if agrees { joined } else { digits.to_owned() }
}
