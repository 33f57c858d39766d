//! The one way from a result to text, JSON and CSV.

mod sheet;
pub mod text;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::Value;

pub use sheet::Sheet;

use crate::console;

/// A command's answer, in each form that it can be asked for.
pub trait Report {
    /// For people: the answer in a sentence, then the tables.
    fn text(&self) -> text::Page;
    /// For programs and `dicelab check`: full precision, and nothing that depends on the machine.
    fn json(&self) -> Value;
    /// For spreadsheets: one table.
    fn sheet(&self) -> Sheet;
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

/// Where and how a report goes.
#[derive(Args, Clone)]
pub struct Output {
    /// Text for people, JSON for programs, CSV for spreadsheets
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
}

impl Output {
    pub fn deliver(&self, report: &dyn Report) -> Result<()> {
        Ok(match self.format {
            Format::Text => console::print(report.text()),
            Format::Json => console::say(format_args!("{:#}", report.json())),
            Format::Csv => console::print(report.sheet().to_csv()?),
        }?)
    }
}
