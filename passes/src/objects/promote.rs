//! Keeps an object that never leaves its function in stack variables, one for each field, and so mostly in registers.
//!
//! ```swift
//! let counter = Counter()
//! for x in xs { counter.add(x) }  // once `add` is inlined, nothing is allocated
//! for next in [cell - 1, cell + 1] { visit(next) }  // nor is this array
//! ```
//!
//! If the reference is only ever used to reach fields and elements, nothing can tell that it has no object behind it.
//! Its death must not be observable, and its fields must be only loaded and stored, so that `mem2reg` can let each die
//! at its last use: there is no scope to destroy them at.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::*;

use crate::Context;
use crate::rewrite::Emitter;
use crate::simplify::Tidy;

/// How long an array may be to go on the stack.
const MOST_ELEMENTS: u64 = 9;

pub fn run(module: &mut Module, context: &mut Context) {
    if !context.is_enabled("mem2reg") {
        return;
    }
    let tidy = Tidy::new(module, context);
    let observability = Observability::new(&module.types);
    let types = &mut module.types;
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
    let mut objects = IndexMap::new();
    if !function.insts().any(|inst| matches!(inst.op, Op::Alloc(..) | Op::AllocBuffer(..))) {
        return objects;
    }
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);
    let definitions = Definitions::new(function, &cfg);
    let is_candidate = |inst: &Inst| match inst.op {
        Op::Alloc(kind, _) => {
            matches!(types.objects[kind].kind, ObjectKind::Class | ObjectKind::Variable)
                && !observability.is_observable(function.ty(inst.result))
        }
        Op::AllocBuffer(kind, capacity) => {
            matches!(types.objects[kind].kind, ObjectKind::Buffer(element) if types.is_trivial(element))
                && definitions.constant(function, capacity).is_some_and(|capacity| capacity <= MOST_ELEMENTS)
        }
        _ => false,
    };

    // The addresses inside each object, with the type that is there.
    let mut addresses = FxHashMap::<Value, (Value, Type)>::default();
    let mut escaping = FxHashSet::<Value>::default();
    for data in cfg.order().iter().map(|&block| &function.blocks[block]) {
        for inst in &data.insts {
            let mut allowed = None;
            match inst.op {
                _ if is_candidate(inst) => _ = objects.insert(inst.result, inst.result),
                Op::CastRef(inner) if let Some(&object) = objects.get(&inner) => {
                    objects.insert(inst.result, object);
                    continue;
                }
                Op::ObjectField { object, kind, field } if let Some(&object) = objects.get(&object) => {
                    addresses.insert(inst.result, (object, types.objects[kind].fields[field as usize].ty));
                    continue;
                }
                Op::Element { buffer, kind, .. }
                    if let (Some(&object), ObjectKind::Buffer(element)) =
                        (objects.get(&buffer), types.objects[kind].kind) =>
                {
                    addresses.insert(inst.result, (object, element));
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

/// The stack variables that stand for an object.
#[derive(Default)]
struct Parts {
    fields: Vec<(Value, Type)>,
    elements: Option<(Value, Type)>,
}

fn replace(types: &mut Types, function: &mut Function, objects: &IndexMap<Value, Value>, context: &mut Context) {
    let mut parts = FxHashMap::<Value, Parts>::default();
    let mut constants = FxHashMap::default();
    let mut substitution = Substitution::default();
    for &block in Cfg::new(function).order() {
        for mut inst in std::mem::take(&mut function.blocks[block].insts) {
            let parts_of = |object| objects.get(&object).map(|object| &parts[object]);
            let mut emitter = Emitter::new(function, block, inst.span);
            match inst.op {
                Op::Alloc(kind, ref fields) if objects.contains_key(&inst.result) => {
                    parts.insert(inst.result, Parts { fields: variables(&mut emitter, fields), elements: None });
                    if let ObjectDef { kind: ObjectKind::Class, name, .. } = &types.objects[kind] {
                        context.applied(function, inst.span, || {
                            format!("this `{name}` never leaves the function, so it is not allocated")
                        });
                    }
                    continue;
                }
                Op::AllocBuffer(kind, capacity)
                    if let (true, ObjectKind::Buffer(element)) =
                        (objects.contains_key(&inst.result), types.objects[kind].kind) =>
                {
                    let count = emitter.constant(0, Type::INT);
                    let elements = emitter.emit(Op::Slot(storage(types, element, constants[&capacity])), Type::Address);
                    let fields = variables(&mut emitter, &[count, capacity]);
                    parts.insert(inst.result, Parts { fields, elements: Some((elements, element)) });
                    context.applied(function, inst.span, || {
                        "this array never leaves the function, so it is on the stack".to_owned()
                    });
                    continue;
                }
                Op::ObjectField { object, field, .. } if let Some(parts) = parts_of(object) => {
                    substitution.insert(inst.result, parts.fields[field as usize].0);
                    continue;
                }
                Op::Element { buffer, index, .. }
                    if let Some((base, stride)) = parts_of(buffer).and_then(|parts| parts.elements) =>
                {
                    inst.op = Op::Offset { base, stride, index };
                }
                // What the object held must now be kept alive by itself.
                Op::KeepAlive(object) if let Some(parts) = parts_of(object) => {
                    for &(address, ty) in parts.fields.iter().filter(|field| !types.is_trivial(field.1)) {
                        let held = emitter.emit(Op::Load(address), ty);
                        emitter.emit(Op::KeepAlive(held), Type::Unit);
                    }
                    continue;
                }
                Op::CastRef(_) if objects.contains_key(&inst.result) => continue,
                Op::Const(bits) => _ = constants.insert(inst.result, bits),
                _ => {}
            }
            function.blocks[block].insts.push(inst);
        }
    }
    substitution.apply(function);
}

/// A stack variable for each value, with its type.
fn variables(emitter: &mut Emitter, values: &[Value]) -> Vec<(Value, Type)> {
    let variable = |&value: &Value| {
        let ty = emitter.function.ty(value);
        let address = emitter.emit(Op::Slot(ty), Type::Address);
        emitter.initialize(address, value);
        (address, ty)
    };
    values.iter().map(variable).collect()
}

/// A type with room for so many elements.
fn storage(types: &mut Types, element: Type, count: u64) -> Type {
    let fields =
        (0..count).map(|index| FieldDef { name: index.to_string(), ty: element, is_constant: false }).collect();
    Type::Struct(types.structs.push(StructDef { name: format!("{count} elements"), fields }))
}
