//! A game's entries as corrected so far, and the steps that undo can take back.

mod correction;

use std::sync::{Arc, OnceLock};

use crate::board::{Board, Rules};
use crate::command::{Change, Command};
use crate::{Entry, Game, Outcome, Refusal, Step, limits};

/// A game in memory. It takes lines as a typist writes them. [`Tracker`](crate::Tracker) is a
/// ledger with a save.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    lines: Vec<Line>,
    board: Board,
    /// Each step, and for a correction the list as it was before.
    past: Vec<(Step, Option<Vec<Line>>)>,
    /// What counts against the limits, also if it was undone or skipped.
    spent: usize,
    corrections: usize,
    game: OnceLock<Game>,
}

/// An entry, and the strictest rules that it kept when it came.
type Line = Arc<(Entry, Rules)>;

/// A change that is known to fit, and can be saved before it is made.
pub(crate) struct Plan(Planned);

enum Planned {
    Add(Line),
    Correct(Step, Vec<Line>, Board),
    Undo,
}

impl Plan {
    pub fn only_adds(&self) -> bool {
        matches!(self.0, Planned::Add(_))
    }

    /// What it counts against the limit on entries, which bounds the time of a replay.
    fn weight(&self) -> usize {
        let new = match &self.0 {
            Planned::Add(line) => Some(&line.0),
            Planned::Correct(Step::Replaced { new, .. } | Step::Inserted { new, .. }, ..) => {
                Some(new)
            }
            _ => None,
        };
        if let Some(Entry::MoveRobber { players, .. }) = new { 1 + players.len() } else { 1 }
    }

    /// The line of the save that stands for it, with every name in full.
    pub fn line(&self) -> String {
        match &self.0 {
            Planned::Add(line) => line.0.to_string(),
            Planned::Correct(step, ..) => step.to_string(),
            Planned::Undo => "u".to_owned(),
        }
    }
}

impl Ledger {
    /// A game with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one typed line.
    pub fn enter(&mut self, line: &str) -> Result<Outcome, Refusal> {
        match Command::typed(line)? {
            Command::Change(change) => Ok(self.commit(self.plan(change, Rules::Typed)?)),
            Command::Ask(outcome) => Ok(outcome),
        }
    }

    /// The entries as corrected so far. Corrections number them from 1.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> + DoubleEndedIterator {
        self.lines.iter().map(|line| &line.0)
    }

    /// What an undo would take back.
    pub fn last_step(&self) -> Option<&Step> {
        self.past.last().map(|(step, _)| step)
    }

    /// The figures as they stand.
    pub fn game(&self) -> &Game {
        self.game.get_or_init(|| Game::of(self.entries()))
    }

    /// Counts a line of a file that can't apply, so that a save never outgrows what can be read.
    pub(crate) fn skip(&mut self) {
        self.spent += 1;
    }

    pub(crate) fn plan(&self, change: Change, rules: Rules) -> Result<Plan, Refusal> {
        let plan = Plan(match change {
            Change::Add(entry) => {
                let entry = in_full(entry, &self.board, rules)?;
                let kept = match self.board.check(&entry, Rules::Typed) {
                    Ok(()) => Rules::Typed,
                    Err(_) => self.board.check(&entry, rules).map(|()| rules)?,
                };
                Planned::Add(Arc::new((entry, kept)))
            }
            Change::Undo if self.past.is_empty() => return Err(Refusal::NothingToUndo),
            Change::Undo => Planned::Undo,
            Change::Correct(_) if self.corrections >= limits::CORRECTIONS => {
                return Err(Refusal::TooManyCorrections);
            }
            Change::Correct(correction) => correction::plan(&self.lines, correction, rules)?,
        });
        if self.spent + plan.weight() > limits::ENTRIES {
            Err(Refusal::TooManyEntries)
        } else {
            Ok(plan)
        }
    }

    /// Makes a change that was planned for the ledger as it stands.
    pub(crate) fn commit(&mut self, plan: Plan) -> Outcome {
        self.spent += plan.weight();
        self.game.take();
        let (step, before) = match plan.0 {
            Planned::Add(line) => {
                let step = Step::Added(line.0.clone());
                self.board.apply(&line.0);
                self.lines.push(line);
                (step, None)
            }
            Planned::Correct(step, lines, board) => {
                self.corrections += 1;
                self.board = board;
                (step, Some(std::mem::replace(&mut self.lines, lines)))
            }
            Planned::Undo => return Outcome::Undone(self.undo()),
        };
        self.past.push((step.clone(), before));
        Outcome::Done(step)
    }

    fn undo(&mut self) -> Step {
        let (step, before) = self.past.pop().expect("an undo is planned only after a step");
        match before {
            Some(lines) => self.lines = lines,
            None => drop(self.lines.pop()),
        }
        self.board = Board::after(self.entries());
        step
    }
}

/// A typist may shorten names. In a file they stand as they are.
fn in_full(mut entry: Entry, board: &Board, rules: Rules) -> Result<Entry, Refusal> {
    if rules == Rules::Typed {
        for name in entry.names_mut() {
            *name = board.resolve(name)?.to_owned();
        }
    }
    Ok(entry)
}
