//! Finding what is near, against looking at everything.

use sandtable_table::{Buckets, Crowd, Length, Level, NEARBY, Spot};

use crate::grounds::{all_spots, for_all_grounds, square};

const REACHES: [i32; 9] = [-500, 0, 499, 500, 1500, 4000, 4243, 12_500, i32::MAX];

#[test]
fn buckets_find_every_piece_in_reach_and_give_them_nearest_first() {
    for_all_grounds(10, |_, ground| {
        let spots = all_spots(ground);
        let pieces: Vec<_> = (0..).zip(spots.iter().rev().step_by(7).copied()).collect();
        let (buckets, eligible) =
            (Buckets::new(ground, &pieces), |spot: Spot| !spot.index().is_multiple_of(3));
        for (&from, reach) in
            spots.iter().step_by(2).zip(REACHES.map(Length::mils).into_iter().cycle())
        {
            let measured = pieces
                .iter()
                .map(|&(id, at)| (ground.point(from).distance(ground.point(at)), id, at));
            let mut expected: Vec<_> = measured.filter(|piece| piece.0 <= reach).collect();
            let mut found = Vec::new();
            buckets.within(ground, from, reach, |id, at, distance| found.push((distance, id, at)));
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected);
            let expected =
                expected.into_iter().map(|(_, id, at)| (id, at)).filter(|it| eligible(it.1));
            assert!(buckets.nearest_first(ground, from, reach, eligible).eq(expected));
        }
    });
}

#[test]
fn around_gives_every_spot_of_the_layer_in_reach_nearest_first() {
    for_all_grounds(10, |_, ground| {
        let (spots, on_top) = (all_spots(ground), |spot| ground.place(spot).level == Level::Top);
        for (&from, reach) in spots.iter().zip(REACHES.into_iter().cycle()) {
            let reach = Length::mils(reach).min(NEARBY);
            let mut found: Vec<_> = ground.around(from, reach).collect();
            assert!(found.is_sorted_by_key(|near| near.1));
            let layer = spots.iter().filter(|&&spot| on_top(spot) == on_top(from));
            let measured =
                layer.map(|&spot| (spot, ground.point(from).distance(ground.point(spot))));
            let mut expected: Vec<_> = measured.filter(|near| near.1 <= reach).collect();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    });
}

#[test]
fn neighbours_touch_and_do_not_cut_a_corner() {
    for_all_grounds(10, |_, ground| {
        for spots in ground.regions().map(|region| ground.spots(region)) {
            let squares: Vec<_> = spots.iter().map(|&spot| square(ground, spot)).collect();
            for (&from, &(x, y)) in spots.iter().zip(&squares) {
                let touching = spots.iter().zip(&squares).filter(|&(&spot, &(to_x, to_y))| {
                    let beside = spot != from && x.abs_diff(to_x) <= 1 && y.abs_diff(to_y) <= 1;
                    beside && squares.contains(&(x, to_y)) && squares.contains(&(to_x, y))
                });
                let mut found: Vec<_> = ground.neighbours(from).collect();
                found.sort_unstable();
                assert!(found.iter().eq(touching.map(|(spot, _)| spot)));
            }
            let mut spread: Vec<_> = ground.spread(spots[spots.len() / 2]).collect();
            spread.sort_unstable();
            assert_eq!(spread, spots);
        }
    });
}

#[test]
fn crowd_knows_who_stands_where_and_whom_each_spot_touches() {
    for_all_grounds(10, |_, ground| {
        let (spots, mut crowd) = (all_spots(ground), Crowd::new(ground));
        let sides = [Some(0), Some(1), None, Some(1)].into_iter().cycle();
        let mut pieces: Vec<_> = (0..).zip(spots.iter().step_by(3).zip(sides)).collect();
        pieces.iter().for_each(|&(id, (&spot, side))| crowd.put(ground, id, side, spot));
        for (_, (&spot, side)) in pieces.extract_if(.., |piece| piece.0 % 5 < 3) {
            crowd.lift(ground, side, spot);
        }
        for &spot in &spots {
            assert_eq!(crowd.at(spot), pieces.iter().find(|it| *it.1.0 == spot).map(|it| it.0));
            for side in 0..2 {
                let mut theirs = pieces.iter().filter(|it| it.1.1 == Some(side)).map(|it| *it.1.0);
                let touched =
                    theirs.any(|at| at == spot || ground.neighbours(spot).any(|near| near == at));
                assert_eq!(crowd.touches(side, spot), touched);
            }
        }
    });
}
