//! Copies of blocks, within a function or from another.

use rustc_hash::FxHashMap;
use tcc_sil::{Block, BlockData, Edge, Function, Type, Value};

/// What stands for each original value and block. Anything not copied stands for itself.
#[derive(Default)]
pub struct Copies {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Copies {
    /// Copies blocks within their function. Nothing jumps to the copies yet, but for each other.
    pub fn within(function: &mut Function, blocks: &[Block]) -> Self {
        let originals = blocks.iter().map(|&block| (block, function.blocks[block].clone())).collect();
        Self::make(function, originals, |function, value| function.ty(value))
    }

    /// Copies blocks of `source`, which must define every value that they use.
    pub fn across(source: &Function, blocks: &[Block], target: &mut Function) -> Self {
        Self::of_parts(source, blocks.iter().map(|&block| (block, source.blocks[block].clone())).collect(), target)
    }

    /// The same, for blocks that the caller has copied out and may have cut down.
    pub fn of_parts(source: &Function, originals: Vec<(Block, BlockData)>, target: &mut Function) -> Self {
        Self::make(target, originals, |_, value| source.ty(value))
    }

    fn make(
        target: &mut Function,
        mut originals: Vec<(Block, BlockData)>,
        type_of: impl Fn(&Function, Value) -> Type,
    ) -> Self {
        let mut copies = Self::default();
        copies.values.reserve(originals.iter().map(|(_, data)| data.params.len() + data.insts.len()).sum());
        for (block, data) in &mut originals {
            copies.blocks.insert(*block, target.add_block(&[]));
            for value in data.params.iter_mut().chain(data.insts.iter_mut().map(|inst| &mut inst.result)) {
                let copy = target.value_types.push(type_of(target, *value));
                copies.values.insert(std::mem::replace(value, copy), copy);
            }
        }
        for (block, mut data) in originals {
            data.for_each_use_mut(|value| *value = copies.value(*value));
            for edge in data.terminator.edges_mut() {
                edge.target = copies.block(edge.target);
            }
            target.blocks[copies.block(block)] = data;
        }
        copies
    }

    /// In the copy of a block of the same function, replaces each edge whose original target is wanted.
    pub fn divert(&self, function: &mut Function, original: Block, is_wanted: impl Fn(Block) -> bool, to: &Edge) {
        for (index, _) in function.successors(original).into_iter().enumerate().filter(|&(_, next)| is_wanted(next)) {
            *function.blocks[self.block(original)].terminator.edge_mut(index) = to.clone();
        }
    }

    pub fn value(&self, original: Value) -> Value {
        self.values.get(&original).copied().unwrap_or(original)
    }

    pub fn block(&self, original: Block) -> Block {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}
