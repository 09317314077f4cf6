//! The fort and the forces, for the printed sheet and the ruler.

mod packing;

use sandtable_engine::Seat;
use sandtable_engine::sheet::{Draft, Wording, quoted};
use sandtable_text::typography::is_alike;
use sandtable_text::words::in_a_list;

use super::Alamo;
use super::in_play::{InPlay, of_the_map};
use super::scenario::{PassageKind, Quality};
pub(super) use packing::Kit;
use packing::{GARRISON, some};

const RULES: [&str; 3] = [
    include_str!("../../../../../library/scenarios/alamo/rules.dice"),
    include_str!("../../../../../library/scenarios/alamo-convention/rules.dice"),
    include_str!("../../../../../library/scenarios/rorkes-drift/rules.dice"),
];

pub(super) const WORDING: Wording =
    Wording::new(include_str!("sheet.txt"), &RULES).with_ruler(include_str!("ruler.txt"));

/// Where the printed rules forbid ladders, by the names that the built-in plan has for them.
const CLOSED_TO_LADDERS: [&str; 3] =
    ["the gatehouse roof", "the Convento roof", "the Chapel's gun platform"];

pub(super) const NO_LADDERS: &str =
    "P No ladder may stand against the Chapel, the gatehouse or the Convento.";

/// The Hero who, in the printed rules, has a number of his own for a musket.
pub(super) const MARKSMAN: &str = "Crockett";

impl Alamo {
    pub(super) fn kit(&self) -> Kit<'_> {
        let firing_as = |quality| {
            let heroes = self.forces.heroes.iter().filter(|hero| hero.quality == quality);
            Vec::from_iter(heroes.map(|hero| hero.name.clone()))
        };
        Kit {
            settings: &self.settings,
            marksmen: firing_as(Quality::Crockett),
            riflemen: firing_as(Quality::Tennessean),
            strengths: &self.forces.strengths,
            flag_points: self.map.flags.iter().map(|flag| flag.points).collect(),
            heroes: self.forces.heroes.iter().map(|hero| hero.name.clone()).collect(),
            patient: self.forces.patient,
            columns: (0..self.forces.columns.len()).map(|at| self.column_and_corner(at)).collect(),
            guns: self.forces.guns.iter().map(|gun| gun.calibre).collect(),
            flags: self.map.flags.iter().map(|flag| flag.name.clone()).collect(),
        }
    }

    pub(super) fn in_play(&self) -> InPlay {
        let may_climb = self.map.passages.iter().any(|it| it.kind == PassageKind::Ladder);
        &self.kit().in_play(may_climb) | &of_the_map(&self.map)
    }

    pub(super) fn write_sheet(&self, draft: &mut Draft) {
        match &self.map.closed_to_ladders[..] {
            [] => {}
            closed if are_printed_ladder_bans(closed) => draft.fill("no_ladders", NO_LADDERS),
            closed => draft.fill("no_ladders", format!("H No ladders at {}.", listed(closed))),
        }
        self.write_tennesseans(draft);
        let sectors = (0..self.forces.sectors.len()).map(|at| self.sector_row(draft, at));
        draft.fill_lines("sectors", Vec::from_iter(sectors));
        self.kit().pack(draft, &self.in_play(), self.things_for_the_map(draft));
    }

    fn write_tennesseans(&self, draft: &mut Draft) {
        let sectors = self.forces.sectors.iter().filter(|sector| sector.tennesseans > 0);
        let sectors = Vec::from_iter(sectors.map(|sector| sector.command.name.clone()));
        if !sectors.is_empty() {
            draft.fill("tennessean_sectors", listed(&sectors));
        }
    }

    fn things_for_the_map(&self, draft: &Draft) -> Vec<String> {
        let (sectors, size) = (&self.forces.sectors, self.backdrop.size);
        let dice = sectors.iter().map(|it| it.men()).max().unwrap_or(0);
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
        let men = draft.figure(sector.men(), GARRISON);
        let guns = (!self.forces.guns.is_empty()).then(|| guns.to_string());
        let heroes = (!self.forces.heroes.is_empty()).then(|| quoted(&heroes));
        let cells = [quoted(&sector.command.name), men].into_iter().chain(guns).chain(heroes);
        format!("H | {}", Vec::from_iter(cells).join(" | "))
    }

    /// Such as "Cos (NW)": its name, and which part of the table it comes from.
    fn column_and_corner(&self, column: usize) -> String {
        let (at, size) = (self.map.corners[column].point, self.backdrop.size);
        let third = |at: i32, whole: i32| (at / (whole / 3).max(1)).clamp(0, 2) as usize;
        let names = [["NW", "N", "NE"], ["W", "centre", "E"], ["SW", "S", "SE"]];
        let row = names[third(at.y.as_mils(), size.y.as_mils())];
        let bearing = row[third(at.x.as_mils(), size.x.as_mils())];
        format!("{} ({bearing})", self.forces.columns[column].name)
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
