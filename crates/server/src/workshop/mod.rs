//! What the workshop's editors ask: a copy of a scenario, and what its files come to.

mod trial;

use std::collections::BTreeMap;

use sandtable_engine::scene::Terrain;
use sandtable_kit::landscape::{generate, theatres};
use sandtable_table::Length;
use sandtable_text::{Diagnostic, Source};
use sandtable_workshop::{Folder, RULES_FILE, SCENARIO_FILE, entry_at, outline};

use crate::protocol::{FileKind, Inspection, MyScenario, ScenarioFiles, TerrainQuery, Workpiece};
use crate::{Catalogue, ScenarioTexts, describe};
pub(crate) use trial::trial;

pub(crate) fn title_of(scenario: &Source) -> Option<String> {
    Some(outline(scenario).ok()?.pointer("/scenario/title")?.as_str()?.to_owned())
}

pub(crate) fn entry(folder: &Folder) -> MyScenario {
    let title = folder.texts(None).ok().and_then(|[scenario, _]| title_of(&scenario));
    let name = folder.name.clone();
    MyScenario { title: title.unwrap_or_else(|| name.clone()), name, changed: folder.changed() }
}

pub(crate) fn files([scenario, rules]: [Source; 2]) -> ScenarioFiles {
    ScenarioFiles { scenario: scenario.text().to_owned(), rules: rules.text().to_owned() }
}

pub(crate) fn sources(files: &ScenarioFiles) -> [Source; 2] {
    [Source::new(SCENARIO_FILE, &*files.scenario), Source::new(RULES_FILE, &*files.rules)]
}

pub(crate) fn workpiece(folder: &Folder, displaced: bool) -> Result<Workpiece, Diagnostic> {
    let (files, path) = (files(folder.texts(None)?), folder.path().display().to_string());
    Ok(Workpiece {
        files,
        folder: path,
        versions: folder.versions(),
        photo: folder.photo_laid(),
        displaced,
    })
}

/// The files of a copy: the scenario's two, and whatever they use that is not built in.
pub(crate) fn copy(catalogue: &Catalogue, texts: &ScenarioTexts) -> BTreeMap<String, Vec<u8>> {
    let own = texts.rules.used().iter().filter(|it| !catalogue.has_built_in(it));
    let own = own.map(|it| (it.key.replace('.', "/") + ".dice", &it.source));
    let both = [(SCENARIO_FILE.to_owned(), &texts.scenario), (RULES_FILE.to_owned(), &texts.rules)];
    own.chain(both).map(|(name, text)| (name, text.text().into())).collect()
}

pub(crate) fn inspect(catalogue: &Catalogue, folder: &Folder, files: &ScenarioFiles) -> Inspection {
    let [scenario, rules] = sources(files);
    let outline = outline(&scenario).unwrap_or_default();
    let completed = catalogue.completed(folder, [scenario.clone(), rules.clone()]);
    let texts = completed.clone().unwrap_or(ScenarioTexts { scenario, rules });
    // What is being typed is not worth a place among the scenarios that are kept loaded.
    let loaded = completed.and_then(|it| it.load(&[]));
    let troops = loaded.as_ref().ok().and_then(|it| it.troops());
    let types = troops.iter().flat_map(|it| &it.types);
    let (detail, error) = match loaded.and_then(|it| describe::detail(&folder.name, &it)) {
        Ok(detail) => (Some(detail), None),
        Err(error) => (None, Some(error)),
    };
    let problem = error.as_ref().map(|it| describe::problem_in(it, &texts));
    let is_of_the_map = problem.as_ref().is_some_and(|it| it.file == Some(FileKind::Scenario));
    let place = error.as_ref().and_then(Diagnostic::place).filter(|_| is_of_the_map);
    Inspection {
        outline,
        detail,
        problem,
        fault: place.map(|(text, span)| entry_at(text, span.start)).unwrap_or_default(),
        used: texts.rules.whole()[texts.rules.text().len()..].to_owned(),
        troops: types.map(|it| (it.key.clone(), it.name.clone(), it.cost)).collect(),
        lengths: troops.map(|it| it.lengths).unwrap_or_default(),
    }
}

pub(crate) fn terrain(query: &TerrainQuery) -> Result<Vec<Terrain>, Diagnostic> {
    let all = theatres(Vec::new());
    let theatre = all.iter().find(|it| it.key == query.theatre).ok_or_else(|| {
        let error = Diagnostic::new(format!("there is no theatre called `{}`", query.theatre));
        error.suggest(&query.theatre, all.iter().map(|it| &*it.key))
    })?;
    if [query.size.x, query.size.y]
        .iter()
        .any(|it| !(Length::inches(6)..=Length::inches(300)).contains(it))
    {
        return Err(Diagnostic::new("each side of the table must be from 6 to 300 inches"));
    }
    Ok(generate(query.size, theatre, &[], query.number.into()).terrain)
}
