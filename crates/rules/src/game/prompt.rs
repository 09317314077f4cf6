//! What a seat is offered: each action for each piece, with all that may fill its blanks.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_engine::{Act, Action, Blank, Choice, Offer, Prompt, PromptKind, Seat};
use sandtable_kit::clamped;
use sandtable_table::{Angle, Length, Polygon};
use sandtable_text::words::capital;

use super::order::PASS;
use crate::book::Book;
use crate::code::{Domain, Manner, Question, RoutineId, Sort, Usual};
use crate::kinds::{Ty, pack, row, unpack};
use crate::machine::{Choices, Failure, Machine, Region};
use crate::words::{one_of, spaced};
use crate::world::World;

/// Of an action with a great many legal fillings, only so many are looked at.
const MOST_FILLINGS: usize = 5000;

/// An action is listed for each profile that it may be done with, if there are no more than this.
const MOST_BUTTONS: usize = 12;
/// The ground that a move can reach is found by trying it so many ways.
const RAYS: i64 = 36;

/// Lists the actions of one question.
struct Lister<'a, 'm> {
    book: &'a Book,
    machine: &'m mut Machine<'a>,
    seat: Seat,
    side: i64,
    lead: Vec<Act>,
    /// The dice that the acts in the lead have spent.
    spends: Vec<u8>,
    /// The piece that the acts in the lead have chosen.
    piece: Option<usize>,
    actions: Vec<Action>,
}

impl Book {
    pub(super) fn prompt(&self, world: World, seat: Seat, is_asked: bool) -> Prompt {
        let mut machine = self.at_question(world, seat);
        let Some(question) = machine.question().filter(|_| is_asked) else {
            let offer = Offer::Actions {
                actions: self.actions(&mut machine, None, seat),
                many: false,
                may_pass: true,
            };
            return Prompt::new(
                "You may do this at any time.",
                PromptKind::Optional,
                vec![offer],
                Vec::new(),
            );
        };
        let (offer, side) = (self.offer(&mut machine, question, seat), self.table.side_of(seat));
        let text = question
            .words
            .as_ref()
            .map(|words| machine.spoken(words, true))
            .filter(|words| !words.is_empty());
        let text = text.unwrap_or_else(|| self.question_in_words(&mut machine, question));
        let Offer::Actions { actions, .. } = &offer else {
            unreachable!("a question is offered as actions")
        };
        let mut named = Vec::from_iter(actions.iter().flat_map(pieces_named));
        named.sort_unstable();
        named.dedup();
        let rows = named.into_iter().filter_map(|id| self.table.piece_row(&machine.world, id));
        let off_the_table = Vec::from_iter(
            rows.filter(|piece| machine.world.values[piece + row::STATUS] != row::ON_TABLE),
        );
        let tray =
            off_the_table.into_iter().map(|piece| self.piece(&mut machine, piece, true)).collect();
        let kind = match question.usually {
            None | Some(Usual::Suggested) => PromptKind::Decision,
            Some(_) => PromptKind::Routine,
        };
        let guides = self.about_whom(&mut machine, question, seat);
        Prompt {
            tray,
            guides,
            ..Prompt::new(text, kind, vec![offer], self.usual_answer(&mut machine, question, side))
        }
    }

    /// A line from the enemy that a question is about, such as one who charges, to the piece that answers.
    fn about_whom<'a>(
        &self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        seat: Seat,
    ) -> Vec<Guide> {
        let (first, given) = (&question.options[0], machine.given(&question.options[0]));
        let params = self.rules.routines[first.action].params.iter().zip(given);
        let pieces = params
            .filter(|it| matches!(it.0.ty, Ty::Piece(_)) && it.1 != 0)
            .map(|it| it.1 as usize);
        let placed =
            pieces.filter(|piece| machine.world.values[piece + row::STATUS] == row::ON_TABLE);
        let points = Vec::from_iter(placed.take(2).map(|piece| machine.centre(piece)));
        Vec::from_iter((points.len() == 2).then(|| path(points, seat)))
    }

    /// Such as "Red Rifles: advance, fire or pass."
    pub(super) fn question_in_words<'a>(
        &self,
        machine: &mut Machine<'a>,
        question: &'a Question,
    ) -> String {
        let names = question.options.iter().map(|it| spaced(&self.rules.routines[it.action].name));
        let names = one_of(&Vec::from_iter(names.chain(
            (question.may_pass && question.manner == Manner::One).then(|| PASS.to_owned()),
        )));
        let actor = question.options.first().and_then(|first| {
            let given = machine.given(first);
            machine.actor(first.action, &given)
        });
        match (question.manner, actor) {
            (Manner::One, Some(actor)) => format!("{}: {names}.", machine.full_name(actor)),
            (Manner::One, None) => capital(&format!("{names}.")),
            (Manner::Orders, _) => format!("Give your orders: {names}."),
            _ if question.is_single => format!("Choose in secret: {names}."),
            (Manner::Sealed, _) if !question.is_of_several => format!("Give your orders: {names}."),
            (Manner::Sealed, _) => format!("Write your orders in secret: {names}."),
        }
    }

    pub(super) fn offer<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        seat: Seat,
    ) -> Offer {
        let may_pass =
            question.may_pass || machine.first_legal(question, self.table.side_of(seat)).is_none();
        Offer::Actions {
            actions: self.actions(machine, Some(question), seat),
            many: question.manner != Manner::One && !question.is_single,
            may_pass,
        }
    }

    fn actions<'a>(
        &'a self,
        machine: &mut Machine<'a>,
        question: Option<&'a Question>,
        seat: Seat,
    ) -> Vec<Action> {
        let is_free =
            self.is_at_rest(&machine.world) && question.is_none_or(|it| it.manner == Manner::One);
        let is_offered =
            |action| question.is_some_and(|it| it.options.iter().any(|it| it.action == action));
        let mut lister = Lister {
            book: self,
            machine,
            seat,
            side: self.table.side_of(seat),
            lead: Vec::new(),
            spends: Vec::new(),
            piece: None,
            actions: Vec::new(),
        };
        question.into_iter().for_each(|question| lister.question(question));
        for &action in self.rules.anytime.iter().filter(|&&action| is_free && !is_offered(action)) {
            lister.option(action, Vec::new(), false);
        }
        lister.actions
    }

    /// The answer that stands if the seat says nothing: the usual one, a pass, or the first that is legal.
    pub(crate) fn usual_answer<'a>(
        &self,
        machine: &mut Machine<'a>,
        question: &'a Question,
        side: i64,
    ) -> Vec<Act> {
        let mut acts = Vec::new();
        while acts.len() < if question.manner == Manner::One { 1 } else { machine.most_orders() } {
            let usual = match &question.usually {
                Some(Usual::Option(at)) => Some((&question.options[*at], None)),
                Some(Usual::Value(value)) => {
                    Some((&question.options[0], Some(machine.eval(value))))
                }
                _ => None,
            };
            let usual = usual.and_then(|(offered, value)| {
                let args = Vec::from_iter(machine.given(offered).into_iter().chain(value));
                let args = machine.complete(offered.action, side, args)?;
                (!machine.is_banned(offered.action, side, &args)).then_some((offered.action, args))
            });
            let Some((action, args)) = usual.or_else(|| {
                (!question.may_pass).then(|| machine.first_legal(question, side)).flatten()
            }) else {
                break;
            };
            acts.push(self.act_for(machine, question, action, &args));
            if question.manner != Manner::One {
                self.rehearse(machine, action, side, &args);
            }
        }
        acts
    }
}

fn pieces_named(action: &Action) -> impl Iterator<Item = sandtable_engine::PieceId> {
    let in_blanks = action.blanks.iter().flat_map(|blank| match blank {
        Blank::Piece { pieces, .. } | Blank::Pieces { pieces, .. } => &pieces[..],
        _ => &[],
    });
    action.piece.filter(|_| action.barred.is_none()).into_iter().chain(in_blanks.copied())
}

impl<'a> Lister<'a, '_> {
    fn question(&mut self, question: &'a Question) {
        for offered in question
            .options
            .iter()
            .filter(|it| self.book.in_play.has_routine(&self.book.rules, it.action))
        {
            let given = self.machine.given(offered);
            self.option(offered.action, given, question.manner == Manner::One);
        }
        if !self.lead.is_empty() && question.may_pass {
            let pass = Action {
                key: PASS.to_owned(),
                text: "Do nothing".to_owned(),
                help: String::new(),
                ..self.plain(question.options[0].action, &[], 0)
            };
            self.actions.push(pass);
        }
    }

    /// An action whose first blank is the piece that does it is listed once for each such piece. So is
    /// an answer that is one of a few values.
    fn option(&mut self, action: RoutineId, given: Vec<i64>, may_lead: bool) {
        let routine = &self.book.rules.routines[action];
        let is_listed =
            routine.params.last().is_some_and(|it| matches!(it.domain, Domain::Among(_)));
        let is_an_answer = routine.sort == Sort::Answer
            && match routine.gives {
                Ty::Piece(_) => false,
                Ty::Number => is_listed,
                _ => true,
            };
        let is_by_piece = given.is_empty()
            && routine.params.first().is_some_and(|it| {
                matches!(it.ty, Ty::Piece(_)) && it.whose != crate::code::Whose::Enemies
            });
        if !is_an_answer && !is_by_piece {
            return self.action(action, &given, given.len(), may_lead);
        }
        let choices = self.machine.choices(action, self.side, &given);
        let mut values = self.machine.plain_values(action, &given, choices);
        if routine.sort == Sort::Answer && routine.gives == Ty::Truth {
            values.reverse();
        }
        for value in values {
            self.action(action, &[&given[..], &[value]].concat(), given.len(), may_lead);
        }
    }

    fn plain(&self, action: RoutineId, args: &[i64], given: usize) -> Action {
        let (book, routine) = (self.book, &self.book.rules.routines[action]);
        let text = match (routine.sort, args.get(given)) {
            (Sort::Answer, Some(&value)) => capital(&self.machine.show(value, &routine.gives)),
            _ => match args.last().zip(routine.params.get(args.len().wrapping_sub(1))) {
                Some((&profile, param))
                    if matches!(param.ty, Ty::Profile(_)) && args.len() > given =>
                {
                    let fields = routine.uses.fields.iter().map(|&it| &book.rules.fields[it]);
                    let mut prices = fields
                        .filter(|it| it.class == crate::code::Class::Profile && it.name == "price");
                    let price = prices
                        .next()
                        .map(|it| self.machine.world.values[profile as usize + it.offset]);
                    let price = price.map(|price| format!(" ({price})")).unwrap_or_default();
                    format!("{} {}{price}", routine.title(), book.table.profile(profile).name)
                }
                _ => routine.title(),
            },
        };
        let actor = self
            .machine
            .actor(action, args)
            .filter(|piece| self.machine.world.values[piece + row::SIDE] == self.side);
        Action {
            key: routine.name.clone(),
            text,
            help: routine.words.clone(),
            piece: self.piece.or(actor).map(|piece| book.table.piece_id(piece)),
            barred: None,
            spends: self.spends.clone(),
            lead: self.lead.clone(),
            given: args
                .iter()
                .enumerate()
                .skip(given)
                .map(|(at, &value)| book.filling(self.machine, action, at, value))
                .collect(),
            blanks: Vec::new(),
        }
    }

    fn action(&mut self, action: RoutineId, args: &[i64], given: usize, may_lead: bool) {
        // What is offered for other kinds of piece is not worth showing as barred.
        let (values, params) =
            (&self.machine.world.values, &self.book.rules.routines[action].params);
        let is_another_kinds = |(param, &arg): (&crate::code::Param, &i64)| matches!(param.ty, Ty::Piece(kinds) if arg != 0 && kinds & 1 << values[arg as usize + row::KIND] == 0);
        if params.iter().zip(args).any(is_another_kinds) {
            return;
        }
        // Each of a few profiles, such as a caster's spells, has its own targets and so its own button.
        if matches!(params.get(args.len()).map(|it| &it.ty), Some(Ty::Profile(_)))
            && let Choices::Listed(profiles) = self.machine.choices(action, self.side, args)
            && (1..=MOST_BUTTONS).contains(&profiles.len())
        {
            return profiles
                .into_iter()
                .for_each(|it| self.action(action, &[args, &[it]].concat(), given, may_lead));
        }
        let mut plain = self.plain(action, args, given);
        self.machine.renew();
        let legal = self.fillings(action, args);
        let Some(first) = legal.first() else {
            let barred = Some(self.why_barred(action, args));
            return self.actions.push(Action { barred, ..plain });
        };
        if args.len() == params.len() && may_lead && self.look_ahead(action, args, &mut plain) {
            return;
        }
        let blanks = (args.len()..params.len())
            .map(|at| self.blank(action, first, at, legal.iter().map(|it| it[at]).collect()))
            .collect();
        self.actions.push(Action { blanks, ..plain });
    }

    /// Every legal way to fill an action in, but with only the first point and facing that will do.
    fn fillings(&mut self, action: RoutineId, args: &[i64]) -> Vec<Vec<i64>> {
        let (side, mut legal) = (self.side, Vec::new());
        let mut sampler = |machine: &mut Machine<'a>, action, args: &[i64], choices| {
            let is_free = matches!(choices, Choices::Point(_) | Choices::Facing);
            let mut values = machine.plain_values(action, args, choices);
            if is_free {
                let first = values.iter().copied().find(|&value| {
                    machine.complete(action, side, [args, &[value]].concat()).is_some()
                });
                values = first.into_iter().collect();
            }
            values
        };
        self.machine.search(action, side, &mut args.to_vec(), &mut sampler, &mut |_, args| {
            legal.push(args.to_vec());
            legal.len() == MOST_FILLINGS
        });
        legal
    }

    /// The refusal of the way of filling it in that comes nearest to being legal.
    fn why_barred(&mut self, action: RoutineId, args: &[i64]) -> String {
        let (machine, side, mut args) = (&mut *self.machine, self.side, args.to_vec());
        let params = &self.book.rules.routines[action].params;
        loop {
            let failure = machine.check(action, side, &args).err();
            if let Some(why) =
                failure.or((args.len() == params.len()).then_some(Failure::Argument(0)))
            {
                return machine.why_not(action, side, &args, why);
            }
            let (choices, actor) =
                (machine.choices(action, side, &args), machine.actor(action, &args));
            let is_a_piece = matches!(params[args.len()].ty, Ty::Piece(_));
            let nearest =
                machine.plain_values(action, &args, choices).into_iter().max_by_key(|&value| {
                    let is_placed = |piece: usize| machine.world.values[piece + row::AT] != 0;
                    let far = actor
                        .filter(|&it| is_a_piece && is_placed(it) && is_placed(value as usize))
                        .map(|it| machine.distance(it as i64, value));
                    (
                        machine
                            .check(action, side, &[&args[..], &[value]].concat())
                            .map_or_else(|why| (0, Some(why)), |()| (1, None)),
                        std::cmp::Reverse(far),
                    )
                });
            match nearest {
                Some(value) => args.push(value),
                None => {
                    return format!("There is no {} to choose.", spaced(&params[args.len()].name));
                }
            }
        }
    }

    /// Lists what an action leads straight to in its place, if there is such a question.
    fn look_ahead(&mut self, action: RoutineId, args: &[i64], plain: &mut Action) -> bool {
        let (before, chosen) = (self.machine.world.clone(), self.machine.chosen(action, args));
        // Only the choice of a piece needs no tap of its own.
        let is_alone = self.lead.is_empty() && plain.piece.is_some() && args.len() == 1;
        let leads = is_alone && self.book.leads_to_actions(self.machine, &chosen, self.seat);
        if is_alone {
            plain.spends = self.dice_spent(&before);
        }
        let next = self.machine.question().filter(|_| leads);
        if let Some(question) = next {
            let outer = (
                std::mem::replace(&mut self.lead, plain.filled([])),
                self.piece.replace(args[0] as usize),
            );
            self.spends.clone_from(&plain.spends);
            let first = self.actions.len();
            self.question(question);
            (self.lead, self.piece) = outer;
            self.spends.clear();
            // Two ways of choosing one piece may lead to actions of one name.
            let (earlier, new) = self.actions.split_at_mut(first);
            for action in new.iter_mut().filter(|new| {
                earlier.iter().any(|it| (it.piece, &it.text) == (new.piece, &new.text))
            }) {
                action.text = format!("{}: {}", plain.text, action.text.to_lowercase());
            }
        }
        self.machine.swap(before);
        self.machine.renew();
        next.is_some()
    }

    /// The dice that the side had in hand, and has no longer.
    fn dice_spent(&self, before: &World) -> Vec<u8> {
        let hands = self.book.rules.fields_of(crate::code::Class::Side);
        let hands = hands.filter(|it| it.is_shown && it.ty == Ty::list_of(Ty::Die));
        let faces = |world: &World| {
            let lists = hands.clone().map(|it| world.values[self.side as usize + it.offset]);
            Vec::from_iter(
                lists.flat_map(|it| world.items(it)).map(|&face| face.clamp(0, 255) as u8),
            )
        };
        let mut spent = faces(before);
        for left in faces(&self.machine.world) {
            spent.iter().position(|&it| it == left).into_iter().for_each(|at| _ = spent.remove(at));
        }
        spent
    }

    /// `first` is one legal filling of the whole action, and `values` those of this blank.
    fn blank(
        &mut self,
        action: RoutineId,
        first: &[i64],
        at: usize,
        mut values: Vec<i64>,
    ) -> Blank {
        let (book, param) = (self.book, &self.book.rules.routines[action].params[at]);
        let (name, id) = (spaced(&param.name), |&piece: &i64| book.table.piece_id(piece as usize));
        if matches!(param.ty, Ty::List(_)) {
            values =
                values.iter().flat_map(|&group| self.machine.world.items(group)).copied().collect();
        }
        values.sort_unstable();
        values.dedup();
        let (min, max) = (values[0], values[values.len() - 1]);
        match (self.machine.choices(action, self.side, &first[..at]), &param.ty) {
            (Choices::Point(region), _) => Blank::Point {
                name,
                ground: self.ground(action, first, at, &region),
                usual: unpack(first[at]),
                spots: Vec::new(),
            },
            (_, Ty::Point) => {
                let spots = values.into_iter().filter(|&it| it != 0).map(unpack).collect();
                Blank::Point { name, ground: None, usual: unpack(first[at]), spots }
            }
            (Choices::Facing, _) => Blank::Facing { name },
            (Choices::Group(_), _) => {
                Blank::Pieces { name, pieces: values.iter().map(id).collect() }
            }
            (Choices::Range(..), Ty::Number) => Blank::Number { name, min, max },
            (_, Ty::Piece(_)) => Blank::Piece { name, pieces: values.iter().map(id).collect() },
            (_, ty) => {
                let option = |&value: &i64| {
                    Choice::new(
                        book.choice_key(&self.machine.world, value, ty),
                        capital(&self.machine.show(value, ty)),
                    )
                };
                Blank::Choice { name, options: values.iter().map(option).collect() }
            }
        }
    }

    /// Where the piece ends when it is sent far off each way with the best dice or, if it is not
    /// moved, the region itself.
    fn ground(
        &mut self,
        action: RoutineId,
        first: &[i64],
        at: usize,
        region: &Region,
    ) -> Option<Polygon> {
        let (size, ways) =
            (self.book.table.land.size(), (0..RAYS).map(|ray| Angle::degrees(ray * 360 / RAYS)));
        match region {
            Region::Inside(areas) => {
                let outlines =
                    Vec::from_iter(areas.iter().flat_map(|&it| self.machine.outlines(it)));
                return if let [only] = outlines[..] { Some(only.clone()) } else { None };
            }
            Region::Outline(outline) => return Some(outline.clone()),
            Region::Within(reach, place) => {
                let (middle, is_a_piece) = (
                    self.machine.middle(*place),
                    !crate::kinds::is_point(*place)
                        && self.book.table.class_of(*place as usize) == crate::code::Class::Piece,
                );
                let edge = |way| {
                    if is_a_piece {
                        self.machine
                            .base_of(*place as usize)
                            .nearest(middle.ahead(way, Length::inches(99)))
                    } else {
                        middle
                    }
                };
                return Some(Polygon::new(
                    ways.map(|way| clamped(edge(way).ahead(way, *reach), size)).collect(),
                ));
            }
            Region::Anywhere => {}
        }
        let piece = self
            .machine
            .actor(action, first)
            .filter(|piece| self.machine.world.values[piece + row::STATUS] == row::ON_TABLE)?;
        let (before, from) = (self.machine.world.clone(), self.machine.centre(piece));
        let mut end = |way: Angle| {
            let distances = [48, 24, 18, 12, 9, 6, 4, 2, 1].map(Length::inches);
            let sent = |far| [&first[..at], &[pack(from.ahead(way, far))]].concat();
            let args = distances
                .into_iter()
                .find_map(|far| self.machine.complete(action, self.side, sent(far)));
            args.inspect(|args| self.book.rehearse(self.machine, action, self.side, args));
            let end = self.machine.centre(piece);
            self.machine.copy(&before);
            end
        };
        let corners = Vec::from_iter(ways.map(&mut end));
        corners.iter().any(|&corner| corner != from).then(|| Polygon::new(corners))
    }
}

/// The line that a move takes.
pub(super) fn path(points: Vec<sandtable_table::Point>, seat: Seat) -> Guide {
    Guide {
        text: String::new(),
        shape: Shape::Line { points },
        tone: Tone::Plain,
        seat: Some(seat),
    }
}
