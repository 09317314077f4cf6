//! The messages of a table's WebSocket, `/api/games/{id}/socket`.

use sandtable_engine::scene::Scene;
use sandtable_engine::{
    Edit, EditOffers, Event, FieldOfFire, Order, Outcome, Preview, Prompt, PromptId, Seat,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Bookmark, Call, Fall, Frame, Handful, Holder, Links, RewindPoint, ScenarioInfo, SideLuck,
    Stage, Timing,
};

/// What a browser sends. Each gets exactly one answer with the same `id`, after any update that
/// it caused.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Request {
    /// Up to 64 bytes, random, and new for each request. One that changes the game may be sent
    /// again after a lost connection: it is applied once, and answered `done` each time.
    pub id: String,
    /// What is wanted.
    #[serde(flatten)]
    pub action: Action,
}

/// What a [`Request`] wants.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "TableAction")]
pub enum Action {
    /// Comes first, and may come again with other tokens. Answered by `welcome`.
    Hello {
        /// Any of the game's seat tokens and the game master's. With none, this is a spectator.
        tokens: Vec<String>,
    },
    /// Does nothing, to show that the line is alive. Answered by `done`.
    Ping,
    /// Asks what an order would do. Answered by `preview`, or by `refused` with why it is barred.
    Preview {
        /// The order.
        order: Order,
    },
    /// Asks what a bot would order. Answered by `suggestion`.
    Suggest {
        /// A seat that is being asked.
        seat: Seat,
        /// The key of one of its side's styles; by default the first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        style: Option<String>,
    },
    /// Gives an order. It has been saved by the time that `done` comes.
    Order {
        /// The order.
        order: Order,
        /// The `era` of the ask that it answers.
        era: u32,
    },
    /// Takes back the order that is in the seat's `undo`, and any call for dice that it made.
    Undo {
        /// The seat.
        seat: Seat,
    },
    /// Says whether a seat is to be asked its routine prompts, or they are to pass by themselves.
    TakeOver {
        /// The seat.
        seat: Seat,
        /// Whether to ask.
        routine: bool,
    },
    /// Names the person in a seat.
    Rename {
        /// The seat.
        seat: Seat,
        /// Up to 40 characters.
        name: String,
    },
    /// Throws dice into the log, for the players to act on. Orders given before it then stand.
    Throw {
        /// The seat that throws.
        seat: Seat,
        /// What it throws.
        handful: Handful,
        /// What the throw is for: up to 80 characters, or empty.
        #[serde(default)]
        purpose: String,
    },
    /// For a seat or the game master: says whether the seat throws real dice, from the next order
    /// on. If not, what it owes is thrown for it.
    RealDice {
        /// The seat.
        seat: Seat,
        /// Whether it does.
        real: bool,
    },
    /// For a seat, the scorekeeper or the game master: answers the seat's `call`. This cannot be undone.
    EnterDice {
        /// The seat.
        seat: Seat,
        /// The call's `id`.
        call: String,
        /// How the dice fell.
        fall: Fall,
    },
    /// Asks how lucky each side has been. Answered by `luck`.
    Luck,
    /// For the game master: stops or restarts orders, bots and clocks.
    Pause {
        /// Whether the game is to be paused.
        paused: bool,
    },
    /// For the game master: changes the pace and the clock.
    SetTiming {
        /// The new timing.
        timing: Timing,
    },
    /// For the game master: gives a slow seat's default order, or has its dice thrown for it.
    ForceDefault {
        /// A seat that is waited for.
        seat: Seat,
    },
    /// For the game master: hands a seat to a bot, or to a newcomer with a new link. Either way
    /// the old link stops working.
    HandOver {
        /// The seat.
        seat: Seat,
        /// Who takes it.
        holder: Holder,
    },
    /// For the game master: asks which edits he can make now. Answered by `edit_offers`.
    EditOffers,
    /// For the game master: moves, removes or restores a piece, or sets a counter.
    Edit {
        /// The change.
        edit: Edit,
    },
    /// For the game master: asks where the game can be rewound to. Answered by `rewind_points`.
    RewindPoints,
    /// For the game master: goes back, with new dice from there on, and pauses the game.
    Rewind {
        /// A frame that can be rewound to.
        frame: u32,
    },
}

/// What the server sends.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// Answers `hello` with the whole table, which replaces whatever the browser had.
    Welcome {
        /// The request's id.
        id: String,
        /// The table.
        table: Box<Welcome>,
    },
    /// Something has changed.
    Update {
        /// What has happened since the last message, in order; perhaps nothing.
        frames: Vec<Frame>,
        /// How things stand after them.
        status: Status,
        /// This browser's own part, if it has changed.
        you: Option<Box<You>>,
    },
    /// The scene and the log must be replaced, because a seat was taken from this browser and it
    /// may now see less.
    Reset {
        /// The table.
        table: Box<Welcome>,
    },
    /// The game's series has begun, changed or ended, and should be fetched again.
    SeriesChanged,
    /// A request was carried out.
    Done {
        /// The request's id.
        id: String,
    },
    /// A request was not carried out, and nothing has changed.
    Refused {
        /// The request's id; empty if it could not be read.
        id: String,
        /// Why, as a sentence for the player.
        reason: String,
    },
    /// Answers `preview`.
    Preview {
        /// The request's id.
        id: String,
        /// What the order would do.
        preview: Preview,
    },
    /// Answers `suggest`. Nothing has been ordered.
    Suggestion {
        /// The request's id.
        id: String,
        /// The bot's order.
        order: Order,
        /// Why it is the best, if the bot can say.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        why: Option<String>,
    },
    /// Answers `luck`.
    Luck {
        /// The request's id.
        id: String,
        /// Each side's, in order.
        sides: Vec<SideLuck>,
    },
    /// Answers `edit_offers`.
    EditOffers {
        /// The request's id.
        id: String,
        /// The edits that would be taken.
        offers: EditOffers,
    },
    /// Answers `rewind_points`.
    RewindPoints {
        /// The request's id.
        id: String,
        /// The oldest first.
        points: Vec<RewindPoint>,
    },
    /// The game does not exist, or has been deleted. The socket closes; do not reconnect.
    Gone {
        /// Why, as a sentence.
        reason: String,
    },
}

/// A whole table, as one browser may know it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Welcome {
    /// The scenario.
    pub info: ScenarioInfo,
    /// What there is to draw.
    pub scene: Scene,
    /// The log so far. Lines of `detail` go back only to the turn before this; a replay has all.
    pub log: Vec<Event>,
    /// Where the game master can rewind to, in order. Later ones come as frames.
    pub bookmarks: Vec<Bookmark>,
    /// How things stand.
    pub status: Status,
    /// This browser's own part.
    pub you: You,
    /// Those of the tokens sent that open nothing, or no longer do.
    pub dead_tokens: Vec<String>,
}

/// How things stand, as everyone may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Status {
    /// The turn and step.
    pub stage: Stage,
    /// Each seat, in order.
    pub seats: Vec<SeatStatus>,
    /// Whether the game master has paused the game.
    pub paused: bool,
    /// The pace and the clock.
    pub timing: Timing,
    /// How many browsers hold no seat.
    pub spectators: u32,
    /// The result, once the game is over.
    pub outcome: Option<Outcome>,
    /// Why play cannot go on, if so: a fault in the rules, a full disk, or a record that can only
    /// be watched.
    pub trouble: Option<String>,
    /// While dice are called for, the last few lines that the order will add to the log.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub so_far: Vec<Event>,
}

/// How one seat stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SeatStatus {
    /// Who is in it.
    pub holder: Holder,
    /// Whether a browser with its token is connected.
    pub present: bool,
    /// Whether the game waits for its order, or for its dice.
    pub waiting: bool,
    /// The milliseconds that were left on its clock when this was sent, if one is running.
    pub clock_ms: Option<u32>,
    /// Whether it throws real dice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub real_dice: bool,
    /// The real dice that it is to throw now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
}

/// What is one browser's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct You {
    /// The seats that it holds, in order.
    pub seats: Vec<YourSeat>,
    /// The links, if it is the game master's.
    pub master: Option<Links>,
}

/// A seat, as its holder knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct YourSeat {
    /// Which seat.
    pub seat: Seat,
    /// What it is being asked. A prompt that will pass by itself is not shown.
    pub ask: Option<Ask>,
    /// Its last order, if that can still be taken back.
    pub undo: Option<Order>,
    /// Whether it is asked its routine prompts.
    pub routine: bool,
}

/// A prompt that waits for a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Ask {
    /// The `prompt` of the order that answers it.
    pub id: PromptId,
    /// Counts the game's rewinds, after which prompt ids come round again.
    pub era: u32,
    /// The question, its offers and its default.
    pub prompt: Prompt,
    /// The range and arc of the seat's pieces.
    pub fields_of_fire: Vec<FieldOfFire>,
}
