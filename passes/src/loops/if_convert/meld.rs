//! Makes one of what both arms of a branch start with, selecting the values in which they differ.
//!
//! ```swift
//! if less { out.append(x); i += 1 } else { out.append(y); j += 1 }
//! out.append(less ? x : y); if less { i += 1 } else { j += 1 }
//! ```
//!
//! Either way the same operations run on the same values, in the same order. Checks are left in their arms, since a
//! trap names its line.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use tcc_sil::{Block, Effects, Function, Inst, Module, Op, Substitution, Terminator, Value};

use super::{branches, data::is_unpredictable, is_plain};
use crate::{
    Context,
    loops::Nest,
    rewrite::{Emitter, Input, Likeness},
};

const MOST_BLOCKS: usize = 8;

pub fn run(module: &Module, function: &mut Function, nest: &Nest, context: &mut Context) -> bool {
    let mut taken = EntitySet::new();
    let mut melds = Vec::new();
    for (block, condition) in branches(function, nest) {
        if !taken.contains(block)
            && is_unpredictable(function, nest, condition)
            && let Some(meld) = Meld::new(module, function, nest, block, condition)
        {
            taken.extend(meld.arms.iter().flatten().copied());
            melds.push(meld);
        }
    }
    let mut substitution = Substitution::default();
    for meld in &melds {
        if !meld.differences.is_empty() {
            context.applied(function, function.blocks[meld.block].terminator_span, || {
                "both sides of this choice start alike, so that code runs once, on selected values".into()
            });
        }
        meld.apply(function);
        meld.counterparts.iter().for_each(|(&theirs, &ours)| substitution.insert(theirs, ours));
    }
    substitution.apply(function);
    !melds.is_empty()
}

struct Meld {
    block: Block,
    condition: Value,
    arms: [Vec<Block>; 2],
    /// How many instructions of the arms' last blocks are alike. Their other blocks are wholly so.
    shared: usize,
    differences: Vec<Input>,
    counterparts: FxHashMap<Value, Value>,
}

impl Meld {
    fn new(module: &Module, function: &Function, nest: &Nest, block: Block, condition: Value) -> Option<Self> {
        let targets = function.successors(block);
        let (ours, theirs) = (arm(function, nest, targets[0])?, arm(function, nest, targets[1])?);
        if ours.len() != theirs.len() {
            return None;
        }
        let can_select = |input: &Input| input.ours == input.theirs || is_plain(&module.types, function.ty(input.ours));
        let mut likeness = Likeness::new(function, function);
        let mut shared = 0;
        for (&our_block, &their_block) in ours.iter().zip(&theirs) {
            likeness.enter(our_block, their_block).then_some(())?;
            let (our_data, their_data) = (&function.blocks[our_block], &function.blocks[their_block]);
            let is_alike = |&(ours, theirs): &(&Inst, &Inst)| {
                // Selecting both operands of a computation would cost more than doing it twice.
                let is_worth_it = ours.op == theirs.op || !matches!(ours.op, Op::Binary(..)) || {
                    let mut is_chained = false;
                    theirs.op.for_each_operand(|operand| is_chained |= likeness.counterparts.contains_key(&operand));
                    is_chained
                };
                is_worth_it && !names_its_line(module, function, ours) && likeness.inst(ours, theirs)
            };
            shared = our_data.insts.iter().zip(&their_data.insts).take_while(is_alike).count();
            if Some(&our_block) != ours.last() {
                let mut terminator = their_data.terminator.clone();
                for edge in terminator.edges_mut() {
                    edge.target = ours[theirs.iter().position(|&inside| inside == edge.target)?];
                }
                let is_whole = shared == our_data.insts.len() && shared == their_data.insts.len();
                (is_whole && likeness.terminator(&our_data.terminator, &terminator)).then_some(())?;
            }
        }
        let Likeness { counterparts, inputs: mut differences, .. } = likeness;
        let can_meld = !counterparts.is_empty() && differences.iter().all(can_select);
        differences.retain(|input| input.ours != input.theirs);
        can_meld.then_some(Self { block, condition, arms: [ours, theirs], shared, differences, counterparts })
    }

    fn apply(&self, function: &mut Function) {
        let span = function.blocks[self.block].terminator_span;
        for input in &self.differences {
            let selected = Emitter::new(function, self.block, span).select(self.condition, input.ours, input.theirs);
            input.replace(function, selected);
        }
        let ends = self.arms.each_ref().map(|arm| arm[arm.len() - 1]);
        let [then, otherwise] = ends.map(|end| function.split_block(end, self.shared));
        Emitter::new(function, ends[0], span).branch(self.condition, then, otherwise);
        Emitter::new(function, self.block, span).jump(self.arms[0][0], []);
    }
}

/// The blocks that only this way out of a branch leads to, if every path through them goes forward to the last.
fn arm(function: &Function, nest: &Nest, start: Block) -> Option<Vec<Block>> {
    (nest.cfg.predecessors(start).len() == 1 && function.blocks[start].params.is_empty()).then_some(())?;
    let mut blocks = vec![start];
    for index in 0.. {
        let Some(&block) = blocks.get(index) else { break };
        let children = nest.dominators.children(block);
        (blocks.len() + children.len() <= MOST_BLOCKS).then_some(())?;
        blocks.extend(children);
    }
    blocks.sort_by_key(|&block| nest.cfg.position(block));
    let (&last, others) = blocks.split_last()?;
    let goes_forward = |(index, &block): (usize, &Block)| {
        let successors = function.successors(block);
        !successors.is_empty() && successors.iter().all(|next| blocks[index + 1..].contains(next))
    };
    let leaves = matches!(&function.blocks[last].terminator, Terminator::Jump(edge) if !blocks.contains(&edge.target));
    (leaves && others.iter().enumerate().all(goes_forward)).then_some(blocks)
}

/// The slow paths that grow and copy arrays can fail only for want of memory.
fn names_its_line(module: &Module, function: &Function, inst: &Inst) -> bool {
    match inst.op {
        Op::Call { callee, .. } => !module.functions[callee].is_cold || module.functions[callee].span.is_user(),
        Op::Location => true,
        _ => inst.effects(function).contains(Effects::TRAPS),
    }
}
