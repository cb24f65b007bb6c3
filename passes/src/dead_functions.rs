//! Removes the functions that nothing can call, so that no later pass, nor LLVM, spends time on them.
//!
//! Every call is direct, and the only other way into a function is as a class's `deinit`.

use cranelift_entity::EntitySet;
use tcc_sil::{Cfg, FuncId, Linkage, Module};

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) {
    let exported = module.functions.iter().filter(|(_, function)| function.linkage == Linkage::Exported);
    let mut pending: Vec<FuncId> = exported.map(|(id, _)| id).chain(module.main).collect();
    pending.extend(module.types.objects.values().filter_map(|object| object.deinit));

    let mut reached = EntitySet::with_capacity(module.functions.len());
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            let function = &mut module.functions[id];
            function.clear_unreachable_blocks(&Cfg::new(function));
            pending.extend(function.callees());
        }
    }

    for (id, function) in module.functions.iter_mut() {
        if !reached.contains(id) && function.linkage != Linkage::Removed {
            function.remove();
        }
    }
}
