//! `dicelab check`: holds the figures in a file against what the commands give today.

mod bless;
mod compare;
mod file;
mod outcome;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use self::outcome::{Outcome, Outcomes};
use crate::report::Output;
use crate::report::text::counted;
use crate::text_file::TextFile;

pub const HELP: &str = r#"The file has one table for each check:

  [[check]]
  name = "the box favours the boat"
  run = "fish odds --tiles 13"      # any command that reports; paths start from the file's folder
  within = 0.0001                   # default 1e-9
  expect = { boat = 0.5295, fish = 0.3570 }      # any part of the command's JSON

Example:
  dicelab check odds.toml"#;

#[derive(clap::Args)]
pub struct Args {
    /// The checks
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    /// Write today's values over those that have moved, keeping comments and layout
    #[arg(long)]
    bless: bool,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let (source, name) = (TextFile::read(&self.file)?, self.file.display());
        let mut document: DocumentMut =
            source.text.parse().with_context(|| format!("{name} is no valid TOML"))?;
        let checks = file::checks(&mut document).with_context(|| name.to_string())?;
        let path = std::path::absolute(&self.file)?;
        std::env::set_current_dir(path.parent().unwrap_or(&path))?;

        let outcomes =
            Outcomes(checks.into_iter().map(|check| Outcome::of(check, self.bless)).collect());
        if outcomes.0.iter().any(|outcome| !outcome.blessed.is_empty()) {
            source.rewrite(&path, &document.to_string())?;
        }
        // A closed pipe must not turn a failed check into a quiet success.
        let delivered = self.output.deliver(&outcomes);
        let (failed, all) = (outcomes.failed(), counted(outcomes.0.len() as u64, "check"));
        ensure!(
            failed.is_empty(),
            "{} of {all} in {name} failed: {}",
            failed.len(),
            failed.join("; ")
        );
        delivered
    }
}
