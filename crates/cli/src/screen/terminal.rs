//! Takes the terminal over for a screen, and gives it back however the screen ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Color;
use signal_hook::consts::TERM_SIGNALS;

use super::{Flow, Screen, code, fits, paint};
use crate::console;

/// How soon a signal to end is noticed.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Shows `screen` until it quits, fails, or is ended by Ctrl-C or a signal.
pub fn run(screen: &mut impl Screen) -> Result<()> {
    let signal = Arc::new(AtomicUsize::new(0));
    for &number in TERM_SIGNALS {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
    }
    let (outcome, restored) = console::holding_notes(|| {
        // This also sets a hook that restores the terminal before a panic's message is printed.
        let terminal = ratatui::try_init().context("can't take over the terminal");
        let outcome = terminal.and_then(|mut terminal| attend(screen, &mut terminal, &signal));
        (outcome, ratatui::try_restore())
    });
    if let number @ 1.. = signal.load(Ordering::Relaxed) {
        signal_hook::low_level::emulate_default_handler(number as i32)?;
    }
    outcome.and(restored.context("can't restore the terminal"))
}

fn attend<S: Screen>(
    screen: &mut S,
    terminal: &mut DefaultTerminal,
    signal: &AtomicUsize,
) -> Result<()> {
    let colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    loop {
        let drawn = terminal.draw(|frame| {
            paint(screen, frame);
            // Left to crossterm, NO_COLOR would take bold and reverse with it.
            for cell in frame.buffer_mut().content.iter_mut().filter(|_| colourless) {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
        })?;
        // A game that can't be seen stands still.
        let visible = fits::<S>(drawn.area.as_size());
        let due = screen.next_tick().filter(|_| visible).map(|wait| Instant::now() + wait);
        let flow = match wait(due, signal)? {
            Wake::Signal => Flow::Quit,
            Wake::Resize => Flow::Stay,
            Wake::Tick => screen.tick().map(|()| Flow::Stay)?,
            Wake::Key(key) if is_control(key, 'c') => Flow::Quit,
            Wake::Key(key) if is_control(key, 'l') => terminal.clear().map(|()| Flow::Stay)?,
            Wake::Key(key) if visible => screen.press(key)?,
            Wake::Key(key) if code(key) == KeyCode::Char('q') => Flow::Quit,
            Wake::Key(_) => Flow::Stay,
        };
        if flow == Flow::Quit {
            return Ok(());
        }
    }
}

enum Wake {
    Key(KeyEvent),
    Resize,
    Tick,
    Signal,
}

fn wait(due: Option<Instant>, signal: &AtomicUsize) -> io::Result<Wake> {
    while signal.load(Ordering::Relaxed) == 0 {
        let left = due.map_or(HEARTBEAT, |due| due.saturating_duration_since(Instant::now()));
        if event::poll(left.min(HEARTBEAT))? {
            match event::read()? {
                // Windows reports the release of a key too.
                Event::Key(key) if !key.is_release() => return Ok(Wake::Key(as_typed(key))),
                Event::Resize(..) => return Ok(Wake::Resize),
                _ => {}
            }
        } else if left.is_zero() {
            return Ok(Wake::Tick);
        }
    }
    Ok(Wake::Signal)
}

/// A pasted line ends in a line feed, which arrives as Ctrl-J.
fn as_typed(key: KeyEvent) -> KeyEvent {
    if is_control(key, 'j') { KeyCode::Enter.into() } else { key }
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL
}
