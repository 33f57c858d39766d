//! Tables that read well in a terminal, and are Markdown too.

use comfy_table::{CellAlignment, Table, presets};

/// `header` has its titles between bars. The first `labels` columns are set left, the rest right.
pub fn table(labels: usize, header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(header.split('|').map(str::trim));
    table.add_rows(rows);
    table
        .column_iter_mut()
        .skip(labels)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}

/// A row of cells, from anything that can be shown.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}
pub(crate) use row;

pub fn percent(chance: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * chance)
}
