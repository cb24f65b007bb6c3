//! Settles which values must live as long as in Swift.
//!
//! ```swift
//! let log = Logger()      // has a deinit: lives to the closing brace
//! let names = ["a", "b"]  // nothing can see it die: lives to its last use
//! ```
//!
//! silgen ends each variable's lifetime where Swift does, and this pass ends each temporary's after its last use. The
//! marks that it leaves are uses that no other pass may move or drop, so a `deinit` runs at the same point at every
//! level. The rest go, which lets an array be handed on without a copy and a last call be a jump.

use cranelift_entity::EntityRef;
use tcc_sil::*;

use super::liveness::Liveness;
use super::sources::Origin;
use super::{Code, Use};
use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) {
    let observability = Observability::new(&module.types);
    let shapes = Shapes::new(&module.types);
    for id in module.bodies() {
        let function = &mut module.functions[id];
        for data in function.blocks.values_mut() {
            data.insts.retain(|inst| match inst.op {
                Op::EndLifetime(value) => observability.is_observable(function.value_types[value]),
                _ => true,
            });
        }
        if !function.value_types.values().any(|&ty| observability.is_observable(ty)) {
            continue;
        }

        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let (places, references) =
            (Places::new(&module.types, function, &cfg), References::new(&shapes, function, &cfg));
        let code = Code::new(module, &shapes, function, &cfg, &places, &references);
        for (block, ends) in temporaries(&code, &observability) {
            mark(&mut module.functions[id], block, ends);
        }
    }
}

/// The observable values that die unmarked in each block, with the index of their last use, in the order that they end.
fn temporaries(code: &Code, observability: &Observability) -> Vec<(Block, Vec<(usize, Value)>)> {
    let (function, references) = (code.function, code.references);
    let origins = code.origins();
    let is_observable = |value| observability.is_observable(function.ty(value));
    let liveness = Liveness::new(code, |reference| is_observable(references.origin(reference).0), observability);
    let ends_in = |&block: &Block| {
        let mut ends = Vec::new();
        for deaths in liveness.deaths(block).chunk_by(|a, b| a.0 == b.0).rev() {
            let Some(index) = deaths[0].0.checked_sub(1) else { continue };
            let inst = &function.blocks[block].insts[index];
            let is_call = matches!(inst.op, Op::Call { .. });
            // Short of a call, nothing can have freed the memory that a mere copy came from.
            let may_be_last = |reference: Reference| {
                deaths.iter().any(|death| death.1 == reference)
                    && (is_call || matches!(origins[reference.index()], Origin::New | Origin::Merge(..)))
            };
            let mut dying = Vec::new();
            code.for_each_use(inst, |value, how| dying.extend(Some(value).filter(|_| is_call || how == Use::Borrow)));
            dying.reverse();
            dying.push(inst.result);
            dying.retain(|&value| is_observable(value) && references.of(value).any(may_be_last));
            if !matches!(inst.op, Op::EndLifetime(_)) {
                ends.extend(dying.into_iter().map(|value| (index, value)));
            }
        }
        (!ends.is_empty()).then_some((block, ends))
    };
    code.cfg.order().iter().filter_map(ends_in).collect()
}

fn mark(function: &mut Function, block: Block, ends: Vec<(usize, Value)>) {
    let mut ends = ends.into_iter().peekable();
    for (index, inst) in std::mem::take(&mut function.blocks[block].insts).into_iter().enumerate() {
        let span = inst.span;
        function.blocks[block].insts.push(inst);
        while let Some((_, value)) = ends.next_if(|end| end.0 == index) {
            function.append(block, Op::EndLifetime(value), Type::Unit, span);
        }
    }
}
