//! Tests all the parts of a condition at once, in one branch.
//!
//! ```swift
//! if columns[c] || rising[r + c] || falling[r - c + n] { continue }
//! if a[j] < a[i] && best[j] + 1 > best[i] { best[i] = best[j] + 1 }
//! ```
//!
//! Each part may be a toss-up while the whole nearly always goes one way. The new branch only takes the way that any
//! one part can decide on. Otherwise the original branches run, and their outcome is then no surprise.

use cranelift_entity::EntitySet;
use tcc_sil::{BinaryOp, Block, Comparison, Edge, Function, Inst, Module, Op, Terminator, Type, UnaryOp, Value};

use super::{
    branches,
    data::is_unpredictable,
    speculation::{Speculation, Speculator, cost},
};
use crate::{Context, loops::Nest};

const MOST_COST: usize = 20;

pub fn run(module: &Module, function: &mut Function, nest: &Nest, context: &mut Context) -> bool {
    let mut speculator = Speculator::new(&module.types, nest);
    let mut merged = EntitySet::new();
    for (block, condition) in branches(function, nest) {
        if !merged.contains(block)
            && is_toss_up(function, nest, condition)
            && let Some(chain) = [true, false].into_iter().find_map(|on| Chain::new(function, nest, block, on))
            && let Some(span) = speculator.attempt(function, block, |speculation| chain.write(speculation))
        {
            merged.extend(chain.parts.iter().map(|part| part.block));
            context.applied(function, span, || {
                "the parts of this condition are tested at once, so there are fewer branches to mispredict".into()
            });
        }
    }
    speculator.has_changed
}

/// Two numbers are seldom equal, and then the rest of the condition is best left alone. A hint says that it is no toss-up.
fn is_toss_up(function: &Function, nest: &Nest, condition: Value) -> bool {
    let is_foreseen = matches!(
        nest.op(function, condition),
        Some(
            Op::Compare(Comparison::Equal | Comparison::NotEqual, ..)
                | Op::Unary(UnaryOp::Likely | UnaryOp::Predictable, _)
        )
    );
    !is_foreseen && is_unpredictable(function, nest, condition)
}

struct Chain {
    parts: Vec<Part>,
    /// Where any one part can send the program.
    shortcut: Edge,
}

struct Part {
    block: Block,
    /// None for the first, which has run already.
    insts: Vec<Inst>,
    condition: Value,
    /// The value of the condition that takes the shortcut.
    decides_on: bool,
}

impl Chain {
    fn new(function: &Function, nest: &Nest, block: Block, decides_on: bool) -> Option<Self> {
        let (condition, [shortcut, mut onward]) = ways(function, block, decides_on)?;
        let mut parts = vec![Part { block, insts: Vec::new(), condition, decides_on }];
        let mut budget = MOST_COST;
        while let (block, data) = (onward.target, &function.blocks[onward.target])
            && nest.cfg.predecessors(block).len() == 1
            && data.params.is_empty()
            && let Some((decides_on, (condition, [_, next]))) = [true, false]
                .into_iter()
                .filter_map(|on| Some((on, ways(function, block, on)?)))
                .find(|(_, (_, edges))| edges[0] == shortcut)
            && !data.insts.iter().any(|inst| matches!(inst.op, Op::Store { .. } | Op::Init { .. }))
            && let Some(cost) = data.insts.iter().map(|inst| cost(function, nest, inst)).sum::<Option<usize>>()
            && cost < budget
        {
            parts.push(Part { block, insts: data.insts.clone(), condition, decides_on });
            (onward, budget) = (next, budget - cost - 1);
        }
        // The test that guards the next loop, say, is no part of the condition.
        while parts.pop_if(|part| !is_unpredictable(function, nest, part.condition)).is_some() {}
        (parts.len() > 1).then(|| Self { parts, shortcut: shortcut.clone() })
    }

    fn write(&self, speculation: &mut Speculation) -> Option<()> {
        self.parts.iter().try_for_each(|part| speculation.compute(&part.insts))?;
        let mut is_decided = speculation.emitter.constant(0, Type::Bool);
        for part in &self.parts {
            let condition = speculation.copy(part.condition);
            let decides = if part.decides_on { condition } else { speculation.emitter.not(condition) };
            is_decided = speculation.emitter.binary(BinaryOp::Or, is_decided, decides);
        }
        let original = speculation.original;
        let emitter = speculation.finish();
        let hint = emitter.emit(Op::Unary(UnaryOp::Unpredictable, is_decided), Type::Bool);
        emitter.branch(hint, self.shortcut.clone(), original);
        Some(())
    }
}

/// The condition of a block's branch, the edge that it takes on this value, and the other.
fn ways(function: &Function, block: Block, value: bool) -> Option<(Value, [&Edge; 2])> {
    let Terminator::Branch { condition, then, otherwise } = &function.blocks[block].terminator else { return None };
    Some((*condition, if value { [then, otherwise] } else { [otherwise, then] }))
}
