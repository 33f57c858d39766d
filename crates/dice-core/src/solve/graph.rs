//! A game as a flat graph, which is all that the algorithms see of it.

use std::ops::Range;

use num_integer::Integer;

use crate::explore::{Node, Successors};
use crate::{Error, Seat};

/// A way out of a node, taken with the chance `weight` / the node's total weight.
///
/// An edge of weight 0 is an alternative to the one before it, which the mover may take instead.
/// An edge with its alternatives is a *branch*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub target: Node,
    pub weight: u32,
}

impl Edge {
    #[inline]
    pub fn to(self) -> usize {
        self.target as usize
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Graph {
    sinks: usize,
    /// Where each node's edges start, and at the last place where they all end.
    rows: Vec<u32>,
    edges: Vec<Edge>,
    movers: Vec<Seat>,
}

impl Graph {
    pub fn new(sinks: usize) -> Self {
        Self {
            sinks,
            rows: vec![0; sinks + 1],
            edges: Vec::new(),
            movers: vec![Seat::FIRST; sinks],
        }
    }

    /// The number of nodes, sinks included.
    pub fn len(&self) -> usize {
        self.movers.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The sink of games that never end. The outcomes' sinks are the nodes before it.
    pub fn endless(&self) -> usize {
        self.sinks - 1
    }

    /// The nodes that are no sinks.
    pub fn states(&self) -> Range<usize> {
        self.sinks..self.len()
    }

    pub fn mover(&self, node: usize) -> Seat {
        self.movers[node]
    }

    #[inline]
    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.rows[node] as usize..self.rows[node + 1] as usize]
    }

    #[inline]
    pub fn branches(&self, node: usize) -> impl Iterator<Item = &[Edge]> {
        self.edges(node).chunk_by(|_, next| next.weight == 0)
    }

    #[inline]
    pub fn total(&self, node: usize) -> u32 {
        self.edges(node).iter().map(|edge| edge.weight).sum()
    }

    /// The weight of the edges that lead elsewhere.
    #[inline]
    pub fn leaving(&self, node: usize) -> u32 {
        self.edges(node).iter().filter(|edge| edge.to() != node).map(|edge| edge.weight).sum()
    }

    pub fn has_choice(&self, node: usize) -> bool {
        self.edges(node).iter().any(|edge| edge.weight == 0)
    }

    /// Whether the mover can choose between staying on the node and leaving it.
    pub fn may_linger(&self, node: usize) -> bool {
        let stays = |branch: &[Edge]| branch.iter().any(|edge| edge.to() == node);
        self.branches(node).any(|branch| branch.len() > 1 && stays(branch))
    }

    /// The mover of each node that has a choice.
    pub fn choosers(&self) -> impl Iterator<Item = Seat> {
        self.states().filter(|&node| self.has_choice(node)).map(|node| self.mover(node))
    }

    /// Adds a branch to the node that is being built.
    pub fn push_branch(&mut self, weight: u32, targets: impl IntoIterator<Item = Node>) {
        let mut weight = weight;
        let edge = |target| Edge { target, weight: std::mem::take(&mut weight) };
        self.edges.extend(targets.into_iter().map(edge));
    }

    /// Ends the node that is being built.
    pub fn end_node(&mut self, mover: Seat) {
        self.rows.push(self.edges.len() as u32);
        self.movers.push(mover);
    }

    pub fn push_successors(&mut self, next: &Successors) -> Result<(), Error> {
        let unit = if next.is_open { 1 } else { roll_weight(next).ok_or(Error::WeightsTooFine)? };
        let row = self.edges.len();
        for targets in next.by_roll() {
            if next.is_open {
                let is_new = |&(place, target): &(usize, &Node)| !targets[..place].contains(target);
                self.push_branch(1, targets.iter().enumerate().filter(is_new).map(|(_, &new)| new));
                continue;
            }
            let weight = if unit == 1 { 1 } else { unit / targets.len() as u32 };
            for &target in targets {
                match self.edges[row..].iter_mut().find(|edge| edge.target == target) {
                    Some(twin) => twin.weight += weight,
                    None => self.edges.push(Edge { target, weight }),
                }
            }
        }
        self.end_node(next.mover);
        Ok(())
    }

    /// The same nodes, with the branches that `fill` pushes for each.
    pub fn rebuilt(&self, mut fill: impl FnMut(usize, &mut Self)) -> Self {
        let mut graph = Self::new(self.sinks);
        graph.edges.reserve(self.edges.len());
        for node in self.states() {
            fill(node, &mut graph);
            graph.end_node(self.mover(node));
        }
        graph
    }

    /// Adds a copy of `edges` to the node that is being built.
    pub fn push_edges(&mut self, edges: &[Edge]) {
        self.edges.extend_from_slice(edges);
    }

    /// The graph whose node `n` is this one's `old_nodes[n]`.
    pub fn renumbered(&self, old_nodes: &[Node]) -> Self {
        let mut new_nodes = vec![0; self.len()];
        for (new, &old) in old_nodes.iter().enumerate() {
            new_nodes[old as usize] = new as Node;
        }
        let mut graph = Self::new(self.sinks);
        graph.edges.reserve(self.edges.len());
        for &old in &old_nodes[self.sinks..] {
            let renamed = |edge: &Edge| Edge { target: new_nodes[edge.to()], ..*edge };
            graph.edges.extend(self.edges(old as usize).iter().map(renamed));
            graph.end_node(self.mover(old as usize));
        }
        graph
    }
}

/// The least weight of a roll that each roll's equally likely moves can share in whole numbers.
fn roll_weight(next: &Successors) -> Option<u32> {
    let (mut unit, mut faces) = (1_u32, 0);
    for targets in next.by_roll() {
        faces += 1;
        if targets.len() > 1 {
            let moves = u32::try_from(targets.len()).ok()?;
            unit = unit.checked_mul(moves / unit.gcd(&moves))?;
        }
    }
    unit.checked_mul(faces).map(|_| unit)
}
