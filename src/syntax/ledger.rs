//! The lines that feed the ledger: `advancement`, `played` and `award`.

use jiff::civil::Date;

use super::date;
use super::grammar::{Node, Pair, Rule};
use super::value::{self, Quantity, Read, XP};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Advancement, Level, Xp};
use crate::text::{Cols, Word, nearest};

const AWARDED_XP: Quantity = Quantity { range: -*XP.range.end()..=*XP.range.end(), example: "150 xp", ..XP };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub date: Date,
    /// The total that was earned, if it was written down.
    pub xp: Option<Xp>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Award {
    pub date: Date,
    pub gain: Gain,
    /// Everyone, if it names no one.
    pub to: Vec<Word>,
    pub shared: bool,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    /// Below zero, it is taken away.
    Xp(i64),
    Level(Level),
}

pub(super) fn advancement(word: &Word) -> Read<Advancement> {
    let text = word.text.to_lowercase();
    let figures = text
        .split([' ', ';'])
        .map(|figure| figure.trim_end_matches(','))
        .filter(|figure| !figure.is_empty() && *figure != "xp");
    let figures: Option<Vec<u64>> = figures.map(|figure| value::whole(figure)?.try_into().ok()).collect();
    match text.as_str() {
        "xp" => Ok(Advancement::Xp),
        "milestone" | "milestones" => Ok(Advancement::Milestone),
        // `200,600,900` is more likely three figures than one.
_ => figures.as_deref().filter(|figures| figures.len() > 1 || !text.contains(',')).and_then(Advancement::table).ok_or_else(|| {
            value::not_a(Code::InvalidValue, word, "a way to advance")
                .help("Write `xp`, `milestone`, or the XP for levels 2, 3 and so on, each above the last, like `200 600 1500`.")
                .suggest(nearest(&text, ["milestone", "xp"]))
        }),
    }
}

pub(super) fn played(pair: &Pair) -> Read<Played> {
    let date = date_of(pair)?;
    check_rest(pair, "Write it like `played 2026-03-14: 850 xp`.")?;
    Ok(Played {
        date,
        xp: pair.child(Rule::earned).map(|earned| value::xp(&value::figure(&earned))).transpose()?,
    })
}

pub(super) fn award(pair: &Pair) -> Read<Award> {
    const HELP: &str = "Write it like `award 2026-03-14: 150 xp, to Aria and Brom`, with `shared` to split it, or like `award 2026-03-14: level 5`.";
    let date = date_of(pair)?;
    check_rest(pair, HELP)?;
    let mut gains =
        pair.clone().into_inner().filter(|part| matches!(part.as_rule(), Rule::earned | Rule::level));
    let gain = match (gains.next(), gains.next()) {
        (Some(level), None) if level.as_rule() == Rule::level => {
            Gain::Level(value::level(&value::figure(&level))?)
        }
        (Some(xp), None) => Gain::Xp(AWARDED_XP.of(&xp)?.into()),
        (_, second) => {
            let at = second.map_or(pair.cols(), |second| second.cols());
            return Err(Diagnostic::at(
                Code::InvalidValue,
                at,
                "An award gives either one amount of XP or one level",
            )
            .help(HELP));
        }
    };
    let reason = pair.child(Rule::text).map(|text| text.as_str().to_owned());
    Ok(Award {
        date,
        gain,
        to: pair.children(Rule::recipient).map(|name| name.word()).collect(),
        shared: pair.has(Rule::shared),
        reason,
    })
}

fn date_of(pair: &Pair) -> Read<Date> {
    let written = pair.child(Rule::written_date).as_ref().map(value::raw);
    let keyword = pair.as_str().split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let missing =
        || Word { text: String::new(), at: Cols::new(pair.cols().start, pair.cols().start + keyword.len()) };
    date::read(&written.unwrap_or_else(missing))
}

fn check_rest(pair: &Pair, help: &str) -> Read<()> {
    let stray = |text: Pair| {
        Diagnostic::at(
            Code::UnknownProperty,
            text.cols(),
            format!("{} cannot be read here", quoted(text.as_str())),
        )
        .help(help)
    };
    pair.child(Rule::unknown).map_or(Ok(()), |text| Err(stray(text)))
}
