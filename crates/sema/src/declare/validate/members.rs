//! Where a function or property may stand, and what its signature may say.

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use crate::{DeclKind, Modifiers, NominalKind, Ownership, Program, Throws, declare::*};

impl Program {
    pub(crate) fn check_ownership(&mut self, ownership: Ownership, ty: Ty, span: Span, context: ContextId) {
        if ownership == Ownership::Strong || ty.has_error() {
            return;
        }
        let object = self.library_type("AnyObject");
        if ownership == Ownership::Weak && self.wrapped(ty).is_none() {
            self.report(Diagnostic::error(
                span,
                format!("a weak variable must be optional, as in '{}?'", self.show(ty)),
            ));
        } else if !self.conforms_in(self.wrapped(ty).unwrap_or(ty), object, context) {
            self.report(Diagnostic::error(
                span,
                format!("'weak' and 'unowned' need a class or a class-bound protocol, not '{}'", self.show(ty)),
            ));
        }
    }

    /// Why a declaration cannot be where it is, or lacks what it needs there.
    pub(super) fn misplacement(&mut self, id: DeclId) -> Option<&'static str> {
        let (decl, info) = (self.decl(id), &self.decls[id]);
        let owner = decl.owner.map(|owner| self.nominal(owner));
        let kind = owner.as_ref().map(|owner| owner.kind);
        let in_extension = owner.is_some() && matches!(self.contexts[info.container].kind, ContextKind::Extension(_));
        let is_stored = decl.storage().is_some_and(|storage| storage.is_stored);
        let has_value = decl.storage().is_some_and(|storage| storage.has_initial_value);
        let has_body = if let Syntax::Func(func) = &info.syntax { Some(func.body.is_some()) } else { None };
        let accessors = info.syntax.accessors();
        let is_provided = !decl.span.is_user()
            && ["_builtin", "_extern", "_unsupported"].iter().any(|name| decl.attributes.has(name));
        let is = |modifier| decl.attributes.is(modifier);
        Some(match decl.kind {
            _ if is_provided => return None,
            _ if has_body == Some(false) && !decl.is_requirement => "this declaration needs a body",
            _ if decl.is_requirement && (has_body == Some(true) || is_stored) => {
                "a protocol's members have no bodies or values, and its properties need '{ get }' or '{ get set }'"
            }
            _ if decl.is_requirement && accessors.iter().any(|accessor| accessor.body.is_some()) => {
                "a protocol's accessors have no bodies; put the code in an extension"
            }
            _ if !decl.is_requirement && accessors.iter().any(|accessor| accessor.body.is_none()) => {
                "each accessor needs a body"
            }
            _ if decl.is_requirement && decl.attributes.0.access.is_some() => {
                "a protocol's members take no access modifiers"
            }
            _ if kind == Some(NominalKind::Class)
                && accessors.iter().any(|accessor| accessor.modifiers.contains(Modifiers::MUTATING)) =>
            {
                "a class's accessors cannot be 'mutating'"
            }
            DeclKind::Func if decl.attributes.has("escaping") || decl.attributes.has("autoclosure") => {
                "this attribute belongs on a parameter's type"
            }
            DeclKind::Var(_) if is_stored && is(Modifiers::CLASS) => {
                "a stored property cannot be a 'class' member; use 'static'"
            }
            DeclKind::Var(_) if decl.is_static && is(Modifiers::LAZY) => "a static property is lazy already",
            DeclKind::Var(_) if decl.attributes.has("discardableResult") => {
                "'@discardableResult' can only be put on a function"
            }
            DeclKind::Init { .. } | DeclKind::Subscript(_) if owner.is_none() => {
                "initializers and subscripts may only be declared within a type"
            }
            DeclKind::Deinit if kind != Some(NominalKind::Class) || in_extension => {
                "a deinitializer may only be declared within a class"
            }
            DeclKind::Init { .. } if in_extension && self.is_designated(id) => {
                "an initializer in an extension of a class must be 'convenience'"
            }
            DeclKind::Init { .. } if is(Modifiers::CONVENIENCE) && kind != Some(NominalKind::Class) => {
                "only a class has 'convenience' initializers"
            }
            _ if is(Modifiers::STATIC | Modifiers::CLASS) && owner.is_none() => {
                "static members may only be declared on a type"
            }
            _ if is(Modifiers::CLASS) && kind != Some(NominalKind::Class) => {
                "only a class has 'class' members; use 'static'"
            }
            _ if is(Modifiers::MUTATING) && (kind.is_none_or(|kind| kind == NominalKind::Class) || decl.is_static) => {
                "only an instance method of a value type can be 'mutating'"
            }
            DeclKind::Func if is_operator_name(decl.name) && owner.is_some() && !decl.is_static => {
                "an operator declared in a type must be 'static'"
            }

            DeclKind::Var(_) if is_stored && !decl.is_static && in_extension => {
                "an extension cannot have stored properties"
            }
            DeclKind::Var(_) if is_stored && !decl.is_static && kind == Some(NominalKind::Enum) => {
                "an enum cannot have stored properties"
            }
            DeclKind::Var(_)
                if is_stored
                    && decl.is_static
                    && decl.span.is_user()
                    && owner
                        .as_ref()
                        .is_some_and(|owner| owner.kind != NominalKind::Protocol && !owner.params.is_empty()) =>
            {
                "a generic type cannot have static stored properties"
            }
            DeclKind::Var(_)
                if is_stored && !has_value && (decl.is_static || owner.is_none() || is(Modifiers::LAZY)) =>
            {
                "this variable needs an initial value"
            }
            _ => return None,
        })
    }

    /// What is wrong with a function's parameters or generic parameters.
    pub(super) fn signature_error(&mut self, id: DeclId) -> Option<Diagnostic> {
        let (decl, signature) = (self.decl(id), self.signature(id));
        let Syntax::Func(func) = self.decls[id].syntax.clone() else { return None };
        if !decl.span.is_user() || signature.types().any(Ty::has_error) {
            return None;
        }
        for (written, param) in func.params.iter().zip(&signature.params) {
            let message = match &written.default {
                Some(_) if decl.is_requirement => "a protocol's requirements cannot have default arguments",
                Some(_) if param.ty.is_variadic => "a variadic parameter cannot have a default value",
                Some(_) if param.ty.is_inout => "an inout parameter cannot have a default value",
                _ if param.ty.is_autoclosure
                    && param.ty.ty.as_function().is_some_and(|function| !function.params.is_empty()) =>
                {
                    "an autoclosure takes no arguments"
                }
                _ if param.ty.ty.as_function().is_some() || param.ty.is_variadic => continue,
                _ if written.ty.is_escaping => {
                    "only a function type takes '@escaping'; an optional one can already escape"
                }
                _ if written.ty.is_autoclosure => "only a function type takes '@autoclosure'",
                _ => continue,
            };
            return Some(Diagnostic::error(written.name.span, message));
        }
        let mut can_throw = |ty: Ty| ty.as_function().is_some_and(|function| function.throws);
        let is_unary = decl.attributes.is(Modifiers::PREFIX | Modifiers::POSTFIX);
        let (message, help) = match func.kind {
            _ if signature.throws == Throws::Rethrows && !signature.types().any(|ty| ty.mentions(&mut can_throw)) => {
                ("a 'rethrows' function must take a function that can throw", "declare it 'throws'")
            }
            ast::FuncKind::Operator if func.params.len() != if is_unary { 1 } else { 2 } => (
                "an operator has two parameters, or one if it is marked 'prefix' or 'postfix'",
                "change the parameters or the modifier",
            ),
            _ => return self.unused_generic_param(id, &func),
        };
        Some(Diagnostic::error(decl.span, message).with_help(help))
    }

    fn unused_generic_param(&mut self, id: DeclId, func: &ast::Func) -> Option<Diagnostic> {
        // A same-type requirement, which a bound with generic arguments is too, may settle it.
        let requirements = self.own_requirements(self.decls[id].context);
        if requirements.iter().any(|requirement| !matches!(requirement, Requirement::Conforms(..))) {
            return None;
        }
        let signature = self.signature(id);
        let is_used = |param| signature.types().any(|ty| ty.mentions(&mut |part| part == Ty::param(param)));
        let ((name, _), _) =
            func.generics.params.iter().zip(&signature.generics).find(|(_, param)| !is_used(**param))?;
        let error = Diagnostic::error(name.span, format!("no call could settle the generic parameter '{name}'"));
        matches!(func.throws, ast::Throws::No | ast::Throws::Yes)
            .then(|| error.with_help(format!("use it in a parameter, such as '_: {name}.Type', or in the result")))
    }
}
