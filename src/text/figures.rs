//! Numbers that are not whole, as they are shown to people.

use super::thousands;

/// Rounds to two places and drops trailing zeros, as in `1,200.5`. What is not zero never reads as `0`.
pub fn decimal(number: f64) -> String {
    let hundredths = (number.abs() * 100.0).round() as i128;
    if hundredths == 0 && number > 1e-9 {
        return "<0.01".to_owned();
    }
    let places = format!(".{:02}", hundredths % 100);
    let sign = if number < 0.0 && hundredths > 0 { "-" } else { "" };
    format!("{sign}{}{}", thousands(hundredths / 100), places.trim_end_matches('0').trim_end_matches('.'))
}

/// Writes a chance like `38.3%`. Only what is certain reads as `0%` or `100%`.
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() {
        0.0 if chance > 0.0 => "<0.1%".to_owned(),
        1000.0 if chance < 1.0 => ">99.9%".to_owned(),
        tenths => format!("{}%", tenths / 10.0),
    }
}
