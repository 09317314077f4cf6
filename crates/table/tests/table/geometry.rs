//! Whole-number geometry against floating point.

use proptest::collection::vec;
use proptest::prelude::*;
use sandtable_table::{Angle, Length, Point, Polygon};

use crate::grounds::for_all;

fn point() -> impl Strategy<Value = Point> {
    (-300_000..300_000, -300_000..300_000).prop_map(|(x, y)| Point::mils(x, y))
}

fn offset(from: Point, to: Point) -> (f64, f64) {
    (f64::from((to.x - from.x).as_mils()), f64::from((to.y - from.y).as_mils()))
}

fn bearing(from: Point, to: Point) -> f64 {
    let (east, south) = offset(from, to);
    east.atan2(-south).to_degrees()
}

fn degrees_apart(a: f64, b: f64) -> f64 {
    ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs()
}

#[test]
fn distance_is_the_true_one_rounded_up() {
    for_all(2000, (point(), point()), |(a, b)| {
        let (east, south) = offset(a, b);
        assert_eq!(f64::from(a.distance(b).as_mils()), (east * east + south * south).sqrt().ceil());
    });
}

#[test]
fn bearing_is_the_nearest_degree() {
    for_all(2000, (point(), point()), |(a, b)| {
        assert!(degrees_apart(Angle::bearing(a, b).as_degrees().into(), bearing(a, b)) < 0.5001);
    });
}

#[test]
fn arc_covers_what_is_within_half_its_width() {
    for_all(5000, (point(), point(), 0..360_u16, 0..=400_u16), |(a, b, facing, width)| {
        let spare = f64::from(width) / 2.0 - degrees_apart(facing.into(), bearing(a, b));
        let covered = Angle::degrees(facing.into()).covers(width, a, b);
        assert!(spare.abs() < 1e-4 || covered == (spare > 0.0));
    });
}

#[test]
fn arc_includes_its_edges() {
    let compass = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for (facing, half) in (0..8).flat_map(|facing| (0..=4).map(move |half| (facing, half))) {
        for (way, (east, south)) in (0..).zip(compass) {
            let (arc, target) =
                (Angle::degrees(45 * facing), Point::mils(east * 7000, south * 7000));
            let within = (way - facing).rem_euclid(8).min((facing - way).rem_euclid(8)) <= half;
            assert_eq!(arc.covers(90 * half as u16, Point::default(), target), within);
        }
    }
}

#[test]
fn point_ahead_is_on_the_bearing() {
    for_all(2000, (point(), -720..720_i32, 0..300_000), |(from, degrees, mils)| {
        let (east, south) =
            offset(from, from.ahead(Angle::degrees(degrees.into()), Length::mils(mils)));
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        assert!((east - sine * f64::from(mils)).abs() < 0.52);
        assert!((south + cosine * f64::from(mils)).abs() < 0.52);
    });
}

#[test]
fn point_toward_a_goal_is_on_the_way_and_never_too_far() {
    for_all(2000, (point(), point(), 0..600_000), |(from, goal, mils)| {
        let (reach, whole) = (Length::mils(mils), from.distance(goal));
        let end = from.toward(goal, reach);
        assert!(from.distance(end) <= reach);
        assert!(end.distance(goal) <= whole - reach.min(whole) + Length::mils(3));
    });
}

#[test]
fn polygon_contains_what_it_winds_round_an_odd_number_of_times() {
    for_all(3000, (vec(point(), 3..9), point()), |(corners, inside)| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let swept = edges.map(|(&a, &b)| {
            (bearing(inside, b) - bearing(inside, a) + 180.0).rem_euclid(360.0) - 180.0
        });
        let turns = (swept.sum::<f64>() / 360.0).round() as i64;
        assert_eq!(Polygon::new(corners).contains(inside), turns % 2 != 0);
    });
}

#[test]
fn shapes_that_share_an_edge_share_no_point_and_leave_none_out() {
    let [a, b, c, d] = [(0, 0), (12, 0), (12, 8), (0, 8)].map(|(x, y)| Point::mils(x, y));
    let hub = Point::mils(6, 4);
    let quarters = [[a, b], [b, c], [c, d], [d, a]].map(|[p, q]| Polygon::new(vec![p, q, hub]));
    for (x, y) in (-1..14).flat_map(|x| (-1..10).map(move |y| (x, y))) {
        let holders = quarters.iter().filter(|shape| shape.contains(Point::mils(x, y))).count();
        assert_eq!(holders, usize::from((0..12).contains(&x) && (0..8).contains(&y)), "{x}, {y}");
    }
}

#[test]
fn wild_lengths_saturate() {
    let (huge, far) = (Length::inches(i64::MAX), Point::mils(i32::MAX, i32::MAX));
    let other = Point::mils(i32::MIN, i32::MIN);
    assert_eq!([huge + huge, huge * 3, huge - -huge, huge.to_tenths()], [Length::MAX; 4]);
    assert_eq!((Length::inches(i64::MIN), far.distance(other)), (-huge, huge));
    assert_eq!(Angle::bearing(other, far), Angle::degrees(135));
    assert_eq!(far.ahead(Angle::degrees(135), huge), far);
}

#[test]
fn lengths_are_written_as_a_player_says_them() {
    let words = [0, 10_000, 12_500, -250, 1].map(|mils| Length::mils(mils).to_string());
    assert_eq!(words, ["0", "10", "12.5", "-0.25", "0.001"]);
    assert_eq!(Length::mils(12_001).to_tenths(), Length::mils(12_100));
}
