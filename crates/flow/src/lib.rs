//! Checks on typed bodies: initialization, mutation, errors and exhaustiveness.
//!
//! Every body that the user wrote is checked once, generic or not, called or not. A check says nothing about code in
//! which the type checker has found a mistake, and where it is less exact than swiftc it errs towards accepting.

mod checks;
mod constants;
mod paths;
mod places;
mod unit;
mod walk;

use tcc_diagnostics::Diagnostic;
use tcc_sema::Program;

use crate::unit::{Context, Unit};

const CHECKS: &[fn(&mut Context<'_>, &Unit)] = &[
    checks::mutability::run,
    checks::error_handling::run,
    checks::exhaustiveness::run,
    checks::initialization::run,
    checks::returns::run,
    checks::escapes::run,
    checks::exclusivity::run,
    checks::arithmetic::run,
    checks::recursion::run,
    checks::construction::run,
];

/// Runs every check. The complaints are in source order.
pub fn check(program: &mut Program) -> Vec<Diagnostic> {
    let roots = unit::roots(program);
    let mut cx = Context { program, diagnostics: Vec::new() };
    let units: Vec<_> = roots.into_iter().map(|root| Unit::new(cx.program, root)).collect();
    for unit in &units {
        CHECKS.iter().for_each(|check| check(&mut cx, unit));
    }
    // A mistake may hide a use, and matters more.
    if !cx.diagnostics.iter().chain(&cx.program.diagnostics).any(Diagnostic::is_error) {
        units.iter().for_each(|unit| checks::unused::run(&mut cx, unit));
    }
    cx.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    cx.diagnostics.dedup();
    cx.diagnostics
}
