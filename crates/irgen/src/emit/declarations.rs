//! The functions of a module: their types, linkage and attributes.

use inkwell::{
    GlobalVisibility,
    attributes::AttributeLoc,
    module::Linkage,
    types::FunctionType,
    values::{FunctionValue, GlobalValue},
};
use tcc_sil::{FuncId, ObjectId};

use super::{Unit, cached, runtime::Runtime};
use crate::{
    Optimization,
    llvm::{Callee, Scalars, Val},
    plan::{Convention, Home, Returning, Scalar, UnitId, symbol},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Declared {
    Function(FuncId),
    Runtime(Runtime),
    Destroyer(ObjectId),
    Intrinsic(&'static str, Option<Scalar>),
}

impl Convention {
    pub(super) fn llvm_number(self) -> u32 {
        match self {
            Self::C => 0,
            Self::Tail => 18,
        }
    }
}

impl<'ctx> Unit<'_, 'ctx> {
    pub(super) fn function(&self, id: FuncId) -> Callee<'ctx> {
        cached(&self.callees, Declared::Function(id), || Callee {
            ty: self.function_type(id),
            ..self.declare_function(id).into()
        })
    }

    fn function_type(&self, id: FuncId) -> FunctionType<'ctx> {
        let signature = self.plan.signatures.of(id);
        let results = match &signature.result {
            Returning::InRegisters(results) => &results[..],
            Returning::ThroughPointer => &[],
        };
        self.builder.function_type(signature.parameters(), results)
    }

    fn declare_function(&self, id: FuncId) -> FunctionValue<'ctx> {
        let function = &self.plan.module.functions[id];
        let declared = self.declare(&self.plan.function_symbol(id), self.function_type(id));
        declared.set_call_conventions(self.plan.signatures.of(id).convention.llvm_number());
        if function.is_cold {
            self.add_attribute(declared, "cold", 0);
        }
        if function.linkage == tcc_sil::Linkage::Internal {
            self.set_home(declared.as_global_value(), self.plan.units.function_homes[id]);
        }
        declared
    }

    pub(super) fn define_function(&self, id: FuncId) -> FunctionValue<'ctx> {
        let definition = self.declare_function(id);
        self.add_definition_attributes(definition);
        if !self.is_optimized {
            return definition;
        }
        if self.plan.options.optimization == Optimization::Size {
            self.add_attribute(definition, "optsize", 0);
        }
        if self.plan.signatures.of(id).result == Returning::ThroughPointer {
            definition.add_attribute(AttributeLoc::Param(0), self.builder.attribute("noalias", 0));
        }
        definition
    }

    /// The function that frees an object of a kind, given the depth of such calls that is still allowed.
    pub(super) fn destroyer(&self, kind: ObjectId) -> Callee<'ctx> {
        cached(&self.callees, Declared::Destroyer(kind), || self.declare_destroyer(kind).into())
    }

    pub(super) fn define_destroyer(&self, kind: ObjectId) -> FunctionValue<'ctx> {
        let definition = self.declare_destroyer(kind);
        self.add_definition_attributes(definition);
        // Freed memory comes back under other alias tags, so no access may move across the call.
        self.add_attribute(definition, "noinline", 0);
        definition
    }

    fn declare_destroyer(&self, kind: ObjectId) -> FunctionValue<'ctx> {
        let name = &self.plan.module.types.objects[kind].name;
        let name = symbol(&format!("destroy.{name}.{}", self.plan.layouts.object(kind).kind));
        let declared = self.declare(&name, self.runtime(Runtime::Destroy).ty);
        self.set_home(declared.as_global_value(), self.first_unit());
        declared
    }

    pub(super) fn runtime(&self, function: Runtime) -> Callee<'ctx> {
        cached(&self.callees, Declared::Runtime(function), || {
            let entry = function.entry();
            let ty = self.builder.function_type(entry.params.iter().copied(), entry.results);
            let declared = self.declare(entry.symbol, ty);
            if let Some(effect) = entry.effect {
                self.add_attribute(declared, "memory", effect as u64);
            }
            match function {
                Runtime::Trap => ["cold", "noreturn"].iter().for_each(|name| self.add_attribute(declared, name, 0)),
                Runtime::Allocate | Runtime::AllocateBuffer => {
                    for name in ["noalias", "nonnull"] {
                        declared.add_attribute(AttributeLoc::Return, self.builder.attribute(name, 0));
                    }
                }
                _ => {}
            }
            Callee { ty, ..declared.into() }
        })
    }

    pub(super) fn call_runtime(&self, function: Runtime, args: &[Val<'ctx>]) -> Scalars<'ctx> {
        self.builder.results(self.builder.call(self.runtime(function), args))
    }

    /// Calls the version of an intrinsic, such as `llvm.ctpop`, for the type of the first argument, if it has any.
    pub(super) fn call_intrinsic(&self, name: &'static str, args: &[Val<'ctx>]) -> Scalars<'ctx> {
        let scalar = args.first().map(|&first| self.builder.scalar_of(first));
        let callee = cached(&self.callees, Declared::Intrinsic(name, scalar), || {
            let intrinsic = inkwell::intrinsics::Intrinsic::find(name);
            let ty = scalar.map(|scalar| self.builder.ty(scalar));
            let declared = intrinsic.and_then(|found| found.get_declaration(&self.module, ty.as_slice()));
            declared.expect("LLVM has the intrinsic").into()
        });
        self.builder.results(self.builder.call(callee, args))
    }

    fn declare(&self, name: &str, ty: FunctionType<'ctx>) -> FunctionValue<'ctx> {
        self.module.get_function(name).unwrap_or_else(|| {
            let declared = self.module.add_function(name, ty, None);
            self.add_attribute(declared, "nounwind", 0);
            declared
        })
    }

    fn add_definition_attributes(&self, function: FunctionValue<'ctx>) {
        const ASYNCHRONOUS: u64 = 2;
        let add_text = |key, value| {
            function.add_attribute(AttributeLoc::Function, self.builder.context.create_string_attribute(key, value));
        };
        // Without this a large frame could step over the guard below the stack.
        add_text("probe-stack", "inline-asm");
        if self.plan.options.target_cpu.is_none() {
            add_text("tune-cpu", "generic");
        }
        if self.style.has_unwind_tables {
            self.add_attribute(function, "uwtable", ASYNCHRONOUS);
        }
    }

    fn add_attribute(&self, function: FunctionValue<'ctx>, name: &str, value: u64) {
        function.add_attribute(AttributeLoc::Function, self.builder.attribute(name, value));
    }

    /// The home of what every unit may use.
    pub(super) fn first_unit(&self) -> Home {
        Home { unit: UnitId::FIRST, is_shared: self.plan.units.all.len() > 1 }
    }

    pub(super) fn set_home(&self, global: GlobalValue<'ctx>, home: Home) {
        if home.is_shared {
            global.set_visibility(GlobalVisibility::Hidden)
        } else {
            global.set_linkage(Linkage::Internal)
        }
    }
}
