//! What one instruction may do, judged by itself. [`crate::Aliases`] knows about particular memory and callees.

use crate::{BinaryOp, Conversion, Function, Inst, Op, Type};

bitflags::bitflags! {
    /// An instruction with none of these is a function of its operands: it may be merged, dropped or speculated.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        const TRAPS = 1;
        const READS = 1 << 1;
        const WRITES = 1 << 2;
        /// Each run gives a new object or variable, so two are never the same.
        const ALLOCATES = 1 << 3;
        /// It is only valid under the tests that lead to it, so it may not be hoisted above them.
        const GUARDED = 1 << 4;
        /// It marks a point for a later pass, or counts, and must stay in its place.
        const PINNED = 1 << 5;
        /// Input, output, or anything else that shows outside the program.
        const IO = 1 << 6;
        /// It loops or recurses, and so may never finish.
        const DIVERGES = 1 << 7;
    }
}

impl Effects {
    /// Whether it may be dropped when nothing uses its result.
    pub fn is_removable(self) -> bool {
        (Self::READS | Self::ALLOCATES | Self::GUARDED).contains(self)
    }

    /// Whether an equal instruction that dominates it may take its place.
    pub fn is_pure(self) -> bool {
        (Self::TRAPS | Self::GUARDED | Self::DIVERGES).contains(self)
    }

    /// Whether it may run where the program would not have run it.
    pub fn is_speculatable(self) -> bool {
        self.is_empty()
    }
}

impl Inst {
    /// A call may do anything; [`crate::Summaries::inst_effects`] knows better.
    pub fn effects(&self, function: &Function) -> Effects {
        use BinaryOp::*;
        let gives_integer = matches!(function.ty(self.result), Type::Int(_));
        match self.op {
            Op::Binary(Add | Subtract | Multiply | Divide | Remainder, ..) if gives_integer => Effects::TRAPS,
            Op::Convert(Conversion::Checked, _) if gives_integer => Effects::TRAPS,
            Op::Check(..) | Op::CheckIndex { .. } => Effects::TRAPS,
            Op::Binary(UncheckedDivide | UncheckedRemainder, ..) | Op::Payload(..) | Op::Project { .. } => {
                Effects::GUARDED
            }
            Op::Convert(Conversion::Bits, _) if matches!(function.ty(self.result), Type::Ref(_)) => Effects::GUARDED,
            Op::Const(_) | Op::Zero | Op::Unary(..) | Op::Binary(..) | Op::Compare(..) | Op::Convert(..) => {
                Effects::empty()
            }
            Op::Select { .. } | Op::AssertsEnabled | Op::Layout(..) | Op::CastRef(_) => Effects::empty(),
            Op::Struct(_) | Op::Field(..) | Op::Case(..) | Op::Tag(_) => Effects::empty(),
            Op::StaticObject(_) | Op::ConstantBuffer(..) | Op::StaticBytes(..) | Op::GlobalAddress(_) => {
                Effects::empty()
            }
            Op::ObjectField { .. } | Op::Element { .. } | Op::StructField { .. } | Op::Offset { .. } => {
                Effects::empty()
            }
            // A location differs with the instruction's span, so two must not be merged.
            Op::Location => Effects::ALLOCATES,
            Op::Alloc(..) | Op::AllocBuffer(..) | Op::Slot(_) => Effects::ALLOCATES,
            Op::MakeWeak(_) => Effects::GUARDED | Effects::ALLOCATES,
            Op::Load(_) | Op::LoadWeak(_) => Effects::READS,
            Op::Store { .. } | Op::Init { .. } | Op::Destroy(..) => Effects::WRITES,
            Op::Take(_) | Op::IsUnique(_) => Effects::READS | Effects::WRITES,
            Op::BeginAccess(_) => Effects::PINNED | Effects::TRAPS,
            Op::EndAccess(_) | Op::KeepAlive(_) | Op::EndLifetime(_) | Op::Retain(_) | Op::Release(_) => {
                Effects::PINNED
            }
            Op::Adopt { .. } | Op::IsSole(_) | Op::Vacate(_) | Op::Refill { .. } | Op::Free(..) => Effects::PINNED,
            Op::Call { .. } => Effects::all(),
        }
    }
}
