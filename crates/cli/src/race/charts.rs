//! The charts of the race.

use dice_core::Seat;
use dice_core::stats::Interval;
use race::{Move, Position};

use super::{advise, odds, simulate, tournament};
use crate::chart::{
    self, Axis, Bar, Bars, Chart, Graph, Hue, Ink, Mark, Matrix, Patch, Picture, Plot, Shape,
    leaders, short_name,
};
use crate::report::figures::common_decimals;
use crate::report::text::{counted, percent};

pub fn odds(answer: &odds::Answer) -> Picture {
    let seats = answer.odds.wins.iter().map(|&share| (share, None));
    let plot = wins_by_seat(&answer.names, seats, answer.odds.unfinished, 1);
    let note = format!("Exact odds of a race to {}.", answer.goal);
    let lengths = answer.lengths.as_ref().map(|lengths| chart::lengths(lengths, "turn"));
    Picture::stack([Chart::new(answer.finding(), note, plot)].into_iter().chain(lengths))
}

pub fn simulate(answer: &simulate::Answer) -> Chart {
    let (tally, run) = (&answer.tally, answer.run);
    let seats = tally.shares().into_iter().zip(tally.intervals().into_iter().map(Some));
    let unfinished = tally.unfinished as f64 / run.games as f64;
    let plot = wins_by_seat(&answer.names, seats, unfinished, common_decimals(tally.intervals()));
    let note = format!("A race to {}, with seed {}.", answer.goal, run.seed);
    Chart::new(answer.finding(), note, plot).key(Mark::Interval, "95% interval")
}

fn wins_by_seat(
    names: &[String],
    seats: impl Iterator<Item = (f64, Option<Interval>)>,
    unfinished: f64,
    decimals: usize,
) -> Plot {
    let bar = |label: String, share, ink| Bar::new(label, share, ink, percent(share, decimals));
    let seats = names.iter().zip(seats).enumerate().map(|(seat, (name, (share, interval)))| Bar {
        interval,
        ..bar(format!("{} {name}", seat + 1), share, Ink::Solid(Hue::nth(seat)))
    });
    let rest = (unfinished > 0.0).then(|| bar("unfinished".to_owned(), unfinished, Ink::Neutral));
    Plot::Rows(Bars::new("seat and strategy", Axis::share("share of games won"), seats.chain(rest)))
}

pub fn tournament(answer: &tournament::Answer) -> Picture {
    let bars = answer.standings.iter().map(|standing| {
        let figure = percent(standing.win_rate, answer.decimals().min(1));
        let bar = Bar::new(&standing.strategy, standing.win_rate, Ink::Solid(Hue::Green), figure);
        Bar { interval: standing.interval, ..bar }
    });
    let bars = Bars::new("strategy", Axis::share("share of its games won"), bars);
    let method = answer.run.map_or("exact".to_owned(), |run| {
        format!("{} for each, seed {}", counted(run.games, "simulated game"), run.seed)
    });
    let note = format!("A race to {}, over every order of seats; {method}.", answer.goal);
    let mut standings =
        Chart::new(answer.finding(), note, Plot::Rows(bars.around(1.0 / answer.seats as f64)))
            .key(Mark::Baseline, "an even share");
    if answer.run.is_some() {
        standings = standings.key(Mark::Interval, "95% interval");
    }
    Picture::stack([standings].into_iter().chain((answer.seats == 2).then(|| duels(answer))))
}

/// A lead of less than this does not show in the figures.
const LEVEL: f64 = 0.001;

/// Who beats whom.
fn duels(answer: &tournament::Answer) -> Chart {
    let names: Vec<String> = answer.standings.iter().map(|one| one.strategy.clone()).collect();
    let share = |row: &str, column: &str| answer.results.share_against(row, column);
    let lead = |(row, column): (&String, &String)| Some(share(row, column)? - share(column, row)?);
    let pairs = names.iter().flat_map(|row| names.iter().map(move |column| (row, column)));
    let (widest, most) = leaders(pairs, lead).unwrap_or_default();
    let cell = |row, column| {
        let lean = lead((row, column))? / most.max(0.1);
        Some((lean, percent(share(row, column)?, answer.decimals().min(1))))
    };
    let cells = names.iter().map(|row| names.iter().map(|column| cell(row, column)).collect());
    let beats_all = |row| names.iter().filter_map(|other| lead((row, other))).all(|by| by > LEVEL);
    let title = match (names.iter().find(|row| beats_all(row)), widest.first()) {
        (Some(row), _) => format!("{} beats every other strategy", short_name(row)),
        (_, Some((row, column))) if most > LEVEL => {
            format!("The clearest win is {} over {}", short_name(row), short_name(column))
        }
        _ => "No strategy beats another".to_owned(),
    };
    let matrix = Matrix {
        rows_are: "this strategy".to_owned(),
        columns_are: "against this one".to_owned(),
        cells: cells.collect(),
        names: names.clone(),
    };
    let note = "Who beats whom: the share of games that each row wins, over both seats.";
    Chart::new(title, note, Plot::Matrix(matrix))
        .key(Mark::Fill(Matrix::AHEAD), "the row wins more")
        .key(Mark::Fill(Matrix::BEHIND), "the column wins more")
}

const FORWARD: Ink = Ink::Pale(Hue::Sky);
const KNOCK: Ink = Ink::Solid(Hue::Orange);
const WINS: Ink = Ink::Solid(Hue::Green);

/// Where perfect play knocks back with this roll, for every pair of squares.
pub fn advise(answer: &advise::Answer) -> Chart {
    let (goal, me, roll) = (answer.position.goal(), answer.position.mover(), answer.roll);
    let ink_at = |mine: usize, theirs: usize| {
        let squares = if me == Seat::FIRST { [mine, theirs] } else { [theirs, mine] };
        let position = Position::new(goal, &squares, me).ok()?;
        if position.is_won_by(roll) {
            return Some(WINS);
        }
        let best = answer.advisor.advise(position, roll)?.best;
        Some(if best == Move::Forward { FORWARD } else { KNOCK })
    };
    let squares = || 0..usize::from(goal.get());
    let map: Vec<Vec<Option<Ink>>> =
        squares().map(|mine| squares().map(|theirs| ink_at(mine, theirs)).collect()).collect();
    let count = |ink| map.iter().flatten().filter(|&&cell| cell == Some(ink)).count() as f64;
    let knocks = percent(count(KNOCK) / (count(KNOCK) + count(FORWARD)), 0);
    let title = format!("With a {roll}, perfect play knocks back in {knocks} of its choices");

    let (mine, theirs) = (answer.position.square(me), answer.position.square(me.next(2)));
    let here = if answer.advice.best == Move::Forward { "go forward" } else { "knock back" };
    let win = percent(answer.advice.win(), 1);
    let axis = |label| Axis::count(label).spanning(-0.5, f64::from(goal.get()) - 0.5);
    let graph = Graph {
        patches: patches(&map),
        pins: vec![((mine.into(), theirs.into()), Shape::Ring, Ink::Text)],
        ..Graph::new(axis("your square"), axis("the opponent's square"))
    };
    let note = format!("Every position of a race to {goal} counts once, however rarely it comes.");
    Chart::new(title, note, Plot::Graph(graph))
        .key(Mark::Fill(KNOCK), "knock back")
        .key(Mark::Fill(FORWARD), "go forward")
        .key(Mark::Fill(WINS), "the roll wins")
        .key(
            Mark::Pin(Shape::Ring, Ink::Text),
            format!("you, on {mine} against {theirs}: {here} and win {win}"),
        )
}

/// A patch for each run of squares with one ink, in each column of the map.
fn patches(map: &[Vec<Option<Ink>>]) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (x, column) in map.iter().enumerate() {
        let (left, mut bottom) = (x as f64 - 0.5, -0.5);
        for run in column.chunk_by(|a, b| a == b) {
            let top = bottom + run.len() as f64;
            patches.extend(run[0].map(|ink| Patch([(left, bottom), (left + 1.0, top)], ink)));
            bottom = top;
        }
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::proof::check;

    #[test]
    fn the_charts_state_the_known_figures() {
        check("race odds run run --lengths", &["1 run 59.8% 2 run 40.2%", "Half of all games"]);
        check("race odds second second second --lengths", &["unfinished", "never end"]);
        check(
            "race simulate run chaos big second waiting drag run big --seed 1 --games 99",
            &["8 big"],
        );
        check("race tournament --goal 12", &["an even share", "Who beats whom"]);
        check("race tournament run big drag --players 3 --games 10 --seed 1", &["95% interval"]);
    }

    #[test]
    fn the_map_marks_the_mover_on_their_own_square() {
        check(
            "race advise --roll 6 --seat 2 3,24",
            &["on 24 against 3: go forward and win 100.0%"],
        );
    }

    #[test]
    fn a_run_of_squares_is_one_patch() {
        let map = [vec![Some(FORWARD); 3], vec![None, Some(KNOCK), Some(KNOCK)]];
        let found: Vec<_> = patches(&map).into_iter().map(|Patch(at, ink)| (at, ink)).collect();
        assert_eq!(
            found,
            [([(-0.5, -0.5), (0.5, 2.5)], FORWARD), ([(0.5, 0.5), (1.5, 2.5)], KNOCK)]
        );
    }
}
