//! The bodies of functions, initializers, accessors, initial values and default arguments.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast;

use crate::{
    AccessorKind, DeclId, DeclKind, LocalId, LocalKind, Modifiers, ParamTy, Part, Program, Signature, Throws, Ty,
    TyKind,
    compose::At,
    declare::{Lazy, SomeMeaning, Syntax, hole, throws_of},
    infer::Purpose,
    scope::{Routine, RoutineKind, Scope},
    typed::{Block, Body, Expr, ExprKind},
};

/// The parameters of a body, declared.
pub(super) struct Header {
    pub scope: Scope,
    pub receiver: Option<LocalId>,
    constructed_type: Option<LocalId>,
    pub params: Vec<LocalId>,
}

impl Header {
    pub(super) fn into_body(self, result: Ty, throws: bool, block: Block) -> Body {
        Body {
            receiver: self.receiver,
            constructed_type: self.constructed_type,
            params: self.params,
            result,
            throws,
            block,
        }
    }
}

impl Program {
    /// `None` for a part that the declaration lacks, a requirement, and a `@_builtin` or `@_extern` function.
    pub fn body(&mut self, decl: DeclId, part: Part) -> Option<Rc<Body>> {
        match self.bodies.get(&(decl, part)) {
            Some(Lazy::Known(body)) => return body.clone(),
            Some(_) => return None,
            None => {}
        }
        // An inferred type comes from a body, which must then be checked only once.
        if matches!(self.decls[decl].signature, Lazy::Unknown) {
            self.signature(decl);
            return self.body(decl, part);
        }
        self.bodies.insert((decl, part), Lazy::InProgress);
        let body =
            self.aloud(|this| this.with_some(SomeMeaning::Nothing, |this| this.check_body(decl, part))).map(Rc::new);
        self.bodies.insert((decl, part), Lazy::Known(body.clone()));
        body
    }

    /// The pieces of code that are written in a declaration.
    pub(crate) fn parts(&self, id: DeclId) -> Vec<Part> {
        let info = &self.decls[id];
        let defaults = (0..).zip(info.syntax.params()).filter(|(_, param)| param.default.is_some());
        let mut parts: Vec<_> = defaults.map(|(at, _)| Part::DefaultArgument(at)).collect();
        match &info.syntax {
            Syntax::Func(func) if func.body.is_some() => parts.push(Part::Main),
            Syntax::Var(binding, _) if binding.value.is_some() => parts.push(Part::InitialValue),
            _ => {}
        }
        let accessors = info.syntax.accessors().iter().filter(|accessor| accessor.body.is_some());
        parts.extend(accessors.map(|accessor| Part::Accessor(accessor.kind)));
        parts
    }

    pub(super) fn check_body(&mut self, id: DeclId, part: Part) -> Option<Body> {
        match (self.decls[id].syntax.clone(), part) {
            (Syntax::Func(func), Part::Main) => Some(self.function_body(id, func.body.as_ref()?)),
            (syntax, Part::Accessor(kind)) => {
                self.accessor_body(id, syntax.accessors().iter().find(|a| a.kind == kind)?)
            }
            (Syntax::Var(binding, path), Part::InitialValue) => self.initial_value(id, &binding, &path),
            (Syntax::MemberwiseInit, Part::Main) => Some(self.memberwise_body(id)),
            (Syntax::InheritedInit(base), Part::Main) => Some(self.inherited_body(id, base)),
            (_, Part::DefaultArgument(at)) => self.default_argument(id, at as usize),
            _ => None,
        }
    }

    /// Declares `self`; and the parameters, if a signature is given.
    pub(super) fn header(&mut self, id: DeclId, is_mutating: bool, signature: Option<&Signature>) -> Header {
        let (decl, context) = (self.decl(id), self.decls[id].context);
        let scope = self.contexts[context].scope.child();
        let plain = LocalKind::Param { is_escaping: true };
        let this = decl.owner.map(|owner| self.self_type(owner, context));
        let is_init = matches!(decl.kind, DeclKind::Init { .. });
        let receiver = this.map(|this| {
            let (ty, kind) = match decl.kind {
                DeclKind::Init { .. } => (this, if self.is_designated(id) { plain } else { LocalKind::Var }),
                _ if decl.is_static => (this.metatype(), plain),
                _ => (this, if is_mutating { LocalKind::InOut } else { plain }),
            };
            self.declare_self(ty, kind, decl.span, &scope)
        });
        let constructed_type =
            this.filter(|_| is_init).map(|this| self.add_local("Self".into(), decl.span, this.metatype(), plain));
        let syntax = self.decls[id].syntax.clone();
        let params = signature.into_iter().flat_map(|signature| &signature.params).enumerate().map(|(at, param)| {
            let written = syntax.params().get(at);
            let local = self.declare_param(
                written.map_or(At(decl.span).ident(param.name), |written| written.name),
                &param.ty,
                &scope,
            );
            self.locals[local].is_implicitly_unwrapped =
                written.is_some_and(|written| matches!(written.ty.ty.kind, ast::TypeKind::Unwrapped(_)));
            if written.is_some_and(|written| written.ty.is_consuming) {
                self.locals[local].kind = LocalKind::Var;
            }
            local
        });
        Header { params: params.collect(), scope, receiver, constructed_type }
    }

    /// Checks a block that gives a declaration's value, and learns what its `some` type hides.
    fn value_block(
        &mut self,
        id: DeclId,
        block: &ast::Block,
        header: &Scope,
        result: Ty,
        observed: Option<DeclId>,
    ) -> (Ty, Block) {
        fn unveiled(ty: Ty, id: DeclId) -> Ty {
            if matches!(ty.kind(), TyKind::Opaque(decl, _) if *decl == id) {
                hole()
            } else {
                ty.map_children(|child| unveiled(child, id))
            }
        }
        let wanted = if result.is_abstract() { unveiled(result, id) } else { result };
        let (scope, block) = self.routine_block(block, header, wanted, &|result| Routine {
            observed,
            ..Routine::new(RoutineKind::Function, Some(id), result)
        });
        let found = scope.routine().result.get();
        if wanted != result {
            self.reveal(id, result, found, block.span);
        }
        (found, block)
    }

    fn reveal(&mut self, id: DeclId, declared: Ty, found: Ty, span: Span) {
        if !matches!(declared.kind(), TyKind::Opaque(decl, _) if *decl == id) {
            let mut parts = found.children().into_iter();
            return declared
                .for_each_child(|child| self.reveal(id, child, parts.next().unwrap_or_else(Ty::error), span));
        }
        if found.mentions(&mut |part| matches!(part.kind(), TyKind::Opaque(decl, _) if *decl == id)) {
            return self.report(Diagnostic::error(span, "the type behind 'some' is defined only in terms of itself"));
        }
        let (context, opaque) = (self.decls[id].context, self.decls[id].opaque.as_mut().expect("the type is opaque"));
        opaque.underlying = Some(found);
        let requirements: Vec<_> = crate::declare::Requirement::of_bounds(found, &opaque.bounds).collect();
        if let Some(unmet) =
            requirements.iter().find(|requirement| !self.holds(requirement, &crate::Subst::default(), context))
        {
            self.report(Diagnostic::error(
                span,
                format!("{}, as the result type requires", self.describe_unmet(unmet)),
            ));
        }
    }

    fn function_body(&mut self, id: DeclId, block: &ast::Block) -> Body {
        let (decl, signature) = (self.decl(id), self.signature(id));
        let header = self.header(id, decl.attributes.is(Modifiers::MUTATING), Some(&signature));
        let throws = signature.throws != Throws::No;
        if !matches!(decl.kind, DeclKind::Init { .. }) {
            let (result, block) = self.value_block(id, block, &header.scope, signature.result, None);
            return header.into_body(result, throws, block);
        }
        self.initializer_body(id, block, header, throws)
    }

    fn accessor_body(&mut self, id: DeclId, accessor: &ast::Accessor) -> Option<Body> {
        let (decl, block) = (self.decl(id), accessor.body.as_ref()?);
        let storage = decl.storage()?;
        let is_inferred = matches!(self.decls[id].signature, Lazy::InProgress);
        let signature = if is_inferred { Rc::new(Signature::of_value(hole())) } else { self.signature(id) };
        let is_mutating = match accessor.kind {
            AccessorKind::Get => storage.has_mutating_getter,
            _ => storage.has_mutating_setter && !accessor.modifiers.contains(Modifiers::NONMUTATING),
        };
        let mut header = self.header(id, is_mutating, Some(&signature));
        let value_name = match accessor.kind {
            AccessorKind::Set | AccessorKind::WillSet => Some("newValue"),
            AccessorKind::DidSet => Some("oldValue"),
            _ => None,
        };
        if let Some(name) = value_name {
            let name = accessor.param.unwrap_or(At(decl.span).ident(name));
            let value = self.declare_param(name, &ParamTy::plain(signature.result), &header.scope);
            self.locals[value].is_implicitly_unwrapped = signature.is_implicitly_unwrapped;
            header.params.insert(0, value);
        }
        let result = match accessor.kind {
            AccessorKind::Get | AccessorKind::Take => signature.result,
            AccessorKind::Address => Ty::nominal(self.library_type("UnsafeMutablePointer"), [signature.result]),
            _ => Ty::void(),
        };
        let observed = matches!(accessor.kind, AccessorKind::WillSet | AccessorKind::DidSet).then_some(id);
        let (result, block) = self.value_block(id, block, &header.scope, result, observed);
        if accessor.kind == AccessorKind::DidSet && accessor.param.is_none() && !self.locals[header.params[0]].is_named
        {
            header.params.remove(0);
        }
        Some(header.into_body(result, throws_of(&accessor.throws) != Throws::No, block))
    }

    fn bare_header(&self, id: DeclId) -> Header {
        Header { scope: self.default_argument_scope(id), receiver: None, constructed_type: None, params: Vec::new() }
    }

    pub(super) fn default_argument_scope(&self, id: DeclId) -> Scope {
        self.contexts[self.decls[id].context].scope.for_routine(Routine::new(
            RoutineKind::Function,
            Some(id),
            Ty::void(),
        ))
    }

    fn initial_value(&mut self, id: DeclId, binding: &ast::Binding, path: &[u32]) -> Option<Body> {
        let decl = self.decl(id);
        let storage = decl.storage().filter(|storage| storage.has_initial_value)?;
        let mut header = self.bare_header(id);
        if decl.attributes.is(Modifiers::LAZY) && !decl.is_static {
            header = self.header(id, storage.has_mutating_getter, None);
            header.scope = header.scope.for_routine(Routine::new(RoutineKind::Function, Some(id), Ty::void()));
        }
        let (scope, written) =
            (&header.scope, binding.value.clone().unwrap_or_else(|| At(decl.span).expr(ast::ExprKind::Nil)));
        let wanted = binding
            .annotation
            .as_ref()
            .map(|ty| self.with_some(SomeMeaning::Inferred, |this| this.resolve_with_holes(ty, scope)));
        let wanted = wanted.or((decl.attributes.ownership() == crate::Ownership::Weak).then(|| self.optional(hole())));
        let mut value = match wanted {
            Some(wanted) => self.check_as(&written, wanted, Purpose::Initialization, scope),
            None => self.inferred_value(&written, scope),
        };
        for &at in path {
            value = match value.ty.kind() {
                TyKind::Tuple(elements) if (at as usize) < elements.len() => {
                    value.wrapped_in(|whole| ExprKind::TupleElement(whole, at), elements[at as usize].1)
                }
                TyKind::Error => value,
                _ => {
                    self.report(Diagnostic::error(
                        binding.pattern.span,
                        format!("this pattern cannot match values of type '{}'", self.show(value.ty)),
                    ));
                    Expr::error(value.span)
                }
            };
        }
        Some(header.into_body(value.ty, false, Block { span: value.span, stmts: vec![value.into_return()] }))
    }

    fn default_argument(&mut self, id: DeclId, at: usize) -> Option<Body> {
        let (header, param) = (self.bare_header(id), self.signature(id).params.get(at)?.ty);
        let written = match self.decls[id].syntax.clone() {
            Syntax::InheritedInit(base) => return self.check_body(base, Part::DefaultArgument(at as u32)),
            Syntax::MemberwiseInit => {
                let field = self.memberwise_fields(id)[at];
                match self.decls[field].wrapped_property.clone() {
                    Some(wrapped) if wrapped.takes_value => wrapped.initial_value?,
                    _ if self.decl(field).attributes.is(Modifiers::LAZY) => At(Span::NONE).expr(ast::ExprKind::Nil),
                    _ => return self.check_body(field, Part::InitialValue),
                }
            }
            syntax => syntax.params().get(at)?.default.clone()?,
        };
        let value = match param.ty.as_function().filter(|_| param.is_autoclosure) {
            Some(function) => {
                let value = self.check_as(&written, function.result, Purpose::DefaultValue, &header.scope);
                let closure = self.thunk(&[], false, written.span, |_, _| value);
                self.coerce(closure, param.ty)
            }
            None => self.check_as(&written, param.ty, Purpose::DefaultValue, &header.scope),
        };
        Some(header.into_body(param.ty, false, Block { span: value.span, stmts: vec![value.into_return()] }))
    }
}
