//! What the Alamo's sheet and ruler take from a roster, which has names but no map.

use sandtable_engine::sheet::Draft;

use super::Tally;
use crate::alamo::sheet::{MARKSMAN, NO_LADDERS, listed};

const FOR_THE_TABLE: [&str; 3] = [
    "Markers for breached doors and gates",
    "The fort, rulers and plenty of d6",
    "A phone for the tally, and a screen for the score",
];

impl Tally {
    pub(super) fn write_sheet(&self, draft: &mut Draft) {
        let roster = &self.roster;
        draft.fill("no_ladders", NO_LADDERS);
        if roster.heroes.iter().any(|name| name == MARKSMAN) {
            draft.fill("marksmen", MARKSMAN);
        }
        draft.fill("riflemen", "");
        if !roster.heroes.is_empty() {
            draft.fill("heroes", listed(&roster.heroes));
        }
        roster.kit(&self.settings).pack(draft, FOR_THE_TABLE.map(str::to_owned).into());
    }
}
