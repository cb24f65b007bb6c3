//! `--print-after` and `--time-passes`.

use std::time::{Duration, Instant};

use tcc_driver::{Observer, Options, Pass, Step, StepKind};

use crate::{arguments::Watching, failure::Failure, terminal};

const EVERY_PASS: &str = "all";

pub struct Watcher<'a> {
    watching: &'a Watching,
    start: Instant,
    /// Each step once, with the total of its runs.
    times: Vec<(&'static str, Duration)>,
}

impl<'a> Watcher<'a> {
    pub fn new(watching: &'a Watching, options: &Options) -> Result<Self, Failure> {
        for name in watching.print_after.iter().filter(|&name| name != EVERY_PASS) {
            if !options.passes.is_enabled(Pass::named(name)?.name) {
                let level = options.passes.level();
                let message = format!("the pass '{name}' does not run in this {level} build, so nothing follows it");
                return Err(Failure::WrongCall(message));
            }
        }
        Ok(Self { watching, start: Instant::now(), times: Vec::new() })
    }

    pub fn finish(mut self) {
        if !self.watching.time_passes {
            return;
        }
        let total = self.start.elapsed();
        self.times.push(("total", total));
        let line = |&(name, time): &(&str, Duration)| {
            format!("{:9.2} ms {:5.1}%  {name}\n", time.as_secs_f64() * 1e3, time.div_duration_f64(total) * 100.0)
        };
        terminal::note(&self.times.iter().map(line).collect::<String>());
    }
}

impl Observer for Watcher<'_> {
    fn wants_code(&self, kind: StepKind) -> bool {
        let is_wanted =
            |pass: &Pass| self.watching.print_after.iter().any(|name| name == EVERY_PASS || name == pass.name);
        kind.passes().any(is_wanted)
    }

    fn step(&mut self, step: &Step) {
        let name = step.kind.name();
        match self.times.iter_mut().find(|(other, _)| *other == name) {
            Some((_, time)) => *time += step.time,
            None => self.times.push((name, step.time)),
        }
        if self.wants_code(step.kind) {
            terminal::note(&format!("// ---- after {name} ----\n{}", step.text()));
        }
    }
}
