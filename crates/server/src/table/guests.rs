//! The browsers at a table, and what each is told.

use std::time::Instant;

use sandtable_engine::Seat;

use super::Table;
use super::registry::{GuestId, Outbox};
use crate::picture::{FullFrame, Picture, Sides};
use crate::protocol::{Message, SeatStatus, Status, Welcome, You, YourSeat};
use crate::store::json;
use crate::token;

/// How much is told of an order that waits for real dice.
const LINES_SO_FAR: usize = 3;

pub(super) struct Guest {
    /// None once it has fallen too far behind. Its browser then reconnects, and starts afresh.
    outbox: Option<Outbox>,
    tokens: Vec<String>,
    pub(super) seats: Vec<Seat>,
    pub(super) is_master: bool,
    sides: Sides,
    /// What it was last told; nothing until it has said hello.
    told: Option<(Status, You)>,
}

impl Guest {
    pub(super) fn new(outbox: Outbox) -> Self {
        let (tokens, seats, sides) = Default::default();
        Self { outbox: Some(outbox), tokens, seats, is_master: false, sides, told: None }
    }

    pub(super) fn send(&mut self, message: String) {
        self.outbox.take_if(|outbox| outbox.try_send(message).is_err());
    }
}

impl Table {
    /// Lets a guest in with these tokens, in place of any that it had. It must then be welcomed.
    pub(super) fn admit(&mut self, id: GuestId, tokens: Vec<String>) {
        let (standing, info) = (&self.game.standing, &self.game.setup.info);
        if let Some(guest) = self.guests.get_mut(&id) {
            guest.seats = standing.seats_run_by(&tokens, info);
            guest.sides = standing.sides_of(&tokens, info);
            guest.is_master = token::is_among(&standing.master, &tokens);
            (guest.tokens, guest.told) = (tokens, None);
        }
    }

    pub(super) fn welcome(&mut self, id: GuestId) -> Option<Box<Welcome>> {
        let (guest, history) = (self.guests.get(&id)?, &self.game.history);
        let standing = &self.game.standing;
        let dead = guest.tokens.iter().filter(|&token| {
            let token = std::slice::from_ref(token);
            standing.seats_of(token).is_empty() && !token::is_among(&standing.master, token)
        });
        let welcome = Welcome {
            info: self.game.setup.info.clone(),
            scene: history.picture.scene(&guest.sides),
            log: guest.sides.events(&history.log),
            bookmarks: history.bookmarks.all.clone(),
            status: self.status(),
            you: self.you(guest),
            dead_tokens: dead.cloned().collect(),
        };
        self.guests.get_mut(&id)?.told = Some((welcome.status.clone(), welcome.you.clone()));
        Some(Box::new(welcome))
    }

    /// Sends each guest whatever is new to it. `news` must have been saved.
    pub(super) fn tell_all(&mut self, news: &[(Picture, FullFrame)]) {
        let unseated = self.unseat();
        self.set_clocks_running();
        let status = self.status();
        let (status_json, mut frames_json) = (json(&status), Vec::<(Sides, String)>::new());
        for id in Vec::from_iter(self.guests.keys().copied()) {
            let guest = &self.guests[&id];
            let Some((old_status, old_you)) = &guest.told else { continue };
            let you = self.you(guest);
            let you_json = json(&Some(&you).filter(|you| *you != old_you));
            if news.is_empty() && *old_status == status && you == *old_you {
                continue;
            }
            // Frames are the bulk of an update, so they are written once for each audience.
            let at = frames_json.iter().position(|it| it.0 == guest.sides).unwrap_or_else(|| {
                let frames = news.iter().map(|(before, it)| before.next_frame(it, &guest.sides));
                frames_json.push((guest.sides.clone(), json(&Vec::from_iter(frames))));
                frames_json.len() - 1
            });
            let frames = &frames_json[at].1;
            if let Some(guest) = self.guests.get_mut(&id) {
                guest.told = Some((status.clone(), you));
                guest.send(format!(
                    r#"{{"type":"update","frames":{frames},"status":{status_json},"you":{you_json}}}"#
                ));
            }
        }
        for id in unseated {
            if let Some((table, guest)) = self.welcome(id).zip(self.guests.get_mut(&id)) {
                guest.send(json(&Message::Reset { table }));
            }
        }
    }

    pub(super) fn tell_the_welcomed(&mut self, message: &Message) {
        let welcomed = self.guests.values_mut().filter(|guest| guest.told.is_some());
        welcomed.for_each(|guest| guest.send(json(message)));
    }

    /// Takes from guests the seats whose tokens have died, and says which guests those are.
    fn unseat(&mut self) -> Vec<GuestId> {
        let (standing, info) = (&self.game.standing, &self.game.setup.info);
        let changed = self.guests.iter().filter(|(_, it)| {
            it.seats != standing.seats_run_by(&it.tokens, info)
                || it.sides != standing.sides_of(&it.tokens, info)
        });
        let changed: Vec<_> = changed.map(|(&id, guest)| (id, guest.tokens.clone())).collect();
        let ids = changed.iter().map(|(id, _)| *id).collect();
        changed.into_iter().for_each(|(id, tokens)| self.admit(id, tokens));
        ids
    }

    fn status(&self) -> Status {
        let (standing, now) = (&self.game.standing, Instant::now());
        let seats = standing.seats().map(|(seat, chair)| SeatStatus {
            holder: chair.holder.clone(),
            present: self.guests.values().any(|guest| guest.seats.contains(&seat)),
            waiting: self.desks[seat.index()].waiting || self.desks[seat.index()].call.is_some(),
            real_dice: chair.real_dice,
            call: self.desks[seat.index()].call.clone(),
            clock_ms: self.deadline(seat).map(|at| (at - now).as_millis() as u32),
        });
        let unplayable = self.game.play().err().filter(|_| standing.outcome.is_none());
        let unsaveable = self.unsaveable.as_ref().map(|(why, _)| why);
        let held_up = unsaveable.or(self.stalled.as_ref()).cloned();
        let so_far = self.game.play().map_or(&[][..], |play| play.events_so_far());
        Status {
            so_far: so_far[so_far.len().saturating_sub(LINES_SO_FAR)..].to_vec(),
            stage: standing.stage.clone(),
            seats: seats.collect(),
            paused: standing.paused,
            timing: standing.timing,
            spectators: self.guests.values().filter(|guest| guest.seats.is_empty()).count() as u32,
            outcome: standing.outcome.clone(),
            trouble: unplayable.map(|why| why.to_string()).or(held_up),
        }
    }

    fn you(&self, guest: &Guest) -> You {
        let seats = guest.seats.iter().map(|&seat| YourSeat {
            seat,
            ask: self.ask(seat).cloned(),
            undo: self.game.undoable(seat).cloned(),
            routine: self.game.standing.chairs[seat.index()].routine,
        });
        You { seats: seats.collect(), master: guest.is_master.then(|| self.game.links()) }
    }
}
