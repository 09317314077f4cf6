//! Words with values in them, as in `"{u} loses {dead|man|men}."`.

use sandtable_dice::syntax::{Dialect, Parser, Tok};
use sandtable_text::Span;

use super::{Checked, Checker};
use crate::code::{Phrase, Words};
use crate::kinds::Ty;
use crate::syntax::tree::{Expr, Form};

impl<'s> Checker<'s, '_> {
    pub(super) fn words(&mut self, expr: &Expr<'s>) -> Checked<Words> {
        let Form::Text(span) = *expr.form else {
            return Err(self
                .error(expr.span, "words in quotes are wanted here")
                .help("put a value among them in braces: `\"{u} falls back.\"`"));
        };
        let (whole, from) = (self.source.whole(), self.here());
        let (mut at, end, mut words) = (span.range().start, span.range().end, Words::new());
        while let Some(open) = whole[at..end].find('{').map(|found| at + found) {
            let close = whole[open..end].find('}').map(|found| open + found);
            let close = close.ok_or_else(|| {
                self.error(Span::new(open, open + 1), "this `{` is never closed").help("add a `}`")
            })?;
            words.push(Phrase::Literal(whole[at..open].to_owned()));
            words.push(self.phrase(Span::new(open + 1, close))?);
            at = close + 1;
        }
        words.push(Phrase::Literal(whole[at..end].to_owned()));
        self.refuse_all_but_reveals(from, "what is put among words").map(|()| words)
    }

    fn phrase(&mut self, span: Span) -> Checked<Phrase> {
        let parts = Vec::from_iter(self.source.slice(span).split('|'));
        let start = span.range().start;
        let mut parser =
            Parser::new(self.source, Span::new(start, start + parts[0].len()), Dialect::Phrase)?;
        let expr = parser.nested(Parser::expression)?;
        if *parser.peek() != Tok::End {
            return Err(parser.expected("`}`"));
        }
        match (self.expression(&expr, None)?, &parts[1..]) {
            (value, _) if matches!(value.ty, Ty::Record(_)) => {
                Err(self.mismatch(&value.ty, &Ty::Number, span))
            }
            (value, []) => Ok(Phrase::Value(value.node, value.ty)),
            (value, [one, many]) => Ok(Phrase::Counted(
                self.fit(value, &Ty::Number, span)?,
                one.trim().to_owned(),
                many.trim().to_owned(),
            )),
            _ => Err(self
                .error(span, "a count has a word for one and a word for several")
                .help("write `{dead|man|men}`")),
        }
    }
}
