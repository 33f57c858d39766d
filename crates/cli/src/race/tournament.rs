//! `dicelab race tournament`.

use anyhow::Result;
use race::{Goal, Match, Player, Results, Rules, Standing, Tournament};
use serde_json::{Value, json};

use super::charts;
use super::line_up::{DEFAULT_MAX_TURNS, GoalArgs, TurnLimit, players, with_remedy};
use crate::chart::Picture;
use crate::console;
use crate::numbers::size_in;
use crate::report::figures::{common_decimals, exactness, how_to_repeat, interval_json, merged};
use crate::report::text::{Page, counted, listed, percent, range, table};
use crate::report::{Charted, Report, Sheet};
use crate::simulation::{Run, Simulation};

#[derive(clap::Args)]
#[command(mut_arg("games", |arg| arg.help("Simulate this many games of each line-up [default: exact up to 3 players, else 100,000]")))]
pub struct Args {
    /// The strategies to enter [default: the first six below]
    #[arg(value_name = "STRATEGY")]
    names: Vec<String>,
    /// How many play in each game
    #[arg(long, value_name = "K", value_parser = size_in(Rules::PLAYERS), default_value_t = 2)]
    players: usize,
    #[command(flatten)]
    board: GoalArgs,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    limit: TurnLimit,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub goal: Goal,
    pub seats: usize,
    pub results: Results,
    pub standings: Vec<Standing>,
    /// `None` if the results are exact.
    pub run: Option<Run>,
    max_turns: u64,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let entrants =
            if self.names.is_empty() { Player::originals() } else { players(&self.names)? };
        let (goal, max_turns) = (self.board.goal, self.limit.max_turns);
        let tournament = Tournament::new(goal, &entrants, self.players).map_err(with_remedy)?;
        let is_exact = self.simulation.games.is_none() && tournament.is_quick_to_solve();
        if is_exact && (self.simulation.seed.is_some() || max_turns != DEFAULT_MAX_TURNS) {
            console::warn(
                "these results are exact, so --seed and --max-turns do nothing; --games simulates",
            );
        }
        let (run, results) = self.simulation.run(|simulator| match is_exact {
            true => tournament.solve(simulator.progress()).map_err(with_remedy),
            false => tournament.simulate(simulator.max_steps(max_turns)).map_err(with_remedy),
        })?;
        let (standings, run) = (results.standings(), (!is_exact).then_some(run));
        Ok(Answer { goal, seats: self.players, results, standings, run, max_turns })
    }
}

impl Answer {
    /// Who is best, in a sentence.
    pub fn finding(&self) -> String {
        let (first, seats) = (&self.standings[0], self.seats);
        let level = self.standings.iter().filter(|other| other.is_level_with(first));
        let best: Vec<&String> = level.map(|standing| &standing.strategy).collect();
        let rate = percent(first.win_rate, self.decimals().min(1));
        match best[..] {
            [only] => format!(
                "With {seats} players, {only} is the best strategy: it wins {rate} of its games."
            ),
            _ if self.run.is_none() => {
                format!("With {seats} players, {} share first place, at {rate}.", listed(best))
            }
            _ => format!(
                "With {seats} players, first place is too close to call between {}.",
                listed(best)
            ),
        }
    }

    pub fn decimals(&self) -> usize {
        let intervals = self.standings.iter().filter_map(|standing| standing.interval);
        self.run.map_or(2, |_| common_decimals(intervals))
    }

    fn standings_table(&self) -> String {
        let header =
            ["place", "strategy", "win rate"].into_iter().chain(self.run.map(|_| "95% interval"));
        let rows = (1..).zip(&self.standings).map(|(place, standing)| {
            let cells = [
                format!("{place}"),
                standing.strategy.clone(),
                percent(standing.win_rate, self.decimals()),
            ];
            cells
                .into_iter()
                .chain(standing.interval.map(|interval| range(interval, self.decimals())))
                .collect()
        });
        table(2, header, rows)
    }

    fn close_places(&self) -> Option<String> {
        let pairs = (1..)
            .zip(self.standings.windows(2))
            .filter(|(_, pair)| pair[0].is_level_with(&pair[1]));
        let close: Vec<String> = pairs
            .map(|(place, pair)| {
                format!("{place} and {} ({}, {})", place + 1, pair[0].strategy, pair[1].strategy)
            })
            .collect();
        match (self.run, close.is_empty()) {
            (None, true) => None,
            (None, false) => Some(format!("Level: places {}.", close.join("; "))),
            (Some(_), true) => Some("No places are too close to call.".to_owned()),
            (Some(_), false) => Some(format!(
                "Too close to call without more --games: places {}.",
                close.join("; ")
            )),
        }
    }

    fn duels_table(&self) -> String {
        let names = || self.standings.iter().map(|standing| standing.strategy.as_str());
        let rows = names().map(|name| {
            let share = |other| self.results.share_against(name, other);
            let cell = |other| {
                share(other).map_or("-".to_owned(), |share| percent(share, self.decimals().min(1)))
            };
            [name.to_owned()].into_iter().chain(names().map(cell)).collect()
        });
        table(1, [""].into_iter().chain(names()), rows)
    }

    fn method(&self) -> String {
        let line_ups = counted(self.results.matches.len() as u64, "line-up");
        let unfinished = percent(self.results.unfinished(), 2);
        let unfinished = match self.run {
            _ if self.results.unfinished() == 0.0 => String::new(),
            None => format!(" {unfinished} of games never end, and count for nobody."),
            Some(_) => format!(
                " {unfinished} of games were unfinished after {}, and count for nobody; --max-turns raises the limit.",
                counted(self.max_turns, "turn")
            ),
        };
        let how = match self.run {
            Some(run) => format!(
                "Each was played for {}. {}",
                counted(run.games, "game"),
                how_to_repeat(run)
            ),
            None => exactness(self.results.error_bound().unwrap_or(0.0)),
        };
        format!(
            "Every order of seats counts: {line_ups}, racing to {}. {how}{unfinished}",
            self.goal
        )
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let mut page = Page::default().say(self.finding()).block(self.standings_table());
        if let Some(close) = self.close_places() {
            page = page.say(close);
        }
        if self.seats == 2 {
            page = page
                .say("Who beats whom: the share that each row wins against each column.")
                .block(self.duels_table());
        }
        let shares = (1..).zip(self.results.seat_shares());
        let shares = shares.map(|(seat, share)| {
            format!("seat {seat} wins {}", percent(share, self.decimals().min(1)))
        });
        page.say(format!("The advantage of each seat: {}.", listed(shares))).say(self.method())
    }

    fn json(&self) -> Value {
        let standing_json = |standing: &Standing| {
            let interval = standing.interval.map(interval_json);
            json!({"strategy": standing.strategy, "win_rate": standing.win_rate, "interval": interval})
        };
        let match_json = |one: &Match| json!({"players": one.players, "wins": one.wins, "unfinished": one.unfinished, "seed": one.seed});
        json!({
            "goal": self.goal.get(),
            "games": self.run.map(|run| run.games),
            "seed": self.run.map(|run| run.seed),
            "error_bound": self.results.error_bound(),
            "standings": self.standings.iter().map(standing_json).collect::<Value>(),
            "seats": self.results.seat_shares(),
            "matches": self.results.matches.iter().map(match_json).collect::<Value>(),
        })
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::tournament(self))
    }

    fn sheet(&self) -> Sheet {
        Sheet::of(self.standings.iter().map(|standing| {
            let sample = (standing.interval.zip(self.run))
                .map(|(interval, run)| json!({"low": interval.low, "high": interval.high, "seed": run.seed}));
            merged(json!({"strategy": standing.strategy, "win_rate": standing.win_rate}), json!(sample))
        }))
    }
}
