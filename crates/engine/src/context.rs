use sandtable_dice::{Choice, Faces, History, RollId, Roller, ThrowError, WithCards};
use sandtable_table::Point;

use crate::dice::{DiceStreams, Entry};
use crate::rulebook::MOST_VALUES;
use crate::{
    DiceWanted, Event, Halt, Note, Roll, RuleId, Rulebook, Seat, Side, ThrowId, Thrown, Weight,
};

/// A throw that a rule wants made.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub(crate) roll: Roll,
    seat: Seat,
    pub(crate) args: [i64; MOST_VALUES],
}

impl Throw {
    /// `seat` throws `roll`, with arguments in the order that the game declared them.
    pub fn new<const N: usize>(roll: Roll, seat: Seat, args: [i64; N]) -> Self {
        const { assert!(N <= MOST_VALUES) };
        let mut padded = [0; MOST_VALUES];
        padded[..N].copy_from_slice(&args);
        Self { roll, seat, args: padded }
    }
}

/// A throw whose stream of dice is named by a key, so that no throw under another key can shift it.
#[derive(Clone, Copy, Debug)]
pub struct KeyedThrow<'a> {
    /// What is thrown.
    pub roll: RollId,
    /// Its arguments, in the order that the rules declare them.
    pub args: &'a [i64],
    /// Who throws.
    pub seat: Seat,
    /// Stands for the rule and the piece that it is thrown for.
    pub key: u32,
}

/// The result of a throw.
#[derive(Clone, Copy, Debug)]
pub struct Rolled {
    id: ThrowId,
    values: [i64; MOST_VALUES],
}

impl Rolled {
    /// A number, or the position of an enum value in the game's list.
    pub fn value(&self) -> i64 {
        self.values[0]
    }

    /// A truth.
    pub fn is_true(&self) -> bool {
        self.values[0] != 0
    }

    /// A record's field, counted in the order that the game declared them.
    pub fn field(&self, field: usize) -> i64 {
        self.values[field]
    }
}

/// What a game has written down, and the scratch space for its throws.
#[derive(Default)]
pub(crate) struct Journal {
    /// Whether events are kept. Playtests have no use for them.
    pub(crate) narrated: bool,
    pub(crate) playtest: bool,
    /// Whether the last order has [revealed](Context::reveal) anything.
    pub(crate) revealed: bool,
    pub(crate) events: Vec<Event>,
    pub(crate) notes: Vec<Note>,
    /// Throws that no event has shown yet.
    pub(crate) untold: Vec<Thrown>,
    pub(crate) roller: Roller,
    pub(crate) args: Vec<i64>,
}

/// Keeps the faces that it passes on. A card's place in its deck is not one.
struct Recorded<'a>(&'a mut dyn Faces, &'a mut Vec<u64>);

impl Faces for Recorded<'_> {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self.0.face(sides, left).inspect(|&face| self.1.push(face))
    }

    fn card(&mut self, cards: u64) -> Option<u64> {
        self.0.card(cards)
    }
}

/// A rule's way to the dice, the log and the notes.
pub struct Context<'a> {
    pub(crate) rules: &'a Rulebook,
    pub(crate) streams: &'a mut DiceStreams,
    /// The seats that throw real dice.
    pub(crate) real: &'a [Seat],
    pub(crate) entries: &'a [Entry],
    pub(crate) journal: &'a mut Journal,
}

impl Context<'_> {
    /// Says which step the next throws and events belong to. A game never returns to a step.
    pub fn begin_step(&mut self, turn: u32, step: u8) {
        self.tell_the_untold();
        self.streams.begin_step(turn, step);
    }

    /// Whether this is a playtest or its replay. It is not saved, so a game that cares asks at its
    /// start, and keeps the answer in its state.
    pub fn is_playtest(&self) -> bool {
        self.journal.playtest
    }

    /// Makes one throw.
    pub fn throw(&mut self, throw: Throw) -> Result<Rolled, Halt> {
        let (id, binding) = (self.streams.next_throw(throw.seat), self.rules.binding(throw.roll));
        binding.arguments(&throw.args, &mut self.journal.args);
        self.make(binding.id, id, |result| Rolled { id, values: binding.result(result) })
    }

    /// Makes one throw of a roll as the rules have it, and puts its values in `result`.
    pub fn throw_keyed(
        &mut self,
        throw: KeyedThrow,
        result: &mut Vec<i64>,
    ) -> Result<ThrowId, Halt> {
        let id = self.streams.next_keyed(throw.seat, throw.key);
        throw.args.clone_into(&mut self.journal.args);
        self.make(throw.roll, id, |values| values.clone_into(result)).map(|()| id)
    }

    /// The choice at which the last throw stopped, if its arguments had a [`History`] and it did.
    pub fn choice_waiting(&mut self) -> Option<(Choice, History)> {
        self.journal.roller.waiting()
    }

    /// One of so many cards, counting from 0. The seed deals, even where the dice are real.
    pub fn deal(&mut self, seat: Seat, key: u32, cards: usize) -> usize {
        self.reveal();
        let id = self.streams.next_keyed(seat, key);
        self.streams.dealer(id).face(cards as u64, 1).map_or(0, |face| face as usize - 1)
    }

    /// Says that someone has learnt something by this order, so that it cannot be taken back.
    pub fn reveal(&mut self) {
        self.journal.revealed = true;
    }

    /// Whether anyone is listening to what is told.
    pub fn is_narrated(&self) -> bool {
        self.journal.narrated
    }

    /// Throws a roll with the journal's arguments, by the seed or as has been typed in.
    fn make<T>(
        &mut self,
        roll: RollId,
        id: ThrowId,
        take: impl FnOnce(&[i64]) -> T,
    ) -> Result<T, Halt> {
        let (real, entries) = (self.real.contains(&id.seat), self.entries);
        let entry = entries.iter().find(|entry| entry.id == id);
        if !real && entry.is_none() {
            return self.throw_from(&mut self.streams.seeded(id), roll, id, 0).map(take);
        }
        let result = entry.and_then(|entry| entry.result.as_deref());
        if let Some(result) = result.filter(|result| self.takes_result(result, roll, id)) {
            return Ok(take(result));
        }
        let faces = entry.map_or(&[][..], |entry| &entry.faces);
        let (mut given, mut rest) = (faces.iter(), (!real).then(|| self.streams.seeded(id)));
        // The seed throws what is left, if the seat has given up real dice.
        let typed = |sides: u64, left| {
            // Faces are checked as they are typed, but those in a saved game could be anything.
            let face = given.next().map(|&face| face.clamp(1, sides.max(1)));
            face.or_else(|| rest.as_mut()?.face(sides, left))
        };
        let mut dealer = self.streams.dealer(id);
        let mut typed = WithCards(typed, |cards| dealer.card(cards));
        self.throw_from(&mut typed, roll, id, faces.len()).map(take).map_err(|halt| match halt {
            Halt::Dice(mut wanted) => {
                wanted.iter_mut().for_each(|wanted| wanted.thrown = faces.to_vec());
                Halt::Dice(wanted)
            }
            fault => fault,
        })
    }

    /// Makes one throw. If it is of real dice, the thrower is told what it is for.
    pub fn throw_for(
        &mut self,
        throw: Throw,
        purpose: impl FnOnce() -> String,
    ) -> Result<Rolled, Halt> {
        self.throw(throw).map_err(|halt| halt.explained(|| Some(purpose())))
    }

    /// Makes one throw, and gives its faces too, for a game in which the players read the dice.
    pub fn throw_showing(&mut self, throw: Throw) -> Result<(Rolled, Vec<u64>), Halt> {
        let narrated = std::mem::replace(&mut self.journal.narrated, true);
        let rolled = self.throw(throw);
        self.journal.narrated = narrated;
        let (rolled, untold) = (rolled?, &mut self.journal.untold);
        let thrown = if narrated { untold.last().cloned() } else { untold.pop() };
        Ok((rolled, thrown.map_or_else(Vec::new, |thrown| thrown.faces)))
    }

    /// Makes throws that do not depend on each other. Real dice for them are asked for together.
    pub fn throw_all(
        &mut self,
        throws: impl IntoIterator<Item = Throw>,
    ) -> Result<Vec<Rolled>, Halt> {
        self.throw_each(throws, |cx, _, throw| cx.throw(throw))
    }

    /// As [`Context::throw_all`], giving the faces of each too.
    pub fn throw_all_showing(
        &mut self,
        throws: impl IntoIterator<Item = Throw>,
    ) -> Result<Vec<(Rolled, Vec<u64>)>, Halt> {
        self.throw_each(throws, |cx, _, throw| cx.throw_showing(throw))
    }

    /// As [`Context::throw_all`], saying what each is for by its place among them.
    pub fn throw_all_for(
        &mut self,
        throws: impl IntoIterator<Item = Throw>,
        purpose: impl Fn(usize) -> String,
    ) -> Result<Vec<Rolled>, Halt> {
        self.throw_each(throws, |cx, nth, throw| cx.throw_for(throw, || purpose(nth)))
    }

    fn throw_each<T>(
        &mut self,
        throws: impl IntoIterator<Item = Throw>,
        make: impl Fn(&mut Self, usize, Throw) -> Result<T, Halt>,
    ) -> Result<Vec<T>, Halt> {
        let (mut results, mut wanted) = (Vec::new(), Vec::new());
        for (nth, throw) in throws.into_iter().enumerate() {
            match make(self, nth, throw) {
                Ok(rolled) => results.push(rolled),
                Err(Halt::Dice(more)) => wanted.extend(more),
                Err(fault) => return Err(fault),
            }
        }
        if wanted.is_empty() { Ok(results) } else { Err(Halt::Dice(wanted)) }
    }

    /// Results are checked as they are typed, but one in a saved game could be anything.
    fn takes_result(&mut self, result: &[i64], roll: RollId, id: ThrowId) -> bool {
        let (roll, args) = (&self.rules.program().signature(roll).name, &self.journal.args);
        let can_be = self.rules.check_result(roll, args, result).is_ok();
        if can_be && self.journal.narrated {
            let thrown = Thrown { real: true, ..Thrown::new(id, roll, args.clone(), result) };
            self.journal.untold.push(thrown);
        }
        can_be
    }

    /// The first `typed` of the source's faces are those of real dice.
    fn throw_from(
        &mut self,
        source: &mut dyn Faces,
        roll: RollId,
        id: ThrowId,
        typed: usize,
    ) -> Result<&[i64], Halt> {
        let (program, seat) = (self.rules.program(), id.seat);
        let Journal { narrated, untold, roller, args, .. } = self.journal;
        let name = || &program.signature(roll).name;
        let mut faces = Vec::new();
        let mut recorded = Recorded(source, &mut faces);
        let source: &mut dyn Faces = if *narrated { &mut recorded } else { recorded.0 };
        let result = match roller.throw(program, roll, args, source) {
            Ok(result) => result,
            Err(ThrowError::Failed(fault)) => return Err(Halt::Fault(fault)),
            Err(ThrowError::NeedsDice { sides, count }) => {
                let (roll, args, thrown) = (name().clone(), args.clone(), Vec::new());
                let wanted =
                    DiceWanted { id, seat, roll, args, count, sides, thrown, purpose: None };
                return Err(Halt::Dice(vec![wanted]));
            }
        };
        if *narrated {
            let real = (1..=typed).contains(&faces.len());
            untold.push(Thrown { faces, real, ..Thrown::new(id, name(), args.clone(), result) });
        }
        Ok(result)
    }

    /// Records one use of a rule. This is cheap, and is kept in playtests too.
    pub fn note(&mut self, rule: RuleId, seat: Seat, at: impl Into<Option<Point>>) {
        self.journal.notes.push(Note { rule, seat, at: at.into(), turn: self.streams.turn });
    }

    /// Tells everyone what happened. The words are made only if anyone is listening.
    pub fn tell(&mut self, weight: Weight, text: impl FnOnce() -> String) {
        self.log(weight, None, None, text);
    }

    /// Tells everyone what a throw did, and shows its dice.
    pub fn tell_throw(&mut self, weight: Weight, rolled: &Rolled, text: impl FnOnce() -> String) {
        self.tell_dice(weight, None, Some(rolled.id), text);
    }

    /// Tells everyone, or `only` one side, and shows the dice of a throw if there was one.
    pub fn tell_dice(
        &mut self,
        weight: Weight,
        only: Option<Side>,
        throw: Option<ThrowId>,
        text: impl FnOnce() -> String,
    ) {
        let untold = &mut self.journal.untold;
        let dice = untold.iter().position(|it| Some(it.id) == throw).map(|at| untold.remove(at));
        self.log(weight, only, dice, text);
    }

    /// Tells one side a secret.
    pub fn confide(&mut self, side: Side, text: impl FnOnce() -> String) {
        self.log(Weight::Story, Some(side), None, text);
    }

    /// Logs the throws that the game had no words for, so that the log holds every die.
    pub(crate) fn tell_the_untold(&mut self) {
        for dice in std::mem::take(&mut self.journal.untold) {
            let text = format!("A roll for {}.", dice.roll.replace('_', " "));
            self.log(Weight::Detail, None, Some(dice), || text);
        }
    }

    fn log(
        &mut self,
        weight: Weight,
        only: Option<Side>,
        dice: Option<Thrown>,
        text: impl FnOnce() -> String,
    ) {
        if self.journal.narrated {
            let turn = self.streams.turn;
            let text = self.rules.comparison.phrasing.text(text());
            self.journal.events.push(Event { turn, weight, only, text, dice });
        }
    }
}
