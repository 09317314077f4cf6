//! Random grounds, and the plain reading of them that the tests compare with.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};
use sandtable_table::{
    Area, Ground, Layout, Length, Level, Opening, Place, Point, Polygon, Spot, Wall,
};

/// Counted in bases from the north-west corner.
pub(crate) type Square = (i32, i32);

const SIZE: Square = (32, 24);

/// Runs a test on the same values every time.
#[track_caller]
pub(crate) fn for_all<S: Strategy>(cases: u32, values: S, test: impl Fn(S::Value)) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let passes = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new_with_rng(config, rng).run(&values, passes).unwrap();
}

/// Runs a test on grounds that have two buildings and a clutter of walls.
#[track_caller]
pub(crate) fn for_all_grounds(cases: u32, test: impl Fn(&Layout, &Ground)) {
    let layouts = (vec(clutter(), 0..7), building(2), building(18), 1..4_i64).prop_map(
        |(mut walls, west, east, spacing)| {
            walls.extend([west.walls, east.walls].concat());
            Layout {
                size: corner(SIZE),
                walls,
                areas: [west.areas, east.areas].concat(),
                openings: [west.openings, east.openings].concat(),
                ladder_spacing: Some(Length::inches(spacing)),
            }
        },
    );
    let sound = layouts.prop_filter("a wall blocks a passage", |it| Ground::new(it).is_ok());
    for_all(cases, sound, |layout| test(&layout, &Ground::new(&layout).unwrap()));
}

fn clutter() -> impl Strategy<Value = Wall> {
    let offset = || (-3000..3000, -3000..3000);
    ((0..16_000, 0..12_000), vec(offset(), 2..5), any::<bool>()).prop_map(
        |((x, y), offsets, low)| {
            let corners: Vec<_> =
                offsets.iter().map(|(dx, dy)| Point::mils(x + dx, y + dy)).collect();
            let outline = match corners[..] {
                [a, b] => Polygon::rectangle(a, b),
                _ => Polygon::new(corners),
            };
            Wall { outline, low }
        },
    )
}

/// A walled yard or a house, with a way in from the north. A house has a window and a roof.
fn building(west: i32) -> impl Strategy<Value = Layout> {
    (2..10, 6..12, 6..12, 0..3, 1..5).prop_map(move |(north, width, depth, kind, door)| {
        let (east, south) = (west + width, north + depth);
        let outline = Polygon::rectangle(corner((west, north)), corner((east, south)));
        let floor =
            Polygon::rectangle(corner((west + 1, north + 1)), corner((east - 1, south - 1)));
        let way = |from: Square, to: Square, level, window| Opening {
            from: middle(from).into(),
            to: Place { point: middle(to), level },
            width: Length::mils(if window { 500 } else { 500 * door }),
            window,
        };
        let level = if kind == 2 { Level::Indoors } else { Level::Ground };
        let mut areas = vec![Area { outline: floor, level, scalable: true }];
        let mut openings = vec![way((west + 3, north - 1), (west + 3, north + 1), level, false)];
        if level == Level::Indoors {
            areas.push(Area { outline: outline.clone(), level: Level::Top, scalable: door > 1 });
            openings.push(way((west + 2, south), (west + 2, south - 2), level, true));
            openings.push(way((east, north + 3), (east - 1, north + 3), Level::Top, false));
        }
        Layout {
            walls: vec![Wall { outline, low: kind == 0 }],
            areas,
            openings,
            ..Layout::default()
        }
    })
}

fn corner((x, y): Square) -> Point {
    Point::mils(500 * x, 500 * y)
}

pub(crate) fn middle((x, y): Square) -> Point {
    Point::mils(500 * x + 250, 500 * y + 250)
}

pub(crate) fn square(ground: &Ground, spot: Spot) -> Square {
    let point = ground.point(spot);
    (point.x.as_mils() / 500, point.y.as_mils() / 500)
}

pub(crate) fn squares() -> impl Iterator<Item = Square> {
    (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| (x, y)))
}

/// Something about every square, and the default for those off the table.
pub(crate) struct Chart<T>(Vec<T>);

impl<T: Copy + Default> Chart<T> {
    pub(crate) fn new(about: impl Fn(Square) -> T) -> Self {
        Self(squares().map(about).collect())
    }

    pub(crate) fn at(&self, (x, y): Square) -> T {
        let on_table = (0..SIZE.0).contains(&x) && (0..SIZE.1).contains(&y);
        if on_table { self.0[(y * SIZE.0 + x) as usize] } else { T::default() }
    }
}

pub(crate) fn all_spots(ground: &Ground) -> Vec<Spot> {
    ground.regions().flat_map(|region| ground.spots(region).to_vec()).collect()
}

/// The squares under a tape from the middle of one to the middle of another, both included, taken
/// once for each step along its longer axis.
pub(crate) fn line(from: Square, to: Square) -> Vec<Square> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    let along = |from: i32, to: i32, step: i32| {
        let gone = f64::from((to - from) * step) / f64::from(steps.max(1));
        (f64::from(from) + 0.5 + gone).floor() as i32
    };
    (0..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect()
}

/// Whether a line goes between two blocked squares that meet at a corner.
pub(crate) fn squeezes(line: &[Square], blocked: impl Fn(Square) -> bool) -> bool {
    line.windows(2).any(|step| blocked((step[0].0, step[1].1)) && blocked((step[1].0, step[0].1)))
}
