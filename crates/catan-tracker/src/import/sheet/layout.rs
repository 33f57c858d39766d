//! Finds a sheet's header, and the rows of data between its titles and its totals.

use super::column::numbers_turns;
use super::table::Cell;
use crate::import::Warning;
use crate::limits;

/// How far down a header is looked for below lines that have numbers, such as `Players,4`.
const TITLE_LINES: usize = 10;
const SUMMARIES: [&str; 9] =
    ["total", "totals", "sum", "count", "average", "avg", "mean", "summe", "gesamt"];

type Row<'a> = &'a [Cell];

pub(super) struct Layout<'a> {
    pub header: Row<'a>,
    pub body: Vec<Row<'a>>,
}

impl<'a> Layout<'a> {
    pub fn of(cells: &'a [Cell], warnings: &mut Vec<Warning>) -> Self {
        let rows: Vec<Row> = cells.chunk_by(|a, b| a.line == b.line).collect();
        let (top, body) = rows.split_at(first_data_row(&rows));
        // The last row that covers the most data: commas can make a title wider than the header.
        let width = body.iter().map(|row| row.len()).max().unwrap_or(0);
        let header = top.iter().copied().max_by_key(|row| row.len().min(width)).unwrap_or_default();
        for row in top.iter().filter(|row| has_roll(row)) {
            warnings.push(Warning::at(row[0].line, "taken for a title or a header, not for rolls"));
        }
        let (summaries, body): (Vec<Row>, _) = body.iter().partition(|row| is_summary(row));
        for row in summaries {
            warnings.push(Warning::at(row[0].line, format!("skipped the row `{}`", row[0].text())));
        }
        Self { header, body }
    }
}

fn first_data_row(rows: &[Row]) -> usize {
    // Only columns with numbers tell a header from data: names and dates are text in both.
    let mut has_numbers = vec![false; limits::COLUMNS];
    for cell in rows.iter().copied().flatten() {
        has_numbers[cell.column] |= cell.number().is_some();
    }
    let texts = |row: Row| {
        row.iter().filter(|cell| has_numbers[cell.column] && cell.number().is_none()).count()
    };
    let numbers = |row: Row| row.iter().filter(|cell| cell.number().is_some()).count();
    let is_data = |row: Row| numbers(row) > texts(row);

    let may_be_title = |row: &&Row| numbers(row) < row.len() || !has_roll(row);
    let mut labelled = rows.iter().take(TITLE_LINES).take_while(may_be_title);
    let widest = rows.iter().map(|row| numbers(row)).max().unwrap_or(0);
    let header =
        labelled.position(|row| numbers(row) == 0 && texts(row) >= widest && row.len() > 1);
    let from = header.unwrap_or(0);
    let first = from + rows[from..].iter().take_while(|row| !is_data(row)).count();
    first + usize::from(numbers_the_games(&rows[first..]))
}

/// Whether the first row is `1,2,3…` as a header, and not turn 1, or a die that shows 1.
fn numbers_the_games(rows: &[Row]) -> bool {
    let Some((first, below)) = rows.split_first() else { return false };
    let numbers: Vec<u64> = first.iter().filter_map(Cell::number).collect();
    let Some(one) = first.iter().find(|cell| cell.number() == Some(1)) else { return false };
    let under = below.iter().copied().flatten().filter(|cell| cell.column == one.column);
    let column: Vec<u64> = [1].into_iter().chain(under.filter_map(Cell::number)).collect();
    let counts_up =
        numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    counts_up && !numbers_turns(&column) && column.iter().any(|&number| number > 6)
}

fn has_roll(row: Row) -> bool {
    row.iter().any(|cell| cell.roll().is_some())
}

fn is_summary(row: Row) -> bool {
    let label = row[0].text().to_lowercase();
    SUMMARIES.contains(&label.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default())
}
