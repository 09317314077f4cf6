//! Binding a game's rolls and consts to a designer's file.

use std::sync::Arc;

use sandtable_dice::Diagnostic;
use sandtable_engine::scene::{Backdrop, Scene};
use sandtable_engine::{
    About, Act, Context, Edit, Game, Gives, Halt, Loaded, Luck, Outcome, Preview, Prompt, PromptId,
    Refusal, Roll, Rulebook, ScenarioFile, Seat, Session, Setup, Stage, State, Throw, View, Wanted,
};

use crate::helpers::{RED, bare_table, load, parts, two_sides};

/// A game that makes two throws and stops, keeping what they gave.
pub(crate) struct Probe {
    shoot: Roll,
    grade: Roll,
    /// The odds of `shoot`, as they were on loading and when asked again.
    pub(crate) odds: [Arc<sandtable_engine::Odds>; 2],
}

const QUALITY: Wanted = Wanted::OneOf(&["raw", "trained", "elite"]);

pub(crate) const PLAIN: &str = "
const range = 12
const night = false
enum Quality { raw, trained, elite }
roll shoot(men: 0..9, quality: Quality, moved: bool) {
    return { hits: men * 10 + match quality { raw => 1, trained => 2, elite => 3 }, jam: moved }
}
roll grade() { return elite }
";

impl Game for Probe {
    type Open = [i64; 3];
    type Secret = ();
    type Desk = ();
    type Plan = ();

    const STATE_FORMAT: u32 = 1;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        rules.number("range", 1..=48)?;
        rules.truth("night")?;
        let params = [("men", Wanted::Number), ("quality", QUALITY), ("moved", Wanted::Truth)];
        let fields = Gives::Fields(&[("hits", Wanted::Number), ("jam", Wanted::Truth)]);
        let shoot = rules.roll("shoot", &params, fields)?;
        let grade = rules.roll("grade", &[], Gives::One(QUALITY))?;
        Ok(Self { shoot, grade, odds: [(); 2].map(|()| rules.odds(shoot, &[4, 0, 1])) })
    }

    fn start(&self, state: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        let shot = cx.throw(Throw::new(self.shoot, RED, [4, 0, 1]))?;
        let grade = cx.throw(Throw::new(self.grade, RED, []))?;
        state.open = [shot.field(0), shot.field(1), grade.value()];
        Ok(())
    }

    fn about(&self) -> About {
        two_sides(&[], "none")
    }
    fn backdrop(&self) -> Backdrop {
        bare_table()
    }
    fn set_up(&self) -> Self::Open {
        [0; 3]
    }
    fn stage(&self, _: &Self::Open) -> Stage {
        Stage { turn: 0, step: "probing".into() }
    }
    fn waiting(&self, _: &Self::Open, _: Seat) -> Option<PromptId> {
        None
    }
    fn prompt(&self, _: &View<Self>, _: Seat) -> Prompt {
        unreachable!("nobody is waited for")
    }
    fn plan(&self, _: &View<Self>, _: Seat, _: Vec<Act>) -> Result<(), Refusal> {
        Ok(())
    }
    fn preview(&self, _: &View<Self>, (): &(), _: &Rulebook) -> Preview {
        Preview::default()
    }
    fn apply(&self, _: &mut State<Self>, (): (), _: &mut Context) -> Result<(), Halt> {
        Ok(())
    }
    fn edit(&self, _: &mut State<Self>, _: &Edit) -> Result<String, Refusal> {
        Ok(String::new())
    }
    fn bot(&self, _: &View<Self>, _: Seat, _: usize, _: &mut Luck) -> Vec<Act> {
        Vec::new()
    }
    fn scene(&self, _: &View<Self>) -> Scene {
        Scene::default()
    }
    fn outcome(&self, _: &Self::Open) -> Option<Outcome> {
        None
    }
    fn metrics(&self, _: &Self::Open) -> Vec<i64> {
        vec![0]
    }
    fn resume(&self, _: &mut State<Self>) -> Result<(), String> {
        Ok(())
    }
    fn audit(&self, _: &State<Self>) -> Result<(), String> {
        Ok(())
    }
}

/// Loads the plain rules with some words changed.
pub(crate) fn probe(changes: &[(&str, &str)]) -> Result<Arc<Loaded<Probe>>, Diagnostic> {
    let change = |rules: String, &(from, to): &(&str, &str)| {
        assert!(rules.contains(from), "the rules have no `{from}`");
        rules.replace(from, to)
    };
    load("probe", &changes.iter().fold(PLAIN.to_owned(), change), &[])
}

/// The hits and jam of four raw men who moved, and the grade.
fn thrown(changes: &[(&str, &str)]) -> [i64; 3] {
    Session::start(probe(changes).unwrap(), Setup::playtest(1, 0)).unwrap().state().open
}

#[track_caller]
fn assert_error(changes: &[(&str, &str)], message: &str, marked: &str, advice: &str) {
    let error = probe(changes).err().expect("the rules are refused");
    let found = parts(&error);
    assert_eq!((found.0, &*found.2), (message, advice));
    assert!(found.1.contains(marked), "it points at `{}`", found.1);
    assert_eq!(error.place().unwrap().0.name(), "rules.dice");
}

#[test]
fn parameters_may_be_reordered() {
    let declared = "men: 0..9, quality: Quality, moved: bool";
    assert_eq!(thrown(&[(declared, "moved: bool, men: 0..9, quality: Quality")]), [41, 1, 2]);
}

#[test]
fn enum_values_may_be_reordered() {
    assert_eq!(thrown(&[("{ raw, trained, elite }", "{ elite, raw, trained }")]), [41, 1, 2]);
}

#[test]
fn fields_may_be_reordered_and_added_to() {
    let changes = [("{ hits:", "{ smoke: 7, jam: moved, hits:"), ("}, jam: moved }", "} }")];
    assert_eq!(thrown(&changes), [41, 1, 2]);
}

#[test]
fn extra_parameter_takes_its_default() {
    let changes = [("moved: bool", "moved: bool, each: 1..99 = 20"), ("men * 10", "men * each")];
    assert_eq!(thrown(&changes), [81, 1, 2]);
}

#[test]
fn truth_serves_where_a_number_is_read() {
    assert_eq!(thrown(&[("hits: men * 10 +", "hits: men > 3, rest:")]), [1, 1, 2]);
}

#[test]
fn argument_outside_the_designers_range_is_a_fault_when_thrown() {
    let loaded = probe(&[("men: 0..9", "men: 0..3")]).unwrap();
    let fault = Session::start(loaded, Setup::playtest(1, 0)).err().unwrap();
    assert!(fault.message().contains("men"), "{fault}");
}

#[test]
fn missing_const_or_roll_is_named_with_its_likely_misspelling() {
    let rename = |name: &str| format!("add it, or rename `{name}` if that is meant to be it");
    let (no_range, no_shoot) =
        ("this game needs a const named `range`", "this game needs a roll named `shoot`");
    assert_error(&[("const range", "const ranges")], no_range, "ranges", &rename("ranges"));
    assert_error(&[("const range = 12", "")], no_range, "", "add it to this file");
    assert_error(&[("roll shoot", "roll shoots")], no_shoot, "shoots", &rename("shoots"));
    assert_error(&[("roll shoot", "roll volley")], no_shoot, "", "add it to this file");
}

#[test]
fn const_of_the_wrong_kind_or_size_is_pointed_at() {
    assert_error(&[("= 12", "= true")], "this game needs `range` to be a number", "range", "");
    let truth = "this game needs `night` to be `true` or `false`";
    assert_error(&[("= false", "= 0")], truth, "night", "");
    for (fits, beyond) in [("= 1", "0"), ("= 48", "49")] {
        assert!(probe(&[("= 12", fits)]).is_ok());
        let message = format!("`range` is {beyond}, but must be from 1 to 48");
        assert_error(&[("12", beyond)], &message, "range", "");
    }
}

#[test]
fn unfit_parameters_are_explained() {
    let cases: [(&[_], _); 4] = [
        (&[("men", "firers")], "needs a parameter `men`: a number"),
        (&[("bool", "bool, wind: 0..3")], "needs a default for `wind`, which the game never sets"),
        (&[("moved: bool", "moved: 0..1")], "needs `moved` to be true or false"),
        (
            &[("trained", "drilled")],
            "needs `quality` to be an enum of the values raw, trained, elite",
        ),
    ];
    for (changes, problem) in cases {
        assert_error(changes, &format!("`shoot` {problem}"), "shoot", "");
    }
}

#[test]
fn unfit_results_are_explained() {
    let no_jam = "`shoot` must return a record whose `jam` is true or false";
    assert_error(&[("jam: moved", "jam: 1")], no_jam, "shoot", "");
    assert_error(&[("jam: moved", "fouled: moved")], no_jam, "shoot", "");
    let no_grade = "`grade` must return an enum of the values raw, trained, elite";
    assert_error(&[("return elite", "return 3")], no_grade, "grade", "");
    assert_error(&[("return elite", "return { best: elite }")], no_grade, "grade", "");
    let unknown_value =
        [("elite }\nroll shoot", "elite, guard }\nroll shoot"), ("elite =>", "_ =>")];
    assert_error(&unknown_value, no_grade, "grade", "");
}
