//! Names, members, subscripts and types in expressions.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, ExprKind as Syntax, Ident, NameRef};

use super::expr::Chain;
use crate::{
    DeclId, DeclKind, DeclRef, LocalId, Program, Ty, TyKind,
    compose::At,
    declare::{Found, is_archetype},
    infer::{Argument, Kind, Node, Purpose, Site, Solver, Source, Use, match_arguments},
    scope::{Entity, RoutineKind, Scope},
    typed::{Dispatch, Expr, ExprKind},
};

/// Each link of a chain asks whether all before it spells a type. Further along, a nested type is found as a member.
const LONGEST_TYPE_PATH: usize = 32;

/// What a bare name was taken to mean.
#[derive(Clone)]
enum Meaning {
    Local(LocalId),
    LocalProperty { getter: DeclId, setter: Option<DeclId> },
    Decls(Vec<DeclId>),
    Members { owner: Ty, decls: Vec<DeclId>, is_innermost: bool },
    Type,
}

impl Program {
    fn meaning(&self, found: Found, at: Span) -> Meaning {
        let entities = match found {
            Found::Members { owner, decls, is_innermost } => return Meaning::Members { owner, decls, is_innermost },
            Found::Entities(entities) => entities,
        };
        // A local function is checked after its whole block, so `guard let x = x` may have come since.
        let locals = entities.iter().filter_map(|entity| if let Entity::Local(id) = entity { Some(*id) } else { None });
        let earlier = locals.clone().rfind(|&id| self.locals[id].span.start <= at.start);
        match (earlier.or(locals.clone().next()), entities[0]) {
            (Some(local), Entity::Local(_)) => Meaning::Local(local),
            (_, Entity::LocalProperty { getter, setter }) => Meaning::LocalProperty { getter, setter },
            (_, Entity::Type(_)) => Meaning::Type,
            _ => Meaning::Decls(entities.iter().filter_map(|entity| entity.as_decl()).collect()),
        }
    }

    /// The raw type that an expression spells, if it spells one.
    pub(super) fn as_type(&mut self, expr: &ast::Expr, scope: &Scope) -> Option<Ty> {
        let generic_args = |this: &mut Self, name: &NameRef| {
            name.generic_args.iter().map(|arg| this.resolve_raw(arg, scope)).collect::<Vec<_>>()
        };
        match &*expr.kind {
            Syntax::Name(name) if name.labels.is_none() => {
                let ident = name.ident;
                let is_value = self.lookup(ident.name, ident.span, scope, |this, found| {
                    Some(!matches!(this.meaning(found, ident.span), Meaning::Type))
                });
                if is_value == Some(true) && !ident.name.starts_with(char::is_uppercase) {
                    return None;
                }
                let args = generic_args(self, name);
                self.type_named(ident, &args, scope)
                    .filter(|_| is_value != Some(true) || self.is_shadowed_by_type(ident, scope))
            }
            Syntax::Member(base, name) if name.labels.is_none() => {
                if let Some(module) = self.as_module(base, scope) {
                    let (decl, args) =
                        (Self::first_type(&self.module_members(module, name.ident))?, generic_args(self, name));
                    return Some(self.use_type(decl, None, &args, name.ident.span, scope));
                }
                let base = self.as_type(base, scope)?;
                let args = generic_args(self, name);
                match name.ident.name.as_str() {
                    _ if base.has_error() => Some(base),
                    "Type" | "Protocol" => Some(base.metatype()),
                    _ => self.nested_type(base, name.ident, &args, scope),
                }
            }
            Syntax::Array(elements) if elements.len() == 1 => {
                self.as_type(&elements[0], scope).map(|element| self.array(element))
            }
            Syntax::Dictionary(entries) if entries.len() == 1 => {
                let args = [self.as_type(&entries[0].0, scope)?, self.as_element_type(&entries[0].1, scope)?];
                Some(Ty::nominal(self.library_type("Dictionary"), args))
            }
            Syntax::BindOptional(wrapped) => self.as_type(wrapped, scope).map(|wrapped| self.optional(wrapped)),
            Syntax::Paren(inner) => self.as_type(inner, scope),
            Syntax::Tuple(parts) if !parts.is_empty() => {
                let parts = parts
                    .iter()
                    .map(|part| Some((part.label.map(|label| label.name), self.as_type(&part.value, scope)?)));
                parts.collect::<Option<_>>().map(Ty::tuple)
            }
            Syntax::Type(ty) => Some(self.resolve_raw(ty, scope)),
            _ => None,
        }
    }

    fn as_element_type(&mut self, expr: &ast::Expr, scope: &Scope) -> Option<Ty> {
        if matches!(&*expr.kind, Syntax::Tuple(parts) if parts.is_empty()) {
            Some(Ty::void())
        } else {
            self.as_type(expr, scope)
        }
    }

    /// Whether the value that a name finds is a global, and so loses to a type that is nested in the one around us.
    fn is_shadowed_by_type(&mut self, name: Ident, scope: &Scope) -> bool {
        scope.local(name.name).is_none()
            && scope
                .enclosing_type()
                .is_some_and(|id| self.member_type(self.declared_type(id), name, &[], scope).is_some())
    }

    pub(crate) fn nested_type(&mut self, base: Ty, name: Ident, args: &[Ty], scope: &Scope) -> Option<Ty> {
        let base = self.normalize(base, scope.context);
        if is_archetype(base) {
            return self
                .associated_decl(base, name.name, scope.context)
                .map(|_| self.normalize(base.member(name.name), scope.context));
        }
        self.member_type(base, name, args, scope)
    }

    fn as_module(&mut self, expr: &ast::Expr, scope: &Scope) -> Option<Symbol> {
        let Syntax::Name(NameRef { ident, .. }) = &*expr.kind else { return None };
        (self.is_module_name(*ident, scope) && self.lookup(ident.name, ident.span, scope, |_, _| Some(())).is_none())
            .then_some(ident.name)
    }
}

impl Solver<'_> {
    pub(super) fn type_node(&mut self, expr: &ast::Expr, scope: &Scope) -> Option<Node> {
        let mut links = std::iter::successors(Some(expr), |link| match &*link.kind {
            Syntax::Member(base, _) | Syntax::BindOptional(base) => Some(base),
            _ => None,
        });
        if links.nth(LONGEST_TYPE_PATH).is_some() {
            return None;
        }
        let (span, raw) = (expr.span, self.p.as_type(expr, scope)?);
        let ty = self.p.finish_type(raw, span, self.context);
        // In a class, `Self` is the type of the object at hand.
        if let (Syntax::Name(name), Some(this)) = (&*expr.kind, scope.local("self".into()))
            && name.ident.name == "Self"
            && self.p.is_class(ty)
            && scope.routine().kind != RoutineKind::Initializer
        {
            let this = self.local(this, span);
            return Some(Node::new(ty.metatype(), span, move |solver| {
                let this = solver.build(&this);
                if this.ty.instance().is_some() { this } else { this.wrapped_in(ExprKind::TypeOf, ty.metatype()) }
            }));
        }
        Some(self.metatype_node(ty, span))
    }

    fn metatype_node(&mut self, ty: Ty, span: Span) -> Node {
        let ty = self.open_holes(ty, span);
        Node::new(ty.metatype(), span, move |solver| Expr::metatype(solver.resolve(ty), span))
    }

    fn local_type(&self, id: LocalId) -> Ty {
        self.open_locals.iter().rfind(|local| local.0 == id).map_or(self.p.locals[id].ty, |local| local.1)
    }

    fn local(&mut self, id: LocalId, span: Span) -> Node {
        self.p.locals[id].is_named = true;
        let declared = self.local_type(id);
        if declared.has_error() {
            self.give_up();
        }
        let mut ty = declared;
        if self.p.locals[id].is_implicitly_unwrapped {
            ty = self.fresh();
            self.add(Kind::MaybeUnwrap { optional: declared, result: ty }, &Site::new(span, Purpose::Other));
        }
        Node::new(ty, span, move |solver| {
            let value = Expr { kind: ExprKind::Local(id), ty: solver.resolve(declared), span };
            solver.forced_if_needed(value, ty)
        })
    }

    /// A name or member, with the arguments if it is called; or a call of anything else.
    pub(super) fn reference(
        &mut self,
        callee: &ast::Expr,
        args: Option<&[ast::Arg]>,
        span: Span,
        scope: &Scope,
        chain: &mut Chain,
    ) -> Node {
        if let Some(args) = args
            && let Some(ty) = self.type_node(callee, scope)
        {
            let args = self.arguments(args, scope);
            return self.coerced_literal(&ty, &args).unwrap_or_else(|| self.call_value(ty, args, span, scope));
        }
        let usage = |this: &mut Self, name: &NameRef, source: Source| {
            let args = args.map(|args| this.arguments(args, scope));
            this.usage_of(name, source, args, span, scope)
        };
        let value = match &*callee.kind {
            Syntax::Name(name) => return self.bare_name(name, args, span, scope),
            Syntax::ImplicitMember(name) => {
                let context = self.flexible();
                chain.dot = Some(context);
                let usage = usage(self, name, Source::Dot(context));
                return self.use_node(usage, None, Dispatch::Normal);
            }
            Syntax::Member(base, name) if name.ident.name == "self" => self.link(base, scope, chain),
            Syntax::Member(base, name) => {
                if let Some(module) = self.p.as_module(base, scope) {
                    let decls: Vec<_> = self
                        .p
                        .module_members(module, name.ident)
                        .iter()
                        .filter_map(|entity| entity.as_decl())
                        .collect();
                    if decls.is_empty() {
                        return self.rejected(Diagnostic::error(
                            name.ident.span,
                            format!("module '{module}' has no member named '{}'", name.ident.name),
                        ));
                    }
                    let usage = usage(self, name, Source::Decls(decls));
                    return self.use_node(usage, None, Dispatch::Normal);
                }
                let (receiver, dispatch) = self.receiver(base, scope, chain);
                let is_on_self = dispatch == Dispatch::Super
                    || matches!(&*base.kind, Syntax::Name(name) if name.ident.name == "self");
                if name.ident.name == "init" && is_on_self && self.head(receiver.ty).instance().is_none() {
                    let usage = usage(self, name, Source::Member(receiver.ty.metatype()));
                    chain.is_delegation = true;
                    return self.delegation(usage, dispatch, chain.is_forced);
                }
                let usage = usage(self, name, Source::Member(receiver.ty));
                return self.use_node(usage, Some(receiver), dispatch);
            }
            _ => self.link(callee, scope, chain),
        };
        match args {
            Some(args) => {
                let args = self.arguments(args, scope);
                self.call_value(value, args, span, scope)
            }
            None => value,
        }
    }

    fn usage_of(
        &mut self,
        name: &NameRef,
        source: Source,
        args: Option<Vec<Argument>>,
        span: Span,
        scope: &Scope,
    ) -> Use {
        if let Some(arg) = name.generic_args.first() {
            self.reject(
                Diagnostic::error(arg.span, "only a type takes generic arguments")
                    .with_help("let the arguments or an annotation settle them"),
            );
        }
        let args = args.map(Rc::from);
        let is_function = |&decl: &DeclId| matches!(self.p.decls[decl].decl.kind, DeclKind::Func);
        let names_function = match &source {
            Source::Decls(decls) => decls.iter().all(is_function),
            Source::Operator { .. } => true,
            _ => name.ident.name == "init" || name.labels.is_some(),
        };
        let result = if args.is_none() && names_function { self.flexible() } else { self.fresh() };
        Use { name: name.ident, source, args, labels: name.labels.clone(), result, scope: scope.clone(), span }
    }

    fn receiver(&mut self, base: &ast::Expr, scope: &Scope, chain: &mut Chain) -> (Node, Dispatch) {
        if !matches!(*base.kind, Syntax::Super) {
            return (self.link(base, scope, chain), Dispatch::Normal);
        }
        let class = scope.enclosing_type().and_then(|id| self.p.declared_superclass(id));
        let node = match (class, scope.local("self".into())) {
            (Some(class), Some(this)) => {
                let this = self.local(this, base.span);
                let class = if self.head(this.ty).instance().is_some() { class.metatype() } else { class };
                self.converted(this, class, Purpose::Other)
            }
            _ => self.rejected(Diagnostic::error(base.span, "'super' can only be used in a member of a subclass")),
        };
        (node, Dispatch::Super)
    }

    fn delegation(&mut self, usage: Use, dispatch: Dispatch, is_forced: bool) -> Node {
        let (span, scope) = (usage.span, usage.scope.clone());
        let routine = scope.routine();
        let (RoutineKind::Initializer, Some(this), true) =
            (routine.kind, scope.local("self".into()), usage.args.is_some())
        else {
            return self.rejected(Diagnostic::error(
                span,
                "an initializer can only be called on 'self' or 'super' from another initializer",
            ));
        };
        if dispatch == Dispatch::Super {
            routine.calls_super_init.set(true)
        } else {
            routine.calls_self_init.set(true)
        }
        let can_fail = is_forced
            || routine.decl.is_some_and(|decl| matches!(self.p.decl(decl).kind, DeclKind::Init { is_failable: true }));
        let made = self.use_node(usage, None, dispatch);
        Node::new(Ty::void(), span, move |solver| {
            let ExprKind::Call(mut call) = solver.build(&made).kind else { return Expr::error(span) };
            let is_failable = matches!(solver.p.decl(call.callee.decl).kind, DeclKind::Init { is_failable: true });
            if is_failable && !can_fail && !solver.p.signature(call.callee.decl).is_implicitly_unwrapped {
                let error = Diagnostic::error(span, "an initializer that cannot fail cannot delegate to one that can");
                solver.p.report(error.with_help("declare this one as 'init?'"));
            }
            call.receiver = Some(solver.p.local_expr(this, span));
            Expr { kind: ExprKind::Delegate(call), ty: Ty::void(), span }
        })
    }

    pub(super) fn subscript(
        &mut self,
        base: &ast::Expr,
        args: &[ast::Arg],
        span: Span,
        scope: &Scope,
        chain: &mut Chain,
    ) -> Node {
        let (receiver, dispatch) = self.receiver(base, scope, chain);
        let name = At(Span { start: base.span.end.min(span.end), ..span }).ident("subscript");
        let args = self.arguments(args, scope);
        let usage = self.usage_of(&name.into(), Source::Member(receiver.ty), Some(args), span, scope);
        self.use_node(usage, Some(receiver), dispatch)
    }

    fn call_value(&mut self, callee: Node, args: Vec<Argument>, span: Span, scope: &Scope) -> Node {
        self.expect_call(callee.ty);
        let name = At(callee.span).ident("init");
        let usage = Use {
            name,
            source: Source::Value(callee.ty),
            args: Some(args.into()),
            labels: None,
            result: self.fresh(),
            scope: scope.clone(),
            span,
        };
        self.use_node(usage, Some(callee), Dispatch::Normal)
    }

    pub(super) fn use_node(&mut self, usage: Use, receiver: Option<Node>, dispatch: Dispatch) -> Node {
        let (result, span, site) = (usage.result, usage.span, Site::new(usage.name.span, Purpose::Other));
        let id = self.add(Kind::Use(Rc::new(usage)), &site);
        Node::new(result, span, move |solver| {
            let receiver = receiver.as_ref().map(|receiver| solver.build(receiver));
            solver.build_use(id, receiver, dispatch)
        })
    }

    /// Whether a value of the type might be called.
    fn is_callable(&mut self, ty: Ty, from: Span) -> bool {
        match self.unwrapped(ty).kind() {
            TyKind::Function(_) | TyKind::Metatype(_) | TyKind::Var(_) | TyKind::Error => true,
            _ => ["callAsFunction", "dynamicallyCall"]
                .into_iter()
                .any(|name| !self.p.members(self.head(ty), name.into(), from, self.context).is_empty()),
        }
    }

    /// Whether a call with these labels could be meant for this, rather than for something further out.
    fn could_take(&mut self, meaning: &Meaning, args: &[Argument], from: Span) -> bool {
        match meaning {
            Meaning::Local(id) => self.is_callable(self.local_type(*id), from),
            Meaning::Decls(decls) | Meaning::Members { decls, .. } => {
                decls.iter().any(|&decl| match self.p.decl(decl).kind {
                    DeclKind::Var(_) => {
                        !matches!(self.p.decls[decl].signature, crate::declare::Lazy::InProgress) && {
                            let ty = self.p.signature(decl).result;
                            self.is_callable(ty, from)
                        }
                    }
                    _ => match_arguments(&self.p.shapes(decl), args, |at| self.takes_closure(decl, at)).is_ok(),
                })
            }
            Meaning::LocalProperty { .. } | Meaning::Type => true,
        }
    }

    fn bare_name(&mut self, name: &NameRef, args: Option<&[ast::Arg]>, span: Span, scope: &Scope) -> Node {
        let (ident, args) = (name.ident, args.map(|args| self.arguments(args, scope)));
        if crate::declare::is_operator_name(ident.name) {
            let source =
                Source::Operator { fixity: None, free: self.free_operators(ident, scope), is_arithmetic: false };
            let usage = self.usage_of(name, source, args, span, scope);
            return self.use_node(usage, None, Dispatch::Normal);
        }
        let mut meanings = Vec::new();
        self.p.lookup(ident.name, ident.span, scope, |p, found| {
            meanings.push(p.meaning(found, ident.span));
            args.is_none().then_some(())
        });

        let fitting = meanings.iter().position(|meaning| {
            meanings.len() > 1 && self.could_take(meaning, args.as_deref().unwrap_or_default(), ident.span)
        });
        let value = match meanings.get(fitting.unwrap_or(0)).cloned() {
            Some(Meaning::Local(id)) => self.local(id, ident.span),
            Some(Meaning::LocalProperty { getter, setter }) => {
                let mut reference = |decl| DeclRef { decl, subst: self.p.identity_subst(decl) };
                let (getter, setter) = (reference(getter), setter.map(reference));
                Node::ready(Expr {
                    ty: self.p.signature(getter.decl).result,
                    kind: ExprKind::LocalProperty { getter, setter },
                    span: ident.span,
                })
            }
            Some(Meaning::Decls(decls)) => {
                let usage = self.usage_of(name, Source::Decls(decls), args, span, scope);
                return self.use_node(usage, None, Dispatch::Normal);
            }
            Some(Meaning::Members { owner, is_innermost, .. }) => {
                let receiver = match scope.local("self".into()).filter(|_| is_innermost) {
                    Some(this) => self.local(this, ident.span),
                    None => self.metatype_node(owner, ident.span),
                };
                let usage = self.usage_of(name, Source::Member(receiver.ty), args, span, scope);
                return self.use_node(usage, Some(receiver), Dispatch::Normal);
            }
            Some(Meaning::Type) | None => {
                let error = self.p.unknown_name("", ident.name, ident.span, scope);
                return self.rejected(error);
            }
        };
        match args {
            Some(args) => self.call_value(value, args, span, scope),
            None => value,
        }
    }
}
