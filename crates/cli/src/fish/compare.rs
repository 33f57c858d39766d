//! `dicelab fish compare`.

use anyhow::Result;
use fish::{Odds, Setup, Strategy};
use serde_json::{Value, json};

use super::setup::{SetupArgs, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::progress;
use crate::report::figures::merged;
use crate::report::text::{Page, percent, table};
use crate::report::{Charted, Report, Sheet};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub setup: Setup,
    pub strategies: Vec<(Strategy, Odds)>,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let setup = self.setup.setup()?;
        let strategies =
            progress::shown(|progress| fish::compare(setup, progress)).map_err(with_remedy)?;
        Ok(Answer { setup, strategies })
    }
}

impl Answer {
    /// What the free move is worth, in a sentence.
    pub fn finding(&self) -> String {
        let fish_win = |sought: Strategy| {
            let found = self.strategies.iter().find(|(strategy, _)| *strategy == sought);
            found.map_or(0.0, |(_, odds)| odds.chances.fish)
        };
        let (best, worst) = (fish_win(Strategy::Optimal), fish_win(Strategy::Worst));
        let verdict = match best - worst {
            ..0.0005 => "hardly matters",
            ..0.05 => "matters a little",
            _ => "matters",
        };
        format!(
            "The free move {verdict}: the fish win {} of games with the best choices, and {} with the worst.",
            percent(best, 1),
            percent(worst, 1)
        )
    }

    fn rows(&self) -> impl Iterator<Item = Value> {
        let row = |(strategy, odds): &(Strategy, Odds)| {
            merged(json!({"strategy": strategy.to_string()}), words::odds_json(odds))
        };
        self.strategies.iter().map(row)
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let rows = self.strategies.iter().map(|(strategy, odds)| {
            let chances = odds.chances.into_array().map(|chance| percent(chance, 2));
            [strategy.to_string(), strategy.rule().to_owned()].into_iter().chain(chances).collect()
        });
        Page::default()
            .say(self.finding())
            .block(table(2, ["strategy", "the free move goes to", "boat", "fish", "draw"], rows))
            .say(format!(
                "The setup: {}. The odds are exact. `legacy` breaks the rules, as the script behind \
                 the published tests did: a free move given to a caught fish is wasted.",
                self.setup
            ))
    }

    fn json(&self) -> Value {
        merged(words::setup_json(self.setup), json!({"strategies": self.rows().collect::<Value>()}))
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::compare(self).into())
    }

    fn sheet(&self) -> Sheet {
        Sheet::of(self.rows())
    }
}
