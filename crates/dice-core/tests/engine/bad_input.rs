use dice_core::{Aim, AnyMove, Game, Moves, Roll, Seat, Simulator, Solver, conformance};

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    NoMoves,
    Outcome,
    Mover,
    Index,
    Symmetry,
}

/// Count up to 3, by one or two; 3 exactly is outcome 0.
impl Game for Slip {
    type State = u8;
    type Move = u8;

    fn outcomes(&self) -> usize {
        if *self == Self::Outcome { 1 } else { 2 }
    }
    fn start(&self) -> u8 {
        0
    }
    fn mover(&self, _: u8) -> Seat {
        Seat::new(u8::from(*self == Self::Mover))
    }
    fn outcome(&self, total: u8) -> Option<usize> {
        usize::from(total).checked_sub(3)
    }
    fn moves(&self, _: u8, _: Roll) -> Moves<u8> {
        if *self == Self::NoMoves { [].into() } else { [1, 2].into() }
    }
    fn play(&self, total: u8, _: Roll, step: u8) -> u8 {
        total + step
    }
    fn canonical(&self, total: u8) -> u8 {
        if *self == Self::Symmetry && total == 1 { 2 } else { total }
    }
    fn index_len(&self) -> Option<usize> {
        Some(3)
    }
    fn index(&self, total: u8) -> usize {
        usize::from(if *self == Self::Index { total / 2 } else { total })
    }
}

#[test]
fn conformance_names_each_slip() {
    assert!(conformance::check(&Slip::None).is_ok());
    for (slip, cause) in [
        (Slip::NoMoves, "no legal move"),
        (Slip::Outcome, "`outcomes` is 1"),
        (Slip::Mover, "seat 2 is to move"),
        (Slip::Index, "index"),
        (Slip::Symmetry, "symmetry turns"),
    ] {
        let message = conformance::check(&slip).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_question_that_does_not_fit_is_an_error() {
    let (game, cheat) = (Slip::None, |_: u8, _: Roll| 3);
    for (error, cause) in [
        (Solver::new(&game).odds().err(), "seat 1 has a choice to make"),
        (Solver::new(&game).strategy(Seat::new(1), &AnyMove).odds().err(), "1 seat(s)"),
        (Solver::new(&game).starts([]).odds().err(), "no state to start from"),
        (Solver::new(&game).best_reply(&Aim::reach([2])).err(), "outcome 2"),
        (Solver::new(&game).strategies(&[&cheat]).odds().err(), "the legal moves are [1, 2]"),
        (Simulator::new(1, 1).run(&game, &[&cheat]).err(), "the legal moves are [1, 2]"),
        (Simulator::new(1, 1).run(&game, &[]).err(), "strategies for 0"),
    ] {
        let message = error.unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
