//! `simplify-cfg`: removes blocks, branches and block parameters that decide nothing.
//!
//! ```swift
//! while let item = iterator.next() { use(item) }
//! ```
//!
//! Once `next()` is inlined, one path makes a `.some`, another makes a `.none`, they meet, and the loop tests which it
//! was. This pass sends each path straight to its own outcome, and no optional is left. Every path runs the same
//! instructions in the same order as before; only the jumps between them change.

use cranelift_entity::SecondaryMap;
use tcc_sil::{Block, Cfg, Edge, Function, Module, Op, Substitution, Terminator, Type, Types, Values, use_counts};

use super::{Tidy, params, threading};
use crate::{Context, rewrite::Emitter};

/// Each parameter of a bypassed block is searched for.
const MOST_PARAMS: usize = 64;

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    for function in module.functions.values_mut().filter(|function| function.has_body()) {
        if simplify(&module.types, function) {
            tidy.run(&module.types, function);
        }
    }
}

/// Returns whether there may be more to fold.
pub fn simplify(types: &Types, function: &mut Function) -> bool {
    if function.blocks[Block::ENTRY].terminator.edges().is_empty() {
        return false;
    }
    let mut has_changed = bypass_empty_blocks(function);
    has_changed |= merge_blocks(function);
    has_changed |= params::remove_trivial(function);
    has_changed
        || threading::thread_failures(function)
        || threading::thread(function)
        || params::split_aggregates(types, function)
}

/// Appends to each block the blocks that only it jumps to. Returns whether any value was replaced.
pub fn merge_blocks(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);
    let mut substitution = Substitution::default();
    for &block in cfg.order() {
        while let Terminator::Jump(edge) = &function.blocks[block].terminator
            && cfg.predecessors(edge.target).len() == 1
        {
            let Edge { target, args } = edge.clone();
            let next = &mut function.blocks[target];
            next.params.drain(..).zip(args).for_each(|(param, arg)| substitution.insert(param, arg));
            let (mut insts, span) = (std::mem::take(&mut next.insts), next.terminator_span);
            let terminator = std::mem::replace(&mut next.terminator, Terminator::Unreachable);
            function.blocks[block].insts.append(&mut insts);
            function.terminate(block, terminator, span);
        }
    }
    let has_replaced = !substitution.is_empty();
    substitution.apply(function);
    has_replaced
}

/// Sends edges past blocks that have no instructions, and then simplifies the branches that this leaves.
fn bypass_empty_blocks(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let uses = use_counts(function, &cfg);
    let mut is_passage = SecondaryMap::<Block, bool>::with_capacity(function.blocks.len());
    let mut has_changed = false;
    // Successors come first, so a chain of empty blocks is crossed in one step.
    for &block in cfg.order().iter().rev() {
        let data = &function.blocks[block];
        let keeps_params_to_itself = data.insts.is_empty() && data.params.len() <= MOST_PARAMS && {
            let mut own_uses = 0;
            data.terminator.for_each_value(|value| own_uses += u32::from(data.params.contains(&value)));
            own_uses == data.params.iter().map(|&param| uses[param]).sum()
        };

        let mut terminator = std::mem::replace(&mut function.blocks[block].terminator, Terminator::Unreachable);
        for edge in terminator.edges_mut().into_iter().filter(|edge| is_passage[edge.target]) {
            if let Terminator::Jump(onward) = onward(function, edge) {
                *edge = onward;
            }
        }
        function.blocks[block].terminator = terminator;
        has_changed |= shorten(function, block);
        let data = &function.blocks[block];
        is_passage[block] =
            keeps_params_to_itself && data.insts.is_empty() && matches!(data.terminator, Terminator::Jump(_));
    }
    has_changed
}

/// The terminator of the edge's target, in terms of what the edge passes.
fn onward(function: &Function, edge: &Edge) -> Terminator {
    let data = &function.blocks[edge.target];
    let mut terminator = data.terminator.clone();
    terminator.for_each_value_mut(|value| {
        *value = data.params.iter().position(|param| param == value).map_or(*value, |index| edge.args[index]);
    });
    terminator
}

fn shorten(function: &mut Function, block: Block) -> bool {
    let only_does = |edge: &Edge| {
        let data = &function.blocks[edge.target];
        (edge.target != block && data.insts.is_empty()).then_some(&data.terminator)
    };
    let span = function.blocks[block].terminator_span;
    match &function.blocks[block].terminator {
        Terminator::Jump(edge) if matches!(only_does(edge), Some(Terminator::Return(_))) => {
            function.blocks[block].terminator = onward(function, edge);
            false
        }
        Terminator::Branch { condition, then, otherwise } => {
            let (condition, then, otherwise) = (*condition, then.clone(), otherwise.clone());
            for (end, rest, goes_on_if_true) in [(&otherwise, &then, true), (&then, &otherwise, false)] {
                let message = match only_does(end) {
                    Some(Terminator::Unreachable) => None,
                    Some(Terminator::Trap(message)) => Some(*message),
                    _ => continue,
                };
                if let Some(message) = message {
                    let span = function.blocks[end.target].terminator_span;
                    let mut emitter = Emitter::new(function, block, span);
                    let goes_on = if goes_on_if_true { condition } else { emitter.not(condition) };
                    emitter.emit(Op::Check(goes_on, message), Type::Unit);
                }
                function.blocks[block].terminator = Terminator::Jump(rest.clone());
                return true;
            }
            let pairs = || then.args.iter().copied().zip(otherwise.args.iter().copied());
            let is_number = |value| matches!(function.ty(value), Type::Int(_) | Type::Float32 | Type::Float64);
            if then.target != otherwise.target || !pairs().all(|(a, b)| a == b || is_number(a)) {
                return false;
            }
            let mut emitter = Emitter::new(function, block, span);
            let args: Values = pairs().map(|(a, b)| if a == b { a } else { emitter.select(condition, a, b) }).collect();
            emitter.jump(then.target, args);
            true
        }
        _ => false,
    }
}
