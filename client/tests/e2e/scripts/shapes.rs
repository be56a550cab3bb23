//! The released fields and their types, learned from the transcripts.
//!
//! A value is known by its path, such as `(shot)(sunk).ship` .
//! A path that the release never sent belongs to a new event or field, and may hold anything.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// The events with a second tag: a field whose value says which other fields they have.
const EVENT_TAGS: [(&str, &str); 3] = [("turn", "action"), ("shot", "result"), ("start", "game")];
/// Any round or match may be drawn, whether or not one like it was recorded.
const NULLABLE: &str = ".winner";

#[derive(Default)]
pub struct Shapes {
    types: BTreeMap<String, BTreeSet<&'static str>>,
    /// The fields that every released object at a path had.
    fields: BTreeMap<String, BTreeSet<String>>,
}

impl Shapes {
    pub fn learn(&mut self, message: &Value) {
        walk("", message, &mut |path, value| {
            self.types.entry(path.to_owned()).or_default().insert(type_name(value));
            if let Value::Object(object) = value {
                let fields = self.fields.entry(tagged(path, value));
                let fields = fields.or_insert_with(|| object.keys().cloned().collect());
                fields.retain(|field| object.contains_key(field));
            }
        });
    }

    /// Each released field that the message lacks, or has with another type.
    pub fn faults(&self, message: &Value) -> Vec<String> {
        let mut faults = BTreeSet::new();
        walk("", message, &mut |path, value| {
            let found = type_name(value);
            let is_draw = value.is_null() && path.ends_with(NULLABLE);
            if !is_draw && self.types.get(path).is_some_and(|types| !types.contains(found)) {
                faults.insert(format!("{path} is {found}"));
            }
            if let Value::Object(object) = value {
                let path = tagged(path, value);
                let released = self.fields.get(&path).into_iter().flatten();
                let missing = released.filter(|field| !object.contains_key(*field));
                faults.extend(missing.map(|field| format!("{path}.{field} is missing")));
            }
        });
        faults.into_iter().collect()
    }
}

fn walk(path: &str, value: &Value, visit: &mut impl FnMut(&str, &Value)) {
    visit(path, value);
    match value {
        Value::Array(items) => {
            for item in items {
                walk(&format!("{path}[]"), item, visit);
            }
        }
        Value::Object(object) => {
            let path = tagged(path, value);
            for (field, value) in object {
                walk(&format!("{path}.{field}"), value, visit);
            }
        }
        _ => {}
    }
}

/// The path of an object, with the values of its tags.
fn tagged(path: &str, object: &Value) -> String {
    let tags = if object["event"].is_string() {
        let own = EVENT_TAGS.iter().find(|(event, _)| object["event"] == *event);
        vec![&object["event"], own.map_or(&Value::Null, |(_, tag)| &object[tag])]
    } else {
        Vec::new()
    };
    let tags = tags.into_iter().filter_map(Value::as_str);
    tags.fold(path.to_owned(), |path, tag| format!("{path}({tag})"))
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_f64() => "a float",
        Value::Number(_) => "an integer",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}
