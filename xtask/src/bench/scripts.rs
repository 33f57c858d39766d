//! A scripted strategy among three players, against plain C.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use dice_core::{SILENT, Simulator};
use race::{Goal, Original, Player, Race, Script};

use super::measure::{millions, rate, times};
use crate::shell::{self, root};
use crate::table::{row, table};

const SCRIPT: &str = "docs/examples/guard.rhai";
const GAMES: u64 = 100_000_000;

pub fn against_plain_c(plain_c: &Path) -> Result<String> {
    let source = std::fs::read_to_string(root().join(SCRIPT))?;
    let scripted = rate(1, || {
        let guard = Player::custom(SCRIPT, Script::new(SCRIPT, &source, |_| {})?);
        let players = [Original::Run.into(), guard, Original::Drag.into()];
        Ok(Race::new(Goal::default(), &players, SILENT)?
            .simulate(Simulator::new(GAMES, 1))?
            .games())
    })?;
    let plain_c = root().join(plain_c);
    let plain = plain_c.exists().then(|| races_a_second(&plain_c)).transpose()?;
    let [plain, ratio] = match plain {
        Some(plain) => [millions(plain), times(scripted / plain)],
        None => ["not measured".to_owned(), "see --plain-c".to_owned()],
    };
    let rows = [row!["run guard.rhai drag", millions(scripted), plain, ratio]];
    Ok(table(1, "100 million games, one thread | script | plain C | script over plain C", rows))
}

/// The yardstick prints its rate last.
fn races_a_second(source: &Path) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("plain");
    shell::output(
        Command::new("cc").args(["-O3", "-march=native", "-o"]).arg(&program).arg(source),
    )?;
    let printed = shell::output(Command::new(program).args(["race", "5000000"]))?;
    Ok(printed.split_whitespace().last().context("the yardstick printed nothing")?.parse()?)
}
