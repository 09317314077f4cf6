//! The kit's quick methods, against slow and plain ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_kit::{Area, Base, CELL, Drill, Field, Form, Land, Marcher, Obstacle, Other, Walk};
use sandtable_table::{Angle, Block, Length, Point, Polygon};

const SIZE: Point = Point::mils(36_000, 24_000);

/// Open ground, bad going, and ground that cannot be entered.
const COSTS: [i64; 3] = [1000, 2000, 0];

fn point() -> impl Strategy<Value = Point> {
    (3000..33_000, 3000..21_000).prop_map(|(x, y)| Point::mils(x, y))
}

/// Rectangles on whole inches, so that their cells are exact.
fn areas() -> impl Strategy<Value = Vec<Area>> {
    let area = (0..30, 0..18, 2..7, 2..7, 1..3usize).prop_map(|(x, y, wide, deep, kind)| {
        let corner = |x, y| Point::mils(1000 * x, 1000 * y);
        let outline = Polygon::rectangle(corner(x, y), corner(x + wide, y + deep));
        Area {
            outline,
            kind,
            sight: Some(Length::inches(2)),
            screen: None,
            high: false,
            approach: None,
            is_an_image: false,
        }
    });
    prop::collection::vec(area, 0..5)
}

fn base() -> impl Strategy<Value = Base> {
    let form = prop::sample::select(vec![Form::Round, Form::Formed, Form::Hull]);
    (point(), 0..360i64, 1000..4000, form).prop_map(|(centre, facing, width, form)| {
        let width = Length::mils(width);
        let depth = if form == Form::Round { width } else { Length::INCH };
        Base { block: Block { centre, facing: Angle::degrees(facing), width, depth }, form }
    })
}

/// The topmost area at each hundredth of an inch along a line.
fn crawl(areas: &[Area], from: Point, to: Point) -> Vec<Option<usize>> {
    let points = (5..from.distance(to).as_mils()).step_by(10);
    let topmost = |at| areas.iter().rposition(|area: &Area| area.outline.contains(at));
    points.map(|gone| topmost(from.toward(to, Length::mils(gone)))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_block_that_manoeuvres_keeps_within_its_allowance_and_off_all_in_its_way(
        areas in areas(), mover in base(), others in prop::collection::vec(base(), 0..5), goal in point(),
        facing in prop::option::of(0..360i64), turns_freely: bool, inches in 1..13i64,
    ) {
        let (land, start, allowance) = (Land::new(SIZE, areas), mover.block, Length::inches(inches));
        let obstacles = Vec::from_iter(others.iter().map(|it| Obstacle { block: it.block, margin: Length::ZERO }));
        let drill = Drill { stand: Length::INCH, turns_freely, sidestep: 2, about: allowance / 2 };
        let marcher = Marcher::new((&land, &COSTS), &obstacles, start, (drill, allowance));
        prop_assume!(marcher.has_room(&start));
        let march = marcher.toward(goal, facing.map(Angle::degrees));
        let corners = [start.centre].into_iter().chain(march.path.iter().copied());
        let gone: i32 = corners.zip(&march.path).map(|(from, to)| from.distance(*to).as_mils()).sum();
        prop_assert!(march.spent <= allowance && gone <= march.spent.as_mils() + 20);
        prop_assert!(march.block.is_on(SIZE) && others.iter().all(|it| !it.block.crowds(&march.block, Length::ZERO)));
    }

    #[test]
    fn a_charge_straight_ahead_arrives_and_any_that_arrives_squares_up(
        mover in base(), mark in base(), turns_freely: bool,
    ) {
        let (land, start, mark, allowance) = (Land::bare(SIZE), mover.block, mark.block, Length::inches(12));
        let obstacles = [Obstacle { block: mark, margin: Length::ZERO }];
        let drill = Drill { stand: Length::INCH, turns_freely, sidestep: 2, about: allowance };
        let marcher = Marcher::new((&land, &COSTS), &obstacles, start, (drill, allowance));
        prop_assume!(marcher.has_room(&start));
        let Some(charge) = marcher.run_at(&mark, true) else {
            let is_in_the_open = Block { width: Length::inches(13), depth: Length::inches(13), ..mark }.is_on(SIZE);
            let is_straight_ahead = start.lane(allowance / 2).distance_to(mark.centre) == Length::ZERO;
            prop_assert!(!(is_in_the_open && is_straight_ahead));
            return Ok(());
        };
        let wall = mark.faced(mark.edge_toward(start.centre));
        let squared = marcher.square_up(&charge.block, &wall).unwrap();
        prop_assert!(charge.spent <= allowance && start.gap(&mark) <= allowance + Block::SLACK);
        prop_assert!(squared.is_within(&mark, Block::SLACK) && squared.facing == wall.turned(180).facing);
    }

    #[test]
    fn a_line_has_as_much_of_each_ground_as_a_crawl_finds(
        areas in areas(), from in point(), to in point(),
    ) {
        let (crawled, land) = (crawl(&areas, from, to), Land::new(SIZE, areas.clone()));
        let crossings = crawled.windows(2).filter(|pair| pair[0] != pair[1]).count() as i32;
        for area in (0..areas.len()).map(Some).chain([None]) {
            let runs = land.runs(from, to).filter(|run| run.area == area);
            let strode: i32 = runs.map(|run| run.length.as_mils()).sum();
            let plain = 10 * crawled.iter().filter(|it| **it == area).count() as i32;
            prop_assert!((strode - plain).abs() <= CELL.as_mils() * (1 + crossings));
        }
    }

    #[test]
    fn sight_is_mutual_and_is_stopped_by_just_what_lies_between(
        areas in areas(), from in point(), to in point(),
    ) {
        let (crawled, land) = (crawl(&areas, from, to), Land::new(SIZE, areas));
        let sees = land.lets_see(from, to);
        prop_assert_eq!(sees, land.lets_see(to, from));
        let ends = [None, land.area_at(from), land.area_at(to)];
        let mut stretches = crawled.chunk_by(|a, b| a == b);
        let is_blocked = stretches.any(|it| it.len() > if ends.contains(&it[0]) { 260 } else { 100 } && it[0].is_some());
        prop_assert!(!(sees && is_blocked));
        prop_assert!(sees || crawled.iter().any(Option::is_some));
    }

    #[test]
    fn a_move_keeps_to_its_allowance_the_table_and_clear_ground(
        areas in areas(), base in base(), others in prop::collection::vec((base(), any::<bool>()), 0..6),
        goal in point(), reach in 1..15i64,
    ) {
        let land = Land::new(SIZE, areas.clone());
        let others = Vec::from_iter(others.into_iter().map(|(base, is_enemy)| Other { base, is_enemy }));
        let field = Field { land: &land, costs: &COSTS, others: &others };
        prop_assume!(field.can_stand(&base));
        let walk = Walk { goal, reach: Length::inches(reach), facing: None, keep: Length::INCH };
        let end = field.walk(&base, &walk);
        prop_assert!(field.can_stand(&end), "{end:?}");
        let crawled = crawl(&areas, base.block.centre, end.block.centre);
        let costs = Vec::from_iter(crawled.iter().map(|it| COSTS[it.map_or(0, |it| areas[it].kind)]));
        let slack = 2 * CELL.as_mils();
        prop_assert!(costs.iter().sum::<i64>() / 100 <= 1000 * reach + i64::from(slack));
        prop_assert!(costs.iter().filter(|&&cost| cost == 0).count() as i32 * 10 <= slack);
        for enemy in others.iter().filter(|it| it.is_enemy && base.form == Form::Round) {
            let least = Length::INCH.min(base.gap(&enemy.base)) - Length::mils(20);
            prop_assert!(end.gap(&enemy.base) >= least);
        }
    }

    #[test]
    fn making_for_each_turn_of_the_way_leads_round_what_cannot_be_entered(
        north in 3..10i32, south in 14..21i32, from in 1000..23_000i32, goal in 1000..23_000i32,
    ) {
        let wall = Polygon::rectangle(Point::mils(17_000, 1000 * north), Point::mils(17_500, 1000 * south));
        let land = Land::new(SIZE, vec![Area { outline: wall, kind: 2, sight: None, screen: None, high: false, approach: None, is_an_image: false }]);
        let field = Field { land: &land, costs: &COSTS, others: &[] };
        let (mut base, goal) = (Base::round(Point::mils(12_000, from), Length::INCH), Point::mils(22_000, goal));
        for _ in 0..6 {
            let goal = field.way_to(base.block.centre, goal);
            base = field.walk(&base, &Walk { goal, reach: Length::inches(30), facing: None, keep: Length::ZERO });
        }
        prop_assert!(base.block.centre.distance(goal) < CELL, "{base:?}");
    }

    #[test]
    fn a_charge_over_open_ground_ends_in_contact_if_it_can_reach(
        base in base(), target in base(), reach in 1..25i64,
    ) {
        prop_assume!(!base.overlaps(&target));
        let land = Land::bare(Point::mils(60_000, 60_000));
        let (field, reach) = (Field { land: &land, costs: &COSTS, others: &[] }, Length::inches(reach));
        let is_roomy = target.margin(land.size()) > Length::inches(5);
        match field.charge(&base, &target, reach) {
            Some(end) => {
                prop_assert!(base.gap(&target) <= reach + CELL);
                prop_assert!(end.gap(&target) <= Base::TOUCH && !end.overlaps(&target));
            }
            None => prop_assert!(base.gap(&target) > reach - CELL || !is_roomy),
        }
    }
}

#[test]
fn an_image_covers_the_same_ground_even_where_its_edge_runs_through_the_middles_of_cells() {
    let at = |x, y| Point::new(Length::mils(x), Length::mils(y));
    let outline = Polygon::new(vec![at(2125, 2125), at(8125, 2125), at(2125, 8125)]);
    let image = sandtable_kit::mirrored(&outline, SIZE);
    let area = |outline, is_an_image| Area {
        outline,
        kind: 1,
        sight: None,
        screen: None,
        high: true,
        approach: None,
        is_an_image,
    };
    let land = Land::new(SIZE, vec![area(outline, false), area(image, true)]);
    let points = (0..40).flat_map(|x| (0..40).map(move |y| at(125 + 250 * x, 125 + 250 * y)));
    for point in points {
        let across = Point::new(SIZE.x - point.x, SIZE.y - point.y);
        assert_eq!(land.is_high(point), land.is_high(across), "{point:?}");
        assert_eq!(land.has(2, point), land.has(2, across), "{point:?}");
    }
    assert!(land.is_high(at(3000, 3000)));
}

#[test]
fn a_column_goes_its_whole_way_round_a_bend_wherever_on_the_road_it_starts() {
    use sandtable_kit::{Drill, Marcher};
    let at = |x, y| Point::new(Length::mils(x), Length::mils(y));
    let road = |a, b| Area {
        outline: Polygon::rectangle(a, b),
        kind: 1,
        sight: None,
        screen: None,
        high: false,
        approach: None,
        is_an_image: false,
    };
    let roads = vec![
        road(at(9000, 29_000), at(11_000, 48_000)),
        road(at(9000, 29_000), at(40_000, 31_000)),
    ];
    let land = Land::new(at(72_000, 48_000), roads);
    let drill =
        Drill { stand: Length::INCH, turns_freely: false, sidestep: 2, about: Length::inches(6) };
    for (x, y, degrees) in
        (9300..10_800).step_by(70).flat_map(|x| [(x, 35_000, 0), (x, 34_130, 4), (x, 33_777, 350)])
    {
        let facing = sandtable_table::Angle::degrees(degrees);
        let block = sandtable_table::Block {
            centre: at(x, y),
            facing,
            width: Length::INCH,
            depth: Length::inches(5),
        };
        let marcher = Marcher::new((&land, &[1000, 1000]), &[], block, (drill, Length::inches(12)));
        let march = marcher.keeping_to(2).round_bends(at(30_000, 30_000), None);
        assert!(march.block.centre.x > Length::inches(16), "from {x}, {y}: {march:?}");
    }
}
