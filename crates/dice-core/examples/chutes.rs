//! Chutes and Ladders for one: how many moves does it take?
#![expect(clippy::print_stdout)]

use dice_core::{Error, Game, Moves, Roll, Solver};

const HOME: u8 = 100;
const LADDERS: [(u8, u8); 9] =
    [(1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100)];
#[rustfmt::skip]
const CHUTES: [(u8, u8); 10] = [
    (16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78),
];

struct Chutes;

impl Game for Chutes {
    type State = u8;
    type Move = ();

    fn outcomes(&self) -> usize {
        1
    }

    fn start(&self) -> u8 {
        0
    }

    fn outcome(&self, square: u8) -> Option<usize> {
        (square == HOME).then_some(0)
    }

    fn moves(&self, _: u8, _: Roll) -> Moves<()> {
        Moves::only(())
    }

    fn play(&self, square: u8, roll: Roll, (): ()) -> u8 {
        let landing = square + roll.get();
        match LADDERS.iter().chain(&CHUTES).find(|(from, _)| *from == landing) {
            Some(&(_, to)) => to,
            None if landing > HOME => square,
            None => landing,
        }
    }
}

fn answer() -> Result<String, Error> {
    let moves = Solver::new(&Chutes).odds()?.mean_steps.unwrap_or(f64::INFINITY);
    Ok(format!("A game takes {moves:.9} moves on average."))
}

fn main() -> Result<(), Error> {
    println!("{}", answer()?);
    Ok(())
}

#[test]
fn gives_the_known_figure() -> Result<(), Error> {
    assert_eq!(answer()?, "A game takes 39.225122308 moves on average.");
    dice_core::conformance::check(&Chutes)
}
