use crate::sheet::Comparison;
use sandtable_dice::Program;
use sandtable_text::Diagnostic;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scene::{Backdrop, Scene};
use crate::sheet::{Draft, Wording};
use crate::{
    About, Act, Context, Edit, EditOffers, FieldOfFire, Halt, Order, Outcome, Preview, Prompt,
    PromptId, Recruit, Refusal, Rulebook, ScenarioFile, Seat, Side, Stage, Troops,
};

/// The rules of one game. `self` is a loaded scenario, and never changes during play.
///
/// Whatever takes a [`View`] can know only what its viewer may, so it cannot leak a secret.
pub trait Game: Send + Sync + Sized + 'static {
    /// What everyone may know.
    type Open: Clone + Send + Serialize + DeserializeOwned;
    /// What one side alone knows.
    type Secret: Clone + Send + Default + Serialize + DeserializeOwned;
    /// What one seat alone knows: its sealed and standing orders.
    type Desk: Clone + Send + Default + Serialize + DeserializeOwned;
    /// An order that has been found legal.
    type Plan;

    /// The version of the stored form of `Open`, `Secret` and `Desk`, from 1. Raising it takes a
    /// step in [`migrate`](Self::migrate).
    const STATE_FORMAT: u32;

    /// Its rules as they are printed for a real table.
    const WORDING: Wording = Wording::CHAPTERS;

    /// Whether its turns and actions are written in its `rules.dice`. Such a game says when it
    /// [reveals](Context::reveal) something, and has one more secret, after the sides', which no
    /// player may know.
    const IS_TEXT: bool = false;

    /// The consts that are lengths, though `rules.dice` may give them as bare numbers.
    const LENGTHS: &[&str] = &[];

    /// The rules that it came with, which a scenario's are held against.
    fn originals(_file: &ScenarioFile) -> Result<Vec<Program>, Diagnostic> {
        Comparison::originals(Self::WORDING.originals)
    }

    /// Reads the scenario, and finds the rolls and consts that the game needs.
    fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic>;

    /// Its seats, results, bots and rules.
    fn about(&self) -> About;

    /// Works out what its wording takes from the scenario, such as the packing list. This is called
    /// only when something is to be printed.
    fn fill_sheet(&self, _draft: &mut Draft) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Whether a side can ever know what another does not.
    fn has_secrets(&self) -> bool {
        size_of::<Self::Secret>() > 0
    }

    /// Whether a seat can have sealed or standing orders.
    fn has_desks(&self) -> bool {
        size_of::<Self::Desk>() > 0
    }

    /// Runs the examples in its rules, and says how many there are.
    fn run_examples(&self) -> Result<u64, Diagnostic> {
        Ok(0)
    }

    /// Its terrain.
    fn backdrop(&self) -> Backdrop;

    /// The table before any die is thrown.
    fn set_up(&self) -> Self::Open;

    /// What its armies are made of, if it can field others.
    fn troops(&self) -> Option<Troops> {
        None
    }

    /// That table with other units in place of all its own, if it has [`troops`](Self::troops).
    fn set_up_with(&self, _units: &[Recruit]) -> Self::Open {
        self.set_up()
    }

    /// Plays from the set-up to the first prompt.
    fn start(&self, state: &mut State<Self>, cx: &mut Context) -> Result<(), Halt>;

    /// The turn and step.
    fn stage(&self, open: &Self::Open) -> Stage;

    /// Whether the game waits for this seat. Until the end, it waits for at least one.
    fn waiting(&self, open: &Self::Open, seat: Seat) -> Option<PromptId>;

    /// Whether a seat that is not waited for may give an order all the same. Its prompt is then
    /// [`Optional`](crate::PromptKind::Optional).
    fn listening(&self, _open: &Self::Open, _seat: Seat) -> Option<PromptId> {
        None
    }

    /// What a seat that is waited for, or listened to, is being asked.
    fn prompt(&self, view: &View<Self>, seat: Seat) -> Prompt;

    /// Whether no fixed default will do, as when the seat is asked for a secret, which anyone could
    /// then guess. The engine gives such a prompt a bot's answer as its default.
    fn asks_a_secret(&self, _open: &Self::Open, _seat: Seat) -> bool {
        false
    }

    /// The range and arc of the seat's pieces, to be drawn while it decides.
    fn fields_of_fire(&self, _view: &View<Self>, _seat: Seat) -> Vec<FieldOfFire> {
        Vec::new()
    }

    /// Checks the answer to a seat's prompt. Every place in it is on the table.
    fn plan(&self, view: &View<Self>, seat: Seat, acts: Vec<Act>) -> Result<Self::Plan, Refusal>;

    /// Why a plan can be previewed and not yet given, as when every unit must have an order.
    fn lack(&self, _plan: &Self::Plan) -> Option<Refusal> {
        None
    }

    /// What the plan would do, as far as can be told before the dice.
    fn preview(&self, view: &View<Self>, plan: &Self::Plan, rules: &Rulebook) -> Preview;

    /// Carries out a plan, and plays on to the next prompt.
    ///
    /// It cannot refuse, but it can halt. The engine then drops the half-changed state, so a rule
    /// passes a [`Halt`] on with `?` and need undo nothing.
    fn apply(
        &self,
        state: &mut State<Self>,
        plan: Self::Plan,
        cx: &mut Context,
    ) -> Result<(), Halt>;

    /// The edits that [`Game::edit`] would take. The game master may be a player, so they rest on
    /// no secret.
    fn edit_offers(&self, _open: &Self::Open) -> EditOffers {
        EditOffers::default()
    }

    /// Makes a game master's edit, keeping the game's invariants, and says what was done.
    fn edit(&self, state: &mut State<Self>, edit: &Edit) -> Result<String, Refusal>;

    /// The answer of a bot whose style is that one in its side's list.
    ///
    /// Bots keep nothing between prompts but what is on their desk, so any of them can take over
    /// any seat at any moment. It takes no action that [is banned](View::is_banned), unless the
    /// rules leave it no other answer.
    fn bot(&self, view: &View<Self>, seat: Seat, style: usize, luck: &mut Luck) -> Vec<Act>;

    /// A bot's answer, with a line that says why if it can give one.
    fn advise(
        &self,
        view: &View<Self>,
        seat: Seat,
        style: usize,
        luck: &mut Luck,
    ) -> (Vec<Act>, Option<String>) {
        (self.bot(view, seat, style, luck), None)
    }

    /// Whether an answer takes an action that is banned, so that the engine's `random` bot shuns it.
    fn breaks_a_ban(&self, _view: &View<Self>, _seat: Seat, _acts: &[Act]) -> bool {
        false
    }

    /// The `random` bot's answer, if the game has a quicker way to one than its whole prompt.
    fn random(&self, _view: &View<Self>, _seat: Seat, _luck: &mut Luck) -> Option<Vec<Act>> {
        None
    }

    /// What there is to draw.
    fn scene(&self, view: &View<Self>) -> Scene;

    /// The result, once the game is over.
    fn outcome(&self, open: &Self::Open) -> Option<Outcome>;

    /// A value for each of [`About::metrics`].
    fn metrics(&self, open: &Self::Open) -> Vec<i64>;

    /// Takes a stored [`State`] from one format to the next, with the order that waits for real dice
    /// if there is one. What comes of the last step is checked like any other stored state.
    fn migrate(
        &self,
        from: u32,
        _state: &mut serde_json::Value,
        _waiting: Option<&mut Order>,
    ) -> Result<(), String> {
        Err(format!("this game has had no format {from}"))
    }

    /// Checks a state that was read from a file, and rebuilds whatever is not stored.
    fn resume(&self, state: &mut State<Self>) -> Result<(), String>;

    /// Checks what must be true between orders, and says what is not.
    fn audit(&self, state: &State<Self>) -> Result<(), String>;
}

/// Everything about a game in play.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct State<G: Game> {
    /// What everyone may know.
    pub open: G::Open,
    /// A secret for each side.
    pub secrets: Vec<G::Secret>,
    /// A desk for each seat.
    pub desks: Vec<G::Desk>,
}

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        Self { open: self.open.clone(), secrets: self.secrets.clone(), desks: self.desks.clone() }
    }
}

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A player: sees his side's secret and his own desk.
    Seat(Seat),
    /// A team: sees its secret, and no desk.
    Side(Side),
    /// An onlooker: sees no secret.
    Spectator,
    /// Sees every side's secret. For games that are over, or that only bots play.
    Umpire,
}

/// The part of a [`State`] that one viewer may know.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct View<'a, G: Game> {
    /// What everyone may know.
    pub open: &'a G::Open,
    secrets: &'a [G::Secret],
    first_side: usize,
    desk: Option<&'a G::Desk>,
    #[serde(skip)]
    bans: &'a [String],
}

impl<'a, G: Game> View<'a, G> {
    pub(crate) fn new(state: &'a State<G>, about: &About, viewer: Viewer) -> Self {
        let spectator =
            Self { open: &state.open, secrets: &[], first_side: 0, desk: None, bans: &[] };
        match viewer {
            Viewer::Spectator => spectator,
            Viewer::Umpire => Self { secrets: &state.secrets, ..spectator },
            Viewer::Side(side) => {
                let first_side = side.index();
                let secrets = state.secrets.get(first_side..=first_side).unwrap_or_default();
                Self { secrets, first_side, ..spectator }
            }
            Viewer::Seat(seat) => {
                let Some(info) = about.seats.get(seat.index()) else { return spectator };
                let desk = state.desks.get(seat.index());
                Self { desk, ..Self::new(state, about, Viewer::Side(info.side)) }
            }
        }
    }

    pub(crate) fn banning(self, bans: &'a [String]) -> Self {
        Self { bans, ..self }
    }

    /// The keys of the [actions](About::actions) that the viewer is not to take, if he is a bot.
    pub fn bans(&self) -> &'a [String] {
        self.bans
    }

    /// Whether that is one of them.
    pub fn is_banned(&self, action: &str) -> bool {
        self.bans.iter().any(|it| it == action)
    }

    /// That side's secret, if the viewer may know it.
    pub fn secret(&self, side: Side) -> Option<&'a G::Secret> {
        self.secrets.get(side.index().checked_sub(self.first_side)?)
    }

    /// The viewer's own desk, if he has a seat.
    pub fn desk(&self) -> Option<&'a G::Desk> {
        self.desk
    }
}

/// A bot's whims. They come from a stream of their own, so they never disturb the dice.
pub struct Luck {
    key: [u8; 32],
    stream: u64,
    /// Made at the first use, since most orders need no luck.
    faces: Option<sandtable_dice::SeededFaces>,
}

impl Luck {
    pub(crate) fn new(key: [u8; 32], stream: u64) -> Self {
        Self { key, stream, faces: None }
    }

    /// A number from 0 up to but not including `limit`; 0 if there is none.
    pub fn below(&mut self, limit: usize) -> usize {
        use sandtable_dice::{Faces, SeededFaces};
        let faces = self.faces.get_or_insert_with(|| SeededFaces::keyed(self.key, self.stream));
        faces.face(limit.max(1) as u64, 1).map_or(0, |face| face as usize - 1)
    }

    /// Other whims, which are the same whenever they are asked for by that number.
    pub fn branch(&self, number: u64) -> Self {
        let mut key = self.key;
        key.iter_mut().zip(number.wrapping_add(1).to_le_bytes()).for_each(|(byte, by)| *byte ^= by);
        Self::new(key, self.stream)
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}
