//! What a variant changes.

use sandtable_text::words::{capital, counted, figure, listed, whole};

use super::{Sentence, finding, warning};
use crate::findings::Edits;
use crate::{Contrast, Difference, Findings, Measure, Run, Verdict};

/// A measure that differed in fewer games than this has an interval that is only a guess.
const FEW_CHANGES: u64 = 10;
/// A change that would take more games than this to find is none that players could notice.
const TOO_MANY_GAMES: u64 = 1_000_000;

const UNEDITED: &str = "The variant's rules are the same as the baseline's. Check the value that \
    you gave, and that any file that you edited was saved.";

struct Comparison<'a> {
    /// What the variant is called.
    change: String,
    runs: [&'a Run; 2],
    contrast: &'a Contrast,
    headline: &'a Difference,
}

pub(super) fn sentences(findings: &Findings) -> Vec<Sentence> {
    let (runs, contrast) = ([&findings.runs[0], &findings.runs[1]], &findings.contrasts[0]);
    let headline = contrast.of(&findings.headline);
    let it = Comparison { change: findings.change(), runs, contrast, headline };
    let found = match contrast.games_changed {
        0 => vec![Some(it.nothing_changed())],
        _ => vec![Some(it.headline()), it.size(), it.outcomes(), it.metrics(), it.hints()],
    };
    let found = found.into_iter().flatten().map(finding);
    let unedited = findings.edits().filter(Edits::is_empty).map(|_| UNEDITED.to_owned());
    let warnings =
        [unedited, it.unused(), it.rare(), it.unshared()].into_iter().flatten().map(warning);
    found.chain(across_bots(findings)).chain(warnings).collect()
}

impl Comparison<'_> {
    fn unused(&self) -> Option<String> {
        let edits = self.runs[1].version.texts().unused_edits(self.runs[0].version.texts());
        let named = listed(edits.iter().map(|it| it.to_string().replace('`', "")), 6);
        (!edits.is_empty())
            .then(|| format!("These games say nothing of {named}, which the game never uses."))
    }

    fn games(&self) -> u64 {
        self.runs[0].summary.games
    }

    fn nothing_changed(&self) -> String {
        let (change, games) = (&self.change, self.games());
        let said = format!("Nothing changed: with {change}, every game came out exactly the same.");
        // The rule of three: what happens once in a third as many games is seen 95 times in 100.
        match games / 3 {
            0 | 1 => said,
            rarity => format!(
                "{said} If the change can matter at all, it does so in fewer than about one game \
                 in {}.",
                whole(rarity)
            ),
        }
    }

    fn headline(&self) -> String {
        let (change, first) = (&self.change, self.headline);
        let (measure, games) = (&first.measure, counted(self.games(), "game"));
        let (name, movement) = (measure.name(), movement(measure, self.runs));
        let average = measure.on_average();
        let verb = if first.change.mean > 0.0 { "rises" } else { "falls" };
        let [low, high] = first.change.ci95.map(|end| measure.show_change(end));
        let by = format!(
            "{movement}{average}: by {} ({low} to {high}, allowing for luck)",
            measure.amount(first.change.mean)
        );
        match first.verdict {
            Verdict::Clear => format!("With {change}, {name} {verb} {by}."),
            Verdict::Hint => {
                format!(
                    "With {change}, {name} probably {verb}, {by}. {}",
                    what_would_tell(first, self.games())
                )
            }
            Verdict::Noise if self.games() == 1 => {
                format!(
                    "With {change}, {name} went {movement}, but one game cannot be told from noise."
                )
            }
            Verdict::Noise => format!(
                "With {change}, no change in {name} can be told from noise in {games}: it went \
                 {movement}{average}, and the true change may be anything from {low} to {high}{}. {}",
                measure.unit(),
                what_would_tell(first, self.games())
            ),
            Verdict::Same => format!("With {change}, {name} was the same in every one of {games}."),
        }
    }

    /// A change can be certain and still too small to matter.
    fn size(&self) -> Option<String> {
        let first = self.headline;
        if first.measure.is_share() {
            let games = whole((1.0 / first.change.mean.abs()).round() as u64);
            let more = if first.change.mean > 0.0 { "more" } else { "fewer" };
            let is_apt = first.verdict == Verdict::Clear && first.change.mean.abs() < 0.4;
            return is_apt.then(|| format!("That is one {more} in every {games} games or so."));
        }
        let spread = self.runs[0].spread(&first.measure);
        if spread == 0.0 {
            return None;
        }
        let noticed = match (first.verdict, first.change.mean.abs() / spread) {
            (Verdict::Clear, 1.0..) => "Players would notice this in a game or two",
            (Verdict::Clear, 0.3..) => "Players would notice this only over a number of games",
            _ if first.verdict != Verdict::Same && first.change.at_most() < 0.3 * spread => {
                "Any change within that range is too small for players to notice"
            }
            _ => return None,
        };
        Some(format!("{noticed}: luck alone moves it by about {} either way.", figure(spread)))
    }

    /// The other measures that have this verdict, the surest first.
    fn others(&self, verdict: Verdict) -> Vec<&Difference> {
        let others =
            self.contrast.differences.iter().filter(|it| it.measure != self.headline.measure);
        let mut others: Vec<_> = others.filter(|it| it.verdict == verdict).collect();
        others.sort_by(|a, b| a.luck.total_cmp(&b.luck));
        others
    }

    fn clear(&self, shares: bool) -> Option<String> {
        let clear = self.others(Verdict::Clear).into_iter();
        let clear = clear.filter(|it| it.measure.is_share() == shares);
        let said =
            clear.map(|it| format!("“{}” {}", it.measure.text, movement(&it.measure, self.runs)));
        Some(listed(said, 3)).filter(|said| !said.is_empty())
    }

    fn outcomes(&self) -> Option<String> {
        if let Some(clear) = self.clear(true) {
            return Some(format!("The results shift: {clear}."));
        }
        if self.headline.measure.is_share() {
            return None;
        }
        let shares = self.contrast.differences.iter().filter(|it| it.measure.is_share());
        let widest = shares.max_by(|a, b| a.change.at_most().total_cmp(&b.change.at_most()))?;
        (widest.games_changed > 0).then(|| {
            let most = widest.measure.amount(widest.change.at_most());
            format!("No clear shift shows in how games end. One of up to {most} could be missed.")
        })
    }

    fn metrics(&self) -> Option<String> {
        self.clear(false).map(|clear| format!("Other clear changes: {clear}."))
    }

    fn hints(&self) -> Option<String> {
        let hints = self.others(Verdict::Hint);
        (!hints.is_empty()).then(|| {
            format!(
                "There are hints of a change in {}. Do not rely on them yet: {} things were \
                 measured, and luck alone gives a hint in one out of twenty.",
                listed(hints.iter().map(|it| it.measure.name()), 3),
                self.contrast.looks(),
            )
        })
    }

    fn rare(&self) -> Option<String> {
        // A share's interval is sound however few games differ, and noise is not acted on.
        let is_rare = |it: &&Difference| {
            let is_read = it.verdict <= Verdict::Hint || it.measure == self.headline.measure;
            is_read && !it.measure.is_share() && (1..FEW_CHANGES).contains(&it.games_changed)
        };
        let rare = self.contrast.differences.iter().filter(is_rare);
        let rare = listed(rare.map(|it| format!("“{}”", it.measure.text)), 3);
        (!rare.is_empty() && self.games() >= super::FEW_GAMES).then(|| {
            format!(
                "Fewer than {FEW_CHANGES} games differed in {rare}, which is too few to judge by."
            )
        })
    }

    fn unshared(&self) -> Option<String> {
        let only = |(run, whose): (usize, &str)| {
            let own = Measure::all(self.runs[run].version.about()).into_iter();
            let own = own.filter(|it| it.column(self.runs[1 - run].version.about()).is_none());
            let own = listed(own.map(|measure| measure.key), 6);
            (!own.is_empty()).then(|| format!("only the {whose} has {own}"))
        };
        let only: Vec<_> = [(0, "baseline"), (1, "variant")].into_iter().filter_map(only).collect();
        (!only.is_empty()).then(|| format!("Some things cannot be compared: {}.", only.join("; ")))
    }
}

pub(super) fn movement(measure: &Measure, runs: [&Run; 2]) -> String {
    let [before, after] = runs.map(|run| measure.show(run.estimate(measure).mean));
    format!("from {before} to {after}")
}

pub(super) fn what_would_tell(difference: &Difference, played: u64) -> String {
    match difference.games_needed {
        Some(needed) if needed <= TOO_MANY_GAMES => {
            format!(
                "If the change is as large as it looks, about {} would tell.",
                counted(needed, "game")
            )
        }
        _ => format!(
            "It looks too small for any number of games to tell; {} would halve the doubt.",
            counted(played.saturating_mul(4), "game")
        ),
    }
}

/// A playtest measures the bots too.
fn across_bots(findings: &Findings) -> Vec<Sentence> {
    let (contrasts, headline) = (&findings.contrasts, findings.headline());
    if contrasts.len() < 2 {
        return Vec::new();
    }
    let with = |contrast: &Contrast, measure: &Measure| {
        let bots = findings.runs[contrast.runs[0]].version.bots_in_words();
        format!("by {} with {bots}", measure.amount(contrast.of(measure).change.mean))
    };
    let reversals = findings.reversals();
    let reversed = reversals.iter().take(3).map(|(measure, [up, down])| {
        warning(format!(
            "The effect on {} changes sign with the bots: it rises {}, but falls {}. It depends \
             on how the game is played, so try it with people.",
            measure.name(),
            with(up, measure),
            with(down, measure),
        ))
    });
    let is_reversed = reversals.iter().any(|(measure, _)| *measure == headline);
    (!is_reversed).then(|| agreement(contrasts, &headline)).into_iter().chain(reversed).collect()
}

fn agreement(contrasts: &[Contrast], measure: &Measure) -> Sentence {
    let changes = || contrasts.iter().map(|contrast| contrast.of(measure));
    let means = || changes().map(|difference| difference.change.mean);
    let (rises, falls) =
        (means().filter(|&it| it > 0.0).count(), means().filter(|&it| it < 0.0).count());
    let [least, most] = [means().fold(f64::MAX, f64::min), means().fold(f64::MIN, f64::max)];
    let unit = measure.unit();
    let range = format!("{} to {}{unit}", measure.show_change(least), measure.show_change(most));
    let (name, all) = (measure.name(), contrasts.len());
    let clear = changes().filter(|difference| difference.verdict == Verdict::Clear).count();
    match (rises, falls) {
        (0, 0) => {
            finding(capital(&format!("{name} is unchanged with all {all} pairings of bots.")))
        }
        (0, _) | (_, 0) if clear == 0 => finding(format!(
            "No change in {name} is clear with any of the {all} pairings of bots. What was seen \
             runs from {range}."
        )),
        (0, moved) | (moved, 0) => finding(format!(
            "The bots agree on the direction: {name} {} with {moved} of {all} pairings, clearly \
             so with {clear}, and goes the other way with none. The change runs from {range}.",
            if rises > 0 { "rises" } else { "falls" },
        )),
        _ => warning(format!(
            "The effect on {name} changes sign with the bots, though by no more than luck could \
             explain: it rises with {rises} pairings and falls with {falls}, from {range}."
        )),
    }
}
