//! The race in vector lanes, for the six original strategies. All lanes move the same seat, and a
//! lane whose game is over restarts when the round does.

mod boards;
mod clock;
#[cfg(test)]
mod tests;

use dice_core::Tally;
use dice_core::lanes::{Kernel, LaneDice, LaneDie, Quota};
use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use self::boards::Boards;
use self::clock::Clock;
use crate::{Goal, Original};

pub(crate) struct RaceKernel {
    pub goal: Goal,
    pub seats: Vec<Original>,
}

impl RaceKernel {
    #[inline(always)]
    fn play_with<S: Simd, const SEATS: usize>(
        &self,
        simd: S,
        mut dice: LaneDice<S>,
        mut quota: Quota,
        tally: &mut Tally,
    ) {
        let strategies: [Original; SEATS] = std::array::from_fn(|seat| self.seats[seat]);
        let mut boards = Boards::<S, SEATS>::new(simd, self.goal);
        let mut clock = Clock::new(simd, quota.max_steps() / SEATS as u64);
        let first_seat_too_late = (quota.max_steps() % SEATS as u64) as usize;
        let (mut wins, mut unfinished, mut turns) = ([0; SEATS], 0, 0);
        let count = |lanes: u64| u64::from(lanes.count_ones());
        while quota.counting() != 0 {
            let (mut playing, in_last_round) = (quota.counting(), clock.start_round());
            for seat in 0..SEATS {
                if seat == first_seat_too_late {
                    unfinished += count(playing & in_last_round);
                    playing &= !in_last_round;
                }
                turns += count(playing);
                let won = boards.turn(
                    seat,
                    strategies[seat],
                    #[inline(always)]
                    |faces| dice.roll(LaneDie::new(faces)),
                );
                wins[seat] += count(playing & won.to_bitmask());
                playing &= !won.to_bitmask();
            }
            quota.restart(!playing);
            clock.restart(!playing);
            boards.restart(mask8x64::from_bitmask(simd, !playing));
        }
        tally.counts.iter_mut().zip(wins).for_each(|(sum, wins)| *sum += wins);
        tally.unfinished += unfinished;
        tally.steps += turns;
    }
}

impl Kernel for RaceKernel {
    fn outcomes(&self) -> usize {
        self.seats.len()
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, dice: LaneDice<S>, quota: Quota, tally: &mut Tally) {
        match self.seats.len() {
            2 => self.play_with::<S, 2>(simd, dice, quota, tally),
            3 => self.play_with::<S, 3>(simd, dice, quota, tally),
            4 => self.play_with::<S, 4>(simd, dice, quota, tally),
            5 => self.play_with::<S, 5>(simd, dice, quota, tally),
            6 => self.play_with::<S, 6>(simd, dice, quota, tally),
            7 => self.play_with::<S, 7>(simd, dice, quota, tally),
            _ => self.play_with::<S, 8>(simd, dice, quota, tally),
        }
    }
}
