//! What must hold for any text. The seed is fixed, so a run is quick and always the same.
//! `PROPTEST_CASES` asks for a longer one.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::builder;
use crate::cards::indicator;
use crate::dice::{Dice, Roller};
use crate::model::{File, Scope};
use crate::syntax::{Document, Flavor, highlights};
use crate::text::{Edit, Position, Span};
use crate::tracker::roll::{Roll, Who};
use crate::tracker::{self, played};

const GOOD_LINES: &[&str] = &[
    "",
    "# a comment",
    "Edition: 5e",
    "party",
    "Party 4x lvl 3",
    "party: 3, 4",
    "Aria: level 3, hp 20",
    "Brom (L4)",
    "encounter",
    "Encounter: Café",
    "wolves (3)",
    "1d4+1 Guard",
    "2 orcs + an ogre",
    "Goblin Boss “Snik”",
    "**Hag** (CR 0.5; 7 HP)",
    "Two Headed Troll: cr 5",
    "Day Hag: cr 3",
    "3x cr 1/2",
    "[[wolf|Wolf]]: group",
    "\"Elf, Old\": like Drow",
    "monsters",
    "allies: 2 scouts",
    "neutral",
    "wave 2: round 3",
    "wave",
    "target hard",
    "note: 3 ogres",
    "event: Flood, init fixed 20",
    "creature Hag",
    "cr 3, hp 8d8 + 16",
];

const OTHER_LINES: &[&str] = &[
    "initiative round 2",
    "12 Wolf 1: hp 4/11 -7 fire",
    "> 9 Snik: prone",
    "? Aria",
    "damage 3: Wolf 1-2",
    "absent Aria",
    "2 Owlbaer",
    "Foe: cr 1/3",
    "action Claw: attack +5, 2d6+3 slashing",
    "Total: 450 xp",
    "A title",
    "Wolf 2",
    "day One",
    "odds",
    "2d4 dice",
    "party: pass 3+ on d8, reroll 1s",
    "2x attack +4 vs ac 12, 1d6+2",
    "need 3",
    "note: x2",
    "class Warden",
    "played 2026-03-14",
    "Played 14 March 2026 (300 XP)",
    "advancement xp",
    "advancement 100 250",
    "award 1.4.2026: 400 xp, to Aria, shared",
    "Cade: start level 2, warden / rogue 1, joined 2026/03/01",
    "level 2: title Keeper, Bark Skin, ac +1",
];

const SCRAPS: &[&str] = &[
    " ", " ", ":", ",", "(", ")", "\"", "#", "*", "-", "+", "x", "d", "0", "7", "/", "é", "🐉", "\u{a0}",
    "[[", "]]", "cr ", "hp ", "like ", "level ", "a ", ">", "\r", "\n",
];

fn text_of(lines: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let line =
        (select(&["", "", "  ", "  ", "    ", "\t", "- "][..]), lines, select(&["", "", "", "  # why"][..]));
    prop::collection::vec(line.prop_map(|(indent, line, comment)| format!("{indent}{line}{comment}")), 1..12)
        .prop_map(|lines| lines.join("\n"))
}

/// The same text in a Markdown note, or as it is.
fn anywhere(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (text, select(&[None, None, Some(""), Some("> "), Some("  > > ")][..])).prop_map(|(text, margin)| {
        match margin {
            Some(margin) => {
                format!("# Ford\n- 9 ogres\n```enc\n{text}\n```").replace('\n', &format!("\n{margin}"))
                    + "\n\nThe end"
            }
            None => text,
        }
    })
}

fn scraps() -> impl Strategy<Value = String> {
    prop::collection::vec(select(SCRAPS), 0..4).prop_map(|scraps| scraps.concat())
}

fn any_line() -> impl Strategy<Value = String> {
    prop_oneof![3 => select(GOOD_LINES), 1 => select(OTHER_LINES)].prop_map(str::to_owned)
}

fn damaged_line() -> impl Strategy<Value = String> {
    (any_line(), any::<prop::sample::Index>(), scraps()).prop_map(|(mut line, place, scraps)| {
        line.insert_str(line.floor_char_boundary(place.index(line.len() + 1)), &scraps);
        line
    })
}

fn open(text: &str) -> File {
    let flavor = if text.contains("```enc") { Flavor::Markdown } else { Flavor::Enc };
    File::new(Document::new(text, flavor), Scope::default())
}

const BLOCKS: &[&str] = &[
    "party\n  Aria: level 3, hp 20\n  Wolf: cr 1/4",
    "advancement xp",
    "creature Hag\n  cr 3",
    "encounter A\n  target hard\n  2 Hag\n  wave 2\n  Orge",
    "encounter B\n  played 2026-03-14\n  Ogre\n  trap: Pit, xp 50\n  wave 2\n  Rat",
    "encounter C\n  Rat\n  initiative\n  > 9 Rat: -1\n    damage 1: Rat",
    "encounter D\n  party: 2, 2\n  Rat\n  allies\n  Cade: level 2",
    "day Trip\n  A",
    "absent Aria",
    "short rest\n  Aria: +3",
    "table Road: d4\n  1-2: 2 Hag\n  4: rain",
    "encounter E\n  carry over from C\n  Rat: surprised\n  phase 2\n  Rat\n  trap: Pit, save dex 10, 1d6",
];

fn assert_is_as_if_fresh(file: &File) {
    let fresh = File::new(Document::new(&file.document.text(), file.document.flavor), Scope::default());
    assert_eq!(file.document.blocks(), fresh.document.blocks());
    assert!(
        (0..fresh.document.line_count()).all(|line| file.document.line(line) == fresh.document.line(line))
    );
    let meaning = |File { analysis, .. }: &File| {
        let accounts = analysis.ledger.as_ref().map(|ledger| &ledger.accounts);
        format!(
            "{:?}",
            (
                &analysis.diagnostics,
                &analysis.parties,
                &analysis.encounters,
                &analysis.days,
                &analysis.tables,
                &analysis.records,
                accounts
            )
        )
    };
    assert!(meaning(file) == meaning(&fresh), "{}", file.document.text());
}

fn comments(file: &File) -> Vec<String> {
    let comment = |line| Some(file.document.slice(file.document.line(line)?.layout.comment?.on(line)));
    (0..file.document.line_count()).filter_map(comment).collect()
}

fn prose(file: &File) -> Vec<String> {
    let lines =
        file.document.line_texts().enumerate().filter(|&(line, _)| file.document.line(line).is_none());
    lines.map(|(_, text)| text.into_owned()).collect()
}

fn ratings(file: &File) -> Vec<Option<String>> {
    file.analysis.encounters.iter().map(|encounter| indicator::of_encounter(encounter, usize::MAX)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_global_rejects: u32::MAX, ..ProptestConfig::default() })]

    #[test]
    fn formatting_keeps_meaning_and_comments_and_settles_at_once(text in anywhere(text_of(prop_oneof![4 => any_line(), 1 => damaged_line()]))) {
        // One kind of line end. Where emptying a line would join a CR to an LF, the formatter refuses.
        let file = open(&text.replace('\r', "\n"));
        let once = file.edited(format(&file).unwrap());
        prop_assert_eq!((comments(&once), ratings(&once)), (comments(&file), ratings(&file)));
        prop_assert_eq!(prose(&once), prose(&file));
        prop_assert_eq!(format(&once), Ok(Vec::new()), "{:?}", once.document.text());
    }

    #[test]
    fn any_series_of_edits_ends_the_same_as_a_fresh_read(
        text in anywhere(text_of(any_line())),
        edits in prop::collection::vec((0..12_usize, 0..30_usize, 0..2_usize, 0..30_usize, prop_oneof![scraps(), any_line()]), 1..6),
    ) {
        let mut file = open(&text);
        for (line, column, lines, end_column, text) in edits {
            let edit = Edit { start: Position { line, column }, end: Position { line: line + lines, column: end_column }, text };
            file.change(|document| document.apply(&[edit]));
            assert_is_as_if_fresh(&file);
        }
    }

    #[test]
    fn whole_lines_put_in_and_taken_out_among_many_blocks_end_the_same_too(
        blocks in prop::collection::vec(select(BLOCKS), 2..9),
        edits in prop::collection::vec((0..36_usize, 0..4_usize, prop_oneof![any_line(), select(BLOCKS).prop_map(str::to_owned)], any::<bool>()), 1..5),
    ) {
        let mut file = open(&blocks.join("\n"));
        for (line, lines, text, is_removal) in edits {
            let text = if is_removal { String::new() } else { text + "\n" };
            let edit = Edit { start: Position { line, column: 0 }, end: Position { line: line + lines / 2, column: 0 }, text };
            file.change(|document| document.apply(&[edit]));
            assert_is_as_if_fresh(&file);
        }
    }

    #[test]
    fn several_edits_at_once_end_the_same_too(
        blocks in prop::collection::vec(select(BLOCKS), 4..12),
        edits in prop::collection::btree_map(0..16_usize, (0..3_usize, prop_oneof![any_line(), select(BLOCKS).prop_map(str::to_owned)]), 2..4),
    ) {
        let mut file = open(&blocks.join("\n"));
        let at = |line| Position { line, column: 0 };
        let edits: Vec<_> = edits.into_iter().map(|(third, (lines, text))| Edit { start: at(third * 3), end: at(third * 3 + lines), text: text + "\n" }).collect();
        file.change(|document| document.apply(&edits));
        assert_is_as_if_fresh(&file);
    }

    #[test]
    fn a_roll_reads_back_sorted_and_a_second_keeps_its_rows(text in text_of(select(GOOD_LINES).prop_map(str::to_owned)), seed: u64) {
        let (mut file, mut roller) = (open(&format!("encounter\n  Ogre\n{text}")), Roller::seeded(seed));
        prop_assume!(file.analysis.encounters[0].is_readable());
        let errors = |file: &File| file.analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let (errors_before, mut names) = (errors(&file), Vec::new());
        for _ in 0..2 {
            file.apply(Roll::Initiative(Who::default()).at(&file, 0, &mut roller).unwrap().edits);
            let rows = &file.analysis.encounters[0].fight.as_ref().unwrap().rows;
            prop_assert!(errors(&file) == errors_before && rows.is_sorted_by(|above, below| above.score >= below.score));
            names.push(rows.iter().map(|row| (row.name.clone(), row.hp)).collect::<std::collections::BTreeSet<_>>());
        }
        prop_assert_eq!(&names[0], &names[1]);
    }

    #[test]
    fn every_feature_answers_at_every_place_and_marks_only_real_text(text in anywhere(text_of(damaged_line()))) {
        let file = open(&text);
        let is_real = |at: Span| file.document.line_text(at.line).get(at.cols.start..at.cols.end).is_some();
        prop_assert!(file.analysis.diagnostics.iter().all(|diagnostic| is_real(diagnostic.span)), "{:?}", file.analysis.diagnostics);
        prop_assert!(outline(&file).iter().all(|item| is_real(item.at)) && folds(&file).iter().all(|fold| *fold.end() < file.document.line_count()));
        prop_assert!(hints(&file, 0..usize::MAX, HintKinds::default(), &mut |_| None).iter().all(|hint| hint.label.chars().count() <= indicator::LONGEST_HINT));
        for line in 0..file.document.line_count() {
            let text = file.document.line_text(line);
            prop_assert!(file.document.line(line).iter().flat_map(|read| highlights(&text, read)).all(|(at, _)| is_real(at.on(line))));
            for at in text.char_indices().map(|(column, _)| column).step_by(5).chain([text.len()]).map(|column| Position { line, column }) {
                let spans = [hover(&file, at, &mut |_| None).map(|(at, _)| at), completions(&file, at, false).map(|list| list.at), names::mention_at(&file, at).map(|mention| mention.at)];
                prop_assert!(spans.into_iter().flatten().all(is_real));
            }
            for action in actions(&file, line..=line) {
                let today = jiff::civil::date(2026, 3, 14);
                let edits = match action.work {
                    Work::Roll(roll) => roll.at(&file, line, &mut Roller::seeded(1)).unwrap_or_default().edits,
                    Work::MarkPlayed => played::mark(&file, line, &[], today, &mut tracker::Record::default()).into_iter().collect(),
                    Work::EnterScores | Work::CopyFromLibrary { .. } => Vec::new(),
                    Work::Play(request) | Work::Ask(request) => {
                        let played = tracker::at_line(&file, line).and_then(|index| tracker::play(&file, index, &request, &mut Roller::seeded(1), today));
                        played.unwrap_or_default().edits
                    }
                    Work::Build { tier, .. } => builder::retarget(&file, line, tier, &mut Roller::seeded(1)).unwrap_or_default(),
                    Work::TurnIntoCreature { .. } => super::pasted::convert(&file, line).unwrap_or_default(),
                    Work::MoveToBestiary => super::homebrew::move_to_bestiary(&file, line).map(|moved| moved.edits).unwrap_or_default(),
                    Work::Edit(edits) | Work::Fix { edits, .. } => edits,
                };
                let mut stretches: Vec<_> = edits.iter().map(|edit| (edit.start, edit.end)).collect();
                stretches.sort();
                prop_assert!(stretches.windows(2).all(|pair| pair[0].1 <= pair[1].0), "{} overlaps itself", action.title);
            }
        }
    }

    #[test]
    fn dice_stay_within_their_bounds(text in r"-?[1-4]?d[1-8](kh[12]|dl1|ro<=2|min3)?( ?[-+*/] ?([1-9]|d4|\(d6-3\))){0,3}", seed: u64) {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!((dice.min()..=dice.max()).contains(&dice.roll(&mut Roller::seeded(seed)).total));
        } else {
            prop_assert!(text.contains("kh2") || text.contains('/'));
        }
    }
}
