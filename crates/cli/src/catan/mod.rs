//! `dicelab catan`. The wording in `answer` and `verdict` serves every front end.

pub mod answer;
pub mod charts;
mod dice;
mod prompt;
pub mod report;
mod screen;
pub mod verdict;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use catan_tracker::{Tracker, Warning};
use clap::Subcommand;

use crate::action::Action;
use crate::console;
use crate::report::Charted;
use crate::screen::Plain;

/// Past this many, a file's warnings are only counted.
const WARNINGS_SHOWN: usize = 100;

#[derive(Subcommand)]
pub enum Command {
    /// Enter a game as it is played; every entry is saved at once
    #[command(after_help = format!("Entries:\n{}\n\nExample:\n  dicelab catan track friday.game", answer::HELP))]
    Track {
        /// The save, which is resumed if it exists
        #[arg(default_value = "game")]
        file: PathBuf,
        #[command(flatten)]
        plain: Plain,
    },
    /// Say who was lucky, in one game or over a season
    #[command(after_help = "Example:\n  dicelab catan report friday.game saturday.game")]
    Report {
        /// Saves, roll sheets (CSV) or catanlogs, in any mix
        #[arg(default_value = "game", value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Charted,
    },
    /// Test whether the dice are fair, from a tally kept on paper
    #[command(after_help = "Example:\n  dicelab catan dice 0,4,3,9,12,10,10,13,5,5,2")]
    Dice {
        /// How often each total from 2 to 12 came
        #[arg(required = true, value_name = "C2,C3,…,C12")]
        counts: Vec<String>,
        #[command(flatten)]
        output: Charted,
    },
    /// Put the tracker on a web page, for the phones at the table
    #[command(after_help = "Example:\n  dicelab catan serve friday.game --lan")]
    Serve(crate::web::Serve),
}

impl Command {
    pub fn action(self) -> Action {
        match self {
            Self::Track { file, plain } => {
                let run = if plain.allows_screen() { screen::run } else { prompt::run };
                Action::session(move || run(open(&file)?, &file))
            }
            Self::Report { files, output } => {
                Action::report(output, move || report::Season::read(&files))
            }
            Self::Dice { counts, output } => {
                Action::report(output, move || dice::Tally::parse(&counts.join(" ")))
            }
            Self::Serve(serve) => Action::session(|| serve.run()),
        }
    }
}

/// Opens a save for entries, and warns of the lines in it that were skipped.
pub fn open(file: &Path) -> Result<Tracker> {
    let tracker = Tracker::open(file).with_context(|| format!("can't track {}", file.display()))?;
    warn_of(file, tracker.warnings());
    Ok(tracker)
}

fn warn_of(file: &Path, warnings: &[Warning]) {
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        console::warn(format_args!("{}: {warning}", file.display()));
    }
    if warnings.len() > WARNINGS_SHOWN {
        let more = warnings.len() - WARNINGS_SHOWN;
        console::warn(format_args!("{}: and {more} more", file.display()));
    }
}
