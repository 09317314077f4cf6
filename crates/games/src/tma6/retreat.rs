//! Retreats, and a general's change to them.

use std::ops::RangeInclusive;

use sandtable_engine::{Context, Halt, Throw, Weight};
use sandtable_table::{Block, Edge, Length};

use super::Tma6;
use super::about::Rule;
use super::agenda::{Question, Retreat};
use super::battle::{Battle, UnitId, enemy_of};
use super::ground::CELL;
use super::scenario::MOST_ROLLED;
use super::words::{Tense, counted, inches};

/// A retreat that would end too near an enemy is lengthened this much at a time.
const STRETCH: Length = Length::mils(100);

/// How a retreat would end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flight {
    /// After going this far.
    Clear(Length),
    Blocked,
    OffTable,
}

impl Retreat {
    pub(crate) fn changed(self, change: i64) -> Self {
        Self { inches: (self.inches + change).max(0), ..self }
    }

    /// Where the unit would stand after going that far. It keeps its facing.
    pub(crate) fn end(self, battle: &Battle, distance: Length) -> Block {
        let block = battle[self.unit].block;
        Block { centre: block.faced(self.away).advanced(distance).centre, ..block }
    }
}

impl Tma6 {
    pub(crate) fn flight(&self, battle: &Battle, retreat: Retreat) -> Flight {
        let (unit, table) = (retreat.unit, self.ground.size);
        let runner = battle[unit].block.faced(retreat.away);
        let is_clear = |distance| {
            let (end, mut enemies) =
                (runner.advanced(distance), battle.army(enemy_of(battle[unit].seat)));
            !end.is_on(table)
                || enemies.all(|it| !battle[it].block.crowds(&end, self.settings.keep_off))
        };
        let mut distance = Length::inches(retreat.inches);
        while !is_clear(distance) {
            distance += STRETCH;
        }
        let on_table = runner.run_within(table, distance);
        let lane = runner.lane(on_table);
        let mut others = battle.standing().filter(|&other| other != unit);
        let steps =
            (1..=on_table.as_mils() / CELL.as_mils()).map(|nth| CELL * nth).chain([on_table]);
        let mut passed =
            steps.filter(|&gone| gone > Length::ZERO).map(|gone| runner.advanced(gone));
        if others.any(|it| lane.crowds(&battle[it].block, Length::ZERO))
            || passed.any(|it| self.is_in_river(&it))
        {
            Flight::Blocked
        } else if on_table < distance {
            Flight::OffTable
        } else {
            Flight::Clear(distance)
        }
    }

    /// What becomes of a unit that retreats so.
    pub(super) fn flight_in_words(&self, flight: Flight, tense: Tense) -> String {
        let retreat = tense.verb("retreat", "retreated");
        match flight {
            Flight::Clear(distance) => format!("{retreat} {}", inches(distance)),
            Flight::Blocked => format!(
                "{} {}",
                tense.verb("be blocked, and lose", "could not get away, and lost"),
                counted(self.settings.blocked_stands, "stand")
            ),
            Flight::OffTable => {
                format!("{retreat} off the table, and {}", tense.verb("rout", "routed"))
            }
        }
    }

    /// By how much a general may change the unit's retreat roll.
    pub(crate) fn general_sway(&self, battle: &Battle, unit: UnitId) -> i64 {
        let rules = &self.settings;
        let mut generals =
            battle.staff(battle[unit].seat).filter(|&it| battle[it].caster.is_none());
        let reach = rules.general_reach + Block::SLACK;
        let is_near = generals
            .any(|it| self.block_of(battle, it.into()).is_within(&battle[unit].block, reach));
        match (battle.has_general(unit), is_near) {
            (true, _) => rules.joined_general_change,
            (false, true) => rules.near_general_change,
            (false, false) => 0,
        }
    }

    pub(super) fn retreat_changes(&self, battle: &Battle, retreat: Retreat) -> RangeInclusive<i64> {
        let sway = self.general_sway(battle, retreat.unit);
        (-sway).max(-retreat.inches)..=sway
    }

    /// Each change that a general may make to the roll, with how the retreat would then end.
    pub(crate) fn retreat_choices(&self, battle: &Battle, retreat: Retreat) -> Vec<(i64, Flight)> {
        let changes = self.retreat_changes(battle, retreat);
        changes.map(|change| (change, self.flight(battle, retreat.changed(change)))).collect()
    }

    /// The least change that does the unit the least harm.
    pub(crate) fn safest_change(&self, battle: &Battle, retreat: Retreat) -> i64 {
        let harm = |&(change, flight): &(i64, Flight)| match flight {
            Flight::Clear(_) => (0, change.abs()),
            Flight::Blocked => (1, change.abs()),
            Flight::OffTable => (2, change.abs()),
        };
        self.retreat_choices(battle, retreat).into_iter().min_by_key(harm).map_or(0, |it| it.0)
    }

    /// Rolls the retreat, and makes it unless a general has a choice that matters.
    pub(super) fn roll_retreat(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        away: Edge,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mounted = self.kind(&battle[unit]).is_mounted();
        let throw = Throw::new(self.rolls.retreat, battle[unit].seat, [mounted.into()]);
        let rolled = cx.throw_for(throw, || self.name(battle, unit))?;
        let retreat = Retreat { unit, away, inches: rolled.value().clamp(0, MOST_ROLLED) };
        cx.tell_throw(Weight::Story, &rolled, || {
            format!("{} rolled {} for the retreat.", self.name(battle, unit), retreat.inches)
        });
        let choices = self.retreat_choices(battle, retreat);
        if choices.iter().all(|(_, flight)| *flight == choices[0].1) {
            self.fall_back(battle, retreat, 0, cx);
        } else {
            battle.question = Some(Question::Retreating(retreat));
        }
        Ok(())
    }

    pub(super) fn fall_back(
        &self,
        battle: &mut Battle,
        rolled: Retreat,
        change: i64,
        cx: &mut Context,
    ) {
        let (unit, retreat) = (rolled.unit, rolled.changed(change));
        if change != 0 {
            self.note(cx, Rule::RetreatChanged, battle, unit);
            cx.tell(Weight::Story, || format!("The general made it {}.", retreat.inches));
        }
        self.note(cx, Rule::Retreat, battle, unit);
        let flight = self.flight(battle, retreat);
        let words = |battle: &Battle| {
            format!("{} {}.", self.name(battle, unit), self.flight_in_words(flight, Tense::Did))
        };
        match flight {
            Flight::Clear(distance) => {
                cx.tell(Weight::Story, || words(battle));
                let lane = battle[unit].block.faced(retreat.away).lane(distance);
                let (mut fled, end) =
                    (self.scatter(battle, unit, &lane), retreat.end(battle, distance));
                battle.disengage(unit);
                battle[unit].moved = true;
                fled.extend(self.put(battle, unit, end));
                self.tell_flights(battle, &fled, cx);
            }
            Flight::Blocked => {
                self.note(cx, Rule::RetreatBlocked, battle, unit);
                cx.tell(Weight::Story, || words(battle));
                self.strike(battle, unit, self.settings.blocked_stands, cx);
            }
            Flight::OffTable => {
                self.note(cx, Rule::LeftTable, battle, unit);
                self.rout(battle, unit, &self.flight_in_words(flight, Tense::Did), cx);
            }
        }
    }
}
