//! Scripted players. Each weighs the table afresh at every prompt, by the solved odds of the
//! scenario's rolls, and knows troops and spells only by what they do.
//!
//! All their geometry is reckoned from some unit's own front, so neither side is favoured.

mod line;
mod manoeuvre;
mod marches;
mod position;
mod posts;
mod replies;
mod spells;
mod staff;
mod styles;

mod ways;
mod worth;

pub(super) use styles::styles;

use sandtable_engine::{Act, Seat};
use sandtable_table::{Length, Point};

use super::Tma6;
use super::agenda::{Question, Task};
use super::battle::{Battle, Step, Who, piece};
use super::charges::Answer;
use super::orders::{aimed, key};
use styles::{STYLES, Style};
use worth::HIT;

/// A bot's copy of the table, on which it tries things out.
#[derive(Clone)]
struct Sketch<'a> {
    game: &'a Tma6,
    battle: Battle,
    seat: Seat,
    style: &'a Style,
}

pub(super) fn order(game: &Tma6, battle: &Battle, seat: Seat, style: usize) -> Vec<Act> {
    let mut sketch = Sketch { game, battle: battle.clone(), seat, style: &STYLES[style] };
    match (battle.question, battle.step) {
        (Some(Question::Charged(onset)), _) => match sketch.answer(onset) {
            Answer::StandAndFire => vec![Act::choose(key::ANSWER, key::FIRE)],
            Answer::Countercharge => vec![Act::choose(key::ANSWER, key::COUNTERCHARGE)],
        },
        (Some(Question::Retreating(retreat)), _) => {
            vec![Act::choose(key::RETREAT, &sketch.retreat_change(retreat).to_string())]
        }
        (Some(Question::Pursuing(unit)), _) => {
            vec![Act::choose(
                key::PURSUE,
                if sketch.pursues(unit) { key::ALL_THE_WAY } else { key::HOLD },
            )]
        }
        (_, Step::Shooting) => sketch.shots().iter().map(|it| aimed(it.by, it.at, None)).collect(),
        (_, Step::Magic) => {
            sketch.casts().into_iter().filter_map(|it| act(game, battle, Task::Cast(it))).collect()
        }
        _ => {
            let mut acts: Vec<_> =
                sketch.moves().into_iter().filter_map(|it| act(game, battle, it)).collect();
            // A charge that needs earlier moves to open its way is checked as if they were rolled at
            // their best, where the sketch took them to be usual.
            while !acts.is_empty() && game.check_order(battle, &acts).is_err() {
                acts.pop();
            }
            acts
        }
    }
}

/// The act that sets a task, if it is one that a player can set.
fn act(game: &Tma6, battle: &Battle, task: Task) -> Option<Act> {
    let send = |pieces, to: Point, facing| Act::Move { pieces, to: to.into(), facing };
    let drill = |key: &str, who: Who| Act::Pick { key: key.to_owned(), pieces: vec![piece(who)] };
    Some(match task {
        Task::Cast(cast) => {
            aimed(cast.caster, cast.target, Some(game.spell_option(cast.spell, cast.points)))
        }
        Task::March { unit, to, facing, .. } => send(vec![piece(unit)], to, facing),
        Task::Group { units, distance } => {
            let to = battle[units[0]].block.advanced(distance).centre;
            send(units.into_iter().map(piece).collect(), to, None)
        }
        Task::Reform { unit } if battle[unit].column => drill(key::FORM_LINE, unit.into()),
        Task::Reform { unit } => drill(key::FORM_COLUMN, unit.into()),
        Task::TurnAbout { unit } => drill(key::TURN_ABOUT, unit.into()),
        Task::Charge { unit, target, .. } => aimed(unit, target, None),
        Task::Ride { leader, to } => send(vec![piece(leader)], to, None),
        Task::Join { leader, unit } => aimed(leader, unit, None),
        Task::Retreat { .. } | Task::Pursue { .. } => return None,
    })
}

impl Sketch<'_> {
    /// How much of the battle's time has gone, in percent.
    fn lateness(&self) -> i64 {
        (100 * i64::from(self.battle.turn) / i64::from(self.game.settings.turn_limit)).min(100)
    }

    /// Every style plays to win, so it grows bolder as time runs out.
    fn zeal(&self) -> i64 {
        self.style.zeal + HIT * self.lateness() / 100
    }

    fn caution(&self) -> i64 {
        self.style.caution * (100 - self.lateness()) / 100
    }

    /// The nearest point that an order may name.
    fn on_table(&self, point: Point) -> Point {
        let table = self.game.ground.size;
        Point::new(point.x.clamp(Length::ZERO, table.x), point.y.clamp(Length::ZERO, table.y))
    }
}
