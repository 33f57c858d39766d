//! The rules restated for 64 rivers at once. `tests.rs` holds them to `Rules`, move by move.
//!
//! A fish is a *key*: its tile times 8, plus its number. Keys sort by tile and no two swimming fish
//! have the same, so the fish to move can be named by its key, and found with `max` or `min`. A
//! caught fish stays where it was caught, which is above the boat's key from then on.

use dice_core::lanes::LaneDie;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::River;

const TILE: u8 = 8;
const LEAST_SWIMMING: u8 = 2 * TILE;

#[derive(Clone, Copy)]
pub(super) enum FreeMove {
    Rear,
    Lead,
    Random,
    First,
    Legacy,
}

/// The lanes whose die shows each fish or one before it, and those whose die shows anything.
pub(super) struct Shown<S: Simd, const FISH: usize> {
    pub fish_at_most: [mask8x64<S>; FISH],
    pub any: mask8x64<S>,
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
    /// One below the keys of the boat's tile, and so no fish's.
    boat: u8x64<S>,
}

impl<S: Simd, const FISH: usize> Rivers<S, FISH> {
    /// A die whose faces any number of swimming fish can share evenly while one is safe.
    pub const PICK: LaneDie = LaneDie::new([1, 2, 6, 12, 60][FISH - 2]);

    /// `start`, where every fish is swimming, in every lane.
    #[inline(always)]
    pub fn all(simd: S, start: River) -> Self {
        let boat = u8x64::splat(simd, (start.boat() * usize::from(TILE) - 1) as u8);
        let mut keys = [boat; FISH];
        for (fish, (key, tile)) in (0..).zip(keys.iter_mut().zip(start.tiles())) {
            *key = u8x64::splat(simd, tile * TILE + fish);
        }
        Self { simd, keys, boat }
    }

    /// One roll in each lane. Only a random free move reads `picks`, a roll of [`Self::PICK`].
    ///
    /// A game may go on after its end, where no fish ever stops being safe or caught.
    #[inline(always)]
    pub fn step(&mut self, die: Shown<S, FISH>, free_move: FreeMove, picks: u8x64<S>) {
        let mut shown = self.splat(u8::MAX);
        for fish in (0..FISH).rev() {
            shown = die.fish_at_most[fish].select(self.keys[fish], shown);
        }
        let is_free = shown.simd_lt(LEAST_SWIMMING);
        let mover = is_free.select(self.pick(free_move, picks), shown).min(self.boat);
        for key in &mut self.keys {
            *key = key.simd_eq(mover).select(key.saturating_sub(TILE), *key);
        }
        let moved = (self.boat - TILE).max(LEAST_SWIMMING - 1);
        self.boat = (die.any & shown.simd_ge(self.boat)).select(moved, self.boat);
    }

    #[inline(always)]
    pub fn ended(&self) -> Ended<S> {
        let (mut caught, mut safe) = (self.splat(0), self.splat(0));
        for key in self.keys {
            caught += key.saturating_sub(self.boat).min(1);
            safe += self.splat(LEAST_SWIMMING).saturating_sub(key).min(1);
        }
        let half = FISH as u8 / 2;
        let (boat, fish) = (caught.simd_gt(half), safe.simd_gt(half));
        Ended { any: boat | fish | (caught + safe).simd_eq(FISH as u8), boat, fish }
    }

    #[inline(always)]
    pub fn replace(&mut self, lanes: mask8x64<S>, with: &Self) {
        for (key, &new) in self.keys.iter_mut().zip(&with.keys) {
            *key = lanes.select(new, *key);
        }
        self.boat = lanes.select(with.boat, self.boat);
    }

    /// The key of the fish that would get a free move.
    #[inline(always)]
    fn pick(&self, free_move: FreeMove, picks: u8x64<S>) -> u8x64<S> {
        let mut chosen = self.keys[FISH - 1];
        let others = self.keys[..FISH - 1].iter().rev();
        match free_move {
            // The subtraction wraps all but the caught round to the top.
            FreeMove::Rear => {
                for &key in others {
                    chosen = (chosen - self.boat).max(key - self.boat) + self.boat;
                }
            }
            // Here it wraps the safe round to the top.
            FreeMove::Lead => {
                for &key in others {
                    chosen = (chosen - LEAST_SWIMMING).min(key - LEAST_SWIMMING) + LEAST_SWIMMING;
                }
            }
            FreeMove::First => {
                for &key in others {
                    chosen = self.is_swimming(key).select(key, chosen);
                }
            }
            FreeMove::Legacy => {
                for &key in others {
                    chosen = key.simd_ge(LEAST_SWIMMING).select(key, chosen);
                }
            }
            FreeMove::Random => chosen = self.pick_at_random(picks),
        }
        chosen
    }

    /// Each swimming fish in turn takes an equal run of the die's faces.
    #[inline(always)]
    fn pick_at_random(&self, picks: u8x64<S>) -> u8x64<S> {
        let (faces, mut swimming) = (Self::PICK.faces(), self.splat(0));
        for key in self.keys {
            swimming = self.is_swimming(key).select(swimming + 1, swimming);
        }
        let mut run = self.splat(faces);
        for count in 2..FISH as u8 {
            run = swimming.simd_eq(count).select(self.splat(faces / count), run);
        }
        let (mut chosen, mut run_start) = (self.boat, self.splat(0));
        for key in self.keys {
            chosen = (self.is_swimming(key) & picks.simd_ge(run_start)).select(key, chosen);
            run_start = self.is_swimming(key).select(run_start + run, run_start);
        }
        chosen
    }

    #[inline(always)]
    fn is_swimming(&self, key: u8x64<S>) -> mask8x64<S> {
        key.simd_ge(LEAST_SWIMMING) & key.simd_lt(self.boat)
    }

    #[inline(always)]
    fn splat(&self, value: u8) -> u8x64<S> {
        u8x64::splat(self.simd, value)
    }

    #[cfg(test)]
    pub fn river(&self, lane: usize) -> River {
        let tile = |key: u8x64<S>| if key[lane] > self.boat[lane] { 0 } else { key[lane] / TILE };
        River::new(self.boat[lane] / TILE + 1, &self.keys.map(tile))
    }
}
