//! Throw Me a 6: massed battles between formed units, with generals and magic.
//!
//! `turn.rs` holds the sequence, and each step has a file of its own.

mod about;
mod agenda;
mod aims;
mod audit;
mod battle;
mod blows;
mod bots;
mod chapters;
mod charges;
mod contact;
mod edits;
mod effects;
mod forecast;
mod ground;
mod groups;
mod leaders;
mod magic;
mod march;
mod marching_orders;
mod melee;
mod movement;
mod odds;
mod orders;
mod preview;
mod prompts;
mod pursuit;
mod rehearsal;
mod retreat;
mod riding;
mod scenario;
mod scene;
mod sheet;
mod shooting;

mod turn;
mod units;
mod victory;
mod words;

use sandtable_dice::{Diagnostic, Mark};
use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::sheet::{Draft, Wording};
use sandtable_engine::{
    About, Act, Chapter, Context, Edit, EditOffers, FieldOfFire, Game, Halt, Luck, Outcome,
    Preview, Prompt, PromptId, Refusal, Rulebook, ScenarioFile, Seat, Stage,
};
use sandtable_table::Angle;

use about::Rule;
use battle::{Battle, Step};
use ground::Ground;
use odds::Lore;
use orders::Plan;
use scenario::{Caster, Rolls, Settings, Spell, Troop, Weapon};

type State = sandtable_engine::State<Tma6>;
type View<'a> = sandtable_engine::View<'a, Tma6>;

pub(crate) struct Tma6 {
    settings: Settings,
    rolls: Rolls,
    ground: Ground,
    backdrop: Backdrop,
    weapons: Vec<Weapon>,
    troops: Vec<Troop>,
    spells: Vec<Spell>,
    casters: Vec<Caster>,
    /// For each side, a spell that its casters do without.
    lacking: [Option<usize>; 2],
    /// The way that each army faces at the start.
    facings: [Angle; 2],
    unit_names: Vec<String>,
    leader_names: Vec<String>,
    /// The armies as their lists set them out.
    start: Battle,
    lore: Lore,
    /// The rules that can come into this scenario, in the order that they are declared.
    noted: Vec<(Rule, Mark)>,
    chapters: Vec<Chapter>,
}

impl Game for Tma6 {
    type Open = Battle;
    type Secret = ();
    type Desk = ();
    type Plan = Plan;

    const STATE_FORMAT: u32 = 1;
    const WORDING: Wording = sheet::WORDING;

    fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        scenario::load(file, rules)
    }

    fn about(&self) -> About {
        self.describe()
    }

    fn fill_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.write_sheet(draft)
    }

    fn backdrop(&self) -> Backdrop {
        self.backdrop.clone()
    }

    fn set_up(&self) -> Battle {
        self.start.clone()
    }

    fn start(&self, state: &mut State, cx: &mut Context) -> Result<(), Halt> {
        self.roll_off(&mut state.open, cx)
    }

    fn stage(&self, battle: &Battle) -> Stage {
        battle.stage()
    }

    fn waiting(&self, battle: &Battle, seat: Seat) -> Option<PromptId> {
        (battle.asked() == Some(seat)).then_some(battle.prompt)
    }

    fn prompt(&self, view: &View, _: Seat) -> Prompt {
        self.ask(view.open)
    }

    fn fields_of_fire(&self, view: &View, seat: Seat) -> Vec<FieldOfFire> {
        self.ranges(view.open, seat)
    }

    fn plan(&self, view: &View, _: Seat, acts: Vec<Act>) -> Result<Plan, Refusal> {
        self.check_order(view.open, &acts)
    }

    fn preview(&self, view: &View, plan: &Plan, _: &Rulebook) -> Preview {
        self.foresee(view.open, plan)
    }

    fn apply(&self, state: &mut State, plan: Plan, cx: &mut Context) -> Result<(), Halt> {
        self.obey(&mut state.open, plan, cx)
    }

    fn edit_offers(&self, battle: &Battle) -> EditOffers {
        self.offer_edits(battle)
    }

    fn edit(&self, state: &mut State, edit: &Edit) -> Result<String, Refusal> {
        self.edit_by_hand(&mut state.open, edit)
    }

    fn bot(&self, view: &View, seat: Seat, style: usize, _: &mut Luck) -> Vec<Act> {
        bots::order(self, view.open, seat, style)
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view.open)
    }

    fn outcome(&self, battle: &Battle) -> Option<Outcome> {
        (battle.step == Step::Over).then(|| self.result(battle))
    }

    fn metrics(&self, battle: &Battle) -> Vec<i64> {
        self.measure(battle)
    }

    fn resume(&self, state: &mut State) -> Result<(), String> {
        self.check_stored(&state.open)
    }

    fn audit(&self, state: &State) -> Result<(), String> {
        self.check_invariants(&state.open)
    }
}
