//! Whatever is offered is also accepted: to a seat by its prompt, and to the game master.
//!
//! Not every combination need be legal. So each thing that is offered is tried in the plainest
//! answers that hold it, and one of those must be taken.

use std::fmt::Display;

use itertools::Itertools;
use sandtable_table::{Angle, Length, Level, Place, Point, Polygon};

use super::trial::Trial;
use super::{Suite, Verdict};
use crate::{
    Act, Action, Blank, Choice, CounterRange, Edit, FormQuestion, Luck, Offer, Order, Pen, PieceId,
    Play, Prompt, Refusal, Stroke, Target, Viewer,
};

/// Of a list of pieces or targets, this many are tried at one prompt.
const SAMPLE: usize = 6;

/// An edit copies the whole game, so edits are tried once in this many orders.
const EDIT_EVERY: usize = 3;

const LEVELS: [Level; 3] = [Level::Ground, Level::Indoors, Level::Top];

/// Follows a game in which one order in four is made of something offered, which leads to prompts
/// that no bot would meet.
pub(super) fn offers(suite: Suite) -> Verdict {
    let (mut trial, mut luck) = (Trial::narrated(suite)?, suite.luck());
    let table = suite.scenario.backdrop().size;
    while let Some(seat) = trial.next_seat() {
        let (play, fault) = (&*trial.play, |why| trial.fault(why));
        let taken = prompts_hold(play, table, &mut luck).map_err(fault)?;
        if trial.orders % EDIT_EVERY == 0 {
            edits_hold(play, table, &mut luck).map_err(fault)?;
        }
        let sound = trial.bot_order(seat)?;
        openings_hold(play, table, &sound, &mut luck).map_err(fault)?;
        let order = luck.pick(&taken).filter(|_| luck.below(4) == 0).unwrap_or(&sound);
        trial.give(order)?;
    }
    Ok(())
}

/// Tries what each seat is offered, and gives the orders that were found legal.
pub(super) fn prompts_hold(play: &dyn Play, table: Point, luck: &mut Luck) -> Verdict<Vec<Order>> {
    let mut taken = Vec::new();
    for (seat, id) in [play.waiting(), play.listening()].concat() {
        let Prompt { offers, default, .. } = play.prompt(seat).ok_or("a seat has no prompt")?;
        let beside = Order { seat, prompt: id, acts: default };
        let mut probe = Probe { play, table, beside, so_far: Vec::new(), taken: Vec::new() };
        offers.iter().try_for_each(|offer| probe.offer(offer, luck))?;
        taken.extend(probe.taken);
    }
    Ok(taken)
}

/// Tries the targets that an order opens, each as one more act of it.
fn openings_hold(play: &dyn Play, table: Point, order: &Order, luck: &mut Luck) -> Verdict {
    let opened = play.preview(order).map(|preview| preview.opened).unwrap_or_default();
    let (beside, so_far) = (order.clone(), order.acts.clone());
    let mut probe = Probe { play, table, beside, so_far, taken: Vec::new() };
    opened.iter().try_for_each(|offer| probe.offer(offer, luck))
}

pub(super) fn edits_hold(play: &dyn Play, table: Point, luck: &mut Luck) -> Verdict {
    let (offers, scene) = (play.edit_offers(), play.scene(Viewer::Spectator));
    let made = |edit: Edit| play.check_edit(&edit);
    let anywhere = || grid(table).map(Place::from);
    for &piece in sample(&offers.movable, luck) {
        let here = scene.pieces.iter().filter(|it| it.id == piece).map(|it| it.at);
        let moves = here.chain(anywhere()).map(|to| made(Edit::Move { piece, to }));
        first_taken(format_args!("the game master's move of {piece:?}"), moves)?;
    }
    for &piece in sample(&offers.removable, luck) {
        first_taken(format_args!("the removal of {piece:?}"), [made(Edit::Remove { piece })])?;
    }
    for lost in sample(&offers.restorable, luck) {
        let returns = anywhere().map(|at| made(Edit::Restore { piece: lost.id, at }));
        first_taken(format_args!("the return of {}", lost.name), returns)?;
    }
    for &CounterRange { ref key, min, max } in sample(&offers.counters, luck) {
        let own = scene.pieces.iter().flat_map(|piece| &piece.counters);
        if !scene.counters.iter().chain(own).any(|counter| counter.key == *key) {
            return Err(format!("the counter {key} is offered, and is not in the scene"));
        }
        for value in [min, min.midpoint(max), max] {
            let set = made(Edit::SetCounter { key: key.clone(), value });
            first_taken(format_args!("{value} for the counter {key}"), [set])?;
        }
    }
    Ok(())
}

/// The first of some tries that is not refused. Later ones are not made.
fn first_taken<T>(
    what: impl Display,
    tries: impl IntoIterator<Item = Result<T, Refusal>>,
) -> Verdict<T> {
    let mut why = None;
    for tried in tries {
        match tried {
            Ok(taken) => return Ok(taken),
            Err(refusal) => why = why.or(Some(refusal)),
        }
    }
    let why = why.map_or("there is no way to ask for it".to_owned(), |why| why.to_string());
    Err(format!("{what} is offered, and then refused: {why}"))
}

/// A few items, spread through the list.
fn sample<'a, T>(items: &'a [T], luck: &mut Luck) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let step = items.len().div_ceil(SAMPLE).max(1);
    items.iter().skip(luck.below(step)).step_by(step)
}

/// Points all over the table, its edges included.
fn grid(table: Point) -> impl Iterator<Item = Point> + Clone {
    (0..=24)
        .flat_map(move |x| (0..=16).map(move |y| Point::new(table.x / 24 * x, table.y / 16 * y)))
}

/// One seat's prompt under test.
struct Probe<'a> {
    play: &'a dyn Play,
    table: Point,
    /// An answer that is refused alone may be taken as a change to this order.
    beside: Order,
    /// The acts that an action which they have opened comes after.
    so_far: Vec<Act>,
    taken: Vec<Order>,
}

impl Probe<'_> {
    fn offer(&mut self, offer: &Offer, luck: &mut Luck) -> Verdict {
        match offer {
            Offer::Choose { key, options, .. } | Offer::Buttons { key, options, .. } => {
                options.iter().try_for_each(|it| self.one_of(&it.text, [Act::choose(key, &it.key)]))
            }
            &Offer::Number { ref key, min, max, .. } => {
                [min, min.midpoint(max), max].into_iter().try_for_each(|value| {
                    let act = Act::Number { key: key.clone(), value };
                    self.one_of(format_args!("{value} for {key}"), [act])
                })
            }
            Offer::Text { key, longest, .. } => [1, *longest].into_iter().try_for_each(|length| {
                let text = |letter| Act::Text {
                    key: key.clone(),
                    text: String::from(letter).repeat(length),
                };
                self.one_of(format_args!("a {key} of length {length}"), ('A'..='z').map(text))
            }),
            Offer::Pick { key, pieces, min, max, .. } => self.pick(key, pieces, (*min, *max), luck),
            Offer::Move { pieces, reach, .. } => self.moves(pieces, *reach, luck),
            Offer::Target { text, pieces, targets, options } => {
                self.targets(text, pieces, targets, options, luck)
            }
            Offer::Place { pieces, zone, .. } => self.placings(pieces, zone, luck),
            Offer::Form { key, questions, options, .. } => self.form(key, questions, options),
            Offer::Draw { key, pens, .. } => pens.iter().try_for_each(|pen| self.pen(key, pen)),
            Offer::Actions { actions, many, may_pass } => {
                if *may_pass {
                    self.answer("a pass", [self.so_far.clone()].into_iter())?;
                }
                let open = Vec::from_iter(actions.iter().filter(|action| action.barred.is_none()));
                sample(&open, luck).try_for_each(|action| self.action(action, *many, luck))
            }
        }
    }

    /// Each blank's fillings are tried with every filling of the others.
    fn action(&mut self, action: &Action, many: bool, luck: &mut Luck) -> Verdict {
        let choices = Vec::from_iter(action.blanks.iter().map(Blank::fillings));
        // The first blank changes fastest.
        let backwards = choices.iter().rev().cloned().multi_cartesian_product();
        let all = Vec::from_iter(backwards.update(|fillings| fillings.reverse()));
        let each = choices
            .iter()
            .enumerate()
            // The rules may say which pieces go together, so only some group need be taken.
            .filter(|(at, _)| !matches!(action.blanks[*at], Blank::Pieces { .. }))
            .flat_map(|(at, its)| its.iter().map(move |it| Some((at, it))));
        for wanted in sample(&Vec::from_iter(each.chain([None])), luck) {
            let holding =
                all.iter().filter(|it| wanted.is_none_or(|(at, filling)| it[at] == *filling));
            let orders = holding.map(|fillings| {
                let acts = [self.so_far.clone(), action.filled(fillings.clone())].concat();
                let order = Order { acts, ..self.beside };
                self.play.preview(&order).map(|_| order)
            });
            let taken = first_taken(format_args!("{} with {wanted:?}", action.text), orders)?;
            self.taken.extend((!many).then_some(taken));
        }
        Ok(())
    }

    fn one_of(&mut self, what: impl Display, acts: impl IntoIterator<Item = Act>) -> Verdict {
        self.answer(what, self.answers_with(acts.into_iter()))
    }

    /// Each act alone, and then as a change to the order.
    fn answers_with<I: Iterator<Item = Act>>(
        &self,
        acts: I,
    ) -> impl Iterator<Item = Vec<Act>> + use<I> {
        let beside = self.beside.acts.clone();
        acts.flat_map(move |act| {
            let changed = (!beside.is_empty()).then(|| with(&beside, &act));
            [vec![act]].into_iter().chain(changed)
        })
    }

    fn answer(&mut self, what: impl Display, answers: impl Iterator<Item = Vec<Act>>) -> Verdict {
        let orders = answers.map(|acts| Order { acts, ..self.beside });
        let taken = first_taken(what, orders.map(|it| self.play.preview(&it).map(|_| it)))?;
        self.taken.push(taken);
        Ok(())
    }

    fn pick(
        &mut self,
        key: &str,
        pieces: &[PieceId],
        (min, max): (usize, usize),
        luck: &mut Luck,
    ) -> Verdict {
        let act = |pieces| Act::Pick { key: key.to_owned(), pieces };
        let usual = self.beside.acts.iter().find_map(|it| match it {
            Act::Pick { key: other, pieces } if other == key => Some(pieces.clone()),
            _ => None,
        });
        let usual = usual.unwrap_or_default();
        // The first so many of these, and then of the rest.
        let filled = |first: &[PieceId], count| {
            let rest = pieces.iter().filter(|piece| !first.contains(piece));
            act(first.iter().chain(rest).copied().take(count).collect())
        };
        for count in [min, max.min(pieces.len())] {
            let picks = [filled(&usual, count), filled(&[], count)];
            self.one_of(format_args!("a pick of {count} for {key}"), picks)?;
        }
        for &piece in sample(pieces, luck).filter(|piece| max > 0 && !usual.contains(piece)) {
            let swaps =
                (0..usual.len()).map(|at| act([&usual[..at], &[piece], &usual[at + 1..]].concat()));
            let picks = swaps.chain([filled(&[piece], min.max(1))]);
            self.one_of(format_args!("{piece:?} for {key}"), picks)?;
        }
        Ok(())
    }

    fn moves(&mut self, pieces: &[PieceId], reach: Length, luck: &mut Luck) -> Verdict {
        let scene = self.play.scene(Viewer::Seat(self.beside.seat));
        for &id in sample(pieces, luck) {
            let here = scene.pieces.iter().filter(|piece| piece.id == id).map(|piece| piece.at);
            let goals = here.flat_map(|at| {
                let bearings = (0..360).map(Angle::degrees);
                bearings.map(move |way| Place {
                    point: at.point.ahead(way, reach.min(Length::INCH)),
                    ..at
                })
            });
            let acts = goals.map(|to| Act::Move { pieces: vec![id], to, facing: None });
            self.one_of(format_args!("a move of {id:?}"), acts)?;
        }
        Ok(())
    }

    fn targets(
        &mut self,
        text: &str,
        pieces: &[PieceId],
        targets: &[Target],
        options: &[Choice],
        luck: &mut Luck,
    ) -> Verdict {
        let aims = |target: Target, option: Option<&Choice>| {
            let option = option.map(|option| option.key.clone());
            let aim =
                move |&piece| Act::Target { pieces: vec![piece], target, option: option.clone() };
            pieces.iter().map(aim)
        };
        for &target in sample(targets, luck) {
            let ways = [None].into_iter().chain(options.iter().map(Some));
            self.one_of(format_args!("{text} {target:?}"), ways.flat_map(|way| aims(target, way)))?;
        }
        for option in options.iter().filter(|_| !targets.is_empty()) {
            let acts = targets.iter().flat_map(|&target| aims(target, Some(option)));
            self.one_of(&option.text, acts)?;
        }
        Ok(())
    }

    /// A piece may need the others to come with it, or to get out of its way.
    fn placings(&mut self, pieces: &[PieceId], zone: &Polygon, luck: &mut Luck) -> Verdict {
        let (low, high) = zone.bounds();
        let middle = Some(low.toward(high, low.distance(high) / 2)).filter(|&it| zone.contains(it));
        let points = Vec::from_iter(sample(zone.corners(), luck).copied().chain(middle));
        let placings = |pieces: Vec<PieceId>, point| {
            LEVELS.map(|level| Act::Place {
                pieces: pieces.clone(),
                at: Place { point, level },
                facing: None,
            })
        };
        let few = Vec::from_iter(sample(pieces, luck).map(|&piece| vec![piece]));
        for &point in points.iter().filter(|_| !pieces.is_empty()) {
            let groups = few
                .iter()
                .cloned()
                .chain([pieces.to_vec(), pieces.iter().rev().copied().collect()]);
            let alone = groups.flat_map(|group| placings(group, point));
            let (first, rest) = pieces.split_at(1);
            let apart = zone.corners().iter().filter(|_| !rest.is_empty()).flat_map(|&corner| {
                let (first, rest) =
                    (placings(first.to_vec(), point), placings(rest.to_vec(), corner));
                first.into_iter().zip(rest).map(|(first, rest)| vec![first, rest])
            });
            let answers = self.answers_with(alone).chain(apart);
            self.answer(format_args!("{point} in a zone"), answers)?;
        }
        Ok(())
    }

    /// The questions that are not under test have their usual answers, or else all but one do.
    fn form(&mut self, key: &str, questions: &[FormQuestion], options: &[Choice]) -> Verdict {
        let answers_to = |question: &FormQuestion| -> Vec<_> {
            question.options.iter().map(|it| Act::choose(&question.key, &it.key)).collect()
        };
        let needed = questions.iter().filter(|question| question.usual.is_none());
        let plain = Vec::from_iter(needed.filter_map(|it| answers_to(it).into_iter().next()));
        let others = Vec::from_iter(questions.iter().flat_map(answers_to));
        let varied = others.iter().map(|other| with(&plain, other));
        let fillings = Vec::from_iter([plain.clone()].into_iter().chain(varied));
        let sent =
            |option: &Choice, filling: &[Act]| [&[Act::choose(key, &option.key)], filling].concat();
        for option in options {
            let answers = fillings.iter().map(|filling| sent(option, filling));
            self.answer(format_args!("{} in the form {key}", option.text), answers)?;
        }
        for act in &others {
            let fillings = fillings.iter().map(|filling| with(filling, act));
            let answers =
                fillings.flat_map(|filling| options.iter().map(move |it| sent(it, &filling)));
            self.answer(format_args!("{act:?} in the form {key}"), answers)?;
        }
        Ok(())
    }

    fn pen(&mut self, key: &str, pen: &Pen) -> Verdict {
        let terrain = self.play.scene(Viewer::Seat(self.beside.seat)).terrain;
        let (east, south) = (self.table.x / 2, self.table.y / 2);
        let triangle = [(east, south), (east / 2, south), (east, south / 2)];
        let triangle = triangle.map(|(x, y)| Point::new(x, y));
        let strokes = match pen.stroke {
            Stroke::Area => vec![triangle.to_vec()],
            Stroke::Line { .. } => vec![triangle[..2].to_vec()],
            Stroke::Spot => {
                let corners = terrain.iter().rev().flat_map(|shape| shape.outline.corners());
                corners.chain(&triangle).map(|&point| vec![point]).collect()
            }
        };
        let draw = |points| Act::Draw { key: key.to_owned(), pen: pen.key.clone(), points };
        self.one_of(format_args!("the pen {}", pen.key), strokes.into_iter().map(draw))
    }
}

/// The acts with one more, which takes the place of any that answers the same offer or gives the
/// same pieces an assignment.
fn with(acts: &[Act], act: &Act) -> Vec<Act> {
    let mut new = act.clone();
    let (key, busy) = match subject(&mut new) {
        Subject::Offer(key) => (Some(key.to_owned()), Vec::new()),
        Subject::Pieces(pieces) => (None, pieces.clone()),
    };
    let mut acts = acts.to_vec();
    acts.retain_mut(|other| match subject(other) {
        Subject::Offer(other) => Some(other) != key.as_deref(),
        Subject::Pieces(pieces) => {
            pieces.retain(|piece| !busy.contains(piece));
            !pieces.is_empty()
        }
    });
    acts.push(new);
    acts
}

enum Subject<'a> {
    Offer(&'a str),
    Pieces(&'a mut Vec<PieceId>),
}

fn subject(act: &mut Act) -> Subject<'_> {
    match act {
        Act::Choose { key, .. }
        | Act::Number { key, .. }
        | Act::Pick { key, .. }
        | Act::Text { key, .. }
        | Act::Do { action: key, .. }
        | Act::Draw { key, .. } => Subject::Offer(key),
        Act::Move { pieces, .. } | Act::Target { pieces, .. } | Act::Place { pieces, .. } => {
            Subject::Pieces(pieces)
        }
    }
}
