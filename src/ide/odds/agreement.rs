//! The exact odds and the combat engine follow the same rules.

use crate::cancel::Cancel;
use crate::combat::{Attempt, Battle, Combatant, Sheet};
use crate::content::ActionId;
use crate::dice::Roller;
use crate::model::{File, Scope};
use crate::syntax::{Document, Flavor};
use crate::tracker::{Dm, Rulings};

#[test]
fn an_action_played_many_times_comes_out_as_its_odds_say() {
    const TIMES: usize = 6_000;
    for (action, step) in [
        ("attack +4, 1d6+2 fire, 1d4-2 cold", "attack +4 vs ac 15, 1d6+2, 1d4-2"),
        ("attack +4, 2d6kh1 fire", "attack +4 vs ac 15, 2d6kh1, advantage"),
        ("attack +30, 1d8 fire", "attack +30 vs ac 15, 1d8, disadvantage"),
        ("attack -9, 1d8+9 fire", "attack -9 vs ac 15, 1d8+9, advantage"),
        ("save dex 13, 3d6 fire, 1d4 cold, half", "save +2 vs dc 13, 3d6 fire, 1d4 cold, half"),
        ("save dex 8, 2d4 fire", "save +2 vs dc 8, 2d4"),
    ] {
        let text = format!("creature Foe\n  cr 1, ac 15, dex 14\n  action Go: {action}\nodds\n  {step}\n");
        let analysis = File::new(Document::new(&text, Flavor::Enc), Scope::default()).analysis;
        let odds = analysis.questions[0].plan.as_ref().unwrap().work_out(&Cancel::default()).unwrap();
        let (block, mut roller) = (analysis.definitions.find("Foe").unwrap().block, Roller::seeded(6));
        let sheet = Sheet::of_creature(&block.figures, &block, false);
        let (advantage, disadvantage) = (step.contains(" advantage"), step.contains("disadvantage"));
        let mut dealt = || {
            let dm = Dm::new(&Rulings { advantage, disadvantage, ..Rulings::default() });
            let both = vec![Combatant::new("", &sheet, true, Some(99), None); 2];
            let mut battle = Battle::new(Default::default(), both, &mut roller, dm, 100);
            battle.act(&Attempt { actor: 0, action: ActionId(0), targets: &[1] });
            i64::from(99 - battle[1].hp)
        };
        let played: Vec<i64> = (0..TIMES).map(|_| dealt()).collect();
        for need in odds.least..=odds.most + 1 {
            let (chance, share) = (
                odds.at_least(need),
                played.iter().filter(|&&total| total >= need).count() as f64 / TIMES as f64,
            );
            let error = (chance * (1.0 - chance) / TIMES as f64).sqrt();
            assert!(
                (share - chance).abs() <= 4.0 * error,
                "{step}: at least {need} came {share} and not {chance}"
            );
        }
    }
}
