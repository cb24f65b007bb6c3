//! Tools for the passes that restructure code.

mod copy;
mod emitter;
pub mod integers;
pub mod ssa;

pub use copy::Copies;
pub use emitter::Emitter;

use rustc_hash::FxHashSet;
use tcc_sil::{Block, BlockData, Cfg, Definitions, Function, Inst, Op, Terminator, Value};

/// About how many machine instructions a function comes to.
pub fn size(function: &Function) -> usize {
    function.blocks.values().map(block_size).sum()
}

pub fn blocks_size(function: &Function, blocks: &[Block]) -> usize {
    blocks.iter().map(|&block| block_size(&function.blocks[block])).sum()
}

pub fn block_size(data: &BlockData) -> usize {
    let terminator = match &data.terminator {
        Terminator::Jump(_) | Terminator::Return(_) | Terminator::Unreachable => 0,
        Terminator::Branch { .. } | Terminator::Trap(_) => 1,
        Terminator::Switch { cases, .. } => cases.len(),
        Terminator::SwitchObject { cases, .. } => 1 + cases.len(),
        Terminator::TailCall { args, .. } => call_size(args.len()),
    };
    terminator + data.insts.iter().map(inst_size).sum::<usize>()
}

pub fn call_size(argument_count: usize) -> usize {
    2 + argument_count
}

fn inst_size(inst: &Inst) -> usize {
    match &inst.op {
        Op::Const(_) | Op::Zero | Op::Layout(..) | Op::Slot(_) | Op::CastRef(_) | Op::Location => 0,
        Op::Struct(_) | Op::Field(..) | Op::Case(..) | Op::Tag(_) | Op::Payload(..) => 0,
        Op::KeepAlive(_) | Op::StaticObject(_) | Op::StaticBytes(..) => 0,
        op if is_place(op) => 0,
        Op::Call { args, .. } => call_size(args.len()),
        Op::Alloc(_, fields) => 6 + fields.len(),
        Op::AllocBuffer(..) => 6,
        _ => 1,
    }
}

/// Whether it gives an address that later passes must be able to trace, so that no block parameter may carry it.
pub fn is_place(op: &Op) -> bool {
    matches!(
        op,
        Op::Slot(_) | Op::GlobalAddress(_) | Op::ObjectField { .. } | Op::Element { .. } | Op::StructField { .. }
    )
}

/// The values that are used outside the block that defines them.
pub fn escaping_values(function: &Function, cfg: &Cfg, definitions: &Definitions) -> FxHashSet<Value> {
    let mut escaping = FxHashSet::default();
    for &block in cfg.order() {
        function.blocks[block].for_each_use(|value| {
            if definitions.block(value) != Some(block) {
                escaping.insert(value);
            }
        });
    }
    escaping
}
