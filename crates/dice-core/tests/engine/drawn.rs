//! A game given as a drawing of its graph, and its odds by Gaussian elimination in fractions.

use dice_core::{Game, Moves, Roll, Seat};
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const OUTCOMES: usize = 3;

/// States below `OUTCOMES` are the endings. `rolls[state - OUTCOMES][face]` lists the choices.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub rolls: Vec<Vec<Vec<usize>>>,
    pub movers: Vec<u8>,
}

impl Game for Drawn {
    type State = usize;
    type Move = usize;

    fn outcomes(&self) -> usize {
        OUTCOMES
    }
    fn seats(&self) -> usize {
        2
    }
    fn faces(&self) -> u8 {
        self.rolls[0].len() as u8
    }
    fn start(&self) -> usize {
        OUTCOMES
    }
    fn mover(&self, state: usize) -> Seat {
        Seat::new(self.movers[state - OUTCOMES])
    }
    fn outcome(&self, state: usize) -> Option<usize> {
        (state < OUTCOMES).then_some(state)
    }
    fn moves(&self, state: usize, roll: Roll) -> Moves<usize> {
        (0..self.rolls[state - OUTCOMES][roll.index()].len()).collect()
    }
    fn play(&self, state: usize, roll: Roll, choice: usize) -> usize {
        self.rolls[state - OUTCOMES][roll.index()][choice]
    }
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Endings are rare, so that many of these games have cycles, stalls and endless regions.
pub fn games(
    max_states: usize,
    max_faces: usize,
    max_choices: usize,
) -> impl Strategy<Value = Drawn> {
    (1..=max_states, 1..=max_faces).prop_flat_map(move |(states, faces)| {
        let target = prop_oneof![1 => 0..OUTCOMES, 3 => OUTCOMES..OUTCOMES + states];
        let choices = prop::collection::vec(target, 1..=max_choices);
        let rolls = prop::collection::vec(prop::collection::vec(choices, faces), states);
        (rolls, prop::collection::vec(0..2_u8, states))
            .prop_map(|(rolls, movers)| Drawn { rolls, movers })
    })
}

fn whole(number: usize) -> BigRational {
    BigRational::from_integer(number.into())
}

impl Drawn {
    pub fn states(&self) -> std::ops::Range<usize> {
        OUTCOMES..OUTCOMES + self.rolls.len()
    }

    /// The same game with every cycle but the self-loops sent to an ending.
    pub fn without_cycles(mut self) -> Self {
        for (state, rolls) in (OUTCOMES..).zip(&mut self.rolls) {
            for choices in rolls {
                let least = if choices.len() == 1 { state } else { state + 1 };
                choices
                    .iter_mut()
                    .filter(|target| **target < least)
                    .for_each(|target| *target %= OUTCOMES);
            }
        }
        self
    }

    /// Every way for `seat` to settle its choices.
    pub fn settlements(&self, seat: u8) -> Vec<Self> {
        let mut all = vec![self.clone()];
        for state in (0..self.rolls.len()).filter(|&state| self.movers[state] == seat) {
            for (face, choices) in self.rolls[state].iter().enumerate() {
                let settle = |(mut game, choice): (Self, usize)| {
                    game.rolls[state][face] = vec![choice];
                    game
                };
                all = all
                    .iter()
                    .flat_map(|game| choices.iter().map(|&choice| (game.clone(), choice)))
                    .map(settle)
                    .collect();
            }
        }
        all
    }

    /// With random choices, from each state: the chance of each outcome, then the mean number of
    /// steps in states from which the game can end.
    pub fn solved(&self) -> Vec<Vec<BigRational>> {
        let states = self.rolls.len();
        let mut can_end: Vec<bool> = (0..OUTCOMES + states).map(|state| state < OUTCOMES).collect();
        for state in self.states().cycle().take(states * states) {
            can_end[state] |=
                self.rolls[state - OUTCOMES].iter().flatten().any(|&target| can_end[target]);
        }
        let mut rows = vec![vec![whole(0); states + OUTCOMES + 1]; states];
        for (state, row) in rows.iter_mut().enumerate() {
            row[state] = whole(1);
            for choices in self.rolls[state].iter().filter(|_| can_end[state + OUTCOMES]) {
                let chance = whole(1) / whole(choices.len() * usize::from(self.faces()));
                for &target in choices {
                    match target.checked_sub(OUTCOMES) {
                        Some(next) => row[next] -= &chance,
                        None => row[states + target] += &chance,
                    }
                }
                row[states + OUTCOMES] = whole(1);
            }
        }
        for pivot in 0..states {
            let unit: Vec<_> = rows[pivot].iter().map(|cell| cell / &rows[pivot][pivot]).collect();
            for row in &mut rows {
                let factor = row[pivot].clone();
                row.iter_mut().zip(&unit).for_each(|(cell, unit)| *cell -= &factor * unit);
            }
            rows[pivot] = unit;
        }
        rows.into_iter().map(|row| row[states..].to_vec()).collect()
    }
}

/// Compares in fractions, so that the bound is held to the last bit.
pub fn is_within(found: f64, exact: &BigRational, bound: f64) -> bool {
    let (found, bound) =
        (BigRational::from_float(found).unwrap(), BigRational::from_float(bound).unwrap());
    &found - &bound <= *exact && *exact <= found + bound
}
