use std::sync::Arc;

use dice_core::{Aim, Game, OnProgress, SILENT, Seat, Simulator, Solver, Strategy, Tally};

use crate::advice::{perfect_play, refusal};
use crate::lanes::RaceKernel;
use crate::player::Kind;
use crate::{Analysis, Error, Goal, Odds, Player, Rules};

/// A best reply keeps every move, so it has a lower limit than the odds.
pub(crate) const MAX_POSITIONS_FOR_BEST: usize = 1_000_000;

/// A goal, and a strategy in every seat.
pub struct Race {
    rules: Rules,
    players: Vec<Player>,
    strategies: Vec<Arc<dyn Strategy<Rules> + Send>>,
    /// How far from perfect the play of `optimal` or `best` may be.
    imperfection: f64,
}

impl Race {
    /// Seats `players` in order. For [`Player::OPTIMAL`] and [`Player::BEST`] that means working
    /// out their play.
    pub fn new(goal: Goal, players: &[Player], progress: OnProgress) -> Result<Self, Error> {
        let rules = check(goal, players)?;
        let (mut optimal, mut imperfection) = (None, 0.0);
        let mut seated: Vec<Option<Arc<dyn Strategy<Rules> + Send>>> = Vec::new();
        for player in players {
            seated.push(match &player.0 {
                Kind::Original(original) => Some(Arc::new(*original)),
                Kind::Custom(_, strategy) => Some(strategy.clone()),
                Kind::Best => None,
                Kind::Optimal => {
                    if optimal.is_none() {
                        let perfect = perfect_play(&rules, progress)?;
                        imperfection += perfect.error_bound();
                        optimal = Some(Arc::new(perfect) as _);
                    }
                    optimal.clone()
                }
            });
        }
        if let Some(open) = seated.iter().position(Option::is_none) {
            let mut solver = Solver::new(&rules).on_progress(progress);
            for (seat, strategy) in (0..).map(Seat::new).zip(&seated) {
                if let Some(strategy) = strategy {
                    solver = solver.strategy(seat, &**strategy);
                }
            }
            let best = solver.best_reply(&Aim::reach([open])).map_err(refusal)?;
            imperfection += best.error_bound();
            seated[open] = Some(Arc::new(best));
        }
        let strategies = seated.into_iter().flatten().collect();
        Ok(Self { rules, players: players.to_vec(), strategies, imperfection })
    }

    /// The rules, with the goal and the number of players.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Each seat's strategy, for the engine.
    pub fn strategies(&self) -> Vec<&dyn Strategy<Rules>> {
        self.strategies.iter().map(|strategy| &**strategy as _).collect()
    }

    /// The exact odds, with no limit of turns.
    pub fn odds(&self) -> Result<Odds, Error> {
        Analysis::new(self, SILENT)?.odds()
    }

    /// Plays games from dice. The tally counts wins by seat, and its steps are turns.
    pub fn simulate(&self, simulator: Simulator) -> Result<Tally, Error> {
        match self.players.iter().map(Player::as_original).collect() {
            Some(seats) => Ok(simulator.run_lanes(&RaceKernel { goal: self.rules.goal(), seats })),
            None => Ok(simulator.run(&self.rules, &self.strategies())?),
        }
    }

    pub(crate) fn imperfection(&self) -> f64 {
        self.imperfection
    }
}

/// Refuses a line-up that can't be played, before any work is done on it.
pub(crate) fn check(goal: Goal, players: &[Player]) -> Result<Rules, Error> {
    let rules = Rules::new(goal, players.len())?;
    if rules.seats() > 2 && players.iter().any(|player| matches!(player.0, Kind::Optimal)) {
        return Err(Error::OptimalPlayers(rules.seats()));
    }
    match players.iter().filter(|player| matches!(player.0, Kind::Best)).count() {
        0 => Ok(rules),
        1 if rules.seats() > 3 => Err(Error::BestPlayers(rules.seats())),
        1 if rules.positions() > MAX_POSITIONS_FOR_BEST => Err(Error::TooLargeForBest(rules)),
        1 => Ok(rules),
        _ => Err(Error::BestTwice),
    }
}
