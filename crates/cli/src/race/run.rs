//! `dicelab race run`.

use anyhow::{Context, Result, ensure};
use dice_core::Roll;
use race::{Move, Playthrough, Position, Race, Rules, Turn};
use serde_json::{Value, json};

use super::line_up::{LineUp, TurnLimit};
use super::words;
use crate::numbers::{count_in, list};
use crate::report::text::{Page, counted, grouped};
use crate::report::{Output, Report, Sheet};
use crate::{console, progress};

/// Every turn of a single game is kept and printed.
const MOST_TURNS_PRINTED: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    pub output: Output,
}

/// The arguments that settle one game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// Any number; the same seed gives the same game
    #[arg(value_parser = count_in(0..=u64::MAX))]
    pub seed: u64,
    #[command(flatten)]
    line_up: LineUp,
    /// Use these dice instead of rolling
    #[arg(long, value_name = "3,5,…", value_parser = rolls)]
    rolls: Option<Rolls>,
    #[command(flatten)]
    pub limit: TurnLimit,
}

#[derive(Clone)]
struct Rolls(Vec<Roll>);

fn rolls(text: &str) -> Result<Rolls, String> {
    let roll = |face: usize| {
        let roll = u8::try_from(face).ok().and_then(|face| Roll::new(face, Rules::FACES));
        roll.ok_or(format!("a roll is 1 to {}, not {face}", Rules::FACES))
    };
    list(text)?.0.into_iter().map(roll).collect::<Result<_, _>>().map(Rolls)
}

/// One game, played to its end or its limit of turns.
pub struct Game {
    pub race: Race,
    pub turns: Vec<Turn>,
    pub end: Position,
    seed: u64,
}

impl Args {
    pub fn answer(&self) -> Result<Game> {
        self.game.play()
    }
}

impl GameArgs {
    pub fn given_rolls(&self) -> &[Roll] {
        self.rolls.as_ref().map_or(&[], |Rolls(rolls)| rolls)
    }

    pub fn play(&self) -> Result<Game> {
        let max_turns = self.limit.max_turns;
        let (most, asked) = (grouped(MOST_TURNS_PRINTED), grouped(max_turns));
        ensure!(
            max_turns <= MOST_TURNS_PRINTED,
            "--max-turns for a single game is at most {most}, not {asked}"
        );
        let race = progress::shown(|progress| self.line_up.race(progress))?;
        let (mut game, mut turns) = (Playthrough::new(&race, self.seed), Vec::new());
        while game.position().winner().is_none() && (turns.len() as u64) < max_turns {
            let roll = match &self.rolls {
                None => game.roll(),
                Some(Rolls(rolls)) => *rolls.get(turns.len()).with_context(|| {
                    let (turns, end) = (counted(turns.len() as u64, "turn"), game.position());
                    format!(
                        "--rolls ran out after {turns}, with the players on {:?} and no winner",
                        end.squares()
                    )
                })?,
            };
            turns.push(game.play(roll)?);
        }
        if let Some(Rolls(rolls)) = self.rolls.as_ref().filter(|rolls| rolls.0.len() > turns.len())
        {
            console::warn(format_args!(
                "the game used {} of the {} in --rolls",
                turns.len(),
                rolls.len()
            ));
        }
        let end = game.position();
        Ok(Game { race, turns, end, seed: self.seed })
    }
}

impl Game {
    /// A line for each turn, and one for the end.
    pub fn lines(&self) -> Vec<String> {
        let names = words::names(&self.race);
        let turns = self.turns.iter().map(|turn| words::turn_line(turn, &names));
        turns.chain([words::last_line(self.end, self.turns.len() as u64, &names)]).collect()
    }

    fn rows(&self) -> impl Iterator<Item = Value> {
        self.turns.iter().map(|turn| {
            let (kind, victim) = match turn.chosen {
                Move::Forward => ("forward", None),
                Move::Knock(victim) => ("knock", Some(victim.number())),
            };
            json!({
                "seat": turn.before.mover().number(), "roll": turn.roll.get(), "move": kind, "victim": victim,
                "before": turn.before.squares(), "after": turn.after.squares(),
            })
        })
    }
}

impl Report for Game {
    fn text(&self) -> Page {
        Page::default().block(self.lines().join("\n"))
    }

    fn json(&self) -> Value {
        json!({
            "players": words::names(&self.race),
            "goal": self.end.goal().get(),
            "seed": self.seed,
            "winner": self.end.winner().map(|winner| winner.number()),
            "squares": self.end.squares(),
            "turns": self.rows().collect::<Value>(),
        })
    }

    fn sheet(&self) -> Sheet {
        Sheet::of(self.rows())
    }
}
