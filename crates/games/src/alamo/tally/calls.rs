//! What the game master says at each step, with the numbers in force.

use sandtable_engine::Rulebook;
use sandtable_engine::sheet::with_facts;
use sandtable_text::words::counted_as;

use super::Tally;
use super::counts::{Bowie, Counts, Fate, TallyStep};
use crate::alamo::chapters::Fact;
use crate::alamo::victory::may_stop;

/// A const's name in braces stands for its value, with any singular and plural after it as in
/// `{name/die/dice}`. `[roll:words]` is true only of the built-in roll, and `$facts$` are as on a sheet.
pub(super) const LINES: &[(TallyStep, &str)] = &[
    (
        TallyStep::Gathering,
        "The Texians win by the price they exact: a minor victory at \
         {minor_victory/casualty marker/casualty markers}, and a major one at {major_victory}.",
    ),
    (
        TallyStep::Gathering,
        "$?hold$They win a major one too by holding out to the end of turn {hold_until_turn}.",
    ),
    (
        TallyStep::Gathering,
        "$!points$A column scores {flag_points} for each flag$?hero: and {hero_points} for each Hero$, \
         and the highest wins.",
    ),
    (
        TallyStep::Gathering,
        "A column scores $points$$?hero:, and {hero_points} for each Hero$. The highest wins.",
    ),
    (TallyStep::BowiesRoom, "They choose his room in secret, and leave his figure off the table."),
    (
        TallyStep::Deployment,
        "The Texians set out {garrison} figures within the walls$?tennessean:, {tennesseans} of \
         them Tennesseans$.",
    ),
    (
        TallyStep::Deployment,
        "$!strengths$Then each column sets up within {deploy_reach}\" of its corner. Units: \
         {units_per_column}, each of {unit_men/man/men} and an Officer. Sappers: \
         {sappers_per_column}. Ladders: {ladders_per_column}.",
    ),
    (
        TallyStep::Deployment,
        "Then each column sets up within {deploy_reach}\" of its corner. $strengths$.",
    ),
    (
        TallyStep::TexianMove,
        "Split {texian_move_dice/die/dice} between this move and the reaction move. \
         [texian_move:Then roll: each figure may go the total.]",
    ),
    (TallyStep::TexianMove, "$?gun:Guns go 1/{gun_slowness} as far. $Nobody leaves a melee."),
    (
        TallyStep::MexicanMove,
        "[column_move:Each column rolls {column_move_dice}d6.] Men stop at a ditch or the abatis. \
         A ladder takes {ladder_climb}\". [place_ladder:If opposed, it goes up on the higher die.]",
    ),
    (
        TallyStep::MexicanMove,
        "[passage:Opposed, a ladder or window passes 1, a door or stairs 2, a gate or breach 3. \
         Unopposed, roll that many dice. An unfinished wall passes 1 an inch.]",
    ),
    (
        TallyStep::ReactionMove,
        "[texian_move:Roll the dice that were kept back: each Texian may go the total.]$?gun: Guns go \
         1/{gun_slowness} as far.$",
    ),
    (
        TallyStep::TexianFire,
        "Muskets reach {musket_range}\". [musket:Texians kill on {texian_needs}+$?tennessean:, \
         Tennesseans on {tennessean_needs}+$$?marksman:, Crockett on {crockett_needs}+$.]",
    ),
    (
        TallyStep::TexianFire,
        "$?gun$Cannon reach from {cannon_dead_ground}\" to {cannon_range}\". [cannon:A light gun kills \
         1d6, a heavy gun 2d6, a full shot 3d6. Into a melee, half are friends.]",
    ),
    (TallyStep::TexianFire, "Losses come from within {loss_reach}\" of the target."),
    (
        TallyStep::MexicanFire,
        "A die for every {regulars_per_die/regular who has/regulars who have} not moved. They \
         reach {musket_range}\". [musket:They kill on {mexican_needs}+.]",
    ),
    (
        TallyStep::MexicanFire,
        "$?gun$[batter:A captured gun breaches on {light_gun_breach}+ if light and {heavy_gun_breach}+ \
         if heavy, +1 for each Sapper.]",
    ),
    (
        TallyStep::Melee,
        "[melee:A die each, and the lower dies.] Add {outnumbering_bonus} for outnumbering, \
         {cover_bonus} for cover, {leader_bonus} for a Hero, Officer or Sapper.",
    ),
    (
        TallyStep::Melee,
        "A door takes {door_men/man/men}, a gate {gate_men}. [batter:It is breached on \
         {infantry_breach}+, +1 a Sapper.]$?gun: [man_gun:A gun is manned on {man_gun_needs}+, \
         +1 an Officer or Sapper.]$",
    ),
    (
        TallyStep::Melee,
        "[throw_down_ladder:A ladder is thrown down on the higher die.] A flag falls to the most \
         men within {flag_reach}\", if no Texian is as near.",
    ),
    (
        TallyStep::Reserves,
        "Units may come on at their corner once {units_to_enter/is/are} ready. With \
         {reserve_roll_markers/marker/markers}, a column must roll. \
         [reserves:It needs {reserve_needs}+.]",
    ),
];

/// Said at each step of fire, unless no face is a mishap.
const MISHAP: &str = "Into a melee, a musket's {mishap} kills a friend.";

pub(super) struct Calls(Vec<(TallyStep, String)>);

impl Calls {
    /// A line is left out if the rules have been rewritten to do without one of its consts.
    pub(super) fn word(rules: &Rulebook, facts: &[Fact]) -> Self {
        let mishaps = [TallyStep::TexianFire, TallyStep::MexicanFire].map(|step| (step, MISHAP));
        let has_mishaps = rules.number("mishap", 1..=6).is_ok();
        let has_mishaps = has_mishaps && !rules.comparison().is_changed("musket");
        let lines = LINES.iter().chain(mishaps.iter().filter(|_| has_mishaps));
        let fact = |name: &str| facts.iter().find(|it| it.0 == name).map(|it| &*it.1);
        let said = |line| filled(&with_rolls(&with_facts(line, fact)?, rules)?, rules);
        Self(lines.filter_map(|&(step, line)| Some((step, said(line)?))).collect())
    }
}

fn with_rolls(line: &str, rules: &Rulebook) -> Option<String> {
    let (mut text, mut rest) = (String::new(), line);
    while let Some((before, tagged)) = rest.split_once('[') {
        let (inside, after) = tagged.split_once(']')?;
        text += &match inside.split_once(':')? {
            (roll, _) if rules.comparison().is_changed(roll) => {
                format!("{before}The roll “{roll}” is a house rule: see the rules sheet.")
            }
            (_, words) => format!("{before}{words}"),
        };
        rest = after;
    }
    Some(text + rest)
}

fn filled(line: &str, rules: &Rulebook) -> Option<String> {
    let (mut text, mut rest) = (String::new(), line);
    while let Some((before, tagged)) = rest.split_once('{') {
        let (inside, after) = tagged.split_once('}')?;
        let mut parts = inside.split('/');
        let name = parts.next()?;
        let constant = rules.program().consts().iter().find(|constant| constant.name == name)?;
        text += &format!("{before}{}", rules.program().show(constant.kind, constant.value));
        text.extend(parts.nth(usize::from(constant.value != 1)).map(|noun| format!(" {noun}")));
        rest = after;
    }
    Some(text + rest)
}

impl Tally {
    pub(super) fn call(&self, now: &Counts) -> Vec<String> {
        if let (TallyStep::ReactionMove, Some(0)) = (now.step, now.reaction_dice) {
            return vec!["No dice were kept back, so nobody moves.".to_owned()];
        }
        let usual = self.calls.0.iter().filter(|(step, _)| *step == now.step);
        self.reminders(now).into_iter().chain(usual.map(|(_, line)| line.clone())).collect()
    }

    /// What is to be said of this game in particular.
    fn reminders(&self, now: &Counts) -> Vec<String> {
        let name = self.patient_name();
        let in_bed = now.bowie == Bowie::Found
            && self.roster.patient.is_some_and(|hero| now.heroes[hero] == Fate::Alive);
        match (now.step, now.reaction_dice) {
            (TallyStep::ReactionMove, Some(kept)) => {
                vec![format!("The Texians kept {}.", counted_as(kept, "die", "dice"))]
            }
            (TallyStep::MexicanFire, _) if in_bed => {
                vec![format!("{name} cannot be shot in his bed.")]
            }
            (TallyStep::Melee, _) if in_bed => {
                vec![format!("{name} has no Hero's bonus in his bed.")]
            }
            (TallyStep::Reserves, _) => self.reserve_reminders(now),
            _ => Vec::new(),
        }
    }

    fn reserve_reminders(&self, now: &Counts) -> Vec<String> {
        let (mut lines, men) = (Vec::new(), self.settings.unit_men);
        if self.is_last_turn(now) {
            lines.push("This is the last turn, and its markers count.".to_owned());
        } else if may_stop(&self.settings, now.quiet_turns) {
            lines.push(format!(
                "Nothing has been reported for {}. If nobody was killed and no door battered, the \
                 players may agree to stop.",
                counted_as(now.quiet_turns, "turn", "turns")
            ));
        }
        if now.news.is_empty() {
            lines.push("No unit forms, and none comes on.".to_owned());
        }
        lines.push(match self.settings.promote_officers {
            true => format!("Any {} dead make a unit, and a marker.", men + 1),
            false => format!(
                "{} and an Officer make a unit, and a marker.",
                counted_as(men, "dead man", "dead men")
            ),
        });
        lines
    }
}
