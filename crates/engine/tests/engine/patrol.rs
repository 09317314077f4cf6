//! A sketch of a patrol phase, to prove that the interface suits markers moved freely by turns.

use sandtable_dice::Diagnostic;
use sandtable_engine::conformance::Suite;
use sandtable_engine::scene::{Backdrop, Piece, Scene};
use sandtable_engine::{
    About, Act, Context, Edit, Ending, Game, Halt, Luck, Offer, Outcome, PieceId, Play, Preview,
    Prompt, PromptId, PromptKind, Refusal, Rulebook, Scenario, ScenarioFile, Seat, Session, Setup,
    Stage, State, View, Weight, refuse,
};
use sandtable_table::{Length, Point};
use serde::{Deserialize, Serialize};

use crate::helpers::{
    BLUE, NAMES, RED, bare_table, give, inches, load, marker, on_table, order, refusal, two_sides,
};

const RULES: &str = "const reach = 12";

/// Red's markers come first, and then as many of Blue's.
const EACH: usize = 3;

struct Patrol {
    /// The length of a move and of a link, and the distance at which markers lock.
    reach: Length,
}

#[derive(Clone, Serialize, Deserialize)]
struct Field {
    markers: [Point; 2 * EACH],
    moves: u16,
    passes: u8,
}

fn markers_of(side: usize) -> std::ops::Range<usize> {
    side * EACH..(side + 1) * EACH
}

impl Patrol {
    /// Whether the marker would be locked if it stood there.
    fn locks(&self, field: &Field, marker: usize, at: Point) -> bool {
        markers_of(1 - marker / EACH).any(|enemy| field.markers[enemy].distance(at) <= self.reach)
    }

    fn free(&self, field: &Field, side: usize) -> Vec<usize> {
        markers_of(side).filter(|&at| !self.locks(field, at, field.markers[at])).collect()
    }

    /// Three markers are one chain if any two of their three links hold.
    fn is_chain(&self, field: &Field, side: usize) -> bool {
        let own = &field.markers[markers_of(side)];
        (0..EACH).filter(|&at| own[at].distance(own[(at + 1) % EACH]) <= self.reach).count() >= 2
    }

    /// Where a marker that sets out for `to` stops, if it may go.
    fn walk(&self, field: &Field, marker: usize, to: Point) -> Result<Point, Refusal> {
        let from = field.markers[marker];
        let length = from.distance(to).min(self.reach);
        let along = |mils| from.toward(to, Length::mils(mils));
        let mut path = (0..=length.as_mils()).map(along);
        let stop = path.find(|&at| self.locks(field, marker, at));
        let mut moved = field.clone();
        moved.markers[marker] = stop.unwrap_or(along(length.as_mils()));
        if !self.is_chain(&moved, marker / EACH) {
            refuse!("That would break the chain: a link is at most {} inches.", self.reach);
        }
        Ok(moved.markers[marker])
    }
}

impl Game for Patrol {
    type Open = Field;
    type Secret = ();
    type Desk = ();
    /// The marker and where it stops; none for a pass.
    type Plan = Option<(usize, Point)>;

    const STATE_FORMAT: u32 = 1;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        Ok(Self { reach: Length::inches(rules.number("reach", 1..=24)?) })
    }

    fn about(&self) -> About {
        About { turn_limit: 30, ..two_sides(&["ended"], "moves") }
    }

    fn backdrop(&self) -> Backdrop {
        bare_table()
    }

    fn set_up(&self) -> Field {
        let markers = [(30, 0), (36, 0), (42, 0), (30, 48), (36, 48), (42, 48)];
        Field { markers: markers.map(|(x, y)| inches(x, y)), moves: 0, passes: 0 }
    }

    fn start(&self, _: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        cx.begin_step(1, 0);
        Ok(())
    }

    fn stage(&self, field: &Field) -> Stage {
        Stage { turn: u32::from(field.moves / 2) + 1, step: "patrols".into() }
    }

    fn waiting(&self, field: &Field, seat: Seat) -> Option<PromptId> {
        let his = field.moves % 2 == u16::from(seat.0) && self.outcome(field).is_none();
        his.then_some(PromptId(field.moves.into()))
    }

    fn prompt(&self, view: &View<Self>, seat: Seat) -> Prompt {
        let free = self.free(view.open, seat.index());
        let pieces = free.into_iter().map(|at| PieceId(at as u16)).collect();
        Prompt::new(
            "Move one marker, or pass.",
            PromptKind::Decision,
            vec![Offer::Move { pieces, reach: self.reach, most: None }],
            Vec::new(),
        )
    }

    fn plan(&self, view: &View<Self>, seat: Seat, acts: Vec<Act>) -> Result<Self::Plan, Refusal> {
        let (marker, to) = match &acts[..] {
            [] => return Ok(None),
            [Act::Move { pieces, to, .. }] if pieces.len() == 1 => (pieces[0].index(), to.point),
            _ => refuse!("Move one marker, or pass."),
        };
        if !self.free(view.open, seat.index()).contains(&marker) {
            refuse!("That marker is locked, or is not yours.");
        }
        Ok(Some((marker, self.walk(view.open, marker, to)?)))
    }

    fn preview(&self, view: &View<Self>, plan: &Self::Plan, _: &Rulebook) -> Preview {
        let Some((marker, at)) = *plan else { return Preview::default() };
        let locks = self.locks(view.open, marker, at).then(|| "It would be locked.".to_owned());
        let end = Ending::new(PieceId(marker as u16), at, None);
        Preview { ends: vec![end], remarks: locks.into_iter().collect(), ..Preview::default() }
    }

    fn apply(
        &self,
        state: &mut State<Self>,
        plan: Self::Plan,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let field = &mut state.open;
        field.passes = if plan.is_some() { 0 } else { field.passes + 1 };
        if let Some((marker, at)) = plan {
            field.markers[marker] = at;
            if self.locks(field, marker, at) {
                cx.tell(Weight::Headline, || format!("{} locks at {at}.", NAMES[marker / EACH]));
            }
        }
        field.moves += 1;
        cx.begin_step(self.stage(field).turn, 0);
        Ok(())
    }

    fn edit(&self, state: &mut State<Self>, edit: &Edit) -> Result<String, Refusal> {
        let Edit::Move { piece, to } = edit else { refuse!("Markers can only be moved.") };
        let Some(marker) = state.open.markers.get_mut(piece.index()) else {
            refuse!("There is no such marker.");
        };
        *marker = to.point;
        self.audit(state).map_err(Refusal::new)?;
        Ok(format!("A marker is put at {}.", to.point))
    }

    /// The rearmost free marker that can do so goes eight inches up the table.
    fn bot(&self, view: &View<Self>, seat: Seat, _: usize, _: &mut Luck) -> Vec<Act> {
        let (field, forward) = (view.open, if seat == RED { 1 } else { -1 });
        let mut free = self.free(field, seat.index());
        free.sort_by_key(|&marker| field.markers[marker].y * forward);
        let advance = |marker: usize| {
            let from = field.markers[marker];
            let to = Point::new(from.x, from.y + Length::inches(8) * forward);
            (on_table(to) && self.walk(field, marker, to).is_ok()).then(|| go(marker, to))
        };
        free.into_iter().find_map(advance).unwrap_or_default()
    }

    fn scene(&self, view: &View<Self>) -> Scene {
        let piece = |(id, &at): (usize, &Point)| Piece {
            engaged: self.locks(view.open, id, at),
            ..marker(id, Seat((id / EACH) as u8), at)
        };
        let pieces = view.open.markers.iter().enumerate().map(piece).collect();
        Scene { pieces, ..Scene::default() }
    }

    fn outcome(&self, field: &Field) -> Option<Outcome> {
        let over = field.passes >= 2 || (0..2).any(|side| self.free(field, side).is_empty());
        let text = "The patrol phase is over.".to_owned();
        over.then_some(Outcome { kind: 0, text, winners: Vec::new(), points: vec![0; 2] })
    }

    fn metrics(&self, field: &Field) -> Vec<i64> {
        vec![field.moves.into()]
    }

    fn resume(&self, state: &mut State<Self>) -> Result<(), String> {
        if state.open.moves > 1000 { Err("too many moves".to_owned()) } else { Ok(()) }
    }

    fn audit(&self, State { open: field, .. }: &State<Self>) -> Result<(), String> {
        let sound = field.markers.into_iter().all(on_table)
            && (0..2).all(|side| self.is_chain(field, side));
        if sound { Ok(()) } else { Err("A chain is broken, or off the table.".to_owned()) }
    }
}

fn go(marker: usize, to: Point) -> Vec<Act> {
    vec![Act::Move { pieces: vec![PieceId(marker as u16)], to: to.into(), facing: None }]
}

fn position(markers: [(i32, i32); 2 * EACH]) -> Session<Patrol> {
    let field = Field { markers: markers.map(|(x, y)| inches(x, y)), moves: 0, passes: 0 };
    Session::at(load("patrol", RULES, &[]).unwrap(), Setup::narrated(1, 0), field)
}

const APART: [(i32, i32); 6] = [(30, 10), (36, 10), (42, 10), (36, 30), (36, 40), (36, 48)];

#[test]
fn marker_goes_twelve_inches_toward_a_far_place() {
    let mut game = position([(30, 10), (30, 16), (42, 16), (36, 48), (40, 48), (44, 48)]);
    give(&mut game, RED, go(0, inches(30, 40)));
    assert_eq!(game.state().open.markers[0], inches(30, 22));
}

#[test]
fn links_of_the_chain_are_twelve_inches_at_most() {
    let mut game = position(APART);
    let too_far = order(&game, RED, go(0, Point::mils(23_999, 10_000)));
    assert!(refusal(game.submit(too_far)).starts_with("That would break the chain"));
    give(&mut game, RED, go(0, inches(24, 10)));
    assert_eq!(game.state().open.markers[0], inches(24, 10));
}

#[test]
fn marker_stops_at_twelve_inches_as_previewed_and_both_are_locked() {
    let mut game = position(APART);
    let advance = order(&game, RED, go(1, inches(36, 22)));
    let preview = game.preview(&advance).unwrap();
    assert_eq!(preview.ends[0].at.point, inches(36, 18));
    assert_eq!(preview.remarks, ["It would be locked."]);
    game.submit(advance).unwrap();
    assert_eq!(game.state().open.markers[1], inches(36, 18));
    let retire = order(&game, BLUE, go(3, inches(36, 35)));
    assert_eq!(refusal(game.submit(retire)), "That marker is locked, or is not yours.");
}

#[test]
fn two_passes_running_end_the_phase() {
    let mut game = position(APART);
    give(&mut game, RED, []);
    assert!(game.outcome().is_none());
    give(&mut game, BLUE, []);
    assert!(game.outcome().is_some());
}

#[test]
fn patrol_conforms() {
    let scenario = Scenario::from(load::<Patrol>("patrol", RULES, &[]).unwrap());
    for seed in 1..=2 {
        Suite::new(&scenario).seed(seed).check_all().unwrap();
    }
    insta::assert_snapshot!(Suite::new(&scenario).playthrough(2).unwrap());
}
