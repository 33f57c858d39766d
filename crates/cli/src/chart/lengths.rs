//! How long games take: the one chart that the fish and the race have in common.

use dice_core::Lengths;

use super::{Axis, Chart, Graph, Hue, Ink, Line, Mark, Plot, Point, Shape};
use crate::report::text::counted;

/// More points than this on a line can't be seen.
const MOST_POINTS: usize = 700;

/// The share of games that are over after each `step`: "roll" or "turn".
pub fn lengths(lengths: &Lengths, step: &str) -> Chart {
    let ended = lengths.chances.iter().scan(0.0, |ended, chance| {
        *ended += chance;
        Some(*ended)
    });
    let curve = || ended.clone().enumerate().map(|(steps, ended)| (steps as f64, ended));
    let thinned = curve().step_by(lengths.chances.len().div_ceil(MOST_POINTS).max(1));
    let points: Vec<Point> = thinned.chain(curve().last()).collect();

    let named = [
        (lengths.median, "half", Shape::Ring),
        (lengths.p90, "90%", Shape::Diamond),
        (lengths.p99, "99%", Shape::Triangle),
    ];
    let pin = |(steps, _, shape): (Option<u64>, _, _)| {
        Some((curve().nth(steps? as usize)?, shape, Ink::Text))
    };
    let x = Axis::count(format!("{step}s"));
    let graph = Graph {
        lines: vec![Line { name: String::new(), ink: Ink::Solid(Hue::Green), points }],
        pins: named.into_iter().filter_map(pin).collect(),
        ..Graph::new(x, Axis::share("games that are over").spanning(0.0, 1.0))
    };
    let title =
        lengths.median.map_or("More than half of all games never end".to_owned(), |median| {
            format!("Half of all games are over within {}", counted(median, step))
        });
    let note = match lengths.p99 {
        Some(_) => "Exact, as far as 99% of games.",
        None => "Exact, as far as the last mark. Some games never end.",
    };
    named.into_iter().fold(
        Chart::new(title, note, Plot::Graph(graph)),
        |chart, (steps, share, shape)| {
            let Some(steps) = steps else { return chart };
            chart.key(
                Mark::Pin(shape, Ink::Text),
                format!("{share} within {}", counted(steps, step)),
            )
        },
    )
}
