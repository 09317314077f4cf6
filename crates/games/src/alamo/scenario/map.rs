//! The ground, with the Alamo's names and kinds on it.

use std::ops::Range;

use sandtable_engine::{At, ScenarioFile};
use sandtable_table::{
    Area, BASE, Ground, Lane, Layout, LayoutError, Length, Level, Opening, Place, Point, Polygon,
    PortalId, RegionId, Spot, Wall,
};
use sandtable_text::Diagnostic;

use super::Amounts;
use super::Settings;
use super::checks::{check_area_names, check_reach, check_width};
use super::file::{self, File, PassageKind, WallKind};

pub(crate) struct Map {
    pub ground: Ground,
    /// The scenario's passages, and then every place where a ladder could stand.
    pub passages: Vec<Passage>,
    pub flags: Vec<Flag>,
    /// Where each column comes on.
    pub corners: Vec<Corner>,
    /// The regions that are indoors.
    pub rooms: Vec<RegionId>,
    /// The passages that are doors or gates.
    pub doors: Vec<usize>,
    pub has_obstacles: bool,
    /// The names of the areas that no ladder may stand against.
    pub closed_to_ladders: Vec<String>,
    passage_of_portal: Vec<u16>,
    /// For each region, the portals that lead into it, sorted by the region that they lead from.
    entrances: Vec<Vec<Entrance>>,
    hazards: Vec<Hazard>,
    /// The name and outline of each area.
    areas: Vec<(String, Polygon)>,
    labels: Vec<(Point, String)>,
}

/// A portal, crossed one way.
pub(crate) struct Entrance {
    pub portal: PortalId,
    pub inward: bool,
    /// Its first lane, from the near end.
    pub lane: Lane,
    from: RegionId,
}

pub(crate) struct Passage {
    pub kind: PassageKind,
    pub lanes: Vec<Lane>,
    pub width: Length,
    /// The middles of its outer and inner ends.
    pub ends: [Point; 2],
    pub(super) name: Option<String>,
}

pub(crate) struct Flag {
    pub name: String,
    pub points: i64,
    pub spot: Spot,
}

pub(crate) struct Corner {
    pub point: Point,
    /// The open field, nearest the corner first.
    pub ground: Vec<Spot>,
}

/// What a spot does to a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hazard {
    /// Which ditch or abatis it is in, counting from 1.
    pub obstacle: u8,
    /// How many steps it is from the nearest, up to the most that this can hold.
    pub steps_off: u8,
    /// Whether it is too near a column's corner for a Texian.
    pub near_corner: bool,
}

impl Map {
    pub(super) fn build(
        amounts: &Amounts,
        file: &File,
        has_ladders: bool,
    ) -> Result<Self, Diagnostic> {
        let Amounts { source, settings, .. } = *amounts;
        check_area_names(source, file)?;
        let ground = Ground::new(&layout(file, settings)).map_err(|error| {
            let span = match error {
                LayoutError::EmptyArea(at) => file.areas[at].span(),
                LayoutError::BlindOpening(at, _) | LayoutError::PointlessOpening(at) => {
                    file.passages[at].span()
                }
                _ => file.table.span(),
            };
            source.blame(span, error.to_string())
        })?;
        let areas = file.areas.iter().map(|area| area.get_ref());
        let closed = areas.clone().filter(|area| area.ladders == Some(false));
        let mut map = Self {
            passages: Vec::new(),
            flags: Vec::new(),
            corners: Vec::new(),
            rooms: ground.regions().filter(|&r| ground.level(r) == Level::Indoors).collect(),
            doors: Vec::new(),
            has_obstacles: !file.obstacles.is_empty(),
            closed_to_ladders: closed.map(|area| area.name.clone()).collect(),
            passage_of_portal: Vec::new(),
            entrances: find_entrances(&ground),
            hazards: vec![Hazard::default(); ground.spot_count()],
            areas: Vec::from_iter(areas.map(|area| (area.name.clone(), area.shape.0.clone()))),
            labels: file.labels.iter().map(|label| (label.at.0, label.text.clone())).collect(),
            ground,
        };
        map.add_passages(source, file)?;
        map.add_corners(source, file, settings)?;
        map.add_obstacles(source, file)?;
        for flag in file.flags.get_ref() {
            let file::Flag { name, points, at, level } = flag.get_ref();
            let what = format!("nobody can reach {name}");
            let spot = map.standing_room(source, flag.span(), *at, *level, &what)?;
            map.flags.push(Flag { name: name.clone(), points: amounts.flag_points(points)?, spot });
        }
        check_reach(&map, source, file, has_ladders)?;
        Ok(map)
    }

    /// The spot at a point of the scenario, or an error that begins with `what`.
    pub(super) fn standing_room(
        &self,
        source: &ScenarioFile,
        span: Range<usize>,
        At(point): At,
        level: Level,
        what: &str,
    ) -> Result<Spot, Diagnostic> {
        self.ground.spot_at(Place { point, level }).ok_or_else(|| {
            let (problem, help) = match level {
                Level::Top => ("has no wall top or roof", "move it, or leave out `level`"),
                _ => ("is inside a wall or off the table", "move it, or add `level = \"top\"`"),
            };
            source.blame(span, format!("{what}: {point} {problem}")).help(help)
        })
    }

    fn add_passages(&mut self, source: &ScenarioFile, file: &File) -> Result<(), Diagnostic> {
        for entry in &file.passages {
            let passage = entry.get_ref();
            let (kind, name, width) = (passage.kind, passage.name.clone(), width(passage));
            check_width(width, file).map_err(|fault| source.blame(entry.span(), fault))?;
            if matches!(kind, PassageKind::Door | PassageKind::Gate) {
                self.doors.push(self.passages.len());
            }
            let ends = [passage.from.0, passage.to.0];
            self.passages.push(Passage { kind, lanes: Vec::new(), width, ends, name });
        }
        for portal in self.ground.portals() {
            let passage = portal.opening.unwrap_or_else(|| {
                let (kind, ends) =
                    (PassageKind::Ladder, portal.lanes[0].map(|s| self.ground.point(s)));
                self.passages.push(Passage {
                    kind,
                    lanes: Vec::new(),
                    width: BASE,
                    ends,
                    name: None,
                });
                self.passages.len() - 1
            });
            self.passages[passage].lanes.extend(&portal.lanes);
            self.passage_of_portal.push(passage as u16);
        }
        Ok(())
    }

    fn add_corners(
        &mut self,
        source: &ScenarioFile,
        file: &File,
        settings: &Settings,
    ) -> Result<(), Diagnostic> {
        let (ground, size) = (&self.ground, file.table.get_ref().0);
        for column in file.columns.get_ref() {
            let At(point) = *column.corner.get_ref();
            let on_table =
                point.x.min(point.y) >= Length::ZERO && point.x <= size.x && point.y <= size.y;
            let nearest = ground.nearest_spot(point.into()).filter(|&spot| self.is_field(spot));
            let Some(nearest) = nearest.filter(|_| on_table) else {
                let message =
                    format!("{} must come on in the open field, on the table", column.name);
                return Err(source.blame(column.corner.span(), message));
            };
            let field = ground.spots(ground.region(nearest)).iter();
            let mut field: Vec<_> = field.map(|&s| (ground.point(s).distance(point), s)).collect();
            field.sort_unstable();
            for (_, spot) in field.iter().take_while(|(gap, _)| *gap <= settings.sally_limit) {
                self.hazards[spot.index()].near_corner = true;
            }
            self.corners
                .push(Corner { point, ground: field.into_iter().map(|(_, s)| s).collect() });
        }
        Ok(())
    }

    fn add_obstacles(&mut self, source: &ScenarioFile, file: &File) -> Result<(), Diagnostic> {
        let (ground, mut edge) = (&self.ground, std::collections::VecDeque::new());
        self.hazards.iter_mut().for_each(|hazard| hazard.steps_off = u8::MAX);
        for (index, obstacle) in file.obstacles.iter().enumerate() {
            let too_many = |_| source.blame(obstacle.span(), "there may be at most 255 obstacles");
            let number = u8::try_from(index + 1).map_err(too_many)?;
            let field = ground.regions().filter(|&region| ground.area(region).is_none());
            let (shape, (low, high)) =
                (&obstacle.get_ref().shape.0, obstacle.get_ref().shape.0.bounds());
            let covers = |spot: &&Spot| {
                let at = ground.point(**spot);
                (low.x..=high.x).contains(&at.x) && shape.contains(at)
            };
            let mut spots = field.flat_map(|region| ground.spots(region)).filter(covers).peekable();
            if spots.peek().is_none() {
                let message = "this obstacle covers none of the open field, so would stop nobody";
                let help = "move it outside the walls, or make it at least half an inch across";
                return Err(source.blame(obstacle.span(), message).help(help));
            }
            for &spot in spots {
                (self.hazards[spot.index()].obstacle, self.hazards[spot.index()].steps_off) =
                    (number, 0);
                edge.push_back(spot);
            }
        }
        while let Some(spot) = edge.pop_front() {
            let steps = self.hazards[spot.index()].steps_off.saturating_add(1);
            for near in ground.neighbours(spot) {
                if steps < self.hazards[near.index()].steps_off {
                    self.hazards[near.index()].steps_off = steps;
                    edge.push_back(near);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn passage_of(&self, portal: PortalId) -> usize {
        self.passage_of_portal[portal.index()].into()
    }

    /// The portals that lead straight from one region into another, empty ladder places included.
    pub(crate) fn entrances(&self, from: RegionId, to: RegionId) -> &[Entrance] {
        let all = &self.entrances[to.index()];
        &all[all.partition_point(|way| way.from < from)
            ..all.partition_point(|way| way.from <= from)]
    }

    #[inline]
    pub(crate) fn hazard(&self, spot: Spot) -> Hazard {
        self.hazards[spot.index()]
    }

    /// Whether a spot is outside the walls.
    #[inline]
    pub(crate) fn is_field(&self, spot: Spot) -> bool {
        self.ground.area(self.ground.region(spot)).is_none()
    }

    /// The spot nearest the middle of a region.
    pub(crate) fn middle(&self, region: RegionId) -> Spot {
        self.middle_of(self.ground.spots(region))
    }

    /// The same for any spots, given row by row.
    pub(crate) fn middle_of(&self, spots: &[Spot]) -> Spot {
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let spread =
            |&spot: &Spot| self.ground.distance(spot, first).max(self.ground.distance(spot, last));
        spots.iter().copied().min_by_key(spread).unwrap_or(first)
    }

    pub(crate) fn region_name(&self, region: RegionId) -> &str {
        self.ground.area(region).map_or("the open field", |area| &self.areas[area].0)
    }

    /// The open field has none.
    pub(crate) fn outline(&self, region: RegionId) -> Polygon {
        self.ground.area(region).map_or(Polygon::new(Vec::new()), |area| self.areas[area].1.clone())
    }

    /// Such as "in the sacristy", or "on the ramparts (North wall)".
    pub(crate) fn whereabouts(&self, spot: Spot) -> String {
        let region = self.ground.region(spot);
        let name = self.region_name(region);
        let on = if self.ground.level(region) == Level::Top { "on" } else { "in" };
        // A region this large needs a landmark to say which part is meant.
        match self.landmark(spot).filter(|_| self.ground.spots(region).len() > 300) {
            Some(landmark) if !name.ends_with(&landmark.to_lowercase()) => {
                format!("{on} {name} ({landmark})")
            }
            _ => format!("{on} {name}"),
        }
    }

    fn landmark(&self, spot: Spot) -> Option<&str> {
        let point = self.ground.point(spot);
        self.labels.iter().min_by_key(|(at, _)| at.distance(point)).map(|(_, text)| text.as_str())
    }

    pub(crate) fn passage_name(&self, passage: usize) -> String {
        let Passage { kind, name, lanes, .. } = &self.passages[passage];
        let [outer, inner] = lanes[0];
        let area = self.region_name(self.ground.region(inner));
        name.clone().unwrap_or_else(|| match kind {
            PassageKind::Ladder => match self.landmark(outer) {
                Some(landmark) => format!("a ladder to {area} ({landmark})"),
                None => format!("a ladder to {area}"),
            },
            PassageKind::Window => format!("a window of {area}"),
            PassageKind::Door => format!("the door of {area}"),
            PassageKind::Gate => format!("the gate of {area}"),
            PassageKind::Stairs => format!("the stairs to {area}"),
            PassageKind::Ramp => format!("the ramp to {area}"),
            PassageKind::Breach => format!("the breach into {area}"),
            PassageKind::UnfinishedWall => format!("the unfinished wall of {area}"),
        })
    }
}

fn width(passage: &file::Passage) -> Length {
    passage.width.map_or(Length::INCH, |width| width.0)
}

fn layout(file: &File, settings: &Settings) -> Layout {
    let wall = |wall: &file::Wall| Wall {
        outline: wall.shape.0.clone(),
        low: wall.kind != WallKind::High,
    };
    let area = |area: &file::Area| Area {
        outline: area.shape.0.clone(),
        level: area.level,
        scalable: area.ladders.unwrap_or(true),
    };
    let opening = |passage: &file::Passage| {
        let climbs = matches!(passage.kind, PassageKind::Stairs | PassageKind::Ramp);
        Opening {
            from: passage.from.0.into(),
            to: Place {
                point: passage.to.0,
                level: if climbs { Level::Top } else { Level::Ground },
            },
            width: width(passage),
            window: passage.kind == PassageKind::Window,
        }
    };
    Layout {
        size: file.table.get_ref().0,
        walls: file.walls.iter().map(wall).collect(),
        areas: file.areas.iter().map(|entry| area(entry.get_ref())).collect(),
        openings: file.passages.iter().map(|entry| opening(entry.get_ref())).collect(),
        ladder_spacing: Some(settings.ladder_spacing),
    }
}

fn find_entrances(ground: &Ground) -> Vec<Vec<Entrance>> {
    let mut entrances: Vec<_> = ground.regions().map(|_| Vec::new()).collect();
    for (portal, way) in (0..).map(PortalId).zip(ground.portals()) {
        let [outer, inner] = way.lanes[0];
        for (inward, lane) in [(true, [outer, inner]), (false, [inner, outer])] {
            let [from, to] = lane.map(|end| ground.region(end));
            entrances[to.index()].push(Entrance { portal, inward, lane, from });
        }
    }
    entrances.iter_mut().for_each(|ways| ways.sort_by_key(|way| way.from));
    entrances
}
