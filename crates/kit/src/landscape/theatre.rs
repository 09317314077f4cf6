//! A kind of country, as a `[[theatre]]` table describes it.

use sandtable_engine::scene::Surface;
use serde::Deserialize;

const BUILT_IN: &str = include_str!("../../../../library/theatres.toml");

/// What the country is like. Counts are for a table of 72" by 48".
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theatre {
    /// Names it in orders and scenarios.
    pub key: String,
    /// Names it to the players.
    pub name: String,
    pub(super) ground: Ground,
    pub(super) roads: Within<1, 6>,
    #[serde(default)]
    pub(super) lanes: Within<0, 6>,
    #[serde(default)]
    pub(super) winding: Within<0, 100>,
    /// The percentage of tables that have one.
    #[serde(default)]
    pub(super) stream: Within<0, 100>,
    #[serde(default)]
    pub(super) hills: Within<0, 12>,
    #[serde(default)]
    pub(super) houses: Within<0, 40>,
    #[serde(default)]
    pub(super) farms: Within<0, 12>,
    /// The side of a usual field, in inches.
    pub(super) field_size: Within<8, 48>,
    pub(super) fields: Shares<Land>,
    pub(super) boundaries: Shares<Boundary>,
    pub(super) yards: Shares<Enclosure>,
    pub(super) scrub: Scrub,
}

/// The built-in theatres, with a scenario's `own` added, or replacing those of the same key.
pub fn theatres(own: Vec<Theatre>) -> Vec<Theatre> {
    #[derive(Deserialize)]
    struct File {
        theatre: Vec<Theatre>,
    }
    let mut all = toml::from_str::<File>(BUILT_IN).expect("the tests read this text").theatre;
    for theatre in own {
        match all.iter_mut().find(|known| known.key == theatre.key) {
            Some(known) => *known = theatre,
            None => all.push(theatre),
        }
    }
    all
}

/// A whole number that is refused, where it is written, unless it is from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Within<const LEAST: i32, const MOST: i32>(pub(super) i32);

impl<const LEAST: i32, const MOST: i32> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let allowed = i32::try_from(number).ok().filter(|number| (LEAST..=MOST).contains(number));
        allowed
            .map(Self)
            .ok_or_else(|| format!("this must be from {LEAST} to {MOST}, not {number}"))
    }
}

type Written<T> = std::collections::BTreeMap<T, Within<0, 1000>>;

/// How often each of some things is met with. At least one has a share.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written<T>", bound = "T: Ord + Deserialize<'de>")]
pub(super) struct Shares<T>(pub(super) Vec<(T, i32)>);

impl<T> TryFrom<Written<T>> for Shares<T> {
    type Error = &'static str;

    fn try_from(written: Written<T>) -> Result<Self, Self::Error> {
        let shares = written.into_iter().map(|(thing, share)| (thing, share.0));
        let shares: Vec<_> = shares.filter(|&(_, share)| share > 0).collect();
        if shares.is_empty() {
            Err("give at least one of these a share above 0")
        } else {
            Ok(Self(shares))
        }
    }
}

/// What lies under everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ground {
    Grass,
    Sand,
    Snow,
}

impl Ground {
    pub(super) fn surface(self) -> Surface {
        match self {
            Self::Grass => Surface::Grass,
            Self::Sand => Surface::Sand,
            Self::Snow => Surface::Snow,
        }
    }
}

/// What a plot is used for, if nobody lives on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Land {
    Crops,
    Pasture,
    Orchard,
    Woods,
    Rough,
    Marsh,
    Open,
}

impl Land {
    pub(super) fn is_farmed(self) -> bool {
        matches!(self, Self::Crops | Self::Pasture | Self::Orchard)
    }
}

/// What stands round a yard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Enclosure {
    Hedge,
    Wall,
    Fence,
}

/// What stands round a field, which unlike a yard may have nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Boundary {
    Hedge,
    Wall,
    Fence,
    None,
}

impl Boundary {
    pub(super) fn enclosure(self) -> Option<Enclosure> {
        match self {
            Self::Hedge => Some(Enclosure::Hedge),
            Self::Wall => Some(Enclosure::Wall),
            Self::Fence => Some(Enclosure::Fence),
            Self::None => None,
        }
    }
}

/// What grows, in small patches, where there would otherwise be no cover.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Scrub {
    Trees,
    Rough,
}
