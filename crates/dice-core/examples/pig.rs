//! Pig for two: what is it worth to go first? Neller and Presser give 53.06%.
#![expect(clippy::print_stdout)]

use dice_core::{Aim, Error, Game, Moves, Roll, Seat, Solver};

struct Pig {
    goal: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Scores {
    banked: [u8; 2],
    turn_total: u8,
    mover: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Then {
    Hold,
    RollAgain,
    Bust,
}

impl Game for Pig {
    type State = Scores;
    type Move = Then;

    fn seats(&self) -> usize {
        2
    }

    fn outcomes(&self) -> usize {
        2
    }

    fn start(&self) -> Scores {
        Scores::default()
    }

    fn mover(&self, scores: Scores) -> Seat {
        scores.mover
    }

    fn outcome(&self, scores: Scores) -> Option<usize> {
        scores.banked.iter().position(|&banked| banked >= self.goal)
    }

    fn moves(&self, scores: Scores, roll: Roll) -> Moves<Then> {
        let in_hand = scores.banked[scores.mover.index()] + scores.turn_total + roll.get();
        match roll.get() {
            1 => Moves::only(Then::Bust),
            _ if in_hand >= self.goal => Moves::only(Then::Hold),
            _ => [Then::Hold, Then::RollAgain].into(),
        }
    }

    fn play(&self, mut scores: Scores, roll: Roll, then: Then) -> Scores {
        scores.turn_total += roll.get();
        match then {
            Then::RollAgain => return scores,
            Then::Hold => scores.banked[scores.mover.index()] += scores.turn_total,
            Then::Bust => {}
        }
        Scores { turn_total: 0, mover: scores.mover.next(2), ..scores }
    }
}

fn answer() -> Result<String, Error> {
    let game = Pig { goal: 100 };
    let perfect = Solver::new(&game).perfect_play(Seat::FIRST, &Aim::reach([0]))?;
    let first = Solver::new(&game).strategies(&[&perfect, &perfect]).odds()?.chances[0];
    Ok(format!("With perfect play the first player wins {first:.9}."))
}

fn main() -> Result<(), Error> {
    println!("{}", answer()?);
    Ok(())
}

#[test]
fn gives_the_known_figure() -> Result<(), Error> {
    assert_eq!(answer()?, "With perfect play the first player wins 0.530592725.");
    dice_core::conformance::check(&Pig { goal: 30 })
}
