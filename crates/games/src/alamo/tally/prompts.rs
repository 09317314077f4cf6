//! What the game master is offered at each step.

use sandtable_engine::{Act, Choice, Offer, Prompt, PromptKind, Refusal, refuse};

use super::counts::{Book, Counts, TallyStep};
use super::forms::{Form, Options, keyed};
use super::{Plan, Tally};
use crate::alamo::victory::{is_relieved, may_stop};

/// The key of the buttons that move the turn on, or back.
pub(super) const TURN: &str = "turn";
pub(super) const NEXT: &str = "next";
pub(super) const BACK: &str = "back";

impl Tally {
    pub(super) fn ask(&self, book: &Book) -> Prompt {
        let options = self.buttons(book).into_iter().map(|(choice, _)| choice).collect();
        let (key, text) = (TURN.to_owned(), "The turn".to_owned());
        let mut offers = vec![Offer::Buttons { key, text, options, folded: false }];
        offers.extend(self.forms(&book.now).into_iter().map(Form::offer));
        let default = vec![Act::choose(TURN, NEXT)];
        Prompt::new(self.question(&book.now), PromptKind::Decision, offers, default)
    }

    pub(super) fn check(&self, book: &Book, acts: &[Act]) -> Result<Plan, Refusal> {
        let [Act::Choose { key, option }, answers @ ..] = acts else {
            refuse!("Press one of the buttons.")
        };
        let plan = if key == TURN && answers.is_empty() {
            self.buttons(book).into_iter().find(|(it, _)| it.key == *option).map(|(_, plan)| plan)
        } else {
            let form = self.forms(&book.now).into_iter().find(|form| form.key == *key);
            form.map(|form| form.read(option, answers)).transpose()?
        };
        let Some(plan) = plan else {
            refuse!("That is not one of the things that you can do now.")
        };
        self.check_dead(&book.now, &plan)?;
        Ok(plan)
    }

    fn question(&self, now: &Counts) -> String {
        let words = match now.step {
            TallyStep::Gathering => "Gather the players.",
            TallyStep::BowiesRoom => "Hand the phone to the Texians.",
            TallyStep::Deployment => "Set out the figures.",
            TallyStep::TexianMove => "The Texians move.",
            TallyStep::MexicanMove => "The Mexicans move.",
            TallyStep::ReactionMove => "The Texians react.",
            TallyStep::TexianFire => "The Texians fire.",
            TallyStep::MexicanFire => "The Mexicans fire.",
            TallyStep::Melee => "Fight Mano-a-Mano.",
            TallyStep::Reserves | TallyStep::Over if self.has_fallen(now) => {
                "The Alamo has fallen."
            }
            TallyStep::Reserves | TallyStep::Over => "The Mexican reserves form.",
        };
        words.to_owned()
    }

    fn buttons(&self, book: &Book) -> Vec<(Choice, Plan)> {
        let now = &book.now;
        let mut buttons = vec![(Choice::new(NEXT, self.onward(now)), Plan::Next)];
        if let Some(entry) = book.entries.last() {
            buttons.push((Choice::new(BACK, format!("Take back: {}", entry.what)), Plan::TakeBack));
        }
        if now.step.takes_reports() && now.step != TallyStep::Melee {
            buttons.push((Choice::new("skip", "Skip: to the reserves"), Plan::Skip));
        }
        if now.step == TallyStep::Reserves
            && !self.has_fallen(now)
            && !is_relieved(&self.settings, now.turn)
        {
            if now.last_turn {
                buttons.push((Choice::new("play_on", "Play on: after all"), Plan::LastTurn(false)));
            } else {
                let why = match may_stop(&self.settings, now.quiet_turns) {
                    true => "if all agree",
                    false => "if time is up",
                };
                buttons.push((Choice::new("stop", format!("Stop: {why}")), Plan::LastTurn(true)));
            }
        }
        buttons
    }

    /// The words on the button that goes on.
    fn onward(&self, now: &Counts) -> String {
        match self.step_after(now) {
            TallyStep::BowiesRoom => format!("Roll for {}", self.patient_name()),
            _ if now.step == TallyStep::BowiesRoom => {
                "It is on paper: the phone is not told".to_owned()
            }
            TallyStep::TexianMove => format!("Begin turn {}", now.turn + 1),
            TallyStep::Over => "Declare the result".to_owned(),
            step => format!("On to {}", step.name()),
        }
    }

    /// The commonest come last, where a thumb reaches them.
    fn forms(&self, now: &Counts) -> Vec<Form> {
        let mut forms = self.roll_forms(now);
        if now.step == TallyStep::BowiesRoom {
            forms.push(self.sealing_form());
        }
        if now.step.takes_reports() {
            forms.extend(self.prize_forms(now));
            forms.extend(now.is_bowie_hidden().then(|| self.search_form(now)));
            forms.extend(self.big_gun_forms(now));
            forms.push(self.mending_form(now));
            forms.extend(self.dead_forms(now));
        }
        forms.extend((!self.has_fallen(now)).then(|| self.holding_form(now)));
        forms.retain(Form::is_open);
        forms
    }

    pub(super) fn column_options(&self) -> Options {
        keyed(self.roster.columns.iter().map(|it| (it.key.get_ref().as_str(), it.name.as_str())))
    }
}
