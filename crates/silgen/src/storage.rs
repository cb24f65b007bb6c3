//! Properties, subscripts and globals: their memory, accessors and observers.

use std::rc::Rc;

use tcc_sema::{
    AccessorKind, DeclId, DeclRef, LocalId, LocalKind, Modifiers, NominalKind, Part, Subst, Ty,
    typed::{Call, Dispatch},
};
use tcc_sil::{Global, GlobalId, Op, Terminator, Type, Value, Values};

use crate::{
    calls::Invocation,
    cleanups::Cleanup,
    context::{Context, nominal_of},
    emitter::Emitter,
    instances::Instance,
    objects::ObjectKey,
    places::{Duration, Intent, Memory, Place, PlaceKind},
    types::{Field, SOME},
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum GlobalKey {
    /// A variable of the top-level code.
    Variable(LocalId),
    /// Any other global, or a static property.
    Lazy(DeclRef),
    /// Whether that has its initial value yet.
    IsReady(DeclRef),
}

impl Context<'_> {
    fn global(&mut self, key: GlobalKey, define: impl FnOnce(&mut Self) -> Global) -> GlobalId {
        if let Some(&id) = self.globals.get(&key) {
            return id;
        }
        let global = define(self);
        let id = self.module.globals.push(global);
        self.globals.insert(key, id);
        id
    }

    pub fn variable_global(&mut self, local: LocalId) -> GlobalId {
        self.global(GlobalKey::Variable(local), |this| {
            let (ty, info) = (this.stored_type(local, &Subst::default()), this.program.local(local));
            Global { name: info.name.to_string(), ty, is_constant: info.kind == LocalKind::Let }
        })
    }

    fn global_field(&mut self, global: &DeclRef) -> Field {
        let declared = self.program.signature(global.decl).result;
        let ownership = self.program.decl(global.decl).attributes.ownership();
        Field { decl: global.decl, ty: self.program.substitute(declared, &global.subst), ownership }
    }

    /// The memory of a lazily initialized global, and its flag.
    fn lazy_global(&mut self, global: &DeclRef) -> (GlobalId, GlobalId) {
        let memory = self.global(GlobalKey::Lazy(global.clone()), |this| {
            let field = this.global_field(global);
            let ty = this.lower_stored(field.ty, field.ownership);
            Global { name: this.function_name(global, Part::Main), ty, is_constant: !this.is_settable(global.decl) }
        });
        let flag = self.global(GlobalKey::IsReady(global.clone()), |this| Global {
            name: format!("{} is ready", this.module.globals[memory].name),
            ty: Type::Bool,
            is_constant: false,
        });
        (memory, flag)
    }

    fn is_settable(&self, property: DeclId) -> bool {
        self.program.decl(property).storage().is_some_and(|storage| storage.is_settable)
    }

    fn has_accessor(&self, property: DeclId, kind: AccessorKind) -> bool {
        self.program.decl(property).storage().is_some_and(|storage| storage.accessors.contains(&kind))
    }

    fn has_observers(&self, property: DeclId) -> bool {
        self.has_accessor(property, AccessorKind::WillSet) || self.has_accessor(property, AccessorKind::DidSet)
    }

    /// What using a member in this way does to its receiver.
    fn receiver_intent(&mut self, member: DeclId, intent: Intent) -> Intent {
        let decl = self.program.decl(member);
        let (Some(storage), Some(owner), false) = (decl.storage(), decl.owner, decl.is_static) else {
            return Intent::Read;
        };
        let goes_by_address = self.has_accessor(member, AccessorKind::Address)
            && (intent == Intent::Modify || !self.has_accessor(member, AccessorKind::Get));
        let is_field = storage.is_stored && self.program.nominal(owner).kind == NominalKind::Struct;
        let mutates = storage.has_mutating_getter
            || intent == Intent::Modify && (storage.has_mutating_setter || is_field)
            || goes_by_address && self.mutates_receiver(member, Part::Accessor(AccessorKind::Address));
        if mutates { Intent::Modify } else { Intent::Read }
    }
}

impl Emitter<'_, '_> {
    pub fn storage_place(&mut self, call: &Call, ty: Ty, intent: Intent) -> Place {
        let callee = self.concrete_ref(&call.callee);
        let callee = if call.opened.is_some() { callee } else { self.cx.static_witness(callee) };
        let receiver = call.receiver.as_ref().map(|receiver| {
            let intent = self.cx.receiver_intent(callee.decl, intent);
            let place = self.place(receiver, intent);
            // A reference is read at once; a value type's variable only when the access starts.
            let is_reference = intent == Intent::Read && matches!(self.lower(place.ty), Type::Ref(_));
            if is_reference { self.snapshot(&place) } else { place }
        });
        let args = self.arguments(&callee, &call.args);
        let place = self.member_place(Invocation::new(callee, receiver, args, ty).written_as(call, self.cx.program));
        match &place.kind {
            PlaceKind::Computed(member) if !self.cx.is_settable(member.callee.decl) && intent == Intent::Read => {
                self.snapshot(&place)
            }
            _ => place,
        }
    }

    pub fn member_place(&mut self, mut member: Invocation) -> Place {
        if !self.is_reachable() {
            let ty = self.lower(member.result);
            return Place::value(self.undefined(ty), member.result);
        }
        self.resolve(&mut member);
        let (ty, decl) = (member.result, member.callee.decl);
        if member.opening.is_some() {
            Place { ty, kind: PlaceKind::Computed(Rc::new(member)) }
        } else if self.cx.program.decl(decl).storage().is_none() {
            // An enum case, as the witness of a static property.
            Place::value(self.perform(&member, Part::Main), ty)
        } else if self.cx.has_observers(decl) && member.dispatch != Dispatch::Direct {
            Place { ty, kind: PlaceKind::Observed(Rc::new(member)) }
        } else {
            self.unobserved_place(&Rc::new(member))
        }
    }

    /// The place beneath a resolved member's own observers.
    pub fn unobserved_place(&mut self, member: &Rc<Invocation>) -> Place {
        let (ty, id) = (member.result, member.callee.decl);
        let decl = self.cx.program.decl(id);
        if decl.attributes.is(Modifiers::OVERRIDE) && self.cx.has_observers(id) {
            let callee = self.overridden(&member.callee);
            self.member_place(Invocation { callee, dispatch: Dispatch::Super, ..Invocation::clone(member) })
        } else if !decl.storage().is_some_and(|storage| storage.is_stored) {
            Place { ty, kind: PlaceKind::Computed(Rc::clone(member)) }
        } else if decl.is_static || decl.owner.is_none() {
            self.global_place(&member.callee)
        } else if decl.attributes.is(Modifiers::LAZY) {
            Place { ty, kind: PlaceKind::Lazy(Rc::clone(member)) }
        } else {
            self.memory_place(member)
        }
    }

    fn overridden(&mut self, member: &DeclRef) -> DeclRef {
        let decl = self.cx.program.overridden(member.decl).expect("an override overrides something");
        let (class, owner) = (self.cx.owner_type(member).expect("a member"), self.cx.program.decl(decl).owner);
        let ancestor = self.cx.lineage(class).into_iter().find(|&class| Some(nominal_of(class)) == owner);
        DeclRef { decl, subst: self.cx.program.type_subst(ancestor.expect("an overridden member is a superclass's")) }
    }

    /// The memory of a stored instance property; an optional, for a `lazy` one.
    pub fn memory_place(&mut self, member: &Invocation) -> Place {
        let owner = self.cx.owner_type(&member.callee).expect("a stored property is a member");
        let receiver = member.receiver.as_ref().expect("an instance property has a receiver");
        let fields = self.cx.program.fields(nominal_of(owner));
        let index = fields.iter().position(|&field| field == member.callee.decl).expect("a field of its owner");
        let field = self.cx.field(owner, member.callee.decl);
        self.field_place(receiver, owner, index as u32, field)
    }

    /// One of the own stored properties of `owner`, which the receiver is or inherits from.
    pub fn field_place(&mut self, receiver: &Place, owner: Ty, index: u32, field: Field) -> Place {
        let kind = if self.cx.is_class(owner) {
            let object =
                if self.cx.is_class(receiver.ty) { self.read(receiver) } else { self.read_as(receiver, owner) };
            let kind = self.cx.object(ObjectKey::Instance(owner));
            PlaceKind::Memory(Memory::Field { object, kind, field: self.cx.first_own_field(kind) + index })
        } else {
            PlaceKind::Field(Rc::new(receiver.clone()), index)
        };
        self.stored_place(kind, field.ty, field.ownership)
    }

    fn global_place(&mut self, global: &DeclRef) -> Place {
        if !self.cx.is_settable(global.decl)
            && let Some(constant) = self.constant_part(global, Part::InitialValue)
        {
            return constant;
        }
        let (place, flag) = self.global_memory(global);
        let (is_ready, first_use, ready) = (self.load(flag, Type::Bool), self.new_block(), self.new_block());
        self.branch(is_ready, ready, first_use);
        self.enter(first_use);
        let initializer = self.cx.request(Instance::GlobalInitializer(global.clone()));
        self.call(initializer, Values::new(), Type::Unit, false);
        self.jump(ready, &[]);
        self.enter(ready);
        place
    }

    /// A lazily initialized global, ready or not, and the address of its flag.
    fn global_memory(&mut self, global: &DeclRef) -> (Place, Value) {
        let (field, (memory, flag)) = (self.cx.global_field(global), self.cx.lazy_global(global));
        let place = self.stored_place(PlaceKind::Memory(Memory::Global(memory)), field.ty, field.ownership);
        (place, self.emit(Op::GlobalAddress(flag), Type::Address))
    }

    pub fn global_initializer(&mut self, global: &DeclRef) {
        let (place, flag) = self.global_memory(global);
        let value = if self.cx.program.decl(global.decl).storage().is_some_and(|storage| storage.has_initial_value) {
            let value = self.part_value(global, Part::InitialValue);
            self.read_as(&value, place.ty)
        } else {
            let optional = self.lower(place.ty);
            self.none(optional)
        };
        self.write(&place, value);
        let (is_ready, unit) = (self.boolean(true), self.unit());
        self.store(flag, is_ready);
        self.terminate(Terminator::Return(unit));
    }

    /// Starts the access to the receiver, so that several accessors can share it.
    pub fn pin(&mut self, member: &Invocation, duration: Duration) -> Rc<Invocation> {
        let receiver = member.receiver.as_ref().map(|receiver| {
            match self.cx.receiver_intent(member.callee.decl, Intent::Modify) {
                Intent::Modify => Place::at(self.address(receiver, duration), receiver.ty),
                Intent::Read => self.snapshot(receiver),
            }
        });
        Rc::new(Invocation { receiver, ..member.clone() })
    }

    /// Whether the member is known here, and has this accessor.
    fn offers(&self, member: &Invocation, kind: AccessorKind) -> bool {
        member.opening.is_none() && self.cx.has_accessor(member.callee.decl, kind)
    }

    pub fn has_setter(&self, member: &Invocation) -> bool {
        self.offers(member, AccessorKind::Set) || !self.offers(member, AccessorKind::Address)
    }

    pub fn get(&mut self, member: &Invocation) -> Value {
        if self.offers(member, AccessorKind::Get) || !self.offers(member, AccessorKind::Address) {
            return self.perform(member, Part::Accessor(AccessorKind::Get));
        }
        self.scope(|this| {
            let (address, ty) = (this.computed_address(member, Duration::Instant), this.lower(member.result));
            this.load(address, ty)
        })
    }

    pub fn set(&mut self, member: &Invocation, value: Value) {
        self.notify(member, AccessorKind::Set, Some(value));
    }

    /// Calls a setter or observer.
    fn notify(&mut self, member: &Invocation, kind: AccessorKind, value: Option<Value>) {
        let mut call = Invocation { result: Ty::void(), ..member.clone() };
        if let Some(value) = value {
            call.insert_argument(Place::value(value, member.result));
        }
        self.perform(&call, Part::Accessor(kind));
    }

    pub fn computed_address(&mut self, member: &Invocation, duration: Duration) -> Value {
        let is_brief = duration != Duration::AcrossCalls;
        let is_library = !self.cx.program.decl(member.callee.decl).span.is_user();
        let own_duration = if is_library { member.duration } else { Duration::AcrossCalls };
        let member = self.pin(member, duration.max(own_duration));
        if self.offers(&member, AccessorKind::Address) {
            let part = Part::Accessor(AccessorKind::Address);
            let result = self.cx.shape(&member.callee, part).result;
            let pointer = self.perform(&Invocation { result, ..Invocation::clone(&member) }, part);
            if let Some(Place { kind: PlaceKind::Value(owner), .. }) = member.receiver
                && !self.cx.module.types.is_trivial(self.type_of(owner))
            {
                self.at_exit(Op::KeepAlive(owner));
            }
            return self.field(pointer, 0);
        }
        // For the library's code, a dispatcher moves a stored property out, to be changed without a copy.
        let ty = self.lower(member.result);
        let is_dispatched_take = member.opening.is_some() && is_brief && !self.cx.module.types.is_trivial(ty);
        let is_taken = is_dispatched_take || self.offers(&member, AccessorKind::Take);
        let kind = if is_taken { AccessorKind::Take } else { AccessorKind::Get };
        let value = self.perform(&member, Part::Accessor(kind));
        let slot = self
            .change_and_write_back(value, Place { ty: member.result, kind: PlaceKind::Computed(Rc::clone(&member)) });
        if let Some(opening) = member.opening.filter(|_| is_dispatched_take) {
            // The library may still call the user's code, as for a default value or a hash, which must not find the gap.
            let gap = self.locate_member(&member, opening);
            self.begin_access(gap);
        }
        slot
    }

    pub fn set_observed(&mut self, member: &Invocation, value: Value) {
        let member = self.pin(member, Duration::AcrossCalls);
        let underlying = self.unobserved_place(&member);
        let old = self.cx.takes_old_value(member.callee.decl).then(|| self.read(&underlying));
        if self.offers(&member, AccessorKind::WillSet) {
            self.notify(&member, AccessorKind::WillSet, Some(value));
        }
        self.write(&underlying, value);
        self.did_set(&member, old);
    }

    pub fn did_set(&mut self, member: &Invocation, old: Option<Value>) {
        if self.offers(member, AccessorKind::DidSet) {
            self.notify(member, AccessorKind::DidSet, old);
        }
    }

    pub fn observed_address(&mut self, member: &Invocation, duration: Duration) -> Value {
        let member = self.pin(member, Duration::AcrossCalls);
        if self.offers(&member, AccessorKind::WillSet) || self.cx.takes_old_value(member.callee.decl) {
            return self.copy_to_change(Place { ty: member.result, kind: PlaceKind::Observed(member) });
        }
        let underlying = self.unobserved_place(&member);
        self.push_cleanup(Cleanup::DidSet(member));
        self.address(&underlying, duration)
    }

    /// Gives a `lazy` property its value if it has none; then that, and the optional that holds it.
    pub fn force_lazy(&mut self, member: &Invocation) -> (Value, Place) {
        let member = self.pin(member, Duration::AcrossCalls);
        let memory = self.memory_place(&member);
        let (stored, ty) = (self.read(&memory), self.lower(member.result));
        let value = self.or_else(
            ty,
            |this, is_empty| this.require_case(stored, SOME, is_empty),
            |this| {
                let value = this.perform(&member, Part::InitialValue);
                let stored = this.some(value);
                this.write(&memory, stored);
                value
            },
        );
        (value, memory)
    }
}
