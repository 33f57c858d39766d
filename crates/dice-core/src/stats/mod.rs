//! What a sample says about the chances behind it.

mod chi_square;
mod exact_fit;
mod interval;
mod payouts;
mod two_dice;

pub use chi_square::ChiSquare;
pub use interval::Interval;
pub use payouts::{Payouts, Tails};
pub use two_dice::{Total, TotalCounts};
