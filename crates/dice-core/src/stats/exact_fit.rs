//! The exact p-value of Pearson's statistic on two dice.
//!
//! For a given number of rolls the statistic rises with Σ count² × 60 / ways, a whole number, so
//! ties are found exactly. The counts are independent Poisson variables, given their sum. So the
//! totals 2 to 6 go into one table, by rolls used and cost so far; 8 to 12 have the same table;
//! and the sevens take the rolls that are left.

use std::sync::OnceLock;

use statrs::distribution::{Discrete, Poisson};

use super::{Total, TotalCounts};

/// Bounds the work. Fair dice pass this cost less than once in a million, within 250 rolls.
const MAX_COST: usize = 24_000;

/// For each count of one total: what it adds to the statistic, and its Poisson chance.
struct Cell {
    costs: Vec<usize>,
    chances: Vec<f64>,
}

impl Cell {
    fn new(total: Total, rolls: usize) -> Self {
        // The same slope comes off every total, which shifts all tallies alike. This one puts the
        // least cost at the expected count, so that a partial sum can be ruled out early.
        let (weight, slope) = (60 / i64::from(total.ways()), rolls as i64 * 10 / 3);
        let raw = || (0..=rolls as i64).map(|count| weight * count * count - slope * count);
        let least = raw().min().unwrap_or(0);
        Self {
            costs: raw().map(|cost| (cost - least) as usize).collect(),
            chances: (0..=rolls).map(poisson(rolls as f64 * total.chance())).collect(),
        }
    }
}

fn poisson(mean: f64) -> impl Fn(usize) -> f64 {
    let distribution = Poisson::new(mean).expect("there is at least one roll");
    move |count| distribution.pmf(count as u64)
}

/// The chances of each cost from `least` up to the budget, for one number of rolls used.
#[derive(Clone)]
struct Row {
    least: usize,
    chances: Vec<f64>,
}

/// The chance that as many fair rolls fit at least as badly. For 1 to 250 rolls.
pub(super) fn p_value(counts: &[usize; 11]) -> f64 {
    let rolls: usize = counts.iter().sum();
    let cells = Total::ALL.map(|total| Cell::new(total, rolls));
    let observed: usize = cells.iter().zip(counts).map(|(cell, &count)| cell.costs[count]).sum();
    if observed < MAX_COST {
        return chance_of_costing(observed, &cells, rolls);
    }
    // The dearest case, and the same for every tally of this length.
    static BOUNDS: [OnceLock<f64>; TotalCounts::EXACT_BELOW as usize + 1] =
        [const { OnceLock::new() }; _];
    *BOUNDS[rolls].get_or_init(|| chance_of_costing(MAX_COST, &cells, rolls))
}

/// The chance that fair rolls cost `budget` or more.
fn chance_of_costing(budget: usize, cells: &[Cell; 11], rolls: usize) -> f64 {
    let mut half = vec![Row { least: budget, chances: Vec::new() }; rolls + 1];
    half[0] = Row { least: 0, chances: (0..budget).map(|cost| f64::from(cost == 0)).collect() };
    for cell in &cells[..5] {
        half = with_cell(&half, cell, budget);
    }
    let better = joined(&half, &cells[Total::SEVEN.index()], budget);
    (1.0 - better / poisson(rolls as f64)(rolls)).clamp(0.0, 1.0)
}

fn with_cell(table: &[Row], cell: &Cell, budget: usize) -> Vec<Row> {
    let row_for = |used: usize| {
        let start = |count: usize| table[used - count].least + cell.costs[count];
        let least = (0..=used).map(start).fold(budget, usize::min);
        let mut chances = vec![0.0; budget - least];
        for count in (0..=used).filter(|&count| start(count) < budget) {
            let (before, chance) = (&table[used - count].chances, cell.chances[count]);
            for (sum, before) in chances[start(count) - least..].iter_mut().zip(before) {
                *sum += before * chance;
            }
        }
        Row { least, chances }
    };
    (0..table.len()).map(row_for).collect()
}

/// The chance that two halves and the sevens use every roll, and stay under the budget.
fn joined(half: &[Row], sevens: &Cell, budget: usize) -> f64 {
    let rolls = half.len() - 1;
    let mut better = 0.0;
    for (low_rolls, low) in half.iter().enumerate() {
        let mut up_to = low.chances.clone();
        (1..up_to.len()).for_each(|cost| up_to[cost] += up_to[cost - 1]);
        // Each unequal pair of halves is met once, and counted for its mirror image too.
        for (high_rolls, high) in half.iter().enumerate().take(low_rolls.min(rolls - low_rolls) + 1)
        {
            let left = rolls - low_rolls - high_rolls;
            let room = budget.saturating_sub(low.least + high.least + sevens.costs[left]);
            let pairs = high.chances.iter().zip(up_to[..room].iter().rev());
            let chance: f64 = pairs.map(|(high, low)| high * low).sum();
            better +=
                chance * sevens.chances[left] * f64::from(1 + u8::from(high_rolls < low_rolls));
        }
    }
    better
}

#[cfg(test)]
mod tests {
    use super::super::ChiSquare;
    use super::*;

    /// Every tally of `rolls`, with its multinomial chance.
    fn tallies(rolls: usize) -> Vec<([usize; 11], f64)> {
        let mut all = std::collections::BTreeMap::from([([0; 11], 1.0)]);
        for _ in 0..rolls {
            for (counts, chance) in std::mem::take(&mut all) {
                for total in Total::ALL {
                    let mut counts = counts;
                    counts[total.index()] += 1;
                    *all.entry(counts).or_default() += chance * total.chance();
                }
            }
        }
        all.into_iter().collect()
    }

    fn textbook(counts: &[usize; 11]) -> ChiSquare {
        ChiSquare::test(&counts.map(|count| count as u64), &Total::ALL.map(Total::chance)).unwrap()
    }

    #[test]
    fn short_games_match_a_count_of_every_tally() {
        for rolls in [1, 2, 3, 5, 8] {
            let all = tallies(rolls);
            let statistics: Vec<f64> = all.iter().map(|(c, _)| textbook(c).statistic).collect();
            for place in (0..all.len()).step_by(all.len() / 60 + 1) {
                let as_bad =
                    all.iter().zip(&statistics).filter(|p| *p.1 > statistics[place] - 1e-9);
                let expected: f64 = as_bad.map(|((_, chance), _)| chance).sum();
                assert!((p_value(&all[place].0) - expected).abs() < 1e-11, "{:?}", all[place].0);
            }
        }
    }

    #[test]
    fn the_approximation_is_close_enough_where_it_takes_over() {
        for step in 0..120 {
            let mut counts = [7, 14, 21, 28, 34, 42, 34, 28, 21, 14, 7];
            for moved in 0..step % 40 {
                counts[3 + (moved + step / 40) % 3] -= 1;
                counts[6 + (moved * moved + step / 40) % 5] += 1;
            }
            assert_eq!(counts.iter().sum::<usize>() as u64, TotalCounts::EXACT_BELOW);
            assert!((p_value(&counts) - textbook(&counts).p_value).abs() < 0.003, "{counts:?}");
        }
    }

    #[test]
    fn loaded_dice_come_out_under_a_millionth() {
        for rolls in [10, 25, 100, 249] {
            let mut counts = [0; 11];
            counts[0] = rolls;
            assert!(p_value(&counts) < 1e-6, "{rolls}");
        }
    }
}
