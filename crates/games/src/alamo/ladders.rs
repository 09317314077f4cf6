//! Placing ladders, and throwing them down.

use sandtable_engine::{Context, Halt, Seat, Throw, Weight};
use sandtable_table::Length;
use sandtable_text::words::counted_as;

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, TEXIAN};
use super::melee::Busy;
use super::passages::Umpire;

/// A man this near the top of a ladder can touch it: he is on its spot or the next.
const ARMS_LENGTH: Length = Length::mils(750);

impl Alamo {
    /// Whether this seat has a ladder, and could still try it at an empty place this turn.
    #[inline]
    pub(super) fn can_raise(&self, battle: &Battle, seat: Seat, passage: usize) -> bool {
        !battle.ways[passage].tried && self.has_ladder(battle, seat)
    }

    pub(super) fn has_ladder(&self, battle: &Battle, seat: Seat) -> bool {
        self.forces.column_of(seat).is_some_and(|column| battle.columns[column].ladders > 0)
    }

    /// A Mexican who [can](Self::can_raise) tries a ladder at an empty place. Says whether it went up.
    pub(super) fn raise_ladder(
        &self,
        battle: &mut Battle,
        seat: Seat,
        passage: usize,
        umpire: &mut Umpire,
    ) -> Result<bool, Halt> {
        let Some(column) = self.forces.column_of(seat) else { return Ok(false) };
        battle.ways[passage].tried = true;
        if let Umpire::Dice(cx) = umpire
            && !self.roll_to_raise(battle, seat, passage, cx)?
        {
            return Ok(false);
        }
        battle.columns[column].ladders -= 1;
        (battle.ways[passage].open, battle.ways[passage].ladder) = (true, Some(seat));
        battle.tally.ladders_placed += 1;
        Ok(true)
    }

    fn roll_to_raise(
        &self,
        battle: &Battle,
        seat: Seat,
        passage: usize,
        cx: &mut Context,
    ) -> Result<bool, Halt> {
        let (column, ladder) = (self.seat_name(seat), || self.map.passage_name(passage));
        let placed = if self.is_opposed(battle, MEXICAN, passage, true) {
            let rolled = cx.throw_for(Throw::new(self.rolls.place_ladder, seat, []), ladder)?;
            cx.tell_throw(Weight::Detail, &rolled, || match rolled.is_true() {
                true => format!("{column} forces up {}.", ladder()),
                false => format!("{column} tries {}, and is beaten off.", ladder()),
            });
            rolled.is_true()
        } else {
            cx.tell(Weight::Detail, || format!("{column} puts up {}.", ladder()));
            true
        };
        let rule = if placed { Rule::LadderPlaced } else { Rule::LadderRepelled };
        cx.note(rule.id(), seat, self.map.passages[passage].ends[0]);
        Ok(placed)
    }

    /// Each ladder with a free Texian at its top is tried once, and each Texian tries one.
    pub(super) fn throw_down_ladders(
        &self,
        battle: &mut Battle,
        busy: &Busy,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mut tries = Vec::new();
        for (passage, _) in battle.ways.iter().enumerate().filter(|(_, way)| way.ladder.is_some()) {
            let mut at_top = self.men_beside(
                battle,
                TEXIAN,
                self.map.passages[passage].lanes[0][1],
                ARMS_LENGTH,
            );
            let idle = |id| !busy.has(id) && tries.iter().all(|&(_, other)| other != id);
            if let Some((id, _)) = at_top.find(|&man| idle(man.0) && self.is_free(battle, man)) {
                tries.push((passage, id));
            }
        }
        let throw = |&(_, id): &(usize, _)| {
            Throw::new(self.rolls.throw_down_ladder, battle.figure(id).seat, [])
        };
        let results =
            cx.throw_all_for(tries.iter().map(throw), |nth| self.map.passage_name(tries[nth].0))?;
        let standing = results.iter().filter(|rolled| !rolled.is_true()).count();
        for ((passage, id), rolled) in tries.into_iter().zip(results) {
            let (seat, ladder) = (battle.figure(id).seat, || self.map.passage_name(passage));
            if !rolled.is_true() {
                cx.tell_throw(Weight::Detail, &rolled, || {
                    format!("The Texians fail to throw down {}.", ladder())
                });
                continue;
            }
            let way = &mut battle.ways[passage];
            way.open = false;
            if let Some(column) = way.ladder.take().and_then(|owner| self.forces.column_of(owner)) {
                battle.columns[column].ladders += 1;
            }
            battle.tally.ladders_thrown_down += 1;
            cx.note(Rule::LadderThrownDown.id(), seat, self.map.passages[passage].ends[0]);
            cx.tell_throw(Weight::Story, &rolled, || {
                format!("The Texians throw down {}.", ladder())
            });
        }
        if standing > 0 {
            cx.tell(Weight::Story, || {
                let ladders = counted_as(standing, "ladder withstands", "ladders withstand");
                format!("{ladders} the Texians' heaving.")
            });
        }
        Ok(())
    }
}
