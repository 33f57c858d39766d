//! What a sample says about the chances behind it.

mod chi_square;
mod interval;

pub use chi_square::ChiSquare;
pub use interval::Interval;
