//! The items of a file, with their `##` lines.

use std::mem::take;

use sandtable_text::Span;

use super::lexer::Tok;
use super::parser::{Parsed, Parser};
use super::tree::{ConstItem, Doc, EnumItem, File, Form, Name, ParamItem, RollItem, TypeName};
use super::{Dialect, TextPart, parts};
use crate::{Mark, Setting, Source};

/// Each module, and then all the other texts as one file.
pub(crate) fn parse_file(source: &Source) -> Parsed<Vec<File<'_>>> {
    let (mut files, mut whole) = (Vec::new(), File::default());
    for part in parts(source) {
        let file = parse_part(source, part)?;
        match part.module {
            Some(_) => files.push(file),
            None => whole.lay_over(file),
        }
    }
    files.push(whole);
    Ok(files)
}

impl<'s> File<'s> {
    /// Takes in a later text. Its consts, rolls and enums take the place of any with their names.
    fn lay_over(&mut self, later: Self) {
        let (consts, rolls) = (self.consts.len(), self.rolls.len());
        for mut item in later.consts {
            match self.consts[..consts].iter_mut().find(|it| it.name.text == item.name.text) {
                Some(old) => {
                    if let (Form::Length(_), Some(inches)) = (&*old.value.form, item.value.number())
                    {
                        *item.value.form = Form::Length(inches.saturating_mul(1000));
                    }
                    // One with words of its own is declared whole, and takes no range from the other.
                    if item.doc.text.is_empty() {
                        item.doc.text = take(&mut old.doc.text);
                        item.ty = item.ty.or(old.ty.take());
                    }
                    item.mentions.append(&mut old.mentions);
                    *old = item;
                }
                None => self.consts.push(item),
            }
        }
        for item in later.rolls {
            match self.rolls[..rolls].iter_mut().find(|it| it.name.text == item.name.text) {
                Some(old) => *old = item,
                None => self.rolls.push(item),
            }
        }
        let enums = self.enums.len();
        self.enums.iter_mut().for_each(|item| item.is_beneath = true);
        for item in later.enums {
            let is_own = |value: &Name| item.values.iter().any(|it| it.text == value.text);
            let is_same = |old: &&mut EnumItem| {
                old.name.text == item.name.text && old.values.iter().any(is_own)
            };
            match self.enums[..enums].iter_mut().find(is_same) {
                Some(old) => *old = item,
                None => self.enums.push(item),
            }
        }
        self.settings.extend(later.settings);
    }
}

fn parse_part<'s>(source: &'s Source, part: TextPart<'s>) -> Parsed<File<'s>> {
    let mut parser = Parser::new(source, part.span, part.dialect)?;
    let mut file = File { module: part.module, ..File::default() };
    while *parser.peek() != Tok::End {
        if parser.eat(";") {
            continue;
        }
        let doc = parser.doc()?;
        match *parser.peek() {
            Tok::Name("const") => {
                let item = parser.const_item(doc)?;
                match item.name.text.contains('.') {
                    true => file
                        .settings
                        .push(Setting::new(item.name.text, source.slice(item.value_span))),
                    false => file.consts.push(item),
                }
                parser.end_of_statement()?;
            }
            Tok::Name("enum") => file.enums.push(parser.enum_item(doc)?),
            Tok::Name("roll") => file.rolls.push(parser.roll_item(doc)?),
            Tok::Name(_) if part.dialect == Dialect::Game => parser.skip_item(),
            ref other => {
                let error = parser.unexpected("`const`, `enum` or `roll`");
                return Err(match *other {
                    Tok::Name(word) if sandtable_text::closest(word, ITEMS).is_some() => {
                        error.suggest(word, ITEMS)
                    }
                    Tok::Sign("}") => error.help("this `}` closes nothing"),
                    _ => error.help("dice go inside a roll: `roll main() { return 3d6 }`"),
                });
            }
        }
    }
    Ok(file)
}

const ITEMS: [&str; 3] = ["const", "enum", "roll"];

impl<'s> Parser<'s> {
    /// The `##` lines before the next token.
    pub fn doc(&self) -> Parsed<Doc> {
        let mut doc = Doc::default();
        for span in self.docs() {
            let line = self.source.slice(span).trim();
            if let Some(mark) = self.mark(line, span)? {
                doc.mark = Some(mark);
                if self.in_game {
                    doc.marks.push((doc.text.len(), mark));
                }
                // A line that goes on to cite a page is worth showing too.
                if line.to_lowercase().ends_with(mark.word()) {
                    continue;
                }
            }
            if !doc.text.is_empty() && !doc.text.ends_with('\n') {
                doc.text.push(if line.is_empty() { '\n' } else { ' ' });
            }
            doc.text.push_str(line);
        }
        doc.text.truncate(doc.text.trim_end().len());
        Ok(doc)
    }

    fn mark(&self, line: &str, span: Span) -> Parsed<Option<Mark>> {
        let Some((key, rest)) = line.split_once(':') else { return Ok(None) };
        if !key.trim_end().eq_ignore_ascii_case("source") {
            let is_mark = Mark::ALL.iter().any(|it| it.word().eq_ignore_ascii_case(rest.trim()));
            if is_mark && sandtable_text::closest(&key.to_lowercase(), ["source"]).is_some() {
                let error = self.source.error(span, format!("`{key}` is not a key here"));
                return Err(error.help("did you mean `source`?"));
            }
            return Ok(None);
        }
        let word = rest.trim().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        match Mark::ALL.into_iter().find(|mark| mark.word().eq_ignore_ascii_case(word)) {
            // With a capital, it may be a sentence that names a book.
            None if key != "source" => Ok(None),
            Some(mark) => Ok(Some(mark)),
            None => Err(self
                .source
                .error(span, "a source is `printed`, `reported` or `house`")
                .suggest(word, Mark::ALL.map(Mark::word))),
        }
    }

    fn const_item(&mut self, doc: Doc) -> Parsed<ConstItem<'s>> {
        self.advance();
        let name = self.dotted_name("the const's name")?;
        let ty = if self.eat(":") { Some(self.type_name()?) } else { None };
        if !self.eat("=") {
            return Err(self.unexpected("`=`").help("write `const name = value`"));
        }
        let first = self.token().span;
        let value = self.nested(Self::expression)?;
        let value_span = first.to(self.last_span());
        Ok(ConstItem { name, doc, ty, value, value_span, mentions: take(&mut self.mentions) })
    }

    fn enum_item(&mut self, doc: Doc) -> Parsed<EnumItem<'s>> {
        self.advance();
        let name = self.name("the enum's name")?;
        let values = self.list(("{", "}"), false, |parser| parser.name("a value's name"))?;
        Ok(EnumItem { name, doc, values, is_beneath: false })
    }

    fn roll_item(&mut self, doc: Doc) -> Parsed<RollItem<'s>> {
        self.advance();
        let name = self.name("the roll's name")?;
        if !self.is("(") {
            let help = format!("even with no parameters, write `roll {}() {{ ... }}`", name.text);
            return Err(self.unexpected("`(`").help(help));
        }
        let params = self.list(("(", ")"), true, Self::param)?;
        self.scope.changed.clear();
        params.iter().for_each(|param| _ = self.scope.declare(param.name.text));
        let mut wishes = Vec::new();
        let body = self.block_with(|parser| parser.wishes(&mut wishes))?;
        self.scope.close(0);
        let (changed, mentions) = (take(&mut self.scope.changed), take(&mut self.mentions));
        Ok(RollItem { name, doc, params, wishes, body, end: self.last_span(), changed, mentions })
    }

    fn param(&mut self) -> Parsed<ParamItem<'s>> {
        let doc = self.doc()?;
        let name = self.name("a parameter's name")?;
        if !self.eat(":") {
            let help = format!("say what it may be, as in `{0}: 0..20` or `{0}: bool`", name.text);
            return Err(self.unexpected("`:` and a type").help(help));
        }
        let ty = self.type_name()?;
        let default = if self.eat("=") { Some(self.expression()?) } else { None };
        Ok(ParamItem { name, doc, ty, default })
    }

    pub(super) fn type_name(&mut self) -> Parsed<TypeName<'s>> {
        if self.is_word("list") && *self.peek_ahead(1) == Tok::Sign("of") {
            let start = self.advance();
            self.advance();
            let item = self.nested(Self::type_name)?;
            return Ok(TypeName::List(Box::new(item), start.to(self.last_span())));
        }
        let low = self.bound()?;
        if self.eat("..") {
            return Ok(TypeName::Range(low, self.sum()?));
        }
        if matches!(*low.form, Form::Field(..)) {
            return Ok(TypeName::Named(Name { text: self.source.slice(low.span), span: low.span }));
        }
        let Form::Global(text) = *low.form else {
            return Err(self
                .source
                .error(low.span, "this is not a type")
                .help("a type is a range such as `1..6`, `bool`, an enum's name, `pool` or `list of 1..6`"));
        };
        self.mentions.pop();
        Ok(TypeName::Named(Name { text, span: low.span }))
    }
}
