//! Checks that a module is well formed. Only reachable code is held to the rules:
//!
//! - Each value is defined once, and its definition dominates its uses. Nothing jumps to the entry block.
//! - Operands, results, edge arguments and call arguments have the right types.
//! - A tail call's callee has the caller's result type, and no callee has been removed.
//! - Counting instructions appear only once ownership is lowered, and `Store`, `Destroy` and lifetime marks only
//!   before.
//! - Once it is lowered, every path gives up each count that it gets exactly once, and paths that merge agree. A path
//!   that never returns may keep its counts. Counts are not followed through a function that has been split.

mod balance;
mod typing;

use std::fmt;

use cranelift_entity::EntitySet;

use crate::{Block, Cfg, Definition, Definitions, Dominators, FuncId, Function, Module, Printer, Role, Shapes, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    pub function: FuncId,
    /// The function, block and instruction, and what is wrong there.
    pub message: String,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for VerifyError {}

/// A broken rule, at the instruction with this index; the terminator comes after the last.
struct Fault {
    block: Block,
    index: usize,
    problem: String,
}

pub fn verify(module: &Module) -> Result<(), VerifyError> {
    let shapes = Shapes::new(&module.types);
    for id in module.bodies() {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let is_split = function.callees().chain([id]).any(|id| module.functions[id].role == Role::Part);
        let has_counts = module.is_lowered && !is_split;
        let verdict = check_dominance(function, &cfg)
            .and_then(|()| typing::check(module, function, &cfg))
            .and_then(|()| if has_counts { balance::check(module, &shapes, function, &cfg) } else { Ok(()) });
        verdict.map_err(|fault| describe(module, id, fault))?;
    }
    Ok(())
}

fn describe(module: &Module, id: FuncId, Fault { block, index, problem }: Fault) -> VerifyError {
    let (printer, function) = (Printer::new(module), &module.functions[id]);
    let data = &function.blocks[block];
    let code = match data.insts.get(index) {
        Some(inst) => {
            format!("{}: {} = {}", inst.result, printer.ty(function.ty(inst.result)), printer.op(function, inst))
        }
        None => printer.terminator(function, &data.terminator),
    };
    VerifyError { function: id, message: format!("in {}, {block}, at `{code}`: {problem}", function.name) }
}

fn check_dominance(function: &Function, cfg: &Cfg) -> Result<(), Fault> {
    if let Some(&block) = cfg.predecessors(Block::ENTRY).first() {
        return Err(Fault { block, index: usize::MAX, problem: "it jumps to the entry block".to_owned() });
    }
    let dominators = Dominators::new(function, cfg);
    let definitions = Definitions::new(function, cfg);
    let mut defined = EntitySet::with_capacity(function.value_types.len());
    for &block in cfg.order() {
        let data = &function.blocks[block];
        let results = data.insts.iter().map(|inst| inst.result).zip(0..);
        for (value, index) in data.params.iter().map(|&param| (param, 0)).chain(results) {
            if !defined.insert(value) {
                return Err(Fault { block, index, problem: format!("{value} is defined twice") });
            }
        }
    }
    for &block in cfg.order() {
        let mut fault = None;
        let mut check = |value: Value, index: usize| {
            let is_available = match definitions.get(value) {
                Some(Definition::Inst { block: home, index: at }) if home == block => (at as usize) < index,
                Some(definition) => dominators.dominates(definition.block(), block),
                None => false,
            };
            if !is_available && fault.is_none() {
                fault = Some(Fault { block, index, problem: format!("{value} is not defined on every path to here") });
            }
        };
        let data = &function.blocks[block];
        for (index, inst) in data.insts.iter().enumerate() {
            inst.op.for_each_operand(|value| check(value, index));
        }
        data.terminator.for_each_value(|value| check(value, data.insts.len()));
        fault.map_or(Ok(()), Err)?;
    }
    Ok(())
}
