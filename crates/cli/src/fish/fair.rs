//! `dicelab fish fair`, for a parent with the box open.

use std::ops::RangeInclusive;

use anyhow::Result;
use fish::{Placement, Ranking, Search, Setup, Strategy};
use serde_json::{Value, json};

use super::setup::{DieArgs, StrategyArgs, with_remedy};
use super::{charts, words};
use crate::chart::Picture;
use crate::numbers::{chance, size_in};
use crate::progress;
use crate::report::figures::merged;
use crate::report::text::{Page, counted, listed, percent, table};
use crate::report::{Charted, Report, Sheet};

const MAX_TOP: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The river's length, or a range of lengths to try
    #[arg(long, value_name = "N|A-B", value_parser = tile_range, default_value = "13")]
    tiles: RangeInclusive<usize>,
    /// How many fish to place; the others stay in the box
    #[arg(long, value_name = "N", value_parser = size_in(Setup::FISH), default_value_t = Setup::BOX.fish().len())]
    count: usize,
    #[command(flatten)]
    die: DieArgs,
    #[command(flatten)]
    play: StrategyArgs,
    /// Leave out setups with more draws than this, such as 0.15 or 15%
    #[arg(long, value_name = "P", value_parser = chance)]
    max_draw: Option<f64>,
    /// Leave out setups whose first and last fish are more than this many tiles apart
    #[arg(long, value_name = "K", value_parser = size_in(0..=*Setup::TILES.end()))]
    max_spread: Option<usize>,
    /// How many setups to list
    #[arg(long, value_name = "N", value_parser = size_in(1..=MAX_TOP), default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    pub output: Charted,
}

fn tile_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let ends =
        text.split_once(['-', '–']).or(text.split_once("..")).filter(|(from, _)| !from.is_empty());
    let (from, to) = ends.unwrap_or((text, text));
    Ok(size_in(Setup::TILES)(from)?..=size_in(Setup::TILES)(to)?)
}

pub struct Answer {
    pub strategy: Strategy,
    /// Every placement within the limits, not only the top ones.
    pub ranking: Ranking,
    top: usize,
}

impl Args {
    pub fn answer(&self) -> Result<Answer> {
        let strategy = self.play.strategy;
        let search = Search::new(self.tiles.clone(), self.count, self.die.boat_faces)?;
        let ranking =
            progress::shown(|progress| search.rank(strategy, progress)).map_err(with_remedy)?;
        let ranking = ranking
            .max_draw(self.max_draw.unwrap_or(1.0))
            .max_spread(self.max_spread.unwrap_or(usize::MAX));
        Ok(Answer { strategy, ranking, top: self.top })
    }
}

impl Answer {
    fn top(&self) -> impl Iterator<Item = &Placement> {
        self.ranking.placements().iter().take(self.top)
    }

    fn alternatives(&self) -> String {
        let line = |title: String, best: Option<&Placement>| match best {
            Some(Placement { setup, odds, .. }) => {
                let [boat, fish, draw] = odds.chances.into_array().map(|chance| percent(chance, 1));
                format!("{title}:\n  {setup}: boat {boat}, fish {fish}, draw {draw}\n")
            }
            None => format!("{title}: there is none.\n"),
        };
        let easy = format!(
            "The fairest that is easy to lay out (a spread of at most {})",
            Ranking::EASY_SPREAD
        );
        let few_draws =
            format!("The fairest with at most {} draws", percent(Ranking::FEW_DRAWS, 0));
        [line(easy, self.ranking.easy()), line(few_draws, self.ranking.few_draws())].concat()
    }
}

impl Report for Answer {
    fn text(&self) -> Page {
        let Some(best) = self.ranking.recommended() else {
            return Page::default()
                .say("No setup is within those limits. Raise --max-draw or --max-spread.");
        };
        let rows = self.top().map(|Placement { setup, odds, .. }| {
            let fish: Vec<String> = setup.fish().iter().map(usize::to_string).collect();
            let chances = odds.chances.into_array().into_iter().chain([odds.gap()]);
            let chances = chances.map(|chance| percent(chance, 1));
            [setup.tiles().to_string(), fish.join(",")].into_iter().chain(chances).collect()
        });
        let tip = match best.setup.fish().len() {
            4 => " With one fish left in the box there are no draws: try --count 3.",
            ..4 => " Roll again when the die shows a fish that is in the box.",
            _ => "",
        };
        Page::default()
            .say(format!(
                "Put the boat on tile {} and the fish on tiles {}, counting the ocean as tile 1. Then {}.",
                best.setup.tiles(),
                listed(best.setup.fish()),
                words::shares(best.odds.chances, 1)
            ))
            .block(drawing(best.setup))
            .block(self.alternatives())
            .say(format!(
                "The smallest gaps between boat and fish, among {}. Some are level only because \
                 they are so often drawn.",
                counted(self.ranking.placements().len() as u64, "setup")
            ))
            .block(table(2, ["tiles", "fish on", "boat", "fish", "draw", "gap"], rows))
            .say(words::free_moves(self.strategy) + tip)
    }

    fn json(&self) -> Value {
        json!({
            "strategy": self.strategy.to_string(),
            "setups": self.top().map(placement_json).collect::<Value>(),
            "easy": self.ranking.easy().map(placement_json),
            "few_draws": self.ranking.few_draws().map(placement_json),
        })
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::fair(self).into())
    }

    fn sheet(&self) -> Sheet {
        let columns =
            ["tiles", "start", "boat_faces", "boat", "fish", "draw", "mean_rolls", "error_bound"];
        Sheet::new(columns, self.top().map(placement_json))
    }
}

fn placement_json(placement: &Placement) -> Value {
    merged(words::setup_json(placement.setup), words::odds_json(&placement.odds))
}

/// The river as it lies on the table, with the fish stacked on their tiles.
fn drawing(setup: Setup) -> String {
    const WIDEST_WITH_ROOM: usize = 18;
    let (tiles, fish) = (setup.tiles(), setup.fish());
    let (width, sprite) = if tiles <= WIDEST_WITH_ROOM { (4, "<><") } else { (3, "<>") };
    let row = |ocean: &str, cell: &dyn Fn(usize) -> String| {
        let cells: String = (2..=tiles).map(|tile| format!("{:>width$}", cell(tile))).collect();
        format!("  {ocean:>5}{cells}").trim_end().to_owned()
    };
    let on = |tile: usize| fish.iter().filter(|&&start| start == tile).count();
    let height = fish.iter().map(|&tile| on(tile)).max().unwrap_or(1);
    let mut lines: Vec<String> = (0..height)
        .rev()
        .map(|level| {
            row(if level == 0 { "ocean" } else { "" }, &|tile| {
                sprite.repeat(usize::from(on(tile) > level))
            })
        })
        .collect();
    let lowest = lines.len() - 1;
    lines[lowest] = format!("{:1$} boat", lines[lowest], 7 + (tiles - 2) * width);
    lines.push(row("~~~~~", &|_| "~".repeat(width - 1)));
    lines.push(row("1", &|tile| tile.to_string()));
    lines.join("\n")
}
