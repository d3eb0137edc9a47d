//! Spreadsheets as people lay them out, and as their programs save them.

use super::imported;
use crate::support::{Folder, assert_says, each, enc, show};

/// For each encounter, the XP of one creature of each entry.
fn xp_each(table: &str) -> String {
    let shown = show(&imported(table));
    let encounters = shown["encounters"].as_array().unwrap().iter();
    encounters.map(|encounter| each(&encounter["creatures"], "xp").to_string()).collect()
}

#[track_caller]
fn refused(table: &str, pieces: &[&str]) -> String {
    let run = enc(&["import", "-"], table);
    assert_eq!(run.status, 1, "{}", run.out);
    assert_says(&run.err, pieces);
    run.out
}

#[test]
fn xp_beside_a_count_is_for_the_row_or_for_each_as_the_crs_show() {
    let table = |rows: &str| format!("Encounter,Name,CR,Count,XP\n{rows}");
    assert_eq!(xp_each(&table("Ford,Newt,1/4,4,200\nFord,Eel,1,2,600\nFord,Cod,,3,90\n")), "[50,300,30]");
    assert_eq!(xp_each(&table("Ford,Newt,1/4,4,50\nFord,Eel,1,2,600\n")), "[50,600]");
    assert_eq!(xp_each("Encounter,Name,CR,Qty,Total XP,XP Each\nFord,Newt,1/4,4,800,200\n"), "[200]");
    assert_eq!(imported("Name,CR,Count,XP\nNewt,1/4,4,200\n"), "creature Newt\n  cr 1/4\n  # Count: 4\n");
    assert_says(&imported(&table("Ford,Eel,1,2,600\n")), &["cr 1 # Not read: XP: 600"]);
    refused(&table("Ford,Eel,,2,600\n"), &["line 2", "for each or for all"]);
}

#[test]
fn a_merged_cell_holds_for_the_rows_below_it() {
    let table = "Encounter,Wave,Name,CR,Count\nFord,1,Newt,1/4,4\n,2,Eel,1,2\n,,Cod,2,\nCave,,,,\n,,Eel,1,1\nCave,,Cod,2,3\nTotal,,,,8\n";
    assert_says(
        &imported(table),
        &["encounter Ford 4 Newt wave 2 2 Eel Cod encounter Cave Eel 3 Cod", "# Total, 8"],
    );
}

#[test]
fn rows_sorted_by_name_stay_in_their_encounters() {
    assert_eq!(
        xp_each("Encounter,Name,CR,Count\nFord,Cod,2,1\nCave,Eel,1,1\nFord,Newt,1/4,1\n"),
        "[450,50][200]"
    );
}

#[test]
fn a_side_or_a_wave_that_is_not_understood_is_listed() {
    let text = imported("Encounter,Name,CR,Count,Side,Wave\nFord,Cod,2,1,ours,late\n");
    assert_says(&text, &["Not read: Side of Cod: ours", "Not read: Wave of Cod: late"]);
}

#[test]
fn each_row_of_headings_holds_for_the_rows_below_it() {
    let text =
        imported("Name,CR,HP,AC\nCat,1,10,15\n\nBosses\nName,CR,AC,HP\nLion,2,18,20\nName,HP,XP\nRat,3,10\n");
    assert_says(&text, &["Cat cr 1 ac 15, hp 10", "Lion cr 2 ac 18, hp 20", "Rat xp 10 hp 3", "# Bosses"]);
}

#[test]
fn an_unclosed_quotation_mark_costs_one_row() {
    for last in ["y", "\"y, z\"", "5\""] {
        let table = format!("Name,CR,Notes\nCat,1,\"6 ft tall\nDog,2,x\nEel,3,{last}\n");
        assert_says(&refused(&table, &["line 2: A quotation mark"]), &["creature Dog", "creature Eel"]);
    }
    let table = "Name,CR,Notes\nCat,1,\"tall,\n\"\"thin\"\", grey\"\nDog,x,\n";
    assert_says(&refused(table, &["line 4"]), &["# Notes: tall, # \"thin\", grey"]);
}

#[test]
fn headings_in_other_words() {
    let text =
        imported("Creature,CR,Exp,Max HP,Average HP,Init Mod,Armour Class,Dex\nCat,1,250,60,45,3,15,+2\n");
    assert_says(&text, &["cr 1, xp 250 ac 15, hp 45 init +3", "Not read: Dex: +2", "# Max HP: 60"]);
    assert_says(
        &imported("Name,Challenge (XP),Init. Bonus\nCat,\"4 (1,200)\",-1\n"),
        &["cr 4, xp 1200 init -1"],
    );
    assert_says(&imported("Encounter,Monster,CR,Qty\nFord,Cat,1,4\n"), &["encounter Ford 4 Cat"]);
    refused("Name,CR\nCat,13 (15)\n", &["The CR of Cat"]);
}

#[test]
fn numbers_in_other_countries_formats() {
    for xp in ["1.900", "1 900", "1'900", "1\u{a0}900", "1.900,00", "1,900"] {
        let text = imported(&format!("Name;CR;XP;AC;HP\nCat;5;{xp};15,0;105,00\n"));
        assert_eq!(text, "creature Cat\n  cr 5, xp 1900\n  ac 15, hp 105\n");
    }
    assert_says(&imported("Name;CR;HP\nCat;5;105,000\n"), &["Not read: Hit points: 105,000"]);
    assert_says(&imported("Name,CR,HP\nCat,5,10.500\n"), &["Not read: Hit points: 10.500"]);
}

#[test]
fn a_fraction_survives_its_cells_format() {
    let cr = |cell| imported(&format!("Name;CR\nCat;{cell}\n"));
    for cell in ["0 1/4", "1月4日", "2026年1月4日", "1월 4일", "01.апр", "01.kwi", "1.4."] {
        assert_says(&cr(cell), &["cr 1/4"]);
    }
    assert_says(&cr("0.13"), &["cr 1/8"]);
    refused(
        "Name;CR\nCat;3-Feb\nDog;01.xyz\nEel;0,3\n",
        &["3-Feb, which a spreadsheet has turned into a date", "01.xyz, which", "rounded"],
    );
}

#[test]
fn a_range_that_became_a_date_is_turned_back() {
    let table = |count| format!("Encounter,Name,CR,Count\nFord,Cat,1,{count}\n");
    for count in ["4-Jun", "6-Apr", "6/4/2026", "4 to 6"] {
        assert_says(&imported(&table(count)), &["4-6 Cat creature"]);
    }
    refused(&table("46177"), &["line 2: The count of Cat", "date"]);
}

#[test]
fn an_older_encoding_is_remarked_on() {
    let folder = Folder::with(&[]);
    folder.write("a.csv", b"Name,CR\nM\x9awe,1\n");
    assert_says(&folder.enc(&["import", "a.csv"]).err, &["Windows-1252", "“Mšwe”", "save it as UTF-8"]);
}

#[test]
fn exported_encounters_stay_apart_and_keep_their_xp() {
    let file = "encounter\n  4 Wolf: xp 200\nencounter\n  4 Wolf: xp 200\nencounter Ford\n  Zed: xp 333\nencounter Ford\n  Nil: cr 0\n";
    for format in ["csv", "improved-initiative"] {
        let exported = enc(&["export", "-", "--to", format], file).ok();
        let xp = xp_each(&exported);
        let mut xp: Vec<_> = xp.split_inclusive(']').collect();
        xp.sort_unstable();
        assert_eq!(xp, ["[0]", "[200]", "[200]", "[333]"], "{format}");
    }
}
