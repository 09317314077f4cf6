//! What happens without anyone asking: bots, prompts that pass by themselves, and clocks.

use std::mem;
use std::time::{Duration, Instant};

use sandtable_engine::{Offer, Prompt, PromptId, PromptKind, Refusal, Seat, Weight, refuse};

use super::{Failure, Table};
use crate::game::aside_in;
use crate::protocol::{Ask, Call, Fall, Frame, Holder};
use crate::store::GivenBy;

/// What one seat is being asked, and for how long it has been.
#[derive(Default)]
pub(super) struct Desk {
    pub(super) waiting: bool,
    /// A person's prompt, whether or not it will pass by itself.
    ask: Option<Ask>,
    /// The real dice that it owes. Nobody is asked for an order meanwhile.
    pub(super) call: Option<Call>,
    clock: Clock,
}

/// What a clock is timing.
#[derive(PartialEq)]
enum Owed {
    /// With the era.
    Order(u32, PromptId),
    /// The call's id.
    Dice(String),
}

/// The time spent on one prompt. It is kept when the order is given, so an undo buys no more.
#[derive(Default)]
struct Clock {
    owed: Option<Owed>,
    spent: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    /// It starts afresh for something new, and for a person who has yet to open his link.
    fn time(&mut self, owed: Owed, opened: bool) {
        if self.owed.as_ref() != Some(&owed) || !opened {
            *self = Self { owed: Some(owed), ..Self::default() };
        }
    }

    fn run(&mut self, running: bool, now: Instant) {
        self.spent += self.running_since.map_or(Duration::ZERO, |since| now - since);
        self.running_since = running.then_some(now);
    }
}

/// A player's own throws do not count, or he could hold up the bots for as long as he liked.
pub(super) fn is_worth_a_look(frame: &Frame) -> bool {
    let mut events = frame.events.iter().filter(|event| aside_in(event).is_none());
    let told = events.any(|it| it.weight > Weight::Detail && it.only.is_none());
    told || !frame.change.is_empty()
}

fn has_anything_to_decide(prompt: &Prompt) -> bool {
    prompt.offers.iter().any(|offer| match offer {
        Offer::Choose { options, .. } => options.len() > 1,
        Offer::Number { min, max, .. } => min < max,
        Offer::Pick { pieces, min, max, .. } => *max > 0 && *min < pieces.len(),
        Offer::Move { pieces, .. } | Offer::Place { pieces, .. } => !pieces.is_empty(),
        Offer::Target { pieces, targets, .. } => !pieces.is_empty() && !targets.is_empty(),
        // Even a lone button waits to be pressed: it says that the player is ready.
        Offer::Buttons { options, .. } | Offer::Form { options, .. } => !options.is_empty(),
        Offer::Text { .. } | Offer::Draw { .. } | Offer::Actions { .. } => true,
    })
}

impl Table {
    /// Finds out what each seat is being asked. A prompt is worded again only if it is new, or
    /// `all` says that the table has changed beneath it.
    pub(super) fn refresh_desks(&mut self, all: bool) {
        let (play, standing) = (self.game.play().ok(), &self.game.standing);
        let waiting = play.map(|play| play.waiting()).unwrap_or_default();
        let listening = play.map(|play| play.listening()).unwrap_or_default();
        for ((seat, chair), desk) in standing.seats().zip(&mut self.desks) {
            desk.call = self.game.call(seat);
            if let Some(call) = &desk.call {
                desk.clock.time(Owed::Dice(call.id.clone()), chair.opened);
            }
            let own = |asked: &&(Seat, PromptId)| asked.0 == seat;
            let id = waiting.iter().chain(&listening).find(own).map(|asked| asked.1);
            let was_waiting = mem::replace(&mut desk.waiting, waiting.iter().any(|it| own(&it)));
            let (Some(id), Some(play), Holder::Person { .. }) = (id, play, &chair.holder) else {
                desk.ask = None;
                continue;
            };
            if all
                || was_waiting != desk.waiting
                || desk.ask.as_ref().is_none_or(|ask| ask.id != id)
            {
                let (era, fields_of_fire) = (standing.era, play.fields_of_fire(seat));
                desk.ask = play.prompt(seat).map(|prompt| Ask { id, era, prompt, fields_of_fire });
            }
            desk.clock.time(Owed::Order(standing.era, id), chair.opened);
        }
    }

    /// The prompt that waits for the seat's person, unless it will pass by itself.
    pub(super) fn ask(&self, seat: Seat) -> Option<&Ask> {
        let ask = self.desks[seat.index()].ask.as_ref()?;
        let wanted = ask.prompt.kind != PromptKind::Routine
            || self.game.standing.chairs[seat.index()].routine;
        (wanted && has_anything_to_decide(&ask.prompt)).then_some(ask)
    }

    fn is_going(&self) -> bool {
        !self.game.standing.paused && self.stalled.is_none() && self.unsaveable.is_none()
    }

    /// A clock waits for its person to open his link, and stops when everyone has gone home.
    pub(super) fn set_clocks_running(&mut self) {
        let (now, standing) = (Instant::now(), &self.game.standing);
        let players = self.guests.values().any(|guest| !guest.seats.is_empty() || guest.is_master);
        let timed = self.is_going() && players && standing.timing.clock_seconds.is_some();
        for (seat, chair) in standing.seats() {
            let running = timed && chair.opened && self.waits_for_a_person(seat);
            self.desks[seat.index()].clock.run(running, now);
        }
    }

    /// When the seat's clock runs out, if it is running.
    pub(super) fn deadline(&self, seat: Seat) -> Option<Instant> {
        let allowed = Duration::from_secs(self.game.standing.timing.clock_seconds?.into());
        let clock = &self.desks[seat.index()].clock;
        Some(clock.running_since? + allowed.saturating_sub(clock.spent))
    }

    /// When the table will give the seat's order for it.
    fn due(&self, seat: Seat) -> Option<Instant> {
        let desk = &self.desks[seat.index()];
        if !self.is_going() || (!desk.waiting && desk.call.is_none()) {
            return None;
        }
        if self.waits_for_a_person(seat) {
            return self.deadline(seat);
        }
        Some(self.shown + Duration::from_millis(self.game.standing.timing.pace_ms.into()))
    }

    /// A rewind can bring back a call for a seat that has since given up real dice.
    fn waits_for_a_person(&self, seat: Seat) -> bool {
        let desk = &self.desks[seat.index()];
        (desk.call.is_some() && self.game.standing.chairs[seat.index()].real_dice)
            || (desk.waiting && self.ask(seat).is_some())
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        let retry = self.unsaveable.as_ref().map(|(_, retry)| *retry);
        self.game.standing.seats().filter_map(|(seat, _)| self.due(seat)).chain(retry).min()
    }

    /// Gives the orders that are due, as far as the first that shows anything.
    pub(super) fn act_for_the_absent(&mut self) -> Result<(), Failure> {
        self.check_bots_are_getting_somewhere()?;
        let now = Instant::now();
        let seats = self.game.standing.seats().map(|(seat, _)| seat);
        let due: Vec<_> =
            seats.filter(|&seat| self.due(seat).is_some_and(|at| at <= now)).collect();
        let mut result = Ok(());
        for seat in due {
            result = self.act_for(seat);
            if result.is_err() || self.game.has_unsaved_frames() {
                break;
            }
        }
        self.commit(None)?;
        Ok(result?)
    }

    fn act_for(&mut self, seat: Seat) -> Result<(), Refusal> {
        let by = if self.waits_for_a_person(seat) { GivenBy::Clock } else { GivenBy::Standing };
        if self.desks[seat.index()].call.is_some() {
            return self.game.settle(seat, Fall::Server, by);
        }
        if self.game.play()?.waiting().iter().all(|asked| asked.0 != seat) {
            return Ok(());
        }
        match &self.game.standing.chairs[seat.index()].holder {
            Holder::Bot { style } => {
                let order = self.game.suggest(seat, Some(style));
                let given = order.and_then(|(order, _)| self.game.give(order, GivenBy::Bot));
                given.or_else(|_| self.game.give_default(seat, GivenBy::Bot))
            }
            Holder::Person { .. } => self.game.give_default(seat, by),
        }
    }

    /// Bots left to themselves could otherwise fill the disk.
    fn check_bots_are_getting_somewhere(&self) -> Result<(), Refusal> {
        let (standing, limit) = (&self.game.standing, self.game.setup.info.about.turn_limit);
        let bots_alone = standing.chairs.iter().all(|chair| chair.token.is_none());
        if standing.stage.turn > limit && (bots_alone || self.guests.is_empty()) {
            refuse!("The bots have stopped, with no result after turn {limit}.");
        }
        Ok(())
    }
}
