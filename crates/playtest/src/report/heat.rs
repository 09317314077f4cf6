//! Maps of where on the table the rules came into play.

use maud::{Markup, PreEscaped, html};
use sandtable_engine::RuleInfo;
use sandtable_engine::scene::{Backdrop, Terrain};
use sandtable_text::words::{capital, figure};

use super::{Shown, union};
use crate::findings::Grid;
use crate::map::draw_backdrop;
use crate::svg::Svg;

/// From the busiest squares down. Each shade takes squares half as busy as the one before.
const SHADES: [&str; 6] = ["#67000d", "#b8151a", "#ee4a1f", "#fd8d3c", "#fec14f", "#ffe68a"];
/// Squares less busy than this share of the busiest are left bare, or strays would tint it all.
const FAINTEST: f64 = 1.0 / 200.0;
const FOOT: i32 = 12_000;

/// One rule's notes for one side in one run.
struct Heat<'a> {
    shown: &'a Shown<'a>,
    side: &'a str,
    grid: Grid,
    squares: &'a [u64],
}

pub(super) fn section(shown: &[Shown], first_game: u64) -> Option<Markup> {
    let rules = union(shown, |run| &run.version.about().rules, |rule| &rule.key);
    let maps: Vec<_> = rules.into_iter().flat_map(|rule| maps_of(rule, shown)).collect();
    if maps.is_empty() {
        return None;
    }
    let laid: Vec<_> = shown.iter().map(|it| laid_terrain(it, first_game)).collect();
    Some(html! {
        p.aside {
            "Where things happened, over all the games. North is at the top, and the faint lines are a foot apart."
            @if shown.len() > 1 { " Maps of the same thing are shaded alike, so they can be compared." }
            @if laid.iter().any(Option::is_none) {
                " The terrain differs from game to game, so it is not drawn."
            }
        }
        p.shades { "Seldom" @for shade in SHADES.iter().rev() { i style={ "background:" (shade) } {} } "Often" }
        svg.definitions aria-hidden="true" { defs { @for (it, laid) in shown.iter().zip(&laid) {
            g id={ "table-" (it.index) } { (ground(backdrop(it), laid.as_deref().unwrap_or_default())) }
        } } }
        .maps.paired[shown.len() > 1] { @for map in maps { (map) } }
    })
}

fn backdrop<'a>(shown: &'a Shown) -> &'a Backdrop {
    shown.playtest.scenario().backdrop()
}

/// The terrain that is laid in play, if the first two games agree on it.
fn laid_terrain(shown: &Shown, first_game: u64) -> Option<Vec<Terrain>> {
    let laid = |game| Some(shown.playtest.position(game, None).ok()?.scene.terrain);
    let first = laid(first_game)?;
    (first.is_empty() || laid(first_game.wrapping_add(1))? == first).then_some(first)
}

/// Lines a foot apart, to find places by. The table is in thousandths of an inch.
fn foot_lines(across: i32, down: i32) -> String {
    let feet = |length| (FOOT..length).step_by(FOOT as usize);
    let upright = feet(across).map(|x| format!("M{x} 0V{down}"));
    upright.chain(feet(down).map(|y| format!("M0 {y}H{across}"))).collect()
}

fn ground(backdrop: &Backdrop, laid: &[Terrain]) -> Markup {
    let mut svg = Svg::default();
    draw_backdrop(&mut svg, backdrop, laid);
    PreEscaped(svg.into_markup())
}

/// A group of maps for each side that the rule was noted of, with one in it for each run.
fn maps_of(rule: &RuleInfo, shown: &[Shown]) -> Vec<Markup> {
    let sides = union(shown, |run| &run.version.about().sides, |side| &side.key);
    let group = |side: &str| {
        let heats: Vec<_> = shown.iter().filter_map(|it| Heat::find(it, &rule.key, side)).collect();
        let busiest = heats.iter().flat_map(Heat::rates).reduce(f64::max)?;
        Some(html! { @for heat in &heats { (heat.draw(&capital(&rule.text), busiest)) } })
    };
    let groups = sides.into_iter().filter_map(|side| group(&side.key));
    groups.map(|maps| html! { div { (maps) } }).collect()
}

impl<'a> Heat<'a> {
    fn find(shown: &'a Shown<'a>, rule: &str, side: &str) -> Option<Self> {
        let (about, detail) = (shown.run.version.about(), shown.run.detail.as_ref()?);
        let rule = about.rules.iter().position(|it| it.key == rule)?;
        let side = about.sides.iter().position(|it| it.key == side)?;
        let squares = detail.heat.get(&(rule, side))?;
        Some(Self { shown, side: &about.sides[side].name, grid: detail.grid, squares })
    }

    /// The notes in each square in a game.
    fn rates(&self) -> impl Iterator<Item = f64> {
        self.squares.iter().map(|&notes| notes as f64 / self.shown.run.summary.games as f64)
    }

    /// The outline of all the squares of each shade.
    fn shapes(&self, busiest: f64) -> [String; SHADES.len()] {
        let mut shapes = [const { String::new() }; SHADES.len()];
        for (square, rate) in self.rates().enumerate().filter(|it| it.1 > busiest * FAINTEST) {
            let halvings = ((busiest / rate) as u32).max(1).ilog2() as usize;
            let (column, row) = self.grid.place(square);
            shapes[halvings.min(SHADES.len() - 1)] += &format!("M{column} {row}h1v1h-1z");
        }
        shapes
    }

    fn draw(&self, title: &str, busiest: f64) -> Markup {
        let size = backdrop(self.shown).size;
        let (across, down) = (size.x.as_mils(), size.y.as_mils());
        html! {
            figure {
                h3 { (title) " " small { (self.side) } }
                svg.map viewBox={ "0 0 " (across) " " (down) } role="img" aria-label=(title) {
                    use href={ "#table-" (self.shown.index) } {}
                    rect.veil width="100%" height="100%" {}
                    path.feet d=(foot_lines(across, down)) {}
                    g.heat transform={ "scale(" (self.grid.side) ")" } {
                        @for (shade, shape) in SHADES.iter().zip(self.shapes(busiest)) {
                            path fill=(shade) d=(shape) {}
                        }
                    }
                }
                figcaption { (self.shown.tag()) " " (figure(self.rates().sum())) " times a game." }
            }
        }
    }
}
