//! A report as CSV.

use anyhow::Result;
use serde_json::Value;

/// One table under a header. Cells are JSON values, so that numbers read as they do there.
pub struct Sheet {
    header: Vec<String>,
    rows: Vec<Value>,
}

impl Sheet {
    /// Each row is a JSON object, of which `columns` picks the keys. A missing key is an empty cell.
    pub fn new<C: ToString>(
        columns: impl IntoIterator<Item = C>,
        rows: impl IntoIterator<Item = Value>,
    ) -> Self {
        let header = columns.into_iter().map(|column| column.to_string()).collect();
        Self { header, rows: rows.into_iter().collect() }
    }

    /// Rows that are flat JSON objects, under the keys of the first.
    pub fn of(rows: impl IntoIterator<Item = Value>) -> Self {
        let rows: Vec<Value> = rows.into_iter().collect();
        let keys =
            rows.first().and_then(Value::as_object).into_iter().flat_map(|first| first.keys());
        Self { header: keys.cloned().collect(), rows }
    }

    pub(super) fn to_csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.header.iter().map(|name| as_text(name)))?;
        for row in &self.rows {
            writer.write_record(self.header.iter().map(|key| cell(&row[key])))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// A leading apostrophe keeps a spreadsheet from running the cell as a formula.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let rows = [json!({"name": "=1+1", "cards": -2, "tiles": [6, 7]}), json!({"name": "a,b"})];
        let csv = Sheet::new(["name", "cards", "tiles"], rows).to_csv().unwrap();
        assert_eq!(csv, "name,cards,tiles\n'=1+1,-2,6 7\n\"a,b\",,\n");
    }
}
