//! A race: each turn the runner throws a die and adds it to his distance, until he reaches the goal.

use sandtable_dice::{Diagnostic, Mark, Setting, Source};
use sandtable_engine::scene::{Backdrop, Counter, Scene};
use sandtable_engine::{
    About, Act, Context, Edit, Game, Gives, Halt, Loaded, Luck, Outcome, Preview, Prompt, PromptId,
    PromptKind, Refusal, Roll, RuleId, RuleInfo, Rulebook, Scenario, ScenarioFile, Seat, SeatInfo,
    Side, SideInfo, Stage, State, Term, Throw, View, Wanted, Weight,
};
use sandtable_playtest::{Playtest, Rules};
use sandtable_table::Point;

const SCENARIO: &str = "[scenario]\nformat = 1\ngame = 'race'\ntitle = 'A race'";
const RULES: &str = "
    const goal = 20
    const turn_limit = 100
    const trips_on = 0
    roll stride() {
        require d100 != trips_on, \"the runner trips\"
        let face = d(sides)
        let help = match footing { turf => 0, sand => 0, boards => 1, springs => 3 }
        return help + tailwind + (if upside_down then sides + 1 - face else face)
    }
    const sides = 6
    const tailwind = 0
    const upside_down = false
    enum Footing { turf, sand, boards, springs }
    const footing = turf
    const rogues = false";

/// A stroller naps every other turn if the wind is behind him. The last three are `rogues`.
const STYLES: [&str; 5] = ["runner", "stroller", "cheat", "ditherer", "broken"];
const STRIDE: RuleId = RuleId(0);
const NAP: RuleId = RuleId(1);

fn load(settings: &[Setting]) -> Result<Scenario, Diagnostic> {
    let file = ScenarioFile::new(Source::new("scenario.toml", SCENARIO))?;
    Ok(Loaded::<Race>::new(file, &Source::new("rules.dice", RULES), settings)?.into())
}

/// `settings` are `name=value`, and `style` is one of [`STYLES`].
pub(crate) fn race(style: &str, settings: &[&str]) -> Result<Playtest, Diagnostic> {
    let settings = settings.iter().chain(&["rogues=true"]).map(|text| text.parse().unwrap());
    Playtest::new(load(&settings.collect::<Vec<_>>())?, &[Setting::new("field", style)], 7)
}

/// Lends the race to a study. `settings` have spaces between them.
pub(crate) fn with_race<T>(settings: &str, work: impl FnOnce(&Rules) -> T) -> T {
    let settings: Vec<Setting> =
        settings.split_whitespace().map(|it| it.parse().unwrap()).collect();
    work(&Rules { name: "race", settings: &settings, load: &load })
}

enum Pace {
    Run,
    Nap,
    Dither,
}

struct Race {
    goal: i64,
    turn_limit: u32,
    is_windy: bool,
    has_rogues: bool,
    stride: Roll,
}

impl Game for Race {
    /// The turn and the distance run.
    type Open = (u32, i64);
    type Secret = ();
    type Desk = ();
    type Plan = Pace;
    const STATE_FORMAT: u32 = 1;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        Ok(Self {
            goal: rules.number("goal", 1..=1000)?,
            turn_limit: rules.number("turn_limit", 1..=1000)? as u32,
            is_windy: rules.number("tailwind", 0..=100)? > 0,
            has_rogues: rules.truth("rogues")?,
            stride: rules.roll("stride", &[], Gives::One(Wanted::Number))?,
        })
    }

    fn about(&self) -> About {
        let styles = STYLES.iter().take(if self.has_rogues { STYLES.len() } else { 2 });
        let styles = styles.map(|&style| Term::new(style, "")).collect();
        let rule = |key: &str, text: &str, mark| RuleInfo {
            key: key.into(),
            text: text.into(),
            mark,
            mapped: true,
            idle: false,
        };
        About {
            chapters: Vec::new(),
            sides: vec![SideInfo { key: "field".into(), name: "The field".into(), styles }],
            seats: vec![SeatInfo { key: "hare".into(), name: "A <Hare>".into(), side: Side(0) }],
            outcomes: vec![Term::new("exact", ""), Term::new("beyond", "")],
            metrics: vec![Term::new("turns", ""), Term::new("distance", "")],
            rules: vec![
                rule("stride", "a stride is taken", Mark::Printed),
                rule("nap", "the hare naps", Mark::House),
            ],
            turn_limit: self.turn_limit,
            playtest_scope: Some("The tortoise is left out.".into()),
            bot_limits: None,
            ..About::default()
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
        Stage { turn, step: "run".into() }
    }

    fn waiting(&self, &(turn, distance): &Self::Open, _: Seat) -> Option<PromptId> {
        (distance < self.goal).then_some(PromptId(turn))
    }

    fn prompt(&self, _: &View<Self>, _: Seat) -> Prompt {
        let (offers, default) = (Vec::new(), Vec::new());
        Prompt::new("Run?", PromptKind::Routine, offers, default)
    }

    fn plan(&self, _: &View<Self>, _: Seat, acts: Vec<Act>) -> Result<Pace, Refusal> {
        match &acts[..] {
            [] => Ok(Pace::Run),
            [act] if *act == Act::choose("way", "nap") => Ok(Pace::Nap),
            [act] if *act == Act::choose("way", "wait") => Ok(Pace::Dither),
            _ => Err(Refusal::new("No short cuts.")),
        }
    }

    fn preview(&self, _: &View<Self>, _: &Pace, _: &Rulebook) -> Preview {
        Preview::default()
    }

    fn apply(&self, state: &mut State<Self>, pace: Pace, cx: &mut Context) -> Result<(), Halt> {
        let (turn, distance) = &mut state.open;
        match pace {
            Pace::Dither => return Ok(()),
            Pace::Nap => cx.note(NAP, Seat(0), None),
            Pace::Run => {
                cx.begin_step(*turn, 0);
                let stride = cx.throw(Throw::new(self.stride, Seat(0), []))?;
                cx.tell_throw(Weight::Story, &stride, || stride.value().to_string());
                *distance += stride.value();
                cx.note(STRIDE, Seat(0), Point::mils(*distance as i32 * 1000, 1000));
            }
        }
        *turn += u32::from(*distance < self.goal);
        Ok(())
    }

    fn edit(&self, _: &mut State<Self>, _: &Edit) -> Result<String, Refusal> {
        Err(Refusal::new("A race has no umpire."))
    }

    fn bot(&self, view: &View<Self>, _: Seat, style: usize, _: &mut Luck) -> Vec<Act> {
        match STYLES[style] {
            "stroller" if self.is_windy && view.open.0.is_multiple_of(2) => {
                vec![Act::choose("way", "nap")]
            }
            "runner" | "stroller" => Vec::new(),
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
