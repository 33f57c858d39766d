//! One game as it goes, roll by roll, with its odds.

use anyhow::Result;
use dice_core::{Dice, Game, Roll, SILENT, decide};
use fish::{ByOutcome, Move, Player, River, Setup, Strategy};

use crate::fish::setup::with_remedy;

/// A roll, and what came of it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub before: River,
    pub roll: Roll,
    /// `None` while a free move waits for its fish.
    pub moved: Option<Move>,
}

pub struct Round {
    player: Player,
    pub river: River,
    pub rolls: u64,
    pub last: Option<Turn>,
    /// `None` on a board too large to solve.
    pub odds: Option<ByOutcome<f64>>,
}

impl Round {
    /// A game whose odds assume that `strategy` gives out the free moves.
    pub fn new(setup: Setup, strategy: Strategy) -> Result<Self> {
        let player = Player::new(setup, strategy, SILENT).map_err(with_remedy)?;
        let mut round = Self { player, river: setup.start(), rolls: 0, last: None, odds: None };
        round.odds = round.odds_from(round.river);
        Ok(round)
    }

    pub fn setup(&self) -> Setup {
        self.player.rules().setup()
    }

    pub fn strategy(&self) -> Strategy {
        self.player.strategy()
    }

    /// Rolls, and moves unless there is a choice to make.
    pub fn roll(&mut self, dice: &mut Dice) {
        let rules = self.player.rules();
        let roll = dice.roll(rules.faces());
        let moves = rules.moves(self.river, roll);
        self.rolls += 1;
        self.last = Some(Turn { before: self.river, roll, moved: None });
        if let [only] = *moves {
            self.play(only);
        }
    }

    /// Rolls, and leaves any choice to the strategy.
    pub fn roll_alone(&mut self, dice: &mut Dice) -> Result<()> {
        self.roll(dice);
        if let Some(chosen) = self.advice(dice)? {
            self.play(chosen);
        }
        Ok(())
    }

    /// The fish that may take the free move, if one is waiting.
    pub fn choices(&self) -> Vec<u8> {
        let moves = self.waiting().map(|roll| self.player.rules().moves(self.river, roll));
        let fish = |piece: &Move| if let Move::Fish(fish) = piece { Some(*fish) } else { None };
        moves.iter().flat_map(|moves| moves.iter()).filter_map(fish).collect()
    }

    /// What the strategy would do with the free move, if one is waiting.
    pub fn advice(&self, dice: &mut Dice) -> Result<Option<Move>> {
        let ask = |roll| decide(self.player.rules(), &self.player, self.river, roll, dice);
        Ok(self.waiting().map(ask).transpose()?)
    }

    /// The odds if `piece` takes the free move that is waiting.
    pub fn odds_after(&self, piece: Move) -> Option<ByOutcome<f64>> {
        self.odds_from(self.player.rules().play(self.river, self.waiting()?, piece))
    }

    /// Moves `piece` with the roll that is waiting.
    pub fn play(&mut self, piece: Move) {
        let Some(roll) = self.waiting() else { return };
        self.last = Some(Turn { before: self.river, roll, moved: Some(piece) });
        self.river = self.player.rules().play(self.river, roll, piece);
        self.odds = self.odds_from(self.river);
    }

    fn waiting(&self) -> Option<Roll> {
        self.last.filter(|turn| turn.moved.is_none()).map(|turn| turn.roll)
    }

    fn odds_from(&self, river: River) -> Option<ByOutcome<f64>> {
        self.player.odds_from(river).ok().map(|odds| odds.chances)
    }
}
