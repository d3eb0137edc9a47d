//! What each keyword does.

use super::{Card, Section};
use crate::syntax::Keyword;

pub fn keyword(keyword: Keyword) -> Card {
    let mut card = Card::titled(keyword.to_string());
    card.text(meaning(keyword));
    card.sections.push(Section::Code(keyword.example().to_owned()));
    card
}

pub fn meaning(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Edition => {
            "Picks the rules and the bestiary for the whole file: 2024, which is the default, or 2014."
        }
        Keyword::Tiers => {
            "How the 2024 figures are read. As budgets, the book's way, each is the most that a tier may spend. As thresholds, each is the least that reaches it."
        }
        Keyword::Party => {
            "Lists the characters and their levels, for the encounters below it. Indented inside an encounter, it is that encounter's own."
        }
        Keyword::Encounter => "Starts an encounter. Its monsters go on the lines below.",
        Keyword::Creature => {
            "Starts a stat block of your own, which any encounter in the file can then name."
        }
        Keyword::Monsters => "The entries below are enemies. Outside an encounter, it starts one.",
        Keyword::Allies => {
            "The entries below fight beside the party. Their XP is taken off the enemies'. One with a level counts as a party member."
        }
        Keyword::Neutral => {
            "The entries below take no side. They roll initiative, and count for nothing in the rating."
        }
        Keyword::Wave => {
            "Starts a part that is rated on its own. If it names a round, it arrives during the fight and is rated with the wave before it."
        }
        Keyword::Initiative => {
            "The order of the fight, from high to low. Type each player's roll in place of their question mark."
        }
        Keyword::Target => {
            "The tier that you are aiming for. You get a warning while the encounter is another one."
        }
        Keyword::Absent => {
            "Leaves characters out of an encounter's budget, fight and XP. Under a day, or above all the encounters, it holds for each."
        }
        Keyword::Trap | Keyword::Event => {
            "Not a creature: its XP is awarded but not rated. It can hold a save and damage, and with an init it gets a row in the fight."
        }
        Keyword::Note | Keyword::Treasure => "Free text. It is shown with the encounter, and never counted.",
        Keyword::Advancement => {
            "Has levels follow from what was played: by the book's XP, by milestone, or by your own XP for levels 2, 3 and so on."
        }
        Keyword::Played => {
            "Puts this encounter in the ledger. XP after the date is the total that was earned, and wins over the roster's."
        }
        Keyword::Award => {
            "Gives XP or a level outside an encounter: to each character, to those named, or shared among them."
        }
        Keyword::Class => {
            "Starts a class of your own, with the titles, features and modifiers that each level brings."
        }
        Keyword::Spell => "Starts a spell of your own, with its level and what it does.",
        Keyword::Character => {
            "Gives more of someone in the party: their scores, subclass, spells and items. What is not written is typical."
        }
        Keyword::Subclass | Keyword::Species | Keyword::Feat | Keyword::Item => {
            "Starts one of your own, written as a class is. On a character's line or in their block, it names theirs."
        }
        Keyword::Day => {
            "Groups the encounters below it. Each fight starts from what the last one left, and the day has a forecast of its own."
        }
        Keyword::ShortRest => {
            "Stands between the encounters of a day, and brings back what a short rest does. Under it goes what each player rolled."
        }
        Keyword::LongRest => {
            "Stands between the encounters of a day, and brings back hit points, slots and uses."
        }
        Keyword::CarryOver => {
            "Starts from what the campaign's latest fight left. With from and a title, it starts from that encounter."
        }
        Keyword::Phase => {
            "Starts a part that joins when the enemies above it are down. It is rated with them."
        }
        Keyword::Surprised => {
            "Names who is surprised: the party, the monsters, or some of them. In 2024 they have disadvantage on initiative, and in 2014 they lose their first turn."
        }
        Keyword::Table => {
            "Starts a random table. Each row is a roll or a range, and then monsters or plain words."
        }
        Keyword::Odds => {
            "Starts a question about dice, which is answered exactly. Its lines are a chain like `10 dice` and `pass 3+`, or attacks, saves and rolls to add up."
        }
    }
}
