//! Changes to a function that many passes make.

use rustc_hash::FxHashMap;

use crate::{Block, BlockData, Cfg, Edge, Function, Linkage, Terminator, Type, Value};

/// Replacements of values, gathered first and then made in one sweep. They may chain, but not in a circle.
#[derive(Clone, Debug, Default)]
pub struct Substitution(FxHashMap<Value, Value>);

impl Substitution {
    pub fn insert(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self.0.insert(old, new);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What stands for the value in the end: itself, if nothing replaces it.
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            value = next;
        }
        value
    }

    /// Rewrites every use. Definitions stay.
    pub fn apply(mut self, function: &mut Function) {
        if self.is_empty() {
            return;
        }
        for data in function.blocks.values_mut() {
            data.for_each_use_mut(|value| *value = self.resolve_and_shorten(*value));
        }
    }

    fn resolve_and_shorten(&mut self, mut value: Value) -> Value {
        let end = self.resolve(value);
        while value != end {
            value = self.0.insert(value, end).expect("a link of the chain");
        }
        end
    }
}

impl BlockData {
    /// Its parameters, and the results of its instructions.
    pub fn definitions(&self) -> impl Iterator<Item = Value> {
        self.params.iter().copied().chain(self.insts.iter().map(|inst| inst.result))
    }

    /// Visits every value that the instructions, the terminator and its edges read.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        self.insts.iter().for_each(|inst| inst.op.for_each_operand(&mut visit));
        self.terminator.for_each_value(visit);
    }

    pub fn make_unreachable(&mut self) {
        self.insts = Vec::new();
        self.terminator = Terminator::Unreachable;
    }

    pub fn for_each_use_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        self.insts.iter_mut().for_each(|inst| inst.op.for_each_operand_mut(&mut visit));
        self.terminator.for_each_value_mut(visit);
    }
}

impl Function {
    /// Empties the blocks that nothing reaches, so that a sweep over all blocks meets no stale code.
    pub fn clear_unreachable_blocks(&mut self, cfg: &Cfg) {
        for (_, data) in self.blocks.iter_mut().filter(|(block, _)| !cfg.is_reachable(*block)) {
            data.params = Vec::new();
            data.make_unreachable();
        }
    }

    /// For a function that nothing calls any more.
    pub fn remove(&mut self) {
        let empty = Self::new(std::mem::take(&mut self.name), self.span, self.role, &[], self.result);
        *self = Self { linkage: Linkage::Removed, ..empty };
    }

    /// What the edges to a block pass for one of its parameters.
    pub fn arguments_for(&self, cfg: &Cfg, block: Block, index: usize) -> impl Iterator<Item = Value> {
        let edges = cfg.predecessors(block).iter().flat_map(|&from| self.blocks[from].terminator.edges());
        edges.filter(move |edge| edge.target == block).map(move |edge| edge.args[index])
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param = self.value_types.push(ty);
        self.blocks[block].params.push(param);
        param
    }

    /// Moves the instructions from `index` on, and the terminator, to a new block, which the old one jumps to.
    pub fn split_block(&mut self, block: Block, index: usize) -> Block {
        let rest = self.add_block(&[]);
        let data = &mut self.blocks[block];
        let insts = data.insts.split_off(index);
        let terminator = std::mem::replace(&mut data.terminator, Terminator::Jump(rest.into()));
        self.blocks[rest] = BlockData { params: Vec::new(), insts, terminator, terminator_span: data.terminator_span };
        rest
    }

    /// Puts a new, empty block on each edge of `block` that `wanted` picks by its index, and lists them in order.
    pub fn split_edges(&mut self, block: Block, mut wanted: impl FnMut(usize, &Edge) -> bool) -> Vec<Block> {
        let mut terminator = std::mem::replace(&mut self.blocks[block].terminator, Terminator::Unreachable);
        let mut added = Vec::new();
        for (index, edge) in terminator.edges_mut().into_iter().enumerate() {
            if wanted(index, edge) {
                let middle = self.add_block(&[]);
                let onward = std::mem::replace(edge, middle.into());
                self.terminate(middle, Terminator::Jump(onward), self.blocks[block].terminator_span);
                added.push(middle);
            }
        }
        self.blocks[block].terminator = terminator;
        added
    }

    /// Moves the entry's code to a new block that takes the parameters, so that there is a start to jump back to.
    /// The old parameter values become that block's.
    pub fn split_entry(&mut self) -> Block {
        let start = self.split_block(Block::ENTRY, 0);
        let params = std::mem::take(&mut self.blocks[Block::ENTRY].params);
        let args = params.iter().map(|&param| self.add_param(Block::ENTRY, self.ty(param))).collect();
        self.blocks[start].params = params;
        self.terminate(Block::ENTRY, Terminator::Jump(Edge { target: start, args }), self.span);
        start
    }
}
