//! Who can see whom. Sight is always mutual, and figures never block it.

use super::line::Line;
use super::{Ground, STEPS, Spot};
use crate::{Layout, Level};

/// How many squares from a man a low wall can be, for him to see over it at a slant.
const PARAPET: i32 = 3;

/// What stands on a square of the lower layer.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mass {
    #[default]
    None,
    Low,
    /// A high wall, or a room.
    High,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Screen {
    pub(super) mass: Mass,
    /// Whether there is somewhere to stand above.
    pub(super) roofed: bool,
    /// The number of steps to the nearest mass.
    clearance: u8,
}

/// How a spot is placed for seeing out of its region, from the least open to the most.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    Indoors,
    /// On the ground, away from any low wall.
    Sheltered,
    /// Indoors, at the inner end of a window.
    Window,
    /// On the ground, against a low wall.
    Parapet,
    Top,
}

impl Ground {
    pub(super) fn survey_sight(&mut self, layout: &Layout) {
        let masses: Vec<_> = self.screens.iter().map(|screen| screen.mass != Mass::None).collect();
        for (index, steps) in self.steps_from(&masses).into_iter().enumerate() {
            self.screens[index].clearance = steps;
        }
        for spot in (0..self.cells.len() as u32).map(Spot) {
            if self.has(spot) {
                self.cells[spot.index()].outlook = self.find_outlook(layout, spot);
            }
        }
        // A window is looked for first among a spot's crossings.
        for cell in self.cells.iter().filter(|cell| cell.outlook == Outlook::Window) {
            let (first, count) =
                (usize::from(cell.first_crossing), usize::from(cell.crossing_count));
            let opening = |portal: super::PortalId| self.portals[portal.index()].opening;
            self.crossings[first..first + count].sort_by_key(|way| {
                !opening(way.portal).is_some_and(|at| layout.openings[at].window)
            });
        }
    }

    fn find_outlook(&self, layout: &Layout, spot: Spot) -> Outlook {
        let low_wall = |&step: &(i32, i32)| {
            self.step_from(spot, step)
                .is_some_and(|next| self.screens[next.index()].mass == Mass::Low)
        };
        let mut openings =
            self.crossings(spot).iter().filter_map(|way| self.portals[way.portal.index()].opening);
        match self.level(self.region(spot)) {
            Level::Top => Outlook::Top,
            Level::Indoors if openings.any(|at| layout.openings[at].window) => Outlook::Window,
            Level::Indoors => Outlook::Indoors,
            Level::Ground if STEPS.iter().any(low_wall) => Outlook::Parapet,
            Level::Ground => Outlook::Sheltered,
        }
    }

    /// Whether a man there can see over a wall or through it: he is on top, against a low wall or
    /// at a window. Of two men who see each other from either side of a wall, one is exposed.
    #[inline]
    pub fn is_exposed(&self, spot: Spot) -> bool {
        !matches!(self.cells[spot.index()].outlook, Outlook::Sheltered | Outlook::Indoors)
    }

    /// A test that is false if a man at one spot cannot see one at another, whatever lies between. It
    /// costs next to nothing, and rules out most of those that [`Ground::sees`] would.
    #[inline]
    pub fn might_see(&self, from: Spot) -> impl Fn(Spot) -> bool {
        let own = self.cells[from.index()];
        // The least open outlook that can be seen in another region.
        let least = match own.outlook {
            Outlook::Indoors => u8::MAX,
            Outlook::Sheltered => Outlook::Window as u8,
            _ => Outlook::Sheltered as u8,
        };
        move |spot| {
            let cell = &self.cells[spot.index()];
            cell.region == own.region || cell.outlook as u8 >= least
        }
    }

    /// Whether men at two spots see each other.
    ///
    /// - Walls and buildings block sight.
    /// - A man on top sees over what he stands on, to both sides, and over every low wall.
    /// - A man against a low wall sees over it.
    /// - A man indoors sees his own room and, at a window, what can be seen from just outside it.
    #[inline]
    pub fn sees(&self, a: Spot, b: Spot) -> bool {
        self.sights.recall(a, b, || 1 + u64::from(self.look(a, b))) == 2
    }

    #[inline(never)]
    fn look(&self, a: Spot, b: Spot) -> bool {
        if !self.might_see(a)(b) {
            return false;
        }
        if self.region(a) == self.region(b) && self.level(self.region(a)) == Level::Indoors {
            return self.is_clear(a, b);
        }
        match (self.eye(a), self.eye(b)) {
            (Some(a), Some(b)) => self.sees_outdoors(a, b),
            _ => false,
        }
    }

    /// The spot out of doors from which a man looks.
    #[inline(always)]
    fn eye(&self, spot: Spot) -> Option<Spot> {
        let indoors = |spot: Spot| {
            matches!(self.cells[spot.index()].outlook, Outlook::Indoors | Outlook::Window)
        };
        match self.cells[spot.index()].outlook {
            Outlook::Indoors => None,
            Outlook::Window => Some(self.crossings(spot)[0].far).filter(|&far| !indoors(far)),
            _ => Some(spot),
        }
    }

    fn sees_outdoors(&self, a: Spot, b: Spot) -> bool {
        let (from, to) = (self.cells[a.index()].outlook, self.cells[b.index()].outlook);
        let below = if self.is_top(a) { Spot(a.0 - self.storey()) } else { a };
        let line = Line::new(self, below, b);
        let screen = |step: i32| self.screens[line.at(step).index()];
        let underfoot = |step: i32| screen(step).mass != Mass::None || screen(step).roofed;

        let (mut step, mut last) = (1, line.steps - 1);
        while from == Outlook::Top && step <= last && underfoot(step) {
            step += 1;
        }
        while to == Outlook::Top && step <= last && underfoot(last) {
            last -= 1;
        }
        let over_low = |step: i32| {
            from == Outlook::Top
                || to == Outlook::Top
                || (from == Outlook::Parapet && step <= PARAPET)
                || (to == Outlook::Parapet && line.steps - step <= PARAPET)
        };
        while step <= last {
            let Screen { mass, clearance, .. } = screen(step);
            if mass == Mass::High || (mass == Mass::Low && !over_low(step)) {
                return false;
            }
            step += i32::from(clearance).max(1);
        }
        true
    }
}
