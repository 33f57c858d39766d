//! A report as text: paragraphs, aligned tables, and numbers as people read them.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use dice_core::stats::Interval;

const PAGE_WIDTH: usize = 80;

/// Paragraphs and tables, a blank line apart.
#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    /// Adds a paragraph, wrapped.
    pub fn say(self, paragraph: impl AsRef<str>) -> Self {
        let options = textwrap::Options::new(PAGE_WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.block(textwrap::fill(paragraph.as_ref(), options))
    }

    /// Adds a table or a drawing as it is.
    pub fn block(mut self, lines: impl fmt::Display) -> Self {
        self.0.push(lines.to_string().trim_end().to_owned());
        self
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.join("\n\n"))
    }
}

/// A table whose first `labels` columns are words, set left, and the others figures, set right.
pub fn table<H: ToString>(
    labels: usize,
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(header.into_iter().map(|title| title.to_string())).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if place >= labels {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A chance as a percentage that never rounds the merely rare to never, or the likely to always.
pub fn percent(chance: f64, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    match chance * 100.0 {
        share if share > 0.0 && share < step / 2.0 => format!("<{step:.decimals$}%"),
        share if share < 100.0 && share > 100.0 - step / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - step)
        }
        share => format!("{share:.decimals$}%"),
    }
}

/// How many decimals of a percentage a sample supports: down to its margin's first digit.
pub fn supported_decimals(interval: Interval) -> usize {
    (-(interval.margin() * 100.0).log10().floor()).clamp(0.0, 5.0) as usize
}

/// "52.9% to 53.1%".
pub fn range(interval: Interval, decimals: usize) -> String {
    format!("{} to {}", percent(interval.low, decimals), percent(interval.high, decimals))
}

/// "1,000,000".
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// "1 game", "2,000 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} and {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_is_not_never() {
        let shown = [0.0, 1e-7, 0.52947, 1.0 - 1e-7, 1.0].map(|chance| percent(chance, 1));
        assert_eq!(shown, ["0.0%", "<0.1%", "52.9%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn a_larger_sample_earns_more_digits() {
        let decimals = |games: u64| supported_decimals(Interval::wilson(games / 2, games));
        assert_eq!([10, 1_000, 100_000, 10_000_000].map(decimals), [0, 0, 1, 2]);
    }
}
