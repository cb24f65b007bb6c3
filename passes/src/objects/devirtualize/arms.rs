//! Drops the arms for kinds of object that no reachable code makes, with all that only they call.

use cranelift_entity::{EntitySet, SecondaryMap};
use tcc_sil::*;

use crate::simplify::Tidy;

pub fn drop_unreached(module: &mut Module, tidy: &Tidy) {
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
