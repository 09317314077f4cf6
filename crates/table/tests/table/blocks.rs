//! Blocks against their outlines in floating point.

use proptest::prelude::*;
use sandtable_table::{Angle, Block, Length, Point};

use crate::grounds::for_all;

type Corner = (f64, f64);

fn block() -> impl Strategy<Value = Block> {
    (0..12_000, 0..12_000, 0..360_i64, 1..=5_i64, 1..=5_i64).prop_map(
        |(x, y, facing, width, depth)| Block {
            centre: Point::mils(x, y),
            facing: Angle::degrees(facing),
            width: Length::inches(width),
            depth: Length::inches(depth),
        },
    )
}

fn corners(block: &Block) -> [Corner; 4] {
    let (sine, cosine) = f64::from(block.facing.as_degrees()).to_radians().sin_cos();
    let [x, y, width, depth] = [block.centre.x, block.centre.y, block.width, block.depth]
        .map(|it| f64::from(it.as_mils()));
    [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(right, ahead)| {
        let (right, ahead) = (right * width, ahead * depth);
        (x + right * cosine + ahead * sine, y + right * sine - ahead * cosine)
    })
}

fn sides(corners: [Corner; 4]) -> [(Corner, Corner); 4] {
    [0, 1, 2, 3].map(|at| (corners[at], corners[(at + 1) % 4]))
}

fn is_right_of((a, b): (Corner, Corner), p: Corner) -> bool {
    (b.0 - a.0) * (p.1 - a.1) > (b.1 - a.1) * (p.0 - a.0)
}

fn to_side((a, b): (Corner, Corner), p: Corner) -> f64 {
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let along = (((p.0 - a.0) * dx + (p.1 - a.1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (a.0 + along * dx - p.0).hypot(a.1 + along * dy - p.1)
}

/// Nothing if two sides cross or a corner is inside; otherwise the least from a corner to a side.
fn plain_gap(a: &Block, b: &Block) -> f64 {
    let (a, b) = (corners(a), corners(b));
    let splits = |side, (p, q)| is_right_of(side, p) != is_right_of(side, q);
    let cross =
        sides(a).into_iter().any(|s| sides(b).into_iter().any(|t| splits(s, t) && splits(t, s)));
    let holds = |outer, p| sides(outer).into_iter().all(|side| is_right_of(side, p));
    if cross || holds(a, b[0]) || holds(b, a[0]) {
        return 0.0;
    }
    let spans = |from: [Corner; 4], to| from.map(|p| sides(to).map(|side| to_side(side, p)));
    [spans(a, b), spans(b, a)].into_iter().flatten().flatten().fold(f64::MAX, f64::min)
}

#[test]
fn gap_and_overlap_are_those_of_the_outlines() {
    for_all(2000, (block(), block()), |(a, b)| {
        let plain = plain_gap(&a, &b);
        assert!((f64::from(a.gap(&b).as_mils()) - plain).abs() < 4.0, "{plain}");
        let shrunk = |it: Block| Block {
            width: it.width - Block::SLACK * 3,
            depth: it.depth - Block::SLACK * 3,
            ..it
        };
        let (must, may) = (plain_gap(&shrunk(a), &shrunk(b)) == 0.0, plain == 0.0);
        assert!((must..=may).contains(&a.overlaps(&b)));
    });
}

#[test]
fn clear_run_ends_at_the_first_touch() {
    for_all(1000, (block(), block()), |(a, b)| {
        let most = Length::inches(12);
        let run = a.clear_run(&b, Length::ZERO, most);
        if a.gap(&b) > Block::SLACK {
            assert!((0..=20).all(|nth| !a.advanced(run * nth / 20).overlaps(&b)));
            assert!(run == most || plain_gap(&a.advanced(run), &b) < 5.0);
        }
    });
}

#[test]
fn table_turned_half_round_gives_the_same_answers() {
    let across =
        |it: Block| Block { centre: Point::new(-it.centre.x, -it.centre.y), ..it.turned(180) };
    for_all(1000, (block(), block(), -90..90_i64), |(a, b, degrees)| {
        let answers = |a: Block, b: Block| {
            (a.gap(&b), a.edge_toward(b.centre), a.clear_run(&b, Length::INCH, Length::inches(9)))
        };
        assert_eq!(answers(a, b), answers(across(a), across(b)));
        assert_eq!(across(a.wheeled(degrees)), across(a).wheeled(degrees));
    });
}
