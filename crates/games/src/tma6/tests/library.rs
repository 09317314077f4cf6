//! The built-in scenarios, as texts that a test may change.

use std::sync::Arc;

use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::{Loaded, ScenarioFile};

use crate::tma6::Tma6;

#[derive(Clone)]
pub(crate) struct Texts {
    pub scenario: String,
    pub rules: String,
    settings: Vec<Setting>,
}

macro_rules! built_in {
    ($($name:ident),*) => {$(
        pub(crate) fn $name() -> Texts {
            let [scenario, rules] = [
                include_str!(concat!("../../../../../library/scenarios/tma6-", stringify!($name), "/scenario.toml")),
                include_str!(concat!("../../../../../library/scenarios/tma6-", stringify!($name), "/rules.dice")),
            ];
            Texts { scenario: scenario.to_owned(), rules: rules.to_owned(), settings: Vec::new() }
        }
    )*};
}

built_in!(ancients, musket, fantasy);

impl Texts {
    /// With settings such as `generals=false stands=4`, in place of any earlier ones of those names.
    pub(crate) fn set(mut self, settings: &str) -> Self {
        for setting in settings.split_whitespace().map(|it| it.parse::<Setting>().unwrap()) {
            self.settings.retain(|earlier| earlier.name != setting.name);
            self.settings.push(setting);
        }
        self
    }

    /// With those of the settings that it has not been given already.
    pub(crate) fn or_set(mut self, settings: &str) -> Self {
        let given = std::mem::take(&mut self.settings);
        self = self.set(settings);
        self.settings.retain(|setting| given.iter().all(|it| it.name != setting.name));
        self.settings.extend(given);
        self
    }

    /// With the first `old` replaced, in whichever file has it.
    #[track_caller]
    pub(crate) fn edited(mut self, old: &str, new: &str) -> Self {
        let text =
            [&mut self.scenario, &mut self.rules].into_iter().find(|text| text.contains(old));
        let text = text.expect("something to replace");
        *text = text.replacen(old, new, 1);
        self
    }

    pub(crate) fn try_load(&self) -> Result<Arc<Loaded<Tma6>>, Diagnostic> {
        let file = ScenarioFile::new(Source::new("scenario.toml", &self.scenario))?;
        Loaded::new(file, &Source::new("rules.dice", &self.rules), &self.settings)
    }

    #[track_caller]
    pub(crate) fn load(&self) -> Arc<Loaded<Tma6>> {
        self.try_load().map_err(|error| error.to_string()).unwrap()
    }
}
