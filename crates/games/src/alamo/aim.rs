//! Choosing targets: the standing order for fire, which the bots use too.

use sandtable_engine::{Act, PieceId, Seat, Side, Target};
use sandtable_table::{Angle, Buckets, Length, Spot};

use super::Alamo;
use super::battle::{Battle, MEXICAN, Man, TEXIAN, enemy_of};
use super::orders::key;

/// So many muskets on one target, and the next man looks for another.
const BIGGEST_VOLLEY: usize = 16;

/// How a seat likes to shoot.
#[derive(Clone, Copy)]
pub(super) struct Marksmanship {
    /// Whether to fire muskets, and cannon, into a melee when there is no other target.
    pub into_melee: [bool; 2],
    /// How many enemies must be near the target for a big shot; none to keep them.
    pub big_shot_at: Option<usize>,
    /// How many enemies a man looks at before he gives up.
    pub patience: usize,
}

impl Marksmanship {
    /// Everyone fires at the nearest enemy that is not in a melee.
    pub(super) const STANDING: Self =
        Self { into_melee: [false; 2], big_shot_at: None, patience: usize::MAX };
}

/// One seat's search for targets.
pub(super) struct Aim<'a> {
    alamo: &'a Alamo,
    battle: &'a Battle,
    seat: Seat,
    taste: Marksmanship,
    /// The side that is fired at, and its men.
    enemy: Side,
    men: &'a Buckets,
}

impl<'a> Aim<'a> {
    pub(super) fn new(
        alamo: &'a Alamo,
        battle: &'a Battle,
        seat: Seat,
        taste: Marksmanship,
    ) -> Self {
        let enemy = enemy_of(alamo.side_of(seat));
        Self { alamo, battle, seat, taste, enemy, men: alamo.targets(battle, enemy) }
    }

    pub(super) fn choose_targets(&self) -> Vec<Act> {
        let Self { alamo, battle, seat, .. } = *self;
        let (mut acts, mut serving) = (Vec::new(), Vec::new());
        for gun in battle.guns_of(seat).filter(|&gun| !battle.guns[gun].moved) {
            let Some(crew) = alamo.crew(battle, gun, |id| serving.contains(&id)) else { continue };
            let Some((target, option)) = self.aim_gun(gun) else { continue };
            serving.extend(crew.into_iter().map(|(id, _)| id));
            acts.push(Act::Target { pieces: vec![battle.gun_piece(gun)], target, option });
        }
        let firers = alamo.musketeers(battle, seat).filter(|(id, _)| !serving.contains(id));
        let volleys = self.aim_muskets(firers);
        let muskets: usize = volleys.iter().map(|(_, firers)| firers.len()).sum();
        if self.enemy == MEXICAN || muskets >= alamo.settings.regulars_per_die {
            let volley =
                |((id, _), pieces)| Act::Target { pieces, target: Target::Piece(id), option: None };
            acts.extend(volleys.into_iter().map(volley));
        }
        acts
    }

    fn aim_gun(&self, gun: usize) -> Option<(Target, Option<String>)> {
        let (alamo, state) = (self.alamo, self.battle.guns[gun]);
        if self.enemy == TEXIAN {
            return Some((Target::Feature(alamo.passage_feature(self.door_ahead(gun)?)), None));
        }
        let (id, spot) = self.cannon_target(state.spot, Some(state.facing))?;
        let enough = self.taste.big_shot_at.filter(|_| state.big_shots > 0);
        let worth_it = enough.is_some_and(|enough| {
            let (ground, mut crowd) = (&alamo.map.ground, 0);
            self.men.within(ground, spot, alamo.settings.loss_reach, |_, _, _| crowd += 1);
            crowd >= enough
        });
        Some((Target::Piece(id), worth_it.then(|| key::BIG_SHOT.to_owned())))
    }

    /// A man joins one of the last volleys if he can, since his neighbours made them.
    fn aim_muskets(&self, firers: impl Iterator<Item = Man>) -> Vec<(Man, Vec<PieceId>)> {
        let mut volleys: Vec<(Man, Vec<PieceId>)> = Vec::new();
        for (id, spot) in firers {
            let mut recent = volleys.iter_mut().rev().take(4);
            let joined = recent.find(|(target, firers)| {
                firers.len() < BIGGEST_VOLLEY && self.alamo.in_musket_shot(spot, target.1)
            });
            if let Some((_, firers)) = joined {
                firers.push(id);
            } else if let Some(target) = self.musket_target(spot) {
                let mut firers = Vec::with_capacity(BIGGEST_VOLLEY);
                firers.push(id);
                volleys.push((target, firers));
            }
        }
        volleys
    }

    /// Of the shut doors that a gun can hit, the one that it points most nearly at.
    fn door_ahead(&self, gun: usize) -> Option<usize> {
        let (alamo, state) = (self.alamo, self.battle.guns[gun]);
        let bears = |spot| alamo.bears_on(state.spot, Some(state.facing), spot);
        let from = alamo.map.ground.point(state.spot);
        let ahead = from.ahead(state.facing, Length::INCH);
        let doors = alamo.shut_doors(self.battle).filter(|&door| alamo.door_faces(door).any(bears));
        doors.min_by_key(|&door| {
            from.toward(alamo.map.passages[door].ends[0], Length::INCH).distance(ahead)
        })
    }

    /// The nearest enemy that a gun could hit, facing that way or, with no facing, once turned.
    pub(super) fn cannon_target(&self, from: Spot, facing: Option<Angle>) -> Option<Man> {
        let Self { alamo, battle, enemy, taste, .. } = *self;
        let (range, patience) = (alamo.settings.cannon_range, taste.patience.saturating_mul(2));
        let nearest = |engaged| {
            let eligible = |spot| {
                alamo.is_engaged(battle, enemy, spot) == engaged
                    && alamo.is_before_gun(from, facing, spot)
            };
            self.nearest_seen(from, range, patience, eligible)
        };
        nearest(false).or_else(|| taste.into_melee[1].then(|| nearest(true))?)
    }

    pub(super) fn musket_target(&self, from: Spot) -> Option<Man> {
        let Self { alamo, battle, enemy, taste, .. } = *self;
        let nearest = |engaged| {
            let eligible = |spot| alamo.is_engaged(battle, enemy, spot) == engaged;
            self.nearest_seen(from, alamo.settings.musket_range, taste.patience, eligible)
        };
        nearest(false).or_else(|| taste.into_melee[0].then(|| nearest(true))?)
    }

    fn nearest_seen(
        &self,
        from: Spot,
        range: Length,
        patience: usize,
        eligible: impl Fn(Spot) -> bool,
    ) -> Option<Man> {
        let ground = &self.alamo.map.ground;
        let might_see = ground.might_see(from);
        // One who never gives up need not count those whom he cannot see.
        let worth_a_look = |spot| {
            might_see(spot) && eligible(spot) && (patience < usize::MAX || ground.sees(from, spot))
        };
        let nearest = self.men.nearest_first(ground, from, range, worth_a_look);
        let found = nearest.take(patience).find(|&(_, spot)| ground.sees(from, spot));
        found.map(|(id, spot)| (PieceId(id), spot))
    }
}
