//! The game's seats, noted rules and metrics, by name.

use sandtable_dice::Mark;
use sandtable_engine::{About, RuleId, RuleInfo, Rulebook, Seat, SeatInfo, SideInfo, Term};

use super::battle::{Battle, MEXICAN, TEXIAN};
use super::in_play::InPlay;
use super::losses::Cause;
use super::victory::OUTCOMES;
use super::{Alamo, bots};

macro_rules! rules {
    ($($name:ident $key:literal $mark:ident $text:literal $($by:ident)*,)*) => {
        /// The rules whose use is noted.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Rule { $($name),* }
        /// Each ends with the consts and rolls that it rests on.
        const RULES: &[(&str, Mark, &str, &[&str])] =
            &[$(($key, Mark::$mark, $text, &[$(stringify!($by)),*])),*];
    };
}

rules! {
    BowieFit "bowie_fit" Printed "Bowie is fit to fight" bowie_fit,
    BowieFound "bowie_found" House "Bowie is found in his bed",
    HandOver "hand_over" House "a figure is handed to another player",
    Reaction "reaction_move" Printed "a Texian makes a reaction move" texian_move texian_move_dice,
    GunMoved "gun_moved" Printed "a gun is moved or turned" gun_slowness,
    Obstacle "obstacle" Printed "a Mexican is stopped by a ditch or the abatis",
    WallCrossed "wall_crossed" Printed "a Mexican gets inside the walls",
    OpposedPassage "opposed_passage" Printed "a passage is opposed" passage,
    LadderPlaced "ladder_placed" Printed "a ladder is placed" place_ladder,
    LadderRepelled "ladder_repelled" Printed "a ladder is kept off the wall" place_ladder,
    LadderThrownDown "ladder_thrown_down" Printed "a ladder is thrown down" throw_down_ladder,
    Battering "battering" Printed "infantry batter a door or gate" batter door_men gate_men,
    Bombardment "bombardment" Printed "a captured gun fires at a door or gate" batter,
    Breach "breach" Printed "a door or gate is breached" batter,
    GunCaptured "gun_captured" Printed "Mexicans man an abandoned gun" man_gun,
    GunRetaken "gun_retaken" House "Texians take a gun back",
    BigShot "big_shot" Printed "the 18-pounder fires a full shot" cannon eighteen_pounder_shots,
    FriendlyFire "friendly_fire" Printed "a man is killed by his friends' fire" mishap cannon,
    MusketKill "musket_kill" Printed "a man is killed by a musket" musket regulars_per_die,
    CannonKill "cannon_kill" Printed "a man is killed by a cannon" cannon light_crew heavy_crew,
    MeleeKill "melee_kill" Printed "a man is killed in melee" melee,
    Outnumbering "outnumbering" Printed "a man outnumbers his enemy in melee" outnumbering_bonus,
    Cover "cover" Printed "a man defends cover in melee" cover_bonus,
    Draw "draw" Printed "a melee is drawn" melee,
    Marker "marker" Printed "a unit is recycled and a casualty marker placed" unit_men,
    OfficerWithdrawn "officer_withdrawn" House "an officer is withdrawn to lead a recycled unit",
    ReserveRoll "reserve_roll" Printed "a column must roll for its reserves" reserves reserve_roll_markers,
    FlagFalls "flag_falls" Printed "a flag is captured" flag_points,
    HeroKilled "hero_killed" Printed "a Hero is killed" hero_points,
    Stalemate "stalemate" House "the players agree to stop",
}

/// The rules that a report draws on the map: where men die, and where they get in.
const MAPPED: [Rule; 6] = [
    Rule::MusketKill,
    Rule::CannonKill,
    Rule::MeleeKill,
    Rule::WallCrossed,
    Rule::Breach,
    Rule::LadderPlaced,
];

/// The rules that cannot come up without each thing.
const NEEDS: &[(&str, &[Rule])] = &[
    ("patient", &[Rule::BowieFit, Rule::BowieFound]),
    ("hero", &[Rule::HeroKilled]),
    ("obstacle", &[Rule::Obstacle]),
    ("ladder", &[Rule::LadderPlaced, Rule::LadderRepelled, Rule::LadderThrownDown]),
    ("barrier", &[Rule::Battering, Rule::Bombardment, Rule::Breach]),
    (
        "gun",
        &[Rule::GunMoved, Rule::Bombardment, Rule::GunCaptured, Rule::GunRetaken, Rule::CannonKill],
    ),
    ("big_gun", &[Rule::BigShot]),
];

impl Rule {
    pub(super) fn id(self) -> RuleId {
        RuleId(self as u16)
    }
}

pub(super) fn noted_rules(rules: &Rulebook, in_play: &InPlay) -> Vec<RuleInfo> {
    let rule = |&(key, mark, text, rests_on): &(&str, Mark, &str, &[&str])| RuleInfo {
        key: key.to_owned(),
        text: text.to_owned(),
        mark: rules.comparison().mark_in_force(mark, rests_on),
        mapped: MAPPED.iter().any(|&rule| RULES[rule as usize].0 == key),
        idle: NEEDS.iter().any(|it| {
            !in_play.contains(it.0) && it.1.iter().any(|&rule| RULES[rule as usize].0 == key)
        }),
    };
    RULES.iter().map(rule).collect()
}

type Metric = (&'static str, &'static str, fn(&Battle) -> i64);

const METRICS: &[Metric] = &[
    ("markers", "casualty markers in all", |b| b.markers() as i64),
    ("turns", "turns played", |b| b.turn.into()),
    ("mexican_dead", "Mexicans killed", |b| b.tally.dead[MEXICAN.index()].into()),
    ("texian_dead", "Texians killed", |b| b.tally.dead[TEXIAN.index()].into()),
    ("kills.musket", "men killed by muskets", |b| b.tally.kills[Cause::Musket as usize].into()),
    ("kills.cannon", "men killed by cannon", |b| b.tally.kills[Cause::Cannon as usize].into()),
    ("kills.melee", "men killed in melee", |b| b.tally.kills[Cause::Melee as usize].into()),
    ("friendly_kills", "men killed by their own side", |b| b.tally.friendly_kills.into()),
    ("gate_rolls", "reserve rolls made", |b| b.tally.gate_rolls.into()),
    ("ladders_placed", "ladders placed", |b| b.tally.ladders_placed.into()),
    ("ladders_thrown_down", "ladders thrown down", |b| b.tally.ladders_thrown_down.into()),
    ("doors_breached", "doors and gates breached", |b| b.tally.doors_breached.into()),
    ("reaction_moves", "reaction moves by single figures", |b| b.tally.reaction_moves.into()),
    ("guns_captured", "guns manned by Mexicans", |b| b.tally.guns_captured.into()),
    ("figure_turns", "figures on the table, summed over the turns", |b| {
        b.tally.figure_turns as i64
    }),
];

/// The scenario's own keys for the Texians and the Mexicans.
pub(super) struct SideKeys([String; 2]);

impl SideKeys {
    const USUAL: [&str; 2] = ["texian", "mexican"];

    pub(super) fn read(rules: &Rulebook) -> Self {
        let own = Self::USUAL.map(|it| rules.key(it));
        let are_apart = own[0] != own[1] && own.iter().all(|it| !it.is_empty());
        Self(if are_apart { own } else { Self::USUAL.map(str::to_owned) })
    }

    /// Puts them in the keys of the sides, the outcomes and the metrics.
    pub(super) fn put_in(&self, mut about: About) -> About {
        let terms = about.outcomes.iter_mut().chain(&mut about.metrics).map(|it| &mut it.key);
        for key in terms.chain(about.sides.iter_mut().map(|it| &mut it.key)) {
            let mut pairs = Self::USUAL.iter().zip(&self.0);
            if let Some(own) = pairs.find_map(|it| Some(it.1.clone() + key.strip_prefix(it.0)?)) {
                *key = own;
            }
        }
        about
    }
}

impl Alamo {
    fn metrics_in_play(&self) -> impl Iterator<Item = &Metric> {
        let needs_guns = |key| ["kills.cannon", "guns_captured"].contains(&key);
        METRICS.iter().filter(move |it| !self.forces.guns.is_empty() || !needs_guns(it.0))
    }

    pub(super) fn describe(&self) -> About {
        let side = |key: &str, name: &str, side| SideInfo {
            key: key.to_owned(),
            name: name.to_owned(),
            styles: bots::styles(side),
        };
        let seat = |seat: Seat| {
            let command = self.forces.command(seat);
            SeatInfo {
                key: command.key.clone(),
                name: command.name.clone(),
                side: self.side_of(seat),
            }
        };
        let each_column = |prefix: &'static str, what: &'static str| {
            self.forces.columns.iter().map(move |column| {
                Term::new(format!("{prefix}.{}", column.key), format!("{what} of {}", column.name))
            })
        };
        let metrics = self.metrics_in_play().map(|(key, text, _)| Term::new(*key, *text));
        let metrics = metrics
            .chain(each_column("markers", "casualty markers"))
            .chain(each_column("vp", "points"));
        About {
            sides: vec![side("texian", "Texians", TEXIAN), side("mexican", "Mexicans", MEXICAN)],
            seats: (0..self.forces.seat_count() as u8).map(Seat).map(seat).collect(),
            outcomes: OUTCOMES.iter().map(|(key, text)| Term::new(*key, *text)).collect(),
            metrics: metrics.collect(),
            actions: bots::actions(),
            chapters: self.chapters.clone(),
            rules: self.noted.clone(),
            turn_limit: self.settings.turn_limit as u32,
            ..About::default()
        }
    }

    pub(super) fn measure(&self, battle: &Battle) -> Vec<i64> {
        let markers = battle.columns.iter().map(|column| column.markers as i64);
        let points = battle.columns.iter().map(|column| column.points);
        self.metrics_in_play()
            .map(|(_, _, measure)| measure(battle))
            .chain(markers)
            .chain(points)
            .collect()
    }
}
