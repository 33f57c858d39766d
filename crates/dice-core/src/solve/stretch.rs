//! How many times longer than from its start a game can last from elsewhere, at most. That is how
//! much more the flow's leftovers can move the mean length than a chance.

use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::Graph;
use super::values::{Equations, STEP};
use crate::Error;

/// Up to this, the flow need be no more precise than the chances ask.
pub(super) const HARMLESS: f64 = 100.0;
const MAX_SWEEPS: usize = 8;

pub(super) fn bound(
    graph: &Graph,
    blocks: &Blocks,
    start: usize,
    budget: &mut Budget,
) -> Result<f64, Error> {
    if is_harmless(graph, blocks, start, budget)? {
        return Ok(HARMLESS);
    }
    // These lengths are right within a factor of two.
    let lengths =
        Equations { graph, reward: STEP, tolerance: STEP / 2 }.solve(blocks, |_| 0, budget)?;
    let longest = lengths.iter().copied().fold(STEP, i128::max);
    Ok(4.0 * longest as f64 / lengths[start].max(STEP) as f64)
}

/// A quick proof for most games. Sweeps follow each node's games for a while, in which they take
/// `steps` and a share of them has `ended`. The others have at most the longest mean length ahead,
/// so that length is at most its own node's `steps / ended`. Only positive terms are added, and a
/// factor of two is far more than their rounding.
fn is_harmless(
    graph: &Graph,
    blocks: &Blocks,
    start: usize,
    budget: &mut Budget,
) -> Result<bool, Error> {
    let mut followed = vec![(0.0_f64, 0.0); graph.len()];
    followed[..=graph.endless()].fill((0.0, 1.0));
    for _ in 0..MAX_SWEEPS {
        budget.spend(graph.edge_count())?;
        for node in
            blocks.last_first().flat_map(|block| block.iter().rev()).map(|&node| node as usize)
        {
            let (mut total, mut steps, mut ended) = (0.0, 0.0, 0.0);
            for edge in graph.edges(node) {
                let (weight, next) = (f64::from(edge.weight), followed[edge.to()]);
                (total, steps, ended) =
                    (total + weight, steps + weight * next.0, ended + weight * next.1);
            }
            followed[node] = (1.0 + steps / total, ended / total);
        }
        let allowed = HARMLESS / 2.0 * followed[start].0.max(1.0);
        if followed.iter().all(|&(steps, ended)| steps <= allowed * ended) {
            return Ok(true);
        }
    }
    Ok(false)
}
