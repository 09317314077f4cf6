//! Blocks, statements and questions.

use sandtable_dice::syntax::{Binary, Parsed, Parser, Tok};

use super::item::{separated, type_name};
use super::tree::{Ask, Asks, Block, Does, Expr, Form, Stmt, Until, Value};
use crate::code::Manner;
use crate::native::FUNCTIONS;

const OPENERS: [&str; 14] = [
    "for", "together", "needs", "say", "announce", "tell", "win", "draw", "stop", "dice", "answer",
    "expect", "ask", "odds",
];

pub(super) fn block<'s>(p: &mut Parser<'s>) -> Parsed<Block<'s>> {
    p.enclosed(("{", "}"), false, |p| {
        let mut block = Vec::new();
        while !p.is("}") && *p.peek() != Tok::End {
            if !p.eat(";") {
                let (first, does) = (p.token().span, statement(p)?);
                block.push(Stmt { does, span: first.to(p.last_span()) });
                p.end_of_statement()?;
            }
        }
        Ok(block)
    })
}

/// The word that opens a statement, unless it is only a name that is given a value.
fn opener<'s>(p: &Parser<'s>) -> Option<&'s str> {
    match (p.peek(), p.peek_ahead(1)) {
        (Tok::Name(_), Tok::Sign("=" | "+=" | "-=" | "."))
        | (Tok::Name("draw" | "odds"), Tok::Sign("(")) => None,
        (&Tok::Name(word), _) if OPENERS.contains(&word) && word != "ask" => Some(word),
        (
            &Tok::Sign(word @ ("let" | "if" | "match" | "while" | "repeat" | "return" | "require")),
            _,
        ) => Some(word),
        _ => None,
    }
}

fn more(p: &Parser<'_>) -> bool {
    p.line_goes_on() && !p.is("}") && !p.is(";")
}

fn after_comma<'s>(p: &mut Parser<'s>) -> Parsed<Option<Expr<'s>>> {
    // Any other comma ends an arm of a `match`.
    let has_words = p.is(",") && matches!(p.peek_ahead(1), Tok::Text(_));
    (has_words && p.eat(",")).then(|| p.expression()).transpose()
}

fn statement<'s>(p: &mut Parser<'s>) -> Parsed<Does<'s>> {
    let Some(word) = opener(p) else { return assignment_or_call(p) };
    let start = p.advance();
    Ok(match word {
        "let" => {
            let name = p.name("a name")?;
            let ty = p.eat(":").then(|| type_name(p)).transpose()?;
            p.expect("=").map_err(|error| error.help("write `let name = value`"))?;
            Does::Let(name, ty, value(p)?)
        }
        "if" => ladder(p)?,
        "match" => {
            let arm = |p: &mut Parser<'s>| {
                let (patterns, first) = (p.patterns()?, p.token().span);
                let body = match p.is("{") {
                    true => block(p)?,
                    false => {
                        vec![Stmt { does: p.nested(statement)?, span: first.to(p.last_span()) }]
                    }
                };
                Ok((patterns, body))
            };
            Does::Match(p.expression()?, p.list(("{", "}"), false, arm)?)
        }
        "while" => Does::While(value(p)?, block(p)?),
        "repeat" => {
            let count = p.expression()?;
            p.eat_word("times");
            Does::Repeat(count, block(p)?)
        }
        "return" => Does::Return(more(p).then(|| p.expression()).transpose()?),
        "for" | "together" => {
            let together = word == "together";
            let (binders, filter) = match together && !p.eat_word("for") {
                true => (Vec::new(), None),
                false => p.binders()?,
            };
            if binders.last().is_some_and(|it| matches!(*it.list.form, Form::Global("ask")))
                && !p.is("{")
            {
                return Err(p
                    .unexpected("`{`")
                    .help("name the answer first: `let orders = ask ...`"));
            }
            Does::For { binders, filter, body: block(p)?, together }
        }
        "needs" => Does::Needs(p.expression()?, after_comma(p)?),
        "say" | "announce" | "odds" if !matches!(p.peek(), Tok::Text(_)) => {
            return Err(p
                .unexpected("words in quotes")
                .help(format!("write `{word} \"{{u}} rallies.\"`")));
        }
        "say" | "announce" => {
            Does::Say { to: None, words: p.expression()?, is_headline: word == "announce" }
        }
        "odds" => Does::Odds(p.expression()?),
        "tell" => {
            let to = Some(p.expression()?);
            p.expect(",").map_err(|error| error.help("write `tell side, \"words\"`"))?;
            Does::Say { to, words: p.expression()?, is_headline: false }
        }
        "win" | "draw" => {
            let who = (word == "win").then(|| p.expression()).transpose()?;
            let result = p.eat_word("as").then(|| p.name("the result's name")).transpose()?;
            let is_worded = word == "draw" && matches!(p.peek(), Tok::Text(_));
            let words = if is_worded { Some(p.expression()?) } else { after_comma(p)? };
            Does::Win { who, result, words }
        }
        "stop" if more(p) => Does::Stop(p.name("what it stops")?),
        "stop" => {
            let error = p.source.error(start, "`stop` must name what it ends");
            return Err(
                error.help("write the action's or the phase's name after it, or use `return`")
            );
        }
        "dice" => Does::Dice(separated(p, Parser::sum)?),
        "answer" if p.eat_word("pass") => Does::Answer(None),
        "answer" => Does::Answer(Some(p.expression()?)),
        "expect" => Does::Expect(p.expression()?),
        _ => {
            let error = p.source.error(start, "`require` is for rolls");
            return Err(error.help("in an action, write `needs condition, \"why not\"`"));
        }
    })
}

fn assignment_or_call<'s>(p: &mut Parser<'s>) -> Parsed<Does<'s>> {
    if let (Tok::Name(word), Tok::Name(_) | Tok::Text(_)) = (p.peek(), p.peek_ahead(1))
        && *word != "ask"
    {
        let error = p.unexpected("a statement");
        return Err(
            match super::ITEMS.contains(word) || ["const", "enum", "roll"].contains(word) {
                true => error.help("items cannot go inside each other; is a `}` missing above?"),
                false if FUNCTIONS.iter().any(|it| it.name == *word) => {
                    error.help(format!("put brackets round what it is given: `{word}(...)`"))
                }
                false => {
                    error.suggest(word, OPENERS.into_iter().chain(["let", "if", "while", "repeat"]))
                }
            },
        );
    }
    let target = match value(p)? {
        Value::Of(target) => target,
        ask => return Ok(Does::Work(ask)),
    };
    let signs = [("=", None), ("+=", Some(Binary::Add)), ("-=", Some(Binary::Subtract))];
    let Some((_, op)) = signs.into_iter().find(|(sign, _)| p.eat(sign)) else {
        return match *target.form {
            Form::Call(..) => Ok(Does::Work(Value::Of(target))),
            Form::Global(name) => Err(p
                .source
                .error(target.span, "this does nothing")
                .help(format!("to do it, write `{name}()`"))),
            _ => Err(p
                .source
                .error(target.span, "this does nothing")
                .help("to change something, write `=`, `+=` or `-=`")),
        };
    };
    let value = value(p)?;
    let until = p.eat_word("until").then(|| {
        let at_end = p.eat_word("end");
        if !(at_end || p.eat_word("start")) || !p.eat("of") {
            return Err(p
                .unexpected("`end of` or `start of`")
                .help("write `until end of play_turn`"));
        }
        Ok(Until { at_end, of: p.name("a turn, a phase or an action")? })
    });
    Ok(Does::Assign(target, op, value, until.transpose()?))
}

fn ladder<'s>(p: &mut Parser<'s>) -> Parsed<Does<'s>> {
    let mut rungs = Vec::new();
    loop {
        let condition = value(p)?;
        if p.is("then") {
            return Err(p.unexpected("`{`").help("write `if c { ... }` to do something"));
        }
        rungs.push((condition, block(p)?));
        if !p.eat("else") {
            return Ok(Does::If(rungs, Vec::new()));
        }
        if !p.eat("if") {
            return Ok(Does::If(rungs, block(p)?));
        }
    }
}

fn value<'s>(p: &mut Parser<'s>) -> Parsed<Value<'s>> {
    let asks_at = |ahead: usize| {
        *p.peek_ahead(ahead) == Tok::Name("ask")
            && matches!(p.peek_ahead(ahead + 1), Tok::Name(_) | Tok::Sign("(" | "["))
    };
    let is_bracketed = *p.peek_ahead(1) == Tok::Sign("(") && asks_at(2);
    if p.is("not") && (is_bracketed || asks_at(1)) {
        p.advance();
        let ask = if is_bracketed { p.enclosed(("(", ")"), true, ask) } else { ask(p) };
        return ask.map(Value::Denied);
    }
    if asks_at(0) { ask(p).map(Value::Ask) } else { p.expression().map(Value::Of) }
}

fn ask<'s>(p: &mut Parser<'s>) -> Parsed<Box<Ask<'s>>> {
    let (start, who) = (p.advance(), p.sum()?);
    let (asks, mut words) = question(p)?;
    let usually = p.eat_word("usually").then(|| p.term()).transpose()?;
    words = words.or(after_comma(p)?);
    let span = start.to(p.last_span());
    if words.is_none() && !matches!(asks, Asks::Actions { .. }) {
        let help = "end it with the question: `, \"How many men fall back?\"`";
        return Err(p.source.error(span, "this question has no words").help(help));
    }
    Ok(Box::new(Ask { who, asks, usually, words, span }))
}

fn question<'s>(p: &mut Parser<'s>) -> Parsed<(Asks<'s>, Option<Expr<'s>>)> {
    if p.eat_word("whether") {
        return Ok((Asks::Whether, Some(p.term()?)));
    }
    let is_single = p.is_word("for")
        && [1, 2].map(|at| p.peek_ahead(at)) == [&Tok::Name("one"), &Tok::Name("sealed")];
    let manner = if p.eat_word("to") {
        Manner::One
    } else if !p.eat_word("for") {
        return Err(p
            .unexpected("`to`, `for` or `whether`")
            .help("write `ask player to advance() or pass`"));
    } else if is_single {
        p.advance();
        p.advance();
        if !p.eat_word("order") {
            return Err(p
                .unexpected("`order`")
                .help("write `ask sides for one sealed order bid()`"));
        }
        Manner::Sealed
    } else if p.eat_word("orders") {
        Manner::Orders
    } else if p.is_word("sealed") && *p.peek_ahead(1) == Tok::Name("orders") {
        p.advance();
        p.advance();
        Manner::Sealed
    } else if p.is_word("one") && *p.peek_ahead(1) == Tok::Sign("of") {
        p.advance();
        p.advance();
        return Ok((Asks::OneOf(p.sum()?), None));
    } else {
        let low = p.sum()?;
        p.expect("..").map_err(|it| {
            it.help("after `for` come `orders`, `sealed orders`, `one sealed order`, `one of`, or a range")
        })?;
        return Ok((Asks::Number(low, p.sum()?), None));
    };
    p.eat(":");
    let (mut options, mut may_pass) = (Vec::new(), false);
    loop {
        match p.is_word("pass") && *p.peek_ahead(1) != Tok::Sign("(") {
            true => may_pass = p.eat_word("pass"),
            false => options.push(p.term()?),
        }
        if p.is(",") && matches!((p.peek_ahead(1), p.peek_ahead(2)), (Tok::Name(_), Tok::Sign("(")))
        {
            return Err(p
                .unexpected("`or`")
                .help("write `or` between the actions that are offered"));
        }
        if !p.eat("or") {
            return Ok((Asks::Actions { manner, options, may_pass, is_single }, None));
        }
    }
}
