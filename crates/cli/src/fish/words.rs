//! What the fish reports say alike.

use fish::{ByOutcome, Odds, Setup, Strategy};
use serde_json::{Value, json};

use crate::report::text::percent;

/// Teams whose chances are closer than this are called level.
const LEVEL: f64 = 0.025;

/// "This game favours the boat"
pub fn favourite(odds: &Odds) -> &'static str {
    match odds.chances.boat > odds.chances.fish {
        _ if odds.gap() < LEVEL => "This game is about fair",
        true => "This game favours the boat",
        false => "This game favours the fish",
    }
}

/// "the boat wins 52.9% of the time, the fish 35.7%, and 11.4% are draws"
pub fn shares(shares: ByOutcome<f64>, decimals: usize) -> String {
    let [boat, fish, draw] = shares.into_array().map(|share| percent(share, decimals));
    match shares.draw {
        0.0 => format!("the boat wins {boat} of the time and the fish {fish}, with no draws"),
        _ => format!("the boat wins {boat} of the time, the fish {fish}, and {draw} are draws"),
    }
}

pub fn free_moves(strategy: Strategy) -> String {
    format!("A free move goes to {} (--strategy {strategy}).", strategy.rule())
}

pub fn game(setup: Setup, strategy: Strategy) -> String {
    format!("The setup: {setup}. {}", free_moves(strategy))
}

pub fn setup_json(setup: Setup) -> Value {
    json!({"tiles": setup.tiles(), "start": setup.fish(), "boat_faces": setup.boat_faces()})
}

pub fn outcomes_json<T: Into<Value>>(figures: [T; 3]) -> Value {
    let [boat, fish, draw] = figures.map(Into::into);
    json!({"boat": boat, "fish": fish, "draw": draw})
}

pub fn odds_json(odds: &Odds) -> Value {
    let ByOutcome { boat, fish, draw } = odds.chances;
    json!({
        "boat": boat, "fish": fish, "draw": draw,
        "mean_rolls": odds.mean_rolls, "error_bound": odds.error_bound,
    })
}
