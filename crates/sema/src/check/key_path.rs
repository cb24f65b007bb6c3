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
    typed::{Expr, ExprKind, StmtKind},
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

/// A key path literal, as the expression that it applies to `$root`.
pub(crate) struct KeyPathSite {
    place: ast::Expr,
    steps: Vec<KeyPathStep>,
    /// The indices that are variables, in order. They are copied when the key path is made.
    variables: Vec<ast::Ident>,
    span: Span,
    scope: Scope,
}

impl KeyPathSite {
    fn new(steps: &[KeyPathStep], span: Span, scope: &Scope) -> Self {
        let mut variables = Vec::new();
        let place = steps.iter().fold(At(span).name("$root"), |base, step| match step {
            KeyPathStep::Member(name) => ast::Expr::new(Syntax::Member(base, (*name).into()), name.span),
            KeyPathStep::Subscript(args, span) => {
                let name =
                    |arg: &ast::Arg| if let Syntax::Name(name) = &*arg.value.kind { Some(name.ident) } else { None };
                variables.extend(args.iter().filter_map(name));
                ast::Expr::new(Syntax::Subscript(base, args.clone()), *span)
            }
            KeyPathStep::BindOptional(span) => ast::Expr::new(Syntax::BindOptional(base), *span),
            KeyPathStep::ForceUnwrap(span) => ast::Expr::new(Syntax::ForceUnwrap(base), *span),
        });
        Self { place, steps: steps.to_vec(), variables, span, scope: scope.child() }
    }

    fn closure(&self, params: Vec<(&str, Option<ast::ParamType>)>, body: ast::Stmt) -> ast::Expr {
        let is_first =
            |at: &usize| self.variables[..*at].iter().all(|earlier| earlier.name != self.variables[*at].name);
        let capture = |at| ast::Capture { ownership: ast::Ownership::Strong, name: self.variables[at], value: None };
        At(self.span).capturing_closure((0..self.variables.len()).filter(is_first).map(capture).collect(), params, body)
    }

    fn getter(&self, root: Option<ast::TypeExpr>) -> ast::Expr {
        let body = At(self.span).stmt(ast::StmtKind::Expr(self.place.clone()));
        self.closure(vec![("$root", root.map(At::param_type))], body)
    }

    fn setter(&self) -> ast::Expr {
        let at = At(self.span);
        self.closure(vec![("$root", None), ("$value", None)], at.assign(self.place.clone(), at.name("$value")))
    }
}

impl Program {
    fn natural_class(&mut self, path: &KeyPathSite, root: ast::TypeExpr) -> Option<(Capability, Ty)> {
        let getter = self.silently(|this| this.check_expr(&path.getter(Some(root)), &path.scope));
        self.key_path_class(&getter, &path.scope)
    }

    /// Its steps as text, with the value of each index. With the root type, that is its identity.
    fn key_path_name(&self, path: &KeyPathSite) -> ast::Expr {
        let at = At(path.span);
        let text = |text: &str| ast::Segment::Text(text.into());
        let mut segments = Vec::new();
        for step in &path.steps {
            match step {
                KeyPathStep::Member(name) => segments.push(text(&format!(".{name}"))),
                KeyPathStep::BindOptional(_) => segments.push(text("?")),
                KeyPathStep::ForceUnwrap(_) => segments.push(text("!")),
                KeyPathStep::Subscript(args, _) => {
                    for (position, arg) in args.iter().enumerate() {
                        segments.push(text(if position == 0 { "[" } else { ", " }));
                        segments.extend(arg.label.map(|label| text(&format!("{label}: "))));
                        segments.push(match *arg.value.kind {
                            Syntax::Name(_) => {
                                let string = at.member(at.name("Swift"), "String");
                                let value = at.call(string, vec![at.arg(Some("reflecting"), arg.value.clone())]);
                                ast::Segment::Value(vec![at.arg(None, value)], arg.value.span)
                            }
                            _ => text(self.sources.text(arg.value.span)),
                        });
                    }
                    segments.push(text("]"));
                }
            }
        }
        at.expr(Syntax::Interpolation(segments))
    }

    fn build_key_path(&mut self, path: &KeyPathSite, getter: Expr, wanted: Ty) -> Expr {
        let (span, scope, goal) = (path.span, &path.scope, self.wrapped(wanted).unwrap_or(wanted));
        let Some((capability, class)) = self.key_path_class(&getter, scope).filter(|_| goal.as_function().is_none())
        else {
            return self.coerce(getter, wanted);
        };
        if self.is_class(goal) && !self.is_subclass(class, goal, scope.context) {
            let message = format!("cannot convert key path of type '{}' to '{}'", self.show(class), self.show(goal));
            self.report(Diagnostic::error(span, message));
            return Expr::error(span);
        }
        let (types, string) = (class.as_nominal().map_or(&[][..], |class| class.1), self.simple_type("String"));
        let mut args = vec![self.check_as(&self.key_path_name(path), string, Purpose::Other, scope), getter];
        if capability > Capability::Read {
            let params = vec![ParamTy { is_inout: true, ..ParamTy::plain(types[0]) }, ParamTy::plain(types[1])];
            args.push(self.check_as(&path.setter(), Ty::function(params, false, Ty::void()), Purpose::Other, scope));
        }
        let maker = self.library_function(capability.names().1, types);
        let made = self.plain_call(maker, None, args, class, span);
        self.coerce(made, wanted)
    }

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
        let (root, steps) = self.split_root(root, steps, scope);
        let path = Rc::new(KeyPathSite::new(steps, span, scope));
        // With its root written, a key path has a class of its own, whatever is wanted of it.
        let complete = root.clone().filter(|root| !self.p.silently(|p| p.resolve_raw(root, scope)).has_vars());
        let natural = complete.and_then(|root| self.p.natural_class(&path, root)).map(|class| class.1);
        let (getter, ty) = (self.expr(&path.getter(root), &path.scope), self.flexible());
        self.add(
            Kind::KeyPath { ty, getter: getter.ty, natural, path: path.clone() },
            &Site::new(span, Purpose::Other),
        );
        Node::new(ty, span, move |solver| {
            let (wanted, getter) = (solver.resolve(ty), solver.build(&getter));
            solver.p.build_key_path(&path, getter, wanted)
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

    /// False if a class that writes is wanted of a path that is known not to write in that way.
    fn is_capable(&mut self, path: &KeyPathSite, class: &str, root: Ty) -> bool {
        let root = self.resolve(root);
        let needed =
            [Capability::Write, Capability::WriteThroughReference].into_iter().find(|it| it.names().0 == class);
        needed.filter(|_| !root.has_vars()).is_none_or(|needed| {
            let root = self.p.spelled(root, path.span, &path.scope);
            self.p.natural_class(path, root).is_none_or(|(capability, _)| capability >= needed)
        })
    }

    pub fn fit_key_path(
        &mut self,
        wanted: Ty,
        getter: Ty,
        natural: Option<Ty>,
        path: &KeyPathSite,
        site: &Rc<Site>,
    ) -> bool {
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
                    && self.p.nominal(*id).name.ends_with("KeyPath")
                    && self.is_capable(path, &self.p.nominal(*id).name, args[0]) =>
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
