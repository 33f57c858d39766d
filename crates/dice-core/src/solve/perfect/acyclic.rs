//! Perfect play in big integers, where a tie between two moves is decided exactly.

use num_bigint::BigUint;

use super::{Aim, IsFor, Solution, narrow};
use crate::Error;
use crate::solve::blocks::Blocks;
use crate::solve::budget::Budget;
use crate::solve::fractions::{add_times, common_denominator, work_per_edge};
use crate::solve::graph::Graph;

/// The most bits that all nodes' values may take together: half a gigabyte.
const MAX_BITS: u64 = 1 << 32;

/// `None` if the game has cycles, or its fractions are too long to hold.
pub(super) fn solve(
    graph: &Graph,
    blocks: &Blocks,
    aim: &Aim,
    is_for: IsFor,
    budget: &mut Budget,
) -> Result<Option<Solution>, Error> {
    let fits = |certain: &BigUint| certain.bits() * graph.len() as u64 <= MAX_BITS;
    let Some(certain) = common_denominator(graph, blocks).filter(fits) else { return Ok(None) };
    let (mut narrowed, mut chances) = (None, None);
    for goal in aim.goals() {
        let graph = narrowed.as_ref().unwrap_or(graph);
        budget.spend(work_per_edge(&certain) * graph.edge_count())?;
        let mut values = vec![BigUint::ZERO; graph.len()];
        goal.iter().for_each(|&outcome| values[outcome] = certain.clone());
        for node in blocks.last_first().map(|block| block[0] as usize) {
            let (is_for, mut sum) = (is_for(graph.mover(node)), BigUint::ZERO);
            for branch in graph.branches(node) {
                add_times(&mut sum, narrow::best_of(branch, &values, is_for), branch[0].weight);
            }
            values[node] = sum / graph.leaving(node);
        }
        chances.get_or_insert_with(|| values.iter().map(|part| ratio(part, &certain)).collect());
        narrowed = Some(narrow::to_best(graph, &values, is_for, &|_| true, BigUint::eq));
    }
    Ok(narrowed.zip(chances).map(|(narrowed, chances)| Solution {
        chosen: narrow::to_first(&narrowed),
        chances,
        error_bound: 2.0 * f64::EPSILON,
    }))
}

/// `part / whole` from the leading 128 bits of `whole`, which is the larger.
fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let dropped = whole.bits().saturating_sub(128);
    let leading = |number: &BigUint| u128::try_from(number >> dropped).unwrap_or(u128::MAX) as f64;
    leading(part) / leading(whole)
}
