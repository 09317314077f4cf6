//! A scenario's rules as they are to be printed, with no thought yet of type or paper.
//!
//! A game words its sheet once, in the markup that [`Wording`] describes, and the scenario's consts
//! and rolls fill it in. Whatever differs from the rules that the wording was written for is
//! flagged where it stands, and listed.

mod changes;
mod comparison;
mod draft;
mod gist;
mod markup;
mod prose;

use sandtable_dice::Mark;

pub use comparison::Comparison;
pub use draft::{Draft, with_facts};
pub use markup::quoted;

/// A game's rules in few words, for a real table.
///
/// A line that begins with two spaces continues the last, and one that begins `//` is a comment.
///
/// | A line | Is |
/// |---|---|
/// | `=== 3 Title` | the start of a band of that many columns; the title may be left out |
/// | `# Title` | a heading, which is left out if nothing follows it |
/// | `P text` | a rule, with the weakest mark of `P`, `R` or `H` and of all that it names |
/// | `- text`, `~ text` | a rule with the marks of what it names alone; one with no mark |
/// | `P \| a \| b` | a row of a table, whose first row is its head |
/// | `P > a \| b` | the steps of a turn |
/// | `[] text` | a thing to pack |
/// | `@ const text` | a label on the ruler, at that many inches |
///
/// | In a line | Gives |
/// |---|---|
/// | `*text*`, `^text^` | bold; flagged as changed |
/// | `{const}`, `{const/die/dice}` | its value; with the singular or the plural after it |
/// | `{?const}`, `{!const}` | nothing, but the line needs it to be true, or false |
/// | `{:name}` | nothing, but the line takes the mark of that const or roll |
/// | `[roll:text]` | the text; or, if the roll has been rewritten, a pointer to its new form |
/// | `{=roll.field a=1 b=x,y}` | the dice that have the roll's odds, such as `2d6+1` |
/// | `$fact$` | markup from [`Draft::fill`], which may be several lines |
/// | `$?fact$`, `$!fact$` | nothing, but the line needs the scenario to have that fact, or to lack it |
/// | `$?fact:text$`, `$!fact:text$` | the text if so, and otherwise nothing |
///
/// A line that names a const, a roll or a fact which the scenario lacks is left out.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    pub(crate) originals: &'static [&'static str],
    pub(crate) sheet: &'static str,
    pub(crate) ruler: Option<&'static str>,
}

impl Wording {
    /// The sheet of a game that has only its [chapters](crate::About::chapters).
    pub(crate) const CHAPTERS: Self = Self::new("=== 3\n$chapters$", &[]);

    /// A sheet that is true of each of the `originals`, which are texts of `rules.dice`.
    pub const fn new(sheet: &'static str, originals: &'static [&'static str]) -> Self {
        Self { originals, sheet, ruler: None }
    }

    /// With the rules again, short enough for a ruler.
    pub const fn with_ruler(self, ruler: &'static str) -> Self {
        Self { ruler: Some(ruler), ..self }
    }
}

/// The rules of one scenario under its settings.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The rules, from the top of the page down.
    pub bands: Vec<Band>,
    /// Each const and roll that is not as the game came.
    pub changes: Vec<Line>,
    /// Distances that are worth a label on a ruler, in thousandths of an inch.
    pub distances: Vec<(i64, Vec<Span>)>,
}

/// A strip across the page.
#[derive(Clone, Debug)]
pub struct Band {
    /// It may be empty.
    pub title: String,
    /// How many columns its lines flow through.
    pub columns: usize,
    /// In reading order.
    pub lines: Vec<Line>,
}

/// A heading, a rule or a row.
#[derive(Clone, Debug)]
pub struct Line {
    /// What it is.
    pub form: Form,
    /// Where it comes from.
    pub mark: Option<Mark>,
    /// Whether any of it is not as the game came.
    pub changed: bool,
    /// Its words. Only a row or the steps have more than one cell.
    pub cells: Vec<Vec<Span>>,
}

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A heading.
    Heading,
    /// A paragraph.
    Rule,
    /// A row of a table. The first of a run is its head.
    Row,
    /// The steps of a turn, a cell for each.
    Steps,
    /// A thing to pack.
    Item,
    /// A line of a roll, as its author wrote it.
    Listing,
}

/// Some words in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// They are text, never markup.
    pub text: String,
    /// How they stand out.
    pub style: Style,
}

impl Span {
    /// Those words in that style.
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }
}

/// How words stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Not at all.
    Plain,
    /// As a number or a name does.
    Strong,
    /// As something that is not as the game came.
    Changed,
}
