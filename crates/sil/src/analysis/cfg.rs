//! Predecessors and block order.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::{Block, Function, Terminator};

/// The control-flow graph of the blocks that the entry reaches.
#[derive(Clone, Debug)]
pub struct Cfg {
    order: Vec<Block>,
    positions: SecondaryMap<Block, Option<u32>>,
    predecessors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        Self::search(function, |block| function.successors(block))
    }

    /// The same, but of a block's successors those with lesser keys come first in the order, where they can.
    pub fn ordered_by<K: Ord>(function: &Function, key: impl Fn(Block) -> K) -> Self {
        Self::search(function, |block| {
            let mut successors = function.successors(block);
            successors.sort_by_key(|&next| key(next));
            successors
        })
    }

    fn search(function: &Function, successors: impl Fn(Block) -> SmallVec<[Block; 2]>) -> Self {
        let count = function.blocks.len();
        let mut positions = SecondaryMap::with_capacity(count);
        let mut order = Vec::with_capacity(count);
        positions[Block::ENTRY] = Some(0);
        let mut stack = vec![(Block::ENTRY, successors(Block::ENTRY))];
        while let Some((block, pending)) = stack.last_mut() {
            match pending.pop() {
                Some(next) if positions[next].is_none() => {
                    positions[next] = Some(0);
                    stack.push((next, successors(next)));
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();

        let mut predecessors = SecondaryMap::<Block, SmallVec<_>>::with_capacity(count);
        for (position, &block) in (0..).zip(&order) {
            positions[block] = Some(position);
            for successor in function.successors(block) {
                predecessors[successor].push(block);
            }
        }
        Self { order, positions, predecessors }
    }

    /// Reverse post-order: a block comes after its dominators, and a branch's `then` before its `otherwise`.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// Where a reachable block is in [`Self::order`].
    pub fn position(&self, block: Block) -> usize {
        self.positions[block].expect("a reachable block") as usize
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.positions[block].is_some()
    }

    /// One entry for each edge, so a block may be listed twice; in reverse post-order.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[block]
    }

    /// The blocks from which no path returns: each ends in a trap, in a call that never returns, or in an endless loop.
    pub fn dead_ends(&self, function: &Function) -> EntitySet<Block> {
        let returns = |&block: &Block| {
            matches!(function.blocks[block].terminator, Terminator::Return(_) | Terminator::TailCall { .. })
        };
        let mut dead_ends = EntitySet::with_capacity(function.blocks.len());
        let mut pending: Vec<Block> = self.order.iter().copied().filter(returns).collect();
        let mut returning = EntitySet::with_capacity(function.blocks.len());
        while let Some(block) = pending.pop() {
            if returning.insert(block) {
                pending.extend(self.predecessors(block));
            }
        }
        for &block in self.order.iter().filter(|&&block| !returning.contains(block)) {
            dead_ends.insert(block);
        }
        dead_ends
    }

    /// For each block that may be on a cycle, a block before which in the order it can reach none.
    pub fn cycle_starts(&self) -> SecondaryMap<Block, Option<Block>> {
        let mut starts = SecondaryMap::new();
        // The run of the order that overlapping backward edges span: its first block and its last position.
        let mut run: Option<(Block, usize)> = None;
        for (position, &block) in self.order.iter().enumerate() {
            run = run.filter(|&(_, end)| end >= position);
            if let Some(&latch) = self.predecessors(block).last().filter(|_| self.is_cycle_target(block)) {
                let (_, end) = run.get_or_insert((block, position));
                *end = self.position(latch).max(*end);
            }
            if let Some((start, _)) = run {
                starts[block] = Some(start);
            }
        }
        starts
    }

    /// Whether any edge goes backward.
    pub fn has_cycle(&self) -> bool {
        self.order.iter().any(|&block| self.is_cycle_target(block))
    }

    /// Whether an edge goes backward to the block.
    pub fn is_cycle_target(&self, block: Block) -> bool {
        self.predecessors(block).last().is_some_and(|&last| self.position(last) >= self.position(block))
    }
}
