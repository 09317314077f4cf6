//! The stored form of a game in play, and bringing an older one up to date.

use sandtable_dice::syntax::INLINE_DICE;
use sandtable_text::Diagnostic;
use sandtable_text::Source;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

use crate::dice::DiceStreams;
use crate::halted::Halted;
use crate::{Game, Loaded, State};

/// The version of what is written round a game's own state.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Versions {
    format: u32,
    game: String,
    state_format: u32,
}

impl Versions {
    pub(crate) fn of<G: Game>(loaded: &Loaded<G>) -> Self {
        let game = loaded.file.game().get_ref().clone();
        Self { format: FORMAT, game, state_format: G::STATE_FORMAT }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved<S> {
    pub(crate) versions: Versions,
    #[serde(rename = "cup")]
    pub(crate) streams: DiceStreams,
    pub(crate) halted: Option<Halted>,
    pub(crate) state: S,
    /// A game that was begun before its rules were a text has no copy of them but this.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) texts: Vec<(String, String)>,
    #[serde(skip)]
    pub(crate) is_migrated: bool,
}

impl<G: Game> Saved<State<G>> {
    /// A stored text is never rewritten, so each position that a game is rewound to is migrated as
    /// it is read.
    pub(crate) fn read(loaded: &Loaded<G>, text: &str) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Envelope {
            versions: Versions,
        }
        let unreadable = |error: serde_json::Error| damaged(error.to_string());
        let Envelope { versions } = serde_json::from_str(text).map_err(unreadable)?;
        if versions.game != *loaded.file.game().get_ref() {
            return Err(Diagnostic::new(format!("this is a saved game of `{}`", versions.game)));
        }
        if versions.format > FORMAT || versions.state_format > G::STATE_FORMAT {
            return Err(Diagnostic::new("this game was saved by a newer version of Sandtable"));
        }
        if versions.format == 0 || versions.state_format == 0 {
            return Err(damaged("it has no version".to_owned()));
        }
        if versions.state_format == G::STATE_FORMAT {
            return serde_json::from_str(text).map_err(unreadable);
        }
        let mut saved: Saved<Value> = serde_json::from_str(text).map_err(unreadable)?;
        for from in versions.state_format..G::STATE_FORMAT {
            let waiting = saved.halted.as_mut().and_then(|halted| halted.order.as_mut());
            loaded.game.migrate(from, &mut saved.state, waiting).map_err(damaged)?;
        }
        let Saved { versions, streams, halted, state, .. } = saved;
        let used = loaded.rules.program().source().used().iter().filter(|it| it.key != INLINE_DICE);
        let texts = used.map(|it| (it.key.clone(), it.source.text().to_owned())).collect();
        Ok(Self {
            versions,
            streams,
            halted,
            state: State::deserialize(state).map_err(unreadable)?,
            texts,
            is_migrated: true,
        })
    }
}

/// The scenario with the texts that a saved game has its own copy of, if they are not as they are now.
pub(crate) fn with_its_texts<G: Game>(
    loaded: Arc<Loaded<G>>,
    saved: &str,
) -> Result<Arc<Loaded<G>>, Diagnostic> {
    #[derive(Default, Deserialize)]
    struct Envelope {
        texts: Vec<(String, String)>,
    }
    let Envelope { texts } =
        G::IS_TEXT.then(|| serde_json::from_str(saved).ok()).flatten().unwrap_or_default();
    let source = loaded.rules.program().source();
    let is_same = |(key, text): &(String, String)| {
        source.used().iter().any(|it| it.key == *key && it.source.text() == text)
    };
    if texts.iter().all(is_same) {
        return Ok(loaded);
    }
    let source =
        source.using(texts.into_iter().map(|(key, text)| (key.clone(), Source::new(key, text))));
    Loaded::new(loaded.file.clone(), &source, &loaded.settings)
}

pub(crate) fn damaged(why: String) -> Diagnostic {
    Diagnostic::new(format!("this saved game is damaged: {why}"))
}
