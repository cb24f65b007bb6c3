//! About how many machine instructions code comes to.

use crate::{BlockData, Function, Op, Terminator};

impl Function {
    pub fn size(&self) -> usize {
        self.blocks.values().map(BlockData::size).sum()
    }
}

impl BlockData {
    pub fn size(&self) -> usize {
        let terminator = match &self.terminator {
            Terminator::Jump(_) | Terminator::Return(_) | Terminator::Unreachable => 0,
            Terminator::Branch { .. } | Terminator::Trap(_) => 1,
            Terminator::Switch { cases, .. } => cases.len(),
            Terminator::SwitchObject { cases, .. } => 1 + cases.len(),
            Terminator::TailCall { args, .. } => call_size(args.len()),
        };
        terminator + self.insts.iter().map(|inst| inst.op.size()).sum::<usize>()
    }
}

impl Op {
    pub fn size(&self) -> usize {
        match self {
            Self::Const(_) | Self::Zero | Self::Layout(..) | Self::CastRef(_) | Self::Location => 0,
            Self::Struct(_) | Self::Field(..) | Self::Case(..) | Self::Tag(_) | Self::Payload(..) => 0,
            Self::KeepAlive(_) | Self::StaticObject(_) | Self::StaticBytes(..) | Self::Adopt { .. } => 0,
            op if op.is_place() => 0,
            Self::Call { args, .. } => call_size(args.len()),
            Self::Alloc(_, fields) | Self::Refill { fields, .. } => 6 + fields.len(),
            Self::AllocBuffer(..) => 6,
            _ => 1,
        }
    }
}

pub fn call_size(argument_count: usize) -> usize {
    2 + argument_count
}
