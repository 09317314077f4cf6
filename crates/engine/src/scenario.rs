use std::sync::Arc;

use sandtable_dice::{Distribution, Program, Setting};
use sandtable_text::{Diagnostic, Source};

use crate::scene::Backdrop;
use crate::session::Session;
use crate::sheet::{Comparison, Draft, Sheet, Wording};
use crate::{
    About, DiceWanted, Game, Play, RANDOM_STYLE, Recruit, Rulebook, ScenarioFile, Seat, Term,
    ThrowRank, Thrown, Troops, Unused, likeness,
};

/// A game with its scenario, as [`Session`]s of it share them.
pub struct Loaded<G: ?Sized> {
    pub(crate) rules: Rulebook,
    pub(crate) about: About,
    pub(crate) backdrop: Backdrop,
    pub(crate) file: ScenarioFile,
    pub(crate) settings: Vec<Setting>,
    wording: Wording,
    has_secrets: bool,

    /// The game's rules and ground.
    pub game: G,
}

impl<G: Game> Loaded<G> {
    /// Compiles `rules` with the settings, and has the game read `file`.
    pub fn new(
        file: ScenarioFile,
        rules: &Source,
        settings: &[Setting],
    ) -> Result<Arc<Self>, Diagnostic> {
        if !G::IS_TEXT && !rules.used().is_empty() {
            let message = format!("the turns and actions of `{}` cannot be changed", file.game());
            return Err(file
                .blame(file.game().span(), message)
                .help("its rules.dice may hold only consts, enums and rolls")
                .help("for a game that is written in rules.dice, write `game = \"rules.dice\"`"));
        }
        let program = Program::compile_with_lengths(rules, settings, G::LENGTHS)?;
        let mut rules = Rulebook::new(Comparison::against(&program, G::originals(&file)?));
        rules.comparison.phrasing = file.phrasing();
        let game = file.measure().reading(|| G::load(&file, &mut rules))?;
        rules.comparison.unused = rules.find_unused();
        if !rules.program().source().is_literal() {
            rules.refuse_slips(settings)?;
        }
        let mut about = game.about();
        about.chapters.splice(..0, rules.chapter_of_changes());
        for side in &mut about.sides {
            side.styles.push(Term::new(RANDOM_STYLE, "gives legal orders with no thought"));
        }
        file.check_names(|| {
            let about = serde_json::to_string(&about).unwrap_or_default();
            format!("{about} {} {}", rules.program().source().whole(), G::WORDING.sheet)
        })?;
        let about = rules.comparison.phrasing.all(about);
        let (backdrop, wording) = (game.backdrop(), G::WORDING);
        let has_secrets = game.has_secrets();
        Ok(Arc::new(Self {
            rules,
            about,
            backdrop,
            file,
            settings: settings.to_vec(),
            wording,
            has_secrets,
            game,
        }))
    }

    pub(crate) fn secrets(&self) -> usize {
        self.about.sides.len() + usize::from(G::IS_TEXT)
    }
}

/// How one game is to be played.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) seed: u64,
    pub(crate) game: u64,
    pub(crate) narrated: bool,
    pub(crate) playtest: bool,
    pub(crate) real_dice: Vec<Seat>,
    pub(crate) dealt_by: Option<u64>,
    pub(crate) bans: Arc<[Vec<String>]>,
    pub(crate) units: Option<Vec<Recruit>>,
}

impl Setup {
    /// Game number `game` of a seed, as fast as it can go. It keeps no events, and a fault in the
    /// scenario's rules spoils it for good.
    pub fn playtest(seed: u64, game: u64) -> Self {
        let (real_dice, bans, units) = Default::default();
        Self { seed, game, narrated: false, playtest: true, real_dice, dealt_by: None, bans, units }
    }

    /// The same playtest with its events kept. A fault in the rules leaves it as it was.
    pub fn replay(seed: u64, game: u64) -> Self {
        Self { narrated: true, ..Self::playtest(seed, game) }
    }

    /// A game at a table. It is the same as the replay, but for what a playtest
    /// [leaves out](About::playtest_scope).
    pub fn narrated(seed: u64, game: u64) -> Self {
        Self { playtest: false, ..Self::replay(seed, game) }
    }

    /// For each side, the keys of the [actions](About::actions) that its bots are not to take.
    /// They stay legal, and a saved game does not keep the bans.
    pub fn banning(self, bans: Arc<[Vec<String>]>) -> Self {
        Self { bans, ..self }
    }

    /// These units take the place of the scenario's own [troops](Scenario::troops).
    pub fn fielding(self, units: Vec<Recruit>) -> Self {
        Self { units: Some(units), ..self }
    }

    /// These seats throw real dice and type them in.
    pub fn real_dice(self, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { real_dice: seats.into_iter().collect(), ..self }
    }
}

/// A loaded scenario of any game. It is cheap to clone, and many games can share it.
#[derive(Clone)]
pub struct Scenario(Arc<dyn AnyGame>);

trait AnyGame: Send + Sync {
    /// All but the game itself.
    fn loaded(&self) -> &Loaded<dyn Send>;
    fn with_settings(&self, settings: &[Setting]) -> Result<Scenario, Diagnostic>;
    fn has_desks(&self) -> bool;
    fn troops(&self) -> Option<Troops>;
    fn run_examples(&self) -> Result<u64, Diagnostic>;
    fn draft(&self) -> Result<Draft<'_>, Diagnostic>;
    fn start(self: Arc<Self>, setup: Setup) -> Result<Box<dyn Play>, Diagnostic>;
    fn resume(self: Arc<Self>, saved: &str) -> Result<Box<dyn Play>, Diagnostic>;
}

impl<G: Game> AnyGame for Loaded<G> {
    fn loaded(&self) -> &Loaded<dyn Send> {
        self
    }

    fn with_settings(&self, settings: &[Setting]) -> Result<Scenario, Diagnostic> {
        Ok(Self::new(self.file.clone(), self.rules.program().source(), settings)?.into())
    }

    fn run_examples(&self) -> Result<u64, Diagnostic> {
        self.game.run_examples()
    }

    fn has_desks(&self) -> bool {
        self.game.has_desks()
    }

    fn troops(&self) -> Option<Troops> {
        self.game.troops()
    }

    fn draft(&self) -> Result<Draft<'_>, Diagnostic> {
        let mut draft =
            Draft::new(&self.file, self.rules.comparison(), &self.game.about().chapters);
        self.game.fill_sheet(&mut draft)?;
        Ok(draft)
    }

    fn start(self: Arc<Self>, setup: Setup) -> Result<Box<dyn Play>, Diagnostic> {
        Ok(Box::new(Session::start(self, setup)?))
    }

    fn resume(self: Arc<Self>, saved: &str) -> Result<Box<dyn Play>, Diagnostic> {
        Ok(Box::new(Session::resume(self, saved)?))
    }
}

impl<G: Game> From<Arc<Loaded<G>>> for Scenario {
    fn from(loaded: Arc<Loaded<G>>) -> Self {
        Self(loaded)
    }
}

impl Scenario {
    /// Its two files loaded anew, with these settings in place of any that it has.
    pub fn with_settings(&self, settings: &[Setting]) -> Result<Self, Diagnostic> {
        self.0.with_settings(settings)
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        self.0.loaded().file.game().get_ref()
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.loaded().file.header.title
    }

    /// What it is about, in a few sentences.
    pub fn summary(&self) -> &str {
        &self.0.loaded().file.header.summary
    }

    /// The heading that it is listed under. It may be empty.
    pub fn group(&self) -> &str {
        &self.0.loaded().file.header.group
    }

    /// Whose game it is.
    pub fn credit(&self) -> &str {
        &self.0.loaded().file.header.credit
    }

    /// How its lengths are typed and shown.
    pub fn measure(&self) -> crate::Measure {
        self.0.loaded().file.measure()
    }

    /// Some words about it, in its own names and measure.
    pub fn phrase(&self, words: &str) -> String {
        self.comparison().phrasing.text(words.to_owned())
    }

    /// Whether its people throw real dice, unless they say otherwise.
    pub fn wants_real_dice(&self) -> bool {
        self.0.loaded().file.header.real_dice
    }

    /// All that a throw can come to, if a result can be typed in for it in place of its faces.
    pub fn results(&self, wanted: &DiceWanted) -> Option<Arc<Distribution>> {
        wanted
            .thrown
            .is_empty()
            .then(|| self.0.loaded().rules.results(&wanted.roll, &wanted.args))?
    }

    /// How lucky a throw was, if its roll has a lucky way to fall and can be solved.
    pub fn ranking(&self, thrown: &Thrown) -> Option<ThrowRank> {
        self.0.loaded().rules.ranking(thrown)
    }

    /// Each [edge](ThrowRank::edge) that a throw of a roll can have, as a fraction, with its chance.
    pub fn edges(&self, roll: &str, args: &[i64]) -> Option<Vec<(f64, f64)>> {
        let ranks = self.0.loaded().rules.ranks(roll, args)?;
        Some(ranks.into_iter().map(|rank| (rank.edge, rank.chance)).collect())
    }

    /// Its `scenario.toml`.
    pub fn source(&self) -> &Source {
        &self.0.loaded().file.source
    }

    /// Its rolls and settings.
    pub fn program(&self) -> &Program {
        self.0.loaded().rules.program()
    }

    /// How they differ from those that its game came with.
    pub fn comparison(&self) -> &Comparison {
        self.0.loaded().rules.comparison()
    }

    /// All in its rules that its game never uses, in the order written.
    pub fn unused(&self) -> &[Unused] {
        &self.comparison().unused
    }

    /// Those of them that `baseline` lacks, or has in another form.
    pub fn unused_edits(&self, baseline: &Self) -> Vec<&Unused> {
        let [now, before] = [self, baseline].map(|it| (it.program(), it.program().words()));
        let is_edit = |it: &&Unused| it.sense(now.0, &now.1) != it.sense(before.0, &before.1);
        self.unused().iter().filter(is_edit).collect()
    }

    /// Whether its game is given the same file and consts as another's, and rolls that gave the
    /// same in each of many trials.
    pub fn plays_as(&self, other: &Self) -> bool {
        let (one, two) = (self.0.loaded(), other.0.loaded());
        let (ours, theirs) = (self.program(), other.program());
        likeness::files_agree(&one.file, &two.file)
            && (!self.is_text() && !other.is_text() || ours.has_the_game_of(theirs))
            && likeness::rules_agree(&one.rules, &two.rules)
    }

    /// Its seats, results, bots and rules.
    pub fn about(&self) -> &About {
        &self.0.loaded().about
    }

    /// What its armies are made of, if its game can field others.
    pub fn troops(&self) -> Option<Troops> {
        self.0.troops()
    }

    /// Its terrain.
    pub fn backdrop(&self) -> &Backdrop {
        &self.0.loaded().backdrop
    }

    /// Whether a side can ever know what another does not. This is so of every game of it or none.
    pub fn has_secrets(&self) -> bool {
        self.0.loaded().has_secrets
    }

    /// Whether everyone may know its whole state: it has no secrets, and no sealed orders.
    pub fn hides_nothing(&self) -> bool {
        !self.0.loaded().has_secrets && !self.0.has_desks()
    }

    /// Whether its turns and actions are written in its `rules.dice`.
    pub fn is_text(&self) -> bool {
        !self.program().source().used().is_empty()
    }

    /// Runs the examples in its own `rules.dice`, and says how many there are.
    pub fn run_examples(&self) -> Result<u64, Diagnostic> {
        self.0.run_examples()
    }

    /// Its rules for one printed page.
    pub fn sheet(&self) -> Result<Sheet, Diagnostic> {
        let loaded = self.0.loaded();
        Ok(loaded.rules.comparison.phrasing.sheet(self.0.draft()?.finish(loaded.wording.sheet)))
    }

    /// Whether its rules are short enough to go on a ruler.
    pub fn has_ruler(&self) -> bool {
        self.0.loaded().wording.ruler.is_some()
    }

    /// Its rules for the two faces of a ruler, if it [has one](Self::has_ruler).
    pub fn ruler(&self) -> Result<Sheet, Diagnostic> {
        let Some(wording) = self.0.loaded().wording.ruler else {
            let message =
                format!("“{}” has no ruler: its rules are too long for one", self.title());
            let advice = "it has a rules sheet, as every scenario does";
            return Err(Diagnostic::new(message).help(advice));
        };
        Ok(self.0.loaded().rules.comparison.phrasing.sheet(self.0.draft()?.finish(wording)))
    }

    /// Begins a game, and plays to its first prompt or request for real dice.
    pub fn start(&self, setup: Setup) -> Result<Box<dyn Play>, Diagnostic> {
        Arc::clone(&self.0).start(setup)
    }

    /// Goes on with a game from [`Play::save`], keeping events from there on.
    pub fn resume(&self, saved: &str) -> Result<Box<dyn Play>, Diagnostic> {
        Arc::clone(&self.0).resume(saved)
    }
}
