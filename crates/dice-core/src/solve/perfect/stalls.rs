//! Regions in which the choices can keep a game going for ever: maximal end components.
//!
//! In such a region any value at all solves the equations, so no ceiling below 1 can be proven
//! until the region is replaced by the one choice that it amounts to: which way out, if any.

use crate::Error;
use crate::explore::Node;
use crate::solve::blocks::Blocks;
use crate::solve::budget::Budget;
use crate::solve::graph::Graph;

/// The graph in which one node of each region chooses among the region's exits and the endless
/// sink, and the others lead to that node. `None` if there is no such region.
pub(super) fn collapse(graph: &Graph, budget: &mut Budget) -> Result<Option<Graph>, Error> {
    let (regions, region_of) = find(graph, budget)?;
    let regions: Vec<&[Node]> = regions.last_first().collect();
    if regions.is_empty() {
        return Ok(None);
    }
    Ok(Some(graph.rebuilt(|node, collapsed| {
        match region_of[node].map(|region| regions[region as usize]) {
            None => collapsed.push_edges(graph.edges(node)),
            Some(members) if members[0] as usize != node => collapsed.push_branch(1, [members[0]]),
            Some(members) => {
                let edges = members.iter().flat_map(|&member| graph.edges(member as usize));
                let exits = edges.filter(|edge| region_of[edge.to()] != region_of[node]);
                let stay = graph.endless() as Node;
                collapsed.push_branch(1, exits.map(|edge| edge.target).chain([stay]));
            }
        }
    })))
}

/// Drops the nodes that some roll forces out of their region, splits the rest into strongly
/// connected regions, and repeats until nothing is dropped.
fn find(graph: &Graph, budget: &mut Budget) -> Result<(Blocks, Vec<Option<u32>>), Error> {
    let mut region_of: Vec<Option<u32>> = vec![None; graph.len()];
    graph.states().for_each(|node| region_of[node] = Some(0));
    let mut kept: Vec<usize> = graph.states().rev().collect();
    let mut split = None;
    loop {
        let mut is_stable = true;
        loop {
            budget.spend(kept.iter().map(|&node| graph.edges(node).len()).sum())?;
            let before = kept.len();
            kept.retain(|&node| {
                let stays = |target: usize| region_of[target] == region_of[node];
                let can_stay =
                    graph.branches(node).all(|branch| branch.iter().any(|e| stays(e.to())));
                region_of[node] = region_of[node].filter(|_| can_stay);
                can_stay
            });
            if kept.len() == before {
                break;
            }
            is_stable = false;
        }
        if is_stable && let Some(regions) = split {
            return Ok((regions, region_of));
        }
        let regions = Blocks::among(graph, |node| region_of[node].is_some());
        for (region, members) in (0..).zip(regions.last_first()) {
            members.iter().for_each(|&member| region_of[member as usize] = Some(region));
        }
        split = Some(regions);
    }
}
