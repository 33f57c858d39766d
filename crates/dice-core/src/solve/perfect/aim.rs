use crate::Error;

/// What perfect play is after: the highest chance of some outcomes.
///
/// A game that never ends reaches no aim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    /// Sets of outcomes, the most important first.
    goals: Vec<Vec<usize>>,
}

impl Aim {
    /// The highest chance that the game ends in one of `outcomes`.
    pub fn reach(outcomes: impl IntoIterator<Item = usize>) -> Self {
        Self { goals: vec![outcomes.into_iter().collect()] }
    }

    /// Among moves that serve the aim equally well, the highest chance of one of `outcomes`.
    pub fn then(mut self, outcomes: impl IntoIterator<Item = usize>) -> Self {
        self.goals.push(outcomes.into_iter().collect());
        self
    }

    pub(super) fn goals(&self) -> &[Vec<usize>] {
        &self.goals
    }

    pub(in crate::solve) fn check(&self, outcomes: usize) -> Result<(), Error> {
        match self.goals.iter().flatten().find(|&&outcome| outcome >= outcomes) {
            None => Ok(()),
            Some(outcome) => Err(Error::Question(format!(
                "the aim names outcome {outcome}, but the game has {outcomes}, counted from 0"
            ))),
        }
    }
}
