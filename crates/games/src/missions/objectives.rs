//! Placing objectives: before the terrain, or as the Defender's last Jump-Off Point.

use sandtable_engine::scene::Tone;
use sandtable_engine::{
    Act, Context, Halt, Offer, PieceId, Prompt, PromptKind, Refusal, Weight, refuse,
};
use sandtable_table::{Length, Point};

use super::about::Rule;
use super::buttons::provided;
use super::pieces::Thing;
use super::scene::guide;
use super::situation::{Objective, Situation, Step};
use super::words::{inches, spot};
use super::{Role, Umpire};
use sandtable_kit::zone::Zone;

/// A zone may be as thin as a line, so the outline that is offered to a finger is this much wider.
const FINGER: Length = Length::inches(2);

impl Umpire {
    pub(super) fn begin_objectives(
        &self,
        now: &mut Situation,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let objectives = self.mission(now).objectives;
        if objectives.count == 0 || objectives.jump_off {
            return self.begin_terrain(now, cx);
        }
        self.offer_objectives(now, Step::Objectives, cx)
    }

    /// Sets them out for the Defender to move, unless their zone leaves him no choice.
    pub(super) fn offer_objectives(
        &self,
        now: &mut Situation,
        step: Step,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let layout = self.layout(now);
        now.objectives = layout.objective_sites.iter().copied().map(Objective::new).collect();
        now.begin(step, Role::Defender);
        if layout.objective_zone.low == layout.objective_zone.high {
            return self.place_objectives(now, &layout.objective_sites, cx);
        }
        Ok(())
    }

    pub(super) fn ask_objectives(&self, now: &Situation) -> Prompt {
        let (rules, zone) = (self.mission(now).objectives, self.layout(now).objective_zone);
        let text = match rules.count {
            _ if rules.jump_off => {
                "Place your last Jump-Off Point in the box. It is the objective.".to_owned()
            }
            1 => "Place the objective on the marked ground.".to_owned(),
            count => {
                format!("Place the {count} objectives at least {} apart.", inches(rules.apart))
            }
        };
        let pieces: Vec<_> = (0..rules.count).map(|nth| Thing::Objective(nth).id()).collect();
        let (ground, offers) = match zone.stretches(rules.count, rules.apart) {
            None => (vec![zone], vec![self.placing_in(zone, pieces)]),
            Some(stretches) => {
                let offers = stretches.iter().map(|&it| placing_on(it, pieces.clone())).collect();
                (stretches, offers)
            }
        };
        let lit = |part: &Zone| guide("Objectives", part.shape(), Tone::Allowed, Role::Defender);
        let guides = ground.iter().map(lit).collect();
        Prompt { guides, ..Prompt::new(text, PromptKind::Decision, offers, Vec::new()) }
    }

    /// An offer to move these pieces about in a zone.
    pub(super) fn placing_in(&self, zone: Zone, pieces: Vec<PieceId>) -> Offer {
        placing_on(zone.grown(FINGER).within(self.table), pieces)
    }

    /// Each goes to the place in its zone that is nearest to where it is wanted.
    pub(super) fn check_objectives(
        &self,
        now: &Situation,
        acts: &[Act],
    ) -> Result<Vec<Point>, Refusal> {
        let mut places = now.objective_places();
        let allowed = |thing| {
            let objective = matches!(thing, Thing::Objective(nth) if nth < now.objectives.len());
            provided(objective, "Only objectives are being placed now.")
        };
        for (thing, wanted) in now.wishes(acts, allowed)? {
            if let Thing::Objective(nth) = thing {
                places[nth] = self.layout(now).objective_zone.nearest(wanted);
            }
        }
        self.check_spacing(now, &places)?;
        Ok(places)
    }

    pub(super) fn check_spacing(&self, now: &Situation, places: &[Point]) -> Result<(), Refusal> {
        let rules = self.mission(now).objectives;
        if let Some(gap) = rules.crowding(places) {
            let (gap, least) = (gap / 100 * 100, inches(rules.apart));
            refuse!("Those objectives are {gap}\" apart, and must be at least {least}.");
        }
        Ok(())
    }

    pub(super) fn place_objectives(
        &self,
        now: &mut Situation,
        places: &[Point],
        cx: &mut Context,
    ) -> Result<(), Halt> {
        for (nth, &at) in places.iter().enumerate() {
            now.objectives[nth].at = at;
            cx.note(Rule::Objective.id(), Role::Defender.seat(), at);
            cx.tell(Weight::Story, || {
                format!("The Defender has {} at {}.", now.mention(Thing::Objective(nth)), spot(at))
            });
        }
        if now.step == Step::LastJumpOff {
            cx.note(Rule::JumpOff.id(), Role::Defender.seat(), places[0]);
            return self.begin_battle(now, cx);
        }
        self.begin_terrain(now, cx)
    }
}

fn placing_on(ground: Zone, pieces: Vec<PieceId>) -> Offer {
    Offer::Place { text: "Place".to_owned(), pieces, zone: ground.outline(), most: None }
}

impl Situation {
    pub(super) fn objective_places(&self) -> Vec<Point> {
        self.objectives.iter().map(|objective| objective.at).collect()
    }

    pub(super) fn holds_an_objective(&self, role: Role) -> bool {
        self.objectives.iter().any(|objective| objective.holder == role)
    }
}
