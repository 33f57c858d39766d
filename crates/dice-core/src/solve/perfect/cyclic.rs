//! Perfect play in games that can return to a state.
//!
//! The moves are found by any means, and then put to the test: with one side held to its moves,
//! a proven ceiling on what the other side can reach is a bound on the game's value.

use super::{Aim, IsFor, Solution, narrow, stalls};
use crate::Error;
use crate::solve::MAX_ERROR;
use crate::solve::blocks::Blocks;
use crate::solve::budget::Budget;
use crate::solve::graph::Graph;
use crate::solve::values::{CERTAIN, Equations, SLACK, to_chance};

/// Moves whose values are this close, about 1e-17, count as equal.
const TIE: i128 = SLACK << 20;
const MAX_IMPROVEMENTS: usize = 100;
const MAX_GUESSING_SWEEPS: usize = 2_000;
const GUESS_TOLERANCE: f64 = 1e-14;

pub(super) fn solve(
    graph: &Graph,
    blocks: &Blocks,
    aim: &Aim,
    is_for: IsFor,
    budget: &mut Budget,
) -> Result<Solution, Error> {
    let is_against: IsFor = &|seat| !is_for(seat);
    let mut best = graph.clone();
    for goal in aim.goals() {
        let values = match best.choosers().any(is_against) {
            true => contested_values(&best, blocks, goal, is_for, budget)?,
            false => ceilings(&best, |sink| goal.contains(&sink), budget)?,
        };
        best = narrow::to_best(&best, &values, is_for, &|_| true, is_tie);
    }
    let chosen = narrow::to_progress(&narrow::to_progress(&best, is_for), is_against);
    drop(best);

    let goal = &aim.goals()[0];
    let low = floors(&narrow::to_chosen(graph, &chosen, is_for), goal, budget)?;
    let free_to_try = narrow::to_chosen(graph, &chosen, is_against);
    let high = ceilings(&free_to_try, |sink| goal.contains(&sink), budget)?;
    let gap = low.iter().zip(&high).map(|(low, high)| high - low).fold(0, i128::max);
    let error_bound = to_chance(gap) + 2.0 * f64::EPSILON;
    if error_bound > MAX_ERROR {
        return Err(Error::NotProven);
    }
    Ok(Solution { chosen, chances: low.into_iter().map(to_chance).collect(), error_bound })
}

fn is_tie(a: &i128, b: &i128) -> bool {
    (a - b).abs() <= TIE
}

/// For each node, a proven ceiling on the chance of a sink that `is_sought`, if every choice that
/// is left serves that end.
///
/// Each step is paid a little more than the equations may be missed by, so no node is worth less
/// than its best successors. Any such values lie above the true ones.
fn ceilings(
    graph: &Graph,
    is_sought: impl Fn(usize) -> bool,
    budget: &mut Budget,
) -> Result<Vec<i128>, Error> {
    let collapsed = stalls::collapse(graph, budget)?;
    let graph = collapsed.as_ref().unwrap_or(graph);
    let equations = Equations { graph, reward: SLACK, tolerance: SLACK };
    let worth = |sink| if is_sought(sink) { CERTAIN } else { 0 };
    let mut values = equations.solve(&Blocks::of(graph), worth, budget)?;
    values.iter_mut().for_each(|value| *value = CERTAIN.min(*value));
    Ok(values)
}

/// For each node, a proven floor on the chance of `goal`, if every choice that is left opposes it.
fn floors(graph: &Graph, goal: &[usize], budget: &mut Budget) -> Result<Vec<i128>, Error> {
    let missed = ceilings(graph, |sink| !goal.contains(&sink), budget)?;
    Ok(missed.into_iter().map(|value| CERTAIN - value).collect())
}

/// Hoffman and Karp's iteration: improve one side's moves against the other's best reply.
fn contested_values(
    graph: &Graph,
    blocks: &Blocks,
    goal: &[usize],
    is_for: IsFor,
    budget: &mut Budget,
) -> Result<Vec<i128>, Error> {
    let mut values = guess(graph, blocks, goal, is_for, budget)?;
    for _ in 0..MAX_IMPROVEMENTS {
        let best = narrow::to_best(graph, &values, is_for, is_for, is_tie);
        let held = narrow::to_progress(&best, is_for);
        drop(best);
        values = floors(&held, goal, budget)?;
        let is_best = |node: usize| {
            graph.branches(node).zip(held.edges(node)).all(|(branch, taken)| {
                is_tie(narrow::best_of(branch, &values, true), &values[taken.to()])
            })
        };
        if graph.states().filter(|&node| is_for(graph.mover(node))).all(is_best) {
            break;
        }
    }
    Ok(values)
}

/// Plain value iteration, which proves nothing but usually finds the right moves.
fn guess(
    graph: &Graph,
    blocks: &Blocks,
    goal: &[usize],
    is_for: IsFor,
    budget: &mut Budget,
) -> Result<Vec<i128>, Error> {
    let mut values = vec![0.0; graph.len()];
    goal.iter().for_each(|&outcome| values[outcome] = 1.0);
    for block in blocks.last_first() {
        for _ in 0..MAX_GUESSING_SWEEPS {
            let mut change = 0.0_f64;
            for node in block.iter().rev().map(|&node| node as usize) {
                let better = if is_for(graph.mover(node)) { f64::max } else { f64::min };
                let worth = graph.branches(node).map(|branch| {
                    let best = branch.iter().map(|edge| values[edge.to()]).reduce(better);
                    best.unwrap_or(0.0) * f64::from(branch[0].weight)
                });
                let value = worth.sum::<f64>() / f64::from(graph.total(node));
                change = change.max(value - std::mem::replace(&mut values[node], value));
                budget.spend(graph.edges(node).len())?;
            }
            if change <= GUESS_TOLERANCE {
                break;
            }
        }
    }
    Ok(values.into_iter().map(|value| (value * CERTAIN as f64) as i128).collect())
}
