//! Bots at the table: who plays each seat, and the loop that plays one game.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use itertools::Itertools;
use sandtable_dice::Setting;
use sandtable_engine::{About, Play, PlayError, Scenario, Seat, Setup, Term};
use sandtable_text::{Diagnostic, closest};

/// A game that takes more orders than this in one turn is going round in circles.
const MOST_ORDERS_IN_A_TURN: u32 = 100_000;

/// Changes how a game, given by its number, is set up.
pub(crate) type Arranger = Arc<dyn Fn(u64, Setup) -> Setup + Send + Sync>;

/// A scenario, a bot for each side, and a seed: all that fixes an endless series of games.
#[derive(Clone)]
pub struct Playtest {
    scenario: Scenario,
    styles: Vec<usize>,
    /// For each side, the actions that its bots are not to take.
    bans: Arc<[Vec<String>]>,
    arranger: Option<Arranger>,
    seed: u64,
}

impl Playtest {
    /// Each of `bots` is `side=style`. A side that is not named has its default bot.
    pub fn new(scenario: Scenario, bots: &[Setting], seed: u64) -> Result<Self, Diagnostic> {
        let About { sides, scorekeeper, playtest_scope, .. } = scenario.about();
        if scorekeeper.is_some() {
            let refusal = "this scenario only keeps the score of a game on a real table, so bots \
                           have no battle to fight";
            return Err(playtest_scope.iter().fold(Diagnostic::new(refusal), Diagnostic::help));
        }
        let mut styles = vec![0; sides.len()];
        for Setting { name, value } in bots {
            let side = find("side", name, sides.iter().map(|side| &side.key))?;
            let known = sides[side].styles.iter().map(|style| &style.key);
            styles[side] = find(&format!("{name} bot"), value, known)?;
        }
        Ok(Self { scenario, styles, bans: Arc::default(), arranger: None, seed })
    }

    /// Each of `bans` is `side=action`, which that side's bots then never take by choice.
    pub fn banning(self, bans: &[Setting]) -> Result<Self, Diagnostic> {
        let About { sides, actions, .. } = self.scenario.about();
        let mut banned = vec![Vec::new(); sides.len()];
        for Setting { name, value } in bans {
            let side = find("side", name, sides.iter().map(|side| &side.key))?;
            if actions.is_empty() {
                return Err(Diagnostic::new(
                    "this game has no action that its bots can do without",
                ));
            }
            find("action to ban", value, actions.iter().map(|it| &it.key))?;
            if !banned[side].contains(value) {
                banned[side].push(value.clone());
            }
        }
        Ok(Self { bans: banned.into(), ..self })
    }

    pub(crate) fn arranged_by(self, arranger: Arranger) -> Self {
        Self { arranger: Some(arranger), ..self }
    }

    /// What is banned, each as `side=action`.
    pub fn bans(&self) -> Vec<Setting> {
        let sides = self.scenario.about().sides.iter().zip(&*self.bans);
        sides.flat_map(|(side, bans)| bans.iter().map(|it| Setting::new(&side.key, it))).collect()
    }

    /// The bots and their bans, such as `red=steady, blue=steady; banned: blue=haste`.
    pub fn bots_in_words(&self) -> String {
        let sides = self.scenario.about().sides.iter().zip(self.styles());
        let bots = sides.map(|(side, style)| format!("{}={}", side.key, style.key)).join(", ");
        match self.bans().iter().join(", ") {
            none if none.is_empty() => bots,
            bans => format!("{bots}; banned: {bans}"),
        }
    }

    /// What is played.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The seed of the series.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each side's bot style, in the order of the sides.
    pub fn styles(&self) -> impl Iterator<Item = &Term> {
        let sides = self.scenario.about().sides.iter();
        sides.zip(&self.styles).map(|(side, &style)| &side.styles[style])
    }

    /// One of its games, played out.
    pub fn play(&self, game: u64) -> Result<Box<dyn Play>, Diagnostic> {
        let mut play = self.start(game, Setup::playtest(self.seed, game))?;
        self.play_on(game, &mut *play, |_| ControlFlow::Continue(())).map(|()| play)
    }

    pub(crate) fn start(&self, game: u64, setup: Setup) -> Result<Box<dyn Play>, Diagnostic> {
        let mut setup = setup.banning(Arc::clone(&self.bans));
        if let Some(arrange) = &self.arranger {
            setup = arrange(game, setup);
        }
        unless_it_panics(|| self.scenario.start(setup)).map_err(|fault| self.blame(fault, game, 0))
    }

    /// Plays until the game ends, or passes its turn limit, or `watch` breaks. `watch` sees the
    /// game before each order.
    pub(crate) fn play_on(
        &self,
        game: u64,
        play: &mut dyn Play,
        watch: impl FnMut(&mut dyn Play) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        // A fault may leave the game in no state to say what turn it is.
        let mut turn = 0;
        unless_it_panics(|| self.give_orders(play, &mut turn, watch))
            .map_err(|fault| self.blame(fault, game, turn.max(play.stage().turn)))
    }

    fn give_orders(
        &self,
        play: &mut dyn Play,
        turn: &mut u32,
        mut watch: impl FnMut(&mut dyn Play) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        let mut orders = 0;
        loop {
            let waiting = play.waiting();
            if waiting.is_empty() {
                let stuck = || our_fault("the game is not over, but waits for nobody");
                return play.outcome().map(drop).ok_or_else(stuck);
            }
            for (seat, _) in waiting {
                let now = play.stage().turn;
                if now > self.scenario.about().turn_limit || watch(play).is_break() {
                    return Ok(());
                }
                (*turn, orders) = (now, if now == *turn { orders + 1 } else { 1 });
                if orders > MOST_ORDERS_IN_A_TURN {
                    return Err(our_fault("the bots keep giving orders, but the turn never ends"));
                }
                self.give_order(play, seat)?;
            }
        }
    }

    fn give_order(&self, play: &mut dyn Play, seat: Seat) -> Result<(), Diagnostic> {
        let about = self.scenario.about();
        let info = &about.seats[seat.index()];
        let style = self.styles[info.side.index()];
        // An earlier seat's order may have settled this seat's question.
        let Some(order) = play.suggest(seat, style) else { return Ok(()) };
        play.submit(order).map_err(|error| match error {
            PlayError::Fault(fault) => fault,
            PlayError::Refused(refusal) => {
                let (bot, seat) = (&about.sides[info.side.index()].styles[style].key, &info.name);
                our_fault(format!("the `{bot}` bot's order for {seat} was refused: {refusal}"))
            }
        })
    }

    fn blame(&self, fault: Diagnostic, game: u64, turn: u32) -> Diagnostic {
        fault.help(format!("this happened in game {game} of seed {}, on turn {turn}", self.seed))
    }
}

fn our_fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(message).help("this is a fault in Sandtable, not in the scenario")
}

/// One game in a million that trips over a bug can be found again only by its number.
fn unless_it_panics<T>(work: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(our_fault("the game broke down")))
}

pub(crate) fn find<'a>(
    what: &str,
    word: &str,
    known: impl Iterator<Item = &'a String>,
) -> Result<usize, Diagnostic> {
    let known: Vec<&str> = known.map(String::as_str).collect();
    known.iter().position(|&name| name == word).ok_or_else(|| {
        let advice = match closest(word, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the choices are `{}`", known.join("`, `")),
        };
        Diagnostic::new(format!("there is no {what} called `{word}`")).help(advice)
    })
}
