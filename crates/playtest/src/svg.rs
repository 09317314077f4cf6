//! Writes SVG pictures, with whatever a user wrote made safe to put in one.

use std::fmt::{self, Display, Write};

/// The colour of lettering and outlines.
pub const INK: &str = "#2b2118";
/// The colour of the page.
pub const PAPER: &str = "#faf5e8";

/// A picture being drawn. Markup goes in with [`draw!`](crate::draw), and words with [`Svg::text`].
#[derive(Clone, Debug, Default)]
pub struct Svg(String);

/// Adds a line of markup to an [`Svg`], formatted as by `format!`. It escapes nothing.
#[macro_export]
macro_rules! draw {
    ($svg:expr, $($markup:tt)*) => {
        $svg.markup(format_args!($($markup)*))
    };
}

impl Svg {
    /// Adds a line of markup as it is.
    pub fn markup(&mut self, markup: impl Display) {
        // Writing to a string cannot fail.
        _ = writeln!(self.0, "{markup}");
    }

    /// Adds words with their baseline at a point. `style` is markup for further attributes.
    pub fn text(&mut self, (x, y): (f64, f64), size: f64, style: &str, words: &str) {
        let words = Escaped(words);
        draw!(self, "<text x='{x:.1}' y='{y:.1}' font-size='{size:.1}' {style}>{words}</text>");
    }

    /// What has been drawn, to go inside another picture.
    pub(crate) fn into_markup(self) -> String {
        self.0
    }

    /// The whole file: what has been drawn, on a page of this many pixels.
    pub fn finish(self, (width, height): (f64, f64), title: &str) -> String {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{height:.0}' \
             viewBox='0 0 {width:.0} {height:.0}' role='img' fill='{INK}' \
             font-family='Georgia, Times New Roman, serif'>\n<title>{}</title>\n\
             <rect width='100%' height='100%' fill='{PAPER}'/>\n{}</svg>\n",
            Escaped(title),
            self.0
        )
    }
}

/// Whether it is a picture as [`Svg::finish`] wrote it. A drawing program that saves one
/// changes its first line.
pub fn is_picture(text: &str) -> bool {
    let without_size = |text: &str| Some(text.lines().next()?.replace(char::is_numeric, ""));
    without_size(text) == without_size(&Svg::default().finish((0.0, 0.0), ""))
}

/// About how wide words are, since a picture cannot know the font that will show it.
pub fn text_width(words: &str, size: f64) -> f64 {
    words.chars().count() as f64 * size * 0.56
}

/// The words, cut short with an ellipsis if they would be wider than `room`.
pub fn fitted(words: &str, size: f64, room: f64) -> String {
    if text_width(words, size) <= room {
        return words.to_owned();
    }
    let letters = (room / text_width("x", size)) as usize;
    words.chars().take(letters.saturating_sub(1)).chain(['…']).collect()
}

/// Words made safe for markup.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl maud::Render for Escaped<'_> {
    fn render_to(&self, markup: &mut String) {
        markup.push_str(&self.to_string());
    }
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write most of these, and a terminal would obey the rest.
            '\0'..'\x20' | '\x7f'..'\u{a0}' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}
