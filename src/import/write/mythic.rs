//! A mythic monster comes back with new legendary actions once it drops, which is a `phase`.

use super::{Output, names};
use crate::import::prose::pattern;
use crate::import::record::SourceMonster;

impl Output {
    /// Writes its second stat block, and an encounter with both. `first` is the name of the one that is written already.
    pub(super) fn mythic(&mut self, place: &str, first: &str, monster: &SourceMonster) {
        let mut second =
            SourceMonster { name: format!("Mythic {first}"), notes: Vec::new(), ..monster.clone() };
        second.passages.append(&mut second.mythic);
        let reset = pattern!(r"(?i)hit points?(?: total)?(?: instead)? resets? to (\d+)");
        if let Some(found) = monster.passages.iter().find_map(|own| reset.captures(&own.text)) {
            (second.hp, second.hit_dice) = (found[1].to_owned(), String::new());
        }
        second.passages.retain(|own| !own.name.to_lowercase().contains("mythic trait"));
        if let Some(second) = self.monster(place, &second) {
            let (first, second) = (names::written(first), names::written(&second));
            self.asides += &format!("\nencounter\n  {first}\n  phase 2\n    {second}\n");
            self.summary.encounters += 1;
        }
    }
}
