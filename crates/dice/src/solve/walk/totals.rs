//! Finds the numbers that are only ever added into the result.
//!
//! Such a number affects nothing that happens, so it need not tell one state from another. It is
//! taken out at every halt and noted on the way that led there, and the flow adds it up.

use super::route::{Do, Reg, Route, Step};
use crate::arithmetic::Binary;
use crate::solve::meter::{Meter, Solved};

/// What a register's value adds to the first field of the result, from some step on.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// No way on gives a result, as far as is known yet.
    Moot,
    Times(i64),
    /// It is used in some other way, or counts for more on one way than on another.
    Tangled,
}

impl Part {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Part::Moot, part) | (part, Part::Moot) => part,
            _ => {
                if self == other {
                    self
                } else {
                    Part::Tangled
                }
            }
        }
    }

    /// With so many times another part added.
    fn plus(self, other: Self, times: i64) -> Self {
        match (self, other) {
            (Part::Tangled, _) | (_, Part::Tangled) => Part::Tangled,
            (Part::Times(own), Part::Times(other)) => other
                .checked_mul(times)
                .and_then(|it| it.checked_add(own))
                .map_or(Part::Tangled, Part::Times),
            _ => Part::Moot,
        }
    }
}

/// For each step, the registers that can be taken out there, and how many times each counts.
pub(super) type Totals = Vec<Box<[(Reg, i64)]>>;

struct Finder<'a> {
    route: &'a Route,
    /// The column of a `Return` that says whether what was given was so.
    flag: Option<usize>,
    /// Whether a result can be reached from each step, and the part of each register that is live there.
    gives: Vec<bool>,
    parts: Vec<Vec<Part>>,
}

/// Gives nothing if there are none.
pub(super) fn find(route: &Route, flag: Option<usize>, meter: &Meter) -> Solved<Option<Totals>> {
    let parts = route.live.iter().map(|live| vec![Part::Moot; live.len()]).collect();
    let (mut finder, mut changed) =
        (Finder { route, flag, gives: vec![false; route.live.len()], parts }, true);
    while std::mem::take(&mut changed) {
        for (at, step) in route.steps.iter().enumerate().rev() {
            meter.spend(20 + 30 * route.live[at].len())?;
            let gives =
                finder.is_result(step) || step.successors(at).any(|next| finder.gives[next]);
            changed |= std::mem::replace(&mut finder.gives[at], gives) != gives;
            for (place, &reg) in route.live[at].iter().enumerate() {
                let part = finder.before(at, reg).or(finder.parts[at][place]);
                changed |= std::mem::replace(&mut finder.parts[at][place], part) != part;
            }
        }
    }
    let of_step = |at: usize| {
        let parts =
            route.live[at].iter().zip(&finder.parts[at]).filter(|_| route.steps[at].can_halt(at));
        parts
            .filter_map(
                |(&reg, part)| {
                    if let Part::Times(times) = *part { Some((reg, times)) } else { None }
                },
            )
            .collect()
    };
    let totals: Totals = (0..route.steps.len()).map(of_step).collect();
    Ok(totals.iter().any(|it| !it.is_empty()).then_some(totals))
}

impl Finder<'_> {
    fn is_result(&self, step: &Step) -> bool {
        matches!(step.op, Do::Return)
            && self.flag.is_none_or(|flag| self.route.registers[step.ins[flag]].first != 0)
    }

    fn after(&self, at: usize, reg: Reg) -> Part {
        let part = |next: usize| match self.route.live[next].binary_search(&reg) {
            Ok(place) => self.parts[next][place],
            Err(_) => self.nothing(next),
        };
        self.route.steps[at].successors(at).map(part).fold(Part::Moot, Part::or)
    }

    fn nothing(&self, at: usize) -> Part {
        if self.gives[at] { Part::Times(0) } else { Part::Moot }
    }

    fn before(&self, at: usize, reg: Reg) -> Part {
        let (route, step) = (self.route, &self.route.steps[at]);
        let is_spent =
            matches!(step.op, Do::Return) || (step.to..step.to + step.width()).contains(&reg);
        let mut part = if is_spent { self.nothing(at) } else { self.after(at, reg) };
        let is_constant = |reg: Reg| !route.registers[reg].varies && !route.params.contains(&reg);
        for place in (0..step.ins.len()).filter(|&place| step.ins[place] == reg) {
            part = match (&step.op, place) {
                (Do::Return, 0) => part.plus(Part::Times(1), 1),
                (Do::Binary(Binary::Subtract), 1) => part.plus(self.after(at, step.to), -1),
                (Do::Move | Do::Binary(Binary::Add | Binary::Subtract), _) => {
                    part.plus(self.after(at, step.to), 1)
                }
                (Do::Binary(Binary::Multiply), _) if is_constant(step.ins[1 - place]) => {
                    part.plus(self.after(at, step.to), route.registers[step.ins[1 - place]].first)
                }
                _ => Part::Tangled,
            };
        }
        part
    }
}
