//! Maps of a made-up table that has one of everything.

use roxmltree::{Document, Node};
use sandtable_engine::scene::{
    Backdrop, Counter, Feature, Guide, Held, Holding, Label, Look, Piece, Scene, Shape, Stands,
    Surface, Symbol, Terrain, Tone,
};
use sandtable_engine::{About, FeatureId, PieceId, Seat, SeatInfo, Side, SideInfo};
use sandtable_playtest::Map;
use sandtable_table::{Angle, Length, Level, Place, Point, Polygon};

const AWKWARD: &str = "<b>Fish & \"chips\"</b>";

fn piece(seat: u8, symbol: Symbol, level: Level) -> Piece {
    Piece {
        figures: None,
        is_neutral: false,
        marks: Vec::new(),
        id: PieceId(0),
        name: AWKWARD.into(),
        seat: Seat(seat),
        unit: None,
        symbol,
        at: Place { point: Point::mils(5000, 4000), level },
        facing: Some(Angle::degrees(135)),
        width: Length::mils(500),
        depth: Length::mils(500),
        engaged: false,
        hidden: false,
        stands: None,
        notes: Vec::new(),
        counters: Vec::new(),
    }
}

fn draw(scene: &Scene, zoom: Option<(Point, Point)>) -> Result<String, String> {
    draw_as(scene, zoom, false)
}

fn draw_as(
    scene: &Scene,
    zoom: Option<(Point, Point)>,
    labels_all: bool,
) -> Result<String, String> {
    let side = || SideInfo { key: String::new(), name: AWKWARD.into(), styles: Vec::new() };
    let seat =
        |name: &str, side| SeatInfo { key: name.into(), name: name.into(), side: Side(side) };
    let seats = vec![seat("Left", 0), seat("Lancers", 0), seat("Left", 1)];
    let about = About { sides: vec![side(), side()], seats, ..About::default() };
    let outline = Polygon::rectangle(Point::mils(1000, 1000), Point::mils(3000, 2000));
    let backdrop = Backdrop {
        size: Point::mils(24_000, 12_000),
        terrain: vec![Terrain { surface: Surface::Ditch, outline }],
        labels: vec![Label {
            leads_to: None,
            text: format!("{AWKWARD}\u{1}"),
            at: Point::mils(2000, 2000),
            turned: Angle::degrees(90),
        }],
    };
    let map = Map {
        title: AWKWARD,
        caption: AWKWARD,
        about: &about,
        backdrop: &backdrop,
        scene,
        zoom,
        labels_all,
        measure: Default::default(),
        phrase: &str::to_owned,
    };
    map.to_svg().map_err(|error| error.to_string())
}

/// The markup of each thing of a class on the table itself, in the order drawn.
fn on_table(scene: &Scene, class: &str) -> Vec<String> {
    let svg = draw(scene, None).unwrap();
    let document = Document::parse(&svg).unwrap();
    let table = document.descendants().find(|node| node.has_attribute("clip-path")).unwrap();
    let things = table.descendants().filter(|node| node.attribute("class") == Some(class));
    things.map(|node| svg[node.range()].to_owned()).collect()
}

fn drawn(pieces: Vec<Piece>) -> Vec<String> {
    on_table(&Scene { pieces, ..Scene::default() }, "piece")
}

fn all_differ(mut items: Vec<String>) -> bool {
    let count = items.len();
    items.sort();
    items.dedup();
    items.len() == count
}

fn texts(svg: &str) -> Vec<String> {
    let words = |node: Node| node.has_tag_name("text").then(|| node.text().map(str::to_owned))?;
    Document::parse(svg).unwrap().descendants().filter_map(words).collect()
}

#[test]
fn a_users_words_are_shown_and_never_read_as_markup() {
    let counter = Counter {
        key: String::new(),
        label: AWKWARD.into(),
        seat: None,
        value: 41,
        goals: vec![50],
    };
    let pieces = vec![piece(0, Symbol::Hero, Level::Top)];
    let svg = draw(&Scene { pieces, counters: vec![counter], ..Scene::default() }, None).unwrap();
    assert!(!svg.contains("<b>"));
    let texts = texts(&svg);
    for words in
        [AWKWARD, &format!("{AWKWARD} "), &format!("{AWKWARD} (50)"), "41", "Ditch", "Hero"]
    {
        assert!(texts.iter().any(|text| text == words), "{words} is not among {texts:?}");
    }
    assert!(!texts.iter().any(|text| text == "Ladder"), "the key explains only what is there");
}

#[test]
fn sides_seats_and_symbols_differ_even_without_colour() {
    use Symbol::*;
    let seats = (1..3).map(|seat| piece(seat, Soldier, Level::Ground));
    let symbols = [
        Soldier,
        Marksman,
        Officer,
        Engineer,
        Hero,
        Gun,
        Block,
        Foot,
        Skirmishers,
        Archers,
        Horse,
        LightHorse,
        General,
        Caster,
        Monster,
        Patrol,
        JumpOff,
        Objective,
        Counter,
        Vehicle,
    ];
    let pieces = symbols.into_iter().map(|symbol| piece(0, symbol, Level::Ground)).chain(seats);
    let uncoloured =
        |markup: &String| markup.split('\'').filter(|it| !it.starts_with('#')).collect();
    let drawn: Vec<String> = drawn(pieces.collect()).iter().map(uncoloured).collect();
    assert_eq!(drawn.len(), 22);
    assert!(all_differ(drawn));
}

#[test]
fn a_man_indoors_is_dim_and_beneath_the_man_on_the_roof() {
    let men = [Level::Top, Level::Indoors].map(|level| piece(0, Symbol::Soldier, level));
    let dim: Vec<bool> = drawn(men.to_vec()).iter().map(|man| man.contains("opacity")).collect();
    assert_eq!(dim, [true, false]);
}

#[test]
fn a_gun_points_its_way() {
    assert!(drawn(vec![piece(0, Symbol::Gun, Level::Top)])[0].contains("rotate(135)"));
}

#[test]
fn every_feature_has_a_look_of_its_own() {
    use Look::{Breach, Casualty, Door, FallenFlag, Flag, Gate, Ladder, Ramp, Stairs, Window};
    let table_with = |look| {
        let (from, to, width) = (Point::mils(4000, 4000), Point::mils(5000, 4000), Length::INCH);
        let feature =
            Feature { id: FeatureId(0), name: String::new(), look, from, to, width, seat: None };
        let svg = draw(&Scene { features: vec![feature], ..Scene::default() }, None).unwrap();
        let document = Document::parse(&svg).unwrap();
        let table = document.descendants().find(|node| node.has_attribute("clip-path")).unwrap();
        svg[table.range()].to_owned()
    };
    let looks = [Door, Gate, Breach, Window, Stairs, Ramp, Ladder, Flag, FallenFlag, Casualty];
    assert!(all_differ(looks.map(table_with).to_vec()));
}

#[test]
fn a_zoom_takes_its_corners_in_any_order_and_stops_at_the_tables_edge() {
    let zoomed = |a: (i32, i32), b: (i32, i32)| {
        draw(&Scene::default(), Some((Point::mils(a.0, a.1), Point::mils(b.0, b.1))))
    };
    let svg = zoomed((18_000, 6000), (24_000, 12_000)).unwrap();
    assert_eq!(zoomed((i32::MAX, 6000), (18_000, 99_000)).unwrap(), svg);
    let texts = texts(&svg);
    assert!(texts.contains(&"18″".to_owned()) && !texts.contains(&"17″".to_owned()));
    let error = zoomed((30_000, 0), (40_000, 9000)).unwrap_err();
    assert!(error.contains("the table runs from 0,0 to 24,12 inches"), "{error}");
}

#[test]
fn a_unit_is_its_stands_with_one_flag_and_its_name() {
    let unit = Piece {
        name: "Hoplites".into(),
        stands: Some(Stands { files: 4, ranks: 1 }),
        width: Length::inches(4),
        ..piece(0, Symbol::Foot, Level::Ground)
    };
    let scene = Scene { pieces: vec![unit], ..Scene::default() };
    assert_eq!((on_table(&scene, "stand").len(), on_table(&scene, "flag").len()), (4, 1));
    let texts = texts(&draw(&scene, None).unwrap());
    assert!(
        ["Hoplites", "Close-order foot"].iter().all(|words| texts.contains(&words.to_string()))
    );
}

#[test]
fn terrain_laid_during_the_game_is_drawn_and_each_surface_has_its_own_look_and_name() {
    use Surface::*;
    let surfaces = [
        Masonry, LowWall, Timber, Yard, Floor, Roof, Abatis, Road, Water, Trees, Fixture, Hill,
        Rough, Marsh, Bridge, Ford, Building, Hedge, Fence, Field, Orchard, Grass, Sand, Snow,
    ];
    let outline = Polygon::rectangle(Point::mils(4000, 4000), Point::mils(9000, 7000));
    let terrain = surfaces.map(|surface| Terrain { surface, outline: outline.clone() }).to_vec();
    let scene = Scene { terrain, ..Scene::default() };
    let shapes = on_table(&scene, "terrain");
    assert_eq!(shapes.len(), 1 + surfaces.len());
    assert!(all_differ(shapes));
    let words = |scene| texts(&draw(scene, None).unwrap()).len();
    assert_eq!(words(&scene), words(&Scene::default()) + surfaces.len());
}

#[test]
fn guides_are_drawn_and_their_shared_words_come_once() {
    let ring = |x| Guide {
        text: "Reach".into(),
        shape: Shape::Ring { centre: Point::mils(x, 6000), radius: Length::inches(3) },
        tone: Tone::Allowed,
        seat: None,
    };
    let scene = Scene { guides: vec![ring(5000), ring(15_000)], ..Scene::default() };
    assert_eq!(on_table(&scene, "guide").len(), 2);
    // Once, and once for its halo.
    assert_eq!(texts(&draw(&scene, None).unwrap()).iter().filter(|it| *it == "Reach").count(), 2);
}

#[test]
fn a_road_that_meets_the_edge_runs_off_the_table() {
    let outline = Polygon::rectangle(Point::mils(5000, 0), Point::mils(7000, 6000));
    let terrain = vec![Terrain { surface: Surface::Road, outline }];
    let road = &on_table(&Scene { terrain, ..Scene::default() }, "terrain")[1];
    assert!(road.contains("5000,-4000") && road.contains("7000,-4000"), "{road}");
    assert_eq!(road.matches(',').count(), 6, "its other end and its sides stay: {road}");
}

/// Where the middle of some words is on the table's part of the page, if they are there.
fn place_of(svg: &str, words: &str) -> Option<(f64, f64)> {
    let document = Document::parse(svg).unwrap();
    let table = document.descendants().find(|node| node.has_attribute("clip-path")).unwrap();
    let text = table.descendants().find(|it| it.is_element() && it.text() == Some(words))?;
    let transform = text.parent()?.attribute("transform")?.strip_prefix("translate(")?;
    let (x, y) = transform.split_once(')')?.0.split_once(' ')?;
    Some((x.parse().unwrap(), y.parse().unwrap()))
}

#[test]
fn in_a_crowd_no_label_hides_a_piece_or_another_and_the_rest_are_listed() {
    let man = |nth: i32| Piece {
        name: format!("Man {nth:02}"),
        marks: vec![format!("hits {nth:02}"), "pinned".into()],
        at: Point::mils(10_000 + nth % 4 * 700, 5000 + nth / 4 * 700).into(),
        ..piece(0, Symbol::Soldier, Level::Ground)
    };
    let scene = Scene { pieces: (0..16).map(man).collect(), ..Scene::default() };
    let svg = draw_as(&scene, None, true).unwrap();
    // Each is a middle, and half a width and a height, at 60 pixels to the inch.
    let on_page = |at: Length, margin: f64| margin + f64::from(at.as_mils()) * 0.06;
    let bases =
        scene.pieces.iter().map(|it| (on_page(it.at.point.x, 44.0), on_page(it.at.point.y, 104.0)));
    let mut taken = Vec::from_iter(bases.map(|at| (at, (10.0, 10.0))));
    let (texts, mut listed) = (texts(&svg), 0);
    for man in &scene.pieces {
        for (words, half) in [(man.name.clone(), (25.0, 7.0)), (man.marks.join(" · "), (55.0, 6.0))]
        {
            assert!(texts.contains(&words), "{words} is nowhere");
            let Some((x, y)) = place_of(&svg, &words) else {
                listed += 1;
                continue;
            };
            for (at, other) in &taken {
                let is_apart =
                    (at.0 - x).abs() >= half.0 + other.0 || (at.1 - y).abs() >= half.1 + other.1;
                assert!(is_apart, "{words} at {x}, {y} hides what is at {at:?}");
            }
            taken.push(((x, y), half));
        }
    }
    assert!((8..=20).contains(&listed), "{listed} lines are listed");
    assert!(texts.contains(&"No room on the map".to_owned()));
}

#[test]
fn the_wind_is_shown_a_general_is_no_unit_and_the_key_has_no_ground_that_is_under_the_sea() {
    let held = Held::Arrow { toward: Angle::degrees(130) };
    let outline = Polygon::rectangle(Point::default(), Point::mils(24_000, 12_000));
    let scene = Scene {
        pieces: [Symbol::Foot, Symbol::General].map(|it| piece(0, it, Level::Ground)).to_vec(),
        holdings: vec![Holding { label: "Wind".into(), seat: None, held }],
        terrain: vec![Terrain { surface: Surface::Water, outline }],
        ..Scene::default()
    };
    let texts = texts(&draw_as(&scene, None, true).unwrap()).join("|");
    for words in ["|Wind: toward the south-east|", "|Left|1|", "|Generals|1|", "|Water"] {
        assert!(texts.contains(words), "{words} is not in {texts}");
    }
    assert!(!texts.contains("Ditch"), "{texts}");
}
