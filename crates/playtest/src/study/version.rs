//! One version of the rules, with its bots and seed.

use std::sync::Arc;

use sandtable_dice::{Kind, Program, Setting};
use sandtable_engine::{About, Scenario};
use sandtable_text::Diagnostic;

use super::{Plan, Rules};
use crate::Playtest;

/// All that is needed to play a series of games again.
#[derive(Clone)]
pub struct Version {
    /// The scenario's name or folder.
    pub name: String,
    /// Every const that is changed, in the order of the rules.
    pub settings: Vec<Setting>,
    /// Whether it is a comparison's variant.
    pub variant: bool,
    /// Each const's value, in the order of the rules.
    values: Vec<i64>,
    /// Its texts, bots and seed. Unless it `is_loaded`, these are loaded as another point of its
    /// sweep, since all the points would not fit in memory.
    playtest: Playtest,
    is_loaded: bool,
    /// What its own scenario offers, if that has been loaded and let go.
    about: Option<Arc<About>>,
}

impl Version {
    /// `changes` take the place of any of the rules' own settings of the same name.
    pub(crate) fn load(
        rules: &Rules,
        changes: &[Setting],
        plan: &Plan,
    ) -> Result<Self, Diagnostic> {
        let given = changed(rules.settings, changes);
        let playtest =
            Playtest::new((rules.load)(&given)?, &plan.bots, plan.seed)?.banning(&plan.bans)?;
        let (settings, values) = as_read(playtest.scenario().program(), &given);
        let name = rules.name.to_owned();
        Ok(Self { name, settings, variant: false, values, playtest, is_loaded: true, about: None })
    }

    /// Another point of its sweep. Its settings are checked by the rules, but not yet by the game.
    pub(crate) fn beside(&self, changes: &[Setting]) -> Result<Self, Diagnostic> {
        let given = changed(&self.settings, changes);
        let program = self.texts().program().with_settings(&given)?;
        let (settings, values) = as_read(&program, &given);
        Ok(Self { settings, values, is_loaded: false, about: None, ..self.clone() })
    }

    /// The same, with its scenario kept loaded.
    pub(crate) fn loaded(&self) -> Result<Self, Diagnostic> {
        self.played_by(&self.bots(), self.seed())
    }

    pub(crate) fn played_by(&self, bots: &[Setting], seed: u64) -> Result<Self, Diagnostic> {
        let playtest = Playtest::new(self.playtest()?.scenario().clone(), bots, seed)?
            .banning(&self.bans())?;
        Ok(Self { playtest, is_loaded: true, about: None, ..self.clone() })
    }

    /// The same, with one more `side=action` banned.
    pub(crate) fn banning(&self, ban: Setting) -> Result<Self, Diagnostic> {
        let playtest = self.playtest.clone().banning(&[self.bans(), vec![ban]].concat())?;
        Ok(Self { playtest, ..self.clone() })
    }

    /// Its scenario, bots and seed. Most points of a long sweep are loaded afresh each time.
    pub fn playtest(&self) -> Result<Playtest, Diagnostic> {
        if self.is_loaded {
            return Ok(self.playtest.clone());
        }
        Playtest::new(self.texts().with_settings(&self.settings)?, &self.bots(), self.seed())?
            .banning(&self.bans())
    }

    /// As [`playtest`](Self::playtest), noting what the scenario offers.
    pub(super) fn take_up(&mut self) -> Result<Playtest, Diagnostic> {
        let playtest = self.playtest()?;
        if !self.is_loaded && self.about.is_none() {
            let about = playtest.scenario().about().clone();
            self.about = Some(Arc::new(About { chapters: Vec::new(), ..about }));
        }
        Ok(playtest)
    }

    /// A scenario with its two files, but perhaps with the settings of its sweep's first point.
    pub(crate) fn texts(&self) -> &Scenario {
        self.playtest.scenario()
    }

    /// Its scenario's title.
    pub fn title(&self) -> &str {
        self.texts().title()
    }

    /// The seed of its games.
    pub fn seed(&self) -> u64 {
        self.playtest.seed()
    }

    /// Its seats, results, bots and rules.
    pub fn about(&self) -> &About {
        self.about.as_deref().unwrap_or_else(|| self.texts().about())
    }

    /// Each side's bot, as `side=style`.
    pub fn bots(&self) -> Vec<Setting> {
        let sides = self.about().sides.iter().zip(self.playtest.styles());
        sides.map(|(side, style)| Setting::new(&side.key, &style.key)).collect()
    }

    /// What its bots are banned from, each as `side=action`.
    pub fn bans(&self) -> Vec<Setting> {
        self.playtest.bans()
    }

    /// A const's value, whether it was set or not.
    pub fn value_of(&self, name: &str) -> Option<String> {
        self.constant(name).map(|(kind, value)| self.texts().program().show(kind, value))
    }

    pub(crate) fn constant(&self, name: &str) -> Option<(Kind, i64)> {
        let mut consts = self.texts().program().consts().iter().zip(&self.values);
        consts.find(|(item, _)| item.name == name).map(|(item, &value)| (item.kind, value))
    }

    /// Such as `texian=steady, mexican=storm`.
    pub(crate) fn bots_in_words(&self) -> String {
        self.playtest.bots_in_words()
    }

    /// The command that tells the story of one of its games.
    pub(crate) fn replay_command(&self, game: u64) -> String {
        let (name, seed) = (shell_word(&self.name), self.playtest.seed());
        let mut command = format!("sandtable replay {name} --seed {seed} --game {game}");
        let sides = self.about().sides.iter();
        let chosen = self.bots().into_iter().zip(sides);
        let chosen = chosen.filter(|(bot, side)| bot.value != side.styles[0].key);
        let set = self.settings.iter().map(|setting| ("--set", setting.clone()));
        let bans = self.bans().into_iter().map(|ban| ("--ban", ban));
        for (flag, setting) in set.chain(chosen.map(|(bot, _)| ("--bots", bot))).chain(bans) {
            command += &format!(" {flag} {}", shell_word(&setting.to_string()));
        }
        command
    }
}

fn changed(settings: &[Setting], changes: &[Setting]) -> Vec<Setting> {
    let kept = settings.iter().filter(|old| changes.iter().all(|it| it.name != old.name));
    kept.chain(changes).cloned().collect()
}

/// The settings as the rules have read them, and the value of every const.
fn as_read(program: &Program, given: &[Setting]) -> (Vec<Setting>, Vec<i64>) {
    let set = program.consts().iter().filter(|item| given.iter().any(|it| it.name == item.name));
    let settings = set.map(|item| Setting::new(&item.name, program.show(item.kind, item.value)));
    (settings.collect(), program.consts().iter().map(|item| item.value).collect())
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
