//! The kind of country that a scenario's tables are generated as.

use sandtable_engine::Spanned;
use sandtable_kit::landscape::{Theatre, theatres};
use sandtable_text::Diagnostic;

use super::entry::Reader;
use crate::code::Op;
use crate::native::Effect;

impl Reader<'_> {
    /// Nothing, if the rules generate no table. With no `country` it is the first of the theatres.
    pub(super) fn theatre(
        &mut self,
        country: Option<Spanned<String>>,
        own: Vec<Theatre>,
    ) -> Result<Option<Theatre>, Diagnostic> {
        let generates = |op: &Op| matches!(op, Op::Effect { effect: Effect::Generate, .. });
        match (country, self.rules.ever(self.rules.game, generates)) {
            (None, is_generated) => Ok(is_generated.then(|| theatres(own).swap_remove(0))),
            (Some(country), false) => Err(self
                .file
                .blame(country.span(), "the rules never generate a table")
                .help("add `before game { generate(d1000) }` to rules.dice")),
            (Some(country), true) => {
                let (name, mut all) = (self.word_of(country), theatres(own));
                let name = Spanned::new(name.span(), name.get_ref().replace('_', "-"));
                let keys = Vec::from_iter(all.iter().map(|it| it.key.replace('_', "-")));
                let found = self.file.find("theatre", &name, keys.iter().map(String::as_str))?;
                Ok(Some(all.swap_remove(found)))
            }
        }
    }
}
