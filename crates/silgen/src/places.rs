//! Places: what can be read, assigned or changed in place.
//!
//! Making a [`Place`] evaluates its indices and the objects on its path. Nothing is accessed until it is read, written
//! or has its address taken, which is Swift's order.

use std::rc::Rc;

use tcc_sema::{
    DeclRef, Ownership, ParamTy, Ty,
    typed::{Expr, ExprKind, Literal},
};
use tcc_sil::{Comparison, GlobalId, ObjectId, Op, Type, Value};

use crate::{
    calls::Invocation, cleanups::Cleanup, emitter::Emitter, objects::family_of, patterns::Subject, types::SOME,
};

#[derive(Clone)]
pub(crate) struct Place {
    /// Concrete.
    pub ty: Ty,
    pub kind: PlaceKind,
}

#[derive(Clone)]
pub(crate) enum PlaceKind {
    Value(Value),
    /// An instance of the place's class and not of a subclass.
    Exact(Value),
    /// Not yet emitted, as a builtin may want it as it is.
    Literal(Literal),
    /// The metatype that is the place's type.
    Metatype,
    Memory(Memory),
    /// Of a struct or tuple.
    Field(Rc<Place>, u32),
    /// What an optional holds; it traps on `nil`.
    Unwrapped(Rc<Place>),
    /// What the weak or unowned handle in the inner place finds.
    Referent(Rc<Place>, Ownership),
    /// The contents of an existential that is known to hold this object.
    Opened(Rc<Place>, ObjectId),
    /// A property or subscript that has accessors, or that is only known at run time.
    Computed(Rc<Invocation>),
    Observed(Rc<Invocation>),
    Lazy(Rc<Invocation>),
    LocalProperty {
        getter: DeclRef,
        setter: Option<DeclRef>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Memory {
    Address(Value),
    Global(GlobalId),
    Field { object: Value, kind: ObjectId, field: u32 },
}

/// What is to be done with a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    Read,
    Modify,
}

/// How long an address is used for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Duration {
    /// No other code runs meanwhile, so none can overlap the access.
    Instant,
    /// Only the library's code runs meanwhile.
    Brief,
    /// So may a closure that names the user's properties or functions, as in `default: counts.count`.
    CallsBack,
    AcrossCalls,
}

/// The left of an assignment.
enum Destination {
    Discard,
    Place(Place),
    Tuple(Vec<Destination>),
}

impl Place {
    pub fn value(value: Value, ty: Ty) -> Self {
        Self { ty, kind: PlaceKind::Value(value) }
    }

    pub fn at(address: Value, ty: Ty) -> Self {
        Self { ty, kind: PlaceKind::Memory(Memory::Address(address)) }
    }

    /// What a function was given for a parameter.
    pub fn parameter((&value, param): (&Value, &ParamTy)) -> Self {
        if param.is_inout { Self::at(value, param.ty) } else { Self::value(value, param.ty) }
    }

    /// `T.self`
    pub fn metatype(instance: Ty) -> Self {
        Self { ty: instance.metatype(), kind: PlaceKind::Metatype }
    }

    /// Whether its dynamic type is known to be its static one.
    pub fn is_exact(&self) -> bool {
        matches!(self.kind, PlaceKind::Exact(_) | PlaceKind::Metatype | PlaceKind::Opened(..))
    }

    /// Whether its value can be moved out, to be assigned again later.
    pub fn can_be_taken(&self) -> bool {
        match &self.kind {
            PlaceKind::Field(base, _) => base.can_be_taken(),
            kind => matches!(kind, PlaceKind::Memory(_) | PlaceKind::Opened(..)),
        }
    }

    fn is_in_memory(&self) -> bool {
        match &self.kind {
            PlaceKind::Memory(_) => true,
            PlaceKind::Field(base, _) => base.is_in_memory(),
            _ => false,
        }
    }

    /// Whether reading it runs no accessor.
    fn is_stored(&self) -> bool {
        match &self.kind {
            PlaceKind::Field(base, _) | PlaceKind::Unwrapped(base) | PlaceKind::Referent(base, _) => base.is_stored(),
            kind => matches!(kind, PlaceKind::Memory(_) | PlaceKind::Value(_)),
        }
    }
}

impl Emitter<'_, '_> {
    /// Any expression as a place. It must be used within the [`Self::access`] in which it is made.
    pub fn place(&mut self, expr: &Expr, intent: Intent) -> Place {
        let ty = self.concrete(expr.ty);
        let kind = match &expr.kind {
            _ if !self.is_reachable() => PlaceKind::Value(self.expr(expr)),
            ExprKind::Literal(literal) => PlaceKind::Literal(literal.clone()),
            ExprKind::Type => PlaceKind::Metatype,
            ExprKind::Local(local) => return self.local_place(*local),
            ExprKind::Storage(call) => return self.at(expr.span, |this| this.storage_place(call, ty, intent)),
            ExprKind::InOut(inner) => return self.place(inner, Intent::Modify),
            ExprKind::LocalProperty { getter, setter } => PlaceKind::LocalProperty {
                getter: self.concrete_ref(getter),
                setter: setter.as_ref().map(|setter| self.concrete_ref(setter)),
            },
            ExprKind::TupleElement(tuple, index) => PlaceKind::Field(Rc::new(self.place(tuple, intent)), *index),
            ExprKind::ForceUnwrap(optional) if intent == Intent::Modify => {
                PlaceKind::Unwrapped(Rc::new(self.place(optional, intent)))
            }
            ExprKind::BindOptional(optional) if intent == Intent::Modify => {
                // Accessors must run just once for both the test and the change.
                let mut optional = self.place(optional, intent);
                if !optional.is_stored() {
                    optional = Place::at(self.address(&optional, Duration::AcrossCalls), optional.ty);
                }
                let value = self.read(&optional);
                self.bind_optional(value);
                PlaceKind::Unwrapped(Rc::new(optional))
            }
            _ => PlaceKind::Value(self.expr(expr)),
        };
        Place { ty, kind }
    }

    /// An expression's value as it is now.
    pub fn operand(&mut self, expr: &Expr) -> Place {
        match expr.kind {
            ExprKind::Literal(_) | ExprKind::Type => self.place(expr, Intent::Read),
            _ => Place::value(self.expr(expr), self.concrete(expr.ty)),
        }
    }

    /// A place that keeps the value that this one has now.
    pub fn snapshot(&mut self, place: &Place) -> Place {
        match place.kind {
            PlaceKind::Exact(_) | PlaceKind::Literal(_) | PlaceKind::Metatype => place.clone(),
            _ => Place::value(self.read(place), place.ty),
        }
    }

    /// A variable whose memory, which may hold a handle, is `kind`.
    pub fn stored_place(&mut self, kind: PlaceKind, ty: Ty, ownership: Ownership) -> Place {
        if ownership == Ownership::Strong {
            return Place { ty, kind };
        }
        let handle = Place { ty: self.cx.library_type("UInt64"), kind };
        Place { ty, kind: PlaceKind::Referent(Rc::new(handle), ownership) }
    }

    pub fn read_as(&mut self, place: &Place, ty: Ty) -> Value {
        if let (PlaceKind::Metatype, Some(instance)) = (&place.kind, place.ty.instance())
            && let lowered @ Type::Ref(_) = self.lower(ty)
            && self.cx.is_dynamic(ty)
        {
            return self.metatype_value(instance, lowered);
        }
        let value = self.read(place);
        self.coerce(value, place.ty, ty)
    }

    pub fn read(&mut self, place: &Place) -> Value {
        let ty = self.lower(place.ty);
        match &place.kind {
            _ if !self.is_reachable() => self.undefined(ty),
            PlaceKind::Value(value) | PlaceKind::Exact(value) => *value,
            PlaceKind::Literal(literal) => self.literal(literal, place.ty),
            PlaceKind::Metatype => self.metatype_value(place.ty.instance().expect("a metatype"), ty),
            PlaceKind::Field(base, index) if !base.is_in_memory() => {
                let whole = self.read(base);
                self.field(whole, *index)
            }
            PlaceKind::Memory(_) | PlaceKind::Field(..) => {
                let depth = self.depth();
                let address = self.address(place, Duration::Instant);
                // The load itself is a use of the object, which needs no `KeepAlive`.
                self.cleanups.truncate(depth);
                self.load(address, ty)
            }
            PlaceKind::Unwrapped(optional) => {
                let optional = self.read(optional);
                self.force_unwrap(optional)
            }
            PlaceKind::Referent(handle, ownership) => {
                let handle = self.read(handle);
                self.referent(handle, place.ty, *ownership)
            }
            PlaceKind::Opened(existential, kind) => {
                let object = self.read(existential);
                let contents = self.open(object, *kind);
                self.read(&contents)
            }
            PlaceKind::Computed(property) => self.get(property),
            PlaceKind::Observed(property) => {
                let underlying = self.unobserved_place(property);
                self.read_as(&underlying, place.ty)
            }
            PlaceKind::Lazy(property) => self.access(|this| this.force_lazy(property).0),
            PlaceKind::LocalProperty { getter, .. } => {
                self.invoke(Invocation::new(getter.clone(), None, Vec::new(), place.ty))
            }
        }
    }

    pub fn write(&mut self, place: &Place, value: Value) {
        self.access(|this| match &place.kind {
            _ if !this.is_reachable() => {}
            PlaceKind::Referent(handle, ownership) => {
                let stored = this.stored_form(value, *ownership);
                this.write(handle, stored);
            }
            PlaceKind::Opened(existential, _) => {
                let value = this.coerce(value, place.ty, existential.ty);
                this.write(existential, value);
            }
            PlaceKind::Computed(property) if this.has_setter(property) => this.set(property, value),
            PlaceKind::Observed(property) => this.set_observed(property, value),
            PlaceKind::Lazy(property) => {
                let (memory, value) = (this.memory_place(property), this.some(value));
                this.write(&memory, value);
            }
            PlaceKind::LocalProperty { setter, .. } => {
                let setter = setter.clone().expect("only a property with a setter is assigned");
                this.invoke(Invocation::new(setter, None, vec![Place::value(value, place.ty)], Ty::void()));
            }
            _ => {
                let address = this.address(place, Duration::Instant);
                this.store(address, value);
                if let PlaceKind::Memory(Memory::Field { object, kind, field }) = place.kind {
                    this.note_field_assigned(object, kind, field);
                }
            }
        });
    }

    /// Where the place's value can be changed until the enclosing scope closes.
    pub fn address(&mut self, place: &Place, duration: Duration) -> Value {
        match &place.kind {
            _ if !self.is_reachable() => self.undefined(Type::Address),
            PlaceKind::Value(_) | PlaceKind::Exact(_) | PlaceKind::Literal(_) | PlaceKind::Metatype => {
                let value = self.read(place);
                self.temporary(value)
            }
            PlaceKind::Memory(memory) => self.memory_address(*memory, duration),
            PlaceKind::Field(whole, field) => {
                let Type::Struct(ty) = self.lower(whole.ty) else { unreachable!("only a struct has fields") };
                let base = self.address(whole, duration);
                self.emit(Op::StructField { base, ty, field: *field }, Type::Address)
            }
            PlaceKind::Unwrapped(optional) => {
                let (address, ty) = (self.address(optional, duration), self.lower(optional.ty));
                let optional = self.emit(Op::Take(address), ty);
                let payload = self.force_unwrap(optional);
                let slot = self.slot(payload);
                self.push_cleanup(Cleanup::Rewrap { slot, ty: self.type_of(payload), address });
                slot
            }
            PlaceKind::Referent(handle, ownership) => {
                let handle = Rc::new(Place::at(self.address(handle, duration), handle.ty));
                self.copy_to_change(Place { ty: place.ty, kind: PlaceKind::Referent(handle, *ownership) })
            }
            PlaceKind::Opened(existential, kind) => {
                let (address, ty) = (self.address(existential, duration), self.lower(existential.ty));
                let object = self.emit(Op::Take(address), ty);
                let contents = self.open(object, *kind);
                let value = self.read(&contents);
                self.change_and_write_back(value, place.clone())
            }
            PlaceKind::Computed(property) => self.computed_address(property, duration),
            PlaceKind::Observed(property) => self.observed_address(property, duration),
            // Swift gives it only a getter and a setter, which shows to any code of the user's that runs in between.
            PlaceKind::Lazy(property) if duration > Duration::Brief => {
                let property = self.pin(property, duration);
                self.copy_to_change(Place { ty: place.ty, kind: PlaceKind::Lazy(property) })
            }
            PlaceKind::Lazy(property) => {
                let memory = self.force_lazy(property).1;
                self.address(&Place { ty: place.ty, kind: PlaceKind::Unwrapped(Rc::new(memory)) }, duration)
            }
            PlaceKind::LocalProperty { .. } => self.copy_to_change(place.clone()),
        }
    }

    fn memory_address(&mut self, memory: Memory, duration: Duration) -> Value {
        let address = match memory {
            Memory::Address(address) => return address,
            Memory::Global(global) => self.emit(Op::GlobalAddress(global), Type::Address),
            Memory::Field { object, kind, field } => {
                self.at_exit(Op::KeepAlive(object));
                self.emit(Op::ObjectField { object, kind, field }, Type::Address)
            }
        };
        if duration != Duration::Instant {
            self.begin_access(address);
        }
        address
    }

    /// It lasts until the enclosing scope closes.
    pub fn begin_access(&mut self, address: Value) {
        self.effect(Op::BeginAccess(address));
        self.at_exit(Op::EndAccess(address));
    }

    /// A stack variable that lasts until the enclosing scope closes.
    pub fn temporary(&mut self, value: Value) -> Value {
        let slot = self.slot(value);
        self.at_exit(Op::Destroy(slot, self.type_of(value)));
        slot
    }

    pub fn copy_to_change(&mut self, place: Place) -> Value {
        let value = self.read(&place);
        self.change_and_write_back(value, place)
    }

    pub fn change_and_write_back(&mut self, value: Value, place: Place) -> Value {
        let slot = self.slot(value);
        self.push_cleanup(Cleanup::WriteBack { slot, place });
        slot
    }

    pub fn assign(&mut self, left: &Expr, right: &Expr) {
        self.access(|this| {
            let destination = this.destination(left);
            let source = this.subject(right);
            this.assign_parts(&destination, &source);
        });
    }

    fn destination(&mut self, expr: &Expr) -> Destination {
        match &expr.kind {
            ExprKind::Discard => Destination::Discard,
            ExprKind::Tuple(parts) => Destination::Tuple(parts.iter().map(|part| self.destination(part)).collect()),
            _ => Destination::Place(self.place(expr, Intent::Modify)),
        }
    }

    fn assign_parts(&mut self, destination: &Destination, source: &Subject) {
        match destination {
            Destination::Discard => {}
            Destination::Place(place) => {
                let value = self.whole(source);
                self.write(place, value);
            }
            Destination::Tuple(destinations) => {
                for (destination, part) in destinations.iter().zip(self.split(source, destinations.len()).iter()) {
                    self.assign_parts(destination, part);
                }
            }
        }
    }

    /// What memory of that ownership holds for a value: itself, or a handle.
    pub fn stored_form(&mut self, value: Value, ownership: Ownership) -> Value {
        match self.type_of(value) {
            _ if ownership == Ownership::Strong => value,
            Type::Enum(_) => self.or_else(
                Type::WORD,
                |this, is_nil| {
                    let object = this.require_case(value, SOME, is_nil);
                    this.stored_form(object, ownership)
                },
                |this| this.emit(Op::Const(0), Type::WORD),
            ),
            reference => {
                self.cx.objects.note_weak_reference(family_of(reference));
                self.emit(Op::MakeWeak(value), Type::WORD)
            }
        }
    }

    fn referent(&mut self, handle: Value, ty: Ty, ownership: Ownership) -> Value {
        const DANGLING: &str = "Attempted to read an unowned reference but the object was already deallocated";
        let is_optional = self.cx.program.wrapped(ty).is_some();
        let optional = self.lower(if is_optional { ty } else { self.cx.program.optional(ty) });
        let found = self.emit(Op::LoadWeak(handle), optional);
        if !is_optional {
            return self.unwrap_or_trap(found, DANGLING);
        }
        if ownership == Ownership::Unowned {
            let (is_alive, nil) = (self.is_some(found), self.emit(Op::Const(0), Type::WORD));
            let is_nil = self.compare(Comparison::Equal, handle, nil);
            let is_valid = self.emit(Op::Binary(tcc_sil::BinaryOp::Or, is_alive, is_nil), Type::Bool);
            self.effect(Op::Check(is_valid, DANGLING.into()));
        }
        found
    }
}
