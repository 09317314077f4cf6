//! The state of a tally.

use sandtable_engine::{Context, PromptId, Seat, Weight};
use serde::{Deserialize, Serialize};

use super::{State, Tally};
use crate::alamo::audit::require;
use crate::alamo::battle::{self, TEXIAN};
use crate::alamo::reserves::Dead;

/// How many entries can be taken back.
pub(super) const MOST_TAKEN_BACK: usize = 12;

/// No stored count is near this, so nothing that is added to one can overflow.
const MOST: usize = 1 << 26;

/// Everything that everyone may know.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Book {
    pub(super) now: Counts,
    /// The last entries, the latest last.
    pub(super) entries: Vec<Entry>,
    pub(super) prompt: PromptId,
    /// Counts the returns to an earlier turn, so that its dice fall afresh.
    pub(super) era: u8,
}

/// Something that can be taken back.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// What was done, in a few words.
    pub what: String,
    pub before: Counts,
}

/// The Texians' secret. No scene, prompt or event holds it until it is opened, not even theirs,
/// since the phone that they used goes back to the game master.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub(super) room: Option<usize>,
}

/// The score at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub turn: u32,
    pub step: TallyStep,
    pub columns: Vec<Column>,
    /// The column that has taken each flag.
    pub flags: Vec<Option<usize>>,
    pub heroes: Vec<Fate>,
    pub bowie: Bowie,
    /// The rooms in which he has been looked for.
    pub searched: Vec<usize>,
    pub big_guns: Vec<BigGun>,
    /// Besides the Heroes. They need not be reported.
    pub texian_dead: usize,
    /// The Texian dice kept for this turn's reaction move, if the move was rolled here.
    pub reaction_dice: Option<usize>,
    /// Turns running in which nothing has been reported, this one included until something is.
    pub quiet_turns: usize,
    /// Whether the players have agreed to stop after this turn.
    pub last_turn: bool,
    /// What has come of this step so far, the latest first.
    pub news: Vec<News>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TallyStep {
    #[default]
    Gathering,
    BowiesRoom,
    Deployment,
    TexianMove,
    MexicanMove,
    ReactionMove,
    TexianFire,
    MexicanFire,
    Melee,
    Reserves,
    Over,
}

impl TallyStep {
    pub(super) const TURN: [Self; 7] = [
        Self::TexianMove,
        Self::MexicanMove,
        Self::ReactionMove,
        Self::TexianFire,
        Self::MexicanFire,
        Self::Melee,
        Self::Reserves,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gathering => "Before the battle",
            Self::Deployment => "Deployment",
            Self::BowiesRoom => battle::Step::BowiesRoom.name(),
            Self::TexianMove => battle::Step::TexianMove.name(),
            Self::MexicanMove => battle::Step::MexicanMove.name(),
            Self::ReactionMove => battle::Step::ReactionMove.name(),
            Self::TexianFire => battle::Step::TexianFire.name(),
            Self::MexicanFire => battle::Step::MexicanFire.name(),
            Self::Melee => battle::Step::Melee.name(),
            Self::Reserves => battle::Step::Reserves.name(),
            Self::Over => battle::Step::Over.name(),
        }
    }

    /// Whether what happens on the table can be reported: in any step before the reserves.
    pub(super) fn takes_reports(self) -> bool {
        (Self::TexianMove..Self::Reserves).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Column {
    /// The units that its figures make, wherever they are.
    pub units: usize,
    /// Those that have not been recycled.
    pub dead: Dead,
    pub dead_sappers: usize,
    /// Recycled units that have not come on.
    pub waiting: usize,
    /// The units and the Sappers that have come on in this step, and can still be held back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub just_on: Option<(usize, usize)>,
    pub markers: usize,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    Alive,
    /// By a column, or else by his own side's fire.
    Killed(Option<usize>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bowie {
    /// So too before his roll, and where no Hero may be ill.
    #[default]
    Fit,
    /// In a room that is in the [`Envelope`].
    Sealed,
    /// In a room that the Texians have written down, or have yet to choose.
    Hidden,
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct BigGun {
    /// The full shots that are left.
    pub shots: usize,
    /// Whether it has fired one this turn.
    pub fired: bool,
}

/// A line that stays on show until the step is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct News {
    pub seat: Seat,
    pub text: String,
    pub dice: Vec<u8>,
}

impl News {
    pub(super) fn new(seat: Seat, text: String, faces: &[u64]) -> Self {
        let dice = faces.iter().map(|&face| u8::try_from(face).ok()).collect::<Option<_>>();
        Self { seat, text, dice: dice.unwrap_or_default() }
    }
}

impl Book {
    /// Lets the change from `before` be taken back.
    pub(super) fn enter(&mut self, what: String, before: Counts) {
        self.entries.push(Entry { what, before });
        self.entries.drain(..self.entries.len().saturating_sub(MOST_TAKEN_BACK));
    }
}

impl Counts {
    pub(super) fn markers(&self) -> usize {
        self.columns.iter().map(|column| column.markers).sum()
    }

    pub(super) fn is_bowie_hidden(&self) -> bool {
        matches!(self.bowie, Bowie::Sealed | Bowie::Hidden)
    }

    /// Puts lines on show, and keeps as many as would give each column one.
    pub(super) fn show(&mut self, news: impl IntoIterator<Item = News>) {
        self.news.splice(..0, news);
        self.news.truncate(self.columns.len().max(4));
    }

    /// Logs a line, and puts it on show.
    pub(super) fn announce(&mut self, cx: &mut Context, weight: Weight, seat: Seat, text: String) {
        cx.tell(weight, || text.clone());
        self.show([News::new(seat, text, &[])]);
    }
}

impl Tally {
    pub(super) fn fresh_counts(&self) -> Counts {
        let column = |units| Column { units, ..Column::default() };
        let gun = BigGun { shots: self.settings.eighteen_pounder_shots, fired: false };
        Counts {
            columns: self.roster.strengths.iter().map(|it| column(it.units)).collect(),
            flags: vec![None; self.roster.flags.len()],
            heroes: vec![Fate::Alive; self.roster.heroes.len()],
            big_guns: vec![gun; self.roster.big_guns().count()],
            ..Counts::default()
        }
    }

    /// Checks every number that is used to look something up, now and in what can be taken back.
    pub(super) fn inspect(&self, state: &State) -> Result<(), String> {
        let (book, room) = (&state.open, state.secrets[TEXIAN.index()].room);
        let is_sealed = room.is_some_and(|room| room < self.roster.rooms.len());
        for score in book.entries.iter().map(|entry| &entry.before).chain([&book.now]) {
            require(self.fits_roster(score), "its forces are not the scenario's")?;
            require(self.counts_fit(score), "a count is out of range")?;
            require(score.bowie != Bowie::Sealed || is_sealed, "the sickroom is no room")?;
        }
        Ok(())
    }

    fn fits_roster(&self, score: &Counts) -> bool {
        let sizes =
            |it: &Counts| [it.columns.len(), it.flags.len(), it.heroes.len(), it.big_guns.len()];
        let killers = score.heroes.iter().filter_map(|fate| match fate {
            Fate::Killed(by) => by.as_ref(),
            Fate::Alive => None,
        });
        sizes(score) == sizes(&self.fresh_counts())
            && score.flags.iter().flatten().chain(killers).all(|&it| it < score.columns.len())
            && score.searched.iter().all(|&room| room < self.roster.rooms.len())
            && score.news.iter().all(|news| news.seat <= self.master())
    }

    fn counts_fit(&self, score: &Counts) -> bool {
        let columns = score.columns.iter().flat_map(|it| {
            let points = it.points.unsigned_abs() as usize;
            let (units_on, sappers_on) = it.just_on.unwrap_or_default();
            [
                units_on,
                sappers_on,
                it.units,
                it.dead.men,
                it.dead.officers,
                it.dead_sappers,
                it.waiting,
                it.markers,
                points,
            ]
        });
        let others = [score.turn as usize, score.texian_dead, score.quiet_turns];
        let shots = score.big_guns.iter().map(|gun| gun.shots);
        columns.chain(others).chain(shots).all(|count| count < MOST)
            && score.reaction_dice.is_none_or(|dice| dice <= self.settings.texian_move_dice)
    }
}
