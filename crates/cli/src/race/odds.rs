//! `dicelab race odds`.

use anyhow::{Result, anyhow};
use dice_core::Lengths;
use race::{Analysis, Goal, Odds};
use serde_json::{Value, json};

use super::line_up::{LineUp, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::progress;
use crate::report::figures::{exactness, lengths_json, lengths_sentence, merged};
use crate::report::text::{Page, percent, table};
use crate::report::{Charted, Report, Sheet};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    line_up: LineUp,
    /// Also give the turns by which 50%, 90% and 99% of games have ended
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub names: Vec<String>,
    pub goal: Goal,
    pub odds: Odds,
    pub lengths: Option<Lengths>,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        progress::shown(|progress| {
            let race = self.line_up.race(progress)?;
            let analysis = Analysis::new(&race, progress).map_err(with_remedy)?;
            let odds = analysis.odds().map_err(with_remedy)?;
            let lengths = self.lengths.then(|| analysis.lengths()).transpose();
            let lengths = lengths.map_err(|error| {
                anyhow!("{error}; these games are too long to follow, so leave out --lengths")
            })?;
            Ok(Answer { names: words::names(&race), goal: race.rules().goal(), odds, lengths })
        })
    }
}

impl Answer {
    /// Who wins most, in a sentence.
    pub fn finding(&self) -> String {
        let Odds { wins, error_bound, .. } = &self.odds;
        let best =
            words::front_runners(wins, |a, b| (wins[a] - wins[b]).abs() <= 2.0 * error_bound);
        let (who, share) = (words::seats(&self.names, &best), percent(wins[best[0]], 1));
        match best.len() {
            _ if wins[best[0]] == 0.0 => "Nobody wins: this race never ends.".to_owned(),
            1 => format!("The favourite is {who}, which wins {share} of games."),
            _ => format!("The favourites are {who}, which each win {share} of games."),
        }
    }

    fn whole_race_json(&self) -> Value {
        let Odds { unfinished, mean_turns, error_bound, .. } = self.odds;
        json!({"unfinished": unfinished, "mean_turns": mean_turns, "error_bound": error_bound})
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let odds = &self.odds;
        let seats = (1..).zip(&self.names).zip(&odds.wins);
        let mut rows: Vec<_> = seats
            .map(|((seat, name), &wins)| vec![format!("{seat}"), name.clone(), percent(wins, 4)])
            .collect();
        let length = match odds.mean_turns {
            Some(turns) => format!(
                "A race to {} takes {turns:.1} turns on average, of all players together.",
                self.goal
            ),
            None => {
                rows.push(vec![
                    String::new(),
                    "unfinished".to_owned(),
                    percent(odds.unfinished, 4),
                ]);
                format!("A race to {} can go on for ever.", self.goal)
            }
        };
        let lengths = self.lengths.as_ref().map(|lengths| lengths_sentence(lengths, "turn") + " ");
        Page::default()
            .say(self.finding())
            .block(table(2, ["seat", "strategy", "wins"], rows))
            .say(format!("{length} {}{}", lengths.unwrap_or_default(), exactness(odds.error_bound)))
    }

    fn json(&self) -> Value {
        let seats = json!({"players": self.names, "goal": self.goal.get(), "wins": self.odds.wins});
        let mut json = merged(seats, self.whole_race_json());
        if let Some(lengths) = &self.lengths {
            json["lengths"] = lengths_json(lengths);
        }
        json
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::odds(self))
    }

    fn sheet(&self) -> Sheet {
        let lengths = self.lengths.as_ref().map_or(Value::Null, lengths_json);
        let whole_race = merged(self.whole_race_json(), lengths);
        Sheet::of((1..).zip(&self.names).zip(&self.odds.wins).map(|((seat, name), wins)| {
            merged(json!({"seat": seat, "strategy": name, "wins": wins}), whole_race.clone())
        }))
    }
}
