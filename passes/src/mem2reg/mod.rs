//! Keeps local variables in SSA values instead of stack slots.
//!
//! ```swift
//! var point = (x: 0, y: 0)            // two slots, one a field, and then none
//! for _ in 0..<n { point.x += 1 }     // `point.x` is a parameter of the loop's header
//! ```
//!
//! A slot whose address goes nowhere but into loads and stores cannot be read or written by anything else, so each
//! load gives the last value stored. A variable that could run a `deinit` stays in memory: its slot is what holds it
//! until the end of its scope, also on a path that never gets there.

mod split;

use cranelift_entity::SecondaryMap;
use tcc_sil::{Function, Module, Observability, Op, Type, Types, Value};

use crate::{Context, rewrite::ssa, simplify};

pub fn run(module: &mut Module, _: &mut Context) {
    let observability = Observability::new(&module.types);
    for function in module.functions.values_mut().filter(|function| function.has_body()) {
        if promote(&module.types, &observability, function) {
            simplify::remove_copies(function);
        }
    }
}

/// Returns whether any slot went.
pub fn promote(types: &Types, observability: &Observability, function: &mut Function) -> bool {
    while split::narrow_loads(types, function) {}
    if !function.insts().any(|inst| matches!(inst.op, Op::Slot(_))) {
        return false;
    }
    let mut slots = Slots::new(function);
    while split::split_slots(types, function, &slots) {
        slots = Slots::new(function);
    }
    let is_promotable = |&slot: &Value| {
        slots.usage[slot].is_some_and(|(ty, usage)| usage == Usage::Whole && !observability.is_observable(ty))
    };
    let promotable: Vec<Value> = slots.all.iter().copied().filter(is_promotable).collect();
    !promotable.is_empty() && ssa::promote(function, &promotable, ssa::Thrift::StayLinear)
}

/// The most demanding use of a slot's address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Whole,
    ByField,
    Escapes,
}

struct Slots {
    all: Vec<Value>,
    usage: SecondaryMap<Value, Option<(Type, Usage)>>,
}

impl Slots {
    fn new(function: &Function) -> Self {
        let mut slots = Self { all: Vec::new(), usage: SecondaryMap::with_capacity(function.value_types.len()) };
        for inst in function.insts() {
            if let Op::Slot(ty) = inst.op {
                slots.all.push(inst.result);
                slots.usage[inst.result] = Some((ty, Usage::Whole));
            }
        }
        for data in function.blocks.values() {
            for inst in &data.insts {
                match inst.op {
                    Op::Load(address) | Op::Take(address) => {
                        slots.note(address, function.ty(inst.result), Usage::Whole)
                    }
                    Op::Destroy(address, ty) => slots.note(address, ty, Usage::Whole),
                    Op::Store { address, value } | Op::Init { address, value } => {
                        slots.note(address, function.ty(value), Usage::Whole);
                        slots.note_escape(value);
                    }
                    Op::StructField { base, ty, .. } => slots.note(base, Type::Struct(ty), Usage::ByField),
                    ref op => op.for_each_operand(|value| slots.note_escape(value)),
                }
            }
            data.terminator.for_each_value(|value| slots.note_escape(value));
        }
        slots
    }

    /// A slot that is read as another type than its own stays in memory.
    fn note(&mut self, address: Value, used_as: Type, usage: Usage) {
        if let Some((ty, worst)) = &mut self.usage[address] {
            *worst = if *ty == used_as { usage.max(*worst) } else { Usage::Escapes };
        }
    }

    fn note_escape(&mut self, address: Value) {
        self.note(address, Type::Unit, Usage::Escapes);
    }
}
