//! The functions that the module needs: their signatures, and the work list of those still without code.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sema::{
    AccessorKind, Attributes, DeclId, DeclKind, DeclRef, LocalKind, Modifiers, NominalKind, ParamTy, Part, Subst,
    Throws, Ty,
};
use tcc_sil::{Collecting, FuncId, Function, Inlining, Linkage, Role, Type};

use crate::{
    captures::Owner,
    closures::ClosureCode,
    context::{Cause, Context},
    emitter::Emitter,
    objects::ObjectKey,
};

/// A function with every generic parameter fixed.
///
/// Where `throws` is false for code that is declared to throw, the instance is *quiet*: it serves calls of a
/// `rethrows` function that cannot throw, and any error that would leave it is unreachable.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Instance {
    Main,
    /// For a class's designated initializer, this allocates the object too.
    Declared {
        callee: DeclRef,
        part: Part,
        throws: bool,
    },
    /// A designated initializer, given an object that may be of a subclass.
    Initializer {
        callee: DeclRef,
        throws: bool,
    },
    Closure {
        code: Rc<ClosureCode>,
        throws: bool,
    },
    /// Gives a global or static property its initial value.
    GlobalInitializer(DeclRef),
    /// Runs each `deinit` of an instance of exactly this class.
    Destructor(Ty),
}

/// The concrete signature of one part of a declaration. In SIL the parameters come first, then the receiver, then
/// a local function's captures.
pub(crate) struct Shape {
    pub params: Vec<ParamTy>,
    /// `None` too for a metatype that can only be one type.
    pub receiver: Option<ParamTy>,
    pub result: Ty,
    pub throws: Throws,
    /// For a struct's initializer that only stores its parameters, the parameter for each field.
    pub memberwise: Option<Vec<usize>>,
}

#[derive(Default)]
pub(crate) struct Instances {
    ids: FxHashMap<Instance, FuncId>,
    externals: FxHashMap<DeclRef, FuncId>,
    shapes: FxHashMap<(DeclRef, Part), Rc<Shape>>,
    name_counts: FxHashMap<String, u32>,
    /// Taken from the end, so that types that grow for ever are found before their siblings multiply.
    pending: Vec<(Instance, FuncId, Cause)>,
}

fn apply_attributes(function: &mut Function, attributes: &Attributes) {
    function.is_tailrec = attributes.has("tailrec");
    function.role = match attributes.argument("_collects") {
        Some("start") => Role::Collects(Collecting::Start),
        Some("add") => Role::Collects(Collecting::Add),
        Some("finish") => Role::Collects(Collecting::Finish),
        _ if attributes.has("_reallocates") => Role::Reallocates,
        _ if attributes.has("_unshares") => Role::Unshares,
        _ => function.role,
    };
    function.is_cold |= attributes.has("_cold");
    function.inlining = match attributes.argument("inline") {
        _ if attributes.has("_transparent") => Inlining::Mandatory,
        _ if attributes.has("_cold") => Inlining::Never,
        Some("never") => Inlining::Never,
        Some("__always") => Inlining::Always,
        _ => Inlining::Default,
    };
}

impl Context<'_> {
    pub fn request_roots(&mut self) {
        self.module.main = Some(self.request(Instance::Main));
        for (decl, part) in self.program.user_bodies() {
            if matches!(part, Part::Main | Part::Accessor(_))
                && self.is_wanted_uncalled(decl)
                && !self.program.is_generic(decl)
            {
                self.cause.site = self.program.decl(decl).span;
                let function = self.request_as_declared(DeclRef { decl, subst: Subst::default() }, part);
                if self.options.keep_user_functions {
                    self.module.functions[function].linkage = Linkage::Exported;
                }
            }
        }
    }

    /// A `@tailrec` function is lowered so that it is checked.
    pub fn is_wanted_uncalled(&self, decl: DeclId) -> bool {
        let decl = self.program.decl(decl);
        decl.span.is_user() && (self.options.keep_user_functions || decl.attributes.has("tailrec"))
    }

    pub fn request_as_declared(&mut self, callee: DeclRef, part: Part) -> FuncId {
        let throws = self.shape(&callee, part).throws != Throws::No;
        self.request(Instance::Declared { callee, part, throws })
    }

    pub fn request(&mut self, instance: Instance) -> FuncId {
        if let Some(&id) = self.instances.ids.get(&instance) {
            return id;
        }
        let function = self.declare(&instance);
        let id = self.add_function(function);
        self.instances.ids.insert(instance.clone(), id);
        self.instances.pending.push((instance, id, self.cause));
        id
    }

    /// Adds a function, with a number after its name if that is taken.
    pub fn add_function(&mut self, mut function: Function) -> FuncId {
        loop {
            let count = self.instances.name_counts.entry(function.name.clone()).or_default();
            *count += 1;
            if *count == 1 {
                break;
            }
            function.name += &format!("#{count}");
        }
        self.module.functions.push(function)
    }

    pub fn external(&mut self, symbol: &str, callee: &DeclRef) -> FuncId {
        if let Some(&id) = self.instances.externals.get(callee) {
            return id;
        }
        let mut function = self.declare_part(callee, Part::Main, false);
        symbol.clone_into(&mut function.name);
        function.linkage = Linkage::External { is_pure: self.program.decl(callee.decl).attributes.has("_pure") };
        let id = self.add_function(function);
        self.instances.externals.insert(callee.clone(), id);
        id
    }

    /// Gives one function its code. False if none was waiting.
    pub fn lower_next_instance(&mut self) -> bool {
        let Some((instance, id, cause)) = self.instances.pending.pop() else { return false };
        self.cause = cause;
        let declaration = self.module.functions[id].clone();
        let mut emitter = Emitter::new(self, declaration);
        emitter.instance(&instance);
        self.module.functions[id] = emitter.finish();
        true
    }

    fn declare(&mut self, instance: &Instance) -> Function {
        match instance {
            Instance::Main => {
                Function::new("main".to_owned(), self.program.main().block.span, Role::Declared, &[], Type::Unit)
            }
            Instance::Declared { callee, part, throws } => self.declare_part(callee, *part, *throws),
            Instance::Initializer { callee, throws } => self.declare_initializer(callee, *throws),
            Instance::Closure { code, throws } => self.declare_closure(code, *throws),
            Instance::GlobalInitializer(global) => {
                let name = format!("initialize {}", self.function_name(global, Part::Main));
                let mut function =
                    Function::new(name, self.program.decl(global.decl).span, Role::Initializer, &[], Type::Unit);
                (function.is_cold, function.inlining) = (true, Inlining::Never);
                function
            }
            Instance::Destructor(class) => {
                let name = format!("destroy {}", self.readable_name(*class));
                let object = self.exact_type(ObjectKey::Instance(*class));
                Function::new(name, Span::NONE, Role::Thunk, &[object], Type::Unit)
            }
        }
    }

    fn declare_part(&mut self, callee: &DeclRef, part: Part, throws: bool) -> Function {
        for (_, argument) in callee.subst.iter() {
            self.check_depth(argument);
        }
        let (decl, shape) = (self.program.decl(callee.decl), self.shape(callee, part));
        let mut params: Vec<_> = shape.params.iter().chain(&shape.receiver).map(|&p| self.lower_param(p)).collect();
        for &local in self.captures.of(&Owner::Part(callee.decl, part)).iter() {
            params.push(self.capture_type(local, &callee.subst));
        }
        let result = self.lower(shape.result);
        let result = self.return_type(result, throws);
        let mut function = Function::new(self.function_name(callee, part), decl.span, Role::Declared, &params, result);
        function.is_cold = self.program.is_uninhabited(shape.result);
        match part {
            Part::Main | Part::Accessor(_) => apply_attributes(&mut function, &decl.attributes),
            Part::InitialValue | Part::DefaultArgument(_) => function.role = Role::Thunk,
        }
        function
    }

    /// Takes the parameters, the object and perhaps the address of the [`crate::initializers`] progress mask. One
    /// that can fail returns an optional `()`.
    fn declare_initializer(&mut self, callee: &DeclRef, throws: bool) -> Function {
        let (decl, shape) = (self.program.decl(callee.decl), self.shape(callee, Part::Main));
        let class = self.owner_type(callee).expect("an initializer is a member");
        let mut params: Vec<_> = shape.params.iter().map(|&param| self.lower_param(param)).collect();
        params.push(self.lower(class));
        params.extend(self.reports_progress(callee.decl).then_some(Type::Address));
        let result = if self.is_failable(callee.decl) { self.optional_type(Type::Unit) } else { Type::Unit };
        let result = self.return_type(result, throws);
        let name = format!("body of {}", self.function_name(callee, Part::Main));
        let mut function = Function::new(name, decl.span, Role::Declared, &params, result);
        apply_attributes(&mut function, &decl.attributes);
        function
    }

    /// The `Self` of a member.
    pub fn owner_type(&self, member: &DeclRef) -> Option<Ty> {
        let id = self.program.decl(member.decl).owner?;
        let owner = self.program.nominal(id);
        let mut arguments = owner.params.iter().map(|&param| member.subst.get(param).unwrap_or(Ty::param(param)));
        if owner.kind == NominalKind::Protocol {
            return arguments.next_back();
        }
        Some(Ty::nominal(id, arguments.collect::<Vec<_>>()))
    }

    pub fn is_failable(&self, decl: DeclId) -> bool {
        matches!(self.program.decl(decl).kind, DeclKind::Init { is_failable: true })
    }

    pub fn is_class_initializer(&self, decl: DeclId) -> bool {
        let decl = self.program.decl(decl);
        matches!(decl.kind, DeclKind::Init { .. })
            && decl.owner.is_some_and(|owner| self.program.nominal(owner).kind == NominalKind::Class)
    }

    pub fn is_designated(&self, decl: DeclId) -> bool {
        self.is_class_initializer(decl) && !self.program.decl(decl).attributes.is(Modifiers::CONVENIENCE)
    }

    /// Whether this part of a member takes `self` as `inout`.
    pub fn mutates_receiver(&mut self, id: DeclId, part: Part) -> bool {
        let decl = self.program.decl(id);
        if decl.is_static || decl.owner.is_none() {
            return false;
        }
        if let Some(body) = self.program.body(id, part) {
            return body.receiver.is_some_and(|receiver| self.program.local(receiver).kind == LocalKind::InOut);
        }
        match (decl.storage(), part) {
            (Some(storage), Part::Accessor(AccessorKind::Get)) => storage.has_mutating_getter,
            (Some(storage), _) => storage.has_mutating_setter,
            (None, _) => decl.attributes.is(Modifiers::MUTATING),
        }
    }

    pub fn shape(&mut self, callee: &DeclRef, part: Part) -> Rc<Shape> {
        let key = (callee.clone(), part);
        if let Some(shape) = self.instances.shapes.get(&key) {
            return Rc::clone(shape);
        }
        let shape = Rc::new(self.work_out_shape(callee, part));
        self.instances.shapes.insert(key, Rc::clone(&shape));
        shape
    }

    fn work_out_shape(&mut self, callee: &DeclRef, part: Part) -> Shape {
        let signature = self.program.signature(callee.decl);
        let mut params: Vec<_> = signature.params.iter().map(|param| param.ty).collect();
        let (mut result, mut throws) = (signature.result, Throws::No);
        match part {
            Part::Main | Part::Accessor(AccessorKind::Get) => throws = signature.throws,
            Part::InitialValue | Part::Accessor(AccessorKind::Take) => {}
            Part::DefaultArgument(index) => result = std::mem::take(&mut params)[index as usize].ty,
            Part::Accessor(AccessorKind::Address) => result = self.body(callee.decl, part).result,
            Part::Accessor(kind) => {
                if kind != AccessorKind::DidSet || self.takes_old_value(callee.decl) {
                    params.insert(0, ParamTy::plain(result));
                }
                result = Ty::void();
            }
        }
        for param in &mut params {
            param.ty = self.program.substitute(param.ty, &callee.subst);
        }
        let result = self.program.substitute(result, &callee.subst);
        let memberwise = if part == Part::Main { self.memberwise_order(callee.decl, result) } else { None };
        Shape { params, receiver: self.receiver_param(callee, part), result, throws, memberwise }
    }

    fn receiver_param(&mut self, callee: &DeclRef, part: Part) -> Option<ParamTy> {
        let decl = self.program.decl(callee.decl);
        let has_receiver = match part {
            Part::DefaultArgument(_) => false,
            Part::InitialValue => decl.attributes.is(Modifiers::LAZY),
            Part::Main | Part::Accessor(_) => !self.is_designated(callee.decl),
        };
        let owner = self.owner_type(callee).filter(|_| has_receiver)?;
        if decl.is_static {
            return self.is_dynamic(owner).then(|| ParamTy::plain(owner.metatype()));
        }
        Some(ParamTy { is_inout: self.mutates_receiver(callee.decl, part), ..ParamTy::plain(owner) })
    }

    pub fn takes_old_value(&mut self, property: DeclId) -> bool {
        self.program.body(property, Part::Accessor(AccessorKind::DidSet)).is_some_and(|body| !body.params.is_empty())
    }
}
