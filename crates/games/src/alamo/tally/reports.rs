//! What the game master reports from the table: flags, Heroes and big shots.

use sandtable_engine::{Choice, Context, Weight};
use sandtable_text::words::capital;

use super::counts::{Counts, Fate};
use super::forms::{Form, keyed, worded};
use super::roll_forms::into_melee;
use super::rolls::TallyRoll;
use super::{Plan, TEXIANS, Tally, seat_of};

pub(super) const REPORT: &str = "Report";

/// A name as it stands on a button or a scoreboard: "Chapel" for "the Chapel's flag".
pub(super) fn short(name: &str) -> String {
    let name = name.strip_prefix("the ").unwrap_or(name);
    capital(name.strip_suffix("'s flag").or(name.strip_suffix(" flag")).unwrap_or(name))
}

impl Tally {
    pub(super) fn prize_forms(&self, now: &Counts) -> [Form; 2] {
        let flying = self.roster.flags.iter().enumerate().filter(|it| now.flags[it.0].is_none());
        let flag = |column, flag: &[usize]| Plan::Flag(flag[0], Some(column));
        let flags = Form::new(REPORT, "flag", "Flag: taken", flag)
            .asking("flag", "Which flag?", worded(flying.map(|(at, name)| (at, short(name)))))
            .sent_by("Who takes it?", self.column_options());

        let hidden = self.roster.patient.filter(|_| now.is_bowie_hidden());
        let heroes = self.roster.heroes.iter().enumerate();
        let exposed = heroes.filter(|it| now.heroes[it.0] == Fate::Alive && hidden != Some(it.0));
        let (mut killers, count) = (self.column_options(), now.columns.len());
        killers.push((count, Choice::new("texians", "His own side's fire")));
        let hero =
            move |by, hero: &[usize]| Plan::Hero(hero[0], Fate::Killed((by < count).then_some(by)));
        let heroes = Form::new(REPORT, "hero", "Hero: killed", hero)
            .asking("hero", "Which Hero?", worded(exposed))
            .sent_by("Who killed him?", killers);
        [flags, heroes]
    }

    pub(super) fn big_gun_forms(&self, now: &Counts) -> Vec<Form> {
        let guns = self.roster.big_guns().zip(&now.big_guns).enumerate();
        let loaded = guns.filter(|(_, (_, gun))| gun.shots > 0 && !gun.fired);
        let forms = loaded.map(|(gun, (name, state))| {
            let text = format!("{}: {} left", short(name), state.shots);
            let fire = move |throw, melee: &[usize]| match throw {
                0 => Plan::BigShot(gun),
                _ => TallyRoll::BigShot { gun, scrum: melee[0] == 1 }.by(TEXIANS),
            };
            let ways = keyed([("count", "Count the shot"), ("throw", "Count it, and roll it")]);
            into_melee(Form::new(REPORT, format!("big_shot.{gun}"), text, fire))
                .sent_by("It fires a full shot.", ways)
        });
        forms.collect()
    }

    /// For a slip that is too old to take back.
    pub(super) fn mending_form(&self, now: &Counts) -> Form {
        let count = now.flags.len();
        let flags = self.roster.flags.iter().enumerate().filter(|it| now.flags[it.0].is_some());
        let flags = flags.map(|(at, name)| (at, format!("{} still flies", capital(name))));
        let dead =
            self.roster.heroes.iter().enumerate().filter(|it| now.heroes[it.0] != Fate::Alive);
        let options =
            worded(flags.chain(dead.map(|(at, name)| (count + at, format!("{name} lives")))));
        let mend = move |_, at: &[usize]| match at[0].checked_sub(count) {
            Some(hero) => Plan::Hero(hero, Fate::Alive),
            None => Plan::Flag(at[0], None),
        };
        Form::new(REPORT, "mend", "Mend: a slip", mend)
            .asking("slip", "What was reported in error?", options)
            .sent_by("Its points are taken away.", keyed([("mend", "Mend it")]))
    }

    pub(super) fn set_flag(
        &self,
        now: &mut Counts,
        flag: usize,
        by: Option<usize>,
        cx: &mut Context,
    ) -> String {
        let (name, points) = (&self.roster.flags[flag], self.roster.flag_points[flag]);
        if let Some(column) = std::mem::replace(&mut now.flags[flag], by) {
            now.columns[column].points -= points;
        }
        let Some(column) = by else {
            let text = format!("{} was reported in error, and still flies.", capital(name));
            now.announce(cx, Weight::Headline, TEXIANS, text);
            return format!("the return of {name}");
        };
        (now.columns[column].points, now.quiet_turns) = (now.columns[column].points + points, 0);
        let text = format!("{} captures {name}.", self.column_name(column));
        now.announce(cx, Weight::Headline, seat_of(column), text);
        format!("the fall of {name}")
    }

    pub(super) fn set_fate(
        &self,
        now: &mut Counts,
        hero: usize,
        fate: Fate,
        cx: &mut Context,
    ) -> String {
        let (name, points) = (&self.roster.heroes[hero], self.settings.hero_points);
        if let Fate::Killed(Some(column)) = std::mem::replace(&mut now.heroes[hero], fate) {
            now.columns[column].points -= points;
        }
        let (seat, text) = match fate {
            Fate::Alive => (TEXIANS, format!("{name} was reported in error, and lives.")),
            Fate::Killed(None) => (TEXIANS, format!("{name} is killed by his own side's fire.")),
            Fate::Killed(Some(column)) => {
                now.columns[column].points += points;
                (seat_of(column), format!("{name} falls to {}.", self.column_name(column)))
            }
        };
        now.announce(cx, Weight::Headline, seat, text);
        if fate == Fate::Alive {
            return format!("the return of {name}");
        }
        now.quiet_turns = 0;
        format!("the death of {name}")
    }

    pub(super) fn count_big_shot(&self, now: &mut Counts, gun: usize, cx: &mut Context) -> String {
        let (name, state) =
            (self.roster.big_guns().nth(gun).unwrap_or_default(), &mut now.big_guns[gun]);
        (state.shots, state.fired) = (state.shots - 1, true);
        let text = match state.shots {
            0 => format!("{} fires its last full shot, and is now a heavy gun.", capital(name)),
            left => format!("{} fires a full shot, and has {left} left.", capital(name)),
        };
        now.announce(cx, Weight::Story, TEXIANS, text);
        format!("the shot of {name}")
    }
}
