//! A long answer, which covers the charts while the next entry is typed.

use std::cell::Cell;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};

use crate::screen::style::{QUIET, wrapped};

pub struct Page {
    title: &'static str,
    text: String,
    /// The line asked to be first in view, which may be past the end.
    wanted: usize,
    /// The first line in view and how many fit, which only drawing finds out.
    drawn: Cell<(usize, usize)>,
}

impl Page {
    pub fn from_top(title: &'static str, text: String) -> Self {
        Self { title, text, wanted: 0, drawn: Cell::default() }
    }

    pub fn from_end(title: &'static str, text: String) -> Self {
        Self { wanted: usize::MAX, ..Self::from_top(title, text) }
    }

    /// Scrolls by whole pages.
    pub fn turn(&mut self, pages: isize) {
        let (first, fit) = self.drawn.get_mut();
        *first = first.saturating_add_signed(pages * *fit as isize);
        self.wanted = *first;
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let title = Span::styled(format!("{} ", self.title), Style::reset().bold());
        let block = Block::new().borders(Borders::TOP).border_style(QUIET).title(title);
        let inside = block.inner(area);
        let lines: Vec<_> =
            self.text.lines().flat_map(|line| wrapped(line, inside.width, Style::new())).collect();
        let fit = usize::from(inside.height);
        let first = self.wanted.min(lines.len().saturating_sub(fit));
        self.drawn.set((first, fit));

        let more = [(first > 0, " ↑ more "), (first + fit < lines.len(), " ↓ more ")];
        let more = more.into_iter().filter(|(there_is, _)| *there_is);
        let block =
            more.fold(block, |block, (_, sign)| block.title(Line::raw(sign).right_aligned()));
        frame.render_widget(Paragraph::new(&lines[first..]).block(block), area);
    }
}
