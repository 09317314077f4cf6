//! Flags that several commands share.

use std::ops::RangeInclusive;

use clap::Args;
use sandtable_dice::Setting;
use sandtable_playtest::Playtest;
use sandtable_text::Diagnostic;

use crate::output::{Format, remark};
use crate::scenario;

#[derive(Args)]
pub(crate) struct Settings {
    /// Change one of the rules' consts for this run; may be repeated
    #[arg(long = "set", value_name = "CONST=VALUE", value_parser = setting)]
    pub(crate) set: Vec<Setting>,
}

#[derive(Args)]
pub(crate) struct Seed {
    /// The same seed gives the same dice [default: drawn, and reported]
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    seed: Option<u64>,
}

impl Seed {
    /// A drawn seed is short, so that it is easy to type and survives any reader of JSON.
    pub(crate) fn given_or_drawn(&self) -> Result<u64, Diagnostic> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let drawn = getrandom::u32().map_err(|error| {
            Diagnostic::new(format!("no seed could be drawn: {error}"))
                .help("give one with `--seed`")
        })?;
        Ok(drawn.into())
    }

    /// CSV has no place for the seed, so one that was drawn is reported beside it.
    pub(crate) fn report(&self, seed: u64, format: Format) {
        if self.seed.is_none() && format == Format::Csv {
            remark(format!("The seed is {seed}."));
        }
    }
}

/// What fixes a series of games.
#[derive(Args)]
pub(crate) struct Series {
    /// A built-in scenario, or a folder that holds scenario.toml and rules.dice
    pub(crate) scenario: String,
    #[command(flatten)]
    pub(crate) seed: Seed,
    #[command(flatten)]
    pub(crate) settings: Settings,
    /// Choose a side's bot; may be repeated
    #[arg(long, value_name = "SIDE=STYLE", value_parser = setting, value_delimiter = ',')]
    pub(crate) bots: Vec<Setting>,
    /// Have a side's bots never take an action; may be repeated
    #[arg(long = "ban", value_name = "SIDE=ACTION", value_parser = setting, value_delimiter = ',')]
    pub(crate) bans: Vec<Setting>,
}

impl Series {
    pub(crate) fn playtest(&self) -> Result<Playtest, Diagnostic> {
        let scenario = scenario::load(&self.scenario, &self.settings.set)?;
        Playtest::new(scenario, &self.bots, self.seed.given_or_drawn()?)?.banning(&self.bans)
    }

    /// The bots and any settings, in a sentence or two.
    pub(crate) fn describe(&self, playtest: &Playtest) -> String {
        let set: Vec<_> = self.settings.set.iter().map(Setting::to_string).collect();
        let set = if set.is_empty() { String::new() } else { format!(" Set: {}.", set.join(", ")) };
        format!("Bots: {}.{set}", playtest.bots_in_words())
    }
}

/// Reads a flag's whole number.
pub(crate) fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!(
                "give a whole number from {} to {}, in digits alone",
                range.start(),
                range.end()
            )
        })
    }
}

fn setting(text: &str) -> Result<Setting, String> {
    text.parse().map_err(|error: Diagnostic| {
        error.advice().iter().fold(error.message().to_owned(), |all, help| all + "; " + help)
    })
}
