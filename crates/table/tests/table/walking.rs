//! Walks within a region, against a search that may turn at every spot.

use sandtable_table::{Ground, Length, RegionId, Spot};

use crate::grounds::{Chart, Square, for_all_grounds, line, square, squeezes};

/// A walk turns only at spots that stand clear of a corner, while the best may shave each one.
fn longest_allowed(best: Length) -> Length {
    best + best / 20 + Length::INCH
}

fn chart(ground: &Ground, region: RegionId) -> Chart<bool> {
    let squares: Vec<_> = ground.spots(region).iter().map(|&spot| square(ground, spot)).collect();
    Chart::new(|square| squares.contains(&square))
}

fn is_walkable(region: &Chart<bool>, line: &[Square]) -> bool {
    line.iter().all(|&square| region.at(square)) && !squeezes(line, |square| !region.at(square))
}

/// Dijkstra's method, over every straight walk between two spots.
fn shortest_walks(ground: &Ground, from: Spot) -> Vec<(Length, Spot)> {
    let (spots, region) = (ground.spots(ground.region(from)), chart(ground, ground.region(from)));
    let start = |&spot: &Spot| (if spot == from { Length::ZERO } else { Length::MAX }, spot);
    let (mut open, mut done): (Vec<_>, Vec<_>) = (spots.iter().map(start).collect(), Vec::new());
    while let Some(nearest) = (0..open.len()).min_by_key(|&at| open[at]) {
        let (gone, here) = open.swap_remove(nearest);
        for (known, spot) in &mut open {
            let length = gone + ground.distance(here, *spot);
            if length < *known
                && is_walkable(&region, &line(square(ground, here), square(ground, *spot)))
            {
                *known = length;
            }
        }
        done.push((gone, here));
    }
    done
}

#[test]
fn straight_walk_goes_as_far_as_the_line_stays_in_its_region() {
    for_all_grounds(30, |_, ground| {
        for region in ground.regions() {
            let (spots, inside) = (ground.spots(region), chart(ground, region));
            for (&from, &to) in
                spots.iter().step_by(53).flat_map(|a| spots.iter().map(move |b| (a, b)))
            {
                let line = line(square(ground, from), square(ground, to));
                let steps = line.windows(2).take_while(|step| is_walkable(&inside, step));
                let walked = |most: Length, leap: u8| {
                    let way = ground.straight(from, to, most);
                    let leaps = std::iter::successors(Some((0, from)), |&at| way.leap(at, leap));
                    Vec::from_iter(leaps.map(|(_, spot)| spot))
                };
                let all = walked(Length::MAX, 1);
                let squares = all[1..].iter().map(|&spot| square(ground, spot));
                assert!(squares.eq(steps.map(|step| step[1])), "{line:?}");
                let most = Length::mils(to.index() as i32 * 37 % 9000);
                let furthest = all.iter().rfind(|&&spot| ground.distance(from, spot) <= most);
                assert_eq!(walked(most, u8::MAX).last(), furthest, "{line:?} for {most}");
                let clear = is_walkable(&inside, &line);
                assert_eq!([ground.is_clear(from, to), ground.is_clear(to, from)], [clear; 2]);
            }
        }
    });
}

#[test]
fn walk_is_all_but_the_shortest_there_is() {
    for_all_grounds(30, |_, ground| {
        for &from in ground.regions().filter_map(|region| ground.spots(region).last()) {
            for (best, to) in shortest_walks(ground, from) {
                let (length, places) =
                    (ground.walk(from, to).0, [from, to].map(|at| ground.point(at)));
                assert!(
                    best <= length && length <= longest_allowed(best),
                    "{length}, not {best}: {places:?}"
                );
                assert_eq!(ground.walk(to, from).0, length);
            }
        }
    });
}

#[test]
fn following_a_walk_from_turn_to_turn_arrives_in_the_length_that_it_gave() {
    for_all_grounds(60, |_, ground| {
        for spots in ground.regions().map(|region| ground.spots(region)) {
            for (&from, &to) in
                spots.iter().step_by(31).flat_map(|a| spots.iter().map(move |b| (a, b)))
            {
                let (mut here, mut left) = (from, ground.walk(from, to).0);
                while here != to {
                    let turn = ground.walk(here, to).1;
                    assert!(
                        turn != here && ground.is_clear(here, turn),
                        "{:?}",
                        ground.point(here)
                    );
                    (left, here) = (left - ground.distance(here, turn), turn);
                    assert!(left >= Length::ZERO);
                }
            }
        }
    });
}
