//! Games of orders drawn by lot, judged by geometry that shares nothing with the umpire's.

use std::collections::BTreeSet;

use sandtable_engine::{Session, Viewer};

use super::counters::naming;
use super::rig::*;
use crate::missions::situation::{Marker, Situation};

type Spot = [f64; 2];

/// In inches: what the umpire may round.
const TOLERANCE: f64 = 0.03;

fn spot(point: Point) -> Spot {
    [point.x, point.y].map(|length| f64::from(length.as_mils()) / 1000.0)
}

fn gap(a: Spot, b: Spot) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn between(a: Spot, b: Spot, part: f64) -> Spot {
    [0, 1].map(|way| a[way] + (b[way] - a[way]) * part)
}

fn gap_to_side([a, b]: [Spot; 2], to: Spot) -> f64 {
    let along = (b[0] - a[0]) * (to[0] - a[0]) + (b[1] - a[1]) * (to[1] - a[1]);
    gap(to, between(a, b, (along / gap(a, b).powi(2).max(1e-9)).clamp(0.0, 1.0)))
}

fn sides(outline: &Polygon) -> Vec<[Spot; 2]> {
    let corners = outline.corners();
    (0..corners.len())
        .map(|nth| [nth, (nth + 1) % corners.len()].map(|it| spot(corners[it])))
        .collect()
}

fn along_it([a, b]: [Spot; 2]) -> impl Iterator<Item = Spot> {
    let steps = (gap(a, b) * 2.0) as u32 + 1;
    (0..=steps).map(move |step| between(a, b, f64::from(step) / f64::from(steps)))
}

fn is_chain(markers: &[Marker]) -> bool {
    markers.chunk_by(|a, b| a.group == b.group).all(|group| {
        let (mut joined, mut rest) = (vec![group[0]], group[1..].to_vec());
        let links = |a: &Marker, b: &Marker| gap(spot(a.at), spot(b.at)) <= 12.000_001;
        while let Some(nth) = rest.iter().position(|a| joined.iter().any(|b| links(a, b))) {
            joined.push(rest.remove(nth));
        }
        rest.is_empty()
    })
}

/// How far inside a marker's wedge a place is, the 6" behind the marker being outside it.
fn depth_in_wedge(marker: Spot, enemies: [Spot; 2], place: Spot) -> f64 {
    let [a, b] =
        enemies.map(|enemy| [0, 1].map(|way| (marker[way] - enemy[way]) / gap(marker, enemy)));
    let offset = [place[0] - marker[0], place[1] - marker[1]];
    let cross = |a: Spot, b: Spot| a[0] * b[1] - a[1] * b[0];
    let turn = cross(a, b).signum();
    let behind = offset[0] * (a[0] + b[0]) + offset[1] * (a[1] + b[1]);
    let depths =
        [turn * cross(a, offset), turn * cross(offset, b), behind, gap(marker, place) - 6.0];
    depths.into_iter().fold(f64::MAX, f64::min)
}

/// What the marker's point stands on at that place, if it may be there.
fn footing(
    umpire: &Mission,
    now: &Situation,
    role: Role,
    marker: Point,
    point: Point,
) -> Option<&'static str> {
    use Surface::{Building, Fence, Hedge, LowWall, Orchard, Rough, Trees};
    let mut enemies: Vec<_> = now.forces[role.enemy()].markers.iter().map(|it| it.at).collect();
    enemies.sort_by_key(|enemy| enemy.distance(marker));
    let (home, place) = (umpire.game.home(now, role), spot(point));
    let [low, high] = [home.bounds.low, home.bounds.high].map(spot);
    let in_bounds = |it: Spot| (0..2).all(|way| (low[way]..=high[way]).contains(&it[way]));
    let depth = |it| depth_in_wedge(spot(marker), [spot(enemies[0]), spot(enemies[1])], it);
    let has_room = |side| along_it(side).any(|it| in_bounds(it) && depth(it) > TOLERANCE);
    let is_on =
        |sides: &[[Spot; 2]]| sides.iter().any(|&side| gap_to_side(side, place) < TOLERANCE);
    let in_wedge = in_bounds(place) && depth(place) > -TOLERANCE;

    let kinds = [Building, Trees, Orchard, Rough, Hedge, LowWall, Fence];
    let cover = now.terrain.iter().filter(|shape| kinds.contains(&shape.surface));
    let rims: Vec<_> = cover.clone().flat_map(|shape| sides(&shape.outline)).collect();
    if in_wedge && (is_on(&rims) || cover.clone().any(|shape| shape.outline.contains(point))) {
        return Some("cover");
    }
    let own = home.edges.iter().map(|&edge| home.bounds.side(edge));
    let own: Vec<_> = own.map(|side| [side.low, side.high].map(spot)).collect();
    let edges = if home.has_line { own.clone() } else { sides(&home.bounds.outline()) };
    let nearest = own.iter().map(|&side| gap_to_side(side, spot(marker))).fold(f64::MAX, f64::min);
    let at_home = is_on(&own) && gap(spot(marker), place) < nearest + TOLERANCE;
    if rims.into_iter().any(has_room) {
        None
    } else if in_wedge && is_on(&edges) {
        Some("edge")
    } else {
        (at_home && !edges.into_iter().any(has_room)).then_some("home")
    }
}

/// Whether each point can be given a marker of its own, from those that it could have.
fn can_match(choices: &[Vec<usize>], taken: &[usize]) -> bool {
    let [first, rest @ ..] = choices else { return true };
    first
        .iter()
        .any(|marker| !taken.contains(marker) && can_match(rest, &[taken, &[*marker]].concat()))
}

/// Gives the first order to be accepted of some that are drawn by lot; or else the default, which
/// must be legal in any case.
fn give_any(rig: &mut Rig, whim: &mut Whim) {
    let role = rig.asked();
    let default = rig.order(role, rig.default(role));
    rig.0.preview(&default).unwrap();
    let things: Vec<_> = match rig.now().step {
        Step::Objectives | Step::LastJumpOff => vec![Thing::Objective(0), Thing::Objective(1)],
        Step::JumpOff => vec![Thing::JumpOff(role, rig.now().forces[role].jump_offs.len())],
        _ => (0..6).map(|nth| Thing::Marker(role, nth)).collect(),
    };
    for _ in 0..whim.below(12) {
        let acts = (0..=whim.below(5) / 4).map(|_| placing(*whim.pick(&things), whim.place()));
        if rig.0.submit(rig.order(role, acts.collect())).is_ok() {
            return;
        }
    }
    rig.0.submit(default).unwrap();
}

fn check_objectives(number: usize, now: &Situation) {
    let places: Vec<_> = now.objective_places().into_iter().map(spot).collect();
    for &[east, south] in &places {
        let from_edge = if now.layout == 1 { 72.0 - east } else { 48.0 - south };
        let from_any = east.min(south).min(72.0 - east).min(48.0 - south);
        let legal = match number {
            3 => from_edge == 18.0 && from_any >= 12.0 && gap(places[0], places[1]) >= 17.999,
            4 => east >= 60.0 && (12.0..=36.0).contains(&south),
            5 => [east, south] == [60.0, 36.0],
            6 => (12.0..=18.0).contains(&from_edge),
            _ => false,
        };
        assert!(legal, "mission {number}: {places:?}");
    }
}

fn check_moves(before: &Situation, now: &Situation) {
    for role in Role::BOTH {
        let markers = &now.forces[role].markers;
        assert!(is_chain(markers), "{markers:?}");
        let pairs = before.forces[role].markers.iter().zip(markers);
        for (old, new) in pairs.filter(|(old, new)| before.step == Step::Patrol && old.at != new.at)
        {
            let path = [spot(old.at), spot(new.at)];
            assert!(gap(path[0], path[1]) < 12.0 + TOLERANCE);
            for enemy in now.forces[role.enemy()].markers.iter().map(|it| spot(it.at)) {
                assert!(gap(path[0], enemy) > 12.0 && gap_to_side(path, enemy) > 12.0 - TOLERANCE);
            }
        }
    }
}

#[test]
fn no_accepted_order_breaks_a_chain_or_puts_anything_on_illegal_ground_and_one_is_always_legal() {
    let mut footings = BTreeSet::new();
    for number in 1..=6 {
        let scenario = mission(number, &[]);
        for seed in 0..12 {
            let (mut rig, mut whim) =
                (Rig::seeded(&scenario, seed), Whim::new(seed + 100 * number as u64));
            let tables =
                ["terrain.clear", "generate.desert", "generate.eastern-front", "terrain.accept"];
            let mut table = Some(tables[seed as usize % 4]);
            while rig.now().step < Step::Battle {
                let before = rig.now().clone();
                match table.take_if(|_| before.step == Step::Terrain) {
                    Some(button) => rig.press(Attacker, button, &[]),
                    None => give_any(&mut rig, &mut whim),
                }
                check_objectives(number, rig.now());
                check_moves(&before, rig.now());
            }
            for role in Role::BOTH {
                let (now, force) = (rig.now(), &rig.now().forces[role]);
                let mut givers = |point: Point| {
                    let found =
                        force.markers.iter().map(|it| footing(&scenario, now, role, it.at, point));
                    let found = found.enumerate().filter_map(|(nth, it)| Some((nth, it?)));
                    found.inspect(|&(_, it)| _ = footings.insert(it)).map(|(nth, _)| nth).collect()
                };
                let choices: Vec<_> =
                    force.jump_offs.iter().map(|point| givers(point.at)).collect();
                assert!(can_match(&choices, &[]), "mission {number}, seed {seed}: {force:?}");
            }
        }
    }
    assert_eq!(Vec::from_iter(footings), ["cover", "edge", "home"]);
}

#[test]
fn a_point_can_be_placed_even_when_markers_coincide_or_stand_in_a_line_or_a_corner() {
    let places =
        [(0, 0), (72, 48), (0, 48), (36, 0), (36, 24), (36, 36), (36, 42), (36, 48), (3, 24)];
    for number in [1, 2] {
        let mut rig = Rig::at(&mission(number, &[]), Step::JumpOff);
        let (start, mut whim) = (rig.now().clone(), Whim::new(1));
        for nth in 0..24 {
            *rig.arrange() = start.clone();
            let [ours, theirs] = [(); 2].map(|()| [(); 3].map(|()| *whim.pick(&places)));
            rig = rig.with_markers(&ours, &theirs);
            if nth % 4 == 0 {
                rig.arrange().terrain.clone_from(&start.terrain);
            }
            rig = rig.on_to(Step::Battle);
            assert_eq!(Role::BOTH.map(|role| rig.now().jump_offs(role).count()), [3, 3]);
        }
    }
}

/// A button, or something done with a counter. Buttons that end the game are seldom pressed.
fn any_battle_order(rig: &Rig, role: Role, whim: &mut Whim) -> Vec<Act> {
    let things = rig.now().things();
    let near = rig.now().place_of(*whim.pick(&things)).unwrap_or_default();
    let buttons = rig.buttons(role);
    let rare =
        |it: &String| ["withdraw", "breakthrough", "setback"].iter().any(|word| it.contains(word));
    let button = (0..4).map(|_| whim.pick(&buttons)).min_by_key(|it| rare(it)).unwrap();
    match whim.below(8) {
        0 => vec![naming(&whim.below(4).to_string())],
        1 => vec![placing(*whim.pick(&things), near)],
        2 => vec![moving(*things.last().unwrap(), near)],
        3 | 4 => vec![pressing(button)],
        _ => rig.default(role),
    }
}

#[test]
fn a_battle_of_any_reports_stays_sound_can_be_resumed_and_comes_to_an_end() {
    let (mut results, mut stages) = (BTreeSet::new(), BTreeSet::new());
    for number in 1..=6 {
        let scenario = mission(number, &["points_per_die=3"]);
        for seed in 0..6 {
            let (mut rig, mut whim) =
                (Rig::seeded(&scenario, seed).on_to(Step::Terrain), Whim::new(seed));
            rig.press(Attacker, "terrain.clear", &[]);
            let mut rig = rig.on_to(Step::Battle);
            for _ in 0..5000 {
                let asked = [rig.0.waiting(), rig.0.listening()].concat();
                if asked.is_empty() {
                    break;
                }
                let role = Role::of(whim.pick(&asked).0);
                let order = rig.order(role, any_battle_order(&rig, role, &mut whim));
                assert_eq!(rig.0.preview(&order).is_ok(), rig.0.submit(order).is_ok());
                stages.insert(rig.0.stage().step);
                let shown = rig.0.scene(Viewer::Spectator);
                rig.0 = Session::resume(scenario.clone(), &rig.0.save()).unwrap();
                assert_eq!(rig.0.scene(Viewer::Spectator), shown);
            }
            results.insert(rig.result().expect("an end").0);
        }
    }
    assert!(results.len() >= 3 && stages.contains("Sudden Death"), "{results:?} {stages:?}");
}
