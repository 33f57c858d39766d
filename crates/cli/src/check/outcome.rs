//! How each check came out.

use serde_json::{Value, json};

use super::bless::bless;
use super::compare::Expected;
use super::file::Check;
use crate::report::text::{Page, counted};
use crate::report::{Report, Sheet};

pub struct Outcome {
    name: String,
    /// The figures that had moved, and were rewritten.
    pub blessed: Vec<String>,
    faults: Vec<String>,
}

impl Outcome {
    pub fn of(check: Check, should_bless: bool) -> Self {
        let Check { name, answer, within, expect } = check;
        let found = match answer() {
            Ok(report) => report.json(),
            Err(error) => {
                return Self { name, blessed: Vec::new(), faults: vec![format!("{error:#}")] };
            }
        };
        let differences = Expected::of(expect).differences(&found, within);
        let differences = differences.iter().map(ToString::to_string).collect();
        // A check that would go on failing is left as it was typed.
        let mut mended = expect.clone();
        bless(&mut mended, &found, within);
        if should_bless && Expected::of(&mended).differences(&found, within).is_empty() {
            *expect = mended;
            return Self { name, blessed: differences, faults: Vec::new() };
        }
        Self { name, blessed: Vec::new(), faults: differences }
    }

    fn status(&self) -> &'static str {
        match (self.faults.is_empty(), self.blessed.is_empty()) {
            (false, _) => "failed",
            (true, false) => "blessed",
            (true, true) => "ok",
        }
    }

    fn details(&self) -> impl Iterator<Item = &String> {
        self.blessed.iter().chain(&self.faults)
    }
}

pub struct Outcomes(pub Vec<Outcome>);

impl Outcomes {
    pub fn failed(&self) -> Vec<&str> {
        self.0
            .iter()
            .filter(|outcome| !outcome.faults.is_empty())
            .map(|outcome| outcome.name.as_str())
            .collect()
    }

    fn rows(&self) -> impl Iterator<Item = Value> {
        self.0.iter().map(|outcome| {
            let details: Vec<&String> = outcome.details().collect();
            json!({"name": outcome.name, "status": outcome.status(), "details": details})
        })
    }
}

impl Report for Outcomes {
    fn text(&self) -> Page {
        let lines = self.0.iter().map(|outcome| {
            let details: String =
                outcome.details().map(|detail| format!("           {detail}\n")).collect();
            format!("{:8} {}\n{details}", outcome.status(), outcome.name)
        });
        let (all, failed) = (self.0.len(), self.failed().len());
        let summary = format!("{} of {} passed.", all - failed, counted(all as u64, "check"));
        Page::default().block(lines.collect::<String>()).say(summary)
    }

    fn json(&self) -> Value {
        json!({"checks": self.rows().collect::<Value>()})
    }

    fn sheet(&self) -> Sheet {
        Sheet::of(self.rows())
    }
}
