//! Running a fight in the text.

mod actions;
mod characters;
mod duel;
mod editor;
mod effects;
mod forms;
mod harm;
mod lasting;
mod limits;
mod panel;
mod reactions;
mod riders;
mod slips;
mod spells;
mod triggers;
mod turns;
mod waves;

use serde_json::Value;

use crate::support::{Folder, Run};

const CAST: &str = "party
  Aria: level 5, ac 12, hp 30, con 14, dex 10, wis 10
  Brom: level 5, ac 16, hp 40
  Cade: level 5
creature Hag
  cr 3, ac 15, hp 52, con 10, wis 10, dex 10, pool spite 2, legendary uses 2
  resist fire, resist nonmagical slashing, immune poison poisoned, vulnerable radiant
  multiattack 2 Claw
  action Claw: attack +5, reach 5, 2d6+3 slashing
  action Zap: attack +50, range 30/60, 10 force
  action Breath: save dex 13, cone 30, 9 cold, half, prone, recharge 5
  action Hex: range 60, effect Hexed (ac -2) for 1 minute, concentration, uses 1, cost 5 hp
  action Ritual: cast 2 rounds, 7 necrotic
  bonus Frenzy: self effect Frenzied (damage +2), cost 2 spite
  action Rend: 4 slashing, requires Frenzied
  legendary Lash: 1 force
encounter
  Hag
";

/// A file with the usual cast.
struct Fight(Folder);

impl Fight {
    /// Aria, the Hag and Brom in that order, each with what follows their name. It is Aria's turn.
    fn with([aria, hag, brom]: [&str; 3]) -> Self {
        let row = |name: &str, items: &str| {
            if items.is_empty() { name.to_owned() } else { format!("{name}: {items}") }
        };
        Self::of(&format!(
            "{CAST}  initiative round 1\n  > 18 {}\n    12 {}\n     8 {}\n",
            row("Aria", aria),
            row("Hag", hag),
            row("Brom", brom)
        ))
    }

    fn of(text: &str) -> Self {
        Self(Folder::with(&[("a.enc", text)]))
    }

    fn text(&self) -> String {
        self.0.read("a.enc")
    }

    fn run(&self, words: &str) -> Run {
        let seed = if words.contains("--seed") { "" } else { " --seed 1" };
        // An underscore stands for a space inside one argument.
        let all: Vec<String> =
            format!("play a.enc {words}{seed}").split(' ').map(|word| word.replace('_', " ")).collect();
        self.0.enc(&all.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// What it says before the table.
    #[track_caller]
    fn play(&self, words: &str) -> String {
        self.run(words).ok().split("\n\n").next().unwrap().to_owned()
    }

    #[track_caller]
    fn turns(&self, count: usize) -> String {
        (0..count).map(|_| self.play("next") + "\n").collect()
    }

    /// The events of one name.
    #[track_caller]
    fn events(&self, words: &str, name: &str) -> Vec<Value> {
        let all = self.run(&format!("{words} --json")).json();
        all["events"].as_array().unwrap().iter().filter(|event| event["event"] == name).cloned().collect()
    }

    /// What the DM is reminded of, a line each.
    #[track_caller]
    fn reminders(&self, words: &str) -> String {
        let all = self.run(&format!("{words} --json")).json();
        let reminders = all["reminders"].as_array().unwrap().iter();
        reminders.map(|reminder| format!("{}\n", reminder["text"].as_str().unwrap())).collect()
    }

    #[track_caller]
    fn refusal(&self, words: &str) -> String {
        let (before, run) = (self.text(), self.run(words));
        assert_eq!((run.status, self.text()), (1, before), "{}{}", run.out, run.err);
        run.err
    }

    /// Someone's hit points and their maximum, with all effects.
    #[track_caller]
    fn hp(&self, name: &str) -> [i64; 2] {
        let all = self.run("--json").json();
        let one = all["fight"]["order"].as_array().unwrap().iter().find(|one| one["name"] == name).unwrap();
        ["hp", "max_hp"].map(|key| one[key].as_i64().unwrap())
    }

    /// What follows a name in its row.
    #[track_caller]
    fn row(&self, name: &str) -> String {
        let text = self.text();
        let mut rows = text.split("initiative").nth(1).unwrap().lines();
        let items =
            rows.find_map(|line| line.trim_start_matches([' ', '>']).split_once(' ')?.1.strip_prefix(name));
        items.unwrap().trim_start_matches(": ").to_owned()
    }
}
