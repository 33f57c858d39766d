//! A ledger whose every change is on disk before it is made.

use std::collections::HashSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::ParseIntError;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::board::Rules;
use crate::command::{Change, Command};
use crate::import::save;
use crate::ledger::Plan;
use crate::save::{Disk, RealDisk, SaveFile};
use crate::{Game, Ledger, Outcome, Refusal, SaveError, Warning, limits};

/// A game with its save, which it keeps locked against a second tracker.
pub struct Tracker {
    ledger: Ledger,
    file: SaveFile,
    warnings: Vec<Warning>,
    receipts: HashSet<String>,
    revisions: Revisions,
}

/// Names a game's whole history up to some moment. It is the same after a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

/// What a sender adds to a line when several people enter at once, over a network that may fail.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Requests with the same id count once, also after a restart.
    pub id: Option<String>,
    /// The game as the sender saw it. An undo or a reset is refused if anything has happened
    /// since; a correction, if the entries may have been numbered anew.
    pub seen: Option<Revision>,
}

/// Why a line was not taken. Either way the game and its save are as they were.
#[derive(Debug, thiserror::Error)]
pub enum TrackError {
    /// The line is at fault.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The line was good, but could not be saved.
    #[error("not saved: {0}")]
    NotSaved(SaveError),
}

impl Tracker {
    /// Resumes the save at `path`, or starts one. A file that can't be taken is left untouched.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::open_on(path.as_ref(), Box::new(RealDisk))
    }

    pub(crate) fn open_on(path: &Path, disk: Box<dyn Disk>) -> Result<Self, SaveError> {
        let (mut file, text) = SaveFile::open(path, disk)?;
        let mut revisions = Revisions::default();
        let save::Read { ledger, warnings, receipts } =
            save::read(&text, |plan| revisions.note(plan))?;
        if text.trim().is_empty() {
            file.append(&save::header())?;
        }
        Ok(Self { ledger, file, warnings, receipts, revisions })
    }

    /// Takes one typed line. A change is synced to disk before this returns.
    pub fn enter(&mut self, line: &str) -> Result<Outcome, TrackError> {
        self.submit(line, &Request::default())
    }

    /// Like [`enter`](Self::enter), for a sender who may repeat a request or be behind.
    pub fn submit(&mut self, line: &str, request: &Request) -> Result<Outcome, TrackError> {
        let receipt = receipt(request)?;
        if receipt.as_ref().is_some_and(|receipt| self.receipts.contains(receipt)) {
            return Ok(Outcome::Repeated);
        }
        let command = Command::typed(line)?;
        if request.seen.is_some_and(|seen| self.revisions.is_stale(seen, &command)) {
            return Err(Refusal::Stale.into());
        }
        let plan = match command {
            Command::Change(change) => self.ledger.plan(change, Rules::Typed)?,
            Command::Ask(outcome) => return Ok(outcome),
        };
        let lines = with_receipt(format!("{}\n", plan.line()), receipt.as_deref());
        self.file.append(&lines).map_err(TrackError::NotSaved)?;
        self.receipts.extend(receipt);
        self.revisions.note(&plan);
        Ok(self.ledger.commit(plan))
    }

    /// Starts a new game, and returns the backup beside the save that keeps the old one.
    /// `request` is the one whose line gave [`Outcome::Reset`], or the default.
    pub fn reset(&mut self, request: &Request) -> Result<PathBuf, TrackError> {
        let receipt = receipt(request)?;
        let text = with_receipt(save::header(), receipt.as_deref());
        let backup = self.file.restart(&text).map_err(TrackError::NotSaved)?;
        self.receipts.extend(receipt);
        (self.ledger, self.warnings, self.revisions) = Default::default();
        Ok(backup)
    }

    /// The entries, and what an undo would take back.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The figures as they stand.
    pub fn game(&self) -> &Game {
        self.ledger.game()
    }

    /// The lines of the save that were skipped, or read in part, when it was opened.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// It changes with every entry, correction and undo.
    pub fn revision(&self) -> Revision {
        self.revisions.now
    }
}

fn receipt(request: &Request) -> Result<Option<String>, Refusal> {
    match &request.id {
        Some(id) if id.len() > limits::ID_BYTES => Err(Refusal::LongId),
        id => Ok(id.as_deref().map(save::receipt)),
    }
}

fn with_receipt(lines: String, receipt: Option<&str>) -> String {
    receipt.map(|receipt| format!("{lines}{receipt}\n")).unwrap_or(lines)
}

#[derive(Default)]
struct Revisions {
    now: Revision,
    /// The earlier revisions since which entries were only added, so that their numbers still hold.
    same_numbers: HashSet<Revision>,
}

impl Revisions {
    fn note(&mut self, plan: &Plan) {
        if plan.only_adds() {
            self.same_numbers.insert(self.now);
        } else {
            self.same_numbers.clear();
        }
        let mut hasher = DefaultHasher::new();
        (self.now, plan.line()).hash(&mut hasher);
        self.now = Revision(hasher.finish());
    }

    fn is_stale(&self, seen: Revision, command: &Command) -> bool {
        seen != self.now
            && match command {
                Command::Change(Change::Undo) | Command::Ask(Outcome::Reset) => true,
                Command::Change(Change::Correct(_)) => !self.same_numbers.contains(&seen),
                _ => false,
            }
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Revision {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}
