//! Changes a `scenario.toml` a value at a time, and keeps its comments and layout.

use sandtable_engine::ScenarioFile;
use sandtable_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, RawString, Table, Value};
use ts_rs::TS;

/// One step of the way to a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
#[ts(rename = "PathStep")]
pub enum Step {
    /// A key of a table.
    Key(String),
    /// A place in a list, from 0.
    Nth(usize),
}

/// Sets a value, adds one at the end of a list, or takes one out.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// Which.
    pub path: Vec<Step>,
    /// `null` takes it out.
    #[ts(type = "unknown")]
    pub value: Json,
}

fn unread(error: impl ToString) -> Diagnostic {
    Diagnostic::new(error.to_string())
}

/// All that a text says, as JSON.
pub fn outline(text: &Source) -> Result<Json, Diagnostic> {
    toml_edit::de::from_str(&ScenarioFile::strict(text)?).map_err(unread)
}

/// The way to the innermost entry of a list, or else key, that a byte of a text is in.
pub fn entry_at(text: &Source, byte: usize) -> Vec<Step> {
    fn search(item: &Item, byte: usize) -> Option<Vec<Step>> {
        let keyed = item.as_table_like().into_iter().flat_map(|it| it.iter());
        let listed = (0..).map_while(|nth| Some((Step::Nth(nth), item.get(nth)?)));
        let mut parts = keyed.map(|(key, it)| (Step::Key(key.to_owned()), it)).chain(listed);
        let inner = parts.find_map(|(step, it)| Some([vec![step], search(it, byte)?].concat()));
        inner.or_else(|| item.span().filter(|it| it.contains(&byte)).map(|_| Vec::new()))
    }
    Document::parse(text.text()).ok().and_then(|it| search(it.as_item(), byte)).unwrap_or_default()
}

/// The text with some changes, made in order.
pub fn edited(text: &Source, changes: &[Change]) -> Result<String, Diagnostic> {
    let mut document: DocumentMut = ScenarioFile::strict(text)?.parse().map_err(unread)?;
    for Change { path, value } in changes {
        change(document.as_item_mut(), path, value)
            .ok_or_else(|| Diagnostic::new("scenario.toml no longer has what was to be changed"))?;
    }
    Ok(document.to_string())
}

pub(crate) fn value_of(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => {
            number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?
        }
        Json::String(text) => text.into(),
        Json::Array(items) => {
            let mut array = Array::new();
            items.iter().filter_map(value_of).for_each(|it| push(&mut array, it));
            array.into()
        }
        Json::Object(keys) => {
            InlineTable::from_iter(keys.iter().filter_map(|(key, it)| Some((key, value_of(it)?))))
                .into()
        }
    })
}

fn change(item: &mut Item, path: &[Step], json: &Json) -> Option<()> {
    match path {
        [] => replace(item, json),
        [Step::Key(key)] if json.is_null() => {
            item.as_table_like_mut()?.remove(key);
            Some(())
        }
        [Step::Key(key), rest @ ..] => {
            let is_inline = item.is_inline_table();
            if item.get(key).is_none() {
                let blank = if matches!(rest.first(), Some(Step::Key(_))) {
                    InlineTable::new().into()
                } else {
                    Array::new().into()
                };
                item.as_table_like_mut()?.insert(key, Item::Value(blank));
                item.as_inline_table_mut()
                    .filter(|_| is_inline)
                    .into_iter()
                    .for_each(InlineTable::fmt);
            }
            change(item.get_mut(key)?, rest, json)
        }
        &[Step::Nth(nth)] if json.is_null() => {
            item.get(nth)?;
            match item {
                Item::ArrayOfTables(tables) => drop(tables.remove(nth)),
                _ => remove(item.as_array_mut()?, nth),
            }
            Some(())
        }
        &[Step::Nth(nth)] if item.get(nth).is_none() => {
            match item {
                Item::ArrayOfTables(tables) => tables.push(table_of(json)?),
                _ => push(item.as_array_mut()?, value_of(json)?),
            }
            Some(())
        }
        [Step::Nth(nth), rest @ ..] => change(item.get_mut(nth)?, rest, json),
    }
}

fn table_of(json: &Json) -> Option<Table> {
    Item::Value(value_of(json)?).into_table().ok()
}

fn replace(item: &mut Item, json: &Json) -> Option<()> {
    let mut value = value_of(json)?;
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Some(())
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

/// A table gets a line to itself, after any comment on the line before.
fn push(array: &mut Array, value: Value) {
    if !value.is_inline_table() {
        return array.push(value);
    }
    let mut before = String::new();
    if let Some(last) = array.iter_mut().last() {
        before = raw(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    before += &raw(Some(array.trailing()));
    array.push_formatted(value.decorated(format!("{}\n  ", before.trim_end()), ""));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
}

/// The comment at the end of its line goes with it. Those before it stay.
fn remove(array: &mut Array, nth: usize) {
    let before = raw(array.remove(nth).decor().prefix());
    let joined = |after: &str| match (before.rsplit_once('\n'), after.split_once('\n')) {
        (Some((kept, _)), Some((_, rest))) => format!("{kept}\n{rest}"),
        (_, None) => before.clone(),
        (None, Some(_)) => after.to_owned(),
    };
    match array.get_mut(nth) {
        Some(next) => {
            let prefix = joined(&raw(next.decor().prefix()));
            next.decor_mut().set_prefix(prefix);
        }
        None if before.contains('\n') => array.set_trailing(joined(&raw(Some(array.trailing())))),
        None => {}
    }
}
