//! Charts. A game describes one as plain data; this module lays it out as SVG, and a PNG is a
//! rendering of that SVG. Nothing here runs until a chart is asked for.

mod axes;
mod bars;
mod canvas;
mod data;
mod file;
mod finding;
mod graph;
mod lengths;
mod matrix;
mod palette;
mod panel;
mod picture;
mod png;
#[cfg(test)]
pub mod proof;
#[cfg(test)]
mod tests;
mod text;

pub use data::{Axis, Bar, Bars, Chart, Graph, Line, Mark, Matrix, Patch, Plot, Point, Shape};
pub use file::ChartFile;
pub use finding::leaders;
pub use lengths::lengths;
pub use palette::{Hue, Ink, Theme};
pub use picture::{Picture, Size};
pub use text::{printable, short_name, shorten};
