//! Changes to a tree of JSON, a value at a time.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Chance;

/// How many different values are kept for each key.
const VARIETY: usize = 40;

/// The values that each key has in the seeds. One put in another's place is likely to be of the
/// right type, even where that is an enum or was null.
#[derive(Default)]
pub(super) struct Spares(BTreeMap<String, Vec<Value>>);

impl Spares {
    pub(super) fn learn(&mut self, key: &str, value: &Value) {
        let known = self.0.entry(key.to_owned()).or_default();
        if known.len() < VARIETY && !known.contains(value) {
            known.push(value.clone());
        }
        match value {
            Value::Object(fields) => fields.iter().for_each(|(key, it)| self.learn(key, it)),
            Value::Array(items) => items.iter().for_each(|it| self.learn(&format!("{key}[]"), it)),
            _ => {}
        }
    }

    fn spare(&self, key: &str, chance: &mut Chance) -> Value {
        self.0.get(key).and_then(|known| chance.pick(known)).cloned().unwrap_or_default()
    }

    /// Changes one value. A long list is no likelier to hold it than a short one.
    pub(super) fn mutate(&self, key: &str, value: &mut Value, chance: &mut Chance) {
        let mut place = chance.below(variety(value));
        match value {
            Value::Object(fields) if place > 0 => {
                for (key, field) in fields {
                    match place.checked_sub(variety(field)) {
                        Some(later @ 1..) => place = later,
                        _ => return self.mutate(key, field, chance),
                    }
                }
            }
            Value::Array(items) if place > 0 && !items.is_empty() => {
                let at = chance.below(items.len());
                self.mutate(&format!("{key}[]"), &mut items[at], chance);
            }
            _ if chance.one_in(4) => *value = self.spare(key, chance),
            _ => self.change(key, value, chance),
        }
    }

    fn change(&self, key: &str, value: &mut Value, chance: &mut Chance) {
        match value {
            Value::Bool(truth) => *truth = !*truth,
            Value::Number(old) => *value = number(old.as_i128().unwrap_or(0), chance),
            Value::Null if chance.one_in(2) => *value = number(0, chance),
            Value::String(_) if chance.one_in(3) => *value = words(chance),
            Value::Array(items) => {
                let (at, other) = (chance.below(items.len()), chance.below(items.len()));
                match chance.below(7) {
                    _ if items.is_empty() => items.push(self.spare(&format!("{key}[]"), chance)),
                    0 => items.truncate(at),
                    1 => items.clear(),
                    2 => drop(items.remove(at)),
                    3 => items.swap(at, other),
                    4 => items.extend(vec![items[at].clone(); [1, 1, 9, 300][chance.below(4)]]),
                    5 => items[at] = items[other].clone(),
                    _ => items.insert(at, self.spare(&format!("{key}[]"), chance)),
                }
            }
            _ if chance.one_in(5) => *value = Value::Null,
            _ => *value = self.spare(key, chance),
        }
    }
}

/// About how many places of different kinds a value holds, counting itself.
fn variety(value: &Value) -> usize {
    1 + match value {
        Value::Object(fields) => fields.values().map(variety).sum(),
        Value::Array(items) => items.iter().take(8).map(variety).max().unwrap_or(0),
        _ => 0,
    }
}

fn number(old: i128, chance: &mut Chance) -> Value {
    serde_json::Number::from_i128(chance.number(old)).map_or(json!(u64::MAX), Value::Number)
}

fn words(chance: &mut Chance) -> Value {
    let words = ["", " ", "é", "¡No pasarán! ", "\0", "\n", "<b>", "-1", "99999999999", "\u{202E}"];
    words[chance.below(words.len())].repeat([1, 1, 50, 2000][chance.below(4)]).into()
}
