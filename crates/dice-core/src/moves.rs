use std::ops::Deref;

use smallvec::SmallVec;

/// A short list of moves, made from one move, an array, a vector or an iterator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<M>(SmallVec<[M; 8]>);

impl<M> Moves<M> {
    /// A single move: no choice, or no doubt.
    #[inline]
    pub fn only(single: M) -> Self {
        let mut moves = SmallVec::new();
        moves.push(single);
        Self(moves)
    }
}

impl<M> Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.0
    }
}

impl<M> FromIterator<M> for Moves<M> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let mut list = SmallVec::new();
        moves.into_iter().for_each(|one| list.push(one));
        Self(list)
    }
}

impl<M, const N: usize> From<[M; N]> for Moves<M> {
    #[inline]
    fn from(moves: [M; N]) -> Self {
        moves.into_iter().collect()
    }
}

impl<M> From<Vec<M>> for Moves<M> {
    fn from(moves: Vec<M>) -> Self {
        Self(moves.into())
    }
}
