//! Named counters, for play at a distance. Where they deploy is refereed; how they move is not.

use sandtable_engine::scene::{Shape, Tone};
use sandtable_engine::{Act, Context, Offer, Preview, Prompt, Refusal, Side, Weight, refuse};
use sandtable_table::{Angle, Length, Point, Polygon};

use crate::missions::buttons::provided;
use crate::missions::orders::ending_at;
use crate::missions::pieces::Thing;
use crate::missions::scene::guide;
use crate::missions::situation::{Counter, Post, Situation};
use crate::missions::words::{inches, spot};
use crate::missions::{Role, Umpire};

/// For each side, the lost ones included.
pub(crate) const MOST_COUNTERS: usize = 100;

const LONGEST_NAME: usize = 30;

/// A counter that is dropped this much beyond its deploying distance is drawn back to it.
const SNAP: Length = Length::inches(2);

#[derive(Default)]
pub(crate) struct CounterOrders {
    named: Vec<String>,
    /// Each is deployed if it is waiting, and moved if not.
    going: Vec<(Thing, Point)>,
    lost: Vec<usize>,
}

impl Situation {
    fn counters_of(&self, role: Role, wanted: impl Fn(Post) -> bool) -> Vec<Thing> {
        let counters = self.battle.counters.iter().enumerate();
        let own = counters.filter(|(_, counter)| counter.owner == role && wanted(counter.post));
        own.map(|(nth, _)| Thing::Counter(nth)).collect()
    }

    /// Which counter the thing is and where, if it is the side's and is not lost.
    fn own_counter(&self, role: Role, thing: Thing) -> Result<(usize, Post), Refusal> {
        let Thing::Counter(nth) = thing else { refuse!("Only counters are moved now.") };
        match self.battle.counters.get(nth) {
            Some(it) if it.owner == role && it.post.is_in_play() => Ok((nth, it.post)),
            _ => refuse!("That is not one of your counters."),
        }
    }
}

impl Umpire {
    /// The points that the side holds, the objective among them if it is one.
    fn springboards(&self, now: &Situation, role: Role) -> Vec<Point> {
        let serves = role == Role::Defender && self.mission(now).objectives.jump_off;
        let objectives = now.objectives.iter().filter(|it| serves && it.holder == role);
        now.own_jump_offs(role).map(|(_, at)| at).chain(objectives.map(|it| it.at)).collect()
    }

    pub(crate) fn is_blocked(&self, now: &Situation, role: Role, point: Point) -> bool {
        now.has_troops_near(role.enemy(), point, self.settings.block_distance)
    }

    fn deploying_ground(&self, centre: Point) -> Polygon {
        let rim = |turn| centre.ahead(Angle::degrees(turn), self.settings.deploy_reach);
        Polygon::new((0..360).step_by(30).map(|turn| self.table.nearest(rim(turn))).collect())
    }

    pub(super) fn offer_counters(&self, now: &Situation, role: Role, prompt: &mut Prompt) {
        let ids = |things: &[Thing]| things.iter().map(|thing| thing.id()).collect::<Vec<_>>();
        let standing = now.counters_of(role, |post| matches!(post, Post::At(_)));
        let waiting = now.counters_of(role, |post| post == Post::Waiting);
        if !standing.is_empty() {
            let reach = self.table.low.distance(self.table.high);
            prompt.offers.push(Offer::Move { pieces: ids(&standing), reach, most: None });
        }
        if !waiting.is_empty() {
            let open = self.springboards(now, role).into_iter();
            prompt.offers.extend(open.filter(|&at| !self.is_blocked(now, role, at)).map(
                |centre| {
                    let (text, zone) = ("Deploy".to_owned(), self.deploying_ground(centre));
                    Offer::Place { text, pieces: ids(&waiting), zone, most: None }
                },
            ));
            prompt.tray = waiting.iter().map(|&thing| self.piece(now, thing)).collect();
            prompt.guides.extend(self.springboards(now, role).into_iter().map(|centre| {
                let ring = Shape::Ring { centre, radius: self.settings.deploy_reach };
                let blocked = self.is_blocked(now, role, centre);
                let (text, tone) =
                    if blocked { ("Blocked", Tone::Barred) } else { ("", Tone::Allowed) };
                guide(text, ring, tone, role)
            }));
        }
        if now.counters_of(role, |_| true).len() < MOST_COUNTERS {
            let (key, text) = ("name".to_owned(), "Name a new counter".to_owned());
            prompt.offers.push(Offer::Text { key, text, longest: LONGEST_NAME });
        }
        let pieces = ids(&[standing, waiting].concat());
        if !pieces.is_empty() {
            let (key, text) = ("remove".to_owned(), "Take off the table".to_owned());
            prompt.offers.push(Offer::Pick { key, text, min: 0, max: pieces.len(), pieces });
        }
    }

    pub(crate) fn check_counters(
        &self,
        now: &Situation,
        role: Role,
        acts: &[Act],
    ) -> Result<CounterOrders, Refusal> {
        let off =
            "Choose one of the buttons. To use counters, first choose \"Play with counters\".";
        provided(now.battle.with_counters || acts.is_empty(), off)?;
        let (mut orders, mut moves) = (CounterOrders::default(), Vec::new());
        for act in acts {
            match act {
                Act::Text { key, text } if key == "name" => {
                    orders.named.push(check_name(now, role, text, &orders.named)?);
                }
                Act::Pick { key, pieces } if key == "remove" => {
                    for &piece in pieces {
                        orders.lost.push(now.own_counter(role, Thing::of(piece))?.0);
                    }
                }
                _ => moves.push(act),
            }
        }
        orders.lost.sort_unstable();
        orders.lost.dedup();
        for (thing, wanted) in now.wishes(moves, |thing| now.own_counter(role, thing).map(drop))? {
            let to = match now.own_counter(role, thing)?.1 {
                Post::Waiting => self.deploy(now, role, wanted, &orders.going)?,
                _ => self.table.nearest(wanted),
            };
            orders.going.push((thing, to));
        }
        Ok(orders)
    }

    /// Where a counter that is wanted at a place comes on. Several stand side by side.
    fn deploy(
        &self,
        now: &Situation,
        role: Role,
        wanted: Point,
        others: &[(Thing, Point)],
    ) -> Result<Point, Refusal> {
        let (reach, width) = (self.settings.deploy_reach, self.settings.counter_width);
        let mut near = self.springboards(now, role);
        near.retain(|point| point.distance(wanted) <= reach + SNAP);
        let open = near.iter().filter(|&&point| !self.is_blocked(now, role, point));
        let Some(point) = open.min_by_key(|point| point.distance(wanted)) else {
            if near.is_empty() {
                refuse!(
                    "Troops deploy within {} of a Jump-Off Point that you hold.",
                    inches(reach)
                );
            }
            let block = inches(self.settings.block_distance);
            refuse!("That Jump-Off Point is blocked: there is an enemy within {block} of it.");
        };
        let first = point.toward(self.table.nearest(wanted), reach);
        let beside = (1..=2).flat_map(|ring| {
            (0..360)
                .step_by(45)
                .map(move |turn| first.ahead(Angle::degrees(turn + 90), width * ring))
        });
        let free = |at: &Point| {
            self.table.holds(*at)
                && point.distance(*at) <= reach
                && others.iter().all(|(_, other)| other.distance(*at) >= width)
        };
        Ok(std::iter::once(first).chain(beside).find(free).unwrap_or(first))
    }

    pub(crate) fn foresee_counters(&self, now: &Situation, orders: &CounterOrders) -> Preview {
        let mut preview = ending_at(orders.going.iter().copied());
        for &(thing, to) in &orders.going {
            let Some(from) = now.place_of(thing) else { continue };
            let (name, gone) = (now.name_of(thing), inches(from.distance(to)));
            preview.remarks.push(format!("{name} would move {gone}."));
            let tape = Shape::Line { points: vec![from, to] };
            preview.guides.push(guide(&gone, tape, Tone::Plain, now.owner_of(thing)));
        }
        preview.remarks.extend(self.rearrange(&mut now.clone(), |now| orders.change(now)));
        preview
    }

    pub(crate) fn move_counters(
        &self,
        now: &mut Situation,
        role: Role,
        orders: CounterOrders,
        cx: &mut Context,
    ) {
        for &(thing, to) in &orders.going {
            cx.tell(Weight::Story, || match (now.name_of(thing), now.place_of(thing)) {
                (name, None) => format!("The {role} deploys {name} at {}.", spot(to)),
                (name, Some(from)) => {
                    format!(
                        "The {role} moves {name} {} to {}.",
                        inches(from.distance(to)),
                        spot(to)
                    )
                }
            });
        }
        for &nth in &orders.lost {
            let words = || format!("The {role} takes off {}.", now.battle.counters[nth].name);
            match orders.is_unseen(now, nth) {
                true => cx.confide(Side(role as u8), words),
                false => cx.tell(Weight::Story, words),
            }
        }
        for news in self.rearrange(now, |now| orders.change(now)) {
            cx.tell(Weight::Headline, || news);
        }
        for name in orders.named {
            cx.confide(Side(role as u8), || format!("The {role} has a counter for {name}."));
            now.battle.counters.push(Counter { name, owner: role, post: Post::Waiting });
        }
    }
}

impl CounterOrders {
    /// Whether a counter has not been on the table, and does not come on now.
    fn is_unseen(&self, now: &Situation, nth: usize) -> bool {
        now.battle.counters[nth].post == Post::Waiting
            && self.going.iter().all(|&(thing, _)| thing != Thing::Counter(nth))
    }

    fn change(&self, now: &mut Situation) {
        self.going.iter().for_each(|&(thing, to)| now.put(thing, to));
        for &nth in &self.lost {
            let post = if self.is_unseen(now, nth) { Post::Withheld } else { Post::Lost };
            now.battle.counters[nth].post = post;
        }
    }
}

fn check_name(now: &Situation, role: Role, text: &str, new: &[String]) -> Result<String, Refusal> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        refuse!("A counter's name is from 1 to {LONGEST_NAME} letters, such as \"1st Section\".");
    }
    let living = now.counters_of(role, Post::is_in_play);
    if new.contains(&name) || living.into_iter().any(|thing| now.name_of(thing) == name) {
        refuse!("You have a counter called {name} already.");
    }
    if now.counters_of(role, |_| true).len() + new.len() >= MOST_COUNTERS {
        refuse!("A side may have {MOST_COUNTERS} counters in a game.");
    }
    Ok(name)
}
