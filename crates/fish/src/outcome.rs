use std::fmt;
use std::ops::Index;

/// How a game ends. As a number, it is the outcome that [`Rules`](crate::Rules) give the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// More than half of the fish are caught.
    Boat,
    /// More than half of the fish are safe.
    Fish,
    /// Half are caught, and half are safe.
    Draw,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 3] = [Self::Boat, Self::Fish, Self::Draw];
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Boat => "boat",
            Self::Fish => "fish",
            Self::Draw => "draw",
        })
    }
}

/// One figure for each outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByOutcome<T> {
    /// For the boat's win.
    pub boat: T,
    /// For the fish's win.
    pub fish: T,
    /// For a draw.
    pub draw: T,
}

impl<T> ByOutcome<T> {
    /// The three figures, in the order of [`Outcome::ALL`].
    pub fn into_array(self) -> [T; 3] {
        [self.boat, self.fish, self.draw]
    }

    pub(crate) fn from_engine(figures: &[T]) -> Self
    where
        T: Clone,
    {
        let [boat, fish, draw] = Outcome::ALL.map(|outcome| figures[outcome as usize].clone());
        Self { boat, fish, draw }
    }
}

impl<T> Index<Outcome> for ByOutcome<T> {
    type Output = T;

    fn index(&self, outcome: Outcome) -> &T {
        match outcome {
            Outcome::Boat => &self.boat,
            Outcome::Fish => &self.fish,
            Outcome::Draw => &self.draw,
        }
    }
}
