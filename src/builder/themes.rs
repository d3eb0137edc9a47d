//! The table of creatures that belong together.

pub(super) struct Theme {
    pub title: &'static str,
    pub leaders: Vec<&'static str>,
    pub followers: Vec<&'static str>,
}

/// They have an attack, but no DM would send them to fight.
pub(super) const BYSTANDERS: [&str; 11] = [
    "Camel",
    "Commoner",
    "Deer",
    "Draft Horse",
    "Giant Sea Horse",
    "Giant Seahorse",
    "Goat",
    "Mule",
    "Pony",
    "Riding Horse",
    "Troll Limb",
];

pub(super) fn all() -> impl Iterator<Item = Theme> {
    let names = |list: &'static str| list.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    include_str!("themes.txt").lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        let (title, members) = line.split_once('|')?;
        let (leaders, followers) = members.split_once('|')?;
        Some(Theme { title: title.trim(), leaders: names(leaders), followers: names(followers) })
    })
}

#[cfg(test)]
mod tests {
    use crate::model::Definitions;

    #[test]
    fn every_row_is_read_and_every_name_is_known() {
        let rows = include_str!("themes.txt").lines().filter(|line| line.starts_with(char::is_alphabetic));
        assert_eq!(super::all().count(), rows.count());
        let names = super::all().flat_map(|theme| [theme.leaders, theme.followers].concat());
        for name in names.chain(super::BYSTANDERS) {
            assert!(Definitions::default().knows(name), "{name}");
        }
    }
}
