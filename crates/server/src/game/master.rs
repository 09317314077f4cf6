//! The game master's powers. Each use is logged for everyone.

use sandtable_engine::{Edit, Refusal, Seat, Weight};

use super::{Game, seating};
use crate::protocol::{Holder, Timing};
use crate::store::{Chair, GivenBy, JournalEntry};

impl Game {
    pub(crate) fn pause(&mut self, paused: bool) -> Result<(), Refusal> {
        self.check_is_not_over()?;
        if std::mem::replace(&mut self.standing.paused, paused) != paused {
            let verb = if paused { "pauses the game" } else { "lets play go on" };
            self.announce(Weight::Story, format!("The game master {verb}."));
        }
        Ok(())
    }

    pub(crate) fn set_timing(&mut self, timing: Timing) -> Result<(), Refusal> {
        let old = std::mem::replace(&mut self.standing.timing, seating::check_timing(timing)?);
        if old.pace_ms != timing.pace_ms {
            let seconds = f64::from(timing.pace_ms) / 1000.0;
            self.announce(Weight::Detail, format!("The game master sets the pace to {seconds} s."));
        }
        if old.clock_seconds != timing.clock_seconds {
            let what = match timing.clock_seconds {
                Some(seconds) => format!("sets the clock to {seconds} s for each order"),
                None => "stops the clock".to_owned(),
            };
            self.announce(Weight::Story, format!("The game master {what}."));
        }
        Ok(())
    }

    pub(crate) fn hand_over(&mut self, seat: Seat, holder: Holder) -> Result<(), Refusal> {
        let holder = seating::check_holder(&self.setup.info.about, seat, holder)?;
        let whom = match &holder {
            Holder::Person { name } if name.is_empty() => "a newcomer, with a new link".to_owned(),
            Holder::Person { name } => format!("{name}, with a new link"),
            Holder::Bot { style } => format!("a bot ({style})"),
        };
        if matches!(holder, Holder::Bot { .. })
            && self.play().is_ok_and(|it| it.outcome().is_none())
        {
            self.set_real_dice(seat, false, GivenBy::Master)?;
        }
        // Whoever keeps the score does so for every seat that has nobody else.
        let info = &self.setup.info;
        let keeps_score = info.about.scorekeeper.as_ref().is_some_and(|it| it.seat == seat);
        let new = Chair::new(holder);
        let others = self.standing.scorekeepers_seats(info).into_iter();
        for seat in others.filter(|_| keeps_score && new.token.is_some()).chain([seat]) {
            let chair = self.chair_mut(seat)?;
            *chair = Chair { real_dice: chair.real_dice, ..new.clone() };
        }
        let text = format!("The game master hands {} to {whom}.", self.seat_name(seat));
        self.announce(Weight::Headline, text);
        Ok(())
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        self.engine_mut()?.play.edit(&edit)?;
        self.unsaved.journal.push(JournalEntry::Edit { edit });
        let draft = self.draft_frame();
        self.record(draft, true);
        Ok(())
    }
}
