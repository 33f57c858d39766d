use dice_core::{Dice, Game, Roll, decide};

use crate::{Error, Move, Position, Race, Rules};

/// One player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The position before it, which names the mover.
    pub before: Position,
    /// The roll.
    pub roll: Roll,
    /// What the mover did with it.
    pub chosen: Move,
    /// The position after it.
    pub after: Position,
}

impl Turn {
    /// The change to each seat's square, before the floor at 0 applies.
    pub fn changes(&self) -> Vec<i16> {
        let (mut changes, roll) =
            (vec![0; self.before.squares().len()], i16::from(self.roll.get()));
        match self.chosen {
            Move::Forward => changes[self.before.mover().index()] = roll,
            Move::Knock(victim) => changes[victim.index()] = -roll,
        }
        changes
    }
}

/// One game, a turn at a time.
#[derive(Clone)]
pub struct Playthrough<'a> {
    race: &'a Race,
    position: Position,
    dice: Dice,
}

impl<'a> Playthrough<'a> {
    /// A game whose rolls, and whose strategies' random picks, follow from `seed`.
    pub fn new(race: &'a Race, seed: u64) -> Self {
        Self { race, position: race.rules().start(), dice: Dice::seeded(seed) }
    }

    /// The position as it stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Rolls the die.
    pub fn roll(&mut self) -> Roll {
        self.dice.roll(Rules::FACES)
    }

    /// The mover's strategy plays `roll`.
    pub fn play(&mut self, roll: Roll) -> Result<Turn, Error> {
        self.check(roll)?;
        let strategy = self.race.strategies()[self.position.mover().index()];
        let chosen = decide(self.race.rules(), strategy, self.position, roll, &mut self.dice)?;
        self.play_move(roll, chosen)
    }

    /// The mover plays `roll` as `chosen`, whatever its strategy would do.
    pub fn play_move(&mut self, roll: Roll, chosen: Move) -> Result<Turn, Error> {
        self.check(roll)?;
        let before = self.position;
        if !self.race.rules().moves(before, roll).contains(&chosen) {
            return Err(not_allowed(format!("{chosen:?} is no legal move for {}", before.mover())));
        }
        self.position = before.after(roll, chosen);
        Ok(Turn { before, roll, chosen, after: self.position })
    }

    fn check(&self, roll: Roll) -> Result<(), Error> {
        match self.position.winner() {
            Some(winner) => Err(not_allowed(format!("{winner} has already won"))),
            None if roll.get() > Rules::FACES => Err(not_allowed(format!("the die has no {roll}"))),
            None => Ok(()),
        }
    }
}

fn not_allowed(why: String) -> Error {
    dice_core::Error::Question(why).into()
}
