//! Drives a screen in tests, without a terminal or a clock.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Span;

use super::{Flow, Screen, paint};

/// Presses a key for each character: `\n` is Enter, `⎋` Escape, `⌫` Backspace, and arrows arrows.
pub fn press(screen: &mut impl Screen, keys: &str) -> Flow {
    let code = |key| match key {
        '\n' => KeyCode::Enter,
        '⎋' => KeyCode::Esc,
        '⌫' => KeyCode::Backspace,
        '⇞' => KeyCode::PageUp,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        letter => KeyCode::Char(letter),
    };
    keys.chars().fold(Flow::Stay, |_, key| screen.press(code(key).into()).unwrap())
}

/// Lets time pass until the screen waits for a key.
pub fn settle(screen: &mut impl Screen) {
    while screen.next_tick().is_some() {
        screen.tick().unwrap();
    }
}

/// The screen at 80×24 without its colours. It is drawn at other sizes too, to catch a panic.
pub fn view<S: Screen>(screen: &S) -> String {
    for (width, height) in [(0, 0), (7, 3), (S::LEAST.width, S::LEAST.height), (300, 90)] {
        view_at(screen, width, height);
    }
    let seen = view_at(screen, 80, 24);
    let key_line = seen.lines().last().unwrap();
    assert!(screen.keys().iter().all(|(_, does)| key_line.contains(does)), "keys are missing");
    seen
}

pub fn view_at(screen: &impl Screen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let buffer = terminal.draw(|frame| paint(screen, frame)).unwrap().buffer;
    let row = |y| {
        let mut text = String::new();
        for x in 0..width {
            // A wide letter covers the cell after it.
            if Span::raw(&text).width() <= usize::from(x) {
                text += buffer[(x, y)].symbol();
            }
        }
        text.trim_end().to_owned()
    };
    (0..height).map(row).collect::<Vec<_>>().join("\n")
}
