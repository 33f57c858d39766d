#![doc = include_str!("../README.md")]

mod board;
mod command;
mod entry;
mod game;
mod import;
mod ledger;
pub mod limits;
mod luck;
mod outcome;
mod player;
mod refusal;
mod save;
mod text;
mod tracker;
mod words;

pub use dice_core::stats::{Tails, Total, TotalCounts};
pub use entry::Entry;
pub use game::Game;
pub use import::{Import, ReadError, Warning};
pub use ledger::Ledger;
pub use luck::Luck;
pub use outcome::{Outcome, Step};
pub use player::{Player, Split};
pub use refusal::Refusal;
pub use save::SaveError;
pub use tracker::{Request, Revision, TrackError, Tracker};
