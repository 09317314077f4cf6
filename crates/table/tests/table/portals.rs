//! Spots, openings and ladder places, against the layout that they were built from.

use sandtable_table::{Ground, Layout, LayoutError, Length, Level, Place, Point, PortalId};

use crate::grounds::{all_spots, for_all_grounds, middle, squares};

#[test]
fn figure_can_stand_in_each_area_and_in_the_open_but_never_in_a_wall() {
    for_all_grounds(20, |layout, ground| {
        for (point, top) in squares().map(middle).flat_map(|at| [(at, false), (at, true)]) {
            let mut areas = layout.areas.iter();
            let area =
                areas.rposition(|it| it.outline.contains(point) && (it.level == Level::Top) == top);
            let open = !top && !layout.walls.iter().any(|wall| wall.outline.contains(point));
            let spot = ground
                .spot_at(Place { point, level: if top { Level::Top } else { Level::Ground } });
            let found = spot.map(|spot| (ground.point(spot), ground.area(ground.region(spot))));
            assert_eq!(found, (open || area.is_some()).then_some((point, area)));
        }
    });
}

#[test]
fn opening_has_lanes_no_wider_than_itself_between_the_two_areas_that_it_joins() {
    for_all_grounds(40, |layout, ground| {
        for (index, opening) in layout.openings.iter().enumerate() {
            let portals = ground.portals().iter().filter(|portal| portal.opening == Some(index));
            let lanes: Vec<_> = portals.flat_map(|portal| &portal.lanes).collect();
            assert!((1..=opening.width.as_mils() / 500).contains(&(lanes.len() as i32)));
            for (&spot, end) in
                lanes.into_iter().flat_map(|it| it.iter().zip([opening.from, opening.to]))
            {
                assert_eq!(ground.region(spot), ground.region(ground.spot_at(end).unwrap()));
                assert!(
                    ground.point(spot).distance(end.point) <= opening.width / 2 + Length::mils(500)
                );
            }
        }
    });
}

#[test]
fn ladders_lead_from_the_ground_to_areas_that_allow_them_and_keep_their_distance() {
    for_all_grounds(40, |layout, ground| {
        let places = ground.portals().iter().filter(|portal| portal.opening.is_none());
        let ladders: Vec<_> = places.map(|portal| portal.lanes[0]).collect();
        for (nth, &[foot, top]) in ladders.iter().enumerate() {
            let area = &layout.areas[ground.area(ground.region(top)).unwrap()];
            assert!(area.scalable && area.level != Level::Indoors);
            assert_eq!(ground.place(foot).level, Level::Ground);
            assert!(ground.distance(foot, top) <= Length::mils(1500));
            let apart =
                |other: &[_; 2]| Some(ground.distance(foot, other[0])) >= layout.ladder_spacing;
            assert!(ladders[..nth].iter().all(apart));
        }
    });
}

#[test]
fn crossings_are_the_lanes_that_end_at_a_spot() {
    for_all_grounds(10, |_, ground| {
        let mut expected = Vec::new();
        for (id, portal) in (0..).map(PortalId).zip(ground.portals()) {
            expected.extend(
                portal.lanes.iter().flat_map(|&[a, b]| [(a, id, b, true), (b, id, a, false)]),
            );
        }
        let ways = |spot| {
            ground.crossings(spot).iter().map(move |it| (spot, it.portal, it.far, it.inward))
        };
        let mut found: Vec<_> = all_spots(ground).into_iter().flat_map(ways).collect();
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected);
    });
}

#[test]
fn table_is_from_six_to_three_hundred_inches_each_way() {
    for (x, y, fits) in [(6000, 300_000, true), (5999, 9000, false), (9000, 300_001, false)] {
        let error = Ground::new(&Layout { size: Point::mils(x, y), ..Layout::default() }).err();
        assert_eq!(error, (!fits).then_some(LayoutError::Size));
    }
}
