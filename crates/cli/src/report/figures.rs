//! The figures that both games report, put the same way.

use dice_core::Lengths;
use dice_core::stats::Interval;
use serde_json::{Value, json};

use super::text::{counted, grouped, percent, range, supported_decimals};
use crate::simulation::Run;

pub fn lengths_json(lengths: &Lengths) -> Value {
    json!({"median": lengths.median, "p90": lengths.p90, "p99": lengths.p99})
}

/// "Half of all games are over within 26 rolls, 90% within 31 and 99% within 33."
pub fn lengths_sentence(lengths: &Lengths, step: &str) -> String {
    let Some(median) = lengths.median else {
        return "More than half of all games never end.".to_owned();
    };
    let rest = match (lengths.p90.map(grouped), lengths.p99.map(grouped)) {
        (Some(p90), Some(p99)) => format!(", 90% within {p90} and 99% within {p99}"),
        (Some(p90), None) => format!(" and 90% within {p90}, but more than 1% never end"),
        _ => ", but more than 10% never end".to_owned(),
    };
    format!("Half of all games are over within {}{rest}.", counted(median, step))
}

/// "The odds are exact, to within 1e-13", with the bound rounded up.
pub fn exactness(error_bound: f64) -> String {
    format!("The odds are exact, to within 1e{}.", error_bound.max(1e-15).log10().ceil())
}

pub fn interval_json(interval: Interval) -> Value {
    json!([interval.low, interval.high])
}

/// The decimals that all of a sample's shares support.
pub fn common_decimals(intervals: impl IntoIterator<Item = Interval>) -> usize {
    intervals.into_iter().map(supported_decimals).min().unwrap_or(0)
}

/// A simulated share's cells: its count, its share and its interval.
pub fn sample_cells(count: u64, share: f64, interval: Interval, decimals: usize) -> [String; 3] {
    [grouped(count), percent(share, decimals), range(interval, decimals)]
}

pub fn how_to_repeat(run: Run) -> String {
    format!("The same games come again with --seed {}.", run.seed)
}

/// One object with the keys of both.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}
