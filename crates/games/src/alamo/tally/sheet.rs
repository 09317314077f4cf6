//! What the Alamo's sheet and ruler take from a roster, which has names but no map.

use sandtable_engine::sheet::Draft;

use super::Tally;
use crate::alamo::sheet::{NO_LADDERS, listed};

const FOR_THE_TABLE: [&str; 3] = [
    "Markers for breached doors and gates",
    "The fort, rulers and plenty of d6",
    "A phone for the tally, and a screen for the score",
];

impl Tally {
    pub(super) fn write_sheet(&self, draft: &mut Draft) {
        let (roster, in_play) = (&self.roster, self.roster.in_play(&self.settings));
        if in_play.contains("mission") {
            draft.fill("no_ladders", NO_LADDERS);
        }
        if !roster.heroes.is_empty() {
            draft.fill("heroes", listed(&roster.heroes));
        }
        roster.kit(&self.settings).pack(draft, &in_play, FOR_THE_TABLE.map(str::to_owned).into());
    }
}
