//! The passes that take dispatch and allocation out of code that uses classes, protocols and closures.

pub mod constructor_calls;
pub mod costs;
pub mod devirtualize;
pub mod promote;
pub mod specialize;

use tcc_sil::{Definitions, Function, ObjectId, Op, Value};

/// An object whose making is in sight.
#[derive(Clone, Copy)]
struct Known<'f> {
    kind: ObjectId,
    fields: &'f [Value],
}

impl<'f> Known<'f> {
    fn of(function: &'f Function, definitions: &Definitions, mut value: Value) -> Option<Self> {
        loop {
            match *definitions.op(function, value)? {
                Op::CastRef(inner) => value = inner,
                Op::Alloc(kind, ref fields) => return Some(Self { kind, fields }),
                Op::StaticObject(kind) => return Some(Self { kind, fields: &[] }),
                _ => return None,
            }
        }
    }
}
