//! A roll sheet: a CSV with a column of rolls for each game.

mod column;
mod layout;
mod table;

use self::column::{Column, Role};
use self::layout::Layout;
use super::{Import, ReadError, Warning};
use crate::Game;

pub(super) fn read(text: &str) -> Result<Import, ReadError> {
    let cells = table::cells(text)?;
    let mut import = Import::default();
    let layout = Layout::of(&cells, &mut import.warnings);
    let width = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0);
    let mut columns: Vec<Column> = (0..width).map(|_| Column::default()).collect();
    layout.header.iter().for_each(|cell| columns[cell.column].header = Some(cell.text()));
    layout.body.iter().copied().flatten().for_each(|cell| columns[cell.column].cells.push(cell));
    if layout.body.is_empty() {
        return Err(ReadError::Unknown);
    }
    if is_tally(&columns) {
        return Err(ReadError::Tally);
    }

    let mut no_games = Vec::new();
    for ((number, column), role) in (1..).zip(&columns).zip(column::roles(&columns)) {
        let by_place = format!("column {number}");
        let name =
            column.header.as_ref().map_or(by_place.clone(), |header| format!("column `{header}`"));
        match role.why_no_game() {
            Some(_) if role == Role::Empty && column.header.is_none() => {}
            Some(why) => no_games.push(format!("{name} {why}")),
            None => {
                for stray in column.cells.iter().filter(|cell| cell.roll().is_none()) {
                    let message =
                        format!("skipped `{}` in {name}: a roll is from 2 to 12", stray.text());
                    import.warnings.push(Warning::at(stray.line, message));
                }
                let rolls = column.cells.iter().filter_map(|cell| cell.roll());
                import.games.push(Game::of_rolls(column.header.clone().unwrap_or(by_place), rolls));
            }
        }
    }
    if import.games.is_empty() {
        return Err(ReadError::NoRolls(no_games[..no_games.len().min(4)].join("; ")));
    }

    let mut remarks: Vec<_> =
        no_games.into_iter().map(|why| format!("{why}, so it is no game")).collect();
    if import.games.len() > 10 && import.games.len() > layout.body.len() * 2 {
        remarks.push(
            "each column was read as a game; if a game is a row here, transpose the sheet".into(),
        );
    }
    import.warnings.sort_by_key(|warning| warning.line);
    import.warnings.splice(..0, remarks.into_iter().map(|message| Warning { line: None, message }));
    Ok(import)
}

/// The numbers 2 to 12 beside a column that is headed as their counts.
fn is_tally(columns: &[Column]) -> bool {
    let is_counts = |column: &Column| {
        matches!(column.heading().as_str(), "count" | "counts" | "frequency" | "times" | "tally")
    };
    columns.iter().any(is_counts)
        && columns.iter().any(|column| column.numbers().into_iter().eq(2..=12))
}
