//! What is kept of a game. These are stored formats: a change to one needs a new version of the
//! database and of exported files.

use itertools::Itertools;
use sandtable_dice::Setting;
use sandtable_engine::{Edit, Order, Outcome, Scenario, Seat};
use sandtable_text::{Diagnostic, Source};
use serde::{Deserialize, Serialize};

use super::Enrolment;
use crate::picture::{FullFrame, Sides};
use crate::protocol::{Fall, Holder, ScenarioInfo, Stage, Timing};
use crate::{Catalogue, ScenarioTexts, token};

/// What is fixed when a game begins.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameSetup {
    /// The version of Sandtable that began it.
    pub(crate) sandtable: String,
    pub(crate) scenario: String,
    pub(crate) rules: String,
    /// The key and the text of each that its rules use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) used: Vec<(String, String)>,
    pub(crate) settings: Vec<Setting>,
    /// Enough to watch the game without loading its rules.
    pub(crate) info: ScenarioInfo,
}

impl GameSetup {
    pub(crate) fn load(&self, catalogue: &Catalogue) -> Result<Scenario, Diagnostic> {
        catalogue.load(&self.texts(catalogue), &self.settings)
    }

    /// Nobody can mend a slip in a saved game's rules, so any that would be refused for one are
    /// [taken at their word](Source::literal).
    pub(crate) fn texts(&self, catalogue: &Catalogue) -> ScenarioTexts {
        let used = self.used.iter().map(|(key, text)| (key.clone(), Source::new(key, text)));
        let texts = ScenarioTexts {
            scenario: Source::new("scenario.toml", &*self.scenario),
            rules: Source::new("rules.dice", &*self.rules).using(used),
        };
        match catalogue.load(&texts, &self.settings) {
            Ok(_) => texts,
            Err(_) => ScenarioTexts { rules: texts.rules.literal(), ..texts },
        }
    }
}

/// How a game stands. It is written whole at each change.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) master: String,
    pub(crate) chairs: Vec<Chair>,
    pub(crate) paused: bool,
    pub(crate) timing: Timing,
    /// How many rewinds there have been.
    pub(crate) era: u32,
    pub(crate) stage: Stage,
    pub(crate) outcome: Option<Outcome>,
    /// The frame of the last snapshot. An imported record that can only be watched has none.
    pub(crate) base: Option<u32>,
    /// The orders since that snapshot. None of them threw a die or revealed anything.
    pub(crate) pending: Vec<Pending>,
    /// The order that waits for real dice, if it may still be taken back.
    #[serde(default)]
    pub(crate) rolling: Option<Order>,
}

impl Standing {
    pub(crate) fn new(holders: Vec<Holder>, timing: Timing, paused: bool) -> Self {
        Self {
            master: token::secret(),
            chairs: holders.into_iter().map(Chair::new).collect(),
            paused,
            timing,
            era: 0,
            stage: Stage::default(),
            outcome: None,
            base: None,
            pending: Vec::new(),
            rolling: None,
        }
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        (0..=u8::MAX).map(Seat).zip(&self.chairs)
    }

    pub(crate) fn holders(&self) -> Vec<Holder> {
        self.chairs.iter().map(|chair| chair.holder.clone()).collect()
    }

    pub(crate) fn real_dice(&self) -> Vec<Seat> {
        self.seats().filter(|(_, chair)| chair.real_dice).map(|(seat, _)| seat).collect()
    }

    /// Any seat that the game lacks is passed over.
    pub(crate) fn set_real_dice(&mut self, seats: &[Seat]) {
        for (seat, chair) in (0..=u8::MAX).map(Seat).zip(&mut self.chairs) {
            chair.real_dice = seats.contains(&seat);
        }
    }

    /// The seats that these tokens open.
    pub(crate) fn seats_of(&self, tokens: &[String]) -> Vec<Seat> {
        let opens = |it: &Chair| it.token.as_ref().is_some_and(|it| token::is_among(it, tokens));
        self.seats().filter(|(_, chair)| opens(chair)).map(|(seat, _)| seat).collect()
    }

    /// The seats that these tokens give orders for. In a game with no map, the game master's also
    /// runs the scorekeeper's, on whatever device it is opened.
    pub(crate) fn seats_run_by(&self, tokens: &[String], info: &ScenarioInfo) -> Vec<Seat> {
        let mut seats = self.seats_of(tokens);
        if token::is_among(&self.master, tokens) {
            seats.extend(self.scorekeepers_seats(info));
        }
        seats.into_iter().sorted().dedup().collect()
    }

    /// The scorekeeper's own seat, and every other that the same person has.
    pub(crate) fn scorekeepers_seats(&self, info: &ScenarioInfo) -> Vec<Seat> {
        let keeper =
            info.about.scorekeeper.as_ref().and_then(|it| self.chairs.get(it.seat.index()));
        let keeper = keeper.filter(|chair| chair.token.is_some()).map(|chair| &chair.holder);
        self.seats().filter(|(_, it)| Some(&it.holder) == keeper).map(|(seat, _)| seat).collect()
    }

    /// Gives each seat its player's tokens for the earlier games of a series.
    pub(crate) fn trust(&mut self, tokens: &[Vec<String>]) {
        for (chair, tokens) in self.chairs.iter_mut().zip(tokens) {
            chair.earlier_tokens.clone_from(tokens);
        }
    }

    /// The sides whose secrets these tokens show. The game master's shows none.
    pub(crate) fn sides_of(&self, tokens: &[String], info: &ScenarioInfo) -> Sides {
        let seats = self.seats_of(tokens).into_iter();
        Sides::of(seats.filter_map(|seat| Some(info.about.seats.get(seat.index())?.side)))
    }
}

/// A seat, and who is in it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Chair {
    pub(crate) holder: Holder,
    /// A bot has none.
    pub(crate) token: Option<String>,
    /// Whether anyone has come in by the token.
    pub(crate) opened: bool,
    /// Whether the person is asked routine prompts.
    pub(crate) routine: bool,
    pub(crate) real_dice: bool,
    /// Its player's tokens for the earlier games of a series, which lead to this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) earlier_tokens: Vec<String>,
}

impl Chair {
    pub(crate) fn new(holder: Holder) -> Self {
        let token = matches!(holder, Holder::Person { .. }).then(token::secret);
        let earlier_tokens = Vec::new();
        Self { holder, token, opened: false, routine: false, real_dice: false, earlier_tokens }
    }
}

/// Who gave an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GivenBy {
    Person,
    Bot,
    /// The prompt passed by itself.
    Standing,
    Clock,
    Master,
}

/// An order given since the last snapshot.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub(crate) order: Order,
    pub(crate) by: GivenBy,
    /// The other seats that were being asked at the time.
    pub(crate) beside: Vec<Seat>,
}

/// One entry of a game's journal. With the rules, the journal is enough to play the game again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "deed", rename_all = "snake_case")]
pub(crate) enum JournalEntry {
    /// The dice from here on. The seed is left out of an unfinished game's export.
    Seed {
        seed: Option<u64>,
    },
    Order {
        order: Order,
        by: GivenBy,
    },
    /// The seats that throw real dice from here on.
    RealDice {
        seats: Vec<Seat>,
    },
    /// The answer to the first of the throws that the seat owed.
    Dice {
        seat: Seat,
        fall: Fall,
        by: GivenBy,
    },
    Undo {
        seat: Seat,
    },
    Edit {
        edit: Edit,
    },
    Rewind {
        frame: u32,
    },
}

/// A game as it is read back.
pub(crate) struct Record {
    pub(crate) setup: GameSetup,
    pub(crate) standing: Standing,
    pub(crate) frames: Vec<FullFrame>,
    /// The ids of the requests that have been carried out.
    pub(crate) requests: Vec<String>,
    pub(crate) journal: Vec<JournalEntry>,
}

impl Record {
    /// The sides whose secrets a replay or an export may hold: all, once the game is over.
    pub(crate) fn sides_of(&self, tokens: &[String]) -> Sides {
        match self.standing.outcome {
            Some(_) => Sides::all(self.setup.info.about.sides.len()),
            None => self.standing.sides_of(tokens, &self.setup.info),
        }
    }
}

/// What has been added to a game since it was last saved.
#[derive(Default)]
pub(crate) struct Additions {
    pub(crate) frames: Vec<FullFrame>,
    /// Each with the frame that it follows.
    pub(crate) snapshots: Vec<(u32, String)>,
    pub(crate) journal: Vec<JournalEntry>,
    pub(crate) request: Option<String>,
    pub(crate) enrolment: Option<Enrolment>,
}
