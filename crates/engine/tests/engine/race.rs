//! A toy game that can be told to break any one promise. Two runners seal a bid of dice each turn,
//! and equal bids trip them both.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use sandtable_dice::{Diagnostic, Mark};
use sandtable_engine::scene::{Backdrop, Counter, Scene};
use sandtable_engine::{
    About, Act, Context, CounterRange, Edit, EditOffers, Game, Gives, Halt, Loaded, Luck, Offer,
    Order, Outcome, PieceId, Preview, Prompt, PromptId, PromptKind, Refusal, Roll, RuleId,
    RuleInfo, Rulebook, ScenarioFile, Seat, Side, Stage, State, Throw, View, Wanted, Weight,
    refuse,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::helpers::{BLUE, NAMES, RED, bare_table, inches, load, marker, two_sides};

pub(crate) const RULES: &str = "
const flaw = 0
roll charm() { return d6 }
## A bid whose best die is a 6 earns one more, so this roll can ask for dice twice.
roll run(dice: 1..3) {
    let best = top(dice of d6)
    return if best == 6 then best + d6 else best
}";

const GOAL: i32 = 60;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    None,
    IllegalBot,
    BotHasAViewOnAPact,
    DeadEnd,
    WaitsAfterTheEnd,
    FailedAudit,
    ReusedPromptId,
    WordlessPrompt,
    TwinPieces,
    UndeclaredMetric,
    UndeclaredOutcome,
    UndeclaredRule,
    IllegalDefault,
    OffersTooHighABid,
    OffersTooWideACounter,
    OffersToRemoveARunner,
    PanicsOnAWildBid,
    WordlessRefusal,
    FickleRefusal,
    RefusalLeavesAMark,
    PanicsOnAWildEdit,
    EditBreaksTheAudit,
    RemembersOtherGames,
    FickleBot,
    NarrationMatters,
    EarlyBirdGains,
    ForgetsWhenSaved,
    TrustsSaves,
    SwallowsHalts,
    ReturnsToAStep,
}

pub(crate) struct Race {
    charm: Roll,
    run: Roll,
    flaw: i64,
    /// Memory that outlives a game, for the flaws that need some.
    calls: AtomicU32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Track {
    turn: u32,
    pub(crate) run: [i32; 2],
    sealed: [bool; 2],
    mark: Cell<u32>,
    #[serde(skip)]
    unsaved: i32,
}

pub(crate) fn race(flaw: Flaw) -> Arc<Loaded<Race>> {
    load("race", RULES, &[("flaw", &(flaw as i64).to_string())]).unwrap()
}

pub(crate) fn bid(value: i64) -> Vec<Act> {
    vec![Act::Number { key: "dice".to_owned(), value }]
}

impl Race {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == flaw as i64
    }

    fn count_call(&self) -> u32 {
        self.calls.fetch_add(1, Ordering::Relaxed)
    }

    fn run_turn(&self, state: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        let State { open: track, desks: bids, .. } = state;
        let throws = [RED, BLUE].map(|seat| Throw::new(self.run, seat, [bids[seat.index()]]));
        if self.has(Flaw::ReturnsToAStep) {
            cx.throw_all(throws)?;
            cx.begin_step(track.turn, 9);
        }
        cx.begin_step(track.turn, 0);
        let rolls = match cx.throw_all(throws) {
            Err(_) if self.has(Flaw::SwallowsHalts) => Vec::new(),
            rolls => rolls?,
        };
        for (runner, rolled) in rolls.iter().enumerate() {
            let run = if bids[0] == bids[1] { 1 } else { rolled.value().clamp(0, 12) as i32 };
            track.run[runner] = (track.run[runner] + run + track.unsaved).min(GOAL);
            cx.note(RuleId(self.has(Flaw::UndeclaredRule).into()), Seat(runner as u8), None);
            cx.tell_throw(Weight::Story, rolled, || {
                track.mark.set(track.mark.get() | u32::from(self.has(Flaw::NarrationMatters)));
                format!("{} runs {run}.", NAMES[runner])
            });
        }
        if self.has(Flaw::RemembersOtherGames) {
            track.mark.set(self.count_call());
        }
        track.unsaved = self.has(Flaw::ForgetsWhenSaved).into();
        track.sealed = [self.has(Flaw::DeadEnd) && track.turn == 3; 2];
        track.turn += 1;
        cx.begin_step(track.turn, 0);
        Ok(())
    }
}

impl Game for Race {
    type Open = Track;
    /// A lucky number, of no use but to be kept secret.
    type Secret = i64;
    /// The sealed bid.
    type Desk = i64;
    type Plan = (Seat, i64);

    const STATE_FORMAT: u32 = 3;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        let number = Gives::One(Wanted::Number);
        Ok(Self {
            charm: rules.roll("charm", &[], number)?,
            run: rules.roll("run", &[("dice", Wanted::Number)], number)?,
            flaw: rules.number("flaw", 0..=99)?,
            calls: AtomicU32::new(0),
        })
    }

    fn about(&self) -> About {
        let rule = RuleInfo {
            key: "run".into(),
            text: "A runner ran.".into(),
            mark: Mark::House,
            mapped: false,
            idle: false,
        };
        About { rules: vec![rule], ..two_sides(&["red", "blue"], "turns") }
    }

    fn backdrop(&self) -> Backdrop {
        bare_table()
    }

    fn set_up(&self) -> Track {
        Track::default()
    }

    fn start(&self, state: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        let charm = cx.throw(Throw::new(self.charm, BLUE, []))?.value();
        state.secrets[0] = 1000 + charm;
        cx.confide(Side(0), || format!("Your lucky number is {}.", 1000 + charm));
        state.open.turn = 1;
        cx.begin_step(1, 0);
        Ok(())
    }

    fn stage(&self, track: &Track) -> Stage {
        Stage { turn: track.turn, step: "bidding".into() }
    }

    fn waiting(&self, track: &Track, seat: Seat) -> Option<PromptId> {
        let going = self.outcome(track).is_none() || self.has(Flaw::WaitsAfterTheEnd);
        let id = if self.has(Flaw::ReusedPromptId) { track.turn % 2 } else { track.turn };
        (going && !track.sealed[seat.index()]).then_some(PromptId(id))
    }

    fn prompt(&self, view: &View<Self>, _: Seat) -> Prompt {
        let max = 3 + i64::from(self.has(Flaw::OffersTooHighABid));
        let pact = self.has(Flaw::BotHasAViewOnAPact);
        let bad_default = self.has(Flaw::IllegalDefault) && view.open.turn == 4;
        Prompt::new(
            if self.has(Flaw::WordlessPrompt) { "" } else { "How many dice?" },
            if pact { PromptKind::Agreement } else { PromptKind::Decision },
            vec![Offer::Number { key: "dice".into(), text: "Dice".into(), min: 1, max }],
            bid(if bad_default { 0 } else { 1 }),
        )
    }

    fn plan(&self, view: &View<Self>, seat: Seat, acts: Vec<Act>) -> Result<Self::Plan, Refusal> {
        match &acts[..] {
            [Act::Number { key, value: value @ 1..=3 }] if key == "dice" => Ok((seat, *value)),
            [Act::Number { .. }] if self.has(Flaw::PanicsOnAWildBid) => panic!("a wild bid"),
            _ if self.has(Flaw::WordlessRefusal) => Err(Refusal::new("")),
            _ if self.has(Flaw::FickleRefusal) && self.count_call() % 2 == 1 => Ok((seat, 1)),
            _ => {
                if self.has(Flaw::RefusalLeavesAMark) {
                    view.open.mark.set(1);
                }
                refuse!("Bid from 1 to 3 dice.")
            }
        }
    }

    fn preview(&self, _: &View<Self>, &(_, dice): &Self::Plan, rules: &Rulebook) -> Preview {
        let least = rules.odds(self.run, &[dice]).least(0);
        Preview { remarks: vec![format!("You run at least {least}.")], ..Preview::default() }
    }

    fn apply(
        &self,
        state: &mut State<Self>,
        plan: Self::Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let (runner, dice) = (plan.0.index(), plan.1);
        (state.desks[runner], state.open.sealed[runner]) = (dice, true);
        if state.open.sealed == [true; 2] {
            return self.run_turn(state, cx);
        }
        if self.has(Flaw::EarlyBirdGains) {
            state.open.mark.set(runner as u32);
        }
        Ok(())
    }

    fn edit_offers(&self, _: &Track) -> EditOffers {
        let furthest = i64::from(GOAL) + i64::from(self.has(Flaw::OffersTooWideACounter));
        EditOffers {
            counters: vec![CounterRange::new("red", 0..=furthest)],
            removable: Vec::from_iter(self.has(Flaw::OffersToRemoveARunner).then_some(PieceId(0))),
            ..EditOffers::default()
        }
    }

    fn edit(&self, state: &mut State<Self>, edit: &Edit) -> Result<String, Refusal> {
        match edit {
            Edit::SetCounter { key, value } if key == "red" => {
                // Written before it is checked: the engine must undo a refused edit.
                state.open.run[0] = *value as i32;
                if !(0..=GOAL.into()).contains(value) && !self.has(Flaw::EditBreaksTheAudit) {
                    refuse!("That is off the track.");
                }
                Ok(format!("Red is put at {value}."))
            }
            Edit::Remove { piece } if self.has(Flaw::PanicsOnAWildEdit) => {
                refuse!("{} must run.", NAMES[piece.index()])
            }
            _ => refuse!("Only Red's distance can be changed."),
        }
    }

    fn bot(&self, view: &View<Self>, seat: Seat, _: usize, luck: &mut Luck) -> Vec<Act> {
        if self.has(Flaw::IllegalBot) && view.open.turn == 5 && seat == BLUE {
            return bid(4);
        }
        let whim =
            if self.has(Flaw::FickleBot) { self.count_call() as usize } else { luck.below(2) };
        bid(2 + whim as i64 % 2)
    }

    fn scene(&self, view: &View<Self>) -> Scene {
        let run = view.open.run;
        let runner = |at: usize| {
            let id = if self.has(Flaw::TwinPieces) { 0 } else { at };
            marker(id, Seat(at as u8), inches(run[at], 10 + at as i32))
        };
        let (key, label) = ("red".to_owned(), "Red's distance".to_owned());
        let red = Counter { key, label, seat: Some(RED), value: run[0].into(), goals: Vec::new() };
        Scene { pieces: vec![runner(0), runner(1)], counters: vec![red], ..Scene::default() }
    }

    fn outcome(&self, track: &Track) -> Option<Outcome> {
        let winner = track.run.iter().position(|&run| run == GOAL)?;
        Some(Outcome {
            kind: if self.has(Flaw::UndeclaredOutcome) { 2 } else { winner },
            text: format!("{} wins.", NAMES[winner]),
            winners: vec![Seat(winner as u8)],
            points: track.run.map(i64::from).into(),
        })
    }

    fn metrics(&self, track: &Track) -> Vec<i64> {
        vec![track.turn.into(); 1 + usize::from(self.has(Flaw::UndeclaredMetric))]
    }

    /// Format 1 had the runners' places in feet, and format 2 under another name. Both counted a
    /// bid from 0.
    fn migrate(
        &self,
        from: u32,
        state: &mut Value,
        waiting: Option<&mut Order>,
    ) -> Result<(), String> {
        let track = state["open"].as_object_mut().ok_or("it has no track")?;
        let places = track.remove("places").ok_or("it has no places")?;
        if from == 1 {
            let feet = <[i32; 2]>::deserialize(places).map_err(|error| error.to_string())?;
            track.insert("places".to_owned(), json!(feet.map(|feet| feet * 12)));
            return Ok(());
        }
        track.insert("run".to_owned(), places);
        if let Some(Order { acts, .. }) = waiting
            && let [Act::Number { value, .. }] = &mut acts[..]
        {
            *value += 1;
        }
        Ok(())
    }

    fn resume(&self, _: &mut State<Self>) -> Result<(), String> {
        Ok(())
    }

    fn audit(&self, State { open: track, desks, .. }: &State<Self>) -> Result<(), String> {
        let bid_made = |runner: usize| !track.sealed[runner] || (1..=3).contains(&desks[runner]);
        let sound = track.run.iter().all(|run| (0..=GOAL).contains(run))
            && track.turn < 1000
            && (0..2).all(bid_made)
            && (track.sealed != [true; 2] || self.has(Flaw::DeadEnd))
            && !(self.has(Flaw::FailedAudit) && track.turn == 6);
        if sound || self.has(Flaw::TrustsSaves) { Ok(()) } else { Err("a muddle".to_owned()) }
    }
}
