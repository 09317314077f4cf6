//! What a side is asked, and the answer that it gives if it says nothing.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_engine::{
    Act, Choice, FieldOfFire, Offer, PieceId, Prompt, PromptKind, Seat, Target,
};
use sandtable_table::{Block, Length};

use super::Tma6;
use super::agenda::{Onset, Question, Retreat};
use super::battle::{Battle, Step, UnitId, Who, piece};
use super::marching_orders::DRILLS;
use super::orders::{aimed, key};
use super::words::{Tense, capital, counted, edge_name, inches};

/// A pursuit is offered in at most this many lengths short of the whole.
const MOST_LENGTHS: usize = 8;

fn decision(text: impl Into<String>, offers: Vec<Offer>, default: Vec<Act>) -> Prompt {
    Prompt::new(text, PromptKind::Decision, offers, default)
}

fn choice(text: String, (key, what): (&str, &str), options: Vec<Choice>, default: &str) -> Prompt {
    let offer =
        Offer::Buttons { key: key.to_owned(), text: what.to_owned(), options, folded: false };
    decision(text, vec![offer], vec![Act::choose(key, default)])
}

/// Shades the ground that a unit may be about to cross.
fn lane(text: &str, seat: Seat, ground: Block) -> Vec<Guide> {
    let shape = Shape::Area { outline: ground.outline() };
    vec![Guide { text: text.to_owned(), shape, tone: Tone::Plain, seat: Some(seat) }]
}

/// One piece's offer of targets, if it has any.
pub(super) fn aims(
    text: &str,
    who: impl Into<Who>,
    targets: impl Iterator<Item = Who>,
    options: Vec<Choice>,
) -> Option<Offer> {
    let targets: Vec<_> = targets.map(|it| Target::Piece(piece(it))).collect();
    (!targets.is_empty()).then(|| Offer::Target {
        text: text.to_owned(),
        pieces: vec![piece(who)],
        targets,
        options,
    })
}

impl Tma6 {
    pub(crate) fn ask(&self, battle: &Battle) -> Prompt {
        match (battle.question, battle.step) {
            (Some(Question::Charged(onset)), _) => self.ask_for_answer(battle, onset),
            (Some(Question::Retreating(retreat)), _) => self.ask_for_change(battle, retreat),
            (Some(Question::Pursuing(unit)), _) => self.ask_for_pursuit(battle, unit),
            (_, Step::Magic) => self.ask_for_spells(battle),
            (_, Step::Shooting) => self.ask_for_shots(battle),
            _ => self.ask_for_moves(battle),
        }
    }

    fn ask_for_spells(&self, battle: &Battle) -> Prompt {
        let mut offers = Vec::new();
        for caster in battle.staff(battle.active) {
            let in_reach: Vec<_> = self.spell_targets(battle, caster).collect();
            for at in self.spells_of(battle, caster) {
                let spell = &self.spells[at];
                let option = |points| {
                    Choice::new(
                        self.spell_option(at, points),
                        format!("{}, {}: {}", spell.name, counted(points, "point"), spell.gist()),
                    )
                };
                let options = spell
                    .cost
                    .clone()
                    .filter(|&points| points <= battle[caster].points)
                    .map(option);
                let targets =
                    in_reach.iter().copied().filter(|&it| self.suits(battle, caster, spell, it));
                offers.extend(aims("Cast", caster, targets, options.collect()));
            }
        }
        decision(
            "Each caster may cast one spell: choose the caster, his spell and its target.",
            offers,
            Vec::new(),
        )
    }

    fn ask_for_shots(&self, battle: &Battle) -> Prompt {
        let offer = |unit| {
            aims(
                "Shoot at",
                unit,
                self.shots_of(battle, unit).map(|shot| shot.at.into()),
                Vec::new(),
            )
        };
        let default = self.best_shots(battle).into_iter().map(|shot| aimed(shot.by, shot.at, None));
        let offers = battle.army(battle.active).filter_map(offer).collect();
        decision(
            "Shoot. Each unit that can has its best target, which you may change.",
            offers,
            default.collect(),
        )
    }

    fn ask_for_moves(&self, battle: &Battle) -> Prompt {
        let units = self.movers(battle).map(|unit| (piece(unit), self.reach(&battle[unit])));
        let mut reaches: Vec<(Length, Vec<PieceId>)> = Vec::new();
        for (id, reach) in
            units.chain(self.riders(battle).map(|it| (piece(it), self.leaders_reach())))
        {
            match reaches.iter_mut().find(|it| it.0 == reach) {
                Some((_, pieces)) => pieces.push(id),
                None => reaches.push((reach, vec![id])),
            }
        }
        let mut offers = self.offer_aims(battle);
        offers.extend(reaches.into_iter().map(|(reach, pieces)| Offer::Move {
            pieces,
            reach,
            most: None,
        }));
        for (drill, key, text) in DRILLS {
            let pieces: Vec<_> = self
                .movers(battle)
                .filter(|&it| self.can_drill(battle, it, drill))
                .map(piece)
                .collect();
            let (key, text, max) = (key.to_owned(), text.to_owned(), pieces.len());
            offers.extend((max > 0).then_some(Offer::Pick { key, text, pieces, min: 0, max }));
        }
        let text = match battle.step {
            Step::SecondMove => "Hasted units may move or charge a second time.",
            _ => "Move and charge. Orders are carried out in the order that you give them.",
        };
        decision(text, offers, Vec::new())
    }

    fn ask_for_answer(&self, battle: &Battle, onset: Onset) -> Prompt {
        let mut met = battle.clone();
        let meeting = self.meet(&mut met, onset, None);
        self.engage(&mut met, meeting, true);
        let options = vec![
            Choice::new(
                key::FIRE,
                format!("Stand and fire: {}", self.reception_in_words(battle, &onset)),
            ),
            Choice::new(
                key::COUNTERCHARGE,
                format!("Countercharge: {}", self.melee_in_words(&met, onset.defender)),
            ),
        ];
        let (attacker, defender) =
            (self.name(battle, onset.attacker), self.name(battle, onset.defender));
        let text = format!(
            "A charge by {attacker} comes at {defender}. Stand and fire, or countercharge?"
        );
        let shape = Shape::Line {
            points: vec![battle[onset.attacker].block.front(), onset.contact.front()],
        };
        let seat = Some(battle[onset.attacker].seat);
        let guides = vec![Guide { text: "Charge".to_owned(), shape, tone: Tone::Plain, seat }];
        Prompt { guides, ..choice(text, (key::ANSWER, "Answer"), options, key::FIRE) }
    }

    fn ask_for_change(&self, battle: &Battle, retreat: Retreat) -> Prompt {
        let option = |(change, flight): (i64, _)| {
            let deed = if change == 0 { "leave it at" } else { "make it" };
            let words = format!(
                "{deed} {}: the unit would {}",
                retreat.inches + change,
                self.flight_in_words(flight, Tense::Would)
            );
            Choice::new(change.to_string(), capital(&words))
        };
        let options = self.retreat_choices(battle, retreat).into_iter().map(option).collect();
        let name = self.name(battle, retreat.unit);
        let text = format!(
            "{name} rolled {} for the retreat. The general may change that.",
            retreat.inches
        );
        let (unit, default) =
            (&battle[retreat.unit], self.safest_change(battle, retreat).to_string());
        let guides = lane(
            "Retreat",
            unit.seat,
            unit.block.faced(retreat.away).lane(Length::inches(retreat.inches)),
        );
        Prompt { guides, ..choice(text, (key::RETREAT, "The roll"), options, &default) }
    }

    fn ask_for_pursuit(&self, battle: &Battle, unit: UnitId) -> Prompt {
        let attack = self.best_pursuit(battle, unit);
        let whole = battle.place_of(unit).distance(attack.trek.block.centre);
        let lengths = (1..).map(Length::inches).take_while(|&it| it + Length::INCH / 2 < whole);
        let mut options = vec![Choice::new(key::HOLD, "Hold the ground")];
        options.extend(
            lengths
                .take(MOST_LENGTHS)
                .map(|it| Choice::new(it.to_string(), format!("Advance {it}\""))),
        );
        let all = match attack.onset {
            Some(onset) => {
                let mut then = battle.clone();
                self.rehearse_attack(&mut then, unit, &attack);
                let (edge, mark) = (edge_name(onset.edge), self.name(battle, onset.defender));
                format!("Pursue into the {edge} of {mark}: {}", self.melee_in_words(&then, unit))
            }
            None => format!("Advance {}", inches(whole)),
        };
        options.push(Choice::new(key::ALL_THE_WAY, all));
        let default = if attack.onset.is_some() { key::ALL_THE_WAY } else { key::HOLD };
        let text = format!("{} won the melee, and may advance.", self.name(battle, unit));
        let guides = lane("Advance", battle[unit].seat, battle[unit].block.lane(whole));
        Prompt { guides, ..choice(text, (key::PURSUE, "Advance"), options, default) }
    }

    pub(super) fn ranges(&self, battle: &Battle, seat: Seat) -> Vec<FieldOfFire> {
        let arc = Some(2 * self.settings.fire_arc);
        let weapons = self.weapons.iter().enumerate().map(|(at, weapon)| {
            let armed =
                battle.army(seat).filter(|&unit| self.troop(&battle[unit]).weapon == Some(at));
            FieldOfFire { pieces: armed.map(piece).collect(), range: weapon.range, arc }
        });
        let casters =
            battle.staff(seat).filter(|&it| battle[it].caster.is_some()).map(piece).collect();
        let spells = FieldOfFire { pieces: casters, range: self.settings.spell_range, arc: None };
        weapons.chain([spells]).filter(|field| !field.pieces.is_empty()).collect()
    }
}
