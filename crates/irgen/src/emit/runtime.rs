//! The runtime's entry points that generated code calls of its own accord.

use crate::plan::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runtime {
    Trap,
    Allocate,
    AllocateBuffer,
    Free,
    Retain,
    Release,
    RetainEach,
    ReleaseEach,
    Destroy,
    MakeWeak,
    LoadWeak,
    CheckAccess,
    BeginAccess,
    EndAccess,
    CheckObject,
}

/// What a function may do to memory, in the encoding of LLVM's `memory` attribute: two bits for each class of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None = 0,
    /// It reads and writes only memory that generated code cannot reach.
    Hidden = 0b11_00,
    /// The same, and what its arguments point at.
    HiddenAndArguments = 0b11_11,
    Reads = 0b01_01_01_01,
}

pub struct Entry {
    pub symbol: &'static str,
    pub params: &'static [Scalar],
    pub results: &'static [Scalar],
    /// None if it may do anything.
    pub effect: Option<Effect>,
}

impl Runtime {
    pub fn entry(self) -> Entry {
        const POINTER: Scalar = Scalar::Pointer;
        const WORD: Scalar = Scalar::INT64;
        const INT32: Scalar = Scalar::INT32;
        let (symbol, params, results, effect): (_, &[_], &[_], _) = match self {
            Self::Trap => ("tcc_trap", &[POINTER, POINTER], &[], Some(Effect::Hidden)),
            // The first argument of these two is the free lists, so that LLVM knows that they touch nothing else.
            Self::Allocate => ("tcc_allocate", &[POINTER, WORD, POINTER], &[POINTER], Some(Effect::HiddenAndArguments)),
            Self::AllocateBuffer => (
                "tcc_allocate_buffer",
                &[POINTER, INT32, WORD, WORD, POINTER],
                &[POINTER],
                Some(Effect::HiddenAndArguments),
            ),
            Self::Free => ("tcc_free", &[POINTER, WORD], &[], None),
            Self::Retain => ("tcc_retain", &[POINTER], &[], Some(Effect::HiddenAndArguments)),
            Self::Release => ("tcc_release", &[POINTER], &[], None),
            Self::RetainEach => ("tcc_retain_each", &[POINTER, POINTER, WORD], &[], None),
            Self::ReleaseEach => ("tcc_release_each", &[POINTER, POINTER, WORD], &[], None),
            Self::Destroy => ("tcc_destroy", &[POINTER, INT32], &[], None),
            Self::MakeWeak => ("tcc_make_weak", &[POINTER], &[WORD], Some(Effect::HiddenAndArguments)),
            Self::LoadWeak => ("tcc_load_weak", &[WORD], &[POINTER], None),
            Self::CheckAccess => ("tcc_check_access", &[WORD, POINTER], &[], Some(Effect::Hidden)),
            Self::BeginAccess => ("tcc_begin_access", &[WORD, POINTER], &[], Some(Effect::Hidden)),
            Self::EndAccess => ("tcc_end_access", &[WORD], &[], Some(Effect::Hidden)),
            Self::CheckObject => ("tcc_check_object", &[POINTER, POINTER], &[], Some(Effect::HiddenAndArguments)),
        };
        Entry { symbol, params, results, effect }
    }
}
