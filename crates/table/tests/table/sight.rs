//! Sight, against looking at every square of the line, with no thought of regions.

use std::cell::Cell;

use sandtable_table::{Ground, Layout, Level, Spot};

use crate::grounds::{Chart, Square, all_spots, for_all_grounds, line, middle, square, squeezes};

#[derive(Clone, Copy, Default, PartialEq)]
enum Mass {
    #[default]
    None,
    Low,
    High,
}

struct Eyes<'a> {
    layout: &'a Layout,
    ground: &'a Ground,
    masses: Chart<Mass>,
}

impl<'a> Eyes<'a> {
    fn new(layout: &'a Layout, ground: &'a Ground) -> Self {
        let masses = Chart::new(|square| {
            let mut floors = layout.areas.iter().filter(|area| area.level != Level::Top);
            let floor = floors.rfind(|area| area.outline.contains(middle(square)));
            let wall = layout.walls.iter().rfind(|wall| wall.outline.contains(middle(square)));
            match (floor.map(|area| area.level), wall.map(|wall| wall.low)) {
                (Some(Level::Ground), _) | (None, None) => Mass::None,
                (None, Some(true)) => Mass::Low,
                _ => Mass::High,
            }
        });
        Self { layout, ground, masses }
    }

    /// Where a man looks from, and whether it is on top: indoors, only from outside his window.
    fn viewpoint(&self, spot: Spot) -> Option<(Square, bool)> {
        let place = self.ground.place(spot);
        if place.level != Level::Indoors {
            return Some((square(self.ground, spot), place.level == Level::Top));
        }
        let window = self.layout.openings.iter().find(|way| way.window && way.to == place)?;
        Some((square(self.ground, self.ground.spot_at(window.from)?), false))
    }

    fn is_against_low_wall(&self, (x, y): Square) -> bool {
        (-1..=1).any(|dx| (-1..=1).any(|dy| self.masses.at((x + dx, y + dy)) == Mass::Low))
    }

    /// None if all that hides them is two walls that meet at a corner, which may go either way.
    fn see(&self, a: Spot, b: Spot) -> Option<bool> {
        let (region, level) = (self.ground.region(a), self.ground.place(a).level);
        if level == Level::Indoors && region == self.ground.region(b) {
            return Some(true);
        }
        let (Some((from, from_top)), Some((to, to_top))) = (self.viewpoint(a), self.viewpoint(b))
        else {
            return Some(false);
        };
        let line = line(from, to);
        let masses: Vec<_> = line.iter().map(|&square| self.masses.at(square)).collect();
        let solid = |masses: &[Mass]| !masses.contains(&Mass::None);
        let hides = |step: usize| {
            let underfoot =
                (from_top && solid(&masses[..=step])) || (to_top && solid(&masses[step..]));
            let at_parapet = (step <= 3 && self.is_against_low_wall(from))
                || (line.len() - 1 - step <= 3 && self.is_against_low_wall(to));
            match masses[step] {
                Mass::None => false,
                Mass::Low => !(from_top || to_top || at_parapet),
                Mass::High => !underfoot,
            }
        };
        if (0..line.len()).any(hides) {
            return Some(false);
        }
        let open = |square| self.masses.at(square) == Mass::None;
        let chink =
            |step: &[Square]| step.iter().all(|&at| open(at)) && squeezes(step, |at| !open(at));
        (!line.windows(2).any(chink)).then_some(true)
    }
}

fn for_all_pairs(test: impl Fn(&Eyes, Spot, Spot)) {
    for_all_grounds(40, |layout, ground| {
        let (eyes, spots) = (Eyes::new(layout, ground), all_spots(ground));
        let posts = spots.iter().filter(|&&spot| !ground.crossings(spot).is_empty()).step_by(4);
        for &a in spots.iter().step_by(41).chain(posts) {
            spots.iter().for_each(|&b| test(&eyes, a, b));
        }
    });
}

#[test]
fn men_see_each_other_just_when_nothing_on_the_line_hides_them() {
    let counts = [Cell::new(0), Cell::new(0)];
    for_all_pairs(|eyes, a, b| {
        let (ground, Some(expected)) = (eyes.ground, eyes.see(a, b)) else { return };
        assert_eq!(ground.sees(a, b), expected, "{:?} {:?}", ground.place(a), ground.place(b));
        let count = &counts[usize::from(expected)];
        count.set(count.get() + 1);
    });
    assert!(counts.iter().all(|count| count.get() > 100_000), "{counts:?}");
}

#[test]
fn might_see_never_rules_out_a_true_line() {
    let ruled_out = Cell::new(0);
    for_all_pairs(|eyes, a, b| {
        if !eyes.ground.might_see(a)(b) {
            let places = [a, b].map(|spot| eyes.ground.place(spot));
            assert_ne!(eyes.see(a, b), Some(true), "{places:?}");
            ruled_out.set(ruled_out.get() + 1);
        }
    });
    assert!(ruled_out.get() > 10_000);
}

#[test]
fn sight_is_mutual() {
    for_all_pairs(|eyes, a, b| assert_eq!(eyes.ground.sees(a, b), eyes.ground.sees(b, a)));
}
