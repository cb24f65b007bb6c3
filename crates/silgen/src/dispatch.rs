//! Dynamic dispatch, as functions that switch on an object.
//!
//! There is one dispatcher for each operation that is asked of a family, with an arm for each object that can be in
//! the family. An arm's code may admit more objects and ask for more operations, so arms are added until nothing
//! changes. A method such as `func listed() -> Box<[T]>` would keep that going for ever: arms for types that have grown
//! too far trap instead.

use std::{collections::VecDeque, rc::Rc};

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::Span;
use tcc_sema::{AccessorKind, DeclRef, ParamTy, Part, Ty};
use tcc_sil::{Block, FamilyId, FuncId, Function, Inlining, ObjectId, Op, Role, Terminator, Type, Value, Values};

use crate::{
    calls::{Invocation, Opening},
    context::{Cause, Context},
    emitter::Emitter,
    objects::{ObjectKey, family_of},
    places::{Duration, Place, PlaceKind},
};

/// Types may grow through this many dispatches in a row...
const MAX_GENERATION: u32 = 16;
/// ...but past this many, only so many of them in the whole program.
const FREE_GENERATIONS: u32 = 2;
const MAX_GROWN_OBJECTS: usize = 128;

const GROWTH_TRAP: &str = "not supported: a generic type has grown too deep through dynamic dispatch";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    /// Calls a closure.
    Apply {
        throws: bool,
    },
    Member(Rc<MemberCall>),
    /// Gives the address of a property that is a class's field or a global, and zero for any other.
    Locate(Rc<MemberCall>),
    /// Gives an optional of this type.
    Cast(Ty),
    /// Traps, naming the object's type and this one.
    CastFailure(Ty),
    /// Gives a value of this metatype.
    TypeOf(Ty),
    /// Of the type that a metatype holds.
    Name {
        is_qualified: bool,
    },
}

/// A class's member, a requirement or an opened call, with the types of its operands.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct MemberCall {
    callee: DeclRef,
    part: Part,
    operands: Vec<ParamTy>,
    has_receiver: bool,
    opening: Opening,
    result: Ty,
    throws: bool,
    /// Of the operand that is opened.
    family: FamilyId,
}

/// The parameters and result of a dispatcher.
pub(crate) struct Layout {
    pub params: Vec<Type>,
    /// The position of the reference to switch on, or of its address.
    pub subject: usize,
    pub result: Type,
}

struct Dispatcher {
    family: FamilyId,
    operation: Operation,
    function: FuncId,
    /// How many of the family's objects have been considered.
    done: usize,
    is_queued: bool,
    site: Span,
}

#[derive(Default)]
pub(crate) struct Dispatchers {
    all: Vec<Dispatcher>,
    by_key: FxHashMap<(FamilyId, Operation), FuncId>,
    by_family: FxHashMap<FamilyId, Vec<usize>>,
    /// First in, first out, so that shallow types get their arms before the allowance for growth is spent.
    queue: VecDeque<usize>,
    grown: FxHashSet<ObjectId>,
}

impl Dispatchers {
    pub fn family_has_grown(&mut self, family: FamilyId) {
        for &index in self.by_family.get(&family).into_iter().flatten() {
            if !std::mem::replace(&mut self.all[index].is_queued, true) {
                self.queue.push_back(index);
            }
        }
    }
}

impl Operation {
    fn throws(&self) -> bool {
        match self {
            Self::Apply { throws } => *throws,
            Self::Member(call) => call.throws,
            _ => false,
        }
    }
}

impl Context<'_> {
    pub fn dispatcher(&mut self, family: FamilyId, operation: Operation, layout: &Layout) -> FuncId {
        let key = (family, operation);
        if let Some(&function) = self.dispatchers.by_key.get(&key) {
            return function;
        }
        let function = self.start_dispatcher(family, &key.1, layout);
        let function = self.add_function(function);
        let dispatchers = &mut self.dispatchers;
        dispatchers.by_family.entry(family).or_default().push(dispatchers.all.len());
        dispatchers.queue.push_back(dispatchers.all.len());
        let (operation, site) = (key.1.clone(), self.cause.site);
        dispatchers.all.push(Dispatcher { family, operation, function, done: 0, is_queued: true, site });
        dispatchers.by_key.insert(key, function);
        function
    }

    fn dispatcher_name(&mut self, family: FamilyId, operation: &Operation) -> String {
        let subject = self.sil_name(Type::Ref(family));
        match operation {
            Operation::Apply { throws: false } => format!("call {subject}"),
            Operation::Apply { throws: true } => format!("try {subject}"),
            Operation::Member(call) => format!("dispatch {}", self.function_name(&call.callee, call.part)),
            Operation::Locate(call) => format!("locate {}", self.function_name(&call.callee, Part::Main)),
            Operation::Cast(target) => format!("{subject} as? {}", self.readable_name(*target)),
            Operation::CastFailure(target) => format!("failure of {subject} as! {}", self.readable_name(*target)),
            Operation::TypeOf(_) => format!("type of {subject}"),
            Operation::Name { .. } => format!("name of {subject}"),
        }
    }

    /// A switch with no cases yet.
    fn start_dispatcher(&mut self, family: FamilyId, operation: &Operation, layout: &Layout) -> Function {
        let result = self.return_type(layout.result, operation.throws());
        let name = self.dispatcher_name(family, operation);
        let mut function = Function::new(name, Span::NONE, Role::Dispatcher, &layout.params, result);
        if matches!(operation, Operation::CastFailure(_)) {
            (function.is_cold, function.inlining) = (true, Inlining::Never);
        }
        let mut emitter = Emitter::new(self, function);
        let mut object = emitter.function.params()[layout.subject];
        if emitter.type_of(object) == Type::Address {
            object = emitter.load(object, Type::Ref(family));
        }
        let default = emitter.new_block();
        emitter.terminate(Terminator::SwitchObject { object, cases: Vec::new(), default: default.into() });
        if let Operation::Cast(_) = operation {
            emitter.enter(default);
            let nil = emitter.none(result);
            emitter.terminate(Terminator::Return(nil));
        }
        emitter.finish()
    }

    /// Gives one dispatcher the arms that it lacks. False if none was waiting.
    pub fn lower_next_arm(&mut self) -> bool {
        let Some(index) = self.dispatchers.queue.pop_front() else { return false };
        let dispatcher = &mut self.dispatchers.all[index];
        let objects = self.module.types.families[dispatcher.family].objects[dispatcher.done..].to_vec();
        dispatcher.done += objects.len();
        dispatcher.is_queued = false;
        let (id, operation, site) = (dispatcher.function, dispatcher.operation.clone(), dispatcher.site);

        let stand_in = Function::new(String::new(), Span::NONE, Role::Dispatcher, &[], Type::Unit);
        let function = std::mem::replace(&mut self.module.functions[id], stand_in);
        let mut emitter = Emitter::new(self, function);
        emitter.throws = operation.throws();
        for object in objects {
            // A closure's types were settled where it was made.
            let has_type = emitter.cx.objects.key(object).dynamic_type().is_some();
            emitter.cx.cause =
                if has_type { Cause { site, object: Some(object) } } else { emitter.cx.objects.cause(object) };
            emitter.add_arm(&operation, object);
        }
        self.module.functions[id] = emitter.finish();
        true
    }

    fn may_grow_to(&mut self, object: ObjectId) -> bool {
        let (generation, grown) = (self.objects.generation(object), &mut self.dispatchers.grown);
        if generation > FREE_GENERATIONS && generation <= MAX_GENERATION && grown.len() < MAX_GROWN_OBJECTS {
            grown.insert(object);
        }
        generation <= FREE_GENERATIONS || grown.contains(&object)
    }
}

impl Emitter<'_, '_> {
    /// Calls a dispatcher that takes nothing but the reference.
    pub fn dispatch(&mut self, reference: Value, operation: Operation, result: Type) -> Value {
        if !self.is_reachable() {
            return self.undefined(result);
        }
        let ty = self.type_of(reference);
        let function = self.cx.dispatcher(family_of(ty), operation, &Layout { params: vec![ty], subject: 0, result });
        self.call(function, [reference].into_iter().collect(), result, false)
    }

    pub fn dispatch_member(&mut self, invocation: &Invocation, part: Part, opening: Opening) -> Value {
        let (call, args, layout) = self.member_call(invocation, part, opening);
        let (family, throws) = (call.family, call.throws);
        let function = self.cx.dispatcher(family, Operation::Member(call), &layout);
        self.call(function, args, layout.result, throws)
    }

    /// See [`Operation::Locate`]. The `exclusivity` pass removes the call unless it keeps the access.
    pub fn locate_member(&mut self, invocation: &Invocation, opening: Opening) -> Value {
        if !self.is_reachable() {
            return self.undefined(Type::Address);
        }
        let (call, args, layout) = self.member_call(invocation, Part::Accessor(AccessorKind::Get), opening);
        let layout = Layout { result: Type::Address, ..layout };
        let function = self.cx.dispatcher(call.family, Operation::Locate(call), &layout);
        self.call(function, args, layout.result, false)
    }

    fn member_call(
        &mut self,
        invocation: &Invocation,
        part: Part,
        opening: Opening,
    ) -> (Rc<MemberCall>, Values, Layout) {
        let signature = self.cx.program.signature(invocation.callee.decl);
        let new_value = std::iter::repeat_n(false, invocation.args.len() - signature.params.len());
        let mutates = self.cx.mutates_receiver(invocation.callee.decl, part);
        let is_inout = new_value.chain(signature.params.iter().map(|param| param.ty.is_inout)).chain([mutates]);
        let param = |(operand, is_inout): (&Place, _)| ParamTy { is_inout, ..ParamTy::plain(operand.ty) };
        let operands: Vec<_> = invocation.operands().zip(is_inout).map(param).collect();
        let args: Values =
            invocation.operands().zip(&operands).map(|(place, &param)| self.pass(place, param)).collect();

        let throws =
            part != Part::Accessor(AccessorKind::Set) && self.will_throw(signature.throws, invocation.may_throw);
        let family = family_of(self.lower(operands[opening.operand].ty));
        let params = args.iter().map(|&value| self.type_of(value)).collect();
        let layout = Layout { params, subject: opening.operand, result: self.lower(invocation.result) };
        let call = MemberCall {
            callee: invocation.callee.clone(),
            part,
            operands,
            has_receiver: invocation.receiver.is_some(),
            opening,
            result: invocation.result,
            throws,
            family,
        };
        (Rc::new(call), args, layout)
    }

    /// What a reference holds, given which object it is.
    pub fn open(&mut self, reference: Value, kind: ObjectId) -> Place {
        match *self.cx.objects.key(kind) {
            ObjectKey::Instance(ty) => {
                let lowered = self.lower(ty);
                Place { ty, kind: PlaceKind::Exact(self.retype(reference, kind, lowered)) }
            }
            ObjectKey::Metatype(ty) => Place { ty, kind: PlaceKind::Metatype },
            ObjectKey::Cell(ty) => {
                let lowered = self.lower(ty);
                let contents = self.project_all(reference, kind).first().copied();
                Place::value(contents.unwrap_or_else(|| self.zero(lowered)), ty)
            }
            _ => unreachable!("only instances, metatypes and cells are in existentials"),
        }
    }

    fn add_arm(&mut self, operation: &Operation, kind: ObjectId) {
        let Terminator::SwitchObject { object, .. } = self.function.blocks[Block::ENTRY].terminator else {
            unreachable!("a dispatcher starts with its switch");
        };
        let applies = match (operation, self.cx.objects.key(kind).dynamic_type()) {
            (Operation::Cast(target), Some(ty)) => self.cx.may_cast(ty, *target),
            // `(any P).self` has no members.
            (Operation::Member(call) | Operation::Locate(call), Some(ty)) => {
                call.operands[call.opening.operand].ty.instance().is_none()
                    || ty.instance().is_some_and(|instance| instance.as_existential().is_none())
            }
            _ => true,
        };
        if !applies {
            return;
        }
        let arm = self.new_block();
        self.fill(arm, |this| {
            let result = this.arm_result(operation, object, kind);
            this.return_value(result);
        });
        if let Terminator::SwitchObject { cases, .. } = &mut self.function.blocks[Block::ENTRY].terminator {
            cases.push((kind, arm.into()));
        }
    }

    fn arm_result(&mut self, operation: &Operation, object: Value, kind: ObjectId) -> Value {
        let dynamic_type = self.cx.objects.key(kind).dynamic_type();
        let dynamic_type = || dynamic_type.expect("only closures have no dynamic type");
        match operation {
            Operation::Apply { .. } => self.apply_arm(object, kind),
            Operation::Member(_) | Operation::Locate(_) if !self.cx.may_grow_to(kind) => {
                self.trap(GROWTH_TRAP);
                self.unit()
            }
            Operation::Member(call) => self.member_arm(call, object, kind),
            Operation::Locate(call) => self.locate_arm(call, object, kind),
            Operation::Cast(target) => self.cast_arm(object, kind, *target),
            Operation::CastFailure(target) => {
                self.trap_on_cast(dynamic_type(), *target);
                self.unit()
            }
            Operation::TypeOf(metatype) => {
                // A program that prints `type(of: any)` puts each metatype back among the values.
                if dynamic_type().instance().and_then(Ty::instance).is_some() {
                    self.trap(GROWTH_TRAP);
                    return self.undefined(self.function.result);
                }
                self.read_as(&Place::metatype(dynamic_type()), *metatype)
            }
            Operation::Name { is_qualified } => {
                self.type_name(dynamic_type().instance().expect("a metatype holds a type"), *is_qualified)
            }
        }
    }

    /// The call, on the dispatcher's parameters, for one kind of object.
    fn opened_invocation(&mut self, call: &MemberCall, object: Value, kind: ObjectId) -> Invocation {
        let mut operands: Vec<_> = self.function.params().iter().zip(&call.operands).map(Place::parameter).collect();
        let subject = operands[call.opening.operand].clone();
        let ty = self.cx.objects.key(kind).dynamic_type().expect("a receiver has a dynamic type");
        let is_inspected = self.cx.program.decl(call.callee.decl).attributes.has("_opens");
        let opened = if call.operands[call.opening.operand].is_inout {
            Place { ty, kind: PlaceKind::Opened(Rc::new(subject.clone()), kind) }
        } else if is_inspected && ty.instance().is_some() && subject.ty.instance().is_none() {
            // One instance does for the library to describe every metatype.
            let (any_type, lowered) = (Ty::any().metatype(), self.lower(Ty::any().metatype()));
            Place::value(self.retype(object, kind, lowered), any_type)
        } else {
            self.open(object, kind)
        };

        let mut callee = call.callee.clone();
        if let Some(param) = call.opening.param {
            callee.subst.insert(param, subject.ty.instance().and(opened.ty.instance()).unwrap_or(opened.ty));
        }
        operands[call.opening.operand] = opened;
        let receiver = if call.has_receiver { operands.pop() } else { None };
        Invocation { may_throw: call.throws, ..Invocation::new(callee, receiver, operands, call.result) }
    }

    fn locate_arm(&mut self, call: &MemberCall, object: Value, kind: ObjectId) -> Value {
        let invocation = self.opened_invocation(call, object, kind);
        self.access(|this| match this.member_place(invocation) {
            place @ Place { kind: PlaceKind::Memory(_), .. } => this.address(&place, Duration::Instant),
            _ => this.zero(Type::Address),
        })
    }

    fn member_arm(&mut self, call: &MemberCall, object: Value, kind: ObjectId) -> Value {
        let mut invocation = self.opened_invocation(call, object, kind);
        self.access(|this| match call.part {
            Part::Accessor(kind @ (AccessorKind::Get | AccessorKind::Take)) => {
                let mut place = this.member_place(invocation);
                if kind == AccessorKind::Take && place.can_be_taken() {
                    let (address, ty) = (this.address(&place, Duration::Instant), this.lower(place.ty));
                    place = Place::value(this.emit(Op::Take(address), ty), place.ty);
                }
                this.read_as(&place, call.result)
            }
            Part::Accessor(_) => {
                let new = invocation.args.remove(0);
                let place = this.member_place(Invocation { result: new.ty, ..invocation });
                let value = this.read_as(&new, place.ty);
                this.write(&place, value);
                this.unit()
            }
            _ => this.invoke(invocation),
        })
    }

    /// `T.self`, as a value of a SIL type that can hold it.
    pub fn metatype_value(&mut self, instance: Ty, ty: Type) -> Value {
        if ty == Type::Unit {
            return self.unit();
        }
        let (object, kind) = self.allocate(ObjectKey::Metatype(instance.metatype()), Values::new());
        self.retype(object, kind, ty)
    }

    /// `type(of:)`, as a value of the metatype.
    pub fn dynamic_type(&mut self, value: &Place, metatype: Ty) -> Value {
        if value.is_exact() || !self.cx.is_dynamic(value.ty) {
            return self.read_as(&Place::metatype(value.ty), metatype);
        }
        let (reference, result) = (self.read(value), self.lower(metatype));
        self.dispatch(reference, Operation::TypeOf(metatype), result)
    }
}
