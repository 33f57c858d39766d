//! The charts of the fish game.

use dice_core::stats::Interval;
use fish::{ByOutcome, Outcome, Placement, Ranking};

use super::{compare, fair, odds, simulate, words};
use crate::chart::{self, Axis, Bar, Bars, Chart, Graph, Hue, Ink, Mark, Picture, Plot, Shape};
use crate::report::figures::common_decimals;
use crate::report::text::{counted, grouped, percent};

/// Setups more lopsided than this would only squeeze the fair ones against the axis.
const WIDEST_GAP_SHOWN: f64 = 0.3;

/// Each team's colour, in the charts and on the screens.
pub fn team_ink(team: Outcome) -> Ink {
    match team {
        Outcome::Boat => Ink::Solid(Hue::Red),
        Outcome::Fish => Ink::Solid(Hue::Blue),
        Outcome::Draw => Ink::Neutral,
    }
}

pub fn odds(answer: &odds::Answer) -> Picture {
    let title = format!("{}: {}", words::favourite(&answer.odds), duel(answer.odds.chances, 1));
    let note = format!("Exact odds. {}", words::game(answer.setup, answer.strategy));
    let chart = Chart::new(title, note, outcomes(answer.odds.chances, None, 1));
    let lengths = answer.lengths.as_ref().map(|lengths| chart::lengths(lengths, "roll"));
    Picture::stack([chart].into_iter().chain(lengths))
}

pub fn simulate(answer: &simulate::Answer) -> Chart {
    let (shares, intervals) = (answer.sample.shares, answer.sample.intervals);
    let decimals = common_decimals(intervals.into_array());
    let lead = match shares.boat > shares.fish {
        _ if intervals.boat.overlaps(intervals.fish) => "Too close to call",
        true => "The boat won more",
        false => "The fish won more",
    };
    let (games, game) =
        (counted(answer.run.games, "simulated game"), words::game(answer.setup, answer.strategy));
    let note = format!("{games}, seed {}. {game}", answer.run.seed);
    let plot = outcomes(shares, Some(intervals), decimals);
    Chart::new(format!("{lead}: {}", duel(shares, decimals)), note, plot)
        .key(Mark::Interval, "95% interval")
}

pub fn compare(answer: &compare::Answer) -> Chart {
    // The teams lie against the two ends, where their lengths are easiest to compare.
    let order = [Outcome::Fish, Outcome::Draw, Outcome::Boat];
    let bars = answer.strategies.iter().map(|(strategy, odds)| {
        let part = |team| (odds.chances[team], team_ink(team), percent(odds.chances[team], 1));
        Bar::stack(strategy, order.map(part))
    });
    let axis = Axis::share("share of games").spanning(0.0, 1.0);
    let note = format!("Exact odds on {}. Legacy breaks the rules.", answer.setup);
    let chart = Chart::new(answer.finding(), note, Plot::Rows(Bars::new("strategy", axis, bars)));
    order.into_iter().fold(chart, |chart, team| chart.key(Mark::Fill(team_ink(team)), wins(team)))
}

pub fn fair(answer: &fair::Answer) -> Chart {
    let ranking = &answer.ranking;
    let few_draws = format!("at most {} draws", percent(Ranking::FEW_DRAWS, 0));
    let picks = [
        (ranking.few_draws(), Shape::Diamond, Hue::Orange, format!("fairest with {few_draws}")),
        (ranking.easy(), Shape::Ring, Hue::Blue, "fairest that is easy to lay out".to_owned()),
        (ranking.placements().first(), Shape::Triangle, Hue::Slate, "smallest gap".to_owned()),
    ];
    let picks: Vec<_> = (picks.into_iter())
        .filter_map(|(pick, shape, hue, why)| Some((pick?, shape, Ink::Solid(hue), why)))
        .collect();

    let point = |placement: &Placement| (placement.odds.chances.draw, placement.odds.gap());
    let widest = picks.iter().map(|(pick, ..)| pick.odds.gap()).fold(WIDEST_GAP_SHOWN, f64::max);
    let all = ranking.placements();
    let dots: Vec<_> = all.iter().map(point).filter(|&(_, gap)| gap <= widest).collect();
    let note = format!(
        "A dot for each setup with a gap of up to {}: {} of {}. Fair games are at the bottom, and \
         games that someone wins on the left.",
        percent(widest, 0),
        grouped(dots.len() as u64),
        grouped(all.len() as u64)
    );
    let title =
        ranking.recommended().map_or("No setup is within those limits".to_owned(), |best| {
            format!("The one to play is {}: {}", best.setup, duel(best.odds.chances, 1))
        });
    let pins = picks.iter().map(|&(pick, shape, ink, _)| (point(pick), shape, ink)).collect();
    let draws = Axis::share("chance of a draw").spanning(0.0, Ranking::FEW_DRAWS);
    let axes = Graph::new(draws, Axis::share("gap between the boat's and the fish's chances"));
    let chart = Chart::new(title, note, Plot::Graph(Graph { dots, pins, ..axes }));
    picks.into_iter().fold(chart, |chart, (pick, shape, ink, why)| {
        chart.key(Mark::Pin(shape, ink), format!("{why}: {}", pick.setup))
    })
}

fn outcomes(
    shares: ByOutcome<f64>,
    intervals: Option<ByOutcome<Interval>>,
    decimals: usize,
) -> Plot {
    let bar = |team| Bar {
        interval: intervals.map(|intervals| intervals[team]),
        ..Bar::new(wins(team), shares[team], team_ink(team), percent(shares[team], decimals))
    };
    Plot::Rows(Bars::new("outcome", Axis::share("share of games"), Outcome::ALL.map(bar)))
}

/// An outcome as a label.
pub fn wins(team: Outcome) -> &'static str {
    match team {
        Outcome::Boat => "boat wins",
        Outcome::Fish => "fish win",
        Outcome::Draw => "draw",
    }
}

/// "boat 52.9%, fish 35.7%"
fn duel(shares: ByOutcome<f64>, decimals: usize) -> String {
    format!("boat {}, fish {}", percent(shares.boat, decimals), percent(shares.fish, decimals))
}

#[cfg(test)]
mod tests {
    use crate::chart::proof::check;

    #[test]
    fn the_charts_state_the_known_figures() {
        // Published, from 100,000 games: 52,941 for the boat and 35,703 for the fish.
        check("fish odds --lengths", &["This game favours the boat", "fish 35.7%", "99% within"]);
        check("fish simulate --seed 1", &["The boat won more", "95% interval"]);
        check("fish simulate --seed 1 --games 1", &["Too close to call"]);
        // Published for legacy: 53,464, 34,000 and 12,536.
        check("fish compare", &["legacy 34.0% 12.4% 53.6%"]);
        check("fish fair --count 3", &["The one to play is 13 tiles, fish on 6,7,7"]);
    }

    #[test]
    fn a_search_that_finds_little_or_nothing_still_has_a_chart() {
        check("fish fair --tiles 3", &["1 of 1"]);
        check("fish fair --max-draw 0", &["No setup is within those limits"]);
    }
}
