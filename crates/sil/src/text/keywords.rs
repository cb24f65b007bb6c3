//! The spelling of everything that is one word, for both printing and parsing.

use crate::{BinaryOp, Collecting, Comparison, Conversion, Inlining, IntType, Measure, Role, Type, UnaryOp};

pub(super) trait Keyword: Copy {
    fn keyword(self) -> &'static str;
    fn from_keyword(word: &str) -> Option<Self>;
}

macro_rules! keywords {
    ($($ty:ident { $($variant:ident $(($inner:path))? $word:literal),* $(,)? })*) => {$(
        impl Keyword for $ty {
            fn keyword(self) -> &'static str {
                match self { $(Self::$variant $(($inner))? => $word,)* }
            }

            fn from_keyword(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant $(($inner))?),)* _ => None }
            }
        }
    )*};
}

keywords! {
    UnaryOp {
        Not "not", CountOnes "count_ones", LeadingZeros "leading_zeros", TrailingZeros "trailing_zeros",
        Likely "likely", Predictable "predictable", Unpredictable "unpredictable",
        ByteSwap "byte_swap", Negate "negate", Abs "abs", SquareRoot "square_root", Floor "floor", Ceiling "ceiling",
        Truncate "truncate", RoundAway "round_away", RoundEven "round_even",
    }
    BinaryOp {
        Add "add", Subtract "subtract", Multiply "multiply", Divide "divide", Remainder "remainder",
        WrappingAdd "wrapping_add", WrappingSubtract "wrapping_subtract", WrappingMultiply "wrapping_multiply",
        UncheckedAdd "unchecked_add", UncheckedSubtract "unchecked_subtract", UncheckedMultiply "unchecked_multiply",
        UncheckedDivide "unchecked_divide", UncheckedRemainder "unchecked_remainder",
        AddOverflows "add_overflows", SubtractOverflows "subtract_overflows", MultiplyOverflows "multiply_overflows",
        MultiplyHigh "multiply_high", And "and", Or "or", Xor "xor", ShiftLeft "shift_left", ShiftRight "shift_right",
    }
    Comparison {
        Equal "equal", NotEqual "not_equal", Less "less", LessOrEqual "less_or_equal", Greater "greater",
        GreaterOrEqual "greater_or_equal",
    }
    Conversion { Wrapping "convert", Checked "convert_checked", Bits "convert_bits" }
    Measure { Size "size", Stride "stride", Alignment "alignment" }
    Role {
        Declared "declared", Closure "closure", Dispatcher "dispatcher", Initializer "initializer", Thunk "thunk",
        Unshares "unshares", Reallocates "reallocates",
        Collects(Collecting::Start) "collects_start", Collects(Collecting::Add) "collects_add",
        Collects(Collecting::Finish) "collects_finish", Part "part",
    }
    Inlining { Default "inline_default", Mandatory "transparent", Always "inline_always", Never "inline_never" }
}

const fn int(bits: u8, is_signed: bool) -> Type {
    Type::Int(IntType { bits, is_signed })
}

pub(super) const SCALARS: &[(Type, &str)] = &[
    (Type::Unit, "Void"),
    (Type::Bool, "Bool"),
    (int(64, true), "Int"),
    (int(32, true), "Int32"),
    (int(16, true), "Int16"),
    (int(8, true), "Int8"),
    (int(64, false), "UInt"),
    (int(32, false), "UInt32"),
    (int(16, false), "UInt16"),
    (int(8, false), "UInt8"),
    (Type::Float32, "Float"),
    (Type::Float64, "Double"),
    (Type::Address, "Address"),
];

pub(super) fn scalar_named(word: &str) -> Option<Type> {
    SCALARS.iter().find(|&&(_, name)| name == word).map(|&(ty, _)| ty)
}
