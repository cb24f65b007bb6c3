//! Removes instructions and block parameters whose results nothing needs, and stores that nothing can read.
//!
//! ```swift
//! let unused = (a &+ b, Box(a))    // goes; `a + b` would stay, for it may trap
//! level = 1                        // goes
//! level = 2
//! ```
//!
//! Only what has no effect, cannot trap and is sure to finish is removed. Liveness spreads backward from the rest, so
//! a variable that only feeds itself around a loop goes too.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tcc_sil::{
    Block, Cfg, Definition, Definitions, Effects, Function, Inst, Module, ObjectKind, Op, Summaries, Type, Types, Value,
};

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) {
    let summaries = Summaries::new(module);
    for function in module.functions.values_mut().filter(|function| function.has_body()) {
        remove_overwritten_stores(&module.types, function, &summaries);
        release_closures(&module.types, function);
        sweep_with(function, |function, inst| summaries.inst_effects(function, inst));
    }
}

/// Takes every call to have effects.
pub fn sweep(function: &mut Function) {
    sweep_with(function, |function, inst| inst.effects(function));
}

fn sweep_with(function: &mut Function, effects: impl Fn(&Function, &Inst) -> Effects) {
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);
    let live = live_values(function, &cfg, effects);

    let mut kept = SecondaryMap::<Block, Option<Vec<bool>>>::new();
    for &block in cfg.order() {
        let data = &mut function.blocks[block];
        data.insts.retain(|inst| live.contains(inst.result));
        if block != Block::ENTRY && !data.params.iter().all(|&param| live.contains(param)) {
            kept[block] = Some(data.params.iter().map(|&param| live.contains(param)).collect());
        }
    }
    retain_params(function, &kept);
}

/// Drops the parameters marked false, and the arguments that edges pass to them.
pub fn retain_params(function: &mut Function, kept: &SecondaryMap<Block, Option<Vec<bool>>>) {
    if kept.is_empty() {
        return;
    }
    for (block, data) in function.blocks.iter_mut() {
        if let Some(mut kept) = kept[block].as_ref().map(|kept| kept.iter()) {
            data.params.retain(|_| kept.next() == Some(&true));
        }
        for edge in data.terminator.edges_mut() {
            if let Some(mut kept) = kept[edge.target].as_ref().map(|kept| kept.iter()) {
                edge.args.retain(|_| kept.next() == Some(&true));
            }
        }
    }
}

/// For each block with parameters, the arguments of every edge to it.
pub fn incoming_args<'f>(function: &'f Function, cfg: &Cfg) -> SecondaryMap<Block, SmallVec<[&'f [Value]; 2]>> {
    let mut incoming = SecondaryMap::<Block, SmallVec<_>>::new();
    for &block in cfg.order() {
        for edge in function.blocks[block].terminator.edges().into_iter().filter(|edge| !edge.args.is_empty()) {
            incoming[edge.target].push(&edge.args[..]);
        }
    }
    incoming
}

fn live_values(function: &Function, cfg: &Cfg, effects: impl Fn(&Function, &Inst) -> Effects) -> EntitySet<Value> {
    let definitions = Definitions::new(function, cfg);
    let incoming = incoming_args(function, cfg);
    let mut pending = Vec::new();
    for &block in cfg.order() {
        let data = &function.blocks[block];
        pending
            .extend(data.insts.iter().filter(|inst| !effects(function, inst).is_removable()).map(|inst| inst.result));
        pending.extend(data.terminator.operands());
    }
    let mut live = EntitySet::with_capacity(function.value_types.len());
    while let Some(value) = pending.pop() {
        if !live.insert(value) {
            continue;
        }
        match definitions.get(value) {
            Some(Definition::Inst { block, index }) => {
                function.blocks[block].insts[index as usize].op.for_each_operand(|operand| pending.push(operand));
            }
            Some(Definition::Param { block, index }) => {
                pending.extend(incoming[block].iter().map(|args| args[index as usize]));
            }
            None => {}
        }
    }
    live
}

/// Once a closure has been inlined, all that may be left of it is to be kept alive. That passes to its captures, so
/// that the object can go.
pub fn release_closures(types: &Types, function: &mut Function) {
    let mut captures = FxHashMap::default();
    for inst in function.insts() {
        if let Op::Alloc(kind, fields) = &inst.op
            && matches!(types.objects[*kind].kind, ObjectKind::Closure | ObjectKind::Cell)
        {
            captures.insert(inst.result, fields.clone());
        }
    }
    if captures.is_empty() {
        return;
    }
    for data in function.blocks.values() {
        for inst in data.insts.iter().filter(|inst| !matches!(inst.op, Op::KeepAlive(_))) {
            inst.op.for_each_operand(|value| drop(captures.remove(&value)));
        }
        data.terminator.for_each_value(|value| drop(captures.remove(&value)));
    }
    for block in function.blocks.keys() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            match inst.op {
                Op::KeepAlive(closure) if let Some(fields) = captures.get(&closure) => {
                    for &field in fields {
                        if !types.is_trivial(function.ty(field)) {
                            function.append(block, Op::KeepAlive(field), Type::Unit, inst.span);
                        }
                    }
                    function.blocks[block].insts.push(Inst { op: Op::Zero, ..inst });
                }
                _ => function.blocks[block].insts.push(inst),
            }
        }
    }
}

/// A trap between the two stores does not matter: nothing reads memory after one.
fn remove_overwritten_stores(types: &Types, function: &mut Function, summaries: &Summaries) {
    let mut overwritten = FxHashMap::default();
    for block in function.blocks.keys() {
        overwritten.clear();
        for index in (0..function.blocks[block].insts.len()).rev() {
            let inst = &function.blocks[block].insts[index];
            match inst.op {
                Op::Store { address, value } | Op::Init { address, value } if types.is_trivial(function.ty(value)) => {
                    if overwritten.insert(address, function.ty(value)) == Some(function.ty(value)) {
                        function.blocks[block].insts[index].op = Op::Zero;
                    }
                }
                _ if (Effects::TRAPS | Effects::GUARDED).contains(summaries.inst_effects(function, inst)) => {}
                _ if overwritten.is_empty() => {}
                _ => overwritten = FxHashMap::default(),
            }
        }
    }
}
