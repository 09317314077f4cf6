use sandtable_table::{Length, Polygon};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::scene::{Guide, Piece, Surface};
use crate::{Act, Action, PieceId, Seat, Target};

/// What a seat is being asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Prompt {
    /// The question, as a sentence for the player.
    pub text: String,
    /// How much thought it deserves.
    pub kind: PromptKind,
    /// What an answer may be made of. Each thing offered is accepted, but not every combination.
    pub offers: Vec<Offer>,
    /// An answer that is always legal: the seat's standing orders, where it has any.
    pub default: Vec<Act>,
    /// Marks to draw while the player decides, such as the ground that is legal.
    #[serde(default)]
    pub guides: Vec<Guide>,
    /// The pieces that an offer names and that are not on the table. Their places mean nothing.
    #[serde(default)]
    pub tray: Vec<Piece>,
}

impl Prompt {
    /// A prompt with no guides, and nothing in its tray.
    pub fn new(
        text: impl Into<String>,
        kind: PromptKind,
        offers: Vec<Offer>,
        default: Vec<Act>,
    ) -> Self {
        Self { text: text.into(), kind, offers, default, guides: Vec::new(), tray: Vec::new() }
    }
}

/// How much thought a prompt deserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PromptKind {
    /// The player should be asked.
    Decision,
    /// The default will do, unless the player has asked to take such things over.
    Routine,
    /// A matter between the players and no part of the battle. Every bot gives the default.
    Agreement,
    /// The game does not wait for an answer, so no bot or clock gives one.
    Optional,
}

/// One kind of [`Act`] that a prompt accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "offer", rename_all = "snake_case")]
pub enum Offer {
    /// One of a few options.
    Choose {
        /// Names this offer in the answer.
        key: String,
        /// What is being chosen.
        text: String,
        /// The options.
        options: Vec<Choice>,
    },
    /// A whole number.
    Number {
        /// Names this offer in the answer.
        key: String,
        /// What the number counts.
        text: String,
        /// The least allowed.
        min: i64,
        /// The most allowed.
        max: i64,
    },
    /// Some of these pieces. Where none need be picked, it is a command such as "Turn about".
    Pick {
        /// Names this offer in the answer.
        key: String,
        /// What they are picked for.
        text: String,
        /// The pieces to pick from.
        pieces: Vec<PieceId>,
        /// The fewest allowed.
        min: usize,
        /// The most allowed.
        max: usize,
    },
    /// Moves of these pieces, each piece once. A prompt may have one for each reach.
    Move {
        /// The pieces that may move.
        pieces: Vec<PieceId>,
        /// How far each may go.
        reach: Length,
        /// The most moves in one answer, if there is a limit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        most: Option<usize>,
    },
    /// Any number of attacks by these pieces, each piece once.
    Target {
        /// What they would be doing.
        text: String,
        /// The pieces that may act.
        pieces: Vec<PieceId>,
        /// What at least one of them can reach.
        targets: Vec<Target>,
        /// Special ways of doing it.
        options: Vec<Choice>,
    },
    /// Placings of these pieces, each piece once.
    Place {
        /// What setting them down means, such as "Deploy".
        text: String,
        /// The pieces that may be set down.
        pieces: Vec<PieceId>,
        /// Ground on which any place is taken, as it is or as the nearest legal one. A piece may have
        /// an offer for each of several zones.
        zone: Polygon,
        /// The most placings in one answer, if there is a limit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        most: Option<usize>,
    },
    /// Things that are done at a tap: one [`Act::Choose`] is the whole answer.
    Buttons {
        /// Names this offer in the answer.
        key: String,
        /// What they have in common.
        text: String,
        /// A button each.
        options: Vec<Choice>,
        /// Whether they lie behind one more button, which bears `text`.
        folded: bool,
    },
    /// A few questions behind one button. An [`Act::Choose`] of one of its options, followed by one
    /// for each question that is answered, is the whole answer. With one option and no questions,
    /// it is done at a tap.
    Form {
        /// Names this offer in the answer.
        key: String,
        /// What kind of thing it is. Forms with one heading stand together.
        heading: String,
        /// The words on its button.
        text: String,
        /// Whom it concerns, if any one seat.
        seat: Option<Seat>,
        /// What is asked first.
        questions: Vec<FormQuestion>,
        /// What the options answer.
        last: String,
        /// A button each, which sends the form.
        options: Vec<Choice>,
    },
    /// A few words, such as a name.
    Text {
        /// Names this offer in the answer.
        key: String,
        /// What the words are for.
        text: String,
        /// The most characters allowed.
        longest: usize,
    },
    /// Any number of strokes on the table.
    Draw {
        /// Names this offer in the answer.
        key: String,
        /// What is being drawn.
        text: String,
        /// What there is to draw with.
        pens: Vec<Pen>,
    },
    /// Things that the rules name.
    Actions {
        /// Each, once for each piece that might do it.
        actions: Vec<Action>,
        /// Whether the answer is any number of them, to be carried out in order. The preview of
        /// such an answer [opens](crate::Preview::opened) what may follow, in place of these.
        many: bool,
        /// Whether the answer may stop here, with none or no more.
        may_pass: bool,
    },
}

/// Part of an [`Offer::Form`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FormQuestion {
    /// Names it in the answer.
    pub key: String,
    /// What is asked.
    pub text: String,
    /// The options.
    pub options: Vec<Choice>,
    /// The key of the option that is taken if none is given. Without one, it must be answered.
    pub usual: Option<String>,
}

/// Something to draw with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Pen {
    /// Names it in the answer.
    pub key: String,
    /// What it draws.
    pub text: String,
    /// What its mark looks like; none if it rubs out.
    pub surface: Option<Surface>,
    /// What it makes of the points that it is given.
    pub stroke: Stroke,
}

/// What a [`Pen`] makes of its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "stroke", rename_all = "snake_case")]
pub enum Stroke {
    /// They are the corners of an outline: three or more.
    Area,
    /// They are joined by a band: two or more.
    Line {
        /// How wide the band is.
        width: Length,
    },
    /// There is just one.
    Spot,
}

/// An option, with the words that a player sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Choice {
    /// Names it in the answer.
    pub key: String,
    /// What it means.
    pub text: String,
}

impl Choice {
    /// The option `key`, shown as `text`.
    pub fn new(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into() }
    }
}
