//! Reads and draws a PDF with Poppler's tools, which share no code with what wrote it.

use std::env;
use std::process::Command;

use crate::desk::Desk;

/// Whether the tools are here. In CI they must be.
pub(crate) fn is_installed() -> bool {
    let found = Command::new("pdfinfo").arg("-v").output().is_ok();
    assert!(found || env::var_os("CI").is_none(), "Poppler's tools are not on the PATH");
    found
}

/// The file `out.pdf` on a desk.
pub(crate) struct Pdf<'a>(&'a Desk);

/// A page in shades of grey, row by row.
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    greys: Vec<u8>,
}

impl<'a> Pdf<'a> {
    #[track_caller]
    pub(crate) fn of(desk: &'a Desk, words: &str) -> Self {
        desk.out(&format!("sheet {words} --out out.pdf"));
        Self(desk)
    }

    /// Poppler puts up with a malformed file, but complains of it.
    fn run(&self, line: &str) -> Vec<u8> {
        let (tool, words) = line.split_once(' ').unwrap();
        let mut command = Command::new(tool);
        let ran = command.args(words.split(' ')).current_dir(self.0.path("")).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
        ran.stdout
    }

    pub(crate) fn info(&self) -> String {
        String::from_utf8(self.run("pdfinfo out.pdf")).unwrap()
    }

    /// In the order that it is drawn in.
    pub(crate) fn text(&self) -> String {
        String::from_utf8(self.run("pdftotext -raw out.pdf -")).unwrap()
    }

    pub(crate) fn picture(&self, dots_an_inch: usize) -> Picture {
        let file = self.run(&format!("pdftoppm -gray -r {dots_an_inch} out.pdf"));
        let [_, size, _, greys] = Vec::from_iter(file.splitn(4, |&it| it == b'\n'))[..] else {
            panic!("this is no picture");
        };
        let (width, height) = str::from_utf8(size).unwrap().split_once(' ').unwrap();
        let (width, height) = (width.parse().unwrap(), height.parse().unwrap());
        Picture { width, height, greys: greys.to_vec() }
    }
}

impl Picture {
    /// The start and the end of each black stretch of a row.
    pub(crate) fn strokes(&self, row: usize) -> Vec<(usize, usize)> {
        let (mut strokes, mut at) = (Vec::new(), 0);
        let greys = &self.greys[row * self.width..][..self.width];
        for run in greys.chunk_by(|a, b| (*a < 128) == (*b < 128)) {
            if run[0] < 128 {
                strokes.push((at, at + run.len()));
            }
            at += run.len();
        }
        strokes
    }

    /// The least distance from any black to an edge of the page, in dots.
    pub(crate) fn margin(&self) -> usize {
        let of_row = |row: usize| {
            let strokes = self.strokes(row);
            let sides = strokes.first()?.0.min(self.width - strokes.last()?.1);
            Some(sides.min(row).min(self.height - 1 - row))
        };
        (0..self.height).filter_map(of_row).min().unwrap()
    }
}
