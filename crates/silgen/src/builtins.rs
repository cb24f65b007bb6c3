//! The operations that the library declares with `@_builtin`. Builtins.swift says what each does.

use tcc_diagnostics::{Diagnostic, Symbol};
use tcc_sema::{Ty, typed::Literal};
use tcc_sil::{BinaryOp, Comparison, Conversion, ObjectId, Op, Terminator, Type, UnaryOp, Value};

use crate::{
    emitter::Emitter,
    literals::{CAPACITY_FIELD, COUNT_FIELD},
    places::{Duration, Place, PlaceKind},
    types::SOME,
};

fn binary_op(name: &str) -> Option<BinaryOp> {
    Some(match name {
        "add" => BinaryOp::Add,
        "subtract" => BinaryOp::Subtract,
        "multiply" => BinaryOp::Multiply,
        "divide" => BinaryOp::Divide,
        "remainder" => BinaryOp::Remainder,
        "wrapping_add" => BinaryOp::WrappingAdd,
        "wrapping_subtract" => BinaryOp::WrappingSubtract,
        "wrapping_multiply" => BinaryOp::WrappingMultiply,
        "unchecked_add" => BinaryOp::UncheckedAdd,
        "unchecked_subtract" => BinaryOp::UncheckedSubtract,
        "unchecked_multiply" => BinaryOp::UncheckedMultiply,
        "unchecked_divide" => BinaryOp::UncheckedDivide,
        "unchecked_remainder" => BinaryOp::UncheckedRemainder,
        "add_overflows" => BinaryOp::AddOverflows,
        "subtract_overflows" => BinaryOp::SubtractOverflows,
        "multiply_overflows" => BinaryOp::MultiplyOverflows,
        "multiply_high" => BinaryOp::MultiplyHigh,
        "and" => BinaryOp::And,
        "or" => BinaryOp::Or,
        "xor" => BinaryOp::Xor,
        "shift_left" => BinaryOp::ShiftLeft,
        "shift_right" => BinaryOp::ShiftRight,
        _ => return None,
    })
}

fn comparison(name: &str) -> Option<Comparison> {
    Some(match name {
        "equal" => Comparison::Equal,
        "not_equal" => Comparison::NotEqual,
        "less" => Comparison::Less,
        "less_or_equal" => Comparison::LessOrEqual,
        "greater" => Comparison::Greater,
        "greater_or_equal" => Comparison::GreaterOrEqual,
        _ => return None,
    })
}

fn unary_op(name: &str) -> Option<UnaryOp> {
    Some(match name {
        "not" => UnaryOp::Not,
        "count_ones" => UnaryOp::CountOnes,
        "leading_zeros" => UnaryOp::LeadingZeros,
        "trailing_zeros" => UnaryOp::TrailingZeros,
        "byte_swap" => UnaryOp::ByteSwap,
        "negate" => UnaryOp::Negate,
        "abs" => UnaryOp::Abs,
        "square_root" => UnaryOp::SquareRoot,
        "floor" => UnaryOp::Floor,
        "ceiling" => UnaryOp::Ceiling,
        "truncate" => UnaryOp::Truncate,
        "round_away" => UnaryOp::RoundAway,
        "round_even" => UnaryOp::RoundEven,
        _ => return None,
    })
}

fn is_number(ty: Type) -> bool {
    matches!(ty, Type::Bool | Type::Int(_) | Type::Float32 | Type::Float64)
}

/// The width of a type that fits in one register.
fn scalar_bits(ty: Type) -> Option<u8> {
    match ty {
        Type::Int(int) => Some(int.bits),
        Type::Float32 => Some(32),
        Type::Float64 | Type::Address | Type::Ref(_) => Some(64),
        Type::Unit | Type::Bool | Type::Struct(_) | Type::Enum(_) => None,
    }
}

pub(crate) fn literal_text(operand: &Place) -> Option<Symbol> {
    if let PlaceKind::Literal(Literal::String(text)) = operand.kind { Some(text) } else { None }
}

impl Emitter<'_, '_> {
    /// Runs within the call's [`Self::access`].
    pub fn builtin(&mut self, name: &str, operands: &[&Place], result: Ty) -> Value {
        let ty = self.lower(result);
        let value = self
            .arithmetic_builtin(name, operands, ty)
            .or_else(|| self.conversion_builtin(name, operands, result))
            .or_else(|| self.control_builtin(name, operands, result))
            .or_else(|| self.buffer_builtin(name, operands, result))
            .or_else(|| self.memory_builtin(name, operands, ty))
            .or_else(|| self.reflection_builtin(name, operands, result));
        value.unwrap_or_else(|| {
            let message = format!("the library misuses the builtin '{name}'");
            self.cx.errors.push(Diagnostic::error(self.span, message));
            self.undefined(ty)
        })
    }

    fn read_all<const N: usize>(&mut self, operands: &[&Place]) -> Option<[Value; N]> {
        Some(<[&Place; N]>::try_from(operands).ok()?.map(|operand| self.read(operand)))
    }

    fn arithmetic_builtin(&mut self, name: &str, operands: &[&Place], ty: Type) -> Option<Value> {
        if let Some(op) = binary_op(name) {
            let [left, right] = self.read_all(operands)?;
            return Some(self.binary(op, left, right, ty));
        }
        if let Some(comparison) = comparison(name) {
            let [left, right] = self.read_all(operands)?;
            return Some(self.compare(comparison, left, right));
        }
        if let Some(op) = unary_op(name) {
            let [operand] = self.read_all(operands)?;
            return Some(match self.known_truth(operand) {
                Some(truth) => self.boolean(!truth),
                None => self.emit(Op::Unary(op, operand), ty),
            });
        }
        let (op, &[target, amount]) = (binary_op(name.strip_suffix("_assign")?)?, operands) else { return None };
        let (amount, ty) = (self.read(amount), self.lower(target.ty));
        let address = self.address(target, Duration::Instant);
        let old = self.load(address, ty);
        let new = self.binary(op, old, amount, ty);
        self.store(address, new);
        Some(self.unit())
    }

    /// The amount of a shift may be of another integer type.
    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, ty: Type) -> Value {
        let right = self.convert_number(Conversion::Wrapping, right, self.type_of(left));
        self.emit(Op::Binary(op, left, right), ty)
    }

    fn convert_number(&mut self, conversion: Conversion, value: Value, ty: Type) -> Value {
        match self.type_of(value) {
            from if from == ty => value,
            from if is_number(from) && is_number(ty) => self.emit(Op::Convert(conversion, value), ty),
            _ => self.impossible(ty),
        }
    }

    /// For an operation on types that the library's own tests rule out, but only at run time.
    fn impossible(&mut self, ty: Type) -> Value {
        self.trap("Can't convert between unrelated types");
        self.undefined(ty)
    }

    fn conversion_builtin(&mut self, name: &str, operands: &[&Place], result: Ty) -> Option<Value> {
        let ("convert" | "convert_checked" | "convert_bits" | "identity", &[operand]) = (name, operands) else {
            return None;
        };
        let ty = self.lower(result);
        let value = match operand.ty.instance() {
            // Even a metatype that can only be one type has an identity.
            Some(_) if name == "convert_bits" && ty != Type::Unit => self.read_as(operand, Ty::any().metatype()),
            _ => self.read(operand),
        };
        Some(match name {
            _ if self.type_of(value) == ty => value,
            "convert" => self.convert_number(Conversion::Wrapping, value, ty),
            "convert_checked" => self.convert_number(Conversion::Checked, value, ty),
            "convert_bits" => self.reinterpret(value, ty),
            _ => self.impossible(ty),
        })
    }

    fn reinterpret(&mut self, value: Value, ty: Type) -> Value {
        let from = self.type_of(value);
        match (scalar_bits(from), scalar_bits(ty)) {
            _ if matches!((from, ty), (Type::Ref(_), Type::Ref(_))) => self.cast_reference(value, ty),
            (Some(from), Some(to)) if from == to => self.emit(Op::Convert(Conversion::Bits, value), ty),
            (Some(_), Some(_)) => self.impossible(ty),
            _ => {
                let address = self.temporary(value);
                self.load(address, ty)
            }
        }
    }

    fn control_builtin(&mut self, name: &str, operands: &[&Place], result: Ty) -> Option<Value> {
        let ty = self.lower(result);
        let op = match (name, operands) {
            ("check", [condition, message]) => Op::Check(self.read(condition), literal_text(message)?),
            ("check_index", [index, count]) => Op::CheckIndex { index: self.read(index), count: self.read(count) },
            ("location", []) => Op::Location,
            ("asserts_enabled", []) => Op::AssertsEnabled,
            ("keep_alive", [value]) => Op::KeepAlive(self.read(value)),
            ("select", _) => {
                let [condition, then, otherwise] = self.read_all(operands)?;
                Op::Select { condition, then, otherwise }
            }
            ("trap", [message]) => {
                self.terminate(Terminator::Trap(literal_text(message)?));
                Op::Zero
            }
            ("unreachable", []) => {
                self.terminate(Terminator::Unreachable);
                Op::Zero
            }
            ("and_then" | "or_else" | "coalesce", [left, right]) => {
                return Some(self.short_circuit(name, left, right, result));
            }
            _ => return None,
        };
        Some(self.emit(op, ty))
    }

    /// `&&`, `||` or `??` where it is not written between its operands, so that its right side is a real closure.
    fn short_circuit(&mut self, name: &str, left: &Place, right: &Place, result: Ty) -> Value {
        let (value, function, ty) = (self.read(left), self.read(right), self.lower(result));
        let settle = |this: &mut Self, undecided| match this.cx.program.wrapped(left.ty) {
            Some(wrapped) => {
                let payload = this.require_case(value, SOME, undecided);
                this.coerce(payload, wrapped, result)
            }
            None => {
                let decided = this.new_block();
                let (if_true, if_false) = if name == "or_else" { (decided, undecided) } else { (undecided, decided) };
                this.branch(value, if_true, if_false);
                this.enter(decided);
                value
            }
        };
        self.or_else(ty, settle, |this| this.apply(function, right.ty, &[]))
    }

    pub fn buffer_field(&mut self, buffer: Value, kind: ObjectId, field: u32) -> Value {
        let address = self.emit(Op::ObjectField { object: buffer, kind, field }, Type::Address);
        self.load(address, Type::INT)
    }

    fn buffer_builtin(&mut self, name: &str, operands: &[&Place], result: Ty) -> Option<Value> {
        let (name, ty) = (name.strip_prefix("buffer_")?, self.lower(result));
        let values: Vec<_> = operands.iter().map(|operand| self.read(operand)).collect();
        let kind = self.buffer_kind(if matches!(name, "allocate" | "empty") { result } else { operands.first()?.ty });
        Some(match (name, &values[..]) {
            ("allocate", &[capacity]) => self.emit(Op::AllocBuffer(kind, capacity), ty),
            ("empty", []) => self.emit(Op::StaticObject(kind), ty),
            ("count", &[buffer]) => self.buffer_field(buffer, kind, COUNT_FIELD),
            ("capacity", &[buffer]) => self.buffer_field(buffer, kind, CAPACITY_FIELD),
            ("set_count", &[buffer, count]) => {
                self.set_count(buffer, kind, count);
                self.unit()
            }
            ("address", &[buffer, index]) => self.emit(Op::Element { buffer, kind, index }, ty),
            (_, &[buffer, index, ref value @ ..]) => {
                let address = self.emit(Op::Element { buffer, kind, index }, Type::Address);
                self.emit(memory_access(name, address, value.first().copied())?, ty)
            }
            _ => return None,
        })
    }

    fn memory_builtin(&mut self, name: &str, operands: &[&Place], ty: Type) -> Option<Value> {
        let op = match (name, operands) {
            ("load" | "take" | "store" | "init", [address, value @ ..]) => {
                let (address, value) = (self.read(address), value.first().map(|value| self.read(value)));
                memory_access(name, address, value)?
            }
            ("offset", [base, index, element]) => Op::Offset {
                base: self.read(base),
                index: self.read(index),
                stride: self.lower(element.ty.instance()?),
            },
            ("address_of", [variable]) => return Some(self.address(variable, Duration::Instant)),
            ("move", [variable]) => Op::Take(self.address(variable, Duration::Instant)),
            ("is_unique", [variable]) => Op::IsUnique(self.address(variable, Duration::Instant)),
            ("zero", []) => Op::Zero,
            _ => return None,
        };
        Some(self.emit(op, ty))
    }
}

/// The instruction that loads, takes, stores or initializes at an address.
fn memory_access(name: &str, address: Value, value: Option<Value>) -> Option<Op> {
    match (name, value) {
        ("load", None) => Some(Op::Load(address)),
        ("take", None) => Some(Op::Take(address)),
        ("store", Some(value)) => Some(Op::Store { address, value }),
        ("init", Some(value)) => Some(Op::Init { address, value }),
        _ => None,
    }
}
