//! Local variables: where each lives, and how it is handed to the code that captures it.

use tcc_diagnostics::Diagnostic;
use tcc_sema::{LocalId, LocalKind, Ownership};
use tcc_sil::{ObjectId, Op, Type, Value, Values};

use crate::{
    captures::{CaptureMode, Owner},
    emitter::Emitter,
    objects::ObjectKey,
    places::{Memory, Place, PlaceKind},
    types::is_plain,
};

/// Where a variable is. For a weak or unowned one, what is there is its handle.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Value(Value),
    Address(Value),
    Object(Value, ObjectId),
}

impl Emitter<'_, '_> {
    pub fn local_type(&mut self, local: LocalId) -> tcc_sema::Ty {
        self.concrete(self.cx.program.local(local).ty)
    }

    /// Brings a variable into scope with its first value.
    pub fn declare(&mut self, local: LocalId, value: Value) {
        let stored = self.stored_form(value, self.cx.program.local(local).ownership);
        self.declare_stored(local, Some(stored));
    }

    /// Brings a variable into scope that awaits assignment or, if it is an optional `var`, starts as `nil`.
    pub fn declare_unassigned(&mut self, local: LocalId) {
        let ty = self.local_type(local);
        let info = self.cx.program.local(local);
        let is_nil =
            info.kind == LocalKind::Var && info.ownership == Ownership::Strong && self.cx.program.wrapped(ty).is_some();
        let ty = self.lower(ty);
        let value = is_nil.then(|| self.none(ty));
        self.declare_stored(local, value);
    }

    fn declare_stored(&mut self, local: LocalId, value: Option<Value>) {
        let info = self.cx.program.local(local);
        let (is_global, is_constant) = (info.is_global, matches!(info.kind, LocalKind::Let | LocalKind::Param { .. }));
        let ty = self.local_type(local);
        let stored = self.cx.stored_type(local, &self.subst);
        let binding = match value {
            None if is_global => return,
            Some(value) if is_global => {
                let global = self.cx.variable_global(local);
                let address = self.emit(Op::GlobalAddress(global), Type::Address);
                self.store(address, value);
                // The rest of the top-level code need not load a constant number again.
                if !is_constant || !is_plain(stored) {
                    return;
                }
                Binding::Value(value)
            }
            Some(value) if is_constant => {
                self.keep_in_scope(value, ty);
                Binding::Value(value)
            }
            _ if self.cx.capture_mode(local) == CaptureMode::Object => {
                let value = value.unwrap_or_else(|| self.zero(stored));
                let (object, kind) = self.allocate_variable(local, value);
                self.keep_in_scope(object, ty);
                Binding::Object(object, kind)
            }
            _ => {
                let slot = match value {
                    Some(value) => self.slot(value),
                    None => self.emit(Op::Slot(stored), Type::Address),
                };
                self.at_exit(Op::Destroy(slot, stored));
                Binding::Address(slot)
            }
        };
        self.locals.insert(local, binding);
    }

    fn allocate_variable(&mut self, local: LocalId, value: Value) -> (Value, ObjectId) {
        self.allocate(ObjectKey::Variable(local, self.type_of(value)), [value].into_iter().collect())
    }

    pub fn bind_parameter(&mut self, local: LocalId, value: Value) {
        if self.cx.program.local(local).kind == LocalKind::InOut {
            self.locals.insert(local, Binding::Address(value));
        } else {
            self.declare(local, value);
        }
    }

    pub fn local_place(&mut self, local: LocalId) -> Place {
        let (ty, info) = (self.local_type(local), self.cx.program.local(local));
        let (ownership, is_global) = (info.ownership, info.is_global);
        let kind = if is_global && !self.locals.contains_key(&local) {
            PlaceKind::Memory(Memory::Global(self.cx.variable_global(local)))
        } else {
            match self.binding(local) {
                Binding::Value(value) => PlaceKind::Value(value),
                Binding::Address(address) => PlaceKind::Memory(Memory::Address(address)),
                Binding::Object(object, kind) => PlaceKind::Memory(Memory::Field { object, kind, field: 0 }),
            }
        };
        self.stored_place(kind, ty, ownership)
    }

    fn binding(&mut self, local: LocalId) -> Binding {
        if let Some(&binding) = self.locals.get(&local) {
            return binding;
        }
        let info = self.cx.program.local(local);
        let message = format!("closure captures '{}' before it is declared", info.name);
        self.cx.errors.push(Diagnostic::error(self.span, message).with_label(info.span, "declared here"));
        let ty = self.cx.stored_type(local, &self.subst);
        Binding::Value(self.undefined(ty))
    }

    /// What a closure or local function is given, after its arguments.
    pub fn captured_values(&mut self, owner: &Owner) -> Values {
        self.cx.captures.of(owner).iter().map(|&local| self.captured_value(local)).collect()
    }

    fn captured_value(&mut self, local: LocalId) -> Value {
        match (self.cx.capture_mode(local), self.binding(local)) {
            (CaptureMode::Value, Binding::Address(address)) => {
                let ty = self.cx.stored_type(local, &self.subst);
                self.load(address, ty)
            }
            // A pattern's `var` has no memory yet while its guard is tested.
            (CaptureMode::Object, Binding::Value(value)) => self.allocate_variable(local, value).0,
            (CaptureMode::Address, Binding::Value(value)) => self.temporary(value),
            (_, Binding::Value(value) | Binding::Address(value) | Binding::Object(value, _)) => value,
        }
    }

    pub fn bind_captures(&mut self, owner: &Owner, values: &[Value]) {
        for (&local, &value) in self.cx.captures.of(owner).iter().zip(values) {
            let binding = match self.cx.capture_mode(local) {
                CaptureMode::Value => Binding::Value(value),
                CaptureMode::Address => Binding::Address(value),
                CaptureMode::Object => {
                    let stored = self.cx.stored_type(local, &self.subst);
                    Binding::Object(value, self.cx.object(ObjectKey::Variable(local, stored)))
                }
            };
            let ty = self.local_type(local);
            self.keep_in_scope(value, ty);
            self.locals.insert(local, binding);
        }
    }
}
