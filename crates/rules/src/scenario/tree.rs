//! The whole of scenario.toml with the place of each part, since the rules decide what its tables are.

use std::collections::BTreeMap;
use std::fmt;

use sandtable_engine::Spanned;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Value;

use super::entry::Keys;

pub(super) type Branches = BTreeMap<Spanned<String>, Spanned<Tree>>;

pub(super) enum Tree {
    Table(Branches),
    List(Vec<Spanned<Tree>>),
    Plain(Value),
}

impl Tree {
    fn value(&self) -> Value {
        match self {
            Self::Table(table) => Value::Table(
                table
                    .iter()
                    .map(|(key, it)| (key.get_ref().clone(), it.get_ref().value()))
                    .collect(),
            ),
            Self::List(items) => {
                Value::Array(items.iter().map(|it| it.get_ref().value()).collect())
            }
            Self::Plain(value) => value.clone(),
        }
    }
}

/// The keys of a table, as an entry has them.
pub(super) fn keys(table: &Branches) -> Keys {
    table
        .iter()
        .map(|(key, it)| (key.clone(), Spanned::new(it.span(), it.get_ref().value())))
        .collect()
}

/// The keys of a table and their values, in the order written.
pub(super) fn in_order(table: &Branches) -> Vec<(&Spanned<String>, &Spanned<Tree>)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

struct AnyPart;

impl<'de> Visitor<'de> for AnyPart {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        Ok(Tree::Plain(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tree, E> {
        Ok(Tree::Plain(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Tree, E> {
        Ok(Tree::Plain(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Tree, E> {
        Ok(Tree::Plain(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut keys: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| keys.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::Table)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyPart)
    }
}
