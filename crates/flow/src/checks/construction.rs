//! An initializer or static member that is used on a type must be one that the type is sure to have.
//!
//! ```swift
//! class Shape {
//!     init() {}
//!     static func make() -> Self { self.init() }  // a subclass may lack init()
//! }
//! ```

use tcc_diagnostics::Diagnostic;
use tcc_sema::{
    DeclKind, Modifiers, NominalKind,
    typed::{Call, Dispatch, ExprKind},
};

use crate::unit::{Code, Context, Unit};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in unit.codes.iter().filter(|code| !matches!(code, Code::Closure(closure) if !closure.is_written)) {
        code.for_each_expr(|expr| {
            let (call, message, help) = match &expr.kind {
                ExprKind::Delegate(call)
                    if call.dispatch == Dispatch::Super && is_marked(cx, call, Modifiers::CONVENIENCE) =>
                {
                    (call, "'super.init' cannot call a convenience initializer", "call a designated one")
                }
                ExprKind::Call(call) if is_on_unknown_class(cx, call) && !is_marked(cx, call, Modifiers::REQUIRED) => {
                    (call, "the class may be a subclass that lacks this initializer", "mark the initializer 'required'")
                }
                ExprKind::Call(call) | ExprKind::Storage(call) if is_on_protocol_itself(call) => (
                    call,
                    "a protocol's static members belong to the types that conform to it",
                    "name one of those types",
                ),
                _ => return,
            };
            let declared = cx.program.decl(call.callee.decl).span;
            cx.report(Diagnostic::error(expr.span, message).with_label(declared, "declared here").with_help(help));
        });
    }
}

fn is_on_protocol_itself(call: &Call) -> bool {
    let named = call.receiver.as_ref().filter(|receiver| matches!(receiver.kind, ExprKind::Type));
    call.opened.is_some()
        && named.is_some_and(|named| named.ty.instance().is_some_and(|ty| ty.as_existential().is_some()))
}

fn is_marked(cx: &Context<'_>, call: &Call, modifier: Modifiers) -> bool {
    cx.program.decl(call.callee.decl).attributes.is(modifier)
}

/// Whether this calls a class's initializer on a metatype that is only known at run time.
fn is_on_unknown_class(cx: &Context<'_>, call: &Call) -> bool {
    let decl = cx.program.decl(call.callee.decl);
    let is_class = |id| cx.program.nominal(id).kind == NominalKind::Class;
    let receiver = call.receiver.as_ref().filter(|receiver| !matches!(receiver.kind, ExprKind::Type));
    let class = receiver.and_then(|receiver| receiver.ty.instance()?.as_nominal());
    matches!(decl.kind, DeclKind::Init { .. })
        && decl.owner.is_some_and(is_class)
        && class.is_some_and(|(class, _)| !cx.program.nominal(class).attributes.is(Modifiers::FINAL))
}
