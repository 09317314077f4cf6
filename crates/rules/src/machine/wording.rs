//! Values, refusals and actions in words.

use sandtable_text::words::{capital, in_a_list};

use super::asking::Failure;
use super::{Logged, Machine};
use crate::code::{Class, Domain, Offered, Op, Phrase, RoutineId, Sort, Whose};
use crate::kinds::{Ty, is_point, row, unpack};
use crate::words::spaced;

impl<'a> Machine<'a> {
    /// Whether it is a marker that is not named with its side, as one that is fought over is not.
    fn is_nobodys(&self, piece: usize) -> bool {
        let own = &self.world.values[piece..];
        let kind = &self.rules.kinds[own[row::KIND] as usize];
        let changes_hands =
            || self.rules.fields_of(Class::Piece).any(|it| it.offset == row::SIDE && it.is_changed);
        kind.is_marker && (own[row::SIDE] == 0 || kind.goal.is_some() || changes_hands())
    }

    /// What a piece is called among its own side's.
    pub(crate) fn name(&self, piece: usize) -> String {
        let (table, values) = (self.table, &self.world.values);
        let own = |piece: usize| table.names.get(table.index(Class::Piece, piece))?.as_ref();
        let troop = |piece: usize| &table.troops[values[piece + row::TROOP] as usize - 1];
        if let Some(name) = own(piece) {
            return name.clone();
        }
        let is_marker = self.is_nobodys(piece);
        let is_alike = |&other: &usize| {
            (is_marker || values[other + row::SIDE] == values[piece + row::SIDE])
                && troop(other).name == troop(piece).name
                && own(other).is_none()
        };
        let mut alike = self.world.pieces(table).filter(is_alike);
        match (alike.position(|other| other == piece), alike.next()) {
            (Some(0), None) | (None, _) => troop(piece).name.clone(),
            (Some(before), _) => format!("{} {}", troop(piece).name, before + 1),
        }
    }

    /// What it is called in a sentence. A name that no other piece has needs no side.
    pub(crate) fn full_name(&self, piece: usize) -> String {
        let (name, values) = (self.name(piece), &self.world.values);
        let is_unique =
            self.table.names.iter().flatten().filter(|other| **other == name).count() == 1;
        match values[piece + row::SIDE] {
            _ if is_unique || self.is_nobodys(piece) => name,
            side => format!("{} {name}", self.table.side(side).name),
        }
    }

    pub(crate) fn show(&self, value: i64, ty: &Ty) -> String {
        match ty {
            Ty::List(item) if value != 0 => in_a_list(&Vec::from_iter(
                self.world.items(value).iter().map(|&it| self.show(it, item)),
            )),
            Ty::Line(routine, slot) => self.line(*routine, *slot, value),
            _ if let Some(words) = self.rules.plain(value, ty) => words,
            _ if value == 0 => "nothing".to_owned(),
            Ty::Troop => self.table.troops[value as usize - 1].name.clone(),
            Ty::Order => {
                let order = self.world.items(value);
                self.action_in_words(order[0] as usize, &order[2..])
            }
            _ if is_point(value) => {
                let point = unpack(value);
                format!("({}, {})", point.x.to_tenths(), point.y.to_tenths())
            }
            _ => match self.table.class_of(value as usize) {
                Class::Piece => self.full_name(value as usize),
                Class::Area => self.table.patch(value).name.clone(),
                Class::Profile => self.table.profile(value).name.clone(),
                _ => self.table.side(value).name.clone(),
            },
        }
    }

    /// Works out the values in some words and, if they are `wanted`, puts them together.
    pub(crate) fn spoken(&mut self, words: &'a [Phrase], wanted: bool) -> String {
        let (mut text, log, totals) = (String::new(), self.log.take(), self.totals.take());
        for phrase in words {
            let value = match phrase {
                Phrase::Value(node, _) | Phrase::Counted(node, ..) => self.eval(node),
                Phrase::Literal(_) => 0,
            };
            match phrase {
                _ if !wanted || self.fault.is_some() => {}
                Phrase::Literal(words) => text.push_str(words),
                Phrase::Value(_, ty) => text += &self.show(value, ty),
                Phrase::Counted(_, one, many) => {
                    text += &sandtable_text::words::counted_as(value, one, many)
                }
            }
        }
        (self.log, self.totals) = (log, totals);
        if wanted { capital(&text) } else { text }
    }

    /// Such as "Red Rifles: fire, Blue Scouts".
    pub(crate) fn action_in_words(&self, action: RoutineId, args: &[i64]) -> String {
        let routine = &self.rules.routines[action];
        let has_actor = self.actor(action, args).is_some();
        let shown = routine
            .params
            .iter()
            .zip(args)
            .filter(|(param, _)| !matches!(param.ty, Ty::Point | Ty::Facing));
        let mut shown = shown.map(|(param, &value)| self.show(value, &param.ty));
        let actor =
            shown.by_ref().take(has_actor.into()).map(|actor| actor + ": ").collect::<String>();
        actor + &Vec::from_iter([spaced(&routine.name)].into_iter().chain(shown)).join(", ")
    }

    /// An action is told of plainly if it comes to its end, or to a reaction, with nothing said. One
    /// that keeps or rests on a secret is not, nor one that is no more than the choice of a unit, or that no player chooses.
    pub(super) fn announce_action(&mut self, action: RoutineId) {
        let (routine, rules) = (&self.rules.routines[action], self.rules);
        let hides = |op: &Op| matches!(op, Op::Store(it) if rules.fields[it.field].is_secret);
        let is_discreet = routine.peeks || rules.ever(action, hides);
        let args = &self.world.stack[self.base..][..routine.params.len()];
        let is_an_action = |it: &Offered| rules.routines[it.action].sort == Sort::Action;
        let asks = |op: &Op| matches!(op, Op::Ask(it) if it.options.iter().any(is_an_action));
        let own = rules.uses_without([action], |it| it.is_a_trigger).routines;
        let is_a_choice = args.len() == 1
            && self.actor(action, args).is_some()
            && own.iter().flat_map(|&it| &rules.routines[it].steps).any(|it| asks(&it.op));
        let is_offered = rules.anytime.contains(&action)
            || rules.questions().flat_map(|it| &it.options).any(|it| it.action == action);
        if is_offered && !is_discreet && !is_a_choice {
            let side = match self.actor(action, args) {
                Some(_) => String::new(),
                None => format!("{}: ", self.table.side(self.side_of(0)).name),
            };
            let text = capital(&format!("{side}{}.", self.action_in_words(action, args)));
            self.untold.push((self.world.frames.len(), text));
        }
    }

    /// Tells of the actions that nothing has been said of, and that began with more than so many frames.
    pub(super) fn tell_the_untold(&mut self, frames: usize) {
        let first = self.untold.partition_point(|it| it.0 <= frames);
        for (_, text) in self.untold.split_off(first) {
            self.tell(Logged::Said { text, to: 0, is_headline: false });
        }
    }

    /// Only its own side is told, since the order may have been a secret.
    pub(super) fn announce_lapse(&mut self, action: RoutineId, side: i64, args: &[i64]) {
        let why = self
            .check(action, side, args)
            .err()
            .map(|why| self.why_not(action, side, args, why))
            .unwrap_or_default();
        let text = format!("An order lapses ({}). {why}", self.action_in_words(action, args));
        let to = if self.rules.fields.iter().any(|field| field.is_secret) { side } else { 0 };
        self.tell(Logged::Said { text, to, is_headline: false });
    }

    pub(crate) fn why_not(
        &mut self,
        action: RoutineId,
        side: i64,
        args: &[i64],
        why: Failure,
    ) -> String {
        self.with_arguments(action, args, |machine, base| {
            // This gives the names among the conditions their values again.
            _ = machine.test(action, side, base, args.len());
            machine.refusal(action, side, base, why)
        })
    }

    /// The sentence for an action whose conditions have just been tested, in the slots at `base`.
    pub(super) fn refusal(
        &mut self,
        action: RoutineId,
        side: i64,
        base: usize,
        why: Failure,
    ) -> String {
        let routine = &self.rules.routines[action];
        let at = match why {
            _ if let Some(fault) = &self.fault => {
                return format!("The scenario's rules have a fault.\n{fault}");
            }
            Failure::Argument(at) => at,
            Failure::Condition(step) => {
                return match &routine.steps[step].op {
                    Op::Needs { words: Some(words), .. } => {
                        self.as_side(side, base, |machine| machine.spoken(words, true))
                    }
                    _ => format!(
                        "{} {}.",
                        routine.title(),
                        self.rules.program.source().slice(routine.steps[step].span)
                    ),
                };
            }
        };
        let (param, value) = (&routine.params[at], self.world.stack[base + at]);
        let shown = capital(&self.show(value, &param.ty));
        let is_piece = matches!(param.ty, Ty::Piece(_)) && value != 0;
        let (status, owner) = if is_piece {
            (
                self.world.values[value as usize + row::STATUS],
                self.world.values[value as usize + row::SIDE],
            )
        } else {
            (0, 0)
        };
        match (&param.domain, param.whose) {
            _ if status == row::GONE => format!("{shown} has left the table."),
            (_, Whose::Mine) if is_piece && owner != side => format!("{shown} is not yours."),
            (_, Whose::Enemies) if is_piece && owner == side => format!("{shown} is no enemy."),
            (Domain::Inside(_) | Domain::Outline(_), _) => {
                "That is outside the ground that is allowed.".to_owned()
            }
            (Domain::Among(_), _) if param.ty == Ty::Point => {
                "That is not near any of the places that are marked.".to_owned()
            }
            (Domain::Within(reach, place), _) => self.as_side(side, base, |machine| {
                let (reach, place) = (machine.eval(reach), machine.eval(place));
                let (reach, place) =
                    (machine.show(reach, &Ty::Length), machine.show(place, &Ty::Place));
                format!("{shown} is too far away: it must be within {reach} of {place}.")
            }),
            (Domain::Range(low, high), _) if param.ty == Ty::Number => {
                self.as_side(side, base, |machine| {
                    format!("That must be from {} to {}.", machine.eval(low), machine.eval(high))
                })
            }
            _ => format!("{shown} cannot be chosen for that now."),
        }
    }
}
