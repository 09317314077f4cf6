//! A game master who makes up his reports. He shows the tally at work, and says nothing of how a
//! battle would go.

use sandtable_engine::{Act, Luck, Offer};

use super::Tally;
use super::counts::{Book, TallyStep};
use super::prompts::{BACK, NEXT, TURN};

/// Nothing is captured before this turn.
const WALLS_HOLD: u32 = 8;

/// How often in a hundred he fills in a form whose key begins so.
fn habits(step: TallyStep, turn: u32) -> &'static [(&'static str, usize)] {
    match step {
        TallyStep::BowiesRoom => &[("room", 100)],
        TallyStep::TexianFire => &[("dead.", 70), ("big_shot", 30), ("", 10)],
        TallyStep::Melee if turn >= WALLS_HOLD => {
            &[("dead.", 50), ("search", 60), ("flag", 30), ("hero", 30), ("", 10)]
        }
        TallyStep::TexianMove | TallyStep::MexicanMove | TallyStep::ReactionMove => {
            &[("move", 20), ("passage", 10)]
        }
        _ => &[("dead.", 20), ("melee", 20), ("muskets", 20), ("batter", 10)],
    }
}

impl Tally {
    pub(super) fn rehearse(&self, book: &Book, luck: &mut Luck) -> Vec<Act> {
        let offers = self.ask(book).offers;
        let mut wishes = Vec::new();
        if luck.below(50) == 0 {
            wishes.push(vec![Act::choose(TURN, BACK)]);
        }
        for &(beginning, chance) in habits(book.now.step, book.now.turn) {
            let fits = |offer: &&Offer| matches!(offer, Offer::Form { key, .. } if key.starts_with(beginning));
            let forms: Vec<_> = offers.iter().filter(fits).collect();
            if luck.below(100) < chance {
                wishes.extend(luck.pick(&forms).map(|form| fill_in(form, luck)));
            }
        }
        let legal = wishes.into_iter().find(|acts| self.check(book, acts).is_ok());
        legal.unwrap_or_else(|| vec![Act::choose(TURN, NEXT)])
    }
}

fn fill_in(offer: &Offer, luck: &mut Luck) -> Vec<Act> {
    let Offer::Form { key, options, questions, .. } = offer else { return Vec::new() };
    let mut acts = Vec::from_iter(luck.pick(options).map(|it| Act::choose(key, &it.key)));
    for question in questions {
        if question.usual.is_none() || luck.below(4) == 0 {
            acts.extend(luck.pick(&question.options).map(|it| Act::choose(&question.key, &it.key)));
        }
    }
    acts
}
