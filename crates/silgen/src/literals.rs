//! Numbers, strings and arrays as they are written.

use tcc_diagnostics::Symbol;
use tcc_sema::{
    Ty,
    typed::{Expr, ExprKind, Literal},
};
use tcc_sil::{IntType, ObjectId, Op, Type, Value};

use crate::{emitter::Emitter, objects::ObjectKey};

/// The layout of a `String`, which docs/compiler-library-contract.md describes.
const SMALL_CAPACITY: usize = 15;
const SMALL_TAG: u8 = 0x80;
const SMALL_IS_COMPLEX: u8 = 0x40;
const LARGE_IS_COMPLEX: u64 = 1 << 62;

/// Past this many, an array literal's elements are stored as they are made, so that few are live at once.
const MAX_HELD_ELEMENTS: usize = 16;

pub(crate) const COUNT_FIELD: u32 = 0;
pub(crate) const CAPACITY_FIELD: u32 = 1;

/// The number's bits, zero-extended, if it fits.
pub(crate) fn integer_bits(number: i128, ty: IntType) -> Option<u64> {
    let size = 1_i128 << ty.bits;
    let range = if ty.is_signed { -size / 2..size / 2 } else { 0..size };
    range.contains(&number).then(|| number.rem_euclid(size) as u64)
}

fn scalar_bits(literal: &Literal, ty: Type) -> Option<u64> {
    match (literal, ty) {
        (&Literal::Integer(number), Type::Int(int)) => integer_bits(number, int),
        (&Literal::Integer(number), Type::Float32) => Some((number as f32).to_bits().into()),
        (&Literal::Integer(number), Type::Float64) => Some((number as f64).to_bits()),
        (&Literal::Float(number), Type::Float32) => Some((number as f32).to_bits().into()),
        (&Literal::Float(number), Type::Float64) => Some(number.to_bits()),
        (&Literal::Bool(truth), Type::Bool) => Some(truth.into()),
        _ => None,
    }
}

/// Whether some character is not a single byte.
fn is_complex(text: &str) -> bool {
    !text.is_ascii() || text.contains('\r')
}

fn small_string(text: &str) -> Option<[u64; 2]> {
    let mut bytes = [0; SMALL_CAPACITY + 1];
    bytes[..SMALL_CAPACITY].get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    bytes[SMALL_CAPACITY] = SMALL_TAG | text.len() as u8 | if is_complex(text) { SMALL_IS_COMPLEX } else { 0 };
    let both = u128::from_le_bytes(bytes);
    Some([both as u64, (both >> 64) as u64])
}

fn first_scalar(text: &str) -> u64 {
    text.chars().next().map_or(0, u64::from)
}

impl Emitter<'_, '_> {
    pub fn literal(&mut self, literal: &Literal, ty: Ty) -> Value {
        let lowered = self.lower(ty);
        match *literal {
            Literal::Bool(truth) => self.boolean(truth),
            _ if let Some(bits) = scalar_bits(literal, lowered) => self.emit(Op::Const(bits), lowered),
            // Generic code may hold a literal that is too large for some types, on a path that those never take.
            Literal::Integer(number) if matches!(lowered, Type::Int(_)) => {
                self.trap(&format!(
                    "integer literal '{number}' overflows when stored into '{}'",
                    self.cx.readable_name(ty)
                ));
                self.undefined(lowered)
            }
            Literal::Integer(number) if self.cx.is_library_type(ty, "String") => self.string(&number.to_string()),
            // The low and high words of a 128-bit integer.
            Literal::Integer(number) => {
                let word = self.field_type(lowered, 0);
                let words = [number, number >> 64].map(|bits| self.emit(Op::Const(bits as u64), word));
                self.tuple(words.into_iter().collect())
            }
            Literal::Float(number) => self.string(&number.to_string()),
            Literal::String(text) if self.cx.is_library_type(ty, "String") => self.string(&text),
            Literal::String(text) => {
                let contents = match self.field_type(lowered, 0) {
                    scalar @ Type::Int(_) => self.emit(Op::Const(first_scalar(&text)), scalar),
                    _ => self.string(&text),
                };
                self.wrap_in_struct(contents, lowered)
            }
        }
    }

    pub fn string_type(&mut self) -> Type {
        let string = self.cx.library_type("String");
        self.lower(string)
    }

    pub fn string(&mut self, text: &str) -> Value {
        let ty = self.string_type();
        let (word, storage) = if let Some([low, high]) = small_string(text) {
            (low, Op::Const(high))
        } else {
            let byte = self.cx.library_type("UInt8");
            let storage = Op::StaticBytes(self.cx.object(ObjectKey::Buffer(byte)), Symbol::new(text));
            (text.len() as u64 | if is_complex(text) { LARGE_IS_COMPLEX } else { 0 }, storage)
        };
        let fields = [self.emit(Op::Const(word), Type::WORD), self.emit(storage, self.field_type(ty, 1))];
        self.emit(Op::Struct(fields.into_iter().collect()), ty)
    }

    /// The kind of object behind an `Array` or `_Buffer`.
    pub fn buffer_kind(&mut self, container: Ty) -> ObjectId {
        let (_, arguments) = container.as_nominal().expect("an array or buffer");
        self.cx.object(ObjectKey::Buffer(arguments[0]))
    }

    pub fn array_literal(&mut self, elements: &[Expr], ty: Ty) -> Value {
        let (kind, lowered) = (self.buffer_kind(ty), self.lower(ty));
        let buffer_type = self.field_type(lowered, 0);
        let mut words = Vec::new();
        let buffer = if elements.is_empty() {
            self.emit(Op::StaticObject(kind), buffer_type)
        } else if elements.iter().all(|it| self.constant_words(it, &mut words)) {
            self.emit(Op::ConstantBuffer(kind, words.into()), buffer_type)
        } else {
            self.filled_buffer(elements, kind, buffer_type)
        };
        self.wrap_in_struct(buffer, lowered)
    }

    fn filled_buffer(&mut self, elements: &[Expr], kind: ObjectId, ty: Type) -> Value {
        let (mut buffer, mut count) = (None, 0);
        for chunk in elements.chunks(MAX_HELD_ELEMENTS) {
            let values: Vec<_> = chunk.iter().map(|element| self.expr(element)).collect();
            let buffer = *buffer.get_or_insert_with(|| {
                let capacity = self.int(elements.len());
                self.emit(Op::AllocBuffer(kind, capacity), ty)
            });
            for value in values {
                let index = self.int(count);
                let address = self.emit(Op::Element { buffer, kind, index }, Type::Address);
                self.effect(Op::Init { address, value });
                count += 1;
            }
            // The next chunk may throw, and then these must be released.
            let count = self.int(count);
            self.set_count(buffer, kind, count);
        }
        buffer.expect("the literal has elements")
    }

    pub fn set_count(&mut self, buffer: Value, kind: ObjectId, count: Value) {
        let address = self.emit(Op::ObjectField { object: buffer, kind, field: COUNT_FIELD }, Type::Address);
        self.store(address, count);
    }

    /// Appends the scalars of an expression that needs no code.
    fn constant_words(&mut self, expr: &Expr, words: &mut Vec<u64>) -> bool {
        match &expr.kind {
            ExprKind::Tuple(parts) => !parts.is_empty() && parts.iter().all(|part| self.constant_words(part, words)),
            ExprKind::Literal(Literal::String(text)) => {
                let ty = self.concrete(expr.ty);
                if self.cx.is_library_type(ty, "String") || self.cx.is_library_type(ty, "Character") {
                    return small_string(text).map(|both| words.extend(both)).is_some();
                }
                false
            }
            ExprKind::Literal(literal) => {
                scalar_bits(literal, self.lower(expr.ty)).map(|bits| words.push(bits)).is_some()
            }
            _ => false,
        }
    }
}
