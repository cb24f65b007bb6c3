//! `merge-tail-calls`: makes one loop of functions that tail-call each other.
//!
//! ```swift
//! func isEven(_ n: Int) -> Bool { n == 0 ? true : isOdd(n - 1) }
//! func isOdd(_ n: Int) -> Bool { n == 0 ? false : isEven(n - 1) }
//! ```
//!
//! Each function that is called from outside the cycle gets one copy of every other, and the tail calls among them
//! become jumps. A tail call already leaves nothing of its caller behind, so a jump does the same; but arguments now
//! stay in registers, ranges are known across the calls, and the whole can be inlined. Functions that are alike become
//! an [`automaton`].

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, CallGraph, Edge, FuncId, Function, Inlining, Linkage, Module, Op, Role, Terminator, Type};

use super::automaton;
use crate::{Context, inline::copy_body, rewrite::Emitter, simplify::Tidy};

/// The most code that one cycle may come to, with all its copies.
const LARGEST_RESULT: usize = 400;

pub fn run(module: &mut Module, context: &mut Context) {
    let graph = CallGraph::of_tail_calls(module);
    let cycles: Vec<&Vec<FuncId>> = graph.components().iter().filter(|members| members.len() > 1).collect();
    if cycles.is_empty() {
        return;
    }
    let entries = find_entries(module, &graph);
    let tidy = Tidy::new(module, context);
    for members in cycles {
        let entries: Vec<FuncId> = members.iter().copied().filter(|&id| entries.contains(id)).collect();
        let size: usize = members.iter().map(|&id| module.functions[id].size()).sum();
        if size * entries.len() > LARGEST_RESULT
            || members.iter().any(|&id| module.functions[id].inlining == Inlining::Never)
        {
            continue;
        }
        let automaton = automaton::build(module, members);
        let merged: Vec<Function> =
            entries.iter().map(|&entry| merge(module, entry, members, automaton.as_ref())).collect();
        for (entry, mut function) in entries.into_iter().zip(merged) {
            context.applied(&function, function.span, || {
                let others = members.iter().filter(|&&id| id != entry).map(|&id| &module.functions[id]);
                let named =
                    others.filter(|other| other.role == Role::Declared).map(|other| format!("`{}`", other.name));
                match named.collect::<Vec<_>>().join(", ") {
                    names if names.is_empty() => {
                        "the tail calls that lead back to this function became one loop".into()
                    }
                    names => format!("this function and {names} tail-call each other, and became one loop"),
                }
            });
            if automaton.is_some() {
                context.applied(&function, function.span, || {
                    "they differ only in constants and in which comes next, so that is looked up in a table".into()
                });
            }
            tidy.run(&module.types, &mut function);
            module.functions[entry] = function;
        }
    }
}

/// The functions that are reached in any other way than by a tail call from their own cycle.
fn find_entries(module: &Module, graph: &CallGraph) -> EntitySet<FuncId> {
    let mut entries = EntitySet::new();
    for (id, function) in module.live_functions() {
        let inner = function.insts().filter_map(|inst| match inst.op {
            Op::Call { callee, .. } => Some(callee),
            _ => None,
        });
        entries.extend(inner.chain(function.tail_callees().filter(|&callee| !graph.can_recur(id, callee))));
        entries.extend((function.linkage == Linkage::Exported).then_some(id));
    }
    entries
}

fn merge(module: &Module, entry: FuncId, members: &[FuncId], automaton: Option<&Function>) -> Function {
    let mut function = module.functions[entry].clone();
    let mut starts = FxHashMap::from_iter([(entry, function.split_entry())]);
    for &id in members.iter().filter(|&&id| id != entry) {
        starts.insert(id, copy_body(&mut function, &module.functions[id], Span::NONE)[0]);
    }
    if let Some(automaton) = automaton {
        let (start, span) = (copy_body(&mut function, automaton, Span::NONE)[0], function.span);
        let index = members.iter().position(|&id| id == entry).expect("an entry is a member");
        let params = function.params().to_vec();
        let mut emitter = Emitter::new(&mut function, Block::ENTRY, span);
        let state = emitter.emit(Op::Const(automaton::state(index)), Type::WORD);
        emitter.jump(start, params.into_iter().chain([state]));
    }
    for data in function.blocks.values_mut() {
        if let Terminator::TailCall { callee, args } = &data.terminator
            && let Some(&target) = starts.get(callee)
        {
            data.terminator = Terminator::Jump(Edge { target, args: args.clone() });
        }
    }
    function
}
