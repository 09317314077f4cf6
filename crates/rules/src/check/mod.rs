//! From the tree to what the machine runs: names are resolved, types checked and secrets guarded.

mod body;
mod call;
mod choice;
mod clauses;
mod copies;
mod dice;
mod domain;
mod expression;
mod field;
mod kinds;
mod lists;
mod question;
mod ranges;
mod routine;
mod shorten;
mod statement;
mod symbols;
mod trigger;
mod types;
mod words;

use sandtable_dice::syntax::parts;
use sandtable_dice::{Program, Setting};
use sandtable_text::{Diagnostic, Source, Span};

use crate::code::{Node, Op, RoutineId, Rules, Sort};
use crate::kinds::Ty;
use crate::syntax::tree::Text;
use body::Body;
use dice::InlineRoll;
pub(crate) use field::FIXED_TERRAIN;
use symbols::Symbol;
pub(crate) use types::of_kind;

type Checked<T> = Result<T, Diagnostic>;

/// Brackets, blocks and the rules that are called, all counted together.
const DEEPEST: u32 = 300;

/// A checked expression.
#[derive(Clone)]
struct Typed {
    node: Node,
    ty: Ty,
}

impl Typed {
    fn new(node: Node, ty: Ty) -> Self {
        Self { node, ty }
    }

    fn constant(value: i64, ty: Ty) -> Self {
        Self::new(Node::Const(value), ty)
    }
}

struct Checker<'s, 't> {
    source: &'s Source,
    text: &'t Text<'s>,
    /// The key and the start of each file, each after those that it builds on.
    files: Vec<(&'s str, Span)>,
    rules: Rules,
    symbols: Vec<Symbol<'s, 't>>,
    /// The routine in hand.
    body: Body<'s>,
    inline: Vec<InlineRoll>,
    /// The calls of actions, to be looked at once it is known which rest on secrets.
    action_calls: Vec<(RoutineId, Span)>,
    depth: u32,
}

/// `program` has the consts, enums and rolls of the same texts.
pub(crate) fn check<'s>(source: &'s Source, text: &Text<'s>, program: &Program) -> Checked<Rules> {
    let mut checker = Checker {
        source,
        text,
        files: parts(source).map(|part| (part.key, part.span)).collect(),
        rules: Rules::new(program.clone()),
        symbols: Vec::new(),
        body: Body::default(),
        inline: Vec::new(),
        action_calls: Vec::new(),
        depth: 0,
    };
    checker.rules.sides = text.sides.iter().map(|it| (it.text.to_owned(), it.span)).collect();
    checker.declare_chapters();
    checker.declare_kinds()?;
    checker.declare_symbols()?;
    checker.kind_clauses()?;
    (0..checker.symbols.len()).try_for_each(|symbol| checker.compile(symbol))?;
    checker.refuse_calls_that_peek()?;
    checker.refuse_slips_in_words()?;
    checker.styles()?;
    checker.mark_reached()?;
    checker.add_inline_dice()?;
    copies::mark_what_is_edited(&mut checker.rules, source);
    shorten::shorten(&mut checker.rules);
    Ok(checker.rules)
}

impl Checker<'_, '_> {
    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.source.error(span, message)
    }

    fn program(&self) -> &Program {
        &self.rules.program
    }

    /// Checks something one level further in.
    fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.depth += 1;
        self.reach_depth(0, span)?;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    /// Notes that working out the routine in hand can go so much deeper than here.
    fn reach_depth(&mut self, more: u32, span: Span) -> Checked<()> {
        self.body.depth = self.body.depth.max(self.depth - self.body.first_depth + more);
        if self.depth + more > DEEPEST {
            let message =
                format!("with all that it builds on, this is nested more than {DEEPEST} deep");
            return Err(self
                .error(span, message)
                .help("use fewer layers of rules that call each other"));
        }
        Ok(())
    }

    fn refuse_calls_that_peek(&self) -> Checked<()> {
        let peeking =
            self.action_calls.iter().find(|(action, _)| self.rules.routines[*action].peeks);
        peeking.map_or(Ok(()), |&(action, span)| {
            let name = &self.rules.routines[action].name;
            let error =
                self.error(span, format!("whether `{name}` can be done is a secret of one side"));
            Err(error.help("offer it in an `ask`, so that only that side finds out"))
        })
    }

    fn mark_reached(&mut self) -> Checked<()> {
        let rules = &mut self.rules;
        let mut open = rules.entrances();
        while let Some(routine) = open.pop() {
            let routine = &mut rules.routines[routine];
            if !std::mem::replace(&mut routine.is_reached, true) {
                open.extend(&routine.uses.routines);
            }
        }
        let reached = || self.rules.routines.iter().filter(|it| it.is_reached);
        let game = self.rules.routines[self.rules.game].span;
        if !reached().any(|it| it.sort == Sort::Turn) {
            let error = self.error(game, "this game never says what counts as a turn");
            return Err(error.help("write `turn play_turn() { ... }`, and call it from `game`"));
        }
        if !reached().flat_map(|it| &it.steps).any(|step| matches!(step.op, Op::Win { .. })) {
            let error = self.error(game, "nothing in this game says who wins");
            return Err(error.help("end it with, for instance, `win most(s in sides: s.points)`"));
        }
        Ok(())
    }

    /// The values that the consts have, as settings that give them again.
    fn settings(&self) -> Vec<Setting> {
        let program = self.program();
        program
            .consts()
            .iter()
            .map(|it| Setting::new(&it.name, program.show(it.kind, it.value)))
            .collect()
    }
}
