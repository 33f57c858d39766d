//! Reads saves, roll sheets and catanlogs, told apart by their content.

mod catanlog;
mod kind;
pub(crate) mod save;
mod sheet;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use kind::Kind;

use crate::{Game, Refusal, limits, text};

/// The games in a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// One for a save, and one for each column of rolls in a sheet.
    pub games: Vec<Game>,
    /// What was skipped or may have been misread.
    pub warnings: Vec<Warning>,
}

impl Import {
    /// Reads a file. It never writes, and needs no lock.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::parse(&read_limited(&File::open(path)?)?)
    }

    /// Reads a file's content, in UTF-8, UTF-16 or Windows-1252.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?.text;
        match Kind::of(&text) {
            Kind::Save => {
                let mut read = save::read(&text, |_| {})?;
                if text.trim().is_empty() {
                    read.warnings.push(Warning { line: None, message: "the file is empty".into() });
                }
                Ok(Self { games: vec![read.ledger.game().clone()], warnings: read.warnings })
            }
            Kind::Catanlog => catanlog::read(&text),
            Kind::Other => sheet::read(&text),
        }
    }
}

/// Reads one byte past the limit at most, so that an endless file is refused too.
pub(crate) fn read_limited(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<text::Decoded, ReadError> {
    const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
    if bytes.len() > limits::FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        return Err(ReadError::Workbook);
    }
    let decoded = text::decode(bytes);
    if decoded.length == 0 && !bytes.is_empty() { Err(ReadError::Unknown) } else { Ok(decoded) }
}

/// Something in a file that was skipped, or read in a way that its author may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, from 1, unless it concerns a whole column.
    pub line: Option<usize>,
    /// What was found, and what was done about it.
    pub message: String,
}

impl Warning {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => self.message.fmt(f),
        }
    }
}

/// Why a file gave no games.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is over the limit of {} MB", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("line {line} is past a limit: {cause}")]
    PastLimit { line: usize, cause: Refusal },
    #[error("it has more than {} columns or games, which is the limit", limits::COLUMNS)]
    TooWide,
    #[error("it is a save of version {0}, and this dicelab reads version {known}; a newer dicelab will open it", known = save::VERSION)]
    LaterVersion(String),
    #[error("it is a workbook or an archive; save the sheet as CSV")]
    Workbook,
    #[error("it has no entries and no rolls, so it is no save, roll sheet or catanlog")]
    Unknown,
    #[error("it has no column of rolls from 2 to 12: {0}")]
    NoRolls(String),
    #[error(
        "it counts how often each number came, where a roll sheet lists the rolls; `dicelab catan dice` tests such counts"
    )]
    Tally,
    #[error("its catanlog header {0}")]
    BadHeader(String),
}

impl ReadError {
    /// A line that can't apply is skipped, but one past a limit would falsify the game.
    fn if_past_limit(line: usize, cause: Refusal) -> Result<Refusal, Self> {
        use Refusal::{TooManyCorrections, TooManyEntries, TooManyHoldings, TooManyPlayers};
        match cause {
            TooManyCorrections | TooManyEntries | TooManyHoldings | TooManyPlayers => {
                Err(Self::PastLimit { line, cause })
            }
            _ => Ok(cause),
        }
    }
}
