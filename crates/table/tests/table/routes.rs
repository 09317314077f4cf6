//! Routes between regions, against trying every portal until nothing improves.

use sandtable_table::{BASE, Exit, Ground, Length, PortalId, Route, Spot};

use crate::grounds::{all_spots, for_all_grounds};

type Toll = fn(PortalId) -> Option<Length>;

const TOLLS: [Toll; 3] = [
    |_| Some(Length::INCH),
    |portal| (portal.0 % 3 != 1).then(|| Length::mils(1 + i32::from(portal.0) * 977 % 5000)),
    |portal| (portal.0 < 2).then_some(Length::inches(8)),
];

/// For each way through each portal, its near end and the least cost from there to the goal.
fn costs_by_portal(ground: &Ground, toll: Toll, goal: Spot) -> Vec<(Spot, Length)> {
    let usable = (0..).map(PortalId).zip(ground.portals());
    let usable = usable.filter_map(|(id, portal)| Some((portal.lanes[0], toll(id)?)));
    let ways: Vec<_> = usable.flat_map(|([a, b], toll)| [(a, b, toll), (b, a, toll)]).collect();
    let mut costs: Vec<_> = ways.iter().map(|way| (way.0, Length::MAX)).collect();
    loop {
        let cost = |&(near, far, toll): &(Spot, Spot, Length)| {
            let on_foot =
                (ground.region(far) == ground.region(goal)).then(|| ground.walk(far, goal).0);
            (near, toll + on_foot.unwrap_or(Length::MAX).min(cheapest(ground, far, &costs)))
        };
        let better: Vec<_> = ways.iter().map(cost).collect();
        if better == costs {
            return costs;
        }
        costs = better;
    }
}

fn cheapest(ground: &Ground, from: Spot, costs: &[(Spot, Length)]) -> Length {
    let here = costs.iter().filter(|way| ground.region(way.0) == ground.region(from));
    here.map(|&(near, cost)| ground.walk(from, near).0 + cost).min().unwrap_or(Length::MAX)
}

fn best_exit(ground: &Ground, route: &Route, from: Spot) -> Option<(Length, Exit)> {
    let priced = |exit: Exit| (ground.walk(from, exit.mouth).0 + exit.onward, exit);
    route.exits(ground.region(from)).map(priced).min_by_key(|exit| exit.0)
}

/// One route serves for goal after goal.
fn for_all_routes(test: impl Fn(&Ground, Toll, &Route, Spot)) {
    for_all_grounds(20, |_, ground| {
        for toll in TOLLS {
            let mut route = ground.route(toll);
            for goal in ground.regions().map(|region| ground.spots(region)[0]) {
                route.aim(ground, goal);
                test(ground, toll, &route, goal);
            }
        }
    });
}

fn starts(ground: &Ground, goal: Spot) -> impl Iterator<Item = Spot> {
    let spots = all_spots(ground).into_iter().step_by(13);
    spots.filter(move |&spot| ground.region(spot) != ground.region(goal))
}

#[test]
fn best_exit_is_the_cheapest_way_to_the_goal_and_there_is_none_if_it_is_cut_off() {
    for_all_routes(|ground, toll, route, goal| {
        let costs = costs_by_portal(ground, toll, goal);
        for from in starts(ground, goal) {
            let found = best_exit(ground, route, from).map_or(Length::MAX, |exit| exit.0);
            // Walks are only all but the shortest, so a route made of them may be a shade over.
            let best = cheapest(ground, from, &costs);
            assert!(best <= found && found <= best + BASE, "{found}, not {best}");
        }
    });
}

#[test]
fn search_for_one_traveller_finds_his_cheapest_way_too() {
    for_all_routes(|ground, toll, route, goal| {
        let mut own = ground.route(toll);
        for from in starts(ground, goal).step_by(3) {
            own.aim_from(ground, goal, from, BASE * 4);
            let [best, found] = [route, &own]
                .map(|it| best_exit(ground, it, from).map_or(Length::MAX, |exit| exit.0));
            assert!(best - BASE <= found && found <= best + BASE, "{found}, not {best}");
        }
    });
}

#[test]
fn following_the_exits_reaches_the_goal() {
    for_all_routes(|ground, toll, route, goal| {
        for mut here in starts(ground, goal).filter(|&at| best_exit(ground, route, at).is_some()) {
            let mut left = Length::MAX;
            while ground.region(here) != ground.region(goal) {
                let (_, exit) = best_exit(ground, route, here).expect("a way on");
                let lane = ground.portals()[exit.portal.index()].lanes[0];
                assert_eq!(lane[usize::from(!exit.inward)], exit.mouth);
                assert!(toll(exit.portal).is_some() && exit.onward < left);
                (here, left) = (lane[usize::from(exit.inward)], exit.onward);
            }
        }
    });
}
