//! Scenes and their changes, and how much of them each audience sees.
//!
//! A game keeps one scene that everyone may see and, for each side, the few changes that make it
//! into that side's own. Every route to a browser passes through [`Sides`].

use std::collections::BTreeMap;
use std::mem;

use itertools::Itertools;
use sandtable_engine::scene::{Feature, Piece, Scene};
use sandtable_engine::{Event, FeatureId, PieceId, Play, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::protocol::{Frame, SceneChange};

/// The sides whose secrets somebody may know.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(Vec<Side>);

impl Sides {
    pub(crate) fn of(sides: impl IntoIterator<Item = Side>) -> Self {
        Self(sides.into_iter().sorted_unstable().dedup().collect())
    }

    pub(crate) fn all(count: usize) -> Self {
        Self::of((0..=u8::MAX).take(count).map(Side))
    }

    pub(crate) fn events(&self, events: &[Event]) -> Vec<Event> {
        let told = |event: &&Event| event.only.is_none_or(|side| self.0.contains(&side));
        events.iter().filter(told).cloned().collect()
    }

    fn secrets<'a>(&self, all: &'a [SceneChange]) -> impl Iterator<Item = &'a SceneChange> {
        self.0.iter().filter_map(|side| all.get(side.index())).filter(|it| !it.is_empty())
    }
}

/// A frame as it is kept: with the public change, every side's events, and every side's secrets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FullFrame {
    pub(crate) frame: Frame,
    /// For each side, what makes the public scene after this frame into its own.
    pub(crate) secrets: Vec<SceneChange>,
}

impl FullFrame {
    /// Drops whatever `sides` may not know.
    pub(crate) fn censor(&mut self, sides: &Sides) {
        self.frame.events = sides.events(&self.frame.events);
        for (side, secret) in (0..=u8::MAX).zip(&mut self.secrets) {
            if !sides.0.contains(&Side(side)) {
                *secret = SceneChange::default();
            }
        }
    }
}

/// The table at one moment, for every audience.
#[derive(Clone, Default)]
pub(crate) struct Picture {
    public: Sheet,
    pub(crate) secrets: Vec<SceneChange>,
}

impl Picture {
    pub(crate) fn of(play: &dyn Play, sides: usize) -> Self {
        let scene = play.scene(Viewer::Spectator);
        let public = Sheet::from(scene.clone());
        let secret = |&side: &Side| match play.scene(Viewer::Side(side)) {
            own if own == scene => SceneChange::default(),
            own => public.change_to(&own.into()),
        };
        Self { secrets: Sides::all(sides).0.iter().map(secret).collect(), public }
    }

    pub(crate) fn public_change_to(&self, next: &Self) -> SceneChange {
        self.public.change_to(&next.public)
    }

    pub(crate) fn advance(&mut self, full: &FullFrame) {
        self.public.apply(&full.frame.change);
        self.secrets.clone_from(&full.secrets);
    }

    pub(crate) fn scene(&self, sides: &Sides) -> Scene {
        let Sheet { features, pieces, lists } = self.sheet(sides);
        let (features, pieces) = (features.into_values(), pieces.into_values());
        Scene { features: features.collect(), pieces: pieces.collect(), ..lists }
    }

    /// The frame that follows this picture, as `sides` see it.
    pub(crate) fn next_frame(&self, full: &FullFrame, sides: &Sides) -> Frame {
        let secret = sides.secrets(&self.secrets).chain(sides.secrets(&full.secrets)).next();
        let change = if secret.is_none() {
            full.frame.change.clone()
        } else {
            let mut next = self.clone();
            next.advance(full);
            self.sheet(sides).change_to(&next.sheet(sides))
        };
        let (stage, events) = (full.frame.stage.clone(), sides.events(&full.frame.events));
        Frame { stage, change, events, ..full.frame }
    }

    fn sheet(&self, sides: &Sides) -> Sheet {
        let mut sheet = self.public.clone();
        sides.secrets(&self.secrets).for_each(|secret| sheet.apply(secret));
        sheet
    }
}

/// A scene, by id.
#[derive(Clone, Default)]
struct Sheet {
    features: BTreeMap<FeatureId, Feature>,
    pieces: BTreeMap<PieceId, Piece>,
    /// The rest of the scene, whose things have no ids and change a list at a time.
    lists: Scene,
}

impl From<Scene> for Sheet {
    fn from(mut lists: Scene) -> Self {
        let (features, pieces) = (mem::take(&mut lists.features), mem::take(&mut lists.pieces));
        Self {
            features: features.into_iter().map(|feature| (feature.id, feature)).collect(),
            pieces: pieces.into_iter().map(|piece| (piece.id, piece)).collect(),
            lists,
        }
    }
}

impl Sheet {
    fn change_to(&self, next: &Self) -> SceneChange {
        let features = next.features.values().filter(|it| self.features.get(&it.id) != Some(it));
        let mut change = SceneChange {
            gone: missing(&self.pieces, &next.pieces),
            features: features.cloned().collect(),
            gone_features: missing(&self.features, &next.features),
            counters: renewed(&self.lists.counters, &next.lists.counters),
            terrain: renewed(&self.lists.terrain, &next.lists.terrain),
            guides: renewed(&self.lists.guides, &next.lists.guides),
            notices: renewed(&self.lists.notices, &next.lists.notices),
            prizes: renewed(&self.lists.prizes, &next.lists.prizes),
            holdings: renewed(&self.lists.holdings, &next.lists.holdings),
            ..SceneChange::default()
        };
        for piece in next.pieces.values() {
            match self.pieces.get(&piece.id) {
                Some(old) if old == piece => {}
                Some(old) if has_only_moved(old, piece) => {
                    change.moved.push((piece.id, piece.at.point.x, piece.at.point.y));
                }
                _ => change.pieces.push(piece.clone()),
            }
        }
        change
    }

    fn apply(&mut self, change: &SceneChange) {
        self.pieces.extend(change.pieces.iter().map(|piece| (piece.id, piece.clone())));
        for &(id, x, y) in &change.moved {
            if let Some(piece) = self.pieces.get_mut(&id) {
                (piece.at.point.x, piece.at.point.y) = (x, y);
            }
        }
        change.gone.iter().for_each(|id| drop(self.pieces.remove(id)));
        self.features.extend(change.features.iter().map(|feature| (feature.id, feature.clone())));
        change.gone_features.iter().for_each(|id| drop(self.features.remove(id)));
        renew(&mut self.lists.counters, change.counters.as_deref());
        renew(&mut self.lists.terrain, change.terrain.as_deref());
        renew(&mut self.lists.guides, change.guides.as_deref());
        renew(&mut self.lists.notices, change.notices.as_deref());
        renew(&mut self.lists.prizes, change.prizes.as_deref());
        renew(&mut self.lists.holdings, change.holdings.as_deref());
    }
}

fn renewed<T: Clone + PartialEq>(before: &[T], after: &[T]) -> Option<Vec<T>> {
    (before != after).then(|| after.to_vec())
}

fn renew<T: Clone>(list: &mut Vec<T>, renewed: Option<&[T]>) {
    if let Some(renewed) = renewed {
        renewed.clone_into(list);
    }
}

fn missing<K: Copy + Ord, V>(before: &BTreeMap<K, V>, after: &BTreeMap<K, V>) -> Vec<K> {
    before.keys().filter(|id| !after.contains_key(id)).copied().collect()
}

fn has_only_moved(old: &Piece, new: &Piece) -> bool {
    old.at.level == new.at.level && *new == Piece { at: new.at, ..old.clone() }
}

impl SceneChange {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
