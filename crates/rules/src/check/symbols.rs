//! The names of rules: where each can be seen from, and the changes that are made to it.

use sandtable_dice::RollId;
use sandtable_dice::syntax::BASICS;
use sandtable_text::Span;

use super::{Checked, Checker};
use crate::code::{Domain, Param, RoutineId, Sort};
use crate::native::FUNCTIONS;
use crate::syntax::tree::{Change, How, Name, RoutineItem};

/// The basics call these, so another rule of the same name would be taken for a change to them.
const CALLED_BY_THE_BASICS: [&str; 3] = ["deploys", "move_cost", "set_by_hand"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Unseen,
    Open,
    Done,
}

pub(super) struct Symbol<'s, 't> {
    pub(super) item: &'t RoutineItem<'s>,
    pub(super) routine: RoutineId,
    pub(super) changes: Vec<&'t Change<'s>>,
    /// The `victory` items after the first.
    pub(super) more: Vec<&'t RoutineItem<'s>>,
    /// The actions that are offered wherever it is, or in its questions.
    pub(super) joined_by: Vec<usize>,
    pub(super) progress: Progress,
}

impl<'s, 't> Checker<'s, 't> {
    fn file_index(&self, span: Span) -> usize {
        let holds = |file: &(&str, Span)| {
            (file.1.range().start..=file.1.range().end).contains(&span.range().start)
        };
        self.files.iter().position(holds).unwrap_or(0)
    }

    pub(super) fn file_at(&self, span: Span) -> &'s str {
        self.files[self.file_index(span)].0
    }

    /// Whether a const, a roll or an enum can be named from a place: a text knows nothing of those
    /// that only a later one declares.
    pub(super) fn is_declared(&self, word: &str, name: &str, at: Span) -> bool {
        let own = self.text.declared.iter().filter(|it| it.0 == word && it.1.text == name);
        own.map(|it| self.file_index(it.1.span)).min().is_none_or(|it| it <= self.file_index(at))
    }

    pub(super) fn roll_named(&self, Name { text, span }: Name<'_>) -> Option<RollId> {
        self.program().roll(text).filter(|_| self.is_declared("roll", text, span))
    }

    /// Whether only what is marked `open` can be named from other files.
    fn is_library(&self, span: Span) -> bool {
        self.file_at(span) == BASICS || self.file_at(span).starts_with("games.")
    }

    /// The symbols of a name in this file and those that it builds on, the nearest first.
    fn namesakes(&self, Name { text, span }: Name<'_>) -> impl Iterator<Item = usize> {
        (0..self.symbols.len()).rev().filter(move |&symbol| {
            let item = self.symbols[symbol].item;
            item.name.text == text
                && !matches!(item.sort, Sort::Metric | Sort::Hint | Sort::Example)
                && self.file_index(item.name.span) <= self.file_index(span)
        })
    }

    pub(super) fn visible(&self, name: Name<'_>) -> impl Iterator<Item = usize> {
        self.namesakes(name).filter(move |&symbol| {
            let item = self.symbols[symbol].item;
            item.is_open
                || matches!(item.sort, Sort::Game | Sort::Victory | Sort::Forecast)
                || !self.is_library(item.name.span)
                || self.file_index(item.name.span) == self.file_index(name.span)
        })
    }

    pub(super) fn symbol(&self, name: Name<'_>) -> Checked<usize> {
        self.visible(name).next().ok_or_else(|| self.unknown_rule(name))
    }

    #[cold]
    pub(super) fn unknown_rule(&self, name: Name<'_>) -> sandtable_text::Diagnostic {
        let Name { text, span } = name;
        if let Some(closed) = self.namesakes(name).next() {
            let file = self.file_at(self.symbols[closed].item.name.span);
            let open = self
                .symbols
                .iter()
                .map(|it| it.item)
                .filter(|it| it.is_open && self.file_at(it.name.span) == file);
            let open = Vec::from_iter(open.map(|it| it.name.text)).join("`, `");
            let error = self.error(span, format!("`{text}` is not open to other files"));
            return error.help(format!("`{file}` promises to keep these: `{open}`"));
        }
        let error = self.error(span, format!("there is no rule called `{text}`"));
        let program = self.program();
        let rolls = program.rolls().map(|id| &*program.signature(id).name);
        let own = self
            .symbols
            .iter()
            .filter(|it| it.item.sort != Sort::Example)
            .map(|it| it.item.name.text);
        let built_in = FUNCTIONS.iter().map(|it| it.name).chain(super::call::SPECIAL);
        match (
            sandtable_text::closest(text, own.chain(rolls).chain(built_in)),
            text.split_once('.'),
        ) {
            (Some(near), _) => error.help(format!("did you mean `{near}`?")),
            (None, Some((system, _))) => error.help(format!("is `use shooting.{system}` missing?")),
            (None, None) => error,
        }
    }

    pub(super) fn declare_symbols(&mut self) -> Checked<()> {
        let text = self.text;
        text.routines.iter().try_for_each(|item| self.declare_symbol(item))?;
        for change in &text.changes {
            let symbol = self.symbol(change.target)?;
            self.refuse_misfit(change, self.symbols[symbol].item)?;
            self.symbols[symbol].changes.push(change);
        }
        for symbol in 0..self.symbols.len() {
            let item = self.symbols[symbol].item;
            let Some(name) = item.joins else { continue };
            let joined = self.symbol(name)?;
            if item.sort != Sort::Action || !self.symbols[joined].item.sort.is_moment() {
                return Err(
                    self.error(name.span, "an action may join another action, a phase or a turn")
                );
            }
            self.symbols[joined].joined_by.push(symbol);
        }
        let of_sort = |sort| {
            Vec::from_iter(
                self.symbols.iter().filter(|it| it.item.sort == sort).map(|it| it.routine),
            )
        };
        let [game, victory, metrics, hints, examples, forecast] =
            [Sort::Game, Sort::Victory, Sort::Metric, Sort::Hint, Sort::Example, Sort::Forecast]
                .map(of_sort);
        let if_changed = |name| {
            let found =
                self.symbols.iter().find(|it| it.item.name.text == name && !it.changes.is_empty());
            found.map(|it| it.routine)
        };
        (self.rules.move_cost, self.rules.set_by_hand) =
            (if_changed("move_cost"), if_changed("set_by_hand"));
        let is_basic = |it: &&Symbol| self.file_at(it.item.name.span) == BASICS;
        let basic =
            |name| self.symbols.iter().filter(is_basic).find(|it| it.item.name.text == name);
        let makes_for = basic("makes_for").filter(|it| !it.changes.is_empty()).map(|it| it.routine);
        (self.rules.makes_for, self.rules.sees) = (makes_for, basic("sees").map(|it| it.routine));
        self.rules.forecast = forecast.first().copied();
        self.rules.anytime =
            self.symbols.iter().filter(|it| it.item.is_anytime).map(|it| it.routine).collect();
        (self.rules.victory, self.rules.metrics) = (victory.first().copied(), metrics);
        (self.rules.hints, self.rules.examples) = (hints, examples);
        self.rules.game = game.first().copied().ok_or_else(|| {
            let error =
                self.error(Span::default(), "there is no `game { ... }`, which says how play goes");
            error.help("write one, or build on another game with `use games.NAME`")
        })?;
        Ok(())
    }

    fn declare_symbol(&mut self, item: &'t RoutineItem<'s>) -> Checked<()> {
        let Name { text: name, span } = item.name;
        let is_clash = |&symbol: &usize| {
            self.file_at(self.symbols[symbol].item.name.span) != BASICS
                || CALLED_BY_THE_BASICS.contains(&name)
        };
        let earlier = match item.sort {
            Sort::Hint | Sort::Example => None,
            Sort::Metric => self
                .symbols
                .iter()
                .position(|it| it.item.sort == Sort::Metric && it.item.name.text == name),
            _ => self.visible(item.name).find(is_clash),
        };
        match earlier {
            Some(first) if item.sort == Sort::Victory => {
                self.symbols[first].more.push(item);
                return Ok(());
            }
            Some(_) => {
                let error = self.error(span, format!("there is already a rule called `{name}`"));
                return Err(error.help(format!(
                    "to change it, write `replace {name}`; or give this another name"
                )));
            }
            None if item.sort != Sort::Metric
                && self.file_at(span) != BASICS
                && self.roll_named(item.name).is_some() =>
            {
                return Err(self.error(span, format!("there is already a roll called `{name}`")));
            }
            None => {}
        }
        let routine = self.add_routine(name, item.sort, span);
        self.rules.routines[routine].params = self.params(item)?;
        let (changes, more, joined_by) = Default::default();
        self.symbols.push(Symbol {
            item,
            routine,
            changes,
            more,
            joined_by,
            progress: Progress::Unseen,
        });
        Ok(())
    }

    /// What a player may give for each is worked out with the body.
    pub(super) fn params(&mut self, item: &RoutineItem<'s>) -> Checked<Vec<Param>> {
        let mut params = Vec::<Param>::new();
        for written in &item.params {
            let Name { text: name, span } = written.name;
            if params.iter().any(|it| it.name == name) {
                return Err(
                    self.error(span, format!("there is already a parameter called `{name}`"))
                );
            }
            let (ty, whose) = self.type_name(&written.ty)?;
            let default = written.default.as_ref().map(|it| self.constant(it, &ty)).transpose()?;
            params.push(Param { name: name.to_owned(), ty, whose, domain: Domain::Given, default });
        }
        Ok(params)
    }

    fn refuse_misfit(&self, change: &Change<'s>, item: &RoutineItem<'s>) -> Checked<()> {
        let (Name { text: name, span }, sort) = (change.target, item.sort);
        let why = match change.how {
            How::Modify(..) if sort != Sort::Total => "only a `total` takes modifiers",
            How::Extend(_) if sort != Sort::Action => "only an action takes conditions",
            How::Before(_) | How::After(_) if matches!(sort, Sort::Total | Sort::Victory) => {
                "nothing can happen before or after it"
            }
            _ if change.params.len() > item.params.len() => "it has fewer parameters than this",
            _ => return Ok(()),
        };
        Err(self.error(span, format!("`{name}` is declared as `{}`, and {why}", sort.word())))
    }
}
