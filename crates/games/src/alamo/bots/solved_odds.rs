//! What a bot knows before the game: the odds of the rolls, and the lie of the land.

use sandtable_engine::{CERTAIN, Rulebook, Side};
use sandtable_table::{Length, RegionId, Spot};

use super::patches::Patches;
use crate::alamo::aim::Marksmanship;
use crate::alamo::battle::TEXIAN;
use crate::alamo::doors::Batterer;
use crate::alamo::scenario::{Bout, Calibre, Forces, Map, PassageKind, Quality, Rolls};

/// Melee bonuses beyond this are taken to be this.
const MOST_BONUS: usize = 4;

/// More Sappers than this never go to one door.
const MOST_SAPPERS: i64 = 4;

/// How many enemies a man looks at for a target.
const PATIENCE: usize = 8;

/// A wall is weighed up in stretches of this length.
const STRETCH: Length = Length::inches(2);

/// Chances and means are in parts of [`CERTAIN`].
pub(crate) struct SolvedOdds {
    /// By the Texian's bonus and the Mexican's: the chance that each of them dies.
    bouts: [[[i64; 2]; MOST_BONUS + 1]; MOST_BONUS + 1],
    /// For each side's muskets, and for cannon: the enemies and the friends hit in a melee.
    into_melee: [[i64; 2]; 3],
    big_shot: i64,
    /// Whether Mexican muskets kill enough to be worth halting for.
    pub(super) muskets_tell: bool,
    /// The fewest Sappers who make a breach likely, or as likely as it gets.
    pub(super) sappers_for_a_door: usize,
    /// Whether a leader has any chance to man a gun.
    pub(super) guns_can_be_manned: bool,
    /// For each region, the lanes that end in it.
    pub(super) posts: Vec<Vec<Post>>,
    /// One lane for each [`STRETCH`] of the ways in from the open field.
    pub(super) ways_in: Vec<Post>,
    pub(super) patches: Patches,
    /// The middle of each region.
    pub(super) middles: Vec<Spot>,
}

/// A lane, as seen by whoever holds one end of it.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub passage: usize,
    pub kind: PassageKind,
    pub here: Spot,
    pub beyond: Spot,
    pub region_beyond: RegionId,
    /// Whether a ladder could be raised to it from the open field.
    pub may_be_scaled: bool,
}

impl SolvedOdds {
    pub(crate) fn study(map: &Map, forces: &Forces, rolls: &Rolls, rules: &Rulebook) -> Self {
        let bout = |texian: usize, mexican: usize| {
            let odds = rules.odds(rolls.melee, &[texian as i64, mexican as i64]);
            [Bout::TexianDies, Bout::MexicanDies]
                .map(|end| odds.chance(0, |value| value == end as i64).parts())
        };
        let hits =
            |roll, args: &[i64]| [0, 1].map(|field| rules.odds(roll, args).mean(field).parts());
        let musket = |quality: Quality| hits(rolls.musket, &[1, quality as i64, 1]);
        let breach = |sappers| {
            rules.odds(rolls.batter, &[Batterer::Infantry as i64, sappers]).mean(0).parts()
        };
        let enough = |&sappers: &i64| breach(sappers) >= breach(MOST_SAPPERS).min(CERTAIN / 2);
        let (posts, ways_in) = find_posts(map);
        Self {
            bouts: std::array::from_fn(|texian| {
                std::array::from_fn(|mexican| bout(texian, mexican))
            }),
            into_melee: [
                musket(Quality::Texian),
                musket(Quality::Mexican),
                hits(rolls.cannon, &[Calibre::Heavy as i64, 1]),
            ],
            big_shot: hits(rolls.cannon, &[Calibre::EighteenPounder as i64, 0])[0],
            muskets_tell: hits(rolls.musket, &[1, Quality::Mexican as i64, 0])[0] >= CERTAIN / 10,
            sappers_for_a_door: (0..MOST_SAPPERS).find(enough).unwrap_or(MOST_SAPPERS) as usize,
            guns_can_be_manned: rules.odds(rolls.man_gun, &[1]).mean(0).parts() > 0,
            patches: Patches::new(map, forces, &ways_in),
            posts,
            ways_in,
            middles: map.ground.regions().map(|region| map.middle(region)).collect(),
        }
    }

    /// Tenths of a Mexican killed for each Texian, in bouts with these bonuses.
    pub(super) fn exchange(&self, texian_bonus: i64, mexican_bonus: i64) -> i64 {
        let row = |bonus: i64| bonus.clamp(0, MOST_BONUS as i64) as usize;
        let [texian_dies, mexican_dies] = self.bouts[row(texian_bonus)][row(mexican_bonus)];
        10 * mexican_dies / texian_dies.max(1)
    }

    /// Fires into a melee when that should kill more than its own losses are worth, if they have a price.
    pub(super) fn marksmanship(&self, side: Side, friend_worth: Option<i64>) -> Marksmanship {
        let pays = |[enemies, friends]: [i64; 2]| {
            friend_worth.is_some_and(|worth| enemies > friends.saturating_mul(worth))
        };
        Marksmanship {
            into_melee: [
                pays(self.into_melee[side.index()]),
                side == TEXIAN && pays(self.into_melee[2]),
            ],
            big_shot_at: Some((self.big_shot / CERTAIN).clamp(0, 1000) as usize * 2),
            patience: PATIENCE,
        }
    }
}

fn find_posts(map: &Map) -> (Vec<Vec<Post>>, Vec<Post>) {
    let (mut posts, mut ways_in) = (vec![Vec::new(); map.ground.regions().len()], Vec::new());
    for (passage, way) in map.passages.iter().enumerate() {
        for &[outer, inner] in &way.lanes {
            let post = |here, beyond| Post {
                passage,
                kind: way.kind,
                here,
                beyond,
                region_beyond: map.ground.region(beyond),
                may_be_scaled: way.kind == PassageKind::Ladder && map.is_field(beyond),
            };
            posts[map.ground.region(inner).index()].push(post(inner, outer));
            if way.kind != PassageKind::Ladder {
                posts[map.ground.region(outer).index()].push(post(outer, inner));
            }
            let apart = |other: &Post| {
                other.kind != way.kind || map.ground.distance(other.beyond, outer) >= STRETCH
            };
            if map.is_field(outer) && ways_in.iter().all(apart) {
                ways_in.push(post(inner, outer));
            }
        }
    }
    (posts, ways_in)
}
