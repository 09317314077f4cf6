//! The game's seats, noted rules and metrics, by name.

use sandtable_dice::Mark;
use sandtable_engine::{
    About, Context, RuleId, RuleInfo, Rulebook, Seat, SeatInfo, Side, SideInfo, Term,
};
use sandtable_table::Point;

use super::battle::{BLUE, Battle, RED, SIDES, Who};
use super::ground::Going;
use super::scenario::{Armour, Effect, Kind, Troop};
use super::victory::OUTCOMES;
use super::words::{side_key, side_name};
use super::{Tma6, bots};

macro_rules! rules {
    ($($name:ident $key:literal $mark:ident $(by $constant:ident)? : $text:literal,)*) => {
        /// The rules whose use is noted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Rule {
            $($name,)*
            /// Counts the scenario's spells.
            Spell(usize),
        }

        /// A rule that goes `by` a const has the mark that the scenario gives that const.
        const RULES: &[(Rule, &str, Mark, &str, &str)] =
            &[$((Rule::$name, $key, Mark::$mark, concat!($(stringify!($constant))?), $text)),*];
    };
}

rules! {
    RolledMove "rolled_move" Reported: "a move is rolled for",
    GroupMove "group_move" Reported: "units go straight ahead together",
    Wheel "wheel" House: "a unit wheels",
    FreeTurn "free_turn" House: "light troops turn freely",
    TurnAbout "turn_about" House: "a unit turns about",
    Sidestep "sidestep" House: "a unit moves sideways or backwards",
    Reform "change_formation" Printed by column_move: "a unit forms line or column",
    RoadMarch "road_march" Printed by road_move: "a column marches at the road's rate",
    SlowGoing "slow_going" House: "woods or rough ground slow a unit",
    Crossing "crossing" House: "a unit is on a bridge or ford",
    Volley "volley" House by volley_dice: "a unit shoots",
    PlatoonFire "platoon_fire" Printed by platoon_bonus: "platoon-fire infantry fire without having moved",
    Cover "cover" House: "a unit is shot at in cover",
    Save "armour_save" House: "armour saves a hit",
    Hit "hit" Printed by stands: "a unit takes a hit",
    Charge "charge" House: "a unit charges another",
    FlankCharge "flank_charge" House: "a charge strikes a flank or rear",
    ChargeFallsShort "charge_falls_short" House: "a charge cannot reach its target",
    StandAndFire "stand_and_fire" Printed by halt_hits: "charged infantry stand and fire",
    Countercharge "countercharge" House: "charged infantry countercharge",
    ChargeHalted "charge_halted" Printed by halt_hits: "fire halts a charge short",
    ReturnFire "return_fire" Printed by halt_hits: "a halted attacker returns fire",
    ChargeBroken "charge_broken" Printed by break_hits: "fire breaks a charge",
    Skill "skill" House: "a unit has melee dice for its skill",
    HorseCharge "horse_charge" House: "heavy horse have melee dice for charging",
    Uphill "uphill" House: "a unit fights from uphill",
    Flanking "flanking" House: "a unit fights against a flank or rear",
    ColumnFights "column_fights" House: "a column fights in melee",
    SplitDice "split_dice" House: "a unit splits its dice among several enemies",
    MeleeWon "melee_won" House: "a melee is won",
    MeleeTied "melee_tied" House: "a melee is tied",
    Retreat "retreat" Printed by melee_dice: "a unit must retreat",
    RetreatBlocked "retreat_blocked" House: "a retreat is blocked",
    LeftTable "left_table" House: "a unit retreats off the table",
    Advance "advance" Printed by pursuit_percent: "a winning attacker advances",
    PursuitContact "pursuit_contact" House: "a pursuit makes contact",
    Rout "rout" Printed by rout_hits: "a unit routs",
    Beaten "army_beaten" House: "an army is beaten",
    LeaderJoins "leader_joins" Printed: "a general joins a unit, or by a house rule a caster does",
    LeaderFlees "leader_flees" Printed: "a general flees to a unit, or by a house rule a caster does",
    RetreatChanged "retreat_changed" Printed by general_reach: "a general changes a retreat roll",
    GeneralFights "general_fights" Printed by general_dice: "a general adds to a unit's melee dice",
    GeneralRisked "general_risked" Printed: "the enemy rolls for a general's life",
    GeneralKilled "general_killed" Printed by general_dies_on: "a general is killed",
    Fizzle "fizzle" Printed by fizzles_on: "a spell fizzles",
    Critical "critical" Printed by critical_on: "a spell is a critical success",
}

/// The rules that a report draws on the map.
const MAPPED: [Rule; 4] = [Rule::Hit, Rule::Rout, Rule::Charge, Rule::FlankCharge];

type Metric = (&'static str, &'static str, fn(&Tma6, &Battle) -> i64);

const METRICS: &[Metric] = &[
    ("turns", "turns played by each side", |_, b| b.turn.into()),
    ("routed.red", "Red units routed", |game, b| game.routed(b, RED)),
    ("routed.blue", "Blue units routed", |game, b| game.routed(b, BLUE)),
    ("generals_killed", "generals killed", |_, b| b.tally.generals_killed.0.into()),
    ("charges", "charges, pursuits included", |_, b| b.tally.charges.0.into()),
    ("charges_halted", "charges halted short by fire", |_, b| b.tally.charges_halted.0.into()),
    ("charges_broken", "charges broken by fire", |_, b| b.tally.charges_broken.0.into()),
    ("flank_charges", "charges on a flank or rear", |_, b| b.tally.flank_charges.0.into()),
    ("stand_and_fire", "charges met with fire", |_, b| b.tally.stands_and_fires.0.into()),
    ("countercharges", "charges met with a countercharge", |_, b| b.tally.countercharges.0.into()),
    ("pursuits", "pursuits that made contact", |_, b| b.tally.pursuits.0.into()),
    ("hits.fire", "unsaved hits by shooting", |_, b| b.tally.hits_by_fire.0.into()),
    ("hits.melee", "unsaved hits in melee", |_, b| b.tally.hits_by_melee.0.into()),
];

impl Tma6 {
    /// The rules that these armies on this table can use, so that one never used is truly dead.
    pub(super) fn rules_in_play(&self, rules: &Rulebook) -> Vec<(Rule, Mark)> {
        let program = rules.program();
        let mark_of = |name| {
            let constant = program.consts().iter().find(|it| it.name == name)?;
            rules.comparison().describe_const(constant).mark
        };
        let general =
            RULES.iter().map(|&(rule, _, mark, by, _)| (rule, mark_of(by).unwrap_or(mark)));
        let spells = self.spells.iter().enumerate().map(|(at, it)| (Rule::Spell(at), it.roll.mark));
        general.chain(spells).filter(|&(rule, _)| self.can_arise(rule)).collect()
    }

    /// The troop types that are in an army list, or that a spell can call.
    pub(super) fn fielded(&self) -> impl Iterator<Item = &Troop> {
        let is_fielded = |troop: &usize| {
            self.start.units.iter().any(|unit| unit.troop == *troop)
                || self.spells.iter().any(|spell| spell.summons.contains(troop))
        };
        (0..self.troops.len()).filter(is_fielded).map(|troop| &self.troops[troop])
    }

    fn can_arise(&self, rule: Rule) -> bool {
        let (units, leaders) = (&self.start.units, &self.start.leaders);
        let troops = |test: fn(&Troop) -> bool| self.fielded().any(test);
        let ground = |going| self.ground.kinds.has(going);
        let spells = |effect| self.spells.iter().any(|spell| spell.effects.contains(&effect));
        let mut known = leaders.iter().filter_map(|it| Some(&self.casters[it.caster?].spells));
        match rule {
            Rule::RolledMove => self.settings.variable_movement,
            Rule::FreeTurn => troops(|it| it.kind.is_light()),
            Rule::Reform | Rule::ColumnFights => troops(|it| it.forms_column),
            Rule::RoadMarch => troops(|it| it.forms_column) && ground(Going::ROAD),
            Rule::SlowGoing => ground(Going::SLOW),
            Rule::Crossing => ground(Going::CROSSING),
            Rule::Uphill => ground(Going::HILL),
            Rule::Volley => troops(|it| it.weapon.is_some()),
            Rule::Cover => troops(|it| it.weapon.is_some()) && ground(Going::WOODS),
            Rule::PlatoonFire => troops(|it| it.platoon_fire),
            Rule::HorseCharge => troops(|it| it.kind == Kind::HeavyHorse),
            Rule::Save => {
                units.iter().any(|unit| unit.armour != Armour::None)
                    || troops(|it| it.armour != Armour::None)
                    || spells(Effect::ArmourUp)
            }
            Rule::StandAndFire
            | Rule::Countercharge
            | Rule::ChargeHalted
            | Rule::ReturnFire
            | Rule::ChargeBroken => troops(|it| it.kind.is_infantry() && it.weapon.is_some()),
            Rule::LeaderJoins | Rule::LeaderFlees => !leaders.is_empty(),
            Rule::RetreatChanged
            | Rule::GeneralFights
            | Rule::GeneralRisked
            | Rule::GeneralKilled => leaders.iter().any(|it| it.caster.is_none()),
            Rule::Fizzle | Rule::Critical => known.next().is_some(),
            Rule::Spell(spell) => known.any(|spells| spells.contains(&spell)),
            _ => true,
        }
    }

    /// Notes a rule that was used by a piece, or on it.
    pub(super) fn note(&self, cx: &mut Context, rule: Rule, battle: &Battle, who: impl Into<Who>) {
        let who = who.into();
        self.note_at(cx, rule, battle.seat_of(who), battle.place_of(who));
    }

    pub(super) fn note_at(
        &self,
        cx: &mut Context,
        rule: Rule,
        seat: Seat,
        at: impl Into<Option<Point>>,
    ) {
        if let Some(id) = self.noted.iter().position(|(noted, _)| *noted == rule) {
            cx.note(RuleId(id as u16), seat, at);
        }
    }

    fn rule_info(&self, &(rule, mark): &(Rule, Mark)) -> Option<RuleInfo> {
        let (key, text) = if let Rule::Spell(spell) = rule {
            let spell = &self.spells[spell];
            (format!("spell.{}", spell.key), format!("{} is cast", spell.name))
        } else {
            let &(_, key, _, _, text) = RULES.iter().find(|it| it.0 == rule)?;
            (key.to_owned(), text.to_owned())
        };
        Some(RuleInfo { key, text, mark, mapped: MAPPED.contains(&rule) })
    }

    pub(super) fn describe(&self) -> About {
        let names = |seat| (side_key(seat).to_owned(), side_name(seat).to_owned());
        let side = |(key, name)| SideInfo { key, name, styles: bots::styles() };
        let seat = |seat: Seat| {
            let (key, name) = names(seat);
            SeatInfo { key, name, side: Side(seat.0) }
        };
        let magic = self.spells.first().map(|_| Term::new("hits.magic", "hits by spells"));
        let casts = self.spells.iter().map(|spell| {
            Term::new(format!("casts.{}", spell.key), format!("casts of {}", spell.name))
        });
        let metrics = METRICS.iter().map(|(key, text, _)| Term::new(*key, *text));
        About {
            sides: SIDES.map(names).map(side).into(),
            seats: SIDES.map(seat).into(),
            outcomes: OUTCOMES.map(|(key, text)| Term::new(key, text)).into(),
            metrics: metrics.chain(magic).chain(casts).collect(),
            chapters: self.chapters.clone(),
            rules: self.noted.iter().filter_map(|rule| self.rule_info(rule)).collect(),
            turn_limit: self.settings.turn_limit,
            playtest_scope: None,
            bot_limits: None,
            ..About::default()
        }
    }

    pub(super) fn measure(&self, battle: &Battle) -> Vec<i64> {
        let tally = &battle.tally;
        let magic =
            self.spells.first().map(|_| &tally.hits_by_magic).into_iter().chain(&tally.casts);
        let metrics = METRICS.iter().map(|(_, _, measure)| measure(self, battle));
        metrics.chain(magic.map(|count| count.0.into())).collect()
    }
}
