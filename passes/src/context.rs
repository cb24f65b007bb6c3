//! What a running pass may ask and report.

use rustc_hash::FxHashSet;
use tcc_diagnostics::{Diagnostic, Remark, Span};
use tcc_sil::Function;

use crate::{Level, Options, Outcome, Selection};

pub struct Context<'a> {
    selection: &'a Selection,
    pub(crate) options: Options,
    /// The pass that remarks are credited to.
    pub(crate) pass: &'static str,
    /// Inlining and repeated runs would say the same thing many times.
    said: FxHashSet<(&'static str, Span, String)>,
    outcome: Outcome,
}

impl<'a> Context<'a> {
    pub(crate) fn new(selection: &'a Selection, options: Options) -> Self {
        Self { selection, options, pass: "", said: FxHashSet::default(), outcome: Outcome::default() }
    }

    pub fn level(&self) -> Level {
        self.selection.level()
    }

    pub fn is_enabled(&self, pass: &str) -> bool {
        self.selection.is_enabled(pass)
    }

    /// Whether work that only feeds remarks is worth doing.
    pub fn wants_remarks(&self) -> bool {
        self.options.collect_remarks
    }

    /// Says what was done. Only remarks on the user's own code are kept, each once.
    pub fn applied(&mut self, function: &Function, span: Span, message: impl FnOnce() -> String) {
        self.remark(true, function, span, message);
    }

    /// Says what was not done, and why.
    pub fn declined(&mut self, function: &Function, span: Span, message: impl FnOnce() -> String) {
        self.remark(false, function, span, message);
    }

    fn remark(&mut self, applied: bool, function: &Function, span: Span, message: impl FnOnce() -> String) {
        if !self.wants_remarks() || !span.is_user() {
            return;
        }
        let message = message();
        if self.said.insert((self.pass, span, message.clone())) {
            let function = function.name.clone();
            self.outcome.remarks.push(Remark { pass: self.pass, applied, span, function, message });
        }
    }

    /// An error stops the pipeline once this pass ends. Each specialization of a function may report the same one.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_same = |other: &Diagnostic| other.span == diagnostic.span && other.message == diagnostic.message;
        if !self.outcome.diagnostics.iter().any(is_same) {
            self.outcome.diagnostics.push(diagnostic);
        }
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub(crate) fn finish(self) -> Outcome {
        self.outcome
    }
}
