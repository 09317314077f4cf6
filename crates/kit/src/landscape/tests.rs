//! What must hold of every table, judged from its shapes alone.

use std::collections::BTreeSet;

use super::shapes::{sides, steps, tenths};
use super::*;

const TABLE: Point = Point::mils(72_000, 48_000);
const SEEDS: u64 = 30;

struct Table {
    /// Says which table failed.
    name: String,
    size: Point,
    objectives: Vec<Point>,
    landscape: Landscape,
}

impl Table {
    fn new(size: Point, theatre: &Theatre, objectives: Vec<Point>, seed: u64) -> Self {
        let landscape = generate(size, theatre, &objectives, seed);
        Self { name: format!("{} {size}, seed {seed}", theatre.key), size, objectives, landscape }
    }

    fn all(&self, surfaces: &[Surface]) -> Vec<&Polygon> {
        let shapes =
            self.landscape.terrain.iter().filter(|shape| surfaces.contains(&shape.surface));
        shapes.map(|shape| &shape.outline).collect()
    }

    /// Which of the table's edges an outline reaches.
    fn edges_reached(&self, outline: &Polygon) -> Vec<usize> {
        let (low, high) = outline.bounds();
        let gaps = [low.x, low.y, self.size.x - high.x, self.size.y - high.y];
        (0..4).filter(|&edge| gaps[edge] <= Length::mils(10)).collect()
    }

    fn assert_all_is_on_it(&self) {
        for corner in self.landscape.terrain.iter().flat_map(|shape| shape.outline.corners()) {
            assert_eq!(*corner, shapes::clamped(*corner, self.size), "{}", self.name);
        }
    }

    fn assert_objectives_stand_on_their_landmarks(&self) {
        assert_eq!(self.landscape.landmarks.len(), self.objectives.len());
        for (&at, landmark) in self.objectives.iter().zip(&self.landscape.landmarks) {
            let stands = self.all(&[landmark.surface()]).iter().any(|shape| shape.contains(at));
            assert!(stands, "{}: {at} is not on {}", self.name, landmark.name());
        }
    }
}

/// Tables of every theatre with no, one and two objectives, a foot from the edges and 18" apart.
fn tables() -> &'static [Table] {
    static TABLES: std::sync::OnceLock<Vec<Table>> = std::sync::OnceLock::new();
    let table = |theatre: &Theatre, seed| {
        let mut chance = Chance::new(seed + 1000);
        let mut inches = |least, most| chance.length(Length::inches(least), Length::inches(most));
        let mut objectives = vec![
            Point::new(inches(12, 27), inches(12, 36)),
            Point::new(inches(45, 60), inches(12, 36)),
        ];
        objectives.rotate_left(seed as usize % 2);
        objectives.truncate(seed as usize % 3);
        Table::new(TABLE, theatre, objectives, seed)
    };
    let of_theatre = |theatre: Theatre| (0..SEEDS).map(move |seed| table(&theatre, seed));
    TABLES.get_or_init(|| theatres(Vec::new()).into_iter().flat_map(of_theatre).collect())
}

fn rim(outline: &Polygon) -> impl Iterator<Item = Point> {
    sides(outline.corners()).flat_map(|(from, to)| steps(from, to, tenths(4)))
}

fn overlap(a: &Polygon, b: &Polygon) -> bool {
    let ((a_low, a_high), (b_low, b_high)) = (a.bounds(), b.bounds());
    let near = a_low.x < b_high.x && b_low.x < a_high.x && a_low.y < b_high.y && b_low.y < a_high.y;
    near && (rim(a).any(|point| b.contains(point)) || rim(b).any(|point| a.contains(point)))
}

fn theatre(changes: &str) -> Result<Theatre, toml::de::Error> {
    let mut table: toml::Table = toml::from_str(
        "key = 'moor'\nname = 'A moor'\nground = 'grass'\nroads = 1\nfield_size = 12\nscrub = 'rough'\n\
         fields = { open = 1 }\nboundaries = { none = 1 }\nyards = { wall = 1 }",
    )?;
    table.extend(toml::from_str::<toml::Table>(changes)?);
    table.try_into()
}

#[test]
fn a_seed_always_gives_the_same_table_and_another_seed_another() {
    let normandy = &theatres(Vec::new())[0];
    let table = |seed| generate(TABLE, normandy, &[Point::mils(20_000, 18_000)], seed);
    assert_eq!(table(1), table(1));
    assert_ne!(table(1), table(2));
}

#[test]
fn everything_is_on_the_table() {
    tables().iter().for_each(Table::assert_all_is_on_it);
}

#[test]
fn every_objective_stands_on_a_notable_feature_and_all_four_kinds_occur() {
    tables().iter().for_each(Table::assert_objectives_stand_on_their_landmarks);
    let landmarks = tables().iter().flat_map(|table| &table.landscape.landmarks);
    assert_eq!(landmarks.map(|landmark| landmark.name()).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn the_roads_are_one_network_that_joins_table_edges() {
    for table in tables() {
        let mut apart = table.all(&[Surface::Road]);
        let mut joined = vec![apart.remove(0)];
        while let Some(next) = apart.iter().position(|a| joined.iter().any(|b| overlap(a, b))) {
            joined.push(apart.remove(next));
        }
        assert!(apart.is_empty(), "{}", table.name);
        let edges: BTreeSet<_> = joined.iter().flat_map(|road| table.edges_reached(road)).collect();
        assert!(edges.len() >= 2, "{}", table.name);
    }
}

#[test]
fn no_road_stops_in_a_field() {
    for table in tables() {
        let roads = table.all(&[Surface::Road]);
        for road in &roads {
            let (corners, half) = (road.corners(), road.corners().len() / 2);
            for ends in [[corners[0], corners[2 * half - 1]], [corners[half - 1], corners[half]]] {
                let leaves = !table.edges_reached(&Polygon::new(ends.to_vec())).is_empty();
                let middle = ends[0].toward(ends[1], ends[0].distance(ends[1]) / 2);
                let joins = roads.iter().any(|other| other != road && other.contains(middle));
                assert!(leaves || joins, "{}: at {middle}", table.name);
            }
        }
    }
}

#[test]
fn a_stream_crosses_the_table_and_roads_cross_it_by_a_bridge_or_a_ford() {
    let mut streams = 0;
    for table in tables() {
        let (roads, crossings) =
            (table.all(&[Surface::Road]), table.all(&[Surface::Bridge, Surface::Ford]));
        for stream in table.all(&[Surface::Water]) {
            streams += 1;
            assert!(
                table.edges_reached(stream).len() >= 2 && !crossings.is_empty(),
                "{}",
                table.name
            );
            for road in roads.iter().filter(|road| overlap(road, stream)) {
                let is_crossing =
                    |crossing: &&Polygon| overlap(crossing, road) && overlap(crossing, stream);
                assert!(crossings.iter().any(is_crossing), "{}", table.name);
            }
        }
    }
    assert!(streams > SEEDS, "{streams}");
}

#[test]
fn every_building_stands_in_a_yard_and_every_yard_has_one() {
    for table in tables() {
        let (yards, buildings) = (table.all(&[Surface::Yard]), table.all(&[Surface::Building]));
        let holds = |yard: &Polygon, building: &Polygon| {
            building.corners().iter().all(|&corner| yard.contains(corner))
        };
        assert!(yards.len() >= 2, "{}", table.name);
        assert!(
            buildings.iter().all(|building| yards.iter().any(|yard| holds(yard, building))),
            "{}",
            table.name
        );
        assert!(
            yards.iter().all(|yard| buildings.iter().any(|building| holds(yard, building))),
            "{}",
            table.name
        );
    }
}

#[test]
fn every_yard_is_enclosed_but_for_a_gateway() {
    for table in tables() {
        let enclosures = table.all(&[Surface::Hedge, Surface::LowWall, Surface::Fence]);
        for yard in table.all(&[Surface::Yard]) {
            let posts: Vec<_> =
                enclosures.iter().filter(|it| overlap(it, yard)).flat_map(|it| rim(it)).collect();
            let is_open =
                |point: &Point| posts.iter().all(|post| post.distance(*point) > tenths(5));
            let whole = rim(yard).count();
            let gaps = rim(yard).filter(is_open).count();
            assert!(gaps > 0 && gaps * 8 < whole, "{}: {gaps} of {whole}", table.name);
        }
    }
}

#[test]
fn nothing_stands_on_what_it_should_not() {
    use Surface::*;
    let kept_apart: [(&[Surface], &[Surface]); 4] = [
        (
            &[Building, Fixture],
            &[
                Building, Fixture, Road, Water, Hedge, LowWall, Fence, Trees, Orchard, Field,
                Rough, Marsh,
            ],
        ),
        (&[Road, Water], &[Yard, Hedge, LowWall, Fence, Trees, Orchard, Field, Rough, Marsh]),
        (&[Orchard, Yard], &[Field, Trees, Orchard, Rough, Marsh]),
        (&[Hill], &[Water]),
    ];
    for table in tables() {
        for (these, those) in kept_apart {
            let others = table.all(those);
            for shape in table.all(these) {
                let clash = others.iter().find(|&&other| other != shape && overlap(shape, other));
                assert!(clash.is_none(), "{}: {these:?} at {}", table.name, shape.corners()[0]);
            }
        }
    }
}

#[test]
fn no_ground_is_more_than_16_inches_from_cover() {
    for table in tables() {
        let cover = table.landscape.terrain.iter().filter(|shape| gives_cover(shape.surface));
        for (x, y) in (1..12).flat_map(|x| (1..8).map(move |y| (x, y))) {
            let at = Point::mils(x * 6000, y * 6000);
            let is_near = |shape: &Terrain| {
                shape
                    .outline
                    .corners()
                    .iter()
                    .any(|corner| corner.distance(at) <= Length::inches(16))
                    || shape.outline.contains(at)
            };
            assert!(cover.clone().any(is_near), "{}: at {at}", table.name);
        }
    }
}

#[test]
fn the_theatres_differ() {
    let count = |key: &str, surface| -> usize {
        tables()
            .iter()
            .filter(|table| table.name.starts_with(key))
            .map(|table| table.all(&[surface]).len())
            .sum()
    };
    assert!(count("normandy", Surface::Hedge) > 30 * SEEDS as usize);
    assert!(
        count("eastern-front", Surface::Fence) > 0 && count("eastern-front", Surface::Hedge) == 0
    );
    assert!(count("desert", Surface::Rough) > 0 && count("desert", Surface::Trees) == 0);
    assert!(count("italy", Surface::Hill) > 2 * count("normandy", Surface::Hill));
}

#[test]
fn any_table_and_the_most_extreme_theatres_are_safe() {
    let crowded = "roads = 6\nlanes = 6\nwinding = 100\nstream = 100\nhills = 12\nhouses = 40\nfarms = 12\nfield_size = 8\n\
                   fields = { crops = 1000, woods = 1000, marsh = 1000 }\nboundaries = { hedge = 1000 }";
    let sides = [0, 1, 11_999, 12_000, 20_000, 72_000, 240_000, 10_000_000];
    for theatre in [theatre(crowded).unwrap(), theatre("field_size = 48").unwrap()] {
        for (seed, (x, y)) in (0..).zip(sides.iter().flat_map(|&x| sides.map(|y| (x, y)))) {
            let middle = Point::mils(x / 2, y / 2);
            let mut objectives = vec![middle, middle, Point::mils(x / 9, y / 50), Point::default()];
            objectives.rotate_left(seed as usize % 4);
            let table = Table::new(Point::mils(x, y), &theatre, objectives, seed);
            table.assert_all_is_on_it();
            assert!(table.landscape.terrain.len() < 4000, "{}", table.name);
            if x.min(y) > 1 {
                table.assert_objectives_stand_on_their_landmarks();
            }
        }
        let (far, behind) = (Point::new(Length::MAX, Length::MAX), Point::mils(-5, -5));
        assert_eq!(generate(far, &theatre, &[far, behind], 1).landmarks.len(), 2);
        assert_eq!(generate(behind, &theatre, &[far], 1).landmarks.len(), 1);
    }
}

#[test]
fn a_scenario_adds_theatres_or_replaces_those_of_the_same_key() {
    let built_in = theatres(Vec::new()).len();
    let all = theatres(vec![theatre("").unwrap(), theatre("key = 'normandy'").unwrap()]);
    assert_eq!((all.len(), &*all[0].name, &*all[built_in].key), (built_in + 1, "A moor", "moor"));
}

#[test]
fn a_theatre_with_impossible_numbers_is_refused() {
    let refusal = |changes| theatre(changes).unwrap_err().message().to_owned();
    assert_eq!(refusal("roads = 0"), "this must be from 1 to 6, not 0");
    assert_eq!(refusal("houses = 99999999999"), "this must be from 0 to 40, not 99999999999");
    assert_eq!(refusal("fields = { woods = 0 }"), "give at least one of these a share above 0");
    assert!(refusal("yards = { none = 1 }").starts_with("unknown variant `none`"));
}
