//! What a seed gives is a promise: these snapshots may never change.

use dice_core::Simulator;
use race::Playthrough;

use crate::race;

#[test]
fn counts() {
    let line_ups = [
        "run big waiting drag",
        "second chaos",
        "chaos second waiting",
        "run chaos big second waiting drag run big",
        "optimal chaos",
        "chaos best",
    ];
    let lines = line_ups.map(|names| {
        let tally = race(names, 30).simulate(Simulator::new(100_001, 1).max_steps(200)).unwrap();
        format!("{names}: {:?}, {} unfinished", tally.counts, tally.unfinished)
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn playthrough() {
    let race = race("chaos second waiting", 30);
    let (mut game, mut lines) = (Playthrough::new(&race, 123), Vec::new());
    while game.position().winner().is_none() {
        let roll = game.roll();
        let turn = game.play(roll).unwrap();
        lines.push(format!(
            "{} rolls {roll}, {:?}: {:?}",
            turn.before.mover(),
            turn.changes(),
            turn.after.squares()
        ));
    }
    insta::assert_snapshot!(lines.join("\n"));
}
