//! From text to a tree. The game language reads its own items with the same [`Parser`], so that the
//! two have one way to write an expression.

#![allow(missing_docs, reason = "a tree's parts are named for what is written")]

mod expression;
mod idiom;
mod item;
mod lexer;
mod list;
mod message;
mod notation;
mod parser;
mod parts;
mod question;
mod spelling;
mod statement;
pub mod tree;

pub use crate::arithmetic::{Binary, Compare, Unary};
pub(crate) use expression::parse_expression;
pub(crate) use item::parse_file;
pub(crate) use lexer::doubt;
pub use lexer::{Tok, Token};
pub use parser::{Parsed, Parser};
pub use parts::{BASICS, Dialect, INLINE_DICE, TextPart, parts};
pub use spelling::Word;
