//! The fort and the forces, for the printed sheet and the ruler.

mod packing;

use sandtable_engine::Seat;
use sandtable_engine::sheet::{Draft, Wording, quoted};
use sandtable_text::Diagnostic;
use sandtable_text::typography::is_alike;
use sandtable_text::words::in_a_list;

use super::Alamo;
use super::scenario::{Quality, closed_to_ladders};
pub(super) use packing::Kit;
use packing::{GARRISON, some};

const RULES: &str = include_str!("../../../../../library/scenarios/alamo/rules.dice");

pub(super) const WORDING: Wording =
    Wording::new(include_str!("sheet.txt"), &[RULES]).with_ruler(include_str!("ruler.txt"));

/// Where the printed rules forbid ladders, by the names that the built-in plan has for them.
const CLOSED_TO_LADDERS: [&str; 3] =
    ["the gatehouse roof", "the Convento roof", "the Chapel's gun platform"];

pub(super) const NO_LADDERS: &str =
    "P No ladder may stand against the Chapel, the gatehouse or the Convento.";

/// The Hero who, in the printed rules, has a number of his own for a musket.
pub(super) const MARKSMAN: &str = "Crockett";

impl Alamo {
    pub(super) fn write_sheet(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        let forces = &self.forces;
        if let Some(hero) = forces.patient {
            draft.fill("patient", quoted(&forces.heroes[hero].name));
        }
        match &closed_to_ladders(draft.file())?[..] {
            [] => {}
            closed if are_printed_ladder_bans(closed) => draft.fill("no_ladders", NO_LADDERS),
            closed => draft.fill("no_ladders", format!("H No ladders at {}.", listed(closed))),
        }
        self.write_good_shots(draft);
        let flags = self.map.flags.iter().map(|flag| flag.name.clone());
        draft.fill("flags", listed(&Vec::from_iter(flags)));
        let sectors = (0..forces.sectors.len()).map(|at| self.sector_row(draft, at));
        draft.fill_lines("sectors", Vec::from_iter(sectors));
        draft.fill("columns", listed(&self.columns_and_corners()));
        let kit = Kit {
            settings: &self.settings,
            heroes: forces.heroes.len(),
            columns: forces.columns.len(),
            guns: forces.guns.iter().map(|gun| gun.calibre).collect(),
            flags: self.map.flags.len(),
        };
        kit.pack(draft, self.things_for_the_map(draft));
        Ok(())
    }

    fn write_good_shots(&self, draft: &mut Draft) {
        let firing_as = |quality| {
            let heroes = self.forces.heroes.iter().filter(|hero| hero.quality == quality);
            Vec::from_iter(heroes.map(|hero| hero.name.clone()))
        };
        match &firing_as(Quality::Crockett)[..] {
            [] => {}
            [only] if only == MARKSMAN => draft.fill("marksmen", MARKSMAN),
            others => draft.fill("marksmen", format!("^{}^", listed(others))),
        }
        let riflemen = firing_as(Quality::Tennessean).into_iter();
        draft
            .fill("riflemen", String::from_iter(riflemen.map(|it| format!(", ^{}^", quoted(&it)))));
        let sectors = self.forces.sectors.iter().filter(|sector| sector.tennesseans > 0);
        let sectors = Vec::from_iter(sectors.map(|sector| sector.command.name.clone()));
        if !sectors.is_empty() {
            draft.fill("tennessean_sectors", listed(&sectors));
        }
    }

    fn things_for_the_map(&self, draft: &Draft) -> Vec<String> {
        let (sectors, size) = (&self.forces.sectors, self.backdrop.size);
        let dice = sectors.iter().map(|it| it.texians + it.tennesseans).max().unwrap_or(0);
        let things = [
            some(draft, self.map.doors.len(), &[], "markers for breached doors and gates"),
            some(draft, dice, GARRISON, "d6, for the largest sector’s fire"),
            Some(format!("A table *{}\" × {}\"*, the fort, and rulers", size.x, size.y)),
        ];
        things.into_iter().flatten().collect()
    }

    fn sector_row(&self, draft: &Draft, at: usize) -> String {
        let (sector, seat) = (&self.forces.sectors[at], Seat(at as u8));
        let heroes = self.forces.heroes.iter().filter(|it| it.seat == seat);
        let heroes = Vec::from_iter(heroes.map(|it| it.name.as_str())).join(", ");
        let guns = self.forces.guns.iter().filter(|it| it.seat == seat).count();
        let men = draft.figure(sector.texians + sector.tennesseans, GARRISON);
        format!("H | {} | {men} | {guns} | {}", quoted(&sector.command.name), quoted(&heroes))
    }

    /// Such as "Cos (NW)".
    pub(super) fn columns_and_corners(&self) -> Vec<String> {
        let columns = self.forces.columns.iter().enumerate();
        columns.map(|(at, column)| format!("{} ({})", column.name, self.bearing(at))).collect()
    }

    /// Which part of the table a column comes from.
    fn bearing(&self, column: usize) -> &'static str {
        let (at, size) = (self.map.corners[column].point, self.backdrop.size);
        let third = |at: i32, whole: i32| (at / (whole / 3).max(1)).clamp(0, 2) as usize;
        let names = [["NW", "N", "NE"], ["W", "centre", "E"], ["SW", "S", "SE"]];
        names[third(at.y.as_mils(), size.y.as_mils())][third(at.x.as_mils(), size.x.as_mils())]
    }
}

pub(super) fn are_printed_ladder_bans(closed: &[String]) -> bool {
    closed.len() == CLOSED_TO_LADDERS.len()
        && closed.iter().zip(CLOSED_TO_LADDERS).all(|(a, b)| is_alike(a, b))
}

/// Such as "a, b and c", as markup.
pub(super) fn listed(items: &[String]) -> String {
    quoted(&in_a_list(items))
}
