//! Function values. Each is an object that holds its captures; its code takes those after its parameters.

use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

use tcc_diagnostics::Span;
use tcc_sema::{
    FunctionTy, LocalKind, ParamTy, Subst, Ty, TyKind,
    typed::{Closure, Expr, ExprKind},
};
use tcc_sil::{FieldDef, FuncId, Function, ObjectId, Role, Value, Values};

use crate::{
    captures::{ClosureRef, Owner},
    context::Context,
    dispatch::{Layout, Operation},
    emitter::Emitter,
    instances::Instance,
    objects::{ObjectKey, family_of},
    places::Place,
};

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Written(ClosureRef, Subst),
    /// Calls a captured function of this other type, converting the arguments and the result.
    Adapter(Ty),
}

pub(crate) struct ClosureCode {
    source: Source,
    /// Concrete.
    ty: Ty,
    /// Made in a quiet instance, where a closure that is declared to throw mostly cannot.
    is_quiet: bool,
    /// Not part of its identity.
    pub name: String,
    span: Span,
}

impl ClosureCode {
    fn identity(&self) -> (&Source, Ty, bool) {
        (&self.source, self.ty, self.is_quiet)
    }

    fn signature(&self) -> &'static FunctionTy {
        signature(self.ty)
    }
}

impl PartialEq for ClosureCode {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for ClosureCode {}

impl Hash for ClosureCode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

fn signature(ty: Ty) -> &'static FunctionTy {
    ty.as_function().expect("a function type")
}

impl Context<'_> {
    pub fn closure_fields(&mut self, code: &ClosureCode) -> Vec<FieldDef> {
        let field = |name: String, ty| FieldDef { name, ty, is_constant: true };
        match &code.source {
            Source::Adapter(original) => vec![field("original".to_owned(), self.lower(*original))],
            Source::Written(closure, subst) => {
                let captures = self.captures.of(&Owner::Closure(closure.clone()));
                let define =
                    |&local| field(self.program.local(local).name.to_string(), self.capture_type(local, subst));
                captures.iter().map(define).collect()
            }
        }
    }

    pub fn declare_closure(&mut self, code: &ClosureCode, throws: bool) -> Function {
        let mut params: Vec<_> = code.signature().params.iter().map(|&param| self.lower_param(param)).collect();
        params.extend(self.closure_fields(code).into_iter().map(|field| field.ty));
        let result = self.lower(code.signature().result);
        let role = if matches!(code.source, Source::Adapter(_)) { Role::Thunk } else { Role::Closure };
        Function::new(code.name.clone(), code.span, role, &params, self.return_type(result, throws))
    }

    /// The instance to call, and whether it throws, where an error would or would not have somewhere to go.
    fn closure_instance(&mut self, code: &Rc<ClosureCode>, can_throw: bool) -> (FuncId, bool) {
        let throws = code.signature().throws && (can_throw || !code.is_quiet);
        (self.request(Instance::Closure { code: Rc::clone(code), throws }), throws)
    }
}

impl Emitter<'_, '_> {
    fn closure_code(&mut self, closure: &Rc<Closure>, span: Span) -> (Rc<ClosureCode>, Values) {
        let body = &closure.body;
        let param = |&local| {
            let is_inout = self.cx.program.local(local).kind == LocalKind::InOut;
            ParamTy { is_inout, ..ParamTy::plain(self.local_type(local)) }
        };
        let params = body.params.iter().map(param).collect();
        let ty =
            Ty::new(TyKind::Function(FunctionTy { params, throws: body.throws, result: self.concrete(body.result) }));
        self.closure_count += 1;
        let kind = if closure.is_written { "closure" } else { "implicit closure" };
        let name = format!("{kind} #{} in {}", self.closure_count, self.function.name);
        let closure = ClosureRef(Rc::clone(closure));
        let captures = self.captured_values(&Owner::Closure(closure.clone()));
        let source = Source::Written(closure, self.subst.clone());
        (Rc::new(ClosureCode { source, ty, is_quiet: self.is_quiet, name, span }), captures)
    }

    pub fn closure(&mut self, closure: &Rc<Closure>, ty: Ty) -> Value {
        let (code, captures) = self.closure_code(closure, self.span);
        if self.cx.options.keep_user_functions && self.span.is_user() {
            self.cx.closure_instance(&code, false);
        }
        let own_type = code.ty;
        let value = self.function_value(code, captures);
        self.coerce(value, own_type, ty)
    }

    /// A function as one whose parameters or result are of other types.
    pub fn adapt_function(&mut self, function: Value, from: Ty, to: Ty) -> Value {
        let name = format!("{} as {}", self.cx.readable_name(from), self.cx.readable_name(to));
        let ty = Ty::new(TyKind::Function(FunctionTy { throws: signature(from).throws, ..signature(to).clone() }));
        let code = ClosureCode { source: Source::Adapter(from), ty, is_quiet: self.is_quiet, name, span: Span::NONE };
        self.function_value(Rc::new(code), [function].into_iter().collect())
    }

    fn function_value(&mut self, code: Rc<ClosureCode>, captures: Values) -> Value {
        let ty = self.lower(code.ty);
        let (object, kind) = self.allocate(ObjectKey::Closure(code), captures);
        self.retype(object, kind, ty)
    }

    pub fn closure_body(&mut self, code: &ClosureCode, throws: bool, values: &[Value]) {
        self.throws = throws;
        self.is_quiet = code.is_quiet;
        let (params, captures) = values.split_at(code.signature().params.len());
        match &code.source {
            Source::Written(closure, subst) => {
                self.subst = subst.clone();
                self.bind_captures(&Owner::Closure(closure.clone()), captures);
                self.bind_parameters(&closure.0.body, params);
                self.function_body(&closure.0.body);
            }
            Source::Adapter(original) => {
                let args: Vec<_> = params.iter().zip(&code.signature().params).map(Place::parameter).collect();
                let result = self.apply(captures[0], *original, &args);
                let result = self.coerce(result, signature(*original).result, code.signature().result);
                self.return_value(result);
            }
        }
    }

    pub fn apply_expr(&mut self, function: &Expr, args: &[Expr], result: Ty) -> Value {
        let (value, ty) = self.access(|this| {
            if let ExprKind::Closure(closure) = &function.kind {
                let args: Vec<_> = args.iter().map(|arg| this.argument(arg)).collect();
                let (code, captures) = this.closure_code(closure, function.span);
                let mut values = this.pass_all(&args, &code.signature().params);
                values.extend(captures);
                return (this.call_closure(&code, values), code.signature().result);
            }
            let (value, ty) = (this.expr(function), this.concrete(function.ty));
            let args: Vec<_> = args.iter().map(|arg| this.argument(arg)).collect();
            (this.apply(value, ty, &args), signature(ty).result)
        });
        self.stop_if_uninhabited(value, ty);
        self.coerce(value, ty, result)
    }

    /// Calls a function value of a concrete type, within the caller's [`Self::access`].
    pub fn apply(&mut self, function: Value, ty: Ty, args: &[Place]) -> Value {
        let signature = signature(ty);
        let mut values = self.pass_all(args, &signature.params);
        values.push(function);
        let result = self.lower(signature.result);
        if !self.is_reachable() {
            return self.undefined(result);
        }
        let throws = signature.throws && self.can_throw();
        let params = values.iter().map(|&value| self.type_of(value)).collect();
        let layout = Layout { params, subject: args.len(), result };
        let dispatcher = self.cx.dispatcher(family_of(self.type_of(function)), Operation::Apply { throws }, &layout);
        self.call(dispatcher, values, result, throws)
    }

    pub fn apply_arm(&mut self, object: Value, kind: ObjectId) -> Value {
        let ObjectKey::Closure(code) = self.cx.objects.key(kind).clone() else {
            unreachable!("only closures are in a family of functions");
        };
        let mut args: Values = self.function.params().into();
        args.pop();
        args.extend(self.project_all(object, kind));
        self.call_closure(&code, args)
    }

    fn call_closure(&mut self, code: &Rc<ClosureCode>, args: Values) -> Value {
        let (function, throws) = self.cx.closure_instance(code, self.can_throw());
        let result = self.lower(code.signature().result);
        self.call(function, args, result, throws)
    }
}
