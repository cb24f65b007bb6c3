//! The types that each instruction and terminator takes and gives.

use rustc_hash::FxHashSet;

use super::Fault;
use crate::*;

type Verdict = Result<(), String>;

pub(super) fn check(module: &Module, function: &Function, cfg: &Cfg) -> Result<(), Fault> {
    let checker = Checker { module, function };
    for &block in cfg.order() {
        let data = &function.blocks[block];
        for (index, inst) in data.insts.iter().enumerate() {
            let verdict = checker.stage(&inst.op).and_then(|()| checker.inst(inst));
            verdict.map_err(|problem| Fault { block, index, problem })?;
        }
        checker.terminator(&data.terminator).map_err(|problem| Fault { block, index: data.insts.len(), problem })?;
    }
    Ok(())
}

fn require(condition: bool, problem: &str) -> Verdict {
    if condition { Ok(()) } else { Err(problem.to_owned()) }
}

fn is_integer(ty: Type) -> bool {
    matches!(ty, Type::Int(_))
}

fn is_float(ty: Type) -> bool {
    matches!(ty, Type::Float32 | Type::Float64)
}

fn is_reference(ty: Type) -> bool {
    matches!(ty, Type::Ref(_))
}

fn is_scalar(ty: Type) -> bool {
    !matches!(ty, Type::Unit | Type::Struct(_) | Type::Enum(_))
}

struct Checker<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Checker<'_> {
    fn stage(&self, op: &Op) -> Verdict {
        match op {
            Op::Store { .. } | Op::Destroy(..) | Op::KeepAlive(_) | Op::EndLifetime(_) => {
                require(!self.module.is_lowered, "it should have been lowered")
            }
            Op::Retain(_) | Op::Release(_) | Op::Adopt { .. } | Op::Vacate(_) | Op::Refill { .. } | Op::Free(..) => {
                require(self.module.is_lowered, "ownership has not been lowered yet")
            }
            _ => Ok(()),
        }
    }

    fn has(&self, value: Value, wanted: Type) -> Verdict {
        let found = self.function.ty(value);
        if found == wanted {
            return Ok(());
        }
        let printer = Printer::new(self.module);
        Err(format!("{value} is {} where {} is needed", printer.ty(found), printer.ty(wanted)))
    }

    fn is(&self, value: Value, test: impl Fn(Type) -> bool) -> Verdict {
        let ty = self.function.ty(value);
        if test(ty) { Ok(()) } else { Err(format!("{value} cannot be {}", Printer::new(self.module).ty(ty))) }
    }

    fn all_have(&self, values: &[Value], types: impl ExactSizeIterator<Item = Type>) -> Verdict {
        if values.len() != types.len() {
            return Err(format!("it gives {} values where {} are needed", values.len(), types.len()));
        }
        values.iter().zip(types).try_for_each(|(&value, ty)| self.has(value, ty))
    }

    fn fields(&self, ty: Type) -> Result<&[FieldDef], String> {
        let Type::Struct(id) = ty else { return Err("it needs a struct".to_owned()) };
        Ok(&self.module.types.structs[id].fields)
    }

    fn field(fields: &[FieldDef], index: u32) -> Result<Type, String> {
        fields.get(index as usize).map(|field| field.ty).ok_or_else(|| "there is no such field".to_owned())
    }

    fn payload(&self, ty: Type, case: u32) -> Result<Type, String> {
        let Type::Enum(id) = ty else { return Err("it needs an enum".to_owned()) };
        let case = self.module.types.enums[id].cases.get(case as usize);
        case.map(|&(_, payload)| payload).ok_or_else(|| "there is no such case".to_owned())
    }

    fn buffer(&self, kind: ObjectId, reference: Value) -> Verdict {
        require(matches!(self.module.types.objects[kind].kind, ObjectKind::Buffer(_)), "it needs a kind of buffer")?;
        self.is(reference, is_reference)
    }

    fn object(&self, kind: ObjectId, fields: &[Value], result: Value) -> Verdict {
        self.all_have(fields, self.module.types.objects[kind].fields.iter().map(|field| field.ty))?;
        self.is(result, is_reference)
    }

    /// Gives the callee's result type.
    fn call(&self, callee: FuncId, args: &[Value]) -> Result<Type, String> {
        let callee = &self.module.functions[callee];
        require(callee.linkage != Linkage::Removed, "the callee has been removed")?;
        self.all_have(args, callee.params().iter().map(|&param| callee.ty(param)))?;
        Ok(callee.result)
    }

    fn inst(&self, inst: &Inst) -> Verdict {
        let result = inst.result;
        let ty = |value| self.function.ty(value);
        let objects = &self.module.types.objects;
        let gives = match inst.op {
            Op::Zero => return Ok(()),
            Op::Const(bits) => {
                let width = if let Type::Int(int) = ty(result) { int.bits } else { 64 };
                require(width == 64 || bits >> width == 0, "the constant is not zero-extended")?;
                return self.is(result, is_scalar);
            }
            Op::Unary(op, a) => self.unary(op, a)?,
            Op::Binary(op, a, b) => self.binary(op, a, b)?,
            Op::Compare(_, a, b) if is_reference(ty(a)) => self.is(b, is_reference).map(|()| Type::Bool)?,
            Op::Compare(_, a, b) => self.is(a, is_scalar).and(self.has(b, ty(a))).map(|()| Type::Bool)?,
            Op::Convert(Conversion::Bits, _) => return Ok(()),
            Op::Convert(_, a) => {
                return self.is(a, is_scalar).and(self.is(result, |ty| is_integer(ty) || is_float(ty)));
            }
            Op::Select { condition, then, otherwise } => {
                self.has(condition, Type::Bool).and(self.has(otherwise, ty(then))).map(|()| ty(then))?
            }
            Op::Check(condition, _) => self.has(condition, Type::Bool).map(|()| Type::Unit)?,
            Op::CheckIndex { index, count } => {
                self.has(index, Type::INT).and(self.has(count, Type::INT)).map(|()| Type::Unit)?
            }
            Op::Location | Op::Slot(_) | Op::GlobalAddress(_) => Type::Address,
            Op::AssertsEnabled => Type::Bool,
            Op::Layout(..) => Type::INT,

            Op::Struct(ref values) => {
                return self.all_have(values, self.fields(ty(result))?.iter().map(|field| field.ty));
            }
            Op::Field(whole, index) => Self::field(self.fields(ty(whole))?, index)?,
            Op::Case(case, payload) => return self.has(payload, self.payload(ty(result), case)?),
            Op::Tag(whole) => self.is(whole, |ty| matches!(ty, Type::Enum(_))).map(|()| Type::INT)?,
            Op::Payload(whole, case) => self.payload(ty(whole), case)?,

            Op::Alloc(kind, ref fields) => return self.object(kind, fields, result),
            Op::Refill { memory, kind, ref fields } => {
                return self.has(memory, Type::Address).and(self.object(kind, fields, result));
            }
            Op::AllocBuffer(kind, capacity) => return self.has(capacity, Type::INT).and(self.buffer(kind, result)),
            Op::ConstantBuffer(kind, _) | Op::StaticBytes(kind, _) => return self.buffer(kind, result),
            Op::StaticObject(_) => return self.is(result, is_reference),
            Op::Project { object, kind, field } => {
                self.is(object, is_reference).and(Self::field(&objects[kind].fields, field))?
            }
            Op::CastRef(object) => return self.is(object, is_reference).and(self.is(result, is_reference)),
            Op::MakeWeak(_) => Type::WORD,
            Op::LoadWeak(handle) => return self.has(handle, Type::WORD),

            Op::ObjectField { object, kind, field } => {
                self.is(object, is_reference).and(Self::field(&objects[kind].fields, field)).map(|_| Type::Address)?
            }
            Op::Element { buffer, kind, index } => {
                self.buffer(kind, buffer).and(self.has(index, Type::INT)).map(|()| Type::Address)?
            }
            Op::StructField { base, ty, field } => self
                .has(base, Type::Address)
                .and(Self::field(self.fields(Type::Struct(ty))?, field))
                .map(|_| Type::Address)?,
            Op::Offset { base, index, .. } => {
                self.has(base, Type::Address).and(self.has(index, Type::INT)).map(|()| Type::Address)?
            }
            Op::Load(address) | Op::Take(address) => return self.has(address, Type::Address),
            Op::IsUnique(address) => self.has(address, Type::Address).map(|()| Type::Bool)?,
            Op::Store { address, .. }
            | Op::Init { address, .. }
            | Op::Destroy(address, _)
            | Op::BeginAccess(address)
            | Op::EndAccess(address)
            | Op::Free(_, address) => self.has(address, Type::Address).map(|()| Type::Unit)?,

            Op::Call { callee, ref args, .. } => self.call(callee, args)?,
            Op::KeepAlive(_) | Op::EndLifetime(_) | Op::Retain(_) | Op::Release(_) | Op::Adopt { .. } => Type::Unit,
            Op::IsSole(object) => self.is(object, is_reference).map(|()| Type::Bool)?,
            Op::Vacate(object) => self.is(object, is_reference).map(|()| Type::Address)?,
        };
        self.has(result, gives)
    }

    fn unary(&self, op: UnaryOp, operand: Value) -> Result<Type, String> {
        use UnaryOp::*;
        self.is(operand, |ty| match op {
            Not => is_integer(ty) || ty == Type::Bool,
            Likely | Predictable | Unpredictable => ty == Type::Bool,
            CountOnes | LeadingZeros | TrailingZeros | ByteSwap => is_integer(ty),
            Negate | Abs | SquareRoot | Floor | Ceiling | Truncate | RoundAway | RoundEven => is_float(ty),
        })?;
        Ok(self.function.ty(operand))
    }

    fn binary(&self, op: BinaryOp, a: Value, b: Value) -> Result<Type, String> {
        use BinaryOp::*;
        self.has(b, self.function.ty(a))?;
        self.is(a, |ty| match op {
            Add | Subtract | Multiply | Divide | Remainder => is_integer(ty) || is_float(ty),
            And | Or | Xor => is_integer(ty) || ty == Type::Bool,
            _ => is_integer(ty),
        })?;
        Ok(if matches!(op, AddOverflows | SubtractOverflows | MultiplyOverflows) {
            Type::Bool
        } else {
            self.function.ty(a)
        })
    }

    fn terminator(&self, terminator: &Terminator) -> Verdict {
        for edge in terminator.edges() {
            let params = &self.function.blocks[edge.target].params;
            self.all_have(&edge.args, params.iter().map(|&param| self.function.ty(param)))?;
        }
        match terminator {
            Terminator::Branch { condition, .. } => self.has(*condition, Type::Bool),
            Terminator::Switch { value, cases, .. } => self.is(*value, is_integer).and(distinct(cases)),
            Terminator::SwitchObject { object, cases, .. } => self.is(*object, is_reference).and(distinct(cases)),
            Terminator::Return(value) => self.has(*value, self.function.result),
            Terminator::TailCall { callee, args } => require(
                self.call(*callee, args)? == self.function.result,
                "the callee's result type is not the caller's",
            ),
            Terminator::Jump(_) | Terminator::Trap(_) | Terminator::Unreachable => Ok(()),
        }
    }
}

fn distinct<K: Eq + std::hash::Hash>(cases: &[(K, Edge)]) -> Verdict {
    let keys: FxHashSet<&K> = cases.iter().map(|(key, _)| key).collect();
    require(keys.len() == cases.len(), "it has a case twice")
}
