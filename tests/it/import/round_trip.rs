//! What `enc export` writes reads back.

use super::imported;
use crate::support::{assert_says, enc};

const FILE: &str = "party\n  Aria: level 3, ac 12, hp 20\nencounter Bog\n  2 Reed Cat\n  allies\n    Guard\n  wave 2\n    3 Wolf\n    neutral\n      Rat
creature Reed Cat\n  cr 1/4, ac 13, hp 2d8+2, dex 14, init +4\n  multiattack 2 Claw\n  action Claw: attack +4, reach 5, 1d4+2 slashing
  legendary uses 2\n  legendary Swipe: use Claw\n";

fn by_way_of(format: &str) -> String {
    imported(&enc(&["export", "-", "--to", format], FILE).ok())
}

#[test]
fn stat_blocks() {
    for format in ["obsidian", "improved-initiative", "markdown"] {
        let pieces = [
            "cr 1/4",
            "ac 13, hp 2d8+2",
            "init +4",
            "multiattack 2 Claw",
            "Claw: attack +4, reach 5, 1d4+2 slashing",
            "legendary uses 2",
        ];
        assert_says(&by_way_of(format), &pieces);
    }
    for format in ["kobold", "csv"] {
        assert_says(&by_way_of(format), &["cr 1/4", "ac 13, hp 11 init +4"]);
    }
}

#[test]
fn sides_and_waves() {
    for format in ["improved-initiative", "csv"] {
        assert_says(
            &by_way_of(format),
            &["encounter Bog", "2 Reed Cat allies Guard wave 2 3 Wolf neutral Rat"],
        );
    }
}
