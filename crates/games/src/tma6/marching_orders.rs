//! Checking a side's orders to move, and turning them into tasks.
//!
//! They are carried out in the order given, except that a unit's drills go with its move.

use sandtable_engine::{Act, Refusal, refuse};
use sandtable_table::{Angle, Block, Length, Point};

use super::Tma6;
use super::agenda::{Task, WHOLE};
use super::battle::{Battle, UnitId, Who};
use super::ground::clamped;
use super::orders::key;
use super::words::inches;

/// A drag is never exact, so a goal no further than this to one side is taken to be straight ahead.
const STRAIGHT: Length = Length::mils(400);

/// How far ahead of a unit its goal is, if it is straight ahead.
fn straight_ahead(block: &Block, to: Point, facing: Option<Angle>) -> Option<Length> {
    let (right, ahead) = block.locate(to);
    let is_ahead = ahead > STRAIGHT && right.max(-right) <= STRAIGHT;
    (is_ahead && facing.is_none_or(|facing| facing == block.facing)).then_some(ahead)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Drill {
    TurnAbout,
    FormColumn,
    FormLine,
    FormLineAfter,
}

/// Each drill, with its key and its words.
pub(super) const DRILLS: [(Drill, &str, &str); 4] = [
    (Drill::TurnAbout, key::TURN_ABOUT, "Turn about"),
    (Drill::FormColumn, key::FORM_COLUMN, "Form column"),
    (Drill::FormLine, key::FORM_LINE, "Form line"),
    (Drill::FormLineAfter, key::FORM_LINE_AFTER, "Move, then form line"),
];

/// An order as it is read.
struct Reading<'a> {
    game: &'a Tma6,
    battle: &'a Battle,
    /// The drills that are not yet among the tasks.
    drills: Vec<(Drill, UnitId)>,
    tasks: Vec<Task>,
}

impl Tma6 {
    pub(super) fn can_drill(&self, battle: &Battle, unit: UnitId, drill: Drill) -> bool {
        match drill {
            Drill::TurnAbout => true,
            Drill::FormColumn => self.troop(&battle[unit]).forms_column && !battle[unit].column,
            Drill::FormLine | Drill::FormLineAfter => battle[unit].column,
        }
    }

    pub(super) fn check_moves(&self, battle: &Battle, acts: &[Act]) -> Result<Vec<Task>, Refusal> {
        let mut reading = Reading { game: self, battle, drills: Vec::new(), tasks: Vec::new() };
        let mut ordered = Vec::new();
        let mut errands = Vec::new();
        for act in acts {
            match act {
                Act::Pick { key, pieces } => {
                    reading.note_drill(key, &self.commanded(battle, pieces, &mut Vec::new())?)?
                }
                Act::Move { pieces, .. } | Act::Target { pieces, option: None, .. } => {
                    errands.push((act, self.commanded(battle, pieces, &mut ordered)?));
                }
                _ => refuse!("Units may only move, charge, turn about or change formation now."),
            }
        }
        ordered.iter().try_for_each(|&who| reading.check_free(who))?;
        while let Some(&(_, unit)) =
            reading.drills.iter().find(|it| !ordered.contains(&it.1.into()))
        {
            reading.drill(unit, |_| None)?;
        }
        for (act, pieces) in errands {
            match *act {
                Act::Move { to, facing, .. } => reading.send(&pieces, to.point, facing)?,
                Act::Target { target, .. } => {
                    let target = self.targeted(battle, target)?;
                    pieces.into_iter().try_for_each(|who| reading.aim(who, target))?;
                }
                _ => {}
            }
        }
        Ok(reading.tasks)
    }
}

impl Reading<'_> {
    fn name(&self, who: impl Into<Who>) -> String {
        self.game.name(self.battle, who)
    }

    fn check_free(&self, who: Who) -> Result<(), Refusal> {
        let hindrance = match who {
            Who::Unit(unit) => self.game.hindrance(self.battle, unit),
            Who::Leader(leader) => self.game.leaders_hindrance(self.battle, leader),
        };
        hindrance.map_or(Ok(()), |hindrance| refuse!("{} {hindrance}.", self.name(who)))
    }

    fn note_drill(&mut self, key: &str, pieces: &[Who]) -> Result<(), Refusal> {
        let Some(&(drill, _, words)) = DRILLS.iter().find(|it| it.1 == key) else {
            refuse!("There is no such drill.");
        };
        for &who in pieces {
            self.check_free(who)?;
            let unit = match who {
                Who::Unit(unit) if self.game.can_drill(self.battle, unit, drill) => unit,
                _ => refuse!("{} cannot {}.", self.name(who), words.to_lowercase()),
            };
            let is_alike =
                |other: Drill| (other == Drill::TurnAbout) == (drill == Drill::TurnAbout);
            if self.drills.iter().any(|it| it.1 == unit && is_alike(it.0)) {
                refuse!("{} may turn about once, and change formation once.", self.name(unit));
            }
            self.drills.push((drill, unit));
        }
        self.drills.sort_by_key(|it| it.0);
        Ok(())
    }

    /// Sets the unit's drills, and the errand that it makes with the share of its move that is left.
    fn drill(
        &mut self,
        unit: UnitId,
        errand: impl FnOnce(i32) -> Option<Task>,
    ) -> Result<(), Refusal> {
        let (mut share, mut after) = (WHOLE, None);
        for (drill, _) in self.drills.iter().filter(|it| it.1 == unit) {
            share -= match drill {
                Drill::TurnAbout => self.game.about_share(&self.battle[unit]),
                _ => self.game.settings.manoeuvre_percent,
            };
            match drill {
                Drill::TurnAbout => self.tasks.push(Task::TurnAbout { unit }),
                Drill::FormColumn | Drill::FormLine => self.tasks.push(Task::Reform { unit }),
                Drill::FormLineAfter => after = Some(Task::Reform { unit }),
            }
        }
        if share < 0 {
            refuse!("{} cannot both turn about and change formation in one move.", self.name(unit));
        }
        let errand = errand(share);
        if after.is_some() && matches!(errand, Some(Task::Charge { .. })) {
            refuse!("{} cannot form line after a charge.", self.name(unit));
        }
        self.drills.retain(|it| it.1 != unit);
        self.tasks.extend(errand.into_iter().chain(after));
        Ok(())
    }

    /// The goal is the first piece's. The others keep their places beside it, and the foremost go
    /// first so as not to be in the way.
    fn send(&mut self, pieces: &[Who], to: Point, facing: Option<Angle>) -> Result<(), Refusal> {
        let (battle, table) = (self.battle, self.game.ground.size);
        let on_table = |at| clamped(at, table);
        let Some(from) = pieces.first().map(|&first| battle.place_of(first)) else { return Ok(()) };
        if let Some(group) = self.group(pieces, to, facing) {
            self.tasks.push(group);
            return Ok(());
        }
        let (east, south) = (to.x - from.x, to.y - from.y);
        let mut pieces = pieces.to_vec();
        pieces.sort_by_key(|&who| {
            let (at, mils) = (battle.place_of(who), |it: Length| i64::from(it.as_mils()));
            (matches!(who, Who::Leader(_)), -(mils(at.x) * mils(east) + mils(at.y) * mils(south)))
        });
        for who in pieces {
            let at = battle.place_of(who);
            let to = on_table(Point::new(at.x + east, at.y + south));
            match who {
                Who::Unit(unit) => {
                    let block = battle[unit].block;
                    let dressed = straight_ahead(&block, to, None).filter(|_| facing.is_none());
                    let to = dressed.map_or(to, |ahead| on_table(block.point(Length::ZERO, ahead)));
                    self.drill(unit, |share| Some(Task::March { unit, to, facing, share }))?;
                }
                Who::Leader(leader) => self.tasks.push(Task::Ride { leader, to }),
            }
        }
        Ok(())
    }

    fn group(&self, pieces: &[Who], to: Point, facing: Option<Angle>) -> Option<Task> {
        let is_plain =
            |unit: UnitId| !self.battle[unit].column && self.drills.iter().all(|it| it.1 != unit);
        let unit = |who: &Who| who.unit().filter(|&unit| is_plain(unit));
        let units: Vec<_> = pieces.iter().map(unit).collect::<Option<_>>()?;
        let distance = straight_ahead(&self.battle[units[0]].block, to, facing)?;
        self.game.is_group(self.battle, &units).then_some(Task::Group { units, distance })
    }

    fn aim(&mut self, who: Who, target: Who) -> Result<(), Refusal> {
        let is_friend = self.battle.seat_of(target) == self.battle.active;
        match (who, target) {
            (Who::Leader(leader), Who::Unit(unit)) if is_friend => {
                self.tasks.push(Task::Join { leader, unit })
            }
            (Who::Leader(_), _) => {
                refuse!("{} may join a friendly unit, but cannot charge.", self.name(who))
            }
            (Who::Unit(_), _) if is_friend => refuse!("Only an enemy can be charged."),
            (Who::Unit(unit), _) => {
                let (mut share, undrilled) = (WHOLE, self.tasks.len());
                self.drill(unit, |left| {
                    share = left;
                    Some(Task::Charge { unit, target, share })
                })?;
                self.check_charge((unit, target), share, self.tasks.len() > undrilled + 1)?;
            }
        }
        Ok(())
    }

    /// A charge must be able to reach: as the table stands, or else once the orders before it have
    /// been carried out.
    fn check_charge(
        &self,
        (unit, target): (UnitId, Who),
        share: i32,
        drilled: bool,
    ) -> Result<(), Refusal> {
        let (game, battle) = (self.game, self.battle);
        if !game.can_charge(battle, unit) {
            refuse!("{} cannot charge.", self.name(unit));
        }
        if !game.quarry(battle).any(|who| who == target) {
            refuse!("{} cannot be charged while with a unit; charge that.", self.name(target));
        }
        if !drilled && game.best_attack(battle, unit, target, share).is_some() {
            return Ok(());
        }
        let mut then = battle.clone();
        self.tasks[..self.tasks.len() - 1]
            .iter()
            .for_each(|task| drop(game.rehearse(&mut then, task)));
        if game.best_attack(&then, unit, target, share).is_some() {
            return Ok(());
        }
        let gap = then[unit].block.gap(&game.block_of(&then, target));
        let allowance = game.allowance(&then[unit], game.best_rate(&then[unit]), share);
        let (name, mark) = (self.name(unit), self.name(target));
        if gap > allowance {
            refuse!(
                "It is {}\" to {mark}; {name} can charge {}.",
                gap.to_tenths(),
                inches(allowance)
            );
        }
        refuse!(
            "{name} cannot reach {mark}: a charge is one wheel and a clear run, within {} in all, and needs room to square up.",
            inches(allowance)
        )
    }
}
