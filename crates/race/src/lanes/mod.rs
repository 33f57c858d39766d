//! The race in vector lanes, for the six original strategies. All lanes move the same seat, and a
//! lane whose game is over restarts when the round does.

mod boards;
mod clock;
#[cfg(test)]
mod tests;

use dice_core::Tally;
use dice_core::lanes::{GROUPS, Kernel, LaneDice, LaneDie, Quota};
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
        mut quotas: [Quota; GROUPS],
        tally: &mut Tally,
    ) {
        let strategies: [Original; SEATS] = std::array::from_fn(|seat| self.seats[seat]);
        let max_turns = quotas[0].max_steps();
        let first_seat_too_late = (max_turns % SEATS as u64) as usize;
        let mut boards = [Boards::<S, SEATS>::new(simd, self.goal); GROUPS];
        let mut clocks = [Clock::new(simd, max_turns / SEATS as u64); GROUPS];
        let (mut wins, mut unfinished, mut turns) = ([0; SEATS], 0, 0);
        let count = |lanes: u64| u64::from(lanes.count_ones());
        let mut playing = quotas.map(|quota| quota.counting());
        while playing != [0; GROUPS] {
            for seat in 0..SEATS {
                for group in 0..GROUPS {
                    if seat == first_seat_too_late {
                        let out_of_time = clocks[group].tick();
                        unfinished += count(playing[group] & out_of_time);
                        playing[group] &= !out_of_time;
                    }
                    turns += count(playing[group]);
                    let won = boards[group].turn(
                        seat,
                        strategies[seat],
                        #[inline(always)]
                        |faces| dice.roll(LaneDie::new(faces)),
                    );
                    wins[seat] += count(playing[group] & won.to_bitmask());
                    playing[group] &= !won.to_bitmask();
                }
            }
            for group in 0..GROUPS {
                let ended = !playing[group];
                quotas[group].restart(ended);
                clocks[group].restart(ended);
                boards[group].restart(mask8x64::from_bitmask(simd, ended));
                playing[group] = quotas[group].counting();
            }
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
    fn play<S: Simd>(
        &self,
        simd: S,
        dice: LaneDice<S>,
        quotas: [Quota; GROUPS],
        tally: &mut Tally,
    ) {
        match self.seats.len() {
            2 => self.play_with::<S, 2>(simd, dice, quotas, tally),
            3 => self.play_with::<S, 3>(simd, dice, quotas, tally),
            4 => self.play_with::<S, 4>(simd, dice, quotas, tally),
            5 => self.play_with::<S, 5>(simd, dice, quotas, tally),
            6 => self.play_with::<S, 6>(simd, dice, quotas, tally),
            7 => self.play_with::<S, 7>(simd, dice, quotas, tally),
            _ => self.play_with::<S, 8>(simd, dice, quotas, tally),
        }
    }
}
