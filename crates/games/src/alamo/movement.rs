//! Steps 1 to 3: rolling for distance, and carrying out each seat's moves.

use sandtable_engine::{Context, Halt, Refusal, Seat, Throw, Weight, refuse};
use sandtable_table::{Length, Spot};
use sandtable_text::words::{capital, counted_as, those_counted};

use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, Step, TEXIAN};
use super::march::{Marcher, Progress};
use super::orders::{Gift, Sealed};
use super::passages::Umpire;
use super::{Alamo, State};

impl Alamo {
    /// Rolls how far each figure may go, and gives the seats that have anyone to move.
    pub(super) fn roll_to_move(
        &self,
        battle: &mut Battle,
        cx: &mut Context,
    ) -> Result<Vec<Seat>, Halt> {
        let can_move =
            |&seat: &Seat| self.men_of(battle, seat).any(|man| self.is_free(battle, man));
        let mut seats: Vec<_> =
            self.seats_in_turn(battle, battle.step.side()).filter(can_move).collect();
        battle.reach.fill(Length::ZERO);
        if battle.step == Step::MexicanMove {
            let throws = seats.iter().map(|&seat| Throw::new(self.rolls.column_move, seat, []));
            for (&seat, rolled) in seats.iter().zip(cx.throw_all(throws)?) {
                let reach = Length::inches(rolled.value().max(0));
                battle.reach[seat.index()] = reach;
                cx.tell_throw(Weight::Story, &rolled, || {
                    format!("{} may move {reach}\".", self.seat_name(seat))
                });
            }
        } else if !seats.is_empty() {
            let reach = self.roll_texian_move(battle, cx)?;
            battle.reach[..self.forces.sectors.len()].fill(reach);
            // A seat with a gun but no men may still have it moved by its neighbours' men.
            let gunners = |&seat: &Seat| battle.guns_of(seat).any(|gun| self.has_crew(battle, gun));
            let others: Vec<_> = self
                .seats_in_turn(battle, TEXIAN)
                .filter(|seat| !seats.contains(seat))
                .filter(gunners)
                .collect();
            seats.extend(others);
        }
        seats.retain(|seat| battle.reach[seat.index()] > Length::ZERO);
        Ok(seats)
    }

    fn roll_texian_move(&self, battle: &Battle, cx: &mut Context) -> Result<Length, Halt> {
        let (reacting, kept) = (battle.step == Step::ReactionMove, battle.reaction_dice);
        let dice =
            if reacting { kept } else { self.settings.texian_move_dice.saturating_sub(kept) };
        if dice == 0 {
            return Ok(Length::ZERO);
        }
        let rolled = cx.throw(Throw::new(self.rolls.texian_move, Seat(0), [dice as i64]))?;
        let reach = Length::inches(rolled.value().max(0));
        cx.tell_throw(Weight::Story, &rolled, || match reacting {
            true => format!("The Texians may react {reach}\"."),
            false => format!(
                "The Texians may move {reach}\", keeping {} to react.",
                counted_as(kept, "die", "dice")
            ),
        });
        Ok(reach)
    }

    #[inline(always)]
    pub(super) fn check_mover(&self, battle: &Battle, (piece, spot): Man) -> Result<(), Refusal> {
        let name = || capital(self.piece_name(battle, piece));
        if let Some(gun) = battle.gun_of(piece) {
            if !self.has_crew(battle, gun) {
                let crew = counted_as(self.crew_needed(gun), "free man", "free men");
                refuse!("{} needs {crew} beside it to move.", name());
            }
        } else if self.is_in_bed(battle, piece) {
            refuse!("{} cannot leave his bed.", name());
        } else if !self.is_free(battle, (piece, spot)) {
            refuse!("{} named there is in a melee, and nobody moves out of one.", name());
        }
        Ok(())
    }

    pub(super) fn check_goal(&self, seat: Seat, goal: Spot) -> Result<Spot, Refusal> {
        if self.side_of(seat) == TEXIAN && self.map.hazard(goal).near_corner {
            refuse!(
                "Texians may not come within {} of a column's corner.",
                self.settings.sally_limit.in_words()
            );
        }
        Ok(goal)
    }

    pub(super) fn make_moves(
        &self,
        state: &mut State,
        orders: Vec<(Seat, Sealed)>,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mut marcher = Marcher::new(self, &state.open, orders.iter().map(|(_, order)| order));
        for (seat, order) in &orders {
            let Sealed::Moves { marches, .. } = order else { continue };
            for march in marches {
                for piece in marcher.form_up(&state.open, march) {
                    marcher.advance(&mut state.open, *seat, march, piece, &mut Umpire::Dice(cx))?;
                    self.look_for_bowie(state, cx);
                }
            }
            self.tell_progress(&mut state.open, *seat, std::mem::take(&mut marcher.progress), cx);
        }
        for (seat, order) in orders {
            let Sealed::Moves { marches, gifts } = order else { continue };
            self.hand_over(&mut state.open, seat, &gifts, cx);
            state.desks[seat.index()].standing = marches;
        }
        if state.open.step == Step::MexicanMove {
            marcher.remember_obstacles(&mut state.open);
        } else {
            self.settle_in(&mut state.open, TEXIAN);
        }
        Ok(())
    }

    fn tell_progress(&self, battle: &mut Battle, seat: Seat, progress: Progress, cx: &mut Context) {
        let Progress { moved, guns, ladders_up, ladders_kept_off, held, inside, engaged } =
            progress;
        if battle.step == Step::ReactionMove {
            battle.tally.reaction_moves = battle.tally.reaction_moves.saturating_add(moved as u32);
        }
        if moved + guns + ladders_up + ladders_kept_off == 0 {
            return;
        }
        cx.tell(Weight::Story, || {
            let mexican = self.side_of(seat) == MEXICAN;
            let parts = [
                (moved, "man moves", "men move"),
                (guns, "gun moves or turns", "guns move or turn"),
                (held, "stops at a ditch or the abatis", "stop at a ditch or the abatis"),
                (ladders_up, "ladder goes up", "ladders go up"),
                (ladders_kept_off, "ladder is kept off", "ladders are kept off"),
                (if mexican { inside } else { 0 }, "gets inside the walls", "get inside the walls"),
                (engaged, "reaches the enemy", "reach the enemy"),
            ];
            format!("{}: {}.", self.seat_name(seat), those_counted(&parts).join(", "))
        });
    }

    pub(super) fn hand_over(
        &self,
        battle: &mut Battle,
        giver: Seat,
        gifts: &[Gift],
        cx: &mut Context,
    ) {
        for Gift { pieces, to } in gifts.iter().filter(|gift| !gift.pieces.is_empty()) {
            for &piece in pieces {
                match battle.gun_of(piece) {
                    Some(gun) => battle.guns[gun].seat = *to,
                    None => battle.figures[piece.index()].seat = *to,
                }
                cx.note(Rule::HandOver.id(), giver, None);
            }
            cx.tell(Weight::Story, || {
                let pieces = counted_as(pieces.len(), "piece", "pieces");
                format!("{} hands {pieces} to {}.", self.seat_name(giver), self.seat_name(*to))
            });
        }
    }
}
