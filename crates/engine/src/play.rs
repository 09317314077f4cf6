use derive_more::{Display, From};
use sandtable_text::Diagnostic;

use crate::scene::Scene;
use crate::{
    DiceWanted, Edit, EditOffers, Event, FieldOfFire, Note, Order, Outcome, Preview, Prompt,
    PromptId, Refusal, Seat, Stage, ThrowId, Viewer,
};

/// A game in play, whatever game it is. People and bots alike play through this.
pub trait Play: Send {
    /// The turn and step.
    fn stage(&self) -> Stage;

    /// The seats that owe an order, in seat order. None while real dice are wanted.
    fn waiting(&self) -> Vec<(Seat, PromptId)>;

    /// The seats that owe no order but may give one, in seat order.
    fn listening(&self) -> Vec<(Seat, PromptId)>;

    /// What a seat is being asked, if anything.
    fn prompt(&self, seat: Seat) -> Option<Prompt>;

    /// The range and arc of a seat's pieces.
    fn fields_of_fire(&self, seat: Seat) -> Vec<FieldOfFire>;

    /// What a bot would order in that seat, if it owes an order. `style` counts its side's
    /// [`styles`](crate::SideInfo::styles). Asking changes nothing.
    fn suggest(&self, seat: Seat, style: usize) -> Option<Order> {
        Some(self.advise(seat, style)?.0)
    }

    /// The same, with a line that says why if the bot can give one.
    fn advise(&self, seat: Seat, style: usize) -> Option<(Order, Option<String>)>;

    /// Whether an order is legal, and what it would do.
    fn preview(&self, order: &Order) -> Result<Preview, Refusal>;

    /// Gives an order. One that is refused changes nothing.
    fn submit(&mut self, order: Order) -> Result<(), PlayError>;

    /// Whether the last order revealed anything, if the game keeps track of that.
    fn has_revealed(&self) -> Option<bool>;

    /// The real dice that must be typed in before play goes on.
    fn dice_wanted(&self) -> &[DiceWanted];

    /// What everyone may know of the order that waits for them, as far as it has got. These events
    /// come into the log when it is finished.
    fn events_so_far(&self) -> &[Event];

    /// Whether any die has been thrown or typed in for the order that waits.
    fn has_begun_to_throw(&self) -> bool;

    /// Drops the order that waits, and whatever has been typed in for it.
    fn withdraw(&mut self) -> Result<(), Refusal>;

    /// Types in the faces for one of [`Play::dice_wanted`], or for all its
    /// [`handfuls`](DiceWanted::handfuls).
    fn enter_dice(&mut self, id: ThrowId, faces: &[u64]) -> Result<(), PlayError>;

    /// Types in only what a throw came to, which must be one of its
    /// [`results`](crate::Scenario::results).
    fn enter_result(&mut self, id: ThrowId, result: &[i64]) -> Result<(), PlayError>;

    /// Has the seed throw whatever else the order that waits wants of a seat.
    fn throw_for(&mut self, seat: Seat) -> Result<(), PlayError>;

    /// The seats that throw real dice.
    fn real_dice(&self) -> &[Seat];

    /// Changes which seats throw real dice, from the next order on.
    fn set_real_dice(&mut self, seats: &[Seat]);

    /// The edits that the game master can make now.
    fn edit_offers(&self) -> EditOffers;

    /// Whether an edit would be taken. Asking changes nothing.
    fn check_edit(&self, edit: &Edit) -> Result<(), Refusal>;

    /// Makes a game master's edit, and logs it.
    fn edit(&mut self, edit: &Edit) -> Result<(), Refusal>;

    /// What there is to draw.
    fn scene(&self, viewer: Viewer) -> Scene;

    /// Everything that the viewer may know, as JSON whose shape is the game's own affair.
    fn view(&self, viewer: Viewer) -> String;

    /// The log, as far as the viewer may read it.
    fn events(&self, viewer: Viewer) -> Vec<&Event>;

    /// Takes the whole log so far, secrets included, for a caller that keeps it elsewhere.
    fn take_events(&mut self) -> Vec<Event>;

    /// Draws all later dice, and the bots' whims, from another seed.
    fn reseed(&mut self, seed: u64);

    /// Every use of a rule, since the game was started or resumed.
    fn notes(&self) -> &[Note];

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// A value for each of the scenario's [`metrics`](crate::About::metrics).
    fn metrics(&self) -> Vec<i64>;

    /// A copy to try things on, with the same dice to come and an empty log.
    fn fork(&self) -> Box<dyn Play>;

    /// The whole state, secrets and seed included, for [`resume`](crate::Scenario::resume).
    fn save(&self) -> String;

    /// Checks what must be true between orders, and says what is not.
    fn audit(&self) -> Result<(), String>;
}

/// Why an order or a throw was not taken.
#[derive(Clone, Debug, Display, From)]
pub enum PlayError {
    /// It is not allowed.
    Refused(Refusal),
    /// It is allowed, but a roll in the scenario's rules went wrong.
    Fault(Diagnostic),
}

impl std::error::Error for PlayError {}
