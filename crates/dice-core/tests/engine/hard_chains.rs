use dice_core::{Aim, AnyMove, Error, Game, Moves, Roll, Solver};

use crate::drawn::Drawn;

/// Haddad and Monmege's chain, on which a sweep changes next to nothing long before it is right.
struct Lure(u16);

impl Game for Lure {
    type State = u16;
    type Move = ();

    fn faces(&self) -> u8 {
        10
    }
    fn outcomes(&self) -> usize {
        2
    }
    fn start(&self) -> u16 {
        self.0
    }
    fn outcome(&self, state: u16) -> Option<usize> {
        [0, 2 * self.0].iter().position(|&end| end == state)
    }
    fn moves(&self, _: u16, _: Roll) -> Moves<()> {
        Moves::only(())
    }
    fn play(&self, state: u16, roll: Roll, (): ()) -> u16 {
        match roll.get() {
            ..=7 if state == self.0 => state - 1,
            _ if state == self.0 => state + 1,
            ..=5 => self.0,
            _ if state < self.0 => state - 1,
            _ => state + 1,
        }
    }
}

#[test]
fn the_lure_gets_the_true_answer_or_none() {
    for depth in [2, 10, 20, 30, 40, 45, 50, 60, 100, 1_000] {
        let game = Lure(depth);
        let odds = Solver::new(&game).odds().map(|odds| (odds.chances[0], odds.error_bound));
        let best = Solver::new(&game).best_reply(&Aim::reach([0]));
        for answer in
            [odds, best.map(|best| (best.chance(&game, depth).unwrap(), best.error_bound()))]
        {
            match answer {
                Ok((chance, bound)) => assert!((chance - 0.7).abs() <= bound && bound <= 1e-9),
                Err(error) => {
                    assert!(depth > 30 && matches!(error, Error::NotProven), "{depth}: {error}")
                }
            }
        }
    }
}

#[test]
fn the_lure_takes_as_long_as_theory_says() {
    let mean = Solver::new(&Lure(20)).odds().unwrap().mean_steps.unwrap();
    assert!((mean / (3.0 * 2_f64.powi(19) - 2.0) - 1.0).abs() < 1e-9, "{mean}");
}

fn alone(rolls: Vec<Vec<Vec<usize>>>) -> Drawn {
    Drawn { movers: vec![0; rolls.len()], rolls }
}

#[test]
fn a_move_that_only_keeps_the_value_is_not_taken() {
    let game = alone(vec![vec![vec![3, 4]], vec![vec![3, 0]]]);
    let best = Solver::new(&game).best_reply(&Aim::reach([0])).unwrap();
    let odds = Solver::new(&game).strategies(&[&best, &AnyMove]).odds().unwrap();
    assert_eq!((odds.chances[0], odds.mean_steps), (1.0, Some(2.0)));
}

#[test]
fn a_share_that_is_met_exactly_counts_as_met() {
    let coin = alone(vec![vec![vec![0], vec![3]]]);
    let lengths = Solver::new(&coin).chain().unwrap().lengths().unwrap();
    assert_eq!([lengths.median, lengths.p90, lengths.p99], [Some(1), Some(4), Some(7)]);
    assert_eq!(lengths.chances[..3], [0.0, 0.5, 0.25]);
}

#[test]
fn a_share_that_never_ends_has_no_length() {
    let leaky = alone(vec![vec![vec![0], vec![0], vec![3], vec![4]], vec![vec![4]; 4]]);
    let lengths = Solver::new(&leaky).chain().unwrap().lengths().unwrap();
    assert_eq!([lengths.median, lengths.p90, lengths.p99], [Some(1), None, None]);
}

#[test]
fn limits_refuse_and_never_guess() {
    assert!(matches!(
        Solver::new(&Lure(20)).max_states(38).odds(),
        Err(Error::TooManyStates { limit: 38 })
    ));
    assert!(Solver::new(&Lure(20)).max_states(39).odds().is_ok());
    assert!(matches!(Solver::new(&Lure(20)).max_work(100).odds(), Err(Error::TooMuchWork)));
    assert!(matches!(Solver::new(&Lure(3)).chain().unwrap().fractions(), Err(Error::HasCycles)));
}

#[test]
fn a_rare_way_into_a_slow_region_still_counts_in_the_mean() {
    // A run of 45 heads leads into a region that takes a run of 30 to leave, back to the start.
    let (approach, trap) = (45, 30);
    let rolls = (0..approach + trap).map(|place| {
        let heads = if place + 1 == approach + trap { 3 } else { place + 4 };
        vec![vec![heads], vec![if place < approach { 0 } else { approach + 3 }]]
    });
    let mean = Solver::new(&alone(rolls.collect())).odds().unwrap().mean_steps.unwrap();
    let (rare, stay) = (0.5_f64.powi(45), 2_f64.powi(31) - 2.0);
    assert!((mean / (2.0 + rare * stay / (1.0 - rare)) - 1.0).abs() < 1e-9, "{mean}");
}
