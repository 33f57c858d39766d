//! A strategy of your own as a closure, entered in a tournament with the six originals.
#![expect(clippy::print_stdout)]

use dice_core::{Roll, SILENT};
use race::{Error, Goal, Move, Player, Position, Tournament};

fn main() -> Result<(), Error> {
    // Go forward, unless the leader is an opponent who could win with the next roll.
    let guard = Player::custom("guard", |position: Position, _: Roll| {
        let leader = position.leader();
        let is_close = position.square(leader) + 6 >= position.goal().get();
        if is_close && leader != position.mover() { Move::Knock(leader) } else { Move::Forward }
    });

    let entrants = [vec![guard], Player::originals()].concat();
    for standing in Tournament::new(Goal::default(), &entrants, 2)?.solve(SILENT)?.standings() {
        println!("{:8} wins {:.1}%", standing.strategy, 100.0 * standing.win_rate);
    }
    Ok(())
}
