//! Calls of declarations: their arguments, and finding the code that runs.

use tcc_diagnostics::Span;
use tcc_sema::{
    Decl, DeclKind, DeclRef, GenericParam, ParamTy, Part, Program, Throws, Ty,
    typed::{Call, Dispatch, Expr, ExprKind, Stmt, StmtKind},
};
use tcc_sil::{Op, Pending, Type, Value, Values};

use crate::{
    captures::{Owner, is_local_function},
    context::{Context, nominal_of},
    emitter::Emitter,
    instances::{Instance, Shape},
    mentions::{Mention, Mentions},
    patterns::Subject,
    places::{Duration, Intent, Place, PlaceKind},
};

/// A use of a function, property or subscript, with its operands evaluated and every type concrete.
#[derive(Clone)]
pub(crate) struct Invocation {
    pub callee: DeclRef,
    pub receiver: Option<Place>,
    pub args: Vec<Place>,
    /// The type wanted, to which the callee's result is converted.
    pub result: Ty,
    pub dispatch: Dispatch,
    /// See [`Call::opened`].
    pub opened: Option<GenericParam>,
    /// Whether a `rethrows` callee can throw here.
    pub may_throw: bool,
    pub name_span: Span,
    /// How long a callee of the library's needs its receiver for, as far as the arguments show.
    pub duration: Duration,
    /// Set by [`Emitter::resolve`] when the code to run is only known at run time.
    pub opening: Option<Opening>,
}

/// The operand whose dynamic type chooses the code to run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Opening {
    /// Its position among the arguments, counting the receiver as the last.
    pub operand: usize,
    /// The generic parameter that stands for that type. None for a class's member.
    pub param: Option<GenericParam>,
}

impl Invocation {
    pub fn new(callee: DeclRef, receiver: Option<Place>, args: Vec<Place>, result: Ty) -> Self {
        Self {
            callee,
            receiver,
            args,
            result,
            dispatch: Dispatch::Normal,
            opened: None,
            may_throw: false,
            name_span: Span::NONE,
            duration: Duration::Brief,
            opening: None,
        }
    }

    pub fn written_as(self, call: &Call, program: &Program) -> Self {
        let calls_back = call.args.iter().any(|argument| names_user_code(argument, program));
        let duration = if calls_back { Duration::CallsBack } else { Duration::Brief };
        let Call { dispatch, opened, name_span, .. } = *call;
        Self { dispatch, opened, may_throw: call.throws, name_span, duration, ..self }
    }

    /// Puts an argument before the others.
    pub fn insert_argument(&mut self, argument: Place) {
        self.args.insert(0, argument);
        if let Some(opening) = &mut self.opening {
            opening.operand += 1;
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = &Place> {
        self.args.iter().chain(&self.receiver)
    }
}

/// Whether the expression is so plain that each use may as well have its own copy.
fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Type | ExprKind::Closure(_) | ExprKind::Case(_, None) => true,
        ExprKind::Case(_, Some(payload)) => matches!(payload.kind, ExprKind::Literal(_)),
        ExprKind::Array(elements) => elements.is_empty(),
        _ => false,
    }
}

/// Whether it is a closure that names a function or property of the user's, other than an initializer.
fn names_user_code(expr: &Expr, program: &Program) -> bool {
    let ExprKind::Closure(closure) = &expr.kind else { return false };
    let mut is_found = false;
    Mentions(|mention| {
        if let Mention::Function(id, Part::Main) = mention {
            let decl = program.decl(id);
            is_found |= decl.span.is_user() && !matches!(decl.kind, DeclKind::Init { .. });
        }
    })
    .body(&closure.body);
    is_found
}

impl Context<'_> {
    /// The witness, if this is a requirement whose `Self` is known.
    pub fn static_witness(&mut self, callee: DeclRef) -> DeclRef {
        let is_known = self.program.decl(callee.decl).is_requirement
            && self.owner_type(&callee).is_some_and(|owner| owner.as_existential().is_none());
        if is_known { self.program.witness(&callee) } else { callee }
    }
}

impl Emitter<'_, '_> {
    pub fn call_expr(&mut self, call: &Call, result: Ty) -> Value {
        if let Some(truth) = self.compare_known_types(call) {
            return self.boolean(truth);
        }
        self.access(|this| {
            let callee = this.concrete_ref(&call.callee);
            let receiver = call.receiver.as_ref().map(|receiver| {
                if this.cx.mutates_receiver(callee.decl, Part::Main) {
                    this.place(receiver, Intent::Modify)
                } else {
                    this.operand(receiver)
                }
            });
            let args = this.arguments(&callee, &call.args);
            this.invoke(Invocation::new(callee, receiver, args, result).written_as(call, this.cx.program))
        })
    }

    /// The answer to `T.self == U.self` or `!=`.
    fn compare_known_types(&mut self, call: &Call) -> Option<bool> {
        fn written_type(expr: &Expr) -> Option<Ty> {
            match &expr.kind {
                ExprKind::Type => Some(expr.ty),
                ExprKind::Convert(inner) | ExprKind::Case(_, Some(inner)) => written_type(inner),
                _ => None,
            }
        }
        let [left, right] = &call.args[..] else { return None };
        let (left, right) = (written_type(left)?, written_type(right)?);
        let operator = self.cx.program.decl(call.callee.decl);
        let is_comparison = !operator.span.is_user() && matches!(operator.name.as_str(), "==" | "!=");
        is_comparison.then(|| (self.concrete(left) == self.concrete(right)) == (operator.name == "=="))
    }

    /// Default arguments are evaluated after those that are written.
    pub fn arguments(&mut self, callee: &DeclRef, exprs: &[Expr]) -> Vec<Place> {
        let is_written = |expr: &Expr| !matches!(expr.kind, ExprKind::DefaultArgument);
        let written: Vec<_> = exprs.iter().map(|expr| is_written(expr).then(|| self.argument(expr))).collect();
        let or_default = |(index, written): (usize, Option<Place>)| match written {
            Some(place) => place,
            None if self.is_reachable() => self.part_value(callee, Part::DefaultArgument(index as u32)),
            None => self.argument(&exprs[index]),
        };
        written.into_iter().enumerate().map(or_default).collect()
    }

    pub fn argument(&mut self, expr: &Expr) -> Place {
        if matches!(expr.kind, ExprKind::InOut(_)) { self.place(expr, Intent::Modify) } else { self.operand(expr) }
    }

    /// A default argument or initial value.
    pub fn part_value(&mut self, owner: &DeclRef, part: Part) -> Place {
        self.constant_part(owner, part).unwrap_or_else(|| {
            let ty = self.cx.shape(owner, part).result;
            Place::value(self.perform(&Invocation::new(owner.clone(), None, Vec::new(), ty), part), ty)
        })
    }

    pub fn constant_part(&mut self, owner: &DeclRef, part: Part) -> Option<Place> {
        let body = self.cx.body(owner.decl, part);
        let [Stmt { kind: StmtKind::Return(Some(expr)), .. }] = &body.block.stmts[..] else { return None };
        is_constant(expr).then(|| self.with_subst(owner.subst.clone(), |this| this.operand(expr)))
    }

    /// Calls a global function that the library keeps for the compiler.
    pub fn call_library(&mut self, name: &str, types: &[Ty], args: Vec<Place>) -> Value {
        let callee = self.cx.program.library_function(name, types);
        let result = self.cx.shape(&callee, Part::Main).result;
        self.invoke(Invocation::new(callee, None, args, result))
    }

    /// Calls a function, method or initializer.
    pub fn invoke(&mut self, mut invocation: Invocation) -> Value {
        if self.is_reachable() {
            self.resolve(&mut invocation);
        }
        self.perform(&invocation, Part::Main)
    }

    /// Replaces the callee with the witness or override that runs, or else finds the operand to switch on.
    pub fn resolve(&mut self, invocation: &mut Invocation) {
        invocation.opening = self.opening(invocation);
        if invocation.opening.is_some() {
            return;
        }
        invocation.callee = self.cx.static_witness(invocation.callee.clone());
        let id = invocation.callee.decl;
        let is_virtual = self.cx.may_be_overridden(id) || self.cx.is_class_initializer(id);
        let Some(receiver) = invocation.receiver.as_ref().filter(|_| is_virtual) else { return };
        if invocation.dispatch != Dispatch::Normal {
            return;
        }
        if !receiver.is_exact() && self.cx.is_dynamic(receiver.ty) {
            invocation.opening = Some(Opening { operand: invocation.args.len(), param: None });
            return;
        }
        let class = receiver.ty.instance().unwrap_or(receiver.ty);
        if self.cx.program.decl(id).owner != Some(nominal_of(class)) {
            invocation.callee = self.cx.program.implementation(&invocation.callee, class);
        }
    }

    fn opening(&mut self, invocation: &Invocation) -> Option<Opening> {
        let decl = self.cx.program.decl(invocation.callee.decl);
        let protocol_self = decl.owner.and_then(|owner| self.cx.program.nominal(owner).params.last().copied());
        let opens_classes = decl.attributes.has("_opens");
        if invocation.opened.is_none() && !decl.is_requirement && !opens_classes {
            return None;
        }
        let signature = self.cx.program.signature(invocation.callee.decl);
        let implied = if opens_classes { signature.generics.first().copied() } else { protocol_self };
        let param = invocation.opened.or(implied)?;
        let ty = invocation.callee.subst.get(param)?;
        let stands_for_it = |declared: Ty| declared.instance().unwrap_or(declared) == Ty::param(param);
        let operand = if Some(param) == protocol_self {
            invocation.args.len()
        } else {
            signature.params.iter().position(|declared| stands_for_it(declared.ty.ty))?
        };
        let is_dynamic_self = invocation.opened.is_some() && invocation.opened == protocol_self;
        let is_open = ty.as_existential().is_some()
            || (opens_classes || is_dynamic_self)
                && self.cx.is_class(ty)
                && self.cx.is_dynamic(ty)
                && invocation.operands().nth(operand).is_some_and(|operand| !operand.is_exact());
        is_open.then_some(Opening { operand, param: Some(param) })
    }

    /// Runs one part of a resolved invocation's callee.
    pub fn perform(&mut self, invocation: &Invocation, part: Part) -> Value {
        if !self.is_reachable() {
            let ty = self.lower(invocation.result);
            return self.undefined(ty);
        }
        let decl = self.cx.program.decl(invocation.callee.decl);
        for operand in invocation.operands() {
            if let PlaceKind::Value(value) = operand.kind {
                self.blame(value, Pending::Operation(decl.name), invocation.name_span);
            }
        }
        if let Some(opening) = invocation.opening {
            let value = self.access(|this| this.dispatch_member(invocation, part, opening));
            self.stop_if_uninhabited(value, invocation.result);
            return value;
        }
        let shape = self.cx.shape(&invocation.callee, part);
        let value = self.access(|this| this.perform_directly(invocation, &decl, part, &shape));
        self.stop_if_uninhabited(value, shape.result);
        self.coerce(value, shape.result, invocation.result)
    }

    pub fn stop_if_uninhabited(&mut self, value: Value, ty: Ty) {
        if self.type_of(value) == Type::Unit && self.cx.program.is_uninhabited(ty) {
            self.never_return();
        }
    }

    fn perform_directly(&mut self, invocation: &Invocation, decl: &Decl, part: Part, shape: &Shape) -> Value {
        let is_code = matches!(part, Part::Main | Part::Accessor(_));
        if let Some(name) = decl.attributes.argument("_builtin").filter(|_| is_code) {
            let receiver = invocation.receiver.iter().filter(|_| !decl.is_static);
            return self.builtin(name, &receiver.chain(&invocation.args).collect::<Vec<_>>(), shape.result);
        }
        let mut args = self.pass_all(&invocation.args, &shape.params);
        if let (DeclKind::Case { index, .. }, Part::Main) = (&decl.kind, part) {
            let payload = match args[..] {
                [only] => Subject::Whole(only),
                _ => Subject::of_parts(args),
            };
            return self.make_case(shape.result, *index, &payload);
        }
        if let Some(order) = &shape.memberwise {
            let ty = self.lower(shape.result);
            return self.emit(Op::Struct(order.iter().map(|&param| args[param]).collect()), ty);
        }
        if let Some(param) = shape.receiver {
            let implied = Place::metatype(param.ty.instance().unwrap_or(param.ty));
            let receiver = invocation.receiver.as_ref().unwrap_or(&implied);
            let calls_back = |param: &ParamTy| param.ty.as_function().is_some() && !param.is_autoclosure;
            let is_brief = param.is_inout && !decl.span.is_user() && !shape.params.iter().any(calls_back);
            args.push(if is_brief { self.address(receiver, invocation.duration) } else { self.pass(receiver, param) });
        }
        let callee = invocation.callee.clone();
        if is_local_function(self.cx.program, callee.decl) {
            args.extend(self.captured_values(&Owner::Part(callee.decl, part)));
        }
        let (throws, result) = (self.will_throw(shape.throws, invocation.may_throw), self.lower(shape.result));
        let function = match decl.attributes.argument("_extern").filter(|_| is_code) {
            Some(symbol) => self.cx.external(symbol, &callee),
            None => self.cx.request(Instance::Declared { callee, part, throws }),
        };
        self.call(function, args, result, throws)
    }

    /// Whether to call the instance that throws. Where no error may leave, the quiet one does.
    pub fn will_throw(&self, declared: Throws, may_rethrow: bool) -> bool {
        self.can_throw() && (declared == Throws::Yes || declared == Throws::Rethrows && may_rethrow)
    }

    pub fn pass(&mut self, argument: &Place, param: ParamTy) -> Value {
        if param.is_inout { self.address(argument, Duration::AcrossCalls) } else { self.read_as(argument, param.ty) }
    }

    pub fn pass_all(&mut self, arguments: &[Place], params: &[ParamTy]) -> Values {
        arguments.iter().zip(params).map(|(argument, &param)| self.pass(argument, param)).collect()
    }
}
