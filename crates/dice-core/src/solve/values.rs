//! What every node is worth, worked out from the end of the game backwards in fixed point.

use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::{Edge, Graph};
use super::linear::{Norm, Places, System};
use crate::Error;
use crate::explore::Node;

/// A chance of 1.
pub(super) const CERTAIN: i128 = 1 << 90;
/// The error allowed in a chance for each step of the game: about 1e-23.
pub(super) const SLACK: i128 = 1 << 14;
/// One step, where values are lengths of games.
pub(super) const STEP: i128 = 1 << 50;
/// Values up to this, times weights below 2^32, can't overflow.
const LARGEST: i128 = 1 << 94;
const MAX_ROUNDS: usize = 100;
/// While choices still change, solving more closely than this is wasted.
const SHRINK_WITH_CHOICES: f64 = 1e-6;
/// An edge costs about this much more in integers than in a sweep.
const EXACT_WORK: usize = 8;

/// The equations "a node is worth `reward` more than its mean successor, with the best taken at
/// each choice", to be met within `tolerance`.
///
/// If every way of choosing ends in a sink, values that meet them are wrong by at most `tolerance`
/// for each step that the game is expected to last.
pub(super) struct Equations<'a> {
    pub graph: &'a Graph,
    pub reward: i128,
    pub tolerance: i128,
}

impl Equations<'_> {
    /// Solves for all nodes, given the values of the sinks.
    pub fn solve(
        &self,
        blocks: &Blocks,
        sink_value: impl Fn(usize) -> i128,
        budget: &mut Budget,
    ) -> Result<Vec<i128>, Error> {
        let mut values: Vec<i128> = (0..=self.graph.endless()).map(sink_value).collect();
        values.resize(self.graph.len(), 0);
        let mut places = Places::new(self.graph.len());
        for block in blocks.last_first() {
            if let &[node] = block
                && !self.graph.may_linger(node as usize)
            {
                let node = node as usize;
                let leaving = i128::from(self.graph.leaving(node));
                let value = self.excess(node, &values).checked_div(leaving);
                values[node] = value.filter(|&value| value <= LARGEST).ok_or(Error::NotProven)?;
                budget.spend(EXACT_WORK * self.graph.edges(node).len())?;
            } else {
                let last_first: Vec<Node> = block.iter().rev().copied().collect();
                places.enter(&last_first);
                self.solve_block(&last_first, &places, &mut values, budget)?;
                places.leave(block);
            }
        }
        Ok(values)
    }

    /// By how much the node's equation is missed, times its total weight.
    #[inline]
    fn excess(&self, node: usize, values: &[i128]) -> i128 {
        let gain = |edge: Edge| values[edge.to()] + self.reward - values[node];
        self.best_edges(node, values).map(|edge| i128::from(edge.weight) * gain(edge)).sum()
    }

    /// The first of the best edges of each branch, with the branch's weight.
    #[inline]
    fn best_edges(&self, node: usize, values: &[i128]) -> impl Iterator<Item = Edge> {
        self.graph.branches(node).map(|branch| {
            branch[1..].iter().fold(branch[0], |best, other| {
                let is_better = values[other.to()] > values[best.to()];
                if is_better { Edge { target: other.target, ..best } } else { best }
            })
        })
    }

    /// Newton's method, which for choices is policy iteration and without them is refinement.
    fn solve_block(
        &self,
        block: &[Node],
        places: &Places,
        values: &mut [i128],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let nodes = || block.iter().map(|&node| node as usize);
        let edges: usize = nodes().map(|node| self.graph.edges(node).len()).sum();
        let has_choices = nodes().any(|node| self.graph.has_choice(node));
        for _ in 0..MAX_ROUNDS {
            budget.spend(EXACT_WORK * edges)?;
            let (mut is_met, mut worst) = (true, 0.0_f64);
            let excess: Vec<f64> = nodes()
                .map(|node| {
                    let (excess, total) = (self.excess(node, values), self.graph.total(node));
                    is_met &= excess.abs() <= self.tolerance * i128::from(total);
                    let excess = excess as f64;
                    worst = worst.max(excess.abs() / f64::from(total));
                    excess
                })
                .collect();
            if is_met {
                return Ok(());
            }
            let floor = if has_choices { SHRINK_WITH_CHOICES } else { 0.0 };
            let shrink = (self.tolerance as f64 / worst / 2.0).max(floor);
            let system = self.system(block, places, values);
            let changes = system.solve(|place| excess[place], Norm::Largest, shrink, budget)?;
            for (node, change) in nodes().zip(changes) {
                values[node] = values[node].saturating_add(change as i128);
                if !(-LARGEST..=LARGEST).contains(&values[node]) {
                    return Err(Error::NotProven);
                }
            }
        }
        Err(Error::NotProven)
    }

    /// The block's linear equations under the choices that now look best.
    fn system(&self, block: &[Node], places: &Places, values: &[i128]) -> System {
        let leaving = |node: Node| {
            self.best_edges(node as usize, values).filter(move |edge| edge.target != node)
        };
        let diagonal = block.iter().map(|&node| leaving(node).map(|edge| edge.weight).sum());
        System::new(diagonal, || {
            block.iter().enumerate().flat_map(|(place, &node)| {
                leaving(node)
                    .filter_map(move |edge| Some((place, places.of(edge.to())?, edge.weight)))
            })
        })
    }
}

/// A fixed-point chance as a float, which is off by less than `f64::EPSILON`.
pub(super) fn to_chance(value: i128) -> f64 {
    value.clamp(0, CERTAIN) as f64 / CERTAIN as f64
}
