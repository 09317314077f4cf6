//! Tells the engine which consts and rolls are in force, and which rules are not.

use std::collections::BTreeMap;

use sandtable_dice::{Kind, Part, RollId, Shape};
use sandtable_engine::{Hope, Rulebook};

use crate::book::Book;
use crate::code::{self, Op, Rules, Sort};
use crate::scenario::Named;

pub(super) fn declare(book: &Book, named: &Named, rulebook: &mut Rulebook) {
    let rules = &book.rules;
    rulebook.add_inline_dice(rules.program.clone());
    let reached = rules
        .routines
        .iter()
        .filter(|it| it.is_reached)
        .map(|it| &it.uses)
        .chain(&rules.other_uses);
    for &index in reached.clone().flat_map(|it| &it.consts).chain(&named.consts) {
        rulebook.find_const(&rules.program.consts()[index].name);
    }
    let params = |roll| rules.program.signature(roll).params.iter().map(|it| &*it.name);
    let stand_ins = named.rolls.iter().map(|&(roll, usual)| {
        (roll, Vec::from_iter(params(roll).map(|name| params(usual).any(|it| it == name))))
    });
    let mut rolls = BTreeMap::<_, Vec<bool>>::new();
    for (roll, given) in reached.flat_map(|it| &it.rolls).cloned().chain(stand_ins) {
        let ever = rolls.entry(roll).or_insert_with(|| given.clone());
        ever.iter_mut().zip(given).for_each(|(ever, now)| *ever |= now);
    }
    for (roll, given) in rolls {
        let handle = rulebook.use_roll(roll, &given, hope(rules, roll));
        rulebook.offer(
            handle,
            named.rolls.iter().filter(|it| it.0 == roll).flat_map(|it| params(it.1)),
        );
    }
    let is_named =
        |sort| matches!(sort, Sort::Turn | Sort::Phase | Sort::Action | Sort::Rule | Sort::Total);
    for routine in rules.routines.iter().filter(|it| !it.is_reached && is_named(it.sort)) {
        if rules.program.source().slice(routine.span) == routine.name {
            rulebook.never_uses(&routine.name, routine.span.range());
        }
    }
    rulebook.plays_only(&in_play(book, named));
}

/// Nothing says whether it is lucky to pass a test in a rule, or to throw one name and not another.
fn hope(rules: &Rules, roll: RollId) -> Hope {
    match &rules.program.signature(roll).result {
        Shape::Scalar(Kind::Number) => Hope::High,
        Shape::Record(fields) if fields[0].kind == Kind::Number => Hope::High,
        _ => Hope::Nothing,
    }
}

/// The consts and rolls that can come into play with the scenario's own troops.
fn in_play(Book { rules, in_play, .. }: &Book, named: &Named) -> Vec<Part> {
    let worded = rules.clauses.iter().filter(|it| in_play.has(rules, it)).flat_map(|it| &it.names);
    let mut parts = Vec::from_iter(worded.chain(&named.consts).map(|&it| Part::Const(it)));
    parts.extend(named.rolls.iter().map(|it| Part::Roll(it.0)));
    for (kinds, index) in &rules.first_values {
        parts.extend(in_play.has_kind(*kinds).then_some(Part::Const(*index)));
    }
    for (routine, at) in in_play.steps(rules) {
        for &(_, named) in routine.uses.by_step.iter().filter(|it| it.0 == at) {
            parts.extend(if let code::Named::Const(index) = named {
                Some(Part::Const(index))
            } else {
                None
            });
        }
        if let Op::Throw(throw) = &routine.steps[at].op {
            let is_replaced =
                throw.instead.is_some() && named.rolls.iter().any(|it| Some(it.1) == throw.roll);
            parts.extend(throw.roll.filter(|_| !is_replaced).map(Part::Roll));
        }
    }
    parts
}
