//! The screens, played in a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use super::photo;

const ROWS: NonZeroU16 = NonZeroU16::new(24).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();
const CTRL_C: &str = "\x03";
const LEAVE_SCREEN: &str = "\x1b[?1049l";

/// Each screen's name and SVG.
pub fn all(
    dicelab: impl Fn(&str) -> Command,
) -> impl Iterator<Item = Result<(&'static str, String)>> {
    let scenes = [
        // Space is ignored once a free move waits, so any long run of it stops there.
        ("fish-play", "fish play --seed 11", format!("1f{}h", " ".repeat(60))),
        ("race-show", "race show 123 run second waiting big", "\r".repeat(16)),
        ("race-play", "race play me optimal --seed 3", format!("{}\rh", "\rf\r".repeat(5))),
        ("catan-track", "catan track evening.game", "8\r7\rm 9 Ann Ann\r9\r".to_owned()),
    ];
    scenes.into_iter().map(move |(name, words, keys)| {
        let terminal = play(dicelab(words), &keys).with_context(|| format!("dicelab {words}"))?;
        Ok((name, photo::svg(terminal.screen(), &format!("dicelab {words}"))))
    })
}

/// The terminal after `keys`. They all wait before the screen opens, so the clock plays no part.
fn play(mut command: Command, keys: &str) -> Result<vt100::Parser> {
    let (mut terminal, side) = pty_process::blocking::open()?;
    terminal.resize(pty_process::Size::new(ROWS.get(), COLUMNS.get()))?;
    let mut modes = tcgetattr(&side)?;
    modes.make_raw();
    tcsetattr(&side, OptionalActions::Now, &modes)?;
    write!(terminal, "{keys}{CTRL_C}")?;

    command.env("TERM", "xterm-256color").env_remove("NO_COLOR");
    let mut child = pty_process::blocking::Command::from(command).spawn(side)?;
    let mut written = Vec::new();
    // Linux reports the end of a pseudo-terminal as an error.
    let _ = terminal.read_to_end(&mut written);
    let written = String::from_utf8(written)?;
    ensure!(child.wait()?.success(), "it failed, after writing {written:?}");

    let (shown, _) = written.split_once(LEAVE_SCREEN).context("it showed no screen")?;
    let mut parser = vt100::Parser::new(ROWS, COLUMNS, 0);
    parser.process(shown.as_bytes());
    Ok(parser)
}
