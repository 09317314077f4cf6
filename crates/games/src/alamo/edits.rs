//! The game master's changes by hand.

use sandtable_engine::{CounterRange, Edit, EditOffers, LostPiece, PieceId, Refusal, refuse};
use sandtable_table::Place;
use sandtable_text::words::capital;

use super::battle::{Battle, MEXICAN, Rank, Stand, Step};
use super::scenario::Calibre;
use super::{Alamo, State};

/// No counter can be set higher.
pub(super) const MOST: i64 = 10_000;

/// How the keys of the counters that can be set begin. The others follow from the table.
const SETTABLE: [&str; 4] = ["markers.", "vp.", "ladders.", "big_shots."];

const UNPICKED: &str = "Wait until the losses have been picked.";

impl Alamo {
    pub(super) fn offer_edits(&self, battle: &Battle) -> EditOffers {
        let keys = self.counters(battle).into_iter().map(|counter| counter.key);
        let keys = keys.filter(|key| SETTABLE.iter().any(|start| key.starts_with(start)));
        let counters = keys.map(|key| CounterRange::new(key, 0..=MOST)).collect();
        let mut offers = EditOffers { counters, ..EditOffers::default() };
        if !battle.losses.is_empty() {
            return EditOffers { wait: Some(UNPICKED.to_owned()), ..offers };
        }
        for id in (0..(battle.figures.len() + battle.guns.len()) as u16).map(PieceId) {
            let stand = stand_of(battle, id);
            if matches!(stand, Some(Stand::At(_))) {
                offers.removable.push(id);
            }
            if self.awaits_set_up(battle, id) {
                continue;
            } else if battle.spot_of(id).is_some() {
                offers.movable.push(id);
            } else if stand == Some(Stand::Dead) {
                let (name, seat) = (self.piece_label(battle, id), battle.figure(id).seat);
                offers.restorable.push(LostPiece { id, name, seat });
            }
        }
        offers
    }

    /// A Mexican who was set down now might find Bowie's room before it is chosen.
    fn awaits_set_up(&self, battle: &Battle, piece: PieceId) -> bool {
        battle.step == Step::BowiesRoom
            && battle.owner_of(piece).is_some_and(|seat| self.side_of(seat) == MEXICAN)
    }

    pub(super) fn edit_by_hand(&self, state: &mut State, edit: &Edit) -> Result<String, Refusal> {
        let battle = &mut state.open;
        let text = match *edit {
            Edit::SetCounter { ref key, value } => self.set_counter(battle, key, value)?,
            _ if !battle.losses.is_empty() => refuse!("{UNPICKED}"),
            Edit::Move { piece, to } if battle.spot_of(piece).is_some() => {
                format!("moves {}", self.put_by_hand(battle, piece, to)?)
            }
            Edit::Restore { piece, at } if stand_of(battle, piece) == Some(Stand::Dead) => {
                let dead =
                    &mut battle.tally.dead[battle.figures[piece.index()].rank.side().index()];
                *dead = dead.saturating_sub(1);
                format!("restores {}", self.put_by_hand(battle, piece, at)?)
            }
            Edit::Remove { piece } if matches!(stand_of(battle, piece), Some(Stand::At(_))) => {
                self.take_off(battle, piece, Stand::Dead);
                battle.tally.dead[battle.figure(piece).rank.side().index()] += 1;
                format!("removes {}", self.piece_name(battle, piece))
            }
            Edit::Move { .. } => refuse!("Only a piece on the table can be moved."),
            Edit::Restore { .. } => {
                refuse!("Only a dead figure that has not been recycled can be restored.")
            }
            Edit::Remove { .. } => refuse!("Only a figure on the table can be removed."),
        };
        let found = self
            .reveal_bowie(state)
            .map(|(bowie, _)| format!(" {} is found there.", self.piece_name(&state.open, bowie)));
        Ok(format!("The game master {text}.{}", found.unwrap_or_default()))
    }

    fn put_by_hand(
        &self,
        battle: &mut Battle,
        piece: PieceId,
        place: Place,
    ) -> Result<String, Refusal> {
        let (wanted, here) = (self.spot_near(place)?, battle.spot_of(piece));
        let room = self
            .map
            .ground
            .spread(wanted)
            .find(|&spot| Some(spot) == here || battle.crowd.is_free(spot));
        let Some(spot) = room else {
            refuse!("There is no room {}.", self.map.whereabouts(wanted))
        };
        if let Some(seat) = battle.owner_of(piece) {
            self.check_goal(seat, spot)?;
        }
        if self.awaits_set_up(battle, piece) {
            refuse!(
                "{} must wait until the Texians have set up.",
                capital(self.piece_name(battle, piece))
            );
        }
        self.set_down(battle, piece, spot);
        if let Some(figure) = battle.figures.get_mut(piece.index()) {
            (figure.came_over, figure.held_by) = (false, 0);
            if matches!(figure.rank, Rank::Regular | Rank::Officer | Rank::Sapper) {
                battle.searched[self.map.ground.region(spot).index()] = true;
            }
        }
        Ok(format!("{}, now {}", self.piece_name(battle, piece), self.map.whereabouts(spot)))
    }

    fn set_counter(&self, battle: &mut Battle, key: &str, value: i64) -> Result<String, Refusal> {
        if !(0..=MOST).contains(&value) {
            refuse!("A counter can be from 0 to {MOST}.");
        }
        let (what, whose) = key.split_once('.').unwrap_or((key, ""));
        let column = self.forces.columns.iter().position(|column| column.key == whose);
        let has_big_shots = |&gun: &usize| {
            self.forces.guns.get(gun).is_some_and(|gun| gun.calibre == Calibre::EighteenPounder)
        };
        match (what, column, whose.parse().ok().filter(has_big_shots)) {
            ("markers", Some(column), _) => battle.columns[column].markers = value as usize,
            ("vp", Some(column), _) => battle.columns[column].points = value,
            ("ladders", Some(column), _) => battle.columns[column].ladders = value as usize,
            ("big_shots", _, Some(gun)) => battle.guns[gun].big_shots = value as usize,
            _ => refuse!("Only a column's markers, points and ladders, and big shots, can be set."),
        }
        let counter = self.counters(battle).into_iter().find(|counter| counter.key == key);
        let name = counter.map_or(key.to_owned(), |counter| match counter.seat {
            Some(seat) => format!("{}'s {}", self.seat_name(seat), counter.label.to_lowercase()),
            None => format!("the {}", counter.label.to_lowercase()),
        });
        Ok(format!("sets {name} to {value}"))
    }
}

fn stand_of(battle: &Battle, piece: PieceId) -> Option<Stand> {
    battle.figures.get(piece.index()).map(|figure| figure.stand)
}
