//! A spreadsheet turns `1/4` and `4-6` into dates, and saves them in its own country's way.

use crate::import::prose::pattern;

/// How each month's name starts.
const MONTHS: [&str; 12] = [
    "jan jän ene gen sty led oca янв січ",
    "feb fév fev lut úno şub фев лют",
    "mar mär mrz mrt bře мар бер",
    "apr avr abr ápr kwi dub nis апр кві",
    "may mai mag mei maj máj kvě май мая тра",
    "jun juin giu jún cze čvn haz июн чер",
    "jul juil lug júl lip čvc tem июл лип",
    "aug aoû ago sie srp ağu авг сер",
    "sep set szep wrz zář eyl сен вер",
    "oct okt ott out paź říj eki окт жов",
    "nov lis kas ноя лис",
    "dec déc dez dic des gru pro ara дек гру",
];

/// The day and the month, the smaller first, since countries differ in which is which.
pub fn numbers(cell: &str) -> Option<(u32, u32)> {
    let cell = cell.to_lowercase();
    let cell = pattern!(r"[ t]\d+:\d\d.*").replace(&cell, "");
    let marks = ['年', '月', '日', '년', '월', '일'];
    let is_gap = |letter| marks.contains(&letter) || "-/., ".contains(letter);
    let mut parts: Vec<&str> = cell.split(is_gap).filter(|part| !part.is_empty()).collect();
    match parts.len() {
        3 => {
            let year =
                parts.remove(parts.iter().position(|part| pattern!(r"^20\d\d$").is_match(part)).unwrap_or(2));
            pattern!(r"^(\d\d){1,2}$").find(year)?;
        }
        2 if cell.contains(char::is_alphabetic) || cell.ends_with('.') => {}
        _ => return None,
    }
    let number = |part: &str| {
        let month = (1..).zip(MONTHS).find(|(_, names)| names.split(' ').any(|name| part.starts_with(name)));
        part.parse().ok().or(month.map(|(number, _)| number))
    };
    let (one, other): (u32, u32) = (number(parts[0])?, number(parts[1])?);
    Some((one.min(other), one.max(other))).filter(|&(least, most)| (1..=12).contains(&least) && most <= 31)
}

/// Why a cell cannot be read, if a date is the likely cause.
pub fn complaint(figure: &str, name: &str, cell: &str) -> Option<String> {
    let cause = if pattern!(r"^[34]\d{4}$").is_match(cell) {
        "which is how a spreadsheet counts a date"
    } else if numbers(cell).is_some() || pattern!(r"^\d\d?[-./] ?\pL{3,}\.?$|^\pL{3,}-\d\d$").is_match(cell) {
        "which a spreadsheet has turned into a date"
    } else {
        return None;
    };
    Some(format!("The {figure} of {name} is {cell}, {cause}. Format the column as text, and type it again."))
}
