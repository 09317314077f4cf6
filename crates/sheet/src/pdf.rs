//! Writes pages as a PDF, with just the letters of each font that it uses.

use std::collections::BTreeSet;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use sandtable_text::Diagnostic;
use subsetter::GlyphRemapper;

use crate::Paper;
use crate::font::{Font, Fonts, Weight, broken};
use crate::ink::{HEIGHT, Ink, Pen, Point, Shape, WIDTH};

const WEIGHTS: [(Weight, Name); 2] = [(Weight::Regular, Name(b"F0")), (Weight::Bold, Name(b"F1"))];

const PRODUCER: &str = "Sandtable";

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(crate) fn write(
    fonts: &Fonts,
    inks: &[Ink],
    paper: Paper,
    title: &str,
) -> Result<Vec<u8>, Diagnostic> {
    let (width, height) = match paper {
        Paper::A4 => (595.276, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, pages, info] = file.ids();
    let alphabets = WEIGHTS.map(|(weight, _)| alphabet(inks, weight));
    let regular = file.font(fonts.of(Weight::Regular), &alphabets[0])?;
    let bold = file.font(fonts.of(Weight::Bold), &alphabets[1])?;
    let corner = ((width - WIDTH) / 2.0, (height + HEIGHT) / 2.0);
    let each = Vec::from_iter(
        inks.iter().map(|ink| (file.next.bump(), file.stream(&contents(ink, corner, &alphabets)))),
    );

    let mut pdf = file.pdf;
    // A ruler is true only if it is printed at its own size.
    let unscaled = (Name(b"PrintScaling"), Name(b"None"));
    pdf.catalog(catalog).pages(pages).viewer_preferences().pair(unscaled.0, unscaled.1);
    pdf.pages(pages).kids(each.iter().map(|it| it.0)).count(each.len() as i32);
    for (page, contents) in each {
        pdf.page(page)
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .resources()
            .fonts()
            .pairs([(WEIGHTS[0].1, regular), (WEIGHTS[1].1, bold)]);
    }
    pdf.document_info(info).title(TextStr(title)).producer(TextStr(PRODUCER));
    Ok(pdf.finish())
}

/// The letters of one weight, in order. Each one's code in the file is its place here, from 1.
fn alphabet(inks: &[Ink], wanted: Weight) -> Vec<char> {
    let texts = inks.iter().flat_map(|it| &it.shapes).filter_map(|(_, shape)| match shape {
        Shape::Text { text, weight, .. } if *weight == wanted => Some(text.chars()),
        _ => None,
    });
    BTreeSet::from_iter(texts.flatten()).into_iter().collect()
}

fn contents(ink: &Ink, corner: Point, alphabets: &[Vec<char>; 2]) -> Vec<u8> {
    let round = |length: f32| (length * 1000.0).round() / 1000.0;
    let mut page = Content::new();
    for ((x, y), shape) in &ink.shapes {
        let (x, y) = (round(corner.0 + x), round(corner.1 - y));
        match *shape {
            Shape::Text { ref text, size, weight, grey } => {
                let alphabet = &alphabets[weight as usize];
                let code = |letter| alphabet.partition_point(|it| *it <= letter) as u16;
                let codes: Vec<_> = text.chars().flat_map(|it| code(it).to_be_bytes()).collect();
                page.set_fill_gray(grey).begin_text();
                page.set_font(WEIGHTS[weight as usize].1, round(size));
                page.next_line(x, y).show(Str(&codes)).end_text();
            }
            Shape::Line { by, pen } => {
                take(&mut page, pen)
                    .move_to(x, y)
                    .line_to(round(x + by.0), round(y - by.1))
                    .stroke();
            }
            Shape::Fill { size, grey } => {
                page.set_fill_gray(grey).rect(x, y, round(size.0), -round(size.1)).fill_nonzero();
            }
            Shape::Frame { size, pen } => {
                take(&mut page, pen).rect(x, y, round(size.0), -round(size.1)).stroke();
            }
        }
    }
    page.finish().to_vec()
}

fn take(page: &mut Content, pen: Pen) -> &mut Content {
    let dashes = pen.dashed.then_some([4.0, 2.5]).into_iter().flatten();
    page.set_line_width(pen.width).set_stroke_gray(pen.grey).set_dash_pattern(dashes, 0.0)
}

struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let [id] = self.ids();
        self.pdf.stream(id, &compress_to_vec_zlib(bytes, 6)).filter(Filter::FlateDecode);
        id
    }

    /// Codes stand for characters and not for glyphs, so two that look alike are still told apart
    /// when the text is copied.
    fn font(&mut self, font: &Font, alphabet: &[char]) -> Result<Ref, Diagnostic> {
        let [whole, descendant] = self.ids();
        let (mut kept, mut glyphs) = (GlyphRemapper::new(), vec![0, 0]);
        let mut meanings = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (code, &letter) in (1u16..).zip(alphabet) {
            let glyph = font.face.glyph_index(letter).unwrap_or_default();
            glyphs.extend(kept.remap(glyph.0).to_be_bytes());
            meanings.pair(code, if letter == '\u{a0}' { ' ' } else { letter });
        }
        let subset = subsetter::subset(font.file, 0, &kept).map_err(|it| broken(font.name, it))?;
        let name = format!("{}+{}", tag(alphabet), font.name);
        let name = Name(name.as_bytes());
        let descriptor = self.descriptor(font, name, &subset);
        let (glyphs, meanings) = (self.stream(&glyphs), self.stream(&meanings.finish()));
        self.pdf
            .type0_font(whole)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(meanings);
        self.pdf
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(1, alphabet.iter().map(|&it| (font.width(it) * 1000.0).round()));
        Ok(whole)
    }

    fn descriptor(&mut self, font: &Font, name: Name, subset: &[u8]) -> Ref {
        let ([id, file], face) = (self.ids(), &font.face);
        self.pdf
            .stream(file, &compress_to_vec_zlib(subset, 6))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        let mils = |units: i16| f32::from(units) * 1000.0 / f32::from(face.units_per_em());
        let all = face.global_bounding_box();
        self.pdf
            .font_descriptor(id)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(mils(all.x_min), mils(all.y_min), mils(all.x_max), mils(all.y_max)))
            .italic_angle(0.0)
            .ascent(mils(face.ascender()))
            .descent(mils(face.descender()))
            .cap_height(mils(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 5.0)
            .font_file2(file);
        id
    }
}

/// Six capitals that tell one subset of a font from another, as in a printer's cache.
fn tag(alphabet: &[char]) -> String {
    let mix = |hash: u32, letter: &char| (hash ^ u32::from(*letter)).wrapping_mul(16_777_619);
    let hash = alphabet.iter().fold(2_166_136_261, mix);
    (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8)).collect()
}

/// Whether it is a PDF as Sandtable wrote it. A reader that saves notes in one writes it anew, or
/// adds a second ending.
pub fn is_printout(bytes: &[u8]) -> bool {
    let count = |mark: &str| bytes.windows(mark.len()).filter(|it| *it == mark.as_bytes()).count();
    count(&format!("\n  /Producer ({PRODUCER})\n")) == 1 && count("%%EOF") == 1
}
