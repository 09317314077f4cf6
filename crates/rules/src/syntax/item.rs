//! The items of a game. Its consts, enums and rolls are for the dice crate to read.

use sandtable_dice::syntax::{Binary, Dialect, Parsed, Parser, Tok, parts};
use sandtable_text::Source;

use super::statement::block;
use super::tree::{
    Block, Change, Doc, Does, FieldItem, Form, How, KindItem, Name, ParamItem, RoutineItem, Stmt,
    StyleItem, Text, Trigger, TypeName,
};
use crate::code::{Class, Sort, Whose};

/// The words that begin an item which only a game has.
pub(crate) const ITEMS: [&str; 29] = [
    "use", "sides", "unit", "marker", "terrain", "side", "table", "extend", "game", "victory",
    "turn", "phase", "action", "rule", "total", "open", "anytime", "modify", "before", "after",
    "replace", "during", "metric", "hint", "style", "example", "profile", "chapter", "forecast",
];

const CLAUSES: [&str; 6] = ["shape", "strength", "look", "score", "goal", "destination"];

pub(crate) fn parse(source: &Source) -> Parsed<Text<'_>> {
    let mut text = Text::default();
    for part in parts(source).filter(|part| part.dialect == Dialect::Game) {
        let mut parser = Parser::new(source, part.span, part.dialect)?;
        parser.in_game = true;
        while *parser.peek() != Tok::End {
            match *parser.peek() {
                Tok::Sign(";") => _ = parser.advance(),
                Tok::Name(word @ ("const" | "enum" | "roll")) => {
                    parser.advance();
                    let name = parser.token().span;
                    text.declared.push((word, Name { text: source.slice(name), span: name }));
                    parser.skip_item();
                }
                _ => {
                    item(&mut parser, &mut text)?;
                    parser.end_of_statement()?;
                }
            }
        }
    }
    Ok(text)
}

fn item<'s>(p: &mut Parser<'s>, text: &mut Text<'s>) -> Parsed<()> {
    let doc = p.doc()?;
    let word = match *p.peek() {
        Tok::Name(word) if ITEMS.contains(&word) => p.name("an item")?,
        ref other => {
            let error = p.unexpected("an item, such as `unit`, `action` or `phase`");
            return Err(match *other {
                Tok::Name(word) => {
                    error.suggest(word, ITEMS.into_iter().chain(["const", "enum", "roll"]))
                }
                Tok::Sign("}") => error.help("this `}` closes nothing"),
                _ => error.help("what happens in play goes inside a `phase` or an `action`"),
            });
        }
    };
    match word.text {
        "use" => _ = p.dotted_name("what to use")?,
        "sides" => text.sides = separated(p, |p| p.name("a side's name"))?,
        "side" | "table" => text.kinds.push(kind(p, word, doc, None)?),
        "chapter" => {
            let Tok::Text(title) = *p.peek() else {
                return Err(p.unexpected("its heading, in quotes"));
            };
            text.chapters.push((Name { text: title, span: p.advance() }, doc));
        }
        "unit" | "marker" | "terrain" | "profile" => {
            let class = match word.text {
                "terrain" => Class::Area,
                "profile" => Class::Profile,
                _ => Class::Piece,
            };
            let name = p.name("its name, such as `Squad`")?;
            text.kinds.push(kind(p, name, doc, Some((class, word.text == "marker")))?);
        }
        "extend" => {
            let name = p.name("what to extend")?;
            let has_needs = matches!(p.peek_ahead(1), Tok::Name("needs") | Tok::Sign("let"));
            match p.is("(") || has_needs && *p.peek_ahead(2) != Tok::Sign("=") {
                true => text.changes.push(change(p, word, name, doc)?),
                false => text.kinds.push(kind(p, name, doc, None)?),
            }
        }
        "modify" | "before" | "after" | "replace" => {
            let name = p.name("the name of the rule to change")?;
            text.changes.push(change(p, word, name, doc)?);
        }
        "during" => text.triggers.push(trigger(p, doc)?),
        "style" => {
            let name = p.name("the style's name")?;
            let weights = p.list(("{", "}"), false, |p| {
                let name = p.name("a weight's name")?;
                p.expect("=")?;
                Ok((name, p.expression()?))
            })?;
            text.styles.push(StyleItem { name, doc, weights });
        }
        // Those of a text that is built on would be checked against another game's scenario.
        "example" if p.source.used_at(word.span.range().start).is_some() => {
            _ = routine(p, word, doc)?
        }
        _ => text.routines.push(routine(p, word, doc)?),
    }
    Ok(())
}

pub(super) fn separated<'s, T>(
    p: &mut Parser<'s>,
    mut entry: impl FnMut(&mut Parser<'s>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut entries = vec![entry(p)?];
    while p.eat(",") {
        entries.push(entry(p)?);
    }
    Ok(entries)
}

fn kind<'s>(
    p: &mut Parser<'s>,
    name: Name<'s>,
    doc: Doc,
    declares: Option<(Class, bool)>,
) -> Parsed<KindItem<'s>> {
    let is_a_sort = declares.is_some() && p.eat_word("is");
    let parent = is_a_sort.then(|| p.name("the kind that it is a sort of")).transpose()?;
    let mut item =
        KindItem { name, doc, declares, parent, fields: Vec::new(), clauses: Vec::new() };
    p.enclosed(("{", "}"), false, |p| {
        while !p.is("}") && *p.peek() != Tok::End {
            let (doc, mut name) = (p.doc()?, p.name("a field's name")?);
            let is_a_clause = CLAUSES.contains(&name.text)
                && !p.is(":")
                && (!p.is("=") || ["shape", "look"].contains(&name.text) && p.eat("="));
            if is_a_clause {
                item.clauses.push((name, p.expression()?));
            } else {
                let (mut shown, mut secret, mut sealed) = (false, false, false);
                while matches!(name.text, "shown" | "secret" | "sealed")
                    && matches!(p.peek(), Tok::Name(_))
                {
                    *(if name.text == "shown" { &mut shown } else { &mut secret }) = true;
                    sealed |= name.text == "sealed";
                    name = p.name("a field's name")?;
                }
                let ty = p.eat(":").then(|| type_name(p)).transpose()?;
                let default = p.eat("=").then(|| p.expression()).transpose()?;
                let first_line =
                    p.source.slice(name.span.to(p.last_span())).lines().next().unwrap_or_default();
                if let Some(score) =
                    first_line.split('#').next().and_then(|it| it.trim_end().strip_suffix('+'))
                    && score.rsplit('=').next().is_some_and(|it| it.trim().parse::<u32>().is_ok())
                {
                    let error =
                        p.source.error(name.span, "a field holds the score alone, with no `+`");
                    return Err(error.help(format!("write `{score}`")));
                }
                if ty.is_none() && default.is_none() {
                    let error = p.source.error(name.span, format!("`{}` has no value", name.text));
                    let error = error.help(format!("write, for instance, `{} = 0`", name.text));
                    return Err(
                        match sandtable_text::closest(
                            name.text,
                            CLAUSES.into_iter().chain(["shown", "secret"]),
                        ) {
                            Some(near) => error.help(format!("or did you mean `{near}`?")),
                            None => error,
                        },
                    );
                }
                item.fields.push(FieldItem { name, doc, shown, secret, sealed, ty, default });
            }
            if !p.eat(",") {
                p.end_of_statement()?;
            }
        }
        Ok(())
    })?;
    Ok(item)
}

pub(super) fn type_name<'s>(p: &mut Parser<'s>) -> Parsed<TypeName<'s>> {
    if p.is_word("list") && *p.peek_ahead(1) == Tok::Sign("of") {
        p.advance();
        p.advance();
        return Ok(TypeName::List(Box::new(p.nested(type_name)?)));
    }
    let owners = [("my", Whose::Mine), ("friendly", Whose::Friends), ("enemy", Whose::Enemies)];
    if let Some((_, whose)) = owners.into_iter().find(|(word, _)| p.is_word(word)) {
        p.advance();
        return Ok(TypeName::Named(whose, p.name("a kind of unit")?));
    }
    if p.is_word("roll") {
        return Ok(TypeName::Named(Whose::Anyones, p.name("a type")?));
    }
    let low = p.sum()?;
    if p.eat("..") {
        return Ok(TypeName::Range(low, p.sum()?));
    }
    if !matches!(*low.form, Form::Global(_) | Form::Field(..)) {
        let help = "a type is a kind such as `Squad`, a range such as `0..6`, `length` or `point`; \
                    a value follows `=`";
        return Err(p.source.error(low.span, "this is not a type").help(help));
    }
    Ok(TypeName::Named(Whose::Anyones, Name { text: p.source.slice(low.span), span: low.span }))
}

fn param<'s>(p: &mut Parser<'s>) -> Parsed<ParamItem<'s>> {
    let name = p.name("a parameter's name")?;
    if !p.eat(":") {
        let help = format!("say what it is, as in `{0}: Unit` or `{0}: point`", name.text);
        return Err(p.unexpected("`:` and a type").help(help));
    }
    let (ty, mut among, mut within) = (type_name(p)?, None, None);
    if p.eat_word("within") {
        within = Some(p.term()?);
        p.expect("of")?;
        among = Some(p.sum()?);
    } else if p.eat_word("in") {
        among = Some(p.sum()?);
    }
    let default = p.eat("=").then(|| p.expression()).transpose()?;
    Ok(ParamItem { name, ty, among, within, default })
}

/// A block, or `= value`.
fn body<'s>(p: &mut Parser<'s>) -> Parsed<Block<'s>> {
    if !p.eat("=") {
        return block(p);
    }
    let value = p.nested(Parser::expression)?;
    Ok(vec![Stmt { span: value.span, does: Does::Return(Some(value)) }])
}

fn routine<'s>(p: &mut Parser<'s>, mut word: Name<'s>, doc: Doc) -> Parsed<RoutineItem<'s>> {
    let (mut is_open, mut is_anytime) = (false, false);
    while matches!(word.text, "open" | "anytime") {
        *(if word.text == "open" { &mut is_open } else { &mut is_anytime }) = true;
        word = p.name("`action`, `phase`, `turn`, `rule` or `total`")?;
    }
    let sorts = Sort::ALL.into_iter();
    let sort = sorts.clone().find(|sort| sort.word() == word.text).ok_or_else(|| {
        let error = p.source.error(word.span, format!("`{}` is no kind of rule", word.text));
        error.suggest(word.text, sorts.map(Sort::word))
    })?;
    if is_anytime && sort != Sort::Action {
        return Err(p.source.error(word.span, "only an action can be done at any time"));
    }
    let name = match (sort, p.peek().clone()) {
        (Sort::Game | Sort::Victory | Sort::Hint | Sort::Forecast, _) => word,
        (Sort::Example, Tok::Text(text)) => Name { text, span: p.advance() },
        (Sort::Example, _) => return Err(p.unexpected("what it shows, in quotes")),
        _ => p.name("its name")?,
    };
    let params = if p.is("(") { p.list(("(", ")"), true, param)? } else { Vec::new() };
    let gives = p.eat(":").then(|| type_name(p)).transpose()?;
    let joins =
        p.eat_word("joins").then(|| p.name("the action or phase that it joins")).transpose()?;
    let body = body(p)?;
    let otherwise = (sort == Sort::Action && p.is_word("otherwise")).then(|| {
        p.advance();
        block(p)
    });
    let otherwise = otherwise.transpose()?;
    Ok(RoutineItem { sort, name, doc, is_open, is_anytime, params, gives, joins, body, otherwise })
}

fn change<'s>(
    p: &mut Parser<'s>,
    word: Name<'s>,
    target: Name<'s>,
    doc: Doc,
) -> Parsed<Change<'s>> {
    let named = |p: &mut Parser<'s>| {
        let name = p.name("a parameter's name")?;
        // Its type is the rule's own, but it does no harm to say it again.
        p.eat(":").then(|| type_name(p)).transpose().map(|_| name)
    };
    let params = if p.is("(") { p.list(("(", ")"), true, named)? } else { Vec::new() };
    let condition = |p: &mut Parser<'s>| {
        (p.line_goes_on() && p.eat("if")).then(|| p.nested(Parser::expression)).transpose()
    };
    let (condition, how) = match word.text {
        "modify" => {
            let how = modifier(p)?;
            (condition(p)?, how)
        }
        "before" => (condition(p)?, How::Before(block(p)?)),
        "after" => (condition(p)?, How::After(block(p)?)),
        "extend" => (None, How::Extend(block(p)?)),
        _ => (None, How::Replace(body(p)?)),
    };
    Ok(Change { target, doc, params, condition, how })
}

fn modifier<'s>(p: &mut Parser<'s>) -> Parsed<How<'s>> {
    const HELP: &str =
        "write `modify total: +1 if ...`, or `-1`, `* 2`, `/ 2`, `at least 1` or `at most 6`";
    p.expect(":").map_err(|error| error.help(HELP))?;
    let op = match (p.peek(), p.peek_ahead(1)) {
        (Tok::Sign("+"), _) => Binary::Add,
        (Tok::Sign("-"), _) => Binary::Subtract,
        (Tok::Sign("*"), _) => Binary::Multiply,
        (Tok::Sign("/"), _) => Binary::DivideUp,
        (Tok::Name("at"), Tok::Name("least")) => Binary::Max,
        (Tok::Name("at"), Tok::Name("most")) => Binary::Min,
        _ => return Err(p.unexpected("a modifier").help(HELP)),
    };
    p.eat_word("at");
    p.advance();
    let amount = p.nested(Parser::sum)?;
    if op == Binary::Subtract
        && matches!(*amount.form, Form::Binary(Binary::Add | Binary::Subtract, ..))
        && !p.source.slice(amount.span).starts_with('(')
    {
        let error = p.source.error(amount.span, "it is not clear how much of this is taken away");
        return Err(error.help("put brackets round all that is taken away"));
    }
    Ok(How::Modify(op, amount))
}

fn trigger<'s>(p: &mut Parser<'s>, doc: Doc) -> Parsed<Trigger<'s>> {
    const HELP: &str = "write `during move(u), g in enemies(u) where sees(g, u) { ... }`";
    if !p.eat_word("move") {
        return Err(p.unexpected("`move`").help(HELP));
    }
    let mover = p.enclosed(("(", ")"), true, |p| p.name("a name for the unit that moves"))?;
    if !p.eat(",") {
        let filter = p.eat_word("where").then(|| p.nested(Parser::expression)).transpose()?;
        return Ok(Trigger { doc, mover, watcher: None, filter, body: block(p)? });
    }
    let (mut binders, filter) = p.binders()?;
    let watcher = Some(binders.remove(0));
    if let Some(extra) = binders.first() {
        return Err(p
            .source
            .error(extra.name.span, "one list of pieces watches a move")
            .help(HELP));
    }
    Ok(Trigger { doc, mover, watcher, filter, body: block(p)? })
}
