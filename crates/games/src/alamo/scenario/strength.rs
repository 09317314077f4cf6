//! How many men a column has, and what a flag is worth, where a scenario gives them their own.

use std::ops::RangeInclusive;

use sandtable_engine::{Rulebook, ScenarioFile, Spanned};
use sandtable_text::Diagnostic;
use serde::Deserialize;

use super::forces::{MOST_PIECES, apportion};
use super::rules::{MOST, Settings};

/// A number that may be a setting.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "this is a whole number, or the name of a const")]
pub(crate) enum Amount {
    Number(i64),
    Const(String),
}

pub(crate) type Stated = Option<Spanned<Amount>>;

/// What a column's entry says of its `units`, `figures`, `sappers` and `ladders`.
pub(crate) type StatedStrength<'a> = [&'a Stated; 4];

/// What a column starts with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Strength {
    /// Each has an Officer. Any men beyond whole units are with the last.
    pub units: usize,
    pub regulars: usize,
    pub sappers: usize,
    pub ladders: usize,
}

impl Strength {
    pub(crate) fn usual(settings: &Settings) -> Self {
        Self {
            units: settings.units_per_column,
            regulars: settings.units_per_column * settings.unit_men,
            sappers: settings.sappers_per_column,
            ladders: settings.ladders_per_column,
        }
    }

    pub(crate) fn figures(self) -> usize {
        self.units + self.regulars + self.sappers
    }

    /// With so many figures in all, unless they are too few for its Sappers and one unit.
    fn of_figures(self, figures: usize, settings: &Settings) -> Result<Self, String> {
        let (whole, men) = (settings.unit_men + 1, figures.saturating_sub(self.sappers));
        if men < whole {
            let least = whole + self.sappers;
            return Err(format!(
                "a column of {figures} is too small: one unit and its Sappers are {least}"
            ));
        }
        Ok(Self { units: men / whole, regulars: men - men / whole, ..self })
    }
}

pub(crate) struct Amounts<'a> {
    pub source: &'a ScenarioFile,
    pub settings: &'a Settings,
    pub rules: &'a Rulebook,
}

impl Amounts<'_> {
    fn read(&self, stated: &Stated, range: RangeInclusive<i64>) -> Result<Option<i64>, Diagnostic> {
        let Some(stated) = stated else { return Ok(None) };
        match stated.get_ref() {
            Amount::Number(number) if range.contains(number) => Ok(Some(*number)),
            Amount::Number(_) => {
                let message = format!("this must be from {} to {}", range.start(), range.end());
                Err(self.source.blame(stated.span(), message))
            }
            Amount::Const(name) => {
                let consts = self.rules.program().consts();
                let name = Spanned::new(stated.span(), name.clone());
                let at = self.source.find("const", &name, consts.iter().map(|it| &*it.name))?;
                self.rules.number(&consts[at].name, range).map(Some)
            }
        }
    }

    pub(crate) fn flag_points(&self, stated: &Stated) -> Result<i64, Diagnostic> {
        Ok(self.read(stated, 0..=MOST)?.unwrap_or(self.settings.flag_points))
    }

    fn strength(&self, stated: StatedStrength) -> Result<Strength, Diagnostic> {
        let [units, figures, sappers, ladders] = stated;
        let count = |stated, least| Ok(self.read(stated, least..=MOST)?.map(|it| it as usize));
        let usual = Strength::usual(self.settings);
        let own_units = count(units, 1)?.unwrap_or(usual.units);
        let strength = Strength {
            units: own_units,
            regulars: own_units * self.settings.unit_men,
            sappers: count(sappers, 0)?.unwrap_or(usual.sappers),
            ladders: count(ladders, 0)?.unwrap_or(usual.ladders),
        };
        let Some((entry, count)) = figures.as_ref().zip(count(figures, 1)?) else {
            return Ok(strength);
        };
        let blame = |message| self.source.blame(entry.span(), message);
        if units.is_some() {
            return Err(blame("a column has `units` or `figures`, but not both".to_owned()));
        }
        strength.of_figures(count, self.settings).map_err(blame)
    }

    /// A count of `mexicans` is dealt to the columns in proportion to what they would have had.
    pub(crate) fn strengths<'s>(
        &self,
        columns: impl Iterator<Item = StatedStrength<'s>> + Clone,
        guns: usize,
    ) -> Result<Vec<Strength>, Diagnostic> {
        let settings = self.settings;
        let own = columns.clone().map(|it| self.strength(it));
        let mut all = own.collect::<Result<Vec<_>, _>>()?;
        if settings.mexicans > 0 {
            let shares = Vec::from_iter(all.iter().map(|it| it.figures()));
            for (column, figures) in all.iter_mut().zip(apportion(settings.mexicans, &shares)) {
                let dealt = column.of_figures(figures, settings);
                *column = dealt.map_err(|why| self.rules.blame("mexicans", why))?;
            }
        }
        let mexicans = all.iter().map(|it| it.figures()).sum::<usize>();
        let pieces = settings.garrison + mexicans + guns;
        if pieces <= MOST_PIECES {
            return Ok(all);
        }
        let message = format!("that makes {pieces} pieces, and a game may have {MOST_PIECES}");
        let largest = columns.zip(&all).max_by_key(|it| it.1.figures());
        Err(match largest.and_then(|it| it.0[..3].iter().find_map(|it| it.as_ref())) {
            _ if settings.garrison > mexicans => self.rules.blame("garrison", message),
            Some(own) if settings.mexicans == 0 => self.source.blame(own.span(), message),
            _ => self.rules.blame(settings.column_sizer(), message),
        })
    }
}
