//! The odds of the scenario's rolls, worked out once for previews and bots.

use std::sync::LazyLock;

use sandtable_engine::{Basis, CERTAIN, Chance, Roll, Rulebook};

use super::Tma6;
use super::agenda::Cast;
use super::scenario::{Armour, Casting, MOST_ROLLED};
use super::shooting::Volley;

/// The chance of each number from 0 up, in parts of [`CERTAIN`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Spread(Vec<i64>, Basis);

impl Spread {
    /// Certain to be 0.
    pub(crate) fn nothing() -> Self {
        Self(vec![CERTAIN], Basis::Solved)
    }

    /// Results are held within the limits that the game holds them in.
    fn of(rules: &Rulebook, roll: Roll, args: &[i64]) -> Self {
        let (odds, mut chances) = (rules.odds(roll, args), Vec::new());
        for number in 0..=MOST_ROLLED {
            chances.push(odds.chance(0, |value| value.clamp(0, MOST_ROLLED) == number).parts());
            if odds.chance(0, |value| value > number).parts() == 0 {
                break;
            }
        }
        Self(chances, odds.basis())
    }

    /// A chance that has been worked out from this, for a player to read.
    pub(crate) fn shown(&self, parts: i64) -> Chance {
        Chance::new(parts, self.1)
    }

    pub(crate) fn chances(&self) -> impl Iterator<Item = (i64, i64)> {
        (0..).zip(self.0.iter().copied()).filter(|(_, chance)| *chance > 0)
    }

    pub(crate) fn at_least(&self, least: i64) -> i64 {
        self.0.iter().skip(least.max(0) as usize).sum()
    }

    pub(crate) fn most(&self) -> i64 {
        self.chances().last().map_or(0, |(number, _)| number)
    }

    /// In parts of [`CERTAIN`].
    pub(crate) fn mean(&self) -> i64 {
        self.chances().map(|(number, chance)| number * chance).sum()
    }

    /// The chance that this is the greater.
    pub(crate) fn beats(&self, other: &Self) -> Chance {
        let parts = other.chances().map(|(number, chance)| chance * self.at_least(number + 1));
        Chance::new(parts.sum::<i64>() / CERTAIN, self.1.max(other.1))
    }

    /// The sum of the two.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.followed_by(|_| other, |first, second| first + second)
    }

    fn followed_by<'a>(
        &self,
        second: impl Fn(i64) -> &'a Self,
        result: impl Fn(i64, i64) -> i64,
    ) -> Self {
        let (mut parts, mut basis) = (Vec::new(), self.1);
        for (first, first_chance) in self.chances() {
            basis = basis.max(second(first).1);
            for (second, chance) in second(first).chances() {
                let at = result(first, second) as usize;
                parts.resize(parts.len().max(at + 1), 0);
                parts[at] += first_chance * chance;
            }
        }
        Self(parts.into_iter().map(|part| (part + CERTAIN / 2) / CERTAIN).collect(), basis)
    }
}

static NOTHING: LazyLock<Spread> = LazyLock::new(Spread::nothing);

/// Unsaved hits against each class of armour.
type ByArmour = [Spread; 3];

#[derive(Default)]
pub(crate) struct Lore {
    /// By weapon, then by [`volley_index`].
    volleys: Vec<Vec<ByArmour>>,
    /// By dice.
    melee: Vec<ByArmour>,
    /// By troop type.
    rolled_moves: Vec<Spread>,
    pub leaders_move: Spread,
    /// For foot, and for horse.
    retreats: [Spread; 2],
    /// The chance that a general's roll kills him.
    pub general_killed: i64,
    /// In the order of [`Casting::ALL`].
    casting: Spread,
    /// By spell, then by points above the least: when it works, and when it is critical.
    powers: Vec<(i64, Vec<[Spread; 2]>)>,
}

fn volley_index(volley: Volley) -> usize {
    let truths = [volley.platoon_fire, volley.moved, volley.column, volley.cover];
    truths
        .into_iter()
        .fold(volley.stands_lost as usize, |index, truth| 2 * index + usize::from(truth))
}

fn nth_volley(index: i64) -> Volley {
    let [platoon_fire, moved, column, cover] = [8, 4, 2, 1].map(|bit| index & bit != 0);
    Volley { platoon_fire, moved, column, cover, stands_lost: index / 16 }
}

impl Lore {
    pub(super) fn study(game: &Tma6, rules: &Rulebook) -> Self {
        let (settings, rolls) = (&game.settings, &game.rolls);
        let spread = |roll, args: &[i64]| Spread::of(rules, roll, args);
        let mut saves: [Vec<Spread>; 3] = Default::default();
        let mut unsaved = |hits: Spread| {
            Armour::ALL.map(|armour| {
                let saves = &mut saves[armour as usize];
                saves.extend((saves.len() as i64..=hits.most()).map(|hits| match (hits, armour) {
                    (0, _) | (_, Armour::None) => Spread::nothing(),
                    _ => spread(rolls.saves, &[hits, armour as i64]),
                }));
                hits.followed_by(|hits| &saves[hits as usize], |hits, saved| (hits - saved).max(0))
            })
        };
        let volleys = game.weapons.iter().map(|weapon| {
            let hits = |index| {
                spread(weapon.roll.roll, &weapon.roll.arguments(&nth_volley(index).facts()))
            };
            (0..16 * settings.rout_hits).map(hits).map(&mut unsaved).collect()
        });
        let volleys = volleys.collect();
        let powers = game.spells.iter().map(|spell| {
            let power = |facts: [i64; 2]| spread(spell.roll.roll, &spell.roll.arguments(&facts));
            (
                *spell.cost.start(),
                spell.cost.clone().map(|points| [[points, 0], [points, 1]].map(power)).collect(),
            )
        });
        let rolled = |roll: Option<Roll>| roll.map(|roll| spread(roll, &[])).unwrap_or_default();
        Self {
            volleys,
            melee: (0..=most_melee_dice(game))
                .map(|dice| unsaved(spread(rolls.melee, &[dice])))
                .collect(),
            rolled_moves: game.troops.iter().map(|troop| rolled(troop.pace.roll)).collect(),
            leaders_move: rolled(game.leaders_pace().roll),
            retreats: [0, 1].map(|mounted| spread(rolls.retreat, &[mounted])),
            general_killed: spread(rolls.general_killed, &[]).at_least(1),
            casting: rolled(rolls.casting),
            powers: powers.collect(),
        }
    }

    /// Unsaved hits.
    pub(crate) fn volley(&self, weapon: Option<usize>, volley: Volley, armour: Armour) -> &Spread {
        let odds = weapon.and_then(|weapon| self.volleys[weapon].get(volley_index(volley)));
        odds.map_or(&NOTHING, |odds| &odds[armour as usize])
    }

    /// Unsaved hits.
    pub(crate) fn melee(&self, dice: i64, armour: Armour) -> &Spread {
        &self.melee[(dice.max(0) as usize).min(self.melee.len() - 1)][armour as usize]
    }

    /// Inches, if movement is variable and the troop type has a roll.
    pub(crate) fn rolled_move(&self, troop: usize) -> &Spread {
        &self.rolled_moves[troop]
    }

    /// Inches.
    pub(crate) fn retreat(&self, mounted: bool) -> &Spread {
        &self.retreats[usize::from(mounted)]
    }

    pub(crate) fn casting(&self, result: Casting) -> i64 {
        self.casting.0.get(result as usize).copied().unwrap_or(0)
    }

    /// The chance of each power, casting roll included. What is left over is the fizzle.
    pub(crate) fn power(&self, cast: &Cast) -> Spread {
        let (least, powers) = &self.powers[cast.spell];
        let powers = &powers[(cast.points - least) as usize];
        let successes = [Casting::Works, Casting::Critical].map(|result| self.casting(result));
        let successes = Spread(successes.into(), self.casting.1);
        successes.followed_by(|critical| &powers[critical as usize], |_, power| power)
    }
}

fn most_melee_dice(game: &Tma6) -> i64 {
    let (rules, own) = (&game.settings, game.troops.iter().map(|troop| troop.melee_dice).max());
    let bonuses = 2 * rules.skill_dice + rules.charge_dice + rules.uphill_dice + rules.flank_dice;
    (own.unwrap_or(0) + bonuses + rules.general_dice).max(rules.least_melee_dice)
}
