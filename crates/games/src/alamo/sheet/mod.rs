//! The forces and the packing list, for the printed sheet and the ruler.

use sandtable_dice::Diagnostic;
use sandtable_engine::Seat;
use sandtable_engine::sheet::{Draft, Wording, quoted};

use super::Alamo;
use super::about::counted;
use super::scenario::{Calibre, closed_to_ladders};

const RULES: &str = include_str!("../../../../../library/scenarios/alamo/rules.dice");

pub(super) const WORDING: Wording =
    Wording::new(include_str!("sheet.txt"), &[RULES]).with_ruler(include_str!("ruler.txt"));

/// Where the printed rules forbid ladders, by the names that the built-in plan has for them.
const NO_LADDERS: [&str; 3] =
    ["the gatehouse roof", "the Convento roof", "the Chapel's gun platform"];

/// The consts that say how many ordinary Texians there are.
const GARRISON: &[&str] = &["garrison", "tennesseans"];

impl Alamo {
    pub(super) fn write_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let forces = &self.forces;
        if let Some((hero, _)) = forces.patient {
            draft.fill("patient", quoted(&forces.heroes[hero].name));
        }
        let closed = closed_to_ladders(draft.file())?;
        if !closed.is_empty() {
            let mark = if closed == NO_LADDERS { 'P' } else { 'H' };
            draft.fill("no_ladders", format!("{mark} No ladders at {}.", listed(&closed)));
        }
        let sectors = (0..forces.sectors.len()).map(|at| self.sector_row(draft, at));
        draft.fill_lines("sectors", Vec::from_iter(sectors));
        let column = |at: usize| format!("{} ({})", forces.columns[at].name, self.bearing(at));
        draft.fill("columns", listed(&Vec::from_iter((0..forces.columns.len()).map(column))));
        let packing = [self.figures_to_pack(draft), self.markers_to_pack(draft)].concat();
        draft.fill_lines("packing", packing.iter().map(|item| format!("[] {item}")));
        Ok(())
    }

    fn sector_row(&self, draft: &Draft, at: usize) -> String {
        let (sector, seat) = (&self.forces.sectors[at], Seat(at as u8));
        let heroes = self.forces.heroes.iter().filter(|it| it.seat == seat);
        let heroes = Vec::from_iter(heroes.map(|it| it.name.as_str())).join(", ");
        let guns = self.forces.guns.iter().filter(|it| it.seat == seat).count();
        let men = draft.figure(sector.texians + sector.tennesseans, GARRISON);
        format!("H | {} | {men} | {guns} | {}", quoted(&sector.command.name), quoted(&heroes))
    }

    /// Which part of the table a column comes from.
    fn bearing(&self, column: usize) -> &'static str {
        let (at, size) = (self.map.corners[column].point, self.backdrop.size);
        let third = |at: i32, whole: i32| (at / (whole / 3).max(1)).clamp(0, 2) as usize;
        let names = [["NW", "N", "NE"], ["W", "centre", "E"], ["SW", "S", "SE"]];
        names[third(at.y.as_mils(), size.y.as_mils())][third(at.x.as_mils(), size.x.as_mils())]
    }

    fn figures_to_pack(&self, draft: &Draft) -> Vec<String> {
        let (forces, settings) = (&self.forces, &self.settings);
        let (heroes, columns) = (forces.heroes.len(), forces.columns.len());
        let units = columns * settings.units_per_column;
        let guns = [
            (Calibre::EighteenPounder, "18-pounder"),
            (Calibre::Heavy, "heavy"),
            (Calibre::Light, "light"),
        ];
        let guns = guns.map(|(calibre, name)| (self.guns_of(calibre), name));
        let guns =
            guns.iter().filter(|it| it.0 > 0).map(|(count, name)| format!("{count} × {name}"));
        let mut items = vec![
            format!(
                "{} defenders: {}, {} Tennesseans, and {} Texians with the gun crews",
                draft.figure(forces.garrison, &["garrison"]),
                counted(heroes, "Hero", "Heroes"),
                draft.figure(settings.tennesseans, &["tennesseans"]),
                draft.figure(forces.garrison - heroes - settings.tennesseans, GARRISON),
            ),
            format!(
                "{} Mexicans: {} regulars, {} Officers and {} Sappers",
                draft.figure(
                    columns * forces.column_size,
                    &["units_per_column", "unit_men", "sappers_per_column"]
                ),
                draft.figure(units * settings.unit_men, &["units_per_column", "unit_men"]),
                draft.figure(units, &["units_per_column"]),
                draft.figure(columns * settings.sappers_per_column, &["sappers_per_column"]),
            ),
        ];
        if !forces.guns.is_empty() {
            items.push(format!(
                "*{}* cannon: {}",
                forces.guns.len(),
                listed(&Vec::from_iter(guns))
            ));
        }
        items
    }

    fn guns_of(&self, calibre: Calibre) -> usize {
        self.forces.guns.iter().filter(|gun| gun.calibre == calibre).count()
    }

    fn markers_to_pack(&self, draft: &Draft) -> Vec<String> {
        let (forces, settings, size) = (&self.forces, &self.settings, self.backdrop.size);
        let ladders = forces.columns.len() * settings.ladders_per_column;
        let shots = self.guns_of(Calibre::EighteenPounder) * settings.eighteen_pounder_shots;
        let markers = settings.major_victory.max(settings.minor_victory);
        let dice = forces.sectors.iter().map(|it| it.texians + it.tennesseans).max().unwrap_or(0);
        let counts: [(usize, &[&str], &str); 6] = [
            (ladders, &["ladders_per_column"], "ladders"),
            (self.map.flags.len(), &[], "flags"),
            (markers, &["major_victory"], "casualty markers, and some to spare"),
            (self.map.doors.len(), &[], "markers for breached doors and gates"),
            (shots, &["eighteen_pounder_shots"], "counters for the 18-pounder’s shots"),
            (dice, GARRISON, "d6, for the largest sector’s fire"),
        ];
        let counts = counts.iter().filter(|it| it.0 > 0);
        let counts =
            counts.map(|(count, from, name)| format!("{} {name}", draft.figure(count, from)));
        let table = format!("A table *{}\" × {}\"*, the fort, and rulers", size.x, size.y);
        counts.chain([table]).collect()
    }
}

/// Such as "a, b and c", as markup.
fn listed(items: &[String]) -> String {
    quoted(&match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    })
}
