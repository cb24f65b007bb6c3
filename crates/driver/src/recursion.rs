//! What became of the recursion that the user wrote.

use std::collections::HashMap;

use tcc_diagnostics::Span;
use tcc_irgen::Frame;
use tcc_sil::{CallGraph, Module, Role};

#[derive(Clone, Debug)]
pub struct Recursion {
    pub function: String,
    pub span: Span,
    /// `None` if the stack stays constant.
    pub bytes_per_level: Option<u64>,
}

/// The user's recursive functions, grouped by cycle, as raw SIL has them.
pub struct Cycles(Vec<Vec<(String, Span)>>);

impl Cycles {
    pub fn find(raw: &Module) -> Self {
        let graph = CallGraph::new(raw);
        let cycles = graph.components().iter().filter(|members| graph.is_recursive(members[0]));
        let declared = |members: &Vec<_>| {
            let functions = members.iter().map(|&id| &raw.functions[id]);
            let declared = functions.filter(|function| function.span.is_user() && function.role == Role::Declared);
            declared.map(|function| (function.name.clone(), function.span)).collect()
        };
        Self(cycles.map(declared).collect())
    }

    /// A pass may have moved a function's recursion into a copy of it, which has its span, or into another
    /// function of its cycle.
    pub fn with_frames(self, optimized: &Module, frames: &[Frame]) -> Vec<Recursion> {
        let mut growing = HashMap::<Span, u64>::new();
        for frame in frames.iter().filter(|frame| frame.is_recursive) {
            let bytes = growing.entry(optimized.functions[frame.function].span).or_default();
            *bytes = frame.bytes.max(*bytes);
        }
        let mut all = Vec::new();
        for cycle in self.0 {
            let largest = cycle.iter().filter_map(|(_, span)| growing.get(span)).max();
            all.extend(cycle.into_iter().map(|(function, span)| Recursion {
                function,
                span,
                bytes_per_level: growing.get(&span).or(largest).copied(),
            }));
        }
        all.sort_by_key(|recursion| recursion.span);
        all
    }
}
