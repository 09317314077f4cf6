//! Giving orders, and taking them back.
//!
//! A game is its last snapshot and the orders since. A snapshot is taken whenever an order throws a
//! die or may have revealed something, so the orders since it are just those that can be undone.

use std::mem;

use sandtable_engine::{Order, Play, PlayError, Refusal, Seat, Side, Weight, refuse};

use super::history::FrameDraft;
use super::{Engine, Game};
use crate::protocol::Fall;
use crate::store::{GivenBy, JournalEntry, Pending};

/// A snapshot is taken after this many orders, whatever they were.
const MOST_PENDING: usize = 100;

impl Game {
    pub(crate) fn give(&mut self, order: Order, by: GivenBy) -> Result<(), Refusal> {
        let pending = submit(&mut *self.engine_mut()?.play, order.clone(), by)?;
        let mut draft = self.draft_frame();
        let snapshot = self.is_final(order.seat, &draft);
        let name = self.seat_name(order.seat);
        match by {
            GivenBy::Clock => {
                draft.tell(Weight::Story, format!("Time is up for {name}, whose orders stand."));
            }
            GivenBy::Master => {
                let text = format!("The game master gives the default order for {name}.");
                draft.tell(Weight::Headline, text);
            }
            GivenBy::Person | GivenBy::Bot | GivenBy::Standing => {}
        }
        let withdrawable = by == GivenBy::Person && self.can_withdraw_a_roll();
        self.standing.rolling = withdrawable.then(|| order.clone());
        self.standing.pending.push(pending);
        self.unsaved.journal.push(JournalEntry::Order { order, by });
        self.record(draft, snapshot);
        Ok(())
    }

    /// Gives the order that stands if the seat says nothing, or throws the dice that it owes.
    pub(crate) fn give_default(&mut self, seat: Seat, by: GivenBy) -> Result<(), Refusal> {
        if self.owes_dice(seat) {
            return self.settle(seat, Fall::Server, by);
        }
        let play = self.play()?;
        let id = play.waiting().into_iter().find(|asked| asked.0 == seat);
        let Some(((_, id), prompt)) = id.zip(play.prompt(seat)) else {
            refuse!("The game is not waiting for that seat.");
        };
        let mut order = Order { seat, prompt: id, acts: prompt.default };
        if matches!(by, GivenBy::Clock | GivenBy::Master) && self.would_make_a_secret(&order) {
            order = self.suggest(seat, None)?.0;
        }
        self.give(order, by)
    }

    /// Everyone is told when a default is forced, and anyone may know what a default is. So a bot
    /// must choose instead where the order is one that hides something.
    fn would_make_a_secret(&self, order: &Order) -> bool {
        let Ok(Engine { scenario, play }) = &self.engine else { return false };
        let Some(mut trial) = scenario.has_secrets().then(|| play.fork()) else { return false };
        // An order that stopped for real dice would not get as far as telling its secret.
        trial.set_real_dice(&[]);
        let side = self.side_of(order.seat);
        trial.submit(order.clone()).is_ok() && trial.take_events().iter().any(|it| it.only == side)
    }

    /// What a bot would order, and why if it can say. With no `style`, it is the side's first.
    pub(crate) fn suggest(
        &self,
        seat: Seat,
        style: Option<&str>,
    ) -> Result<(Order, Option<String>), Refusal> {
        let engine = self.engine.as_ref().map_err(Refusal::clone)?;
        let style = super::seating::find_style(engine.scenario.about(), seat, style)?;
        let order = engine.play.advise(seat, style);
        order.ok_or_else(|| Refusal::new("The game is not waiting for an order from you."))
    }

    /// Whether the order just given is past undoing.
    ///
    /// This reads nothing secret, since a player sees the answer. Unless a game says when it reveals
    /// something: where it has secrets, even
    /// finding a room empty reveals something, so any visible order counts. Where it has none, a
    /// visible order may still have unsealed another side's.
    fn is_final(&self, seat: Seat, draft: &FrameDraft) -> bool {
        let Ok(engine) = &self.engine else { return true };
        let pending = &self.standing.pending;
        let opposed = pending.iter().any(|it| self.side_of(it.order.seat) != self.side_of(seat));
        draft.has_dice()
            || self.is_halted()
            || engine.play.has_revealed().unwrap_or_else(|| {
                draft.shows_anything() && (engine.scenario.has_secrets() || opposed)
            })
            || engine.play.outcome().is_some()
            || pending.len() >= MOST_PENDING
    }

    fn side_of(&self, seat: Seat) -> Option<Side> {
        self.setup.info.about.seats.get(seat.index()).map(|info| info.side)
    }

    /// The order that the seat can take back, if any.
    pub(crate) fn undoable(&self, seat: Seat) -> Option<&Order> {
        let rolling = self.standing.rolling.as_ref().filter(|order| order.seat == seat);
        rolling.or_else(|| self.without_last(seat).map(|(order, _)| order))
    }

    /// The seat's last order, and the orders that would be left without it.
    ///
    /// Orders given beside it stay. Those that followed from it go too, if they were made for its
    /// own side by a bot or a standing order; any other puts it past undoing.
    fn without_last(&self, seat: Seat) -> Option<(&Order, Vec<&Pending>)> {
        let pending = &self.standing.pending;
        let at =
            pending.iter().rposition(|it| it.order.seat == seat && it.by == GivenBy::Person)?;
        let (mut kept, mut beside) = (Vec::from_iter(&pending[..at]), pending[at].beside.clone());
        for later in &pending[at + 1..] {
            let automatic = matches!(later.by, GivenBy::Bot | GivenBy::Standing);
            if let Some(place) = beside.iter().position(|&other| other == later.order.seat) {
                beside.swap_remove(place);
                kept.push(later);
            } else if !automatic || self.side_of(later.order.seat) != self.side_of(seat) {
                return None;
            }
        }
        self.engine.is_ok().then_some((&pending[at].order, kept))
    }

    pub(crate) fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.standing.rolling.as_ref().is_some_and(|order| order.seat == seat) {
            return self.withdraw_the_roll(seat);
        }
        let Some(((_, kept), base)) = self.without_last(seat).zip(self.standing.base) else {
            refuse!("There is no order to take back: an order stands after a roll or a reveal.");
        };
        let mut engine = self.engine_at(base)?;
        let count = kept.len();
        let pending = give_again(&mut *engine.play, kept);
        let thrown = engine.play.take_events().iter().any(|event| event.dice.is_some());
        if thrown || !engine.play.dice_wanted().is_empty() || pending.len() < count {
            refuse!("That order cannot be taken back, since later orders rest on it.");
        }
        (self.engine, self.standing.pending) = (Ok(engine), pending);
        self.unsaved.journal.push(JournalEntry::Undo { seat });
        self.announce(Weight::Story, format!("{} takes back an order.", self.seat_name(seat)));
        Ok(())
    }

    /// Brings a game that is at its last snapshot up to date. If the rules have been mended since,
    /// an order may no longer be legal: its seat is then asked again.
    pub(super) fn give_pending_again(&mut self) {
        let Ok(engine) = &mut self.engine else { return };
        let stored = mem::take(&mut self.standing.pending);
        self.standing.pending = give_again(&mut *engine.play, &stored);
        let thrown = engine.play.take_events().iter().any(|event| event.dice.is_some());
        let ended = engine.play.outcome().is_some();
        let halted = !stored.is_empty() && self.is_halted();
        let changed = thrown || halted || ended || self.standing.pending.len() < stored.len();
        let mut draft = self.draft_frame();
        if changed {
            draft.tell(Weight::Headline, "The game goes on under a newer version of its rules.");
        }
        self.record(draft, changed);
    }
}

fn submit(play: &mut dyn Play, order: Order, by: GivenBy) -> Result<Pending, Refusal> {
    let others = play.waiting().into_iter().map(|(seat, _)| seat);
    let beside = others.filter(|&seat| seat != order.seat).collect();
    play.submit(order.clone()).map_err(not_taken)?;
    Ok(Pending { order, by, beside })
}

pub(super) fn not_taken(error: PlayError) -> Refusal {
    match error {
        PlayError::Refused(refusal) => refusal,
        PlayError::Fault(fault) => {
            Refusal::new(format!("The scenario's rules have a fault.\n{fault}"))
        }
    }
}

/// Gives those of the orders that are legal, and returns them.
fn give_again<'a>(
    play: &mut dyn Play,
    orders: impl IntoIterator<Item = &'a Pending>,
) -> Vec<Pending> {
    orders.into_iter().filter_map(|it| submit(play, it.order.clone(), it.by).ok()).collect()
}
