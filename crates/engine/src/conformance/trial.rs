//! A game under test, which checks after each order whatever is always promised.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::{Suite, Verdict};
use crate::{About, Event, Order, Play, PromptId, PromptKind, Seat, Setup, Viewer};

pub(super) struct Trial<'a> {
    pub(super) suite: Suite<'a>,
    pub(super) play: Box<dyn Play>,
    pub(super) orders: usize,
    answered: BTreeSet<(Seat, PromptId)>,
    /// How many events [`Trial::news`] has given.
    read: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn start(suite: Suite<'a>, setup: Setup) -> Verdict<Self> {
        let play = suite.scenario.start(setup).map_err(|fault| format!("no start: {fault}"))?;
        Self::take_up(suite, play)
    }

    pub(super) fn narrated(suite: Suite<'a>) -> Verdict<Self> {
        Self::start(suite, Setup::narrated(suite.seed, 0))
    }

    pub(super) fn take_up(suite: Suite<'a>, play: Box<dyn Play>) -> Verdict<Self> {
        let trial = Self { suite, play, orders: 0, answered: BTreeSet::new(), read: 0 };
        trial.check_position()?;
        Ok(trial)
    }

    /// Swaps the game for one resumed from its save.
    pub(super) fn save_and_resume(&mut self) -> Verdict {
        let saved = self.play.save();
        let resumed = self.suite.scenario.resume(&saved);
        self.play = resumed.map_err(|error| self.fault(format!("no resuming: {error}")))?;
        self.read = 0;
        self.require(self.play.save() == saved, "a resumed game saves differently")
    }

    pub(super) fn about(&self) -> &'a About {
        self.suite.scenario.about()
    }

    /// A complaint, with where the game had got to.
    pub(super) fn fault(&self, what: impl Display) -> String {
        let stage = self.play.stage();
        format!("{what} (turn {}, {}, after {} orders)", stage.turn, stage.step, self.orders)
    }

    pub(super) fn require(&self, truth: bool, otherwise: impl Display) -> Verdict {
        if truth { Ok(()) } else { Err(self.fault(otherwise)) }
    }

    /// The first seat that is waited for, while the game is still to be followed.
    pub(super) fn next_seat(&self) -> Option<Seat> {
        let followed = self.orders < self.suite.most_orders
            && self.play.stage().turn <= self.about().turn_limit;
        self.play.waiting().first().map(|&(seat, _)| seat).filter(|_| followed)
    }

    /// The seats that are waited for, and then those that are listened to.
    pub(super) fn asked(&self) -> Vec<(Seat, PromptId)> {
        [self.play.waiting(), self.play.listening()].concat()
    }

    pub(super) fn side(&self, seat: Seat) -> &crate::SideInfo {
        &self.about().sides[self.about().seats[seat.index()].side.index()]
    }

    pub(super) fn suggestion(&self, seat: Seat, style: usize) -> Verdict<Order> {
        self.play.suggest(seat, style).ok_or_else(|| self.fault("a seat's bot has no order"))
    }

    /// The order of the bot that this seed deals to the seat. A side's seats get different styles.
    pub(super) fn bot_order(&self, seat: Seat) -> Verdict<Order> {
        let dealt = (self.suite.seed % 1_000) as usize + seat.index();
        self.suggestion(seat, self.side(seat).quick_style(dealt))
    }

    /// Gives an order that must be taken.
    pub(super) fn give(&mut self, order: &Order) -> Verdict {
        if let Err(error) = self.play.submit(order.clone()) {
            return Err(self.fault(format!("an order was not taken: {error} {order:?}")));
        }
        self.orders += 1;
        self.answered.insert((order.seat, order.prompt));
        self.check_position()
    }

    pub(super) fn check_position(&self) -> Verdict {
        self.play.audit().map_err(|why| self.fault(format!("the audit failed: {why}")))?;
        let asked = self.asked();
        let going = !self.play.waiting().is_empty() || !self.play.dice_wanted().is_empty();
        let over = self.play.outcome().is_some();
        self.require(going || over, "a dead end: no result, and nobody is waited for")?;
        self.require(!over || (!going && asked.is_empty()), "the game is over, and still waits")?;
        let repeated = asked.iter().any(|asked| self.answered.contains(asked));
        self.require(!repeated, "a seat is given a prompt id that it has already answered")
    }

    /// Asks for everything that a screen would show, none of which may panic.
    pub(super) fn check_showing(&self) -> Verdict {
        for viewer in self.viewers() {
            let pieces = self.play.scene(viewer).pieces;
            let ids: BTreeSet<_> = pieces.iter().map(|piece| piece.id).collect();
            self.require(ids.len() == pieces.len(), "two pieces in a scene have one id")?;
        }
        for (seat, _) in self.play.waiting() {
            let asks = self.play.prompt(seat).is_some_and(|prompt| !prompt.text.is_empty());
            self.require(asks, "a seat is waited for, and is asked nothing")?;
        }
        for (seat, _) in self.asked() {
            let optional = self.play.prompt(seat).is_some_and(|it| it.kind == PromptKind::Optional);
            let waited_for = self.play.waiting().iter().any(|asked| asked.0 == seat);
            self.require(optional != waited_for, "a prompt is wrong about being optional")?;
        }
        let measured = self.play.metrics().len() == self.about().metrics.len();
        self.require(measured, "the metrics are not the ones declared")
    }

    fn viewers(&self) -> impl Iterator<Item = Viewer> + use<> {
        self.about().all_seats().map(Viewer::Seat).chain([Viewer::Spectator, Viewer::Umpire])
    }

    /// The events since this was last called.
    pub(super) fn news(&mut self) -> Vec<Event> {
        let events = self.play.events(Viewer::Umpire);
        let from = std::mem::replace(&mut self.read, events.len());
        events[from..].iter().map(|&event| event.clone()).collect()
    }

    /// Everything that an order could change.
    pub(super) fn fingerprint(&self) -> (String, usize, usize) {
        (self.play.save(), self.play.events(Viewer::Umpire).len(), self.play.notes().len())
    }

    /// The game's own state, without the seed or the dice that it waits for.
    pub(super) fn state(&self) -> String {
        let mut saved = self.play.save();
        // The envelope holds no game's keys before the state, which it puts last.
        saved.split_off(saved.find("\"state\":").unwrap_or(0))
    }
}
