//! What there is to draw, and the briefing that stands beside it.

use sandtable_engine::scene::{Counter, Guide, Notice, Piece, Scene, Shape, Tone};

use super::edits::Dial;
use super::pieces::Thing;
use super::situation::{Holding, Situation, Step};
use super::words::inches;
use super::{Role, Umpire};

pub(super) fn guide(text: &str, shape: Shape, tone: Tone, role: Role) -> Guide {
    Guide { text: text.to_owned(), shape, tone, seat: Some(role.seat()) }
}

pub(super) fn notice(title: &str, lines: &[String]) -> Notice {
    let (title, text) = (title.to_owned(), lines.join("\n"));
    Notice { title, text, dice: Vec::new(), seat: None, prominent: false }
}

impl Umpire {
    pub(super) fn draw(&self, now: &Situation) -> Scene {
        if now.step == Step::Briefing {
            return Scene::default();
        }
        let mut notices = self.reminders(now);
        if now.step == Step::Battle {
            notices.splice(..0, self.battle_notices(now));
        }
        let things = now.things().into_iter().filter(|&thing| now.place_of(thing).is_some());
        Scene {
            pieces: things.map(|thing| self.noted_piece(now, thing)).collect(),
            counters: self.scores(now),
            terrain: now.terrain.clone(),
            guides: self.chalk(now),
            notices,
            ..Scene::default()
        }
    }

    fn noted_piece(&self, now: &Situation, thing: Thing) -> Piece {
        let mut piece = self.piece(now, thing);
        let (at, role) = (piece.at.point, now.owner_of(thing));
        let blocked = (self.is_blocked(now, role, at), "Blocked".to_owned());
        let notes = match thing {
            Thing::Marker(..) => vec![(self.locked_at(now, role, at), "Locked".to_owned())],
            Thing::JumpOff(_, nth) => {
                let captured = now.forces[role].jump_offs[nth].state == Holding::Captured;
                let forward = inches(self.home(now, role).forward(self.table, at));
                let trouble = if captured { (true, "Captured".to_owned()) } else { blocked };
                vec![trouble, (true, format!("{forward} forward"))]
            }
            Thing::Objective(_) => {
                let serves = self.mission(now).objectives.jump_off && role == Role::Defender;
                let blocked = (serves && blocked.0, blocked.1);
                let serves = (serves, "His Jump-Off Point".to_owned());
                vec![blocked, (true, format!("Held by the {role}")), serves]
            }
            Thing::Counter(_) => Vec::new(),
        };
        piece.engaged = notes.first().is_some_and(|(in_trouble, _)| *in_trouble);
        piece.notes =
            notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
        piece
    }

    fn scores(&self, now: &Situation) -> Vec<Counter> {
        let score = |dial: Dial, role: Role| Counter {
            key: dial.key(role),
            label: dial.label().to_owned(),
            seat: Some(role.seat()),
            value: match dial {
                Dial::Morale => now.forces[role].morale,
                Dial::Points => now.forces[role].points,
                Dial::Dice => self.command_dice(now, role),
            },
            goals: Vec::from_iter((dial == Dial::Points).then_some(self.settings.points_per_die)),
        };
        Role::BOTH.into_iter().flat_map(|role| Dial::ALL.map(|dial| score(dial, role))).collect()
    }

    fn chalk(&self, now: &Situation) -> Vec<Guide> {
        let mut guides = Vec::new();
        for role in Role::BOTH {
            let home = self.home(now, role);
            for &edge in &home.edges {
                guides.push(guide("", self.table.side(edge).shape(), Tone::Plain, role));
                if home.has_line {
                    let (text, line) = (format!("{role}'s line"), home.bounds.side(edge).shape());
                    guides.push(guide(&text, line, Tone::Barred, role));
                }
            }
            if now.step < Step::Battle {
                guides.extend(self.links(role, &now.forces[role].markers));
            }
        }
        if self.mission(now).objectives.jump_off && now.step < Step::Battle {
            let zone = self.layout(now).objective_zone.shape();
            guides.push(guide("Defender's box", zone, Tone::Plain, Role::Defender));
        }
        guides
    }
}

impl Situation {
    /// Everything that the game has, on the table or off it.
    pub(super) fn things(&self) -> Vec<Thing> {
        let mut things: Vec<_> = (0..self.objectives.len()).map(Thing::Objective).collect();
        for role in Role::BOTH {
            let force = &self.forces[role];
            things.extend((0..force.jump_offs.len()).map(|nth| Thing::JumpOff(role, nth)));
            things.extend((0..force.markers.len()).map(|nth| Thing::Marker(role, nth)));
        }
        things.extend((0..self.battle.counters.len()).map(Thing::Counter));
        things
    }
}
