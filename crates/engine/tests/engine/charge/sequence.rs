//! What follows the defender's answer: fire, melee and retreat.

use sandtable_engine::{Context, Halt, Seat, Throw, Weight};
use sandtable_table::Length;

use super::{Charge, End, Field, GENERALS_REACH, ROUT, Step, opposite};
use crate::helpers::{BLUE, NAMES, RED, on_table};

impl Field {
    /// Puts the attacker face to face with the defender, `gap` away.
    pub(super) fn square_up(&mut self, gap: Length) {
        let blue = self.units[1];
        self.units[0].front = blue.front.ahead(blue.facing, gap);
        self.units[0].facing = opposite(blue.facing);
    }

    fn has_rout(&self) -> bool {
        self.units.iter().any(|unit| unit.hits >= ROUT || !on_table(unit.front))
    }

    /// A retreat ends at least an inch clear.
    pub(super) fn fall_back(&mut self, seat: Seat, inches: i64, cx: &mut Context) -> Step {
        let (unit, distance) = (&mut self.units[seat.index()], Length::inches(inches.max(1)));
        unit.front = unit.front.ahead(opposite(unit.facing), distance);
        cx.tell(Weight::Story, || format!("{} retreats {distance}\".", NAMES[seat.index()]));
        Step::Over(if self.has_rout() { End::Routed } else { End::Retreated })
    }
}

impl Charge {
    pub(super) fn countercharge(&self, field: &mut Field, cx: &mut Context) -> Result<Step, Halt> {
        let [red, blue] = field.units.map(|unit| unit.front);
        field.units[1].front = blue.toward(red, blue.distance(red) / 2);
        self.melee(field, cx)
    }

    pub(super) fn stand_and_fire(&self, field: &mut Field, cx: &mut Context) -> Result<Step, Halt> {
        let [hits] = self.strike(field, [BLUE], cx)?;
        if hits == 0 {
            return self.melee(field, cx);
        }
        field.square_up(Length::INCH);
        if hits == 1 && !field.has_rout() {
            self.strike(field, [RED], cx)?;
        }
        match hits {
            _ if field.has_rout() => Ok(Step::Over(End::Routed)),
            1 => Ok(Step::Over(End::Halted)),
            _ => self.retreat(field, RED, cx),
        }
    }

    fn melee(&self, field: &mut Field, cx: &mut Context) -> Result<Step, Halt> {
        field.square_up(Length::ZERO);
        let [red, blue] = self.strike(field, [RED, BLUE], cx)?;
        if field.has_rout() {
            Ok(Step::Over(End::Routed))
        } else if red == blue {
            Ok(Step::Over(End::Engaged))
        } else {
            self.retreat(field, if red < blue { RED } else { BLUE }, cx)
        }
    }

    /// These seats throw at the same moment, each against the other's unit.
    fn strike<const N: usize>(
        &self,
        field: &mut Field,
        seats: [Seat; N],
        cx: &mut Context,
    ) -> Result<[u8; N], Halt> {
        let throw =
            |seat: Seat| Throw::new(self.fight, seat, [field.units[seat.index()].hits.into()]);
        let rolls = cx.throw_all(seats.map(throw))?;
        Ok(std::array::from_fn(|at| {
            let (striker, hits) = (seats[at].index(), rolls[at].value() as u8);
            field.units[1 - striker].hits += hits;
            cx.tell_throw(Weight::Story, &rolls[at], || {
                format!("{} scores {hits}.", NAMES[striker])
            });
            hits
        }))
    }

    fn retreat(&self, field: &mut Field, seat: Seat, cx: &mut Context) -> Result<Step, Halt> {
        let inches = cx.throw(Throw::new(self.retreat, seat, []))?.value();
        let unit = field.units[seat.index()];
        if unit.general.distance(unit.front) <= GENERALS_REACH {
            return Ok(Step::Adjust { red: seat == RED, inches: inches as u8 });
        }
        Ok(field.fall_back(seat, inches, cx))
    }
}
