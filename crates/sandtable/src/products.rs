//! The sheets, pictures and reports that Sandtable writes, and which files they may replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::Args;
use sandtable_playtest::{is_report, svg};
use sandtable_text::Diagnostic;

use crate::saving::{check_writable, write_whole};

/// Nothing that Sandtable writes is larger.
const LARGEST: u64 = 256 << 20;

#[derive(Args)]
pub(crate) struct Overwrite {
    /// Replace the file even if Sandtable did not write it
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Product {
    Sheet,
    Picture,
    Report,
}

impl Product {
    /// Refuses, before any work is done, a file that could not or should not be written.
    pub(crate) fn check(self, path: &Path, overwrite: &Overwrite) -> Result<(), Diagnostic> {
        let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        match self {
            Self::Sheet => check_sheet_name(path)?,
            Self::Picture => check_name(path, has_contents, &["svg"], "pictures are drawn as SVG")?,
            Self::Report => {
                check_name(path, has_contents, &["html", "htm"], "a report is a web page")?
            }
        }
        if has_contents && !overwrite.force && !self.is_in(path) {
            let message =
                format!("{} is already there, and is not one that Sandtable wrote", path.display());
            return Err(Diagnostic::new(message)
                .help("choose another name, or add `--force` to replace it"));
        }
        check_writable(path)
    }

    /// A file may have come since the check before the work, so it is checked again.
    pub(crate) fn save(
        self,
        path: &Path,
        overwrite: &Overwrite,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Diagnostic> {
        self.check(path, overwrite)?;
        write_whole(path, contents.as_ref())
    }

    fn is_in(self, path: &Path) -> bool {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
        read.is_ok()
            && match self {
                Self::Sheet => sandtable_sheet::is_printout(&bytes),
                Self::Picture => str::from_utf8(&bytes).is_ok_and(svg::is_picture),
                Self::Report => str::from_utf8(&bytes).is_ok_and(is_report),
            }
    }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|found| endings.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// Even with `--force`, a slip such as `--svg rules.dice` destroys nothing.
fn check_name(
    path: &Path,
    has_contents: bool,
    endings: &[&str],
    fact: &str,
) -> Result<(), Diagnostic> {
    let (shown, ending) = (path.display(), endings[0]);
    if ends_in(path, endings) {
        return Ok(());
    }
    if has_contents {
        let message = format!("{shown} is already there, and is not an .{ending} file");
        return Err(Diagnostic::new(message).help(format!("choose a name that ends in .{ending}")));
    }
    if path.extension().is_some() {
        let advice =
            format!("call it {}; any browser shows it", path.with_extension(ending).display());
        return Err(Diagnostic::new(format!("{fact}, so {shown} would not open")).help(advice));
    }
    Ok(())
}

fn check_sheet_name(path: &Path) -> Result<(), Diagnostic> {
    let shown = path.display();
    if path.is_dir() {
        let advice = format!("name a file, such as {}", path.join("sheet.pdf").display());
        return Err(Diagnostic::new(format!("{shown} is a folder")).help(advice));
    }
    if !ends_in(path, &["pdf"]) {
        let error = Diagnostic::new(format!("a sheet is a PDF, but {shown} does not end in .pdf"));
        return Err(error.help("give a name such as sheet.pdf"));
    }
    match path.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        Some(folder) => Err(Diagnostic::new(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}
