//! Lines, dots, patches and pins on two axes.

use plotters::style::text_anchor::HPos;

use super::axes::{self, Scale, Upright};
use super::canvas::{Canvas, Pixel};
use super::text::Font;
use super::{Graph, Ink, Line, Patch, Point, Shape};

/// From a line's end to its name.
const LEADER: i32 = 24;
const NAME_ROW: i32 = 17;

/// Returns where the drawing ends.
pub(super) fn draw(canvas: &Canvas, graph: &Graph, top: i32, height: i32) -> i32 {
    let named = || graph.lines.iter().filter(|line| !line.name.is_empty());
    let names = Font::LABEL.widest(named().map(|line| &line.name)).min(canvas.width / 4);
    let right = canvas.width - if names > 0 { names + LEADER } else { 8 };
    let [x_bounds, y_bounds] = graph.bounds();
    let y = Upright::new(&graph.y, y_bounds, top, height.max(named().count() as i32 * NAME_ROW));
    let x = Scale::new(x_bounds, (y.left(), right));
    let (bottom, top) = y.scale.ends;
    let pixel = |point: &Point| (x.at(point.0), y.scale.at(point.1));

    for Patch([from, to], ink) in &graph.patches {
        let (from, to) = (pixel(from), pixel(to));
        canvas.fill([(from.0, to.1), (to.0, from.1)], canvas.theme.colour(*ink));
    }
    y.draw(canvas, &graph.y, right);
    let end = axes::level(canvas, &graph.x, &x, [top, bottom]);
    canvas.line([(x.ends.0, bottom), (right, bottom)], Ink::Muted, 1);
    for dot in distinct(graph.dots.iter().map(pixel)) {
        canvas.pin(dot, Shape::Dot, Ink::Neutral);
    }
    if let Some(level) = graph.baseline.map(|value| y.scale.at(value)) {
        canvas.baseline([(x.ends.0, level), (right, level)]);
    }
    for line in &graph.lines {
        let mut path: Vec<Pixel> = line.points.iter().map(pixel).collect();
        path.dedup();
        canvas.line(path, line.ink, 2);
    }
    let ends = named().filter_map(|line| Some((line, pixel(line.points.last()?))));
    name_lines(canvas, ends.collect(), right, [top, bottom]);
    for (point, shape, ink) in &graph.pins {
        canvas.pin(pixel(point), *shape, *ink);
    }
    end
}

/// One dot for each square of three pixels: thousands of dots would hide each other anyway.
fn distinct(dots: impl Iterator<Item = Pixel>) -> Vec<Pixel> {
    let mut taken = std::collections::HashSet::new();
    dots.filter(|(x, y)| taken.insert((x / 3, y / 3))).collect()
}

/// Writes each name beside its line's end, moved up or down as far as its neighbours need.
fn name_lines(canvas: &Canvas, mut ends: Vec<(&Line, Pixel)>, right: i32, [top, bottom]: [i32; 2]) {
    ends.sort_by_key(|(_, (_, y))| *y);
    let wanted = || ends.iter().map(|(_, (_, y))| *y);
    let count = ends.len() as i32;
    // Pushing all down and pushing all up both keep the names apart, and so does their mean.
    let pushed_down = wanted().scan(i32::MIN, |above, y| {
        *above = y.max(*above + NAME_ROW);
        Some(*above)
    });
    let pushed_up = wanted().rev().scan(i32::MAX, |below, y| {
        *below = y.min(*below - NAME_ROW);
        Some(*below)
    });
    let pushed_up: Vec<i32> = pushed_up.collect();
    let heights = pushed_down.zip(pushed_up.iter().rev()).map(|(down, up)| (down + up) / 2);
    for (((line, end), y), place) in ends.iter().zip(heights).zip(0..) {
        let y = y.max(top + place * NAME_ROW).min(bottom - (count - 1 - place) * NAME_ROW);
        canvas.line([*end, (right + LEADER - 9, y)], line.ink, 1);
        canvas.pin((right + LEADER - 9, y), Shape::Dot, line.ink);
        let name = Font::LABEL.fit(&line.name, canvas.width - right - LEADER);
        canvas.text(&name, (right + LEADER, y), HPos::Left, Font::LABEL, Ink::Text);
    }
}
