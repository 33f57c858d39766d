//! The one way from a result to text, JSON, CSV and a chart.

pub mod figures;
mod sheet;
pub mod text;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde_json::Value;

pub use sheet::Sheet;

use crate::chart::{ChartFile, Picture};
use crate::console;

/// A command's answer, in each form that it can be asked for.
pub trait Report {
    /// For people: the answer in a sentence, then the tables.
    fn text(&self) -> text::Page;
    /// For programs and `dicelab check`: full precision, and nothing that depends on the machine.
    fn json(&self) -> Value;
    /// For spreadsheets: one table.
    fn sheet(&self) -> Sheet;
    /// For `--chart`, which a command offers by taking [`Charted`] in place of [`Output`].
    fn chart(&self) -> Option<Picture> {
        None
    }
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
    #[arg(skip)]
    chart: Option<ChartFile>,
}

/// The output of a report that has a chart.
#[derive(Args, Clone)]
pub struct Charted {
    #[command(flatten)]
    output: Output,
    /// Also draw the answer, to FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(ChartFile::new))]
    chart: Option<ChartFile>,
}

impl From<Charted> for Output {
    fn from(Charted { output, chart }: Charted) -> Self {
        Self { chart, ..output }
    }
}

impl Output {
    /// Refuses, before the work begins, an output that would fail after it.
    pub fn check(&self) -> Result<()> {
        self.chart.as_ref().map_or(Ok(()), ChartFile::check)
    }

    pub fn deliver(&self, report: &dyn Report) -> Result<()> {
        // The chart goes first, so that a closed pipe can't lose it.
        if let Some(file) = &self.chart {
            file.write(&report.chart().context("this answer has no chart")?)?;
        }
        Ok(match self.format {
            Format::Text => console::print(report.text()),
            Format::Json => console::say(format_args!("{:#}", report.json())),
            Format::Csv => console::print(report.sheet().to_csv()?),
        }?)
    }
}
