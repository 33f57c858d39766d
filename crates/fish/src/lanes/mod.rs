//! The game in vector lanes, for the strategies that are simple rules.

mod rivers;
#[cfg(test)]
mod tests;

use dice_core::Tally;
use dice_core::lanes::{GROUPS, Kernel, LaneDice, LaneDie, Quota};
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use self::rivers::{FreeMove, Rivers, Shown};
use crate::{Outcome, Setup, Strategy};

/// Looking for ended games costs as much as a roll, and a game that has ended stays as it ended.
/// Part of what a seed means: never change it.
const ROLLS_PER_LOOK: usize = 4;

pub(crate) struct FishKernel {
    setup: Setup,
    free_move: FreeMove,
}

impl FishKernel {
    /// `None` for a strategy that is looked up in a table.
    pub fn new(setup: Setup, strategy: Strategy) -> Option<Self> {
        let free_move = match strategy {
            Strategy::Rear => FreeMove::Rear,
            Strategy::Lead => FreeMove::Lead,
            Strategy::Random => FreeMove::Random,
            Strategy::First => FreeMove::First,
            Strategy::Legacy => FreeMove::Legacy,
            Strategy::Optimal | Strategy::Worst => return None,
        };
        Some(Self { setup, free_move })
    }

    #[inline(always)]
    fn play_with<S: Simd, const FISH: usize>(
        &self,
        simd: S,
        mut dice: LaneDice<S>,
        mut quotas: [Quota; GROUPS],
        tally: &mut Tally,
    ) {
        let die = LaneDie::new((FISH + self.setup.boat_faces()) as u8);
        let start = Rivers::<S, FISH>::all(simd, self.setup.start());
        let mut groups = [start; GROUPS];
        let (mut games, mut boat_wins, mut fish_wins) = (0, 0, 0);
        let mut counting = u64::MAX;
        while counting != 0 {
            for _ in 0..ROLLS_PER_LOOK {
                for rivers in &mut groups {
                    let rolls = dice.roll_or_pass(die);
                    let picks = match self.free_move {
                        FreeMove::Random => dice.roll(Rivers::<S, FISH>::PICK),
                        _ => u8x64::splat(simd, 0),
                    };
                    let shown = Shown {
                        fish_at_most: std::array::from_fn(
                            #[inline(always)]
                            |fish| rolls.at_most(fish as u8),
                        ),
                        any: rolls.at_most(die.faces() - 1),
                    };
                    rivers.step(shown, self.free_move, picks);
                }
            }
            counting = 0;
            for (rivers, quota) in groups.iter_mut().zip(&mut quotas) {
                let ended = rivers.ended();
                let counted = |lanes: u64| u64::from((lanes & quota.counting()).count_ones());
                games += counted(ended.any.to_bitmask());
                boat_wins += counted(ended.boat.to_bitmask());
                fish_wins += counted(ended.fish.to_bitmask());
                quota.restart(ended.any.to_bitmask());
                rivers.replace(ended.any, &start);
                counting |= quota.counting();
            }
        }
        tally.counts[Outcome::Boat as usize] += boat_wins;
        tally.counts[Outcome::Fish as usize] += fish_wins;
        tally.counts[Outcome::Draw as usize] += games - boat_wins - fish_wins;
    }
}

impl Kernel for FishKernel {
    fn outcomes(&self) -> usize {
        Outcome::ALL.len()
    }

    #[inline(always)]
    fn play<S: Simd>(
        &self,
        simd: S,
        dice: LaneDice<S>,
        quotas: [Quota; GROUPS],
        tally: &mut Tally,
    ) {
        match self.setup.start().tiles().len() {
            2 => self.play_with::<S, 2>(simd, dice, quotas, tally),
            3 => self.play_with::<S, 3>(simd, dice, quotas, tally),
            4 => self.play_with::<S, 4>(simd, dice, quotas, tally),
            5 => self.play_with::<S, 5>(simd, dice, quotas, tally),
            _ => self.play_with::<S, 6>(simd, dice, quotas, tally),
        }
    }
}
