//! Exact arithmetic on games that never return to an earlier state.

use num_bigint::BigUint;
use num_integer::Integer;

use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::Graph;
use crate::Error;

/// An exact chance, in lowest terms.
pub type Fraction = num_rational::Ratio<BigUint>;

/// An edge costs about this much more in big integers than in a sweep, before their length counts.
const BIG_WORK: usize = 16;

/// A denominator over which every chance in the game is a whole number, so that no step needs a
/// greatest common divisor. `None` if the game has a cycle.
///
/// A node's chances divide by its weight once, and all that it leads to lies at a lesser height
/// above the sinks. So one common multiple of the weights at each height is enough.
pub(super) fn common_denominator(graph: &Graph, blocks: &Blocks) -> Option<BigUint> {
    let mut heights = vec![0_u32; graph.len()];
    let mut multiples: Vec<BigUint> = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    for block in blocks.last_first() {
        let &[node] = block else { return None };
        let (node, leaving) = (node as usize, graph.leaving(node as usize));
        if leaving == 0 || graph.may_linger(node) {
            return None;
        }
        let below = graph.edges(node).iter().map(|edge| heights[edge.to()]).max()?;
        heights[node] = below + 1;
        if seen.insert((below, leaving)) {
            multiples.resize(multiples.len().max(below as usize + 1), 1_u8.into());
            multiples[below as usize] = multiples[below as usize].lcm(&leaving.into());
        }
    }
    Some(multiples.iter().product())
}

/// The work of one pass over the graph with numbers the size of `denominator`.
pub(super) fn work_per_edge(denominator: &BigUint) -> usize {
    BIG_WORK + denominator.bits() as usize / 32
}

pub(super) fn from_start(
    graph: &Graph,
    blocks: &Blocks,
    start: usize,
    budget: &mut Budget,
) -> Result<Vec<Fraction>, Error> {
    let denominator = common_denominator(graph, blocks).ok_or(Error::HasCycles)?;
    let work = work_per_edge(&denominator);
    let mut held = vec![BigUint::ZERO; graph.len()];
    held[start] = denominator.clone();
    for node in blocks.last_first().rev().map(|block| block[0] as usize) {
        budget.spend(work * graph.edges(node).len())?;
        let per_weight = std::mem::take(&mut held[node]) / graph.leaving(node);
        for edge in graph.edges(node).iter().filter(|edge| edge.to() != node) {
            add_times(&mut held[edge.to()], &per_weight, edge.weight);
        }
    }
    held.truncate(graph.endless());
    Ok(held.into_iter().map(|part| Fraction::new(part, denominator.clone())).collect())
}

/// Most weights are 1, and then no product need be allocated.
pub(super) fn add_times(sum: &mut BigUint, value: &BigUint, weight: u32) {
    match weight {
        1 => *sum += value,
        _ => *sum += value * weight,
    }
}
