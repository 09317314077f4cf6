//! The terrain's shapes, as they are drawn and played on.

use sandtable_dice::Diagnostic;
use sandtable_engine::ScenarioFile;
use sandtable_engine::scene::{Backdrop, Label, Surface, Terrain};
use sandtable_kit::{Drawn, mirrored};
use sandtable_table::{Length, Point, Polygon};

use super::file::{File, TerrainEntry, TerrainKind};
use super::rules::{LONGEST, Settings};
use crate::tma6::ground::Ground;

const LEAST_TABLE: i64 = 12;
const MOST_PIECES: usize = 100;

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
    let line = entry.line.as_ref().map(|line| line.iter().map(|at| at.0).collect());
    let (shape, width) = (entry.shape.clone().map(|it| it.0), entry.width.map(|it| it.0));
    Drawn { shape, line, width, natural }.outline(table)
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
            terrain.push(Terrain { surface, outline: mirrored(&outline, size) });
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
