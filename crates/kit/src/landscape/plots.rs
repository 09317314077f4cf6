//! Divides the land between the ways into plots. On the plan, every plot is convex.

use sandtable_table::{Length, Point};

use super::Survey;
use super::shapes::{Line, abs, between, right_of, sides, tenths, turned};
use super::theatre::{Enclosure, Land};
use super::ways::{Kind, Way};

/// No plot is cut off that would be narrower than this.
pub(super) const NARROWEST: Length = tenths(38);
/// How far a field's boundary keeps from an objective.
const ELBOW_ROOM: Length = tenths(45);

/// What is on the other side of a plot's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    TableEdge,
    Road,
    Stream,
    Plot,
}

/// One side of a plot, which lies on the right of the line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub(super) line: Line,
    pub(super) beyond: Beyond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Land(Land),
    Yard(Enclosure),
}

#[derive(Clone, Debug)]
pub(super) struct Plot {
    /// Each corner, clockwise, with the border that follows it.
    corners: Vec<(Point, Border)>,
    pub(super) purpose: Purpose,
}

impl Plot {
    fn table(size: Point) -> Self {
        let corners = Line::table_edges(size)
            .map(|line| (line.origin, Border { line, beyond: Beyond::TableEdge }));
        Self { corners: corners.to_vec(), purpose: Purpose::Land(Land::Open) }
    }

    pub(super) fn outline(&self) -> Vec<Point> {
        self.corners.iter().map(|&(corner, _)| corner).collect()
    }

    /// Each border, with how far along its line it begins and ends.
    pub(super) fn borders(&self) -> impl Iterator<Item = (Border, Length, Length)> {
        sides(&self.corners).map(|((from, border), (to, _))| {
            (border, border.line.along(from), border.line.along(to))
        })
    }

    pub(super) fn is_yard(&self) -> bool {
        matches!(self.purpose, Purpose::Yard(_))
    }

    /// How far inside the plot a point is; less than nothing, if it is outside.
    pub(super) fn depth_of(&self, point: Point) -> Length {
        let depths = self.corners.iter().map(|(_, border)| border.line.across(point));
        depths.min().unwrap_or(-Length::MAX)
    }

    pub(super) fn middle(&self) -> Point {
        let corners = (1..).zip(&self.corners);
        corners.fold(Point::default(), |mean, (count, &(corner, _))| {
            between(mean, corner, Length::mils(1), Length::mils(count))
        })
    }

    /// The least and the greatest distance of its corners to the right of a line.
    pub(super) fn spread(&self, line: Line) -> (Length, Length) {
        let all = self.corners.iter().map(|&(corner, _)| line.across(corner));
        (all.clone().min().unwrap_or_default(), all.max().unwrap_or_default())
    }

    /// Its width where it is narrowest.
    pub(super) fn width(&self) -> Length {
        self.corners.iter().map(|(_, border)| self.spread(border.line).1).min().unwrap_or_default()
    }

    pub(super) fn right_of(&self, line: Line, beyond: Beyond) -> Self {
        Self { corners: right_of(&self.corners, line, Border { line, beyond }), ..*self }
    }

    /// The parts to the right and the left of a line, unless either would be a sliver.
    pub(super) fn cut(&self, line: Line) -> Option<[Self; 2]> {
        let parts = [line, line.reversed()].map(|line| self.right_of(line, Beyond::Plot));
        parts.iter().all(|part| part.width() >= NARROWEST).then_some(parts)
    }

    /// What is left within a margin.
    pub(super) fn shrunk(&self, margin: Length) -> Self {
        let borders = self.corners.iter().map(|&(_, border)| border);
        borders.fold(self.clone(), |plot, border| {
            plot.right_of(border.line.shifted(margin), border.beyond)
        })
    }

    /// Whether a way, or either of its verges, runs through the plot.
    fn is_crossed_by(&self, way: &Way) -> bool {
        let corridor =
            [way.line, way.line.reversed()].into_iter().fold(self.clone(), |part, line| {
                part.right_of(line.shifted(-way.verge()), Beyond::Plot)
            });
        !corridor.corners.is_empty()
            && (way.from..=way.to).contains(&way.line.along(corridor.middle()))
    }
}

/// Cuts the table along its ways, and each block between them into fields.
pub(super) fn divide(survey: &mut Survey, ways: &[Way]) -> Vec<Plot> {
    let mut blocks = vec![Plot::table(survey.size)];
    for way in ways {
        let beyond = if way.kind == Kind::Stream { Beyond::Stream } else { Beyond::Road };
        let (crossed, spared): (Vec<_>, _) =
            blocks.into_iter().partition(|block| block.is_crossed_by(way));
        blocks = spared;
        for line in [way.line, way.line.reversed()] {
            let beside =
                crossed.iter().map(|block| block.right_of(line.shifted(way.verge()), beyond));
            blocks.extend(beside.filter(|block| block.width() > Length::INCH));
        }
    }
    // On a huge table the fields grow, so that their number does not.
    let usual = Length::inches(survey.theatre.field_size.0.into())
        .max(survey.size.x.max(survey.size.y) / 16);
    let mut fields = Vec::new();
    while let Some(block) = blocks.pop() {
        match halve(survey, &block, usual) {
            Some(halves) => blocks.extend(halves),
            None => fields.push(block),
        }
    }
    fields
}

/// Cuts a plot that is too long, square to its road if it has one, as a surveyor would.
fn halve(survey: &mut Survey, plot: &Plot, usual: Length) -> Option<[Plot; 2]> {
    let (base, ..) = plot.borders().max_by_key(|&(border, from, to)| match border.beyond {
        Beyond::Road | Beyond::Stream => (to - from) * 4,
        Beyond::Plot => (to - from) * 2,
        Beyond::TableEdge => (to - from) / 2,
    })?;
    let mut choices =
        [base.line, base.line.square_at(Length::ZERO)].map(|line| (line, plot.spread(line)));
    choices.sort_by_key(|&(_, (near, far))| near - far);
    let longest = survey.chance.length(usual * 11 / 10, usual * 17 / 10);
    let too_long = choices.into_iter().filter(|&(_, (near, far))| far - near > longest);
    too_long.flat_map(|choice| [choice; 5]).find_map(|(line, (near, far))| {
        let third = (far - near) / 3;
        let pivot =
            line.point(line.along(plot.middle()), survey.chance.length(near + third, far - third));
        let cut = Line::new(pivot, turned(line.bearing, survey.chance.number(-6, 6)));
        let crowds = |at| plot.depth_of(at) >= Length::ZERO && abs(cut.across(at)) < ELBOW_ROOM;
        if survey.sites.iter().any(|site| crowds(site.planned)) { None } else { plot.cut(cut) }
    })
}
