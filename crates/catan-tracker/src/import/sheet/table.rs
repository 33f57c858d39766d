//! A sheet's text as rows of cells, whatever parts them.

use unicode_normalization::UnicodeNormalization;

use crate::import::ReadError;
use crate::words::{excerpt, is_space, tidy};
use crate::{Total, limits};

/// What spreadsheets and data tools write into a cell that has no value.
const NO_VALUE: [&str; 8] = ["", "-", "–", "nan", "na", "n/a", "#n/a", "null"];

pub(super) struct Cell {
    pub column: usize,
    pub line: usize,
    pub content: Content,
}

pub(super) enum Content {
    Number(u64),
    /// The start of anything else.
    Text(Box<str>),
}

impl Cell {
    pub fn number(&self) -> Option<u64> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    pub fn roll(&self) -> Option<Total> {
        self.number().and_then(Total::new)
    }

    pub fn text(&self) -> String {
        match &self.content {
            Content::Number(number) => number.to_string(),
            Content::Text(text) => text.to_string(),
        }
    }
}

/// The cells that are not empty, row by row. The separator is the one that gives the most rolls.
/// The comma comes last, so that a lone column of `6,0` is one column.
pub(super) fn cells(text: &str) -> Result<Vec<Cell>, ReadError> {
    let rolls = |cells: &[Cell]| cells.iter().filter(|cell| cell.roll().is_some()).count();
    let mut best = split(text, b';')?;
    for separator in [b'\t', b','].into_iter().filter(|byte| text.as_bytes().contains(byte)) {
        let cells = split(text, separator)?;
        if rolls(&cells) > rolls(&best) {
            best = cells;
        }
    }
    Ok(best)
}

fn split(text: &str, separator: u8) -> Result<Vec<Cell>, ReadError> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut record) = (format.from_reader(text.as_bytes()), csv::StringRecord::new());
    let mut cells = Vec::new();
    while reader.read_record(&mut record).map_err(std::io::Error::from)? {
        // A record's position is where the search for it began, before any blank lines.
        let (byte, line) =
            record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        for (column, content) in
            record.iter().enumerate().filter_map(|(at, c)| Some((at, content(c)?)))
        {
            if column >= limits::COLUMNS {
                return Err(ReadError::TooWide);
            }
            cells.push(Cell { column, line, content });
        }
    }
    Ok(cells)
}

fn content(cell: &str) -> Option<Content> {
    // A space before a quote hides it from the CSV reader, and an apostrophe marks text in Excel.
    let cell = cell.trim_matches(|c| is_space(c) || c == '"');
    if NO_VALUE.iter().any(|mark| cell.eq_ignore_ascii_case(mark)) {
        return None;
    }
    Some(number(cell).map_or_else(|| Content::Text(excerpt(&tidy(cell)).into()), Content::Number))
}

/// A whole number, also as `6.0`, `6,0`, `６` or NumPy's `6.0e+00`.
fn number(cell: &str) -> Option<u64> {
    let plain: String = cell.strip_prefix('\'').unwrap_or(cell).nfkc().collect();
    let value: f64 = plain.replacen(',', ".", 1).parse().ok()?;
    (value >= 0.0 && value.fract() == 0.0).then_some(value as u64)
}
