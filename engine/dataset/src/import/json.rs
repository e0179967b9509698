//! A line of JSON, as a row with a header of its own.

use serde_json::{Map, Value};

use super::header::{Header, Layout};

/// Whether `line` begins as an object does, and not as a comment of PGN's.
pub(super) fn is_object(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// The names of an object's fields, and their values.
pub(super) fn row(line: &str) -> Result<(Header, Vec<String>), String> {
    let object: Map<String, Value> = serde_json::from_str(line).map_err(|error| format!("bad JSON: {error}"))?;
    let names: Vec<&str> = object.keys().map(String::as_str).collect();
    let header = Header::new(&names, '\t');
    if header.layout == Layout::Leading {
        return Err("the object has no field named position".into());
    }
    Ok((header, object.values().map(cell).collect()))
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<String>>().join(" ").trim().into(),
        // An object keeps only its numbers, so that hands in it are not passed over. One within an array is a move of a
        // probe's.
        Value::Object(fields) if !fields.contains_key("move") => {
            cell(&fields.values().filter(|field| field.is_number()).cloned().collect())
        }
        Value::Object(_) | Value::Null => String::new(),
    }
}
