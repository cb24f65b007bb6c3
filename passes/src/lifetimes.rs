//! Settles which values must live as long as in Swift.
//!
//! ```swift
//! let log = Logger()      // has a deinit: lives to the closing brace
//! let names = ["a", "b"]  // nothing can see it die: lives to its last use
//! ```
//!
//! silgen ends every value's lifetime where Swift does. The marks that this pass leaves are uses that no other pass may
//! move or drop, so a `deinit` runs at the same point at every level. The rest go, which lets an array be handed on
//! without a copy and a last call be a jump.

use tcc_sil::{Module, Observability, Op};

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) {
    let observability = Observability::new(&module.types);
    for function in module.functions.values_mut() {
        for data in function.blocks.values_mut() {
            data.insts.retain(|inst| match inst.op {
                Op::EndLifetime(value) => observability.is_observable(function.value_types[value]),
                _ => true,
            });
        }
    }
}
