//! What the reserves do to the figures on the map.

use sandtable_engine::{Context, Halt, PieceId, Seat};

use super::about::Rule;
use super::battle::{Figure, MEXICAN, Rank, Stand};
use super::orders::Sealed;
use super::reserves::{self, Columns, Dead};
use super::victory::Score;
use super::{Alamo, State};

impl Alamo {
    /// Gives the seats whose units may come on.
    pub(super) fn ready_reserves(
        &self,
        state: &mut State,
        cx: &mut Context,
    ) -> Result<Vec<Seat>, Halt> {
        let mut columns = Recruits { alamo: self, state };
        let ready =
            reserves::ready_reserves(&mut columns, &self.settings, self.rolls.reserves, cx)?;
        Ok(ready.into_iter().map(|column| self.forces.seat_of(column)).collect())
    }

    pub(super) fn bring_reserves(
        &self,
        state: &mut State,
        orders: &[(Seat, Sealed)],
        cx: &mut Context,
    ) {
        let mut columns = Recruits { alamo: self, state };
        for column in 0..columns.count() {
            let Score { seat, name, waiting, .. } = columns.score(column);
            match orders.iter().find(|order| order.0 == seat) {
                Some((_, Sealed::Enter(true))) => reserves::enter(&mut columns, column, cx),
                Some(_) => reserves::tell_of_holding_back(name, waiting, cx),
                None => {}
            }
        }
    }
}

struct Recruits<'a> {
    alamo: &'a Alamo,
    state: &'a mut State,
}

impl Recruits<'_> {
    fn figures(&self, column: usize) -> impl Iterator<Item = (PieceId, &Figure)> {
        let ids = self.alamo.forces.numbers(self.score(column).seat);
        ids.map(|id| (PieceId(id as u16), &self.state.open.figures[id]))
    }

    fn fallen(&self, column: usize, rank: Rank) -> impl Iterator<Item = PieceId> {
        let fallen = move |figure: &Figure| figure.stand == Stand::Dead && figure.rank == rank;
        self.figures(column).filter_map(move |(id, figure)| fallen(figure).then_some(id))
    }

    fn note(&self, rule: Rule, column: usize, cx: &mut Context) {
        cx.note(rule.id(), self.score(column).seat, self.alamo.map.corners[column].point);
    }
}

impl Columns for Recruits<'_> {
    fn count(&self) -> usize {
        self.state.open.columns.len()
    }

    fn score(&self, column: usize) -> Score<'_> {
        self.alamo.score_of(&self.state.open, column)
    }

    fn dead(&self, column: usize) -> Dead {
        let figures = &self.state.open.figures[self.alamo.forces.numbers(self.score(column).seat)];
        figures.iter().filter(|it| it.stand == Stand::Dead).fold(
            Dead { men: 0, officers: 0 },
            |dead, it| Dead {
                men: dead.men + usize::from(it.rank == Rank::Regular),
                officers: dead.officers + usize::from(it.rank == Rank::Officer),
            },
        )
    }

    fn withdraw_officer(&mut self, column: usize, cx: &mut Context) -> bool {
        let (alamo, seat) = (self.alamo, self.score(column).seat);
        let (battle, ground) = (&mut self.state.open, &alamo.map.ground);
        let corner = alamo.map.corners[column].point;
        let officers =
            alamo.men_of(battle, seat).filter(|&(id, _)| battle.figure(id).rank == Rank::Officer);
        let Some((id, spot)) =
            officers.min_by_key(|&(_, spot)| ground.point(spot).distance(corner))
        else {
            return false;
        };
        alamo.take_off(battle, id, Stand::Dead);
        battle.tally.dead[MEXICAN.index()] += 1;
        cx.note(Rule::OfficerWithdrawn.id(), seat, ground.point(spot));
        true
    }

    fn form_unit(&mut self, column: usize, of: Dead, cx: &mut Context) {
        let officers = self.fallen(column, Rank::Officer).take(of.officers);
        let unit: Vec<_> =
            officers.chain(self.fallen(column, Rank::Regular).take(of.men)).collect();
        let (seat, battle) = (self.score(column).seat, &mut self.state.open);
        let counts = &mut battle.columns[column];
        (counts.markers, counts.waiting) = (counts.markers + 1, counts.waiting + 1);
        counts.units = counts.units.checked_add(1).unwrap_or(1);
        for (nth, id) in unit.into_iter().enumerate() {
            let rank = if nth == 0 { Rank::Officer } else { Rank::Regular };
            battle.figures[id.index()] =
                Figure { stand: Stand::Waiting, ..Figure::new(rank, seat, counts.units) };
        }
        self.note(Rule::Marker, column, cx);
    }

    fn has_rolled(&mut self, column: usize, _: &[u64], cx: &mut Context) {
        let battle = &mut self.state.open;
        (battle.quiet_turns, battle.tally.gate_rolls) = (0, battle.tally.gate_rolls + 1);
        self.note(Rule::ReserveRoll, column, cx);
    }

    fn bring_on(&mut self, column: usize) -> bool {
        let comes = |figure: &Figure| {
            figure.stand == Stand::Waiting
                || (figure.stand == Stand::Dead && figure.rank == Rank::Sapper)
        };
        let mut men: Vec<_> =
            self.figures(column).filter_map(|(id, figure)| comes(figure).then_some(id)).collect();
        let (seat, battle) = (self.score(column).seat, &mut self.state.open);
        men.sort_by_key(|&id| battle.figure(id).unit);
        if !self.alamo.enter_at_corner(battle, column, &men) {
            return false;
        }
        for &id in &men {
            let figure = &mut battle.figures[id.index()];
            (figure.came_over, figure.held_by) = (false, 0);
        }
        // They are new men, and know nothing of the orders that their figures had.
        men.sort_unstable();
        for march in &mut self.state.desks[seat.index()].standing {
            march.pieces.retain(|piece| men.binary_search(piece).is_err());
        }
        battle.columns[column].waiting = 0;
        true
    }
}
