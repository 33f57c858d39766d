use std::collections::BTreeMap;

use dice_core::{Game, OnProgress, Roll, Seat};

use crate::{Advisor, Analysis, Error, Goal, Move, Original, Player, Race, Rules, Tournament};

/// A move that costs less than this is as good as perfect.
const NO_COST: f64 = 1e-9;

/// How good a strategy is between two players. Every share is exact, and the mean of both seats.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Its share of wins against each of the six originals.
    pub against: Vec<(Original, f64)>,
    /// The share that the best reply to it wins.
    pub best_reply: f64,
    /// Its place, from 1, in a tournament with the originals.
    pub place: usize,
    /// The number of strategies in that tournament.
    pub entrants: usize,
    /// Where it parts from perfect play, the costliest over a whole game first.
    pub mistakes: Vec<Mistake>,
}

/// A move that is worse than the perfect one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The strategy's square.
    pub mine: u8,
    /// The opponent's square.
    pub theirs: u8,
    /// The roll.
    pub roll: Roll,
    /// Whether it knocks where it should go forward, or else the other way round.
    pub knocks: bool,
    /// The chance to win that it throws away each time.
    pub cost: f64,
    /// How often it is made in a game against perfect play, on average.
    pub per_game: f64,
}

impl Rating {
    /// Rates `player` in a race to `goal`.
    pub fn new(player: &Player, goal: Goal, progress: OnProgress) -> Result<Self, Error> {
        let share = |one: &Player, other: &Player| {
            let odds = |players: [&Player; 2]| {
                Race::new(goal, &players.map(Player::clone), progress)?.odds()
            };
            Ok::<_, Error>((odds([one, other])?.wins[0] + odds([other, one])?.wins[1]) / 2.0)
        };
        let best_reply = share(&Player::BEST, player)?;
        let against =
            Original::ALL.into_iter().map(|other| Ok((other, share(player, &other.into())?)));
        let against = against.collect::<Result<_, Error>>()?;

        let name = player.to_string();
        let mut field = Player::originals();
        field.retain(|other| other.to_string() != name);
        field.insert(0, player.clone());
        let standings = Tournament::new(goal, &field, 2)?.solve(progress)?.standings();
        let place = standings.iter().take_while(|standing| standing.strategy != name).count() + 1;
        let mistakes = mistakes(player, goal, progress)?;
        Ok(Self { against, best_reply, place, entrants: field.len(), mistakes })
    }
}

fn mistakes(player: &Player, goal: Goal, progress: OnProgress) -> Result<Vec<Mistake>, Error> {
    let advisor = Advisor::new(goal, progress)?;
    let mut found = BTreeMap::new();
    for me in [Seat::FIRST, Seat::new(1)] {
        let mut players = [Player::OPTIMAL; 2];
        players[me.index()] = player.clone();
        let race = Race::new(goal, &players, progress)?;
        let (rules, strategy) = (race.rules(), race.strategies()[me.index()]);
        let visits = Analysis::new(&race, progress)?.visits()?;
        for (position, visits) in visits.into_iter().filter(|(position, _)| position.mover() == me)
        {
            let (mine, theirs) = (position.square(me), position.square(me.next(2)));
            for roll in Roll::all(rules.faces()).filter(|&roll| !position.is_won_by(roll)) {
                let Some(advice) = advisor.advise(position, roll) else { continue };
                let chosen =
                    strategy.choose(rules, position, roll).map_err(dice_core::Error::Strategy)?;
                let per_game = visits / 2.0 / f64::from(Rules::FACES) / chosen.len() as f64;
                for &one in chosen.iter().filter(|&&one| advice.cost(one) > NO_COST) {
                    let (knocks, cost) = (one != Move::Forward, advice.cost(one));
                    let new = Mistake { mine, theirs, roll, knocks, cost, per_game: 0.0 };
                    found.entry((mine, theirs, roll)).or_insert(new).per_game += per_game;
                }
            }
        }
    }
    let mut mistakes: Vec<Mistake> = found.into_values().collect();
    mistakes.sort_by(|a, b| (b.cost * b.per_game).total_cmp(&(a.cost * a.per_game)));
    Ok(mistakes)
}
