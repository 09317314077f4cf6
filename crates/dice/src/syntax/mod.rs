//! From text to a tree.

mod expression;
mod idiom;
mod item;
mod lexer;
mod message;
mod notation;
mod parser;
mod spelling;
mod statement;
pub(crate) mod tree;

pub(crate) use expression::parse_expression;
pub(crate) use item::parse_file;
pub use spelling::Word;
