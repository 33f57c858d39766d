//! `dicelab race advise`.

use anyhow::{Context, Result, ensure};
use dice_core::{Roll, Seat};
use race::{Advice, Advisor, Move, Position, Rules};
use serde_json::{Value, json};

use super::charts;
use super::line_up::{GoalArgs, with_remedy};
use crate::chart::Picture;
use crate::numbers::{List, list, size_in};
use crate::progress;
use crate::report::text::{Page, percent, table};
use crate::report::{Charted, Report, Sheet};

#[derive(clap::Args)]
pub struct Args {
    /// The squares of seat 1 and seat 2
    #[arg(value_name = "A,B", value_parser = list)]
    squares: List,
    /// What the die shows
    #[arg(long, value_name = "R", value_parser = size_in(1..=Rules::FACES.into()))]
    roll: usize,
    /// Who rolled it: 1 or 2
    #[arg(long, value_name = "N", value_parser = size_in(1..=2))]
    seat: usize,
    #[command(flatten)]
    board: GoalArgs,
    #[command(flatten)]
    pub output: Charted,
}

pub struct Answer {
    pub advisor: Advisor,
    pub position: Position,
    pub roll: Roll,
    pub advice: Advice,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let (goal, squares) = (self.board.goal, &self.squares.0);
        ensure!(
            squares.len() == 2,
            "advice is for two players: give two squares, such as 25,24, not {}",
            squares.len()
        );
        let position = Position::new(goal, squares, Seat::new(self.seat as u8 - 1))?;
        let roll = Roll::new(self.roll as u8, Rules::FACES).context("the die has no such face")?;
        let advisor =
            progress::shown(|progress| Advisor::new(goal, progress)).map_err(with_remedy)?;
        let advice = advisor.advise(position, roll).context("no race comes to that position")?;
        Ok(Answer { advisor, position, roll, advice })
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let (advice, me, roll) = (&self.advice, self.position.mover(), self.roll);
        let Some(knock) = advice.knock else {
            return Page::default().say(format!("Go forward: the {roll} wins the race."));
        };
        let verdict = match advice.best {
            Move::Forward => format!("Go forward {roll}"),
            Move::Knock(victim) => format!("Knock {victim} back {roll}"),
        };
        let rows = [("forward", advice.forward), ("knock", knock)];
        let [first, second] = [0, 1].map(|seat| self.position.square(Seat::new(seat)));
        Page::default()
            .say(format!("{verdict}: then {me} wins {} of games.", percent(advice.win(), 1)))
            .block(table(1, ["move", &format!("{me} wins")], rows.map(|(name, win)| vec![name.to_owned(), percent(win, 4)])))
            .say(format!(
                "Seat 1 is on {first} and seat 2 on {second}, racing to {}. The chances are exact, if both play perfectly from here on.",
                self.position.goal()
            ))
    }

    fn json(&self) -> Value {
        json!({
            "move": if self.advice.best == Move::Forward { "forward" } else { "knock" },
            "win": self.advice.win(),
            "forward": self.advice.forward,
            "knock": self.advice.knock,
            "error_bound": self.advisor.error_bound(),
        })
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::advise(self).into())
    }

    fn sheet(&self) -> Sheet {
        Sheet::of([self.json()])
    }
}
