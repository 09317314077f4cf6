//! What a player does at a tap. One list of buttons both makes the prompt and checks the answer.

use sandtable_engine::{Act, Choice, Offer, Refusal, refuse};

use super::orders::Plan;

pub(crate) struct Group {
    key: String,
    text: String,
    folded: bool,
    buttons: Vec<Button>,
}

struct Button {
    choice: Choice,
    /// What it does, or why it is not offered.
    effect: Result<Plan, Refusal>,
}

impl Group {
    /// Buttons that are always in view.
    pub(super) fn open(key: &str, text: &str) -> Self {
        Self { key: key.to_owned(), text: text.to_owned(), folded: false, buttons: Vec::new() }
    }

    /// Buttons that take a tap to show.
    pub(super) fn folded(key: &str, text: &str) -> Self {
        Self { folded: true, ..Self::open(key, text) }
    }

    pub(super) fn with(self, key: &str, text: impl Into<String>, plan: impl Into<Plan>) -> Self {
        self.with_if(Ok(()), key, text, plan)
    }

    /// Adds a button that is offered only if it is allowed.
    pub(super) fn with_if(
        mut self,
        allowed: Result<(), Refusal>,
        key: &str,
        text: impl Into<String>,
        plan: impl Into<Plan>,
    ) -> Self {
        let effect = allowed.map(|()| plan.into());
        self.buttons.push(Button { choice: Choice::new(key, text), effect });
        self
    }

    fn offered(&self) -> impl Iterator<Item = &Choice> {
        self.buttons.iter().filter(|button| button.effect.is_ok()).map(|button| &button.choice)
    }
}

pub(super) fn offers(groups: Vec<Group>) -> Vec<Offer> {
    let offer = |group: Group| {
        let options: Vec<_> = group.offered().cloned().collect();
        let Group { key, text, folded, .. } = group;
        (!options.is_empty()).then_some(Offer::Buttons { key, text, options, folded })
    };
    groups.into_iter().filter_map(offer).collect()
}

/// The order that presses the first button.
pub(super) fn first(groups: &[Group]) -> Vec<Act> {
    let press = |group: &Group| Some(Act::choose(&group.key, &group.offered().next()?.key));
    groups.iter().find_map(press).into_iter().collect()
}

pub(super) fn press(groups: Vec<Group>, key: &str, option: &str) -> Result<Plan, Refusal> {
    let mut buttons = groups.into_iter().filter(|it| it.key == key).flat_map(|it| it.buttons);
    match buttons.find(|button| button.choice.key == option) {
        Some(button) => button.effect,
        None => refuse!("That is not one of the things that you can do now."),
    }
}

/// A refusal, unless the thing is true.
pub(super) fn provided(truth: bool, otherwise: &str) -> Result<(), Refusal> {
    if truth { Ok(()) } else { Err(Refusal::new(otherwise)) }
}
