//! Boxes to tick as a creature loses hit points.

/// What fits on one line of the page.
const MOST: i32 = 35;

/// They add up to its hit points exactly.
pub struct Boxes {
    /// What each is worth, written in it unless that is 1.
    pub labels: Vec<String>,
}

impl Boxes {
    pub fn holding(points: i32) -> Self {
        let steps = (0..7).flat_map(|power| [1, 5].map(|step| step * 10_i32.pow(power)));
        let worth = steps.into_iter().find(|worth| points <= worth * MOST).unwrap_or(points);
        let rest = Some(points % worth).filter(|rest| *rest > 0);
        let all = (0..points / worth).map(|_| worth).chain(rest);
        Self { labels: all.map(|one| if worth == 1 { String::new() } else { one.to_string() }).collect() }
    }
}
