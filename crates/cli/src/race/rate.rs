//! `dicelab race rate`.

use anyhow::{Result, bail};
use race::{Error, Goal, Mistake, Rating};
use serde_json::{Value, json};

use super::line_up::{GoalArgs, player, with_remedy};
use crate::progress;
use crate::report::figures::merged;
use crate::report::text::{Page, percent, table};
use crate::report::{Output, Report, Sheet};

const MISTAKES_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The strategy to rate, between two players
    strategy: String,
    #[command(flatten)]
    board: GoalArgs,
    #[command(flatten)]
    pub output: Output,
}

pub struct Answer {
    name: String,
    goal: Goal,
    rating: Rating,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let (player, goal) = (player(&self.strategy)?, self.board.goal);
        match progress::shown(|progress| Rating::new(&player, goal, progress)) {
            Err(Error::BestTwice) => bail!(
                "'best' plays differently against each opponent, so it has no rating; try 'optimal'"
            ),
            rating => {
                Ok(Answer { name: player.to_string(), goal, rating: rating.map_err(with_remedy)? })
            }
        }
    }
}

impl Answer {
    fn against(&self) -> impl Iterator<Item = Value> {
        let row = |(other, share): &(race::Original, f64)| json!({"strategy": other.to_string(), "win_rate": share});
        self.rating.against.iter().map(row)
    }
}

fn mistake_row(mistake: &Mistake) -> Vec<String> {
    vec![
        if mistake.knocks { "knocks back" } else { "goes forward" }.to_owned(),
        mistake.mine.to_string(),
        mistake.theirs.to_string(),
        mistake.roll.to_string(),
        percent(mistake.cost, 1),
        format!("{:.3}", mistake.per_game),
    ]
}

impl Report for Answer {
    fn text(&self) -> Page {
        let (name, Rating { against, best_reply, place, entrants, mistakes, .. }) =
            (&self.name, &self.rating);
        let rows = against.iter().map(|(other, share)| vec![other.to_string(), percent(*share, 2)]);
        let page = Page::default()
            .say(format!(
                "{name} takes place {place} of {entrants} in a tournament of the original strategies. \
                 An opponent who knows it and replies perfectly wins {} of games.",
                percent(*best_reply, 1)
            ))
            .block(table(1, ["against", &format!("{name} wins")], rows));
        let page = match mistakes.len() {
            0 => page.say("Against perfect play it makes no mistake."),
            _ => page.say("Its costliest moves against perfect play, by what each costs and how often it comes up:").block(table(
                1,
                ["it wrongly", "on square", "opponent on", "roll", "chance lost", "times a game"],
                mistakes.iter().take(MISTAKES_SHOWN).map(mistake_row),
            )),
        };
        page.say(format!(
            "Two players race to {}. Each share is exact, and the mean of both seats.",
            self.goal
        ))
    }

    fn json(&self) -> Value {
        json!({
            "strategy": self.name,
            "goal": self.goal.get(),
            "place": self.rating.place,
            "against": self.against().collect::<Value>(),
            "best_reply": self.rating.best_reply,
        })
    }

    fn sheet(&self) -> Sheet {
        let best_reply = json!({"best_reply": self.rating.best_reply});
        Sheet::of(self.against().map(|row| merged(row, best_reply.clone())))
    }
}
