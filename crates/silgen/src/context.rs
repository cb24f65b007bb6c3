//! What every function of the module shares.

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{DeclId, DeclKind, Modifiers, NominalId, NominalKind, Program, Throws, Ty, TyKind};
use tcc_sil::{Block, Cfg, Function, GlobalId, Module, ObjectId, Terminator};

use crate::{
    Options, captures::Captures, dispatch::Dispatchers, instances::Instances, objects::Objects, storage::GlobalKey,
    types::LoweredTypes,
};

/// How deeply a specialized type may nest.
pub(crate) const MAX_TYPE_DEPTH: u32 = 64;

pub(crate) struct Context<'p> {
    pub program: &'p mut Program,
    pub options: Options,
    pub module: Module,
    pub errors: Vec<Diagnostic>,
    pub types: LoweredTypes,
    pub objects: Objects,
    pub instances: Instances,
    pub dispatchers: Dispatchers,
    pub captures: Captures,
    pub globals: FxHashMap<GlobalKey, GlobalId>,
    pub classes: UserClasses,
    pub cause: Cause,
}

/// Why the code now being lowered is needed.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    /// The nearest place in the user's code that leads to it.
    pub site: Span,
    /// The object of the nearest dispatcher arm that leads to it.
    pub object: Option<ObjectId>,
}

/// Facts about the user's classes that let most programs do without some machinery.
pub(crate) struct UserClasses {
    /// Without one, no program can tell when a value dies.
    pub exist: bool,
    /// Whether an object with a `deinit` might be dropped before it is fully initialized.
    pub may_be_abandoned: bool,
    overridden: FxHashSet<DeclId>,
}

impl UserClasses {
    fn survey(program: &mut Program) -> Self {
        let is_class = |program: &Program, id| program.nominal(id).kind == NominalKind::Class;
        let exist = program.user_nominals().into_iter().any(|id| is_class(program, id));
        let (mut has_deinit, mut has_failing_init) = (false, false);
        let mut overridden = FxHashSet::default();
        for (id, _) in program.user_bodies() {
            let decl = program.decl(id);
            if !decl.owner.is_some_and(|owner| is_class(program, owner)) {
                continue;
            }
            match decl.kind {
                DeclKind::Deinit => has_deinit = true,
                DeclKind::Init { is_failable } => {
                    has_failing_init |= is_failable || program.signature(id).throws != Throws::No;
                }
                _ if decl.attributes.is(Modifiers::OVERRIDE) => overridden.extend(program.overridden(id)),
                _ => {}
            }
        }
        Self { exist, may_be_abandoned: has_deinit && has_failing_init, overridden }
    }
}

impl<'p> Context<'p> {
    pub fn new(program: &'p mut Program, options: Options) -> Self {
        Self {
            classes: UserClasses::survey(program),
            program,
            options,
            module: Module::default(),
            errors: Vec::new(),
            types: LoweredTypes::default(),
            objects: Objects::default(),
            instances: Instances::default(),
            dispatchers: Dispatchers::default(),
            captures: Captures::default(),
            globals: FxHashMap::default(),
            cause: Cause { site: Span::NONE, object: None },
        }
    }

    pub fn finish(mut self) -> Result<Module, Vec<Diagnostic>> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        self.mark_observed_objects();
        self.module.functions.values_mut().for_each(tidy);
        Ok(self.module)
    }

    /// Whether the type is small enough to specialize for. If not, lowering ends with an error.
    pub fn check_depth(&mut self, ty: Ty) -> bool {
        let fits = ty.depth() <= MAX_TYPE_DEPTH;
        if !fits && self.errors.is_empty() {
            let site = self.cause.site;
            self.errors.push(
                Diagnostic::unsupported(site, format_args!("a type that nests more than {MAX_TYPE_DEPTH} deep"))
                    .with_label(site, "generic recursion that never stops creating new types leads to one")
                    .with_help("pass the growing value as an existential, such as 'any P', or as an indirect enum"),
            );
        }
        fits
    }

    pub fn library_type(&mut self, path: &str) -> Ty {
        Ty::nominal(self.program.library_type(path), [])
    }

    /// The generic arguments of `ty`, if it is the library's type of this name.
    pub fn library_arguments(&self, ty: Ty, name: &str) -> Option<&'static [Ty]> {
        let (id, arguments) = ty.as_nominal()?;
        let nominal = self.program.nominal(id);
        (nominal.name == name && nominal.parent.is_none() && !nominal.span.is_user()).then_some(arguments)
    }

    pub fn is_library_type(&self, ty: Ty, name: &str) -> bool {
        self.library_arguments(ty, name).is_some()
    }

    pub fn any_error(&mut self) -> Ty {
        let protocols = vec![self.program.library_type("Error")];
        Ty::new(TyKind::Existential(tcc_sema::Bounds { protocols, ..Default::default() }))
    }

    pub fn nominal_kind(&self, ty: Ty) -> Option<NominalKind> {
        ty.as_nominal().map(|(id, _)| self.program.nominal(id).kind)
    }

    pub fn is_class(&self, ty: Ty) -> bool {
        self.nominal_kind(ty) == Some(NominalKind::Class)
    }

    /// Whether a value of the type may be of some other type at run time.
    pub fn is_dynamic(&mut self, ty: Ty) -> bool {
        match ty.kind() {
            TyKind::Existential(_) => true,
            TyKind::Metatype(instance) => self.is_dynamic(*instance),
            TyKind::Nominal(id, _) => self.is_class(ty) && self.program.has_subclasses(*id),
            _ => false,
        }
    }

    /// The class and then each of its superclasses.
    pub fn lineage(&mut self, class: Ty) -> Vec<Ty> {
        std::iter::successors(Some(class), |&class| self.program.superclass(class)).collect()
    }

    pub fn inherits(&mut self, class: Ty, ancestor: Ty) -> bool {
        self.is_class(class) && self.lineage(class).contains(&ancestor)
    }

    /// Whether a subclass may run other code for this member.
    pub fn may_be_overridden(&self, member: DeclId) -> bool {
        let decl = self.program.decl(member);
        decl.is_overridable && (!decl.span.is_user() || self.classes.overridden.contains(&member))
    }
}

pub(crate) fn nominal_of(ty: Ty) -> NominalId {
    ty.as_nominal().expect("a struct, enum or class").0
}

/// Drops the blocks that nothing reaches and puts the rest in reading order.
fn tidy(function: &mut Function) {
    if function.blocks.len() == 1 {
        return;
    }
    if let Terminator::SwitchObject { cases, default, .. } = &function.blocks[Block::ENTRY].terminator
        && let [(_, only)] = &cases[..]
        && function.blocks[default.target].terminator == Terminator::Unreachable
    {
        function.blocks[Block::ENTRY].terminator = Terminator::Jump(only.clone());
    }
    let cfg = Cfg::new(function);
    let mut old: Vec<_> = std::mem::take(&mut function.blocks).into_iter().map(|(_, data)| Some(data)).collect();
    for block in cfg.order() {
        let mut data = old[block.as_u32() as usize].take().expect("each block comes once in the order");
        for edge in data.terminator.edges_mut() {
            edge.target = Block::from_u32(cfg.position(edge.target) as u32);
        }
        function.blocks.push(data);
    }
}
