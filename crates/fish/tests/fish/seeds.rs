//! What a seed gives is a promise: these snapshots may never change.

use dice_core::{Dice, Game, SILENT, Simulator, decide};
use fish::{Player, Setup, Strategy};

#[test]
fn counts() {
    let mut lines = Vec::new();
    for setup in [
        Setup::BOX,
        Setup::new(9, &[3, 4, 5, 5, 6, 7], 3).unwrap(),
        Setup::new(5, &[3, 4], 1).unwrap(),
    ] {
        for &strategy in Strategy::ALL {
            let sample = fish::simulate(setup, strategy, Simulator::new(100_001, 1)).unwrap();
            lines.push(format!("{setup}, {strategy}: {:?}", sample.counts.into_array()));
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn playthrough() {
    let player = Player::new(Setup::BOX, Strategy::Random, SILENT).unwrap();
    let (rules, mut dice, mut lines) = (player.rules(), Dice::seeded(2), Vec::new());
    let mut river = rules.start();
    while river.outcome().is_none() {
        let roll = dice.roll(rules.faces());
        let piece = decide(rules, &player, river, roll, &mut dice).unwrap();
        river = rules.play(river, roll, piece);
        lines.push(format!(
            "{roll} moves {piece:?}: boat {}, {:?}",
            river.boat(),
            river.places().collect::<Vec<_>>()
        ));
    }
    insta::assert_snapshot!(format!("{}\n{:?}", lines.join("\n"), river.outcome()));
}
