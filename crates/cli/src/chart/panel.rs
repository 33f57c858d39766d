//! One chart from top to bottom: title, note, plot, legend.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Direction};
use super::text::Font;
use super::{Chart, Ink, Plot, bars, graph, matrix};

const LEGEND_ROW: i32 = 22;

/// Draws a title over a note. Returns where they end.
pub(super) fn head(canvas: &Canvas, title: &str, size: i32, note: &str) -> i32 {
    let top = canvas.paragraph(title, 0, Font { size, bold: true }, Ink::Text);
    canvas.paragraph(note, top + 4, Font::LABEL, Ink::Muted)
}

/// Draws a chart's plot and legend from `top` down. Returns where they end.
pub(super) fn body(canvas: &Canvas, chart: &Chart, top: i32) -> i32 {
    let height = (canvas.width * 2 / 5).clamp(190, 280);
    let (end, direction) = match &chart.plot {
        Plot::Rows(plot) => (bars::rows(canvas, plot, top), Direction::Right),
        Plot::Columns(plot) => (bars::columns(canvas, plot, top, height), Direction::Up),
        Plot::Graph(plot) if plot.patches.is_empty() => {
            (graph::draw(canvas, plot, top, height), Direction::Up)
        }
        // A map reads best when its squares are square.
        Plot::Graph(map) => (graph::draw(canvas, map, top, canvas.width - 40), Direction::Up),
        Plot::Matrix(plot) => (matrix::draw(canvas, plot, top), Direction::Up),
    };
    legend(canvas, chart, end + 4, direction)
}

fn legend(canvas: &Canvas, chart: &Chart, top: i32, direction: Direction) -> i32 {
    const SAMPLE: i32 = 24;
    let (mut x, mut bottom) = (canvas.width, top);
    for (mark, meaning) in &chart.legend {
        let lines = Font::SMALL.wrap(meaning, canvas.width - SAMPLE);
        let width = SAMPLE + Font::SMALL.widest(&lines);
        if x + width > canvas.width || lines.len() > 1 {
            (x, bottom) = (0, bottom + LEGEND_ROW);
        }
        canvas.sample(*mark, (x + 9, bottom - LEGEND_ROW / 2), direction);
        for (place, line) in lines.iter().enumerate() {
            bottom += if place > 0 { Font::SMALL.line_height() } else { 0 };
            let at = (x + SAMPLE, bottom - LEGEND_ROW / 2);
            canvas.text(line, at, HPos::Left, Font::SMALL, Ink::Text);
        }
        x = if lines.len() > 1 { canvas.width } else { x + width + 16 };
    }
    bottom
}
