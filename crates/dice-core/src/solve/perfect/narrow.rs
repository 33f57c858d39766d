//! Taking moves away from a graph. Its nodes and branches stay as they are.

use super::IsFor;
use crate::explore::Node;
use crate::solve::graph::{Edge, Graph};

/// The value of the branch's best edge, for a mover who is for the aim or against it.
#[inline]
pub(super) fn best_of<'a, V: Ord>(branch: &[Edge], values: &'a [V], is_for: bool) -> &'a V {
    let others = branch[1..].iter().map(|edge| &values[edge.to()]);
    others.fold(
        &values[branch[0].to()],
        |best, other| {
            if is_for { best.max(other) } else { best.min(other) }
        },
    )
}

/// Keeps, for the seats that `is_narrowed`, the edges whose value `is_tie` with the best.
pub(super) fn to_best<V: Ord>(
    graph: &Graph,
    values: &[V],
    is_for: IsFor,
    is_narrowed: IsFor,
    is_tie: impl Fn(&V, &V) -> bool,
) -> Graph {
    graph.rebuilt(|node, narrowed| {
        let mover = graph.mover(node);
        if !is_narrowed(mover) {
            return narrowed.push_edges(graph.edges(node));
        }
        for branch in graph.branches(node) {
            let best = best_of(branch, values, is_for(mover));
            let ties = branch.iter().filter(|edge| is_tie(&values[edge.to()], best));
            narrowed.push_branch(branch[0].weight, ties.map(|edge| edge.target));
        }
    })
}

/// Keeps the first edge of each branch.
pub(super) fn to_first(graph: &Graph) -> Graph {
    graph.rebuilt(|node, narrowed| {
        graph.branches(node).for_each(|branch| narrowed.push_edges(&branch[..1]));
    })
}

/// Keeps the edges of `chosen` for the seats that `is_bound`, and all of `graph` for the others.
pub(super) fn to_chosen(graph: &Graph, chosen: &Graph, is_bound: IsFor) -> Graph {
    graph.rebuilt(|node, narrowed| {
        narrowed.push_edges(if is_bound(graph.mover(node)) { chosen } else { graph }.edges(node));
    })
}

/// Keeps one edge of each branch for the seats that `is_choosing`: the first, except where only a
/// later one leaves a way to end the game whatever the others do. A move that merely keeps the
/// value may never win.
pub(super) fn to_progress(graph: &Graph, is_choosing: IsFor) -> Graph {
    let mut can_end: Vec<bool> = (0..graph.len()).map(|node| node < graph.endless()).collect();
    let mut escapes: Vec<Option<Node>> = vec![None; graph.len()];
    let mut stuck: Vec<usize> = graph.states().rev().collect();
    let mut may_escape = false;
    loop {
        let before = stuck.len();
        stuck.retain(|&node| {
            let is_choosing = is_choosing(graph.mover(node));
            let ends = |edge: &Edge| can_end[edge.to()];
            let mut found = graph.branches(node).any(|branch| match is_choosing {
                true => ends(&branch[0]),
                false => branch.iter().all(ends),
            });
            if !found && is_choosing && may_escape {
                escapes[node] =
                    graph.edges(node).iter().find(|edge| ends(edge)).map(|edge| edge.target);
                found = escapes[node].is_some();
            }
            can_end[node] = found;
            !found
        });
        if may_escape && stuck.len() == before {
            break;
        }
        may_escape = stuck.len() == before;
    }
    graph.rebuilt(|node, narrowed| {
        if !is_choosing(graph.mover(node)) {
            return narrowed.push_edges(graph.edges(node));
        }
        for branch in graph.branches(node) {
            let escape = branch.iter().find(|edge| Some(edge.target) == escapes[node]);
            narrowed.push_branch(branch[0].weight, [escape.unwrap_or(&branch[0]).target]);
        }
    })
}
