//! Which places an expression changes.

use std::iter;

use tcc_sema::{
    LocalId, Modifiers, Program,
    typed::{Call, Expr, ExprKind},
};

use crate::unit::Code;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Assignment,
    /// An `inout` argument, or the left of an operator such as `+=`.
    Argument,
    MutatingMethod,
    MutatingGetter,
}

/// The place that this very expression assigns, lends or mutates.
pub fn change_by<'a>(program: &Program, expr: &'a Expr) -> Option<(&'a Expr, Change)> {
    match &expr.kind {
        ExprKind::Assign(place, _) => Some((place, Change::Assignment)),
        ExprKind::InOut(place) => Some((place, Change::Argument)),
        // Without `&`, it is an array or a string that is only read.
        ExprKind::AddressOf(place) => {
            program.sources.text(expr.span).starts_with('&').then_some((place, Change::Argument))
        }
        ExprKind::Call(call) => {
            let receiver = instance_of(call)?;
            program
                .decl(call.callee.decl)
                .attributes
                .is(Modifiers::MUTATING)
                .then_some((receiver, Change::MutatingMethod))
        }
        ExprKind::Storage(call) => {
            let receiver = instance_of(call)?;
            program.decl(call.callee.decl).storage()?.has_mutating_getter.then_some((receiver, Change::MutatingGetter))
        }
        _ => None,
    }
}

/// The place that holds this one, and so changes when it does.
pub fn container<'a>(program: &Program, place: &'a Expr) -> Option<&'a Expr> {
    match &place.kind {
        ExprKind::TupleElement(base, _)
        | ExprKind::ForceUnwrap(base)
        | ExprKind::BindOptional(base)
        | ExprKind::Try(_, base) => Some(base),
        ExprKind::Storage(call) => {
            let receiver = instance_of(call)?;
            program.decl(call.callee.decl).storage()?.has_mutating_setter.then_some(receiver)
        }
        _ => None,
    }
}

/// The places that are not tuples on the left of an assignment.
pub fn for_each_target<'a>(place: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    match &place.kind {
        ExprKind::Tuple(elements) => elements.iter().for_each(|element| for_each_target(element, visit)),
        _ => visit(place),
    }
}

/// Each local that the code changes, in whole or in part, with the expression that does so.
pub fn changes_to_locals<'a>(program: &Program, code: &'a Code) -> Vec<(LocalId, &'a Expr)> {
    let mut changes = Vec::new();
    code.for_each_expr(|expr| {
        let Some((place, _)) = change_by(program, expr) else { return };
        for_each_target(place, &mut |target| {
            let outermost = iter::successors(Some(target), |place| container(program, place)).last();
            if let Some(&Expr { kind: ExprKind::Local(local), .. }) = outermost {
                changes.push((local, expr));
            }
        });
    });
    changes
}

fn instance_of(call: &Call) -> Option<&Expr> {
    call.receiver.as_ref().filter(|receiver| receiver.ty.instance().is_none())
}
