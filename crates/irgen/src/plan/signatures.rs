//! The calling convention.
//!
//! A value is passed as its pieces, each in a register or stack slot of its own. Two hidden arguments may join them:
//! first, where to put a result that does not fit in registers; last, the user's line that a library function is
//! working for, if it can trap.
//!
//! # Guaranteed tail calls
//!
//! A tail call that can come round again through other tail calls is `musttail`, so LLVM either emits a jump or fails
//! the build. LLVM 22.1.8 never stores the stack arguments of such a call under `tailcc` (llvm-project issue 199224),
//! so these functions take none: what does not fit in registers goes through one static *argument area*, which the
//! callee reads before it does anything else. Large values are copied there too, as the caller's frame will be gone.

use cranelift_entity::SecondaryMap;
use tcc_sil::{BinaryOp, CallGraph, Conversion, FuncId, Function, Inst, Linkage, Module, Op, Terminator, Type};

use super::{Layout, Layouts, Scalar};
use crate::{Optimization, Options};

const INTEGER_ARGUMENT_REGISTERS: usize = 6;
const FLOAT_ARGUMENT_REGISTERS: usize = 8;
const INTEGER_RESULT_REGISTERS: usize = 3;
const FLOAT_RESULT_REGISTERS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    C,
    /// Allows jumps between functions whose parameters differ, at some cost in frame size.
    Tail,
}

/// How one piece of an argument travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Parameter(Scalar),
    InArea {
        scalar: Scalar,
        offset: u32,
    },
    /// The piece is the address of a large value, and the value itself is copied.
    CopiedToArea {
        size: u32,
        offset: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Returning {
    InRegisters(Vec<Scalar>),
    #[default]
    ThroughPointer,
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub convention: Convention,
    /// The result pointer, if any; the pieces of each argument; the location, if any.
    pub pieces: Vec<Passing>,
    pub result: Returning,
    pub takes_location: bool,
}

impl Signature {
    pub fn parameters(&self) -> impl Iterator<Item = Scalar> {
        self.pieces.iter().filter_map(|&piece| if let Passing::Parameter(scalar) = piece { Some(scalar) } else { None })
    }
}

pub struct Signatures {
    by_function: SecondaryMap<FuncId, Signature>,
    tail_calls: CallGraph,
    pub argument_area_size: u32,
}

impl Signatures {
    pub(super) fn new(module: &Module, layouts: &Layouts, options: &Options) -> Self {
        let tail_calls = CallGraph::of_tail_calls(module);
        let takes_location = location_takers(module);
        let mut by_function = SecondaryMap::<_, Signature>::new();
        let mut argument_area_size = 0;
        for (id, function) in module.live_functions() {
            let result = returning(function, layouts.of(function.result), options);
            let mut placer = Placer { is_limited: tail_calls.is_recursive(id), ..Placer::default() };
            if result == Returning::ThroughPointer {
                placer.place_scalar(Scalar::Pointer);
            }
            function.params().iter().for_each(|&param| placer.place(layouts.of(function.ty(param))));
            if takes_location[id] {
                placer.place_scalar(Scalar::Pointer);
            }
            argument_area_size = placer.area_size.max(argument_area_size);
            by_function[id] = Signature {
                convention: Convention::C,
                pieces: placer.pieces,
                result,
                takes_location: takes_location[id],
            };
        }
        for ring in tail_calls.components() {
            if ring.windows(2).any(|pair| by_function[pair[0]].parameters().ne(by_function[pair[1]].parameters())) {
                ring.iter().for_each(|&id| by_function[id].convention = Convention::Tail);
            }
        }
        Self { by_function, tail_calls, argument_area_size }
    }

    pub fn of(&self, id: FuncId) -> &Signature {
        &self.by_function[id]
    }

    /// Whether some tail call of the function [must be a jump](Self::must_jump).
    pub fn makes_jumps(&self, id: FuncId) -> bool {
        self.tail_calls.is_recursive(id)
    }

    /// Whether a tail call could use unbounded stack if it were not a jump.
    pub fn must_jump(&self, caller: FuncId, callee: FuncId) -> bool {
        self.tail_calls.can_recur(caller, callee)
    }
}

fn returning(function: &Function, layout: &Layout, options: &Options) -> Returning {
    let floats = layout.leaves.iter().filter(|leaf| leaf.scalar.is_float()).count();
    let fits = if options.optimization == Optimization::None && function.has_body() {
        // LLVM's fast instruction selector gives up on returning more.
        layout.leaves.len() <= 1
    } else {
        floats <= FLOAT_RESULT_REGISTERS && layout.leaves.len() - floats <= INTEGER_RESULT_REGISTERS
    };
    if fits { Returning::InRegisters(layout.pieces().collect()) } else { Returning::ThroughPointer }
}

#[derive(Default)]
struct Placer {
    /// Whether the stack is ruled out.
    is_limited: bool,
    pieces: Vec<Passing>,
    integers: usize,
    floats: usize,
    area_size: u32,
}

impl Placer {
    fn place(&mut self, layout: &Layout) {
        if layout.is_large() && self.is_limited {
            let offset = self.reserve(layout.size);
            self.pieces.push(Passing::CopiedToArea { size: layout.size, offset });
        } else {
            layout.pieces().for_each(|scalar| self.place_scalar(scalar));
        }
    }

    fn place_scalar(&mut self, scalar: Scalar) {
        let (used, available) = match scalar.is_float() {
            true => (&mut self.floats, FLOAT_ARGUMENT_REGISTERS),
            false => (&mut self.integers, INTEGER_ARGUMENT_REGISTERS),
        };
        *used += 1;
        let passing = match self.is_limited && *used > available {
            true => Passing::InArea { scalar, offset: self.reserve(scalar.size()) },
            false => Passing::Parameter(scalar),
        };
        self.pieces.push(passing);
    }

    fn reserve(&mut self, size: u32) -> u32 {
        let offset = self.area_size;
        self.area_size += size.next_multiple_of(Scalar::Pointer.size());
        offset
    }
}

/// The library functions that can reach a trap with no user code on the way.
fn location_takers(module: &Module) -> SecondaryMap<FuncId, bool> {
    // The runtime calls these, and has no location to give.
    let mut is_entry = SecondaryMap::<FuncId, bool>::new();
    for id in module.types.objects.values().filter_map(|object| object.deinit).chain(module.main) {
        is_entry[id] = true;
    }
    let mut callers = SecondaryMap::<FuncId, Vec<FuncId>>::new();
    let mut pending = Vec::new();
    for (id, function) in module.live_functions() {
        if function.linkage != Linkage::Internal || function.span.is_user() || is_entry[id] {
            continue;
        }
        for inst in function.insts().filter(|inst| !inst.span.is_user()) {
            match inst.op {
                Op::Call { callee, .. } => callers[callee].push(id),
                _ if reports_location(function, inst) => pending.push(id),
                _ => {}
            }
        }
        for block in function.blocks.values().filter(|block| !block.terminator_span.is_user()) {
            match block.terminator {
                Terminator::TailCall { callee, .. } => callers[callee].push(id),
                Terminator::Trap(_) => pending.push(id),
                _ => {}
            }
        }
    }
    let mut takes_location = SecondaryMap::new();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut takes_location[id], true) {
            pending.append(&mut callers[id]);
        }
    }
    takes_location
}

fn reports_location(function: &Function, inst: &Inst) -> bool {
    use BinaryOp::*;
    match inst.op {
        Op::Binary(Add | Subtract | Multiply | Divide | Remainder, ..) | Op::Convert(Conversion::Checked, _) => {
            matches!(function.ty(inst.result), Type::Int(_))
        }
        Op::Check(..) | Op::CheckIndex { .. } | Op::Location | Op::BeginAccess(_) => true,
        Op::Alloc(..) | Op::Refill { .. } | Op::AllocBuffer(..) => true,
        _ => false,
    }
}
