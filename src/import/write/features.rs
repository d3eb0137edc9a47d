//! A monster's traits and actions, read by [`prose`]. Whatever their figures do not say becomes `text:`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::block::Block;
use super::unsaid::{self, Sayer};
use super::{names, stock};
use crate::bestiary::SpellBlock;
use crate::content::{Attacks, Clause, Creature, Feature, FeatureKind, LegendaryUses, Shape, Words};
use crate::dice::Dice;
use crate::import::prose::{self, Meaning, Part, Passage, Repertoire, pattern};
use crate::import::record::SourceMonster;
use crate::rules::Edition;
use crate::text::capitalised;

/// A feature that cannot be read whole is tried again with no more than so many of its sentences.
const MOST_SENTENCES: usize = 8;

/// What `enc export --to markdown` puts before a feature's `text:`.
const MARKS: [&str; 3] = ["Not automated: ", "Not automated.", "Partly automated."];

/// Adds them to the creature, and gives the names of those that may hold a figure which was not read.
pub fn add(creature: &mut Creature, monster: &SourceMonster) -> Vec<String> {
    let parts = parts(monster);
    let find_spell =
        |name: &str| SpellBlock::built_in(name, Edition::default()).map(|own| Arc::clone(&own.content));
    let repertoire = Repertoire::new(parts.iter().map(|own| &own.part), &find_spell);
    let meanings: Vec<_> = parts.iter().map(|own| meaning(&own.part, own.is_readable, &repertoire)).collect();
    let sayer = Sayer::new(&caster(creature, &parts, &meanings));
    let mut unread = Vec::new();
    for (Source { part, is_readable, notes, details }, meaning) in parts.iter().zip(meanings) {
        let mut feature = Feature::new(part.kind, &part.name, part.usage.clone());
        if notes.is_empty() && details.is_empty() && sayer.has_the_words_of(&feature, &part.text) {
            creature.features.push(Arc::new(feature));
            continue;
        } else if sayer.has_the_spell(part) {
            continue;
        }
        // Under its own name, it would get a rule that its words do not give.
        let is_a_variant =
            part.kind == FeatureKind::Trait && stock::is_another_rule(&part.name, &prose::plain(&part.text));
        if is_a_variant {
            feature.name += " (variant)";
        }
        let is_casting = matches!(meaning, Some(Meaning::Spellcasting { .. }));
        let left = match meaning {
            Some(Meaning::Multiattack(routines)) => {
                creature.multiattacks.extend(routines);
                creature.multiattack_words =
                    words(part.text.split_once(MARKS[0]).map_or("", |(_, rest)| rest), details);
                continue;
            }
            Some(Meaning::Pool(pool)) => {
                creature.pools.push(pool);
                continue;
            }
            // A stat block has only one set of lists, with one caster's figures.
            Some(Meaning::Spellcasting { clauses, lists, pools, rest })
                if creature.spell_lists.is_empty() =>
            {
                creature.spell_lists = lists;
                creature.pools.extend(pools);
                let left = unsaid::about_casting(&rest);
                // With neither figures nor words, it would be a bare name beside lists that stand alone.
                if clauses.is_empty() && left.is_empty() {
                    continue;
                }
                feature.clauses = clauses;
                left
            }
            Some(Meaning::Spellcasting { mut clauses, lists, pools, rest }) => {
                let is_first =
                    |own: &Clause| creature.spellcasting().is_some_and(|first| first.clauses.contains(own));
                clauses.retain(|own| matches!(own, Clause::SpellDc(_)) && !is_first(own));
                if clauses.is_empty() {
                    creature.spell_lists.extend(lists);
                    creature.pools.extend(pools);
                    Some(unsaid::about_casting(&rest))
                        .filter(|rest| !rest.is_empty())
                        .unwrap_or_else(|| part.text.clone())
                } else {
                    unread.push(part.name.clone());
                    part.text.clone()
                }
            }
            Some(Meaning::Figures { clauses, lacks_a_figure }) => {
                unread.extend(lacks_a_figure.then(|| part.name.clone()));
                feature.clauses = clauses;
                sayer.unsaid(&feature, &part.text).to_owned()
            }
            None => {
                unread.push(part.name.clone());
                // As an action, a multiattack with no figures would be offered in a fight and do nothing.
                if part.is_multiattack() {
                    feature.kind = FeatureKind::Trait;
                }
                if *is_readable && let Some((routines, left)) = first_routines(part, &repertoire) {
                    creature.multiattacks.extend(routines);
                    creature.multiattack_words = words(left, details);
                    continue;
                }
                let start = if *is_readable { readable_start(part, &repertoire, &sayer) } else { None };
                let is_an_action = *is_readable && feature.kind != FeatureKind::Trait;
                match (start, prose::certain_figures(&part.text).filter(|_| is_an_action)) {
                    (Some((clauses, end)), _) => {
                        feature.clauses = clauses;
                        part.text[end..].to_owned()
                    }
                    (None, Some(certain)) => {
                        feature.clauses.splice(0..0, certain);
                        // Words that all look plain are kept too, since something in them was wrong.
                        Some(sayer.unsaid(&feature, &part.text))
                            .filter(|rest| !rest.is_empty())
                            .unwrap_or(&part.text)
                            .to_owned()
                    }
                    (None, None) => part.text.clone(),
                }
            }
        };
        if is_a_variant {
            feature.clauses.retain(|own| !matches!(own, Clause::Unless(_) | Clause::FromZero));
        }
        // Either a list has a heading that we do not know, or a spell in it has figures of its own.
        let loses_a_spell = is_casting
            && (pattern!(r": *\w").is_match(&left)
                || pattern!(r"[a-z] \((DC \d|[^()]*\dd\d)").is_match(&part.text));
        if (!notes.is_empty() || is_a_variant || loses_a_spell) && unread.last() != Some(&part.name) {
            unread.push(part.name.clone());
        }
        feature.words = words(&format!("{notes} {left}"), details);
        if !left.contains("wide") && feature.has(|own| matches!(own, Clause::Area(Shape::Line, _))) {
            let width = pattern!(r"(\d\d+)(?:-foot-| feet | ft\. )wide").captures(&part.text);
            feature.words.details.extend(width.map(|found| format!("The line is {} feet wide.", &found[1])));
        }
        creature.features.push(Arc::new(feature));
    }
    creature.features.sort_by_key(|feature| feature.kind);
    unread
}

struct Source {
    part: Part,
    /// Its name and its words are fit to be read.
    is_readable: bool,
    /// The notes on its name that could not be read, in brackets.
    notes: String,
    /// Those that change nothing in a fight without a map.
    details: Vec<String>,
}

fn parts(monster: &SourceMonster) -> Vec<Source> {
    let (mut parts, mut taken) = (Vec::new(), BTreeMap::<FeatureKind, HashMap<String, usize>>::new());
    for printed in &monster.passages {
        let (name, all) = printed.name.split_at(printed.name.find('(').unwrap_or(printed.name.len()));
        let (kind, name, text) = (printed.kind, names::of_feature(name), prose::usual_wording(&printed.text));
        let (known, notes) = prose::sort_notes(all);
        let form = pattern!(r"[(;] ?([\w ,-]+ Form(?: Only)?)[;)]").captures(&known);
        let details = Vec::from_iter(form.map(|found| format!("{}.", capitalised(&found[1].to_lowercase()))));
        // What is left of another tool's markup may stand for a figure.
        let has_markup = pattern!(r"\[\[(/|lookup)|\{@").is_match(&text);
        let passage = Passage { kind, name: format!("{name} {known}"), text };
        let is_unclear = |part: &Part| part.is_multiattack() && !notes.is_empty();
        match prose::split(&passage) {
            Ok(options) if !has_markup && !options.iter().any(is_unclear) => {
                parts.extend(options.into_iter().map(|part| Source {
                    part,
                    is_readable: true,
                    notes: notes.clone(),
                    details: details.clone(),
                }))
            }
            _ => {
                let part = Part { kind, name, usage: Vec::new(), text: format!("{all} {}", passage.text) };
                parts.push(Source { part, is_readable: false, notes: String::new(), details: Vec::new() })
            }
        }
    }
    for Source { part, .. } in &mut parts {
        part.name = names::unused(part.name.trim(), taken.entry(part.kind).or_default());
    }
    parts
}

fn meaning(part: &Part, is_readable: bool, repertoire: &Repertoire) -> Option<Meaning> {
    if !is_readable {
        return None;
    }
    let end = MARKS.iter().find_map(|mark| part.text.find(mark)).unwrap_or(part.text.len());
    // A duration cannot be dice. Its average stands in, and the feature is listed.
    let rolled = pattern!(r"\bfor (<dice>) (round|minute|hour|day)s");
    let text = rolled.replace_all(part.text[..end].trim_end(), |found: &regex::Captures| {
        let average = found[1].replace(' ', "").parse::<Dice>().ok().and_then(|dice| dice.average());
        average.map_or(found[0].to_owned(), |count| format!("for {count} {}s", &found[2]))
    });
    let (is_averaged, part) =
        (rolled.is_match(&part.text[..end]), Part { text: text.into_owned(), ..part.clone() });
    // Some books list a legendary action among the actions, where its name can only lead back to itself.
    let is_itself = |own: &Clause| {
        part.kind == FeatureKind::Action && matches!(own, Clause::Use(names) if names.contains(&part.name))
    };
    match repertoire.read(&part).ok()? {
        Meaning::Figures { clauses, .. } if clauses.iter().any(is_itself) => None,
        Meaning::Figures { clauses, .. } if !is_complete(&part.text, &clauses) => None,
        Meaning::Figures { clauses, lacks_a_figure } => {
            let is_timed = clauses.iter().filter_map(Clause::effect).any(|own| own.duration.is_some());
            Some(Meaning::Figures { clauses, lacks_a_figure: lacks_a_figure || (is_averaged && is_timed) })
        }
        meaning => Some(meaning),
    }
}

/// Gives the routines in the first sentence of a multiattack that has any, up to any rider, and the words that are left.
fn first_routines<'p>(part: &'p Part, repertoire: &Repertoire) -> Option<(Vec<Vec<Attacks>>, &'p str)> {
    let (text, mut start) = (&part.text, 0);
    for end in unsaid::sentence_ends(text).take(MOST_SENTENCES).filter(|_| part.is_multiattack()) {
        let riders = pattern!(
            r"[,;] (?:or|but|depending|each|provided|and if|one of which|no more than)\b|;",
            r"|,? (?:against|if|while|unless|or it|and (?:it )?(?:can|casts|either)) "
        );
        start +=
            pattern!(r"^ ?(While i|I)n [\w ]+ [Ff]orm, ").find(&text[start..end]).map_or(0, |own| own.len());
        let mut cuts: Vec<usize> =
            riders.find_iter(&text[start..end]).map(|own| start + own.start()).collect();
        cuts.push(end);
        for &cut in cuts.iter().rev().take(MOST_SENTENCES) {
            let some = Part { text: text[start..cut].to_owned(), ..part.clone() };
            // In `It can use its Roar. It then makes…`, the first sentence is not a routine.
            if let Some(Meaning::Multiattack(routines)) = meaning(&some, true, repertoire)
                && routines.iter().all(|steps| steps.iter().map(|step| step.count.most()).sum::<u32>() > 1)
                && !pattern!(r"^ ?[Tt]hen\b|^ [\w ]+ then\b").is_match(&text[end..])
            {
                return Some((routines, if start == 0 && cut == end { &text[end..] } else { text }));
            }
        }
        start = end;
    }
    None
}

/// Gives the figures of the longest start of a feature that they say in full, and where that start ends.
fn readable_start(part: &Part, repertoire: &Repertoire, sayer: &Sayer) -> Option<(Vec<Clause>, usize)> {
    let ends: Vec<usize> = unsaid::sentence_ends(&part.text).take(MOST_SENTENCES).collect();
    ends.into_iter().rev().filter(|&end| end < part.text.len()).find_map(|end| {
        let start = Part { text: part.text[..end].to_owned(), ..part.clone() };
        let Meaning::Figures { clauses, lacks_a_figure: false } = meaning(&start, true, repertoire)? else {
            return None;
        };
        let feature = Feature::new(part.kind, &part.name, clauses);
        let does_something =
            feature.has(|own| matches!(own, Clause::Damage(_) | Clause::Effect { .. } | Clause::Casts(_)));
        let loses_its_half = feature.has(|own| matches!(own, Clause::Save(..)))
            && !feature.clauses.contains(&Clause::Half)
            && pattern!(r"(?i)\bhal(f|ve)").is_match(&part.text[end..]);
        let is_sound = does_something && !loses_its_half && sayer.unsaid(&feature, &start.text).is_empty();
        is_sound.then_some((feature.clauses, end))
    })
}

/// The creature with only those of its features that give it spells.
fn caster(creature: &Creature, parts: &[Source], meanings: &[Option<Meaning>]) -> Creature {
    let mut caster = Creature { figures: creature.figures.clone(), ..Creature::default() };
    for (Source { part, .. }, meaning) in parts.iter().zip(meanings) {
        let clauses = match meaning {
            Some(Meaning::Spellcasting { clauses, lists, pools, .. }) => {
                caster.spell_lists.extend_from_slice(lists);
                caster.pools.extend_from_slice(pools);
                clauses
            }
            Some(Meaning::Figures { clauses, .. }) if matches!(clauses.first(), Some(Clause::Casts(_))) => {
                clauses
            }
            _ => continue,
        };
        caster.features.push(Arc::new(Feature::new(part.kind, &part.name, clauses.clone())));
    }
    caster
}

/// The reader knows the books' wording. In homebrew, a figure can be put in a way that it would pass over.
fn is_complete(text: &str, clauses: &[Clause]) -> bool {
    let has = |is_it: fn(&Clause) -> bool| clauses.iter().any(is_it);
    if has(|clause| matches!(clause, Clause::Casts(_))) {
        return true;
    }
    let attacks = pattern!(r"(?i)\d to hit\b").is_match(text) && !text.contains("with spell attacks");
    let saves = pattern!(r"(?i)\bdc:?\d").is_match(text);
    let bare_die = pattern!(r"(?i)(^|[ (])d\d+[ +\d)]*\w* damage").is_match(text);
    let effects = clauses.iter().filter_map(Clause::effect).filter(|own| own.condition.is_none()).count();
    let modifiers = pattern!(r"\b(gains|takes) a [+-]\w+ (bonus|penalty) to ([A-Z]|attack|damage|saving)")
        .find_iter(text)
        .count();
    // `enc export` writes these for figures that the reader has no rule for.
    let ours = pattern!(
        r"\b(target|it|attacker) bears [A-Z]|\bgains \d+ Exhaustion levels|Casting it takes|'s Concentration",
        r"|has (Resistance|Immunity|Vulnerability) to (non|magical|being|<type>)"
    );
    let is_free = !clauses.is_empty()
        && !has(|clause| matches!(clause, Clause::Cost { .. }))
        && pattern!(r"(?i)\b(spends?|expends?|costs?) (\d+|one|two|three) ([^f]|f[^e])").is_match(text);
    let has_plain_damage = has(|clause| matches!(clause, Clause::Damage(own) if own.circumstance.is_none()));
    let loses_its_hit = attacks && !has_plain_damage && prose::certain_figures(text).is_some();
    modifiers <= effects
        && !loses_its_hit
        && !ours.is_match(text)
        && !is_free
        && (!attacks || has(|clause| matches!(clause, Clause::Attack(_))))
        && !saves
        && !bare_die
}

fn words(text: &str, details: &[String]) -> Words {
    let text = MARKS.iter().fold(text.to_owned(), |text, mark| text.replace(mark, ""));
    Words { text: unsaid::lines(&text), details: details.to_vec() }
}

/// `text` is a number, or the paragraph above the legendary actions.
pub fn legendary_uses(block: &mut Block, text: &str) -> LegendaryUses {
    let stated =
        pattern!(r"(?i)(?:^|uses: |can take )(\d{1,2}|one|two|three|four|five)\b(?: legendary actions?)?(?: \((\d{1,2}) in (?:its )?lair\))?")
            .captures(text);
    let count = |word: &str| word.parse().ok().or_else(|| prose::spelled(&word.to_ascii_lowercase()));
    let uses = stated.as_ref().and_then(|found| count(&found[1]));
    if pattern!(r"(?i)\b(per|for each|number of) (player|character|PC|enem|opponent)").is_match(text) {
        block.not_read("Legendary actions", text);
    } else if text.contains(' ') {
        block.comment(text);
    }
    if uses.is_none() {
        block.comment("The source does not say how many legendary actions it takes. Three is usual.");
    }
    LegendaryUses {
        uses: uses.unwrap_or(3),
        in_lair: stated.and_then(|found| found.get(2)?.as_str().parse().ok()),
    }
}
