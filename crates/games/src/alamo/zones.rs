//! Where each seat may set up.

use sandtable_engine::{Refusal, Seat, refuse};
use sandtable_table::{Angle, Length, Place, Point, Polygon, Spot};

use super::Alamo;

/// A place this near to legal ground means that ground.
const NEAR_ENOUGH: Length = Length::INCH;

/// The degrees between the corners of a column's zone.
const ARC_STEP: usize = 10;

impl Alamo {
    /// How far from its corner a column may set up: further than usual if it needs the room.
    pub(super) fn deployment_reach(&self, column: usize) -> Length {
        let corner = &self.map.corners[column];
        let last =
            corner.ground[self.forces.strengths[column].figures().min(corner.ground.len()) - 1];
        self.map.ground.point(last).distance(corner.point).max(self.settings.deploy_reach)
    }

    pub(super) fn may_deploy_at(&self, seat: Seat, spot: Spot) -> bool {
        match self.forces.column_of(seat) {
            None => !self.map.is_field(spot),
            Some(column) => {
                let gap = self.map.ground.point(spot).distance(self.map.corners[column].point);
                self.map.is_field(spot) && gap <= self.deployment_reach(column)
            }
        }
    }

    fn deployment_ground(&self, seat: Seat) -> impl Iterator<Item = Spot> {
        let ground = &self.map.ground;
        let column = self.forces.column_of(seat);
        let field = column.into_iter().flat_map(|column| &self.map.corners[column].ground);
        let areas =
            ground.regions().filter(move |&it| column.is_none() && ground.area(it).is_some());
        let field = field.take_while(move |&&spot| self.may_deploy_at(seat, spot));
        field.chain(areas.flat_map(|region| ground.spots(region))).copied()
    }

    /// An outline round the seat's ground. Any place within it is taken.
    pub(super) fn deployment_zone(&self, seat: Seat) -> Polygon {
        let Some(column) = self.forces.column_of(seat) else {
            return hull(
                self.deployment_ground(seat).map(|it| self.map.ground.point(it)).collect(),
            );
        };
        let (corner, size) = (self.map.corners[column].point, self.backdrop.size);
        let rim = (0..360).step_by(ARC_STEP).map(|bearing| {
            let Point { x, y } =
                corner.ahead(Angle::degrees(bearing), self.deployment_reach(column));
            Point::new(x.clamp(Length::ZERO, size.x), y.clamp(Length::ZERO, size.y))
        });
        hull(rim.collect())
    }

    /// The spot that a placing means.
    pub(super) fn check_placing(&self, seat: Seat, at: Place) -> Result<Spot, Refusal> {
        let spot = self.spot_near(at)?;
        if self.may_deploy_at(seat, spot) {
            return Ok(spot);
        }
        let gap = |spot: Spot| (self.map.ground.point(spot).distance(at.point), spot);
        let is_meant = |&(gap, _): &(Length, Spot)| {
            gap <= NEAR_ENOUGH || self.deployment_zone(seat).contains(at.point)
        };
        match (
            self.deployment_ground(seat).map(gap).min().filter(is_meant),
            self.forces.column_of(seat),
        ) {
            (Some((_, nearest)), _) => Ok(nearest),
            (None, None) => refuse!("The garrison sets up within the walls."),
            (None, Some(column)) => {
                let reach = self.deployment_reach(column).to_tenths().in_words();
                refuse!("A column sets up in the open, within {reach} of its corner.")
            }
        }
    }
}

/// The outline that a string would take, pulled tight round the points.
fn hull(mut points: Vec<Point>) -> Polygon {
    let mils = |point: Point| (i64::from(point.x.as_mils()), i64::from(point.y.as_mils()));
    let bends_out = |corner: [Point; 3]| {
        let [a, b, c] = corner.map(mils);
        (b.0 - a.0) * (c.1 - a.1) > (b.1 - a.1) * (c.0 - a.0)
    };
    points.sort_unstable_by_key(|&point| mils(point));
    let mut corners = Vec::new();
    // One way along the top, and back along the bottom.
    for _ in 0..2 {
        let mut side = Vec::new();
        for &point in &points {
            while matches!(side[..], [.., a, b] if !bends_out([a, b, point])) {
                side.pop();
            }
            side.push(point);
        }
        side.pop();
        corners.extend(side);
        points.reverse();
    }
    Polygon::new(corners)
}
