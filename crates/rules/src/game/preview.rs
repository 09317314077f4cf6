//! What an order would do: where pieces end, each total item by item, and the odds of what changes.

use super::remarks::named_results;
use sandtable_engine::scene::Guide;
use sandtable_engine::{Basis, Ending, Preview, Seat, Spent};
use sandtable_table::Point;
use sandtable_text::words::capital;

use super::order::{Answer, Chosen, Plan};
use super::prompt::path;
use crate::book::Book;
use crate::code::Sort;
use crate::kinds::{Ty, row, unpack};
use crate::machine::{Itemised, Machine};
use crate::odds::Endings;
use crate::rehearsal::BEST;
use crate::world::World;

/// The odds of only the last so many of a side's orders are worked out.
const MOST_WORKED_OUT: usize = 24;

impl Book {
    pub(super) fn preview(&self, world: World, Plan { seat, answer }: &Plan) -> Preview {
        let (side, mut preview) = (self.table.side_of(*seat), Preview::default());
        let mut machine = self.at_question(world, *seat);
        let Some(question) = machine.question() else { return preview };
        match answer {
            Answer::Anytime(chosen) => {
                self.foresee(&mut machine, chosen, *seat, false, &mut preview)
            }
            Answer::Steps(steps) => {
                let Some((last, lead)) = steps.split_last() else { return preview };
                lead.iter().for_each(|step| _ = self.leads_on(&mut machine, step.as_ref(), *seat));
                let Some(chosen) = last else { return preview };
                self.foresee(&mut machine, chosen, *seat, true, &mut preview);
                if self.rules.forecast.is_some() {
                    // What follows is given for the lowest dice, with which a charge is not stopped.
                    let floor = self.set_going(&mut machine, chosen, side, true);
                    self.play_through(&mut machine, floor, 0);
                    self.forecast(&mut machine, std::slice::from_ref(chosen), *seat, &mut preview);
                }
            }
            Answer::Orders { chosen, .. } => {
                machine.is_a_trial = true;
                self.foresee_orders(&mut machine, chosen, *seat, &mut preview);
                preview.opened.extend(
                    (!question.is_single).then(|| self.offer(&mut machine, question, *seat)),
                );
                self.forecast(&mut machine, chosen, *seat, &mut preview);
            }
        }
        preview
    }

    /// Leaves the machine after a rehearsal of them all.
    fn foresee_orders<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        orders: &[Chosen],
        seat: Seat,
        preview: &mut Preview,
    ) {
        for (nth, order) in orders.iter().enumerate() {
            let known = preview.remarks.len();
            match orders.len() - nth <= MOST_WORKED_OUT {
                true => self.foresee(machine, order, seat, false, preview),
                false => self.show_ends(machine, order, seat, preview),
            }
            let args = machine.take_in(&order.args);
            if preview.remarks.len() > known && orders.len() > 1 {
                let remarks = preview.remarks.split_off(known).join(" ");
                preview.remarks.push(format!(
                    "{}. {remarks}",
                    capital(&machine.action_in_words(order.action, &args))
                ));
            }
            self.rehearse(machine, order.action, self.table.side_of(seat), &args);
        }
    }

    /// The odds of what is sure to follow for each piece that has been given an order, once for each fight.
    fn forecast<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        orders: &[Chosen],
        seat: Seat,
        preview: &mut Preview,
    ) {
        let Some(rule) = self.rules.forecast.filter(|_| machine.world.ending.is_none()) else {
            return;
        };
        let (before, side) = (machine.world.clone(), self.table.side_of(seat));
        for order in orders.iter().rev().take(MOST_WORKED_OUT).rev() {
            let args = machine.take_in(&order.args);
            let Some(piece) =
                machine.actor(order.action, &args).filter(|&it| machine.has_a_forecast(it))
            else {
                continue;
            };
            machine.enter(rule, side, &[piece as i64]);
            let endings = self.follow(machine, before.frames.len(), side, None);
            let mut said =
                self.changes(machine, &before, &endings, (before.frames.len(), side), preview);
            machine.copy(&before);
            machine.renew();
            let total = |it: &Itemised| {
                it.of.map_or(String::new(), |of| machine.full_name(of) + ", ") + &self.itemised(it)
            };
            said.splice(
                ..0,
                endings.totals.iter().map(total).filter(|_| !endings.named_results.is_empty()),
            );
            let is_known = |remark: &String| said.iter().all(|it| remark.contains(it));
            if !said.is_empty() && !preview.remarks.iter().any(is_known) {
                preview.remarks.push(said.join(" "));
                let block = machine.base_of(piece).block;
                label(preview, [block.centre, block.front()], seat, &endings);
            }
        }
    }

    /// Begins an action, and says how few frames there are when all that follows from it is over.
    /// An answer in the middle of an action is followed to the end of that.
    fn set_going(
        &self,
        machine: &mut Machine,
        chosen: &Chosen,
        side: i64,
        is_an_answer: bool,
    ) -> usize {
        let (frames, args) = (machine.world.frames.len(), machine.take_in(&chosen.args));
        if !is_an_answer {
            machine.enter(chosen.action, side, &args);
            return frames;
        }
        let floor = machine.horizon(chosen.action);
        machine.begin(chosen.action, side, &args);
        floor
    }

    fn show_ends(&self, machine: &mut Machine, chosen: &Chosen, seat: Seat, preview: &mut Preview) {
        let (before, side) = (machine.world.clone(), self.table.side_of(seat));
        machine.first_move = None;
        let floor = self.set_going(machine, chosen, side, false);
        self.play_through(machine, floor, BEST);
        let own =
            before.pieces(&self.table).filter(|piece| before.values[piece + row::SIDE] == side);
        for piece in own {
            let (was, now) = (&before.values[piece..], &machine.world.values[piece..]);
            let is_changed = |at: usize| was[at] != now[at];
            if now[row::STATUS] != row::ON_TABLE
                || ![row::AT, row::FACING, row::STATUS, row::WIDTH, row::DEPTH]
                    .into_iter()
                    .any(is_changed)
            {
                continue;
            }
            let (is_reshaped, from) = (
                is_changed(row::WIDTH) || is_changed(row::DEPTH),
                (was[row::STATUS] == row::ON_TABLE).then(|| unpack(was[row::AT])),
            );
            let (shown, id) = (self.piece(machine, piece, true), self.table.piece_id(piece));
            let own = machine.first_move.as_ref().filter(|it| it.piece == piece);
            let march = own.and_then(|it| it.march.as_ref());
            let spent = own.zip(from).map(|(own, from)| Spent {
                distance: march.map_or(from.distance(shown.at.point), |it| it.spent).min(own.reach),
                allowance: own.reach,
            });
            let turns = march.iter().flat_map(|it| it.path.iter().rev().skip(1).rev().copied());
            preview.guides.extend(from.filter(|from| *from != shown.at.point).map(|from| {
                path([from].into_iter().chain(turns).chain([shown.at.point]).collect(), seat)
            }));
            preview.ends.retain(|end| end.piece != id);
            preview.ends.push(Ending {
                piece: id,
                at: shown.at,
                facing: shown.facing,
                spent,
                formed: is_reshaped.then_some(shown),
            });
        }
        machine.swap(before);
        machine.renew();
    }

    fn foresee<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        chosen: &Chosen,
        seat: Seat,
        is_an_answer: bool,
        preview: &mut Preview,
    ) {
        let (before, side) = (machine.world.clone(), self.table.side_of(seat));
        if self.rules.routines[chosen.action].sort == Sort::Action {
            self.show_ends(machine, chosen, seat, preview);
        }
        let mut follow = |policy: Option<&str>| {
            let floor = self.set_going(machine, chosen, side, is_an_answer);
            let endings = self.follow(machine, floor, side, policy);
            let remarks = self.changes(machine, &before, &endings, (floor, side), preview);
            machine.copy(&before);
            machine.renew();
            (endings, remarks)
        };
        let (endings, remarks) = follow(None);
        let is_shown = |total: &&Itemised| {
            !total.items.is_empty() || endings.named_results.is_empty() && endings.states.len() > 1
        };
        let mut said = Vec::from_iter(
            endings.totals.iter().filter(is_shown).map(|total| self.itemised(total)),
        );
        match &endings.answers {
            Some((other, answers)) if answers.len() > 1 => {
                for answer in answers {
                    let remarks = Some(follow(Some(answer)).1.join(" "))
                        .filter(|it| !it.is_empty())
                        .unwrap_or("No more happens.".to_owned());
                    said.push(format!(
                        "If {} answers “{answer}”. {remarks}",
                        self.table.side(*other).name
                    ));
                }
            }
            _ => said.extend(remarks),
        }
        said.extend((endings.basis == Basis::Sampled).then(|| {
            "This has too many results to work out exactly, so its odds are sampled.".to_owned()
        }));
        preview.remarks.extend(said);
        let args = machine.take_in(&chosen.args);
        let params = self.rules.routines[chosen.action].params.iter().zip(&args);
        let mut pieces = params
            .filter(|it| matches!(it.0.ty, Ty::Piece(_)) && *it.1 != 0)
            .map(|it| *it.1 as usize);
        if let Some((from, to)) =
            pieces.next().zip(pieces.next_back()).filter(|_| endings.answers.is_none())
        {
            label(preview, [from, to].map(|it| machine.centre(it)), seat, &endings);
        }
    }
}

/// Writes the first result that the rules name on the table, with its chance.
fn label(preview: &mut Preview, ends: [Point; 2], seat: Seat, endings: &Endings) {
    if let Some(text) = named_results(endings).into_iter().next().filter(|it| it.ends_with('%')) {
        preview.guides.push(Guide { text, ..path(ends.into(), seat) });
    }
}
