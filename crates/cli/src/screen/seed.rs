//! The seed of a game that someone watches or plays.

use anyhow::Result;
use clap::Args;

use crate::numbers::count_in;
use crate::simulation::seed_or_random;

#[derive(Args)]
pub struct GameSeed {
    /// The same seed gives the same dice [default: random]
    #[arg(long, value_name = "S", value_parser = count_in(0..=u64::MAX))]
    seed: Option<u64>,
}

impl GameSeed {
    pub fn get(&self) -> Result<u64> {
        seed_or_random(self.seed)
    }
}
