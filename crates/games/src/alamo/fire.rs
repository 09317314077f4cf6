//! Steps 4 and 5: turning shots into volleys, and throwing for them.

use sandtable_engine::{Context, Halt, PieceId, Rolled, Seat, Side, Throw, Weight};
use sandtable_table::Spot;
use sandtable_text::words::{counted_as, those_counted};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, Rank, TEXIAN};
use super::doors::sappers;
use super::losses::Cause;
use super::orders::Sealed;
use super::scenario::{Quality, apportion};
use super::shots::Shot;

/// One throw of a step's fire.
pub(super) struct Volley {
    pub seat: Seat,
    pub from: Spot,
    pub weapon: Weapon,
}

pub(super) enum Weapon {
    Muskets { dice: usize, quality: Quality, target: Man, scrum: bool },
    Cannon { gun: usize, big_shot: bool, target: Man, scrum: bool },
    Bombard { gun: usize, door: usize, sappers: usize },
}

impl Alamo {
    /// Throws for all of the step's fire at once, and lists the losses.
    pub(super) fn fire(
        &self,
        battle: &mut Battle,
        orders: &[(Seat, Sealed)],
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let shots = orders.iter().filter_map(|(seat, order)| match order {
            Sealed::Shots(shots) => Some((*seat, &shots[..])),
            _ => None,
        });
        let volleys = self.volleys(battle, &shots.collect::<Vec<_>>());
        let throws = volleys.iter().map(|volley| self.throw_for(volley));
        let results = cx.throw_all_for(throws, |nth| {
            self.describe_volley(battle, &volleys[nth]).trim_end_matches(',').to_owned()
        })?;
        for (volley, rolled) in volleys.iter().zip(&results) {
            self.score(battle, volley, rolled, cx);
        }
        let aimed = || {
            volleys
                .iter()
                .zip(&results)
                .filter(|(volley, _)| !matches!(volley.weapon, Weapon::Bombard { .. }))
        };
        if aimed().next().is_some() {
            cx.tell(Weight::Story, || summary(battle.step.side(), aimed()));
        }
        Ok(())
    }

    /// Turns orders into throws. Guns are crewed first, and their crews fire no muskets.
    pub(super) fn volleys(&self, battle: &Battle, orders: &[(Seat, &[Shot])]) -> Vec<Volley> {
        let each =
            || orders.iter().flat_map(|&(seat, shots)| shots.iter().map(move |shot| (seat, shot)));
        let (mut volleys, mut serving) = (Vec::new(), Vec::new());
        let aiming = |id: PieceId| {
            each().any(
                |(_, shot)| matches!(shot, Shot::Muskets { firers, .. } if firers.contains(&id)),
            )
        };
        for (seat, shot) in each() {
            let (Shot::Cannon { gun, .. } | Shot::Bombard { gun, .. }) = *shot else { continue };
            let idle = self.crew(battle, gun, |id| serving.contains(&id) || aiming(id));
            let Some(crew) = idle.or_else(|| self.crew(battle, gun, |id| serving.contains(&id)))
            else {
                continue;
            };
            let Some(weapon) = self.lay_gun(battle, gun, shot) else { continue };
            serving.extend(crew.into_iter().map(|(id, _)| id));
            volleys.push(Volley { seat, from: battle.guns[gun].spot, weapon });
        }
        for &(seat, shots) in orders {
            let first = volleys.len();
            for shot in shots {
                if let Shot::Muskets { firers, target } = shot {
                    self.form_ranks(
                        battle,
                        seat,
                        firers.iter().filter(|id| !serving.contains(id)),
                        *target,
                        &mut volleys,
                    );
                }
            }
            if self.side_of(seat) == MEXICAN {
                self.count_tens(&mut volleys[first..]);
            }
        }
        volleys.retain(|volley| !matches!(volley.weapon, Weapon::Muskets { dice: 0, .. }));
        volleys
    }

    /// Where a target is, and whether he is in a melee.
    fn sight_on(&self, battle: &Battle, id: PieceId) -> Option<(Man, bool)> {
        let figure = battle.figure(id);
        let spot = figure.spot()?;
        Some(((id, spot), self.is_engaged(battle, figure.rank.side(), spot)))
    }

    fn lay_gun(&self, battle: &Battle, gun: usize, shot: &Shot) -> Option<Weapon> {
        Some(match *shot {
            Shot::Cannon { target, big_shot, .. } => {
                let (target, scrum) = self.sight_on(battle, target)?;
                Weapon::Cannon { gun, big_shot, target, scrum }
            }
            Shot::Bombard { door, .. } => Weapon::Bombard {
                gun,
                door,
                sappers: sappers(battle, &self.hands(battle, gun).collect::<Vec<_>>()),
            },
            Shot::Muskets { .. } => return None,
        })
    }

    /// Adds a volley for each quality among the firers, with a die for each man.
    fn form_ranks<'a>(
        &self,
        battle: &Battle,
        seat: Seat,
        firers: impl Iterator<Item = &'a PieceId>,
        target: PieceId,
        volleys: &mut Vec<Volley>,
    ) {
        let (Some((target, scrum)), first) = (self.sight_on(battle, target), volleys.len()) else {
            return;
        };
        for (&id, from) in firers.filter_map(|id| Some((id, battle.spot_of(*id)?))) {
            let quality = match battle.figure(id).rank {
                Rank::Hero => self.forces.heroes[id.index()].quality,
                Rank::Tennessean => Quality::Tennessean,
                Rank::Texian => Quality::Texian,
                Rank::Regular | Rank::Officer | Rank::Sapper => Quality::Mexican,
            };
            let alike = volleys[first..].iter_mut().find_map(|volley| match &mut volley.weapon {
                Weapon::Muskets { dice, quality: theirs, .. } if *theirs == quality => Some(dice),
                _ => None,
            });
            match alike {
                Some(dice) => *dice += 1,
                None => volleys.push(Volley {
                    seat,
                    from,
                    weapon: Weapon::Muskets { dice: 1, quality, target, scrum },
                }),
            }
        }
    }

    /// A column has a die for each full ten, and they are shared among its targets.
    fn count_tens(&self, volleys: &mut [Volley]) {
        let dice = volleys.iter_mut().filter_map(|volley| match &mut volley.weapon {
            Weapon::Muskets { dice, .. } => Some(dice),
            _ => None,
        });
        let mut dice = Vec::from_iter(dice);
        let men: Vec<_> = dice.iter().map(|dice| **dice).collect();
        let shares = apportion(men.iter().sum::<usize>() / self.settings.regulars_per_die, &men);
        dice.iter_mut().zip(shares).for_each(|(dice, share)| **dice = share);
    }

    pub(super) fn throw_for(&self, volley: &Volley) -> Throw {
        let (rolls, seat) = (&self.rolls, volley.seat);
        match volley.weapon {
            Weapon::Muskets { dice, quality, scrum, .. } => {
                Throw::new(rolls.musket, seat, [dice as i64, quality as i64, scrum.into()])
            }
            Weapon::Cannon { gun, big_shot, scrum, .. } => {
                Throw::new(rolls.cannon, seat, [self.calibre(gun, big_shot) as i64, scrum.into()])
            }
            Weapon::Bombard { gun, sappers, .. } => {
                Throw::new(rolls.batter, seat, [self.batterer(gun) as i64, sappers as i64])
            }
        }
    }

    fn score(&self, battle: &mut Battle, volley: &Volley, rolled: &Rolled, cx: &mut Context) {
        let (seat, at) = (volley.seat, self.map.ground.point(volley.from));
        let (cause, target) = match volley.weapon {
            Weapon::Bombard { gun, door, .. } => {
                cx.note(Rule::Bombardment.id(), seat, at);
                return self.strike_door(battle, door, seat, rolled, cx, || {
                    self.forces.guns[gun].name.clone()
                });
            }
            Weapon::Cannon { gun, big_shot, target, .. } => {
                if big_shot {
                    battle.guns[gun].big_shots = battle.guns[gun].big_shots.saturating_sub(1);
                    cx.note(Rule::BigShot.id(), seat, at);
                }
                (Cause::Cannon, target)
            }
            Weapon::Muskets { target, .. } => (Cause::Musket, target),
        };
        let (kills, friendly) = dead_of(rolled);
        self.list_losses(battle, volley, cause, target, (kills, friendly));
        let weight = if matches!(volley.weapon, Weapon::Cannon { big_shot: true, .. }) {
            Weight::Story
        } else {
            Weight::Detail
        };
        cx.tell_throw(weight, rolled, || {
            let friends = if friendly > 0 {
                format!(", and {}", counted_as(friendly, "friend", "friends"))
            } else {
                String::new()
            };
            format!(
                "{}: {} killing {kills}{friends}.",
                self.seat_name(seat),
                self.describe_volley(battle, volley)
            )
        });
    }

    /// Such as "6 Texian dice at a regular in the plaza,".
    pub(super) fn describe_volley(&self, battle: &Battle, volley: &Volley) -> String {
        let gun_name = |gun: usize| self.forces.guns[gun].name.clone();
        let (weapon, (id, spot)) = match volley.weapon {
            Weapon::Bombard { gun, door, .. } => {
                return format!("{} at {},", gun_name(gun), self.map.passage_name(door));
            }
            Weapon::Cannon { gun, big_shot: true, target, .. } => {
                (format!("a big shot from {}", gun_name(gun)), target)
            }
            Weapon::Cannon { gun, target, .. } => (gun_name(gun), target),
            Weapon::Muskets { dice, quality, target, .. } => (quality.dice(dice), target),
        };
        format!("{weapon} at {} {},", self.piece_name(battle, id), self.map.whereabouts(spot))
    }
}

impl Quality {
    /// Such as "6 Texian dice".
    pub(super) fn dice(self, count: usize) -> String {
        let kind = ["Crockett", "Tennessean", "Texian", "Mexican"][self as usize];
        counted_as(count, &format!("{kind} die"), &format!("{kind} dice"))
    }
}

/// The enemies and the friends that a `musket` or `cannon` roll kills.
fn dead_of(rolled: &Rolled) -> (usize, usize) {
    let count = |field| rolled.field(field).clamp(0, u16::MAX.into()) as usize;
    (count(0), count(1))
}

fn summary<'a>(side: Side, volleys: impl Iterator<Item = (&'a Volley, &'a Rolled)>) -> String {
    let (mut muskets, mut guns, mut kills, mut friendly) = (0, 0, 0, 0);
    for (volley, rolled) in volleys {
        match volley.weapon {
            Weapon::Muskets { dice, .. } => muskets += dice,
            _ => guns += 1,
        }
        kills += dead_of(rolled).0;
        friendly += dead_of(rolled).1;
    }
    let parts = those_counted(&[(muskets, "musket die", "musket dice"), (guns, "gun", "guns")]);
    let friends =
        if friendly > 0 { format!(", and {friendly} on their own men") } else { String::new() };
    let who = if side == TEXIAN { "Texians" } else { "Mexicans" };
    format!(
        "The {who} fire {}: {}{friends}.",
        parts.join(" and "),
        counted_as(kills, "hit", "hits")
    )
}
