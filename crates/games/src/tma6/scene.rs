//! What there is to draw.

use sandtable_engine::scene::{Counter, Piece, Scene, Stands, Symbol};
use sandtable_table::Length;

use super::Tma6;
use super::battle::{Battle, LeaderId, SIDES, UnitId, piece};
use super::ground::clamped;
use super::scenario::{Armour, Kind, Skill};
use super::words::{capital, counted, side_key};

/// The key of a caster's counter of points.
pub(super) fn points_key(caster: LeaderId) -> String {
    format!("points.{}", piece(caster).0)
}

/// The key of a unit's counter of hits.
pub(super) fn hits_key(unit: UnitId) -> String {
    format!("hits.{}", piece(unit).0)
}

impl Tma6 {
    pub(super) fn picture(&self, battle: &Battle) -> Scene {
        let routed = SIDES.map(|seat| Counter {
            key: format!("routed.{}", side_key(seat)),
            label: "Units routed".to_owned(),
            seat: Some(seat),
            value: self.routed(battle, seat),
            goals: vec![self.breaking_point(seat)],
        });
        let points =
            battle.living().filter(|&it| battle[it].caster.is_some()).map(|caster| Counter {
                key: points_key(caster),
                label: format!("{}'s points", self.short_name(battle, caster)),
                seat: Some(battle[caster].seat),
                value: battle[caster].points,
                goals: Vec::new(),
            });
        Scene {
            pieces: self.pieces(battle),
            counters: routed.into_iter().chain(points).collect(),
            ..Scene::default()
        }
    }

    pub(super) fn pieces(&self, battle: &Battle) -> Vec<Piece> {
        let units = battle.standing().map(|unit| self.unit_piece(battle, unit));
        units.chain(battle.living().map(|leader| self.leader_piece(battle, leader))).collect()
    }

    fn unit_piece(&self, battle: &Battle, id: UnitId) -> Piece {
        let (unit, block) = (&battle[id], battle[id].block);
        let count = self.stands_left(unit) as u8;
        let (files, ranks) = if unit.column { (1, count) } else { (count, 1) };
        Piece {
            facing: Some(block.facing),
            width: block.width,
            depth: block.depth,
            engaged: battle.is_engaged(id),
            stands: (self.kind(unit) != Kind::Monster).then_some(Stands { files, ranks }),
            notes: self.unit_notes(battle, id),
            counters: vec![Counter {
                key: hits_key(id),
                label: "Hits".to_owned(),
                seat: Some(unit.seat),
                value: unit.hits,
                goals: vec![self.settings.rout_hits],
            }],
            ..Piece::new(
                piece(id),
                self.short_name(battle, id),
                unit.seat,
                self.troop(unit).symbol,
                block.centre,
            )
        }
    }

    /// What has happened to it comes first, and then what it is.
    fn unit_notes(&self, battle: &Battle, id: UnitId) -> Vec<String> {
        let (unit, (skill, armour)) = (&battle[id], self.own_quality(battle, id));
        let quality =
            |words, bewitched| capital(words) + if bewitched { ", by a spell" } else { "" };
        let notes = [
            (unit.hits > 0).then(|| counted(unit.hits, "hit")),
            unit.hasted.then(|| "Hasted".to_owned()),
            (unit.slower > Length::ZERO).then(|| "Slowed".to_owned()),
            ((unit.skill, skill) != (Skill::Average, Skill::Average))
                .then(|| quality(unit.skill.words(), unit.skill != skill)),
            ((unit.armour, armour) != (Armour::None, Armour::None))
                .then(|| quality(unit.armour.words(), unit.armour != armour)),
            self.weapon(battle, id).map(|weapon| format!("{}, {}\"", weapon.name, weapon.range)),
            self.troop(unit).platoon_fire.then(|| "Platoon fire".to_owned()),
            unit.column.then(|| "In column".to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Those who have joined a unit are drawn smaller, in a row behind its flag.
    fn leader_piece(&self, battle: &Battle, id: LeaderId) -> Piece {
        let (leader, mut size, mut at) = (&battle[id], self.settings.stand_size, battle[id].at);
        let mut notes: Vec<_> =
            leader.caster.map(|_| counted(leader.points, "point")).into_iter().collect();
        if let Some(unit) = leader.with {
            let company = battle.living().filter(|&it| battle[it].with == leader.with);
            let (count, nth) =
                (company.clone().count() as i32, company.filter(|&it| it < id).count() as i32);
            let (block, table) = (battle[unit].block, self.ground.size);
            size = size * 4 / 5;
            at = clamped(
                block.point(size * (2 * nth + 1 - count) / 2, -(block.depth + size) / 2),
                table,
            );
            notes.push(format!("With {}", self.short_name(battle, unit)));
        }
        let symbol = if leader.caster.is_some() { Symbol::Caster } else { Symbol::General };
        Piece {
            width: size,
            depth: size,
            engaged: leader.with.is_some_and(|unit| battle.is_engaged(unit)),
            notes,
            ..Piece::new(piece(id), self.short_name(battle, id), leader.seat, symbol, at)
        }
    }
}
