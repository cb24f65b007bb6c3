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

use crate::unit::run_on_units;

/// One check, over every body that the user wrote.
pub struct Check {
    pub name: &'static str,
    pub purpose: &'static str,
    pub run: fn(&mut Program) -> Vec<Diagnostic>,
}

pub static CHECKS: &[Check] = &[
    Check {
        name: "mutability",
        purpose: "Reject changes to constants and to what cannot be set",
        run: |program| run_on_units(program, checks::mutability::run),
    },
    Check {
        name: "error-handling",
        purpose: "Require 'try' on what can throw, and somewhere for the error to go",
        run: |program| run_on_units(program, checks::error_handling::run),
    },
    Check {
        name: "exhaustiveness",
        purpose: "Require a switch to cover every value",
        run: |program| run_on_units(program, checks::exhaustiveness::run),
    },
    Check {
        name: "definite-initialization",
        purpose: "Require a value before each use, and only one for a constant",
        run: |program| run_on_units(program, checks::initialization::run),
    },
    Check {
        name: "missing-return",
        purpose: "Require functions, guards and defers to end as they must",
        run: |program| run_on_units(program, checks::returns::run),
    },
    Check {
        name: "escaping-closures",
        purpose: "Keep what is only lent to a function from outliving the call",
        run: |program| run_on_units(program, checks::escapes::run),
    },
    Check {
        name: "static-exclusivity",
        purpose: "Reject accesses that plainly overlap a change",
        run: |program| run_on_units(program, checks::exclusivity::run),
    },
    Check {
        name: "constant-traps",
        purpose: "Reject overflow and division by zero among constants",
        run: |program| run_on_units(program, checks::arithmetic::run),
    },
    Check {
        name: "infinite-recursion",
        purpose: "Warn of a function that calls itself on every path",
        run: |program| run_on_units(program, checks::recursion::run),
    },
];

/// Runs every check. The complaints are in source order.
pub fn check(program: &mut Program) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = CHECKS.iter().flat_map(|check| (check.run)(program)).collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}
