use std::fmt;
use std::hash::Hash;

use crate::{Moves, Roll};

/// A player's place at the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    /// The seat at index 0, shown to people as seat 1.
    pub const FIRST: Self = Self(0);

    /// The seat at `index`, from 0.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The seat counted from 0, for slices.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat counted from 1, for people.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The next seat round a table of `seats`.
    #[inline]
    pub const fn next(self, seats: usize) -> Self {
        if self.number() >= seats { Self::FIRST } else { Self(self.0.wrapping_add(1)) }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.number())
    }
}

/// The rules of a dice game. Every method is a pure function.
///
/// A game goes in steps: one roll of equally likely faces, then one of the moves that the roll
/// allows. Where there are several, the mover's [`Strategy`](crate::Strategy) chooses.
pub trait Game: Sync {
    /// All that matters between two steps, whose turn it is included.
    type State: Copy + Eq + Hash + fmt::Debug + Send + Sync;
    /// What a player does with a roll; `()` in a game without choices.
    type Move: Copy + Eq + fmt::Debug + Send + Sync;

    /// The number of ways in which the game can end.
    fn outcomes(&self) -> usize;

    /// The state before the first roll.
    fn start(&self) -> Self::State;

    /// How the game has ended, below [`outcomes`](Self::outcomes); `None` while it goes on.
    fn outcome(&self, state: Self::State) -> Option<usize>;

    /// The legal moves, at least one. Perfect play prefers the earlier of two equally good ones.
    fn moves(&self, state: Self::State, roll: Roll) -> Moves<Self::Move>;

    /// The state after a roll and one of its legal moves.
    fn play(&self, state: Self::State, roll: Roll, chosen: Self::Move) -> Self::State;

    /// The faces of the die. Two dice are one die of 36 faces.
    fn faces(&self) -> u8 {
        6
    }

    /// The number of players who make choices. A team that plays as one is one seat.
    fn seats(&self) -> usize {
        1
    }

    /// Who rolls next. Turns need not alternate.
    fn mover(&self, _state: Self::State) -> Seat {
        Seat::FIRST
    }

    /// One stand-in for all states that differ only in which piece is which. The solver uses it
    /// when every strategy [is blind](crate::Strategy::is_blind) to that difference.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The size of the range of [`index`](Self::index), if the game has one. States are hashed
    /// otherwise, which is slower.
    fn index_len(&self) -> Option<usize> {
        None
    }

    /// A different number below [`index_len`](Self::index_len) for each state in which the game
    /// goes on. The solver is fastest when most moves raise it.
    fn index(&self, _state: Self::State) -> usize {
        0
    }
}
