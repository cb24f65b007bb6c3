//! Predecessors and block order.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::{Block, Function, Terminator};

/// The control-flow graph of the blocks that the entry reaches.
#[derive(Clone, Debug)]
pub struct Cfg {
    order: Vec<Block>,
    nodes: SecondaryMap<Block, Node>,
    /// Those of all the blocks, in one list.
    predecessors: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    position: Option<u32>,
    /// Where its predecessors are.
    start: u32,
    end: u32,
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

    /// Looks at each block once, as those of a large function do not stay in the cache.
    fn search(function: &Function, successors: impl Fn(Block) -> SmallVec<[Block; 2]>) -> Self {
        let count = function.blocks.len();
        let mut nodes = SecondaryMap::<Block, Node>::new();
        nodes.resize(count);
        nodes[Block::ENTRY].position = Some(0);
        let (mut order, mut edges) = (Vec::with_capacity(count), Vec::with_capacity(2 * count));
        // An open block, how many of its successors are still to be followed, and all of them.
        let open = |block| {
            let successors = successors(block);
            (block, successors.len(), successors)
        };
        let mut stack = Vec::with_capacity(count);
        stack.push(open(Block::ENTRY));
        while let Some((block, pending, successors)) = stack.last_mut() {
            let Some(last) = pending.checked_sub(1) else {
                order.push(*block);
                edges.extend(successors.iter().map(|&to| (*block, to)));
                stack.pop();
                continue;
            };
            *pending = last;
            let next = successors[last];
            nodes[next].end += 1;
            if nodes[next].position.replace(0).is_none() {
                stack.push(open(next));
            }
        }
        order.reverse();

        // Until here each `end` has counted its block's predecessors. Now it moves on as they are filled in.
        let mut start = 0;
        for (position, &block) in (0..).zip(&order) {
            let entering = std::mem::replace(&mut nodes[block], Node { position: Some(position), start, end: start });
            start += entering.end;
        }
        let mut predecessors = vec![Block::ENTRY; edges.len()];
        for (from, to) in edges.into_iter().rev() {
            predecessors[nodes[to].end as usize] = from;
            nodes[to].end += 1;
        }
        Self { order, nodes, predecessors }
    }

    /// Reverse post-order: a block comes after its dominators, and a branch's `then` before its `otherwise`.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// Where a reachable block is in [`Self::order`].
    #[inline]
    pub fn position(&self, block: Block) -> usize {
        self.nodes[block].position.expect("a reachable block") as usize
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].position.is_some()
    }

    /// One entry for each edge, so a block may be listed twice; in reverse post-order.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        let Node { start, end, .. } = self.nodes[block];
        &self.predecessors[start as usize..end as usize]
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
