//! Two creatures with plain figures, for trying one line of a stat block.

use super::Fight;

/// An Ogre with one more line, against an Imp that always hits it and that it always hits. It is the Imp's turn.
pub fn with(line: &str, rows: [&str; 2]) -> Fight {
    Fight::of(&format!(
        "creature Ogre\n  cr 2, ac 1, hp 40, dex 10, con 10, wis 10\n  action Club: attack +40, reach 5, 4 bludgeoning\n  {line}\n\
         creature Imp\n  cr 1, ac 1, hp 30, con 10, resist nonmagical bludgeoning\n  action Sting: attack +40, reach 5, 2 piercing\n  \
         action Dart: attack +40, range 30, 2 fire\n  action Blast: save dex 99, 8 magical fire, half\n  action Hex: save wis 99, blinded\n\
         encounter\n  Ogre\n  allies\n    Imp\n  initiative\n  > 20 Imp: {}\n    10 Ogre: {}\n",
        rows[1], rows[0]
    ))
}

pub fn fresh(line: &str) -> Fight {
    with(line, ["hp 40/40", "hp 30/30"])
}

pub fn mode(fight: &Fight, words: &str, event: &str) -> String {
    fight.events(words, event)[0]["roll"]["edge"].as_str().unwrap().to_owned()
}
