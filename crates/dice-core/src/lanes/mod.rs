//! The tuned path: 64 games side by side, one to each byte of a vector.
//!
//! A [`Kernel`] restates a game's rules in vector operations. There are 64 lanes on every machine,
//! however wide its registers, so all [`levels`] give the same counts for the same seed.

mod dice;
mod quota;

use std::convert::Infallible;

use fearless_simd::{Level, Simd, dispatch};

pub use self::dice::{LaneDice, LaneDie, LaneRolls};
pub use self::quota::Quota;

use crate::{Simulator, Tally};

/// The number of games in a vector.
pub const LANES: usize = 64;
/// The number of vectors that a kernel plays in turn. Each step of a game waits for the one before
/// it, and the processor fills that time with the other vectors' steps.
pub const GROUPS: usize = 4;
/// Part of what a seed means: never change it.
const GAMES_PER_CHUNK: u64 = 1 << 16;

/// A game and its strategies, restated for vector lanes.
pub trait Kernel: Sync {
    /// The number of ways in which the game can end.
    fn outcomes(&self) -> usize;

    /// Plays a group of lanes for each quota until all are met, and adds the games to `tally`. Mark it, and all that it calls,
    /// `#[inline(always)]`, or it is compiled without the vector instructions.
    fn play<S: Simd>(&self, simd: S, dice: LaneDice<S>, quotas: [Quota; GROUPS], tally: &mut Tally);
}

impl Simulator<'_> {
    /// Plays a kernel with the widest vector instructions that the machine has.
    pub fn run_lanes(&self, kernel: &impl Kernel) -> Tally {
        self.run_lanes_at(Level::new(), kernel)
    }

    /// Plays a kernel at one of the [`levels`].
    pub fn run_lanes_at(&self, level: Level, kernel: &impl Kernel) -> Tally {
        let Ok(tally) = self.in_chunks(GAMES_PER_CHUNK, kernel.outcomes(), |chunk, tally| {
            let share = |group: usize| (chunk.games + group as u64) / GROUPS as u64;
            let quotas = std::array::from_fn(|group| Quota::new(share(group), chunk.max_steps));
            dispatch!(level, simd => {
                kernel.play(simd, LaneDice::new(simd, chunk.seed, chunk.index), quotas, tally);
            });
            Ok::<(), Infallible>(())
        });
        tally
    }
}

/// Every set of vector instructions that this machine runs, the widest first.
pub fn levels() -> Vec<Level> {
    let widest = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        widest.as_avx512().map(Simd::level),
        widest.as_avx2().map(Simd::level),
        widest.as_sse4_2().map(Simd::level),
        widest.as_sse2().map(Simd::level),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(widest)];
    levels.into_iter().flatten().collect()
}
