//! `dicelab race simulate`.

use anyhow::Result;
use dice_core::Tally;
use race::Goal;
use serde_json::{Value, json};

use super::line_up::{LineUp, TurnLimit, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::report::figures::{common_decimals, how_to_repeat, interval_json, sample_cells};
use crate::report::text::{Page, counted, percent, table};
use crate::report::{Charted, Report, Sheet};
use crate::simulation::{Run, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    line_up: LineUp,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    limit: TurnLimit,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub names: Vec<String>,
    pub goal: Goal,
    pub run: Run,
    pub tally: Tally,
    max_turns: u64,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let max_turns = self.limit.max_turns;
        let (run, (names, tally)) = self.simulation.run(|simulator| {
            let race = self.line_up.race(simulator.progress())?;
            Ok((
                words::names(&race),
                race.simulate(simulator.max_steps(max_turns)).map_err(with_remedy)?,
            ))
        })?;
        Ok(Answer { names, goal: self.line_up.board.goal, run, tally, max_turns })
    }
}

impl Answer {
    /// Who won most, in a sentence.
    pub fn finding(&self) -> String {
        let (shares, intervals) = (self.tally.shares(), self.tally.intervals());
        let best = words::front_runners(&shares, |a, b| intervals[a].overlaps(intervals[b]));
        let (games, who) =
            (counted(self.run.games, "simulated game"), words::seats(&self.names, &best));
        match best[..] {
            _ if self.tally.unfinished == self.run.games => format!("In {games}, nobody won."),
            [only] => format!(
                "In {games}, {who} won most: {}.",
                percent(shares[only], common_decimals(intervals))
            ),
            _ => format!("In {games}, the lead is too close to call between {who}."),
        }
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let (shares, intervals) = (self.tally.shares(), self.tally.intervals());
        let decimals = common_decimals(intervals.clone());
        let rows = self.names.iter().enumerate().map(|(seat, name)| {
            let cells =
                sample_cells(self.tally.counts[seat], shares[seat], intervals[seat], decimals);
            [(seat + 1).to_string(), name.clone()].into_iter().chain(cells).collect()
        });
        let mut page = Page::default().say(self.finding()).block(table(
            2,
            ["seat", "strategy", "wins", "share", "95% interval"],
            rows,
        ));
        if self.tally.unfinished > 0 {
            page = page.say(format!(
                "Unfinished after {}, and counted for nobody: {}. --max-turns raises the limit.",
                counted(self.max_turns, "turn"),
                counted(self.tally.unfinished, "game")
            ));
        }
        page.say(format!("The goal is {}. {}", self.goal, how_to_repeat(self.run)))
    }

    fn json(&self) -> Value {
        json!({
            "players": self.names,
            "goal": self.goal.get(),
            "max_turns": self.max_turns,
            "games": self.run.games,
            "seed": self.run.seed,
            "wins": self.tally.counts,
            "unfinished": self.tally.unfinished,
            "intervals": self.tally.intervals().into_iter().map(interval_json).collect::<Value>(),
        })
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::simulate(self).into())
    }

    fn sheet(&self) -> Sheet {
        let (shares, intervals) = (self.tally.shares(), self.tally.intervals());
        Sheet::of(self.names.iter().enumerate().map(|(seat, name)| {
            json!({
                "seat": seat + 1, "strategy": name, "wins": self.tally.counts[seat], "share": shares[seat],
                "low": intervals[seat].low, "high": intervals[seat].high,
                "unfinished": self.tally.unfinished, "games": self.run.games, "seed": self.run.seed,
            })
        }))
    }
}
