//! Every ordered choice of different strategies, since seats matter.

mod results;

use std::sync::atomic::{AtomicU64, Ordering};

use dice_core::{Game, OnProgress, Progress, SILENT, Simulator, Stage, derived_seed};
use rayon::prelude::*;

pub use self::results::{Match, Results, Standing};

use crate::{Error, Goal, Player, Race, Rules, exact, race};

const MAX_LINE_UPS: usize = 50_000;
/// Larger races are solved one at a time, so that memory does not grow with the threads.
const MAX_POSITIONS_SIDE_BY_SIDE: usize = 500_000;

/// Some strategies, to be played against each other in every order of seats.
#[derive(Clone, Debug)]
pub struct Tournament {
    rules: Rules,
    entrants: Vec<Player>,
    line_ups: Vec<Vec<usize>>,
}

impl Tournament {
    /// Every way to fill `seats` seats with different ones of `entrants`.
    pub fn new(goal: Goal, entrants: &[Player], seats: usize) -> Result<Self, Error> {
        let (rules, strategies) = (Rules::new(goal, seats)?, entrants.len());
        if strategies < seats {
            return Err(Error::TooFewStrategies { seats, strategies });
        }
        if (0..seats).map(|taken| strategies - taken).fold(1, usize::saturating_mul) > MAX_LINE_UPS
        {
            return Err(Error::TooManyLineUps { seats, strategies, limit: MAX_LINE_UPS });
        }
        let names: Vec<String> = entrants.iter().map(Player::to_string).collect();
        if let Some(twice) = (0..strategies).find(|&place| names[..place].contains(&names[place])) {
            return Err(Error::NamedTwice(names[twice].clone()));
        }
        let mut line_ups = vec![Vec::new()];
        for _ in 0..seats {
            let longer = |seated: Vec<usize>| {
                let free = (0..strategies).filter(|entrant| !seated.contains(entrant));
                free.map(|entrant| [&seated[..], &[entrant]].concat()).collect::<Vec<_>>()
            };
            line_ups = line_ups.into_iter().flat_map(longer).collect();
        }
        let tournament = Self { rules, entrants: entrants.to_vec(), line_ups };
        for line_up in &tournament.line_ups {
            race::check(goal, &tournament.players(line_up))?;
        }
        Ok(tournament)
    }

    /// Whether solving every line-up is quick enough to be the first choice: up to three seats.
    pub fn is_quick_to_solve(&self) -> bool {
        self.rules.seats() <= 3
    }

    /// Works out the exact odds of every line-up.
    pub fn solve(&self, progress: OnProgress) -> Result<Results, Error> {
        exact::check(&self.rules)?;
        self.play(self.is_small(), progress, |_, race| Ok(Match::solved(race, race.odds()?)))
    }

    /// Plays the simulator's number of games in every line-up, each with a seed of its own that
    /// follows from the simulator's.
    pub fn simulate(&self, simulator: Simulator) -> Result<Results, Error> {
        let needs_no_table = self.entrants.iter().all(|player| player.as_original().is_some());
        self.play(needs_no_table || self.is_small(), simulator.progress(), |place, race| {
            let seed = derived_seed(simulator.seed(), place as u64);
            let tally = race.simulate(simulator.reseeded(seed).on_progress(SILENT))?;
            Ok(Match::simulated(race, seed, tally))
        })
    }

    fn play(
        &self,
        side_by_side: bool,
        progress: OnProgress,
        play: impl Fn(usize, &Race) -> Result<Match, Error> + Sync,
    ) -> Result<Results, Error> {
        let (done, total) = (AtomicU64::new(0), Some(self.line_ups.len() as u64));
        progress(Progress::new(Stage::Comparing, 0, total));
        let play = |(place, line_up): (usize, &Vec<usize>)| {
            let played =
                play(place, &Race::new(self.rules.goal(), &self.players(line_up), SILENT)?);
            progress(Progress::new(
                Stage::Comparing,
                done.fetch_add(1, Ordering::Relaxed) + 1,
                total,
            ));
            played
        };
        let matches: Result<Vec<Match>, Error> = match side_by_side {
            true => self.line_ups.par_iter().with_max_len(1).enumerate().map(play).collect(),
            false => self.line_ups.iter().enumerate().map(play).collect(),
        };
        Ok(Results {
            strategies: self.entrants.iter().map(Player::to_string).collect(),
            matches: matches?,
        })
    }

    fn is_small(&self) -> bool {
        self.rules.positions() <= MAX_POSITIONS_SIDE_BY_SIDE
    }

    fn players(&self, line_up: &[usize]) -> Vec<Player> {
        line_up.iter().map(|&entrant| self.entrants[entrant].clone()).collect()
    }
}
