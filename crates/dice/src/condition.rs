//! A question about a roll's result, such as `kills >= 3`.

use crate::{Diagnostic, Program, RollId, Roller, Shape, Source, ThrowError, check, syntax};

/// A condition on the outcomes of one roll, made by [`Program::condition`].
#[derive(Clone, Debug)]
pub struct Condition(Program);

impl Program {
    /// Checks a condition on a roll's result, such as `kills >= 3`. The result is called `result`,
    /// `value` or by the roll's name, and a record's fields by their own. Consts and enum values are in scope.
    pub fn condition(&self, id: RollId, text: &str) -> Result<Condition, Diagnostic> {
        let signature = self.signature(id);
        let whole = &signature.result;
        let mut names = vec![(&*signature.name, whole.clone(), 0), ("result", whole.clone(), 0)];
        // JSON, CSV and the odds lab call a single result `value`.
        let mut enum_values = self.enumerations().iter().flat_map(|it| &it.values);
        let is_taken = self.consts().iter().any(|it| it.name == "value")
            || enum_values.any(|it| it == "value");
        if matches!(whole, Shape::Scalar(_)) && !is_taken {
            names.push(("value", whole.clone(), 0));
        }
        if let Shape::Record(fields) = whole {
            let parts = fields.iter().zip(0..);
            names
                .extend(parts.map(|(field, slot)| (&*field.name, Shape::Scalar(field.kind), slot)));
        }
        let source = Source::new("condition", text);
        let locals: Vec<&str> = names.iter().map(|name| name.0).collect();
        let in_scope = |error: Diagnostic| match (error.advice(), whole) {
            ([_, ..], _) => error,
            ([], Shape::Scalar(_)) => error.help("the outcome is called `result`"),
            ([], Shape::Record(_)) => {
                error.help(format!("the fields are `{}`", locals[2..].join("`, `")))
            }
        };
        let expr = syntax::parse_expression(&source, &locals)?;
        check::check_condition(&source, &expr, self, &names, whole.width())
            .map(Condition)
            .map_err(in_scope)
    }
}

impl Condition {
    pub(crate) fn holds_with(
        &self,
        roller: &mut Roller,
        outcome: &[i64],
    ) -> Result<bool, Diagnostic> {
        match roller.throw(&self.0, RollId(0), outcome, &mut |_, _| None) {
            Ok(truth) => Ok(truth == [1]),
            Err(ThrowError::Failed(diagnostic)) => Err(diagnostic),
            Err(ThrowError::NeedsDice { .. }) => {
                Err(Diagnostic::new("a condition cannot throw dice"))
            }
        }
    }
}
