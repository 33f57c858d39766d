use std::hash::{DefaultHasher, Hash, Hasher};

use dice_core::{Roll, SILENT, Simulator, conformance};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use race::{Analysis, Goal, Move, Original, Player, Position, Race, Rules, Tournament};

use crate::{players, race};

fn goals() -> impl Strategy<Value = Goal> {
    (10..=20_usize).prop_map(|square| Goal::new(square).unwrap())
}

fn originals() -> impl Strategy<Value = Player> {
    proptest::sample::select(Player::originals())
}

/// An original, or a strategy that knocks in a scattered share of positions, up to all of them.
fn anyone() -> impl Strategy<Value = Player> {
    let scattered = (any::<u64>(), 0..=4_u64).prop_map(|(salt, quarters)| {
        Player::custom("scattered", move |position: Position, roll: Roll| {
            let mut hasher = DefaultHasher::new();
            (salt, position, roll).hash(&mut hasher);
            let victim = position.opponents().next().filter(|_| hasher.finish() % 4 < quarters);
            victim.map_or(Move::Forward, Move::Knock)
        })
    });
    prop_oneof![originals(), scattered]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn outcomes_sum_to_one_and_simulations_fit_them(goal in goals(), seats in vec(originals(), 2..=3), seed: u64) {
        let race = Race::new(goal, &seats, SILENT).unwrap();
        let odds = race.odds().unwrap();
        prop_assert!((odds.wins.iter().sum::<f64>() + odds.unfinished - 1.0).abs() <= 4.0 * odds.error_bound);
        let tally = race.simulate(Simulator::new(200_000, seed)).unwrap();
        prop_assert!(tally.fits(&odds.wins), "{tally:?}, {odds:?}");
    }

    #[test]
    fn lanes_and_the_generic_path_play_the_same_game(
        goal in goals(), seats in vec(originals(), Rules::PLAYERS), max_turns in 10..100_u64
    ) {
        let race = Race::new(goal, &seats, SILENT).unwrap();
        let simulator = |games| Simulator::new(games, 1).max_steps(max_turns);
        let lanes = race.simulate(simulator(1_000_000)).unwrap();
        let generic = simulator(10_000).run(race.rules(), &race.strategies()).unwrap();
        prop_assert!(generic.fits(&lanes.shares()), "{generic:?}, {lanes:?}");
    }

    #[test]
    fn none_beats_the_best_reply(goal in goals(), mut seats in vec(anyone(), 2..=3), seat in 0..2_usize) {
        let odds = Race::new(goal, &seats, SILENT).unwrap().odds().unwrap();
        seats[seat] = Player::BEST;
        let best = Race::new(goal, &seats, SILENT).unwrap().odds().unwrap();
        prop_assert!(odds.wins[seat] <= best.wins[seat] + odds.error_bound + best.error_bound);
    }

    #[test]
    fn optimal_gets_its_value_against_anyone(goal in goals(), other in anyone()) {
        let wins = |seats: [&Player; 2]| Race::new(goal, &seats.map(Player::clone), SILENT).unwrap().odds().unwrap().wins;
        let values = wins([&Player::OPTIMAL; 2]);
        prop_assert!(wins([&Player::OPTIMAL, &other])[0] >= values[0] - 1e-11);
        prop_assert!(wins([&other, &Player::OPTIMAL])[1] >= values[1] - 1e-11);
    }
}

#[test]
fn the_game_and_every_strategy_conform() {
    for seats in 2..=3 {
        let rules = Rules::new(Goal::new(14).unwrap(), seats).unwrap();
        conformance::check(&rules).unwrap();
        Original::ALL
            .iter()
            .for_each(|original| conformance::check_strategy(&rules, original).unwrap());
    }
}

#[test]
fn the_turn_limit_cuts_off_the_exact_share() {
    for (names, limits) in
        [("run big drag", [30, 31, 32, 60]), ("drag drag drag", [700, 765, 766, 2_000])]
    {
        let race = race(names, 30);
        let lengths = Analysis::new(&race, SILENT).unwrap().lengths().unwrap();
        for turns in limits {
            let tally = race.simulate(Simulator::new(400_000, 1).max_steps(turns as u64)).unwrap();
            let in_time: f64 = lengths.chances[..=turns].iter().sum();
            assert!(
                (tally.shares().iter().sum::<f64>() - in_time).abs() < 0.004,
                "{names}, {turns} turns"
            );
        }
    }
}

#[test]
fn a_simulated_match_is_repeated_by_its_seed() {
    let tournament = Tournament::new(Goal::default(), &players("chaos big best"), 2).unwrap();
    for played in tournament.simulate(Simulator::new(5_000, 7)).unwrap().matches {
        let again = race(&played.players.join(" "), 30)
            .simulate(Simulator::new(5_000, played.seed.unwrap()));
        assert_eq!(again.unwrap().shares(), played.wins);
    }
}
