//! Crewing, laying and capturing cannon.

use sandtable_engine::{Context, Halt, PieceId, Refusal, Throw, Weight, refuse};
use sandtable_table::{Angle, Spot};
use sandtable_text::words::{capital, counted_as};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, TEXIAN};
use super::doors::Batterer;
use super::melee::Busy;
use super::scenario::Calibre;

/// Why a gun cannot hit a spot.
#[derive(Clone, Copy)]
enum Miss {
    TooFar,
    TooNear,
    OutOfArc,
    Unseen,
}

impl Alamo {
    pub(super) fn crew_needed(&self, gun: usize) -> usize {
        let light = self.forces.guns[gun].calibre == Calibre::Light;
        if light { self.settings.light_crew } else { self.settings.heavy_crew }
    }

    /// The free men beside a gun who could serve it: any Texians, or the column that holds it.
    pub(super) fn hands(&self, battle: &Battle, gun: usize) -> impl Iterator<Item = Man> {
        let (seat, spot) = (battle.guns[gun].seat, battle.guns[gun].spot);
        let side = self.side_of(seat);
        self.men_beside(battle, side, spot, self.settings.work_reach).filter(move |&man| {
            self.is_free(battle, man) && (side == TEXIAN || battle.figure(man.0).seat == seat)
        })
    }

    pub(super) fn has_crew(&self, battle: &Battle, gun: usize) -> bool {
        self.hands(battle, gun).nth(self.crew_needed(gun) - 1).is_some()
    }

    /// A full crew from those who are not `taken`, the least valuable first.
    pub(super) fn crew(
        &self,
        battle: &Battle,
        gun: usize,
        taken: impl Fn(PieceId) -> bool,
    ) -> Option<Vec<Man>> {
        let mut hands: Vec<_> = self.hands(battle, gun).filter(|man| !taken(man.0)).collect();
        hands.sort_by_key(|&(id, _)| battle.figure(id).rank.worth());
        hands.truncate(self.crew_needed(gun));
        (hands.len() == self.crew_needed(gun)).then_some(hands)
    }

    /// What the gun fires as: the 18-pounder is a heavy cannon but for its big shots.
    pub(super) fn calibre(&self, gun: usize, big_shot: bool) -> Calibre {
        match self.forces.guns[gun].calibre {
            Calibre::EighteenPounder if !big_shot => Calibre::Heavy,
            calibre => calibre,
        }
    }

    pub(super) fn batterer(&self, gun: usize) -> Batterer {
        if self.calibre(gun, false) == Calibre::Light {
            Batterer::LightGun
        } else {
            Batterer::HeavyGun
        }
    }

    fn miss(&self, from: Spot, facing: Option<Angle>, target: Spot) -> Option<Miss> {
        let unseen = || (!self.map.ground.sees(from, target)).then_some(Miss::Unseen);
        self.misplaced(from, facing, target).or_else(unseen)
    }

    /// Whether a spot is within a gun's range and arc, be it in sight or not.
    #[inline]
    pub(super) fn is_before_gun(&self, from: Spot, facing: Option<Angle>, target: Spot) -> bool {
        self.misplaced(from, facing, target).is_none()
    }

    #[inline]
    fn misplaced(&self, from: Spot, facing: Option<Angle>, target: Spot) -> Option<Miss> {
        let (ground, settings) = (&self.map.ground, &self.settings);
        let distance = ground.distance(from, target);
        let covers = |facing: Angle| {
            facing.covers(settings.cannon_arc as u16, ground.point(from), ground.point(target))
        };
        if distance > settings.cannon_range {
            Some(Miss::TooFar)
        } else if distance <= settings.cannon_dead_ground {
            Some(Miss::TooNear)
        } else {
            (!facing.is_none_or(covers)).then_some(Miss::OutOfArc)
        }
    }

    /// Whether a gun at `from` could hit a spot, facing that way or, with no facing, once turned.
    pub(super) fn bears_on(&self, from: Spot, facing: Option<Angle>, target: Spot) -> bool {
        self.miss(from, facing, target).is_none()
    }

    /// The spots before a door, on both sides. A gun that can hit any of them can hit the door.
    pub(super) fn door_faces(&self, door: usize) -> impl Iterator<Item = Spot> {
        self.map.passages[door].lanes.iter().flatten().copied()
    }

    /// Checks that a gun can fire, and can hit one of `spots`.
    pub(super) fn check_gun(
        &self,
        battle: &Battle,
        gun: usize,
        spots: impl Iterator<Item = Spot>,
    ) -> Result<(), Refusal> {
        let (state, settings) = (battle.guns[gun], &self.settings);
        let name = || capital(&self.forces.guns[gun].name);
        if state.moved {
            refuse!("{} has moved this turn, and cannot fire.", name());
        }
        if !self.has_crew(battle, gun) {
            let crew = counted_as(self.crew_needed(gun), "free man", "free men");
            refuse!("{} needs a crew of {crew} beside it.", name());
        }
        let mut first = None;
        for spot in spots {
            let Some(miss) = self.miss(state.spot, Some(state.facing), spot) else { return Ok(()) };
            first.get_or_insert((miss, self.map.ground.distance(state.spot, spot).to_tenths()));
        }
        match first {
            Some((Miss::TooFar, gap)) => {
                refuse!("That is {} away; cannon reach {}.", gap.in_words(), settings.cannon_range)
            }
            Some((Miss::TooNear, _)) => {
                refuse!("Cannon cannot hit within {}.", settings.cannon_dead_ground.in_words())
            }
            Some((Miss::OutOfArc, _)) => refuse!("{} does not face that way.", name()),
            Some((Miss::Unseen, _)) | None => refuse!("{} cannot see that.", name()),
        }
    }

    /// Mexicans try for each gun that no Texian is beside; a gun that they have left changes hands
    /// with no roll.
    pub(super) fn man_guns(
        &self,
        battle: &mut Battle,
        busy: &Busy,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let mut tries = Vec::new();
        for gun in 0..battle.guns.len() {
            let (holder, spot) = (battle.guns[gun].seat, battle.guns[gun].spot);
            let beside = |side| self.men_beside(battle, side, spot, self.settings.work_reach);
            let (texian, mut mexicans) =
                (beside(TEXIAN).next(), beside(MEXICAN).collect::<Vec<_>>());
            if self.side_of(holder) == MEXICAN {
                self.pass_on_gun(battle, gun, texian, &mexicans, cx);
            } else if texian.is_none() {
                mexicans.retain(|&man| !busy.has(man.0) && self.is_free(battle, man));
                let leaders =
                    mexicans.iter().filter(|(id, _)| battle.figure(*id).rank.is_leader()).count();
                tries.extend(
                    self.strongest_column(battle, &mexicans).map(|seat| (gun, seat, leaders)),
                );
            }
        }
        let throws = tries
            .iter()
            .map(|&(_, seat, leaders)| Throw::new(self.rolls.man_gun, seat, [leaders as i64]));
        let results =
            cx.throw_all_for(throws, |nth| self.forces.guns[tries[nth].0].name.clone())?;
        for (&(gun, seat, _), rolled) in tries.iter().zip(results) {
            let (column, name) = (self.seat_name(seat), &self.forces.guns[gun].name);
            if rolled.is_true() {
                battle.guns[gun].seat = seat;
                battle.tally.guns_captured += 1;
                cx.note(Rule::GunCaptured.id(), seat, self.map.ground.point(battle.guns[gun].spot));
                cx.tell_throw(Weight::Story, &rolled, || format!("{column} mans {name}."));
            } else {
                cx.tell_throw(Weight::Story, &rolled, || format!("{column} fails to man {name}."));
            }
        }
        Ok(())
    }

    fn pass_on_gun(
        &self,
        battle: &mut Battle,
        gun: usize,
        texian: Option<Man>,
        mexicans: &[Man],
        cx: &mut Context,
    ) {
        if mexicans.iter().any(|(id, _)| battle.figure(*id).seat == battle.guns[gun].seat) {
            return;
        }
        if let Some(column) = self.strongest_column(battle, mexicans) {
            battle.guns[gun].seat = column;
        } else if let Some((id, spot)) = texian {
            battle.guns[gun].seat = battle.figure(id).seat;
            cx.note(Rule::GunRetaken.id(), battle.guns[gun].seat, self.map.ground.point(spot));
            cx.tell(Weight::Story, || {
                format!("The Texians take back {}.", self.forces.guns[gun].name)
            });
        }
    }
}
