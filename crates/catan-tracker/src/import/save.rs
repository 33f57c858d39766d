//! The save format: an entry a line, and comments, two of which mean something.

use std::collections::HashSet;

use super::{ReadError, Warning};
use crate::board::Rules;
use crate::command::Command;
use crate::ledger::Plan;
use crate::words::{excerpt, is_space, tidy, whole_number};
use crate::{Ledger, Refusal, limits};

pub(super) const VERSION: u64 = 1;
const VERSION_MARK: &str = "dicelab catan ";
const REQUEST_MARK: &str = "# request ";

pub(crate) fn header() -> String {
    format!("# {VERSION_MARK}{VERSION}\n")
}

/// The comment by which a request is known to have been counted.
pub(crate) fn receipt(id: &str) -> String {
    format!("{REQUEST_MARK}\"{}\"", id.escape_default())
}

/// The version that a line announces, if it is a save's header.
pub(super) fn version(line: &str) -> Option<String> {
    let comment = tidy(line.strip_prefix('#')?).to_lowercase();
    let version = comment.strip_prefix(VERSION_MARK)?.split(' ').next()?;
    version.starts_with(|c: char| c.is_ascii_digit()).then(|| excerpt(version))
}

#[derive(Default)]
pub(crate) struct Read {
    pub ledger: Ledger,
    pub warnings: Vec<Warning>,
    pub receipts: HashSet<String>,
}

/// Replays a save, and shows `watch` each change before it is made.
pub(crate) fn read(text: &str, mut watch: impl FnMut(&Plan)) -> Result<Read, ReadError> {
    let lines = || (1..).zip(text.lines().map(|line| line.trim_matches(is_space)));
    let mut versions = lines().filter_map(|(_, line)| version(line));
    if let Some(later) = versions.find(|version| whole_number(version).is_none_or(|v| v > VERSION))
    {
        return Err(ReadError::LaterVersion(later));
    }
    let entries = || lines().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    if let Some((line, _)) = entries().nth(limits::ENTRIES) {
        return Err(ReadError::PastLimit { line, cause: Refusal::TooManyEntries });
    }

    let mut read = Read::default();
    for (number, line) in entries() {
        match plan(&read.ledger, line) {
            Ok((plan, ignored)) => {
                if let Some(word) = ignored {
                    let message = format!("read as `{}`, without `{word}`", plan.line());
                    read.warnings.push(Warning::at(number, message));
                }
                watch(&plan);
                read.ledger.commit(plan);
            }
            Err(cause) => {
                let cause = ReadError::if_past_limit(number, cause)?;
                read.warnings
                    .push(Warning::at(number, format!("skipped `{}`: {cause}", excerpt(line))));
                read.ledger.skip();
            }
        }
    }
    let receipts = lines().filter(|(_, line)| line.starts_with(REQUEST_MARK));
    read.receipts = receipts.map(|(_, line)| line.to_owned()).collect();
    Ok(read)
}

fn plan(ledger: &Ledger, line: &str) -> Result<(Plan, Option<String>), Refusal> {
    let filed = Command::filed(line)?;
    match filed.command {
        Command::Change(change) => Ok((ledger.plan(change, Rules::Filed)?, filed.ignored)),

        Command::Ask(_) => Err(Refusal::OnlyTyped),
    }
}
