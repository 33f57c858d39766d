//! Holding what a file expects against a command's JSON.

use serde_json::{Map, Value};
use toml_edit::{Item, TableLike};

/// TOML has no null, so this text stands for it.
pub const NULL: &str = "null";
const LONGEST_SHOWN: usize = 100;

/// What a check expects, as JSON. An object names only the keys that matter.
pub struct Expected(pub Value);

/// One place where the answer is not what was expected.
pub struct Difference {
    pub key: String,
    pub expected: Value,
    /// What came, or the keys that there are if this one is missing.
    pub found: Result<Value, Vec<String>>,
}

impl Expected {
    pub fn of(item: &Item) -> Self {
        Self(match item {
            Item::None => Value::Null,
            Item::Value(value) => json_of(value),
            Item::Table(table) => object_of(table),
            Item::ArrayOfTables(tables) => tables.iter().map(|table| object_of(table)).collect(),
        })
    }

    /// Whether it holds anything that could fail.
    pub fn has_figures(&self) -> bool {
        fn has_figures(value: &Value) -> bool {
            value.as_object().is_none_or(|object| object.values().any(has_figures))
        }
        has_figures(&self.0)
    }

    pub fn differences(&self, found: &Value, within: f64) -> Vec<Difference> {
        differences("", &self.0, found, within)
    }
}

fn object_of(table: &dyn TableLike) -> Value {
    Value::Object(
        table
            .iter()
            .map(|(key, item)| (key.to_owned(), Expected::of(item).0))
            .collect::<Map<_, _>>(),
    )
}

pub fn json_of(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(whole) => (*whole.value()).into(),
        Toml::Float(number) if number.value().is_finite() => (*number.value()).into(),
        Toml::Float(number) => number.value().to_string().into(),
        Toml::Boolean(flag) => (*flag.value()).into(),
        Toml::Datetime(date) => date.value().to_string().into(),
        Toml::Array(items) => items.iter().map(json_of).collect(),
        Toml::InlineTable(table) => object_of(table),
    }
}

fn differences(key: &str, expected: &Value, found: &Value, within: f64) -> Vec<Difference> {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => (expected.iter())
            .flat_map(|(name, expected)| {
                let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
                match found.get(name) {
                    Some(found) => differences(&key, expected, found, within),
                    None => vec![Difference {
                        key,
                        expected: expected.clone(),
                        found: Err(found.keys().cloned().collect()),
                    }],
                }
            })
            .collect(),
        (Value::Array(expected), Value::Array(found)) if expected.len() == found.len() => {
            (expected.iter().zip(found))
                .enumerate()
                .flat_map(|(place, (expected, found))| {
                    differences(&format!("{key}[{place}]"), expected, found, within)
                })
                .collect()
        }
        _ if holds(expected, found, within) => Vec::new(),
        _ => vec![Difference {
            key: key.to_owned(),
            expected: expected.clone(),
            found: Ok(found.clone()),
        }],
    }
}

/// Whether a single figure is as expected. Whole numbers are compared whole: a seed has more digits
/// than a float, and one too large for TOML is written as text.
pub fn holds(expected: &Value, found: &Value, within: f64) -> bool {
    match (expected, found) {
        (Value::Number(expected), Value::Number(found)) => {
            match expected.as_i128().zip(found.as_i128()) {
                Some((expected, found)) => expected.abs_diff(found) as f64 <= within,
                None => expected
                    .as_f64()
                    .zip(found.as_f64())
                    .is_some_and(|(a, b)| (a - b).abs() <= within),
            }
        }
        (Value::String(expected), Value::Null) => expected == NULL,
        (Value::String(expected), Value::Number(found)) => {
            found.is_u64() && *expected == found.to_string()
        }
        _ => expected == found,
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |value: &Value| match (value.to_string(), value.as_array()) {
            (long, Some(items)) if long.len() > LONGEST_SHOWN => {
                format!("a list of {}", items.len())
            }
            (short, _) => short,
        };
        write!(f, "{}: expected {}, ", self.key, shown(&self.expected))?;
        match &self.found {
            Ok(found) => write!(f, "got {}", shown(found)),
            Err(keys) => write!(f, "but there is no such key; there are {}", keys.join(", ")),
        }
    }
}
