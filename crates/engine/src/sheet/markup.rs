//! Reads one line of a [`Wording`](super::Wording).

use std::collections::BTreeSet;

use sandtable_dice::{Mark, Program, Setting};

use super::comparison::{Comparison, Standing};
use super::gist::Question;
use super::{Form, Line, Span, Style};

/// The strongest first.
const MARKS: [(&str, Mark); 3] = [("P", Mark::Printed), ("R", Mark::Reported), ("H", Mark::House)];

/// Any text as markup that gives just that text, on one line.
pub fn quoted(text: &str) -> String {
    let mut markup = String::new();
    for letter in text.chars() {
        match letter {
            _ if letter.is_whitespace() => markup.push(' '),
            '\\' | '*' | '^' | '{' | '}' | '[' | ']' | '|' | '>' => markup.extend(['\\', letter]),
            _ => markup.push(letter),
        }
    }
    markup
}

pub(super) fn letter(mark: Mark) -> &'static str {
    MARKS[weakness(mark)].0
}

pub(super) fn weakness(mark: Mark) -> usize {
    MARKS.iter().position(|it| it.1 == mark).unwrap_or(MARKS.len() - 1)
}

pub(super) struct Reader<'a> {
    pub(super) rules: &'a Comparison,
    /// The rolls that the reader of the sheet has been sent to look up.
    pub(super) cited: BTreeSet<String>,
    /// What the line in hand names.
    pub(super) named: Vec<Standing>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(rules: &'a Comparison) -> Self {
        Self { rules, cited: BTreeSet::new(), named: Vec::new() }
    }

    /// Nothing, if it does not apply to this scenario.
    pub(super) fn line(&mut self, line: &str) -> Option<Line> {
        let (sign, rest) = line.split_once(' ')?;
        let (form, rest) = match (sign, rest.split_at_checked(2)) {
            ("#", _) => (Form::Heading, rest),
            ("[]", _) => (Form::Item, rest),
            ("`", _) => (Form::Listing, rest),
            (_, Some(("| ", cells))) => (Form::Row, cells),
            (_, Some(("> ", cells))) => (Form::Steps, cells),
            _ => (Form::Rule, rest),
        };
        self.named.clear();
        let cells = rest.split(" | ").map(|cell| self.spans(cell)).collect::<Option<Vec<_>>>()?;
        let changed = cells.iter().flatten().any(|span| span.style == Style::Changed);
        let own = MARKS.iter().find(|it| it.0 == sign).map(|it| it.1);
        let is_explained = self.named.iter().any(|it| it.changed);
        let marks = self.named.iter().map(|it| it.mark).chain(own);
        let marks = marks.chain((changed && !is_explained).then_some(Mark::House));
        let mark = marks.max_by_key(|&it| weakness(it)).filter(|_| own.is_some() || sign == "-");
        Some(Line { form, mark, changed, cells })
    }

    /// A length's name and then its label.
    pub(super) fn distance(&self, text: &str) -> Option<(i64, Vec<Span>)> {
        let (name, label) = text.split_once(' ')?;
        let style = if self.rules.constant(name)?.changed { Style::Changed } else { Style::Plain };
        Some((self.rules.now.constant(name)?.value, vec![Span::new(label, style)]))
    }

    pub(super) fn spans(&mut self, mut rest: &str) -> Option<Vec<Span>> {
        let (mut spans, mut style) = (Vec::<Span>::new(), Style::Plain);
        let toggled = |style, to| if style == to { Style::Plain } else { to };
        while let Some(at) = rest.find(['\\', '*', '^', '{', '[']) {
            spans.push(Span::new(&rest[..at], style));
            let sign = rest.as_bytes()[at];
            rest = &rest[at + 1..];
            match sign {
                b'*' => style = toggled(style, Style::Strong),
                b'^' => style = toggled(style, Style::Changed),
                b'{' => {
                    let (inner, after) = rest.split_once('}')?;
                    spans.extend(self.braced(inner)?);
                    rest = after;
                }
                b'[' => {
                    let (inner, after) = rest.split_once(']')?;
                    spans.extend(self.described(inner)?);
                    rest = after;
                }
                _ => {
                    let (letter, after) = rest.split_at_checked(1)?;
                    spans.push(Span::new(letter, style));
                    rest = after;
                }
            }
        }
        spans.push(Span::new(rest, style));
        spans.retain(|span| !span.text.is_empty());
        Some(spans)
    }

    fn described(&mut self, inner: &str) -> Option<Vec<Span>> {
        let (roll, words) = inner.split_once(':')?;
        let standing = self.rules.roll(roll)?;
        self.named.push(standing);
        if standing.changed { Some(vec![self.cite(roll)]) } else { self.spans(words) }
    }

    fn cite(&mut self, roll: &str) -> Span {
        self.cited.insert(roll.to_owned());
        Span::new(format!("the roll “{roll}”"), Style::Changed)
    }

    fn braced(&mut self, inner: &str) -> Option<Vec<Span>> {
        let rules = self.rules;
        match inner.split_at_checked(1) {
            Some(("=", question)) => return Some(vec![self.gist(question)?]),
            Some((":", name)) => self.named.push(rules.constant(name).or(rules.roll(name))?),
            Some((sign @ ("?" | "!"), name)) => {
                if (rules.now.constant(name)?.value != 0) != (sign == "?") {
                    return None;
                }
            }
            _ => return self.value(inner),
        }
        Some(Vec::new())
    }

    fn value(&mut self, inner: &str) -> Option<Vec<Span>> {
        let (name, nouns) = inner.split_once('/').unwrap_or((inner, ""));
        let (standing, value) = (self.rules.constant(name)?, self.rules.now.value(name)?);
        self.named.push(standing);
        let noun = nouns.split_once('/').map(|(one, many)| if value == "1" { one } else { many });
        let noun = noun.map(|noun| Span::new(format!("\u{a0}{noun}"), Style::Plain));
        Some([figure(value, standing.changed)].into_iter().chain(noun).collect())
    }

    fn gist(&mut self, question: &str) -> Option<Span> {
        let mut words = question.split(' ');
        let name = words.next()?;
        let roll = name.split('.').next()?;
        let mut cases = vec![Vec::new()];
        for (param, values) in words.filter_map(|word| word.split_once('=')) {
            let with = |case: Vec<Setting>| {
                values.split(',').map(move |it| [&case[..], &[Setting::new(param, it)]].concat())
            };
            cases = cases.into_iter().flat_map(with).collect();
        }
        let gist = |program: &Program| {
            let each = cases.iter().map(|args| Question::new(program, name, args)?.gist());
            let mut each = each.collect::<Option<Vec<_>>>()?;
            if each.iter().all(|it| *it == each[0]) {
                each.truncate(1);
            }
            Some(each.join(" / "))
        };
        self.named.push(self.rules.roll(roll)?);
        let usual = self.rules.original_of(roll).and_then(|it| gist(&it.program));
        Some(match gist(&self.rules.now.program) {
            Some(words) => figure(words.clone(), usual != Some(words)),
            None => self.cite(roll),
        })
    }
}

fn figure(text: String, changed: bool) -> Span {
    Span::new(text, if changed { Style::Changed } else { Style::Strong })
}
