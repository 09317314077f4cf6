//! What can be told of a game from its text alone: which actions are attacks, and what they read.

use super::formed::{Attack, Opening};
use crate::in_play::InPlay;
use std::sync::{Arc, Mutex};

use crate::memo::Memo;
use sandtable_kit::Ways;

use super::UNIT;
use super::harm::{Gait, Harm};
use super::threats::Known;
use crate::code::{Class, Domain, Offered, Op, RoutineId, Rules, Sort, Uses, Whose};
use crate::kinds::{Stated, Ty, row};
use crate::machine::Machine;
use crate::native::{Effect, Query};
use crate::table::{Table, Values};

pub(crate) struct Insight {
    /// The actions that a piece does to another, or to a place, and which parameter that is.
    pub(super) attacks: Vec<(RoutineId, usize)>,
    /// Those that send it to a point.
    pub(super) moves: Vec<RoutineId>,
    /// Those that only turn a block where it stands.
    pub(super) turns_on_the_spot: Vec<RoutineId>,
    /// The attacks again, if the game's units are blocks that `manoeuvre`.
    pub(crate) formed: Option<Vec<Attack>>,
    /// The phases that throw dice for pieces near each other, and offer no choice of attack or move: melees, mostly.
    pub(super) clashes: Vec<RoutineId>,
    /// The fields that a piece's `strength` reads.
    pub(crate) strength_fields: Vec<usize>,
    /// The fields that matter to whoever moves.
    pub(super) of_mover: Vec<Read>,
    /// The same for whoever attacks, but for his strength.
    pub(super) of_attacker: Vec<Read>,
    /// Whether attacks read a piece's numbers. Its harm is then taken to fall with its strength.
    pub(super) heeds_numbers: bool,
    /// Those that matter to whoever is attacked, but for his strength.
    pub(super) of_target: Vec<Read>,
    /// The fields of a side that its actions spend.
    pub(super) spent: Vec<usize>,
    pub(crate) heeds_facing: bool,
    pub(crate) heeds_sight: bool,
    /// Whether terrain just in front of a piece may matter.
    pub(super) heeds_screens: bool,
    /// For each troop type, what a point of its strength is worth.
    pub(super) worth: Vec<i64>,
    /// For each troop type, what a whole unit is worth.
    pub(super) whole: Vec<i64>,
    /// For each piece of terrain, the first that attacks cannot tell from it.
    pub(super) first_alike: Vec<u16>,
    /// Whether the rules cannot tell the sides apart at the start.
    pub(super) are_sides_alike: bool,
    pub(super) turns: i64,

    pub(super) harms: Memo<Arc<Harm>>,
    pub(super) openings: Memo<Opening>,
    pub(super) gaits: Memo<Gait>,
    pub(super) ways: Memo<Arc<Ways>>,
    /// Each decision borrows one, so that it can look harms up without a lock.
    pub(super) known: Mutex<Vec<Known>>,
}

/// A field of a piece, as the bots' trials read it.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub(super) offset: usize,
    /// What it is at the start of a turn, if it is put back then.
    fresh: Option<i64>,
    /// A number with no range, such as a clock, is taken for no more than this, or no trial would
    /// ever serve twice.
    most: i64,
}

impl Read {
    fn new(rules: &Rules, table: &Table, field: &crate::kinds::Field) -> Self {
        let is_open_ended = field.ty == Ty::Number
            && field.is_changed
            && field.declared.iter().all(|it| it.bounds.is_none());
        let of_troops = table.troops.iter().flat_map(|it| &it.values);
        let of_troops =
            of_troops.filter(|it| std::ptr::eq(&rules.fields[it.0], field)).map(|it| &it.1);
        let stated = field.declared.iter().map(|it| &it.value).chain(of_troops);
        let stated =
            stated.filter_map(|it| if let Stated::One(value) = it { Some(*value) } else { None });
        let of_pieces =
            table.world.pieces(table).map(|piece| table.world.values[piece + field.offset]);
        let first = stated.chain(of_pieces).max().filter(|_| is_open_ended);
        Self {
            offset: field.offset,
            fresh: field.refreshed_to,
            most: first.map_or(i64::MAX, |it| it.saturating_add(6)),
        }
    }

    #[inline]
    pub(super) fn of(&self, piece: &[i64], is_fresh: bool) -> i64 {
        self.fresh.filter(|_| is_fresh).unwrap_or(piece[self.offset].min(self.most))
    }
}

fn is_stride(op: &Op) -> bool {
    matches!(op, Op::Effect { effect, .. } if effect.is_a_move())
}

impl Insight {
    pub(crate) fn new(rules: &Rules, table: &Table, in_play: &InPlay) -> Self {
        let (attacks, moves) = attacks_and_moves(rules);
        let clashes = clashes(rules, &attacks, &moves);
        let strengths = Vec::from_iter(rules.kinds.iter().filter_map(|kind| kind.strength));
        let shapes =
            rules.kinds.iter().flat_map(|kind| kind.shape.iter().flat_map(|shape| shape.1.clone()));
        let strength_fields = rules.uses_of(strengths).fields;
        let manoeuvres = |op: &Op| matches!(op, Op::Effect { effect: Effect::Manoeuvre, .. });
        let is_formed = moves.iter().any(|&action| rules.ever(action, manoeuvres));
        let sequel = rules.forecast.filter(|_| is_formed).map_or(clashes.clone(), |it| vec![it]);
        let tried = attacks.iter().map(|it| it.0).chain(sequel.iter().copied());
        // Nobody reacts to a move that is only tried out.
        let uses_of = |routines: Vec<_>| rules.uses_without(routines, |it| it.is_a_trigger);
        let read = uses_of(moves.iter().copied().chain(rules.move_cost).chain(shapes).collect());
        let plain = rules.fields.iter().enumerate().filter(|(index, it)| {
            (!is_formed || in_play.has_field(*index))
                && it.class == Class::Piece
                && !it.is_built_in
                && !it.ty.is_long()
                && !it.ty.may_be_nothing()
                && can_differ(rules, table, it)
        });
        let (in_attacks, is_a_count) =
            (uses_of(tried.collect()), |(index, field): (usize, &crate::kinds::Field)| {
                strength_fields.contains(&index) && field.ty == Ty::Number && !is_formed
            });
        let spends = |op: &Op, field| matches!(op, Op::Store(store) if store.field == field && store.op == Some(sandtable_dice::syntax::Binary::Subtract));
        let is_spent = |&field: &usize| {
            rules.fields[field].class == Class::Side
                && rules.actions().any(|(action, _)| rules.ever(action, |op| spends(op, field)))
        };
        let everything = rules.uses_of([rules.game]).queries;
        let is_scaled =
            |it: (usize, &crate::kinds::Field)| is_a_count(it) && it.1.refreshed_to.is_none();
        let in_attack = plain.clone().filter(|it| {
            in_attacks.fields.contains(&it.0)
                || it.1.reshapes
                || is_formed && strength_fields.contains(&it.0)
        });
        let (worth, whole) = worth(rules, table).into_iter().unzip();
        let attack = |&(action, _): &(RoutineId, usize)| {
            let is_a_charge = rules.ever(action, |op| {
                is_stride(op) || matches!(op, Op::Effect { effect: Effect::RunAt, .. })
            });
            let uses = uses_of(
                [action]
                    .into_iter()
                    .chain(sequel.iter().copied().filter(|_| is_a_charge))
                    .collect(),
            );
            let reads = plain.clone().filter(|it| {
                uses.fields.contains(&it.0) || strength_fields.contains(&it.0) || it.1.reshapes
            });
            let offers = |&it: &RoutineId| {
                rules.routines[it].sort == Sort::Phase
                    && rules.uses_of([it]).routines.contains(&action)
            };
            Attack {
                action,
                is_a_charge,
                offered_in: (0..rules.routines.len()).filter(offers).collect(),
                reads: reads.map(|(_, it)| Read::new(rules, table, it)).collect(),
            }
        };
        let is_by_a_unit = |it: &&(RoutineId, usize)| {
            let is_a_unit = |kinds: u64| {
                rules
                    .kinds
                    .iter()
                    .enumerate()
                    .any(|(at, kind)| kinds & 1 << at != 0 && !kind.is_marker)
            };
            matches!(&rules.routines[it.0].params[..], [by, at] if matches!(by.ty, Ty::Piece(kinds) if is_a_unit(kinds)) && matches!(at.ty, Ty::Piece(_)))
        };
        let only_turns = |&action: &RoutineId| {
            let turns = |op: &Op| matches!(op, Op::Store(it) if rules.fields[it.field].ty == Ty::Facing && rules.fields[it.field].is_built_in);
            let does_more = |op: &Op| matches!(op, Op::Effect { .. } | Op::Throw(_) | Op::Ask(_));
            is_formed
                && rules.routines[action].params.len() == 1
                && rules.ever(action, turns)
                && !rules.ever(action, does_more)
        };
        let formed = is_formed.then(|| attacks.iter().filter(is_by_a_unit).map(attack).collect());
        Self {
            of_attacker: in_attack
                .clone()
                .filter(|&it| !is_scaled(it))
                .map(|(_, it)| Read::new(rules, table, it))
                .collect(),
            heeds_numbers: in_attack.clone().any(is_scaled),
            first_alike: first_alike(rules, table, &in_attacks),
            are_sides_alike: are_sides_alike(rules, table),
            whole,
            of_mover: plain
                .clone()
                .filter(|it| read.fields.contains(&it.0))
                .map(|(_, it)| Read::new(rules, table, it))
                .collect(),
            of_target: plain
                .filter(|&it| {
                    in_attacks.fields_of_others.contains(&it.0) && !is_a_count(it)
                        || is_formed && in_attack.clone().any(|read| read.0 == it.0)
                })
                .map(|(_, it)| Read::new(rules, table, it))
                .collect(),
            spent: (0..rules.fields.len()).filter(is_spent).collect(),
            heeds_facing: everything.iter().any(|it| matches!(it, Query::InArc | Query::EdgeOf)),
            heeds_sight: in_attacks.queries.contains(&Query::ClearLine),
            heeds_screens: in_attacks.queries.contains(&Query::TerrainBetween),
            worth,
            turns: rules
                .program
                .consts()
                .iter()
                .find(|it| it.name == "turn_limit")
                .map_or(8, |it| it.value.clamp(1, 1000)),
            harms: Memo::default(),
            gaits: Memo::default(),
            openings: Memo::default(),
            formed,
            turns_on_the_spot: rules.actions().map(|it| it.0).filter(only_turns).collect(),
            ways: Memo::default(),
            known: Mutex::default(),
            attacks,
            moves,
            clashes,
            strength_fields,
        }
    }

    pub(crate) fn is_attack(&self, action: RoutineId) -> bool {
        self.attacks.iter().any(|it| it.0 == action)
    }
}

/// Whether two pieces of one troop type can have different values of a field.
fn can_differ(rules: &Rules, table: &Table, field: &crate::kinds::Field) -> bool {
    let differs = |piece: usize| {
        let values = &table.world.values[piece..];
        table.usual_value(rules, values, field).is_some_and(|usual| usual != values[field.offset])
    };
    field.is_changed || field.is_shown || field.is_secret || table.world.pieces(table).any(differs)
}

/// An action whose target is always given is a reaction, and no threat that its piece can choose to make.
fn attacks_and_moves(rules: &Rules) -> (Vec<(RoutineId, usize)>, Vec<RoutineId>) {
    let steps = rules.routines.iter().filter(|it| it.is_reached).flat_map(|it| &it.steps);
    let offers = Vec::from_iter(
        steps
            .filter_map(|step| {
                if let Op::Ask(question) = &step.op { Some(&question.options) } else { None }
            })
            .flatten(),
    );
    let (mut attacks, mut moves) = (Vec::new(), Vec::new());
    for (action, routine) in rules.actions() {
        let by_a_piece = routine
            .params
            .first()
            .is_some_and(|it| matches!(it.ty.item(), Ty::Piece(_)) && it.whose != Whose::Enemies);
        let chosen = |at: usize| {
            at > 0
                && by_a_piece
                && offers.iter().any(|it| it.action == action && it.given.len() <= at)
        };
        let params = || routine.params.iter().enumerate().filter(|it| chosen(it.0));
        let is_a_unit = |kinds: u64| {
            rules.kinds.iter().enumerate().any(|(at, kind)| kinds & 1 << at != 0 && !kind.is_marker)
        };
        let target = params().find(|(_, it)| {
            matches!(it.ty, Ty::Piece(kinds) if is_a_unit(kinds))
                && matches!(it.whose, Whose::Enemies | Whose::Anyones)
        });
        let point = params().find(|(_, it)| {
            it.ty == Ty::Point && !matches!(it.domain, Domain::Inside(_) | Domain::Outline(_))
        });
        let is_placed =
            |op: &Op| matches!(op, Op::Effect { effect: Effect::Place | Effect::Put, .. });
        match (target, point) {
            (Some((at, _)), _) => attacks.push((action, at)),
            (None, Some(_)) if rules.ever(action, is_stride) || rules.ever(action, is_placed) => {
                moves.push(action)
            }
            (None, Some((at, _))) => attacks.push((action, at)),
            (None, None)
                if by_a_piece
                    && routine.steps.iter().all(|it| !matches!(it.op, Op::Ask(_)))
                    && rules.ever(action, is_stride) =>
            {
                moves.push(action)
            }
            (None, None) => {}
        }
    }
    (attacks, moves)
}

/// A clash may offer a piece what follows from it, such as a pursuit, but no attack or move of its choosing.
fn clashes(rules: &Rules, attacks: &[(RoutineId, usize)], moves: &[RoutineId]) -> Vec<RoutineId> {
    let is_a_choice = |it: &Offered| {
        let is_aimed = attacks.iter().any(|attack| attack.0 == it.action)
            || moves.contains(&it.action)
                && it.given.len() < rules.routines[it.action].params.len();
        rules.routines[it.action].sort == Sort::Action && (it.given.is_empty() || is_aimed)
    };
    let offers_a_choice = |op: &Op| matches!(op, Op::Ask(it) if it.options.iter().any(is_a_choice));
    let leads_on =
        |other: &RoutineId| matches!(rules.routines[*other].sort, Sort::Phase | Sort::Turn);
    let measures = |query: &Query| {
        matches!(query, Query::Touching | Query::Distance | Query::InArc | Query::Overlapping)
    };
    let is_a_clash = |&phase: &RoutineId| {
        let routine = &rules.routines[phase];
        routine.sort == Sort::Phase
            && routine.is_reached
            && routine.params.iter().all(|it| it.ty == Ty::Side)
            && !routine.uses.routines.iter().any(leads_on)
            && !rules.ever(phase, offers_a_choice)
            && rules.ever(phase, |op| matches!(op, Op::Throw(_)))
            && rules.uses_of([phase]).queries.iter().any(measures)
    };
    (0..rules.routines.len()).filter(is_a_clash).collect()
}

fn first_alike(rules: &Rules, table: &Table, attacks: &Uses) -> Vec<u16> {
    let read =
        attacks.fields.iter().map(|&it| &rules.fields[it]).filter(|it| it.class == Class::Area);
    let looks = Vec::from_iter(table.patches.iter().enumerate().map(|(at, patch)| {
        let row = &table.world.values[table.row(Class::Area, at)..];
        (attacks.terrain & 1 << patch.kind, Vec::from_iter(read.clone().map(|it| row[it.offset])))
    }));
    looks.iter().map(|own| looks.iter().position(|it| it == own).unwrap_or(0) as u16).collect()
}

fn are_sides_alike(rules: &Rules, table: &Table) -> bool {
    let (world, first) = (&table.world, table.row(Class::Side, 0));
    let is_shared = |field: &crate::kinds::Field| {
        let of = |side: usize| world.stated(world.values[side + field.offset], &field.ty);
        table.rows(Class::Side, 0).all(|side| of(side) == of(first))
    };
    rules.sides.is_empty()
        && table.sides[0].team != table.sides[1].team
        && rules.fields_of(Class::Side).filter(|it| !it.is_built_in).all(is_shared)
}

/// What a point of each troop type's strength is worth, and a whole unit of it.
///
/// A whole unit is worth its cost or, if it has none, its strength; and an average one is worth [`UNIT`].
fn worth(rules: &Rules, table: &Table) -> Vec<(i64, i64)> {
    let mut machine = Machine::new(rules, table, table.world.clone());
    let cost = rules
        .fields_of(Class::Piece)
        .find(|it| it.name == "cost" && it.ty == Ty::Number)
        .map(|it| it.offset);
    let fresh = |troop: usize| {
        let kind = &rules.kinds[table.troops[troop].kind];
        if kind.class != Class::Piece || kind.is_marker && kind.strength.is_none() {
            return (0, 1);
        }
        let piece = machine.add_piece(troop, table.row(Class::Side, 0) as i64, &Values::new());
        let strength = machine.strength(piece).max(1);
        (
            cost.map(|cost| machine.world.values[piece + cost].min(1 << 20))
                .filter(|&cost| cost > 0)
                .unwrap_or(strength),
            strength,
        )
    };
    let troops = Vec::from_iter((0..table.troops.len()).map(fresh));
    let fielded = table
        .world
        .pieces(table)
        .filter(|piece| !rules.kinds[table.world.values[piece + row::KIND] as usize].is_marker)
        .map(|piece| troops[table.world.values[piece + row::TROOP] as usize - 1].0);
    let fielded = Vec::from_iter(fielded.filter(|&cost| cost > 0));
    let costs = if fielded.is_empty() {
        troops.iter().map(|it| it.0).filter(|&cost| cost > 0).collect()
    } else {
        fielded
    };
    let (sum, count) = (costs.iter().sum::<i64>().max(1), costs.len() as i64);
    troops
        .into_iter()
        .map(|(cost, strength)| {
            ((UNIT * cost * count / (sum * strength)).min(100 * UNIT), strength)
        })
        .map(|(each, strength)| (each, (each * strength).max(1)))
        .collect()
}

impl Machine<'_> {
    /// A piece whose kind has no `strength` counts for one while it lasts.
    pub(crate) fn strength(&mut self, piece: usize) -> i64 {
        let values = &self.world.values[piece..];
        match self.rules.kinds[values[row::KIND] as usize].strength {
            _ if values[row::STATUS] == row::GONE => 0,
            Some(strength) => self.work_out(strength, &[piece as i64]).clamp(0, 100_000),
            None => 1,
        }
    }
}
