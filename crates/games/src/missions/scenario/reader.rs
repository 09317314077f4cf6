//! Checks a mission as it is written, and measures its zones on the table.

use std::ops::Range;

use sandtable_dice::Diagnostic;
use sandtable_engine::{Inches, Rulebook, ScenarioFile, Spanned};
use sandtable_table::{Length, Point};

use super::file::{Band, ForceEntry, HomeEntry, LayoutEntry, MissionEntry, Width, ZoneEntry};
use super::mission::{Allowance, CountdownRule, Home, Layout, Mission, Objectives, When};
use super::rules::{MOST_PIECES, Procedure, Settings};
use super::words;
use crate::missions::role::{Each, Role};
use sandtable_kit::zone::{Edge, Zone};

type Read<T> = Result<T, Diagnostic>;

pub(super) struct Reader<'a> {
    pub file: &'a ScenarioFile,
    pub rules: &'a mut Rulebook,
    pub settings: &'a Settings,
    pub table: Zone,
}

impl Reader<'_> {
    pub(super) fn mission(&mut self, entry: &MissionEntry, is_outrun: bool) -> Read<Mission> {
        let named = !entry.name.get_ref().trim().is_empty();
        self.require(named, entry.name.span(), "a mission needs a name")?;
        let objectives = self.objectives(entry)?;
        let mut forces = Each {
            attacker: self.allowance(&entry.attacker)?,
            defender: self.allowance(&entry.defender)?,
        };
        forces.defender.jump_offs -= usize::from(objectives.jump_off);
        let mut layouts = Vec::new();
        for (along, layout) in [(false, &entry.across), (true, &entry.along)] {
            let Some(layout) = layout else { continue };
            let layout = self.layout(layout, along, objectives, entry.name.span())?;
            self.check_markers(&forces, &layout, entry)?;
            layouts.push(layout);
        }
        if layouts.is_empty() {
            let error = self.file.blame(entry.name.span(), "this mission has no ground");
            return Err(error.help("add [missions.across] or [missions.along], or both to roll"));
        }
        let countdown = entry.countdown.iter().map(|rule| self.countdown(rule, objectives));
        let rules = entry.rules.as_ref().map(|it| words::clauses(self.file, self.rules, it));
        Ok(Mission {
            name: entry.name.get_ref().clone(),
            briefing: entry.briefing.clone(),
            rules: rules.transpose()?.unwrap_or_default(),
            has_outrun_its_words: is_outrun,
            first: entry.first,
            tie: entry.tie,
            forces,
            objectives,
            breakthrough: entry.breakthrough,
            countdown: countdown.collect::<Read<_>>()?,
            layouts,
        })
    }

    fn require(&self, truth: bool, span: Range<usize>, otherwise: &str) -> Read<()> {
        if truth { Ok(()) } else { Err(self.file.blame(span, otherwise)) }
    }

    fn count(&self, count: &Spanned<usize>, least: usize, what: &str) -> Read<usize> {
        let message = format!("there may be from {least} to {MOST_PIECES} {what}");
        self.require((least..=MOST_PIECES).contains(count.get_ref()), count.span(), &message)?;
        Ok(*count.get_ref())
    }

    fn roll(&mut self, name: Option<&Spanned<String>>) -> Read<Option<Procedure>> {
        let Some(name) = name else { return Ok(None) };
        let program = self.rules.program();
        self.file.find("roll", name, program.rolls().map(|id| &*program.signature(id).name))?;
        Procedure::plain(self.rules, name.get_ref()).map(Some)
    }

    fn objectives(&self, entry: &MissionEntry) -> Read<Objectives> {
        let Some(written) = &entry.objectives else { return Ok(Objectives::default()) };
        let count = self.count(&written.count, 1, "objectives")?;
        let (notable, jump_off) = (written.notable, written.jump_off);
        let lone = "an objective that is a Jump-Off Point must be the only one, and not `notable`";
        self.require(!jump_off || (count == 1 && !notable), written.count.span(), lone)?;
        let apart = written.apart.map_or(Length::ZERO, |Width(apart)| apart);
        Ok(Objectives { count, apart, notable, jump_off })
    }

    fn allowance(&mut self, entry: &ForceEntry) -> Read<Allowance> {
        let markers =
            entry.markers.as_ref().map(|count| self.count(count, 2, "markers in a chain"));
        Ok(Allowance {
            markers: markers.transpose()?.map_or(self.settings.markers.clone(), |n| n..=n),
            points: self.roll(entry.points.as_ref())?,
            jump_offs: self.settings.jump_off_points,
            support: entry.support.clone(),
        })
    }

    fn check_markers(
        &self,
        forces: &Each<Allowance>,
        layout: &Layout,
        entry: &MissionEntry,
    ) -> Read<()> {
        for (role, written) in Role::BOTH.into_iter().zip([&entry.attacker, &entry.defender]) {
            let markers = forces[role].markers.start() * layout.homes[role].starts.len();
            let points = forces[role].jump_offs;
            if markers < points {
                let message = format!(
                    "each Jump-Off Point needs a marker, but in {} the {role} has {points} points \
                     and may have only {markers} markers",
                    entry.name
                );
                return Err(match &written.markers {
                    Some(count) => self.file.blame(count.span(), message),
                    None => self.rules.blame("fewest_markers", message),
                });
            }
        }
        Ok(())
    }

    fn countdown(
        &self,
        rule: &Spanned<CountdownRule>,
        objectives: Objectives,
    ) -> Read<CountdownRule> {
        let when = rule.get_ref().when;
        let never = matches!(when, When::HoldsAtEndOfTurn(0) | When::ClosesTurns(0));
        self.require(!never, rule.span(), "Turns are counted from 1")?;
        let free = matches!(when, When::EnemyHasLostADie | When::ClosesTurns(_));
        let message = "this needs an objective, and the mission has none";
        self.require(free || objectives.count > 0, rule.span(), message)?;
        Ok(*rule.get_ref())
    }

    fn layout(
        &mut self,
        entry: &LayoutEntry,
        along: bool,
        objectives: Objectives,
        name: Range<usize>,
    ) -> Read<Layout> {
        let homes =
            Each { attacker: self.home(&entry.attacker)?, defender: self.home(&entry.defender)? };
        let shared = homes.attacker.edges.iter().any(|edge| homes.defender.edges.contains(edge));
        self.require(!shared, entry.defender.edges.span(), "the two sides cannot share an edge")?;
        let Some(written) = &entry.objectives else {
            let way = if along { "along" } else { "across" };
            let message = format!("[missions.{way}] needs `objectives`: the zone that they go in");
            self.require(objectives.count == 0, name, &message)?;
            return Ok(Layout {
                along,
                homes,
                objective_zone: self.table,
                objective_sites: vec![],
            });
        };
        let message = "the mission has no `objectives = { count = 1 }` to put in this zone";
        self.require(objectives.count > 0, written.span(), message)?;
        let objective_zone = self.zone(written)?;
        let objective_sites = sites(objective_zone, objectives);
        let message = format!(
            "{} objectives do not fit in a row in this zone, {} inches apart",
            objectives.count, objectives.apart
        );
        self.require(objectives.crowding(&objective_sites).is_none(), written.span(), &message)?;
        Ok(Layout { along, homes, objective_zone, objective_sites })
    }

    fn home(&mut self, entry: &HomeEntry) -> Read<Home> {
        let edges = entry.edges.get_ref().clone();
        let distinct = Edge::ALL.iter().filter(|edge| edges.contains(edge)).count();
        let message = "name at least one edge, and none twice";
        self.require(distinct > 0 && distinct == edges.len(), entry.edges.span(), message)?;
        let starts = match &entry.start {
            Some(zones) => {
                let fits = (1..=Edge::ALL.len()).contains(&zones.get_ref().len());
                self.require(fits, zones.span(), "a side has from 1 to 4 chains, a zone for each")?;
                zones.get_ref().iter().map(|zone| self.zone(zone)).collect::<Read<_>>()?
            }
            None => edges.iter().map(|&edge| self.table.side(edge)).collect(),
        };
        let mut bounds = self.table;
        if let Some(line) = &entry.line {
            let Inches(depth) = *line.get_ref();
            bounds = edges.iter().fold(bounds, |zone, &edge| zone.band(edge, depth, Length::MAX));
            let on_table = depth >= Length::ZERO && !bounds.is_empty();
            self.require(on_table, line.span(), "this line is off the table")?;
        }
        let free_moves = self.roll(entry.free_moves.as_ref())?;
        Ok(Home { edges, starts, bounds, has_line: entry.line.is_some(), free_moves })
    }

    fn zone(&self, written: &Spanned<ZoneEntry>) -> Read<Zone> {
        let ZoneEntry { north, east, south, west, margin, middle } = *written.get_ref();
        let (table, margin) = (self.table, margin.map_or(Length::ZERO, |Width(margin)| margin));
        let mut zone = table.within(table.grown(-margin));
        for (edge, band) in Edge::ALL.into_iter().zip([north, east, south, west]) {
            if let Some(Band(Inches(near), Inches(far))) = band {
                zone = zone.within(table.band(edge, near, far));
            }
        }
        if let Some(Width(width)) = middle {
            let open = [(Edge::West, west.or(east), table.high.x)];
            let open = open.into_iter().chain([(Edge::North, north.or(south), table.high.y)]);
            for (edge, _, length) in open.filter(|(_, band, _)| band.is_none()) {
                zone = zone.within(table.band(edge, (length - width) / 2, (length + width) / 2));
            }
        }
        let Point { x, y } = table.high;
        let message = format!("this zone holds no ground on a table of {x} by {y} inches");
        self.require(!zone.is_empty(), written.span(), &message)?;
        Ok(zone)
    }
}

/// Evenly spread along the zone's diagonal, which is the longest row that it holds.
fn sites(zone: Zone, objectives: Objectives) -> Vec<Point> {
    let even = zone.low.distance(zone.high) / objectives.count as i32;
    let row = zone.row(objectives.count, even.max(objectives.apart));
    if objectives.crowding(&row).is_none() { row } else { zone.row(objectives.count, Length::MAX) }
}
