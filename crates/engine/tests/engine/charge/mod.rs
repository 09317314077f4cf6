//! A sketch of one Throw Me a 6 charge, to prove that the interface suits formed units, and an
//! order that is interrupted by the other side's choices.

mod sequence;
mod tests;

use sandtable_dice::Diagnostic;
use sandtable_engine::scene::{Backdrop, Piece, Scene, Symbol};
use sandtable_engine::{
    About, Act, Choice, Context, Edit, Ending, Game, Gives, Halt, Luck, Offer, Outcome, PieceId,
    Preview, Prompt, PromptId, PromptKind, Refusal, Roll, Rulebook, ScenarioFile, Seat, Stage,
    State, Target, View, Wanted, refuse,
};
use sandtable_table::{Angle, Length, Point};
use serde::{Deserialize, Serialize};

use crate::helpers::{BLUE, RED, bare_table, inches, marker, on_table, two_sides};

const RULES: &str = "
roll fight(stands_lost: 0..2) { return count((3 - stands_lost) of d6, 6+) }
roll retreat() { return d6 }
";

const STANDS: u8 = 5;
const ROUT: u8 = 3;
const MOVE: Length = Length::inches(6);
const ARC: u16 = 90;
const GENERALS_REACH: Length = Length::inches(4);

struct Charge {
    /// A volley and a melee are both three dice, less one for each stand lost.
    fight: Roll,
    retreat: Roll,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Unit {
    /// The middle of its front edge.
    front: Point,
    facing: Angle,
    hits: u8,
    general: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Declare,
    Respond,
    /// The loser has thrown for his retreat, and his general may change it.
    Adjust {
        red: bool,
        inches: u8,
    },
    Over(End),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum End {
    Held,
    Halted,
    Engaged,
    Retreated,
    Routed,
}

#[derive(Clone, Serialize, Deserialize)]
struct Field {
    /// Red charges Blue.
    units: [Unit; 2],
    step: Step,
}

enum Plan {
    Hold,
    Charge,
    Countercharge,
    StandAndFire,
    Retreat(Seat, i64),
}

fn opposite(facing: Angle) -> Angle {
    Angle::degrees(i64::from(facing.as_degrees()) + 180)
}

fn charge() -> Vec<Act> {
    vec![Act::Target { pieces: vec![PieceId(0)], target: Target::Piece(PieceId(1)), option: None }]
}

fn adjust(value: i64) -> Vec<Act> {
    vec![Act::Number { key: "adjust".to_owned(), value }]
}

fn loser(red: bool) -> Seat {
    if red { RED } else { BLUE }
}

impl Field {
    fn check_charge(&self) -> Result<(), Refusal> {
        let [red, blue] = self.units;
        let gap = red.front.distance(blue.front);
        if gap > MOVE {
            refuse!("That is {} inches away; foot in line charge {MOVE}.", gap.to_tenths());
        }
        if !red.facing.covers(ARC, red.front, blue.front) {
            refuse!("That is not to the unit's front.");
        }
        Ok(())
    }

    fn may_fire(&self) -> bool {
        let [red, blue] = self.units;
        blue.facing.covers(ARC, blue.front, red.front)
    }
}

impl Game for Charge {
    type Open = Field;
    type Secret = ();
    type Desk = ();
    type Plan = Plan;

    const STATE_FORMAT: u32 = 1;

    fn load(_: &ScenarioFile, rules: &mut Rulebook) -> Result<Self, Diagnostic> {
        let number = Gives::One(Wanted::Number);
        let fight = rules.roll("fight", &[("stands_lost", Wanted::Number)], number)?;
        Ok(Self { fight, retreat: rules.roll("retreat", &[], number)? })
    }

    fn about(&self) -> About {
        two_sides(&["held", "halted", "engaged", "retreated", "routed"], "hits")
    }

    fn backdrop(&self) -> Backdrop {
        bare_table()
    }

    fn set_up(&self) -> Field {
        let unit = |y, facing, general| Unit {
            front: inches(36, y),
            facing: Angle::degrees(facing),
            hits: 0,
            general: inches(36, general),
        };
        Field { units: [unit(20, 180, 18), unit(26, 0, 28)], step: Step::Declare }
    }

    fn start(&self, _: &mut State<Self>, cx: &mut Context) -> Result<(), Halt> {
        cx.begin_step(1, 0);
        Ok(())
    }

    fn stage(&self, _: &Field) -> Stage {
        Stage { turn: 1, step: "charges".into() }
    }

    fn waiting(&self, field: &Field, seat: Seat) -> Option<PromptId> {
        let (asked, id) = match field.step {
            Step::Declare => (RED, 0),
            Step::Respond => (BLUE, 1),
            Step::Adjust { red, .. } => (loser(red), 2),
            Step::Over(_) => return None,
        };
        (seat == asked).then_some(PromptId(id))
    }

    fn prompt(&self, view: &View<Self>, _: Seat) -> Prompt {
        let (text, offer, default) = match view.open.step {
            Step::Respond => {
                let mut options = vec![Choice::new("countercharge", "Countercharge")];
                options.extend(view.open.may_fire().then(|| Choice::new("fire", "Stand and fire")));
                let offer = Offer::Choose { key: "answer".into(), text: "Answer".into(), options };
                ("You are charged.", offer, vec![Act::choose("answer", "countercharge")])
            }
            Step::Adjust { .. } => {
                let (key, text) = ("adjust".into(), "Inches".into());
                let offer = Offer::Number { key, text, min: -1, max: 1 };
                ("Your general may change the retreat.", offer, adjust(0))
            }
            Step::Declare | Step::Over(_) => {
                let reached = view.open.check_charge().map(|()| Target::Piece(PieceId(1)));
                let (pieces, targets) = (vec![PieceId(0)], Vec::from_iter(reached));
                let offer =
                    Offer::Target { text: "Charge".into(), pieces, targets, options: vec![] };
                ("Charge, or hold.", offer, Vec::new())
            }
        };
        Prompt::new(text, PromptKind::Decision, vec![offer], default)
    }

    fn plan(&self, view: &View<Self>, seat: Seat, acts: Vec<Act>) -> Result<Plan, Refusal> {
        let answers = |option| acts == [Act::choose("answer", option)];
        match view.open.step {
            Step::Declare if acts.is_empty() => Ok(Plan::Hold),
            Step::Declare if acts == charge() => view.open.check_charge().map(|()| Plan::Charge),
            Step::Respond if answers("countercharge") => Ok(Plan::Countercharge),
            Step::Respond if answers("fire") && view.open.may_fire() => Ok(Plan::StandAndFire),
            Step::Adjust { inches, .. } => match (-1..=1).find(|&by| acts == adjust(by)) {
                Some(by) => Ok(Plan::Retreat(seat, i64::from(inches) + by)),
                None => refuse!("A general changes a retreat by 1 at most."),
            },
            _ => refuse!("That is not one of the choices."),
        }
    }

    fn preview(&self, view: &View<Self>, plan: &Plan, rules: &Rulebook) -> Preview {
        let Plan::Charge = plan else { return Preview::default() };
        let (mut field, blue) = (view.open.clone(), view.open.units[1]);
        field.square_up(Length::ZERO);
        let stopped = rules.odds(self.fight, &[blue.hits.into()]).chance(0, |hits| hits > 0);
        let red = field.units[0];
        Preview {
            ends: vec![Ending::new(PieceId(0), red.front, Some(red.facing))],
            remarks: vec![format!("Fire would stop it {stopped} of the time.")],
            ..Preview::default()
        }
    }

    fn apply(&self, state: &mut State<Self>, plan: Plan, cx: &mut Context) -> Result<(), Halt> {
        let field = &mut state.open;
        field.step = match plan {
            Plan::Hold => Step::Over(End::Held),
            Plan::Charge => Step::Respond,
            Plan::Countercharge => self.countercharge(field, cx)?,
            Plan::StandAndFire => self.stand_and_fire(field, cx)?,
            Plan::Retreat(seat, inches) => field.fall_back(seat, inches, cx),
        };
        Ok(())
    }

    fn edit(&self, state: &mut State<Self>, edit: &Edit) -> Result<String, Refusal> {
        match *edit {
            Edit::Move { piece: PieceId(unit @ 0..2), to } => {
                state.open.units[usize::from(unit)].front = to.point;
                Ok(format!("A unit is put at {}.", to.point))
            }
            _ => refuse!("Only a unit can be moved."),
        }
    }

    fn bot(&self, view: &View<Self>, seat: Seat, _: usize, _: &mut Luck) -> Vec<Act> {
        match view.open.step {
            Step::Declare if view.open.check_charge().is_ok() => charge(),
            Step::Respond if view.open.may_fire() => vec![Act::choose("answer", "fire")],
            Step::Adjust { .. } => adjust(1),
            _ => self.prompt(view, seat).default,
        }
    }

    fn scene(&self, view: &View<Self>) -> Scene {
        let pieces = [RED, BLUE].into_iter().flat_map(|seat| {
            let Unit { front, facing, hits, general } = view.open.units[seat.index()];
            let unit = Piece {
                symbol: Symbol::Block,
                facing: Some(facing),
                width: Length::inches(STANDS.saturating_sub(hits).into()),
                engaged: view.open.step == Step::Over(End::Engaged),
                ..marker(seat.index(), seat, front.ahead(opposite(facing), Length::INCH / 2))
            };
            [unit, Piece { symbol: Symbol::Hero, ..marker(2 + seat.index(), seat, general) }]
        });
        Scene { pieces: pieces.collect(), ..Scene::default() }
    }

    fn outcome(&self, field: &Field) -> Option<Outcome> {
        let Step::Over(end) = field.step else { return None };
        let points = field.units.iter().rev().map(|unit| unit.hits.into()).collect();
        Some(Outcome { kind: end as usize, text: format!("{end:?}."), winners: Vec::new(), points })
    }

    fn metrics(&self, field: &Field) -> Vec<i64> {
        vec![field.units.iter().map(|unit| i64::from(unit.hits)).sum()]
    }

    fn resume(&self, _: &mut State<Self>) -> Result<(), String> {
        Ok(())
    }

    fn audit(&self, State { open: field, .. }: &State<Self>) -> Result<(), String> {
        let standing = field.units.iter().all(|unit| unit.hits < ROUT && on_table(unit.front));
        if standing || matches!(field.step, Step::Over(_)) {
            Ok(())
        } else {
            Err("a routed unit fights on".to_owned())
        }
    }
}
