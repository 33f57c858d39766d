//! A table of everyone against everyone, shaded by who is ahead.

use plotters::style::text_anchor::HPos;

use super::axes::{self, LABEL_ROW};
use super::canvas::Canvas;
use super::text::Font;
use super::{Hue, Ink, Matrix};

const ROW: i32 = 32;

impl Matrix {
    /// The ink of a cell that leans to its row.
    pub const AHEAD: Ink = Ink::Solid(Hue::Blue);
    /// The ink of a cell that leans to its column.
    pub const BEHIND: Ink = Ink::Solid(Hue::Orange);
}

/// Returns where the drawing ends.
pub(super) fn draw(canvas: &Canvas, matrix: &Matrix, top: i32) -> i32 {
    let count = matrix.names.len().max(1) as i32;
    let layout = |names: &[String]| {
        let left = Font::LABEL.widest(names).min(canvas.width / 4) + 8;
        (left, (canvas.width - left) / count)
    };
    // Where the columns are too narrow for names, the rows are numbered and the columns follow.
    let (mut rows, mut columns) = (matrix.names.clone(), matrix.names.clone());
    if layout(&rows).1 < Font::SMALL.widest(&columns).min(64) + 4 {
        rows = rows.iter().zip(1..).map(|(name, number)| format!("{number} {name}")).collect();
        columns = (1..=count).map(|number| number.to_string()).collect();
    }
    let (left, pitch) = layout(&rows);

    axes::heading(canvas, &matrix.rows_are, top);
    let mut y = top + LABEL_ROW + 2;
    for (name, cells) in rows.iter().zip(&matrix.cells) {
        let name = Font::LABEL.fit(name, left - 8);
        canvas.text(&name, (0, y + ROW / 2 - 1), HPos::Left, Font::LABEL, Ink::Text);
        for (cell, column) in cells.iter().zip(0..) {
            let Some((lean, figure)) = cell else { continue };
            let ink = if *lean < 0.0 { Matrix::BEHIND } else { Matrix::AHEAD };
            let colour = canvas.theme.thinned(ink, 0.1 + 0.9 * lean.abs().min(1.0));
            let x = left + column * pitch;
            let corners = [(x, y), (x + (pitch - 2).max(1), y + ROW - 2)];
            canvas.fill(corners, colour);
            canvas.text_on(figure, corners, colour);
        }
        y += ROW;
    }
    for (name, column) in columns.iter().zip(0..) {
        let at = (left + column * pitch + pitch / 2 - 1, y + 10);
        canvas.text(&Font::SMALL.fit(name, pitch - 4), at, HPos::Center, Font::SMALL, Ink::Text);
    }
    axes::caption(canvas, &matrix.columns_are, (left, canvas.width), y + LABEL_ROW)
}
