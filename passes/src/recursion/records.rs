//! Stores a running maximum or minimum only when it changes.
//!
//! ```swift
//! deepest = max(deepest, depth)    // if depth > deepest { deepest = depth }
//! ```
//!
//! In a recursion the variable stays in memory, so each call would wait for the last one's store. That shows where the
//! new value is an argument, and takes no time to compute. What is left out only stored back what was there.

use tcc_sil::{
    Block, Cfg, Comparison, Definition, Definitions, Effects, Function, Op, Places, Root, Terminator, Types, Value,
};

use crate::rewrite::{Emitter, integers::is_integer};

/// Returns whether there were any.
pub fn store_when_broken(types: &Types, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let (definitions, places) = (Definitions::new(function, &cfg), Places::new(types, function, &cfg));
    let sites =
        cfg.order().iter().flat_map(|&block| (0..function.blocks[block].insts.len()).map(move |index| (block, index)));
    let mut records =
        Vec::from_iter(sites.filter_map(|(block, index)| Record::at(function, &definitions, block, index)));
    records.retain(|record| !matches!(places.root(record.address), Root::Element { .. } | Root::Slot(_)));

    for record in records.iter().rev() {
        let rest = function.split_block(record.block, record.index + 1);
        let store = function.blocks[record.block].insts.pop().expect("a record is stored");
        let storing = function.add_block(&[]);
        let [then, otherwise] = if record.is_broken_if { [storing, rest] } else { [rest, storing] };
        Emitter::new(function, record.block, store.span).branch(record.condition, then, otherwise);
        Emitter::new(function, storing, store.span).initialize(record.address, record.new);
        function.terminate(storing, Terminator::Jump(rest.into()), store.span);
    }
    !records.is_empty()
}

struct Record {
    block: Block,
    index: usize,
    address: Value,
    new: Value,
    condition: Value,
    is_broken_if: bool,
}

impl Record {
    fn at(function: &Function, definitions: &Definitions, block: Block, index: usize) -> Option<Self> {
        let insts = &function.blocks[block].insts;
        let Op::Store { address, value } = insts[index].op else { return None };
        let &Op::Select { condition, then, otherwise } = definitions.op(function, value)? else { return None };
        let &Op::Compare(comparison, left, right) = definitions.op(function, condition)? else { return None };
        let is_extreme = !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && [(left, right), (right, left)].contains(&(then, otherwise))
            && is_integer(function.ty(value));
        let is_still_there = |old| {
            matches!(definitions.get(old), Some(Definition::Inst { block: home, index: start })
                if home == block
                    && insts[start as usize].op == Op::Load(address)
                    && !insts[start as usize..index].iter().any(|inst| inst.effects(function).contains(Effects::WRITES)))
        };
        let (new, is_broken_if) = if is_still_there(otherwise) {
            (then, true)
        } else {
            is_still_there(then).then_some((otherwise, false))?
        };
        let is_given = matches!(definitions.get(new), Some(Definition::Param { .. }));
        (is_extreme && is_given).then_some(Self { block, index, address, new, condition, is_broken_if })
    }
}
