//! What later stages may ask. The library is loaded and checked as these questions reach it.
#![allow(unused_variables)]

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Sources, Symbol};
use tcc_syntax::{ast, outline::OutlinedFile};

use crate::{typed::Body, *};

pub struct Program {
    pub sources: Sources,
    /// Errors and warnings so far. Any met later, in the library, are faults of tcc's.
    pub diagnostics: Vec<Diagnostic>,
}

impl Program {
    /// Checks every declaration and body in the user's files, which `sources` holds in the same order.
    pub fn check(sources: Sources, files: Vec<Vec<ast::Stmt>>, library: &'static [OutlinedFile]) -> Self {
        todo!()
    }
    /// Checks all of the library, and gives each of its bodies.
    pub fn check_library(&mut self) -> Vec<(DeclId, Part)> {
        todo!()
    }
    /// The top-level code, or the call of `@main`'s `main()`. It may throw.
    pub fn main(&self) -> Rc<Body> {
        todo!()
    }
    /// Every body that the user wrote other than `main`, closures and local functions, in source order.
    pub fn user_bodies(&self) -> Vec<(DeclId, Part)> {
        todo!()
    }
    pub fn user_nominals(&self) -> Vec<NominalId> {
        todo!()
    }
    /// `None` for a part that the declaration lacks, a requirement, and a `@_builtin` or `@_extern` function.
    pub fn body(&mut self, decl: DeclId, part: Part) -> Option<Rc<Body>> {
        todo!()
    }
    pub fn nominal(&self, id: NominalId) -> Rc<Nominal> {
        todo!()
    }
    pub fn decl(&self, id: DeclId) -> Rc<Decl> {
        todo!()
    }
    pub fn local(&self, id: LocalId) -> &Local {
        todo!()
    }
    pub fn signature(&mut self, id: DeclId) -> Rc<Signature> {
        todo!()
    }
    /// Whether a use of the declaration needs types for any generic parameter.
    pub fn is_generic(&mut self, id: DeclId) -> bool {
        todo!()
    }
    /// A struct's or class's own stored instance properties, in order.
    pub fn fields(&mut self, id: NominalId) -> Rc<[DeclId]> {
        todo!()
    }
    pub fn cases(&mut self, id: NominalId) -> Rc<[DeclId]> {
        todo!()
    }
    /// The payload of a case of an enum type: `Void`, one type or a labelled tuple.
    pub fn payload(&mut self, ty: Ty, case: u32) -> Ty {
        todo!()
    }
    pub fn superclass(&mut self, class: Ty) -> Option<Ty> {
        todo!()
    }
    /// Whether any class, the user's or the library's, inherits from this one.
    pub fn has_subclasses(&mut self, class: NominalId) -> bool {
        todo!()
    }
    pub fn deinit(&mut self, class: NominalId) -> Option<DeclId> {
        todo!()
    }
    /// The arguments of a nominal type, as a substitution for its members.
    pub fn type_subst(&self, ty: Ty) -> Subst {
        todo!()
    }
    /// Replaces generic parameters, then resolves associated and opaque types.
    pub fn substitute(&mut self, ty: Ty, subst: &Subst) -> Ty {
        todo!()
    }
    /// Whether a concrete type conforms. Existentials do not, other than to `Error`, `AnyObject` and `Sendable`.
    pub fn conforms(&mut self, ty: Ty, protocol: NominalId) -> bool {
        todo!()
    }
    /// Whether a value of a concrete type other than an existential fits the bounds.
    pub fn satisfies(&mut self, ty: Ty, bounds: &Bounds) -> bool {
        todo!()
    }
    /// What implements a requirement whose substitution is concrete. It may be a stored property or enum case, be
    /// a superclass's or overridable, or neither throw, fail nor mutate where the requirement does.
    pub fn witness(&mut self, requirement: &DeclRef) -> DeclRef {
        todo!()
    }
    /// What an instance of exactly `class` runs for a member of a superclass: the last override, or the member itself.
    /// A class has an initializer of its own for each designated one that it inherits.
    pub fn implementation(&mut self, member: &DeclRef, class: Ty) -> DeclRef {
        todo!()
    }
    /// The member of a superclass that this one overrides. A property with only observers wraps that one.
    pub fn overridden(&mut self, member: DeclId) -> Option<DeclId> {
        todo!()
    }
    /// A type or protocol of the library, by a path such as `Unicode.Scalar`.
    pub fn library_type(&mut self, path: &str) -> NominalId {
        todo!()
    }
    /// The library's only global function of this name, with types for its generic parameters in order.
    pub fn library_function(&mut self, name: &str, args: &[Ty]) -> DeclRef {
        todo!()
    }
    /// The only requirement of this base name in a library protocol, for a conforming type.
    pub fn library_requirement(&mut self, protocol: &str, name: &str, ty: Ty) -> DeclRef {
        todo!()
    }
    pub fn optional(&self, wrapped: Ty) -> Ty {
        todo!()
    }
    /// The `T` of `T?`.
    pub fn wrapped(&self, ty: Ty) -> Option<Ty> {
        todo!()
    }
    /// An enum with no cases, such as `Never`.
    pub fn is_uninhabited(&mut self, ty: Ty) -> bool {
        todo!()
    }
    /// Whether code in `from` (the top level, if none) at `file` may use something of `decl`'s with that access.
    pub fn can_access(
        &self,
        decl: DeclId,
        access: Access,
        from: Option<DeclId>,
        file: tcc_diagnostics::FileId,
    ) -> bool {
        todo!()
    }
    /// A type as a programmer writes it: `[Int?]`.
    pub fn show(&self, ty: Ty) -> String {
        todo!()
    }
    /// A declaration's name with its labels: `insert(_:at:)`.
    pub fn full_name(&mut self, decl: DeclId) -> String {
        todo!()
    }
    pub fn param_name(&self, param: GenericParam) -> Symbol {
        todo!()
    }
}
