//! Declarations, as later stages see them.

use std::rc::Rc;

use cranelift_entity::entity_impl;
use tcc_diagnostics::{Span, Symbol};
use tcc_syntax::ast::{self, DeclPrefix};
pub use tcc_syntax::ast::{Access, AccessorKind, Modifiers, NominalKind, Ownership};

use crate::{GenericParam, ParamTy, Subst, Ty, infer::Fixity};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NominalId(u32);
entity_impl!(NominalId, "nominal");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DeclId(u32);
entity_impl!(DeclId, "decl");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "local");

/// A declaration's attributes and modifiers.
#[derive(Clone, Debug, Default)]
pub struct Attributes(pub(crate) Rc<DeclPrefix>);

impl Attributes {
    fn find(&self, name: &str) -> Option<&ast::Attribute> {
        self.0.attributes.iter().find(|attribute| attribute.name.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The `x` of `@name("x")` or `@name(x)`.
    pub fn argument(&self, name: &str) -> Option<&str> {
        match &*self.find(name)?.args.first()?.value.kind {
            ast::ExprKind::String(text) => Some(text),
            ast::ExprKind::Name(name) => Some(name.ident.name.as_str()),
            _ => None,
        }
    }

    /// `@available(*, unavailable)`
    pub(crate) fn is_unavailable(&self) -> bool {
        self.0.attributes.iter().any(|attribute| attribute.name.name == "available" && !attribute.args.is_empty())
    }

    pub fn is(&self, modifier: Modifiers) -> bool {
        self.0.modifiers.intersects(modifier)
    }

    pub fn ownership(&self) -> Ownership {
        self.0.ownership
    }
}

/// A struct, enum, class or protocol.
#[derive(Debug)]
pub struct Nominal {
    pub kind: NominalKind,
    pub name: Symbol,
    pub span: Span,
    pub attributes: Attributes,
    /// The type that it is nested in.
    pub parent: Option<NominalId>,
    /// Every generic parameter in scope, those of outer declarations first. For a protocol, its `Self`.
    pub params: Vec<GenericParam>,
    /// How many of the last `params` are its own.
    pub own_params: usize,
}

/// A function, initializer, property, subscript, enum case, or global outside the top-level code.
#[derive(Debug)]
pub struct Decl {
    pub kind: DeclKind,
    /// `init`, `deinit` and `subscript` for those.
    pub name: Symbol,
    /// Of its name.
    pub span: Span,
    pub attributes: Attributes,
    /// The type or protocol that it, or the extension that holds it, belongs to.
    pub owner: Option<NominalId>,
    /// Whether its receiver is a metatype: true of initializers and cases too.
    pub is_static: bool,
    /// Declared in a protocol's own body, so [`crate::Program::witness`] has the code.
    pub is_requirement: bool,
    /// In the body of a class that is not final, and itself neither `final`, `static`, `private` nor a `let`.
    pub is_overridable: bool,
    /// Declared inside a body, whose locals and generic parameters it may use.
    pub is_local: bool,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    Func,
    Init {
        is_failable: bool,
    },
    Deinit,
    Var(Storage),
    Subscript(Storage),
    /// Its position among the enum's cases. Its signature's parameters are the payload.
    Case {
        index: u32,
        is_indirect: bool,
    },
}

/// How a property or subscript is read and written.
#[derive(Clone, Debug)]
pub struct Storage {
    /// Has memory of its own. Its accessors, if any, are observers. A `lazy` one has the modifier.
    pub is_stored: bool,
    /// A `var` with memory or a setter.
    pub is_settable: bool,
    /// Has a [`Part::InitialValue`]. An optional `var` with none written starts as `nil` all the same.
    pub has_initial_value: bool,
    pub accessors: Vec<AccessorKind>,
    /// Reading changes a value-type receiver, as `lazy` and `mutating get` do.
    pub has_mutating_getter: bool,
    /// Writing changes a value-type receiver: false for `nonmutating set`, and in a class.
    pub has_mutating_setter: bool,
    /// Where it may be assigned from.
    pub setter_access: Access,
}

impl Decl {
    pub(crate) fn fixity(&self) -> Fixity {
        Fixity::of(self.attributes.0.modifiers)
    }

    pub(crate) fn is_settable(&self) -> bool {
        self.storage().is_some_and(|storage| storage.is_settable)
    }

    pub fn storage(&self) -> Option<&Storage> {
        if let DeclKind::Var(storage) | DeclKind::Subscript(storage) = &self.kind { Some(storage) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throws {
    No,
    Yes,
    Rethrows,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub label: Option<Symbol>,
    pub name: Symbol,
    pub ty: ParamTy,
    pub has_default: bool,
}

/// A declaration's type, in terms of the generic parameters in its scope.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its own generic parameters, in the order written, then one for each `some P` parameter.
    pub generics: Vec<GenericParam>,
    pub params: Vec<Param>,
    /// For a property or subscript, whether its getter throws.
    pub throws: Throws,
    /// The type of a property or subscript. For an initializer or case, the type made: optional if it can fail.
    pub result: Ty,
    /// Declared `T!`.
    pub is_implicitly_unwrapped: bool,
    /// A class member declared to give `Self`; `result` has the class there.
    pub returns_self: bool,
}

/// A use of a declaration.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeclRef {
    pub decl: DeclId,
    /// For every generic parameter in its scope: its owner's (`Self`, for a protocol) and its own.
    /// A local function also gets those of the bodies around it.
    pub subst: Subst,
}

/// One piece of a declaration's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Of a function, initializer or `deinit`.
    Main,
    /// Its parameters are the subscript's, after the new (or, for `didSet`, old) value if it takes one.
    /// A `didSet` that never mentions the old value does not take it.
    Accessor(AccessorKind),
    /// Has a receiver only for a `lazy` property. That of `let (a, b) = value` is run for each name.
    InitialValue,
    /// Has no receiver and no parameters.
    DefaultArgument(u32),
}

/// A variable or parameter.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Symbol,
    pub span: Span,
    pub ty: Ty,
    pub kind: LocalKind,
    pub ownership: Ownership,
    /// Declared at the top level of the main file: functions reach it without capturing it, and it never dies.
    pub is_global: bool,
    /// Declared `T!`.
    pub is_implicitly_unwrapped: bool,
    /// Some expression that has been checked names it.
    pub(crate) is_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    /// Bound to its value at once.
    Let,
    /// `let x: T`, assigned later.
    DeferredLet,
    /// Also `self` in an initializer of a value type or protocol extension, or in a convenience initializer.
    Var,
    /// Also `self` outside mutating methods.
    Param {
        /// False for a function that may not be kept.
        is_escaping: bool,
    },
    /// Also `self` in mutating methods.
    InOut,
}
