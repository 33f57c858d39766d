//! Time and memory, each at one size and at about ten times that.

use std::process::Command;

use anyhow::{Context, Result};
use dice_core::SILENT;
use fish::{Setup, Strategy};
use race::{Goal, Player, Race};

use super::measure::{peak_memory, timed};
use super::simulation::{Game, Path};
use crate::shell;
use crate::table::{row, table};

/// Does the work, and returns its size.
type Job = (&'static str, fn() -> Result<String>);

const JOBS: [Job; 12] = [
    ("fish simulate", || simulate(Game::Fish, 100)),
    ("fish simulate", || simulate(Game::Fish, 1_000)),
    ("race simulate run big waiting drag", || simulate(Game::Race, 100)),
    ("race simulate run big waiting drag", || simulate(Game::Race, 1_000)),
    ("fish odds --strategy optimal", || solve_fish(13, 7)),
    ("fish odds --strategy optimal", || solve_fish(24, 12)),
    ("race odds run big drag", || solve_race("run big drag", 30)),
    ("race odds run big drag", || solve_race("run big drag", 65)),
    ("race odds run big waiting drag", || solve_race("run big waiting drag", 30)),
    ("race odds drag drag drag", || solve_race("drag drag drag", 30)),
    ("race odds optimal optimal", || solve_race("optimal optimal", 30)),
    ("race odds optimal optimal", || solve_race("optimal optimal", 95)),
];

pub fn time_and_memory() -> Result<String> {
    let mut rows = Vec::new();
    for (job, (name, _)) in JOBS.iter().enumerate() {
        let mut child = Command::new(std::env::current_exe()?);
        let printed = shell::output(child.args(["bench", "--job", &job.to_string()]))?;
        rows.push([row![name], printed.lines().map(str::to_owned).collect()].concat());
    }
    Ok(table(2, "work | size | time | peak memory", rows))
}

pub fn run_job(job: usize) -> Result<()> {
    let (size, seconds) = timed(JOBS.get(job).context("there is no such job")?.1)?;
    let time =
        if seconds < 1.0 { format!("{:.0} ms", 1e3 * seconds) } else { format!("{seconds:.1} s") };
    println!("{size}\n{time}\n{}", peak_memory());
    Ok(())
}

fn simulate(game: Game, millions: u64) -> Result<String> {
    game.play(Path::Lanes, millions * 1_000_000)?;
    Ok(format!("{millions} million games"))
}

fn solve_fish(tiles: usize, start: usize) -> Result<String> {
    let setup = Setup::new(tiles, &[start; 4], Setup::BOX.boat_faces())?;
    fish::odds(setup, Strategy::Optimal)?;
    Ok(setup.to_string())
}

fn solve_race(names: &str, goal: usize) -> Result<String> {
    let players = names.split(' ').map(str::parse).collect::<Result<Vec<Player>, _>>()?;
    Race::new(Goal::new(goal)?, &players, SILENT)?.odds()?;
    Ok(format!("goal {goal}"))
}
