//! What to bring to the table.

use itertools::Itertools;
use sandtable_engine::Seat;
use sandtable_engine::sheet::{Draft, quoted};

use crate::tma6::Tma6;
use crate::tma6::battle::SIDES;
use crate::tma6::scenario::{Kind, Names};
use crate::tma6::words::{counted, listed, side_name};

/// Each name once, in order, with how often it comes.
fn tally(names: impl IntoIterator<Item = String>) -> String {
    let names = Vec::from_iter(names);
    let counts = names.iter().counts();
    let each = |name: &String| match counts[name] {
        1 => quoted(name),
        count => format!("{}\u{a0}×{count}", quoted(name)),
    };
    names.iter().unique().map(each).join(", ")
}

impl Tma6 {
    pub(super) fn packing_list(&self, draft: &Draft, names: &Names) -> Vec<String> {
        let mut items: Vec<_> = SIDES.iter().map(|&seat| self.army_to_pack(draft, seat)).collect();
        let side = draft.figure(format_args!("{}\"", self.settings.stand_size), &["stand_tenths"]);
        items.push(format!("Stands are {side} square, with a flag on each unit’s middle one"));
        items.extend(self.magic_to_pack(draft, names));
        let settings = &self.settings;
        let own = self.fielded().map(|troop| troop.melee_dice).max().unwrap_or_default();
        let extra = [settings.charge_dice, settings.uphill_dice, settings.flank_dice];
        let dice =
            own + 2 * settings.skill_dice + settings.general_dice + extra.iter().sum::<i64>();
        let bonuses = ["skill_dice", "general_dice", "charge_dice", "uphill_dice", "flank_dice"];
        let from = Vec::from_iter(names.troops.iter().map(|it| &*it.melee_dice).chain(bonuses));
        items.push(format!("{} d6, and a tape", draft.figure(dice.max(1), &from)));
        let terrain = tally(names.terrain.iter().map(|kind| format!("{kind:?}").to_lowercase()));
        let (size, colon) = (self.backdrop.size, if terrain.is_empty() { "" } else { ": " });
        items.push(format!("A table *{}\" × {}\"*{colon}{terrain}", size.x, size.y));
        items.into_iter().map(|item| format!("[] {item}")).collect()
    }

    fn army_to_pack(&self, draft: &Draft, seat: Seat) -> String {
        let mut units: Vec<_> = self.start.units.iter().filter(|it| it.seat == seat).collect();
        units.sort_by_key(|unit| unit.troop);
        let stands = units.iter().map(|unit| self.stands_left(unit)).sum::<i64>();
        let leaders = self.start.leaders.iter().filter(|it| it.seat == seat);
        let leaders = tally(leaders.map(|it| match it.caster {
            Some(caster) => self.casters[caster].name.clone(),
            None => "General".to_owned(),
        }));
        format!(
            "*{}:* {} stands in {}: {}{}{leaders}",
            side_name(seat),
            draft.figure(stands, &["stands"]),
            counted(units.len() as i64, "unit"),
            tally(units.iter().map(|unit| self.troop(unit).name.clone())),
            if leaders.is_empty() { "" } else { "; and " },
        )
    }

    fn magic_to_pack(&self, draft: &Draft, names: &Names) -> Vec<String> {
        let casters: Vec<_> = self.start.leaders.iter().filter_map(|it| it.caster).collect();
        if casters.is_empty() {
            return Vec::new();
        }
        let points = casters.iter().map(|&it| self.casters[it].points).sum::<i64>();
        let from = casters.iter().map(|&it| &*names.casters[it]);
        let from = Vec::from_iter(from.chain(["red_casters", "blue_casters"]));
        let points = draft.figure(points, &from);
        let mut items = vec![format!("{points} counters for points, and markers for spells")];
        let known = casters.iter().flat_map(|&it| &self.casters[it].spells);
        let called = known.flat_map(|&it| self.spells[it].summons.clone());
        let called = Vec::from_iter(called.sorted().dedup());
        let creature = |troop: usize| {
            let size = if self.troops[troop].kind == Kind::Monster { "" } else { " (a unit)" };
            format!("{}{size}", quoted(&self.troops[troop].name))
        };
        if !called.is_empty() {
            items.push(format!("To summon: {}", listed(called.into_iter().map(creature))));
        }
        items
    }
}
