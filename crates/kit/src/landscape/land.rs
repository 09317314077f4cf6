//! What grows on each plot.

use sandtable_engine::scene::Surface;
use sandtable_table::{Length, Point};

use super::Survey;
use super::plots::{Beyond, Plot, Purpose};
use super::shapes::{rounded, sides, steps, tenths};
use super::theatre::{Ground, Land};

/// A plot whose middle is this near to a yard's is in the village.
const BY_A_HOUSE: Length = tenths(110);

/// Gives every plot that is not a yard its use, and lays the ground of all.
pub(super) fn plant(survey: &mut Survey, plots: &mut [Plot]) {
    let homes: Vec<_> = plots.iter().filter(|plot| plot.is_yard()).map(Plot::middle).collect();
    let mut tally = Vec::new();
    for plot in plots {
        if !plot.is_yard() {
            let land = choose(survey, plot, &homes, &tally);
            tally.push(land);
            plot.purpose = Purpose::Land(land);
        }
        lay(survey, plot);
    }
}

/// Draws by the theatre's shares, leaning to what suits the place, and away from what has already
/// had more than its share, so that no table is all woods by luck.
fn choose(survey: &mut Survey, plot: &Plot, homes: &[Point], tally: &[Land]) -> Land {
    let middle = plot.middle();
    let by_a_house = homes.iter().any(|home| home.distance(middle) < BY_A_HOUSE);
    let by_water = plot.borders().any(|(border, ..)| border.beyond == Beyond::Stream);
    let must_be_clear = survey.has_objective(plot) || plot.width() < tenths(30);
    let all = &survey.theatre.fields.0;
    let whole: i32 = all.iter().map(|&(_, share)| share).sum();
    let leaning = all.iter().map(|&(land, share)| {
        let suits = match land {
            Land::Open | Land::Pasture => 4,
            _ if must_be_clear => 0,
            Land::Orchard if by_a_house => 9,
            Land::Woods | Land::Rough | Land::Marsh if by_a_house => 1,
            Land::Marsh if by_water => 14,
            _ => 4,
        };
        let had = tally.iter().filter(|&&other| other == land).count() as i32;
        let is_ahead = had * whole > share * tally.len() as i32;
        (land, share * suits * if is_ahead { 1 } else { 5 })
    });
    let shares: Vec<_> = leaning.filter(|&(_, share)| share > 0).collect();
    if shares.is_empty() { Land::Open } else { survey.chance.by_share(&shares) }
}

fn lay(survey: &mut Survey, plot: &Plot) {
    let is_arid = survey.theatre.ground == Ground::Sand;
    let mut tended = |surface, margin| {
        let outline = survey.bend.outline(&plot.shrunk(margin).outline());
        survey.put(surface, outline);
    };
    match plot.purpose {
        Purpose::Yard(_) => tended(Surface::Yard, Length::ZERO),
        Purpose::Land(Land::Crops) => tended(Surface::Field, tenths(6)),
        Purpose::Land(Land::Orchard) => tended(Surface::Orchard, tenths(8)),
        Purpose::Land(Land::Pasture) if is_arid => tended(Surface::Grass, tenths(3)),
        Purpose::Land(Land::Pasture | Land::Open) => {}
        Purpose::Land(Land::Woods) => wild(survey, Surface::Trees, plot, 20),
        Purpose::Land(Land::Rough) => wild(survey, Surface::Rough, plot, 45),
        Purpose::Land(Land::Marsh) => wild(survey, Surface::Marsh, plot, 40),
    }
}

/// Fills a plot with a ragged shape, whose edge falls short by up to `ragged` percent.
fn wild(survey: &mut Survey, surface: Surface, plot: &Plot, ragged: i32) {
    let within = plot.shrunk(tenths(5));
    let (middle, corners) = (within.middle(), within.outline());
    let mut edge: Vec<_> =
        sides(&corners).flat_map(|(from, to)| steps(from, to, survey.bend.step * 2)).collect();
    edge.dedup_by(|next, kept| next.distance(*kept) < tenths(20));
    for point in &mut edge {
        let short = point.distance(middle) * survey.chance.number(0, ragged) / 100;
        *point = point.toward(middle, short);
    }
    let outline = survey.bend.outline(&rounded(&edge));
    survey.put(surface, outline);
}
