//! `dicelab fish odds`.

use anyhow::Result;
use dice_core::Lengths;
use fish::{Analysis, Odds, Outcome, Player, Setup, Strategy};
use serde_json::{Value, json};

use super::setup::{SetupArgs, StrategyArgs, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::progress;
use crate::report::figures::{exactness, lengths_json, lengths_sentence, merged};
use crate::report::text::{Page, percent, table};
use crate::report::{Charted, Report, Sheet};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    play: StrategyArgs,
    /// Also give the chances as exact fractions
    #[arg(long)]
    fractions: bool,
    /// Also give the rolls by which 50%, 90% and 99% of games have ended
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub setup: Setup,
    pub strategy: Strategy,
    pub odds: Odds,
    pub lengths: Option<Lengths>,
    fractions: Option<[String; 3]>,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let (setup, strategy) = (self.setup.setup()?, self.play.strategy);
        let answer = progress::shown(|progress| {
            let player = Player::new(setup, strategy, progress)?;
            let analysis = Analysis::new(&player, progress)?;
            let fractions = self.fractions.then(|| analysis.fractions()).transpose()?;
            let written = |fraction: dice_core::Fraction| {
                format!("{}/{}", fraction.numer(), fraction.denom())
            };
            Ok(Answer {
                setup,
                strategy,
                odds: analysis.odds()?,
                lengths: self.lengths.then(|| analysis.lengths()).transpose()?,
                fractions: fractions.map(|fractions| fractions.into_array().map(written)),
            })
        });
        answer.map_err(with_remedy)
    }
}

impl Answer {
    fn flat_json(&self) -> Value {
        let game =
            merged(words::setup_json(self.setup), json!({"strategy": self.strategy.to_string()}));
        merged(game, words::odds_json(&self.odds))
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let odds = &self.odds;
        let header =
            ["outcome", "chance"].into_iter().chain(self.fractions.as_ref().map(|_| "exactly"));
        let rows = Outcome::ALL.into_iter().enumerate().map(|(place, outcome)| {
            let fraction = self.fractions.as_ref().map(|fractions| fractions[place].clone());
            [outcome.to_string(), percent(odds.chances[outcome], 4)]
                .into_iter()
                .chain(fraction)
                .collect()
        });
        let lengths = self.lengths.as_ref().map(|lengths| lengths_sentence(lengths, "roll"));
        Page::default()
            .say(format!("{}: {}.", words::favourite(odds), words::shares(odds.chances, 1)))
            .block(table(1, header, rows))
            .say(format!(
                "A game takes {:.1} rolls on average. {}",
                odds.mean_rolls,
                lengths.unwrap_or_default()
            ))
            .say(format!(
                "{} {}",
                words::game(self.setup, self.strategy),
                exactness(odds.error_bound)
            ))
            .say("To find the fairest setup, run `dicelab fish fair`.")
    }

    fn json(&self) -> Value {
        let mut json = self.flat_json();
        if let Some(fractions) = &self.fractions {
            json["fractions"] = words::outcomes_json(fractions.clone());
        }
        if let Some(lengths) = &self.lengths {
            json["lengths"] = lengths_json(lengths);
        }
        json
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::odds(self))
    }

    fn sheet(&self) -> Sheet {
        let mut row = self.flat_json();
        for (outcome, fraction) in Outcome::ALL.iter().zip(self.fractions.iter().flatten()) {
            row[format!("{outcome}_fraction")] = json!(fraction);
        }
        Sheet::of([merged(row, self.lengths.as_ref().map_or(Value::Null, lengths_json))])
    }
}
