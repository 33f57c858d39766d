use dice_core::{SILENT, Simulator, conformance};
use fish::{Player, Rules, Search, Setup, Strategy};
use proptest::prelude::{Just, ProptestConfig, Strategy as _, prop_assert, proptest};
use proptest::test_runner::RngSeed;

fn setups() -> impl proptest::strategy::Strategy<Value = Setup> {
    (3..=9_usize, Setup::BOAT_FACES)
        .prop_flat_map(|(tiles, faces)| {
            (Just(tiles), proptest::collection::vec(2..tiles, Setup::FISH), Just(faces))
        })
        .prop_map(|(tiles, fish, faces)| Setup::new(tiles, &fish, faces).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_game_and_every_strategy_conform(setup in setups()) {
        conformance::check(&Rules::new(setup)).unwrap();
        for &strategy in Strategy::ALL {
            let player = Player::new(setup, strategy, SILENT).unwrap();
            conformance::check_strategy(player.rules(), &player).unwrap();
        }
    }

    #[test]
    fn outcomes_sum_to_one_and_simulations_fit_them(setup in setups(), seed: u64) {
        for (strategy, odds) in fish::compare(setup, SILENT).unwrap() {
            let chances = odds.chances.into_array();
            prop_assert!((chances.iter().sum::<f64>() - 1.0).abs() <= 3.0 * odds.error_bound);
            let sample = fish::simulate(setup, strategy, Simulator::new(200_000, seed)).unwrap();
            for (share, chance) in sample.shares.into_array().into_iter().zip(chances) {
                prop_assert!((share - chance).abs() < 0.006, "{strategy}: {sample:?}, {odds:?}");
            }
        }
    }

    #[test]
    fn every_lawful_strategy_lies_between_worst_and_optimal(setup in setups()) {
        let fish_win = |strategy| fish::odds(setup, strategy).unwrap().chances.fish;
        let range = fish_win(Strategy::Worst) - 1e-15..=fish_win(Strategy::Optimal) + 1e-15;
        for strategy in [Strategy::Rear, Strategy::Lead, Strategy::Random, Strategy::First] {
            prop_assert!(range.contains(&fish_win(strategy)), "{strategy}");
        }
    }
}

#[test]
fn one_solve_for_all_placements_equals_a_solve_for_each() {
    for &strategy in Strategy::ALL {
        for placement in
            Search::new(3..=6, 4, 3).unwrap().rank(strategy, SILENT).unwrap().placements()
        {
            let (together, alone) =
                (placement.odds, fish::odds(placement.setup, strategy).unwrap());
            let pairs = together.chances.into_array().into_iter().zip(alone.chances.into_array());
            assert!(
                pairs.map(|(a, b)| (a - b).abs()).all(|miss| miss < 1e-15),
                "{strategy}, {}",
                placement.setup
            );
            assert!((together.mean_rolls - alone.mean_rolls).abs() < 1e-10);
        }
    }
}
