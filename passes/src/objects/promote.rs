//! Keeps an object that never leaves its function in stack variables, one for each field, and so mostly in registers.
//!
//! ```swift
//! let counter = Counter()
//! for x in xs { counter.add(x) }  // once `add` is inlined, nothing is allocated
//! ```
//!
//! If the reference is only ever used to reach fields, nothing can tell that it has no object behind it. Its death must
//! not be observable, and its fields must be only loaded and stored, so that `mem2reg` can let each die at its last
//! use: there is no scope to destroy them at.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::*;

use crate::Context;
use crate::simplify::Tidy;

pub fn run(module: &mut Module, context: &mut Context) {
    if !context.is_enabled("mem2reg") {
        return;
    }
    let tidy = Tidy::new(module, context);
    let observability = Observability::new(&module.types);
    let types = &module.types;
    for function in module.functions.values_mut() {
        // An object that only a promoted one held can go in the next round.
        loop {
            let objects = confined_objects(types, &observability, function);
            if objects.is_empty() {
                break;
            }
            replace(types, function, &objects, context);
            tidy.run(types, function);
        }
    }
}

/// Each reference to an object that can be promoted, casts included, with the value that made the object.
fn confined_objects(types: &Types, observability: &Observability, function: &mut Function) -> IndexMap<Value, Value> {
    let is_candidate = |function: &Function, inst: &Inst| {
        matches!(inst.op, Op::Alloc(kind, _) if matches!(types.objects[kind].kind, ObjectKind::Class | ObjectKind::Variable))
            && !observability.is_observable(function.ty(inst.result))
    };
    let mut objects = IndexMap::new();
    if !function.insts().any(|inst| is_candidate(function, inst)) {
        return objects;
    }
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);

    // The addresses inside each object, with the type that is there.
    let mut addresses = FxHashMap::<Value, (Value, Type)>::default();
    let mut escaping = FxHashSet::<Value>::default();
    for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
        for inst in &data.insts {
            let mut allowed = None;
            match inst.op {
                Op::Alloc(..) if is_candidate(function, inst) => _ = objects.insert(inst.result, inst.result),
                Op::CastRef(inner) if let Some(&object) = objects.get(&inner) => {
                    objects.insert(inst.result, object);
                    continue;
                }
                Op::ObjectField { object, kind, field } if let Some(&object) = objects.get(&object) => {
                    addresses.insert(inst.result, (object, types.objects[kind].fields[field as usize].ty));
                    continue;
                }
                Op::StructField { base, ty, field }
                    if let Some(&(object, held)) = addresses.get(&base)
                        && held == Type::Struct(ty) =>
                {
                    addresses.insert(inst.result, (object, types.structs[ty].fields[field as usize].ty));
                    continue;
                }
                Op::KeepAlive(_) => continue,
                ref op => {
                    let is_whole =
                        |address: &Value| addresses.get(address).map(|inside| inside.1) == inst.accessed_type(function);
                    allowed = op.accessed_address().filter(is_whole);
                }
            }
            inst.op.for_each_operand(|operand| {
                if allowed.take_if(|address| *address == operand).is_none() {
                    escaping.extend(objects.get(&operand).or(addresses.get(&operand).map(|inside| &inside.0)));
                }
            });
        }
        data.terminator.for_each_value(|value| {
            escaping.extend(objects.get(&value).or(addresses.get(&value).map(|inside| &inside.0)));
        });
    }
    objects.retain(|_, object| !escaping.contains(object));
    objects
}

fn replace(types: &Types, function: &mut Function, objects: &IndexMap<Value, Value>, context: &mut Context) {
    let mut slots = FxHashMap::<Value, Vec<(Value, Type)>>::default();
    let mut substitution = Substitution::default();
    for &block in Cfg::new(function).order() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            match inst.op {
                Op::Alloc(kind, ref fields) if objects.contains_key(&inst.result) => {
                    for &value in fields {
                        let address = function.append(block, Op::Slot(function.ty(value)), Type::Address, inst.span);
                        function.append(block, Op::Init { address, value }, Type::Unit, inst.span);
                        slots.entry(inst.result).or_default().push((address, function.ty(value)));
                    }
                    if types.objects[kind].kind == ObjectKind::Class {
                        let name = &types.objects[kind].name;
                        context.applied(function, inst.span, || {
                            format!("this `{name}` never leaves the function, so it is not allocated")
                        });
                    }
                }
                Op::ObjectField { object, field, .. } if let Some(object) = objects.get(&object) => {
                    substitution.insert(inst.result, slots[object][field as usize].0);
                }
                // What the object held must now be kept alive by itself.
                Op::KeepAlive(object) if let Some(object) = objects.get(&object) => {
                    for &(address, ty) in
                        slots.get(object).into_iter().flatten().filter(|slot| !types.is_trivial(slot.1))
                    {
                        let held = function.append(block, Op::Load(address), ty, inst.span);
                        function.append(block, Op::KeepAlive(held), Type::Unit, inst.span);
                    }
                }
                Op::CastRef(_) if objects.contains_key(&inst.result) => {}
                _ => function.blocks[block].insts.push(inst),
            }
        }
    }
    substitution.apply(function);
}
