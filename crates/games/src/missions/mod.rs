//! An umpire for platoon missions: everything but fire and movement, which the players look after.
//!
//! The steps are `briefing.rs`, `objectives.rs`, `terrain.rs`, `patrol/` and `battle/`. A mission is
//! data, read in `scenario/`, so no rule here knows one mission from another.

mod about;
mod audit;
mod battle;
mod bots;
mod briefing;
mod buttons;
mod edits;
mod objectives;
mod orders;
mod patrol;
mod pieces;
mod reminders;
mod role;
mod scenario;
mod scene;
mod sheet;
mod situation;
mod terrain;
#[cfg(test)]
mod tests;
mod victory;
mod words;

use sandtable_dice::Diagnostic;
use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::sheet::{Draft, Wording};
use sandtable_engine::{
    About, Act, Chapter, Context, Edit, EditOffers, Game, Halt, Luck, Outcome, Preview, Prompt,
    PromptId, Refusal, Rulebook, ScenarioFile, Seat, Stage,
};

use orders::Plan;
use role::Role;
use sandtable_kit::{landscape, zone::Zone};
use scenario::{Home, Layout, Mission, Rolls, Settings};
use situation::Situation;

type State = sandtable_engine::State<Umpire>;
type View<'a> = sandtable_engine::View<'a, Umpire>;

pub(crate) struct Umpire {
    settings: Settings,
    rolls: Rolls,
    table: Zone,
    missions: Vec<Mission>,
    theatres: Vec<landscape::Theatre>,
    /// Which of them the first table is made for.
    theatre: usize,
    forecast: battle::Forecast,
    chapters: Vec<Chapter>,
}

impl Umpire {
    fn mission(&self, now: &Situation) -> &Mission {
        &self.missions[now.mission]
    }

    fn layout(&self, now: &Situation) -> &Layout {
        &self.mission(now).layouts[now.layout]
    }

    fn home(&self, now: &Situation, role: Role) -> &Home {
        &self.layout(now).homes[role]
    }
}

impl Game for Umpire {
    type Open = Situation;
    type Secret = ();
    type Desk = ();
    type Plan = (Role, Plan);

    const STATE_FORMAT: u32 = 1;
    const LENGTHS: &[&str] = &[
        "patrol_move",
        "chain_link",
        "lock_distance",
        "jump_off_back",
        "jump_off_move",
        "deploy_reach",
        "block_distance",
        "contest_distance",
        "counter_width",
    ];
    const WORDING: Wording = sheet::WORDING;

    fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        scenario::load(file, rules)
    }

    fn about(&self) -> About {
        self.introduce()
    }

    fn fill_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.write_sheet(draft);
        Ok(())
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop { size: self.table.high, terrain: Vec::new(), labels: Vec::new() }
    }

    fn set_up(&self) -> Situation {
        Situation::default()
    }

    fn start(&self, state: &mut State, cx: &mut Context) -> Result<(), Halt> {
        self.brief(&mut state.open, cx)
    }

    fn stage(&self, now: &Situation) -> Stage {
        Stage { turn: now.battle.turn, step: now.step_name().into() }
    }

    fn waiting(&self, now: &Situation, seat: Seat) -> Option<PromptId> {
        now.waits_for(Role::of(seat)).then_some(PromptId(now.prompts[Role::of(seat)]))
    }

    fn listening(&self, now: &Situation, seat: Seat) -> Option<PromptId> {
        now.listens_to(Role::of(seat)).then_some(PromptId(now.prompts[Role::of(seat)]))
    }

    fn prompt(&self, view: &View, seat: Seat) -> Prompt {
        self.ask(view.open, Role::of(seat))
    }

    fn plan(&self, view: &View, seat: Seat, acts: Vec<Act>) -> Result<Self::Plan, Refusal> {
        Ok((Role::of(seat), self.check(view.open, Role::of(seat), &acts)?))
    }

    fn preview(&self, view: &View, (role, plan): &Self::Plan, _: &Rulebook) -> Preview {
        self.foresee(view.open, *role, plan)
    }

    fn apply(&self, state: &mut State, plan: Self::Plan, cx: &mut Context) -> Result<(), Halt> {
        self.carry_out(&mut state.open, plan.0, plan.1, cx)
    }

    fn edit_offers(&self, now: &Situation) -> EditOffers {
        self.offer_amendments(now)
    }

    fn edit(&self, state: &mut State, edit: &Edit) -> Result<String, Refusal> {
        self.amend(&mut state.open, edit)
    }

    fn bot(&self, view: &View, seat: Seat, style: usize, luck: &mut Luck) -> Vec<Act> {
        self.bot_order(view.open, Role::of(seat), style, luck)
    }

    fn scene(&self, view: &View) -> Scene {
        self.draw(view.open)
    }

    fn outcome(&self, now: &Situation) -> Option<Outcome> {
        now.end.map(|end| self.result(now, end))
    }

    fn metrics(&self, now: &Situation) -> Vec<i64> {
        self.measures(now).into_iter().map(|(_, value)| value).collect()
    }

    fn resume(&self, _: &mut State) -> Result<(), String> {
        Ok(())
    }

    fn audit(&self, state: &State) -> Result<(), String> {
        self.inspect(&state.open)
    }
}
