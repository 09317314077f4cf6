//! Orders and edits that range from nearly right to nonsense.

use itertools::Itertools;
use sandtable_table::{Angle, Level, Place, Point};

use super::trial::Trial;
use crate::scene::Scene;
use crate::{
    Act, Edit, FeatureId, Filling, Luck, Offer, Order, PieceId, PromptId, Seat, Target, Viewer,
    random,
};

/// The things on the table, which make a wild order likelier to get past the first test of it.
pub(super) struct Stock {
    scene: Scene,
    table: Point,
}

pub(super) fn number(luck: &mut Luck) -> i64 {
    const EDGES: [i64; 9] =
        [i64::MIN, -1, 0, 255, 256, 65_535, i32::MAX as i64, u32::MAX as i64, i64::MAX];
    match luck.below(3) {
        0 => EDGES[luck.below(EDGES.len())],
        1 => luck.below(8) as i64,
        _ => luck.below(100) as i64,
    }
}

fn key(luck: &mut Luck) -> String {
    ["", "yes", "0", "¡no pasarán!"][luck.below(4)].to_owned()
}

impl Stock {
    pub(super) fn of(trial: &Trial) -> Self {
        Self {
            scene: trial.play.scene(Viewer::Umpire),
            table: trial.suite.scenario.backdrop().size,
        }
    }

    /// A sound order or a few acts drawn from the offers, with something spoilt.
    pub(super) fn order(&self, sound: &Order, offers: &[Offer], luck: &mut Luck) -> Order {
        let mut order = sound.clone();
        if luck.below(2) == 0 {
            order.acts = (0..=luck.below(3)).filter_map(|_| self.offered(offers, luck)).collect();
        }
        let at = luck.below(order.acts.len());
        match (luck.below(10), order.acts.get_mut(at)) {
            (0, _) => order.seat = Seat(number(luck) as u8),
            (1, _) => order.prompt = PromptId(order.prompt.0 ^ (1 << luck.below(32))),
            (2, _) => order.acts.reverse(),
            (3, Some(act)) => {
                let twice = act.clone();
                order.acts.push(twice);
            }
            (4, Some(_)) => drop(order.acts.remove(at)),
            (5, _) | (_, None) => order.acts.push(self.act(luck)),
            (_, Some(act)) => self.spoil(act, luck),
        }
        order
    }

    fn offered(&self, offers: &[Offer], luck: &mut Luck) -> Option<Act> {
        let offer = luck.pick(offers)?;
        let groups = random::groups(offer, luck);
        let group = luck.pick(&groups)?;
        Some(random::draw(offer, group, self.table, luck))
    }

    /// An act that has nothing to do with the prompt.
    fn act(&self, luck: &mut Luck) -> Act {
        let pieces = (0..luck.below(4)).map(|_| self.piece(luck)).collect();
        let facing = (luck.below(2) == 0).then(|| Angle::degrees(number(luck)));
        match luck.below(8) {
            0 => Act::Choose { key: key(luck), option: key(luck) },
            1 => Act::Number { key: key(luck), value: number(luck) },
            2 => Act::Pick { key: key(luck), pieces },
            3 => Act::Move { pieces, to: self.place(luck), facing },
            4 => Act::Target { pieces, target: self.target(luck), option: None },
            5 => Act::Text { key: key(luck), text: key(luck) },
            6 => Act::Draw { key: key(luck), pen: key(luck), points: self.points(luck) },
            _ => Act::Place { pieces, at: self.place(luck), facing },
        }
    }

    /// Changes one part of an act.
    fn spoil(&self, act: &mut Act, luck: &mut Luck) {
        match (act, luck.below(4)) {
            (Act::Choose { key: name, .. } | Act::Number { key: name, .. }, 0)
            | (Act::Pick { key: name, .. }, 0)
            | (Act::Choose { option: name, .. }, _) => *name = key(luck),
            (Act::Number { value, .. }, _) => *value = number(luck),
            (Act::Text { text, .. }, _) => *text = key(luck).repeat(luck.below(100)),
            (Act::Do { action, .. }, 0) => *action = key(luck),
            (Act::Do { with, .. }, _) => {
                let (at, wild) = (luck.below(with.len() + 1), self.filling(luck));
                with.splice(at..with.len().min(at + 1), [wild]);
            }
            (Act::Draw { pen, .. }, 0) => *pen = key(luck),
            (Act::Draw { points, .. }, 1) => points.extend(points.clone()),
            (Act::Draw { points, .. }, _) => *points = self.points(luck),
            (Act::Move { to: place, .. } | Act::Place { at: place, .. }, 0 | 1) => {
                *place = self.place(luck);
            }
            (Act::Target { target, .. }, 0) => *target = self.target(luck),
            (Act::Target { option, .. }, 1) => *option = Some(key(luck)),
            (
                Act::Pick { pieces, .. }
                | Act::Move { pieces, .. }
                | Act::Target { pieces, .. }
                | Act::Place { pieces, .. },
                _,
            ) => match luck.below(4) {
                0 => pieces.clear(),
                1 => pieces.extend(pieces.first().copied()),
                2 => *pieces = vec![self.piece(luck)],
                _ => pieces.push(self.piece(luck)),
            },
        }
    }

    fn filling(&self, luck: &mut Luck) -> Filling {
        match luck.below(6) {
            0 => Filling::Piece(self.piece(luck)),
            1 => Filling::Pieces((0..luck.below(4)).map(|_| self.piece(luck)).collect()),
            2 => Filling::Point(self.place(luck).point),
            3 => Filling::Facing(Some(Angle::degrees(number(luck)))),
            4 => Filling::Choice(key(luck)),
            _ => Filling::Number(number(luck)),
        }
    }

    pub(super) fn edit(&self, luck: &mut Luck) -> Edit {
        match luck.below(4) {
            0 => Edit::Move { piece: self.piece(luck), to: self.place(luck) },
            1 => Edit::Remove { piece: self.piece(luck) },
            2 => Edit::Restore { piece: self.absent_piece(luck), at: self.place(luck) },
            _ => {
                let own = self.scene.pieces.iter().flat_map(|piece| &piece.counters);
                let counters = Vec::from_iter(self.scene.counters.iter().chain(own));
                let counter = counters.get(luck.below(counters.len() + 1));
                let key = counter.map_or_else(|| key(luck), |counter| counter.key.clone());
                Edit::SetCounter { key, value: number(luck) }
            }
        }
    }

    /// Each kind of piece is as likely as any other, so that a lone hero is not lost in an army.
    fn piece(&self, luck: &mut Luck) -> PieceId {
        let kinds = self.scene.pieces.iter().map(|piece| (piece.symbol, piece.engaged));
        let kinds = Vec::from_iter(kinds.unique_by(|&(symbol, engaged)| (symbol as u8, engaged)));
        let Some(&kind) = kinds.get(luck.below(kinds.len() + 1)) else {
            return self.absent_piece(luck);
        };
        let alike = self.scene.pieces.iter().filter(|piece| (piece.symbol, piece.engaged) == kind);
        let alike: Vec<_> = alike.map(|piece| piece.id).collect();
        alike[luck.below(alike.len())]
    }

    /// A piece that has been lost or never was; now and then, any id at all.
    fn absent_piece(&self, luck: &mut Luck) -> PieceId {
        let present: Vec<_> = self.scene.pieces.iter().map(|piece| piece.id.0).sorted().collect();
        let beyond = present.last().map_or(0, |last| last.saturating_add(1));
        let absent: Vec<_> = (0..=beyond).filter(|id| present.binary_search(id).is_err()).collect();
        let lost = luck.pick(&absent).copied().filter(|_| luck.below(4) > 0);
        PieceId(lost.unwrap_or_else(|| number(luck) as u16))
    }

    fn target(&self, luck: &mut Luck) -> Target {
        match (luck.below(3), luck.pick(&self.scene.features)) {
            (0, Some(feature)) => Target::Feature(feature.id),
            (1, _) => Target::Feature(FeatureId(number(luck) as u32)),
            _ => Target::Piece(self.piece(luck)),
        }
    }

    fn points(&self, luck: &mut Luck) -> Vec<Point> {
        (0..luck.below(6)).map(|_| self.place(luck).point).collect()
    }

    /// On or beside a piece or a feature, anywhere on the table, on its very edge, or off it.
    fn place(&self, luck: &mut Luck) -> Place {
        let (width, depth) = (self.table.x.as_mils(), self.table.y.as_mils());
        let piece = luck.pick(&self.scene.pieces).map(|piece| piece.at.point);
        let feature = luck.pick(&self.scene.features).map(|feature| feature.to);
        let point = match (luck.below(6), piece, feature) {
            (0, Some(point), _) | (1, _, Some(point)) => point,
            (2, Some(point), _) => {
                let bearing = Angle::degrees(luck.below(360) as i64);
                point.ahead(bearing, sandtable_table::BASE)
            }
            (3, ..) => Point::mils(width * luck.below(2) as i32, depth * luck.below(2) as i32),
            (4, ..) => Point::mils(number(luck) as i32, number(luck) as i32),
            _ => Point::mils(luck.below(width as usize) as i32, luck.below(depth as usize) as i32),
        };
        Place { point, level: [Level::Ground, Level::Indoors, Level::Top][luck.below(3)] }
    }
}
