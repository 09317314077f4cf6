//! One version of the rules, with its bots and seed.

use sandtable_dice::{Diagnostic, Setting};
use sandtable_engine::About;

use super::{Plan, Rules};
use crate::Playtest;

/// All that is needed to play a series of games again.
#[derive(Clone)]
#[non_exhaustive]
pub struct Version {
    /// The scenario's name or folder.
    pub name: String,
    /// Every const that is changed, in the order of the rules.
    pub settings: Vec<Setting>,
    /// Whether it is a comparison's variant.
    pub variant: bool,
    /// The loaded scenario, the bots and the seed.
    pub playtest: Playtest,
}

impl Version {
    /// `changes` take the place of any of the rules' own settings of the same name.
    pub(super) fn load(
        rules: &Rules,
        changes: &[Setting],
        plan: &Plan,
    ) -> Result<Self, Diagnostic> {
        let kept = rules.settings.iter().filter(|old| changes.iter().all(|it| it.name != old.name));
        let given: Vec<Setting> = kept.chain(changes).cloned().collect();
        let scenario = (rules.load)(&given)?;
        let program = scenario.program();
        let set =
            program.consts().iter().filter(|item| given.iter().any(|it| it.name == item.name));
        let settings =
            set.map(|item| Setting::new(&item.name, program.show(item.kind, item.value))).collect();
        let playtest = Playtest::new(scenario, &plan.bots, plan.seed)?;
        Ok(Self { name: rules.name.to_owned(), settings, variant: false, playtest })
    }

    pub(super) fn played_by(&self, bots: &[Setting], seed: u64) -> Result<Self, Diagnostic> {
        let playtest = Playtest::new(self.playtest.scenario().clone(), bots, seed)?;
        Ok(Self { playtest, ..self.clone() })
    }

    /// Its seats, results, bots and rules.
    pub fn about(&self) -> &About {
        self.playtest.scenario().about()
    }

    /// Each side's bot, as `side=style`.
    pub fn bots(&self) -> Vec<Setting> {
        let sides = self.about().sides.iter().zip(self.playtest.styles());
        sides.map(|(side, style)| Setting::new(&side.key, &style.key)).collect()
    }

    /// A const's value, whether it was set or not.
    pub fn value_of(&self, name: &str) -> Option<String> {
        let program = self.playtest.scenario().program();
        let item = program.consts().iter().find(|item| item.name == name)?;
        Some(program.show(item.kind, item.value))
    }

    /// Such as `texian=steady, mexican=storm`.
    pub(crate) fn bots_in_words(&self) -> String {
        self.bots().iter().map(Setting::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The command that tells the story of one of its games.
    pub(crate) fn replay_command(&self, game: u64) -> String {
        let (name, seed) = (shell_word(&self.name), self.playtest.seed());
        let mut command = format!("sandtable replay {name} --seed {seed} --game {game}");
        let sides = self.about().sides.iter();
        let chosen = self.bots().into_iter().zip(sides);
        let chosen = chosen.filter(|(bot, side)| bot.value != side.styles[0].key);
        let set = self.settings.iter().map(|setting| ("--set", setting.clone()));
        for (flag, setting) in set.chain(chosen.map(|(bot, _)| ("--bots", bot))) {
            command += &format!(" {flag} {}", shell_word(&setting.to_string()));
        }
        command
    }
}

/// Double quotes are understood by every shell, Windows' included, but let some signs through.
fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=:+".contains(letter);
    if word.chars().all(is_plain) && !word.is_empty() {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) || word.contains("\\\\") || word.ends_with('\\') {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
