//! Cuts the base case out of a recursive function.

use cranelift_entity::EntitySet;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Cfg, Effects, FuncId, Function, Inst, Op, Position, Terminator};

use crate::rewrite::Emitter;

const LARGEST_BLOCK: usize = 6;
const LARGEST_RESULT: usize = 14;

/// A function that returns at once where `function` would, and otherwise calls it. The tests on the way change
/// nothing, so it does no harm that the call repeats them.
pub fn base_case(id: FuncId, function: &Function) -> Option<Function> {
    let cfg = Cfg::new(function);
    let is_forward = |from: Block, to: Block| cfg.position(to) > cfg.position(from);
    let mut quick = EntitySet::<Block>::new();
    for &block in cfg.order().iter().rev() {
        let data = &function.blocks[block];
        let harmless = Effects::TRAPS | Effects::READS | Effects::GUARDED;
        let is_harmless =
            |inst: &Inst| matches!(inst.op, Op::KeepAlive(_)) || harmless.contains(inst.effects(function));
        let returns_soon = matches!(data.terminator, Terminator::Return(_))
            || function.successors(block).into_iter().any(|to| is_forward(block, to) && quick.contains(to));
        if returns_soon && data.size() <= LARGEST_BLOCK && data.insts.iter().all(is_harmless) {
            quick.insert(block);
        }
    }
    if !quick.contains(Block::ENTRY) {
        return None;
    }

    let mut head = function.clone();
    let call = Op::Call { callee: id, args: head.params().into(), position: Position::Tail };
    let slow = head.add_block(&[]);
    let mut emitter = Emitter::new(&mut head, slow, Span::NONE);
    let result = emitter.emit(call, function.result);
    emitter.terminate(Terminator::Return(result));
    for &block in cfg.order() {
        for edge in head.blocks[block].terminator.edges_mut() {
            if !quick.contains(edge.target) || !is_forward(block, edge.target) {
                *edge = slow.into();
            }
        }
    }
    head.clear_unreachable_blocks(&Cfg::new(&head));
    (head.size() <= LARGEST_RESULT + tcc_sil::call_size(head.params().len())).then_some(head)
}
