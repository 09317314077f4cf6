//! A game master's phone, with real dice, so that a test says how each roll falls.

use sandtable_dice::{Diagnostic, Setting, Source};
use sandtable_engine::scene::Scene;
use sandtable_engine::{Act, Edit, Offer, Order, Play, Prompt, Scenario, Setup, Viewer};

use crate::alamo::tally::extract;

pub(super) const RULES: &str = include_str!("../../../../../../library/scenarios/alamo/rules.dice");
pub(super) const BATTLE: &str =
    include_str!("../../../../../../library/scenarios/alamo/scenario.toml");

pub(super) fn text() -> String {
    extract(BATTLE).unwrap()
}

pub(super) fn load(text: &str, rules: &str, settings: &[&str]) -> Result<Scenario, Diagnostic> {
    let settings: Vec<Setting> = settings.iter().map(|it| it.parse().unwrap()).collect();
    crate::load(Source::new("scenario.toml", text), &Source::new("rules.dice", rules), &settings)
}

pub(super) fn tally(settings: &[&str]) -> Scenario {
    load(&text(), RULES, settings).unwrap()
}

pub(super) struct Phone {
    pub scenario: Scenario,
    pub play: Box<dyn Play>,
}

impl Phone {
    pub(super) fn of(scenario: Scenario) -> Self {
        let setup = Setup::narrated(1, 0).real_dice(scenario.about().all_seats());
        Self { play: scenario.start(setup).unwrap(), scenario }
    }

    /// At the first step of turn 1, with Bowie on his feet.
    pub(super) fn at_dawn(settings: &[&str]) -> Self {
        let mut phone = Self::of(tally(settings));
        phone.next().dice(&[6]).next();
        phone
    }

    pub(super) fn prompt(&self) -> Prompt {
        self.play.prompt(self.play.waiting()[0].0).unwrap()
    }

    /// Sends `key=option` pairs: the button, and then the answers to its questions.
    pub(super) fn send(&mut self, pairs: &str) -> Result<(), String> {
        let pairs = pairs.split(' ').map(|pair| pair.split_once('=').unwrap());
        let acts = pairs.map(|(key, option)| Act::choose(key, option)).collect();
        let (seat, prompt) = self.play.waiting()[0];
        self.play.submit(Order { seat, prompt, acts }).map_err(|error| error.to_string())
    }

    #[track_caller]
    pub(super) fn press(&mut self, pairs: &str) -> &mut Self {
        self.send(pairs).unwrap();
        self
    }

    #[track_caller]
    pub(super) fn refuses(&mut self, pairs: &str, because: &str) {
        let refusal = self.send(pairs).unwrap_err();
        assert!(refusal.contains(because), "{refusal}");
    }

    #[track_caller]
    pub(super) fn next(&mut self) -> &mut Self {
        self.press("turn=next")
    }

    /// Calls each step until this one.
    #[track_caller]
    pub(super) fn on_to(&mut self, step: &str) -> &mut Self {
        self.next();
        while self.play.dice_wanted().is_empty() && self.play.stage().step != step {
            self.next();
        }
        self
    }

    #[track_caller]
    pub(super) fn reserves(&mut self) -> &mut Self {
        self.on_to("Mexican reserves")
    }

    /// Enters the faces of the first throw that is called for.
    #[track_caller]
    pub(super) fn dice(&mut self, faces: &[u64]) -> &mut Self {
        self.play.enter_dice(self.play.dice_wanted()[0].id, faces).unwrap();
        self
    }

    pub(super) fn try_to_set(&mut self, key: &str, value: i64) -> Result<(), String> {
        let edit = Edit::SetCounter { key: key.to_owned(), value };
        self.play.edit(&edit).map_err(|refusal| refusal.to_string())
    }

    #[track_caller]
    pub(super) fn set(&mut self, key: &str, value: i64) -> &mut Self {
        self.try_to_set(key, value).unwrap();
        self
    }

    pub(super) fn scene(&self) -> Scene {
        self.play.scene(Viewer::Spectator)
    }

    #[track_caller]
    pub(super) fn count(&self, key: &str) -> i64 {
        self.scene().counters.iter().find(|counter| counter.key == key).expect(key).value
    }

    /// Everything that the notices say.
    pub(super) fn words(&self) -> String {
        let notices = self.scene().notices.into_iter();
        notices.map(|notice| format!("{}\n{}\n", notice.title, notice.text)).collect()
    }

    #[track_caller]
    pub(super) fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.words().contains(words), "{}", self.words());
        self
    }

    /// Whether there is a form with this key.
    pub(super) fn offers(&self, wanted: &str) -> bool {
        self.prompt().offers.iter().any(|it| matches!(it, Offer::Form { key, .. } if key == wanted))
    }

    /// Cos takes every flag and kills every Hero.
    pub(super) fn storm(&mut self) -> &mut Self {
        for flag in 0..5 {
            self.press(&format!("flag=cos flag={flag}"));
        }
        self.press("hero=cos hero=0").press("hero=cos hero=1").press("hero=cos hero=2")
    }
}
