//! Patterns, checked against a type that is already known.

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, CastKind, ExprKind as Syntax, Ident, Infix};

use crate::{
    DeclId, DeclKind, LocalId, LocalKind, Program, Ty, TyKind,
    compose::At,
    scope::{Entity, Marker, Scope},
    typed::{ExprKind, Literal, Pattern, PatternKind},
};

/// Declares the variables of a pattern, or of the several patterns of one `case`.
pub(super) struct Binder<'a> {
    /// Where the pattern's expressions are checked.
    outer: &'a Scope,
    /// Where its variables go.
    inner: &'a Scope,
    pub bound: Vec<LocalId>,
    /// The variables of an earlier pattern of the same `case`, which this one must bind too.
    pub earlier: Option<Vec<LocalId>>,
}

impl<'a> Binder<'a> {
    pub fn new(outer: &'a Scope, inner: &'a Scope) -> Self {
        Self { outer, inner, bound: Vec::new(), earlier: None }
    }
}

impl Program {
    /// `binding` is how bare names are bound; without it they are values to compare with.
    pub(super) fn pattern(
        &mut self,
        syntax: &ast::Expr,
        ty: Ty,
        binding: Option<LocalKind>,
        binder: &mut Binder<'_>,
    ) -> Pattern {
        let span = syntax.span;
        let payload = self.wrapped(ty);
        let some = |inner: Pattern| PatternKind::Case(1, Some(Box::new(inner)));
        let kind = match (&*syntax.kind, ty.kind()) {
            (Syntax::Binding { is_mutable, pattern }, _) => {
                return self.pattern(
                    pattern,
                    ty,
                    Some(if *is_mutable { LocalKind::Var } else { LocalKind::Let }),
                    binder,
                );
            }
            (Syntax::Paren(inner), _) => return self.pattern(inner, ty, binding, binder),
            (Syntax::Discard, _) => PatternKind::Wildcard,
            (Syntax::Name(name), _) if let Some(kind) = binding => {
                PatternKind::Bind(self.bind(name.ident, ty, kind, binder))
            }
            (_, TyKind::Error) => return self.failed_pattern(syntax, binding, binder),
            (Syntax::Tuple(parts), TyKind::Tuple(elements)) if parts.len() == elements.len() => {
                return self.tuple_pattern(parts, ty, span, binding, binder);
            }
            (Syntax::Tuple(_) | Syntax::Bool(_), _) if let Some(payload) = payload => {
                some(self.pattern(syntax, payload, binding, binder))
            }
            (Syntax::Tuple(parts), _) => {
                self.report(Diagnostic::error(
                    span,
                    format!(
                        "a tuple pattern of {} elements cannot match values of type '{}'",
                        parts.len(),
                        self.show(ty)
                    ),
                ));
                return self.failed_pattern(syntax, binding, binder);
            }
            (Syntax::BindOptional(inner), _) => match payload {
                Some(payload) => some(self.pattern(inner, payload, binding, binder)),
                None => {
                    self.report(Diagnostic::error(
                        span,
                        format!("a '?' pattern cannot match values of non-optional type '{}'", self.show(ty)),
                    ));
                    return self.failed_pattern(syntax, binding, binder);
                }
            },
            (Syntax::Nil, _) if payload.is_some() => PatternKind::Case(0, None),
            (Syntax::Bool(value), _) if ty == self.simple_type("Bool") => PatternKind::Bool(*value),
            (Syntax::IsType(written), _) => {
                let target = self.resolve_type(written, binder.outer);
                self.refuse_bridging_cast(ty, target, span);
                PatternKind::Cast(Box::new(Pattern { kind: PatternKind::Wildcard, ty: target, span }))
            }
            (Syntax::Sequence(inner, rest), _) if let [Infix::Cast(CastKind::As, written)] = &rest[..] => {
                let target = self.resolve_type(written, binder.outer);
                let inner = self.pattern(inner, target, binding, binder);
                if target == ty {
                    return inner;
                }
                self.refuse_bridging_cast(ty, target, span);
                PatternKind::Cast(Box::new(inner))
            }
            _ => {
                return self
                    .case_pattern(syntax, ty, binding, binder)
                    .unwrap_or_else(|| self.value_pattern(syntax, ty, binding, binder));
            }
        };
        Pattern { kind, ty, span }
    }

    fn tuple_pattern(
        &mut self,
        parts: &[ast::Arg],
        ty: Ty,
        span: Span,
        binding: Option<LocalKind>,
        binder: &mut Binder<'_>,
    ) -> Pattern {
        let TyKind::Tuple(elements) = ty.kind() else { unreachable!("callers have matched the tuple") };
        let parts = parts.iter().zip(elements).map(|(part, element)| {
            self.check_label(part.label, element.0);
            self.pattern(&part.value, element.1, binding, binder)
        });
        Pattern { kind: PatternKind::Tuple(parts.collect()), ty, span }
    }

    fn check_label(&mut self, written: Option<Ident>, wanted: Option<Symbol>) {
        if let Some((label, wanted)) = written.zip(wanted).filter(|(label, wanted)| label.name != *wanted) {
            self.report(Diagnostic::error(label.span, format!("the label '{label}' must be '{wanted}'")));
        }
    }

    /// Declares the variables of a pattern that is wrong, so that their uses draw no more errors.
    fn failed_pattern(&mut self, syntax: &ast::Expr, binding: Option<LocalKind>, binder: &mut Binder<'_>) -> Pattern {
        let inner: Vec<&ast::Expr> = match &*syntax.kind {
            Syntax::Tuple(parts) | Syntax::Call(_, parts) => parts.iter().map(|part| &part.value).collect(),
            Syntax::BindOptional(inner) | Syntax::Sequence(inner, _) => vec![inner],
            _ => Vec::new(),
        };
        let parts = inner.into_iter().map(|inner| self.pattern(inner, Ty::error(), binding, binder)).collect();
        Pattern { kind: PatternKind::Tuple(parts), ty: Ty::error(), span: syntax.span }
    }

    fn bind(&mut self, name: Ident, ty: Ty, kind: LocalKind, binder: &mut Binder<'_>) -> LocalId {
        let is_named = |this: &Self, local: &LocalId| this.locals[*local].name == name.name;
        if binder.bound.iter().any(|local| is_named(self, local)) {
            self.report(Diagnostic::error(name.span, format!("invalid redeclaration of '{}'", name.name)));
        }
        let shared = binder.earlier.iter().flatten().copied().find(|local| is_named(self, local));
        let local = shared.unwrap_or_else(|| self.add_local(name.name, name.span, ty, kind));
        let earlier_type = self.locals[local].ty;
        if earlier_type != ty && !ty.has_error() && !earlier_type.has_error() {
            let message = format!(
                "'{}' is a '{}' here, but a '{}' in an earlier pattern",
                name.name,
                self.show(ty),
                self.show(earlier_type)
            );
            self.report(Diagnostic::error(name.span, message));
        }
        if shared.is_none() {
            binder.inner.declare(name.name, Entity::Local(local));
            if binder.inner.marker == Marker::TopLevel {
                self.locals[local].is_global = true;
                self.top_level.variables.insert(name.name, local);
            }
        }
        binder.bound.push(local);
        local
    }

    fn case_named(&mut self, ty: Ty, name: Ident, args: Option<&[ast::Arg]>) -> Option<DeclId> {
        let mut cases = self.own_decls(ty.as_nominal()?.0, name.name);
        cases.retain(|&decl| matches!(self.decls[decl].decl.kind, DeclKind::Case { .. }));
        cases
            .iter()
            .copied()
            .find(|&case| self.labels(case).len() == args.map_or(0, <[_]>::len))
            .or(cases.first().copied())
    }

    /// `.name(...)` or `Type.name(...)`, if that names an enum case.
    fn case_pattern(
        &mut self,
        syntax: &ast::Expr,
        ty: Ty,
        binding: Option<LocalKind>,
        binder: &mut Binder<'_>,
    ) -> Option<Pattern> {
        let span = syntax.span;
        let (callee, args) = match &*syntax.kind {
            Syntax::Call(callee, args) => (callee, Some(&args[..])),
            _ => (syntax, None),
        };
        let (written, name) = match &*callee.kind {
            Syntax::ImplicitMember(name) => (None, name.ident),
            Syntax::Member(base, name) => (Some(self.as_type(base, binder.outer)?), name.ident),
            _ => return None,
        };
        let is_this_enum =
            written.is_none_or(|written| written.as_nominal().map(|n| n.0) == ty.as_nominal().map(|n| n.0));
        let Some(case) = self.case_named(ty, name, args).filter(|_| is_this_enum) else {
            let kind = match (self.wrapped(ty), written) {
                (Some(payload), _) => {
                    PatternKind::Case(1, Some(Box::new(self.case_pattern(syntax, payload, binding, binder)?)))
                }
                (None, Some(written)) if ty.as_nominal().is_none() => {
                    self.case_named(written, name, args)?;
                    let target = self.finish_type(written, callee.span, binder.outer.context);
                    let target = self.require_complete(target, callee.span);
                    PatternKind::Cast(Box::new(self.pattern(syntax, target, binding, binder)))
                }
                _ => return None,
            };
            return Some(Pattern { kind, ty, span });
        };
        let DeclKind::Case { index, .. } = self.decls[case].decl.kind else { return None };
        let (payload, count) = (self.payload_as_written(ty, index), self.labels(case).len());
        let payload = self.normalize(payload, binder.outer.context);
        let inner = match (args, payload.kind()) {
            (None, _) => None,
            (Some([only]), _) if count > 0 => {
                self.check_label(only.label, self.decls[case].syntax.params()[0].label.filter(|_| count == 1));
                Some(self.pattern(&only.value, payload, binding, binder))
            }
            (Some(parts), TyKind::Tuple(elements)) if parts.len() == elements.len() && count > 0 => {
                Some(self.tuple_pattern(parts, payload, span, binding, binder))
            }
            (Some(parts), _) => {
                self.report(Diagnostic::error(
                    span,
                    format!("case '{}' has {count} associated values, but the pattern has {}", name.name, parts.len()),
                ));
                return Some(self.failed_pattern(syntax, binding, binder));
            }
        };
        Some(Pattern { kind: PatternKind::Case(index, inner.map(Box::new)), ty, span })
    }

    /// An expression, to be compared with `~=`.
    fn value_pattern(
        &mut self,
        syntax: &ast::Expr,
        ty: Ty,
        binding: Option<LocalKind>,
        binder: &mut Binder<'_>,
    ) -> Pattern {
        let (span, at) = (syntax.span, At(syntax.span));
        if self.integer_range(ty).is_some()
            && matches!(*syntax.kind, Syntax::Integer { .. })
            && let ExprKind::Literal(Literal::Integer(value)) =
                self.check_as(syntax, ty, crate::infer::Purpose::Other, binder.outer).kind
        {
            return Pattern { kind: PatternKind::Integer(value), ty, span };
        }
        let (scope, subject) = (binder.outer.child(), self.add_local("$match".into(), span, ty, LocalKind::Let));
        scope.declare("$match".into(), Entity::Local(subject));
        let (test, errors) =
            self.capturing(|this| this.check_condition(&at.infix(syntax.clone(), "~=", at.name("$match")), &scope));
        if errors.is_empty() && !test.ty.has_error() {
            return Pattern { kind: PatternKind::Test(subject, Box::new(test)), ty, span };
        }
        let callee = if let Syntax::Call(callee, _) = &*syntax.kind { callee } else { syntax };
        match &*callee.kind {
            Syntax::ImplicitMember(name)
                if self.members(self.wrapped(ty).unwrap_or(ty), name.ident.name, span, scope.context).is_empty() =>
            {
                let similar = crate::declare::similar_name(&name.ident.name, self.all_member_names(ty, scope.context));
                let error = Diagnostic::error(
                    name.ident.span,
                    format!("type '{}' has no member '{}'", self.show(ty), name.ident.name),
                );
                self.report(Diagnostic { help: similar.map(|similar| format!("did you mean '{similar}'?")), ..error });
            }
            _ => self.report_any(errors),
        }
        self.failed_pattern(syntax, binding, binder)
    }
}
