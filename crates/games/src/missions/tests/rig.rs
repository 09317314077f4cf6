//! A game in which a test gives every order, and says how every die falls.

use std::sync::Arc;

use sandtable_dice::{Diagnostic, Faces, SeededFaces, Source};
pub(super) use sandtable_engine::scene::{Surface, Terrain};
pub(super) use sandtable_engine::{Act, Play};
use sandtable_engine::{Loaded, Offer, Order, ScenarioFile, Session, Setup, Viewer};
pub(super) use sandtable_table::{Length, Point, Polygon};

use crate::extracts::extracts;
pub(super) use crate::missions::Role::{self, Attacker, Defender};
use crate::missions::Umpire;
pub(super) use crate::missions::pieces::{Thing, placing};
pub(super) use crate::missions::situation::{Clock, Step};
use crate::missions::situation::{Marker, Situation};

pub(super) const ALL: &str = include_str!("../../../../../library/scenarios/mission/scenario.toml");
pub(super) const RULES: &str = include_str!("../../../../../library/scenarios/mission/rules.dice");

/// Command Dice that do nothing but activate.
pub(super) const QUIET: &[u64] = &[1, 1, 1, 1, 1];
pub(super) const TWO_SIXES: &[u64] = &[6, 6, 1, 1, 1];
pub(super) const THREE_SIXES: &[u64] = &[6, 6, 6, 1, 1];

pub(super) type Mission = Arc<Loaded<Umpire>>;

pub(super) fn load(scenario: &str, rules: &str, settings: &[&str]) -> Result<Mission, Diagnostic> {
    let settings: Vec<_> = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    let file = ScenarioFile::new(Source::new("scenario.toml", scenario))?;
    Loaded::new(file, &Source::new("rules.dice", rules), &settings)
}

/// The `scenario.toml` of one of the six; for 0, of the scenario that rolls for them.
pub(super) fn text(number: usize) -> String {
    if number == 0 { ALL.to_owned() } else { extracts(ALL).remove(number - 1) }
}

pub(super) fn mission(number: usize, settings: &[&str]) -> Mission {
    load(&text(number), RULES, settings).unwrap()
}

pub(super) fn at(east: impl Into<f64>, south: impl Into<f64>) -> Point {
    let mils = |inches: f64| (inches * 1000.0).round() as i32;
    Point::mils(mils(east.into()), mils(south.into()))
}

pub(super) fn moving(thing: Thing, to: Point) -> Act {
    Act::Move { pieces: vec![thing.id()], to: to.into(), facing: None }
}

#[track_caller]
pub(super) fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in: {text}");
}

/// A test's own whims.
pub(super) struct Whim(SeededFaces);

impl Whim {
    pub(super) fn new(seed: u64) -> Self {
        Self(SeededFaces::new(seed))
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.0.face(limit as u64, 1).unwrap() as usize - 1
    }

    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(super) fn place(&mut self) -> Point {
        Point::mils(self.below(72_001) as i32, self.below(48_001) as i32)
    }
}

pub(super) struct Rig(pub Session<Umpire>);

impl Rig {
    /// A game whose opening dice are these, the Attacker's first wherever both sides throw.
    #[track_caller]
    pub(super) fn opened(mission: &Mission, dice: &[u64]) -> Self {
        let mut rig = Self::unopened(mission);
        rig.throw(dice);
        rig
    }

    fn unopened(mission: &Mission) -> Self {
        let setup = Setup::narrated(1, 0).real_dice(Role::BOTH.map(Role::seat));
        Self(Session::start(mission.clone(), setup).unwrap())
    }

    /// A game that throws its own dice.
    pub(super) fn seeded(mission: &Mission, seed: u64) -> Self {
        Self(Session::start(mission.clone(), Setup::narrated(seed, 0)).unwrap())
    }

    /// A game in which every die so far was a 1, and every order the default. So it is played
    /// across if it can be, each Force Morale is 8, and the Attacker is first.
    pub(super) fn at(mission: &Mission, step: Step) -> Self {
        Self::unopened(mission).on_to(step)
    }

    /// The Attacker's first phase, with no CoC points on either side.
    pub(super) fn battle(number: usize) -> Self {
        Self::at(&mission(number, &[]), Step::Battle).with_points(0, 0)
    }

    /// Plays on with 1s and defaults.
    pub(super) fn on_to(mut self, step: Step) -> Self {
        loop {
            while let Some(wanted) = self.0.dice_wanted().first().cloned() {
                self.0.enter_dice(wanted.id, &vec![1; wanted.count as usize]).unwrap();
            }
            if self.now().step >= step {
                return self;
            }
            let role = self.asked();
            self.0.submit(self.order(role, self.default(role))).unwrap();
        }
    }

    pub(super) fn with_points(mut self, attacker: i64, defender: i64) -> Self {
        let forces = &mut self.arrange().forces;
        (forces.attacker.points, forces.defender.points) = (attacker, defender);
        self
    }

    pub(super) fn with_morale(mut self, attacker: i64, defender: i64) -> Self {
        let forces = &mut self.arrange().forces;
        (forces.attacker.morale, forces.defender.morale) = (attacker, defender);
        self
    }

    /// One chain of markers for each side, on a bare table.
    pub(super) fn with_markers(mut self, attacker: &[(i32, i32)], defender: &[(i32, i32)]) -> Self {
        for (role, places) in [(Attacker, attacker), (Defender, defender)] {
            let markers = places.iter().map(|&(x, y)| Marker { group: 0, at: at(x, y) });
            self.arrange().forces[role].markers = markers.collect();
        }
        self.arrange().terrain.clear();
        self
    }

    pub(super) fn now(&self) -> &Situation {
        &self.0.state().open
    }

    pub(super) fn arrange(&mut self) -> &mut Situation {
        &mut self.0.state_mut().open
    }

    /// Throws exactly these dice, no more and no fewer. The terrain's are left out of scripts.
    #[track_caller]
    fn throw(&mut self, mut dice: &[u64]) {
        while let Some(wanted) = self.0.dice_wanted().first().cloned() {
            let faces: &[u64] = match &*wanted.roll {
                "landscape" => &[1],
                _ => dice.split_off(..wanted.count as usize).unwrap_or(&[]),
            };
            assert!(!faces.is_empty(), "the script has no dice for {wanted:?}");
            self.0.enter_dice(wanted.id, faces).unwrap();
        }
        assert!(dice.is_empty(), "{dice:?} were never thrown");
        self.0.audit().unwrap();
    }

    #[track_caller]
    pub(super) fn order(&self, role: Role, acts: Vec<Act>) -> Order {
        let mut asked = self.0.waiting().into_iter().chain(self.0.listening());
        let (seat, prompt) = asked.find(|(seat, _)| *seat == role.seat()).expect("a prompt");
        Order { seat, prompt, acts }
    }

    pub(super) fn default(&self, role: Role) -> Vec<Act> {
        self.0.prompt(role.seat()).unwrap().default
    }

    #[track_caller]
    pub(super) fn give(&mut self, role: Role, acts: impl Into<Vec<Act>>, dice: &[u64]) {
        self.0.submit(self.order(role, acts.into())).unwrap();
        self.throw(dice);
    }

    /// Presses a button, which is named as `group.option`.
    #[track_caller]
    pub(super) fn press(&mut self, role: Role, button: &str, dice: &[u64]) {
        assert!(self.offers(role, button), "{button} is not among {:?}", self.buttons(role));
        self.give(role, [pressing(button)], dice);
    }

    /// Ends the phase of whoever has it. `dice` are any tests, and then the next Command Dice.
    #[track_caller]
    pub(super) fn end_phase(&mut self, dice: &[u64]) {
        self.press(self.now().active, "phase.end", dice);
    }

    /// Ends the Turn with a CoC die of the Attacker's.
    #[track_caller]
    pub(super) fn end_turn(&mut self, tests: &[u64], next: &[u64]) {
        self.arrange().forces.attacker.points += 6;
        self.press(Attacker, "chain_of_command.end_turn", &[]);
        self.end_phase(&[tests, next].concat());
    }

    /// Ends the phase, and throws the next one's dice, while the 6s can end the game.
    #[track_caller]
    pub(super) fn count_down(&mut self, dice: &[u64]) {
        self.end_phase(&[]);
        self.press(self.now().active, "phase.throw", dice);
    }

    #[track_caller]
    pub(super) fn refusal(&self, role: Role, acts: impl Into<Vec<Act>>) -> String {
        self.0.preview(&self.order(role, acts.into())).expect_err("a refusal").to_string()
    }

    /// Why a button is not offered.
    #[track_caller]
    pub(super) fn denial(&self, role: Role, button: &str) -> String {
        assert!(!self.offers(role, button), "{button} is offered");
        self.refusal(role, [pressing(button)])
    }

    pub(super) fn buttons(&self, role: Role) -> Vec<String> {
        let mut buttons = Vec::new();
        for offer in self.0.prompt(role.seat()).unwrap().offers {
            if let Offer::Buttons { key, options, .. } = offer {
                buttons.extend(options.iter().map(|option| format!("{key}.{}", option.key)));
            }
        }
        buttons
    }

    pub(super) fn offers(&self, role: Role, button: &str) -> bool {
        self.buttons(role).iter().any(|offered| offered == button)
    }

    /// The first side that is waited for.
    pub(super) fn asked(&self) -> Role {
        Role::of(self.0.waiting()[0].0)
    }

    pub(super) fn morale(&self) -> [i64; 2] {
        Role::BOTH.map(|role| self.now().forces[role].morale)
    }

    pub(super) fn points(&self) -> [i64; 2] {
        Role::BOTH.map(|role| self.now().forces[role].points)
    }

    pub(super) fn place(&self, thing: Thing) -> Option<Point> {
        let pieces = self.0.scene(Viewer::Spectator).pieces;
        pieces.iter().find(|piece| piece.id == thing.id()).map(|piece| piece.at.point)
    }

    pub(super) fn notes(&self, thing: Thing) -> String {
        let pieces = self.0.scene(Viewer::Spectator).pieces;
        pieces.iter().find(|piece| piece.id == thing.id()).unwrap().notes.join(", ")
    }

    /// The words and dice of the notice whose title has these words.
    pub(super) fn notice(&self, title: &str) -> Option<(String, Vec<u8>)> {
        let mut notices = self.0.scene(Viewer::Spectator).notices.into_iter();
        notices.find(|notice| notice.title.contains(title)).map(|it| (it.text, it.dice))
    }

    /// The kind of result, and each side's points for a series.
    pub(super) fn result(&self) -> Option<(&'static str, Vec<i64>)> {
        let outcomes = crate::missions::victory::OUTCOMES;
        self.0.outcome().map(|outcome| (outcomes[outcome.kind].0, outcome.points))
    }
}

pub(super) fn pressing(button: &str) -> Act {
    let (key, option) = button.split_once('.').unwrap();
    Act::choose(key, option)
}
