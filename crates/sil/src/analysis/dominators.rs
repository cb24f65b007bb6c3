//! The dominator tree, by Georgiadis's semi-NCA algorithm, which stays near linear on long chains of branches.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::Cfg;
use crate::{Block, Function};

#[derive(Clone, Debug)]
pub struct Dominators {
    nodes: SecondaryMap<Block, Node>,
    preorder: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<Block>,
    children: SmallVec<[Block; 2]>,
    /// The block's subtree is `preorder[start..start + size]`.
    start: u32,
    size: u32,
}

impl Dominators {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut nodes = SecondaryMap::<Block, Node>::with_capacity(function.blocks.len());
        for (block, parent) in immediate_dominators(function, cfg) {
            nodes[block].parent = Some(parent);
        }
        for &block in cfg.order().iter().rev() {
            nodes[block].size += 1;
            if let Some(parent) = nodes[block].parent {
                nodes[parent].size += nodes[block].size;
            }
        }
        let mut preorder = vec![Block::ENTRY; cfg.order().len()];
        for &block in cfg.order() {
            let Some(parent) = nodes[block].parent else { continue };
            let start = match nodes[parent].children.last() {
                Some(&sibling) => nodes[sibling].start + nodes[sibling].size,
                None => nodes[parent].start + 1,
            };
            nodes[block].start = start;
            nodes[parent].children.push(block);
            preorder[start as usize] = block;
        }
        Self { nodes, preorder }
    }

    /// The immediate dominator; none for the entry and for unreachable blocks.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// The blocks that it immediately dominates, in reverse post-order.
    pub fn children(&self, block: Block) -> &[Block] {
        &self.nodes[block].children
    }

    /// A block dominates itself. False if either is unreachable. Takes constant time.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (above, below) = (&self.nodes[above], &self.nodes[below]);
        below.size > 0 && (above.start..above.start + above.size).contains(&below.start)
    }

    /// How many blocks it dominates, itself included.
    pub fn count_dominated(&self, block: Block) -> usize {
        self.nodes[block].size as usize
    }

    /// Every reachable block, each followed directly by those that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }
}

/// Pairs each reachable block but the entry with its immediate dominator. Inside, blocks go by depth-first number.
fn immediate_dominators(function: &Function, cfg: &Cfg) -> Vec<(Block, Block)> {
    let mut numbers = SecondaryMap::<Block, Option<usize>>::with_capacity(function.blocks.len());
    let (mut blocks, mut parents) = (Vec::new(), Vec::new());
    let mut stack = vec![(Block::ENTRY, 0)];
    while let Some((block, parent)) = stack.pop() {
        if numbers[block].is_none() {
            numbers[block] = Some(blocks.len());
            stack.extend(function.successors(block).into_iter().map(|next| (next, blocks.len())));
            blocks.push(block);
            parents.push(parent);
        }
    }

    let mut semis: Vec<usize> = (0..blocks.len()).collect();
    let mut least_semis = semis.clone();
    let mut ancestors = parents.clone();
    let mut path = Vec::new();
    for number in (1..blocks.len()).rev() {
        for &predecessor in cfg.predecessors(blocks[number]) {
            let from = numbers[predecessor].expect("predecessors are reachable");
            let mut at = from;
            while ancestors[at] > number {
                path.push(at);
                at = ancestors[at];
            }
            while let Some(below) = path.pop() {
                least_semis[below] = least_semis[below].min(least_semis[ancestors[below]]);
                ancestors[below] = ancestors[ancestors[below]];
            }
            semis[number] = semis[number].min(least_semis[from]);
        }
        least_semis[number] = semis[number];
    }
    for number in 1..blocks.len() {
        while parents[number] > semis[number] {
            parents[number] = parents[parents[number]];
        }
    }
    (1..blocks.len()).map(|number| (blocks[number], blocks[parents[number]])).collect()
}
