//! Answering a browser's requests.

use sandtable_engine::{Order, Refusal, Seat, refuse};
use serde::Deserialize;

use super::registry::GuestId;
use super::{Failure, Table};
use crate::protocol::{Action, Message, Request};
use crate::store::{GivenBy, json};

const LONGEST_ID: usize = 64;
const MOST_TOKENS: usize = 300;

/// The request, or the refusal to send back.
pub(crate) fn read_request(bytes: &[u8]) -> Result<Request, String> {
    #[derive(Default, Deserialize)]
    struct Named {
        id: String,
    }
    serde_json::from_slice(bytes).map_err(|error| {
        let Named { id } = serde_json::from_slice(bytes).unwrap_or_default();
        unreadable(id, &error.to_string())
    })
}

pub(crate) fn unreadable(id: String, why: &str) -> String {
    json(&Message::Refused { id, reason: format!("That request cannot be read: {why}.") })
}

/// Who may make a request.
enum Right {
    Anyone,
    Holder(Seat),
    HolderOrMaster(Seat),
    Master,
}

impl Action {
    fn right(&self) -> Right {
        match self {
            Self::Hello { .. } | Self::Ping | Self::Luck => Right::Anyone,
            Self::RealDice { seat, .. } | Self::EnterDice { seat, .. } => {
                Right::HolderOrMaster(*seat)
            }
            Self::Preview { order: Order { seat, .. } }
            | Self::Order { order: Order { seat, .. }, .. }
            | Self::Suggest { seat, .. }
            | Self::Undo { seat }
            | Self::TakeOver { seat, .. }
            | Self::Throw { seat, .. }
            | Self::Rename { seat, .. } => Right::Holder(*seat),
            Self::Pause { .. }
            | Self::SetTiming { .. }
            | Self::ForceDefault { .. }
            | Self::HandOver { .. }
            | Self::EditOffers
            | Self::Edit { .. }
            | Self::RewindPoints
            | Self::Rewind { .. } => Right::Master,
        }
    }
}

impl Table {
    pub(super) fn answer(&mut self, guest: GuestId, request: Request) -> Result<Message, Failure> {
        let Request { id, action } = request;
        if !(1..=LONGEST_ID).contains(&id.len()) {
            refuse!("A request's id must be from 1 to {LONGEST_ID} bytes long.");
        }
        let by = self.check_right(guest, &action.right())?;
        let game = &mut self.game;
        match action {
            Action::Hello { tokens } => return self.greet(guest, id, tokens),
            Action::Preview { order } => {
                return Ok(Message::Preview { id, preview: game.play()?.preview(&order)? });
            }
            Action::Suggest { seat, style } => {
                let (order, why) = game.suggest(seat, style.as_deref())?;
                return Ok(Message::Suggestion { id, order, why });
            }
            Action::Luck => return Ok(Message::Luck { id, sides: game.luck() }),
            Action::EditOffers => {
                return Ok(Message::EditOffers { id, offers: game.play()?.edit_offers() });
            }
            Action::RewindPoints => {
                return Ok(Message::RewindPoints { id, points: game.rewind_points() });
            }
            Action::Ping => return Ok(Message::Done { id }),
            _ if game.has_done(&id) => return Ok(Message::Done { id }),
            Action::Order { .. } | Action::Undo { .. } | Action::EnterDice { .. }
                if game.standing.paused =>
            {
                refuse!("The game is paused.");
            }
            Action::Order { era, .. } if era != game.standing.era => {
                refuse!("That order is out of date: the game has been rewound.");
            }
            Action::Order { order, .. } => game.give(order, GivenBy::Person)?,
            Action::Undo { seat } => game.undo(seat)?,
            Action::TakeOver { seat, routine } => game.chair_mut(seat)?.routine = routine,
            Action::Rename { seat, name } => game.rename(seat, &name)?,
            Action::Throw { seat, handful, purpose } => game.throw(seat, &handful, &purpose)?,
            Action::RealDice { seat, real } => game.set_real_dice(seat, real, by)?,
            Action::EnterDice { seat, call, fall } => game.enter_dice(seat, &call, fall, by)?,
            Action::Pause { paused } => game.pause(paused)?,
            Action::SetTiming { timing } => game.set_timing(timing)?,
            Action::ForceDefault { seat } => game.give_default(seat, GivenBy::Master)?,
            Action::HandOver { seat, holder } => game.hand_over(seat, holder)?,
            Action::Edit { edit } => game.edit(edit)?,
            Action::Rewind { frame } => game.rewind(frame)?,
        }
        self.commit(Some(&id))?;
        Ok(Message::Done { id })
    }

    /// Says whether the guest acts as a seat's person or as the game master.
    fn check_right(&self, guest: GuestId, right: &Right) -> Result<GivenBy, Refusal> {
        let guest = self.guests.get(&guest);
        let holds = |seat| guest.is_some_and(|guest| guest.seats.contains(seat));
        let is_master = guest.is_some_and(|guest| guest.is_master);
        let keeper = self.game.setup.info.about.scorekeeper.as_ref();
        let keeps_score =
            keeper.is_some_and(|keeper| guest.is_some_and(|it| it.seats.contains(&keeper.seat)));
        match right {
            Right::Anyone => Ok(GivenBy::Person),
            Right::Holder(seat) | Right::HolderOrMaster(seat) if holds(seat) => Ok(GivenBy::Person),
            Right::HolderOrMaster(_) | Right::Master if is_master => Ok(GivenBy::Master),
            Right::HolderOrMaster(_) if keeps_score => Ok(GivenBy::Master),
            Right::Holder(_) | Right::HolderOrMaster(_) => refuse!("That seat is not yours."),
            Right::Master => refuse!("Only the game master can do that."),
        }
    }

    fn greet(
        &mut self,
        guest: GuestId,
        id: String,
        tokens: Vec<String>,
    ) -> Result<Message, Failure> {
        if tokens.len() > MOST_TOKENS {
            refuse!("A browser can hold at most {MOST_TOKENS} tokens for one game.");
        }
        let mut newly_opened = false;
        for seat in self.game.standing.seats_of(&tokens) {
            newly_opened |= !std::mem::replace(&mut self.game.chair_mut(seat)?.opened, true);
        }
        self.admit(guest, tokens);
        self.stalled = None;
        if newly_opened {
            self.commit(None)?;
        } else {
            self.tell_all(&[]);
        }
        let table = self.welcome(guest).ok_or_else(|| Refusal::new("You have left the table."))?;
        Ok(Message::Welcome { id, table })
    }
}
