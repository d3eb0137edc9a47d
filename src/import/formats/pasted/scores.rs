//! The table of ability scores, however copying has broken it into lines.

use crate::import::formats::value::ability;
use crate::import::prose::pattern;
use crate::import::record::SourceMonster;
use crate::rules::Ability;

/// Whether the table has its six scores. Modifiers have signs.
pub fn is_whole(table: &str) -> bool {
    pattern!(r"(^|\s)[1-9]").find_iter(table).count() >= 6
}

pub fn read(table: &str, monster: &mut SourceMonster) {
    let table = table.replace('–', "-").replace("(0)", "(+0)");
    let (mut order, mut scores, mut signed) = (Vec::new(), Vec::new(), Vec::new());
    for word in pattern!(r"[A-Za-z]+|[+-]?\d+").find_iter(&table).map(|word| word.as_str()) {
        match word.parse::<i16>().map(i32::from) {
            Ok(number) if word.starts_with(['+', '-']) || number == 0 => signed.push(number),
            Ok(score) => scores.push(score),
            Err(_) => order.extend(ability(word)),
        }
    }
    if scores.is_empty() {
        monster.doubts.extend((!signed.is_empty()).then(|| format!("Modifiers with no scores:{table}")));
        return;
    }
    // 2014 prints a modifier for each score, and 2024 a save too. The modifiers expose a shifted cell.
    let each = signed.len() / 6;
    let is_sound = (order.len(), scores.len()) == (6, 6)
        && matches!(signed.len(), 0 | 6 | 12)
        && (each == 0 || (0..6).all(|at| signed[at * each] == Ability::modifier(scores[at])));
    if !is_sound {
        monster.doubts.push(format!("The six scores and their modifiers do not agree:{table}"));
        return;
    }
    for (at, index) in order.into_iter().enumerate() {
        monster.scores[index] = scores[at].to_string();
        if each == 2 {
            monster.saves[index] = signed[at * 2 + 1].to_string();
        }
    }
}
