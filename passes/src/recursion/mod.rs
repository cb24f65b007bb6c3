//! Passes that make recursion shallower, or turn it into loops.

pub mod accumulate;
mod automaton;
pub mod merge;
pub mod overlap;
mod peel;
mod records;
pub mod retrace;
mod scout;
pub mod specialize;
pub mod unroll;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tcc_sil::{
    Block, CallGraph, Cfg, Effects, FuncId, Function, Inlining, Linkage, Module, Op, Summaries, Terminator, use_counts,
};

use crate::{
    Context,
    inline::Site,
    loops::jump,
    simplify::{Tidy, remove_copies},
};

/// Functions that recur together, as they were before any was inlined.
type Group = IndexMap<FuncId, Function, FxBuildHasher>;

/// More functions than this that recur together, or larger ones, are each taken by itself.
const LARGEST_GROUP: usize = 4;
const LARGEST_MEMBER: usize = 130;
/// Beyond this depth the stack is used after all, so that runaway recursion still ends soon, in a stack overflow.
const DEEPEST: i128 = 1 << 30;

/// The functions that call themselves, apart from those that rarely run.
fn self_recursive(module: &Module) -> Vec<FuncId> {
    let recurs =
        |&(id, function): &(FuncId, &Function)| !function.is_cold && function.callees().any(|callee| callee == id);
    module.live_functions().filter(recurs).map(|(id, _)| id).collect()
}

/// The recursive functions that may be inlined.
fn find_groups(module: &Module) -> Vec<Group> {
    let is_open = |id: FuncId| !module.functions[id].is_cold && module.functions[id].inlining != Inlining::Never;
    let graph = CallGraph::with_edges(module, |_, function| function.callees().filter(|&id| is_open(id)).collect());
    let is_small = |&id: &FuncId| module.functions[id].size() <= LARGEST_MEMBER;
    let mut groups = Vec::new();
    for members in graph.components().iter().filter(|members| graph.is_recursive(members[0])) {
        let copy = |&id: &FuncId| (id, module.functions[id].clone());
        if members.len() <= LARGEST_GROUP && members.iter().all(is_small) {
            groups.push(members.iter().map(copy).collect());
        } else {
            let self_recursive = members.iter().filter(|id| graph.callees(**id).contains(id));
            groups.extend(self_recursive.map(|id| Group::from_iter([copy(id)])));
        }
    }
    groups
}

/// The calls of such callees that a function comes back from, in an order to inline them in.
fn calls_to(function: &Function, is_wanted: impl Fn(FuncId) -> bool) -> Vec<Site> {
    let cfg = Cfg::new(function);
    let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block));
    sites.filter(|site| is_wanted(site.callee) && site.index.is_some()).collect()
}

/// Rewrites each function that calls itself and has a plan. `rewrite` is given the function's plain copy to fall back on.
fn replace_with_loops<Plan>(
    module: &mut Module,
    context: &mut Context,
    find_plan: impl Fn(FuncId, &Function, &Summaries) -> Option<Plan>,
    rewrite: impl Fn(&mut Function, Plan, FuncId, &mut Context),
) {
    let recursive = self_recursive(module);
    if recursive.is_empty() {
        return;
    }
    let (summaries, tidy) = (Summaries::new(module), Tidy::new(module, context));
    for id in recursive {
        let Some(plan) = find_plan(id, &module.functions[id], &summaries) else { continue };
        let plain = add_plain_copy(module, id);
        let function = &mut module.functions[id];
        rewrite(function, plan, plain, context);
        tidy.run(&module.types, function);
    }
}

/// A copy that goes on recursing, for a function that is about to become a loop.
fn add_plain_copy(module: &mut Module, id: FuncId) -> FuncId {
    let (original, plain) = (&module.functions[id], module.functions.next_key());
    let name = format!("{} (with no loop)", original.name);
    let mut copy = Function { name, linkage: Linkage::Internal, is_cold: true, ..original.clone() };
    for inst in copy.blocks.values_mut().flat_map(|data| &mut data.insts) {
        if let Op::Call { callee, .. } = &mut inst.op
            && *callee == id
        {
            *callee = plain;
        }
    }
    module.functions.push(copy)
}

/// `tail-calls` has made a loop of a function that calls itself, which this undoes.
fn with_self_calls(id: FuncId, original: &Function) -> Function {
    let (mut function, entry) = (original.clone(), &original.blocks[Block::ENTRY]);
    let uses = use_counts(original, &Cfg::new(original));
    // A parameter that the loop carries must not be used in it as well.
    if let Terminator::Jump(first) = &entry.terminator
        && entry.insts.iter().all(|inst| inst.effects(original).is_speculatable())
        && first.args.iter().all(|&arg| entry.params.contains(&arg) && uses[arg] == 1)
    {
        let position = |param| first.args.iter().position(|&arg| arg == param);
        for block in original.blocks.keys().skip(1) {
            for again in function.split_edges(block, |_, edge| edge.target == first.target) {
                let carried = jump(&function, again).args.clone();
                let args = entry.params.iter().map(|&param| position(param).map_or(param, |at| carried[at])).collect();
                function.terminate(
                    again,
                    Terminator::TailCall { callee: id, args },
                    original.blocks[block].terminator_span,
                );
            }
        }
    }
    remove_copies(&mut function);
    function.clear_unreachable_blocks(&Cfg::new(&function));
    function
}

/// What code may do if it is to move from one side of a recursive call to the other.
fn movable_effects(id: FuncId, function: &Function, cfg: &Cfg, summaries: &Summaries) -> Effects {
    let own = summaries.effects(id);
    let may_hang = cfg.has_cycle()
        || function.callees().any(|callee| callee != id && summaries.effects(callee).contains(Effects::DIVERGES));
    let mut movable = Effects::GUARDED;
    movable.set(Effects::READS, !own.contains(Effects::WRITES));
    movable.set(Effects::TRAPS, !own.contains(Effects::IO) && !may_hang);
    movable
}
