//! Writes new code at the end of a block.

use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Comparison, Conversion, Edge, FuncId, Function, ObjectId, Op, Position, Terminator, Type, UnaryOp,
    Value, Values,
};

use super::integers;

pub struct Emitter<'f> {
    pub function: &'f mut Function,
    pub block: Block,
    pub span: Span,
}

impl<'f> Emitter<'f> {
    pub fn new(function: &'f mut Function, block: Block, span: Span) -> Self {
        Self { function, block, span }
    }

    pub fn emit(&mut self, op: Op, ty: Type) -> Value {
        self.function.append(self.block, op, ty, self.span)
    }

    /// Of an integer type, or `Bool`.
    pub fn constant(&mut self, number: i128, ty: Type) -> Value {
        self.emit(Op::Const(integers::encode(number, ty)), ty)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        use BinaryOp::*;
        let is_test = matches!(op, AddOverflows | SubtractOverflows | MultiplyOverflows);
        let ty = if is_test { Type::Bool } else { self.function.ty(left) };
        self.emit(Op::Binary(op, left, right), ty)
    }

    pub fn binary_with(&mut self, op: BinaryOp, left: Value, right: i128) -> Value {
        let right = self.constant(right, self.function.ty(left));
        self.binary(op, left, right)
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(comparison, left, right), Type::Bool)
    }

    pub fn compare_with(&mut self, comparison: Comparison, left: Value, right: i128) -> Value {
        let right = self.constant(right, self.function.ty(left));
        self.compare(comparison, left, right)
    }

    /// `0 <= value < limit`, for a limit that is not negative.
    pub fn is_below(&mut self, value: Value, limit: Value) -> Value {
        let unsigned = integers::unsigned(self.function.ty(value));
        let (value, limit) = (self.resize(value, unsigned), self.resize(limit, unsigned));
        self.compare(Comparison::Less, value, limit)
    }

    /// `value - amount`, unless the value is below the amount. Neither is negative.
    pub fn subtract_if_reached(&mut self, value: Value, amount: Value) -> Value {
        let difference = self.binary(BinaryOp::WrappingSubtract, value, amount);
        let is_below = self.is_below(value, amount);
        self.select(is_below, value, difference)
    }

    /// The number of elements in a buffer.
    pub fn count(&mut self, buffer: Value, kind: ObjectId) -> Value {
        let address = self.emit(Op::ObjectField { object: buffer, kind, field: 0 }, Type::Address);
        self.emit(Op::Load(address), Type::INT)
    }

    pub fn not(&mut self, condition: Value) -> Value {
        self.emit(Op::Unary(UnaryOp::Not, condition), Type::Bool)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.emit(Op::Select { condition, then, otherwise }, self.function.ty(then))
    }

    /// Extends or truncates an integer.
    pub fn resize(&mut self, value: Value, ty: Type) -> Value {
        if self.function.ty(value) == ty { value } else { self.emit(Op::Convert(Conversion::Wrapping, value), ty) }
    }

    pub fn initialize(&mut self, address: Value, value: Value) {
        self.emit(Op::Init { address, value }, Type::Unit);
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.function.terminate(self.block, terminator, self.span);
    }

    /// A call that takes stack, unless `tail-calls` or LLVM finds that it need not.
    pub fn return_call(&mut self, callee: FuncId, args: Values) {
        let result = self.emit(Op::Call { callee, args, position: Position::Tail }, self.function.result);
        self.terminate(Terminator::Return(result));
    }

    pub fn jump(&mut self, target: Block, args: impl IntoIterator<Item = Value>) {
        self.terminate(Terminator::Jump(Edge { target, args: args.into_iter().collect() }));
    }

    /// Goes on in a new block if the condition holds, as it nearly always will.
    pub fn expect(&mut self, condition: Value, otherwise: impl Into<Edge>) {
        let (next, hint) = (self.function.add_block(&[]), self.emit(Op::Unary(UnaryOp::Likely, condition), Type::Bool));
        self.branch(hint, next, otherwise);
        self.block = next;
    }

    pub fn branch(&mut self, condition: Value, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        self.terminate(Terminator::Branch { condition, then: then.into(), otherwise: otherwise.into() });
    }
}
