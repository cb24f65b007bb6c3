//! The instruction set.

use std::sync::Arc;

use smallvec::SmallVec;
use tcc_diagnostics::{Span, Symbol};

use crate::{Block, FuncId, GlobalId, ObjectId, Type, Value};

pub type Values = SmallVec<[Value; 4]>;

/// Every instruction has one result, of type `Unit` if it has nothing to give.
#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    pub result: Value,
    pub op: Op,
    /// Inlining gives library code the span of the user's call, so that traps and remarks name the user's line.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a scalar, zero-extended; for a `Ref`, an uncounted word.
    Const(u64),
    /// All zeros, of any type: `()`, and what empty memory holds.
    Zero,
    Unary(UnaryOp, Value),
    /// Both operands have one type.
    Binary(BinaryOp, Value, Value),
    /// Of numbers, `Bool`s, addresses or (by identity) references. Only `NotEqual` holds of a NaN.
    Compare(Comparison, Value, Value),
    /// To the result's type.
    Convert(Conversion, Value),
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// Traps with the message unless the condition holds.
    Check(Value, Symbol),
    /// Traps with "Index out of range" unless `0 <= index < count`. The count is never negative.
    CheckIndex {
        index: Value,
        count: Value,
    },
    /// The address of a C string, `FILE:LINE`, for the innermost user code that is running.
    Location,
    /// Whether `assert` is on. `mandatory-inline` makes it a constant, so raw SIL is the same at every level.
    AssertsEnabled,
    /// The size, stride or alignment of a type, as an `Int`.
    Layout(Measure, Type),

    Struct(Values),
    Field(Value, u32),
    /// An enum case and its payload.
    Case(u32, Value),
    /// Which case an enum is, as an `Int`.
    Tag(Value),
    /// The payload of an enum known to be that case. Never to be hoisted above the test that showed it.
    Payload(Value, u32),

    /// A new object with these fields.
    Alloc(ObjectId, Values),
    /// A new buffer with this capacity and a count of zero.
    AllocBuffer(ObjectId, Value),
    /// An immortal, never unique buffer of constants. Each is listed as the zero-extended bits of its scalars,
    /// through structs in field order; a `Ref` among them is an uncounted word.
    ConstantBuffer(ObjectId, Arc<[u64]>),
    /// The immortal, never unique object of a kind that has no fields; or the empty buffer.
    StaticObject(ObjectId),
    /// An immortal, never unique buffer of bytes, with a zero after the last.
    StaticBytes(ObjectId, Symbol),
    /// A field of a `Closure` or `Cell` known to be that object. Never to be hoisted above the test that showed it.
    Project {
        object: Value,
        kind: ObjectId,
        field: u32,
    },
    /// The same reference, as one of another family.
    CastRef(Value),
    /// A trivial `UInt64` that finds the object for as long as it lives. Zero finds nothing.
    MakeWeak(Value),
    /// The optional reference that such a handle finds.
    LoadWeak(Value),

    /// The address of a stack variable, emptied each time this runs. `Destroy` ends its scope.
    Slot(Type),
    GlobalAddress(GlobalId),
    /// An address inside an object does not keep it alive: a `KeepAlive` follows the last access.
    ObjectField {
        object: Value,
        kind: ObjectId,
        field: u32,
    },
    /// The address of a buffer's element, by an unchecked index.
    Element {
        buffer: Value,
        kind: ObjectId,
        index: Value,
    },
    /// The address of a field of the struct at an address.
    StructField {
        base: Value,
        ty: crate::StructId,
        field: u32,
    },
    /// `base + index * stride`
    Offset {
        base: Value,
        stride: Type,
        index: Value,
    },
    /// A copy of what is in memory. Once ownership is lowered: its bits.
    Load(Value),
    /// Moves the value out and leaves its references zero. Once ownership is lowered it only does just that.
    Take(Value),
    /// Replaces what is in memory, which then dies. Gone once ownership is lowered.
    Store {
        address: Value,
        value: Value,
    },
    /// Fills memory that holds nothing, or garbage.
    Init {
        address: Value,
        value: Value,
    },
    /// Ends a stack variable, whose value dies. Gone once ownership is lowered.
    Destroy(Value, Type),
    /// Whether the reference at the address is counted and is its object's only one. Passes treat it as a write.
    IsUnique(Value),
    /// Starts an exclusive access that spans calls, to what a `GlobalAddress` or `ObjectField` gave.
    BeginAccess(Value),
    EndAccess(Value),

    /// Until ownership is lowered the callee is simply given the values; then it may consume or borrow each.
    Call {
        callee: FuncId,
        args: Values,
        position: Position,
    },

    /// The value must be alive here, for the sake of an address inside it.
    KeepAlive(Value),
    /// The value lives to here in Swift. The `lifetimes` pass keeps this only if its death can be observed.
    EndLifetime(Value),

    // The rest exist only once ownership is lowered.
    /// Counts each reference in a value of any type.
    Retain(Value),
    Release(Value),
    /// The value takes over the counts that `from` had, or that memory had whose bits will not be used again.
    /// It makes no code: it is there so that counts can be verified.
    Adopt {
        value: Value,
        from: Option<Value>,
    },
    /// Whether a reference, known to be a `Cell` with fields, is its object's only one.
    IsSole(Value),
    /// Ends the sole reference to a `Cell` whose fields have been adopted, and gives its memory as an `Address`.
    Vacate(Value),
    /// `Alloc`, but in memory that was vacated by an object of the same kind, unless that address is zero.
    Refill {
        memory: Value,
        kind: ObjectId,
        fields: Values,
    },
    /// Gives back memory that was vacated by an object of this kind, unless the address is zero.
    Free(ObjectId, Value),
}

/// Where a call stood in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Only `EndLifetime`, `KeepAlive` and `Destroy` lie between it and the `Return` of its result, in its block.
    Tail,
    /// Something is still to do when it returns; the span is that of the something.
    Before(Pending, Span),
}

impl Position {
    /// For a call that is plainly not last.
    pub const INNER: Self = Self::Before(Pending::MoreCode, Span::NONE);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pending {
    MoreCode,
    /// The result is an operand or argument of the operator or function so named.
    Operation(Symbol),
    Defer,
    Catch,
    Conversion,
    WriteBack,
    /// A local is lent to the callee, `inout` or through a closure.
    LentLocal,
    /// A value whose death can be observed lives until the call returns.
    Lifetime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Of a `Bool`, or each bit of an integer.
    Not,
    /// These three give the same `Bool`, with a hint to the branch or selection that uses it.
    Likely,
    /// It may go either way, but in a pattern, so it is to stay a branch.
    Predictable,
    Unpredictable,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ByteSwap,
    // The rest are for floating point.
    Negate,
    Abs,
    SquareRoot,
    Floor,
    Ceiling,
    Truncate,
    RoundAway,
    RoundEven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// On integers these five are pure but may trap: on overflow, and on division by zero.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    WrappingAdd,
    WrappingSubtract,
    WrappingMultiply,
    /// Proved, or promised by the library, not to overflow or divide by zero.
    UncheckedAdd,
    UncheckedSubtract,
    UncheckedMultiply,
    UncheckedDivide,
    UncheckedRemainder,
    /// These three give a `Bool`.
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
    /// The upper half of the double-width product.
    MultiplyHigh,
    /// On integers or `Bool`s.
    And,
    Or,
    Xor,
    /// The amount is taken modulo the width. A signed right shift keeps the sign.
    ShiftLeft,
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// Between numbers, or from `Bool`: integers extend by their own sign or truncate, and floating point rounds.
    /// From floating point to an integer it goes toward zero, and the value must fit.
    Wrapping,
    /// The same, but it traps with Swift's words if the value does not fit an integer result.
    Checked,
    /// Between scalars of one size, addresses and references included. A `Ref` made this way is copied, not adopted.
    Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Size,
    Stride,
    Alignment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: Block,
    pub args: Values,
}

impl From<Block> for Edge {
    fn from(target: Block) -> Self {
        Self { target, args: Values::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terminator {
    Jump(Edge),
    Branch {
        condition: Value,
        then: Edge,
        otherwise: Edge,
    },
    /// On an integer, by its zero-extended bits.
    Switch {
        value: Value,
        cases: Vec<(u64, Edge)>,
        default: Edge,
    },
    /// On the kind of object that a reference points at.
    SwitchObject {
        object: Value,
        cases: Vec<(ObjectId, Edge)>,
        default: Edge,
    },
    Return(Value),
    /// A call that takes no stack. The callee's result type is the caller's.
    TailCall {
        callee: FuncId,
        args: Values,
    },
    Trap(Symbol),
    Unreachable,
}

/// Lists the values that an instruction reads once, for both shared and mutable visits.
macro_rules! visit_operands {
    ($op:expr, $visit:ident) => {
        match $op {
            Op::Const(_) | Op::Zero | Op::Location | Op::Layout(..) | Op::Slot(_) | Op::GlobalAddress(_) => {}
            Op::StaticObject(_) | Op::StaticBytes(..) | Op::ConstantBuffer(..) | Op::AssertsEnabled => {}
            Op::Unary(_, a) | Op::Convert(_, a) | Op::Check(a, _) | Op::Field(a, _) | Op::Case(_, a) => $visit(a),
            Op::Tag(a) | Op::Payload(a, _) | Op::AllocBuffer(_, a) | Op::CastRef(a) | Op::MakeWeak(a) => $visit(a),
            Op::LoadWeak(a) | Op::Load(a) | Op::Take(a) | Op::Destroy(a, _) | Op::IsUnique(a) => $visit(a),
            Op::BeginAccess(a) | Op::EndAccess(a) | Op::KeepAlive(a) | Op::EndLifetime(a) => $visit(a),
            Op::Retain(a) | Op::Release(a) | Op::StructField { base: a, .. } => $visit(a),
            Op::Project { object: a, .. } | Op::ObjectField { object: a, .. } => $visit(a),
            Op::IsSole(a) | Op::Vacate(a) | Op::Free(_, a) => $visit(a),
            Op::Adopt { value, from } => [value].into_iter().chain(from).for_each($visit),
            Op::Refill { memory, fields, .. } => [memory].into_iter().chain(fields).for_each($visit),
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::CheckIndex { index: a, count: b }
            | Op::Element { buffer: a, index: b, .. }
            | Op::Offset { base: a, index: b, .. }
            | Op::Store { address: a, value: b }
            | Op::Init { address: a, value: b } => [a, b].into_iter().for_each($visit),
            Op::Select { condition, then, otherwise } => [condition, then, otherwise].into_iter().for_each($visit),
            Op::Struct(args) | Op::Alloc(_, args) | Op::Call { args, .. } => args.into_iter().for_each($visit),
        }
    };
}

impl Op {
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let mut by_reference = |value: &Value| visit(*value);
        visit_operands!(self, by_reference);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit);
    }
}

macro_rules! list_edges {
    ($terminator:expr) => {
        match $terminator {
            Terminator::Jump(edge) => {
                let mut edges = SmallVec::new();
                edges.push(edge);
                edges
            }
            Terminator::Branch { then, otherwise, .. } => SmallVec::from_buf([then, otherwise]),
            Terminator::Switch { cases, default, .. } => {
                IntoIterator::into_iter(cases).map(|(_, edge)| edge).chain([default]).collect()
            }
            Terminator::SwitchObject { cases, default, .. } => {
                IntoIterator::into_iter(cases).map(|(_, edge)| edge).chain([default]).collect()
            }
            _ => SmallVec::new(),
        }
    };
}

impl Terminator {
    #[inline]
    pub fn edges(&self) -> SmallVec<[&Edge; 2]> {
        list_edges!(self)
    }

    #[inline]
    pub fn edges_mut(&mut self) -> SmallVec<[&mut Edge; 2]> {
        list_edges!(self)
    }

    /// One of [`Self::edges_mut`], without listing all of a wide switch's.
    pub fn edge_mut(&mut self, index: usize) -> &mut Edge {
        match self {
            Self::Switch { cases, default, .. } => cases.get_mut(index).map_or(default, |(_, edge)| edge),
            Self::SwitchObject { cases, default, .. } => cases.get_mut(index).map_or(default, |(_, edge)| edge),
            _ => self.edges_mut().swap_remove(index),
        }
    }

    /// The values that it reads, other than those that it passes along edges.
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Branch { condition: value, .. }
            | Self::Switch { value, .. }
            | Self::SwitchObject { object: value, .. }
            | Self::Return(value) => std::slice::from_ref(value),
            Self::TailCall { args, .. } => args,
            Self::Jump(_) | Self::Trap(_) | Self::Unreachable => &[],
        }
    }

    /// Visits every value that it reads, edge arguments included.
    pub fn for_each_value(&self, mut visit: impl FnMut(Value)) {
        self.operands().iter().for_each(|&operand| visit(operand));
        self.edges().iter().for_each(|edge| edge.args.iter().for_each(|&arg| visit(arg)));
    }

    pub fn for_each_value_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Self::Branch { condition: value, .. }
            | Self::Switch { value, .. }
            | Self::SwitchObject { object: value, .. }
            | Self::Return(value) => visit(value),
            Self::TailCall { args, .. } => args.iter_mut().for_each(&mut visit),
            Self::Jump(_) | Self::Trap(_) | Self::Unreachable => {}
        }
        self.edges_mut().into_iter().flat_map(|edge| &mut edge.args).for_each(visit);
    }
}
