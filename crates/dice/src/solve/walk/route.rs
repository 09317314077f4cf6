//! A roll as a flat list of steps on registers, and what can be told of it before it is run.

use rustc_hash::FxHashMap;
use sandtable_text::Span;
use smallvec::SmallVec;

use super::quick::{self, Quick};
use crate::RollId;
use crate::arithmetic::{Binary, Compare, Unary};
use crate::code::{End, Place};
use crate::fault::Fault;
use crate::solve::meter::{Lease, Meter, Solved};
use crate::solve::plan::Routine;

/// Holds a number, or the handle of a bag.
pub(super) type Reg = usize;

pub(super) type Regs = SmallVec<[Reg; 4]>;

pub(super) struct Step {
    pub(super) op: Do,
    pub(super) ins: Regs,
    /// The first register that it sets.
    pub(super) to: Reg,
    /// Where it may go other than to the next step.
    pub(super) jump: Option<usize>,
    pub(super) span: Span,
}

/// A test reads its bag, its value, and the top of its range if it has one.
pub(super) enum Do {
    Move,
    Unary(Unary),
    Binary(Binary),
    Clamp,
    Jump,
    /// Jumps if its number is 0.
    Unless,
    /// Jumps if its number is in this range.
    Within(i64, i64),
    Check(Rule),
    /// Reads the result, whether what was given was so if anything was, and the players' aims.
    Return,

    Face,
    /// Solves something on its own, for these arguments. It is so many numbers wide.
    Solve(Routine, usize),
    /// Reads how many dice, and the inputs of the die. `Total` gives their total, so many fields wide.
    Throw {
        die: u32,
        remembers: bool,
        /// Whether a lone die is looked at at once.
        is_seen: bool,
    },
    Total(u32, usize),
    /// Reads the player, the ends of the range, and any list.
    Ask(u32),

    // These leave a bag as it is, and look no further into it than they must.
    Count(Compare),
    /// How many show a value, or any number from its last operand up if there are as many as that. It may
    /// be known that its sweep takes no more than so many in all.
    Enough(Option<i64>),
    Size,
    /// The furthest value toward one end, at or short of a cursor, that any of some bags may hold.
    /// Jumps if there is none.
    Next(End),
    /// Gives the total and jumps, if every item is known or the dice that are not are of no more use.
    Sum,
    /// The same for so many for each die that passes each test. It reads the two ends of each after its bag.
    Score(Vec<(Compare, i64)>),
    Index,
    Same,
    Pick,
    /// Gives up on an explosion that has gone on beyond all likelihood. It reads the wave last.
    Deep(Compare),

    // These change the deck that they read.
    Draw,
    /// Deals so many cards face down and jumps, unless their order matters or dice must be remembered.
    Deal,

    /// The only step that makes a bag from one that is needed later.
    Copy,
    Sort,
    /// Forgets which dice the items came from.
    Plain,
    Item,
    Append,
    Repeat,
    Numbers,
    Insert,
    /// Gives the items taken and those left, as the next two do.
    Take,
    Part(Compare),
    /// With no end, any of the items will do.
    Keep(Option<End>),
    /// A fresh die for each item.
    Again,
}

pub(super) enum Rule {
    /// Fails if the number is 0, as the next two do.
    Holds(Fault),
    Required(String),
    Items(RollId, u32),
    NotNegative(&'static str),
    Argument(RollId, u32),
    /// The number is what a `match` has no arm for.
    NoArm,
}

impl Step {
    /// How many registers it sets.
    pub(super) fn width(&self) -> usize {
        match self.op {
            Do::Jump | Do::Unless | Do::Within(..) | Do::Check(_) | Do::Return | Do::Deep(_) => 0,
            Do::Solve(_, width) | Do::Total(_, width) => width,
            Do::Take | Do::Part(_) | Do::Keep(_) => 2,
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn is_within(&self, value: i64) -> bool {
        matches!(self.op, Do::Within(low, high) if low <= value && value <= high)
    }

    pub(super) fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let goes_on = !matches!(self.op, Do::Jump | Do::Return | Do::Check(Rule::NoArm));
        goes_on.then_some(at + 1).into_iter().chain(self.jump)
    }

    /// Whether a walk can halt here.
    pub(super) fn can_halt(&self, at: usize) -> bool {
        match self.op {
            Do::Jump => self.jump.is_some_and(|to| to <= at),
            Do::Move | Do::Unary(_) | Do::Binary(_) | Do::Clamp | Do::Unless | Do::Within(..) => {
                false
            }
            Do::Check(_) | Do::Return | Do::Size | Do::Next(_) | Do::Item | Do::Numbers => false,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Register {
    /// What it holds at the start.
    pub(super) first: i64,
    pub(super) is_bag: bool,
    /// Whether the order of its items can be told from the result. If not, they are kept sorted.
    pub(super) is_ordered: bool,
    /// Whether it can be different in two states. Constants and most arguments cannot.
    pub(super) varies: bool,
}

pub(super) struct Route {
    /// Its number among the routes of a solve.
    pub(super) number: i64,
    /// Its roll, unless it is an expression's, and those that are written out in it.
    pub(super) roll: Option<RollId>,
    pub(super) written_out: Vec<RollId>,
    pub(super) steps: Vec<Step>,
    pub(super) registers: Vec<Register>,
    pub(super) places: FxHashMap<Place, Reg>,
    /// Where the arguments go.
    pub(super) params: Vec<Reg>,
    /// Whether items must remember their dice.
    pub(super) rethrows: bool,
    /// Before each step, the registers that vary and are still needed.
    pub(super) live: Vec<Box<[Reg]>>,
    pub(super) quick: Vec<Quick>,
    pub(super) room: Lease,
}

impl Route {
    pub(super) fn analyse(&mut self, meter: &Meter) -> Solved<()> {
        for step in &self.steps {
            self.registers[step.to..][..step.width()].iter_mut().for_each(|it| it.varies = true);
        }
        self.registers.iter_mut().for_each(|it| it.varies |= it.is_bag);
        self.find_order(meter)?;
        self.find_live(meter)?;
        self.room.grow(32 * self.steps.len())?;
        self.quick = quick::of(self);
        Ok(())
    }

    /// Order matters in a list that is indexed or compared, and in whatever that is made from.
    fn find_order(&mut self, meter: &Meter) -> Solved<()> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            meter.spend(5 * self.steps.len())?;
            for step in self.steps.iter().rev() {
                let ins = match step.op {
                    Do::Index | Do::Same | Do::Insert | Do::Solve(..) | Do::Throw { .. } => {
                        &step.ins[..]
                    }
                    Do::Total(..) => &step.ins[..],
                    Do::Copy | Do::Plain | Do::Append | Do::Repeat
                        if self.registers[step.to].is_ordered =>
                    {
                        &step.ins[..]
                    }
                    Do::Take if self.registers[step.to + 1].is_ordered => &step.ins[..1],
                    _ => &[],
                };
                for &reg in ins {
                    let register = &mut self.registers[reg];
                    changed |=
                        register.is_bag && !std::mem::replace(&mut register.is_ordered, true);
                }
            }
        }
        Ok(())
    }

    fn find_live(&mut self, meter: &Meter) -> Solved<()> {
        let mut live: Vec<Box<[Reg]>> = vec![Box::default(); self.steps.len() + 1];
        let (mut needed, mut changed) = (Vec::new(), true);
        while std::mem::take(&mut changed) {
            for (at, step) in self.steps.iter().enumerate().rev() {
                needed.clear();
                step.successors(at).for_each(|next| needed.extend_from_slice(&live[next]));
                needed.retain(|reg| !(step.to..step.to + step.width()).contains(reg));
                needed.extend(step.ins.iter().filter(|&&reg| self.registers[reg].varies));
                needed.sort_unstable();
                needed.dedup();
                meter.spend(40 + 10 * needed.len())?;
                if needed.len() > live[at].len() {
                    self.room.grow(8 * (needed.len() - live[at].len()))?;
                    (live[at], changed) = (needed[..].into(), true);
                }
            }
        }
        self.live = live;
        Ok(())
    }

    /// The text of the outermost loop that a step is in.
    pub(super) fn loop_round(&self, at: usize) -> Span {
        let goes_back = |step: &&Step| matches!(step.op, Do::Jump) && step.jump <= Some(at);
        self.steps[at..].iter().rfind(goes_back).unwrap_or(&self.steps[at]).span
    }

    pub(super) fn is_live(&self, at: usize, reg: Reg) -> bool {
        self.live[at].binary_search(&reg).is_ok()
    }

    pub(super) fn live_bags(&self, at: usize) -> impl Iterator<Item = Reg> {
        self.live[at].iter().copied().filter(|&reg| self.registers[reg].is_bag)
    }
}
