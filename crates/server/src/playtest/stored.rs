//! Runs on the disk, a file each, so that they outlast the server.

use std::fs;
use std::path::Path;
use std::time::Duration;

use sandtable_text::Diagnostic;

use super::run::{End, Run};
use crate::store::json;

const FORMAT: u32 = 1;

pub(super) fn write(folder: &Path, run: &Run, ended: &(Duration, End)) -> Result<(), Diagnostic> {
    let path = folder.join(format!("{}.json", run.id));
    sandtable_workshop::write_whole(&path, json(&(FORMAT, run, ended)).as_bytes())
}

pub(super) fn forget(folder: &Path, run: &Run) {
    _ = fs::remove_file(folder.join(format!("{}.json", run.id)));
}

/// The newest first. A file that cannot be read is left where it is.
pub(super) fn read(folder: &Path) -> Vec<Run> {
    let read = |file: fs::DirEntry| {
        let (FORMAT, run, ended): (u32, Run, _) =
            serde_json::from_slice(&fs::read(file.path()).ok()?).ok()?
        else {
            return None;
        };
        run.ended.set(ended).ok()?;
        Some(run).filter(|run| file.file_name() == *format!("{}.json", run.id))
    };
    let mut runs =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().filter_map(read));
    runs.sort_by_key(|run| std::cmp::Reverse(run.started));
    runs
}

/// A scenario's texts as the name and the text of each, with those that the rules use.
pub(super) mod texts {
    use sandtable_text::Source;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::ScenarioTexts;

    type Named = (String, String);

    pub(in super::super) fn serialize<S: Serializer>(
        texts: &ScenarioTexts,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let named = |it: &Source| (it.name().to_owned(), it.text().to_owned());
        let used = Vec::from_iter(texts.rules.used().iter().map(|it| (&it.key, named(&it.source))));
        (named(&texts.scenario), named(&texts.rules), used).serialize(to)
    }

    pub(in super::super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<ScenarioTexts, D::Error> {
        let (scenario, rules, used) = <(Named, Named, Vec<(String, Named)>)>::deserialize(from)?;
        let source = |(name, text): Named| Source::new(name, text);
        let used = used.into_iter().map(|(key, it)| (key, source(it)));
        Ok(ScenarioTexts { scenario: source(scenario), rules: source(rules).using(used) })
    }
}
