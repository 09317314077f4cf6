//! Terrain: made round the objectives, or drawn by the players, until both agree to it.

use sandtable_engine::scene::{Shape, Surface, Terrain, Tone};
use sandtable_engine::{
    Act, Context, Halt, Offer, Pen, Prompt, PromptKind, Refusal, Stroke, Throw, Weight, refuse,
};
use sandtable_table::{Length, Point, Polygon};

use super::buttons::{self, Group};
use super::pieces::Thing;
use super::role::Each;
use super::scene::guide;
use super::situation::{Situation, Step};
use super::{Role, Umpire};
use sandtable_kit::landscape;
use sandtable_kit::plane::{Offset, touches};
use sandtable_kit::zone::Zone;

/// The most shapes that players may bring a table to.
const MOST_SHAPES: usize = 2_000;

const MOST_POINTS: usize = 100;

/// How near a tap must be to rub something out.
const RUBBER: Length = Length::mils(750);

/// Half the side of the house that is put under an objective which needs one.
const HALF_HOUSE: Length = Length::inches(2);

const fn line(mils: i32) -> Stroke {
    Stroke::Line { width: Length::mils(mils) }
}

const PENS: &[(&str, &str, Option<Surface>, Stroke)] = &[
    ("building", "Building", Some(Surface::Building), Stroke::Area),
    ("wood", "Wood", Some(Surface::Trees), Stroke::Area),
    ("hedge", "Hedge", Some(Surface::Hedge), line(600)),
    ("wall", "Wall", Some(Surface::LowWall), line(300)),
    ("fence", "Fence", Some(Surface::Fence), line(250)),
    ("road", "Road", Some(Surface::Road), line(2500)),
    ("hill", "Hill", Some(Surface::Hill), Stroke::Area),
    ("field", "Field", Some(Surface::Field), Stroke::Area),
    ("orchard", "Orchard", Some(Surface::Orchard), Stroke::Area),
    ("rough", "Rough ground", Some(Surface::Rough), Stroke::Area),
    ("marsh", "Marsh", Some(Surface::Marsh), Stroke::Area),
    ("yard", "Yard", Some(Surface::Yard), Stroke::Area),
    ("stream", "Stream", Some(Surface::Water), line(2000)),
    ("bridge", "Bridge", Some(Surface::Bridge), line(2500)),
    ("rub_out", "Rub out", None, Stroke::Spot),
];

pub(crate) enum Landscaping {
    Agree,
    /// Another table, for this one of the theatres.
    Generate(usize),
    Clear,
    /// The whole terrain after some strokes.
    Draw(Vec<Terrain>),
}

impl Umpire {
    pub(super) fn begin_terrain(&self, now: &mut Situation, cx: &mut Context) -> Result<(), Halt> {
        now.begin(Step::Terrain, Role::Defender);
        self.generate(now, Role::Defender, self.theatre, cx)
    }

    pub(super) fn terrain_buttons(&self) -> Vec<Group> {
        let table = Group::open("terrain", "Terrain")
            .with("accept", "Play on this table", Landscaping::Agree)
            .with("clear", "Clear it (to draw your own)", Landscaping::Clear);
        let another = Group::folded("generate", "Make another table");
        let another = self.theatres.iter().enumerate().fold(another, |group, (nth, theatre)| {
            group.with(&theatre.key, &theatre.name, Landscaping::Generate(nth))
        });
        vec![table, another]
    }

    pub(super) fn ask_terrain(&self, now: &Situation) -> Prompt {
        let pen = |&(key, text, surface, stroke): &(&str, &str, _, _)| Pen {
            key: key.to_owned(),
            text: text.to_owned(),
            surface,
            stroke,
        };
        let pens = PENS.iter().filter(|(_, _, surface, _)| match surface {
            Some(_) => now.terrain.len() < MOST_SHAPES,
            None => now.terrain.len() > bare_ground(&now.terrain),
        });
        let (groups, pens) = (self.terrain_buttons(), pens.map(pen).collect());
        let default = buttons::first(&groups);
        let mut offers = buttons::offers(groups);
        offers.push(Offer::Draw { key: "draw".to_owned(), text: "Draw terrain".to_owned(), pens });
        let ring = |(_, centre)| {
            let shape = Shape::Ring { centre, radius: HALF_HOUSE };
            guide("Needs a notable feature", shape, Tone::Barred, Role::Defender)
        };
        let guides: Vec<_> = self.bare_objectives(now).map(ring).collect();
        let text = if guides.is_empty() {
            "Play on this table, make another, or draw the one in front of you."
        } else {
            "Draw a building, road, hill or bridge under each objective, or it is given a house."
        };
        Prompt { guides, ..Prompt::new(text, PromptKind::Agreement, offers, default) }
    }

    /// The objectives that must stand on a notable feature, and do not.
    pub(super) fn bare_objectives(&self, now: &Situation) -> impl Iterator<Item = (usize, Point)> {
        let notable = |shape: &&Terrain| {
            use Surface::{Bridge, Building, Hill, Road};
            matches!(shape.surface, Building | Road | Hill | Bridge)
        };
        let needed = self.mission(now).objectives.notable;
        now.objective_places().into_iter().enumerate().filter(move |&(_, at)| {
            needed && !now.terrain.iter().filter(notable).any(|shape| shape.outline.contains(at))
        })
    }

    pub(super) fn check_drawing(
        &self,
        now: &Situation,
        acts: &[Act],
    ) -> Result<Landscaping, Refusal> {
        if acts.is_empty() {
            return Ok(Landscaping::Agree);
        }
        let mut terrain = now.terrain.clone();
        for act in acts {
            let Act::Draw { pen, points, .. } = act else {
                refuse!("Draw on the table, or choose one of the buttons.");
            };
            let Some(&(_, _, surface, stroke)) = PENS.iter().find(|(key, ..)| key == pen) else {
                refuse!("There is no such pen.");
            };
            match surface {
                Some(_) if terrain.len() >= MOST_SHAPES => {
                    refuse!("The table holds {MOST_SHAPES} shapes at most. Rub one out first.");
                }
                Some(surface) => {
                    terrain.push(Terrain { surface, outline: self.outline(stroke, points)? });
                }
                None => rub_out(&mut terrain, points)?,
            }
        }
        Ok(Landscaping::Draw(terrain))
    }

    fn outline(&self, stroke: Stroke, points: &[Point]) -> Result<Polygon, Refusal> {
        if points.len() > MOST_POINTS {
            refuse!("A stroke may have {MOST_POINTS} points at most.");
        }
        let mut points = points.to_vec();
        points.dedup();
        let Stroke::Line { width } = stroke else {
            let bends = |three: &[Point]| {
                let [out, on] = [0, 1].map(|nth| Offset::between(three[nth], three[nth + 1]));
                out.right().dot(on) != 0
            };
            if !points.windows(3).any(bends) {
                refuse!("An area needs three corners or more, not all in a line.");
            }
            return Ok(Polygon::new(points));
        };
        if points.len() < 2 {
            refuse!("A line needs two ends.");
        }
        let bank = |nth: usize, half: Length| {
            let (before, after) = (nth.saturating_sub(1), (nth + 1).min(points.len() - 1));
            let aside = Offset::between(points[before], points[after]).right().sized(half);
            self.table.nearest(aside.added_to(points[nth]))
        };
        let out = (0..points.len()).map(|nth| bank(nth, width / 2));
        let back = (0..points.len()).rev().map(|nth| bank(nth, -width / 2));
        Ok(Polygon::new(out.chain(back).collect()))
    }

    pub(super) fn landscape(
        &self,
        now: &mut Situation,
        role: Role,
        change: Landscaping,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        match change {
            Landscaping::Agree => {
                now.agreed[role] = true;
                if now.agreed[role.enemy()] {
                    self.house_objectives(now, cx);
                    self.begin_markers(now, cx)?;
                }
                return Ok(());
            }
            Landscaping::Generate(theatre) => self.generate(now, role, theatre, cx)?,
            Landscaping::Clear => {
                now.terrain.truncate(bare_ground(&now.terrain));
                cx.tell(Weight::Story, || format!("The {role} clears the table."));
            }
            Landscaping::Draw(terrain) => now.terrain = terrain,
        }
        // Nobody is held to a table that has changed since he saw it.
        now.agreed = Each::default();
        now.ask_again(role.enemy());
        Ok(())
    }

    fn generate(
        &self,
        now: &mut Situation,
        role: Role,
        theatre: usize,
        cx: &mut Context,
    ) -> Result<(), Halt> {
        let rolled = cx.throw(Throw::new(self.rolls.landscape.roll, role.seat(), []))?;
        let (theatre, number) = (&self.theatres[theatre], rolled.value());
        // An objective that is placed later gets something worth holding where it is first offered.
        let later = self.mission(now).objectives.jump_off;
        let sites =
            if later { self.layout(now).objective_sites.clone() } else { now.objective_places() };
        let made = landscape::generate(self.table.high, theatre, &sites, number as u64);
        now.terrain = made.terrain;
        cx.tell_throw(Weight::Story, &rolled, || {
            let landmarks = made.landmarks.iter().zip(0..now.objectives.len());
            let landmarks = landmarks.map(|(landmark, nth)| {
                format!(", with {} for {}", landmark.name(), now.mention(Thing::Objective(nth)))
            });
            format!("The table is {} no. {number}{}.", theatre.name, String::from_iter(landmarks))
        });
        Ok(())
    }

    fn house_objectives(&self, now: &mut Situation, cx: &mut Context) {
        for (nth, at) in Vec::from_iter(self.bare_objectives(now)) {
            let outline = Zone { low: at, high: at }.grown(HALF_HOUSE).outline();
            now.terrain.push(Terrain { surface: Surface::Building, outline });
            cx.tell(Weight::Story, || {
                let objective = now.mention(Thing::Objective(nth));
                format!("A house is put under {objective}, which needs a notable feature.")
            });
        }
    }
}

/// How many of the first shapes are the ground itself, which cannot be rubbed out.
fn bare_ground(terrain: &[Terrain]) -> usize {
    use Surface::{Grass, Sand, Snow};
    usize::from(terrain.first().is_some_and(|shape| matches!(shape.surface, Grass | Sand | Snow)))
}

/// Takes away the topmost shape at a spot.
fn rub_out(terrain: &mut Vec<Terrain>, points: &[Point]) -> Result<(), Refusal> {
    let &[spot] = points else { refuse!("Tap the one thing that is to be rubbed out.") };
    let found = terrain.iter().rposition(|shape| touches(&shape.outline, spot, RUBBER));
    match found.filter(|&nth| nth >= bare_ground(terrain)) {
        Some(nth) => drop(terrain.remove(nth)),
        None => refuse!("There is nothing there to rub out."),
    }
    Ok(())
}
