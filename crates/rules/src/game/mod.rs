//! The one [`Game`] that plays any text.

mod about;
mod edits;
mod live;
mod order;
mod preview;
mod prompt;
mod remarks;
mod scene;
mod sheet;
mod sight;
mod state;
mod uses;

use crate::code::Usual;
use crate::kinds::Ty;
use crate::migration;
use crate::words::spaced;
use sandtable_dice::Program;
use sandtable_engine::{EXPERT_STYLE, Order};
use serde_json::{Value, json};
use std::sync::Arc;

use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::sheet::{Draft, Wording};
use sandtable_engine::{
    About, Act, Context, Edit, EditOffers, FieldOfFire, Game, Halt, Luck, Outcome, Preview, Prompt,
    PromptId, Recruit, Refusal, Rulebook, ScenarioFile, Seat, Side, Stage, State, Troops, View,
};
use sandtable_text::Diagnostic;

use crate::book::Book;
use crate::bots::Bot;
use crate::code::{Manner, Op, Sort};
use crate::{bots, check, scenario, syntax};
use order::Plan;
pub(crate) use order::{Answer, Chosen, PASS};
use state::{Desk, Kept, Position, Secrets};

/// A game whose turns and actions are written in its `rules.dice`.
pub(crate) struct TextGame(Arc<Book>, About);

impl Game for TextGame {
    type Open = Kept<Position>;
    type Secret = Kept<Secrets>;
    type Desk = Desk;
    type Plan = Plan;

    const STATE_FORMAT: u32 = 2;
    const WORDING: Wording = Wording::new("=== 3\n$chapters$\n$troops$", &[]);
    const IS_TEXT: bool = true;

    fn originals(file: &ScenarioFile) -> Result<Vec<Program>, Diagnostic> {
        Ok(crate::library::originals(file.game().get_ref()))
    }

    fn load(file: &ScenarioFile, rulebook: &mut Rulebook) -> Result<Self, Diagnostic> {
        let source = rulebook.program().source().clone();
        let rules = check::check(&source, &syntax::parse(&source)?, rulebook.program())?;
        let (table, named) = scenario::read(file, &rules)?;
        let book = Book::new(rules, table);
        uses::declare(&book, &named, rulebook);
        let about = book.about(rulebook.comparison());
        Ok(Self(Arc::new(book), about))
    }

    fn about(&self) -> About {
        self.1.clone()
    }

    fn fill_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.0.fill_sheet(draft, &self.1.chapters);
        Ok(())
    }

    fn has_secrets(&self) -> bool {
        self.0.rules.fields.iter().any(|field| field.is_secret)
    }

    fn has_desks(&self) -> bool {
        let is_shared = self.0.table.seats.len() > self.0.table.sides.len();
        let is_sealed = |op: &Op| matches!(op, Op::Ask(it) if it.is_of_several || it.manner != Manner::One && is_shared);
        self.0.rules.ever(self.0.rules.game, is_sealed)
    }

    fn run_examples(&self) -> Result<u64, Diagnostic> {
        self.0.run_examples()
    }

    fn backdrop(&self) -> Backdrop {
        self.0.backdrop()
    }

    fn set_up(&self) -> Self::Open {
        Kept::new(Position { world: self.0.table.world.clone(), ..Position::default() }, &self.0)
    }

    fn troops(&self) -> Option<Troops> {
        Some(self.0.troops())
    }

    fn set_up_with(&self, units: &[Recruit]) -> Self::Open {
        Kept::new(Position { world: self.0.mustered(units), ..Position::default() }, &self.0)
    }

    fn start(&self, state: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        self.play(state, None, cx)
    }

    fn stage(&self, open: &Self::Open) -> Stage {
        let world = &open.now.world;
        let routines =
            world.frames.iter().rev().map(|frame| (&self.0.rules.routines[frame.routine], frame));
        let step = match routines.into_iter().find(|it| it.0.sort == Sort::Phase) {
            Some((phase, frame))
                if phase.params.first().is_some_and(|it| it.ty == Ty::Side)
                    && world.stack[frame.base] != 0 =>
            {
                format!(
                    "{}: {}",
                    self.0.table.side(world.stack[frame.base]).name,
                    spaced(&phase.name)
                )
                .into()
            }
            Some((phase, _)) => spaced(&phase.name).into(),
            None if world.ending.is_some() => "the end".into(),
            None => if world.turn == 0 { "setting up" } else { "play" }.into(),
        };
        Stage { turn: world.turn, step }
    }

    fn waiting(&self, open: &Self::Open, seat: Seat) -> Option<PromptId> {
        (open.now.waiting >> seat.0 & 1 != 0).then_some(PromptId(open.now.asked))
    }

    fn listening(&self, open: &Self::Open, _seat: Seat) -> Option<PromptId> {
        let Position { world, asked, waiting, answered, .. } = &open.now;
        let is_free = !self.0.rules.anytime.is_empty()
            && *waiting != 0
            && *answered == 0
            && self.0.is_at_rest(world);
        is_free.then_some(PromptId(*asked))
    }

    fn prompt(&self, view: &View<Self>, seat: Seat) -> Prompt {
        self.0.prompt(self.known(view), seat, self.waiting(view.open, seat).is_some())
    }

    fn asks_a_secret(&self, open: &Self::Open, seat: Seat) -> bool {
        let (rules, machine) = (&self.0.rules, self.0.machine(open.now.world.clone()));
        let hides = |op: &Op| matches!(op, Op::Store(store) if rules.fields[store.field].is_secret);
        // The first legal answer is no way to deploy an army, and anyone could guess it for a secret.
        let is_foreseen = |it: &crate::code::Question| {
            matches!(it.usually, Some(Usual::Suggested))
                || it.usually.is_none()
                    && !it.may_pass
                    && (it.manner != Manner::One
                        || it.options.iter().any(|it| rules.ever(it.action, hides)))
        };
        self.waiting(open, seat).is_some() && machine.question().is_some_and(is_foreseen)
    }

    fn fields_of_fire(&self, view: &View<Self>, seat: Seat) -> Vec<FieldOfFire> {
        self.0.fields_of_fire(&view.open.now.world, seat)
    }

    fn plan(&self, view: &View<Self>, seat: Seat, acts: Vec<Act>) -> Result<Plan, Refusal> {
        let plan =
            self.0.plan(self.known(view), seat, self.waiting(view.open, seat).is_some(), acts)?;
        match plan.answer {
            Answer::Anytime(_) if view.open.now.answered != 0 => {
                Err(Refusal::new("That must wait until all the orders are in."))
            }
            _ => Ok(plan),
        }
    }

    fn lack(&self, plan: &Plan) -> Option<Refusal> {
        if let Answer::Orders { lack, .. } = &plan.answer {
            lack.clone().map(Refusal::new)
        } else {
            None
        }
    }

    fn preview(&self, view: &View<Self>, plan: &Plan, _rules: &Rulebook) -> Preview {
        self.0.preview(self.known(view), plan)
    }

    fn apply(&self, state: &mut State<Self>, plan: Plan, cx: &mut Context) -> Result<(), Halt> {
        self.play(state, Some(plan), cx)?;
        let Position { world, decisions, .. } = &state.open.now;
        // A fault in a metric would otherwise pass for a 0.
        let fault = world.ending.as_ref().and_then(|_| self.0.metrics(world, *decisions).1);
        fault.map_or(Ok(()), |fault| Err(Halt::Fault(fault)))
    }

    fn edit_offers(&self, open: &Self::Open) -> EditOffers {
        self.0.edit_offers(&open.now.world)
    }

    fn edit(&self, state: &mut State<Self>, edit: &Edit) -> Result<String, Refusal> {
        let mut machine = self.0.machine(self.open_up(state));
        let done = self.0.edit(&mut machine, edit)?;
        if machine.world.ending.is_some() {
            state.open.now.waiting = 0;
        }
        self.put_away(machine.world, state);
        Ok(done)
    }

    fn bot(&self, view: &View<Self>, seat: Seat, style: usize, luck: &mut Luck) -> Vec<Act> {
        self.advise(view, seat, style, luck).0
    }

    fn advise(
        &self,
        view: &View<Self>,
        seat: Seat,
        style: usize,
        luck: &mut Luck,
    ) -> (Vec<Act>, Option<String>) {
        let (style, now) = (&self.0.rules.styles[style], &view.open.now);
        let is_free = self.listening(view.open, seat).is_some();
        let bot = Bot { book: &self.0, seat, is_free, weights: style.weights, bans: view.bans() };
        match style.name == EXPERT_STYLE {
            true => bot.expert(&self.known(view), now.asked.saturating_sub(now.turn_began), luck),
            false => (bot.steady(self.known(view), luck).0, None),
        }
    }

    fn random(&self, view: &View<Self>, seat: Seat, luck: &mut Luck) -> Option<Vec<Act>> {
        Some(bots::random(&self.0, self.known(view), seat, view.bans(), luck))
    }

    fn scene(&self, view: &View<Self>) -> Scene {
        self.0.scene(self.known(view), |team| view.secret(Side(team as u8)).is_some())
    }

    fn outcome(&self, open: &Self::Open) -> Option<Outcome> {
        self.0.outcome(&open.now.world)
    }

    fn metrics(&self, open: &Self::Open) -> Vec<i64> {
        self.0.metrics(&open.now.world, open.now.decisions).0
    }

    fn migrate(
        &self,
        _from: u32,
        state: &mut Value,
        _waiting: Option<&mut Order>,
    ) -> Result<(), String> {
        if let Some(position) = migration::position(&self.0, &state["open"])? {
            let position = Kept::new(self.0.at(position), &self.0);
            let secrets = vec![Kept::<Secrets>::default(); self.0.table.teams.len() + 1];
            *state = json!({ "open": position, "secrets": secrets, "desks": vec![Desk::new(); self.0.table.seats.len()] });
        }
        Ok(())
    }

    fn resume(&self, state: &mut State<Self>) -> Result<(), String> {
        self.read_state(state)
    }

    fn audit(&self, state: &State<Self>) -> Result<(), String> {
        let Position { world, waiting, answered, .. } = &state.open.now;
        let mut machine = self.0.machine(world.clone());
        let sides =
            machine.question().map(|question| machine.asked_sides(question)).unwrap_or_default();
        let seats = (0..self.0.table.seats.len() as u8)
            .filter(|&seat| sides.contains(&self.0.table.side_of(Seat(seat))));
        let asked = seats.fold(0, |seats, seat| seats | 1 << seat);
        match () {
            () if world.ending.is_some() && (*waiting != 0 || !world.frames.is_empty()) => {
                Err("it is over, and goes on".to_owned())
            }
            () if world.ending.is_none() && (waiting | answered) & !asked != 0 => {
                Err("it waits for a seat that is not asked".to_owned())
            }
            () => Ok(()),
        }
    }
}
