//! From the tree to the checked form: names are resolved, kinds checked and consts folded.

mod call;
mod each;
mod expression;
mod idiom;
mod item;
mod kinds;
mod list;
mod lots;
mod order;
mod pool;
mod question;
mod statement;

use rustc_hash::FxHashMap;
use sandtable_text::Span;

use crate::code::{self, Body, Code, Id, Op, Player, PoolSlot, Slot, Stmt};
use crate::limits::{CHECKED_SIZE, COMBINED_NESTING};
use crate::program::Program;
use crate::syntax::tree::Expr;
use crate::{
    Const, Diagnostic, Enum, EnumId, Kind, Param, Part, RollId, Roller, Shape, Signature, Source,
};
pub(crate) use item::check_file;
pub(crate) use lots::read_lots;

type Checked<T> = Result<T, Diagnostic>;

/// A checked expression and what it gives: one value of a shape, or a pool or list of them.
#[derive(Clone)]
struct Typed {
    id: Id,
    shape: Shape,
    pool: bool,
}

impl Typed {
    fn scalar(id: Id, kind: Kind) -> Self {
        Self { id, shape: Shape::Scalar(kind), pool: false }
    }
}

struct Local<'s> {
    name: &'s str,
    shape: Shape,
    place: Place,
    changed: bool,
    in_scope: bool,
    /// The dice, if it names a pool of plain ones.
    written: Option<idiom::Written>,
    /// The top of its range, if it is a parameter.
    most: Option<i64>,
    /// The expression that it was first given.
    first: Option<Id>,
    /// Whether it holds a total that would be a pool, were a pool asked of it.
    could_hold_dice: bool,
    /// Whether it began as `[]`, with nothing to say what it holds.
    is_open: bool,
}

impl<'s> Local<'s> {
    fn new(name: &'s str, shape: Shape, place: Place, changed: bool) -> Self {
        Self {
            name,
            shape,
            place,
            changed,
            in_scope: true,
            written: None,
            most: None,
            first: None,
            could_hold_dice: false,
            is_open: false,
        }
    }
}

#[derive(Clone, Copy)]
enum Place {
    Value(Slot),
    /// Where the pool is kept, and the expression that threw it.
    Pool(PoolSlot, Id),
    /// A list, or a pool that may change or whose dice may be unlike.
    List {
        slot: PoolSlot,
        is_pool: bool,
    },
}

/// What a name at the top of a file stands for.
#[derive(Clone, Copy)]
enum Global {
    Const(usize),
    Value(EnumId, i64),
    /// A value of two or more enums.
    Shared,
}

#[derive(Default)]
struct Items<'s> {
    enums: Vec<Enum>,
    /// Filled in as they are checked, each after those that it mentions.
    consts: Vec<Option<Const>>,
    /// Likewise. A roll has no name here until it is checked.
    signatures: Vec<Signature>,
    /// For each roll, the longest chain of calls that starts from it.
    call_chains: Vec<u32>,
    globals: FxHashMap<&'s str, Global>,
    enum_names: FxHashMap<&'s str, EnumId>,
    enum_values: FxHashMap<(EnumId, &'s str), i64>,
    roll_names: FxHashMap<&'s str, RollId>,
    uses: FxHashMap<Part, Vec<Part>>,
}

/// What is known about the roll being checked.
#[derive(Default)]
struct Current<'s> {
    locals: Vec<Local<'s>>,
    changed: Vec<bool>,
    /// Every read so far of a slot that may change.
    changeable_reads: Vec<Slot>,
    /// Comparisons of a total that may be meant to count dice, and what to say if they are used so.
    maybe_counts: FxHashMap<Id, Diagnostic>,
    result: Option<Shape>,
    call_chain: u32,
    /// What it has drawn on so far.
    uses: Vec<Part>,
    /// Whether the expression in hand must be a constant.
    constant: bool,
    learnt: Learnt,
    /// Whether that has just grown, so that the roll must be checked again.
    has_learnt: bool,
    /// These are gathered for its `Body`.
    listed: bool,
    conditional: bool,
    rethrows: bool,
    leads_to_choices: bool,
    players: Vec<Player>,
    /// The enum whose values its players are, if they are.
    sides: Option<EnumId>,
    has_asked: bool,
    /// How many loops are open.
    loops: usize,
    /// What those keep to themselves, and what a player would call it.
    unnamed: Vec<(String, code::Place, Kind)>,
    /// While its aims are checked, the names for its result.
    results: Vec<(String, Shape, Slot)>,
}

/// What only their later use tells of some local names.
#[derive(Default)]
struct Learnt {
    /// Those that a pool is asked of.
    pools: Vec<usize>,
    /// What those that begin as `[]` hold.
    kinds: Vec<(usize, Kind)>,
}

struct Checker<'s> {
    source: &'s Source,
    code: Code,
    items: Items<'s>,
    current: Current<'s>,
    /// Works out constants, on one budget for the whole file.
    roller: Roller,
    /// The widths of all expressions so far.
    size: usize,
    /// The consts that the game takes for lengths.
    lengths: &'static [&'static str],
}

impl<'s> Checker<'s> {
    fn new(source: &'s Source) -> Self {
        let (code, items, current, roller) = Default::default();
        let mut checker = Self { source, code, items, current, roller, size: 0, lengths: &[] };
        checker.code.nodes.reserve((source.text().len() / 8).min(1000));
        checker
    }

    fn finish(self) -> Program {
        let Items { enums, consts, signatures, uses, .. } = self.items;
        let consts = consts.into_iter().flatten().collect();
        Program {
            lengths: self.lengths,
            source: self.source.clone(),
            code: self.code,
            enums,
            consts,
            signatures,
            uses,
            strategies: Default::default(),
        }
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.source.error(span, message)
    }

    fn push(&mut self, op: Op, width: usize, span: Span) -> Checked<Id> {
        let id = self.code.push(op, width as u32, span);
        if self.code[id].depth > COMBINED_NESTING {
            return Err(self.too_deep(span));
        }
        self.current.listed |= self.code[id].listed;
        // Defaults and records let a short text stand for a great deal.
        self.size += width;
        if self.size + self.code.nodes.len() > CHECKED_SIZE {
            return Err(self
                .error(span, "this file is too large once its calls and records are written out"));
        }
        Ok(id)
    }

    fn too_deep(&self, span: Span) -> Diagnostic {
        self.error(span, "with all that it builds on, this is nested more than 1,000 deep")
            .help("use fewer layers of rolls that call each other")
    }

    fn constant(&mut self, value: i64, span: Span) -> Id {
        self.code.push(Op::Const(value), 1, span)
    }

    /// Makes the program's only roll from one checked expression.
    fn finish_expression(mut self, value: Typed, params: Vec<Param>) -> Program {
        let node = &self.code[value.id];
        let (depth, chance, span) = (node.depth + 1, node.chance, node.span.range());
        let block = vec![Stmt::Return(value.id)];
        self.code.rolls.push(Body {
            block,
            depth,
            chance,
            listed: self.code[value.id].listed,
            rethrows: self.current.rethrows,
            ..Body::default()
        });
        let (name, doc) = ("result".into(), String::new());
        let signature = Signature { name, doc, mark: None, params, result: value.shape, span };
        self.items.signatures.push(signature);
        self.finish()
    }
}

/// Checks an expression that stands alone.
pub(crate) fn check_expression<'s>(source: &'s Source, expr: &Expr<'s>) -> Checked<Program> {
    let mut checker = Checker::new(source);
    let value = checker.single(expr)?;
    Ok(checker.finish_expression(value, Vec::new()))
}

/// Checks a condition on a roll's result, as a roll that takes the result's values as arguments.
/// `names` are the parser's first locals: each a shape, and the first of the values that it reads.
pub(crate) fn check_condition<'s>(
    source: &'s Source,
    expr: &Expr<'s>,
    outer: &'s Program,
    names: &[(&'s str, Shape, Slot)],
    width: usize,
) -> Checked<Program> {
    let mut checker = Checker::new(source);
    checker.import(outer);
    checker.code.new_slots(width as u32);
    for (name, shape, slot) in names {
        let (shape, place) = (shape.clone(), Place::Value(*slot));
        checker.current.locals.push(Local::new(name, shape, place, false));
    }
    let id = checker.truth(expr)?;
    if checker.code[id].chance {
        return Err(checker.error(expr.span, "a condition on the result cannot throw dice itself"));
    }
    let any_number = Param {
        name: String::new(),
        doc: String::new(),
        mark: None,
        kind: Kind::Number,
        bounds: (i64::MIN, i64::MAX),
        default: None,
        items: None,
        span: 0..0,
    };
    Ok(checker.finish_expression(Typed::scalar(id, Kind::Truth), vec![any_number; width]))
}
