//! Hedges, walls and fences, and the gateways in them.

use sandtable_engine::scene::Surface;
use sandtable_table::Length;

use super::Survey;
use super::plots::{Beyond, Plot, Purpose};
use super::shapes::{Line, clamped, strip, tenths};
use super::theatre::Enclosure;

const GATEWAY: Length = tenths(18);
/// The least that is left standing on each side of a gateway.
const GATEPOST: Length = tenths(10);

/// A length of border with the same plots on its two sides throughout.
struct Run {
    line: Line,
    from: Length,
    to: Length,
    beyond: Beyond,
    /// The same plot twice, if there is none beyond.
    between: [usize; 2],
}

impl Run {
    fn has_room_for_a_gateway(&self) -> bool {
        self.to - self.from >= GATEWAY + GATEPOST * 2
    }
}

pub(super) fn enclose(survey: &mut Survey, plots: &[Plot]) {
    let runs = runs(plots);
    let gated = gateways(survey, plots, &runs);
    let own: Vec<_> = plots
        .iter()
        .map(|plot| match plot.purpose {
            Purpose::Yard(enclosure) => Some(enclosure),
            Purpose::Land(land) if land.is_farmed() => {
                survey.chance.by_share(&survey.theatre.boundaries.0).enclosure()
            }
            Purpose::Land(_) => None,
        })
        .collect();
    for (run, gated) in runs.iter().zip(gated) {
        let mut owners = run.between;
        owners.sort_by_key(|&plot| !plots[plot].is_yard());
        let is_needed =
            plots[owners[0]].is_yard() || matches!(run.beyond, Beyond::Road | Beyond::Plot);
        if let Some(enclosure) = own[owners[0]].or(own[owners[1]]).filter(|_| is_needed) {
            build(survey, run, enclosure, gated);
        }
    }
}

/// Every border once, though two plots share it.
fn runs(plots: &[Plot]) -> Vec<Run> {
    let borders = plots
        .iter()
        .enumerate()
        .flat_map(|(index, plot)| plot.borders().map(move |border| (index, border)));
    let borders: Vec<_> = borders.collect();
    let mut runs = Vec::new();
    for (seen, &(plot, (border, from, to))) in borders.iter().enumerate() {
        let (line, beyond) = (border.line, border.beyond);
        if beyond != Beyond::Plot {
            runs.push(Run { line, from, to, beyond, between: [plot; 2] });
            continue;
        }
        let facing = line.reversed();
        for &(other, (_, start, end)) in
            borders[..seen].iter().filter(|(_, (other, ..))| other.line == facing)
        {
            runs.push(Run {
                line,
                from: from.max(-end),
                to: to.min(-start),
                beyond,
                between: [other, plot],
            });
        }
    }
    runs.retain(|run| run.to - run.from > tenths(1));
    runs
}

/// Which runs have a gateway. From the roads inward, each plot gets one to somewhere that can be
/// reached already, and through a yard only if there is no other way.
fn gateways(survey: &mut Survey, plots: &[Plot], runs: &[Run]) -> Vec<bool> {
    let by_a_yard = |run: &Run| run.between.iter().any(|&plot| plots[plot].is_yard());
    let mut order: Vec<_> =
        (0..runs.len()).filter(|&run| runs[run].has_room_for_a_gateway()).collect();
    order.sort_by_key(|&run| {
        (runs[run].beyond != Beyond::Road, by_a_yard(&runs[run]), runs[run].from - runs[run].to)
    });
    let (mut gated, mut reached) = (vec![false; runs.len()], vec![false; plots.len()]);
    let leads_on = |run: &Run, reached: &[bool]| match (run.beyond, run.between) {
        (Beyond::Road, [plot, _]) => !reached[plot],
        (_, [a, b]) => reached[a] != reached[b],
    };
    while let Some(&next) = order.iter().find(|&&run| leads_on(&runs[run], &reached)) {
        gated[next] = true;
        runs[next].between.iter().for_each(|&plot| reached[plot] = true);
    }
    for run in order.into_iter().filter(|&run| !by_a_yard(&runs[run])) {
        gated[run] |= survey.chance.percent(20);
    }
    gated
}

fn build(survey: &mut Survey, run: &Run, enclosure: Enclosure, gated: bool) {
    let (surface, thickness) = match enclosure {
        Enclosure::Hedge => (Surface::Hedge, tenths(6)),
        Enclosure::Wall => (Surface::LowWall, tenths(3)),
        Enclosure::Fence => (Surface::Fence, Length::mils(250)),
    };
    let line = if run.beyond == Beyond::Plot { run.line } else { run.line.shifted(thickness / 2) };
    let mut lengths = vec![(run.from, run.to)];
    if gated {
        let gate = survey.chance.length(run.from + GATEPOST, run.to - GATEPOST - GATEWAY);
        lengths = vec![(run.from, gate), (gate + GATEWAY, run.to)];
    }
    for (from, to) in lengths {
        let outline = strip(&survey.bend.path(line.at(from), line.at(to)), thickness);
        survey
            .put(surface, outline.into_iter().map(|corner| clamped(corner, survey.size)).collect());
    }
}
