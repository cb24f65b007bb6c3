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
use rustc_hash::FxHashSet;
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
        let is_observable = |reference| observability.is_observable(function.ty(references.origin(reference).0));
        let (origins, liveness) = (code.origins(), Liveness::new(&code, is_observable, &observability));
        let on_edges = temporaries_on_edges(&code, &origins, &liveness);
        for (block, ends) in temporaries(&code, &origins, &liveness, &observability) {
            mark(&mut module.functions[id], block, ends);
        }
        for (block, ends) in on_edges {
            mark_edges(&mut module.functions[id], block, ends);
        }
    }
}

/// Whether the reference may be its object's last, short of a call that frees the memory that a mere copy came from.
fn is_own(origins: &[Origin], reference: Reference) -> bool {
    matches!(origins[reference.index()], Origin::New | Origin::Merge(..))
}

/// For each edge of a block, the observable values that only its other edges use, as an argument that is waiting for
/// a later one to throw, latest first. Without a mark they would be taken for variables, and kept on a path that never
/// returns.
fn temporaries_on_edges(code: &Code, origins: &[Origin], liveness: &Liveness) -> Vec<(Block, Vec<Vec<Value>>)> {
    let (function, references) = (code.function, code.references);
    let ends_on = |from, edge: &Edge| {
        let (target, mut ends) = (&function.blocks[edge.target], Vec::new());
        // Nothing runs on the way to a trap.
        let is_failure = match target.terminator {
            Terminator::Trap(_) => true,
            Terminator::Unreachable => !target.terminator_span.is_user() || target.insts.is_empty(),
            _ => false,
        };
        if !is_failure {
            let passed: FxHashSet<Reference> = edge.args.iter().flat_map(|&arg| references.of(arg)).collect();
            liveness.for_each_left_behind(from, edge.target, |left| {
                ends.extend((is_own(origins, left) && !passed.contains(&left)).then(|| references.origin(left).0));
            });
        }
        ends.dedup();
        ends.reverse();
        ends
    };
    let ends_after = |&block: &Block| {
        let edges = function.blocks[block].terminator.edges();
        let ends: Vec<_> = edges.into_iter().map(|edge| ends_on(block, edge)).collect();
        ends.iter().any(|ends| !ends.is_empty()).then_some((block, ends))
    };
    code.cfg.order().iter().filter_map(ends_after).collect()
}

/// The observable values that die unmarked in each block, with the index of their last use, in the order that they end.
fn temporaries(
    code: &Code,
    origins: &[Origin],
    liveness: &Liveness,
    observability: &Observability,
) -> Vec<(Block, Vec<(usize, Value)>)> {
    let (function, references) = (code.function, code.references);
    let is_observable = |value| observability.is_observable(function.ty(value));
    let ends_in = |&block: &Block| {
        let mut ends = Vec::new();
        for deaths in liveness.deaths(block).chunk_by(|a, b| a.0 == b.0).rev() {
            let Some(index) = deaths[0].0.checked_sub(1) else { continue };
            let inst = &function.blocks[block].insts[index];
            let is_call = matches!(inst.op, Op::Call { .. });
            let may_be_last = |reference: Reference| {
                deaths.iter().any(|death| death.1 == reference) && (is_call || is_own(origins, reference))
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

fn mark_edges(function: &mut Function, block: Block, ends: Vec<Vec<Value>>) {
    let span = function.blocks[block].terminator_span;
    let added = function.split_edges(block, |index, _| !ends[index].is_empty());
    for (middle, ends) in added.into_iter().zip(ends.into_iter().filter(|ends| !ends.is_empty())) {
        ends.into_iter().for_each(|value| _ = function.append(middle, Op::EndLifetime(value), Type::Unit, span));
    }
}
