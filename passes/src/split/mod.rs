//! `split-functions`: cuts a very large function into parts, as LLVM's time grows faster than a function's size.
//!
//! ```swift
//! func main() {
//!     // ten thousand lines that run once: several parts, compiled quickly
//!     for i in 0..<n { total += i }    // a part of its own, which LLVM optimizes
//! }
//! ```
//!
//! Each part is a function that takes a *frame* and the number of the block to start at. An edge between parts becomes
//! a tail call, and what one part needs of another's values and variables travels in the frame. The original function
//! holds the frame, calls the first part, and then returns or makes the tail call that the last part asks for. The same
//! instructions run in the same order, and as counts have been placed, the frame only holds bits.

mod frame;
mod outline;
mod partition;
mod prepare;

use tcc_sil::{CallGraph, Module, Summaries};

use crate::Context;

const LARGEST_WHOLE: usize = 8000;

#[derive(Clone, Copy)]
struct Sizes {
    /// Up to this a function, or a loop in a larger one, is worth more to LLVM in one piece.
    whole: usize,
    part: usize,
}

pub fn run(module: &mut Module, context: &mut Context) {
    let whole = context.options.largest_whole_function.unwrap_or(LARGEST_WHOLE);
    let sizes = Sizes { whole, part: whole / 5 };
    let mut large = module.bodies();
    large.retain(|&id| module.functions[id].size() > sizes.whole);
    if large.is_empty() {
        return;
    }
    let (summaries, tail_calls) = (Summaries::new(module), CallGraph::of_tail_calls(module));
    for id in large {
        prepare::cut_blocks(&mut module.functions[id], sizes.part);
        let exits = prepare::gather_exits(module, id, &tail_calls);
        let parts = partition::divide(&module.functions[id], exits, sizes);
        let function = &module.functions[id];
        context.applied(function, function.span, || {
            format!("`{}` is very large, so it is compiled in {} parts", function.name, parts.len() - 1)
        });
        outline::outline(module, id, &parts, &summaries);
    }
}
