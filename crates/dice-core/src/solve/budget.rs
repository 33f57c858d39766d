use crate::{Error, OnProgress, Progress, Stage};

const WORK_PER_REPORT: u64 = 1 << 24;

/// The work that one question may take, counted in edges visited.
#[derive(Clone)]
pub(super) struct Budget<'a> {
    pub limit: u64,
    pub progress: OnProgress<'a>,
    spent: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, progress: OnProgress<'a>) -> Self {
        Self { limit, progress, spent: 0 }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Error> {
        let reports = self.spent / WORK_PER_REPORT;
        self.spent += work as u64;
        if self.spent / WORK_PER_REPORT > reports {
            (self.progress)(Progress::new(Stage::Solving, self.spent, None));
        }
        if self.spent > self.limit { Err(Error::TooMuchWork) } else { Ok(()) }
    }
}
