//! What an order would do: where pieces end, each total item by item, and the odds of what changes.

use sandtable_engine::{Basis, CERTAIN, Chance, Ending, Mean, Preview, Seat, Spent};
use sandtable_table::Length;
use sandtable_text::words::capital;

use super::order::{Answer, Chosen, Plan};
use super::prompt::path;
use crate::book::Book;
use crate::code::{Class, Sort};
use crate::kinds::{Field, Ty, length, mils, row, unpack};
use crate::machine::{Itemised, Machine};
use crate::odds::Endings;
use crate::rehearsal::BEST;
use crate::words::{modifier, spaced};
use crate::world::World;

/// The odds of only the last so many of a side's orders are worked out.
const MOST_WORKED_OUT: usize = 24;

/// The states that an action can end in, for asking how likely something is.
struct Likely<'e>(&'e Endings);

impl Likely<'_> {
    fn share(&self, is_so: impl Fn(&World) -> bool) -> f64 {
        self.0.states.iter().filter(|it| is_so(&it.0)).map(|it| it.1).sum::<f64>() / self.whole()
    }

    fn whole(&self) -> f64 {
        self.0.states.iter().map(|it| it.1).sum()
    }

    /// Nothing, if it never is.
    fn chance(&self, is_so: impl Fn(&World) -> bool) -> Option<String> {
        let states = || self.0.states.iter();
        let is_sure = states().all(|it| is_so(&it.0)) && self.0.basis == Basis::Solved;
        let parts = ((self.share(&is_so) * CERTAIN as f64).round() as i64).clamp(1, CERTAIN - 100);
        states().any(|it| is_so(&it.0)).then(|| {
            if is_sure { "sure".to_owned() } else { Chance::new(parts, self.0.basis).to_string() }
        })
    }

    fn mean(&self, of: impl Fn(&World) -> f64) -> Mean {
        let mean = self.0.states.iter().map(|it| of(&it.0) * it.1).sum::<f64>() / self.whole();
        Mean::new((mean * CERTAIN as f64).round() as i64, self.0.basis)
    }
}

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
                last.iter().for_each(|chosen| {
                    self.foresee(&mut machine, chosen, *seat, true, &mut preview)
                });
            }
            Answer::Orders { chosen, .. } => {
                for (nth, order) in chosen.iter().enumerate() {
                    let known = preview.remarks.len();
                    machine.is_a_trial = true;
                    match chosen.len() - nth <= MOST_WORKED_OUT {
                        true => self.foresee(&mut machine, order, *seat, false, &mut preview),
                        false => self.show_ends(&mut machine, order, *seat, &mut preview),
                    }
                    let args = machine.take_in(&order.args);
                    if preview.remarks.len() > known && chosen.len() > 1 {
                        let remarks = preview.remarks.split_off(known).join(" ");
                        preview.remarks.push(format!(
                            "{}. {remarks}",
                            capital(&machine.action_in_words(order.action, &args))
                        ));
                    }
                    self.rehearse(&mut machine, order.action, side, &args);
                }
                preview.opened.extend(
                    (!question.is_single).then(|| self.offer(&mut machine, question, *seat)),
                );
            }
        }
        preview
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
            let allowed = machine.first_move.filter(|it| it.0 == piece).zip(from);
            let spent = allowed.map(|((_, reach), from)| Spent {
                distance: from.distance(shown.at.point).min(length(reach)),
                allowance: length(reach),
            });
            preview.guides.extend(
                from.filter(|from| *from != shown.at.point)
                    .map(|from| path(vec![from, shown.at.point], seat)),
            );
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
        let mut said = Vec::from_iter(endings.totals.iter().map(|total| self.itemised(total)));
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
    }

    /// Such as "Hit on: 5 = 4, +1 (over half range)."
    fn itemised(&self, Itemised { total, start, items, value }: &Itemised) -> String {
        let routine = &self.rules.routines[*total];
        let show = |value: i64, ty: &Ty| self.rules.plain(value, ty).unwrap_or_default();
        let item = |&(op, by, clause): &(sandtable_dice::syntax::Binary, i64, Option<usize>)| {
            let scales = matches!(
                op,
                sandtable_dice::syntax::Binary::Multiply | sandtable_dice::syntax::Binary::DivideUp
            );
            let why =
                clause.map_or("", |clause| self.rules.clauses[clause].text.trim_end_matches('.'));
            let is_a_name = why.chars().nth(1).is_some_and(char::is_uppercase);
            let small = why.chars().take(usize::from(!is_a_name)).flat_map(char::to_lowercase);
            let why = String::from_iter(small.chain(why.chars().skip(usize::from(!is_a_name))));
            format!(
                "{} ({why})",
                modifier(op, &show(by, if scales { &Ty::Number } else { &routine.gives }))
            )
        };
        let items = Vec::from_iter(
            [show(*start, &routine.gives)].into_iter().chain(items.iter().map(item)),
        );
        let made_up =
            if items.len() > 1 { format!(" = {}", items.join(", ")) } else { String::new() };
        format!("{}: {}{made_up}.", routine.title(), show(*value, &routine.gives))
    }

    /// A sentence for each piece or side that may change.
    fn changes<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        before: &World,
        endings: &Endings,
        (floor, side): (usize, i64),
        preview: &Preview,
    ) -> Vec<String> {
        if endings.basis == Basis::Unknown {
            return vec!["The odds of this cannot be worked out.".to_owned()];
        }
        let (likely, mut remarks) = (Likely(endings), Vec::new());
        let waiting = endings.states.iter().find(|it| it.0.frames.len() > floor);
        if let Some(((world, _), chance)) =
            waiting.zip(likely.chance(|it| it.frames.len() > floor)).filter(|it| it.1 != "sure")
        {
            machine.copy(world);
            let next =
                machine.question().map(|question| match (&question.words, &question.options[..]) {
                    (Some(words), _) => format!("to go on to: {}", machine.spoken(words, true)),
                    (None, [_, _, _, _, ..]) => "to go on to a choice of actions.".to_owned(),
                    _ => format!("to go on to: {}", self.question_in_words(machine, question)),
                });
            remarks.push(format!("{} {}", capital(&chance), next.unwrap_or_default()));
        }
        machine.copy(before);
        for class in [Class::Piece, Class::Side, Class::Table] {
            for at in self.table.rows(class, before.values.len()) {
                let fields = self.rules.fields.iter().enumerate().filter(|(index, it)| {
                    it.class == class
                        && !it.is_secret
                        && (it.is_shown || self.insight.strength_fields.contains(index))
                });
                let mut parts = Vec::from_iter(
                    fields.flat_map(|(_, field)| self.change_of(&likely, before, at, field)),
                );
                if class == Class::Piece {
                    parts.extend(self.fate_of(&likely, before, at, preview));
                }
                let name = || {
                    if at == 0 { String::new() } else { machine.show(at as i64, &Ty::Place) + ": " }
                };
                remarks.extend(
                    (!parts.is_empty())
                        .then(|| capital(&format!("{}{}.", name(), parts.join("; ")))),
                );
            }
        }
        let wins = |world: &World| {
            world
                .ending
                .as_ref()
                .is_some_and(|it| it.winners & 1 << self.table.side(side).team != 0)
        };
        remarks.extend(
            likely.chance(wins).map(|chance| capital(&format!("{chance} to win the game."))),
        );
        remarks
    }

    fn change_of(&self, likely: &Likely, before: &World, at: usize, field: &Field) -> Vec<String> {
        let (place, name) = (at + field.offset, spaced(&field.name));
        let (was, now) = (before.values[place], |world: &World| world.values[place]);
        if let Some((low, high)) = self.rules.range_of(&field.ty) {
            let state = |value: i64| match field.ty {
                Ty::Truth => format!("{}{name}", if value == 0 { "no longer " } else { "" }),
                _ => self.rules.plain(value, &field.ty).unwrap_or_default(),
            };
            // That a unit which acts will have acted is not worth saying.
            let is_news = |chance: &String| chance != "sure" || field.refreshed_to.is_none();
            let others = (low..=high).filter(|&value| value != was);
            return others
                .filter_map(|value| {
                    Some(format!(
                        "{} to be {}",
                        likely.chance(|it| now(it) == value).filter(is_news)?,
                        state(value)
                    ))
                })
                .collect();
        }
        let unit = if field.ty == Ty::Length { 1000.0 } else { 1.0 };
        let way = |(sign, verb): (i64, &str)| {
            let by = |world: &World| (now(world).saturating_sub(was).saturating_mul(sign)).max(0);
            let (chance, first) = (likely.chance(|it| by(it) > 0)?, by(&likely.0.states[0].0));
            Some(match likely.0.states.iter().all(|it| by(&it.0) == first) {
                true => format!(
                    "{name} {}{}",
                    if sign < 0 { '−' } else { '+' },
                    self.rules.plain(first, &field.ty)?
                ),
                false => format!(
                    "{chance} to {verb} {name}, {} on average",
                    likely.mean(|it| by(it) as f64 / unit)
                ),
            })
        };
        [(-1, "lose"), (1, "gain")]
            .into_iter()
            .filter(|_| matches!(field.ty, Ty::Number | Ty::Length))
            .filter_map(way)
            .collect()
    }

    /// Whether a piece leaves the table, and where dice decide it, how far it goes.
    fn fate_of(
        &self,
        likely: &Likely,
        before: &World,
        piece: usize,
        preview: &Preview,
    ) -> Vec<String> {
        let at = |world: &World| {
            (world.values[piece + row::STATUS] == row::ON_TABLE)
                .then(|| unpack(world.values[piece + row::AT]))
        };
        let Some(from) = at(before) else { return Vec::new() };
        let mut parts = Vec::from_iter(
            likely
                .chance(|it| it.values[piece + row::STATUS] == row::GONE)
                .map(|chance| format!("{chance} to be removed")),
        );
        let mut places = likely.0.states.iter().filter_map(|it| at(&it.0));
        let first = places.next();
        if places.any(|place| Some(place) != first) {
            let far =
                likely.mean(|it| at(it).map_or(0.0, |to| mils(from.distance(to)) as f64 / 1000.0));
            let end = preview
                .ends
                .iter()
                .find(|end| end.piece == self.table.piece_id(piece))
                .map(|end| end.at.point);
            let arrives = end.and_then(|end| {
                likely.chance(|it| at(it).is_some_and(|to| to.distance(end) <= Length::mils(100)))
            });
            let moves = likely.chance(|it| at(it).is_some_and(|to| to != from)).unwrap_or_default();
            parts.push(format!(
                "{}, {far}\" on average",
                arrives.map_or(format!("{moves} to be moved"), |chance| format!(
                    "{chance} to get there"
                ))
            ));
        }
        parts
    }
}
