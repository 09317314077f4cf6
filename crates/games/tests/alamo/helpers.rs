use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::Scenario;

pub(crate) const RULES: &str = include_str!("../../../../library/scenarios/alamo/rules.dice");
pub(crate) const MISSION: &str = include_str!("../../../../library/scenarios/alamo/scenario.toml");
pub(crate) const PRESIDIO: &str = include_str!("presidio.toml");
pub(crate) const FORT: &str = include_str!("../../src/alamo/tests/fort.toml");

/// Forces that fight a whole battle in a fraction of the time.
pub(crate) const SKIRMISH: &[&str] = &["garrison=50", "tennesseans=4", "units_per_column=3"];

/// Of two settings with one name, the later counts.
pub(crate) fn load(map: &str, rules: &str, settings: &[&str]) -> Result<Scenario, Diagnostic> {
    let mut chosen: Vec<Setting> = Vec::new();
    for setting in settings.iter().map(|text| text.parse::<Setting>().unwrap()) {
        chosen.retain(|earlier| earlier.name != setting.name);
        chosen.push(setting);
    }
    let rules = Source::new("rules.dice", rules);
    sandtable_games::load(Source::new("scenario.toml", map), &rules, &chosen)
}

pub(crate) fn mission(settings: &[&str]) -> Scenario {
    load(MISSION, RULES, settings).unwrap()
}

/// The text with the first `old` replaced.
#[track_caller]
pub(crate) fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no `{old}` to replace");
    text.replacen(old, new, 1)
}

/// The rules with no range on any const, so that only the game's own limits are left.
pub(crate) fn unbounded_rules() -> String {
    let unbounded = |line: &str| match (line.split_once(':'), line.split_once('=')) {
        (Some((name, _)), Some((_, value))) if line.starts_with("const ") => {
            format!("{name} ={value}\n")
        }
        _ => format!("{line}\n"),
    };
    RULES.lines().map(unbounded).collect()
}
