/// A callback that long work calls now and then, from any thread.
pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// The callback that ignores all progress.
pub const SILENT: OnProgress<'static> = &|_| {};

/// What long work is busy with, and so what [`Progress`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding states.
    Exploring,
    /// Solving, counted in moves weighed.
    Solving,
    /// Playing games.
    Simulating,
    /// Working through a list of whole questions, such as a tournament's line-ups.
    Comparing,
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted.
    pub stage: Stage,
    /// The count so far.
    pub done: u64,
    /// The count at the end, where it is known.
    pub total: Option<u64>,
}

impl Progress {
    /// A report of `done` out of `total`.
    pub fn new(stage: Stage, done: u64, total: Option<u64>) -> Self {
        Self { stage, done, total }
    }
}
