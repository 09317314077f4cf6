//! What there is to draw.

use sandtable_engine::scene::{Counter, Feature, Look, Piece, Scene, Symbol};
use sandtable_engine::{FeatureId, PieceId};
use sandtable_table::{BASE, Length, Point, Spot};
use sandtable_text::words::capital;

use super::battle::{Battle, Rank, TEXIAN};
use super::scenario::{Calibre, PassageKind};
use super::{Alamo, View};

/// Casualty markers lie in rows of this many along the table's edge, this far apart.
const MARKERS_IN_A_ROW: usize = 10;
const MARKER_SPACING: Length = Length::mils(800);

/// More markers than this for one column are counted_as, but not drawn.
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
        (self.map.passages.len()..).zip(&self.map.flags).zip(&battle.flags).map(
            |((id, flag), &seat)| {
                let (at, look) = (
                    self.map.ground.point(flag.spot),
                    if seat.is_some() { Look::FallenFlag } else { Look::Flag },
                );
                Feature {
                    id: FeatureId(id as u32),
                    name: capital(&flag.name),
                    look,
                    from: at,
                    to: at,
                    width: BASE * 2,
                    seat,
                }
            },
        )
    }

    /// Each column's markers lie beside its corner, clear of the ground where it comes on.
    fn marker_features(&self, battle: &Battle) -> impl Iterator<Item = Feature> {
        let (first, size) = (self.map.passages.len() + self.map.flags.len(), self.backdrop.size);
        let inward = |from: Length, side: Length, gap: Length| {
            if from * 2 < side { from + gap } else { from - gap }
        };
        self.map.corners.iter().zip(&battle.columns).enumerate().flat_map(
            move |(column, (corner, counts))| {
                (0..counts.markers.min(MOST_MARKERS_DRAWN)).map(move |nth| {
                    let (place, row) =
                        ((nth % MARKERS_IN_A_ROW) as i32, (nth / MARKERS_IN_A_ROW) as i32);
                    let at = Point::new(
                        inward(
                            corner.point.x,
                            size.x,
                            self.settings.deploy_reach + MARKER_SPACING * (place + 1),
                        ),
                        inward(corner.point.y, size.y, MARKER_SPACING * row + BASE),
                    );
                    let (id, seat) = (
                        FeatureId((first + column * MOST_MARKERS_DRAWN + nth) as u32),
                        Some(self.forces.seat_of(column)),
                    );
                    Feature {
                        id,
                        name: "Casualty marker".to_owned(),
                        look: Look::Casualty,
                        from: at,
                        to: at,
                        width: BASE,
                        seat,
                    }
                })
            },
        )
    }

    pub(super) fn counters(&self, battle: &Battle) -> Vec<Counter> {
        let settings = &self.settings;
        let counter = |key: String, label: &str, seat, value: i64, goals: &[usize]| Counter {
            key,
            label: label.to_owned(),
            seat,
            value,
            goals: goals.iter().map(|&goal| goal as i64).collect(),
        };
        let victories = [settings.minor_victory, settings.major_victory];
        let mut counters = vec![
            counter(
                "markers".into(),
                "Casualty markers",
                None,
                battle.markers() as i64,
                &victories,
            ),
            counter(
                "garrison".into(),
                "Texians left",
                None,
                self.army(battle, TEXIAN).count() as i64,
                &[],
            ),
        ];
        for (column, (command, counts)) in
            self.forces.columns.iter().zip(&battle.columns).enumerate()
        {
            let (seat, key) =
                (Some(self.forces.seat_of(column)), |what: &str| format!("{what}.{}", command.key));
            counters.extend([
                counter(
                    key("markers"),
                    "Markers",
                    seat,
                    counts.markers as i64,
                    &[settings.reserve_roll_markers],
                ),
                counter(key("vp"), "Points", seat, counts.points, &[]),
                counter(key("ladders"), "Ladders", seat, counts.ladders as i64, &[]),
                counter(key("waiting"), "Units waiting", seat, counts.waiting as i64, &[]),
            ]);
        }
        for (gun, spec) in self
            .forces
            .guns
            .iter()
            .enumerate()
            .filter(|(_, gun)| gun.calibre == Calibre::EighteenPounder)
        {
            let (label, state) = (format!("Big shots of {}", spec.name), battle.guns[gun]);
            counters.push(counter(
                format!("big_shots.{gun}"),
                &label,
                None,
                state.big_shots as i64,
                &[],
            ));
        }
        counters
    }
}
