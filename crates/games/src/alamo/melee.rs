//! Step 6: Mano-a-Mano.

use sandtable_engine::{Context, Halt, PieceId, Seat, Side, Throw, Weight};
use sandtable_text::words::{capital, counted_as};

use super::Alamo;
use super::about::Rule;
use super::battle::{Battle, MEXICAN, Man, TEXIAN};
use super::losses::Cause;
use super::pairing::{Fight, Wish};
use super::scenario::Bout;

/// The men who were in a melee this turn, and so do no other work in it.
pub(super) struct Busy(Vec<Man>);

impl Busy {
    pub(super) fn has(&self, id: PieceId) -> bool {
        self.0.binary_search_by_key(&id, |man| man.0).is_ok()
    }
}

/// One man's side of a bout.
#[derive(Clone, Copy)]
struct Fighter {
    man: Man,
    outnumbers: bool,
    in_cover: bool,
}

impl Alamo {
    /// Fights every melee. An outnumbered man meets his enemies one after another, so the first
    /// bouts of all the fights are thrown together, then the second, and so on.
    pub(super) fn fight(
        &self,
        battle: &mut Battle,
        wishes: &[Wish],
        cx: &mut Context,
    ) -> Result<Busy, Halt> {
        let (fights, mut engaged) = self.pair_off(battle, wishes);
        let (dead_before, mut fought) = (battle.tally.dead, Vec::new());
        for round in 0..self.settings.most_attackers {
            let bouts: Vec<_> =
                fights.iter().filter_map(|fight| self.bout(battle, fight, round)).collect();
            if bouts.is_empty() {
                break;
            }
            let throws = bouts.iter().map(|pair| {
                let seat = battle.figure(pair[MEXICAN.index()].man.0).seat;
                Throw::new(self.rolls.melee, seat, pair.map(|fighter| self.bonus(battle, fighter)))
            });
            let results = cx.throw_all_for(throws, |nth| {
                let [texian, mexican] = self.name_fighters(battle, bouts[nth]);
                format!("{texian} against {mexican} {}", self.map.whereabouts(bouts[nth][0].man.1))
            })?;
            for (pair, rolled) in bouts.into_iter().zip(results) {
                let result = Bout::ALL[rolled.value() as usize];
                cx.tell_throw(Weight::Detail, &rolled, || self.describe_bout(battle, pair, result));
                fought.push((pair, result));
                self.end_bout(battle, pair, result, cx);
            }
        }
        self.lose_the_cover(battle, &fought);
        if !fought.is_empty() {
            cx.tell(Weight::Story, || {
                let dead = |side: usize| (battle.tally.dead[side] - dead_before[side]) as usize;
                let (texians, mexicans) = (
                    counted_as(dead(0), "Texian", "Texians"),
                    counted_as(dead(1), "Mexican", "Mexicans"),
                );
                format!(
                    "Mano-a-Mano, {}: {texians} and {mexicans} fall.",
                    counted_as(fought.len(), "bout", "bouts")
                )
            });
        }
        engaged.sort_unstable();
        Ok(Busy(engaged))
    }

    /// The bonuses, Texian and Mexican, in the first bout of each of a seat's fights.
    pub(super) fn first_bouts(
        &self,
        battle: &Battle,
        seat: Seat,
        wishes: &[Wish],
    ) -> Vec<[i64; 2]> {
        let (fights, _) = self.pair_off(battle, wishes);
        let bouts = fights.iter().filter_map(|fight| self.bout(battle, fight, 0));
        let ours = bouts
            .filter(|pair| pair.iter().any(|fighter| battle.figure(fighter.man.0).seat == seat));
        ours.map(|pair| pair.map(|fighter| self.bonus(battle, fighter))).collect()
    }

    /// The Texian and the Mexican of a fight's next bout, if it has one.
    fn bout(&self, battle: &Battle, fight: &Fight, round: usize) -> Option<[Fighter; 2]> {
        let alive = |man: &&Man| battle.figure(man.0).spot().is_some();
        let (lone, enemy) = (*Some(&fight.lone).filter(alive)?, *fight.enemies.get(round)?);
        let outnumbered = fight.enemies.iter().filter(alive).count() > 1;
        let fighter = |man: Man, foe: Man, outnumbers| Fighter {
            man,
            outnumbers,
            in_cover: self.is_storming(battle, foe, man) && !self.is_storming(battle, man, foe),
        };
        let (lone_is_texian, pair) = (
            battle.figure(lone.0).rank.side() == TEXIAN,
            [fighter(lone, enemy, false), fighter(enemy, lone, outnumbered)],
        );
        Some(if lone_is_texian { pair } else { [pair[1], pair[0]] })
    }

    /// Whether a man comes at his enemy over a wall or through a door.
    fn is_storming(&self, battle: &Battle, (id, spot): Man, enemy: Man) -> bool {
        let figure = battle.figure(id);
        if self.map.ground.region(spot) == self.map.ground.region(enemy.1) {
            return figure.came_over;
        }
        self.contacts(battle, figure.rank.side(), spot).any(|contact| contact == (enemy, true))
    }

    fn bonus(
        &self,
        battle: &Battle,
        Fighter { man: (id, _), outnumbers, in_cover }: Fighter,
    ) -> i64 {
        let leader = battle.figure(id).rank.is_leader() && !self.is_in_bed(battle, id);
        let settings = &self.settings;
        i64::from(outnumbers) * settings.outnumbering_bonus
            + i64::from(in_cover) * settings.cover_bonus
            + i64::from(leader) * settings.leader_bonus
    }

    fn end_bout(&self, battle: &mut Battle, pair: [Fighter; 2], result: Bout, cx: &mut Context) {
        let seats = pair.map(|fighter| battle.figure(fighter.man.0).seat);
        for (fighter, seat) in pair.into_iter().zip(seats) {
            let used = [(fighter.outnumbers, Rule::Outnumbering), (fighter.in_cover, Rule::Cover)];
            for (_, rule) in used.into_iter().filter(|(applies, _)| *applies) {
                cx.note(rule.id(), seat, self.map.ground.point(fighter.man.1));
            }
        }
        match result {
            Bout::TexianDies => self.kill(battle, pair[0].man, seats[1], Cause::Melee, cx),
            Bout::MexicanDies => self.kill(battle, pair[1].man, seats[0], Cause::Melee, cx),
            Bout::Draw => cx.note(Rule::Draw.id(), seats[0], self.map.ground.point(pair[0].man.1)),
        }
    }

    /// Cover lasts while the man who came over stays engaged without winning a bout.
    fn lose_the_cover(&self, battle: &mut Battle, bouts: &[([Fighter; 2], Bout)]) {
        for &([texian, mexican], result) in bouts.iter().filter(|(_, result)| *result != Bout::Draw)
        {
            let victor = if result == Bout::TexianDies { mexican } else { texian };
            battle.figures[victor.man.0.index()].came_over = false;
        }
        self.settle_in(battle, TEXIAN);
        self.settle_in(battle, MEXICAN);
    }

    /// Men who came in and met nobody are no longer storming: the place is theirs to defend.
    pub(super) fn settle_in(&self, battle: &mut Battle, side: Side) {
        for id in self.numbers_of(battle, side) {
            let figure = battle.figures[id];
            if figure.came_over {
                let engaged = |spot| self.is_engaged(battle, side, spot);
                battle.figures[id].came_over = figure.spot().is_some_and(engaged);
            }
        }
    }

    /// Each with his bonus.
    fn name_fighters(&self, battle: &Battle, pair: [Fighter; 2]) -> [String; 2] {
        pair.map(|fighter| {
            let name = self.piece_name(battle, fighter.man.0);
            match self.bonus(battle, fighter) {
                0 => name.to_owned(),
                bonus => format!("{name} ({bonus:+})"),
            }
        })
    }

    fn describe_bout(&self, battle: &Battle, pair: [Fighter; 2], result: Bout) -> String {
        let [texian, mexican] = self.name_fighters(battle, pair);
        let verb = match result {
            Bout::TexianDies => "is killed by",
            Bout::Draw => "draws with",
            Bout::MexicanDies => "kills",
        };
        format!("{} {verb} {mexican} {}.", capital(&texian), self.map.whereabouts(pair[0].man.1))
    }
}
