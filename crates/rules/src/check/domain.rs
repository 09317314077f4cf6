//! What a player may give for each parameter of an action.

use super::body::Peek;
use super::{Checked, Checker, Typed};
use crate::code::{Class, Domain, Node, Rows};
use crate::kinds::{Ty, row};
use crate::syntax::tree::{Form, ParamItem, RoutineItem, TypeName};

impl<'s> Checker<'s, '_> {
    pub(super) fn domains(&mut self, item: &RoutineItem<'s>) -> Checked<()> {
        self.rules.routines[self.body.id].checks = vec![0; item.params.len() + 1];
        let all = self.body.scope.clone();
        for (at, written) in item.params.iter().enumerate() {
            self.body.scope = all[..at].to_vec();
            let domain = self.peeking(Peek::Mine, |checker| checker.domain(written, at))?;
            self.rules.routines[self.body.id].params[at].domain = domain;
        }
        (self.body.scope, self.body.params_named) = (all, 0);
        self.refuse_acts(0, "a parameter")?;
        self.body.steps.first().map_or(Ok(()), |step| {
            Err(self.error(step.span, "this is too involved for a parameter"))
        })
    }

    fn domain(&mut self, written: &ParamItem<'s>, at: usize) -> Checked<Domain> {
        let param = &self.rules.routines[self.body.id].params[at];
        let (ty, whose) = (param.ty.clone(), param.whose);
        let rows = |class, kinds| {
            Domain::Among(Node::Rows(Box::new(Rows {
                class,
                kinds,
                status: row::ON_TABLE,
                whose,
                of: Node::Me,
            })))
        };
        Ok(match (ty.item(), &written.among, &written.within) {
            (Ty::Point, Some(place), Some(reach)) => {
                Domain::Within(self.as_type(reach, &Ty::Length)?, self.as_type(place, &Ty::Place)?)
            }
            (_, _, Some(reach)) => {
                return Err(self
                    .error(reach.span, "only a point is chosen `within` a length")
                    .help("for a piece, write a `needs`"));
            }
            (Ty::Point, Some(among), None)
                if let Form::Call(name, corners) = &*among.form
                    && let [corners] = &corners[..]
                    && name.text == "outline"
                    && self.visible(*name).next().is_none() =>
            {
                Domain::Outline(self.as_type(&corners.value, &Ty::list_of(Ty::Point))?)
            }
            (_, Some(among), None) => match self
                .expression(among, Some(&Ty::list_of(ty.item().clone())))?
            {
                Typed { node, ty: Ty::Area(_) } if ty == Ty::Point => {
                    Domain::Inside(Node::List([node].into()))
                }
                Typed { node, ty: found }
                    if ty == Ty::Point && matches!(found.item(), Ty::Area(_)) =>
                {
                    Domain::Inside(node)
                }
                list => {
                    Domain::Among(self.fit(list, &Ty::list_of(ty.item().clone()), among.span)?)
                }
            },
            (Ty::Piece(kinds), ..) => rows(Class::Piece, *kinds),
            _ if matches!(ty, Ty::List(_)) => Domain::Given,
            (Ty::Area(kinds), ..) => rows(Class::Area, *kinds),
            (Ty::Profile(kinds), ..) => rows(Class::Profile, *kinds),
            (Ty::Side, ..) => rows(Class::Side, u64::MAX),
            (Ty::Point, ..) => Domain::Anywhere,
            (Ty::Facing, ..) => Domain::Facing,
            _ => match (&written.ty, self.rules.range_of(&ty)) {
                (TypeName::Range(low, high), _) if ty == Ty::Number => {
                    Domain::Range(self.as_type(low, &ty)?, self.as_type(high, &ty)?)
                }
                (_, Some((low, high))) => Domain::Range(Node::Const(low), Node::Const(high)),
                _ => Domain::Given,
            },
        })
    }
}
