//! Expressions: as values, as conditions, and as the arms of something that branches.

use tcc_sema::{
    Part, Ty,
    typed::{Expr, ExprKind, Literal, TryKind},
};
use tcc_sil::{Block, Op, Pending, Terminator, Value};

use crate::{
    cleanups::Exit,
    context::nominal_of,
    emitter::Emitter,
    patterns::Subject,
    places::{Duration, Intent, Place},
    types::SOME,
};

/// Where an expression's value goes. Each arm of one that branches delivers its own, which keeps tail calls last.
#[derive(Clone, Copy)]
pub(crate) enum Sink {
    Return,
    /// The block takes the value.
    Join(Exit),
    /// The value is not wanted. If `is_last`, only the return from a `Void` function follows.
    Discard {
        exit: Exit,
        is_last: bool,
    },
}

fn branches(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::If(..) | ExprKind::Coalesce(..) | ExprKind::Block(_) | ExprKind::OptionalChain(_) => true,
        ExprKind::Try(TryKind::Propagate, operand) => branches(operand),
        _ => false,
    }
}

impl Emitter<'_, '_> {
    pub fn expr(&mut self, expr: &Expr) -> Value {
        let ty = self.concrete(expr.ty);
        if !self.is_reachable() {
            let ty = self.lower(ty);
            return self.undefined(ty);
        }
        self.at(expr.span, |this| this.reachable_expr(expr, ty))
    }

    fn reachable_expr(&mut self, expr: &Expr, ty: Ty) -> Value {
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal, ty),
            ExprKind::Local(_)
            | ExprKind::LocalProperty { .. }
            | ExprKind::Type
            | ExprKind::TupleElement(..)
            | ExprKind::Storage(_) => self.access(|this| {
                let place = this.place(expr, Intent::Read);
                this.read_as(&place, ty)
            }),
            ExprKind::TypeOf(operand) => self.type_of_expr(operand, ty),
            ExprKind::Tuple(elements) => {
                let parts = elements.iter().map(|element| self.expr(element)).collect();
                self.tuple(parts)
            }
            ExprKind::Array(elements) => self.array_literal(elements, ty),
            ExprKind::Case(case, payload) => self.case_expr(ty, *case, payload.as_deref()),
            ExprKind::Call(call) => self.call_expr(call, ty),
            ExprKind::Delegate(call) => {
                self.delegate(call);
                self.unit()
            }
            ExprKind::Apply(function, args) => self.apply_expr(function, args, ty),
            ExprKind::Closure(closure) => self.closure(closure, ty),
            ExprKind::InitialValue(property) => {
                let property = self.concrete_ref(property);
                let value = self.part_value(&property, Part::InitialValue);
                self.read_as(&value, ty)
            }
            ExprKind::AddressOf(operand) => self.pointer_to(operand, ty),
            ExprKind::Assign(left, right) => {
                self.assign(left, right);
                self.unit()
            }
            ExprKind::Convert(operand) => {
                let source = self.operand(operand);
                self.read_as(&source, ty)
            }
            ExprKind::ConditionalCast(operand) => {
                let source = self.operand(operand);
                self.conditional_cast(&source, self.cx.program.wrapped(ty).expect("'as?' gives an optional"))
            }
            ExprKind::ForcedCast(operand) => {
                let source = self.operand(operand);
                self.forced_cast(&source, ty)
            }
            ExprKind::Is(..) => {
                let attempt = |this: &mut Self, otherwise| {
                    this.require_true(expr, otherwise);
                    this.boolean(true)
                };
                self.or_else(tcc_sil::Type::Bool, attempt, |this| this.boolean(false))
            }
            ExprKind::ForceUnwrap(operand) => {
                let optional = self.expr(operand);
                self.blame(optional, Pending::Operation("!".into()), expr.span.last_byte());
                self.force_unwrap(optional)
            }
            ExprKind::BindOptional(operand) => {
                let optional = self.expr(operand);
                self.bind_optional(optional)
            }
            ExprKind::Try(kind, operand) => self.try_expr(*kind, operand, ty),
            ExprKind::OptionalChain(_) | ExprKind::If(..) | ExprKind::Coalesce(..) | ExprKind::Block(_) => {
                let ty = self.lower(ty);
                let join = self.new_exit(&[ty]);
                self.deliver(expr, Sink::Join(join));
                self.enter(join.block)[0]
            }
            ExprKind::DefaultArgument | ExprKind::InOut(_) | ExprKind::Discard | ExprKind::Error => {
                unreachable!("a checked program has no such value")
            }
        }
    }

    /// Evaluates an expression for its effects.
    pub fn discard(&mut self, expr: &Expr, is_last: bool) {
        if branches(expr) {
            let exit = self.new_exit(&[]);
            self.deliver(expr, Sink::Discard { exit, is_last });
            self.enter(exit.block);
        } else {
            self.expr(expr);
        }
    }

    pub fn deliver(&mut self, expr: &Expr, sink: Sink) {
        if !self.is_reachable() {
            return;
        }
        self.at(expr.span, |this| match &expr.kind {
            ExprKind::If(condition, then, otherwise) => {
                let is_false = this.new_block();
                this.require_true(condition, is_false);
                this.deliver(then, sink);
                this.enter(is_false);
                this.deliver(otherwise, sink);
            }
            // In `a?.f() ?? b`, the result of the call need not become an optional on the way.
            ExprKind::Coalesce(left, right)
                if let ExprKind::OptionalChain(chain) = &left.kind
                    && let ExprKind::Case(SOME, Some(last)) = &chain.kind
                    && last.ty == expr.ty =>
            {
                this.deliver_chain(last, sink);
                this.deliver(right, sink);
            }
            ExprKind::Coalesce(left, right) => {
                let (optional, is_nil) = (this.expr(left), this.new_block());
                this.blame(optional, Pending::Operation("??".into()), expr.span);
                let (from, to) = (this.concrete(left.ty), this.concrete(expr.ty));
                let payload = this.require_case(optional, SOME, is_nil);
                let value = this.coerce(payload, this.cx.program.wrapped(from).expect("'??' follows an optional"), to);
                this.give(value, sink);
                this.enter(is_nil);
                this.deliver(right, sink);
            }
            ExprKind::OptionalChain(operand) => {
                match (&operand.kind, sink) {
                    (ExprKind::Case(SOME, Some(unwanted)), Sink::Discard { .. }) => this.deliver_chain(unwanted, sink),
                    _ => this.deliver_chain(operand, sink),
                }
                let ty = this.lower(expr.ty);
                let nil = if matches!(sink, Sink::Discard { .. }) { this.unit() } else { this.none(ty) };
                this.give(nil, sink);
            }
            ExprKind::Block(block) => {
                this.sinks.push(sink);
                this.block_statement(block, false);
                this.sinks.pop();
                this.terminate(Terminator::Unreachable);
            }
            ExprKind::Try(TryKind::Propagate, operand) => this.deliver(operand, sink),
            _ => {
                let value = this.expr(expr);
                this.give(value, sink);
            }
        });
    }

    /// Delivers the end of an optional chain, and goes on where the chain meets `nil`.
    fn deliver_chain(&mut self, last: &Expr, sink: Sink) {
        let is_nil = self.new_exit(&[]);
        self.chains.push(is_nil);
        self.deliver(last, sink);
        self.chains.pop();
        self.enter(is_nil.block);
    }

    fn give(&mut self, value: Value, sink: Sink) {
        match sink {
            Sink::Return => self.return_value(value),
            Sink::Join(exit) => self.exit_to(exit, &[value]),
            Sink::Discard { exit, is_last } => {
                if is_last {
                    self.return_if_after_call();
                }
                self.exit_to(exit, &[]);
            }
        }
    }

    /// Goes on only if the condition holds.
    pub fn require_true(&mut self, condition: &Expr, otherwise: Block) {
        let then = self.new_block();
        self.branch_on(condition, then, otherwise);
        self.enter(then);
    }

    pub fn branch_on(&mut self, condition: &Expr, then: Block, otherwise: Block) {
        if !self.is_reachable() {
            return;
        }
        self.at(condition.span, |this| match &condition.kind {
            &ExprKind::Literal(Literal::Bool(truth)) => this.jump(if truth { then } else { otherwise }, &[]),
            ExprKind::If(test, if_true, if_false) => {
                let arms = [if_true, if_false].map(|arm| match arm.kind {
                    ExprKind::Literal(Literal::Bool(truth)) => (if truth { then } else { otherwise }, None),
                    _ => (this.new_block(), Some(arm)),
                });
                this.branch_on(test, arms[0].0, arms[1].0);
                for (block, arm) in arms {
                    if let Some(arm) = arm {
                        this.enter(block);
                        this.branch_on(arm, then, otherwise);
                    }
                }
            }
            ExprKind::Is(operand, ty) => {
                let (source, ty) = (this.operand(operand), this.concrete(*ty));
                this.require_type(&source, ty, otherwise);
                this.jump(then, &[]);
            }
            ExprKind::Call(call)
                if let [operand] = &call.args[..]
                    && this.cx.program.decl(call.callee.decl).attributes.argument("_builtin") == Some("not") =>
            {
                this.branch_on(operand, otherwise, then);
            }
            _ => {
                let value = this.expr(condition);
                this.branch(value, then, otherwise);
            }
        });
    }

    pub fn force_unwrap(&mut self, optional: Value) -> Value {
        self.unwrap_or_trap(optional, "Unexpectedly found nil while unwrapping an Optional value")
    }

    /// Goes on with the payload, or ends the innermost optional chain.
    pub fn bind_optional(&mut self, optional: Value) -> Value {
        let is_nil = *self.chains.last().expect("'?' is inside an optional chain");
        self.or_exit(is_nil, |this, otherwise| this.require_case(optional, SOME, otherwise))
    }

    fn try_expr(&mut self, kind: TryKind, operand: &Expr, ty: Ty) -> Value {
        if kind == TryKind::Propagate {
            return self.expr(operand);
        }
        let (value, failed) = self.catching(self.span, |this| this.expr(operand));
        self.blame(value, Pending::Catch, self.span);
        if kind == TryKind::Forced {
            self.report_error(failed, "_forcedTryFailed");
            return value;
        }
        let ty = self.lower(ty);
        let join = self.function.add_block(&[ty]);
        self.jump(join, &[value]);
        self.enter(failed);
        let nil = self.none(ty);
        self.jump(join, &[nil]);
        self.enter(join)[0]
    }

    fn type_of_expr(&mut self, operand: &Expr, metatype: Ty) -> Value {
        let value = self.operand(operand);
        // Generic code does not look inside a `T` that happens to be an existential.
        if value.ty.as_existential().is_some() && operand.ty.as_existential().is_none() {
            return self.read_as(&Place::metatype(value.ty), metatype);
        }
        self.dynamic_type(&value, metatype)
    }

    fn case_expr(&mut self, ty: Ty, case: u32, payload: Option<&Expr>) -> Value {
        let payload = match payload {
            Some(payload) => self.subject(payload),
            None => Subject::Whole(self.unit()),
        };
        if self.span.is_user() {
            let decl = self.cx.program.cases(nominal_of(ty))[case as usize];
            let name = Pending::Operation(self.cx.program.decl(decl).name);
            let pending = if self.cx.program.wrapped(ty).is_some() { Pending::Conversion } else { name };
            payload.for_each_value(&mut |value| self.blame(value, pending, self.span));
        }
        self.make_case(ty, case, &payload)
    }

    pub fn make_case(&mut self, ty: Ty, case: u32, payload: &Subject) -> Value {
        let payload = if let Some(cell) = self.cx.case_cell(ty, case) {
            let fields = match self.cx.program.payload(ty, case).kind() {
                tcc_sema::TyKind::Tuple(parts) => {
                    self.split(payload, parts.len()).iter().map(|it| self.whole(it)).collect()
                }
                _ => [self.whole(payload)].into_iter().collect(),
            };
            self.allocate(cell, fields).0
        } else {
            self.whole(payload)
        };
        let ty = self.lower(ty);
        self.emit(Op::Case(case, payload), ty)
    }

    /// A pointer to a variable, or to the elements of an array or string. It lasts for the enclosing call.
    fn pointer_to(&mut self, operand: &Expr, pointer: Ty) -> Value {
        let is_mutable = ["UnsafeMutablePointer", "UnsafeMutableRawPointer"]
            .into_iter()
            .any(|name| self.cx.is_library_type(pointer, name));
        let mut place = self.place(operand, if is_mutable { Intent::Modify } else { Intent::Read });
        let is_pointee = pointer.as_nominal().is_some_and(|(_, arguments)| arguments == [place.ty]);
        if !is_pointee && !is_mutable && self.cx.is_library_type(place.ty, "String") {
            let callee = self.cx.program.library_function("_cString", &[]);
            let ty = self.cx.shape(&callee, Part::Main).result;
            place = Place::value(self.call_library("_cString", &[], vec![place]), ty);
        }
        let address = match self.cx.library_arguments(place.ty, "Array").filter(|_| !is_pointee) {
            Some(element) if is_mutable => {
                let array = Place::at(self.address(&place, Duration::Instant), place.ty);
                self.call_library("_arrayPointer", element, vec![array])
            }
            Some(element) => {
                let array = self.read(&place);
                self.at_exit(Op::KeepAlive(array));
                self.call_library("_constantArrayPointer", element, vec![Place::value(array, place.ty)])
            }
            None => self.address(&place, Duration::Instant),
        };
        let pointer = self.lower(pointer);
        self.wrap_in_struct(address, pointer)
    }
}
