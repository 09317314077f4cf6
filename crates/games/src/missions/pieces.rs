//! The things on the table, and their ids in orders.

use sandtable_engine::scene::{Piece, Symbol};
use sandtable_engine::{Act, PieceId, Refusal, refuse};
use sandtable_table::Point;

use super::Umpire;
use super::role::Role;
use super::situation::{Holding, Post, Situation, Step};
use sandtable_kit::plane::Offset;

/// The ids of markers, Jump-Off Points and objectives come in runs of this many.
const RUN: usize = 32;

/// A thing, by its place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Marker(Role, usize),
    JumpOff(Role, usize),
    Objective(usize),
    Counter(usize),
}

impl Thing {
    pub(super) fn id(self) -> PieceId {
        let (run, nth) = match self {
            Self::Marker(role, nth) => (role as usize, nth),
            Self::JumpOff(role, nth) => (2 + role as usize, nth),
            Self::Objective(nth) => (4, nth),
            Self::Counter(nth) => (5, nth),
        };
        PieceId((run * RUN + nth) as u16)
    }

    pub(super) fn of(id: PieceId) -> Self {
        let (run, nth) = (id.index() / RUN, id.index() % RUN);
        match run {
            0 | 1 => Self::Marker(Role::BOTH[run], nth),
            2 | 3 => Self::JumpOff(Role::BOTH[run - 2], nth),
            4 => Self::Objective(nth),
            _ => Self::Counter(id.index() - 5 * RUN),
        }
    }
}

impl Situation {
    /// Where the thing is, if it is on the table.
    pub(super) fn place_of(&self, thing: Thing) -> Option<Point> {
        match thing {
            Thing::Marker(..) if self.step == Step::Battle => None,
            Thing::Marker(role, nth) => Some(self.forces[role].markers.get(nth)?.at),
            Thing::JumpOff(role, nth) => {
                let point = self.forces[role].jump_offs.get(nth)?;
                (point.state != Holding::Removed).then_some(point.at)
            }
            Thing::Objective(nth) => Some(self.objectives.get(nth)?.at),
            Thing::Counter(nth) => match self.battle.counters.get(nth)?.post {
                Post::At(point) => Some(point),
                Post::Waiting | Post::Lost | Post::Withheld => None,
            },
        }
    }

    /// Puts a thing that the game has somewhere else.
    pub(super) fn put(&mut self, thing: Thing, at: Point) {
        match thing {
            Thing::Marker(role, nth) => self.forces[role].markers[nth].at = at,
            Thing::JumpOff(role, nth) => self.forces[role].jump_offs[nth].at = at,
            Thing::Objective(nth) => self.objectives[nth].at = at,
            Thing::Counter(nth) => self.battle.counters[nth].post = Post::At(at),
        }
    }

    /// A side's Jump-Off Points that are on the table, each with its number in the list.
    pub(super) fn jump_offs(&self, role: Role) -> impl Iterator<Item = (usize, Point)> {
        (0..self.forces[role].jump_offs.len())
            .filter_map(move |nth| Some((nth, self.place_of(Thing::JumpOff(role, nth))?)))
    }

    pub(super) fn owner_of(&self, thing: Thing) -> Role {
        match thing {
            Thing::Marker(role, _) | Thing::JumpOff(role, _) => role,
            Thing::Objective(nth) => {
                self.objectives.get(nth).map_or(Role::Defender, |it| it.holder)
            }
            Thing::Counter(nth) => self.battle.counters[nth].owner,
        }
    }

    pub(super) fn name_of(&self, thing: Thing) -> String {
        match thing {
            Thing::Marker(_, nth) => format!("Patrol marker {}", nth + 1),
            Thing::JumpOff(_, nth) => format!("Jump-Off Point {}", nth + 1),
            Thing::Objective(_) if self.objectives.len() < 2 => "Objective".to_owned(),
            Thing::Objective(nth) => format!("Objective {}", nth + 1),
            Thing::Counter(nth) => self.battle.counters[nth].name.clone(),
        }
    }

    /// Its name within a sentence, such as "the Attacker's Jump-Off Point 2".
    pub(super) fn mention(&self, thing: Thing) -> String {
        match thing {
            Thing::Objective(_) if self.objectives.len() < 2 => "the objective".to_owned(),
            Thing::Objective(_) => self.name_of(thing).to_lowercase(),
            Thing::Marker(role, _) => {
                format!("the {role}'s {}", self.name_of(thing).to_lowercase())
            }
            _ => format!("the {}'s {}", self.owner_of(thing), self.name_of(thing)),
        }
    }

    /// Where each piece of some moves or placings is wanted. The first piece of an act goes to its
    /// place, and the others keep their distance from it. `allowed` refuses a thing that may not go.
    pub(super) fn wishes<'a>(
        &self,
        acts: impl IntoIterator<Item = &'a Act>,
        allowed: impl Fn(Thing) -> Result<(), Refusal>,
    ) -> Result<Vec<(Thing, Point)>, Refusal> {
        let mut wishes: Vec<(Thing, Point)> = Vec::new();
        for act in acts {
            let (Act::Move { pieces, to, .. } | Act::Place { pieces, at: to, .. }) = act else {
                refuse!("That is not what is being asked now.");
            };
            let Some(&leader) = pieces.first() else { refuse!("Choose a piece first.") };
            let from = self.place_of(Thing::of(leader));
            for thing in pieces.iter().copied().map(Thing::of) {
                allowed(thing)?;
                if wishes.iter().any(|(other, _)| *other == thing) {
                    refuse!("{} is in this order twice.", self.name_of(thing));
                }
                let offset = from.zip(self.place_of(thing)).map(|(a, b)| Offset::between(a, b));
                wishes.push((thing, offset.map_or(to.point, |offset| offset.added_to(to.point))));
            }
        }
        Ok(wishes)
    }
}

impl Umpire {
    pub(super) fn piece(&self, now: &Situation, thing: Thing) -> Piece {
        let symbol = match thing {
            Thing::Marker(..) => Symbol::Patrol,
            Thing::JumpOff(..) => Symbol::JumpOff,
            Thing::Objective(_) => Symbol::Objective,
            Thing::Counter(_) => Symbol::Counter,
        };
        let (seat, at) = (now.owner_of(thing).seat(), now.place_of(thing).unwrap_or_default());
        let width = self.settings.counter_width;
        Piece {
            width,
            depth: width,
            ..Piece::new(thing.id(), now.name_of(thing), seat, symbol, at)
        }
    }
}

/// The act that sets one thing down.
pub(super) fn placing(thing: Thing, at: Point) -> Act {
    Act::Place { pieces: vec![thing.id()], at: at.into(), facing: None }
}
