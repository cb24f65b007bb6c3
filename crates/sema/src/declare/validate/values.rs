//! Structs and enums: their size, and raw values.

use rustc_hash::FxHashSet;
use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use crate::{DeclKind, Program, TyKind, declare::*};

impl Program {
    pub(super) fn contains_by_value(&mut self, ty: Ty, wanted: NominalId, seen: &mut FxHashSet<Ty>) -> bool {
        let parts: Vec<Ty> = match ty.kind() {
            TyKind::Tuple(elements) => elements.iter().map(|element| element.1).collect(),
            TyKind::Nominal(id, _) if !self.is_class(ty) && ty.depth() < 16 && seen.insert(ty) => {
                let info = &self.nominals[*id];
                let mut stored = [info.fields.clone(), info.cases.clone()].concat();
                stored.retain(|&decl| !matches!(self.decls[decl].decl.kind, DeclKind::Case { is_indirect: true, .. }));
                let subst = self.type_subst(ty);
                let mut parts = Vec::new();
                for decl in stored {
                    let signature = self.signature(decl);
                    let is_case = self.decls[decl].decl.storage().is_none();
                    parts.extend(
                        signature
                            .types()
                            .take(signature.params.len() + usize::from(!is_case))
                            .map(|part| self.apply(part, &subst)),
                    );
                }
                parts
            }
            _ => Vec::new(),
        };
        parts.into_iter().any(|part| {
            part.as_nominal().is_some_and(|(id, _)| id == wanted) || self.contains_by_value(part, wanted, seen)
        })
    }

    pub(super) fn validate_raw_values(&mut self, id: NominalId) {
        let raw_type = self.raw_type(id);
        let values = self.raw_values(id);
        if let Some((_, span)) = raw_type.filter(|_| values.is_empty()) {
            self.report(Diagnostic::error(span, "an enum with no cases cannot have a raw type"));
        }
        let scope = self.contexts[self.nominals[id].context].scope.for_routine(crate::scope::Routine::new(
            crate::scope::RoutineKind::Function,
            None,
            Ty::void(),
        ));
        let (mut seen, mut follows_fraction) = (FxHashSet::default(), false);
        for (case, (_, text)) in self.nominals[id].cases.clone().into_iter().zip(values) {
            let Syntax::Case(case) = self.decls[case].syntax.clone() else { continue };
            let message = match (raw_type, &case.raw_value) {
                (None, None) => continue,
                (None, Some(_)) => "a case can have a raw value only if its enum has a raw type",
                (Some(_), _) if !case.payload.is_empty() => {
                    "an enum with a raw type cannot have cases with associated values"
                }
                (Some(_), _) if !seen.insert(text.clone()) => "this raw value is not unique",
                (Some(_), None) if follows_fraction => {
                    "this case needs a raw value, since the one before it is not an integer"
                }
                (Some((ty, _)), Some(value)) => {
                    follows_fraction = matches!(*value.kind, ast::ExprKind::Float(_));
                    self.check_as(value, ty, crate::infer::Purpose::Initialization, &scope);
                    if matches!(
                        *value.kind,
                        ast::ExprKind::Integer { .. }
                            | ast::ExprKind::Float(_)
                            | ast::ExprKind::String(_)
                            | ast::ExprKind::Bool(_)
                    ) {
                        continue;
                    }
                    "a raw value must be a literal"
                }
                (Some((ty, _)), None) => {
                    let counts = ["ExpressibleByIntegerLiteral", "ExpressibleByStringLiteral"]
                        .map(|name| self.library_type(name));
                    let range = self.integer_range(ty);
                    if range.zip(text.parse().ok()).is_some_and(|(range, value)| !range.contains(&value)) {
                        "the next raw value does not fit in the raw type"
                    } else if counts.iter().any(|&protocol| self.conforms(ty, protocol)) {
                        continue;
                    } else {
                        "this case needs a raw value, since the raw type is not a number or a string"
                    }
                }
            };
            self.report(Diagnostic::error(case.name.span, message));
        }
    }
}
