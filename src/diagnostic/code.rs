//! Every kind of diagnostic. Programs rely on these names, so one is never renamed or reused.
//!
//! The comment on each is its page in the manual. `enc explain` prints it, and a test runs its example.

use strum::{Display, EnumMessage, EnumString, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
    /// One of the book's cautions, which can be switched off.
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    /// A number after a creature's name could be a count or a label. Write `2 Wolf` or `Wolf "Wolf 2"`.
    /// ```enc
    /// encounter
    ///   Wolf 2
    /// ```
    AmbiguousCount,
    /// A date with slashes could have its day or its month first. Write it like `2026-03-14`.
    /// ```enc
    /// encounter
    ///   played 03/04/2026
    /// ```
    AmbiguousDate,
    /// `init` with a plain number could be a modifier or a score. Write `init +7` or `init fixed 7`.
    /// ```enc
    /// Ogre: init 7
    /// ```
    AmbiguousInit,
    /// Words beside a monster may change who is in the fight: they name another creature, a number, a side or a lair.
    /// Write what you mean, or make them a comment with `#`.
    /// ```enc
    /// 2 goblins riding wolves
    /// ```
    AmbiguousRoster,
    /// The campaign's file cannot be read, or has an error in its settings or its party, and this file depends
    /// on it. Here the example is `campaign.enc`, and any file beside it gets the diagnostic.
    /// ```enc
    /// party
    ///   Aria: level 30
    /// ```
    BrokenCampaign,
    /// Two lines give one setting different values. A setting holds for the whole file.
    /// ```enc
    /// edition 2024
    /// edition 2014
    /// ```
    ConflictingSettings,
    /// Two blocks define the same name. The first one is used.
    /// ```enc
    /// creature Mire Hag: cr 3
    /// creature Mire Hag: cr 4
    /// ```
    DuplicateName,
    /// A count is a whole number, a range or dice, and an entry has only one.
    /// ```enc
    /// 2 goblins (7)
    /// ```
    InvalidCount,
    /// A challenge rating is 0, 1/8, 1/4, 1/2 or a whole number from 1 to 30.
    /// ```enc
    /// Bog Imp: cr 1/3
    /// ```
    InvalidCr,
    /// A date is missing, cannot be read, or is a day that does not exist.
    /// ```enc
    /// encounter
    ///   played 2026-02-30
    /// ```
    InvalidDate,
    /// The editions are 2024 and 2014.
    /// ```enc
    /// edition 2042
    /// ```
    InvalidEdition,
    /// A level is a whole number from 1 to 20, and so is the sum of a character's classes.
    /// ```enc
    /// party
    ///   Aria: level 21
    /// ```
    InvalidLevel,
    /// Some other figure or word is not one that can stand there. The message says what can.
    /// ```enc
    /// Ogre: hp 70/68
    /// ```
    InvalidValue,
    /// Following `like` from one creature to the next comes back to the start.
    /// ```enc
    /// creature Hen: like Egg
    /// creature Egg: like Hen
    /// ```
    LikeLoop,
    /// Something is past one of the limits in [the format](format.md#files-and-limits).
    /// ```enc
    /// 20000 Rat
    /// ```
    Limit,
    /// A line means nothing where it stands, or there is one too many of it.
    /// ```enc
    /// party 4x level 3
    /// target high
    /// ```
    Misplaced,
    /// A creature is used whose stat block has neither a `cr` nor an `xp`, so it cannot be rated.
    /// ```enc
    /// creature Mire Hag: ac 15
    /// encounter
    ///   Mire Hag
    /// ```
    MissingCr,
    /// A creature, a row or a `like` has no name.
    /// ```enc
    /// encounter
    ///   Ogre
    ///   hp 40
    /// ```
    MissingName,
    /// One property is given two different values.
    /// ```enc
    /// Bog Imp: cr 1, cr 2
    /// ```
    RepeatedProperty,
    /// No one in the party has this name.
    /// ```enc
    /// party
    ///   Brom: level 3
    /// encounter
    ///   absent Bram
    /// ```
    UnknownCharacter,
    /// A row under `initiative` names no one in the encounter, or someone who has a row already. Monsters that are
    /// added below the rows belong above them, in the roster.
    /// ```enc
    /// encounter
    ///   Ogre
    ///   initiative round 1
    ///     9 Ogre: hp 68/68
    ///   2 wolves
    /// ```
    UnknownCombatant,
    /// The name is in no bestiary and has no `creature` block. Correct it, or give it a `cr`, an `xp` or a `like`.
    /// ```enc
    /// 2 Owlbaer
    /// ```
    UnknownCreature,
    /// This is not a property, or not one that can stand here. The message lists those that can.
    /// ```enc
    /// Ogre: hpp 40
    /// ```
    UnknownProperty,

    /// A party may not be who you meant: a single number after `party` is one character's level, `Aria and Brom` is one
    /// character, and a title names no one.
    /// ```enc
    /// party 4
    /// ```
    AmbiguousParty,
    /// A creature is not counted, because an error in its stat block leaves its XP in doubt.
    /// ```enc
    /// creature Mire Hag: cr 33
    /// encounter
    ///   Mire Hag
    /// ```
    BrokenCreature,
    /// Another file in the campaign has a mistake that may bear on this one: in a stat block or a class of the
    /// campaign's file, or in something that the ledger needs. Here the example is `campaign.enc`, and any file
    /// beside it gets the diagnostic.
    /// ```enc
    /// advancement xp
    /// award 2026-02-30: 100 xp
    /// ```
    CampaignMistake,
    /// A character died in an earlier fight, and is still in the party here. Mark them as `absent` or as having `left`.
    /// ```enc
    /// party
    ///   Aria: level 3, hp 20
    /// encounter Ford
    ///   played 2026-03-14
    ///   Ogre
    ///   initiative round 2
    ///     9 Aria: hp 0/20, dead
    /// encounter Mill
    ///   Wolf
    /// ```
    DeadCharacter,
    /// A name seems to hold a count, a second creature or a keyword, or is nearly a condition. It is read
    /// as a name all the same. Quotes around a creature's name say that you mean it.
    /// ```enc
    /// a dozen Cultists: cr 1/8
    /// ```
    DoubtfulName,
    /// A stat block names an action or a pool that it lacks, or gives two actions one name.
    /// ```enc
    /// creature Hag: cr 3
    ///   multiattack 2 Claw
    /// ```
    DoubtfulAction,
    /// A line's indentation says one thing and its meaning another: a `party` indented below an encounter's monsters
    /// is that encounter's own, and a monster that lines up with `allies` or `wave` still belongs to it.
    /// ```enc
    /// encounter
    ///   allies
    ///     Guard
    ///   Ogre
    /// ```
    DoubtfulIndent,
    /// `xp` is for each creature, but this figure is what the whole group is usually worth.
    /// ```enc
    /// 4 goblins (200 XP)
    /// ```
    GroupXp,
    /// A plain `level` means today, and the ledger has another. Update it, or make it the `start level`.
    /// ```enc
    /// advancement xp
    /// party
    ///   Aria: level 5
    /// ```
    LevelMismatch,
    /// In 2014, an encounter's waves add up to more than a third of the party's XP for a whole day.
    /// ```enc
    /// edition 2014
    /// party 4x level 1
    /// encounter
    ///   Ogre
    ///   wave 2
    ///   Wolf
    /// ```
    LongWaves,
    /// A character with no level is left out of the budget and takes no share of the XP.
    /// ```enc
    /// party
    ///   Aria: wizard
    /// ```
    MissingLevel,
    /// Text that looks like monsters is read as a title, and is not counted.
    /// ```enc
    /// encounter
    ///   Ogre
    ///   wave 2: 3 goblins
    /// ```
    MonstersInTitle,
    /// An award changes nothing: there is no `advancement` line, or it gives XP where only milestones count.
    /// ```enc
    /// party 4x level 3
    /// award 2026-03-14: 150 xp
    /// ```
    NoAdvancement,
    /// `lair` changes nothing, because the stat block has no figures for a lair.
    /// ```enc
    /// Ogre: lair
    /// ```
    NoLair,
    /// A line that looks like a sum or a reward is not counted.
    /// ```enc
    /// encounter
    ///   Ogre
    ///   Total: 450 xp
    /// ```
    NotACreature,
    /// What the party should bring to a fight is in doubt: nothing comes before a `carry over`, an earlier fight or rest
    /// has an error, or hit dice were spent with no word of what they healed.
    /// ```enc
    /// party 4x level 3
    /// encounter
    ///   carry over
    ///   Ogre
    /// ```
    NotCarried,
    /// A fight is past its first round and no row has the `>`, as when the row that had it was deleted.
    /// ```enc
    /// encounter
    ///   Ogre
    ///   initiative round 3
    ///     9 Ogre: hp 20/68
    /// ```
    NoTurn,
    /// An effect needs concentration, and its source's row does not say `concentrating`. If that was lost, end the effect.
    /// ```enc
    /// encounter
    ///   Mage
    ///   initiative round 1
    ///     9 Mage: Blur (concentration)
    /// ```
    NotConcentrating,
    /// Damage or healing is noted for someone with no hit points. It stays on the row until they are given some.
    /// ```enc
    /// encounter
    ///   Mire Hag: cr 2
    ///   initiative round 1
    ///     9 Mire Hag: -7
    /// ```
    NoHitPoints,
    /// The encounter's tier is not its `target`.
    /// ```enc
    /// party 4x level 3
    /// encounter
    ///   target high
    ///   Ogre
    /// ```
    OffTarget,
    /// Two encounters with the same title were played on the same date. Both count.
    /// ```enc
    /// advancement xp
    /// party 4x start level 1
    /// encounter Ford
    ///   played 2026-03-14: 200 xp
    /// encounter Ford
    ///   played 2026-03-14: 200 xp
    /// ```
    PlayedTwice,
    /// A character is listed twice in one party, or is given two different starts.
    /// ```enc
    /// party
    ///   Aria: level 3
    ///   Aria: level 3
    /// ```
    SameName,
    /// Text above the first block, or just under a `day`, is ignored. Make it a comment with `#`.
    /// ```enc
    /// A night in the marsh
    /// party 4x level 3
    /// ```
    StrayText,
    /// A table's dice can come to a roll that no row has, or that two rows have, or a row can never be rolled.
    /// ```enc
    /// table Road: d6
    ///   1-3: 2 Ogre
    ///   6: Wolf
    /// ```
    TableGap,
    /// The class is not one that is known. The character still counts.
    /// ```enc
    /// party
    ///   Aria: level 3, wizzard
    /// ```
    UnknownClass,
    /// A `character` block has a name that no one in the file's parties or the campaign's has.
    /// ```enc
    /// party
    ///   Aria: level 3, wizard
    /// character Arya
    ///   int 18
    /// ```
    UnusedCharacter,
    /// In a Markdown callout or list, a line lacks its `>` or its indentation. That ends the fence, so the lines
    /// after it are not read. Here the example is the first line of a fence in a callout, and the next line has
    /// no `>`.
    /// ```enc
    /// Ogre
    /// ```
    UnclosedFence,
    /// A played encounter still has an uncertain count and no XP written down, so the ledger leaves it out.
    /// ```enc
    /// advancement xp
    /// party 4x start level 1
    /// encounter
    ///   played 2026-03-14
    ///   1d4 Wolf
    /// ```
    UnsettledXp,

    /// An encounter has a party of its own with one newcomer in it, so it is rated for them alone. A guest goes under `allies`.
    /// ```enc
    /// party 4x level 3
    /// encounter
    ///   party
    ///     Cade: level 3
    ///   Wolf
    /// ```
    LoneGuest,
    /// The party starts this fight unhurt, though the one above cost them something: the two are in no `day`, or that one
    /// was played without initiative rows.
    /// ```enc
    /// party 4x level 3
    /// day
    /// encounter Ford
    ///   played 2026-03-14
    ///   Ogre
    /// encounter Mill
    ///   Wolf
    /// ```
    StartsFresh,
    /// There is no rating, because there are no characters.
    /// ```enc
    /// encounter
    ///   Ogre
    /// ```
    NoParty,
    /// Someone in a played encounter is not in the ledger, so their share of the XP goes nowhere. That is as it
    /// should be for a one-shot.
    /// ```enc
    /// advancement xp
    /// encounter
    ///   party 4x level 9
    ///   played 2026-03-14: 400 xp
    /// ```
    OutsideLedger,
    /// The creature is not in this edition's bestiary, so the other edition's stat block is used. The figures of the
    /// published monsters are for the 2014 rules.
    /// ```enc
    /// edition 2024
    /// 2 Orc
    /// ```
    OtherEdition,
    /// A `cr` beside a stat block's name changes what it is worth, and none of its figures. `scale cr 12` changes those too.
    /// ```enc
    /// Old Scar: like Owlbear, cr 12
    /// ```
    OnlyXp,
    /// `scale` needs a stat block to start from, with hit points, and with a CR or an attack.
    /// ```enc
    /// Mire Hag: cr 2, scale cr 6
    /// ```
    NothingToScale,
    /// The creature comes from your library, so the file means something else on another computer, or nothing.
    /// The fix copies it into the campaign's bestiary. Here the example is a file of the library, and a campaign's file
    /// that names the creature gets the diagnostic.
    /// ```enc
    /// creature Mire Hag: cr 3
    /// ```
    FromLibrary,

    /// There are more than two enemies for each character. A run of luck for so many can be fatal, above all at levels
    /// 1 and 2, so some of them should fall to a single blow.
    /// ```enc
    /// party 2x level 3
    /// encounter
    ///   5 Wolf
    /// ```
    ManyCreatures,
    /// There are more enemies of CR 0 than there are characters. They add many turns and hardly any XP. The book says
    /// only to use them sparingly: the number is this project's.
    /// ```enc
    /// party 2x level 3
    /// encounter
    ///   3 Rat
    /// ```
    #[strum(serialize = "many-cr-0")]
    ManyCr0,
    /// The enemies in one fight have more than three different stat blocks, which is hard to run.
    /// ```enc
    /// party 4x level 3
    /// encounter
    ///   Wolf
    ///   Bandit
    ///   Scout
    ///   Spy
    /// ```
    ManyStatBlocks,
    /// An enemy's CR is above the party's average level, so one of its actions may drop a character.
    /// ```enc
    /// party 6x level 1
    /// encounter
    ///   Ogre
    /// ```
    Outmatched,
    /// A character has gained a level since their hit points were written. `hp 26 at level 4` says which level they
    /// are for. Without that, they are taken to be for the `start level`, unless they are high enough already.
    /// ```enc
    /// party
    ///   Aria: level 4, wizard, hp 20 at level 3
    /// ```
    OldHitPoints,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::AmbiguousParty
            | Self::BrokenCreature
            | Self::CampaignMistake
            | Self::DeadCharacter
            | Self::NotCarried
            | Self::NoTurn
            | Self::TableGap
            | Self::DoubtfulAction
            | Self::DoubtfulIndent
            | Self::DoubtfulName
            | Self::UnclosedFence
            | Self::FromLibrary
            | Self::GroupXp
            | Self::LevelMismatch
            | Self::LongWaves
            | Self::NoAdvancement
            | Self::PlayedTwice
            | Self::UnsettledXp
            | Self::MissingLevel
            | Self::MonstersInTitle
            | Self::NoHitPoints
            | Self::NoLair
            | Self::NotConcentrating
            | Self::NotACreature
            | Self::OffTarget
            | Self::SameName
            | Self::StrayText
            | Self::UnusedCharacter
            | Self::UnknownClass => Severity::Warning,
            Self::LoneGuest
            | Self::StartsFresh
            | Self::NoParty
            | Self::OnlyXp
            | Self::OtherEdition
            | Self::OutsideLedger => Severity::Info,
            Self::ManyCreatures
            | Self::ManyCr0
            | Self::ManyStatBlocks
            | Self::OldHitPoints
            | Self::Outmatched => Severity::Hint,
            _ => Severity::Error,
        }
    }

    /// In Markdown, with an example.
    pub fn explanation(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}
