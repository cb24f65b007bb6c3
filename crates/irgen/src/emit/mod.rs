//! Writes one unit of a planned program as an LLVM module.

mod aliasing;
mod counting;
mod data;
mod debug;
mod declarations;
mod function;
mod runtime;
mod tables;

use std::cell::RefCell;

use inkwell::{context::Context, llvm_sys::core::LLVMContextSetDiscardValueNames, module::Module};
use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::FuncId;

pub use self::debug::Lines;
use self::{aliasing::Tags, data::Datum, debug::DebugInfo, declarations::Declared};
use crate::{
    llvm::{Builder, Callee, Machine, Val},
    plan::{Effort, Plan, UnitId},
};

/// What the module is for, beyond being compiled.
#[derive(Clone, Copy)]
pub struct Style {
    /// Name its blocks, for people to read.
    pub has_names: bool,
    pub lines: Lines,
    /// Describe each frame, so that the stack can be unwound.
    pub has_unwind_tables: bool,
}

pub struct Emitted<'ctx> {
    pub module: Module<'ctx>,
    /// With [`Lines::Numbered`], what each line number after zero stands for.
    pub spans: Vec<(Span, FuncId)>,
}

pub fn emit<'ctx>(context: &'ctx Context, machine: &Machine, plan: &Plan, id: UnitId, style: Style) -> Emitted<'ctx> {
    // SAFETY: the context is alive.
    unsafe { LLVMContextSetDiscardValueNames(context.raw(), (!style.has_names).into()) };
    let module = context.create_module("main");
    machine.adopt(&module);
    let is_optimized = plan.units.all[id].effort != Effort::Least;
    let unit = Unit {
        plan,
        id,
        style,
        is_optimized,
        builder: Builder::new(context),
        debug: DebugInfo::new(&module, plan, style.lines),
        module,
        tags: is_optimized.then(Tags::default),
        callees: RefCell::default(),
        data: RefCell::default(),
    };
    // Declaring them all first keeps the functions in order.
    let functions = &plan.units.all[id].functions;
    let definitions: Vec<_> = functions.iter().map(|&function| unit.define_function(function)).collect();
    for (&function, definition) in functions.iter().zip(definitions) {
        function::emit(&unit, function, definition);
    }
    unit.emit_shared_variables();
    if id == UnitId::FIRST {
        unit.emit_destroyers();
        unit.emit_tables();
    }
    Emitted { spans: unit.debug.map(DebugInfo::finish).unwrap_or_default(), module: unit.module }
}

/// A module that is being written. Whatever code refers to is declared or defined when it is first asked for.
struct Unit<'a, 'ctx> {
    plan: &'a Plan<'a>,
    id: UnitId,
    style: Style,
    is_optimized: bool,
    builder: Builder<'ctx>,
    debug: Option<DebugInfo<'a, 'ctx>>,
    module: Module<'ctx>,
    /// Only optimized code has a use for them.
    tags: Option<Tags<'ctx>>,
    callees: RefCell<FxHashMap<Declared, Callee<'ctx>>>,
    data: RefCell<FxHashMap<Datum, Val<'ctx>>>,
}

/// Looks a key up, or makes its value. Making one may ask for others.
fn cached<K: Eq + std::hash::Hash, V: Copy>(cache: &RefCell<FxHashMap<K, V>>, key: K, make: impl FnOnce() -> V) -> V {
    let known = cache.borrow().get(&key).copied();
    known.unwrap_or_else(|| {
        let value = make();
        cache.borrow_mut().insert(key, value);
        value
    })
}
