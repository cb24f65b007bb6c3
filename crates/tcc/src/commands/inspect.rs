//! `tcc explain`, `tcc diff` and `tcc measure`.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use tcc_driver::{Compilation, Goal, Input, Level, Options, Output};
use tcc_explain::{Dumps, Explanation, Measurement, Trace, Workload};

use super::{conclude, conclude_again, read_program};
use crate::{
    arguments::{Code, Diff, Explain, Format, Measure},
    failure::Failure,
    terminal,
};

pub fn explain(arguments: &Explain) -> Result<(), Failure> {
    let inputs = Input::read_all(&arguments.files.files)?;
    if let Some(path) = &arguments.html {
        return explore(arguments, &inputs, path);
    }
    let mut explanation = Explanation::record(inputs, &arguments.code.options_or(Level::Speed)?);
    conclude(&mut explanation.compilation)?;
    if let Some(name) = &arguments.function {
        explanation.keep_function(name).map_err(Failure::WrongCall)?;
    }
    let is_complete = arguments.all || arguments.function.is_some();
    terminal::print(&match arguments.format {
        Format::Text => explanation.text(is_complete, terminal::stdout_has_color()),
        Format::Json => explanation.json(),
    })
}

fn explore(arguments: &Explain, inputs: &[Input], path: &Path) -> Result<(), Failure> {
    let output = Output::new(path, &arguments.files.files)?;
    let [mut plain, mut optimized] = compared(&arguments.code)?.map(|options| Trace::record(inputs.to_vec(), &options));
    conclude_both([&mut plain.explanation.compilation, &mut optimized.explanation.compilation])?;
    let page = tcc_explain::explorer([plain, optimized], arguments.function.as_deref()).map_err(Failure::WrongCall)?;
    Ok(output.write(page.as_bytes())?)
}

pub fn diff(arguments: &Diff) -> Result<(), Failure> {
    let inputs = Input::read_all(&arguments.files.files)?;
    let record = |options| Dumps::record(inputs.clone(), &options, arguments.stage);
    let [mut plain, mut optimized] = compared(&arguments.code)?.map(record);
    conclude_both([&mut plain.compilation, &mut optimized.compilation])?;
    terminal::print(&match arguments.stage {
        Some(stage) => plain.unified_diff(&optimized, stage, terminal::stdout_has_color()),
        None => plain.summary(&optimized),
    })
}

pub fn measure(arguments: &Measure) -> Result<(), Failure> {
    let inputs = read_program(&arguments.files.files)?;
    let mut builds = compared(&arguments.code)?.to_vec();
    if arguments.all_levels {
        builds.truncate(1);
        for &level in &Level::ALL[1..] {
            builds.push(arguments.code.options_at(level)?);
        }
    }
    let mut executables = Vec::new();
    for options in &builds {
        let report = if executables.is_empty() { conclude } else { conclude_again };
        let executable = report(&mut tcc_driver::compile(inputs.clone(), options, Goal::Executable, &mut ()))?;
        executables.push((options.passes.level(), executable));
    }
    let workload = Workload { arguments: &arguments.arguments, input: piped_input(), runs: arguments.runs };
    let measurement = Measurement::take(&executables, workload)
        .map_err(|error| Failure::System(format!("cannot run the program: {}", tcc_driver::reason(&error))))?;
    terminal::print(&measurement.to_string())
}

/// Standard input, unless reading it to its end would wait on a person, or on a caller that merely left it open.
fn piped_input() -> Option<io::Stdin> {
    const PATIENCE_MS: libc::c_int = 2000;
    if io::stdin().is_terminal() {
        return None;
    }
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one local that outlives the call.
    if unsafe { libc::poll(&raw mut input, 1, PATIENCE_MS) } == 0 {
        terminal::note("note: nothing has come on standard input, so the runs get none; `< FILE` gives them a file\n");
        return None;
    }
    Some(io::stdin())
}

/// `-Onone`, and the level that it is held against. Switched passes apply to the second alone.
fn compared(code: &Code) -> Result<[Options; 2], Failure> {
    let optimized = code.options_or(Level::Speed)?;
    Ok([Options { passes: Options::new(Level::None).passes, ..optimized.clone() }, optimized])
}

fn conclude_both([first, second]: [&mut Compilation; 2]) -> Result<(), Failure> {
    conclude(first)?;
    conclude_again(second).map(drop)
}
