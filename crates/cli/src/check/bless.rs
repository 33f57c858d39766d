//! Writing today's values into a file. What still holds is left as it was typed.

use serde_json::Value as Json;
use toml_edit::{Item, TableLike, Value};

use super::compare::{NULL, holds, json_of};

pub fn bless(expected: &mut Item, found: &Json, within: f64) {
    match (expected, found) {
        (Item::Value(value), _) => bless_value(value, found, within),
        (Item::Table(table), _) => bless_table(table, found, within),
        (Item::ArrayOfTables(tables), Json::Array(found)) => {
            while tables.len() > found.len().max(1) {
                tables.remove(tables.len() - 1);
            }
            while let Some(last) = tables.iter().last().filter(|_| tables.len() < found.len()) {
                tables.push(last.clone());
            }
            tables
                .iter_mut()
                .zip(found)
                .for_each(|(table, found)| bless_table(table, found, within));
        }
        _ => {}
    }
}

/// A key that the answer lacks stays, and goes on failing: it is a slip, and no moved figure.
fn bless_table(table: &mut dyn TableLike, found: &Json, within: f64) {
    for (key, item) in table.iter_mut() {
        if let Some(found) = found.get(key.get()) {
            bless(item, found, within);
        }
    }
}

fn bless_value(value: &mut Value, found: &Json, within: f64) {
    match (&mut *value, found) {
        (Value::InlineTable(table), Json::Object(_)) => bless_table(table, found, within),
        (Value::Array(items), Json::Array(found)) => {
            while items.len() > found.len() {
                items.remove(items.len() - 1);
            }
            for missing in &found[items.len()..] {
                // New rows name the same keys as those before them.
                let last_row = items.iter().last().filter(|last| last.is_inline_table()).cloned();
                items.push(last_row.unwrap_or_else(|| toml_of(missing)));
            }
            items.iter_mut().zip(found).for_each(|(item, found)| bless_value(item, found, within));
        }
        (value, _) if holds(&json_of(value), found, within) => {}
        (value, _) => {
            let comments = value.decor().clone();
            *value = toml_of(found);
            *value.decor_mut() = comments;
        }
    }
}

fn toml_of(json: &Json) -> Value {
    match json {
        Json::Null => NULL.into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.to_string().parse().unwrap_or_else(|_| number.to_string().into())
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(toml_of).collect(),
        Json::Object(object) => object.iter().map(|(key, value)| (key, toml_of(value))).collect(),
    }
}
