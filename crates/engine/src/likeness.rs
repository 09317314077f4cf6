//! Whether two scenarios give their game the same to play by, however they are written.

use std::collections::BTreeSet;

use itertools::Itertools;
use sandtable_dice::{Faces, Roller, SeededFaces};

use crate::rulebook::{Argument, Binding, MOST_VALUES};
use crate::{Rulebook, ScenarioFile, Sort};

const TRIALS: u64 = 1000;

/// The steps of one trial.
const BUDGET: u64 = 20_000;

/// Most arguments in play are this near to zero, whatever their range allows.
const USUAL: i64 = 12;

/// A title or a summary changes no game.
pub(crate) fn files_agree(one: &ScenarioFile, other: &ScenarioFile) -> bool {
    let body = |file: &ScenarioFile| {
        let mut table: toml::Table = file.read().ok()?;
        table.remove("scenario");
        Some(table)
    };
    body(one).is_some_and(|one| Some(one) == body(other))
}

pub(crate) fn rules_agree(one: &Rulebook, other: &Rulebook) -> bool {
    let value = |rules: &Rulebook, name: &str| {
        let item = rules.program().consts().iter().find(|it| it.name == name)?;
        Some(rules.program().show(item.kind, item.value))
    };
    let unused = [one, other].into_iter().flat_map(|it| &it.comparison.unused);
    let idle = BTreeSet::from_iter(unused.filter(|it| it.sort == Sort::Const).map(|it| &it.name));
    let is_idle = |name: &String| idle.contains(name);
    let shared = one.program().consts().iter().map(|it| &it.name);
    let shared = shared.filter(|name| value(other, name).is_some() && !is_idle(name)).cloned();
    let mut consts = one.asked().into_iter().chain(shared);
    let mut rolls = one.bindings().iter().zip(other.bindings());
    consts.all(|name| value(one, &name) == value(other, &name))
        && one.bindings().len() == other.bindings().len()
        && rolls.all(|(ours, theirs)| rolls_agree([(one, ours), (other, theirs)]))
}

/// For each value that the game gives a roll, in the game's order: its name and its range.
fn given<'a>((rules, binding): (&'a Rulebook, &Binding)) -> Vec<(usize, &'a str, (i64, i64))> {
    let params = rules.program().signature(binding.id).params.iter().zip(&binding.params);
    let given = params.filter_map(|(param, argument)| {
        let Argument::Given(translation) = argument else { return None };
        let listed = translation.values.as_ref().map(|values| (0, values.len() as i64 - 1));
        Some((translation.from, &*param.name, listed.unwrap_or(param.bounds)))
    });
    given.sorted().collect()
}

fn rolls_agree(rolls: [(&Rulebook, &Binding); 2]) -> bool {
    let params = given(rolls[0]);
    let (mut roller, mut arguments) = (Roller::with_budget(BUDGET), Vec::new());
    params == given(rolls[1])
        && (0..TRIALS).all(|trial| {
            let (mut faces, mut values) = (SeededFaces::new(trial), [0; MOST_VALUES]);
            for &(at, _, (low, high)) in &params {
                let usual = [-USUAL, USUAL].map(|end| end.clamp(low, high));
                let [low, high] = if trial % 4 == 0 { [low, high] } else { usual };
                let face = faces.face(high.abs_diff(low).saturating_add(1), 1).unwrap_or(1);
                values[at] = low.saturating_add_unsigned(face - 1);
            }
            let [ours, theirs] = rolls.map(|(rules, binding)| {
                binding.arguments(&values, &mut arguments);
                let thrown =
                    roller.throw(rules.program(), binding.id, &arguments, &mut faces.clone());
                thrown.ok().map(|values| binding.result(values))
            });
            ours == theirs
        })
}
