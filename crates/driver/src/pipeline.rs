//! The stages, in order.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
    time::{Duration, Instant},
};

use tcc_diagnostics::{Diagnostic, Origin, Remark, Sources, Span};
use tcc_irgen::{Inspection, Optimization, Request};
use tcc_passes::{Level, Pass};
use tcc_sema::Program;
use tcc_sil::{Module, Scope};
use tcc_syntax::ast::Stmt;

use crate::{
    Compilation, Goal, Input, Observer, Options, Recursion, Stage, Step, StepKind, Stop, encoding,
    link::link,
    recursion::{self, Cycle},
    step::Code,
};

/// Takes the files of one module as far as `goal`. Call it through [`crate::on_large_stack`].
pub fn compile(inputs: Vec<Input>, options: &Options, goal: Goal, observer: &mut dyn Observer) -> Compilation {
    let (sources, diagnostics, recursion) = Default::default();
    let mut pipeline = Pipeline { options, goal, observer, sources, diagnostics, recursion };
    let product = match pipeline.run(inputs) {
        Continue(product) => Ok(product),
        Break(ending) => ending,
    };
    let Pipeline { sources, mut diagnostics, recursion, .. } = pipeline;
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
    diagnostics.dedup();
    Compilation { sources, diagnostics, product, recursion }
}

/// Checks every declaration and body of the library, of which a build checks only what it reaches.
pub fn check_library() -> Compilation {
    let mut sources = Sources::default();
    let file = sources.add(Origin::User, "<imports>", "import Foundation");
    let imports = tcc_syntax::parse_file(file, &sources.file(file).text).tree;
    let mut program = Program::check(sources, vec![imports], tcc_stdlib::LIBRARY);
    for (decl, part) in program.check_library() {
        program.body(decl, part);
    }
    let Program { sources, diagnostics, .. } = program;
    let product = if diagnostics.is_empty() { Ok(Vec::new()) } else { Err(Stop::Errors) };
    Compilation { sources, diagnostics, product, recursion: Vec::new() }
}

/// A stage hands on its result, or ends the compilation with a dump or a failure.
type Flow<T> = ControlFlow<Result<Vec<u8>, Stop>, T>;

struct Pipeline<'a> {
    options: &'a Options,
    goal: Goal,
    observer: &'a mut dyn Observer,
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    recursion: Vec<Recursion>,
}

impl Pipeline<'_> {
    fn run(&mut self, inputs: Vec<Input>) -> Flow<Vec<u8>> {
        let trees = self.parse(inputs)?;
        let mut module = self.check_and_lower(trees)?;
        let cycles = if self.observer.wants_remarks() { recursion::cycles(&module) } else { Vec::new() };
        self.optimize(&mut module)?;
        match self.goal {
            Goal::Check => Continue(Vec::new()),
            Goal::Executable => self.build(&module),
            Goal::Dump(_) | Goal::Object => Continue(self.inspect(&module, cycles)?.object),
        }
    }

    fn parse(&mut self, inputs: Vec<Input>) -> Flow<Vec<Vec<Stmt>>> {
        let start = Instant::now();
        let mut trees = Vec::new();
        for input in inputs {
            match encoding::decode(input, &mut self.sources) {
                Ok(file) => {
                    let parsed = tcc_syntax::parse_file(file, &self.sources.file(file).text);
                    self.diagnostics.extend(parsed.diagnostics);
                    trees.push(parsed.tree);
                }
                Err(diagnostic) => self.diagnostics.push(diagnostic),
            }
        }
        let time = start.elapsed();
        self.stop_on_errors()?;
        let shown = if self.shows(StepKind::Parse) { &trees[..] } else { &[] };
        let dumps: Vec<String> = shown.iter().map(|tree| tcc_syntax::dump(tree, &self.sources)).collect();
        self.finish_step(StepKind::Parse, time, &[], Code::Trees(&dumps))?;
        Continue(trees)
    }

    /// The checked program holds the sources for as long as it is needed, since it adds the library's to them.
    fn check_and_lower(&mut self, trees: Vec<Vec<Stmt>>) -> Flow<Module> {
        let (mut program, time) = timed(|| Program::check(mem::take(&mut self.sources), trees, tcc_stdlib::LIBRARY));
        let module = match self.check(&mut program, time) {
            Continue(()) => self.lower(&mut program),
            Break(ending) => Break(ending),
        };
        self.sources = mem::take(&mut program.sources);
        module
    }

    fn check(&mut self, program: &mut Program, type_check_time: Duration) -> Flow<()> {
        let (faults, flow_time) = timed(|| tcc_flow::check(program));
        self.diagnostics.append(&mut program.diagnostics);
        self.diagnostics.extend(faults);
        self.stop_on_errors()?;
        let is_shown = self.shows(StepKind::TypeCheck) || self.shows(StepKind::FlowChecks);
        let shown = program.sources.files(Origin::User).map(|(file, _)| file).filter(|_| is_shown).collect::<Vec<_>>();
        let dumps: Vec<String> = shown.into_iter().map(|file| program.dump(file)).collect();
        self.finish_step(StepKind::TypeCheck, type_check_time, &[], Code::Trees(&dumps))?;
        self.finish_step(StepKind::FlowChecks, flow_time, &[], Code::Trees(&dumps))
    }

    fn lower(&mut self, program: &mut Program) -> Flow<Module> {
        let options = tcc_silgen::Options { keep_user_functions: self.goal != Goal::Executable };
        let (lowered, time) = timed(|| tcc_silgen::lower(program, &options));
        self.diagnostics.append(&mut program.diagnostics);
        let module = lowered.map_err(|errors| self.diagnostics.extend(errors)).unwrap_or_default();
        self.stop_on_errors()?;
        self.finish_step(StepKind::Silgen, time, &[], Code::Sil(&module, self.scope()))?;
        Continue(module)
    }

    fn optimize(&mut self, module: &mut Module) -> Flow<()> {
        let options = tcc_passes::Options {
            collect_remarks: self.observer.wants_remarks(),
            verify: self.options.verify_sil,
            ..Default::default()
        };
        let outcome = tcc_passes::run(module, &self.options.passes, options, self);
        self.diagnostics.extend(outcome.diagnostics);
        self.stop_on_errors()?;
        self.stop_at(Stage::Sil, Code::Sil(module, self.scope()))
    }

    fn build(&mut self, module: &Module) -> Flow<Vec<u8>> {
        // The executable is the same whether or not anyone is looking, so it is made apart from the listings.
        let objects = tcc_irgen::compile(module, &self.sources, &self.backend_options());
        let objects = self.unless_failed(objects)?;
        let mut inspection = Inspection::default();
        if [StepKind::Irgen, StepKind::LlvmPasses, StepKind::Codegen].into_iter().any(|kind| self.shows(kind)) {
            inspection = self.run_inspection(module)?;
        }
        self.finish_backend_steps(module, &Inspection { timings: objects.timings, ..inspection })?;
        let (linked, time) = timed(|| link(objects.files));
        self.finish_step(StepKind::Link, time, &[], Code::NONE)?;
        linked.map_or_else(|error| Break(Err(Stop::System(format!("cannot link: {error}")))), Continue)
    }

    fn inspect(&mut self, module: &Module, cycles: Vec<Cycle>) -> Flow<Inspection> {
        let inspection = self.run_inspection(module)?;
        self.recursion = recursion::stack_use(cycles, module, &inspection.frames);
        self.finish_backend_steps(module, &inspection)?;
        Continue(inspection)
    }

    fn run_inspection(&mut self, module: &Module) -> Flow<Inspection> {
        let request = Request {
            initial_ir: self.shows(StepKind::Irgen),
            optimized_ir: self.shows(StepKind::LlvmPasses),
            assembly: self.shows(StepKind::Codegen),
            object: self.goal == Goal::Object,
            remarks: self.observer.wants_remarks(),
            frames: self.observer.wants_remarks(),
            spans: self.observer.wants_spans(),
        };
        let inspection = tcc_irgen::inspect(module, &self.sources, &self.backend_options(), request);
        self.unless_failed(inspection)
    }

    fn finish_backend_steps(&mut self, module: &Module, inspection: &Inspection) -> Flow<()> {
        let Inspection { initial_ir, optimized_ir, assembly, remarks, timings, .. } = inspection;
        let scope = self.scope();
        let code = |listing| Code::Llvm(listing, module, scope);
        self.finish_step(StepKind::Irgen, timings.generation, &[], code(initial_ir))?;
        self.finish_step(StepKind::LlvmPasses, timings.passes, remarks, code(optimized_ir))?;
        self.finish_step(StepKind::Codegen, timings.machine_code, &[], code(assembly))
    }

    fn backend_options(&self) -> tcc_irgen::Options {
        let Options { passes, debug_info, stack_size, target_cpu, asm_syntax, check_leaks, .. } = self.options.clone();
        tcc_irgen::Options {
            optimization: match passes.level() {
                Level::None => Optimization::None,
                Level::Speed | Level::Unchecked => Optimization::Speed,
                Level::Size => Optimization::Size,
            },
            omit_checks: passes.level() == Level::Unchecked,
            tailcallelim: passes.is_enabled("tailcallelim"),
            target_cpu,
            debug_info,
            asm_syntax,
            stack_size,
            check_memory: check_leaks,
        }
    }

    fn unless_failed<T>(&mut self, result: Result<T, tcc_irgen::Error>) -> Flow<T> {
        match result {
            Ok(value) => Continue(value),
            Err(error @ tcc_irgen::Error::UnknownCpu(_)) => Break(Err(Stop::WrongOption(error.to_string()))),
            Err(tcc_irgen::Error::Unsupported(feature)) => {
                self.diagnostics.push(Diagnostic::unsupported(Span::NONE, feature));
                Break(Err(Stop::Errors))
            }
            Err(tcc_irgen::Error::Internal(fault)) => panic!("{fault}"),
        }
    }

    fn scope(&self) -> Scope {
        if self.options.show_library { Scope::All } else { Scope::User }
    }

    /// Whether anyone will read the code after this step.
    fn shows(&self, kind: StepKind) -> bool {
        self.observer.wants_code(kind) || kind.completed_stage().map(Goal::Dump) == Some(self.goal)
    }

    fn finish_step(&mut self, kind: StepKind, time: Duration, remarks: &[Remark], code: Code) -> Flow<()> {
        self.observer.step(&Step { kind, time, remarks, code });
        kind.completed_stage().map_or(Continue(()), |stage| self.stop_at(stage, code))
    }

    fn stop_at(&self, stage: Stage, code: Code) -> Flow<()> {
        if self.goal == Goal::Dump(stage) { Break(Ok(code.text().into_bytes())) } else { Continue(()) }
    }

    fn stop_on_errors(&self) -> Flow<()> {
        if self.diagnostics.iter().any(Diagnostic::is_error) { Break(Err(Stop::Errors)) } else { Continue(()) }
    }
}

impl tcc_passes::Observer for Pipeline<'_> {
    fn after_pass(&mut self, pass: &'static Pass, module: &Module, time: Duration, remarks: &[Remark]) {
        let code = Code::Sil(module, self.scope());
        self.observer.step(&Step { kind: StepKind::Pass(pass), time, remarks, code });
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
