//! What became of the recursion that the user wrote.

use std::collections::{HashMap, HashSet};

use tcc_diagnostics::Span;
use tcc_irgen::Frame;
use tcc_sil::{CallGraph, FuncId, Function, Module, Role};

#[derive(Clone, Debug)]
pub struct Recursion {
    pub function: String,
    pub span: Span,
    /// `None` if the stack stays constant.
    pub bytes_per_level: Option<u64>,
}

/// Functions that are recursive together in raw SIL.
pub struct Cycle {
    /// The user's, apart from closures.
    declared: Vec<(FuncId, String, Span)>,
    /// The user's code in all of them.
    spans: HashSet<Span>,
}

pub fn cycles(raw: &Module) -> Vec<Cycle> {
    let graph = CallGraph::new(raw);
    let cycle = |members: &Vec<FuncId>| {
        let functions =
            members.iter().map(|&id| (id, &raw.functions[id])).filter(|(_, function)| function.span.is_user());
        let declared = functions.clone().filter(|(_, function)| function.role == Role::Declared);
        Cycle {
            declared: declared.map(|(id, function)| (id, function.name.clone(), function.span)).collect(),
            spans: functions.flat_map(|(_, function)| user_spans(function)).collect(),
        }
    };
    graph.components().iter().filter(|members| graph.is_recursive(members[0])).map(cycle).collect()
}

/// In source order. The passes may have moved a cycle's code anywhere: into a copy of a function, or into the library
/// function that called it back. So it is looked for among the recursive functions that the cycle still reaches.
pub fn stack_use(cycles: Vec<Cycle>, optimized: &Module, frames: &[Frame]) -> Vec<Recursion> {
    let graph = CallGraph::new(optimized);
    let growing: HashMap<FuncId, u64> =
        frames.iter().filter(|frame| frame.is_recursive).map(|frame| (frame.function, frame.bytes)).collect();
    let mut by_span = HashMap::<Span, Vec<FuncId>>::new();
    optimized.live_functions().for_each(|(id, function)| by_span.entry(function.span).or_default().push(id));
    let mut all = Vec::new();
    for Cycle { declared, spans } in cycles {
        let copies = declared.iter().filter_map(|(_, _, span)| by_span.get(span)).flatten().copied();
        let has_its_code = |id: &FuncId| user_spans(&optimized.functions[*id]).any(|span| spans.contains(&span));
        // LLVM may have inlined any member of a component into any other.
        let holds_cycle = |id: &FuncId| graph.component(*id).iter().any(has_its_code);
        let largest = reached(&graph, copies.collect())
            .into_iter()
            .filter_map(|id| growing.get(&id).filter(|_| holds_cycle(&id)))
            .max();
        let recursion =
            |(id, function, span)| Recursion { function, span, bytes_per_level: growing.get(&id).or(largest).copied() };
        all.extend(declared.into_iter().map(recursion));
    }
    all.sort_by_key(|recursion| recursion.span);
    all
}

fn user_spans(function: &Function) -> impl Iterator<Item = Span> {
    function.insts().map(|inst| inst.span).filter(|span| span.is_user())
}

fn reached(graph: &CallGraph, mut pending: Vec<FuncId>) -> HashSet<FuncId> {
    let mut reached = HashSet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            pending.extend(graph.callees(id));
        }
    }
    reached
}
