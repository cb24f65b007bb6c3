//! Values that are known in full, apart from any function.

use tcc_diagnostics::Span;
use tcc_sil::{Definitions, Function, Inst, Op, Type, Value};

use super::integers;

/// Each use gets a copy, so a large one is better shared.
const MOST_PARTS: usize = 16;
const MOST_WORDS: usize = 64;
const DEEPEST: usize = 4;

/// A scalar or a literal's storage, or a struct or case of such.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Its operands mean nothing: the parts stand for them.
    op: Op,
    pub ty: Type,
    parts: Vec<Constant>,
}

impl Constant {
    pub fn of(function: &Function, definitions: &Definitions, value: Value) -> Option<Self> {
        Self::within(function, definitions, value, DEEPEST)
    }

    pub fn zero(ty: Type) -> Self {
        Self { op: Op::Zero, ty, parts: Vec::new() }
    }

    fn within(function: &Function, definitions: &Definitions, value: Value, depth: usize) -> Option<Self> {
        let mut op = definitions.op(function, value)?.clone();
        let operands = match &op {
            Op::Const(_) | Op::Zero | Op::StaticBytes(..) => Vec::new(),
            Op::ConstantBuffer(_, words) if words.len() <= MOST_WORDS => Vec::new(),
            Op::Struct(fields) if fields.len() <= MOST_PARTS => fields.to_vec(),
            &Op::Case(_, payload) => vec![payload],
            _ => return None,
        };
        let part = |operand| Self::within(function, definitions, operand, depth.checked_sub(1)?);
        let parts = operands.into_iter().map(part).collect::<Option<_>>()?;
        op.for_each_operand_mut(|operand| *operand = Value::from_u32(0));
        Some(Self { op, ty: function.ty(value), parts })
    }

    pub fn field(&self, index: u32) -> Option<&Self> {
        self.parts.get(index as usize).filter(|_| matches!(self.op, Op::Struct(_)))
    }

    /// For an integer, a `Bool` or a case with no payload. No two of one type have the same.
    pub fn name(&self) -> Option<String> {
        match self.op {
            Op::Const(bits) if self.ty == Type::Bool => Some((bits != 0).to_string()),
            Op::Const(bits) if integers::is_integer(self.ty) => Some(integers::decode(bits, self.ty).to_string()),
            Op::Case(case, _) if self.parts[0].ty == Type::Unit => Some(format!("case {case}")),
            _ => None,
        }
    }

    /// Adds the instructions that make it, the last of which gives `result`.
    pub fn write(&self, function: &mut Function, result: Value, insts: &mut Vec<Inst>) {
        let (mut op, mut parts) = (self.op.clone(), self.parts.iter());
        op.for_each_operand_mut(|operand| {
            let part = parts.next().expect("a part for each operand");
            *operand = function.value_types.push(part.ty);
            part.write(function, *operand, insts);
        });
        insts.push(Inst { result, op, span: Span::NONE });
    }
}
