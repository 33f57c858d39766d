use std::cmp::Reverse;

use dice_core::Tally;
use dice_core::stats::Interval;

use crate::{Odds, Player, Race};

/// Exact rates that agree to this many parts are level, and keep the order in which they were named.
const PARTS: f64 = 1e10;

/// How one line-up fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The strategies' names, by seat.
    pub players: Vec<String>,
    /// Each seat's share of wins.
    pub wins: Vec<f64>,
    /// The share of games that never ended, or were stopped.
    pub unfinished: f64,
    /// If it was solved: the proven bound on the shares' error.
    pub error_bound: Option<f64>,
    /// If it was simulated: the seed with which [`Race::simulate`] repeats it.
    pub seed: Option<u64>,
    tally: Option<Tally>,
}

impl Match {
    pub(super) fn solved(race: &Race, odds: Odds) -> Self {
        let Odds { wins, unfinished, error_bound, .. } = odds;
        Self {
            players: names(race),
            wins,
            unfinished,
            error_bound: Some(error_bound),
            seed: None,
            tally: None,
        }
    }

    pub(super) fn simulated(race: &Race, seed: u64, tally: Tally) -> Self {
        Self {
            players: names(race),
            wins: tally.shares(),
            unfinished: tally.unfinished as f64 / tally.games().max(1) as f64,
            error_bound: None,
            seed: Some(seed),
            tally: Some(tally),
        }
    }

    fn seat_of(&self, strategy: &str) -> Option<usize> {
        self.players.iter().position(|player| player == strategy)
    }
}

fn names(race: &Race) -> Vec<String> {
    race.players().iter().map(Player::to_string).collect()
}

/// A strategy's place in a tournament.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub strategy: String,
    /// Its mean share of wins over the line-ups that it is in.
    pub win_rate: f64,
    /// If simulated: the 95% Wilson interval over all of its games. Line-ups that differ only make
    /// the rate steadier than this says.
    pub interval: Option<Interval>,
}

impl Standing {
    /// Whether the figures can't tell which of the two is better.
    pub fn is_level_with(&self, other: &Self) -> bool {
        match self.interval.zip(other.interval) {
            Some((mine, theirs)) => mine.overlaps(theirs),
            None => (self.win_rate - other.win_rate).abs() * PARTS < 1.0,
        }
    }
}

/// All that a tournament found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// The strategies' names, as they were entered.
    pub strategies: Vec<String>,
    /// Every line-up, in the order of those names.
    pub matches: Vec<Match>,
}

impl Results {
    /// The strategies, best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> =
            self.strategies.iter().map(|name| self.standing(name)).collect();
        standings.sort_by_key(|standing| Reverse((standing.win_rate * PARTS).round() as u64));
        standings
    }

    /// Each seat's mean share of wins.
    pub fn seat_shares(&self) -> Vec<f64> {
        let seats = self.matches.first().map_or(0, |first| first.wins.len());
        (0..seats).filter_map(|seat| mean(self.matches.iter().map(|one| one.wins[seat]))).collect()
    }

    /// The mean share of games that never ended, or were stopped.
    pub fn unfinished(&self) -> f64 {
        mean(self.matches.iter().map(|one| one.unfinished)).unwrap_or(0.0)
    }

    /// The mean share that `strategy` wins in the line-ups in which it meets `other`.
    pub fn share_against(&self, strategy: &str, other: &str) -> Option<f64> {
        let meetings =
            self.matches.iter().filter(|one| strategy != other && one.seat_of(other).is_some());
        mean(meetings.filter_map(|one| Some(one.wins[one.seat_of(strategy)?])))
    }

    /// If solved: a proven bound on the error of every share and every mean of shares.
    pub fn error_bound(&self) -> Option<f64> {
        let largest = self.matches.iter().filter_map(|one| one.error_bound).reduce(f64::max)?;
        Some(largest + self.matches.len() as f64 * f64::EPSILON)
    }

    fn standing(&self, strategy: &str) -> Standing {
        let seated = || self.matches.iter().filter_map(|one| Some((one, one.seat_of(strategy)?)));
        let counted = seated().try_fold((0, 0), |(wins, games), (one, seat)| {
            one.tally.as_ref().map(|tally| (wins + tally.counts[seat], games + tally.games()))
        });
        Standing {
            strategy: strategy.to_owned(),
            win_rate: mean(seated().map(|(one, seat)| one.wins[seat])).unwrap_or(0.0),
            interval: counted.map(|(wins, games)| Interval::wilson(wins, games)),
        }
    }
}

fn mean(shares: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = shares.fold((0.0, 0.0), |(sum, count), share| (sum + share, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
