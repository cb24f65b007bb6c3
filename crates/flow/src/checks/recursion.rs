//! Warns of a function that cannot finish, as every path through it calls it again.
//!
//! ```swift
//! func sum(_ n: Int) -> Int { n + sum(n - 1) }
//! ```

use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    AccessorKind, DeclId, Part, TyKind,
    typed::{Call, Dispatch, Expr, ExprKind},
};

use crate::{
    paths::{Analysis, Exit, Paths, analyze},
    unit::{Code, Context, Unit},
    walk::call_in,
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        let Code::Decl(decl, part, ref body) = *code else { continue };
        let recursion = Recursion { decl, part, first_call: None, can_finish: false };
        let mut is_recursive = false;
        code.for_each_expr(|expr| is_recursive |= call_in(expr).is_some_and(|call| call.callee.decl == decl));
        if !is_recursive || cx.program.decl(decl).is_overridable {
            continue;
        }
        if let Recursion { first_call: Some(call), can_finish: false, .. } =
            analyze(cx, &unit.constants, body, recursion, ())
        {
            let message = format!("'{}' calls itself on every path, so it never finishes", cx.program.full_name(decl));
            let help = match part {
                Part::Main => "add a base case that returns without the call",
                _ => "keep the value in another, stored, property",
            };
            cx.report(Diagnostic::warning(call, message).with_help(help));
        }
    }
}

/// Paths end at a call of the function itself.
struct Recursion {
    decl: DeclId,
    part: Part,
    first_call: Option<Span>,
    can_finish: bool,
}

impl Recursion {
    /// The call by which this expression runs the code being checked.
    fn call_by<'a>(&self, expr: &'a Expr) -> Option<&'a Call> {
        let call = match (self.part, &expr.kind) {
            (Part::Main | Part::Accessor(AccessorKind::Get), _) => call_in(expr)?,
            (Part::Accessor(AccessorKind::Set), ExprKind::Assign(place, _)) => call_in(place)?,
            _ => return None,
        };
        // With other generic arguments it is other code, which may take another way.
        let is_same_instance = call.callee.subst.iter().all(|(param, ty)| *ty.kind() == TyKind::Param(param));
        (call.callee.decl == self.decl && call.dispatch != Dispatch::Direct && is_same_instance).then_some(call)
    }
}

impl Analysis for Recursion {
    type State = ();

    fn join((): &mut (), (): ()) {}

    fn expr(paths: &mut Paths<'_, '_, Self>, expr: &Expr) {
        let Some(call) = paths.analysis.call_by(expr) else {
            paths.analysis.can_finish |= matches!(expr.kind, ExprKind::Error);
            return paths.follow_expr(expr);
        };
        call.receiver.iter().chain(&call.args).for_each(|operand| paths.expr(operand));
        if paths.state.take().is_some() {
            paths.analysis.first_call.get_or_insert(call.name_span);
        }
    }

    fn exit(paths: &mut Paths<'_, '_, Self>, _: Exit, _: Span) {
        paths.analysis.can_finish = true;
    }
}
