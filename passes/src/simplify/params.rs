//! Block parameters: those that are copies go, and those that are aggregates come apart.

use cranelift_entity::SecondaryMap;
use tcc_sil::{Block, Cfg, Definitions, Function, Inst, Op, Substitution, Terminator, Type, Types, Value, Values};

use crate::dead_code::{incoming_args, retain_params};

/// Beyond this, carrying the fields apart costs more than it shows.
const MOST_FIELDS: usize = 8;

/// Replaces each parameter that can only be one value, apart from itself, by that value.
pub fn remove_trivial(function: &mut Function) -> bool {
    if function.blocks.values().skip(1).all(|data| data.params.is_empty()) {
        return false;
    }
    let cfg = Cfg::new(function);
    function.clear_unreachable_blocks(&cfg);
    let incoming = incoming_args(function, &cfg);
    let mut substitution = Substitution::default();
    let mut kept = SecondaryMap::<Block, Option<Vec<bool>>>::new();
    // An outer loop's parameter shows itself a copy only after the inner loop's has.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &block in &cfg.order()[1..] {
            let params = &function.blocks[block].params;
            for (index, &param) in params.iter().enumerate() {
                if kept[block].as_ref().is_some_and(|kept| !kept[index]) {
                    continue;
                }
                let args = incoming[block].iter().map(|args| substitution.resolve(args[index]));
                let mut others = args.filter(|&arg| arg != param);
                if let Some(only) = others.next().filter(|&first| others.all(|arg| arg == first)) {
                    substitution.insert(param, only);
                    kept[block].get_or_insert_with(|| vec![true; params.len()])[index] = false;
                    has_changed = true;
                }
            }
        }
    }
    drop(incoming);
    retain_params(function, &kept);
    let has_replaced = !substitution.is_empty();
    substitution.apply(function);
    has_replaced
}

/// How a parameter is made from its parts.
#[derive(Clone)]
enum Shape {
    Struct(Vec<Type>),
    Case(u32, Type),
}

/// Passes the fields of a struct that some edge has just put together, and the payload of an enum whose case every
/// edge agrees on.
pub fn split_aggregates(types: &Types, function: &mut Function) -> bool {
    let is_aggregate = |&param: &Value| matches!(function.ty(param), Type::Struct(_) | Type::Enum(_));
    if !function.blocks.values().skip(1).flat_map(|data| &data.params).any(is_aggregate) {
        return false;
    }
    let cfg = Cfg::new(function);
    let shapes = find_shapes(types, function, &cfg);
    if shapes.is_empty() {
        return false;
    }
    for &block in cfg.order() {
        let span = function.blocks[block].terminator_span;
        let mut terminator = std::mem::replace(&mut function.blocks[block].terminator, Terminator::Unreachable);
        for edge in terminator.edges_mut() {
            for (index, shape) in shapes[edge.target].iter().rev() {
                let whole = edge.args.remove(*index);
                let mut emit = |op, ty| edge.args.push(function.append(block, op, ty, span));
                match shape {
                    Shape::Struct(fields) => {
                        (0..).zip(fields).for_each(|(field, &ty)| emit(Op::Field(whole, field), ty))
                    }
                    Shape::Case(case, ty) => emit(Op::Payload(whole, *case), *ty),
                }
            }
        }
        function.blocks[block].terminator = terminator;

        let mut rebuilt = Vec::new();
        for (index, shape) in shapes[block].iter().rev() {
            let result = function.blocks[block].params.remove(*index);
            let op = match shape {
                Shape::Struct(fields) => {
                    Op::Struct(fields.iter().map(|&ty| function.add_param(block, ty)).collect::<Values>())
                }
                Shape::Case(case, ty) => Op::Case(*case, function.add_param(block, *ty)),
            };
            rebuilt.push(Inst { result, op, span });
        }
        function.blocks[block].insts.splice(0..0, rebuilt);
    }
    true
}

fn find_shapes(types: &Types, function: &Function, cfg: &Cfg) -> SecondaryMap<Block, Vec<(usize, Shape)>> {
    let definitions = Definitions::new(function, cfg);
    let incoming = incoming_args(function, cfg);
    let mut shapes = SecondaryMap::<Block, Vec<_>>::new();
    for &block in &cfg.order()[1..] {
        for (index, &param) in function.blocks[block].params.iter().enumerate() {
            let mut ops = incoming[block].iter().map(|args| definitions.op(function, args[index]));
            let shape = match function.ty(param) {
                Type::Struct(id)
                    if types.structs[id].fields.len() <= MOST_FIELDS
                        && ops.any(|op| matches!(op, Some(Op::Struct(_)))) =>
                {
                    Shape::Struct(types.structs[id].fields.iter().map(|field| field.ty).collect())
                }
                Type::Enum(_)
                    if let Some(Some(&Op::Case(case, payload))) = ops.next()
                        && ops.all(|op| matches!(op, Some(&Op::Case(other, _)) if other == case)) =>
                {
                    Shape::Case(case, function.ty(payload))
                }
                _ => continue,
            };
            shapes[block].push((index, shape));
        }
    }
    shapes
}
