//! Finds shorter ways to work out what has been checked, and what need not be worked out again.

use crate::kinds::{Ty, row};
use sandtable_dice::syntax::Compare;
use sandtable_text::Span;

use super::ranges;
use crate::code::{Class, Node, Op, RoutineId, Rules};
use crate::native::Query;

/// A rule with no more nodes than this is written out where it is called.
const MOST_WRITTEN_OUT: usize = 40;

pub(super) fn shorten(rules: &mut Rules) {
    let mut is_done = vec![false; rules.routines.len()];
    (0..is_done.len()).for_each(|routine| shorten_routine(rules, routine, &mut is_done));

    let mut read = rules.uses_of(rules.victory).fields;
    // What a kept order's conditions read is not known.
    if ever(rules, rules.victory, &|node| matches!(node, Node::Query(Query::CanCarryOut, ..))) {
        read = (0..rules.fields.len()).collect();
    }
    read.iter().for_each(|&field| rules.fields[field].decides = true);
    rules.ground_decides = read.iter().any(|&field| rules.fields[field].is_built_in)
        || ever(rules, rules.victory, &|node| match node {
            Node::Query(query, ..) => query.is_of_the_ground(),
            _ => matches!(node, Node::Distance(..) | Node::Within(..) | Node::Allowed(..)),
        });

    let read = rules.uses_of(rules.move_cost).fields;
    let read = Vec::from_iter(read.into_iter().map(|it| &rules.fields[it]));
    let of_the_piece = read.iter().filter(|it| it.class == Class::Piece).map(|it| it.offset);
    let offsets = Vec::from_iter(of_the_piece.chain([row::TROOP, row::SIDE]));
    let is_fixed = read.iter().all(|it| {
        matches!(it.class, Class::Piece | Class::Area | Class::Profile)
            && (it.class == Class::Piece || !it.is_changed)
            && !it.is_built_in
            && !it.ty.is_long()
            && !matches!(it.ty, Ty::Piece(_) | Ty::Place)
    }) && !ever(rules, rules.move_cost, &|node| {
        use Node::{Allowed, Distance, Each, Me, Rows, Within};
        matches!(
            node,
            Node::Query(..) | Distance(..) | Within(..) | Allowed(..) | Each(_) | Rows(_) | Me
        )
    });
    rules.move_cost_reads = is_fixed.then_some(offsets);
    // It is worked out for all the ground that a unit might cross, so its uses would mean nothing.
    let of_costs = rules.clauses.iter_mut().filter(|it| it.routine == rules.move_cost);
    of_costs.for_each(|clause| clause.is_counted = false);
}

/// Whether a routine, or any that it calls, has such a node.
fn ever(rules: &mut Rules, routine: Option<RoutineId>, test: &impl Fn(&Node) -> bool) -> bool {
    rules.uses_of(routine).routines.into_iter().any(|routine| {
        let steps = rules.routines[routine].steps.iter_mut();
        steps.flat_map(|step| step.op.nodes_mut()).any(|node| node.count(test) > 0)
    })
}

fn shorten_routine(rules: &mut Rules, routine: RoutineId, is_done: &mut [bool]) {
    if std::mem::replace(&mut is_done[routine], true) {
        return;
    }
    let mut steps = std::mem::take(&mut rules.routines[routine].steps);
    for node in steps.iter_mut().flat_map(|step| step.op.nodes_mut()) {
        shorten_node(rules, node, is_done);
    }
    rules.routines[routine].ranges =
        ranges::of_conditions(&steps, rules.routines[routine].params.len());
    rules.routines[routine].steps = steps;
}

fn shorten_node(rules: &mut Rules, node: &mut Node, is_done: &mut [bool]) {
    node.parts_mut().into_iter().for_each(|part| shorten_node(rules, part, is_done));
    let shorter = match &*node {
        Node::Field(of, offset, span) => Some(field(*of.clone(), *offset, *span)),
        Node::Query(Query::Distance, ends, span) => {
            Some(Node::Distance(Box::new([ends[0].clone(), ends[1].clone()]), *span))
        }
        Node::Query(Query::Holds, args, _) if let Node::Rows(rows) = &args[0] => {
            Some(Node::IsOneOf(rows.clone(), Box::new(args[1].clone())))
        }
        Node::Compare(compare @ (Compare::AtMost | Compare::Greater), sides)
            if let [Node::Distance(ends, span), reach] = &**sides =>
        {
            let within =
                Node::Within(Box::new([&ends[0], &ends[1], reach].map(Node::clone)), *span);
            Some(if *compare == Compare::Greater { Node::Not(Box::new(within)) } else { within })
        }
        Node::Query(Query::MayComeTrue, args, span) => Some(ranges::may_come_true(args, *span)),
        Node::Call(routine, args, _) => {
            shorten_routine(rules, *routine, is_done);
            match rules.routines[*routine].steps.first().map(|step| &step.op) {
                Some(Op::Return(body)) => written_out(body.clone(), args),
                _ => None,
            }
        }
        _ => None,
    };
    shorter.into_iter().for_each(|shorter| *node = shorter);
}

fn field(of: Node, offset: usize, span: Span) -> Node {
    match of {
        Node::Local(slot) => Node::Own(slot, offset, span),
        of => Node::Field(Box::new(of), offset, span),
    }
}

/// A rule's value with its arguments in place, unless it needs slots or lists of its own, or an
/// argument would be worked out twice.
fn written_out(mut body: Node, args: &[Node]) -> Option<Node> {
    let has_its_own = |node: &Node| match node {
        Node::Query(query, ..) => {
            matches!(
                query,
                Query::Between
                    | Query::TerrainBetween
                    | Query::Numbers
                    | Query::InTheWay
                    | Query::StandsInReach
            )
        }
        _ => matches!(node, Node::Each(_) | Node::List(_) | Node::Rows(_)),
    };
    if body.count(&|_| true) > MOST_WRITTEN_OUT || body.count(&has_its_own) > 0 {
        return None;
    }
    for (slot, arg) in args.iter().enumerate() {
        let reads =
            |node: &Node| matches!(node, Node::Local(it) | Node::Own(it, ..) if *it == slot);
        if !matches!(arg, Node::Const(_) | Node::Local(_) | Node::Own(..))
            && body.count(&reads) != 1
        {
            return None;
        }
    }
    put_in(&mut body, args);
    Some(body)
}

fn put_in(node: &mut Node, args: &[Node]) {
    match *node {
        Node::Local(slot) => *node = args[slot].clone(),
        Node::Own(slot, offset, span) => *node = field(args[slot].clone(), offset, span),
        _ => node.parts_mut().into_iter().for_each(|part| put_in(part, args)),
    }
}
