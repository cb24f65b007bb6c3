//! Initializers and deinitializers.
//!
//! An object starts as zeros, which can be released at any time. But if its initializer fails before every stored
//! property has a value, `deinit` must not run. Programs where that can happen pass a *progress* mask up the chain of
//! initializers, which is zero once the object is complete; if it is not, the object is marked as abandoned.

use tcc_sema::{
    DeclId, DeclKind, DeclRef, LocalId, LocalKind, Modifiers, NominalKind, Ownership, Part, Throws, Ty,
    typed::{Body, Call, Dispatch, Expr, ExprKind, Stmt, StmtKind},
};
use tcc_sil::{BinaryOp, Comparison, ObjectId, Op, Type, Value, Values};

use crate::{
    calls::Invocation,
    captures::{ClosureRef, Owner, is_local_function},
    cleanups::Cleanup,
    context::{Context, nominal_of},
    emitter::Emitter,
    instances::Instance,
    locals::Binding,
    mentions::{Mention, Mentions},
    objects::{ObjectKey, family_of},
    places::{Memory, Place, PlaceKind},
    types::{Field, SOME},
};

/// The initializer being lowered.
#[derive(Clone, Copy)]
pub(crate) struct Initialization {
    receiver: LocalId,
    constructed_type: Option<LocalId>,
    is_failable: bool,
    /// False where the caller has the object already.
    returns_self: bool,
    /// The address of the progress mask.
    progress: Option<Value>,
    /// In a root class that keeps the mask, the object whose fields each clear a bit.
    counted: Option<(Value, ObjectId)>,
}

impl Initialization {
    fn new(body: &Body, is_failable: bool) -> Self {
        let receiver = body.receiver.expect("an initializer has a self");
        let constructed_type = body.constructed_type;
        Self { receiver, constructed_type, is_failable, returns_self: true, progress: None, counted: None }
    }
}

/// Fields past the last bit share it.
fn progress_bit(field: u32) -> u64 {
    1 << field.min(u64::BITS - 1)
}

fn is_local(expr: &Expr, local: LocalId) -> bool {
    matches!(expr.kind, ExprKind::Local(found) if found == local)
}

impl Context<'_> {
    pub fn reports_progress(&mut self, initializer: DeclId) -> bool {
        self.classes.may_be_abandoned
            && (self.is_failable(initializer) || self.program.signature(initializer).throws != Throws::No)
    }

    /// Whether a stored property needs no assignment: it is `lazy`, or an optional `var` with no initial value.
    fn starts_as_nil(&self, field: Field) -> bool {
        let decl = self.program.decl(field.decl);
        decl.attributes.is(Modifiers::LAZY)
            || self.program.wrapped(field.ty).is_some()
                && decl.storage().is_some_and(|storage| storage.is_settable && !storage.has_initial_value)
    }

    /// If this is an initializer of the struct that stores each parameter in a field and does nothing else, the
    /// parameter for each field.
    pub fn memberwise_order(&mut self, id: DeclId, ty: Ty) -> Option<Vec<usize>> {
        let decl = self.program.decl(id);
        let is_plain = matches!(decl.kind, DeclKind::Init { is_failable: false }) && !decl.attributes.has("inline");
        if !is_plain || self.nominal_kind(ty) != Some(NominalKind::Struct) || decl.owner != Some(nominal_of(ty)) {
            return None;
        }
        let (body, fields) = (self.program.body(id, Part::Main)?, self.fields(ty));
        if fields.is_empty() || body.params.len() != fields.len() || body.block.stmts.len() != fields.len() {
            return None;
        }
        let mut order = vec![None; fields.len()];
        for stmt in &body.block.stmts {
            let (field, value) = self.field_assignment(stmt, body.receiver?, &fields)?;
            let is_stored =
                |&param: &LocalId| is_local(value, param) && self.program.local(param).kind != LocalKind::InOut;
            order[field] =
                body.params.iter().position(is_stored).filter(|_| fields[field].ownership == Ownership::Strong);
        }
        order.into_iter().collect()
    }

    fn may_use(&self, expr: &Expr, local: LocalId) -> bool {
        let mut is_used = false;
        Mentions(|mention| {
            is_used |= match mention {
                Mention::Use(used) => used == local,
                Mention::Declaration(_) => false,
                Mention::Closure(closure) => {
                    self.captures.of(&Owner::Closure(ClosureRef(closure.clone()))).contains(&local)
                }
                Mention::Function(decl, _) => is_local_function(self.program, decl),
            }
        })
        .expr(expr);
        is_used
    }

    /// The position and value of the field that a statement assigns without otherwise touching `self`.
    fn field_assignment<'b>(&self, stmt: &'b Stmt, receiver: LocalId, fields: &[Field]) -> Option<(usize, &'b Expr)> {
        let StmtKind::Expr(Expr { kind: ExprKind::Assign(target, value), .. }) = &stmt.kind else { return None };
        let ExprKind::Storage(access) = &target.kind else { return None };
        let index = fields.iter().position(|field| field.decl == access.callee.decl)?;
        let decl = self.program.decl(access.callee.decl);
        let is_plain = (access.dispatch == Dispatch::Direct || decl.storage()?.accessors.is_empty())
            && !decl.attributes.is(Modifiers::LAZY);
        (is_plain && is_local(access.receiver.as_ref()?, receiver) && !self.may_use(value, receiver))
            .then_some((index, value))
    }
}

impl Emitter<'_, '_> {
    /// If the body starts by assigning every stored property, gives their values and the statements that are left,
    /// so that `self` can be made in one piece.
    fn leading_fields<'b>(&mut self, body: &'b Body, ty: Ty) -> Option<(Values, &'b [Stmt])> {
        let fields = self.cx.fields(ty);
        let stmts = &body.block.stmts;
        let receiver = body.receiver?;
        let assignments: Vec<_> =
            stmts.iter().map_while(|it| self.cx.field_assignment(it, receiver, &fields)).collect();
        let mut is_ready: Vec<_> = fields.iter().map(|&field| self.cx.starts_as_nil(field)).collect();
        assignments.iter().for_each(|&(index, _)| is_ready[index] = true);
        if is_ready.contains(&false) {
            return None;
        }
        let mut values = vec![None; fields.len()];
        for &(index, expr) in &assignments {
            let value = self.expr(expr);
            if let Some(old) = values[index].replace(self.stored_form(value, fields[index].ownership)) {
                self.scope(|this| this.keep_in_scope(old, fields[index].ty));
            }
        }
        let values = values.into_iter().zip(fields).map(|(value, field)| value.unwrap_or_else(|| self.blank(field)));
        Some((values.collect(), &stmts[assignments.len()..]))
    }

    /// What a field holds before it is assigned.
    fn blank(&mut self, field: Field) -> Value {
        let ty = self.cx.lower_stored(field.ty, field.ownership);
        if field.ownership == Ownership::Strong && self.cx.starts_as_nil(field) { self.none(ty) } else { self.zero(ty) }
    }

    /// An initializer whose `self` is a variable: a value type's, a protocol extension's or a convenience one.
    pub fn value_initializer(&mut self, body: &Body, is_failable: bool) {
        let initialization = Initialization::new(body, is_failable);
        self.initialization = Some(initialization);
        let ty = self.local_type(initialization.receiver);
        let lowered = self.lower(ty);
        let is_struct = self.cx.nominal_kind(ty) == Some(NominalKind::Struct) && matches!(lowered, Type::Struct(_));

        let mut rest = &body.block.stmts[..];
        let first = rest.first().and_then(|stmt| if let StmtKind::Expr(expr) = &stmt.kind { Some(expr) } else { None });
        let mut is_complete = true;
        let value = match first.map(|expr| (&expr.kind, expr.span)) {
            Some((ExprKind::Delegate(call), span)) => {
                rest = &rest[1..];
                self.at(span, |this| this.delegated_value(call))
            }
            Some((ExprKind::Assign(target, value), _)) if is_local(target, initialization.receiver) => {
                rest = &rest[1..];
                self.expr(value)
            }
            _ if !is_struct => {
                is_complete = false;
                self.zero(lowered)
            }
            _ => {
                let fields;
                (fields, rest) = self.leading_fields(body, ty).unwrap_or_else(|| {
                    is_complete = false;
                    (self.cx.fields(ty).into_iter().map(|field| self.blank(field)).collect(), rest)
                });
                self.emit(Op::Struct(fields), lowered)
            }
        };
        if is_complete && rest.is_empty() {
            self.locals.insert(initialization.receiver, Binding::Value(value));
        } else {
            self.declare(initialization.receiver, value);
        }
        self.finish_initializer(body, rest);
    }

    fn finish_initializer(&mut self, body: &Body, stmts: &[Stmt]) {
        // A `defer` may still change `self`, so each `return` leaves its scopes before that is read.
        let end = self.new_exit(&[]);
        self.initializer_end = Some(end);
        self.statements(stmts, false);
        self.at(body.block.span.last_byte(), |this| {
            this.close(end.depth);
            this.jump(end.block, &[]);
            this.enter(end.block);
            this.return_initialized();
        });
    }

    /// Makes an instance of the initializer's own class. The body is a function of its own only if a subclass may
    /// need it too.
    pub fn allocating_initializer(&mut self, callee: &DeclRef, params: &[Value]) {
        let class = self.cx.owner_type(callee).expect("an initializer is a member");
        let body = self.cx.body(callee.decl, Part::Main);
        let mut initialization = Initialization::new(&body, self.cx.is_failable(callee.decl));
        if self.cx.is_dynamic(class) {
            let object = self.blank_instance(class);
            initialization.progress = self.start_progress(callee.decl, object, class);
            self.locals.insert(initialization.receiver, Binding::Value(object));
            self.initialization = Some(initialization);
            self.initialize_object(callee.clone(), params.into(), object, true);
            return self.return_initialized();
        }

        self.bind_parameters(&body, params);
        if let Some(local) = body.constructed_type {
            let only_type = self.unit();
            self.locals.insert(local, Binding::Value(only_type));
        }
        let is_root = self.cx.program.superclass(class).is_none();
        if let Some((fields, rest)) = is_root.then(|| self.leading_fields(&body, class)).flatten() {
            let object = self.new_instance(class, fields);
            self.declare(initialization.receiver, object);
            self.initialization = Some(initialization);
            return self.finish_initializer(&body, rest);
        }
        let object = self.blank_instance(class);
        initialization.progress = self.start_progress(callee.decl, object, class);
        self.designated_body(&body, class, object, initialization);
    }

    pub fn inheritable_initializer(&mut self, callee: &DeclRef, values: &[Value]) {
        let class = self.cx.owner_type(callee).expect("an initializer is a member");
        let body = self.cx.body(callee.decl, Part::Main);
        let (params, rest) = values.split_at(body.params.len());
        self.bind_parameters(&body, params);
        if let Some(local) = body.constructed_type.filter(|&local| self.cx.captures.is_used(local)) {
            let metatype = self.dynamic_type(&Place::value(rest[0], class), class.metatype());
            self.locals.insert(local, Binding::Value(metatype));
        }
        let initialization = Initialization::new(&body, self.cx.is_failable(callee.decl));
        let progress = rest.get(1).copied();
        self.designated_body(&body, class, rest[0], Initialization { returns_self: false, progress, ..initialization });
    }

    fn designated_body(&mut self, body: &Body, class: Ty, object: Value, mut initialization: Initialization) {
        if let Some(progress) = initialization.progress
            && self.cx.program.superclass(class).is_none()
        {
            let fields = (0..).zip(self.cx.fields(class)).filter(|&(_, field)| !self.cx.starts_as_nil(field));
            let mask = fields.fold(0, |mask, (index, _)| mask | progress_bit(index));
            self.set_progress(progress, mask);
            initialization.counted = Some((object, self.cx.object(ObjectKey::Instance(class))));
        }
        self.declare(initialization.receiver, object);
        self.initialization = Some(initialization);
        self.finish_initializer(body, &body.block.stmts);
    }

    fn blank_instance(&mut self, class: Ty) -> Value {
        let mut fields = Values::new();
        for ancestor in self.cx.lineage(class).into_iter().rev() {
            for field in self.cx.fields(ancestor) {
                fields.push(self.blank(field));
            }
        }
        self.new_instance(class, fields)
    }

    /// An object with these stored properties, as a reference of the class's type.
    fn new_instance(&mut self, class: Ty, mut fields: Values) -> Value {
        let kind = self.cx.object(ObjectKey::Instance(class));
        if let Some(flag) = self.cx.abandoned_field(kind) {
            fields.insert(flag as usize, self.boolean(false));
        }
        for ancestor in self.cx.lineage(class) {
            let ty = self.lower(ancestor);
            self.cx.admit(kind, family_of(ty));
            if self.cx.program.deinit(nominal_of(ancestor)).is_some() {
                self.cx.module.types.objects[kind].deinit = Some(self.cx.request(Instance::Destructor(class)));
            }
        }
        let (object, ty) = (self.allocate(ObjectKey::Instance(class), fields).0, self.lower(class));
        self.retype(object, kind, ty)
    }

    fn abandoned_flag(&mut self, object: Value, class: Ty) -> Option<Place> {
        let kind = self.cx.object(ObjectKey::Instance(class));
        let memory = Memory::Field { object, kind, field: self.cx.abandoned_field(kind)? };
        Some(Place { ty: self.cx.library_type("Bool"), kind: PlaceKind::Memory(memory) })
    }

    fn start_progress(&mut self, initializer: DeclId, object: Value, class: Ty) -> Option<Value> {
        if !self.cx.reports_progress(initializer) {
            return None;
        }
        let progress = self.new_progress();
        if let Some(flag) = self.abandoned_flag(object, class) {
            self.push_cleanup(Cleanup::Abandon { flag, progress });
        }
        Some(progress)
    }

    fn new_progress(&mut self) -> Value {
        let incomplete = self.emit(Op::Const(1), Type::WORD);
        self.temporary(incomplete)
    }

    fn set_progress(&mut self, progress: Value, mask: u64) {
        let mask = self.emit(Op::Const(mask), Type::WORD);
        self.store(progress, mask);
    }

    pub fn note_field_assigned(&mut self, object: Value, kind: ObjectId, field: u32) {
        if let Some(Initialization { progress: Some(progress), counted, .. }) = self.initialization
            && counted == Some((object, kind))
        {
            let (mask, others) =
                (self.load(progress, Type::WORD), self.emit(Op::Const(!progress_bit(field)), Type::WORD));
            let mask = self.emit(Op::Binary(BinaryOp::And, mask, others), Type::WORD);
            self.store(progress, mask);
        }
    }

    pub fn mark_if_abandoned(&mut self, flag: &Place, progress: Value) {
        let (mask, complete) = (self.load(progress, Type::WORD), self.emit(Op::Const(0), Type::WORD));
        let is_abandoned = self.compare(Comparison::NotEqual, mask, complete);
        self.write(flag, is_abandoned);
    }

    fn current_initializer(&self) -> Initialization {
        self.initialization.expect("this is only found in an initializer")
    }

    /// Runs the body of a designated initializer on an object.
    fn initialize_object(&mut self, callee: DeclRef, mut args: Values, object: Value, may_throw: bool) {
        let class = self.cx.owner_type(&callee).expect("an initializer is a member");
        let ty = self.lower(class);
        args.push(self.cast_reference(object, ty));
        let progress = self.current_initializer().progress;
        let reports_progress = self.cx.reports_progress(callee.decl);
        if reports_progress {
            args.push(progress.unwrap_or_else(|| self.new_progress()));
        }
        let is_failable = self.cx.is_failable(callee.decl);
        let declared = self.cx.shape(&callee, Part::Main).throws;
        let throws = self.will_throw(declared, may_throw);
        let function = self.cx.request(Instance::Initializer { callee, throws });
        let result = if is_failable { self.cx.optional_type(Type::Unit) } else { Type::Unit };
        let outcome = self.call(function, args, result, throws);
        if is_failable {
            self.unwrap_or_fail(outcome);
        }
        if let Some(progress) = progress.filter(|_| !reports_progress) {
            self.set_progress(progress, 0);
        }
    }

    /// `self.init(...)` or `super.init(...)`.
    pub fn delegate(&mut self, call: &Call) {
        let receiver = self.current_initializer().receiver;
        let place = self.local_place(receiver);
        if let PlaceKind::Value(object) = place.kind {
            self.access(|this| {
                let callee = this.concrete_ref(&call.callee);
                let arguments = this.arguments(&callee, &call.args);
                let shape = this.cx.shape(&callee, Part::Main);
                let args = this.pass_all(&arguments, &shape.params);
                this.initialize_object(callee, args, object, call.throws);
            });
        } else {
            let value = self.delegated_value(call);
            self.write(&place, value);
        }
    }

    fn delegated_value(&mut self, call: &Call) -> Value {
        let initialization = self.current_initializer();
        let ty = self.local_type(initialization.receiver);
        let callee = self.concrete_ref(&call.callee);
        let is_failable = self.cx.is_failable(callee.decl);
        let value = self.access(|this| {
            let receiver = match initialization.constructed_type {
                Some(local) => this.local_place(local),
                None => Place::metatype(ty),
            };
            let args = this.arguments(&callee, &call.args);
            let result = if is_failable { this.cx.program.optional(ty) } else { ty };
            let invocation = Invocation::new(callee, Some(receiver), args, result);
            this.invoke(Invocation { may_throw: call.throws, ..invocation })
        });
        if is_failable { self.unwrap_or_fail(value) } else { value }
    }

    fn unwrap_or_fail(&mut self, optional: Value) -> Value {
        if !self.current_initializer().is_failable {
            return self.force_unwrap(optional);
        }
        let failed = self.new_block();
        let value = self.require_case(optional, SOME, failed);
        if self.is_reachable() {
            self.fill(failed, Self::fail_initializer);
        }
        value
    }

    /// `return nil`
    pub fn fail_initializer(&mut self) {
        let initialization = self.current_initializer();
        let made = if initialization.returns_self { self.local_type(initialization.receiver) } else { Ty::void() };
        let optional = self.lower(self.cx.program.optional(made));
        let nil = self.none(optional);
        self.return_value(nil);
    }

    fn return_initialized(&mut self) {
        let initialization = self.current_initializer();
        let value = if initialization.returns_self {
            let place = self.local_place(initialization.receiver);
            self.read(&place)
        } else {
            self.unit()
        };
        let value = if initialization.is_failable { self.some(value) } else { value };
        self.return_value(value);
    }

    pub fn destructor(&mut self, class: Ty, object: Value) {
        let done = self.new_block();
        if let Some(flag) = self.abandoned_flag(object, class) {
            let (is_abandoned, complete) = (self.read(&flag), self.new_block());
            self.branch(is_abandoned, done, complete);
            self.enter(complete);
        }
        for ancestor in self.cx.lineage(class) {
            if let Some(decl) = self.cx.program.deinit(nominal_of(ancestor)) {
                let callee = DeclRef { decl, subst: self.cx.program.type_subst(ancestor) };
                let (function, ty) = (self.cx.request_as_declared(callee, Part::Main), self.lower(ancestor));
                let receiver = self.cast_reference(object, ty);
                self.call(function, [receiver].into_iter().collect(), Type::Unit, false);
            }
        }
        self.jump(done, &[]);
        self.enter(done);
        let unit = self.unit();
        self.terminate(tcc_sil::Terminator::Return(unit));
    }
}
