//! Units: the ground that they cover, their hits, and their rout.

use sandtable_engine::{Context, Seat, Weight};
use sandtable_table::{Angle, Block, Length, Point};

use super::Tma6;
use super::about::Rule;
use super::battle::{Battle, Unit, UnitId};
use super::ground::Going;
use super::scenario::{Armour, Kind, Skill, Troop};

impl Tma6 {
    pub(crate) fn troop(&self, unit: &Unit) -> &Troop {
        &self.troops[unit.troop]
    }

    pub(crate) fn kind(&self, unit: &Unit) -> Kind {
        self.troop(unit).kind
    }

    pub(crate) fn is_summoned(&self, unit: UnitId) -> bool {
        usize::from(unit.0) >= self.start.units.len()
    }

    /// Its skill and armour with no spell on it.
    pub(crate) fn own_quality(&self, battle: &Battle, unit: UnitId) -> (Skill, Armour) {
        let troop = self.troop(&battle[unit]);
        let listed = self.start.units.get(usize::from(unit.0));
        listed.map_or((troop.skill, troop.armour), |listed| (listed.skill, listed.armour))
    }

    /// A fresh unit in line.
    pub(super) fn raise(&self, seat: Seat, troop: usize, centre: Point, facing: Angle) -> Unit {
        let unit = Unit {
            seat,
            troop,
            block: Block { facing, ..self.stand_at(seat, centre) },
            column: false,
            hits: 0,
            gone: false,
            skill: self.troops[troop].skill,
            armour: self.troops[troop].armour,
            moved: false,
            fired: false,
            charged: false,
            hasted: false,
            faster: Length::ZERO,
            slower: Length::ZERO,
        };
        Unit { block: self.footprint(&unit), ..unit }
    }

    /// One stand, facing as its army first did.
    pub(crate) fn stand_at(&self, seat: Seat, centre: Point) -> Block {
        let size = self.settings.stand_size;
        Block { centre, facing: self.facings[seat.index()], width: size, depth: size }
    }

    pub(crate) fn stands_left(&self, unit: &Unit) -> i64 {
        match self.kind(unit) {
            Kind::Monster => 1,
            _ => (self.settings.stands - unit.hits).max(1),
        }
    }

    /// The ground that its stands cover, about its present middle.
    pub(crate) fn footprint(&self, unit: &Unit) -> Block {
        let stand = self.settings.stand_size;
        let row = stand * self.stands_left(unit) as i32;
        let (width, depth) = if unit.column { (stand, row) } else { (row, stand) };
        Block { width, depth, ..unit.block }
    }

    /// The middle of each stand of a line or a column.
    pub(crate) fn stands_of(&self, block: &Block) -> impl Iterator<Item = Point> + use<> {
        let (block, stand) = (*block, self.settings.stand_size);
        let count = block.width.max(block.depth).as_mils() / stand.as_mils();
        (0..count).map(move |nth| match stand * (2 * nth + 1 - count) / 2 {
            offset if block.width > block.depth => block.point(offset, Length::ZERO),
            offset => block.point(Length::ZERO, offset),
        })
    }

    /// All the ground under the middles of its stands.
    pub(crate) fn going_under(&self, block: &Block) -> Going {
        self.stands_of(block).fold(Going::default(), |all, stand| all | self.ground.at(stand))
    }

    /// A unit files over a bridge or ford, so its wings may overhang while its flag is there.
    pub(crate) fn is_in_river(&self, block: &Block) -> bool {
        is_wading(self.ground.at(block.centre), self.going_under(block))
    }

    /// Whether a unit could stand there: on the table, out of the river and on no other unit.
    pub(crate) fn has_room(&self, battle: &Battle, unit: Option<UnitId>, block: &Block) -> bool {
        let mut others = battle.standing().filter(|&other| Some(other) != unit);
        block.is_on(self.ground.size)
            && others.all(|other| !battle[other].block.crowds(block, Length::ZERO))
            && !self.is_in_river(block)
    }

    /// Whether the block keeps its distance from every enemy of that side, lone leaders too.
    pub(crate) fn keeps_off(&self, battle: &Battle, seat: Seat, block: &Block) -> bool {
        self.enemy_blocks(battle, seat).all(|enemy| !enemy.crowds(block, self.settings.keep_off))
    }

    pub(super) fn enemy_blocks(&self, battle: &Battle, seat: Seat) -> impl Iterator<Item = Block> {
        let units = battle.standing().map(|unit| (battle[unit].seat, battle[unit].block));
        let leaders = battle.lone().map(|it| (battle[it].seat, self.block_of(battle, it.into())));
        units.chain(leaders).filter(move |(side, _)| *side != seat).map(|(_, block)| block)
    }

    /// Takes off a stand for each hit, and routs the unit if that is enough.
    pub(super) fn strike(&self, battle: &mut Battle, unit: UnitId, hits: i64, cx: &mut Context) {
        if hits <= 0 || battle[unit].gone {
            return;
        }
        for _ in 0..hits.min(self.hits_to_rout(&battle[unit])) {
            self.note(cx, Rule::Hit, battle, unit);
        }
        battle[unit].hits = (battle[unit].hits + hits).min(self.settings.rout_hits);
        battle[unit].block = self.footprint(&battle[unit]);
        if self.hits_to_rout(&battle[unit]) == 0 {
            self.rout(battle, unit, "routed", cx);
        } else {
            let fled = self.close_up(battle, unit);
            self.tell_flights(battle, &fled, cx);
        }
    }

    pub(crate) fn hits_to_rout(&self, unit: &Unit) -> i64 {
        self.settings.rout_hits - unit.hits
    }

    pub(super) fn rout(&self, battle: &mut Battle, unit: UnitId, how: &str, cx: &mut Context) {
        self.note(cx, Rule::Rout, battle, unit);
        cx.tell(Weight::Headline, || format!("{} {how}.", self.name(battle, unit)));
        let fled = self.take_off(battle, unit);
        self.tell_flights(battle, &fled, cx);
    }
}

/// From the ground under a unit's flag, and under all its stands.
pub(super) fn is_wading(flag: Going, stands: Going) -> bool {
    flag.has(Going::WATER) || (stands.has(Going::WATER) && !flag.has(Going::APPROACH))
}
