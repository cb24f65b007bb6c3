//! Lowered SIL to LLVM IR, assembly and object code. Knows nothing of Swift syntax, and alone knows of LLVM.
//!
//! `plan` decides layouts, signatures and the division into units; `emit` writes each unit as an LLVM module; `llvm`
//! optimizes it and makes machine code; `listing` reads the text of those stages back.

mod emit;
mod interface;
mod listing;
mod llvm;
mod plan;

use std::{
    panic, thread,
    time::{Duration, Instant},
};

use inkwell::context::Context;
pub use interface::*;
use tcc_diagnostics::{Remark, Sources};
use tcc_sil::Module;

use crate::{
    emit::{Lines, Style},
    listing::Reader,
    llvm::{LlvmRemark, Machine, collect_remarks},
    plan::{Division, Plan, UnitId},
};

/// LLVM's analyses recurse over expressions and control flow.
const THREAD_STACK_SIZE: usize = 256 << 20;

/// Compiles a module whose ownership is lowered, as quickly as possible.
pub fn compile(module: &Module, sources: &Sources, options: &Options) -> Result<Objects, Error> {
    let mut objects = Objects::default();
    let plan = timed(&mut objects.timings.generation, || Plan::new(module, sources, options, Division::ForSpeed))?;
    let results: Vec<_> = thread::scope(|scope| {
        let plan = &plan;
        let start = |unit| {
            thread::Builder::new().stack_size(THREAD_STACK_SIZE).spawn_scoped(scope, move || compile_unit(plan, unit))
        };
        let others: Vec<_> = plan.units.all.keys().skip(1).map(|unit| (unit, start(unit))).collect();
        let first = compile_unit(plan, UnitId::FIRST);
        let finish = |(unit, thread): (_, std::io::Result<thread::ScopedJoinHandle<_>>)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|fault| panic::resume_unwind(fault)),
            Err(_) => compile_unit(plan, unit),
        };
        [first].into_iter().chain(others.into_iter().map(finish)).collect()
    });
    for result in results {
        let (file, timings) = result?;
        objects.files.push(file);
        objects.timings.generation += timings.generation;
        objects.timings.passes += timings.passes;
        objects.timings.machine_code += timings.machine_code;
    }
    Ok(objects)
}

fn compile_unit(plan: &Plan, unit: UnitId) -> Result<(Vec<u8>, Timings), Error> {
    let mut timings = Timings::default();
    let context = Context::create();
    let machine = Machine::new(plan.options, plan.units.all[unit].effort)?;
    let has_debug_info = plan.options.debug_info;
    let lines = if has_debug_info { Lines::Real } else { Lines::None };
    let style = Style { has_names: false, lines, has_unwind_tables: has_debug_info };
    let module = timed(&mut timings.generation, || emit::emit(&context, &machine, plan, unit, style)).module;
    timed(&mut timings.passes, || collect_remarks(&context, false, || machine.optimize(&module)).0)?;
    let file = timed(&mut timings.machine_code, || machine.object(&module))?;
    Ok((file, timings))
}

/// Compiles a module whose ownership is lowered as one piece, and shows the requested stages.
pub fn inspect(module: &Module, sources: &Sources, options: &Options, request: Request) -> Result<Inspection, Error> {
    let mut shown = Inspection::default();
    let plan = timed(&mut shown.timings.generation, || Plan::new(module, sources, options, Division::Whole))?;
    let context = Context::create();
    let effort = plan.units.all[UnitId::FIRST].effort;
    let machine = Machine::new(options, effort)?;
    let lines = match (request.spans || request.remarks, options.debug_info) {
        (true, _) => Lines::Numbered,
        (false, true) => Lines::Real,
        (false, false) => Lines::None,
    };
    let style = Style { has_names: true, lines, has_unwind_tables: request.frames || options.debug_info };
    let emitted = timed(&mut shown.timings.generation, || emit::emit(&context, &machine, &plan, UnitId::FIRST, style));
    let reader = Reader::new(&plan, lines, &emitted.spans);

    if request.initial_ir {
        shown.initial_ir = reader.ir(&emitted.module);
    }
    let optimize = || collect_remarks(&context, request.remarks, || machine.optimize(&emitted.module));
    let (outcome, remarks) = timed(&mut shown.timings.passes, optimize);
    outcome?;
    let locate = |LlvmRemark { pass, line, message }| {
        let (span, function) = reader.source(line)?;
        let function = module.functions[function].name.clone();
        Some(Remark { pass, applied: true, span, function, message: message.to_owned() })
    };
    shown.remarks = remarks.into_iter().filter_map(locate).collect();
    if request.optimized_ir {
        shown.optimized_ir = reader.ir(&emitted.module);
    }
    if request.assembly || request.frames {
        let print = || Machine::new(options, effort)?.assembly(&emitted.module.clone());
        let text = timed(&mut shown.timings.machine_code, || Machine::with_syntax(options.asm_syntax, print))?;
        let (assembly, frames) = reader.assembly(&text);
        shown.assembly = if request.assembly { assembly } else { Listing::default() };
        shown.frames = if request.frames { frames } else { Vec::new() };
    }
    if request.object {
        shown.object = timed(&mut shown.timings.machine_code, || machine.object(&emitted.module))?;
    }
    Ok(shown)
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
