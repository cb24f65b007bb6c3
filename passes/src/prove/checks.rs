//! The kinds of run-time check, and each instruction without its own.

use tcc_sil::{Block, Conversion, Effects, Function, Inst, Op, Value};

use crate::rewrite::{
    Emitter,
    integers::{self, Overflow},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Overflow,
    Division,
    Conversion,
    Bounds,
    Condition,
}

impl Check {
    const ALL: [Self; 5] = [Self::Overflow, Self::Division, Self::Conversion, Self::Bounds, Self::Condition];

    pub fn of(function: &Function, inst: &Inst) -> Option<Self> {
        let kind = match inst.op {
            Op::Binary(op, ..) if integers::classify(op)?.0.divides() => Self::Division,
            Op::Binary(..) => Self::Overflow,
            Op::Convert(..) => Self::Conversion,
            Op::CheckIndex { .. } => Self::Bounds,
            Op::Check(..) => Self::Condition,
            _ => return None,
        };
        inst.effects(function).contains(Effects::TRAPS).then_some(kind)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Overflow => "overflow check",
            Self::Division => "division check",
            Self::Conversion => "conversion check",
            Self::Bounds => "bounds check",
            Self::Condition => "precondition check",
        }
    }

    /// As in "2 overflow checks and 1 bounds check".
    pub fn describe_all(checks: &[Self]) -> String {
        let counts = Self::ALL.map(|kind| (kind, checks.iter().filter(|&&check| check == kind).count()));
        let describe = |&(kind, count): &(Self, usize)| {
            (count > 0).then(|| format!("{count} {}{}", kind.name(), if count == 1 { "" } else { "s" }))
        };
        match &counts.iter().filter_map(describe).collect::<Vec<_>>()[..] {
            [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
            parts => parts.concat(),
        }
    }
}

/// What a checked instruction becomes where it is known not to trap. None for any other.
pub fn without_check(function: &Function, inst: &Inst) -> Option<Op> {
    Check::of(function, inst)?;
    Some(match inst.op {
        Op::Binary(op, left, right) => Op::Binary(integers::classify(op)?.0.op(Overflow::Impossible), left, right),
        Op::Convert(_, operand) => Op::Convert(Conversion::Wrapping, operand),
        _ => Op::Zero,
    })
}

/// For those of a block's instructions whose index is wanted.
pub fn drop_checks_in(function: &mut Function, block: Block, is_wanted: impl Fn(usize) -> bool) {
    for index in (0..function.blocks[block].insts.len()).filter(|&index| is_wanted(index)) {
        if let Some(op) = without_check(function, &function.blocks[block].insts[index]) {
            function.blocks[block].insts[index].op = op;
        }
    }
}

/// Computes whether a check of bounds, of overflow or of a condition would pass.
pub fn test_of(emitter: &mut Emitter, check: &Op) -> Value {
    match *check {
        Op::Check(condition, _) => condition,
        Op::CheckIndex { index, count } => emitter.is_below(index, count),
        Op::Binary(op, left, right) if let Some((arithmetic, _)) = integers::classify(op) => {
            let overflows = emitter.binary(arithmetic.op(Overflow::IsReported), left, right);
            emitter.not(overflows)
        }
        _ => unreachable!("a check of another kind"),
    }
}
