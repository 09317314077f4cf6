//! The words of each rule, from its `##` lines, and the bots' styles.

use crate::code::{Class, Home};
use crate::syntax::tree::Name;
use sandtable_dice::{Kind, Mark};
use sandtable_engine::{EXPERT_STYLE, RANDOM_STYLE};
use sandtable_text::Span;

use super::{Checked, Checker};
use crate::bots::{Style, Weights};
use crate::code::{Clause, RoutineId, Rules, Sort};
use crate::kinds::Ty;
use crate::syntax::tree::{Change, Doc, Form, How, RoutineItem};
use crate::words::title;

fn chapter(sort: Sort) -> &'static str {
    match sort {
        Sort::Game | Sort::Turn | Sort::Phase => "The turn",
        Sort::Action => "Actions",
        Sort::Victory => "Victory",
        Sort::Total => "Modifiers",
        _ => "Rules",
    }
}

impl Rules {
    /// The words with each const's value in place of its name in braces, and those consts.
    pub(crate) fn filled(&self, words: &str) -> (String, Vec<usize>) {
        let (program, mut names) = (&self.program, Vec::new());
        let mut parts = words.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let named = part.split_once('}').and_then(|(inside, rest)| {
                let mut words = inside.split('|').map(str::trim);
                let name = words.next()?;
                Some((
                    program.consts().iter().position(|it| it.name == name)?,
                    words.next().zip(words.next()),
                    rest,
                ))
            });
            let Some((index, counts, rest)) = named else {
                text.extend(["{", part]);
                continue;
            };
            let item = &program.consts()[index];
            let unit = if item.kind == Kind::Length
                && !rest.starts_with('"')
                && !rest.starts_with(" inch")
            {
                "\""
            } else {
                ""
            };
            let value = match counts {
                Some((one, many)) => sandtable_text::words::counted_as(item.value, one, many),
                None => crate::words::spaced(&program.show(item.kind, item.value)),
            };
            text.extend([&*value, unit, rest]);
            names.push(index);
        }
        (text.replace('`', ""), names)
    }
}

impl<'s> Checker<'s, '_> {
    /// The heading of the last `chapter` above a place, in the same text.
    fn chapter_at(&self, span: Span) -> Option<&'s str> {
        let is_above = |at: Span| {
            at.range().start <= span.range().start && self.file_at(at) == self.file_at(span)
        };
        self.text.chapters.iter().map(|it| it.0).rfind(|it| is_above(it.span)).map(|it| it.text)
    }

    pub(super) fn declare_chapters(&mut self) {
        for (name, doc) in &self.text.chapters {
            self.add_clause(doc, name.text, name.text, name.span, None);
        }
    }

    /// The words over a kind, or over a field of some kinds.
    pub(super) fn describe_kinds(&mut self, doc: &Doc, name: Name<'_>, class: Class, kinds: u64) {
        let first = self.rules.clauses.len();
        self.add_clause(doc, "Troops and ground", name.text, name.span, None);
        if class.has_kinds() {
            self.rules.clauses[first..].iter_mut().for_each(|it| it.home = Home::Kinds(kinds));
        }
    }

    /// A `source` line ends a clause, and any words after it are another. Gives the first.
    pub(super) fn add_clause(
        &mut self,
        doc: &Doc,
        usual_chapter: &str,
        name: &str,
        span: Span,
        routine: Option<RoutineId>,
    ) -> Option<usize> {
        let (first, chapter) = (self.rules.clauses.len(), self.chapter_at(span));
        // Under a heading of the designer's own, a rule's words stand by themselves.
        let has_title = chapter.is_none() && !matches!(name, "side" | "table" | "game" | "victory");
        let mut marks = Vec::from_iter(doc.marks.iter().copied().filter(|it| it.0 > 0));
        marks.push((doc.text.len(), doc.mark.filter(|_| marks.is_empty()).unwrap_or(Mark::House)));
        let mut start = 0;
        for (end, mark) in marks {
            let words =
                doc.text.get(std::mem::replace(&mut start, end)..end).unwrap_or_default().trim();
            let (text, names) = self.rules.filled(words);
            self.rules.clauses.extend((!words.is_empty()).then(|| Clause {
                key: name.to_owned(),
                chapter:
                    Vec::from_iter(chapter.unwrap_or(usual_chapter).split_whitespace()).join(" "),
                title: if has_title { title(name) } else { String::new() },
                text,
                mark,
                routine,
                home: Home::Anywhere,
                is_counted: false,
                names,
                span,
                written: span,
            }));
        }
        (self.rules.clauses.len() > first).then_some(first)
    }

    /// A rule that has been replaced has the words of what replaces it. The old ones may be untrue,
    /// unless it still calls the old rule.
    pub(super) fn describe(
        &mut self,
        item: &RoutineItem<'s>,
        changes: &[&Change<'s>],
    ) -> Option<usize> {
        let replaced = changes.iter().rfind(|it| matches!(it.how, How::Replace(_)));
        let mut doc = replaced.map_or(&item.doc, |it| &it.doc).clone();
        let calls_the_old = |change: &&&Change<'s>| matches!(&change.how, How::Replace(block) if block.iter().any(|it| self.source.slice(it.span).contains("previous(")));
        if replaced.iter().any(calls_the_old) && !doc.text.is_empty() {
            doc.text = format!("{} {}", item.doc.text, doc.text).trim_start().to_owned();
            doc.marks.clear();
        }
        if doc.text.is_empty() && replaced.is_some() && !item.doc.text.is_empty() {
            doc.text = "This is played by a house rule.".to_owned();
        }
        self.rules.routines[self.body.id].words = self.rules.filled(&doc.text).0;
        if matches!(item.sort, Sort::Metric | Sort::Hint | Sort::Example | Sort::Forecast) {
            return None;
        }
        let is_wordless = doc.text.is_empty() && item.sort == Sort::Action;
        doc.text.extend(is_wordless.then_some('-'));
        let clause = self.add_clause(
            &doc,
            chapter(item.sort),
            item.name.text,
            item.name.span,
            Some(self.body.id),
        )?;
        for clause in &mut self.rules.clauses[clause..] {
            clause.written = replaced.map_or(item.name.span, |it| it.target.span);
        }
        // An action with no words is in no rulebook, but its uses are counted.
        if is_wordless {
            self.rules.clauses[clause].text.clear();
        }
        Some(clause)
    }

    /// A modifier with no words of its own is given its condition as it is written.
    pub(super) fn add_change(
        &mut self,
        change: &Change<'s>,
        item: &RoutineItem<'s>,
    ) -> Option<usize> {
        let mut doc = change.doc.clone();
        let mut head = String::new();
        if let How::Modify(op, amount) = &change.how {
            if doc.text.is_empty() {
                doc.text =
                    change.condition.as_ref().map_or("Always".to_owned(), |it| {
                        format!("If {}", self.source.slice(it.span))
                    }) + ".";
            }
            let by = match self.expression(amount, None) {
                Ok(super::Typed { node: crate::code::Node::Const(by), ty }) => {
                    self.rules.plain(by, &ty)
                }
                _ => None,
            };
            // An amount that varies is given by its name, if it is as plain as a field.
            let name = self.source.slice(amount.span).rsplit('.').next().unwrap_or_default();
            let is_plain = matches!(*amount.form, Form::Field(..) | Form::Global(_));
            let by = by.or(is_plain.then(|| crate::words::spaced(name)));
            head = format!(", {}", crate::words::modifier(*op, by.as_deref().unwrap_or("so many")));
        }
        let clause = self.add_clause(
            &doc,
            chapter(item.sort),
            item.name.text,
            item.name.span,
            Some(self.body.id),
        )?;
        let stage = match change.how {
            How::Before(_) => "before",
            How::After(_) => "after",
            _ => "modify",
        };
        let (home, own_chapter) = (Home::Step(self.here()), self.chapter_at(change.target.span));
        for clause in &mut self.rules.clauses[clause..] {
            (clause.written, clause.home) = (change.target.span, home);
            if let Some(chapter) = own_chapter.filter(|it| *it != clause.chapter) {
                (clause.chapter, clause.span) = (chapter.to_owned(), change.target.span);
            }
        }
        if !head.is_empty() {
            self.rules.clauses[clause].title = title(item.name.text) + &head;
        }
        self.rules.clauses[clause].key = format!("{stage}_{}", item.name.text);
        Some(clause)
    }

    /// A name in braces that is still among a rule's words is no const's.
    pub(super) fn refuse_slips_in_words(&self) -> Checked<()> {
        for clause in &self.rules.clauses {
            let mut named = clause
                .text
                .split('{')
                .skip(1)
                .filter_map(|it| it.split_once('}')?.0.split('|').next());
            if let Some(name) =
                named.find(|it| it.chars().all(|it| it.is_alphanumeric() || it == '_'))
            {
                let message =
                    format!("the words above this name `{{{name}}}`, and there is no such const");
                let consts = self.program().consts().iter().map(|it| &*it.name);
                return Err(self.error(clause.written, message).suggest(name, consts));
            }
        }
        Ok(())
    }

    /// A style starts from `steady`, as that stands where the style is written.
    pub(super) fn styles(&mut self) -> Checked<()> {
        let mut styles = vec![Style::steady()];
        for item in &self.text.styles {
            let name = item.name.text;
            if name == RANDOM_STYLE {
                return Err(self.error(item.name.span, "the `random` bot has no weights"));
            }
            let at = styles.iter().position(|it| it.name == name).unwrap_or_else(|| {
                styles.push(Style {
                    name: name.to_owned(),
                    words: "has weights of its own".to_owned(),
                    ..styles[0].clone()
                });
                styles.len() - 1
            });
            if !item.doc.text.is_empty() {
                styles[at].words.clone_from(&item.doc.text);
            }
            for (weight, value) in &item.weights {
                let amount = self.constant(value, &Ty::Number)?;
                if !Weights::RANGE.contains(&amount) {
                    return Err(self.error(value.span, "a weight is from -1000 to 1000"));
                }
                *styles[at].weights.named(weight.text).ok_or_else(|| {
                    self.error(weight.span, format!("there is no weight called `{}`", weight.text))
                        .suggest(weight.text, Weights::NAMES.iter().copied())
                })? = amount;
            }
        }
        let own = styles.iter().position(|it| it.name == EXPERT_STYLE).map(|at| styles.remove(at));
        styles.push(Style::expert(own.as_ref().unwrap_or(&styles[0]).weights));
        self.rules.styles = styles;
        self.rules.other_uses.push(std::mem::take(&mut self.body.uses));
        Ok(())
    }
}
