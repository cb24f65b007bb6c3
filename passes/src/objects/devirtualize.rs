//! Turns dynamic calls into direct ones.
//!
//! ```swift
//! let shape: any Shape = Circle(radius: 2)
//! shape.area()  // calls `Circle.area`
//! ```
//!
//! A dispatcher is an ordinary function that switches on an object. A call of one whose object was made in sight is
//! replaced by that object's arm. And as the whole program is known, an arm for a kind of object that no reachable code
//! makes is dropped, with all that only it calls; a switch with one arm left is no switch.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use tcc_sil::*;

use super::{Known, only_arm, subject};
use crate::Context;
use crate::inline::{Site, edit_function, splice};
use crate::simplify::Tidy;

pub fn run(module: &mut Module, context: &mut Context) {
    let tidy = Tidy::new(module, context);
    let subjects: PrimaryMap<FuncId, Option<usize>> = module.functions.values().map(subject).collect();
    for id in module.bodies() {
        if module.functions[id].callees().any(|callee| callee != id && subjects[callee].is_some()) {
            edit_function(module, id, |module, function| {
                if resolve_calls(module, id, function, &subjects, context) {
                    tidy.run(&module.types, function);
                }
            });
        }
    }

    let made = kinds_made(module);
    for function in module.functions.values_mut() {
        if drop_arms(function, &made) {
            tidy.run(&module.types, function);
        }
    }
    for (kind, object) in module.types.objects.iter_mut() {
        object.deinit = object.deinit.filter(|_| made.contains(kind));
    }
}

fn resolve_calls(
    module: &Module,
    id: FuncId,
    function: &mut Function,
    subjects: &PrimaryMap<FuncId, Option<usize>>,
    context: &mut Context,
) -> bool {
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let sites = cfg.order().iter().flat_map(|&block| Site::all(function, block)).filter(|site| site.callee != id);
    let with_kind =
        |site: Site| Some((site, Known::of(function, &definitions, site.args(function)[subjects[site.callee]?])?.kind));
    let resolved: Vec<(Site, ObjectId)> = sites.filter_map(with_kind).collect();
    for &(site, kind) in &resolved {
        let object = &module.types.objects[kind];
        if object.kind != ObjectKind::Closure {
            context.applied(function, site.span, || {
                format!("this dynamic call is direct, as it is always on `{}`", object.name)
            });
        }
        splice(function, site, &only_arm(&module.functions[site.callee], kind));
    }
    !resolved.is_empty()
}

/// Walks the program from its roots, entering an arm only once something has made its kind of object.
fn kinds_made(module: &Module) -> EntitySet<ObjectId> {
    let exported = module.live_functions().filter(|(_, function)| function.linkage == Linkage::Exported);
    let mut pending: Vec<(FuncId, Block)> =
        exported.map(|(id, _)| id).chain(module.main).map(|id| (id, Block::ENTRY)).collect();
    let mut made = EntitySet::new();
    let mut waiting = SecondaryMap::<ObjectId, Vec<(FuncId, Block)>>::new();
    let mut seen = SecondaryMap::<FuncId, EntitySet<Block>>::new();
    // Whoever calls an exported function may pass it any object.
    let is_open = |&(id, _): &(FuncId, Block)| {
        let function = &module.functions[id];
        function.params().iter().any(|&param| !module.types.is_trivial(function.ty(param)))
    };
    if pending.iter().any(is_open) {
        module.types.objects.keys().for_each(|kind| _ = made.insert(kind));
        return made;
    }

    while let Some((id, block)) = pending.pop() {
        if !seen[id].insert(block) {
            continue;
        }
        let data = &module.functions[id].blocks[block];
        pending.extend(data.calls().map(|(callee, _)| (callee, Block::ENTRY)));
        for inst in &data.insts {
            let (Op::Alloc(kind, _) | Op::StaticObject(kind)) = inst.op else { continue };
            if made.insert(kind) {
                pending.append(&mut waiting[kind]);
                pending.extend(module.types.objects[kind].deinit.map(|deinit| (deinit, Block::ENTRY)));
            }
        }
        match &data.terminator {
            Terminator::SwitchObject { cases, default, .. } => {
                pending.push((id, default.target));
                for (kind, edge) in cases {
                    (if made.contains(*kind) { &mut pending } else { &mut waiting[*kind] }).push((id, edge.target));
                }
            }
            terminator => pending.extend(terminator.edges().iter().map(|edge| (id, edge.target))),
        }
    }
    made
}

fn drop_arms(function: &mut Function, made: &EntitySet<ObjectId>) -> bool {
    let mut has_changed = false;
    for block in function.blocks.keys() {
        let Terminator::SwitchObject { default, .. } = &function.blocks[block].terminator else { continue };
        let fallback = &function.blocks[default.target];
        let is_exhaustive = fallback.insts.is_empty() && fallback.terminator == Terminator::Unreachable;
        let terminator = &mut function.blocks[block].terminator;
        let Terminator::SwitchObject { cases, default, .. } = terminator else { continue };
        let count = cases.len();
        cases.retain(|&(kind, _)| made.contains(kind));
        has_changed |= cases.len() < count;
        let only = match &cases[..] {
            [] => default,
            [(_, first), rest @ ..] if is_exhaustive && rest.iter().all(|(_, edge)| edge == first) => first,
            _ => continue,
        };
        *terminator = Terminator::Jump(only.clone());
        has_changed = true;
    }
    if has_changed {
        function.clear_unreachable_blocks(&Cfg::new(function));
    }
    has_changed
}
