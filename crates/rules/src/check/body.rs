//! The routine that is being checked: its steps so far, and the names in scope.

use crate::code::Named;
use sandtable_text::Span;

use super::{Checked, Checker, Typed};
use crate::code::{Class, Node, Op, Routine, RoutineId, Slot, SlotInfo, Sort, Step, Uses};
use crate::kinds::Ty;

#[derive(Clone)]
pub(super) struct Local<'s> {
    pub(super) name: &'s str,
    pub(super) slot: Slot,
    pub(super) ty: Ty,
    /// Whether it is a piece or the side of whoever is asked.
    pub(super) is_mine: bool,
    /// Whether it goes through a list, and so cannot be changed.
    pub(super) is_fixed: bool,
}

/// The slot of a parameter's name, where a change has given the parameter another.
pub(super) const HIDDEN: usize = usize::MAX;

/// Whose secrets may be read.
#[derive(Clone, Copy, Default)]
pub(super) enum Peek<'s> {
    #[default]
    Nobodys,
    /// Those of whoever is asked.
    Mine,
    /// Those of the side or piece that is written so.
    Of(&'s str),
    Anyones,
}

#[derive(Default)]
pub(super) struct Body<'s> {
    pub(super) id: RoutineId,
    pub(super) name: &'s str,
    pub(super) sort: Sort,
    /// The symbol that it is, or is an earlier form of.
    pub(super) symbol: Option<usize>,
    /// How many times its symbol had been replaced before the form in hand.
    pub(super) version: Option<usize>,
    pub(super) steps: Vec<Step>,
    pub(super) slots: Vec<SlotInfo>,
    pub(super) scope: Vec<Local<'s>>,
    /// The slots of the blocks that are open.
    open_slots: Vec<Slot>,
    pub(super) params: usize,
    /// How many parameters there are up to the last that has been named.
    pub(super) params_named: usize,
    /// The row whose fields need no `u.` before them, as in `strength men`.
    pub(super) own_row: Option<(Class, u64)>,
    pub(super) gives: Option<Ty>,
    /// Where a `return` puts its value, and its jumps, if something is to happen after the body.
    pub(super) returns: Option<(Slot, Vec<usize>)>,
    /// The pieces and sides that would throw any dice, the nearest last.
    pub(super) throwers: Vec<Node>,
    pub(super) peek: Peek<'s>,
    pub(super) peeks: bool,
    pub(super) in_trigger: bool,
    pub(super) reads_a_side: bool,
    pub(super) uses: Uses,
    pub(super) laid: Vec<(usize, [i64; 4])>,
    pub(super) first_depth: u32,
    pub(super) depth: u32,
}

impl Op {
    /// Whether it throws dice, asks or changes anything but the routine's own names.
    pub(super) fn acts(&self) -> bool {
        use Op::{Adjust, Jump, Needs, Next, Return, Set, Unless};
        !matches!(
            self,
            Set(..) | Jump(_) | Unless(..) | Next { .. } | Adjust { .. } | Needs { .. } | Return(_)
        )
    }
}

impl<'s> Checker<'s, '_> {
    /// Sets the routine in hand aside, and checks another in its place.
    pub(super) fn within(
        &mut self,
        id: RoutineId,
        name: &'s str,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let Routine { sort, span, .. } = self.rules.routines[id];
        let fresh = Body { id, name, sort, first_depth: self.depth, ..Body::default() };
        let outer = std::mem::replace(&mut self.body, fresh);
        self.nested(span, |checker| checker.scoped(check))?;
        let body = std::mem::replace(&mut self.body, outer);
        let routine = &mut self.rules.routines[id];
        routine.acts = sort.is_moment() || body.steps.iter().any(|step| step.op.acts());
        routine.gives = body.gives.unwrap_or_default();
        (routine.steps, routine.slots, routine.uses) = (body.steps, body.slots, body.uses);
        routine.peeks = body.peeks;
        (routine.depth, routine.laid) = (body.depth, body.laid);
        Ok(())
    }

    pub(super) fn add_routine(&mut self, name: &str, sort: Sort, span: Span) -> RoutineId {
        self.rules.routines.push(Routine {
            name: name.to_owned(),
            sort,
            span,
            ..Routine::default()
        });
        self.rules.routines.len() - 1
    }

    /// Checks something whose names end with it.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let Body { scope, open_slots, throwers, .. } = &self.body;
        let (names, slots, throwers) = (scope.len(), open_slots.len(), throwers.len());
        let checked = check(self)?;
        let body = &mut self.body;
        body.scope.truncate(names);
        body.throwers.truncate(throwers);
        for slot in body.open_slots.drain(slots..) {
            body.slots[slot].live.end = body.steps.len();
        }
        Ok(checked)
    }

    pub(super) fn peeking<T>(&mut self, peek: Peek<'s>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.peek, peek);
        let checked = check(self);
        self.body.peek = outer;
        checked
    }

    pub(super) fn here(&self) -> usize {
        self.body.steps.len()
    }

    /// Notes that the next step names something.
    pub(super) fn note_use(&mut self, named: Named) {
        self.body.uses.by_step.push((self.body.steps.len(), named));
    }

    pub(super) fn emit(&mut self, op: Op, span: Span) -> usize {
        self.body.steps.push(Step { op, span });
        self.here() - 1
    }

    /// Has an earlier jump come here.
    pub(super) fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(to) | Op::Unless(_, to) | Op::Next { done: to, .. } | Op::Part(to) =
            &mut self.body.steps[jump].op
        {
            *to = here;
        }
    }

    /// A slot that holds something from the next step to the end of the block.
    pub(super) fn slot(&mut self, ty: Ty, span: Span) -> Slot {
        let (slot, here) = (self.body.slots.len(), self.here());
        self.body.slots.push(SlotInfo { name: None, span, ty, live: here..here });
        self.body.open_slots.push(slot);
        slot
    }

    pub(super) fn declare(&mut self, name: &'s str, slot: Slot, is_fixed: bool) {
        let info = &mut self.body.slots[slot];
        info.name.get_or_insert_with(|| name.to_owned());
        self.body.scope.push(Local { name, slot, ty: info.ty.clone(), is_mine: false, is_fixed });
    }

    pub(super) fn local(&self, name: &str) -> Option<&Local<'s>> {
        self.body.scope.iter().rfind(|local| local.name == name).filter(|it| it.slot != HIDDEN)
    }

    /// Works a value out now, and keeps it.
    pub(super) fn keep(&mut self, value: Typed, span: Span) -> Typed {
        if matches!(value.node, Node::Const(_)) || matches!(value.ty, Ty::Record(_)) {
            return value;
        }
        let slot = self.slot(value.ty.clone(), span);
        self.emit(Op::Set(slot, value.node), span);
        Typed::new(Node::Local(slot), value.ty)
    }

    /// Refuses the first step since `from` that throws, asks or changes anything.
    pub(super) fn refuse_acts(&self, from: usize, place: &str) -> Checked<()> {
        let may_win = self.body.sort == Sort::Victory;
        self.refuse(from, place, |op| may_win && matches!(op, Op::Win { .. }))
    }

    pub(super) fn refuse_all_but_reveals(&self, from: usize, place: &str) -> Checked<()> {
        self.refuse(from, place, |op| matches!(op, Op::Reveal))
    }

    fn refuse(&self, from: usize, place: &str, is_allowed: impl Fn(&Op) -> bool) -> Checked<()> {
        let barred = self.body.steps[from..].iter().find(|it| it.op.acts() && !is_allowed(&it.op));
        barred.map_or(Ok(()), |Step { op, span }| {
            let error =
                self.error(*span, format!("{place} cannot throw dice, ask or change anything"));
            let error =
                error.help("it is worked out many times over, so it may only look at the table");
            Err(match op {
                Op::Reveal => {
                    error.help("to `reveal` a secret is a change, since all then know it")
                }
                Op::Call { routine, .. }
                    if self.rules.ever(*routine, |op| matches!(op, Op::Win { .. })) =>
                {
                    error.help(
                        "this rule can end the game; a `victory` has its `win` written in itself",
                    )
                }
                _ => error,
            })
        })
    }
}
