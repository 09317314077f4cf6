//! Step 7: the dead form new units, and come on again. The rule reads only counts, so it serves
//! figures on the map and the tally of those on a real table alike.

use sandtable_engine::{Context, Halt, Roll, Throw, Weight};
use sandtable_text::words::counted_as;
use serde::{Deserialize, Serialize};

use super::scenario::Settings;
use super::victory::Score;

/// Dead that can be recycled. Sappers are not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dead {
    pub men: usize,
    pub officers: usize,
}

/// The Mexican columns, wherever their figures are.
pub(super) trait Columns {
    fn count(&self) -> usize;
    fn score(&self, column: usize) -> Score<'_>;
    fn dead(&self, column: usize) -> Dead;

    /// Adds the Officer nearest the column's corner to its dead, if it has one on the table.
    fn withdraw_officer(&mut self, column: usize, cx: &mut Context) -> bool;
    /// Makes a waiting unit of these dead, and places its marker.
    fn form_unit(&mut self, column: usize, of: Dead, cx: &mut Context);
    /// Hears that the column has made a reserve roll.
    fn has_rolled(&mut self, column: usize, faces: &[u64], cx: &mut Context);
    /// Brings on all the units that wait, and the dead Sappers with them, if there is room.
    fn bring_on(&mut self, column: usize) -> bool;
}

/// Recycles the dead and makes the reserve rolls. Gives the columns whose units may come on.
pub(super) fn ready_reserves(
    columns: &mut impl Columns,
    settings: &Settings,
    roll: Roll,
    cx: &mut Context,
) -> Result<Vec<usize>, Halt> {
    let (mut ready, mut rolling) = (Vec::new(), Vec::new());
    for column in 0..columns.count() {
        recycle(columns, column, settings, cx);
        let Score { waiting, markers, .. } = columns.score(column);
        if waiting >= settings.units_to_enter {
            let must_roll = markers >= settings.reserve_roll_markers;
            if must_roll { &mut rolling } else { &mut ready }.push(column);
        }
    }
    let throws = rolling.iter().map(|&column| Throw::new(roll, columns.score(column).seat, []));
    for (&column, (rolled, faces)) in rolling.iter().zip(cx.throw_all_showing(throws)?) {
        columns.has_rolled(column, &faces, cx);
        cx.tell_throw(Weight::Story, &rolled, || {
            let verdict = if rolled.is_true() { "they may come on" } else { "they hang back" };
            format!("{} rolls for his reserves, and {verdict}.", columns.score(column).name)
        });
        ready.extend(rolled.is_true().then_some(column));
    }
    Ok(ready)
}

pub(super) fn enter(columns: &mut impl Columns, column: usize, cx: &mut Context) {
    let units = columns.score(column).waiting;
    if columns.bring_on(column) {
        let name = columns.score(column).name;
        cx.tell(Weight::Story, || format!("{name} brings on {}.", fresh(units)));
    }
}

pub(super) fn tell_of_holding_back(name: &str, units: usize, cx: &mut Context) {
    cx.tell(Weight::Story, || format!("{name} holds back {}.", fresh(units)));
}

/// Such as "2 fresh units".
pub(super) fn fresh(units: usize) -> String {
    counted_as(units, "fresh unit", "fresh units")
}

/// Forms every unit that the column's dead allow.
fn recycle(columns: &mut impl Columns, column: usize, settings: &Settings, cx: &mut Context) {
    let mut formed = 0;
    while let Some(unit) = next_unit(columns, column, settings, cx) {
        columns.form_unit(column, unit, cx);
        formed += 1;
    }
    if formed > 0 {
        cx.tell(Weight::Story, || {
            let units = counted_as(formed, "unit", "units");
            let markers = counted_as(columns.score(column).markers, "marker", "markers");
            format!("{} recycles {units}, and has {markers}.", columns.score(column).name)
        });
    }
}

/// The dead that would make up one more unit. An Officer is withdrawn if it needs him.
fn next_unit(
    columns: &mut impl Columns,
    column: usize,
    settings: &Settings,
    cx: &mut Context,
) -> Option<Dead> {
    let (dead, size) = (columns.dead(column), settings.unit_men);
    if settings.promote_officers {
        let men = if dead.officers == 0 { size + 1 } else { dead.men.min(size) };
        return (dead.men + dead.officers > size).then(|| Dead { men, officers: size + 1 - men });
    }
    if dead.men < size {
        return None;
    }
    if dead.officers == 0 {
        columns.withdraw_officer(column, cx).then_some(())?;
        cx.tell(Weight::Detail, || {
            format!("{} withdraws an Officer to lead a new unit.", columns.score(column).name)
        });
    }
    Some(Dead { men: size, officers: 1 })
}
