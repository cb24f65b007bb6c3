//! `inline`: replaces calls by the bodies that they call, where that pays for the code that it makes.
//!
//! ```swift
//! for i in 0..<n { total += grid[i].count }    // the subscript and `count` become a check and two loads
//! print(total)                                 // runs once, and stays a call
//! ```
//!
//! A body does the same wherever it stands: values have no identity, and each `Slot` is fresh each time it runs. A
//! tail call inlined at a tail call stays one. Callees are finished and cleaned before their callers, so each is judged
//! by its final size. LLVM's time is most of a build and grows with its input, so code is copied only where it repeats.

mod cost;
pub mod mandatory;
mod splice;

use cranelift_entity::SecondaryMap;
use tcc_sil::{CallGraph, Cfg, FuncId, Function, Module, Role};

use self::cost::{Costs, LARGEST_CALLER, Verdict};
pub use self::splice::{Site, copy_body, replace_tail_position, splice};
use crate::{Context, objects::devirtualize::resolve_closures, simplify::Tidy};

/// Inlining may uncover calls, as a closure's when its dispatcher folds.
const MOST_ROUNDS: usize = 3;
/// How deep closures that call the closures they capture are followed in each round.
const MOST_COMPOSED: usize = 6;

pub fn run(module: &mut Module, context: &mut Context) {
    inline(module, context, false);
}

/// `inline-collectors`: the same, once `loop-fusion` no longer needs to see the calls that build arrays.
pub fn run_on_collectors(module: &mut Module, context: &mut Context) {
    if module.functions.values().any(|function| function.has_body() && matches!(function.role, Role::Collects(_))) {
        inline(module, context, true);
    }
}

fn inline(module: &mut Module, context: &mut Context, takes_collectors: bool) {
    let graph = CallGraph::new(module);
    let tidy = Tidy::new(module, context);
    let mut costs = Costs::new(module, &graph, context.level(), takes_collectors);
    let mut is_finished = SecondaryMap::<FuncId, bool>::new();
    for component in graph.components() {
        // Within a cycle, the small wrappers go into the functions that do the work.
        let mut members: Vec<FuncId> =
            component.iter().copied().filter(|&id| module.functions[id].has_body()).collect();
        members.sort_by_key(|&id| (costs.size(id), id));
        for id in members {
            edit_function(module, id, |module, function| {
                for _ in 0..MOST_ROUNDS {
                    let mut has_changed = false;
                    for (site, verdict) in costs.judge_calls(module, id, function, |callee| is_finished[callee]) {
                        let callee = &module.functions[site.callee];
                        report(context, function, site, callee, verdict);
                        if verdict == Verdict::Inline {
                            splice(function, site, callee);
                            costs.note_inlining(id, site.callee);
                            has_changed = true;
                        }
                    }
                    if !has_changed {
                        break;
                    }
                    tidy.run(&module.types, function);
                    function.clear_unreachable_blocks(&Cfg::new(function));
                    for _ in 0..if context.is_enabled("devirtualize") { MOST_COMPOSED } else { 0 } {
                        if function.size() > LARGEST_CALLER || !resolve_closures(module, id, function, context) {
                            break;
                        }
                        tidy.run(&module.types, function);
                    }
                    costs.measure(id, function);
                }
            });
            is_finished[id] = true;
        }
    }
}

fn report(context: &mut Context, caller: &Function, site: Site, callee: &Function, verdict: Verdict) {
    if !callee.span.is_user() || callee.role != Role::Declared {
        return;
    }
    let name = &callee.name;
    let reason = match verdict {
        Verdict::Inline => return context.applied(caller, site.span, || format!("`{name}` was inlined here")),
        Verdict::Forbidden => "it is marked @inline(never)",
        Verdict::TooLarge => "it is too large",
        Verdict::Recursive | Verdict::NoGain => return,
    };
    context.declined(caller, site.span, || format!("`{name}` was not inlined: {reason}"));
}

/// Lends out one function to be changed, while the others are read. Its place in the module has no code meanwhile.
pub fn edit_function(module: &mut Module, id: FuncId, edit: impl FnOnce(&Module, &mut Function)) {
    let old = &module.functions[id];
    let blank = Function::new(String::new(), old.span, old.role, &[], old.result);
    let mut function = std::mem::replace(&mut module.functions[id], blank);
    edit(module, &mut function);
    module.functions[id] = function;
}
