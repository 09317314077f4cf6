//! The movement step: allowances, marches and manoeuvres.

use sandtable_engine::{Context, Halt, Seat, Throw, Weight};
use sandtable_table::{Angle, Block, Edge, Length, Point};

use super::Tma6;
use super::about::Rule;
use super::agenda::WHOLE;
use super::battle::{Battle, LeaderId, Step, Unit, UnitId};
use super::ground::Going;
use super::march::{Leg, Mover, Stop, Trek};
use super::odds::Spread;
use super::scenario::{MOST_ROLLED, Pace};
use super::words::{Tense, inches, listed};

impl Tma6 {
    pub(crate) fn pace(&self, unit: &Unit) -> Pace {
        match unit.column {
            true => Pace { usual: self.settings.column_move, roll: None },
            false => self.troop(unit).pace,
        }
    }

    /// That share of a move at that rate, as spells have left it.
    pub(crate) fn allowance(&self, unit: &Unit, rate: Length, share: i32) -> Length {
        (rate + unit.faster - unit.slower).max(Length::ZERO) * share / WHOLE
    }

    /// The most that its rate can turn out to be, off the road.
    pub(crate) fn best_rate(&self, unit: &Unit) -> Length {
        self.move_odds(unit).map_or(self.pace(unit).usual, |odds| Length::inches(odds.most()))
    }

    /// The chances of its rate in inches, if that is rolled.
    pub(crate) fn move_odds(&self, unit: &Unit) -> Option<&Spread> {
        self.pace(unit).roll.map(|_| self.lore.rolled_move(unit.troop))
    }

    fn has_road_rate(&self, unit: &Unit) -> bool {
        unit.column && self.ground.at(unit.block.centre).has(Going::ROAD)
    }

    /// The furthest that it could go, on a road if it is on one.
    pub(crate) fn reach(&self, unit: &Unit) -> Length {
        let road = if self.has_road_rate(unit) { self.settings.road_move } else { Length::ZERO };
        self.allowance(unit, self.best_rate(unit).max(road), WHOLE)
    }

    /// Why a unit of the active side can be given no order in this step, if it cannot.
    pub(crate) fn hindrance(&self, battle: &Battle, unit: UnitId) -> Option<&'static str> {
        let second = battle.step == Step::SecondMove;
        if battle.is_engaged(unit) {
            Some("cannot leave a melee")
        } else if second && !battle[unit].hasted {
            Some("cannot move a second time")
        } else if second && battle[unit].charged {
            Some("cannot move again after a charge")
        } else if battle[unit].slower > Length::ZERO && self.reach(&battle[unit]) == Length::ZERO {
            Some("cannot move while held fast by a spell")
        } else {
            None
        }
    }

    /// The active side's units that may be given an order.
    pub(crate) fn movers(&self, battle: &Battle) -> impl Iterator<Item = UnitId> {
        battle.army(battle.active).filter(|&unit| self.hindrance(battle, unit).is_none())
    }

    /// The rate for this move: the usual one, or a roll if movement is variable.
    pub(super) fn roll_rate(
        &self,
        pace: Pace,
        (seat, at): (Seat, Point),
        cx: &mut Context,
        name: impl Fn() -> String,
    ) -> Result<Length, Halt> {
        let Some(roll) = pace.roll else { return Ok(pace.usual) };
        let rolled = cx.throw_for(Throw::new(roll, seat, []), &name)?;
        let rate = Length::inches(rolled.value().clamp(0, MOST_ROLLED));
        self.note_at(cx, Rule::RolledMove, seat, at);
        cx.tell_throw(Weight::Detail, &rolled, || format!("{} rolled a move of {rate}\".", name()));
        Ok(rate)
    }

    pub(super) fn roll_unit_rate(
        &self,
        battle: &Battle,
        unit: UnitId,
        cx: &mut Context,
    ) -> Result<Length, Halt> {
        let mover = (battle[unit].seat, battle.place_of(unit));
        self.roll_rate(self.pace(&battle[unit]), mover, cx, || self.name(battle, unit))
    }

    /// The unit as it would set out with that share of a move at that rate.
    pub(crate) fn mover(
        &self,
        battle: &Battle,
        unit: UnitId,
        rate: Length,
        share: i32,
    ) -> Mover<'_> {
        let [left, whole] = [share, WHOLE].map(|share| self.allowance(&battle[unit], rate, share));
        Mover::marching(self, battle, unit, (left, whole))
    }

    /// Where a march would end. A column takes the road's rate if that gets it further.
    pub(crate) fn route(
        &self,
        battle: &Battle,
        unit: UnitId,
        (to, facing): (Point, Option<Angle>),
        (rate, share): (Length, i32),
    ) -> Trek {
        let trek = self.mover(battle, unit, rate, share).toward(to, facing);
        if trek.stop != Some(Stop::Spent) || !self.has_road_rate(&battle[unit]) {
            return trek;
        }
        let marcher = self.mover(battle, unit, self.settings.road_move, share).keeping_to_road();
        let by_road = marcher.toward(to, facing);
        let is_nearer = by_road.block.centre.distance(to) < trek.block.centre.distance(to);
        if is_nearer { by_road } else { trek }
    }

    /// Makes the move, and gives the enemy's generals and casters who fled from it.
    pub(crate) fn travel(&self, battle: &mut Battle, unit: UnitId, trek: &Trek) -> Vec<LeaderId> {
        battle[unit].moved |= !trek.legs.is_empty();
        self.put(battle, unit, trek.block)
    }

    pub(super) fn march(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        goal: (Point, Option<Angle>),
        share: i32,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let rate = self.roll_unit_rate(battle, unit, cx)?;
        let trek = self.route(battle, unit, goal, (rate, share));
        cx.tell(Weight::Story, || self.trek_in_words(battle, unit, &trek, Tense::Did));
        self.make_move(battle, unit, &trek, cx);
        Ok(())
    }

    /// Makes a move that is no charge, and notes the rules that it used.
    pub(super) fn make_move(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        trek: &Trek,
        cx: &mut Context,
    ) {
        let fled = self.travel(battle, unit, trek);
        self.note_trek(battle, unit, trek, cx);
        self.tell_flights(battle, &fled, cx);
    }

    pub(super) fn note_trek(&self, battle: &Battle, unit: UnitId, trek: &Trek, cx: &mut Context) {
        let made = |test: fn(&Leg) -> bool| trek.legs.iter().any(|(leg, _)| test(leg));
        let uses = [
            (Rule::Wheel, made(|leg| matches!(leg, Leg::Wheel(_)))),
            (Rule::FreeTurn, made(|leg| matches!(leg, Leg::Pivot(_)))),
            (Rule::TurnAbout, made(|leg| matches!(leg, Leg::About))),
            (Rule::Sidestep, made(|leg| matches!(leg, Leg::Go(edge, _) if *edge != Edge::Front))),
            (Rule::RoadMarch, trek.by_road),
            (Rule::SlowGoing, trek.hindered),
            (Rule::Crossing, trek.passed.has(Going::CROSSING)),
        ];
        for (rule, _) in uses.into_iter().filter(|(_, used)| *used) {
            self.note(cx, rule, battle, unit);
        }
    }

    /// Where it would stand in its other formation: on its front if there is room, or else on its
    /// middle or its rear.
    pub(crate) fn reformed(&self, battle: &Battle, unit: UnitId) -> Option<Block> {
        let (old, seat) = (battle[unit].block, battle[unit].seat);
        let new = self.footprint(&Unit { column: !battle[unit].column, ..battle[unit].clone() });
        let comes_no_nearer = |block: &Block| {
            let margin = |enemy: &Block| self.settings.keep_off.min(old.gap(enemy));
            self.enemy_blocks(battle, seat).all(|enemy| !block.crowds(&enemy, margin(&enemy)))
        };
        let places = [1, 0, -1].map(|side| new.advanced((old.depth - new.depth) / 2 * side));
        places.into_iter().find(|it| self.has_room(battle, Some(unit), it) && comes_no_nearer(it))
    }

    /// Says whether there was room to.
    pub(crate) fn change_formation(&self, battle: &mut Battle, unit: UnitId) -> bool {
        let Some(block) = self.reformed(battle, unit) else { return false };
        (battle[unit].column, battle[unit].moved) = (!battle[unit].column, true);
        self.put(battle, unit, block);
        true
    }

    pub(super) fn reform(&self, battle: &mut Battle, unit: UnitId, cx: &mut Context) {
        let formation = if battle[unit].column { "line" } else { "column" };
        if self.change_formation(battle, unit) {
            self.note(cx, Rule::Reform, battle, unit);
            cx.tell(Weight::Story, || format!("{} formed {formation}.", self.name(battle, unit)));
        } else {
            let name = || self.name(battle, unit);
            cx.tell(Weight::Story, || format!("{} had no room to form {formation}.", name()));
        }
    }

    /// The share of its move that turning about takes.
    pub(crate) fn about_share(&self, unit: &Unit) -> i32 {
        if self.kind(unit).is_light() { 0 } else { self.settings.manoeuvre_percent }
    }

    /// Such as `Red Pikes wheeled 20° left and advanced 4", stopped by the river.`
    pub(super) fn trek_in_words(
        &self,
        battle: &Battle,
        unit: UnitId,
        trek: &Trek,
        tense: Tense,
    ) -> String {
        let (wheel, turn) = (tense.verb("wheel", "wheeled"), tense.verb("turn", "turned"));
        let (advance, step) = (tense.verb("advance", "advanced"), tense.verb("step", "stepped"));
        let legs = trek.legs.iter().filter_map(|&(leg, _)| match leg {
            Leg::Wheel(degrees) if degrees < 0 => Some(format!("{wheel} {}° left", -degrees)),
            Leg::Wheel(degrees) => Some(format!("{wheel} {degrees}° right")),
            Leg::Pivot(_) => (trek.legs.len() == 1).then(|| turn.to_owned()),
            Leg::About => Some(format!("{turn} about")),
            Leg::Go(_, distance) if distance < Length::mils(50) => None,
            Leg::Go(Edge::Front, distance) => Some(format!("{advance} {}", inches(distance))),
            Leg::Go(Edge::Rear, distance) => Some(format!("{step} back {}", inches(distance))),
            Leg::Go(Edge::Left, distance) => Some(format!("{step} {} left", inches(distance))),
            Leg::Go(Edge::Right, distance) => Some(format!("{step} {} right", inches(distance))),
        });
        let moves = Some(listed(legs)).filter(|it| !it.is_empty());
        let ground = match (trek.by_road, trek.hindered) {
            (true, _) => " along the road",
            (_, true) if moves.is_some() => " through difficult ground",
            _ => "",
        };
        let stop = match trek.stop {
            None | Some(Stop::Spent) => String::new(),
            Some(Stop::Piece(who)) => format!(", stopped by {}", self.name(battle, who)),
            Some(Stop::River) => ", stopped by the river".to_owned(),
            Some(Stop::TableEdge) => ", stopped by the table's edge".to_owned(),
        };
        let moves = moves.unwrap_or_else(|| tense.verb("stand still", "stood still").to_owned());
        tense.sentence(&self.name(battle, unit), &format!("{moves}{ground}{stop}"))
    }
}

pub(super) fn turn_about(unit: &mut Unit) {
    (unit.block, unit.moved) = (unit.block.turned(180), true);
}
