//! A monster's traits and actions, read by [`prose`]. Their words stay as comments, unless the figures say it all.

use std::collections::{BTreeMap, HashMap};

use super::block::Block;
use super::names;
use crate::import::prose::{self, Action, Caster, Clause, Edition, Kind, Passage, Title, pattern, written};
use crate::import::record::Monster;
use crate::rules::Ability;

struct Feature {
    kind: Kind,
    lines: Vec<String>,
    /// Its name and words as printed, if the lines do not say it all.
    words: Option<String>,
    /// Its name, if the reader could not account for it.
    unread: Option<String>,
}

pub struct Features {
    list: Vec<Feature>,
    pub has_attack: bool,
}

/// One feature, or one of the options that it offers.
struct Part<'a> {
    printed: &'a Passage,
    is_first: bool,
    title: Title,
    passage: Passage,
    is_readable: bool,
}

impl Features {
    pub fn read(monster: &Monster) -> Self {
        let parts = parts(monster);
        let is_2024 =
            monster.passages.iter().any(|one| pattern!(r"Attack Roll:|Saving Throw:").is_match(&one.text));
        let edition = if is_2024 { Edition::Srd521 } else { Edition::Srd51 };
        let caster = Caster::new(std::array::from_fn(|at| {
            monster.scores[at].parse::<i8>().map_or(0, |score| Ability::modifier(score.into()))
        }));
        let main = parts.iter().find(|part| part.title.name == "Spellcasting");
        let caster = main.map_or(caster, |part| caster.as_in(&part.passage.text));
        let castings: Vec<_> =
            parts.iter().map(|part| prose::spells(edition, &part.title, &part.passage, &caster)).collect();
        let spells: Vec<_> = castings.iter().flat_map(|casting| casting.spells.iter().cloned()).collect();
        let actions: Vec<_> = parts
            .iter()
            .filter(|part| part.passage.kind == Kind::Action && !is_multiattack(part))
            .map(|part| Action::new(&part.title.name, &part.passage.text))
            .chain(spells.iter().map(|spell| Action::new(spell.name, "")))
            .collect();

        let mut features = Self { list: Vec::new(), has_attack: false };
        for (part, casting) in parts.iter().zip(castings) {
            let (kind, name) = (part.passage.kind, &part.title.name);
            let text = prose::with_spells_named(&part.passage.text, &spells);
            features.has_attack |= pattern!(r"(?i)attack( roll)?: ").is_match(&text);
            let pool = prose::pool(&text).filter(|(pool, _)| pool.eq_ignore_ascii_case(name));
            let lines = if !part.is_readable {
                None
            } else if let Some((name, size)) = &pool {
                Some(vec![format!("pool {name} {size}")])
            } else if is_multiattack(part) {
                let routines =
                    prose::multiattack(&text, &actions).ok().filter(|_| part.title.usage.is_empty());
                routines.map(|all| {
                    all.iter().map(|one| format!("multiattack {}", written::routine(one))).collect()
                })
            } else {
                let clauses = prose::figures(kind, name, &text, &actions)
                    .ok()
                    .filter(|clauses| is_complete(&text, clauses));
                clauses.map(|clauses| {
                    vec![line(kind, name, &[clauses, casting.own, part.title.usage.clone()].concat())]
                })
            };
            let is_plain =
                pattern!(r"^[^:]*Attack[^:]*: [^:(]*Hit: (?:\d+ (?:\(<dice>\) )?\w+ damage(?: plus )?)+\.?$")
                    .is_match(&text);
            let says_it_all = lines.is_some() && (is_plain || pool.is_some()) && part.printed.name == *name;
            let words = format!("{}. {}", part.printed.name.trim_end_matches(['.', ',']), part.printed.text);
            features.list.push(Feature {
                kind,
                words: (lines.is_none() || (part.is_first && !says_it_all && !part.printed.text.is_empty()))
                    .then_some(words),
                unread: lines.is_none().then(|| name.clone()),
                // As an action, a multiattack with no figures would be offered in a fight and do nothing.
                lines: lines.unwrap_or_else(|| {
                    vec![line(if is_multiattack(part) { Kind::Trait } else { kind }, name, &part.title.usage)]
                }),
            });
            let pools = casting.pools.iter().map(|pool| (kind, format!("pool {} {}", pool.name, pool.size)));
            let is_own = |name: &str| parts.iter().any(|part| part.title.name.eq_ignore_ascii_case(name));
            let casts = casting
                .spells
                .iter()
                .filter(|spell| !is_own(spell.name))
                .map(|spell| (spell.kind, line(spell.kind, spell.name, &spell.clauses)));
            features.list.extend(pools.chain(casts).map(|(kind, line)| Feature {
                kind,
                lines: vec![line],
                words: None,
                unread: None,
            }));
        }
        features.list.sort_by_key(|feature| {
            (
                feature.kind,
                spells.iter().any(|spell| {
                    feature.lines.iter().any(|line| line.contains(&format!(" {}:", spell.name)))
                }),
            )
        });
        features
    }

    pub fn write(self, block: &mut Block, monster: &Monster) {
        let mut is_legendary = false;
        for feature in self.list {
            if feature.kind == Kind::Legendary && !std::mem::replace(&mut is_legendary, true) {
                legendary_uses(block, monster.legendary.trim());
            }
            match (feature.unread, feature.words) {
                (Some(name), Some(words)) => block.not_read(&name, &words),
                (None, Some(words)) => block.comment(&words),
                _ => {}
            }
            feature.lines.into_iter().for_each(|line| block.line(line));
        }
        if !is_legendary && !monster.legendary.trim().is_empty() {
            legendary_uses(block, monster.legendary.trim());
        }
    }
}

fn parts(monster: &Monster) -> Vec<Part<'_>> {
    let (mut parts, mut taken) = (Vec::new(), BTreeMap::<Kind, HashMap<String, usize>>::new());
    for printed in &monster.passages {
        let (name, notes) = printed.name.split_at(printed.name.find('(').unwrap_or(printed.name.len()));
        let name = names::of_feature(name);
        let passage = Passage {
            kind: printed.kind,
            name: format!("{name} {notes}"),
            text: prose::usual_wording(&printed.text),
        };
        // What is left of another tool's markup may stand for a figure.
        let split =
            prose::split(&passage).ok().filter(|_| !pattern!(r"\[\[(/|lookup)|\{@").is_match(&passage.text));
        let is_readable = split.is_some();
        for (index, (mut title, passage)) in split
            .unwrap_or_else(|| vec![(Title { name, usage: Vec::new() }, passage)])
            .into_iter()
            .enumerate()
        {
            title.name = names::unused(title.name.trim(), taken.entry(printed.kind).or_default());
            parts.push(Part { printed, is_first: index == 0, title, passage, is_readable });
        }
    }
    parts
}

fn is_multiattack(part: &Part) -> bool {
    part.title.name.to_lowercase().starts_with("multiattack")
}

/// The reader knows the books' wording. In homebrew, a figure can be put in a way that it would pass over.
fn is_complete(text: &str, clauses: &[Clause]) -> bool {
    let has = |is_it: fn(&Clause) -> bool| clauses.iter().any(is_it);
    let attacks = pattern!(r"(?i)\d to hit\b").is_match(text) && !text.contains("with spell attacks");
    let saves = pattern!(r"(?i)\bdc:?\d").is_match(text);
    let bare_die = pattern!(r"(?i)(^|[ (])d\d+[ +\d)]*\w* damage").is_match(text);
    let effects = clauses.iter().filter(|clause| matches!(clause, Clause::Effect(_))).count();
    let modifiers = pattern!(r"\b(gains|takes) a [+-]\w+ (bonus|penalty) to ([A-Z]|attack|damage|saving)")
        .find_iter(text)
        .count();
    // `enc export` writes these for figures that have no clause here.
    let ours = pattern!(
        r"\bgains (the [^.]+ effect|\d+ Exhaustion levels)|Casting it takes|target has (Resistance|Immunity|Vulnerability) to",
        r"|has (Resistance|Immunity|Vulnerability) to (non|magical|<type>|<condition>)|its source's Concentration"
    );
    let is_free = !clauses.is_empty()
        && !has(|clause| matches!(clause, Clause::Cost(..)))
        && pattern!(r"(?i)\b(spends?|expends?|costs?) (\d+|one|two|three) ([^f]|f[^e])").is_match(text);
    modifiers <= effects
        && !ours.is_match(text)
        && !is_free
        && (!attacks || has(|clause| matches!(clause, Clause::Attack(_))))
        && !saves
        && !bare_die
}

fn line(kind: Kind, name: &str, clauses: &[Clause]) -> String {
    written::feature(kind, name, &written::list(clauses.iter().map(written::clause)))
}

fn legendary_uses(block: &mut Block, text: &str) {
    let stated =
        pattern!(r"(?i)(?:^|uses: |can take )(\d{1,2}|one|two|three|four|five)\b(?: \((\d{1,2}) in lair\))?")
            .captures(text);
    let count = |word: &str| word.parse().ok().or_else(|| prose::spelled(&word.to_ascii_lowercase()));
    let uses = stated.as_ref().and_then(|found| count(&found[1]));
    if text.contains(' ') {
        block.comment(text);
    }
    if uses.is_none() {
        block.comment("The source does not say how many legendary actions it takes. Three is usual.");
    }
    let in_lair = stated.and_then(|found| found.get(2)?.as_str().parse().ok());
    block.line(format!("legendary {}", written::uses(uses.unwrap_or(3), in_lair)));
}
