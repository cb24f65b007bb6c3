//! The loop that runs the SIL passes, and owns their timing and checking.

use std::time::{Duration, Instant};

use tcc_diagnostics::{Diagnostic, Remark};
use tcc_sil::{Module, Printer};

use crate::{Context, Pass, Selection};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub collect_remarks: bool,
    /// Verifies the module first and after each pass, and panics with the name of the pass at fault.
    pub verify: bool,
    /// Another limit for `split-functions`, so that its tests can be short.
    pub largest_whole_function: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    pub remarks: Vec<Remark>,
}

impl Outcome {
    /// If so, the pipeline stopped early and the module is of no use.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Watches the pipeline, for dumps, timing and the explorer. `()` ignores everything.
pub trait Observer {
    /// Called after each run of a SIL pass, with the remarks of that run.
    fn after_pass(&mut self, pass: &'static Pass, module: &Module, elapsed: Duration, remarks: &[Remark]);
}

impl Observer for () {
    fn after_pass(&mut self, _: &'static Pass, _: &Module, _: Duration, _: &[Remark]) {}
}

/// Takes raw SIL through the selected passes, to SIL whose ownership is lowered.
pub fn run(module: &mut Module, selection: &Selection, options: Options, observer: &mut dyn Observer) -> Outcome {
    run_passes(module, selection.schedule(), selection, options, observer)
}

/// Runs just these passes, in this order.
pub fn run_passes(
    module: &mut Module,
    passes: impl IntoIterator<Item = &'static Pass>,
    selection: &Selection,
    options: Options,
    observer: &mut dyn Observer,
) -> Outcome {
    let mut context = Context::new(selection, options);
    if options.verify {
        verify(module, "silgen");
    }
    for pass in passes {
        let Some(run) = pass.run else { continue };
        context.pass = pass.name;
        let earlier_remarks = context.outcome().remarks.len();
        let start = Instant::now();
        run(module, &mut context);
        observer.after_pass(pass, module, start.elapsed(), &context.outcome().remarks[earlier_remarks..]);
        if context.outcome().has_errors() {
            break;
        }
        if options.verify {
            verify(module, pass.name);
        }
    }
    context.finish()
}

fn verify(module: &Module, culprit: &str) {
    if let Err(error) = tcc_sil::verify(module) {
        let lines: Vec<String> =
            Printer::new(module).function(error.function).into_iter().map(|line| line.text).collect();
        panic!("{culprit} left invalid SIL {error}\n{}", lines.join("\n"));
    }
}
