//! The Alamo for a game master with real figures. It knows no positions, only what he reports.
//!
//! `turn.rs` holds the sequence and `calls.rs` what is said at each step. The reserves and the
//! result are worked out by the same `../reserves.rs` and `../victory.rs` as a battle on the map.

mod about;
mod bot;
mod bowie;
mod calls;
mod counts;
mod dead;
mod edits;
mod extract;
mod forms;
mod prompts;
mod reports;
mod reserves;
mod roll_forms;
mod rolls;
mod roster;
mod scene;
mod sheet;
#[cfg(test)]
mod tests;
mod turn;

use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::sheet::{Draft, Wording};
use sandtable_engine::{
    About, Act, Chapter, Context, Edit, EditOffers, Game, Halt, Luck, Outcome, Preview, Prompt,
    PromptId, Refusal, Rulebook, ScenarioFile, Seat, Stage,
};
use sandtable_text::Diagnostic;

use super::about::SideKeys;
use super::chapters::facts;
use super::scenario::{Rolls, Settings};
use calls::Calls;
use counts::{Book, Envelope, TallyStep};
pub(crate) use extract::extract;
use roster::Roster;
use turn::Plan;

/// What a scenario gives as its `game`.
pub(crate) const GAME: &str = "alamo-tally";

/// The columns have the next seats, and the game master the last.
const TEXIANS: Seat = Seat(0);

type State = sandtable_engine::State<Tally>;
type View<'a> = sandtable_engine::View<'a, Tally>;

pub(crate) struct Tally {
    settings: Settings,
    rolls: Rolls,
    roster: Roster,
    calls: Calls,
    side_keys: SideKeys,
    chapters: Vec<Chapter>,
}

fn seat_of(column: usize) -> Seat {
    Seat(column as u8 + 1)
}

impl Tally {
    fn master(&self) -> Seat {
        seat_of(self.roster.columns.len())
    }

    fn column_name(&self, column: usize) -> &str {
        &self.roster.columns[column].name
    }
}

impl Game for Tally {
    type Open = Book;
    type Secret = Envelope;
    type Desk = ();
    type Plan = Plan;

    const STATE_FORMAT: u32 = 1;
    const LENGTHS: &[&str] = super::scenario::LENGTHS;
    const WORDING: Wording = super::sheet::WORDING;

    fn load(file: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        let (settings, rolls) = (Settings::read(rules)?, Rolls::bind(rules)?);
        let roster = Roster::read(file, &settings, rules)?;
        let (kit, in_play) = (roster.kit(&settings), roster.in_play(&settings));
        kit.fit(&in_play, rules);
        let (chapters, calls) =
            (about::chapters(rules, &kit, &in_play), Calls::word(rules, &facts(&kit, &in_play)));
        Ok(Self { settings, rolls, roster, calls, side_keys: SideKeys::read(rules), chapters })
    }

    fn about(&self) -> About {
        self.side_keys.put_in(self.describe())
    }

    fn fill_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.write_sheet(draft);
        Ok(())
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop { size: Default::default(), terrain: Vec::new(), labels: Vec::new() }
    }

    fn set_up(&self) -> Book {
        Book { now: self.fresh_counts(), ..Book::default() }
    }

    fn start(&self, _: &mut State, _: &mut Context) -> Result<(), Halt> {
        Ok(())
    }

    fn stage(&self, book: &Book) -> Stage {
        Stage { turn: book.now.turn, step: book.now.step.name().into() }
    }

    fn waiting(&self, book: &Book, seat: Seat) -> Option<PromptId> {
        let asked = match book.now.step {
            TallyStep::Over => return None,
            TallyStep::BowiesRoom => TEXIANS,
            _ => self.master(),
        };
        (seat == asked).then_some(book.prompt)
    }

    fn prompt(&self, view: &View, _: Seat) -> Prompt {
        self.ask(view.open)
    }

    fn plan(&self, view: &View, _: Seat, acts: Vec<Act>) -> Result<Plan, Refusal> {
        self.check(view.open, &acts)
    }

    fn preview(&self, _: &View, _: &Plan, _: &Rulebook) -> Preview {
        Preview::default()
    }

    fn apply(&self, state: &mut State, plan: Plan, cx: &mut Context) -> Result<(), Halt> {
        self.carry_out(state, plan, cx)
    }

    fn edit_offers(&self, book: &Book) -> EditOffers {
        self.offer_corrections(&book.now)
    }

    fn edit(&self, state: &mut State, edit: &Edit) -> Result<String, Refusal> {
        self.correct(&mut state.open, edit)
    }

    fn bot(&self, view: &View, _: Seat, _: usize, luck: &mut Luck) -> Vec<Act> {
        self.rehearse(view.open, luck)
    }

    fn scene(&self, view: &View) -> Scene {
        self.scoreboard(&view.open.now)
    }

    fn outcome(&self, book: &Book) -> Option<Outcome> {
        (book.now.step == TallyStep::Over).then(|| self.result(&book.now))
    }

    fn metrics(&self, book: &Book) -> Vec<i64> {
        self.measures(&book.now).into_iter().map(|(_, value)| value).collect()
    }

    fn resume(&self, _: &mut State) -> Result<(), String> {
        Ok(())
    }

    fn audit(&self, state: &State) -> Result<(), String> {
        self.inspect(state)
    }
}
