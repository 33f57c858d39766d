//! The rules restated for 64 rivers at once. `tests.rs` holds them to `Rules`, move by move.
//!
//! A fish is a *key*: its tile times 8, plus its number, or 0 once caught. Keys sort by tile and
//! no two are equal, so the fish to move can be named by its key, and found with `max` or `min`.

use dice_core::lanes::LaneDie;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::River;

const TILE: u8 = 8;
const LEAST_SAFE: u8 = TILE;
const LEAST_SWIMMING: u8 = 2 * TILE;

#[derive(Clone, Copy)]
pub(super) enum FreeMove {
    Rear,
    Lead,
    Random,
    First,
    Legacy,
}

pub(super) struct Ended<S: Simd> {
    pub any: mask8x64<S>,
    pub boat: mask8x64<S>,
    pub fish: mask8x64<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Rivers<S: Simd, const FISH: usize> {
    simd: S,
    keys: [u8x64<S>; FISH],
    /// The highest key that is clear of the boat.
    clear: u8x64<S>,
    caught: u8x64<S>,
    safe: u8x64<S>,
}

impl<S: Simd, const FISH: usize> Rivers<S, FISH> {
    /// A die whose faces any number of swimming fish can share evenly while one is safe.
    pub const PICK: LaneDie = LaneDie::new([1, 2, 6, 12, 60][FISH - 2]);

    /// `start`, where every fish is swimming, in every lane.
    #[inline(always)]
    pub fn all(simd: S, start: River) -> Self {
        let none = u8x64::splat(simd, 0);
        let mut keys = [none; FISH];
        for (fish, (key, tile)) in (0..).zip(keys.iter_mut().zip(start.tiles())) {
            *key = u8x64::splat(simd, tile * TILE + fish);
        }
        let clear = u8x64::splat(simd, (start.boat() * usize::from(TILE) - 1) as u8);
        Self { simd, keys, clear, caught: none, safe: none }
    }

    /// One roll in each lane. Only a random free move reads `picks`, a roll of [`Self::PICK`].
    #[inline(always)]
    pub fn step(&mut self, faces: u8x64<S>, free_move: FreeMove, picks: u8x64<S>) {
        let none = self.splat(0);
        let mut shown = none;
        for (fish, key) in (0..).zip(self.keys) {
            shown = faces.simd_eq(self.splat(fish)).select(key, shown);
        }
        let mover = is_on(shown, LEAST_SAFE).select(self.pick(free_move, picks), shown);
        self.clear = shown.simd_eq(none).select(self.clear - TILE, self.clear);
        self.safe = is_on(mover, LEAST_SWIMMING).select(self.safe + 1, self.safe);
        for key in &mut self.keys {
            let is_caught = key.simd_gt(self.clear);
            self.caught = is_caught.select(self.caught + 1, self.caught);
            *key =
                is_caught.select(none, key.simd_eq(mover).select(key.saturating_sub(TILE), *key));
        }
    }

    #[inline(always)]
    pub fn ended(&self) -> Ended<S> {
        let half = self.splat(FISH as u8 / 2);
        let (boat, fish) = (self.caught.simd_gt(half), self.safe.simd_gt(half));
        Ended { any: boat | fish | (self.caught + self.safe).simd_eq(FISH as u8), boat, fish }
    }

    #[inline(always)]
    pub fn replace(&mut self, lanes: mask8x64<S>, with: &Self) {
        for (key, &new) in self.keys.iter_mut().zip(&with.keys) {
            *key = lanes.select(new, *key);
        }
        self.clear = lanes.select(with.clear, self.clear);
        self.caught = lanes.select(with.caught, self.caught);
        self.safe = lanes.select(with.safe, self.safe);
    }

    /// The key of the fish that would get a free move.
    #[inline(always)]
    fn pick(&self, free_move: FreeMove, picks: u8x64<S>) -> u8x64<S> {
        let mut chosen = self.keys[FISH - 1];
        let others = self.keys[..FISH - 1].iter().rev();
        match free_move {
            FreeMove::Rear => {
                for &key in others {
                    chosen = chosen.max(key);
                }
            }
            // The subtraction wraps the safe and the caught round to the top.
            FreeMove::Lead => {
                for &key in others {
                    chosen = (chosen - LEAST_SWIMMING).min(key - LEAST_SWIMMING) + LEAST_SWIMMING;
                }
            }
            FreeMove::First => {
                for &key in others {
                    chosen = key.simd_ge(LEAST_SWIMMING).select(key, chosen);
                }
            }
            FreeMove::Legacy => {
                for &key in others {
                    chosen = is_on(key, LEAST_SAFE).select(chosen, key);
                }
            }
            FreeMove::Random => chosen = self.pick_at_random(picks),
        }
        chosen
    }

    /// Each swimming fish in turn takes an equal run of the die's faces.
    #[inline(always)]
    fn pick_at_random(&self, picks: u8x64<S>) -> u8x64<S> {
        let faces = Self::PICK.faces();
        let swimming = self.splat(FISH as u8) - self.caught - self.safe;
        let mut run = self.splat(faces);
        for count in 2..FISH as u8 {
            run = swimming.simd_eq(count).select(self.splat(faces / count), run);
        }
        let (mut chosen, mut run_start) = (self.splat(0), self.splat(0));
        for key in self.keys {
            let is_swimming = key.simd_ge(LEAST_SWIMMING);
            chosen = (is_swimming & picks.simd_ge(run_start)).select(key, chosen);
            run_start = is_swimming.select(run_start + run, run_start);
        }
        chosen
    }

    #[inline(always)]
    fn splat(&self, value: u8) -> u8x64<S> {
        u8x64::splat(self.simd, value)
    }

    #[cfg(test)]
    pub fn river(&self, lane: usize) -> River {
        River::new(self.clear[lane] / TILE + 1, &self.keys.map(|key| key[lane] / TILE))
    }
}

/// Whether each key is on the tile whose least key is `least`.
#[inline(always)]
fn is_on<S: Simd>(keys: u8x64<S>, least: u8) -> mask8x64<S> {
    (keys - least).simd_lt(TILE)
}
