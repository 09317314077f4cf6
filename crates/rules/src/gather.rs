//! Finds the texts that a game uses.

use sandtable_dice::syntax::{BASICS, Dialect, Parser, Tok};
use sandtable_text::{Diagnostic, Source, Span};

use crate::syntax::ITEMS;

const MOST_TEXTS: usize = 40;

/// What every game can use without saying so.
const BASIC_RULES: &str = include_str!("../../../library/basics.dice");

/// Looks up what follows a `use`. It gives nothing if there is no such text.
pub type Finder<'a> = &'a dyn Fn(&str) -> Option<Result<Source, Diagnostic>>;

/// A game's text with all that it uses, however indirectly. A text that has only consts, enums and
/// rolls is given back as it is.
///
/// `known` are the names to suggest for one that is not found.
pub fn gather(source: &Source, find: Finder, known: &[String]) -> Result<Source, Diagnostic> {
    if !is_game(source) {
        return Ok(source.using([]));
    }
    let mut gathering = Gathering::new(None, find, known);
    gathering.follow(source)?;
    Ok(source.using(gathering.found))
}

/// A text that must be a game, with those of the texts that it came with which it does use. A saved
/// game comes with its own basics. One that is of a built-in `game` uses that without saying so.
pub(crate) fn as_game(source: &Source, game: &str) -> Result<Source, Diagnostic> {
    let own = |key: &str| source.used().iter().find(|it| it.key == key).map(|it| it.source.clone());
    let find = |key: &str| own(key).or_else(|| crate::library::text(key)).map(Ok);
    let known = Vec::from_iter(source.used().iter().map(|it| it.key.clone()));
    let mut gathering = Gathering::new(own(BASICS), &find, &known);
    if game != crate::GAME {
        gathering.take(&crate::key_of(game), Diagnostic::new)?;
    }
    gathering.follow(source)?;
    Ok(source.using(gathering.found))
}

fn items(source: &Source) -> Result<Parser<'_>, Diagnostic> {
    Parser::new(source, Span::new(0, source.text().len()), Dialect::Game)
}

/// Whether it is at an item that only a game has.
fn begins_an_item(parser: &Parser) -> bool {
    matches!(parser.peek(), Tok::Name(word) if ITEMS.contains(word))
}

/// A text that cannot even be split into words goes by how its lines begin.
fn is_game(source: &Source) -> bool {
    let Ok(mut parser) = items(source) else {
        let first_words = source.text().lines().filter_map(|line| line.split_once(' '));
        return first_words
            .into_iter()
            .any(|(word, rest)| ITEMS.contains(&word) && !rest.starts_with('='));
    };
    while *parser.peek() != Tok::End {
        if begins_an_item(&parser) {
            return true;
        }
        parser.skip_item();
    }
    false
}

struct Gathering<'a> {
    find: Finder<'a>,
    known: &'a [String],
    found: Vec<(String, Source)>,
    /// The texts whose own uses are being followed.
    open: Vec<String>,
}

impl<'a> Gathering<'a> {
    fn new(basics: Option<Source>, find: Finder<'a>, known: &'a [String]) -> Self {
        let basics = basics.unwrap_or_else(|| Source::new("basics.dice", BASIC_RULES));
        Self { find, known, found: vec![(BASICS.to_owned(), basics)], open: Vec::new() }
    }

    fn follow(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let mut parser = items(source)?;
        while *parser.peek() != Tok::End {
            if !parser.is_word("use") {
                parser.skip_item();
                continue;
            }
            parser.advance();
            let name = parser.dotted_name("what to use, such as `shooting.pool_and_save`");
            let name =
                name.map_err(|it| it.help("a file that is used must be in this same folder"))?;
            self.take(name.text, |message| source.error(name.span, message))?;
        }
        Ok(())
    }

    fn take(&mut self, key: &str, blame: impl Fn(String) -> Diagnostic) -> Result<(), Diagnostic> {
        if self.found.iter().any(|(found, _)| found == key) {
            return Ok(());
        }
        if key == "rules" || self.open.iter().any(|open| open == key) {
            return Err(blame(format!("`{key}` uses this text, so this cannot use it")));
        }
        if self.found.len() + self.open.len() > MOST_TEXTS {
            return Err(blame(format!("a game may use at most {MOST_TEXTS} texts")));
        }
        let used = (self.find)(key).ok_or_else(|| {
            let error = blame(format!("there is nothing called `{key}` to use"));
            match sandtable_text::closest(key, self.known.iter().map(String::as_str)) {
                Some(near) => error.help(format!("did you mean `{near}`?")),
                None => error.help("write `shooting.NAME` or `games.NAME` for what is built in, or `NAME` for NAME.dice in this folder"),
            }
        })??;
        let used = used.using([]);
        self.open.push(key.to_owned());
        self.follow(&used)?;
        self.open.pop();
        self.found.push((key.to_owned(), used));
        Ok(())
    }
}
