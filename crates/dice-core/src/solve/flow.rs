//! How often a game passes through each node, worked out from its start forwards.
//!
//! One solve gives every outcome. Think of a unit of chance poured in at the start: each node
//! sends some flow along each unit of its edges' weight, and what it got but did not send is
//! left over. Wherever the leftovers would have gone, they can't move any outcome's chance by more
//! than their sum. Flows are integers, so that sum is exact, and it is the error bound.

use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::Graph;
use super::linear::{Norm, Places, System};
use crate::Error;
use crate::explore::Node;

/// The unit that is poured in.
const UNIT: i128 = 1 << 80;
/// With no more flow than this in a round, no sum can overflow.
const LARGEST: f64 = (1_u128 << 120) as f64;
const MAX_ROUNDS: usize = 20;

pub(super) struct Flow<'a> {
    graph: &'a Graph,
    /// What each node got and did not send. For a sink, that is its chance.
    held: Vec<i128>,
    visits: Vec<f64>,
}

impl<'a> Flow<'a> {
    /// Drains each block until about `tolerance` of what came into it is left. Every node of
    /// `graph` must lead to a sink.
    pub fn from_start(
        graph: &'a Graph,
        blocks: &Blocks,
        start: usize,
        tolerance: f64,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut flow = Self { graph, held: vec![0; graph.len()], visits: vec![0.0; graph.len()] };
        flow.held[start] = UNIT;
        let mut places = Places::new(graph.len());
        for block in blocks.last_first().rev() {
            if let &[node] = block {
                let node = node as usize;
                flow.send(node, flow.held[node] / i128::from(graph.leaving(node)));
                budget.spend(graph.edges(node).len())?;
            } else {
                places.enter(block);
                flow.drain(block, &places, tolerance, budget)?;
                places.leave(block);
            }
        }
        Ok(flow)
    }

    pub fn chance(&self, sink: usize) -> f64 {
        self.held[sink].clamp(0, UNIT) as f64 / UNIT as f64
    }

    /// The expected number of steps taken from each node.
    pub fn visits(&self) -> &[f64] {
        &self.visits
    }

    /// The sum of the leftovers, rounded up.
    pub fn leftover(&self) -> f64 {
        let held = self.graph.states().map(|node| self.held[node].abs());
        (held.fold(0, i128::saturating_add) as f64 / UNIT as f64).next_up()
    }

    #[inline]
    fn send(&mut self, node: usize, per_weight: i128) {
        let mut sent = 0;
        for edge in self.graph.edges(node) {
            let amount = per_weight * i128::from(edge.weight);
            self.held[edge.to()] += amount;
            sent += amount;
        }
        self.held[node] -= sent;
        self.visits[node] += sent as f64 / UNIT as f64;
    }

    fn drain(
        &mut self,
        block: &[Node],
        places: &Places,
        tolerance: f64,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let graph = self.graph;
        let nodes = || block.iter().map(|&node| node as usize);
        let system = System::new(nodes().map(|node| graph.leaving(node)), || {
            nodes().enumerate().flat_map(|(place, node)| {
                let leaving = graph.edges(node).iter().filter(move |edge| edge.to() != node);
                leaving.filter_map(move |edge| Some((places.of(edge.to())?, place, edge.weight)))
            })
        });
        let left_in = |held: &[i128]| nodes().map(|node| held[node].abs() as f64).sum::<f64>();
        // Whole flows can leave up to a unit for each unit of weight, at both of its ends.
        let grain: f64 = nodes().map(|node| 4.0 * f64::from(graph.total(node))).sum();
        let target = tolerance * left_in(&self.held) + grain;
        for _ in 0..MAX_ROUNDS {
            let left = left_in(&self.held);
            if left <= target {
                break;
            }
            let held = |place: usize| self.held[block[place] as usize] as f64;
            let flows = system.solve(held, Norm::Sum, target / left / 4.0, budget)?;
            let sent =
                nodes().zip(&flows).map(|(node, flow)| flow.abs() * f64::from(graph.total(node)));
            if !(0.0..LARGEST).contains(&sent.sum::<f64>()) {
                return Err(Error::NotProven);
            }
            nodes().zip(flows).for_each(|(node, flow)| self.send(node, flow as i128));
        }
        Ok(())
    }
}
