//! The choices that a roll puts to its players, and the best way of making them.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::code::{Ask, Place};
use crate::list::{List, Origin, Run, Value};
use crate::{Diagnostic, Kind, Program, RollId};

/// The most situations that a program remembers the best play for.
const REMEMBERED: usize = 500_000;

/// A choice that a throw has come to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Who chooses, by the name that the roll gives him.
    pub player: String,
    /// His place among the roll's players, counting from 0 in the order of their `wants`.
    pub place: usize,
    /// The question.
    pub words: String,
    /// Each different answer, in words. There are at least two.
    pub options: Vec<String>,
    /// The best of them or, of a choice that has been made, the one taken.
    pub answer: usize,
}

/// How far a throw has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It has ended, with these values.
    Done(Vec<i64>),
    /// It waits for an answer.
    Asks(Choice),
}

/// The best answers to one question of a roll, as a table for a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PlayTable {
    /// Who chooses.
    pub player: String,
    /// The question.
    pub words: String,
    /// The names that the answer depends on. There are none if it is always the same.
    pub columns: Vec<String>,
    /// A cell for each column, and then the answer. Every case that can arise has a row.
    pub rows: Vec<Vec<String>>,
}

/// The question in hand, and what each place that still matters holds.
pub(crate) type Situation = (u32, Vec<Value>);

/// A place whose value may matter to a choice, and whether the order of its items does.
pub(crate) type Seen = (Place, bool);

/// The best play in one roll, for one set of arguments.
#[derive(Debug, Default)]
pub(crate) struct Strategy {
    pub(crate) seen: FxHashMap<u32, Vec<Seen>>,
    pub(crate) best: FxHashMap<Situation, u32>,
}

type Call = (RollId, Vec<Value>);

/// The strategies that throwing a program has called for so far.
#[derive(Debug, Default)]
pub(crate) struct Strategies(Mutex<FxHashMap<Call, Result<Arc<Strategy>, Diagnostic>>>);

impl Clone for Strategies {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Program {
    /// Whether a roll, or any that it calls, puts a choice to a player.
    pub fn has_choices(&self, id: RollId) -> bool {
        self.code.rolls[id.index()].leads_to_choices
    }

    pub(crate) fn strategy(&self, call: &Call) -> Result<Arc<Strategy>, Diagnostic> {
        let mut known = self.strategies.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(strategy) = known.get(call) {
            return strategy.clone();
        }
        if known.values().flatten().map(|it| 100 + it.best.len()).sum::<usize>() > REMEMBERED {
            known.clear();
        }
        let strategy = self.find_strategy(call.0, &call.1).map(Arc::new);
        known.insert(call.clone(), strategy.clone());
        strategy
    }

    /// A value as a player is told it.
    pub(crate) fn tell(&self, kind: Kind, value: &Value) -> String {
        match value {
            Value::Number(truth) if kind == Kind::Truth => {
                if *truth == 0 { "no" } else { "yes" }.to_owned()
            }
            Value::Number(value) => self.show(kind, *value),
            Value::List(list) => self.tell_items(kind, list, is_mixed(list)),
        }
    }

    /// An answer to a question that offers these items, if it offers any.
    pub(crate) fn tell_answer(&self, ask: &Ask, answer: &Value, offered: Option<&Value>) -> String {
        match (answer, offered) {
            (Value::List(list), Some(Value::List(offered))) => {
                self.tell_items(ask.kind, list, is_mixed(offered))
            }
            _ => self.tell(ask.kind, answer),
        }
    }

    fn tell_items(&self, kind: Kind, list: &List, names_dice: bool) -> String {
        let alike = |run: &Run| {
            let item = self.tell(kind, &Value::Number(run.value));
            let item = match &run.origin {
                Origin::Sides(sides) if names_dice => format!("{item}(d{sides})"),
                Origin::Special(die) if names_dice => {
                    let body = self.code.dice[die.0 as usize].body;
                    format!("{item}({})", self.source.slice(self.code[body].span))
                }
                _ => item,
            };
            match run.count {
                ..=5 => vec![item; run.count as usize].join(" "),
                count => format!("{count}×{item}"),
            }
        };
        if list.size() == 0 { "none".to_owned() } else { list.runs().iter().map(alike).join(" ") }
    }
}

fn is_mixed(list: &List) -> bool {
    !list.runs().iter().map(|run| &run.origin).all_equal()
}
