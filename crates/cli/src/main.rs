//! `dicelab`: exact odds, perfect play and fast simulation for three dice games.

mod action;
mod args;
mod catan;
mod chart;
mod check;
mod console;
mod fish;
mod numbers;
mod progress;
mod race;
mod report;
mod screen;
mod simulation;
mod text_file;
mod web;

use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = args::Cli::read(std::env::args_os()).unwrap_or_else(|usage| usage.exit());
    match cli.action().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
