//! Everything known about one program, and what later stages may ask of it.

use std::{cmp::Ordering, ops::RangeInclusive, rc::Rc};

use cranelift_entity::PrimaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::{Diagnostic, FileId, Sources, Span, Symbol};
use tcc_syntax::{ast, outline::OutlinedFile};

use crate::{
    check::TopLevel,
    declare::*,
    infer::{Candidate, OperatorKey},
    scope::{Entities, Entity, Scope},
    typed::Body,
    *,
};

/// The library is loaded and checked as questions reach it, so most of them need `&mut self`.
pub struct Program {
    pub sources: Sources,
    /// Errors and warnings so far. Any met later, in the library, are faults of tcc's.
    pub diagnostics: Vec<Diagnostic>,

    pub(crate) nominals: PrimaryMap<NominalId, NominalInfo>,
    pub(crate) decls: PrimaryMap<DeclId, DeclInfo>,
    pub(crate) aliases: PrimaryMap<AliasId, Alias>,
    pub(crate) contexts: PrimaryMap<ContextId, Context>,
    pub(crate) locals: PrimaryMap<LocalId, Local>,
    pub(crate) param_names: PrimaryMap<GenericParam, Symbol>,
    pub(crate) primary_associated: FxHashMap<NominalId, Vec<Symbol>>,
    pub(crate) operators: Operators,
    pub(crate) bodies: FxHashMap<(DeclId, Part), Lazy<Option<Rc<Body>>>>,
    pub(crate) targets: u32,
    /// For each thing checked so far that can throw, the `E` of its `throws(E)`. A `do` looks at its own.
    pub(crate) thrown: Vec<Option<Ty>>,

    pub(crate) library: LibraryIndex,
    pub(crate) imports: Vec<&'static str>,
    pub(crate) optional_id: NominalId,
    pub(crate) array_id: NominalId,
    /// Whether the library is held to the rules that are otherwise checked only in the user's code.
    pub(crate) checks_library: bool,

    pub(crate) user_globals: FxHashMap<Symbol, Entities>,
    pub(crate) user_entities: Vec<Entity>,
    pub(crate) user_extensions: Vec<ContextId>,
    pub(crate) user_nominals: Vec<NominalId>,
    pub(crate) user_bodies: Vec<(DeclId, Part)>,
    /// Where the user has written a protocol as the type of a value, without `any`.
    pub(crate) bare_protocols: Vec<(NominalId, Span)>,
    /// For each piece of derived code, the name of the type that it is for.
    pub(crate) derived_files: FxHashMap<FileId, Span>,
    /// Derived members that use what the user wrote, and so may have errors.
    pub(crate) derived_coders: Vec<DeclId>,
    pub(crate) subclassed: FxHashSet<NominalId>,
    pub(crate) pending_wrappers: Vec<PendingWrapper>,
    pub(crate) top_level: TopLevel,

    pub(crate) member_cache: FxHashMap<(NominalId, Symbol), Rc<[DeclId]>>,
    pub(crate) conformance_cache: FxHashMap<(Ty, NominalId, ContextId), bool>,
    pub(crate) witness_cache: FxHashMap<DeclRef, DeclRef>,
    pub(crate) generic_witnesses: FxHashMap<(ContextId, DeclId), Option<DeclRef>>,
    pub(crate) overload_order: FxHashMap<(DeclId, DeclId, Vec<usize>), Ordering>,
    pub(crate) plain_operators: FxHashMap<OperatorKey, Option<Candidate>>,

    pub(crate) some_meaning: SomeMeaning,
    /// How many associated types are being inferred at once.
    pub(crate) inference_depth: u32,
    /// Where diagnostics go while an attempt that may be abandoned is under way.
    captured: Option<Vec<Diagnostic>>,
    reported: FxHashSet<(Span, String)>,
}

/// The modules that each import makes visible.
fn imported_modules(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "Swift" => Some(&[]),
        "Glibc" => Some(&["Glibc"]),
        "Foundation" | "FoundationEssentials" | "CoreFoundation" | "Dispatch" => Some(&["Foundation", "Glibc"]),
        _ => None,
    }
}

impl Program {
    /// Checks every declaration and body in the user's files, which `sources` holds in the same order.
    pub fn check(sources: Sources, files: Vec<Vec<ast::Stmt>>, library: &'static [OutlinedFile]) -> Self {
        let (mut imports, mut diagnostics) = (Vec::new(), Vec::new());
        for stmt in files.iter().flatten() {
            if let ast::StmtKind::Decl(ast::Decl { kind: ast::DeclKind::Import(module), .. }) = &*stmt.kind {
                match imported_modules(&module.name) {
                    Some(modules) => imports.extend(modules),
                    None => diagnostics
                        .push(Diagnostic::unsupported(module.span, format_args!("the module '{}'", module.name))),
                }
            }
        }
        let mut program = Self::new(sources, library, imports);
        // Without the module, most errors would be about its names.
        program.check_files(if diagnostics.is_empty() { &files } else { &[] });
        program.diagnostics.extend(diagnostics);
        program
    }

    fn new(mut sources: Sources, library: &'static [OutlinedFile], imports: Vec<&'static str>) -> Self {
        let library = LibraryIndex::new(library, &mut sources, |module| imports.contains(&module));
        let mut contexts = PrimaryMap::new();
        contexts.push(Context {
            kind: ContextKind::Module,
            parent: None,
            scope: Scope::root(ContextId::MODULE),
            span: Span::NONE,
            params: Vec::new(),
            generics: ast::Generics::default(),
            inherits: Vec::new(),
            implied: Vec::new(),
            requirements: Lazy::Unknown,
            environment: None,
            default_access: Access::Internal,
        });
        let nominals = PrimaryMap::new();
        let first = nominals.next_key();
        let mut program = Self {
            sources,
            diagnostics: Vec::new(),
            nominals,
            decls: PrimaryMap::new(),
            aliases: PrimaryMap::new(),
            contexts,
            locals: PrimaryMap::new(),
            param_names: PrimaryMap::new(),
            primary_associated: FxHashMap::default(),
            operators: Operators::default(),
            bodies: FxHashMap::default(),
            targets: 0,
            thrown: Vec::new(),
            library,
            imports,
            optional_id: first,
            array_id: first,
            checks_library: false,
            user_globals: FxHashMap::default(),
            user_entities: Vec::new(),
            user_extensions: Vec::new(),
            user_nominals: Vec::new(),
            user_bodies: Vec::new(),
            bare_protocols: Vec::new(),
            derived_files: FxHashMap::default(),
            derived_coders: Vec::new(),
            subclassed: FxHashSet::default(),
            pending_wrappers: Vec::new(),
            top_level: TopLevel::default(),
            member_cache: FxHashMap::default(),
            conformance_cache: FxHashMap::default(),
            witness_cache: FxHashMap::default(),
            generic_witnesses: FxHashMap::default(),
            overload_order: FxHashMap::default(),
            plain_operators: FxHashMap::default(),
            some_meaning: SomeMeaning::Nothing,
            inference_depth: 0,
            captured: None,
            reported: FxHashSet::default(),
        };
        (program.optional_id, program.array_id) = (program.library_type("Optional"), program.library_type("Array"));
        program
    }

    /// Checks all of the library that the program imports, and gives each of its bodies.
    pub fn check_library(&mut self) -> Vec<(DeclId, Part)> {
        self.checks_library = true;
        self.load_whole_library();
        for id in self.nominals.keys().filter(|&id| !self.nominal(id).span.is_user()).collect::<Vec<_>>() {
            self.validate_nominal(id);
            for extension in self.nominals[id].extensions.clone() {
                self.validate_conformances(extension);
            }
        }
        let decls: Vec<_> =
            self.decls.keys().filter(|&id| !self.decl(id).span.is_user() && !self.decl(id).is_local).collect();
        decls.iter().for_each(|&id| self.validate(Entity::Decl(id)));
        decls.into_iter().flat_map(|id| self.parts(id).into_iter().map(move |part| (id, part))).collect()
    }

    pub(crate) fn report(&mut self, mut diagnostic: Diagnostic) {
        if let Some(&owner) = self.derived_files.get(&diagnostic.span.file).filter(|owner| owner.is_user()) {
            let message = format!("cannot derive a member of '{}'", self.sources.text(owner));
            diagnostic = Diagnostic::error(owner, message).with_help(diagnostic.message);
        }
        match &mut self.captured {
            Some(captured) => captured.push(diagnostic),
            None if self.reported.insert((diagnostic.span, diagnostic.message.clone())) => {
                self.diagnostics.push(diagnostic)
            }
            None => {}
        }
    }

    pub(crate) fn report_any(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().chain(self.captured.iter().flatten()).any(Diagnostic::is_error)
    }

    /// Hands back what the work reports, for the caller to pass on or drop.
    pub(crate) fn capturing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Diagnostic>) {
        let outer = self.captured.replace(Vec::new());
        let result = work(self);
        (result, std::mem::replace(&mut self.captured, outer).unwrap_or_default())
    }

    pub(crate) fn silently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.capturing(work).0
    }

    /// For work that is done only once, whose errors must not be lost with an abandoned attempt.
    pub(crate) fn aloud<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.captured.take();
        let result = work(self);
        self.captured = outer;
        result
    }

    /// The top-level code, or the call of `@main`'s `main()`. It may throw.
    pub fn main(&self) -> Rc<Body> {
        self.top_level.body.clone().expect("made when the program was checked")
    }

    /// Every body that the user wrote other than `main`, closures and local functions, in source order.
    pub fn user_bodies(&self) -> Vec<(DeclId, Part)> {
        let mut bodies = self.user_bodies.clone();
        bodies.sort_by_key(|&(decl, _)| self.decls[decl].decl.span);
        bodies
    }

    pub fn user_nominals(&self) -> Vec<NominalId> {
        self.user_nominals.clone()
    }

    pub fn nominal(&self, id: NominalId) -> Rc<Nominal> {
        self.nominals[id].nominal.clone()
    }

    pub fn decl(&self, id: DeclId) -> Rc<Decl> {
        self.decls[id].decl.clone()
    }

    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id]
    }

    pub fn param_name(&self, param: GenericParam) -> Symbol {
        self.param_names[param]
    }

    /// Whether a use of the declaration needs types for any generic parameter.
    pub fn is_generic(&mut self, id: DeclId) -> bool {
        !self.identity_subst(id).is_empty()
    }

    /// A struct's or class's own stored instance properties, in order.
    pub fn fields(&mut self, id: NominalId) -> Rc<[DeclId]> {
        self.nominals[id].fields[..].into()
    }

    pub fn cases(&mut self, id: NominalId) -> Rc<[DeclId]> {
        self.nominals[id].cases[..].into()
    }

    /// The payload of a case of an enum type: `Void`, one type or a labelled tuple.
    pub fn payload(&mut self, ty: Ty, case: u32) -> Ty {
        let payload = self.payload_as_written(ty, case);
        if ty.is_abstract() { payload } else { self.substitute(payload, &Subst::default()) }
    }

    pub(crate) fn payload_as_written(&mut self, ty: Ty, case: u32) -> Ty {
        let Some((id, _)) = ty.as_nominal() else { return Ty::error() };
        let signature = self.signature(self.nominals[id].cases[case as usize]);
        let written = Ty::tuple(signature.params.iter().map(|param| (param.label, param.ty.ty)).collect());
        self.apply(written, &self.type_subst(ty))
    }

    /// Replaces generic parameters, then resolves associated and opaque types.
    pub fn substitute(&mut self, ty: Ty, subst: &Subst) -> Ty {
        let applied = self.apply(ty, subst);
        self.revealed(applied)
    }

    fn revealed(&mut self, ty: Ty) -> Ty {
        if !ty.is_abstract() {
            return ty;
        }
        let inner = ty.map_children(|child| self.revealed(child));
        let next = match inner.kind() {
            TyKind::Member(base, name) => self.project(*base, *name),
            TyKind::Opaque(decl, args) => {
                for part in self.parts(*decl) {
                    self.body(*decl, part);
                }
                let underlying = self.decls[*decl].opaque.as_ref().and_then(|opaque| opaque.underlying);
                self.apply(underlying.unwrap_or_else(Ty::error), &self.opaque_subst(*decl, args))
            }
            _ => inner,
        };
        if next == inner { inner } else { self.revealed(next) }
    }

    /// The library's only global function of this name, with types for its generic parameters in order.
    pub fn library_function(&mut self, name: &str, args: &[Ty]) -> DeclRef {
        let decl = self.library_globals(name.into()).iter().find_map(|entity| entity.as_decl());
        let decl = decl.unwrap_or_else(|| panic!("the library has no function {name}"));
        DeclRef { decl, subst: self.signature(decl).generics.iter().copied().zip(args.iter().copied()).collect() }
    }

    /// The only requirement of this base name in a library protocol, for a conforming type.
    pub fn library_requirement(&mut self, protocol: &str, name: &str, ty: Ty) -> DeclRef {
        let id = self.library_type(protocol);
        let decl = self.own_decls(id, name.into()).into_iter().find(|&decl| self.decls[decl].decl.is_requirement);
        DeclRef {
            decl: decl.unwrap_or_else(|| panic!("{protocol} does not require {name}")),
            subst: self.owner_subst(id, ty),
        }
    }

    pub(crate) fn is_library_type(&self, id: NominalId, name: &str) -> bool {
        let nominal = &self.nominals[id].nominal;
        nominal.name == name && !nominal.span.is_user()
    }

    /// Whether it is a library type of one of these names.
    pub(crate) fn is_one_of(&self, ty: Ty, names: &[&str]) -> bool {
        ty.as_nominal().is_some_and(|(id, _)| names.iter().any(|name| self.is_library_type(id, name)))
    }

    /// A library type that is not generic.
    pub(crate) fn simple_type(&mut self, name: &str) -> Ty {
        Ty::nominal(self.library_type(name), [])
    }

    pub fn optional(&self, wrapped: Ty) -> Ty {
        Ty::nominal(self.optional_id, [wrapped])
    }

    /// The `T` of `T?`.
    pub fn wrapped(&self, ty: Ty) -> Option<Ty> {
        ty.as_nominal().filter(|nominal| nominal.0 == self.optional_id).map(|nominal| nominal.1[0])
    }

    pub(crate) fn array(&self, element: Ty) -> Ty {
        Ty::nominal(self.array_id, [element])
    }

    pub(crate) fn element_of_array(&self, ty: Ty) -> Option<Ty> {
        ty.as_nominal().filter(|nominal| nominal.0 == self.array_id).map(|nominal| nominal.1[0])
    }

    /// The values of a primitive integer type.
    pub fn integer_range(&self, ty: Ty) -> Option<RangeInclusive<i128>> {
        let (sign, bits) = self.primitive_name(ty)?.split_at_checked(1)?;
        let bits: u32 = bits.parse().ok()?;
        match sign {
            "i" => Some(-(1 << (bits - 1))..=(1 << (bits - 1)) - 1),
            "u" => Some(0..=(1 << bits) - 1),
            _ => None,
        }
    }

    /// An enum with no cases, such as `Never`.
    pub fn is_uninhabited(&mut self, ty: Ty) -> bool {
        ty.as_nominal().is_some_and(|(id, _)| {
            self.nominals[id].nominal.kind == NominalKind::Enum && self.nominals[id].cases.is_empty()
        })
    }
}
