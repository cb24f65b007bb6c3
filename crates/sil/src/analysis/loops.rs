//! Natural loops and how they nest.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{Cfg, Dominators};
use crate::{Block, Function};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: Block,
    /// The blocks that jump back to the header.
    pub latches: Vec<Block>,
    /// In reverse post-order, so the header is first; those of inner loops too.
    pub blocks: Vec<Block>,
    pub parent: Option<LoopId>,
}

impl Loop {
    /// Whether there is no other cycle inside it.
    pub fn is_innermost(&self, cfg: &Cfg) -> bool {
        self.blocks[1..].iter().all(|&block| !cfg.is_cycle_target(block))
    }
}

#[derive(Clone, Debug)]
pub struct Loops {
    /// An inner loop comes before the loops around it.
    loops: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<Block, Option<LoopId>>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut loops = PrimaryMap::<LoopId, Loop>::new();
        let mut innermost = SecondaryMap::<Block, Option<LoopId>>::new();
        for &header in cfg.order().iter().rev() {
            let mut latches = cfg.predecessors(header).to_vec();
            latches.retain(|&from| dominators.dominates(header, from));
            latches.dedup();
            if latches.is_empty() {
                continue;
            }
            let mut pending = latches.clone();
            let id = loops.push(Loop { header, latches, blocks: Vec::new(), parent: None });
            innermost[header] = Some(id);
            while let Some(block) = pending.pop() {
                let Some(mut inner) = innermost[block] else {
                    innermost[block] = Some(id);
                    pending.extend(cfg.predecessors(block));
                    continue;
                };
                while let Some(parent) = loops[inner].parent {
                    inner = parent;
                }
                if inner != id {
                    loops[inner].parent = Some(id);
                    pending.extend(cfg.predecessors(loops[inner].header));
                }
            }
        }
        for &block in cfg.order() {
            let mut around = innermost[block];
            while let Some(id) = around {
                loops[id].blocks.push(block);
                around = loops[id].parent;
            }
        }
        Self { loops, innermost }
    }

    /// Inner loops come before the loops around them, and later loops before earlier ones.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (LoopId, &Loop)> {
        self.loops.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    pub fn innermost(&self, block: Block) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loops that a block is in, from the inside out.
    pub fn around(&self, block: Block) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost[block], |&id| self.loops[id].parent)
    }

    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        self.around(block).any(|around| around == id)
    }

    /// The edges that leave the loop, as the block inside and the block outside.
    pub fn exits(&self, id: LoopId, function: &Function) -> Vec<(Block, Block)> {
        let edges = |&from: &Block| function.successors(from).into_iter().map(move |to| (from, to));
        self[id].blocks.iter().flat_map(edges).filter(|&(_, to)| !self.contains(id, to)).collect()
    }
}

impl std::ops::Index<LoopId> for Loops {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id]
    }
}
