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

/// The side that is fired at.
pub(super) struct Enemy<'a> {
    battle: &'a Battle,
    side: Side,
    men: &'a Buckets,
}

impl Alamo {
    pub(super) fn enemy_of_seat<'a>(&self, battle: &'a Battle, seat: Seat) -> Enemy<'a> {
        let side = enemy_of(self.side_of(seat));
        Enemy { battle, side, men: self.targets(battle, side) }
    }

    pub(super) fn choose_targets(
        &self,
        battle: &Battle,
        seat: Seat,
        taste: Marksmanship,
    ) -> Vec<Act> {
        let enemy = self.enemy_of_seat(battle, seat);
        let (mut acts, mut serving) = (Vec::new(), Vec::new());
        for gun in battle.guns_of(seat).filter(|&gun| !battle.guns[gun].moved) {
            let Some(crew) = self.crew(battle, gun, |id| serving.contains(&id)) else { continue };
            let Some((target, option)) = self.aim_gun(battle, gun, &enemy, taste) else { continue };
            serving.extend(crew.into_iter().map(|(id, _)| id));
            acts.push(Act::Target { pieces: vec![battle.gun_piece(gun)], target, option });
        }
        let firers = self.musketeers(battle, seat).filter(|(id, _)| !serving.contains(id));
        let volleys = self.aim_muskets(firers, &enemy, taste);
        let muskets: usize = volleys.iter().map(|(_, firers)| firers.len()).sum();
        if self.side_of(seat) == TEXIAN || muskets >= self.settings.regulars_per_die {
            let volley =
                |((id, _), pieces)| Act::Target { pieces, target: Target::Piece(id), option: None };
            acts.extend(volleys.into_iter().map(volley));
        }
        acts
    }

    fn aim_gun(
        &self,
        battle: &Battle,
        gun: usize,
        enemy: &Enemy,
        taste: Marksmanship,
    ) -> Option<(Target, Option<String>)> {
        let (state, ground) = (battle.guns[gun], &self.map.ground);
        if self.side_of(state.seat) == MEXICAN {
            return Some((
                Target::Feature(self.passage_feature(self.door_ahead(battle, gun)?)),
                None,
            ));
        }
        let (id, spot) = self.cannon_target(state.spot, Some(state.facing), enemy, taste)?;
        let worth_it = taste.big_shot_at.filter(|_| state.big_shots > 0).is_some_and(|enough| {
            let mut crowd = 0;
            enemy.men.within(ground, spot, self.settings.loss_reach, |_, _, _| crowd += 1);
            crowd >= enough
        });
        Some((Target::Piece(id), worth_it.then(|| key::BIG_SHOT.to_owned())))
    }

    /// A man joins one of the last volleys if he can, since his neighbours made them.
    fn aim_muskets(
        &self,
        firers: impl Iterator<Item = Man>,
        enemy: &Enemy,
        taste: Marksmanship,
    ) -> Vec<(Man, Vec<PieceId>)> {
        let mut volleys: Vec<(Man, Vec<PieceId>)> = Vec::new();
        for (id, spot) in firers {
            let mut recent = volleys.iter_mut().rev().take(4);
            let joined = recent.find(|(target, firers)| {
                firers.len() < BIGGEST_VOLLEY && self.in_musket_shot(spot, target.1)
            });
            if let Some((_, firers)) = joined {
                firers.push(id);
            } else if let Some(target) = self.musket_target(spot, enemy, taste) {
                let mut firers = Vec::with_capacity(BIGGEST_VOLLEY);
                firers.push(id);
                volleys.push((target, firers));
            }
        }
        volleys
    }

    /// Of the shut doors that a gun can hit, the one that it points most nearly at.
    fn door_ahead(&self, battle: &Battle, gun: usize) -> Option<usize> {
        let (state, ground) = (battle.guns[gun], &self.map.ground);
        let bears = |spot| self.bears_on(state.spot, Some(state.facing), spot);
        let ahead = ground.point(state.spot).ahead(state.facing, Length::INCH);
        self.shut_doors(battle).filter(|&door| self.door_faces(door).any(bears)).min_by_key(
            |&door| {
                let face = self.map.passages[door].ends[0];
                ground.point(state.spot).toward(face, Length::INCH).distance(ahead)
            },
        )
    }

    /// The nearest enemy that a gun could hit, facing that way or, with no facing, once turned.
    pub(super) fn cannon_target(
        &self,
        from: Spot,
        facing: Option<Angle>,
        enemy: &Enemy,
        taste: Marksmanship,
    ) -> Option<Man> {
        let (range, patience) = (self.settings.cannon_range, taste.patience.saturating_mul(2));
        let nearest = |engaged| {
            let eligible = |spot| {
                self.is_engaged(enemy.battle, enemy.side, spot) == engaged
                    && self.is_before_gun(from, facing, spot)
            };
            self.nearest_seen(enemy.men, from, range, patience, eligible)
        };
        nearest(false).or_else(|| taste.into_melee[1].then(|| nearest(true))?)
    }

    pub(super) fn musket_target(
        &self,
        from: Spot,
        enemy: &Enemy,
        taste: Marksmanship,
    ) -> Option<Man> {
        let nearest = |engaged| {
            let eligible = |spot| self.is_engaged(enemy.battle, enemy.side, spot) == engaged;
            self.nearest_seen(enemy.men, from, self.settings.musket_range, taste.patience, eligible)
        };
        nearest(false).or_else(|| taste.into_melee[0].then(|| nearest(true))?)
    }

    fn nearest_seen(
        &self,
        men: &Buckets,
        from: Spot,
        range: Length,
        patience: usize,
        eligible: impl Fn(Spot) -> bool,
    ) -> Option<Man> {
        let ground = &self.map.ground;
        let worth_a_look = |spot| ground.might_see(from, spot) && eligible(spot);
        let found = men
            .nearest_first(ground, from, range, worth_a_look)
            .take(patience)
            .find(|&(_, spot)| ground.sees(from, spot));
        found.map(|(id, spot)| (PieceId(id), spot))
    }
}
