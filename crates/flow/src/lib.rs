//! Checks on typed bodies: initialization, mutation, errors and exhaustiveness.

use tcc_diagnostics::Diagnostic;
use tcc_sema::Program;

/// One check, over every body that the user wrote.
pub struct Check {
    pub name: &'static str,
    pub purpose: &'static str,
    pub run: fn(&mut Program) -> Vec<Diagnostic>,
}

pub static CHECKS: &[Check] = &[];

/// Runs every check.
pub fn check(program: &mut Program) -> Vec<Diagnostic> {
    CHECKS.iter().flat_map(|check| (check.run)(program)).collect()
}
