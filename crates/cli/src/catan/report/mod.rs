//! `catan report`: one game, or a season of them.

mod data;
mod page;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use catan_tracker::{Game, Import};
use rayon::prelude::*;
use serde_json::Value;

use super::charts;
use super::dice::Tally;
use crate::chart::Picture;
use crate::console;
use crate::report::text::Page;
use crate::report::{Report, Sheet};

pub struct Season {
    games: Vec<Judged>,
    pooled: Judged,
}

/// A game with the test of its dice.
struct Judged {
    /// What tells it from the other games: its file, its column, or both.
    label: Option<String>,
    game: Game,
    dice: Tally,
}

impl Judged {
    fn new((label, game): (Option<String>, Game)) -> Self {
        Self { label, dice: Tally::new(*game.counts()), game }
    }
}

impl Season {
    pub fn read(files: &[PathBuf]) -> Result<Self> {
        let mut games = Vec::new();
        for file in files {
            let import =
                Import::read(file).with_context(|| format!("can't read {}", file.display()))?;
            super::warn_of(file, &import.warnings);
            let file = (files.len() > 1).then(|| file.display().to_string());
            games.extend(import.games.into_iter().map(|game| {
                let parts: Vec<&str> = file.as_deref().into_iter().chain(game.title()).collect();
                ((!parts.is_empty()).then(|| parts.join(", ")), game)
            }));
        }
        let season = Self::of(games);
        season.warn_of_near_names();
        Ok(season)
    }

    pub fn of_one(game: Game) -> Self {
        Self::of(vec![(None, game)])
    }

    fn of(games: Vec<(Option<String>, Game)>) -> Self {
        let pooled = Judged::new((None, Game::pooled(games.iter().map(|(_, game)| game))));
        Self { games: games.into_par_iter().map(Judged::new).collect(), pooled }
    }

    /// Games are typed on different evenings, and `chris` would silently split Chris's season.
    fn warn_of_near_names(&self) {
        let mut seen = HashMap::new();
        for name in self.pooled.game.players().iter().map(|player| player.name()) {
            if let Some(other) =
                seen.insert(name.to_lowercase(), name).filter(|_| self.games.len() > 1)
            {
                console::warn(format_args!("{other} and {name} are pooled as two players"));
            }
        }
    }
}

impl Report for Season {
    fn text(&self) -> Page {
        match &self.games[..] {
            [game] => page::game(game),
            games => page::season(games, &self.pooled),
        }
    }

    fn json(&self) -> Value {
        data::json(self)
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::sheet(&self.pooled.game, self.games.len()))
    }

    fn sheet(&self) -> Sheet {
        data::sheet(self)
    }
}
