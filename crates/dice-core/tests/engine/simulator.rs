use dice_core::{AnyMove, Simulator, Solver};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::drawn::{Drawn, config, games};

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn counts_depend_on_the_seed_alone(game in games(9, 6, 3), games in 1..30_000_u64, max_steps in 1..40_u64, seed: u64) {
        let simulator = Simulator::new(games, seed).max_steps(max_steps);
        let reference = simulator.run_by_rules(&game, &[&AnyMove, &AnyMove]).unwrap();
        prop_assert_eq!(reference.games(), games);
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            prop_assert_eq!(&pool.install(|| simulator.run(&game, &[&AnyMove, &AnyMove])).unwrap(), &reference);
        }
    }

    #[test]
    fn the_games_that_end_in_time_are_the_exact_share(game in games(9, 6, 3), max_steps in 1..4_usize) {
        let strategies = [&AnyMove as _; 2];
        let lengths = Solver::new(&game).strategies(&strategies).chain().unwrap().lengths().unwrap();
        if let Some(in_time) = lengths.chances.get(..=max_steps) {
            let tally = Simulator::new(100_000, 1).max_steps(max_steps as u64).run(&game, &strategies).unwrap();
            prop_assert!((tally.shares().iter().sum::<f64>() - in_time.iter().sum::<f64>()).abs() < 0.008);
        }
    }
}

#[test]
fn a_game_may_end_on_its_last_allowed_roll() {
    let two_rolls = Drawn { rolls: vec![vec![vec![4]], vec![vec![1]]], movers: vec![0, 1] };
    let run = |limit| {
        Simulator::new(100, 1).max_steps(limit).run(&two_rolls, &[&AnyMove, &AnyMove]).unwrap()
    };
    assert_eq!((run(1).unfinished, run(1).steps), (100, 100));
    assert_eq!((run(2).counts, run(2).steps), (vec![0, 100, 0], 200));
}
