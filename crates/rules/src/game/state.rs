//! A text game's state in the engine's three parts, and putting it together again for one viewer.

use std::sync::Arc;

use sandtable_engine::{Act, Side, State, View};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::TextGame;
use crate::book::Book;
use crate::code::Class;
use crate::kinds::{Field, Stated, row};
use crate::stored::{list, number, sealed, unsealed};
use crate::world::World;

/// Part of a state, which takes its game to be written or read.
#[derive(Clone, Default)]
pub(crate) struct Kept<T> {
    pub(crate) now: T,
    pub(super) book: Option<Arc<Book>>,
    /// As it was stored, until the game is resumed.
    unread: Option<Box<Value>>,
}

/// What everyone may know. Secret fields have their first values, and secret lists only a length.
#[derive(Clone, Default)]
pub(crate) struct Position {
    pub(crate) world: World,
    /// How many questions there have been.
    pub(super) asked: u32,
    /// A bit for each seat that has yet to answer.
    pub(super) waiting: u32,
    /// A bit for each that has handed in its orders.
    pub(super) answered: u32,
    pub(super) decisions: u32,
    /// How many questions there had been when the turn began.
    pub(super) turn_began: u32,
}

/// The row, the field and the value of each of a team's secrets.
#[derive(Clone, Default)]
pub(crate) struct Secrets(Vec<(usize, usize, Stated)>);

/// The orders that a seat has handed in, while others are still writing theirs.
pub(crate) type Desk = Vec<Act>;

impl<T> Kept<T> {
    pub(super) fn new(now: T, book: &Arc<Book>) -> Self {
        Self { now, book: Some(Arc::clone(book)), unread: None }
    }
}

impl Serialize for Kept<Position> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Position { world, asked, waiting, answered, decisions, turn_began } = &self.now;
        let world = self.book.as_ref().map(|book| book.write_world(world));
        let stored = json!({
            "asked": asked, "waiting": waiting, "answered": answered, "decisions": decisions,
            "turn_began": turn_began, "world": world,
        });
        sealed(stored).serialize(serializer)
    }
}

impl Serialize for Kept<Secrets> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let secrets = self
            .book
            .iter()
            .flat_map(|book| self.now.0.iter().map(|secret| book.write_secret(secret)));
        sealed(secrets.collect()).serialize(serializer)
    }
}

impl<'de, T: Default> Deserialize<'de> for Kept<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self {
            now: T::default(),
            book: None,
            unread: Some(Box::new(Value::deserialize(deserializer)?)),
        })
    }
}

impl TextGame {
    pub(super) fn read_state(&self, state: &mut State<Self>) -> Result<(), String> {
        let Some(stored) = state.open.unread.take() else { return Ok(()) };
        let stored = unsealed(&stored)?;
        let [asked, waiting, answered, decisions, turn_began] =
            ["asked", "waiting", "answered", "decisions", "turn_began"]
                .map(|key| number::<i32>(&stored[key]).map(i32::unsigned_abs));
        let world = self.0.read_world(&stored["world"])?;
        for secret in &mut state.secrets {
            let stored = secret.unread.take().unwrap_or_default();
            let secrets = list(unsealed(&stored)?)?.iter().map(|it| self.0.read_secret(&world, it));
            *secret = Kept::new(Secrets(secrets.collect::<Result<_, _>>()?), &self.0);
        }
        // Each part has its own seal, so one that is missing or is another team's would pass.
        if asked != Ok(0) {
            let mut kept =
                Vec::from_iter(state.secrets.iter().enumerate().flat_map(|(team, it)| {
                    it.now.0.iter().map(move |&(at, field, _)| (team, at, field))
                }));
            let mut due = Vec::from_iter(
                self.0
                    .secret_places(&world)
                    .map(|(at, field)| (self.0.keeper(&world, at), at, field)),
            );
            kept.sort_unstable();
            due.sort_unstable();
            if kept != due {
                return Err("its secrets are not those of its pieces and sides".to_owned());
            }
        }
        state.open = Kept::new(
            Position {
                world,
                asked: asked?,
                waiting: waiting?,
                answered: answered?,
                decisions: decisions?,
                turn_began: turn_began?,
            },
            &self.0,
        );
        Ok(())
    }

    /// The world with all its secrets, for playing on. The state is left without one.
    pub(super) fn open_up(&self, state: &mut State<Self>) -> World {
        let mut world = std::mem::take(&mut state.open.now.world);
        state.secrets.iter().for_each(|secrets| self.0.put_back(&mut world, &secrets.now));
        world
    }

    /// Takes each secret out of a world that has come to rest, and leaves the rest in the open.
    pub(super) fn put_away(&self, mut world: World, state: &mut State<Self>) {
        let (rules, table) = (&self.0.rules, &self.0.table);
        state.secrets.iter_mut().for_each(|secrets| secrets.now.0.clear());
        for (at, index) in Vec::from_iter(self.0.secret_places(&world)) {
            let field = &rules.fields[index];
            let Some(declared) = field.declared(kind_of(&world, field, at)) else { continue };
            let value = world.stated(world.values[at + field.offset], &field.ty);
            world.values[at + field.offset] = match &value {
                Stated::List(_) if field.is_sealed => 0,
                Stated::List(items) => world.list(items.iter().map(|_| 0)),
                Stated::One(_) => world.take_in(&declared.value),
            };
            let kept = &mut state.secrets[self.0.keeper(&world, at)];
            kept.book.get_or_insert_with(|| Arc::clone(&self.0));
            kept.now.0.push((at, index, value));
        }
        world.tidy(rules, table);
        state.open.now.world = world;
    }

    /// The world as one viewer knows it.
    pub(super) fn known(&self, view: &View<Self>) -> World {
        let mut world = view.open.now.world.fork();
        let teams = (0..=self.0.table.teams.len()).filter_map(|team| view.secret(Side(team as u8)));
        teams.for_each(|secrets| self.0.put_back(&mut world, &secrets.now));
        world
    }
}

impl Book {
    /// A world as it stands, after so many questions.
    pub(super) fn at(&self, (world, asked): (World, u32)) -> Position {
        let mut machine = self.machine(world);
        let waiting = self.seats_asked(&mut machine);
        Position { world: machine.world, asked, waiting, turn_began: asked, ..Position::default() }
    }

    /// The row and the field of every secret.
    pub(crate) fn secret_places(&self, world: &World) -> impl Iterator<Item = (usize, usize)> {
        let fields = self.rules.fields.iter().enumerate().filter(|(_, field)| field.is_secret);
        fields.flat_map(move |(index, field)| {
            let rows = self.table.rows(field.class, world.values.len());
            rows.filter(|&at| field.declared(kind_of(world, field, at)).is_some())
                .map(move |at| (at, index))
        })
    }

    fn put_back(&self, world: &mut World, secrets: &Secrets) {
        for (at, field, value) in &secrets.0 {
            world.values[at + self.rules.fields[*field].offset] = world.take_in(value);
        }
    }

    /// The team that knows a row's secrets; for those that nobody knows, one after the last.
    pub(crate) fn keeper(&self, world: &World, at: usize) -> usize {
        match if at == 0 { 0 } else { world.values[at + row::SIDE] } {
            0 => self.table.teams.len(),
            side => self.table.side(side).team,
        }
    }
}

fn kind_of(world: &World, field: &Field, at: usize) -> usize {
    if field.class == Class::Piece { world.values[at + row::KIND] as usize } else { 0 }
}
