//! What an order would do, shown before it is given.

use sandtable_engine::scene::{Guide, Shape, Tone};
use sandtable_engine::{CERTAIN, Ending, Preview, Spent};
use sandtable_table::{Length, Point};

use super::Tma6;
use super::agenda::{Onset, Retreat, Task, WHOLE};
use super::battle::{Battle, UnitId, Who, piece};
use super::charges::Answer;
use super::contact::Attack;
use super::march::{Stop, Trek};
use super::melee::melee_of;
use super::odds::Spread;
use super::orders::Plan;
use super::rehearsal::Rehearsal;
use super::retreat::Flight;
use super::words::{Tense, edge_name, inches, listed};

/// A preview as it is made up.
struct Foresight<'a> {
    game: &'a Tma6,
    now: &'a Battle,
    /// The table as the order has left it so far.
    then: Battle,
    spent: Vec<(Who, Spent)>,
    /// What drills have cost so far, which is shown for a unit that does nothing else.
    drills: Vec<(Who, Spent)>,
    /// The side's units that have come to grips, each with its enemy.
    fighters: Vec<(UnitId, UnitId)>,
    remarks: Vec<String>,
    guides: Vec<Guide>,
}

impl Tma6 {
    pub(super) fn foresee(&self, now: &Battle, plan: &Plan) -> Preview {
        let (spent, drills, fighters, remarks, guides) = Default::default();
        let mut sight = Foresight {
            game: self,
            now,
            then: now.clone(),
            spent,
            drills,
            fighters,
            remarks,
            guides,
        };
        match *plan {
            Plan::Spells(ref tasks) | Plan::Moves(ref tasks, _) => {
                tasks.iter().for_each(|task| sight.task(task))
            }
            Plan::Shots(ref shots) => {
                let targets =
                    now.standing().filter(|&unit| shots.iter().any(|shot| shot.at == unit));
                sight.remarks.extend(targets.map(|target| self.shots_in_words(now, shots, target)));
                for &shot in shots {
                    let hits = self.shot_odds(now, shot);
                    let odds = format!("Hits {:.1}", hits.shown(hits.at_least(1)));
                    sight.line(shot.by.into(), shot.at.into(), odds);
                }
            }
            Plan::Answer(onset, answer) => sight.answer(onset, answer),
            Plan::Retreat(retreat, change) => sight.retreat(retreat.changed(change)),
            Plan::Pursue(_, Length::ZERO) => {}
            Plan::Pursue(unit, distance) => sight.pursuit(unit, distance),
        }
        let opened = match plan {
            Plan::Moves(_, acts) => self.opened_aims(now, acts),
            _ => Vec::new(),
        };
        Preview { opened, ..sight.finish() }
    }
}

impl Foresight<'_> {
    fn name(&self, who: impl Into<Who>) -> String {
        self.game.short_name(self.now, who)
    }

    fn path(&mut self, who: Who, points: Vec<Point>, spent: Spent) {
        let (shape, seat) = (Shape::Line { points }, Some(self.now.seat_of(who)));
        self.guides.push(Guide { text: String::new(), shape, tone: Tone::Plain, seat });
        self.spent.push((who, spent));
    }

    /// Writes the odds on the table, between the two pieces.
    fn line(&mut self, from: Who, to: Who, text: String) {
        let shape = Shape::Line { points: vec![self.now.place_of(from), self.now.place_of(to)] };
        self.guides.push(Guide {
            text,
            shape,
            tone: Tone::Plain,
            seat: Some(self.now.seat_of(from)),
        });
    }

    /// What the unit's drills have cost is counted as spent.
    fn trek(&mut self, unit: UnitId, from: Point, trek: &Trek, share: i32) {
        let points =
            [from].into_iter().chain(trek.legs.iter().map(|(_, end)| end.centre)).collect();
        let allowance = if share > 0 { trek.allowance * WHOLE / share } else { trek.allowance };
        let distance = (allowance - trek.allowance + trek.spent).min(allowance);
        self.path(unit.into(), points, Spent { distance, allowance });
    }

    /// A move that follows, or came before, has the drill's cost in its own.
    fn drilled(&mut self, unit: UnitId, share: i32) {
        let (game, then) = (self.game, &self.then[unit]);
        let allowance = game.allowance(then, game.best_rate(then), WHOLE);
        let used = self
            .drills
            .iter()
            .rfind(|it| it.0 == unit.into())
            .map_or(Length::ZERO, |it| it.1.distance);
        let distance = (used + allowance * share / WHOLE).min(allowance);
        self.drills.push((unit.into(), Spent { distance, allowance }));
    }

    fn task(&mut self, task: &Task) {
        let (game, before) = (self.game, self.then.clone());
        let share = task.share();
        match (task, game.rehearse(&mut self.then, task)) {
            (Task::Cast(cast), _) => {
                self.remarks.push(game.cast_in_words(self.now, cast));
                self.line(cast.caster.into(), cast.target, game.cast_in_brief(cast));
            }
            (_, Rehearsal::Marches(treks)) => {
                treks
                    .iter()
                    .for_each(|(unit, trek)| self.trek(*unit, before.place_of(*unit), trek, share));
                self.remark_on_marches(&before, task, &treks);
            }
            (&Task::Charge { target, .. }, Rehearsal::Charge(unit, attack)) => {
                self.trek(unit, before.place_of(unit), &attack.trek, share);
                let reaches = |rate| {
                    let allowance = game.allowance(&before[unit], rate, share);
                    game.find_attack(&before, unit, target, allowance).is_some()
                };
                self.remark_on_roll(unit.into(), game.move_odds(&before[unit]), "reach", reaches);
                self.remark_on_attack(&before, unit, target, &attack);
            }
            (_, Rehearsal::Ride(leader, ride)) => {
                let spent = Spent { distance: ride.spent, allowance: ride.allowance };
                self.path(leader.into(), ride.path.clone(), spent);
                let rolled = game.leaders_pace().roll.map(|_| &game.lore.leaders_move);
                self.remark_on_roll(leader.into(), rolled, "get there", |rate| rate >= ride.spent);
                match *task {
                    Task::Join { unit, .. } if ride.with != Some(unit) => {
                        self.remarks.push(format!(
                            "{} cannot reach {} in this move.",
                            self.name(leader),
                            self.name(unit)
                        ));
                    }
                    _ if ride.with != before[leader].with => {
                        self.remarks.push(game.ride_in_words(&before, leader, &ride, Tense::Would))
                    }
                    _ => {}
                }
            }
            (&Task::TurnAbout { unit }, _) => self.drilled(unit, game.about_share(&before[unit])),
            (&Task::Reform { unit }, Rehearsal::Drill(true)) => {
                self.drilled(unit, game.settings.manoeuvre_percent)
            }
            (&Task::Reform { unit }, _) => {
                self.remarks
                    .push(format!("{} would have no room to change formation.", self.name(unit)));
            }
            _ => {}
        }
    }

    fn remark_on_marches(&mut self, before: &Battle, task: &Task, treks: &[(UnitId, Trek)]) {
        let game = self.game;
        let units: Vec<_> = treks.iter().map(|(unit, _)| *unit).collect();
        let Some(slowest) = game.slowest(before, &units) else { return };
        let (unit, trek) = &treks[0];
        if let Task::Charge { target, .. } = *task {
            let mark = game.name(before, target);
            self.remarks.push(format!(
                "After the orders before it, {} cannot reach {mark}.",
                self.name(*unit)
            ));
        } else if treks.len() > 1 {
            let names = listed(units.iter().map(|&unit| self.name(unit)));
            self.remarks.push(format!("{names} would go together, at the slowest rate."));
        } else if trek.hindered || trek.by_road || !matches!(trek.stop, None | Some(Stop::Spent)) {
            self.remarks.push(game.trek_in_words(before, *unit, trek, Tense::Would));
        }
        let arrives = |rate| {
            treks.iter().all(|(unit, trek)| {
                game.allowance(&before[*unit], rate, task.share()) >= trek.spent
            })
        };
        self.remark_on_roll(slowest.into(), game.move_odds(&before[slowest]), "get there", arrives);
    }

    /// Where the move is rolled for, the chance that the roll is enough.
    fn remark_on_roll(
        &mut self,
        who: Who,
        roll: Option<&Spread>,
        aim: &str,
        is_enough: impl Fn(Length) -> bool,
    ) {
        let Some(roll) = roll else { return };
        let short = roll.chances().filter(|&(rolled, _)| !is_enough(Length::inches(rolled)));
        let chance = CERTAIN - short.map(|(_, chance)| chance).sum::<i64>();
        self.remarks.push(format!(
            "{} would roll for the move: {:.1} to {aim}.",
            self.name(who),
            roll.shown(chance)
        ));
    }

    fn remark_on_attack(&mut self, before: &Battle, unit: UnitId, target: Who, attack: &Attack) {
        let (game, name) = (self.game, self.name(unit));
        let mark = game.name(before, target);
        let Some(onset) = attack.onset else {
            return self
                .remarks
                .push(format!("{name} would drive {mark} off to the nearest unit."));
        };
        self.fighters.push((unit, onset.defender));
        self.remarks.push(format!("{name} would charge the {} of {mark}.", edge_name(onset.edge)));
        if game.has_choice(before, &onset) {
            self.remarks.push(format!(
                "Should {mark} stand and fire, {}.",
                game.reception_in_words(before, &onset)
            ));
        }
    }

    fn answer(&mut self, onset: Onset, answer: Answer) {
        let game = self.game;
        let met = match answer {
            Answer::Countercharge => game.meet(&mut self.then, onset, None),
            Answer::StandAndFire => {
                self.remarks.push(format!(
                    "Under this fire {}.",
                    game.reception_in_words(self.now, &onset)
                ));
                onset
            }
        };
        game.engage(&mut self.then, met, answer == Answer::Countercharge);
        self.fighters.push((onset.defender, onset.attacker));
    }

    fn retreat(&mut self, retreat: Retreat) {
        let flight = self.game.flight(self.now, retreat);
        if let Flight::Clear(distance) = flight {
            self.game.put(&mut self.then, retreat.unit, retreat.end(self.now, distance));
        }
        let fate = self.game.flight_in_words(flight, Tense::Would);
        self.remarks.push(Tense::Would.sentence(&self.name(retreat.unit), &fate));
    }

    fn pursuit(&mut self, unit: UnitId, distance: Length) {
        let (game, now) = (self.game, self.now);
        let attack = game.pursuit(now, unit, distance, game.best_rate(&now[unit]));
        game.rehearse_attack(&mut self.then, unit, &attack);
        self.trek(unit, now.place_of(unit), &attack.trek, WHOLE);
        let Some(onset) = attack.onset else {
            let gone = inches(now.place_of(unit).distance(attack.trek.block.centre));
            return self
                .remarks
                .push(format!("{} would advance {gone}, and make no contact.", self.name(unit)));
        };
        let reaches = |rate| game.pursuit(now, unit, distance, rate).onset.is_some();
        self.remark_on_roll(unit.into(), game.move_odds(&now[unit]), "reach", reaches);
        self.remark_on_attack(now, unit, onset.defender.into(), &attack);
    }

    /// Melees are told last, when all who take part are in them.
    fn finish(mut self) -> Preview {
        let (game, then) = (self.game, &self.then.clone());
        let mut told = Vec::new();
        for (unit, foe) in std::mem::take(&mut self.fighters) {
            let (melee, (wins, loses)) = (melee_of(then, unit), game.prospects(then, unit));
            self.line(unit.into(), foe.into(), format!("Wins {wins:.1}, loses {loses:.1}"));
            if !told.contains(&unit) {
                let own = melee.iter().filter(|&&it| then[it].seat == then[unit].seat);
                let names = listed(own.map(|&it| game.short_name(then, it)));
                self.remarks
                    .push(format!("{names} in melee: {}.", game.melee_in_words(then, unit)));
            }
            told.extend(melee);
        }
        let before = game.pieces(self.now);
        let ends = game.pieces(then).into_iter().filter_map(|now| {
            let was = before.iter().find(|it| it.id == now.id)?;
            let spent = self
                .spent
                .iter()
                .chain(self.drills.iter().rev())
                .find(|(who, _)| piece(*who) == now.id)
                .map(|it| it.1);
            let ending = Ending { spent, ..Ending::new(now.id, now.at, now.facing) };
            let is_changed = spent.is_some()
                || (now.at, now.facing, now.width) != (was.at, was.facing, was.width);
            is_changed.then(|| Ending { formed: (now.width != was.width).then_some(now), ..ending })
        });
        Preview {
            ends: ends.collect(),
            remarks: self.remarks,
            guides: self.guides,
            ..Preview::default()
        }
    }
}
