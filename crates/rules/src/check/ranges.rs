//! Finds the ranges in conditions, so that pieces which are far apart need not be put to the test.

use sandtable_dice::syntax::{Binary, Compare};
use sandtable_text::Span;

use crate::code::{Node, Op, Slot, Step};
use crate::kinds::row;
use crate::native::Query;

/// Each parameter that an action's conditions keep within a range of its first, and that range.
pub(super) fn of_conditions(steps: &[Step], params: usize) -> Vec<(Slot, Node)> {
    let unchanged =
        steps.iter().take_while(|it| !matches!(it.op, Op::Set(slot, _) if slot < params));
    let conditions = unchanged.filter_map(|step| match &step.op {
        Op::Needs { condition, is_of_sides: false, .. } => Some(condition),
        _ => None,
    });
    let of = |other: Slot| Some((other, conditions.clone().find_map(|it| range(it, 0, other))?));
    (1..params).filter_map(of).collect()
}

/// A test that fails only if a watcher is out of range of all of a move. It is given the watcher's own
/// test, the mover, the watcher and how far the mover has come.
pub(super) fn may_come_true(args: &[Node], span: Span) -> Node {
    let [test, Node::Local(mover), Node::Local(watcher), gone] = args else {
        return Node::Const(1);
    };
    range(test, *watcher, *mover).map_or(Node::Const(1), |range| {
        let reach = Node::Binary(Binary::Add, Box::new([range, gone.clone()]), span);
        let is_nowhere = Box::new([Node::Own(*watcher, row::AT, span), Node::Const(0)]);
        let is_near =
            Node::Within(Box::new([Node::Local(*watcher), Node::Local(*mover), reach]), span);
        Node::Or(Box::new([Node::Compare(Compare::Equal, is_nowhere), is_near]))
    })
}

/// A length that two pieces must be within for a test to hold, which rests on the first of them alone.
fn range(test: &Node, own: Slot, other: Slot) -> Option<Node> {
    let are_the_two = |ends: &[Node]| matches!(ends[..2], [Node::Local(a), Node::Local(b)] if (a, b) == (own, other) || (b, a) == (own, other));
    match test {
        Node::And(both) => both.iter().find_map(|it| range(it, own, other)),
        Node::Within(args, _) if are_the_two(&args[..]) && is_simple(&args[2], own) => {
            Some(args[2].clone())
        }
        // No road takes a piece more than four times its allowance.
        Node::Query(Query::CanCharge, args, span)
            if are_the_two(args) && is_simple(&args[2], own) =>
        {
            Some(Node::Binary(Binary::Multiply, Box::new([args[2].clone(), Node::Const(4)]), *span))
        }
        _ => None,
    }
}

/// Whether a value needs no condition before it, and reads no slot but one.
fn is_simple(value: &Node, own: Slot) -> bool {
    match value {
        Node::Const(_) => true,
        Node::Own(slot, ..) => *slot == own,
        Node::Binary(Binary::Add | Binary::Subtract | Binary::Min | Binary::Max, both, _) => {
            both.iter().all(|it| is_simple(it, own))
        }
        _ => false,
    }
}
