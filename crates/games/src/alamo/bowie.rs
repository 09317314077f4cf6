//! Bowie: on his feet, or hidden in a sickroom until a Mexican walks in.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_engine::{Context, Halt, PieceId, Refusal, Seat, Throw, Weight, refuse};
use sandtable_table::{RegionId, Spot};
use sandtable_text::words::capital;

use super::about::Rule;
use super::battle::{Battle, Stand, TEXIAN};
use super::orders::Sealed;
use super::{Alamo, State};

impl Alamo {
    pub(super) fn bowie(&self) -> Option<PieceId> {
        self.forces.patient.map(|hero| PieceId(hero as u16))
    }

    #[inline]
    pub(super) fn is_in_bed(&self, battle: &Battle, id: PieceId) -> bool {
        battle.bedridden && self.bowie() == Some(id)
    }

    pub(super) fn is_bowie_hidden(&self, battle: &Battle) -> bool {
        self.bowie().is_some_and(|bowie| battle.figure(bowie).stand == Stand::Hidden)
    }

    /// Gives the seat that must choose his room, if he is ill.
    pub(super) fn roll_for_bowie(
        &self,
        battle: &mut Battle,
        cx: &mut Context,
    ) -> Result<Option<Seat>, Halt> {
        let Some(bowie) = self.bowie() else { return Ok(None) };
        let (seat, name) = (battle.figure(bowie).seat, &self.forces.heroes[bowie.index()].name);
        let fit = cx.throw(Throw::new(self.rolls.bowie_fit, seat, []))?;
        if fit.is_true() {
            cx.note(Rule::BowieFit.id(), seat, None);
            cx.tell_throw(Weight::Headline, &fit, || {
                format!("{name} is on his feet, and will fight.")
            });
            return Ok(None);
        }
        cx.tell_throw(Weight::Headline, &fit, || format!("{name} lies ill in one of the rooms."));
        battle.bedridden = true;
        self.take_off(battle, bowie, Stand::Hidden);
        Ok(Some(seat))
    }

    /// A room's key is its place in the map's list of rooms.
    pub(super) fn check_room(&self, key: &str) -> Result<RegionId, Refusal> {
        match key.parse().ok().and_then(|room: usize| self.map.rooms.get(room)) {
            Some(&room) => Ok(room),
            None => refuse!("Choose one of the rooms."),
        }
    }

    /// A room's outline, with its name.
    pub(super) fn room_on_map(&self, room: RegionId) -> Guide {
        let name = self.map.region_name(room);
        let text = capital(name.strip_prefix("the ").unwrap_or(name));
        Guide {
            text,
            shape: Shape::Area { outline: self.map.outline(room) },
            tone: Tone::Plain,
            seat: None,
        }
    }

    pub(super) fn put_bowie_to_bed(
        &self,
        state: &mut State,
        orders: &[(Seat, Sealed)],
        cx: &mut Context,
    ) {
        if let (Some(bowie), &[(_, Sealed::Room(room))]) = (self.bowie(), orders) {
            state.secrets[TEXIAN.index()].bowies_room = Some(room);
            let name = self.piece_name(&state.open, bowie);
            cx.confide(TEXIAN, || format!("{name}'s bed is in {}.", self.map.region_name(room)));
        }
    }

    /// Puts him on the table if a Mexican has been in his room.
    #[inline]
    pub(super) fn look_for_bowie(&self, state: &mut State, cx: &mut Context) {
        let Some((bowie, bed)) = self.reveal_bowie(state) else { return };
        let battle = &state.open;
        cx.note(Rule::BowieFound.id(), battle.figure(bowie).seat, self.map.ground.point(bed));
        cx.tell(Weight::Headline, || {
            format!(
                "{} is found in his bed, {}.",
                self.piece_name(battle, bowie),
                self.map.whereabouts(bed)
            )
        });
    }

    /// In a room too full for his bed, he is found as soon as there is space.
    #[inline]
    pub(super) fn reveal_bowie(&self, state: &mut State) -> Option<(PieceId, Spot)> {
        let (bowie, battle) = (self.bowie()?, &mut state.open);
        let room = state.secrets[TEXIAN.index()].bowies_room?;
        if !battle.searched[room.index()] || !self.is_bowie_hidden(battle) {
            return None;
        }
        let bed = self.bed_in(battle, room)?;
        self.set_down(battle, bowie, bed);
        Some((bowie, bed))
    }

    pub(super) fn bed_in(&self, battle: &Battle, room: RegionId) -> Option<Spot> {
        self.map.ground.spread(self.map.middle(room)).find(|&spot| battle.crowd.is_free(spot))
    }
}
