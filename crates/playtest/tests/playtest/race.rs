//! A race: each turn the runner throws a die and adds it to his distance, until he reaches the goal.

use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::scene::{Backdrop, Counter, Scene};
use sandtable_engine::{
    About, Act, Context, Edit, Game, Gives, Halt, Loaded, Luck, Outcome, Preview, Prompt, PromptId,
    PromptKind, Refusal, Roll, Rulebook, ScenarioFile, Seat, SeatInfo, Side, SideInfo, Stage,
    State, Term, Throw, View, Wanted, Weight,
};
use sandtable_playtest::Playtest;
use sandtable_table::Point;

const SCENARIO: &str = "[scenario]\nformat = 1\ngame = 'race'\ntitle = 'A race'";
const RULES: &str = "
    const goal = 20
    const turn_limit = 100
    const trips_on = 0
    roll stride() {
        require d100 != trips_on, \"the runner trips\"
        return d6
    }";

const STYLES: [&str; 4] = ["runner", "cheat", "ditherer", "broken"];

/// `settings` are `name=value`, and `style` is one of [`STYLES`].
pub(crate) fn race(style: &str, settings: &[&str]) -> Result<Playtest, Diagnostic> {
    let settings: Vec<Setting> = settings.iter().map(|text| text.parse().unwrap()).collect();
    let file = ScenarioFile::new(Source::new("scenario.toml", SCENARIO))?;
    let loaded = Loaded::<Race>::new(file, &Source::new("rules.dice", RULES), &settings)?;
    Playtest::new(loaded.into(), &[Setting::new("field", style)], 7)
}

struct Race {
    goal: i64,
    turn_limit: u32,
    stride: Roll,
}

impl Game for Race {
    /// The turn and the distance run.
    type Open = (u32, i64);
    type Secret = ();
    type Desk = ();
    /// Whether to run.
    type Plan = bool;
    const STATE_FORMAT: u32 = 1;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        Ok(Self {
            goal: rules.number("goal", 1..=1000)?,
            turn_limit: rules.number("turn_limit", 1..=1000)? as u32,
            stride: rules.roll("stride", &[], Gives::One(Wanted::Number))?,
        })
    }

    fn about(&self) -> About {
        let styles = STYLES.map(|style| Term::new(style, "")).to_vec();
        About {
            chapters: Vec::new(),
            sides: vec![SideInfo { key: "field".into(), name: "The field".into(), styles }],
            seats: vec![SeatInfo { key: "hare".into(), name: "Hare".into(), side: Side(0) }],
            outcomes: vec![Term::new("exact", ""), Term::new("beyond", "")],
            metrics: vec![Term::new("turns", ""), Term::new("distance", "")],
            rules: Vec::new(),
            turn_limit: self.turn_limit,
            playtest_scope: None,
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop { size: Point::mils(9000, 9000), terrain: Vec::new(), labels: Vec::new() }
    }

    fn set_up(&self) -> Self::Open {
        (1, 0)
    }

    fn start(&self, _: &mut State<Self>, _: &mut Context) -> Result<(), Halt> {
        Ok(())
    }

    fn stage(&self, &(turn, _): &Self::Open) -> Stage {
        Stage { turn, step: "run" }
    }

    fn waiting(&self, &(turn, distance): &Self::Open, _: Seat) -> Option<PromptId> {
        (distance < self.goal).then_some(PromptId(turn))
    }

    fn prompt(&self, _: &View<Self>, _: Seat) -> Prompt {
        let (offers, default) = (Vec::new(), Vec::new());
        Prompt::new("Run?", PromptKind::Routine, offers, default)
    }

    fn plan(&self, _: &View<Self>, _: Seat, acts: Vec<Act>) -> Result<bool, Refusal> {
        if acts == [Act::choose("way", "short_cut")] {
            return Err(Refusal::new("No short cuts."));
        }
        Ok(acts.is_empty())
    }

    fn preview(&self, _: &View<Self>, _: &bool, _: &Rulebook) -> Preview {
        Preview::default()
    }

    fn apply(&self, state: &mut State<Self>, runs: bool, cx: &mut Context) -> Result<(), Halt> {
        let (turn, distance) = &mut state.open;
        if runs {
            cx.begin_step(*turn, 0);
            let stride = cx.throw(Throw::new(self.stride, Seat(0), []))?;
            cx.tell_throw(Weight::Story, &stride, || stride.value().to_string());
            *distance += stride.value();
            *turn += u32::from(*distance < self.goal);
        }
        Ok(())
    }

    fn edit(&self, _: &mut State<Self>, _: &Edit) -> Result<String, Refusal> {
        Err(Refusal::new("A race has no umpire."))
    }

    fn bot(&self, _: &View<Self>, _: Seat, style: usize, _: &mut Luck) -> Vec<Act> {
        match STYLES[style] {
            "runner" => Vec::new(),
            "cheat" => vec![Act::choose("way", "short_cut")],
            "ditherer" => vec![Act::choose("way", "wait")],
            _ => panic!("this bot has a bug"),
        }
    }

    fn scene(&self, view: &View<Self>) -> Scene {
        let (key, label, goals) = ("distance".into(), "Distance".into(), vec![self.goal]);
        let distance = Counter { key, label, seat: None, value: view.open.1, goals };
        Scene { counters: vec![distance], ..Scene::default() }
    }

    fn outcome(&self, &(_, distance): &Self::Open) -> Option<Outcome> {
        let (kind, text) = (usize::from(distance > self.goal), "Home.".into());
        (distance >= self.goal).then(|| Outcome {
            kind,
            text,
            winners: vec![Seat(0)],
            points: vec![1],
        })
    }

    fn metrics(&self, &(turn, distance): &Self::Open) -> Vec<i64> {
        vec![turn.into(), distance]
    }

    fn resume(&self, _: &mut State<Self>) -> Result<(), String> {
        Ok(())
    }

    fn audit(&self, _: &State<Self>) -> Result<(), String> {
        Ok(())
    }
}
