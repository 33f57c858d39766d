//! What a chart shows, apart from how large it is drawn and in which theme.

use dice_core::stats::Interval;

use super::Ink;
use crate::report::text::grouped;

/// An x and a y, in the units of the axes.
pub type Point = (f64, f64);

pub struct Chart {
    /// The finding, as a sentence.
    pub title: String,
    /// What was measured, and how.
    pub note: String,
    pub legend: Vec<(Mark, String)>,
    pub plot: Plot,
}

impl Chart {
    pub fn new(title: impl Into<String>, note: impl Into<String>, plot: Plot) -> Self {
        let title = title.into().trim_end_matches('.').to_owned();
        Self { title, note: note.into(), legend: Vec::new(), plot }
    }

    /// Adds an entry to the legend.
    pub fn key(mut self, mark: Mark, meaning: impl Into<String>) -> Self {
        self.legend.push((mark, meaning.into()));
        self
    }
}

pub enum Plot {
    /// Bars that lie down, for things with names.
    Rows(Bars),
    /// Bars that stand up, for things with numbers.
    Columns(Bars),
    Graph(Graph),
    Matrix(Matrix),
}

/// What a legend can explain.
#[derive(Clone, Copy)]
pub enum Mark {
    Fill(Ink),
    Pin(Shape, Ink),
    Interval,
    Expected,
    Baseline,
}

/// Pins differ in shape, so that they can be told apart without colour.
#[derive(Clone, Copy)]
pub enum Shape {
    Dot,
    Ring,
    Diamond,
    Triangle,
}

pub struct Axis {
    pub label: String,
    unit: Unit,
    /// The axis spans this at least, and grows to hold the data.
    pub span: (f64, f64),
}

#[derive(PartialEq)]
enum Unit {
    Count,
    Share,
    Ratio,
}

impl Axis {
    /// Whole numbers.
    pub fn count(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Count, span: (0.0, 2.0) }
    }

    /// Shares from 0 to 1, shown as percentages.
    pub fn share(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Share, span: (0.0, 0.01) }
    }

    /// Multiples, around 1.
    pub fn ratio(label: impl Into<String>) -> Self {
        Self { label: label.into(), unit: Unit::Ratio, span: (0.0, 1.5) }
    }

    pub fn spanning(self, low: f64, high: f64) -> Self {
        Self { span: (low, high), ..self }
    }

    /// The least and the greatest value on this axis once it holds `values`.
    pub fn bounds(&self, values: impl IntoIterator<Item = f64>) -> (f64, f64) {
        let finite = values.into_iter().filter(|value| value.is_finite());
        finite.fold(self.span, |(low, high), value| (low.min(value), high.max(value)))
    }

    /// The label of a tick, unless no tick belongs there: nobody gets half a card.
    pub(super) fn tick(&self, value: f64) -> Option<String> {
        // Adding zero turns −0 into 0.
        let tidy = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        match (&self.unit, tidy(value)) {
            (Unit::Share, _) => Some(format!("{}%", tidy(value * 100.0))),
            (Unit::Ratio, value) => Some(format!("{value}×").replace('-', "−")),
            (Unit::Count, value) if value.fract() != 0.0 => None,
            (Unit::Count, value) if value < 0.0 => Some(format!("−{}", grouped(-value as u64))),
            (Unit::Count, value) => Some(grouped(value as u64)),
        }
    }
}

pub struct Bars {
    /// What the bars stand for: "player", "number rolled".
    pub of: String,
    pub axis: Axis,
    pub bars: Vec<Bar>,
    pub baseline: Option<f64>,
}

impl Bars {
    pub fn new(of: impl Into<String>, axis: Axis, bars: impl IntoIterator<Item = Bar>) -> Self {
        Self { of: of.into(), axis, bars: bars.into_iter().collect(), baseline: None }
    }

    pub fn around(self, baseline: f64) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// The least and the greatest value that the axis must hold.
    pub fn bounds(&self) -> (f64, f64) {
        let ends = self.bars.iter().flat_map(|bar| [bar.total(), bar.reach()]);
        self.axis.bounds(ends.chain(self.baseline))
    }
}

/// One bar, stacked from zero out of its parts.
pub struct Bar {
    pub label: String,
    pub parts: Vec<Part>,
    /// The figure that stands at its end.
    pub figure: String,
    pub interval: Option<Interval>,
    pub expected: Option<f64>,
}

pub struct Part {
    pub value: f64,
    pub ink: Ink,
    /// Written inside the part, where there is room.
    pub text: String,
}

impl Bar {
    pub fn new(label: impl ToString, value: f64, ink: Ink, figure: impl ToString) -> Self {
        Self { figure: figure.to_string(), ..Self::stack(label, [(value, ink, String::new())]) }
    }

    pub fn stack(
        label: impl ToString,
        parts: impl IntoIterator<Item = (f64, Ink, String)>,
    ) -> Self {
        let parts = parts.into_iter().map(|(value, ink, text)| Part { value, ink, text }).collect();
        let label = label.to_string();
        Self { label, parts, figure: String::new(), interval: None, expected: None }
    }

    pub fn total(&self) -> f64 {
        self.parts.iter().map(|part| part.value).sum()
    }

    /// How far up the axis the bar or any of its marks goes.
    pub(super) fn reach(&self) -> f64 {
        let marks = self.interval.map(|interval| interval.high).into_iter().chain(self.expected);
        marks.fold(self.total().max(0.0), f64::max)
    }

    /// Each part, with the values at which it starts and ends.
    pub fn spans(&self) -> impl Iterator<Item = (&Part, f64, f64)> {
        self.parts.iter().scan(0.0, |end, part| {
            let start = std::mem::replace(end, *end + part.value);
            Some((part, start, *end))
        })
    }
}

/// Two axes, and from back to front: patches, dots, a baseline, lines and pins.
pub struct Graph {
    pub x: Axis,
    pub y: Axis,
    pub patches: Vec<Patch>,
    pub dots: Vec<Point>,
    pub baseline: Option<f64>,
    pub lines: Vec<Line>,
    pub pins: Vec<(Point, Shape, Ink)>,
}

impl Graph {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, patches: vec![], dots: vec![], baseline: None, lines: vec![], pins: vec![] }
    }

    /// The bounds of the x axis and of the y axis.
    pub fn bounds(&self) -> [(f64, f64); 2] {
        let points = || {
            let lines = self.lines.iter().flat_map(|line| &line.points);
            lines.chain(&self.dots).chain(self.pins.iter().map(|(point, ..)| point))
        };
        [self.x.bounds(points().map(|&(x, _)| x)), self.y.bounds(points().map(|&(_, y)| y))]
    }
}

pub struct Line {
    /// Written at the line's end, so that colour is not needed to follow it.
    pub name: String,
    pub ink: Ink,
    pub points: Vec<Point>,
}

/// A filled rectangle between two corners.
pub struct Patch(pub [Point; 2], pub Ink);

/// Everyone against everyone.
pub struct Matrix {
    pub rows_are: String,
    pub columns_are: String,
    pub names: Vec<String>,
    /// For each row and column: how far it leans to the row, from −1 to 1, and its figure.
    pub cells: Vec<Vec<Option<(f64, String)>>>,
}
