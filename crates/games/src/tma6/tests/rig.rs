//! Sets up a small position with a built-in scenario's rules and troop types, and plays it with
//! scripted dice. Every die that a test does not script is a 1.

use std::fmt::Write;
use std::sync::Arc;

use sandtable_engine::scene::Piece;
use sandtable_engine::{
    Act, Loaded, Order, PieceId, Play, Preview, Seat, Session, Setup, Target, Viewer,
};
use sandtable_table::{Angle, Point};

use super::library::Texts;
pub(crate) use super::library::{ancients, fantasy, musket};
use crate::tma6::Tma6;
use crate::tma6::agenda::Question;
pub(crate) use crate::tma6::battle::{BLUE, RED, Step, Step::*};
use crate::tma6::battle::{Battle, SIDES, Unit, UnitId};
pub(crate) use crate::tma6::orders::key;

/// The house values that the tests take for granted. Printed ones are left to the rules files.
const HOUSE: &str = "stand_tenths=10 beaten_percent=50 turn_limit=20 gun_move=4 monster_move=8 \
    sidestep_cost=2 rough_cost=2 manoeuvre_percent=50 keep_off=1 crossing_reach=1 woods_sight=2 \
    fire_arc=45 cover_penalty=1 musket_range=8 column_dice=1 gun_range=24 gun_dice=2 \
    javelin_range=4 javelin_dice=2 bow_range=12 bow_dice=3 halt_gap=1 monster_dice=3 \
    large_monster_dice=5 skill_dice=1 charge_dice=1 uphill_dice=1 flank_dice=2 column_penalty=1 \
    least_melee_dice=1 light_save=6 heavy_save=5 foot_retreat_dice=1 horse_retreat_dice=2 \
    blocked_stands=1 caster_points=12 spell_range=12 fireball_cost=1 fear_cost=3 banish_cost=2";

pub(crate) fn at(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    let mils = |inches: f64| (inches * 1000.0).round() as i32;
    Point::mils(mils(x.into()), mils(y.into()))
}

pub(crate) fn go(piece: PieceId, x: impl Into<f64>, y: impl Into<f64>) -> Act {
    Act::Move { pieces: vec![piece], to: at(x, y).into(), facing: None }
}

pub(crate) fn face(piece: PieceId, to: Point, degrees: i64) -> Act {
    Act::Move { pieces: vec![piece], to: to.into(), facing: Some(Angle::degrees(degrees)) }
}

/// A charge, a shot or a joining.
pub(crate) fn aim(piece: PieceId, target: PieceId) -> Act {
    Act::Target { pieces: vec![piece], target: Target::Piece(target), option: None }
}

pub(crate) fn cast(caster: PieceId, spell: &str, target: PieceId) -> Act {
    Act::Target {
        pieces: vec![caster],
        target: Target::Piece(target),
        option: Some(spell.to_owned()),
    }
}

pub(crate) fn drill(key: &str, piece: PieceId) -> Act {
    Act::Pick { key: key.to_owned(), pieces: vec![piece] }
}

/// The scenario's text with these pieces and this terrain in place of its own. Each side also has
/// three units far to the east, so that one rout does not end the battle.
fn scenario(texts: &Texts, position: &[Vec<&str>]) -> String {
    let text = &texts.scenario;
    let types = &text[text.find("\n[weapons.").unwrap()..text.find("\n[red]").unwrap()];
    let mut scenario = "table = [100, 60]\nterrain = [\n".to_owned();
    for words in position.iter().filter(|words| !["red", "blue"].contains(&words[0])) {
        let [kind, x, y, to_x, to_y] = words[..] else { panic!("{words:?} is no rectangle") };
        writeln!(scenario, "{{ kind = '{kind}', shape = [[{x}, {y}], [{to_x}, {to_y}]] }},")
            .unwrap();
    }
    scenario += "]\n[scenario]\nformat = 1\ngame = 'tma6'\ntitle = 'Test'\n";
    scenario += "[troops.reserve]\nkind = 'heavy_foot'\nmove = 6\n";
    scenario += types;
    for (side, facing, y) in [("red", 0, 58), ("blue", 180, 2)] {
        let (mut units, mut generals, mut casters) = (String::new(), String::new(), String::new());
        for words in position.iter().filter(|words| words[0] == side) {
            let (kind, place) = (words[1], format!("at = [{}, {}]", words[2], words[3]));
            if kind == "general" {
                write!(generals, "{{ {place} }},").unwrap();
            } else if types.contains(&format!("[casters.{kind}]")) {
                write!(casters, "{{ type = '{kind}', {place} }},").unwrap();
            } else {
                writeln!(units, "{{ type = '{kind}', {place}, {} }},", qualities(&words[4..]))
                    .unwrap();
            }
        }
        for x in [82, 88, 94] {
            writeln!(units, "{{ type = 'reserve', at = [{x}, {y}] }},").unwrap();
        }
        let lists = format!("units = [{units}]\ngenerals = [{generals}]\ncasters = [{casters}]");
        writeln!(scenario, "\n[{side}]\nfacing = {facing}\n{lists}").unwrap();
    }
    scenario
}

/// A unit is average and unarmoured unless these words say otherwise. A number is its facing.
fn qualities(words: &[&str]) -> String {
    let either = |among: [&'static str; 2], usual| {
        among.into_iter().find(|it| words.contains(it)).unwrap_or(usual)
    };
    let (skill, armour) =
        (either(["superior", "inferior"], "average"), either(["light", "heavy"], "none"));
    let facing =
        words.iter().find(|it| it.parse::<u16>().is_ok()).map(|it| format!(", facing = {it}"));
    format!(
        "skill = '{skill}', armour = '{armour}', column = {}{}",
        words.contains(&"column"),
        facing.unwrap_or_default()
    )
}

pub(crate) struct Rig {
    pub loaded: Arc<Loaded<Tma6>>,
    pub game: Session<Tma6>,
    script: Vec<(&'static str, Vec<u64>)>,
}

/// A position such as `red spearmen 20 30 superior; blue general 20 24; woods 0 0 10 10`, at Red's
/// first prompt, with its pieces in that order. Red faces north, and Blue south.
#[track_caller]
pub(crate) fn table<const N: usize>(texts: Texts, position: &str) -> (Rig, [PieceId; N]) {
    let position: Vec<Vec<_>> =
        position.split(';').map(|it| it.split_whitespace().collect()).collect();
    let is_const =
        |it: &&str| texts.rules.contains(&format!("const {}:", it.split('=').next().unwrap()));
    let house: Vec<_> = HOUSE.split_whitespace().filter(is_const).collect();
    let mut texts = texts.or_set(&house.join(" "));
    texts.scenario = scenario(&texts, &position);
    let loaded = texts.load();
    let game = Session::start(Arc::clone(&loaded), Setup::narrated(1, 0).real_dice(SIDES)).unwrap();
    let mut rig = Rig { loaded, game, script: Vec::new() };
    rig.dice("roll_off", &[6]).throw();
    let pieces = rig.game.scene(Viewer::Umpire).pieces;
    let ids = position.iter().filter(|words| ["red", "blue"].contains(&words[0])).map(|words| {
        let place = at(words[2].parse::<f64>().unwrap(), words[3].parse::<f64>().unwrap());
        pieces.iter().find(|piece| piece.at.point == place).unwrap().id
    });
    (rig, ids.collect::<Vec<_>>().try_into().expect("a name for each piece"))
}

impl Rig {
    pub(crate) fn battle(&self) -> &Battle {
        &self.game.state().open
    }

    pub(crate) fn unit(&self, id: PieceId) -> &Unit {
        &self.battle()[UnitId(id.0)]
    }

    /// As the players see it, if it is on the table.
    pub(crate) fn piece(&self, id: PieceId) -> Option<Piece> {
        self.game.scene(Viewer::Umpire).pieces.into_iter().find(|piece| piece.id == id)
    }

    pub(crate) fn place(&self, id: PieceId) -> Point {
        self.battle().place_of(self.battle().find(id).unwrap())
    }

    pub(crate) fn is_engaged(&self, id: PieceId) -> bool {
        self.battle().is_engaged(UnitId(id.0))
    }

    pub(crate) fn wound(&mut self, id: PieceId, hits: i64) {
        let unit = &mut self.game.state_mut().open[UnitId(id.0)];
        unit.hits = hits;
        unit.block = self.loaded.game.footprint(unit);
    }

    /// The first faces of the next throw of a roll that has no script yet.
    pub(crate) fn dice(&mut self, roll: &'static str, faces: &[u64]) -> &mut Self {
        self.script.push((roll, faces.to_vec()));
        self
    }

    fn throw(&mut self) {
        while let Some(wanted) = self.game.dice_wanted().first().cloned() {
            let scripted = self.script.iter().position(|(roll, _)| *roll == wanted.roll);
            let mut faces = scripted.map(|at| self.script.remove(at).1).unwrap_or_default();
            assert!(faces.len() as u64 <= wanted.count, "{wanted:?} is fewer dice than {faces:?}");
            faces.resize(wanted.count as usize, 1);
            self.game.enter_dice(wanted.id, &faces).unwrap();
        }
        self.game.audit().unwrap();
    }

    fn answer(&self, acts: &[Act]) -> Order {
        let (seat, prompt) = self.game.waiting()[0];
        Order { seat, prompt, acts: acts.to_vec() }
    }

    /// Answers the present prompt.
    #[track_caller]
    pub(crate) fn give(&mut self, acts: &[Act]) -> &mut Self {
        self.game.submit(self.answer(acts)).unwrap();
        self.throw();
        self
    }

    #[track_caller]
    pub(crate) fn choose(&mut self, key: &str, option: &str) -> &mut Self {
        self.give(&[Act::choose(key, option)])
    }

    #[track_caller]
    pub(crate) fn preview(&self, acts: &[Act]) -> Preview {
        self.game.preview(&self.answer(acts)).unwrap()
    }

    #[track_caller]
    pub(crate) fn refuses(&self, acts: &[Act], words: &str) {
        let refusal = self.game.preview(&self.answer(acts)).expect_err("a refusal").to_string();
        assert!(refusal.contains(words), "{refusal}");
    }

    /// Does nothing, as far as the prompt allows.
    fn pass(&mut self) {
        match self.battle().question.expect("a game that is not over") {
            Question::Orders => self.give(&[]),
            Question::Charged(_) => panic!("a charge needs an answer"),
            Question::Retreating(_) => self.choose(key::RETREAT, "0"),
            Question::Pursuing(_) => self.choose(key::PURSUE, key::HOLD),
        };
    }

    /// Passes until that side is asked for its orders in that step.
    #[track_caller]
    pub(crate) fn until(&mut self, seat: Seat, step: Step) -> &mut Self {
        let last = self.battle().turn + 1;
        while (self.battle().active, self.battle().step, self.battle().question)
            != (seat, step, Some(Question::Orders))
        {
            assert!(self.battle().turn <= last, "{seat:?} is never asked in {step:?}");
            self.pass();
        }
        self
    }

    /// Gives Red's next orders to move.
    #[track_caller]
    pub(crate) fn moves(&mut self, acts: &[Act]) -> &mut Self {
        self.until(RED, Movement).give(acts)
    }

    /// Passes to the end of Red's turn.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> &mut Self {
        self.until(BLUE, Movement)
    }

    /// How many dice a side threw, each time that it made a roll.
    pub(crate) fn thrown(&self, seat: Seat, roll: &str) -> Vec<usize> {
        let throws = self.game.events(Viewer::Umpire).into_iter().filter_map(|it| it.dice.as_ref());
        throws.filter(|it| it.seat == seat && it.roll == roll).map(|it| it.faces.len()).collect()
    }

    #[track_caller]
    pub(crate) fn tells(&self, words: &str) {
        let log: Vec<_> = self.game.events(Viewer::Umpire).iter().map(|it| &it.text).collect();
        assert!(log.iter().any(|line| line.contains(words)), "{log:#?}");
    }

    /// How often the rule with that key has been noted.
    #[track_caller]
    pub(crate) fn noted(&self, key: &str) -> usize {
        let rule =
            self.loaded.game.describe().rules.iter().position(|it| it.key == key).expect(key);
        self.game.notes().iter().filter(|note| note.rule.index() == rule).count()
    }

    #[track_caller]
    pub(crate) fn metric(&self, key: &str) -> i64 {
        self.game.metrics()
            [self.loaded.game.describe().metrics.iter().position(|it| it.key == key).expect(key)]
    }
}

/// A scripted throw that was never made means that the test did not do what it says.
impl Drop for Rig {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || self.script.is_empty(),
            "never thrown: {:?}",
            self.script
        );
    }
}
