//! Where a pasted stat block starts and ends.

use std::ops::Range;

use super::line::{Line, cleaned, is_a_sentence, is_sort, is_spell_list};
use crate::import::prose::pattern;

/// How far the hit points can be from the Armor Class.
const NEAR: usize = 8;
/// The same for the name, which may have a picture below it.
const NAME_NEAR: usize = 12;

pub struct Extent {
    pub lines: Range<usize>,
    /// The end of the paragraphs below, which may be about the monster or about anything else.
    pub prose_end: usize,
}

/// The line that every stat block has. This uses no pattern, so it is cheap enough for every move of the cursor.
pub fn is_armor_class(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>', '-', '*', '_', '•']);
    ["AC", "Armor Class", "Armour Class", "Armor class", "ARMOR CLASS"].iter().any(|label| {
        let after = line
            .strip_prefix(label)
            .map(|after| after.trim_start_matches([' ', '\t', '\u{a0}', '*', '_', ':', '.']));
        after.is_some_and(|after| after.starts_with(|first: char| first.is_ascii_digit()))
    })
}

pub fn find(lines: &[&str]) -> Vec<Extent> {
    let anchors = (0..lines.len()).filter(|&at| is_armor_class(lines[at]));
    let mut starts: Vec<(usize, usize)> = Vec::new();
    for at in anchors {
        let is_new = |name: &usize| starts.last().is_none_or(|(_, last)| name > last);
        let name = name_above(lines, at).filter(is_new);
        starts.extend(name.map(|name| (name, at)));
    }
    let limits = starts.iter().skip(1).map(|&(name, _)| name).chain([lines.len()]);
    starts.iter().zip(limits).map(|(&(name, at), limit)| extent(&lines[..limit], name, at)).collect()
}

fn name_above(lines: &[&str], armor_class: usize) -> Option<usize> {
    let is_hit_points = |line: &&str| pattern!(r"^(HP|(?i:hit points))[: ]+\d").is_match(&cleaned(line));
    let has_text = |&at: &usize| !cleaned(lines[at]).is_empty();
    let top =
        (armor_class.saturating_sub(2)..armor_class).rfind(has_text).filter(|&at| is_hit_points(&lines[at]));
    let armor_class = top.unwrap_or(armor_class);
    lines[armor_class..].iter().take(NEAR).any(is_hit_points).then_some(())?;
    let sort = pattern!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)\b");
    let above: Vec<_> = (armor_class.saturating_sub(NAME_NEAR)..armor_class)
        .rev()
        .map(|at| (at, cleaned(lines[at])))
        .filter(|(_, text)| !text.is_empty())
        .take(4)
        .collect();
    // The line with the size and type may have been wrapped, and then it has a comma or a bracket.
    let below_any_heading = above.iter().take(3).take_while(|(at, _)| !lines[*at].starts_with('#'));
    let sort = below_any_heading.enumerate().position(|(index, (at, text))| {
        sort.is_match(text)
            && (index == 0
                || (text.contains([',', '(']) || text.contains(" of ")) && above[0].0 == at + index)
    });
    let mut names = above.iter().skip(sort.map_or(0, |sort| sort + 1));
    let name = names.find(|(_, text)| !is_a_sentence(text)).filter(|(at, _)| !is_other_matter(lines[*at]));
    // With no name, it starts at its size and type.
    let nameless = sort.map(|sort| &above[sort]).filter(|(_, text)| is_sort(text));
    let name = name.or(nameless).or(above.first())?.0;
    (!is_other_matter(lines[name])).then_some(name)
}

/// A fence, or the header of an `.enc` block.
fn is_other_matter(line: &str) -> bool {
    pattern!(r"^[>\s]*(```|~~~)|^(?:(?:encounter|party|creature|edition|odds|class|day|award)\b[^.]*|(?:Encounter|Party)\b[^.]*)$").is_match(line)
}

fn extent(lines: &[&str], name: usize, armor_class: usize) -> Extent {
    let (mut end, mut prose_end) = (armor_class + 1, lines.len());
    let (mut at_top, mut announces) = (true, false);
    for (at, raw) in lines.iter().enumerate().skip(end) {
        let text = cleaned(raw);
        // A column can end in the middle of a sentence, so its mark is no gap between paragraphs.
        if at == end && raw.trim_start_matches(['>', ' ']).starts_with("\\column") {
            end += 1;
            continue;
        }
        let line = Line::of(raw, &text, at_top);
        let is_heading =
            raw.trim_start_matches(['>', ' ']).starts_with('#') && !matches!(line, Line::Section(_));
        // A wrapped sentence may start with `creature`, but then the line above does not end one.
        let is_wrapped =
            at == end && !at_top && !raw.contains("```") && !cleaned(lines[at - 1]).ends_with('.');
        if is_heading || (is_other_matter(raw) && !is_wrapped) {
            prose_end = at;
            break;
        }
        let goes_on = || {
            pattern!(r"^(Hit|Failure|Success|Trigger|Response)[\w ]*:").is_match(&text)
                || is_spell_list(&text)
        };
        match line {
            Line::Blank => continue,
            Line::Prose if at > end && !announces && !goes_on() => continue,
            Line::Section(_) | Line::Feature(..) => at_top = false,
            _ => {}
        }
        announces = text.ends_with(':') || matches!(line, Line::Section(_));
        end = at + 1;
    }
    Extent { lines: name..end, prose_end: prose_end.max(end) }
}
