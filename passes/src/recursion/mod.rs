//! Passes that make recursion shallower, or turn it into loops.

pub mod accumulate;
mod automaton;
pub mod merge;
mod overlap;
mod peel;
pub mod unroll;

use tcc_sil::{Cfg, FuncId, Function, Module};

use crate::inline::Site;

/// The functions that call themselves, apart from those that rarely run.
fn self_recursive(module: &Module) -> Vec<FuncId> {
    let recurs =
        |&(id, function): &(FuncId, &Function)| !function.is_cold && function.callees().any(|callee| callee == id);
    module.live_functions().filter(recurs).map(|(id, _)| id).collect()
}

/// The calls that a function makes to itself and then comes back from, in an order to inline them in.
fn self_calls(id: FuncId, function: &Function) -> Vec<Site> {
    let cfg = Cfg::new(function);
    let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block));
    sites.filter(|site| site.callee == id && site.index.is_some()).collect()
}
