//! Sets up a small position in `fort.toml`, and plays it with scripted dice and the real rules.
//!
//! Seats that a test gives no order pass. Rolls that it does not script come out as quietly as
//! they can: a melee is drawn, an unopposed passage lets all through that it can, and every other
//! die is a 1.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, LazyLock};

use sandtable_dice::{Setting, Source};
use sandtable_engine::{
    Act, DiceWanted, FeatureId, Game, Loaded, Order, PieceId, Play, ScenarioFile, Seat, Session,
    Setup, Target, ThrowId, Thrown, Viewer,
};
use sandtable_table::{Angle, Level, Place, Point, Spot};

use crate::alamo::Alamo;
use crate::alamo::battle::{Battle, Column, TEXIAN};
pub(super) use crate::alamo::battle::{Rank, Rank::*, Stand, Step, Step::*};

pub(super) const RULES: &str = include_str!("../../../../../library/scenarios/alamo/rules.dice");
pub(super) const MISSION: &str =
    include_str!("../../../../../library/scenarios/alamo/scenario.toml");
const FORT: &str = include_str!("fort.toml");

/// The house values that the tests take for granted. Printed ones are left to the rules file.
const HOUSE: &[(&str, &str)] = &[
    ("garrison", "60"),
    ("tennesseans", "4"),
    ("units_per_column", "4"),
    ("sappers_per_column", "4"),
    ("ladders_per_column", "12"),
    ("deploy_reach", "8"),
    ("sally_limit", "6"),
    ("opposed_reach", "1"),
    ("work_reach", "1"),
    ("ladder_spacing", "1"),
    ("ladder_spread", "3"),
    ("musket_range", "12"),
    ("cannon_range", "24"),
    ("cannon_dead_ground", "2"),
    ("cannon_arc", "90"),
    ("cover_depth", "2"),
    ("most_attackers", "3"),
    ("promote_officers", "false"),
    ("flag_reach", "1"),
    ("quiet_turns", "5"),
    ("bots_stop_after", "20"),
];

pub(super) const NORTH: Seat = Seat(0);
pub(super) const SOUTH: Seat = Seat(1);
pub(super) const COS: Seat = Seat(2);
pub(super) const DUQUE: Seat = Seat(3);
pub(super) const ROMERO: Seat = Seat(4);
pub(super) const MORALES: Seat = Seat(5);
const NOBODY: Seat = Seat(u8::MAX);

pub(super) const TRAVIS: PieceId = PieceId(0);
pub(super) const BOWIE: PieceId = PieceId(1);
pub(super) const CROCKETT: PieceId = PieceId(2);

pub(super) const EAST: i64 = 90;

pub(super) const LIGHT_GUN: usize = 0;
pub(super) const HEAVY_GUN: usize = 1;
pub(super) const EIGHTEEN_POUNDER: usize = 2;

/// Its lanes run from x = 19.5 outside to x = 21 inside, about y = 22.
pub(super) const WAY_IN: usize = 0;
/// Its lanes run from x = 34.5 in the yard to x = 36, at y = 13.5 and 14.
pub(super) const SICKROOM_DOOR: usize = 1;
/// The same, at y = 19.5 and 20.
pub(super) const STORE_DOOR: usize = 2;

/// The spot whose north-west corner is at these inches.
pub(super) fn at(x: impl Into<f64>, y: impl Into<f64>) -> Place {
    let mils = |inches: f64| (inches * 1000.0) as i32 + 250;
    Point::mils(mils(x.into()), mils(y.into())).into()
}

pub(super) fn top(x: impl Into<f64>, y: impl Into<f64>) -> Place {
    Place { level: Level::Top, ..at(x, y) }
}

pub(super) fn go(pieces: &[PieceId], to: Place) -> Act {
    Act::Move { pieces: pieces.to_vec(), to, facing: None }
}

pub(super) fn shoot(pieces: &[PieceId], target: PieceId) -> Act {
    Act::Target { pieces: pieces.to_vec(), target: Target::Piece(target), option: None }
}

pub(super) fn bombard(gun: PieceId, passage: usize) -> Act {
    let target = Target::Feature(FeatureId(passage as u32));
    Act::Target { pieces: vec![gun], target, option: None }
}

pub(super) fn keep(dice: i64) -> Act {
    Act::Number { key: "reaction_dice".to_owned(), value: dice }
}

/// The least die that succeeds, given that every higher one does too.
#[track_caller]
pub(super) fn needs(succeeds: impl Fn(u64) -> bool) -> usize {
    let results = [1, 2, 3, 4, 5, 6].map(succeeds);
    assert!(results.is_sorted(), "{results:?}");
    1 + results.iter().filter(|success| !**success).count()
}

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no `{old}` to replace");
    text.replace(old, new)
}

pub(super) fn load(map: &str, rules: &str, settings: &[(&str, &str)]) -> Arc<Loaded<Alamo>> {
    let file = ScenarioFile::new(Source::new("scenario.toml", map)).unwrap();
    let settings: Vec<_> =
        settings.iter().map(|&(name, value)| Setting::new(name, value)).collect();
    Loaded::new(file, &Source::new("rules.dice", rules), &settings).unwrap()
}

fn load_fort(map: &str, rules: &str, settings: &[(&str, &str)]) -> Arc<Loaded<Alamo>> {
    let unchanged = HOUSE.iter().filter(|house| settings.iter().all(|set| set.0 != house.0));
    load(map, rules, &unchanged.chain(settings).copied().collect::<Vec<_>>())
}

static PLAIN: LazyLock<Arc<Loaded<Alamo>>> = LazyLock::new(|| load_fort(FORT, RULES, &[]));

pub(super) struct Rig {
    loaded: Arc<Loaded<Alamo>>,
    pub game: Session<Alamo>,
    script: VecDeque<(&'static str, Vec<u64>)>,
    /// The faces still to be given for each throw that has begun.
    thrown: BTreeMap<ThrowId, VecDeque<u64>>,
    turn: u32,
}

impl Rig {
    pub(super) fn new() -> Self {
        Self::cleared(Arc::clone(&PLAIN))
    }

    pub(super) fn with(settings: &[(&str, &str)]) -> Self {
        Self::cleared(load_fort(FORT, RULES, settings))
    }

    pub(super) fn with_rules(old: &str, new: &str) -> Self {
        Self::cleared(load_fort(FORT, &edited(RULES, old, new), &[]))
    }

    /// The way in is a passage of this kind and width.
    pub(super) fn entered_by(kind: &str, width: f64) -> Self {
        Self::with_map("\"gate\", width = 2", &format!("\"{kind}\", width = {width}"))
    }

    pub(super) fn with_map(old: &str, new: &str) -> Self {
        Self::cleared(load_fort(&edited(FORT, old, new), RULES, &[]))
    }

    /// The very start of a game, with all the forces.
    pub(super) fn before_set_up() -> Self {
        let game = Session::start(Arc::clone(&PLAIN), Self::setup()).unwrap();
        let (script, thrown) = Default::default();
        Self { loaded: Arc::clone(&PLAIN), game, script, thrown, turn: 0 }
    }

    fn setup() -> Setup {
        Setup::narrated(1, 0).real_dice((0..6).map(Seat))
    }

    /// The start of turn 1, with nobody on the table but one Texian in the cellar. He is there so
    /// that each turn stops to split the movement dice before any is thrown.
    fn cleared(loaded: Arc<Loaded<Alamo>>) -> Self {
        let mut battle = loaded.game.set_up();
        for id in 0..battle.figures.len() as u16 {
            // Not dead, or they would be recycled.
            loaded.game.take_off(&mut battle, PieceId(id), Stand::Hidden);
        }
        (battle.turn, battle.step, battle.asked) = (1, SplitDice, vec![NORTH]);
        battle.quiet_turns = 1;
        let game = Session::at(Arc::clone(&loaded), Self::setup(), battle);
        let (script, thrown) = Default::default();
        let mut rig = Self { loaded, game, script, thrown, turn: 1 };
        rig.put(Texian, NORTH, at(38.5, 32.5));
        rig
    }

    pub(super) fn alamo(&self) -> &Alamo {
        &self.loaded.game
    }

    pub(super) fn battle(&mut self) -> &mut Battle {
        &mut self.game.state_mut().open
    }

    pub(super) fn column(&mut self, seat: Seat) -> &mut Column {
        &mut self.battle().columns[seat.index() - COS.index()]
    }

    fn spot(&self, place: Place) -> Spot {
        self.alamo().map.ground.spot_at(place).expect("somewhere to stand")
    }

    fn spare(&mut self, rank: Rank, seat: Seat) -> PieceId {
        let figures = &mut self.battle().figures;
        let found = figures.iter().position(|figure| {
            let his = figure.seat == seat || rank.side() == TEXIAN;
            his && figure.rank == rank && figure.stand == Stand::Hidden
        });
        let id = found.expect("a spare figure");
        figures[id].seat = seat;
        PieceId(id as u16)
    }

    pub(super) fn place(&mut self, piece: PieceId, place: Place) -> PieceId {
        let spot = self.spot(place);
        self.loaded.game.set_down(&mut self.game.state_mut().open, piece, spot);
        piece
    }

    pub(super) fn put(&mut self, rank: Rank, seat: Seat, place: Place) -> PieceId {
        let id = self.spare(rank, seat);
        self.place(id, place)
    }

    /// Packs figures on the free spots nearest a place.
    pub(super) fn crowd(
        &mut self,
        count: usize,
        rank: Rank,
        seat: Seat,
        near: Place,
    ) -> Vec<PieceId> {
        let (ground, crowd) = (&self.alamo().map.ground, &self.game.state().open.crowd);
        let free = ground.spread(self.spot(near)).filter(|&spot| crowd.is_free(spot));
        let places: Vec<_> = free.take(count).map(|spot| ground.place(spot)).collect();
        places.into_iter().map(|place| self.put(rank, seat, place)).collect()
    }

    pub(super) fn gun(&mut self, gun: usize, seat: Seat, place: Place, facing: i64) -> PieceId {
        let battle = self.battle();
        (battle.guns[gun].seat, battle.guns[gun].facing) = (seat, Angle::degrees(facing));
        let piece = battle.gun_piece(gun);
        self.place(piece, place)
    }

    pub(super) fn kill(&mut self, id: PieceId) {
        self.loaded.game.take_off(&mut self.game.state_mut().open, id, Stand::Dead);
    }

    /// A gun with so many of its seat's men beside it.
    pub(super) fn manned(&mut self, gun: usize, seat: Seat, crew: usize, place: Place) -> PieceId {
        let piece = self.gun(gun, seat, place, EAST);
        self.crowd(crew, if seat < COS { Texian } else { Regular }, seat, place);
        piece
    }

    /// Adds to a column's dead.
    pub(super) fn bury(&mut self, count: usize, rank: Rank, seat: Seat) {
        for _ in 0..count {
            let id = self.spare(rank, seat);
            self.kill(id);
        }
    }

    pub(super) fn breach(&mut self, passage: usize) {
        self.battle().ways[passage].open = true;
    }

    /// Gives the faces, all of them and no more, for the next throw of a roll.
    pub(super) fn script(&mut self, roll: &'static str, faces: &[u64]) -> &mut Self {
        self.script.push_back((roll, faces.to_vec()));
        self
    }

    fn throw_dice(&mut self) {
        while let Some(wanted) = self.game.dice_wanted().first().cloned() {
            if !self.thrown.contains_key(&wanted.id) {
                let scripted = self.script.iter().position(|(roll, _)| *roll == wanted.roll);
                let faces = scripted.and_then(|at| self.script.remove(at)).map(|throw| throw.1);
                self.thrown.insert(wanted.id, faces.unwrap_or_else(|| quiet(&wanted)).into());
            }
            let (left, count) = (self.thrown.get_mut(&wanted.id).unwrap(), wanted.count as usize);
            assert!(left.len() >= count, "`{}` throws more dice than were scripted", wanted.roll);
            let faces: Vec<_> = left.drain(..count).collect();
            self.game.enter_dice(wanted.id, &faces).unwrap();
        }
    }

    fn answer(&self, seat: Seat, acts: Vec<Act>) -> Order {
        let asked = self.game.waiting().into_iter().find(|asked| asked.0 == seat);
        Order { seat, prompt: asked.expect("the seat is waited for").1, acts }
    }

    /// Plays on until the seat is asked for an order in that step of this turn, if it ever is.
    pub(super) fn is_asked(&mut self, step: Step, seat: Seat) -> bool {
        loop {
            self.throw_dice();
            self.game.audit().unwrap();
            let (battle, waiting) = (&self.game.state().open, self.game.waiting());
            if battle.turn != self.turn || battle.step == Over || battle.step as u8 > step as u8 {
                return false;
            }
            if battle.step == step && waiting.iter().any(|asked| asked.0 == seat) {
                return true;
            }
            let passer = waiting[0].0;
            let acts = match battle.step {
                SplitDice => vec![keep(0)],
                BowiesRoom | Reserves | Parley => self.game.prompt(passer).unwrap().default,
                _ => Vec::new(),
            };
            self.game.submit(self.answer(passer, acts)).unwrap();
        }
    }

    /// Plays on until that step of this turn is over.
    pub(super) fn through(&mut self, step: Step) -> &mut Self {
        self.is_asked(step, NOBODY);
        self
    }

    #[track_caller]
    pub(super) fn order(&mut self, step: Step, seat: Seat, acts: impl Into<Vec<Act>>) -> &mut Self {
        assert!(self.is_asked(step, seat), "{seat:?} is not asked for an order in {step:?}");
        self.game.submit(self.answer(seat, acts.into())).unwrap();
        self
    }

    /// Whether the seat could give that order in that step. It is not given.
    pub(super) fn allows(&mut self, step: Step, seat: Seat, acts: impl Into<Vec<Act>>) -> bool {
        self.is_asked(step, seat) && self.game.preview(&self.answer(seat, acts.into())).is_ok()
    }

    #[track_caller]
    pub(super) fn refusal(&mut self, step: Step, seat: Seat, acts: impl Into<Vec<Act>>) -> String {
        assert!(self.is_asked(step, seat), "{seat:?} is not asked for an order in {step:?}");
        self.game.preview(&self.answer(seat, acts.into())).expect_err("a refusal").to_string()
    }

    /// What the preview of an order says. It is not given.
    #[track_caller]
    pub(super) fn remarks(&mut self, step: Step, seat: Seat, acts: impl Into<Vec<Act>>) -> String {
        assert!(self.is_asked(step, seat), "{seat:?} is not asked for an order in {step:?}");
        self.game.preview(&self.answer(seat, acts.into())).unwrap().remarks.join(" ")
    }

    /// Plays out the turn, and checks that every scripted die was thrown.
    #[track_caller]
    pub(super) fn end_turn(&mut self) -> &mut Self {
        self.through(Over);
        assert!(self.script.is_empty(), "never thrown: {:?}", self.script);
        let used = self.thrown.values().all(VecDeque::is_empty);
        assert!(used, "a roll threw fewer dice than were scripted: {:?}", self.thrown);
        self.turn += 1;
        self
    }

    /// A column throws these dice for its move, sends the men toward a place, and ends the turn.
    #[track_caller]
    pub(super) fn march(&mut self, dice: [u64; 3], men: &[PieceId], to: Place) -> &mut Self {
        let seat = self.battle().figure(men[0]).seat;
        self.script("column_move", &dice).order(MexicanMove, seat, [go(men, to)]).end_turn()
    }

    /// The same for Texians, who throw all four dice for the move.
    #[track_caller]
    pub(super) fn dash(&mut self, dice: [u64; 4], pieces: &[PieceId], to: Place) -> &mut Self {
        self.script("texian_move", &dice).order(TexianMove, NORTH, [go(pieces, to)]).end_turn()
    }

    /// Every throw of a roll so far.
    pub(super) fn throws(&self, roll: &str) -> Vec<Thrown> {
        let dice = self.game.events(Viewer::Umpire).into_iter().filter_map(|e| e.dice.clone());
        dice.filter(|dice| dice.roll == roll).collect()
    }

    pub(super) fn place_of(&self, piece: PieceId) -> Option<Place> {
        self.game.state().open.spot_of(piece).map(|spot| self.alamo().map.ground.place(spot))
    }

    pub(super) fn lives(&self, piece: PieceId) -> bool {
        self.place_of(piece).is_some()
    }

    pub(super) fn dead(&self, men: &[PieceId]) -> usize {
        men.iter().filter(|&&man| !self.lives(man)).count()
    }

    /// How many of the men are in the area of that name.
    pub(super) fn count_in(&self, area: &str, men: &[PieceId]) -> usize {
        let (map, battle) = (&self.alamo().map, &self.game.state().open);
        let spots = men.iter().filter_map(|&man| battle.spot_of(man));
        spots.filter(|&spot| map.region_name(map.ground.region(spot)) == area).count()
    }

    pub(super) fn metric(&self, key: &str) -> i64 {
        let found = self.alamo().about().metrics.iter().position(|metric| metric.key == key);
        self.game.metrics()[found.expect("a metric of that name")]
    }
}

fn quiet(wanted: &DiceWanted) -> Vec<u64> {
    match (wanted.roll.as_str(), &wanted.args[..]) {
        ("melee", &[texian, mexican]) => {
            [mexican - texian, texian - mexican].map(|behind| 1 + behind.max(0) as u64).into()
        }
        ("place_ladder" | "throw_down_ladder", _) => vec![1, 1],
        // Ones would give just the allowance of an opposed passage.
        ("passage", _) => vec![6; wanted.count as usize],
        _ => vec![1; wanted.count as usize],
    }
}
