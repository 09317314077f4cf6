//! What the tests share.

use sandtable_dice::{Diagnostic, Faces, Program, RollId, Roller, Source, ThrowError};

/// Faces given in advance. Notes each request's sides and dice left.
pub(crate) struct Script<'a> {
    pub(crate) faces: &'a [u64],
    pub(crate) asked: Vec<(u64, u64)>,
}

impl<'a> Script<'a> {
    pub(crate) fn new(faces: &'a [u64]) -> Self {
        Self { faces, asked: Vec::new() }
    }
}

impl Faces for Script<'_> {
    fn face(&mut self, sides: u64, left: u64) -> Option<u64> {
        self.asked.push((sides, left));
        self.faces.get(self.asked.len() - 1).copied()
    }
}

/// A file with a roll called `main`, the statements of such a roll, or an expression.
pub(crate) fn try_load(text: &str) -> Result<(Program, RollId), Diagnostic> {
    let text = match () {
        () if text.contains("roll main") => text.to_owned(),
        () if text.contains("return") => format!("roll main() {{\n{text}\n}}"),
        () => return Program::expression(text),
    };
    let program = Program::compile(&Source::new("test.dice", text), &[])?;
    let id = program.roll("main").unwrap();
    Ok((program, id))
}

pub(crate) fn load(text: &str) -> (Program, RollId) {
    try_load(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// Throws with exactly these faces, all of which must be used.
pub(crate) fn try_throw(text: &str, faces: &[u64]) -> Result<Vec<i64>, Diagnostic> {
    let (program, id) = load(text);
    let (args, mut script) = (program.arguments(id, &[])?, Script::new(faces));
    let result = match Roller::default().throw(&program, id, &args, &mut script) {
        Ok(values) => Ok(values.to_vec()),
        Err(ThrowError::Failed(error)) => Err(error),
        Err(wanting) => panic!("{text}: {wanting}"),
    };
    assert_eq!(script.asked.len(), faces.len(), "faces left over in {text}");
    result
}

pub(crate) fn throw(text: &str, faces: &[u64]) -> Vec<i64> {
    try_throw(text, faces).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The text that an error points at.
pub(crate) fn pointed(error: &Diagnostic) -> &str {
    let (source, span) = error.place().unwrap_or_else(|| panic!("no place in {error}"));
    &source.text()[span]
}
