//! Cuts the base case out of a recursive function.

use cranelift_entity::EntitySet;
use tcc_diagnostics::Span;
use tcc_sil::{BinaryOp, Block, Cfg, Edge, Effects, FuncId, Function, Inst, Op, Terminator, Types};

use super::scout::{Scout, leading_to};
use crate::{
    prove::Check,
    rewrite::{Copies, Emitter},
};

const LARGEST_BLOCK: usize = 10;
const LARGEST_RESULT: usize = 18;

/// A function that returns at once where `function` would, and otherwise calls it. The tests on the way to the call
/// change nothing, so it does no harm that the call repeats them.
pub fn base_case(types: &Types, id: FuncId, function: &Function) -> Option<Function> {
    let cfg = Cfg::new(function);
    let is_forward = |from: Block, to: Block| cfg.position(to) > cfg.position(from);
    let mut quick = EntitySet::<Block>::new();
    for &block in cfg.order().iter().rev() {
        let data = &function.blocks[block];
        let harmless = Effects::TRAPS | Effects::READS | Effects::GUARDED;
        let is_simple = |inst: &Inst| match inst.op {
            Op::KeepAlive(_) => true,
            // It is too slow to do twice.
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) if Check::of(function, inst).is_some() => false,
            Op::Store { value, .. } | Op::Init { value, .. } => types.is_trivial(function.ty(value)),
            _ => harmless.contains(inst.effects(function)),
        };
        let returns_soon = matches!(data.terminator, Terminator::Return(_))
            || function.successors(block).into_iter().any(|to| is_forward(block, to) && quick.contains(to));
        if returns_soon && data.size() <= LARGEST_BLOCK && data.insts.iter().all(is_simple) {
            quick.insert(block);
        }
    }
    if !quick.contains(Block::ENTRY) {
        return None;
    }

    let mut head = function.clone();
    let slow = head.add_block(&[]);
    Emitter::new(&mut head, slow, Span::NONE).return_call(id, function.params().into());
    for &block in cfg.order() {
        for edge in head.blocks[block].terminator.edges_mut() {
            if !quick.contains(edge.target) || !is_forward(block, edge.target) {
                *edge = slow.into();
            }
        }
    }
    let cfg = Cfg::new(&head);
    head.clear_unreachable_blocks(&cfg);
    (head.size() <= LARGEST_RESULT + tcc_sil::call_size(head.params().len())).then_some(())?;
    test_before_storing(head, &cfg, slow)
}

/// A function that counts its calls, say, stores before it tests. Then a scout tests first, and only a base case stores.
fn test_before_storing(mut head: Function, cfg: &Cfg, slow: Block) -> Option<Function> {
    let is_store = |inst: &Inst| matches!(inst.op, Op::Store { .. } | Op::Init { .. });
    let deciding = leading_to(cfg, cfg.predecessors(slow).iter().copied());
    let tests = Vec::from_iter(cfg.order().iter().copied().filter(|&block| deciding.contains(block)));
    let mut since_store =
        tests.iter().flat_map(|&block| &head.blocks[block].insts).skip_while(|inst| !is_store(inst)).peekable();
    if since_store.peek().is_none() {
        return Some(head);
    }
    let scout = Scout::new(&head, cfg, &deciding, Vec::new());
    if since_store.any(|inst| scout.needs(inst.result) && inst.effects(&head).contains(Effects::READS)) {
        return None;
    }

    let original = head.clone();
    let [scouting, storing] = [&tests[..], cfg.order()].map(|blocks| Copies::within(&mut head, blocks));
    let params = head.params().to_vec();
    let start = |copies: &Copies| Edge { target: copies.block(Block::ENTRY), args: params[..].into() };
    for &block in &tests {
        scout.strip(&original.blocks[block].insts, block, &scouting, &mut head);
        scouting.divert(&mut head, block, |next| next != slow && !deciding.contains(next), &start(&storing));
    }
    head.blocks[storing.block(slow)].make_unreachable();
    head.blocks[Block::ENTRY].insts.clear();
    head.blocks[Block::ENTRY].terminator = Terminator::Jump(start(&scouting));
    head.clear_unreachable_blocks(&Cfg::new(&head));
    Some(head)
}
