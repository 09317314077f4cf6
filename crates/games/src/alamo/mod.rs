//! The Alamo, 1836: one figure to one man, and attackers who come back in waves.
//!
//! `turn.rs` holds the sequence, and each step has a file of its own. `tally/` keeps the score of
//! the same game on a real table, by the same `reserves.rs` and `victory.rs`.

mod about;
mod aim;
mod audit;
mod battle;
mod bots;
mod bowie;
mod census;
mod chapters;
mod deployment;
mod doors;
mod edits;
mod figures;
mod fire;
mod flags;
mod guns;
mod in_play;
mod ladders;
mod losses;
mod march;
mod melee;
mod movement;
mod orders;
mod pairing;
mod passages;
mod preview;
mod prompts;
mod recruits;
mod reserves;
mod scenario;
mod scene;
mod sheet;
mod shots;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod turn;
mod victory;
mod zones;

use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::sheet::{Draft, Wording};
use sandtable_engine::{
    About, Act, Chapter, Context, Edit, EditOffers, FieldOfFire, Game, Halt, Luck, Outcome,
    Preview, Prompt, PromptId, Refusal, RuleInfo, Rulebook, ScenarioFile, Seat, Stage,
};
use sandtable_text::Diagnostic;

use battle::{Battle, Secret};
use orders::{Desk, Plan};
use scenario::{Forces, Map, Rolls, Settings};

type State = sandtable_engine::State<Alamo>;
type View<'a> = sandtable_engine::View<'a, Alamo>;

pub(crate) struct Alamo {
    settings: Settings,
    rolls: Rolls,
    map: Map,
    forces: Forces,
    solved_odds: bots::SolvedOdds,
    backdrop: Backdrop,
    chapters: Vec<Chapter>,
    noted: Vec<RuleInfo>,
    side_keys: about::SideKeys,
    /// The default deployment.
    start: Battle,
}

impl Game for Alamo {
    type Open = Battle;
    type Secret = Secret;
    type Desk = Desk;
    type Plan = Plan;

    const STATE_FORMAT: u32 = 1;
    const LENGTHS: &[&str] = scenario::LENGTHS;
    const WORDING: Wording = sheet::WORDING;

    fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        scenario::load(file, rules)
    }

    fn about(&self) -> About {
        self.side_keys.put_in(self.describe())
    }

    fn fill_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.write_sheet(draft);
        Ok(())
    }

    fn backdrop(&self) -> Backdrop {
        self.backdrop.clone()
    }

    fn set_up(&self) -> Battle {
        self.start.clone()
    }

    fn start(&self, state: &mut State, cx: &mut Context) -> Result<(), Halt> {
        self.begin(state, battle::Step::BowiesRoom, cx)
    }

    fn stage(&self, battle: &Battle) -> Stage {
        Stage { turn: battle.turn, step: battle.step.name().into() }
    }

    fn waiting(&self, battle: &Battle, seat: Seat) -> Option<PromptId> {
        battle.asked.contains(&seat).then_some(battle.prompt)
    }

    fn prompt(&self, view: &View, seat: Seat) -> Prompt {
        self.ask_in_words(view, seat)
    }

    fn asks_a_secret(&self, battle: &Battle, _: Seat) -> bool {
        battle.step == battle::Step::BowiesRoom
    }

    fn fields_of_fire(&self, view: &View, seat: Seat) -> Vec<FieldOfFire> {
        self.ranges(view.open, seat)
    }

    fn plan(&self, view: &View, seat: Seat, acts: Vec<Act>) -> Result<Plan, Refusal> {
        self.check_order(view.open, seat, acts)
    }

    fn preview(&self, view: &View, plan: &Plan, rules: &Rulebook) -> Preview {
        self.foresee(view.open, plan, rules)
    }

    fn apply(&self, state: &mut State, plan: Plan, cx: &mut Context) -> Result<(), Halt> {
        self.take_order(state, plan, cx)
    }

    fn edit_offers(&self, battle: &Battle) -> EditOffers {
        self.offer_edits(battle)
    }

    fn edit(&self, state: &mut State, edit: &Edit) -> Result<String, Refusal> {
        state.open.census.plans = Default::default();
        self.edit_by_hand(state, edit)
    }

    fn bot(&self, view: &View, seat: Seat, style: usize, luck: &mut Luck) -> Vec<Act> {
        bots::order(self, view, seat, style, luck)
    }

    fn breaks_a_ban(&self, view: &View, _: Seat, acts: &[Act]) -> bool {
        bots::is_broken_by(self, view, acts)
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn outcome(&self, battle: &Battle) -> Option<Outcome> {
        (battle.step == battle::Step::Over).then(|| self.result(battle))
    }

    fn metrics(&self, battle: &Battle) -> Vec<i64> {
        self.measure(battle)
    }

    fn resume(&self, state: &mut State) -> Result<(), String> {
        self.check_stored(state)?;
        state.open.crowd = self.crowd_of(&state.open)?;
        Ok(())
    }

    fn audit(&self, state: &State) -> Result<(), String> {
        self.check_invariants(&state.open)
    }
}
