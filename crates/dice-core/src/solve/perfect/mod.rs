//! Perfect play, as an ordinary strategy.

mod acyclic;
mod aim;
mod cyclic;
mod narrow;
mod stalls;

pub use aim::Aim;

use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::{Edge, Graph};
use crate::explore::{Node, Space};
use crate::{Error, Game, Moves, Roll, Seat, Strategy, StrategyError};

/// Whether a seat plays for the aim, rather than against it.
type IsFor<'a> = &'a dyn Fn(Seat) -> bool;

struct Solution {
    /// The game's graph with one edge left of each branch.
    chosen: Graph,
    chances: Vec<f64>,
    error_bound: f64,
}

/// Perfect play for every seat that was open, in every state that the game can reach.
///
/// Among equally good moves it takes the first that the rules list, unless that would let the
/// game stall for ever.
pub struct Perfect<G: Game> {
    space: Space<G>,
    graph: Graph,
    solution: Solution,
}

impl<G: Game> Perfect<G> {
    pub(super) fn solve(
        space: Space<G>,
        graph: Graph,
        aim: &Aim,
        is_for: IsFor,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let blocks = Blocks::of(&graph);
        let solution = match acyclic::solve(&graph, &blocks, aim, is_for, budget)? {
            Some(solution) => solution,
            None => cyclic::solve(&graph, &blocks, aim, is_for, budget)?,
        };
        Ok(Self { space, graph, solution })
    }

    /// The chance of reaching the aim from `state`, before its roll. `None` if the game can't get
    /// there.
    pub fn chance(&self, game: &G, state: G::State) -> Option<f64> {
        Some(self.solution.chances[self.space.find(game, state)? as usize])
    }

    /// A proven bound, at most 1e-9, on the error of each [`chance`](Self::chance), and on what any
    /// other play could gain over this one.
    pub fn error_bound(&self) -> f64 {
        self.solution.error_bound
    }

    fn best_move(&self, game: &G, state: G::State, roll: Roll) -> Option<G::Move> {
        let node = self.space.find(game, state)? as usize;
        let legal = game.moves(state, roll);
        let leads_to = |&one: &G::Move| self.space.find(game, game.play(state, roll, one));
        let targets: Moves<Node> = legal.iter().map(leads_to).collect::<Option<_>>()?;
        // Symmetry may have renamed the faces, so the roll's branch is known by where it leads.
        let is_this_roll = |branch: &[Edge]| {
            branch.iter().all(|edge| targets.contains(&edge.target))
                && targets.iter().all(|&target| branch.iter().any(|edge| edge.target == target))
        };
        let mut branches = self.graph.branches(node).zip(self.solution.chosen.edges(node));
        let (_, chosen) = branches.find(|(branch, _)| is_this_roll(branch))?;
        Some(legal[targets.iter().position(|&target| target == chosen.target)?])
    }
}

impl<G: Game> Strategy<G> for Perfect<G> {
    fn choose(
        &self,
        game: &G,
        state: G::State,
        roll: Roll,
    ) -> Result<Moves<G::Move>, StrategyError> {
        let unknown = || format!("perfect play was not worked out for {state:?}");
        Ok(Moves::only(self.best_move(game, state, roll).ok_or_else(unknown)?))
    }

    fn is_blind(&self) -> bool {
        self.space.is_symmetric()
    }
}
