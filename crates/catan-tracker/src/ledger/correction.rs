//! Replays a game with one entry replaced, inserted or deleted.

use std::sync::Arc;

use super::{Line, Planned, in_full};
use crate::board::{Board, Rules};
use crate::command::Correction;
use crate::{Entry, Refusal, Step};

pub(super) fn plan(
    lines: &[Line],
    correction: Correction,
    rules: Rules,
) -> Result<Planned, Refusal> {
    let (Correction::Replace(asked, _) | Correction::Insert(asked, _) | Correction::Delete(asked)) =
        correction;
    if !(1..=lines.len() as u64).contains(&asked) {
        return Err(Refusal::NoSuchEntry { place: asked, entries: lines.len() });
    }
    let place = asked as usize;
    let old = lines[place - 1].0.clone();
    let mut kept = lines[..place - 1].to_vec();
    let mut board = Board::after(kept.iter().map(|line| &line.0));

    let mut put = |entry: Entry| {
        let entry = in_full(entry, &board, rules)?;
        board.check(&entry, Rules::Typed)?;
        board.apply(&entry);
        kept.push(Arc::new((entry.clone(), Rules::Typed)));
        Ok(entry)
    };
    let (step, resume) = match correction {
        Correction::Replace(_, new) => (Step::Replaced { place, old, new: put(new)? }, place),
        Correction::Insert(_, new) => (Step::Inserted { place, new: put(new)? }, place - 1),
        Correction::Delete(_) => (Step::Deleted { place, old }, place),
    };

    for (index, line) in lines.iter().enumerate().skip(resume) {
        let line = respelt(line, &step, &board).unwrap_or_else(|| Arc::clone(line));
        match board.check(&line.0, line.1) {
            Ok(()) => {
                board.apply(&line.0);
                kept.push(line);
            }
            // A line that only a file may hold never stands in the way. It no longer counts.
            Err(_) if line.1 == Rules::Filed => {}
            Err(cause) => {
                let (entry, cause) = (line.0.to_string(), Box::new(cause));
                return Err(Refusal::BreaksLater { place: index + 1, entry, cause });
            }
        }
    }
    Ok(Planned::Correct(step, kept, board))
}

/// When `p chris` becomes `p Christa`, a later `a chris 5` can still be typed, and means Christa.
/// It never comes to mean another player.
fn respelt(line: &Line, step: &Step, board: &Board) -> Option<Line> {
    let Step::Replaced { old: Entry::Join { name: old }, new: Entry::Join { name: new }, .. } =
        step
    else {
        return None;
    };
    if matches!(line.0, Entry::Roll(_)) || board.resolve(old).ok()? != new {
        return None;
    }
    let mut entry = line.0.clone();
    entry.names_mut().into_iter().filter(|name| *name == old).for_each(|name| name.clone_from(new));
    (entry != line.0).then(|| Arc::new((entry, line.1)))
}
