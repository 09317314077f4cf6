//! The terrain's shapes, as they are drawn and played on.

use sandtable_dice::Diagnostic;
use sandtable_engine::ScenarioFile;
use sandtable_engine::scene::{Backdrop, Label, Surface, Terrain};
use sandtable_table::{Angle, Length, Point, Polygon};

use super::file::{File, TerrainEntry, TerrainKind};
use super::rules::{LONGEST, Settings};
use crate::tma6::ground::{Ground, clamped};

const LEAST_TABLE: i64 = 12;
const MOST_PIECES: usize = 100;
const MOST_BENDS: usize = 50;

pub(super) fn lay(
    source: &ScenarioFile,
    file: &File,
    settings: &Settings,
) -> Result<(Ground, Backdrop), Diagnostic> {
    let size = file.table.get_ref().0;
    let fits = |side| (Length::inches(LEAST_TABLE)..=Length::inches(LONGEST)).contains(&side);
    if !fits(size.x) || !fits(size.y) {
        let message =
            format!("each side of the table must be from {LEAST_TABLE} to {LONGEST} inches");
        return Err(source.blame(file.table.span(), message));
    }
    if let Some(extra) = file.terrain.get(MOST_PIECES) {
        let message = format!("a table may have at most {MOST_PIECES} pieces of terrain");
        return Err(source.blame(extra.span(), message));
    }
    let mut shapes = Vec::new();
    for entry in &file.terrain {
        let outline = outline(entry.get_ref(), size).map_err(|why| source.blame(entry.span(), why));
        shapes.push((entry.get_ref().kind, outline?));
    }
    shapes.sort_by_key(|(kind, _)| *kind);
    let ground = Ground::new(size, &shapes, file.mirrored, settings.crossing_reach);
    Ok((ground, paint(file, shapes)))
}

fn outline(entry: &TerrainEntry, table: Point) -> Result<Polygon, String> {
    let natural = matches!(
        entry.kind,
        TerrainKind::Hill | TerrainKind::Rough | TerrainKind::Woods | TerrainKind::River
    );
    let on_table = |points: &[Point]| match points.iter().find(|&&at| clamped(at, table) != at) {
        Some(at) => Err(format!("{at} is off the table, which is {} by {}", table.x, table.y)),
        None => Ok(()),
    };
    match (&entry.shape, &entry.line, entry.width) {
        (Some(shape), None, None) => {
            let corners = shape.0.corners();
            on_table(corners)?;
            let rounded = natural && (5..=MOST_BENDS).contains(&corners.len());
            Ok(if rounded { Polygon::new(cut(&cut(corners, true), true)) } else { shape.0.clone() })
        }
        (None, Some(line), Some(width)) => {
            let mut points: Vec<_> = line.iter().map(|at| at.0).collect();
            points.dedup();
            on_table(&points)?;
            if !(2..=MOST_BENDS).contains(&points.len()) {
                return Err(format!("a line runs through 2 to {MOST_BENDS} different points"));
            }
            if width.0 < Length::INCH / 2 || width.0 > table.x.max(table.y) {
                return Err("a line is from half an inch wide to as wide as the table".to_owned());
            }
            let points = if natural { cut(&cut(&points, false), false) } else { points };
            Ok(ribbon(&points, width.0, table))
        }
        _ => Err("a piece of terrain has either a `shape`, or a `line` and its `width`".to_owned()),
    }
}

/// Cuts off each corner a quarter of the way along its sides. An open line keeps its ends.
fn cut(points: &[Point], closed: bool) -> Vec<Point> {
    let quarter = |a: Point, b: Point| Point::new((a.x * 3 + b.x) / 4, (a.y * 3 + b.y) / 4);
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    let sides = sides.take(points.len() - usize::from(!closed));
    let mut cut: Vec<_> = sides.flat_map(|(&a, &b)| [quarter(a, b), quarter(b, a)]).collect();
    if !closed {
        let last = cut.len() - 1;
        (cut[0], cut[last]) = (points[0], points[points.len() - 1]);
    }
    cut
}

fn ribbon(points: &[Point], width: Length, table: Point) -> Polygon {
    let bank = |at: usize, turn: i64| {
        let (before, after) =
            (points[at.saturating_sub(1)], points[(at + 1).min(points.len() - 1)]);
        let across = Angle::degrees(i64::from(Angle::bearing(before, after)) + turn);
        let bank = points[at].ahead(across, width / 2);
        // An end on the table's edge lies along that edge, so that no gap is left beside it.
        let flush =
            |own: Length, bank, side| if own == Length::ZERO || own == side { own } else { bank };
        let (x, y) = (flush(points[at].x, bank.x, table.x), flush(points[at].y, bank.y, table.y));
        clamped(if at == 0 || at + 1 == points.len() { Point::new(x, y) } else { bank }, table)
    };
    let (left, right) = (0..points.len(), (0..points.len()).rev());
    Polygon::new(left.map(|at| bank(at, -90)).chain(right.map(|at| bank(at, 90))).collect())
}

fn paint(file: &File, shapes: Vec<(TerrainKind, Polygon)>) -> Backdrop {
    let size = file.table.get_ref().0;
    let mut terrain = vec![Terrain {
        surface: Surface::Grass,
        outline: Polygon::rectangle(Point::default(), size),
    }];
    for (kind, outline) in shapes {
        let surface = match kind {
            TerrainKind::Field => Surface::Field,
            TerrainKind::Hill => Surface::Hill,
            TerrainKind::Rough => Surface::Rough,
            TerrainKind::Woods => Surface::Trees,
            TerrainKind::River => Surface::Water,
            TerrainKind::Road => Surface::Road,
            TerrainKind::Ford => Surface::Ford,
            TerrainKind::Bridge => Surface::Bridge,
        };
        if file.mirrored {
            let across =
                outline.corners().iter().map(|at| Point::new(size.x - at.x, size.y - at.y));
            terrain.push(Terrain { surface, outline: Polygon::new(across.collect()) });
        }
        terrain.push(Terrain { surface, outline });
    }
    let labels = file.labels.iter();
    let labels = labels.map(|it| Label {
        text: it.text.clone(),
        at: it.at.0,
        turned: it.turned,
        leads_to: None,
    });
    Backdrop { size, terrain, labels: labels.collect() }
}
