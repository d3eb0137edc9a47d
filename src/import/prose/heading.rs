//! Puts the heading of an attack into the books' form, however it was shortened or punctuated.

use crate::pattern;

pub fn usual(text: String) -> String {
    let is_usual = pattern!(
        r"^(Melee|Ranged|Melee or Ranged) (Weapon Attack|Spell Attack|Attack Roll|Attack): [+-]\d+( to hit)?( \([^)]*\))?",
        r"(, )?(reach \d+ (ft\.?|feet))?( or )?(range \d+(/\d+)? (ft\.?|feet))?(, one [^.:]*\.)?\.?( Hit: |$| \w+ Saving Throw: | It affects )"
    );
    let loose = pattern!(
        r"(?is)^(melee or ranged|melee|ranged)(?: or ranged| attack)?( weapon| spell| magical| power)? (?:attack|damage)(?: roll)?[:.,]? *",
        r"([+-]) ?(\d+)(?: to hit)?([^:]{0,160}?)(?:\bhit[:.,]? +|\b(\d+ \(\d+d\d|\d+ <type>|the target |target (?:is|must) ))"
    );
    // Its distances would be taken for feet.
    let is_metric = pattern!(r"\d ?(m|meters?|metres?)\b").is_match(&text);
    let Some(found) = loose.captures(&text).filter(|_| !is_usual.is_match(&text) && !is_metric) else {
        return text;
    };
    // In `+3 plus PB to hit`, that `hit` starts no damage.
    if found[5].ends_with(" to ") {
        return text;
    }
    let (kind, mut rest) = (found[1].to_lowercase(), found[5].to_owned());
    let mut take = |pattern: &regex::Regex| {
        let (whole, figure) = pattern.captures(&rest).map(|own| (own[0].to_owned(), own[1].to_owned()))?;
        rest = rest.replacen(&whole, " ", 1);
        Some(figure)
    };
    let range = match kind.as_str() {
        "melee" => None,
        "ranged" => take(pattern!(r"(?i)(?:ranged? |reach )?(\d+(?:/\d+)?) ?(?:ft\b\.?|feet)?")),
        _ => take(pattern!(r"(?i)(?:\b(?:or|and) )?range (\d+(?:/\d+)?) ?(?:ft\b\.?|feet)?"))
            .or_else(|| take(pattern!(r"(?i)(?:\bor )?(\d+/\d+) ?(?:ft\b\.?|feet)?"))),
    };
    let reach =
        take(pattern!(r"(?i)(?:reach )?(\d+) ?(?:ft\b\.?|feet)(?: reach)?")).filter(|_| kind != "ranged");
    let distances =
        [reach.map(|feet| format!("reach {feet} ft.")), range.map(|feet| format!("range {feet} ft."))];
    let distances = crate::text::joined(distances.iter().flatten(), " or ");
    let words = rest.replace("ft.", "feet");
    let words =
        crate::text::joined(words.split([',', '.', ' ']).filter(|word| !["", "reach"].contains(word)), " ");
    let parts = [format!("{}{} to hit", &found[3], &found[4]), distances, words];
    let parts = crate::text::joined(parts.iter().filter(|part| !part.is_empty()), ", ");
    let kind = crate::text::capitalised(&kind).replace("ranged", "Ranged");
    let weapon = if found.get(2).is_some_and(|own| own.as_str().eq_ignore_ascii_case(" spell")) {
        "Spell"
    } else {
        "Weapon"
    };
    let body = &text[found.get(6).map_or(found[0].len(), |own| own.start())..];
    format!("{kind} {weapon} Attack: {}. Hit: {body}", parts.trim_end_matches('.'))
}
