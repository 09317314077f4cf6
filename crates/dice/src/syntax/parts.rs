//! The texts that make up a game, and how each is read.

use sandtable_text::{Source, Span};

/// The key of the text that every game uses without saying so.
pub const BASICS: &str = "basics";

/// The key of the rolls that are made from the dice written in a game's rules.
pub const INLINE_DICE: &str = "(dice)";

/// What a stretch of text may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Consts, enums and rolls.
    Dice,
    /// Those, and the items of a game.
    Game,
    /// One expression of a game.
    Phrase,
}

/// One file's worth of a [`Source`].
#[derive(Clone, Copy, Debug)]
pub struct TextPart<'s> {
    /// What follows `use`; empty for the source's own text.
    pub key: &'s str,
    pub span: Span,
    pub dialect: Dialect,
    /// What its names begin with, if it has a scope of its own, as in `broadside.shoot`.
    pub module: Option<&'s str>,
}

/// Each part after those that it builds on.
pub fn parts(source: &Source) -> impl Iterator<Item = TextPart<'_>> {
    let used = source.used().iter().map(|used| {
        let (key, system) = (&*used.key, used.key.strip_prefix("shooting."));
        let is_game = system.is_none() && key != INLINE_DICE;
        let dialect = if is_game { Dialect::Game } else { Dialect::Dice };
        TextPart {
            key,
            span: used.span,
            dialect,
            module: system.or((key == BASICS).then_some(key)),
        }
    });
    let dialect = if source.used().is_empty() { Dialect::Dice } else { Dialect::Game };
    let own = TextPart { key: "", span: Span::new(0, source.text().len()), dialect, module: None };
    let is_inline = |part: &TextPart| part.key == INLINE_DICE;
    used.clone().filter(move |it| !is_inline(it)).chain([own]).chain(used.filter(is_inline))
}
