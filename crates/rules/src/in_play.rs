//! Which rules can come into play with a scenario's own troops and ground.
//!
//! A text may serve many scenarios: one with no caster has no use for its magic. So the rules are
//! followed from `game`, leaving out what rests on a kind that is not there, or on a field that is
//! nothing for all and that nothing reached can set.

use sandtable_dice::syntax::{Binary, Compare};

use crate::code::{Class, Clause, Domain, Fold, Home, Named, Node, Op, Routine, RoutineId, Rules};
use crate::kinds::{Stated, Ty, row};
use crate::native::{Effect, Query};
use crate::table::Table;

pub(crate) struct InPlay {
    /// For each step of each routine, whether it can be come to.
    steps: Vec<Vec<bool>>,
    /// A bit for each kind of which there can be any.
    kinds: u64,
    /// For each field, whether it can be anything but 0, `false`, nothing or empty.
    fields: Vec<bool>,
    has_hills: bool,
    /// Whether anything has been found since the rules were last gone through.
    has_grown: bool,
}

impl InPlay {
    pub(crate) fn new(rules: &Rules, table: &Table) -> Self {
        let world = &table.world;
        let rows = Class::ALL
            .into_iter()
            .filter(|it| it.has_kinds())
            .flat_map(|it| table.rows(it, world.values.len()));
        let is_given = |field: &crate::kinds::Field| {
            let mut rows = table.rows(field.class, world.values.len());
            field.is_built_in
                || field.is_shown && field.ty == Ty::Number
                || rows.any(|at| world.values[at + field.offset] != 0)
        };
        let mut found = Self {
            steps: rules.routines.iter().map(|it| vec![false; it.steps.len()]).collect(),
            kinds: rows.fold(0, |all, at| all | 1 << world.values[at + row::KIND]),
            fields: rules.fields.iter().map(is_given).collect(),
            has_hills: table
                .land
                .areas()
                .iter()
                .chain(table.generated.iter().map(|it| &it.2))
                .any(|it| it.high),
            has_grown: false,
        };
        rules.entrances().into_iter().for_each(|routine| found.reach(routine, 0));
        while std::mem::take(&mut found.has_grown) {
            for (id, routine) in rules.routines.iter().enumerate() {
                for at in 0..routine.steps.len() {
                    if found.steps[id][at] {
                        found.follow(rules, table, id, at);
                    }
                }
            }
        }
        found
    }

    /// What is written in the scenario's own text is left in, so that a playtest names it if it is idle.
    pub(crate) fn has(&self, rules: &Rules, clause: &Clause) -> bool {
        let is_own = rules.program.source().used_at(clause.written.range().start).is_none();
        match (clause.routine, clause.home) {
            (routine, _) if is_own => routine.is_none_or(|it| rules.routines[it].is_reached),
            (Some(routine), Home::Step(step)) => self.steps[routine].get(step) == Some(&true),
            (Some(routine), _) => self.can_come_to(routine),
            (None, Home::Kinds(kinds)) => self.kinds & kinds != 0,
            (None, _) => true,
        }
    }

    pub(crate) fn has_routine(&self, rules: &Rules, routine: RoutineId) -> bool {
        self.can_come_to(routine)
            || rules.program.source().used_at(rules.routines[routine].span.range().start).is_none()
    }

    pub(crate) fn can_come_to(&self, routine: RoutineId) -> bool {
        self.steps[routine].first() == Some(&true)
    }

    pub(crate) fn has_kind(&self, kinds: u64) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether a field can be anything but 0, `false`, nothing or empty.
    pub(crate) fn has_field(&self, field: usize) -> bool {
        self.fields[field]
    }

    /// Each step that can be come to, with its routine and its place there.
    pub(crate) fn steps<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a Routine, usize)> {
        let each = rules.routines.iter().zip(&self.steps);
        each.flat_map(|(routine, steps)| {
            (0..steps.len()).filter(|&at| steps[at]).map(move |at| (routine, at))
        })
    }

    fn reach(&mut self, routine: RoutineId, step: usize) {
        if let Some(is_reached) = self.steps[routine].get_mut(step) {
            self.has_grown |= !std::mem::replace(is_reached, true);
        }
    }

    fn follow(&mut self, rules: &Rules, table: &Table, id: RoutineId, at: usize) {
        let routine = &rules.routines[id];
        let known = |this: &Self, node| Knowledge { rules, routine, found: this }.of(node, 0);
        let (mut goes_on, mut jump) = (true, None);
        match &routine.steps[at].op {
            Op::Jump(to) => (goes_on, jump) = (false, Some(*to)),
            Op::Unless(test, to) => {
                let value = known(self, test);
                (goes_on, jump) = (value != Some(0), value.is_none_or(|it| it == 0).then_some(*to));
            }
            Op::Next { done, .. } => {
                let is_empty = matches!(&routine.steps[at - 2].op, Op::Set(_, list) if known(self, list) == Some(0));
                (goes_on, jump) = (!is_empty, Some(*done));
            }
            Op::Return(_) | Op::Win { .. } | Op::Stop(_) => goes_on = false,
            Op::Store(store) if known(self, &store.value) != Some(0) => {
                self.has_grown |= !std::mem::replace(&mut self.fields[store.field], true);
            }
            Op::Effect { effect: Effect::Make, .. } => self.add_what_is_made(rules, table),
            Op::Ask(question) => {
                question.options.iter().for_each(|it| self.enter(rules, it.action))
            }
            _ => {}
        }
        goes_on.then_some(at + 1).into_iter().chain(jump).for_each(|step| self.reach(id, step));
        for &(_, named) in routine.uses.by_step.iter().filter(|it| it.0 == at) {
            if let Named::Routine(called) = named {
                self.enter(rules, called);
            }
        }
    }

    /// An action is come to only if there is something to do it with, and its conditions can hold.
    fn enter(&mut self, rules: &Rules, id: RoutineId) {
        let routine = &rules.routines[id];
        let knowledge = Knowledge { rules, routine, found: self };
        let has_none = |param: &crate::code::Param| matches!(&param.domain, Domain::Among(list) if knowledge.of(list, 0) == Some(0));
        let fails = |step: &crate::code::Step| matches!(&step.op, Op::Needs { condition, .. } if knowledge.of(condition, 0) == Some(0));
        if !self.can_come_to(id)
            && !routine.params.iter().any(has_none)
            && !routine.steps.iter().any(fails)
        {
            [id].into_iter().chain(routine.otherwise).for_each(|routine| self.reach(routine, 0));
        }
    }

    /// Any troop type of the scenario's own may be made, and any kind that the rules name.
    fn add_what_is_made(&mut self, rules: &Rules, table: &Table) {
        let troops = table.troops.iter().enumerate();
        for (_, troop) in
            troops.filter(|(at, it)| *at != it.kind || rules.made_kinds & 1 << at != 0)
        {
            self.has_grown |= self.kinds & 1 << troop.kind == 0;
            self.kinds |= 1 << troop.kind;
            for (index, field) in
                rules.fields.iter().enumerate().filter(|it| it.1.class == Class::Piece)
            {
                let own = troop.values.iter().rfind(|it| it.0 == index).map(|it| &it.1);
                let is_something = match own.or(field.declared(troop.kind).map(|it| &it.value)) {
                    Some(Stated::One(value)) => *value != 0,
                    Some(Stated::List(items)) => !items.is_empty(),
                    None => false,
                };
                self.has_grown |= is_something && !std::mem::replace(&mut self.fields[index], true);
            }
        }
    }
}

/// What is sure of the values in one routine, by what has been found so far.
struct Knowledge<'a> {
    rules: &'a Rules,
    routine: &'a Routine,
    found: &'a InPlay,
}

impl Knowledge<'_> {
    /// Rules that only call other rules are looked into no deeper than this.
    const DEEPEST: u8 = 4;

    fn field(&self, node: &Node) -> Option<usize> {
        let (ty, offset) = match node {
            Node::Global(offset) => (&Ty::Nothing, offset),
            Node::Own(slot, offset, _) => (&self.routine.slots[*slot].ty, offset),
            Node::Field(of, offset, _) if let Node::Local(slot) = **of => {
                (&self.routine.slots[slot].ty, offset)
            }
            Node::Field(of, offset, _) => (&self.rules.fields[self.field(of)?].ty, offset),
            _ => return None,
        };
        let class = match ty {
            Ty::Piece(_) => Class::Piece,
            Ty::Area(_) => Class::Area,
            Ty::Profile(_) => Class::Profile,
            Ty::Side => Class::Side,
            _ => Class::Table,
        };
        self.rules.fields.iter().position(|it| it.class == class && it.offset == *offset)
    }

    /// The value, if it is always the same. An empty list is 0.
    fn of(&self, node: &Node, depth: u8) -> Option<i64> {
        let is_never = |node: &Node| self.of(node, depth) == Some(0);
        let is_always = |node: &Node| self.of(node, depth).is_some_and(|it| it != 0);
        let never = match node {
            Node::Const(value) => return Some(*value),
            Node::Not(value) => return self.of(value, depth).map(|it| (it == 0).into()),
            Node::Compare(compare, sides) => {
                let [a, b] = [0, 1].map(|at| self.of(&sides[at], depth));
                return a.zip(b).map(|(a, b)| Compare::holds(*compare, a, b).into());
            }
            Node::Call(routine, ..) if depth < Self::DEEPEST => {
                let routine = &self.rules.routines[*routine];
                let Op::Return(value) = &routine.steps.first()?.op else { return None };
                return Self { routine, ..*self }.of(value, depth + 1);
            }
            Node::Or(sides) if sides.iter().any(is_always) => return Some(1),
            Node::And(sides) if sides.iter().all(is_always) => return Some(1),
            Node::Or(sides) => sides.iter().all(is_never),
            Node::And(sides) | Node::Binary(Binary::Multiply, sides, _) => {
                sides.iter().any(is_never)
            }
            Node::Rows(rows) | Node::IsOneOf(rows, _) => {
                rows.class.has_kinds() && !self.found.has_kind(rows.kinds)
            }
            Node::Query(Query::InsideAny | Query::Holds | Query::Size, args, _) => {
                is_never(&args[0])
            }
            Node::Query(Query::IsHigh, ..) => !self.found.has_hills,
            Node::Each(each) if !matches!(each.fold, Fold::All | Fold::Min) => {
                let is_a_test =
                    matches!(each.fold, Fold::Any | Fold::First | Fold::Sum | Fold::Max);
                each.binders.iter().map(|it| &it.1).chain(&each.filter).any(is_never)
                    || is_a_test && is_never(&each.value)
            }
            _ => self.field(node).is_some_and(|field| !self.found.fields[field]),
        };
        never.then_some(0)
    }
}
