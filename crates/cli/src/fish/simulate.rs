//! `dicelab fish simulate`.

use anyhow::Result;
use fish::{Outcome, Sample, Setup, Strategy};
use serde_json::{Value, json};

use super::setup::{SetupArgs, StrategyArgs, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::report::figures::{common_decimals, how_to_repeat, interval_json, merged, sample_cells};
use crate::report::text::{Page, counted, table};
use crate::report::{Charted, Report, Sheet};
use crate::simulation::{Run, Simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    play: StrategyArgs,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub setup: Setup,
    pub strategy: Strategy,
    pub run: Run,
    pub sample: Sample,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let (setup, strategy) = (self.setup.setup()?, self.play.strategy);
        let (run, sample) = (self.simulation)
            .run(|simulator| fish::simulate(setup, strategy, simulator).map_err(with_remedy))?;
        Ok(Answer { setup, strategy, run, sample })
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let Sample { counts, shares, intervals, .. } = self.sample;
        let decimals = common_decimals(intervals.into_array());
        let rows = Outcome::ALL.map(|outcome| {
            let cells =
                sample_cells(counts[outcome], shares[outcome], intervals[outcome], decimals);
            [outcome.to_string()].into_iter().chain(cells).collect()
        });
        Page::default()
            .say(format!(
                "In {}, {}.",
                counted(self.run.games, "simulated game"),
                words::shares(shares, decimals)
            ))
            .block(table(1, ["outcome", "games", "share", "95% interval"], rows))
            .say(format!("{} {}", words::game(self.setup, self.strategy), how_to_repeat(self.run)))
    }

    fn json(&self) -> Value {
        let figures = json!({
            "strategy": self.strategy.to_string(),
            "games": self.run.games,
            "seed": self.run.seed,
            "counts": words::outcomes_json(self.sample.counts.into_array()),
            "intervals": words::outcomes_json(self.sample.intervals.into_array().map(interval_json)),
        });
        merged(words::setup_json(self.setup), figures)
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::simulate(self).into())
    }

    fn sheet(&self) -> Sheet {
        let Sample { counts, shares, intervals, .. } = self.sample;
        Sheet::of(Outcome::ALL.map(|outcome| {
            json!({
                "outcome": outcome.to_string(), "count": counts[outcome], "share": shares[outcome],
                "low": intervals[outcome].low, "high": intervals[outcome].high,
                "games": self.run.games, "seed": self.run.seed,
            })
        }))
    }
}
