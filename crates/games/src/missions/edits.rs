//! The game master's corrections. They throw no dice, and so bring on no test.

use sandtable_engine::{Edit, PieceId, Refusal, refuse};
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
}

impl Umpire {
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
        let absent = now.things().contains(&thing) && now.place_of(thing).is_none();
        match thing {
            Thing::JumpOff(role, nth) if absent => {
                now.forces[role].jump_offs[nth].state = Holding::Own;
            }
            Thing::Counter(_) if absent => now.battle.with_counters = true,
            _ => refuse!("Only a counter or a Jump-Off Point that has been lost can be put back."),
        }
        now.put(thing, at);
        self.check_place(now, thing, at)?;
        Ok(format!("puts back {} at {}", now.mention(thing), spot(at)))
    }

    fn set_dial(&self, now: &mut Situation, key: &str, value: i64) -> Result<String, Refusal> {
        let mut dials = Role::BOTH.into_iter().flat_map(|role| Dial::ALL.map(|dial| (role, dial)));
        let Some((role, dial)) = dials.find(|&(role, dial)| dial.key(role) == key) else {
            refuse!("There is no such counter.");
        };
        // No side can lose before the battle has begun.
        let least = i64::from(dial == Dial::Morale && now.step < Step::Battle);
        match dial {
            Dial::Dice => refuse!("Command Dice follow from Force Morale. Change that instead."),
            _ if !(least..=MOST).contains(&value) => {
                refuse!("{} must be from {least} to {MOST}.", dial.label());
            }
            Dial::Morale => now.forces[role].morale = value,
            Dial::Points => now.forces[role].points = value,
        }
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
