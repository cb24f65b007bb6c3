//! Jump threading: an edge that settles its target's branch gets a copy of the target that does not branch.

use std::cell::LazyCell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tcc_sil::{Block, BlockData, Cfg, Definitions, Dominators, Edge, Function, Loops, Op, Terminator, Type, Value};

use super::constants;
use crate::rewrite::{Copies, escaping_values, ssa::Spills};

const LARGEST_BLOCK: usize = 10;
/// Instructions that cost nothing at run time still take time to look at, once for each edge.
const LONGEST_BLOCK: usize = 40;
/// Each copy starts with all the cases of a switch.
const MOST_EDGES: usize = 512;

pub fn thread(function: &mut Function) -> bool {
    let is_candidate = |function: &Function, block: Block| {
        let data = &function.blocks[block];
        !data.params.is_empty()
            && matches!(data.terminator, Terminator::Branch { .. } | Terminator::Switch { .. })
            && data.insts.len() <= LONGEST_BLOCK
            && data.terminator.edges().len() <= MOST_EDGES
            && data.size() <= LARGEST_BLOCK + data.terminator.edges().len()
    };
    if !function.blocks.keys().skip(1).any(|block| is_candidate(function, block)) {
        return false;
    }
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let escaping = escaping_values(function, &cfg, &definitions);
    let loops = LazyCell::new(|| Loops::new(&cfg, &Dominators::new(function, &cfg)));
    let can_copy = |&block: &Block| {
        is_candidate(function, block)
            && cfg.predecessors(block).len() > 1
            && (!cfg.is_cycle_target(block) || has_state_to_peel(function, &cfg, &definitions, &loops, block))
            && !function.blocks[block].insts.iter().any(|inst| inst.op.is_place() && escaping.contains(&inst.result))
    };
    let candidates: FxHashSet<Block> = cfg.order().iter().copied().filter(can_copy).collect();

    // For each block and exit of it, the edges that are sure to leave by that exit.
    let mut threads = IndexMap::<(Block, usize), Vec<(Block, usize)>, FxBuildHasher>::default();
    for &from in cfg.order() {
        for (index, edge) in function.blocks[from].terminator.edges().into_iter().enumerate() {
            if candidates.contains(&edge.target)
                && let Some(exit) = settled_exit(function, &definitions, edge)
            {
                threads.entry((edge.target, exit)).or_default().push((from, index));
            }
        }
    }
    if threads.is_empty() {
        return false;
    }

    let defined = threads.keys().flat_map(|&(block, _)| function.blocks[block].definitions());
    let spilled: Vec<Value> = defined.filter(|value| escaping.contains(value)).collect();
    let spills = Spills::new(function, spilled, |value, block| definitions.block(value) == Some(block));
    for (&(block, exit), edges) in &threads {
        let copy = Copies::within(function, &[block]).block(block);
        let taken = function.blocks[copy].terminator.edges()[exit].clone();
        function.blocks[copy].terminator = Terminator::Jump(taken);
        for &(from, index) in edges {
            function.blocks[from].terminator.edge_mut(index).target = copy;
        }
    }
    spills.restore(function);
    true
}

/// A copy of a loop's header is a second way into the loop, unless the header is then no longer in it, or no longer first.
/// That is worth it where the header tests a flag or case that is known on entry, such as an iterator's state.
fn has_state_to_peel(
    function: &Function,
    cfg: &Cfg,
    definitions: &Definitions,
    loops: &LazyCell<Loops, impl FnOnce() -> Loops>,
    header: Block,
) -> bool {
    let &[before, latch] = cfg.predecessors(header) else { return false };
    let [Some(entry), Some(again)] = [before, latch]
        .map(|from| function.blocks[from].terminator.edges().into_iter().find(|edge| edge.target == header))
    else {
        return false;
    };
    let is_settled = |edge: &Edge| {
        let is_state = |&(&param, _): &(&Value, &Value)| matches!(function.ty(param), Type::Bool | Type::Enum(_));
        let args = function.blocks[header].params.iter().zip(&edge.args);
        // Anything else is passed as itself, and so is unknown.
        let args = args.map(|pair| if is_state(&pair) { *pair.1 } else { *pair.0 }).collect();
        settled_exit(function, definitions, &Edge { target: header, args }).is_some()
    };
    let stays_one_way = || {
        loops
            .innermost(header)
            .is_some_and(|id| function.successors(header).into_iter().filter(|&to| loops.contains(id, to)).count() == 1)
    };
    is_settled(entry)
        && (is_settled(again) || (settled_exit(function, definitions, again).is_none() && stays_one_way()))
}

/// Sends an edge that is sure to fail a check at the start of its target straight to a trap. What `x!` unwraps is then
/// known on the other edges.
pub fn thread_failures(function: &mut Function) -> bool {
    let leading_check = |data: &BlockData| {
        let index = data.insts.iter().take(LARGEST_BLOCK).position(|inst| !inst.effects(function).is_speculatable())?;
        matches!(data.insts[index].op, Op::Check(..) if !data.params.is_empty()).then_some(index)
    };
    if !function.blocks.values().skip(1).any(|data| leading_check(data).is_some()) {
        return false;
    }
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let mut failures = Vec::new();
    for &from in cfg.order() {
        for (index, edge) in function.blocks[from].terminator.edges().into_iter().enumerate() {
            let data = &function.blocks[edge.target];
            if let Some(check) = leading_check(data)
                && let Op::Check(condition, message) = data.insts[check].op
                && known_after(function, &definitions, edge, check).get(&condition) == Some(&0)
            {
                failures.push((from, index, message, data.insts[check].span));
            }
        }
    }
    for &(from, index, message, span) in &failures {
        let trap = function.add_block(&[]);
        function.terminate(trap, Terminator::Trap(message), span);
        *function.blocks[from].terminator.edge_mut(index) = trap.into();
    }
    !failures.is_empty()
}

/// What coming by this edge settles of its target's parameters and first instructions. Of an enum, that is its case.
fn known_after(function: &Function, definitions: &Definitions, edge: &Edge, count: usize) -> FxHashMap<Value, u64> {
    let data = &function.blocks[edge.target];
    let outside = |value| match *definitions.op(function, value)? {
        Op::Const(bits) => Some(bits),
        Op::Case(case, _) => Some(u64::from(case)),
        _ => None,
    };
    let mut known: FxHashMap<Value, u64> =
        data.params.iter().zip(&edge.args).filter_map(|(&param, &arg)| Some((param, outside(arg)?))).collect();
    for inst in &data.insts[..if known.is_empty() { 0 } else { count }] {
        let bits = |value| known.get(&value).copied().or_else(|| outside(value));
        let result = match inst.op {
            Op::Tag(value) => bits(value),
            ref op => constants::evaluate(function, op, function.ty(inst.result), bits),
        };
        known.extend(result.map(|bits| (inst.result, bits)));
    }
    known
}

/// Which edge of its target's terminator is taken after coming by this edge.
fn settled_exit(function: &Function, definitions: &Definitions, edge: &Edge) -> Option<usize> {
    let data = &function.blocks[edge.target];
    let known = known_after(function, definitions, edge, data.insts.len());
    match &data.terminator {
        Terminator::Branch { condition, .. } => Some(usize::from(*known.get(condition)? == 0)),
        Terminator::Switch { value, cases, .. } => {
            let bits = known.get(value)?;
            Some(cases.iter().position(|case| case.0 == *bits).unwrap_or(cases.len()))
        }
        _ => None,
    }
}
