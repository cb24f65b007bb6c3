//! Key path literals, which become a getter closure and, where they can write, a setter.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, ExprKind as Syntax, KeyPathStep};

use crate::{
    ParamTy, Program, Ty, TyKind,
    compose::At,
    declare::hole,
    infer::{Kind, Node, Purpose, Site, Solver},
    scope::Scope,
    typed::{Expr, ExprKind, Literal, StmtKind},
};

/// In the order of the classes, each of which inherits from the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Capability {
    Read,
    Write,
    WriteThroughReference,
}

impl Capability {
    /// The class, and the library function that makes one.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Read => ("KeyPath", "_keyPath"),
            Self::Write => ("WritableKeyPath", "_writableKeyPath"),
            Self::WriteThroughReference => ("ReferenceWritableKeyPath", "_referenceKeyPath"),
        }
    }
}

impl Program {
    fn capability(&mut self, place: &Expr, scope: &Scope) -> Capability {
        match &place.kind {
            ExprKind::Local(_) => Capability::Write,
            ExprKind::TupleElement(base, _) | ExprKind::ForceUnwrap(base) => self.capability(base, scope),
            ExprKind::Storage(call) => {
                let decl = self.decl(call.callee.decl);
                let writable = decl.storage().filter(|storage| {
                    storage.is_settable
                        && self.is_accessible(call.callee.decl, storage.setter_access, scope, place.span.file)
                });
                match (writable, &call.receiver) {
                    (Some(storage), Some(base)) if storage.has_mutating_setter => self.capability(base, scope),
                    (Some(_), _) => Capability::WriteThroughReference,
                    (None, _) => Capability::Read,
                }
            }
            _ => Capability::Read,
        }
    }

    /// The class of the key path that a getter closure stands for.
    fn key_path_class(&mut self, getter: &Expr, scope: &Scope) -> Option<(Capability, Ty)> {
        let closure = match &getter.kind {
            ExprKind::Closure(closure) => closure,
            ExprKind::Block(captures) if let StmtKind::Yield(getter) = &captures.stmts.last()?.kind => {
                return self.key_path_class(getter, scope);
            }
            _ => return None,
        };
        let capability = match &closure.body.block.stmts.first()?.kind {
            StmtKind::Return(Some(place)) => self.capability(place, scope),
            _ => Capability::Read,
        };
        let function = getter.ty.as_function()?;
        Some((
            capability,
            Ty::nominal(self.library_type(capability.names().0), [function.params[0].ty, function.result]),
        ))
    }
}

impl Solver<'_> {
    pub(super) fn key_path(
        &mut self,
        root: Option<&ast::TypeExpr>,
        steps: &[KeyPathStep],
        span: Span,
        scope: &Scope,
    ) -> Node {
        let at = At(span);
        let (root, steps) = self.split_root(root, steps, scope);
        // An index that is a variable is copied now, not read at each use.
        let indices =
            steps.iter().flat_map(|step| if let KeyPathStep::Subscript(args, _) = step { &args[..] } else { &[] });
        let mut captures: Vec<_> = indices
            .filter_map(|index| if let Syntax::Name(name) = &*index.value.kind { Some(name.ident) } else { None })
            .map(|name| ast::Capture { ownership: ast::Ownership::Strong, name, value: None })
            .collect();
        captures.sort_by_key(|capture| capture.name.name.as_str());
        captures.dedup_by_key(|capture| capture.name.name);
        let path = steps.iter().fold(at.name("$root"), |base, step| match step {
            KeyPathStep::Member(name) => ast::Expr::new(Syntax::Member(base, (*name).into()), name.span),
            KeyPathStep::Subscript(args, span) => ast::Expr::new(Syntax::Subscript(base, args.clone()), *span),
            KeyPathStep::BindOptional(span) => ast::Expr::new(Syntax::BindOptional(base), *span),
            KeyPathStep::ForceUnwrap(span) => ast::Expr::new(Syntax::ForceUnwrap(base), *span),
        });
        let params = vec![("$root", root.clone().map(At::param_type))];
        let written = at.capturing_closure(captures.clone(), params, at.stmt(ast::StmtKind::Expr(path.clone())));
        // With its root written, a key path has a class of its own, whatever is wanted of it.
        let is_complete = root.is_some_and(|root| !self.p.silently(|p| p.resolve_raw(&root, scope)).has_vars());
        let natural = is_complete
            .then(|| self.p.silently(|p| p.check_expr(&written, scope)))
            .and_then(|getter| self.p.key_path_class(&getter, scope));
        let (getter, ty) = (self.expr(&written, scope), self.flexible());
        self.add(
            Kind::KeyPath { ty, getter: getter.ty, natural: natural.map(|class| class.1) },
            &Site::new(span, Purpose::Other),
        );
        let scope = scope.clone();
        Node::new(ty, span, move |solver| {
            let (wanted, getter) = (solver.resolve(ty), solver.build(&getter));
            let p = &mut *solver.p;
            let Some((capability, class)) = p
                .key_path_class(&getter, &scope)
                .filter(|_| p.wrapped(wanted).unwrap_or(wanted).as_function().is_none())
            else {
                return p.coerce(getter, wanted);
            };
            let goal = p.wrapped(wanted).unwrap_or(wanted);
            if p.is_class(goal) && !p.is_subclass(class, goal, scope.context) {
                p.report(Diagnostic::error(
                    span,
                    format!("cannot convert key path of type '{}' to '{}'", p.show(class), p.show(goal)),
                ));
                return Expr::error(span);
            }
            let types = class.as_nominal().map_or(&[][..], |class| class.1);
            let text = p.sources.text(span);
            let name = format!("\\{}{}", p.show(types[0]), &text[text.find('.').unwrap_or(0)..]);
            let mut args = vec![
                Expr {
                    kind: ExprKind::Literal(Literal::String(name.as_str().into())),
                    ty: p.simple_type("String"),
                    span,
                },
                getter,
            ];
            if capability > Capability::Read {
                let assignment = at.assign(path.clone(), at.name("$value"));
                let setter =
                    at.capturing_closure(captures.clone(), vec![("$root", None), ("$value", None)], assignment);
                let params = vec![ParamTy { is_inout: true, ..ParamTy::plain(types[0]) }, ParamTy::plain(types[1])];
                args.push(p.check_as(&setter, Ty::function(params, false, Ty::void()), Purpose::Other, &scope));
            }
            let maker = p.library_function(capability.names().1, types);
            let made = p.plain_call(maker, None, args, class, span);
            p.coerce(made, wanted)
        })
    }

    /// Moves the steps that name nested types, as in `\Outer.Inner.value`, into the root.
    fn split_root<'a>(
        &mut self,
        root: Option<&ast::TypeExpr>,
        mut steps: &'a [KeyPathStep],
        scope: &Scope,
    ) -> (Option<ast::TypeExpr>, &'a [KeyPathStep]) {
        let Some(mut root) = root.cloned() else { return (None, steps) };
        while let [KeyPathStep::Member(name), rest @ ..] = steps {
            let nested = ast::TypeExpr {
                span: root.span.to(name.span),
                kind: ast::TypeKind::Named { base: Some(Box::new(root.clone())), name: *name, args: Vec::new() },
            };
            if !name.name.starts_with(char::is_uppercase)
                || self.p.silently(|p| p.resolve_raw(&nested, scope)).has_error()
            {
                break;
            }
            (root, steps) = (nested, rest);
        }
        (Some(root), steps)
    }

    pub fn fit_key_path(&mut self, wanted: Ty, getter: Ty, natural: Option<Ty>, site: &Rc<Site>) -> bool {
        let wanted = self.unwrapped(wanted);
        let function = match wanted.kind() {
            TyKind::Function(_) => {
                self.charge(crate::infer::cost::FUNCTION_CONVERSION);
                wanted
            }
            _ if let Some(natural) = natural => {
                self.convert(natural, wanted, site.span, Purpose::Other);
                let types = natural.as_nominal().map_or(&[][..], |class| class.1);
                Ty::function(vec![ParamTy::plain(types[0])], false, types[1])
            }
            TyKind::Nominal(id, args)
                if !args.is_empty()
                    && !self.p.nominal(*id).span.is_user()
                    && self.p.nominal(*id).name.ends_with("KeyPath") =>
            {
                let value = args.get(1).copied().unwrap_or_else(hole);
                Ty::function(vec![ParamTy::plain(args[0])], false, self.open_holes(value, site.span))
            }
            _ => return false,
        };
        self.equate(getter, function, site);
        true
    }
}
