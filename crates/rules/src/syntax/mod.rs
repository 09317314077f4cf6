//! From a game's texts to a tree.

mod item;
mod statement;
pub(crate) mod tree;

pub(crate) use item::{ITEMS, parse};
