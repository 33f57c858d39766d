//! One game as it goes, roll by roll, with its odds.

use std::collections::HashMap;

use anyhow::Result;
use dice_core::{Dice, Game, OnProgress, Roll, SILENT, decide};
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
    /// The odds that were worked out ahead. Any others take a solve each.
    foreseen: HashMap<River, ByOutcome<f64>>,
    pub river: River,
    pub rolls: u64,
    pub last: Option<Turn>,
    /// `None` on a board too large to solve.
    pub odds: Option<ByOutcome<f64>>,
}

impl Round {
    /// A game for a person, whose odds assume the best free moves.
    pub fn new(setup: Setup, progress: OnProgress) -> Result<Self> {
        let player = Player::new(setup, Strategy::Optimal, progress).map_err(with_remedy)?;
        Ok(Self::start(player, HashMap::new()))
    }

    /// A game that will [roll alone](Self::roll_alone) with `dice`. Its course is known, so one
    /// solve serves all its rolls; on the largest boards that saves minutes.
    pub fn foreseen(
        setup: Setup,
        strategy: Strategy,
        mut dice: Dice,
        progress: OnProgress,
    ) -> Result<Self> {
        let player = Player::new(setup, strategy, progress).map_err(with_remedy)?;
        let mut rivers = vec![setup.start()];
        while let Some(&river) = rivers.last().filter(|river| river.outcome().is_none()) {
            let (roll, piece) = step(&player, river, &mut dice)?;
            rivers.push(player.rules().play(river, roll, piece));
        }
        let odds = player.odds_from(&rivers, progress).unwrap_or_default();
        Ok(Self::start(
            player,
            rivers.into_iter().zip(odds.iter().map(|odds| odds.chances)).collect(),
        ))
    }

    fn start(player: Player, foreseen: HashMap<River, ByOutcome<f64>>) -> Self {
        let river = player.rules().start();
        let round = Self { player, foreseen, river, rolls: 0, last: None, odds: None };
        Self { odds: round.odds_from(river), ..round }
    }

    pub fn setup(&self) -> Setup {
        self.player.rules().setup()
    }

    pub fn strategy(&self) -> Strategy {
        self.player.strategy()
    }

    /// Rolls, and moves unless there is a choice to make.
    pub fn roll(&mut self, dice: &mut Dice) {
        let rules = *self.player.rules();
        let roll = dice.roll(rules.faces());
        self.show(roll);
        match *rules.moves(self.river, roll) {
            [only] => self.play(only),
            _ => self.odds = self.advice().and_then(|best| self.odds_after(best)),
        }
    }

    /// Rolls, and leaves any choice to the strategy.
    pub fn roll_alone(&mut self, dice: &mut Dice) -> Result<()> {
        let (roll, piece) = step(&self.player, self.river, dice)?;
        self.show(roll);
        self.play(piece);
        Ok(())
    }

    /// The fish that may take the free move, if one is waiting.
    pub fn choices(&self) -> Vec<u8> {
        let moves = self.waiting().map(|roll| self.player.rules().moves(self.river, roll));
        let fish = |piece: &Move| if let Move::Fish(fish) = piece { Some(*fish) } else { None };
        moves.iter().flat_map(|moves| moves.iter()).filter_map(fish).collect()
    }

    /// What the strategy would do with the free move, if one is waiting.
    pub fn advice(&self) -> Option<Move> {
        let (player, roll) = (&self.player, self.waiting()?);
        dice_core::Strategy::choose(player, player.rules(), self.river, roll).ok()?.first().copied()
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

    fn show(&mut self, roll: Roll) {
        self.rolls += 1;
        self.last = Some(Turn { before: self.river, roll, moved: None });
    }

    fn waiting(&self) -> Option<Roll> {
        self.last.filter(|turn| turn.moved.is_none()).map(|turn| turn.roll)
    }

    fn odds_from(&self, river: River) -> Option<ByOutcome<f64>> {
        let solve = || Some(self.player.odds_from(&[river], SILENT).ok()?.first()?.chances);
        self.foreseen.get(&river).copied().or_else(solve)
    }
}

fn step(player: &Player, river: River, dice: &mut Dice) -> Result<(Roll, Move)> {
    let roll = dice.roll(player.rules().faces());
    Ok((roll, decide(player.rules(), player, river, roll, dice)?))
}
