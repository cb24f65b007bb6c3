//! How often code may run. LLVM takes about ten times as long over code that it optimizes, and code that runs once
//! gains nothing by it.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use tcc_sil::{
    Block, CallGraph, Cfg, Dominators, FAILURE, FuncId, Function, Linkage, Loops, Module, Op, Terminator, Type, Value,
};

use super::Division;
use crate::{Optimization, Options};

#[derive(Default)]
pub struct Heat {
    /// The function may be called many times.
    is_repeated: SecondaryMap<FuncId, bool>,
    /// LLVM is to optimize it: it is repeated or has a loop.
    is_hot: SecondaryMap<FuncId, bool>,
    looping_blocks: SecondaryMap<FuncId, EntitySet<Block>>,
    rare_blocks: SecondaryMap<FuncId, EntitySet<Block>>,
}

impl Heat {
    pub(super) fn new(
        module: &Module,
        cfgs: &SecondaryMap<FuncId, Option<Cfg>>,
        calls: &CallGraph,
        options: &Options,
        division: Division,
    ) -> Self {
        let mut heat = Self::default();
        if options.optimization == Optimization::None {
            return heat;
        }
        for deinit in module.types.objects.values().filter_map(|object| object.deinit) {
            heat.is_repeated[deinit] = true;
        }
        for &id in calls.components().iter().rev().flatten() {
            let (function, Some(cfg)) = (&module.functions[id], &cfgs[id]) else { continue };
            heat.is_repeated[id] |= calls.is_recursive(id) || function.linkage == Linkage::Exported;
            heat.looping_blocks[id] = looping_blocks(function, cfg);
            heat.is_hot[id] = heat.is_repeated[id] || cfg.has_cycle() || division == Division::Whole;
            if heat.is_hot[id] {
                heat.rare_blocks[id] = rare_blocks(module, function, cfg);
            }
            for &block in cfg.order() {
                if heat.is_block_repeated(module, id, block) {
                    function.blocks[block].calls().for_each(|(callee, _)| heat.is_repeated[callee] = true);
                }
            }
        }
        heat
    }

    pub fn is_hot(&self, id: FuncId) -> bool {
        self.is_hot[id]
    }

    fn is_block_repeated(&self, module: &Module, id: FuncId, block: Block) -> bool {
        let terminator = &module.functions[id].blocks[block].terminator;
        let ends_program = matches!(terminator, Terminator::Trap(_) | Terminator::Unreachable);
        !ends_program && (self.is_repeated[id] || self.looping_blocks[id].contains(block))
    }

    /// Whether the block is worth long code that saves a call.
    pub fn is_block_frequent(&self, module: &Module, id: FuncId, block: Block) -> bool {
        self.is_block_repeated(module, id, block) && !self.rare_blocks[id].contains(block)
    }
}

fn looping_blocks(function: &Function, cfg: &Cfg) -> EntitySet<Block> {
    let mut looping = EntitySet::new();
    if cfg.has_cycle() {
        let dominators = Dominators::new(function, cfg);
        let loops = Loops::new(cfg, &dominators);
        // A cycle with several entries is no natural loop, and could be anywhere.
        let is_irregular = cfg.order().iter().any(|&to| {
            let goes_back = |&from: &Block| cfg.position(from) >= cfg.position(to);
            cfg.predecessors(to).iter().any(|from| goes_back(from) && !dominators.dominates(to, *from))
        });
        looping.extend(cfg.order().iter().copied().filter(|&block| is_irregular || loops.innermost(block).is_some()));
    }
    looping
}

/// The blocks that only run on the way to or from an error, a trap, or a call that the library marks as cold.
fn rare_blocks(module: &Module, function: &Function, cfg: &Cfg) -> EntitySet<Block> {
    let is_outcome = |value| matches!(function.ty(value), Type::Enum(id) if module.types.enums[id].is_outcome);
    let failures = function.insts().filter(|inst| matches!(inst.op, Op::Case(FAILURE, _)) && is_outcome(inst.result));
    let failures: FxHashSet<Value> = failures.map(|inst| inst.result).collect();
    let is_rare_itself = |block: Block| {
        let data = &function.blocks[block];
        // A failure may have been made earlier, so what counts is where it is passed on.
        let mut is_rare = matches!(data.terminator, Terminator::Trap(_) | Terminator::Unreachable);
        if let Terminator::Return(_) | Terminator::Jump(_) = data.terminator {
            data.terminator.for_each_value(|value| is_rare |= failures.contains(&value));
        }
        is_rare
            || data.insts.iter().any(|inst| matches!(inst.op, Op::Payload(whole, FAILURE) if is_outcome(whole)))
            || data.calls().any(|(callee, _)| module.functions[callee].is_cold)
    };

    let mut rare = EntitySet::new();
    let are_all_in =
        |set: &EntitySet<Block>, blocks: &[Block]| !blocks.is_empty() && blocks.iter().all(|&it| set.contains(it));
    for &block in cfg.order() {
        if is_rare_itself(block) || are_all_in(&rare, cfg.predecessors(block)) {
            rare.insert(block);
        }
    }
    for &block in cfg.order().iter().rev() {
        if are_all_in(&rare, &function.successors(block)) {
            rare.insert(block);
        }
    }
    rare
}
