//! Strongly connected components, by Tarjan's algorithm without recursion.

use super::graph::Graph;
use crate::explore::Node;

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// A graph's states in blocks, within which every node leads to every other.
pub(super) struct Blocks {
    nodes: Vec<Node>,
    bounds: Vec<u32>,
}

struct Visit {
    node: Node,
    rank: u32,
    next_edge: u32,
}

impl Blocks {
    pub fn of(graph: &Graph) -> Self {
        Self::among(graph, |_| true)
    }

    /// The blocks of the graph that is left when only the states that `is_kept` remain.
    pub fn among(graph: &Graph, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut blocks = Self { nodes: Vec::new(), bounds: vec![0] };
        // For each open node, the lowest rank that it is known to lead back to.
        let mut low = vec![DONE; graph.len()];
        graph.states().filter(|&node| is_kept(node)).for_each(|node| low[node] = UNSEEN);
        let (mut open, mut path) = (Vec::<Node>::new(), Vec::<Visit>::new());
        for root in graph.states() {
            let mut found = (low[root] == UNSEEN).then_some(root as Node);
            loop {
                if let Some(node) = found.take() {
                    open.push(node);
                    low[node as usize] = open.len() as u32;
                    path.push(Visit { node, rank: open.len() as u32, next_edge: 0 });
                }
                let Some(visit) = path.last_mut() else { break };
                let node = visit.node as usize;
                for edge in &graph.edges(node)[visit.next_edge as usize..] {
                    if low[edge.to()] == UNSEEN {
                        found = Some(edge.target);
                        break;
                    }
                    low[node] = low[node].min(low[edge.to()]);
                    visit.next_edge += 1;
                }
                if found.is_none() {
                    if low[node] == visit.rank {
                        let members = open.drain(visit.rank as usize - 1..);
                        blocks.push(members.inspect(|&member| low[member as usize] = DONE));
                    }
                    path.pop();
                }
            }
        }
        blocks
    }

    fn push(&mut self, members: impl Iterator<Item = Node>) {
        let start = self.nodes.len();
        self.nodes.extend(members);
        self.nodes[start..].sort_unstable();
        self.bounds.push(self.nodes.len() as u32);
    }

    /// The blocks from the end of the game to its start: each after all that it leads to.
    pub fn last_first(&self) -> impl DoubleEndedIterator<Item = &[Node]> + ExactSizeIterator {
        self.bounds.windows(2).map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }

    /// For each node, whether some path leads from it to a sink that `is_sought`.
    pub fn reaching(&self, graph: &Graph, is_sought: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; graph.len()];
        (0..=graph.endless()).for_each(|sink| reaches[sink] = is_sought(sink));
        for block in self.last_first() {
            let mut edges = block.iter().flat_map(|&node| graph.edges(node as usize));
            let found = edges.any(|edge| reaches[edge.to()]);
            block.iter().for_each(|&node| reaches[node as usize] = found);
        }
        reaches
    }
}
