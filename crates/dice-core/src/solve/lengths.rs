use super::Odds;
use super::budget::Budget;
use super::graph::Graph;
use crate::Error;

/// The shares of games that [`Lengths`] names.
const SHARES: [f64; 3] = [0.5, 0.9, 0.99];
/// A share that is met exactly, as 1/2 can be, must not be missed by rounding.
const ROUNDING: f64 = 1e-13;
/// Smaller chances are dropped, before they become subnormal numbers, which are slow.
const NEGLIGIBLE: f64 = 1e-200;
const MAX_STEPS: usize = 20_000_000;

/// How many rolls a game takes. A figure is `None` where that share of games never ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lengths {
    /// The fewest rolls by which at least half of all games have ended.
    pub median: Option<u64>,
    /// The same for 90% of games.
    pub p90: Option<u64>,
    /// The same for 99% of games.
    pub p99: Option<u64>,
    /// The chance that a game takes exactly 0, 1, 2… rolls, as far as the last of those figures.
    pub chances: Vec<f64>,
}

impl Lengths {
    /// Moves the whole distribution over the nodes forward, a roll at a time.
    pub(super) fn follow(
        graph: &Graph,
        start: usize,
        odds: &Odds,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        // Nearly every game must be followed for longer than the mean, so don't begin in vain.
        if odds.mean_steps.unwrap_or(0.0) * graph.edge_count() as f64 > budget.limit as f64 {
            return Err(Error::TooMuchWork);
        }
        let (mut now, mut next) = (vec![0.0; graph.len()], vec![0.0; graph.len()]);
        now[start] = 1.0;
        let mut chances = vec![take_ended(graph, &mut now)];
        let mut ended = chances[0];
        let mut rolls = [None; 3];
        for (share, rolls) in SHARES.into_iter().zip(&mut rolls) {
            if 1.0 - odds.endless < share - ROUNDING {
                break;
            }
            while ended < share - ROUNDING {
                if chances.len() > MAX_STEPS {
                    return Err(Error::TooMuchWork);
                }
                budget.spend(roll_once(graph, &mut now, &mut next))?;
                std::mem::swap(&mut now, &mut next);
                let chance = take_ended(graph, &mut now);
                chances.push(chance);
                ended += chance;
            }
            *rolls = Some(chances.len() as u64 - 1);
        }
        let [median, p90, p99] = rolls;
        Ok(Self { median, p90, p99, chances })
    }
}

/// Empties `now` into `next`, and returns the work that it took.
fn roll_once(graph: &Graph, now: &mut [f64], next: &mut [f64]) -> usize {
    let mut work = graph.len();
    for node in graph.states() {
        let chance = std::mem::take(&mut now[node]);
        if chance > NEGLIGIBLE {
            let per_weight = chance / f64::from(graph.total(node));
            let edges = graph.edges(node);
            edges.iter().for_each(|edge| next[edge.to()] += per_weight * f64::from(edge.weight));
            work += edges.len();
        }
    }
    work
}

fn take_ended(graph: &Graph, chances: &mut [f64]) -> f64 {
    chances[..graph.endless()].iter_mut().map(std::mem::take).sum()
}
