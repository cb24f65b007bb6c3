//! Takes structs in memory apart, one level of nesting at a time.

use rustc_hash::FxHashMap;
use tcc_sil::{Function, Inst, Op, Substitution, Type, Types, Value, Values};

use super::{Slots, Usage};

/// Each copy of a whole struct becomes one copy a field, so a wide one is better left alone.
const MOST_FIELDS: usize = 24;

/// Gives each field of a struct variable a slot of its own, so that lending one does not hold the others in memory.
pub fn split_slots(types: &Types, function: &mut Function, slots: &Slots) -> bool {
    let mut parts = FxHashMap::<Value, Vec<(Value, Type)>>::default();
    for &slot in &slots.all {
        if let Some((Type::Struct(id), Usage::ByField)) = slots.usage[slot]
            && types.structs[id].fields.len() <= MOST_FIELDS
        {
            let fields = types.structs[id].fields.iter();
            parts.insert(slot, fields.map(|field| (function.value_types.push(Type::Address), field.ty)).collect());
        }
    }
    if parts.is_empty() {
        return false;
    }

    let mut substitution = Substitution::default();
    for block in function.blocks.keys() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let address = match inst.op {
                Op::Load(address) | Op::Take(address) | Op::Destroy(address, _) => address,
                Op::Store { address, .. } | Op::Init { address, .. } | Op::StructField { base: address, .. } => address,
                _ => inst.result,
            };
            let Some(parts) = parts.get(&address) else {
                function.blocks[block].insts.push(inst);
                continue;
            };
            match inst.op {
                Op::StructField { field, .. } => substitution.insert(inst.result, parts[field as usize].0),
                Op::Slot(_) => {
                    let declare = |&(result, ty)| Inst { result, op: Op::Slot(ty), span: inst.span };
                    function.blocks[block].insts.extend(parts.iter().map(declare));
                }
                _ => {
                    let mut emit = |op, ty| function.append(block, op, ty, inst.span);
                    let access = |(field, &(address, ty))| access_field(&inst.op, field, address, ty, &mut emit);
                    let results: Values = (0..).zip(parts).map(access).collect();
                    let op = if matches!(inst.op, Op::Load(_) | Op::Take(_)) { Op::Struct(results) } else { Op::Zero };
                    function.blocks[block].insts.push(Inst { op, ..inst });
                }
            }
        }
    }
    substitution.apply(function);
    true
}

/// Does to one field what `whole` does to its struct.
fn access_field(whole: &Op, field: u32, address: Value, ty: Type, emit: &mut impl FnMut(Op, Type) -> Value) -> Value {
    match *whole {
        Op::Load(_) => emit(Op::Load(address), ty),
        Op::Take(_) => emit(Op::Take(address), ty),
        Op::Store { value, .. } | Op::Init { value, .. } => {
            let value = emit(Op::Field(value, field), ty);
            let replaces = matches!(whole, Op::Store { .. });
            emit(if replaces { Op::Store { address, value } } else { Op::Init { address, value } }, Type::Unit)
        }
        _ => emit(Op::Destroy(address, ty), Type::Unit),
    }
}

/// Where a struct is loaded only for some of its fields, loads just those. A copy of the whole would count every
/// reference in it, and make its arrays seem shared.
pub fn narrow_loads(types: &Types, function: &mut Function) -> bool {
    let loads_struct = |inst: &&Inst| matches!((&inst.op, function.ty(inst.result)), (Op::Load(_), Type::Struct(_)));
    let mut wanted: FxHashMap<Value, Vec<(u32, Value)>> =
        function.insts().filter(loads_struct).map(|inst| (inst.result, Vec::new())).collect();
    if wanted.is_empty() {
        return false;
    }
    for data in function.blocks.values() {
        for inst in &data.insts {
            match inst.op {
                Op::Field(whole, field) => {
                    wanted.get_mut(&whole).into_iter().for_each(|it| it.push((field, inst.result)))
                }
                ref op => op.for_each_operand(|value| drop(wanted.remove(&value))),
            }
        }
        data.terminator.for_each_value(|value| drop(wanted.remove(&value)));
    }
    if wanted.is_empty() {
        return false;
    }

    let mut substitution = Substitution::default();
    for block in function.blocks.keys() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            match (&inst.op, function.ty(inst.result)) {
                (Op::Field(whole, _), _) if wanted.contains_key(whole) => {}
                (&Op::Load(base), Type::Struct(ty)) if let Some(uses) = wanted.get_mut(&inst.result) => {
                    uses.sort_unstable();
                    for uses in uses.chunk_by(|a, b| a.0 == b.0) {
                        let field = uses[0].0;
                        let address =
                            function.append(block, Op::StructField { base, ty, field }, Type::Address, inst.span);
                        let field_type = types.structs[ty].fields[field as usize].ty;
                        let loaded = function.append(block, Op::Load(address), field_type, inst.span);
                        uses.iter().for_each(|&(_, result)| substitution.insert(result, loaded));
                    }
                }
                _ => function.blocks[block].insts.push(inst),
            }
        }
    }
    substitution.apply(function);
    true
}
