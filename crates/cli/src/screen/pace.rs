//! How fast a game plays itself.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::KeyHelp;

/// Milliseconds for a move, slowest first.
const STEPS: [u64; 8] = [2800, 1400, 700, 350, 175, 70, 20, 2];
const USUAL: usize = 2;

#[derive(Clone, Copy)]
pub struct Pace {
    pub running: bool,
    step: usize,
}

impl Pace {
    /// The time for a move until someone changes it.
    pub const USUAL: Duration = Duration::from_millis(STEPS[USUAL]);

    pub fn new(running: bool) -> Self {
        Self { running, step: USUAL }
    }

    pub fn next_tick(self) -> Option<Duration> {
        self.running.then(|| Duration::from_millis(STEPS[self.step]))
    }

    /// Goes faster on `+` and slower on `-`, with or without Shift.
    pub fn adjust(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char('+' | '=') => self.step = (self.step + 1).min(STEPS.len() - 1),
            KeyCode::Char('-' | '_') => self.step = self.step.saturating_sub(1),
            _ => {}
        }
    }

    /// Takes the keys that [`keys`](Self::keys) names. Returns whether one step is due at once.
    pub fn control(&mut self, key: KeyCode) -> bool {
        let is_step = matches!(key, KeyCode::Right | KeyCode::Enter);
        self.running = !is_step && self.running != (key == KeyCode::Char(' '));
        self.adjust(key);
        is_step
    }

    pub fn keys(self) -> [KeyHelp; 4] {
        let toggle = if self.running { "pause" } else { "go on" };
        [("Space", toggle), ("→", "step"), ("+", "faster"), ("-", "slower")]
    }

    /// "speed 2×", or "paused".
    pub fn label(self) -> String {
        let speed = STEPS[USUAL] as f64 / STEPS[self.step] as f64;
        if self.running { format!("speed {speed}×") } else { "paused".to_owned() }
    }
}
