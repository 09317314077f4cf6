//! An empty folder to run the binary in.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_dice::Source;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

pub(crate) struct Desk(TempDir);

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with a copy of the Alamo in `mine`.
    pub(crate) fn with_copy() -> Self {
        let desk = Self::new();
        desk.out("new alamo mine");
        desk
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(file), contents).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Replaces the first `old` in a file, and gives the number of its line.
    pub(crate) fn edit(&self, file: &str, old: &str, new: &str) -> usize {
        let text = self.read(file);
        let at = text.find(old).unwrap_or_else(|| panic!("{file} has no `{old}`"));
        self.write(file, text.replacen(old, new, 1));
        text[..at].matches('\n').count() + 1
    }

    /// Runs a command line, which is split into words as a shell would.
    pub(crate) fn run(&self, line: &str) -> Ran {
        let mut command = assert_cmd::Command::new(BINARY);
        let output =
            command.args(shlex::split(line).unwrap()).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub(crate) fn out(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}\n{}", ran.err);
        ran.out
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{line} --format json"))).unwrap()
    }

    /// The rows, the header first.
    #[track_caller]
    pub(crate) fn csv(&self, line: &str) -> Vec<Vec<String>> {
        let out = self.out(&format!("{line} --format csv"));
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(out.as_bytes());
        reader.deserialize().collect::<Result<_, _>>().unwrap()
    }

    /// Checks that a command ends with status 1 and no output, and that its error says all this.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, says: &[&str]) {
        let ran = self.run(line);
        assert_eq!((ran.status, &*ran.out), (Some(1), ""), "{line}\n{}", ran.err);
        assert!(!ran.err.contains("panicked"), "{line}\n{}", ran.err);
        has(&ran.err, says);
    }

    /// The words in a picture, which must be well-formed SVG.
    pub(crate) fn words_in(&self, file: &str) -> Vec<String> {
        let svg = self.read(file);
        assert!(!svg.contains("NaN") && !svg.contains("inf "), "{svg}");
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.filter_map(|node| node.text().map(str::to_owned)).collect()
    }
}

/// Checks that each part is in the text, however either is spaced or wrapped.
#[track_caller]
pub(crate) fn has(text: &str, parts: &[&str]) {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squeezed(text).contains(&squeezed(part)), "no `{part}` in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn near(found: &Value, expected: f64) {
    let close = found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-9);
    assert!(close, "{found} is not {expected}");
}

/// A file of the repository.
pub(crate) fn repository(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)
}

/// The names of the scenarios' folders in the library, in order, but for variants of other games.
pub(crate) fn library_scenarios() -> Vec<String> {
    let folders = fs::read_dir(repository("library/scenarios")).unwrap();
    let mut names: Vec<_> =
        folders.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    let rules = |name: &String| repository(&format!("library/scenarios/{name}/rules.dice"));
    names.retain(|name| !fs::read_to_string(rules(name)).unwrap().contains("\nuse games."));
    names.sort();
    names
}

/// A scenario of the library or, if its name ends with its format, one that is kept of an earlier release.
pub(crate) fn folder(name: &str) -> std::path::PathBuf {
    let is_kept = name.contains("-format");
    repository(if is_kept { "crates/sandtable/tests/kept/scenarios" } else { "library/scenarios" })
        .join(name)
}

/// Some rules, with the games and shooting systems that they use.
pub(crate) fn gathered(rules: &str) -> Source {
    let find = |key: &str| {
        let text = fs::read_to_string(repository(&match key.strip_prefix("games.") {
            Some(game) => format!("library/scenarios/{}/rules.dice", game.replace('.', "-")),
            None => format!("library/{}.dice", key.replace('.', "/")),
        }));
        Some(Ok(Source::new(key, text.ok()?)))
    };
    sandtable_rules::gather(&Source::new("rules.dice", rules), &find, &[]).unwrap()
}
