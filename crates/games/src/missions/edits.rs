//! The game master's corrections. They throw no dice, and so bring on no test.

use std::ops::RangeInclusive;

use sandtable_engine::{CounterRange, Edit, EditOffers, LostPiece, PieceId, Refusal, refuse};
use sandtable_table::Point;

use super::buttons::provided;
use super::pieces::Thing;
use super::situation::{End, Holding, MOST, Post, Situation, Step, Victory};
use super::words::spot;
use super::{Role, Umpire};

/// A number that each side keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dial {
    Morale,
    Points,
    Dice,
}

impl Dial {
    pub(super) const ALL: [Self; 3] = [Self::Morale, Self::Points, Self::Dice];

    pub(super) fn key(self, role: Role) -> String {
        format!("{}.{}", ["morale", "points", "dice"][self as usize], role.key())
    }

    pub(super) fn label(self) -> &'static str {
        ["Force Morale", "CoC points", "Command Dice"][self as usize]
    }

    fn each() -> impl Iterator<Item = (Role, Self)> {
        Role::BOTH.into_iter().flat_map(|role| Self::ALL.map(|dial| (role, dial)))
    }

    /// What it can be set to. No side can lose before the battle has begun.
    fn range(self, now: &Situation) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Morale => Some(i64::from(now.step < Step::Battle)..=MOST),
            Self::Points => Some(0..=MOST),
            Self::Dice => None,
        }
    }
}

impl Situation {
    /// Whether the thing has been on the table, and has been taken off.
    fn has_lost(&self, thing: Thing) -> bool {
        match thing {
            Thing::JumpOff(role, nth) => {
                self.forces[role].jump_offs.get(nth).is_some_and(|it| it.state == Holding::Removed)
            }
            Thing::Counter(nth) => {
                self.battle.counters.get(nth).is_some_and(|it| it.post == Post::Lost)
            }
            Thing::Marker(..) | Thing::Objective(_) => false,
        }
    }
}

impl Umpire {
    pub(super) fn offer_amendments(&self, now: &Situation) -> EditOffers {
        let mut offers = EditOffers::default();
        let zone = self.layout(now).objective_zone;
        for thing in now.things() {
            let id = thing.id();
            match thing {
                _ if now.has_lost(thing) => {
                    let (name, seat) = (now.name_of(thing), now.owner_of(thing).seat());
                    offers.restorable.push(LostPiece { id, name, seat });
                }
                _ if now.place_of(thing).is_none() => {}
                Thing::Objective(_) if zone.low == zone.high => {}
                Thing::Objective(_) | Thing::Marker(..) => offers.movable.push(id),
                Thing::JumpOff(..) | Thing::Counter(_) => {
                    offers.movable.push(id);
                    offers.removable.push(id);
                }
            }
        }
        let range =
            |(role, dial): (Role, Dial)| Some(CounterRange::new(dial.key(role), dial.range(now)?));
        EditOffers { counters: Dial::each().filter_map(range).collect(), ..offers }
    }

    pub(super) fn amend(&self, now: &mut Situation, edit: &Edit) -> Result<String, Refusal> {
        let mut deed = Ok(String::new());
        let news = self.rearrange(now, |now| {
            deed = match edit {
                Edit::Move { piece, to } => self.lift(now, *piece, to.point),
                Edit::Remove { piece } => remove(now, *piece),
                Edit::Restore { piece, at } => self.restore(now, *piece, at.point),
                Edit::SetCounter { key, value } => self.set_dial(now, key, *value),
            };
        });
        let deed = format!("The game master {}.", deed?);
        let result = now.end.map(|end| self.result(now, end).text);
        Ok([deed].into_iter().chain(news).chain(result).collect::<Vec<_>>().join(" "))
    }

    fn lift(&self, now: &mut Situation, piece: PieceId, to: Point) -> Result<String, Refusal> {
        let thing = on_table(now, piece)?;
        now.put(thing, to);
        self.check_place(now, thing, to)?;
        Ok(format!("moves {} to {}", now.mention(thing), spot(to)))
    }

    /// Checks a thing that has been put somewhere by hand.
    fn check_place(&self, now: &Situation, thing: Thing, at: Point) -> Result<(), Refusal> {
        match thing {
            Thing::Marker(role, nth) => {
                let markers = &now.forces[role].markers;
                let start = self.home(now, role).starts[markers[nth].group];
                provided(
                    now.step > Step::Markers || start.holds(at),
                    "Markers start in their zone.",
                )?;
                self.check_chain(markers)?;
                let moving = Role::BOTH.iter().all(|&role| !self.unlocked(now, role).is_empty());
                let last = "That would lock a side's last marker. Let a player make that move.";
                provided(now.step != Step::Patrol || moving, last)
            }
            Thing::JumpOff(role, _) => {
                provided(self.home(now, role).bounds.holds(at), "That is behind its side's line.")
            }
            Thing::Objective(_) => {
                let zone = self.layout(now).objective_zone;
                provided(zone.holds(at), "That is outside the mission's zone for objectives.")?;
                let notable = now.step <= Step::Terrain || self.bare_objectives(now).count() == 0;
                provided(notable, "An objective must be on a building, road, hill or bridge.")?;
                self.check_spacing(now, &now.objective_places())
            }
            Thing::Counter(_) => Ok(()),
        }
    }

    fn restore(&self, now: &mut Situation, piece: PieceId, at: Point) -> Result<String, Refusal> {
        let thing = Thing::of(piece);
        let lost = now.has_lost(thing);
        match thing {
            Thing::JumpOff(role, nth) if lost => {
                now.forces[role].jump_offs[nth].state = Holding::Own;
            }
            Thing::Counter(_) if lost => now.battle.with_counters = true,
            _ => refuse!("Only a counter or a Jump-Off Point that has been lost can be put back."),
        }
        now.put(thing, at);
        self.check_place(now, thing, at)?;
        Ok(format!("puts back {} at {}", now.mention(thing), spot(at)))
    }

    fn set_dial(&self, now: &mut Situation, key: &str, value: i64) -> Result<String, Refusal> {
        let Some((role, dial)) = Dial::each().find(|&(role, dial)| dial.key(role) == key) else {
            refuse!("There is no such counter.");
        };
        let Some(range) = dial.range(now) else {
            refuse!("Command Dice follow from Force Morale. Change that instead.");
        };
        if !range.contains(&value) {
            refuse!("{} must be from {} to {MOST}.", dial.label(), range.start());
        }
        let force = &mut now.forces[role];
        *(if dial == Dial::Morale { &mut force.morale } else { &mut force.points }) = value;
        if now.forces[role].morale == 0 {
            now.close(End::Won(role.enemy(), Victory::Morale));
        }
        Ok(format!("sets the {role}'s {} to {value}", dial.label()))
    }
}

fn on_table(now: &Situation, piece: PieceId) -> Result<Thing, Refusal> {
    provided(now.place_of(Thing::of(piece)).is_some(), "That piece is not on the table.")?;
    Ok(Thing::of(piece))
}

fn remove(now: &mut Situation, piece: PieceId) -> Result<String, Refusal> {
    let thing = on_table(now, piece)?;
    match thing {
        Thing::Counter(nth) => now.battle.counters[nth].post = Post::Lost,
        Thing::JumpOff(role, nth) => now.forces[role].jump_offs[nth].state = Holding::Removed,
        Thing::Marker(..) | Thing::Objective(_) => {
            refuse!("The mission needs its markers and objectives. Move it instead.");
        }
    }
    Ok(format!("takes off {}", now.mention(thing)))
}
