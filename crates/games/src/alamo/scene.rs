//! What there is to draw.

use sandtable_engine::scene::{Counter, Feature, Look, Piece, Scene, Symbol};
use sandtable_engine::{FeatureId, PieceId, Seat};
use sandtable_table::{BASE, Length, Point, Spot};
use sandtable_text::words::capital;

use super::battle::{Battle, Rank, TEXIAN};
use super::scenario::{Calibre, PassageKind};
use super::{Alamo, View};

/// Casualty markers lie in rows of this many along the table's edge, this far apart.
const MARKERS_IN_A_ROW: usize = 10;
const MARKER_SPACING: Length = Length::mils(800);

/// More markers than this for one column are counted, but not drawn.
const MOST_MARKERS_DRAWN: usize = 100;

impl Alamo {
    /// Passages are the first features, then flags, then casualty markers.
    pub(super) fn passage_feature(&self, passage: usize) -> FeatureId {
        FeatureId(passage as u32)
    }

    pub(super) fn picture(&self, view: &View) -> Scene {
        let battle = view.open;
        let pieces = (0..(battle.figures.len() + battle.guns.len()) as u16).map(PieceId);
        let mut pieces: Vec<_> =
            pieces.filter_map(|id| Some(self.piece(battle, id, battle.spot_of(id)?))).collect();
        let room = view.secret(TEXIAN).and_then(|secret| secret.bowies_room);
        if let (Some(bowie), Some(room), true) = (self.bowie(), room, self.is_bowie_hidden(battle))
        {
            let bed = self.bed_in(battle, room).unwrap_or_else(|| self.map.middle(room));
            pieces.push(Piece { hidden: true, engaged: false, ..self.piece(battle, bowie, bed) });
        }
        let features = self
            .passage_features(battle)
            .chain(self.flag_features(battle))
            .chain(self.marker_features(battle));
        Scene {
            features: features.collect(),
            pieces,
            counters: self.counters(battle),
            ..Scene::default()
        }
    }

    /// Its name as it stands alone, such as "Sapper".
    pub(super) fn piece_label(&self, battle: &Battle, id: PieceId) -> String {
        let name = self.piece_name(battle, id);
        capital(["a ", "an "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name))
    }

    fn piece(&self, battle: &Battle, id: PieceId, spot: Spot) -> Piece {
        let (seat, at) = (battle.owner_of(id).unwrap_or_default(), self.map.ground.place(spot));
        let plain = Piece {
            width: BASE,
            depth: BASE,
            ..Piece::new(id, self.piece_label(battle, id), seat, Symbol::Gun, at)
        };
        if let Some(gun) = battle.gun_of(id) {
            // A gun takes one spot, but a heavy one's barrel overhangs it.
            let depth =
                if self.calibre(gun, false) == Calibre::Light { BASE * 3 / 2 } else { BASE * 2 };
            return Piece { facing: Some(battle.guns[gun].facing), depth, ..plain };
        }
        let figure = battle.figure(id);
        let symbol = match figure.rank {
            Rank::Texian | Rank::Regular => Symbol::Soldier,
            Rank::Tennessean => Symbol::Marksman,
            Rank::Hero => Symbol::Hero,
            Rank::Officer => Symbol::Officer,
            Rank::Sapper => Symbol::Engineer,
        };
        let engaged = self.is_engaged(battle, figure.rank.side(), spot);
        Piece { symbol, unit: Some(figure.unit).filter(|&unit| unit > 0), engaged, ..plain }
    }

    fn passage_features(&self, battle: &Battle) -> impl Iterator<Item = Feature> {
        self.map.passages.iter().zip(&battle.ways).enumerate().filter_map(
            |(index, (passage, way))| {
                let look = match (passage.kind, way.open) {
                    (PassageKind::Ladder, false) | (PassageKind::UnfinishedWall, _) => return None,
                    (PassageKind::Ladder, true) => Look::Ladder,
                    (PassageKind::Door, false) => Look::Door,
                    (PassageKind::Gate, false) => Look::Gate,
                    (PassageKind::Door | PassageKind::Gate | PassageKind::Breach, _) => {
                        Look::Breach
                    }
                    (PassageKind::Window, _) => Look::Window,
                    (PassageKind::Stairs, _) => Look::Stairs,
                    (PassageKind::Ramp, _) => Look::Ramp,
                };
                let (id, name, [from, to]) = (
                    self.passage_feature(index),
                    capital(&self.map.passage_name(index)),
                    passage.ends,
                );
                Some(Feature { id, name, look, from, to, width: passage.width, seat: way.ladder })
            },
        )
    }

    fn flag_features(&self, battle: &Battle) -> impl Iterator<Item = Feature> {
        let flags = (self.map.passages.len()..).zip(&self.map.flags).zip(&battle.flags);
        flags.map(|((id, flag), &seat)| {
            let look = if seat.is_some() { Look::FallenFlag } else { Look::Flag };
            let at = self.map.ground.point(flag.spot);
            Feature { width: BASE * 2, ..standing(id, capital(&flag.name), look, at, seat) }
        })
    }

    /// Each column's markers lie beside its corner, clear of the ground where it comes on.
    fn marker_features(&self, battle: &Battle) -> impl Iterator<Item = Feature> {
        let (first, size) = (self.map.passages.len() + self.map.flags.len(), self.backdrop.size);
        let inward = |from: Length, side: Length, gap: Length| {
            if from * 2 < side { from + gap } else { from - gap }
        };
        let columns = self.map.corners.iter().zip(&battle.columns).enumerate();
        columns.flat_map(move |(column, (corner, counts))| {
            let (Point { x, y }, seat) = (corner.point, Some(self.forces.seat_of(column)));
            (0..counts.markers.min(MOST_MARKERS_DRAWN)).map(move |nth| {
                let (place, row) = (nth % MARKERS_IN_A_ROW, nth / MARKERS_IN_A_ROW);
                let across = self.settings.deploy_reach + MARKER_SPACING * (place as i32 + 1);
                let down = MARKER_SPACING * row as i32 + BASE;
                let at = Point::new(inward(x, size.x, across), inward(y, size.y, down));
                let id = first + column * MOST_MARKERS_DRAWN + nth;
                standing(id, "Casualty marker".to_owned(), Look::Casualty, at, seat)
            })
        })
    }

    pub(super) fn counters(&self, battle: &Battle) -> Vec<Counter> {
        let (settings, texians) = (&self.settings, self.army(battle, TEXIAN).count());
        let victories = [settings.minor_victory, settings.major_victory];
        let mut counters = vec![
            counter("markers".into(), "Casualty markers", battle.markers(), &victories),
            counter("garrison".into(), "Texians left", texians, &[]),
        ];
        if settings.hold_until_turn > 0 {
            let left = (settings.hold_until_turn + 1).saturating_sub(battle.turn.max(1) as usize);
            counters.push(counter("turns_left".into(), "Turns to hold out", left, &[]));
        }
        for (at, (column, counts)) in self.forces.columns.iter().zip(&battle.columns).enumerate() {
            let own = column_counter(&column.key, self.forces.seat_of(at));
            counters.extend([
                own("markers", "Markers", counts.markers, &[settings.reserve_roll_markers]),
                Counter { value: counts.points, ..own("vp", "Points", 0, &[]) },
            ]);
            let has_ladders = self.forces.strengths[at].ladders + counts.ladders > 0;
            counters.extend(has_ladders.then(|| own("ladders", "Ladders", counts.ladders, &[])));
            counters.push(own("waiting", "Units waiting", counts.waiting, &[]));
        }
        let guns = self.forces.guns.iter().zip(&battle.guns).enumerate();
        for (at, (gun, state)) in guns.filter(|it| it.1.0.calibre == Calibre::EighteenPounder) {
            let label = format!("Big shots of {}", gun.name);
            counters.push(counter(format!("big_shots.{at}"), &label, state.big_shots, &[]));
        }
        counters
    }
}

/// A feature that stands on one base.
fn standing(id: usize, name: String, look: Look, at: Point, seat: Option<Seat>) -> Feature {
    Feature { id: FeatureId(id as u32), name, look, from: at, to: at, width: BASE, seat }
}

/// A counter that is no seat's.
pub(super) fn counter(key: String, label: &str, value: usize, goals: &[usize]) -> Counter {
    let goals = goals.iter().map(|&goal| goal as i64).collect();
    Counter { key, label: label.to_owned(), seat: None, value: value as i64, goals }
}

/// Makes the counters of the column with this key.
pub(super) fn column_counter(
    key: &str,
    seat: Seat,
) -> impl Fn(&str, &str, usize, &[usize]) -> Counter {
    move |what, label, value, goals| Counter {
        seat: Some(seat),
        ..counter(format!("{what}.{key}"), label, value, goals)
    }
}
