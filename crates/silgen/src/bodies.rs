//! The start and end of each kind of function.

use tcc_sema::{DeclKind, DeclRef, Part, Throws, Ty, typed::Body};
use tcc_sil::{Terminator, Value};

use crate::{captures::Owner, emitter::Emitter, instances::Instance, locals::Binding, places::Place};

impl Emitter<'_, '_> {
    pub fn instance(&mut self, instance: &Instance) {
        let params = self.function.params().to_vec();
        match instance {
            Instance::Main => self.top_level_code(),
            Instance::Declared { callee, part, throws } => {
                self.specialize(callee, *part, *throws);
                if self.cx.is_designated(callee.decl) && *part == Part::Main {
                    self.allocating_initializer(callee, &params);
                } else {
                    self.declared(callee, *part, &params);
                }
            }
            Instance::Initializer { callee, throws } => {
                self.specialize(callee, Part::Main, *throws);
                self.inheritable_initializer(callee, &params);
            }
            Instance::Closure { code, throws } => self.closure_body(code, *throws, &params),
            Instance::GlobalInitializer(global) => self.global_initializer(global),
            Instance::Destructor(class) => self.destructor(*class, params[0]),
        }
    }

    fn specialize(&mut self, callee: &DeclRef, part: Part, throws: bool) {
        self.subst = callee.subst.clone();
        self.throws = throws;
        self.is_quiet = !throws && self.cx.shape(callee, part).throws != Throws::No;
    }

    fn top_level_code(&mut self) {
        let body = self.cx.program.main();
        self.cx.captures.analyze(self.cx.program, Owner::Main, &body);
        let ((), uncaught) = self.catching(self.span, |this| this.block_statement(&body.block, false));
        let unit = self.unit();
        self.terminate(Terminator::Return(unit));
        self.report_error(uncaught, "_uncaughtError");
    }

    /// Fills a handler's block with a call of the library function that ends the program.
    pub fn report_error(&mut self, handler: tcc_sil::Block, function: &str) {
        let resume = self.block;
        let error = self.enter(handler)[0];
        if self.is_reachable() {
            let error = Place::value(error, self.cx.any_error());
            self.call_library(function, &[], vec![error]);
            self.terminate(Terminator::Unreachable);
        }
        self.block = resume;
    }

    fn declared(&mut self, callee: &DeclRef, part: Part, values: &[Value]) {
        let (body, shape) = (self.cx.body(callee.decl, part), self.cx.shape(callee, part));
        let (params, rest) = values.split_at(shape.params.len());
        let (receiver, captures) = rest.split_at(shape.receiver.iter().len());
        let is_initializer =
            part == Part::Main && matches!(self.cx.program.decl(callee.decl).kind, DeclKind::Init { .. });

        self.bind_captures(&Owner::Part(callee.decl, part), captures);
        if let Some(local) = if is_initializer { body.constructed_type } else { body.receiver } {
            if let Some(&value) = receiver.first() {
                self.bind_parameter(local, value);
            } else {
                let only_type = self.unit();
                self.locals.insert(local, Binding::Value(only_type));
            }
        }
        self.bind_parameters(&body, params);
        if is_initializer {
            self.value_initializer(&body, self.cx.is_failable(callee.decl));
        } else {
            self.function_body(&body);
        }
    }

    pub fn bind_parameters(&mut self, body: &Body, values: &[Value]) {
        for (&local, &value) in body.params.iter().zip(values) {
            self.bind_parameter(local, value);
        }
    }

    pub fn function_body(&mut self, body: &Body) {
        let is_void = self.concrete(body.result) == Ty::void();
        self.statements(&body.block.stmts, is_void);
        if is_void {
            self.at(body.block.span.last_byte(), Self::return_nothing);
        }
    }

    /// `return` with no value.
    pub fn return_nothing(&mut self) {
        if let Some(end) = self.initializer_end {
            return self.exit_to(end, &[]);
        }
        let unit = self.unit();
        self.return_value(unit);
    }
}
