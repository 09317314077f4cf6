//! Step 7: the dead form new units, and come on again.

use sandtable_engine::{Context, Halt, PieceId, Seat, Throw, Weight};

use super::about::{Rule, counted};
use super::battle::{Battle, Figure, MEXICAN, Rank, Stand};
use super::{Alamo, State};

impl Alamo {
    pub(super) fn bring_reserves(&self, state: &mut State, cx: &mut Context) -> Result<(), Halt> {
        let battle = &mut state.open;
        let (mut entering, mut rolling) = (Vec::new(), Vec::new());
        for column in 0..battle.columns.len() {
            self.recycle(battle, column, cx);
            let counts = battle.columns[column];
            if counts.waiting >= self.settings.units_to_enter {
                let must_roll = counts.markers >= self.settings.reserve_roll_markers;
                if must_roll { &mut rolling } else { &mut entering }.push(column);
            }
        }
        let throws = rolling
            .iter()
            .map(|&column| Throw::new(self.rolls.reserves, self.forces.seat_of(column), []));
        for (&column, rolled) in rolling.iter().zip(cx.throw_all(throws)?) {
            let seat = self.forces.seat_of(column);
            (battle.quiet_turns, battle.tally.gate_rolls) = (0, battle.tally.gate_rolls + 1);
            cx.note(Rule::ReserveRoll.id(), seat, self.map.corners[column].point);
            cx.tell_throw(Weight::Story, &rolled, || {
                let verdict = if rolled.is_true() { "they come on" } else { "they hang back" };
                format!("{} rolls for his reserves, and {verdict}.", self.seat_name(seat))
            });
            entering.extend(rolled.is_true().then_some(column));
        }
        for column in entering {
            self.enter(state, column, cx);
        }
        Ok(())
    }

    fn ids_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = PieceId> + use<> {
        self.forces.numbers(seat).map(|id| PieceId(id as u16))
    }

    /// Forms every unit that the column's dead allow, with a casualty marker for each.
    fn recycle(&self, battle: &mut Battle, column: usize, cx: &mut Context) {
        let (seat, size) = (self.forces.seat_of(column), self.settings.unit_men);
        let (mut men, mut officers) = (Vec::with_capacity(self.forces.column_size), Vec::new());
        for id in self.ids_of(seat).rev().filter(|&id| battle.figure(id).stand == Stand::Dead) {
            match battle.figure(id).rank {
                Rank::Regular => men.push(id),
                Rank::Officer => officers.push(id),
                _ => {}
            }
        }
        let mut formed = 0;
        loop {
            let officer = if self.settings.promote_officers {
                (men.len() + officers.len() > size).then(|| officers.pop().or_else(|| men.pop()))
            } else {
                (men.len() >= size)
                    .then(|| officers.pop().or_else(|| self.withdraw_officer(battle, column, cx)))
            };
            let Some(officer) = officer.flatten() else { break };
            let ranks: Vec<_> =
                (0..size).filter_map(|_| men.pop().or_else(|| officers.pop())).collect();
            self.form_unit(battle, column, officer, &ranks);
            cx.note(Rule::Marker.id(), seat, self.map.corners[column].point);
            formed += 1;
        }
        if formed > 0 {
            cx.tell(Weight::Story, || {
                let (units, markers) =
                    (counted(formed, "unit", "units"), battle.columns[column].markers);
                format!(
                    "{} recycles {units}, and has {}.",
                    self.seat_name(seat),
                    counted(markers, "marker", "markers")
                )
            });
        }
    }

    fn form_unit(&self, battle: &mut Battle, column: usize, officer: PieceId, men: &[PieceId]) {
        let counts = &mut battle.columns[column];
        (counts.markers, counts.waiting) = (counts.markers + 1, counts.waiting + 1);
        counts.units = counts.units.checked_add(1).unwrap_or(1);
        let recruit = |rank| Figure {
            stand: Stand::Waiting,
            ..Figure::new(rank, self.forces.seat_of(column), counts.units)
        };
        battle.figures[officer.index()] = recruit(Rank::Officer);
        men.iter().for_each(|id| battle.figures[id.index()] = recruit(Rank::Regular));
    }

    /// Takes off the officer nearest the column's corner, who counts as dead.
    fn withdraw_officer(
        &self,
        battle: &mut Battle,
        column: usize,
        cx: &mut Context,
    ) -> Option<PieceId> {
        let (seat, corner, ground) =
            (self.forces.seat_of(column), self.map.corners[column].point, &self.map.ground);
        let officers =
            self.men_of(battle, seat).filter(|&(id, _)| battle.figure(id).rank == Rank::Officer);
        let (id, spot) = officers.min_by_key(|&(_, spot)| ground.point(spot).distance(corner))?;
        self.take_off(battle, id, Stand::Dead);
        battle.tally.dead[MEXICAN.index()] += 1;
        cx.note(Rule::OfficerWithdrawn.id(), seat, ground.point(spot));
        cx.tell(Weight::Detail, || {
            format!("{} withdraws an Officer to lead a new unit.", self.seat_name(seat))
        });
        Some(id)
    }

    /// Brings on all the units that wait, and the dead Sappers with them.
    fn enter(&self, state: &mut State, column: usize, cx: &mut Context) {
        let (battle, seat) = (&mut state.open, self.forces.seat_of(column));
        let comes = |figure: &Figure| {
            figure.stand == Stand::Waiting
                || (figure.stand == Stand::Dead && figure.rank == Rank::Sapper)
        };
        let mut men: Vec<_> = self.ids_of(seat).filter(|&id| comes(battle.figure(id))).collect();
        men.sort_by_key(|&id| battle.figure(id).unit);
        if !self.enter_at_corner(battle, column, &men) {
            return;
        }
        for &id in &men {
            let figure = &mut battle.figures[id.index()];
            (figure.came_over, figure.held_by) = (false, 0);
        }
        // They are new men, and know nothing of the orders that their figures had.
        men.sort_unstable();
        for march in &mut state.desks[seat.index()].standing {
            march.pieces.retain(|piece| men.binary_search(piece).is_err());
        }
        let units = std::mem::take(&mut battle.columns[column].waiting);
        cx.tell(Weight::Story, || {
            format!(
                "{} brings on {}.",
                self.seat_name(seat),
                counted(units, "fresh unit", "fresh units")
            )
        });
    }
}
