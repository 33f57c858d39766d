//! `catan dice`: the test of a tally, which is also the dice's part of a game's report.

use anyhow::{Result, anyhow, bail};
use catan_tracker::{Total, TotalCounts};
use dice_core::stats::ChiSquare;
use serde_json::{Value, json};

use super::{charts, verdict};
use crate::chart::Picture;
use crate::numbers;
use crate::report::text::{self, Page, grouped};
use crate::report::{Report, Sheet};

const MAX_COUNT: u64 = 1_000_000_000_000;

pub struct Tally {
    pub counts: TotalCounts,
    fit: Option<ChiSquare>,
}

impl Tally {
    pub fn new(counts: TotalCounts) -> Self {
        Self { counts, fit: counts.fit() }
    }

    pub fn parse(list: &str) -> Result<Self> {
        // An empty place between two commas is a mistake, but a space beside a comma is not.
        let list = list.trim().trim_end_matches(',');
        let items = list.split([',', ';']).flat_map(|item| match item.trim() {
            "" => vec![""],
            item => item.split_whitespace().collect(),
        });
        let counts = items.map(count).collect::<Result<Vec<_>>>()?;
        let Ok(counts) = counts.as_slice().try_into() else {
            bail!(
                "`{list}` has {}, but a tally has 11: one for each total from 2 to 12, 7 included",
                text::counted(counts.len() as u64, "count")
            );
        };
        Ok(Self::new(TotalCounts(counts)))
    }

    /// `None` with no rolls.
    pub fn verdict(&self) -> Option<String> {
        self.fit.map(|fit| verdict::dice(fit.p_value, self.counts.rolls()))
    }

    /// "Chi-square 7.78, p = 0.65."
    pub fn statistic(&self) -> Option<String> {
        self.fit.map(|fit| match fit.p_value {
            ..0.001 => format!("Chi-square {:.2}, p < 0.001.", fit.statistic),
            p_value => format!("Chi-square {:.2}, p = {p_value:.3}.", fit.statistic),
        })
    }

    /// A column for each total, with `more` as further rows.
    pub fn table(&self, more: &[(&str, [String; 11])]) -> String {
        let (counts, all) = (&self.counts, Total::ALL);
        let rows = [
            ("rolled", all.map(|total| grouped(counts.count(total)))),
            (
                "expected",
                all.map(|total| match counts.expected(total) {
                    expected if counts.rolls() < 600 => format!("{expected:.1}"),
                    expected => grouped(expected.round() as u64),
                }),
            ),
            ("blessedness", all.map(|total| verdict::blessedness(counts.ratio(total)))),
        ];
        let row =
            |(label, cells): &(&str, [String; 11])| [&[label.to_string()], &cells[..]].concat();
        text::table(
            1,
            row(&("number", all.map(|total| total.to_string()))),
            rows.iter().chain(more).map(row),
        )
    }
}

fn count(item: &str) -> Result<u64> {
    numbers::count_in(0..=MAX_COUNT)(item).map_err(|why| anyhow!("`{item}` is not a count: {why}"))
}

impl Report for Tally {
    fn text(&self) -> Page {
        match self.verdict().zip(self.statistic()) {
            Some((verdict, statistic)) => {
                Page::default().say(verdict).block(self.table(&[])).say(statistic)
            }
            None => Page::default().say("No rolls, so there is nothing to test."),
        }
    }

    fn json(&self) -> Value {
        let counts = &self.counts;
        let each = Total::ALL.map(|total| {
            json!({
                "number": total.get(),
                "count": counts.count(total),
                "expected": counts.expected(total),
                "blessedness": counts.ratio(total),
            })
        });
        json!({
            "rolls": counts.rolls(),
            "counts": counts.0,
            "chi_square": self.fit.map(|fit| fit.statistic),
            "p_value": self.fit.map(|fit| fit.p_value),
            "numbers": each,
        })
    }

    fn chart(&self) -> Option<Picture> {
        Some(charts::dice(&self.counts).into())
    }

    fn sheet(&self) -> Sheet {
        let json = self.json();
        let rows = json["numbers"].as_array().into_iter().flatten().map(|number| {
            let mut row = number.clone();
            ["rolls", "chi_square", "p_value"]
                .into_iter()
                .for_each(|key| row[key] = json[key].clone());
            row
        });
        Sheet::new(
            ["number", "count", "expected", "blessedness", "rolls", "chi_square", "p_value"],
            rows,
        )
    }
}
